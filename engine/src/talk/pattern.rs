//! Matches statements with the patterns of `line`s, secrets and lies.

use plotwright_dsl::ir::{self, NONE, Type};

use crate::eval::{Eval, View};
use crate::fault::Outcome;

impl<V: View> Eval<'_, '_, V> {
    /// Whether some cells fit a pattern's slots, given as pairs of a slot and its cell. The pattern's locals are bound.
    pub(super) fn fit(
        &mut self,
        pattern: &ir::Statement,
        cells: impl Iterator<Item = (usize, i64)> + Clone,
    ) -> Outcome<bool> {
        let local = |slot: usize| pattern.binds.iter().find(|bind| bind.0 == slot);
        for ((_, local, ty), cell) in cells.clone().filter_map(|(slot, cell)| Some((local(slot)?, cell))) {
            if cell == NONE || matches!(*ty, Type::Entity(kind) if !self.view.store().roster.is_a(cell, kind))
            {
                return Ok(false);
            }
            self.bind(*local, cell);
        }
        // A slot that is given may read the locals, so these come second.
        for (slot, cell) in cells.filter(|&(slot, _)| local(slot).is_none() && pattern.open != Some(slot)) {
            if self.value(&pattern.slots[slot])? != cell {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
