//! Reports the names that are declared twice, with advice that fits both declarations.

use rustc_hash::FxHashMap;

use super::declare::{Declared, Declarer};
use crate::base::Code;
use crate::ir::{Space, UnitKind};
use crate::syntax::tree::Form;

impl Declarer<'_, '_> {
    pub fn report_clashes(&mut self, named: &[Declared]) {
        if self.clashes.is_empty() {
            return;
        }
        let all = named.iter().chain(&self.bodies.units);
        let by_name: FxHashMap<_, _> = all.map(|&own| (own.head.name.span, own)).collect();
        for (space, mut spans) in std::mem::take(&mut self.clashes) {
            spans.sort_by_key(|&span| self.sources.position(span));
            let [first, second] = spans.map(|span| by_name.get(&span).copied());
            let help = first.zip(second).map(|(first, second)| self.advice(space, first, second));
            let on = if second.is_some_and(|own| own.line.keyword == "on") { "on " } else { "" };
            let message = format!("`{on}{}` is declared twice", self.sources.text(spans[1]));
            self.error(Code::Duplicate, spans[1], message).note("it is first declared here", spans[0]).help =
                help;
        }
    }

    fn advice(&self, space: Space, first: Declared, second: Declared) -> String {
        let [base, own] = [first, second].map(|declared| self.sources.pack_of(declared.head.name.span));
        // An `on` block and a `line` go by what they are for, so neither can take another name.
        let apart = match second.head.form {
            Form::Unit(UnitKind::On, _) => return "put the steps of both in one block".into(),
            Form::Line(_) if base == own => return "put the texts of both under one `line`".into(),
            Form::Line(_) => "",
            _ if base == own || first.line.keyword != second.line.keyword => {
                return "give one of them another name".into();
            }
            _ => "give it another name, or ",
        };
        let packs = &self.sources.packs;
        // A pack that requires nothing may be a lone story, which cannot.
        let order = match self.schema.sees[own].contains(&base) || packs[own].requires.is_empty() {
            true => String::new(),
            false => format!("have this pack require `{}` and ", packs[base].name),
        };
        let extend = self.extension(space, first).map(|line| format!("; `{line}` adds to the first"));
        format!(
            "{apart}{order}write `replace` before it to take the first's place{}",
            extend.unwrap_or_default()
        )
    }

    /// The line that extends a declaration, if its block is worth adding to. It has no parameters or header.
    fn extension(&self, space: Space, declared: Declared) -> Option<String> {
        let keyword = match declared.head.form {
            Form::Entity { kind, .. } => self.spelt(kind),
            Form::Unit(..) | Form::Kind { .. } | Form::Grammar(_) | Form::Line(_) | Form::Network => {
                declared.line.keyword
            }
            _ => return None,
        };
        let name = self.sources.one_line(declared.head.name.span);
        Some(match space {
            Space::Scene(scene) => format!("extend {keyword} {}.{name}", self.schema.units[scene].name),
            _ => format!("extend {keyword} {name}"),
        })
    }
}
