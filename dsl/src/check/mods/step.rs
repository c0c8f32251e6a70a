//! Changes to the step that has an `#id`.

use super::{Mods, subject};
use crate::base::{Code, Names, limits};
use crate::syntax::tree::{Item, Line, Name, Step, Verb};

impl Mods<'_, '_> {
    /// Changes the step whose `#id` ends `path`, within the interaction that the path may name first.
    pub(super) fn change_step(
        &mut self,
        owner: &mut Line,
        path: &[Name],
        line: &Line,
        verb: Option<Verb>,
    ) -> Option<()> {
        let (name, written) = (path[0], self.sources.text(path[0].span));
        if path.len() > 1 {
            let named = |other: &&mut Line| {
                other.keyword == "interaction" && subject(other).is_some_and(|own| own.sym == name.sym)
            };
            if let Some(interaction) = owner.block.iter_mut().find(named) {
                self.gathered.targets.extend(subject(interaction).map(|target| (name.span, target.span)));
                return self.change_step(interaction, &path[1..], line, verb);
            }
            self.error(
                Code::UnknownName,
                name.span,
                format!("there is no interaction called `{written}` in this scene"),
            );
            return None;
        }
        let Some((block, at, depth)) = find_step(&mut owner.block, self.names.folded(name.sym), 0) else {
            let mut ids = Vec::new();
            collect_ids(&owner.block, &mut ids);
            let meant = self.meant(written, ids.len(), ids);
            let problem =
                self.error(Code::UnknownName, name.span, format!("no step here has `#id={written}`"));
            problem.suggest(meant).note("this is what was searched", owner.span);
            return None;
        };
        if depth + height(&line.block) > limits::NESTING {
            let message = format!("this would nest blocks more than {} deep", limits::NESTING);
            self.error(Code::Syntax, line.span, message);
            return None;
        }
        // An `if` goes with its `elif` and `else`, but a menu's `else` does not go with its last option.
        let chained = !matches!(block[at].item, Item::Step(Step::Option(_) | Step::Elif(_)));
        let follows = |other: &&Line| chained && matches!(other.item, Item::Step(Step::Elif(_) | Step::Else));
        let end = at + 1 + block[at + 1..].iter().take_while(follows).count();
        let mut lines = line.block.clone();
        if verb == Some(Verb::Extend) {
            block.splice(end..end, lines);
        } else {
            // The id passes to what stands in the step's place, so that later mods and saves still find it.
            if let Some(first) = lines.first_mut().filter(|first| first.id().is_none()) {
                first.tags =
                    first.tags.iter().cloned().chain([format!("id={}", block[at].id()?).into()]).collect();
            }
            block.splice(at..end, lines);
        }
        Some(())
    }
}

/// The block that holds the step with this id, its index there, and how deep that block lies.
fn find_step<'a>(
    block: &'a mut Vec<Line>,
    id: &str,
    depth: usize,
) -> Option<(&'a mut Vec<Line>, usize, usize)> {
    match block.iter().position(|line| line.id().is_some_and(|own| Names::fold(own) == id)) {
        Some(at) => Some((block, at, depth)),
        None => block.iter_mut().find_map(|line| find_step(&mut line.block, id, depth + 1)),
    }
}

fn height(block: &[Line]) -> usize {
    block.iter().map(|line| 1 + height(&line.block)).max().unwrap_or(0)
}

fn collect_ids<'a>(block: &'a [Line], ids: &mut Vec<&'a str>) {
    for line in block {
        ids.extend(line.id());
        collect_ids(&line.block, ids);
    }
}
