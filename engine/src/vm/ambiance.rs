//! The ambiance of events: who feels it, and when it fades.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Assignment, StateId};

use super::Vm;
use crate::fault::{Outcome, STEP_FUEL};

/// The turn, character and quality of each cell of `FADES`, the soonest first. It may have some that a fault took back.
pub type Fades = BinaryHeap<Reverse<[i64; 3]>>;

impl Vm<'_> {
    /// Has every character in the source's place feel a quality, from this turn for so many.
    pub(super) fn emit_quality(&mut self, source: i64, quality: i64, amount: i64, turns: i64) -> Outcome<()> {
        for who in self.eval().witnesses(source, amount, turns)? {
            self.world.context.burn(STEP_FUEL)?;
            let turn = i64::from(self.world.context.turn) + Number(turns).units();
            if let Some(fades) = &mut self.cache.fades
                && self.world.store.get(StateId::FADES, &[who, quality, turn]) == 0
            {
                fades.push(Reverse([turn, who, quality]));
            }
            self.write_cell(StateId::FELT, &[who, quality], Assignment::Add, amount)?;
            self.write_cell(StateId::FADES, &[who, quality, turn], Assignment::Add, amount)?;
        }
        Ok(())
    }

    /// Ends the ambiance of the events that expire at the start of this turn.
    pub fn fade_ambiance(&mut self) {
        let (store, now) = (&mut self.world.store, i64::from(self.world.context.turn));
        if !store.has_cells(StateId::FADES) {
            self.cache.fades = None;
            return;
        }
        let all = || store.cells(StateId::FADES).map(|(key, ..)| Reverse([key[2], key[0], key[1]])).collect();
        let fades = self.cache.fades.get_or_insert_with(all);
        while let Some(&Reverse([turn, who, quality])) = fades.peek().filter(|next| next.0[0] <= now) {
            fades.pop();
            let amount = store.get(StateId::FADES, &[who, quality, turn]);
            store.erase(StateId::FADES, &[who, quality, turn]);
            match store.get(StateId::FELT, &[who, quality]).saturating_sub(amount) {
                0 => store.erase(StateId::FELT, &[who, quality]),
                _ if amount == 0 => {}
                left => _ = store.set(StateId::FELT, &[who, quality], left),
            }
        }
        self.commit();
    }
}
