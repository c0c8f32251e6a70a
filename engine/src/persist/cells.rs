//! Restores the cells that the story wrote. All others follow the source.

use plotwright_dsl::ir::{NONE, Space, StateId, Symbol, Type};

use super::capture::record_word;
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
            let what = if found.is_some() { "has other arguments or another type now" } else { "is gone" };
            self.notes.insert(format!("`{}` {what}; its state is kept in the save", column.name));
            return self.left.columns.push(column.clone());
        };
        let mut left = Vec::new();
        for row in column.cells.chunks_exact(types.len()) {
            if self.row(id, row, &types).is_none() {
                left.extend_from_slice(row);
            }
        }
        self.vm.world.store.commit(self.vm.world.store.mark());
        if !left.is_empty() {
            self.left.columns.push(Column {
                name: column.name.clone(),
                record: column.record.clone(),
                sorts: column.sorts.clone(),
                cells: left,
            });
        }
    }

    fn state_of(&self, column: &Column) -> Option<StateId> {
        let (program, Some(word)) = (self.vm.program, &column.record) else {
            return if let Symbol::State(state) = recall(self.vm.program, Space::Values, &column.name)? {
                Some(state)
            } else {
                None
            };
        };
        let unit = find_unit(program, &column.name)?;
        let first = program.schema.units[unit].records?.index();
        program.schema.states[first..]
            .iter()
            .map_while(|state| state.record.filter(|&(own, _)| own == unit))
            .position(|(_, record)| record_word(record, program) == *word)
            .map(|offset| StateId::at(first + offset))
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
}
