//! The actions performed in each place. Who witnessed one follows from who was there at the time.

use std::ops::Range;

use plotwright_dsl::ir::UnitId;

use super::{Minds, Moment, Undo, entry, push_snugly};
use crate::store::{Key, Store};

#[derive(Clone)]
pub struct Deed {
    pub moment: Moment,
    pub action: UnitId,
    /// Whether this is where the action took its actor, who has witnessed it once already.
    pub is_arrival: bool,
    /// The actor, and then the action's arguments.
    pub args: Key,
}

impl Store {
    #[inline]
    pub(super) fn log_deed(&mut self, place: u32, action: UnitId, args: Key, is_arrival: bool) {
        let moment = self.minds.tick();
        // On a map each witness keeps a log of its own, as no two need see the same.
        if self.has_map(place.into()) {
            for who in self.minds.onlookers(args[0] as u32) {
                self.note_deed(who, Deed { moment, action, is_arrival, args: args.clone() });
            }
            return;
        }
        self.note_deed(place, Deed { moment, action, is_arrival, args });
    }

    #[inline(always)]
    fn note_deed(&mut self, log: u32, deed: Deed) {
        self.note(Undo::Deed(log, deed.moment));
        self.minds.add_deed(log, deed);
        self.minds.gathered += 1;
    }
}

impl Minds {
    /// Adds a deed that is later than any in its place.
    #[inline(always)]
    pub fn add_deed(&mut self, place: u32, deed: Deed) {
        push_snugly(&mut entry(&mut self.rooms, place).deeds, deed);
    }

    /// The deeds of a place, oldest first.
    pub fn deeds(&self, place: u32) -> &[Deed] {
        self.rooms.get(place as usize).map_or(&[], |room| &room.deeds)
    }

    /// For each leg of a character, the latest first: its start, its place, and which deeds there it witnessed.
    pub(super) fn stays(&self, who: u32) -> impl Iterator<Item = (Moment, u32, Range<usize>)> {
        let mut until = None;
        self.track(who).legs().map(move |leg| {
            let log = if leg.is_mapped { who } else { leg.place };
            let deeds = if leg.awake { self.deeds(log) } else { &[] };
            let before = |moment| deeds.partition_point(|deed| deed.moment < moment);
            let end = until.replace(leg.from).map_or(deeds.len(), before);
            // Legs are out of order if a save's clock has been put back.
            (leg.from, log, before(leg.from).min(end)..end)
        })
    }

    /// The deeds that a character has witnessed, the latest first, each with its place.
    pub(super) fn witnessed(&self, who: u32) -> impl Iterator<Item = (&Deed, u32)> {
        self.stays(who)
            .flat_map(|(_, place, range)| {
                self.deeds(place)[range].iter().rev().map(move |deed| (deed, place))
            })
            .filter(move |(deed, _)| !deed.is_arrival || deed.args[0] != i64::from(who))
    }

    /// Whether a character was there to witness a deed.
    pub(super) fn was_there(&self, who: i64, deed: &Deed, place: u32) -> bool {
        let leg = self.track(who as u32).at(deed.moment);
        let has_logged =
            || self.deeds(who as u32).binary_search_by_key(&deed.moment, |own| own.moment).is_ok();
        deed.args[0] == who || leg.awake && if leg.is_mapped { has_logged() } else { leg.place == place }
    }
}
