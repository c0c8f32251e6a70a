//! Changes to the clauses, traits and interactions of a declaration.

use super::Mods;
use crate::base::Code;
use crate::syntax::tree::{Clause, Form, Item, Line, Name, Trait, UnitKind, Verb};

impl Mods<'_, '_> {
    /// Adds lines to a block, and makes the changes that are among them.
    pub(super) fn extend(&mut self, target: &mut Line, lines: &[Line]) {
        // Lines that this extension adds are not there for its own `replace` to drop.
        let mut added = 0;
        for line in lines {
            if line.replaces || matches!(line.item, Item::Change(_)) {
                self.change_within(target, line, &mut added);
            } else {
                target.block.push(line.clone());
                added += 1;
            }
        }
        join_on_blocks(&mut target.block, added);
    }

    /// Changes the clauses, traits or interaction of a block that `line` names, leaving alone the last `added` lines.
    pub(super) fn change_within(&mut self, target: &mut Line, line: &Line, added: &mut usize) -> Option<()> {
        let (keyword, name, verb) = match &line.item {
            Item::Change(change) => {
                (self.names.folded(change.keyword.sym), change.path.last().copied(), change.verb)
            }
            Item::Broken(_) => {
                target.block.push(line.clone());
                return None;
            }
            Item::Step(_) => {
                self.error(
                    Code::Syntax,
                    line.span,
                    "only a clause, trait or interaction can be replaced here",
                )
                .help("give the step an `#id=NAME`, and write `replace step owner.NAME` outside any block");
                return None;
            }
            _ => (line.keyword, subject(line), Verb::Replace),
        };
        let sym = |name: Option<Name>| name.map(|name| name.sym);
        let fits = |other: &Line| {
            other.keyword == keyword
                && (sym(subject(other)) == sym(name) || name.is_none() && verb == Verb::Remove)
        };
        let own = target.block.len() - *added;
        let Some(first) = target.block[..own].iter().position(fits) else {
            if target.block[own..].iter().any(fits) && verb == Verb::Replace {
                target.block.push(line.clone());
                *added += 1;
                return Some(());
            }
            let written = name.map_or("", |name| self.sources.text(name.span));
            let others = target.block.iter().filter(|other| other.keyword == keyword).filter_map(subject);
            let meant =
                self.meant(written, target.block.len(), others.map(|other| self.sources.text(other.span)));
            let message = format!("there is no `{}` here to change", [keyword, written].join(" ").trim_end());
            self.error(Code::UnknownName, name.map_or(line.span, |name| name.span), message)
                .suggest(meant)
                .note("this is what was searched", target.span);
            return None;
        };
        self.gathered.targets.extend(name.zip(subject(&target.block[first])).map(|(a, b)| (a.span, b.span)));
        match verb {
            Verb::Extend => self.extend(&mut target.block[first], &line.block),
            // Roles and interactions keep their place, which gives them their meaning.
            Verb::Replace if matches!(keyword, "cast" | "interaction") => target.block[first] = line.clone(),
            _ => {
                target.block.extract_if(..own, |other| fits(other)).for_each(drop);
                if verb == Verb::Replace {
                    target.block.push(line.clone());
                    *added += 1;
                }
            }
        }
        Some(())
    }
}

/// Moves the steps of each `on` block among the last `added` lines to the end of the first block of its name.
fn join_on_blocks(block: &mut Vec<Line>, added: usize) {
    let event = |line: &Line| subject(line).filter(|_| line.keyword == "on").map(|name| name.sym);
    for line in block.split_off(block.len() - added) {
        match event(&line).and_then(|sym| block.iter().position(|first| event(first) == Some(sym))) {
            Some(first) => block[first].block.extend(line.block),
            None => block.push(line),
        }
    }
}

/// The name that tells a line from others with its keyword.
pub fn subject(line: &Line) -> Option<Name> {
    match &line.item {
        Item::Declaration(declaration)
            if matches!(declaration.form, Form::Unit(UnitKind::Interaction | UnitKind::On, _)) =>
        {
            Some(declaration.name)
        }
        Item::Clause(clause) => match &**clause {
            Clause::Cast { selector, .. } => Some(selector.name),
            _ => None,
        },
        Item::Trait(quirk) => match quirk.0 {
            Trait::Voice(name, _) => name,
            Trait::Ambiance(name, ..) => Some(name),
            _ => None,
        },
        _ => None,
    }
}
