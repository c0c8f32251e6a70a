//! Restores the cells that the story wrote. All others follow the source.

use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::ir::{NONE, Space, StateId, Symbol, Type, UnitId};

use super::capture::{KEPT, record_word};
use super::format::{Cell, Column};
use super::names::{find_unit, recall, sort};
use super::restore::Restorer;
use crate::store::Key;

impl Restorer<'_, '_> {
    pub fn column(&mut self, column: &Column) {
        let schema = &self.vm.program.schema;
        let found = self.state_of(column).map(|id| {
            (id, schema.states[id].args.iter().copied().chain([schema.states[id].holds]).collect::<Vec<_>>())
        });
        let Some((id, types)) =
            found.clone().filter(|(_, types)| types.iter().map(|&ty| sort(ty)).eq(column.sorts.chars()))
        else {
            self.notes.insert(self.misfit(column, found.is_some()));
            return self.left.columns.push(column.clone());
        };
        let mut left = Vec::new();
        for row in column.rows() {
            if self.row(id, row, &types).is_none() {
                left.extend_from_slice(row);
            }
        }
        self.vm.world.store.commit(self.vm.world.store.mark());
        self.carry(column.with_cells(left));
    }

    /// The note on a column that fits nothing, whether or not some state has been `found` of its name.
    fn misfit(&self, column: &Column, found: bool) -> String {
        let name = &column.name;
        let has_unit = column.record.is_some() && find_unit(self.vm.program, name).is_some();
        let what = match (column.record.as_ref().and_then(|word| word.strip_prefix(KEPT)), found) {
            (Some(kept), false) if has_unit => format!("`{name}` has no `{kept}` now"),
            (Some(kept), true) => format!("the `{kept}` of `{name}` has other arguments or another type now"),
            (None, false) if has_unit => format!("`{name}` is something else now"),
            (None, true) => format!("`{name}` has other arguments or another type now"),
            (_, false) => format!("`{name}` is gone"),
        };
        format!("{what}; its state is kept in the save")
    }

    fn state_of(&self, column: &Column) -> Option<StateId> {
        let (program, Some(word)) = (self.vm.program, &column.record) else {
            return if let Symbol::State(state) = recall(self.vm.program, Space::Values, &column.name)? {
                Some(state)
            } else {
                None
            };
        };
        let records = records(program, find_unit(program, &column.name)?)?;
        if let Some(&(id, _)) = records.iter().find(|(_, own)| own == word) {
            return Some(id);
        }
        // A mission's `let` that has been renamed is known by its place among those whose names have gone, as a role is.
        let siblings =
            self.reader.part.columns.iter().filter(|other| other.name == column.name && !self.carried);
        let saved: Vec<_> = siblings
            .filter_map(|other| other.record.as_ref())
            .filter(|word| word.starts_with(KEPT))
            .collect();
        let mut gone = saved.iter().filter(|&&word| records.iter().all(|(_, own)| own != word));
        let mut new = records.iter().filter(|(_, own)| own.starts_with(KEPT) && !saved.contains(&own));
        new.nth(gone.position(|&own| own == word)?).map(|&(id, _)| id)
    }

    /// Writes one saved cell, unless some part of it has no meaning now.
    fn row(&mut self, id: StateId, row: &[Cell], types: &[Type]) -> Option<()> {
        let mut key = Key::new();
        for (&saved, &ty) in row[..row.len() - 1].iter().zip(types) {
            // Only a `once` option's record has arguments that may be `none`.
            key.push(self.part_of_row(saved, ty).filter(|&cell| cell != NONE || id == StateId::TAKEN)?);
        }
        let state = &self.vm.program.schema.states[id];
        let value = match (self.part_of_row(row[row.len() - 1], state.holds)?, state.holds) {
            (NONE, Type::Bool | Type::Number(_)) if state.default != NONE => return None,
            (value, Type::Number(_)) if value != NONE => value.clamp(state.range.0, state.range.1),
            (value, _) => value,
        };
        self.vm.world.store.set(id, &key, value);
        Some(())
    }

    fn part_of_row(&mut self, saved: Cell, ty: Type) -> Option<i64> {
        // An option that was deleted must not lend its record to whichever is added in its place later.
        if self.carried && ty == Type::Step {
            return self.reader.same_step(saved?).map(|step| step.cell());
        }
        self.noted_cell(saved, ty)
    }

    /// A value in a row that is carried along, with a note, if the value has no meaning now.
    pub fn noted_cell(&mut self, saved: Cell, ty: Type) -> Option<i64> {
        let cell = self.cell(saved, sort(ty), ty);
        if cell.is_none()
            && matches!(ty, Type::Entity(_) | Type::Word(_) | Type::Unit)
            && let Some(name) = self.reader.part.names.get(saved? as usize)
        {
            self.notes.insert(format!(
                "`{name}` is gone, or is something else now; the state about it is kept in the save"
            ));
        }
        cell
    }

    /// Carries some rows along, if there are any.
    pub fn carry(&mut self, column: Column) {
        self.left.columns.extend((!column.cells.is_empty()).then_some(column));
    }
}

/// A unit's records, each with the word that it is saved under.
fn records(program: &Program, unit: UnitId) -> Option<Vec<(StateId, Arc<str>)>> {
    let first = program.schema.units[unit].records?.index();
    let own = program.schema.states[first..].iter().map_while(|state| state.record.filter(|it| it.0 == unit));
    Some(own.zip(first..).map(|((_, record), id)| (StateId::at(id), record_word(record, program))).collect())
}
