//! Saves and restores what scripts have left to be played.

use plotwright_dsl::ir::{Type, UnitKind};

use super::format::{self, Row};
use super::names::{Writer, find_unit, sort, unit_name};
use super::restore::Restorer;
use crate::script::{Errand, Queued};
use crate::store::Key;

impl Writer<'_> {
    pub fn errand(&mut self, errand: &Errand) -> format::Errand {
        match errand {
            Errand::Run { unit, runner, args } => {
                let types = [&Type::ENTITY].into_iter().chain(&self.program.schema.units[*unit].params);
                let cells = [runner].into_iter().chain(args).zip(types);
                let (sorts, cells) = cells.map(|(&cell, &ty)| (sort(ty), self.cell(cell, ty))).unzip();
                format::Errand::Run(unit_name(self.program, *unit), Row(sorts, cells))
            }
            Errand::Brief(slots) => format::Errand::Brief(Row(
                "ee".into(),
                slots.map(|who| self.cell(who, Type::CHARACTER)).into(),
            )),
            Errand::End(ending) => format::Errand::End(ending.clone()),
        }
    }
}

impl Restorer<'_, '_> {
    /// The errands of a thread of which so many frames can go on.
    pub fn errands(&mut self, saved: &[(usize, format::Errand)], frames: usize) -> Vec<Queued> {
        let kept = saved.iter().filter(|(depth, _)| *depth <= frames);
        kept.filter_map(|(depth, errand)| Some(Queued { depth: *depth, errand: self.errand(errand)? }))
            .collect()
    }

    fn errand(&mut self, saved: &format::Errand) -> Option<Errand> {
        match saved {
            format::Errand::Run(name, row) => self.summons(name, row).or_else(|| {
                self.notes.insert(format!(
                    "a script was still to play `{name}`, but that or one of its cast is gone"
                ));
                None
            }),
            format::Errand::Brief(Row(_, cells)) => {
                let slots = cells.iter().filter_map(|&who| self.cell(who, 'e', Type::CHARACTER));
                slots.collect::<Vec<_>>().try_into().ok().map(Errand::Brief)
            }
            format::Errand::End(ending) => Some(Errand::End(ending.clone())),
        }
    }

    fn summons(&mut self, name: &str, Row(sorts, cells): &Row) -> Option<Errand> {
        let program = self.vm.program;
        let unit = find_unit(program, name).filter(|&unit| {
            matches!(
                program.code.units[unit].kind,
                UnitKind::Scene | UnitKind::Ticket | UnitKind::Action | UnitKind::Briefing
            )
        })?;
        let params = &program.schema.units[unit].params;
        let saved = cells.iter().zip(sorts.chars()).zip([&Type::ENTITY].into_iter().chain(params));
        let cells: Key =
            saved.map(|((&cell, sort), &ty)| self.cell(cell, sort, ty)).collect::<Option<_>>()?;
        let (&runner, args) = cells.split_first()?;
        params[args.len()..].iter().all(|ty| ty.can_be_cast()).then(|| Errand::Run {
            unit,
            runner,
            args: args.into(),
        })
    }
}
