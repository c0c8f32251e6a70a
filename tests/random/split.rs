//! Splits a story into a base and two mods that between them make the same story again.
//!
//! The base gets decoys, which would change what happens if any were left in.

use std::fmt;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

const UNITS: [&str; 6] = ["scene", "ticket", "plot", "rule", "action", "goal"];
const OTHERS: [&str; 9] =
    ["mission", "grammar", "network", "kind", "place", "thing", "tool", "character", "guard"];
/// The first words of the lines of a unit that are no steps, and of steps that belong with the one before.
const CLAUSES: [&str; 16] = [
    "cast", "when", "offers", "weight", "priority", "once", "cooldown", "prompt", "repeats", "until",
    "needs", "measure", "by", "cost", "motives", "on",
];
const FOLLOWERS: [&str; 3] = ["else", "elif", "*"];

/// The text of the base, and of each mod in load order.
pub fn split(story: &str, dice: Xoshiro256PlusPlus) -> [String; 3] {
    let decoys = [
        "rule spoiler: true > tide = 4\n  \"Decoy.\"\ncharacter ghost\n  at = p1\n",
        "remove rule spoiler\n",
        "remove character ghost\n",
    ];
    let mut splitter = Splitter { dice, packs: decoys.map(String::from) };
    for mut line in Line::all(&mut story.lines().peekable(), 0) {
        if UNITS.contains(&line.keyword()) || OTHERS.contains(&line.keyword()) {
            splitter.change(&mut line);
        }
        splitter.packs[0] += &line.to_string();
    }
    splitter.packs
}

struct Splitter {
    dice: Xoshiro256PlusPlus,
    packs: [String; 3],
}

/// A line with its block.
#[derive(Clone)]
struct Line {
    head: String,
    block: Vec<Line>,
}

impl Splitter {
    /// Leaves a declaration as the base is to have it.
    fn change(&mut self, line: &mut Line) {
        let (name, is_unit) =
            (format!("{} {}", line.keyword(), line.name()), UNITS.contains(&line.keyword()));
        // Each change is undone by the pack before, so the last mod's is made first.
        for pack in [2, 1] {
            let change = match self.dice.random_range(0..6) {
                _ if self.dice.random()
                    && let Some(change) = self.interaction(line) =>
                {
                    Some(change)
                }
                0 | 1 => self.tail(line).map(|tail| Line::new(format!("extend {name}"), tail)),
                2 => Some(line.replaced("", is_unit)),
                3 if is_unit => {
                    self.clause(line).map(|clause| Line::new(format!("extend {name}"), vec![clause]))
                }
                4 if is_unit => self.step(line, pack),
                _ => None,
            };
            self.packs[pack].extend(change.map(|change| change.to_string()));
        }
    }

    /// Takes the last few lines of a block.
    fn tail(&mut self, line: &mut Line) -> Option<Vec<Line>> {
        let cut =
            self.any((1..line.block.len()).filter(|&at| !FOLLOWERS.contains(&line.block[at].keyword())))?;
        Some(line.block.split_off(cut))
    }

    /// Spoils a clause or adds one, and gives the line that sets it right.
    fn clause(&mut self, line: &mut Line) -> Option<Line> {
        let decoy = self.any(["when never", "priority 99", "cooldown 99"].map(Line::plain).into_iter())?;
        if decoy.keyword() != "when" && !matches!(line.keyword(), "scene" | "ticket" | "action") {
            return None;
        }
        match &mut line.block.iter_mut().filter(|own| own.keyword() == decoy.keyword()).collect::<Vec<_>>()[..]
        {
            [] => {
                let removal = Line::plain(&format!("remove {}", decoy.keyword()));
                line.block.push(decoy);
                Some(removal)
            }
            [only] => Some(Line::plain(&format!("replace {}", std::mem::replace(*only, decoy).head))),
            _ => None,
        }
    }

    /// Puts a decoy in place of an interaction, or after them all.
    fn interaction(&mut self, line: &mut Line) -> Option<Line> {
        let at = self.any((0..line.block.len()).filter(|&at| line.block[at].keyword() == "interaction"))?;
        let scene = format!("{}.", line.name());
        if self.dice.random() || line.block.iter().any(|own| own.name() == "decoy") {
            return Some(line.block[at].replaced(&scene, true));
        }
        line.block.push(Line::new("interaction decoy after beat0".into(), vec![Line::plain("priority 99")]));
        Some(Line::plain(&format!("remove interaction {scene}decoy")))
    }

    /// Puts a decoy in place of a step at any depth, or before it.
    fn step(&mut self, line: &mut Line, pack: usize) -> Option<Line> {
        let (name, mut block) = (format!("step {}.mark{pack}", line.name()), &mut line.block);
        let is_step =
            |line: &Line| !CLAUSES.contains(&line.keyword()) && !FOLLOWERS.contains(&line.keyword());
        let at = loop {
            let at = self.any((0..block.len()).filter(|&at| is_step(&block[at])))?;
            let has_steps = ["if", "for", "repeat", "while"].contains(&block[at].keyword());
            if block[at].keyword() != "interaction" && (!has_steps || self.dice.random()) {
                break at;
            }
            block = &mut block[at].block;
        };
        let end =
            at + 1 + block[at + 1..].iter().take_while(|own| FOLLOWERS[..2].contains(&own.keyword())).count();
        let steps =
            block.splice(at..end, [Line::plain(&format!("cue decoy #id=mark{pack}"))]).collect::<Vec<_>>();
        // A replacement inherits the id, which an event would show.
        if steps[0].head.contains('"')
            || ["cue", "run"].contains(&steps[0].keyword())
            || steps.len() == 1 && self.dice.random()
        {
            self.packs[pack] += &Line::new(format!("extend {name}"), steps).to_string();
            return Some(Line::plain(&format!("remove {name}")));
        }
        Some(Line::new(format!("replace {name}"), steps))
    }

    fn any<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        rand::seq::IteratorRandom::choose(items, &mut self.dice)
    }
}

impl Line {
    fn new(head: String, block: Vec<Self>) -> Self {
        Self { head, block }
    }

    fn plain(head: &str) -> Self {
        Self::new(head.into(), Vec::new())
    }

    /// Reads lines for as long as they are indented so far.
    fn all(lines: &mut std::iter::Peekable<std::str::Lines>, depth: usize) -> Vec<Self> {
        let mut all = Vec::new();
        while let Some(line) = lines.next_if(|line| line.starts_with(&" ".repeat(depth))) {
            all.push(Self::new(line.trim().into(), Self::all(lines, depth + 2)));
        }
        all
    }

    fn keyword(&self) -> &str {
        self.head.split(' ').next().unwrap()
    }

    fn name(&self) -> &str {
        self.head.split([' ', '(', ':']).nth(1).unwrap_or_default()
    }

    /// Spoils its block, and gives the line that replaces it whole, with `owner` before its name.
    fn replaced(&mut self, owner: &str, has_steps: bool) -> Self {
        let head = format!("replace {}", self.head.replacen(' ', &format!(" {owner}"), 1));
        let whole = Self::new(head, self.block.clone());
        self.block.truncate(1);
        self.block.extend(has_steps.then(|| Self::plain("cue decoy")));
        whole
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&crate::generate::block(
            &self.head,
            self.block.iter().map(Self::to_string).collect::<String>(),
        ))
    }
}
