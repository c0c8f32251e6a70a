//! A generated pack, and the ways of writing it that mean the same.

use std::cell::RefCell;
use std::sync::LazyLock;

use plotwright::{Loader, Story};
use plotwright_dsl::{Compiler, SourceFile};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::generate::{MAP, SCRIPT};

/// The sign that a story has the script or the map, and what it then has to declare.
const NEEDS: [(&str, &str); 2] = [
    ("script worth", "script worth(c: character): number\n"),
    ("first.tmx", "place p0\n  map \"first.tmx\"\nplace p1\n"),
];

/// A story as the generator writes it, with the parts of its plain twin marked.
pub struct Pack {
    pub seed: u64,
    pub marked: String,
}

impl Pack {
    /// The story, which the engine's short cuts apply to.
    pub fn text(&self) -> String {
        let text: String = self.marked.split(['«', '»']).step_by(2).collect();
        text.lines().filter(|line| !line.trim().is_empty()).map(|line| format!("{line}\n")).collect()
    }

    /// The twin, which they do not.
    pub fn twin(&self) -> String {
        self.marked.replace(['«', '»'], "")
    }

    /// No more of the story than its script and its map need.
    pub fn bare(&self) -> String {
        NEEDS.iter().filter(|need| self.marked.contains(need.0)).map(|need| need.1).collect()
    }

    /// The story's declarations in another order, in three files, with comments.
    pub fn rearranged(&self) -> Vec<String> {
        let (text, mut dice) = (self.text().replace("\n  ", "\r  "), self.dice());
        // Of two `line`s whose news is as fresh, the first is told, so those keep their order.
        let (lines, mut others): (Vec<_>, Vec<_>) = text.lines().partition(|it| it.starts_with("line "));
        others.shuffle(&mut dice);
        let file = |part: &[&str]| part.join("\n// A remark.\n").replace('\r', "\n") + "\n";
        let (first, second) = others.split_at(others.len() / 2);
        [first, &lines, second].map(file).into()
    }

    /// The story as a careless hand would type it.
    pub fn untidy(&self) -> String {
        let (mut text, mut dice) = (String::new(), self.dice());
        let step = *["\t", "   ", "    "].choose(&mut dice).unwrap();
        for line in self.text().lines() {
            let (code, quoted) =
                line.trim_start().split_at(line.trim_start().find('"').unwrap_or(line.trim_start().len()));
            let indent = step.repeat((line.len() - line.trim_start().len()) / 2);
            text += &indent;
            for word in code.split_inclusive(' ') {
                let is_keyword =
                    ["scene ", "if ", "is ", "where ", "cast ", "until ", "when "].contains(&word);
                text += &match dice.random_range(0..8) {
                    0 if word.ends_with(' ') => format!("{word} "),
                    1 if word.ends_with(", ") => word.trim_end().into(),
                    2 | 3 if word == "& " => format!("& // Or so.\n{indent}{step}{step}"),
                    4 if is_keyword => word.to_uppercase(),
                    _ => word.into(),
                };
            }
            text += quoted;
            text += ["\n", "\n", "\n", "  \n", "\n\n\n", " // A remark.\n", "\n// A remark.\n"]
                .choose(&mut dice)
                .unwrap();
        }
        text
    }

    /// A loader of the pack with these story files.
    pub fn loader(&self, stories: &[String]) -> Loader {
        let manifest = ("pack.yaml".into(), "name: random\nversion: 1.0.0\n");
        Loader::from_files("random", self.files(stories).chain([manifest]))
    }

    /// The pack with these story files, which must have no mistake. Only what is new since the last is parsed.
    pub fn load(&self, stories: &[String]) -> Story {
        Self::compile(&self.packs(stories))
    }

    /// The story's text, shared out between a base and two mods.
    pub fn split(&self) -> [String; 3] {
        crate::split::split(&self.text(), self.dice())
    }

    /// The story as those make it.
    pub fn modded(&self) -> Story {
        let texts = self.split();
        let mut packs = self.packs(&texts[..1]);
        for number in 1..texts.len() {
            let (name, requires) = (format!("mod{number}"), vec![packs[number].name.clone()]);
            let files = vec![SourceFile::new(&name, "main.story", &texts[number])];
            packs.push(plotwright_dsl::Pack { name, requires, files, ..Default::default() });
        }
        Self::compile(&packs)
    }

    fn compile(packs: &[plotwright_dsl::Pack]) -> Story {
        thread_local!(static COMPILER: RefCell<Compiler> = RefCell::new(Compiler::new()));
        let story =
            COMPILER.with_borrow_mut(|compiler| compiler.compile(packs, "random")).and_then(Story::new);
        story.unwrap_or_else(|errors| panic!("the pack is not valid: {}", errors[0]))
    }

    /// The pack with these story files, after `std`.
    pub fn packs(&self, stories: &[String]) -> Vec<plotwright_dsl::Pack> {
        static READ: LazyLock<Story> = LazyLock::new(|| {
            let marked = NEEDS.map(|need| need.1).concat();
            Pack { seed: 0, marked: marked.clone() }.loader(&[marked]).load().unwrap()
        });
        let mut packs = READ.program().sources.packs.clone();
        let file = |(name, text): (String, &str)| SourceFile::new(&name, &name, text);
        packs[1].files = self.files(stories).filter(|it| !it.0.ends_with("tmx")).map(file).collect();
        packs[1].maps.retain(|map| self.marked.contains(&map.name));
        packs
    }

    fn files<'a>(&self, stories: &'a [String]) -> impl Iterator<Item = (String, &'a str)> {
        let stories = stories.iter().enumerate().map(|(number, text)| (format!("{number}.story"), &**text));
        let others = [("main.rhai", SCRIPT, "script worth"), ("first.tmx", MAP, "first.tmx")];
        let others = others.into_iter().filter(|other| self.marked.contains(other.2));
        stories.chain(others.map(|(name, text, _)| (name.into(), text)))
    }

    fn dice(&self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.seed)
    }
}
