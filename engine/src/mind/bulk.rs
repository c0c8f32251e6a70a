//! The room that beliefs take, which counts towards the limit on a story's state.

use plotwright_dsl::ir::KindId;

use super::{Minds, Sighting};
use crate::fault::{MIND_BYTES, MINDS, STATE};
use crate::vm::Vm;

/// Beliefs grow by no more than this many bytes for each unit of work.
const BYTES_PER_FUEL: usize = 16;
/// The least work between two weighings, each of which looks at every entity.
const LEAST_FUEL: usize = 1_000_000;

impl Vm<'_> {
    /// Counts the beliefs into the store's bytes, if enough work has been done to fill the room that was left.
    #[inline]
    pub fn weigh_minds(&mut self) {
        if self.cache.until_weighing < 0 {
            self.weigh_minds_now();
        }
    }

    #[cold]
    fn weigh_minds_now(&mut self) {
        let store = &mut self.world.store;
        let free = MIND_BYTES * store.roster.members(KindId::CHARACTER).len().min(MINDS);
        let (bytes, others) = (store.minds.bytes(), store.bytes - store.minds.counted);
        store.minds.counted = bytes.saturating_sub(free);
        store.bytes = others + store.minds.counted;
        let room = STATE.saturating_add(free).saturating_sub(others + bytes);
        self.cache.until_weighing = (room / BYTES_PER_FUEL).max(LEAST_FUEL) as i64;
    }
}

impl Minds {
    /// About the room that they take.
    fn bytes(&self) -> usize {
        let tracks = self.tracks.iter().map(|it| size_of_val(&*it.before));
        let sightings = self.sightings.iter().map(|own| own.len() * size_of::<Sighting>());
        let deeds = self.rooms.iter().map(|room| size_of_val(&*room.deeds));
        let records = self.memories.iter().map(|memory| size_of_val(memory.records()));
        let looks = (1..=self.looks.len()).map(|look| size_of_val(self.looks.features(look as u32)));
        tracks.chain(sightings).chain(deeds).chain(records).chain(looks).sum()
    }
}
