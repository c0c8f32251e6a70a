//! Gathers the declarations of all packs, with each `extend`, `replace` and `remove` applied in load order.

mod block;
mod step;

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::block::subject;
use crate::base::{Code, Names, Problem, Sources, Span, Sym, closest, limits};
use crate::syntax::tree::{Change, Form, Item, Line, Name, Verb};
use crate::syntax::{Parts, declaration_keywords};

/// The declarations that are left when all changes have been made.
#[derive(Default)]
pub struct Gathered<'a> {
    /// In load order, each with the pack that first declared it.
    pub declarations: Vec<(Cow<'a, Line>, usize)>,
    /// Names on lines that could not be read. Their uses are not errors of their own.
    pub excused: FxHashSet<Sym>,
    /// The parts whose keyword is mistyped, so that their blocks were read wrongly.
    pub misread: FxHashSet<u32>,
    /// Each name in a changing line, with the name of what it changes.
    pub targets: Vec<(Span, Span)>,
    /// The names of removed declarations, with the line that removed each.
    removals: FxHashMap<Sym, Span>,
}

impl Gathered<'_> {
    /// Says of each name that was not found whether a mod has removed it.
    pub fn explain_removals(&self, problems: &mut [Problem], sources: &Sources, names: &Names) {
        for problem in problems.iter_mut().filter(|own| own.code == Code::UnknownName && own.notes.is_empty())
        {
            let name = sources.text(problem.span);
            if let Some(&by) = names.find(name).and_then(|sym| self.removals.get(&sym)) {
                problem.message = format!("`{name}` has been removed, but is used here");
                problem.help("remove or replace this use too").note("it is removed here", by);
            }
        }
    }
}

pub fn gather<'a>(
    parts: &'a Parts,
    sources: &'a Sources,
    names: &'a Names,
    problems: &mut Vec<Problem>,
) -> Gathered<'a> {
    let mut mods = Mods {
        gathered: Gathered::default(),
        by_name: FxHashMap::default(),
        indexed: 0,
        removed: FxHashMap::default(),
        sources,
        names,
        problems,
    };
    let mut changes = Vec::new();
    let mut loading = 0;
    for line in parts.iter().flat_map(|part| &part.lines) {
        let pack = sources.pack_of(line.span);
        if pack != std::mem::replace(&mut loading, pack) {
            mods.change_all(&mut changes);
        }
        match &line.item {
            Item::Broken(names) => mods.gathered.excused.extend(names.iter().map(|name| name.sym)),
            Item::Declaration(_) if !line.replaces && line.keyword != "interaction" => {
                mods.gathered.declarations.push((Cow::Borrowed(line), pack))
            }
            _ => changes.push(line),
        }
    }
    mods.change_all(&mut changes);
    let (mut gathered, removed, mut index) = (mods.gathered, mods.removed, 0..);
    gathered.declarations.retain(|_| index.next().is_some_and(|index| !removed.contains_key(&index)));
    gathered
}

struct Mods<'a, 'p> {
    gathered: Gathered<'a>,
    by_name: FxHashMap<Sym, Vec<usize>>,
    /// How many declarations are in `by_name`, which is filled only when there are changes to make.
    indexed: usize,
    /// The removed declarations, with the line that removed each.
    removed: FxHashMap<usize, Span>,
    sources: &'a Sources,
    names: &'a Names,
    problems: &'p mut Vec<Problem>,
}

impl Mods<'_, '_> {
    /// Makes one pack's changes. Whole replacements come first, so that the order of its files does not matter.
    fn change_all(&mut self, changes: &mut Vec<&Line>) {
        changes.sort_by_key(|line| match &line.item {
            Item::Change(change) if change.verb == Verb::Extend && change.path.len() == 1 => 1,
            Item::Change(_) => 3,
            _ if line.keyword == "interaction" => 2,
            _ => 0,
        });
        for line in changes.drain(..) {
            for (index, (known, _)) in self.gathered.declarations.iter().enumerate().skip(self.indexed) {
                known
                    .declaration()
                    .into_iter()
                    .for_each(|known| self.by_name.entry(known.name.sym).or_default().push(index));
            }
            self.indexed = self.gathered.declarations.len();
            self.change(line);
        }
    }

    fn change(&mut self, line: &Line) -> Option<()> {
        let (keyword, path, verb) = self.target(line)?;
        let outer = match (keyword, &path[..]) {
            ("step", [_, .., _]) => "step",
            ("interaction", [_, _]) => "scene",
            ("step" | "interaction", _) => {
                let example = if keyword == "step" { "shop.intro" } else { "car_lot.greet" };
                self.error(Code::Syntax, line.span, format!("say whose {keyword} this is"))
                    .help(format!("write its owner's name first, as in `{example}`"));
                return None;
            }
            ("on" | "replace" | "extend" | "remove", _) | (_, [] | [_, _, ..]) => {
                self.error(Code::Syntax, line.span, "this does not name one declaration to change")
                    .help("such a line looks like `extend scene car_lot`");
                return None;
            }
            ("", _) if self.mistyped(line, path[0]) => return None,
            _ => keyword,
        };
        let index = self.find(outer, path[0], verb == Some(Verb::Remove))?;
        let target = self.gathered.declarations[index].0.declaration().map(|target| target.name.span);
        self.gathered.targets.extend(target.map(|target| (path[0].span, target)));
        if verb == Some(Verb::Remove) && path.len() == 1 {
            self.removed.insert(index, line.span);
            self.gathered.removals.insert(path[0].sym, line.span);
            return Some(());
        }
        let mut changed =
            std::mem::replace(&mut self.gathered.declarations[index].0, Cow::Owned(line.clone()))
                .into_owned();
        match (keyword, verb) {
            ("step", _) => _ = self.change_step(&mut changed, &path[1..], line, verb),
            ("interaction", None) => changed.block.push(line.clone()),
            ("interaction", _) => _ = self.change_within(&mut changed, line, &mut 0),
            (_, Some(Verb::Extend)) => self.extend(&mut changed, &line.block),
            _ => changed = line.clone(),
        }
        self.gathered.declarations[index].0 = Cow::Owned(changed);
        Some(())
    }

    /// The one of at most `count` names that was likely meant, while there is time to look.
    fn meant<'n>(
        &self,
        written: &str,
        count: usize,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Option<&'n str> {
        limits::may_suggest(self.problems.len(), count).then(|| closest(written, names))?
    }

    /// Reports a word that was taken for a kind but is a slip for a keyword, and says whether it did.
    fn mistyped(&mut self, line: &Line, name: Name) -> bool {
        let Item::Change(change) = &line.item else { return false };
        let (word, named) = (self.sources.text(change.keyword.span), self.by_name.get(&name.sym));
        let keywords = named.into_iter().flatten().map(|&index| self.gathered.declarations[index].0.keyword);
        let is_entity = keywords.clone().any(str::is_empty);
        let Some(meant) = closest(word, keywords.chain(["step", "interaction"])).filter(|_| !is_entity)
        else {
            return false;
        };
        self.error(
            Code::UnknownName,
            change.keyword.span,
            format!("there is no kind or keyword called `{word}`"),
        )
        .suggest(Some(meant));
        self.gathered.misread.insert(line.span.part);
        true
    }

    /// The keyword and dotted name that a changing line is about, and its verb, which a plain addition lacks.
    fn target(&self, line: &Line) -> Option<(&'static str, Vec<Name>, Option<Verb>)> {
        Some(match &line.item {
            Item::Change(change) => {
                let Change { verb, keyword, path } = &**change;
                let known = declaration_keywords()
                    .chain(["step"])
                    .find(|known| *known == self.names.folded(keyword.sym));
                (known.unwrap_or_default(), path.clone(), Some(*verb))
            }
            Item::Declaration(declaration) => {
                (line.keyword, declaration.path(), line.replaces.then_some(Verb::Replace))
            }
            _ => return None,
        })
    }

    /// The latest declaration with this keyword and name. An entity has no keyword, and any block can have steps.
    fn find(&mut self, keyword: &str, name: Name, removing: bool) -> Option<usize> {
        let declarations = &self.gathered.declarations;
        let fits = |line: &Line| {
            line.keyword == keyword
                || keyword == "step"
                    && line
                        .declaration()
                        .is_some_and(|known| matches!(known.form, Form::Unit(..) | Form::Grammar(_)))
        };
        let named = self.by_name.get(&name.sym).map_or(&[][..], |named| named);
        let found = named.iter().copied().rfind(|&index| fits(&declarations[index].0));
        let what = match keyword {
            "" => "entity",
            "step" => "declaration with steps",
            _ => keyword,
        };
        let written = self.sources.text(name.span);
        match found.map(|index| (index, self.removed.get(&index).copied())) {
            Some((index, None)) => return Some(index),
            Some(_) if removing => {}
            Some((_, Some(by))) => {
                _ = self
                    .error(Code::UnknownName, name.span, format!("the {what} `{written}` has been removed"))
                    .note("it is removed here", by)
            }
            None if self.gathered.excused.contains(&name.sym) => {}
            None => {
                let others = declarations
                    .iter()
                    .filter(|(line, _)| fits(line))
                    .filter_map(|(line, _)| line.declaration());
                let others = others.map(|other| self.sources.text(other.name.span));
                let meant = self.meant(written, declarations.len(), others);
                let namesake = named.first().map(|&index| &declarations[index].0).map(|line| line.span);
                let problem = self.error(
                    Code::UnknownName,
                    name.span,
                    format!("there is no {what} called `{written}` to change"),
                );
                problem
                    .help("it must be declared in this pack, or in one that this pack `requires`")
                    .suggest(meant);
                namesake.into_iter().for_each(|span| _ = problem.note("this has that name", span));
            }
        }
        None
    }

    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Problem {
        self.problems.push_mut(Problem::new(code, span, message))
    }
}
