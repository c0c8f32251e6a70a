//! Tells that a plan is as sound as it was, where it rests on the actor's own cells and nothing else has written those.

use std::num::NonZeroU64;

use plotwright_dsl::ir::StateId;

use super::ground::Grounding;
use super::mix;
use crate::store::Store;

/// The states that personal groundings have built in or follow as maps.
#[derive(Default)]
pub struct Footing(Vec<StateId>);

impl Footing {
    /// Says whether a grounding is personal, and if so has [`of`](Self::of) cover its plans.
    #[inline]
    pub(super) fn takes_in(&mut self, grounding: &Grounding) -> bool {
        let Some(states) = &grounding.footing else { return false };
        for state in states {
            if !self.0.contains(state) {
                self.0.push(*state);
            }
        }
        true
    }

    /// A number that differs whenever anything may that an actor's personal plans rest on.
    #[inline]
    pub fn of(&self, actor: i64, store: &mut Store) -> NonZeroU64 {
        let own = mix(u64::from(store.revision(actor)) << 32, store.changes(StateId::GONE) as i64);
        let stir = |hash, &state: &StateId| mix(hash, (store.changes(state) << 24) as i64 ^ state.cell());
        NonZeroU64::MIN | self.0.iter().fold(own, stir)
    }
}
