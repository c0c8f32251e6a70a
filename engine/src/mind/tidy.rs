//! Keeps memory bounded. What is forgotten depends on the world alone, so a loaded save forgets the same.

use plotwright_dsl::ir::{KindId, Matter, StateId, Veil};

use super::looks::Looks;
use super::{How, Minds, Moment, Record, entry};
use crate::prefetch;
use crate::vm::Vm;

/// The turns between two tidyings of one character's records, and of all tracks and deeds.
pub const PERIOD: u32 = 16;
/// Legs gather slowly, so they are dropped at one in so many of those.
const LEG_PERIODS: u32 = 4;
/// How many of the latest records about `seen` state keep their occasion: who said it, and who else heard.
pub const CHATTER: usize = 48;
/// The same for all others, at the least.
const OCCASIONS: usize = 256;
/// So many entities are too few to slow a tidying.
const FEW: usize = 1024;

impl Vm<'_> {
    /// It cannot be undone, so nothing may be waiting in the journal.
    pub(super) fn tidy_minds(&mut self) {
        let (turn, store) = (self.world.context.turn, &mut self.world.store);
        while let Some((place, _)) =
            store.minds.left.pop_front_if(|left| turn.saturating_sub(left.1) >= PERIOD)
        {
            store.minds.clear_departures(place as usize);
        }
        store.minds.drop_repeated_sightings(store.roster.len(), &mut self.cache.sight.met);
        let is_there = |&who: &u32| store.get(StateId::GONE, &[who.into()]) == 0;
        let due: Vec<_> =
            store.minds.crammed[(turn % PERIOD) as usize].iter().copied().filter(is_there).collect();
        // Tidying tracks looks at every entity, so in a large world it waits until there is enough to pay for that.
        let pays =
            (store.minds.gathered as usize).saturating_mul(4).saturating_add(FEW) >= store.roster.len();
        for (index, &who) in due.iter().enumerate() {
            if let [_, next, later, ..] = due[index..] {
                self.world.store.minds.prefetch_tidying(next, later, CHATTER);
            }
            self.tidy_records(who.into());
        }
        if pays && turn.is_multiple_of(PERIOD) {
            let characters = self.world.store.roster.members(KindId::CHARACTER).iter();
            let kept: Vec<_> = characters.map(|&who| (who, self.beliefs(who.into()).remembers())).collect();
            let (store, longest) = (&mut self.world.store, kept.iter().map(|it| it.1).max().unwrap_or(0));
            // Where much happens, legs are left to one tidying in several, and enough is carried over to bring the next on.
            let entities = store.roster.len() as u64;
            let trims_legs =
                store.minds.gathered <= 4 * entities || turn.is_multiple_of(PERIOD * LEG_PERIODS);
            store.minds.gathered = if trims_legs { 0 } else { entities };
            store.minds.tidy_tracks(&kept, longest, trims_legs);
            for entity in 0..store.minds.tracks.len() {
                let is_old = store.minds.tracks[entity].now.from.turn() < turn.saturating_sub(longest);
                if is_old && store.get(StateId::GONE, &[entity as i64]) != 0 {
                    store.minds.sightings.get_mut(entity).map(std::mem::take);
                    store.minds.tracks[entity].before.shrink_to_fit();
                }
            }
            self.world.store.minds.drop_unused_looks();
        }
    }

    /// Of a character's older records, keeps only those that still decide a belief of its own.
    fn tidy_records(&mut self, who: i64) {
        let (beliefs, schema) = (self.beliefs(who), &self.program.schema);
        let records = self.world.store.minds.records(who);
        if records.len() <= CHATTER {
            return;
        }
        let is_chatter = |record: &Record| matches!(record.statement.shape.matter, Matter::State(state) | Matter::Knows(state) if matches!(schema.states[state].veil, Veil::Seen(_)));
        let (mut room, mut settled, mut dropped) =
            ([OCCASIONS.max(beliefs.remembers() as usize), CHATTER], Vec::new(), Vec::new());
        for (index, record) in records.iter().enumerate().rev() {
            if record.settled || record.is_first() || record.is_of_past() {
                continue;
            }
            let room = &mut room[usize::from(is_chatter(record))];
            if let Some(left) = room.checked_sub(1) {
                *room = left;
            } else if record.how == How::Forgot
                || beliefs.held(&record.statement).is_some_and(|it| it.moment == record.moment)
            {
                settled.push(index);
                let older = beliefs.minds().memory(who).places(
                    record.statement.shape.matter,
                    record.statement.args(schema),
                    None,
                );
                let is_replaced =
                    |old: &Record| old.settled && old.statement.rivals(&record.statement, schema);
                dropped
                    .extend(older.filter(|&old| record.statement.shape.holds && is_replaced(&records[old])));
            } else {
                dropped.push(index);
            }
        }
        drop(beliefs);
        if !settled.is_empty() || !dropped.is_empty() {
            self.world.store.minds.revise(who as u32).thin(&settled, &mut dropped);
        }
    }
}

impl Minds {
    /// Drops the legs and deeds that nobody remembers, given how much each character does, and the most that any does.
    fn tidy_tracks(&mut self, kept: &[(u32, u32)], longest: u32, trims_legs: bool) {
        let horizon = Moment::start_of(self.now.turn().saturating_sub(longest));
        let (mut needed, mut is_fetched) = (vec![horizon; self.tracks.len()], vec![false; self.rooms.len()]);
        // For each deed of each place, how many more remember it than remember the one before.
        let mut rises: Vec<_> = self
            .rooms
            .iter()
            .map(|room| vec![0_i32; room.deeds.len() + usize::from(!room.deeds.is_empty())])
            .collect();
        for &(who, count) in kept {
            // Neighbours in the list tend to share rooms, so each room's log is fetched once.
            prefetch::tail(&self.track(who + 4).before);
            for place in self.track(who + 2).legs().take(4).map(|leg| leg.place as usize) {
                if is_fetched.get_mut(place).is_some_and(|is_fetched| !std::mem::replace(is_fetched, true)) {
                    prefetch::all(&self.rooms[place].deeds);
                }
            }
            let mut left = count as usize;
            for (from, place, deeds) in
                self.stays(who).take(2 * longest as usize + 1).filter(|it| !it.2.is_empty())
            {
                // The deed that brought her here is in the log, but does not count again.
                let taken = deeds.len().min(left + 1);
                rises[place as usize][deeds.end - taken] += 1;
                rises[place as usize][deeds.end] -= 1;
                needed[who as usize] = from.min(horizon);
                left -= taken - 1;
                if left == 0 {
                    break;
                }
            }
        }
        for (room, rises) in self.rooms.iter_mut().zip(rises) {
            let mut rememberers = rises.into_iter().scan(0, |sum, rise| {
                *sum += rise;
                Some(*sum)
            });
            room.deeds.retain(|_| rememberers.next() > Some(0));
        }
        if trims_legs {
            self.trim_legs(&needed, horizon);
        }
    }

    /// Drops each entity's legs from before the moment that it needs, and thins those from before the horizon.
    fn trim_legs(&mut self, needed: &[Moment], horizon: Moment) {
        for (track, &needed) in self.tracks.iter_mut().zip(needed) {
            if track.before.first().is_some_and(|first| first.from < horizon) {
                let over = track.before.partition_point(|leg| leg.from <= needed)
                    + usize::from(track.now.from <= needed);
                track.before.drain(..over.saturating_sub(1));
                // Beyond the horizon, only where it was still matters.
                let mut index = 1;
                while track.before.get(index + 1).is_some_and(|next| next.from < horizon) {
                    if track.before[index].stands_as(track.before[index - 1]) {
                        track.before.remove(index);
                    } else {
                        index += 1;
                    }
                }
            }
        }
        self.stands.retain(|entity, from| self.tracks[entity as usize].at(from).from == from);
    }

    /// Numbers afresh the looks that are still in use, once there may be many that are not. This changes no belief.
    fn drop_unused_looks(&mut self) {
        let legs = self.tracks.iter().map(|track| 1 + track.before.len());
        let uses = legs.chain(self.sightings.iter().map(|own| own.len()));
        let few = 2 * self.looks.kept + 1024;
        if self.looks.len() < few || self.looks.len() < few + uses.sum::<usize>() / 16 {
            return;
        }
        let (old, mut numbers) = (std::mem::take::<Looks>(&mut self.looks), Vec::<Option<u32>>::new());
        let legs = self.tracks.iter_mut().flat_map(|track| track.before.iter_mut().chain([&mut track.now]));
        let sighted = self.sightings.iter_mut().flat_map(|own| own.looks());
        let roomed = self.rooms.iter_mut().flat_map(|room| room.looks());
        for look in legs.map(|leg| &mut leg.look).chain(sighted).chain(roomed) {
            *look = *entry(&mut numbers, *look).get_or_insert_with(|| self.looks.number(old.features(*look)));
        }
        self.looks.kept = self.looks.len();
    }
}
