//! Judges a watch: what its bindings share once, and of the bindings only those that are stale.

use plotwright_dsl::ir::{KindId, Slot};
use smallvec::{SmallVec, smallvec};

use super::rechecks::Stale;
use super::rulebook::Watch;
use super::trace::{Cause, Count, Trace};
use crate::eval::Eval;
use crate::fault::Outcome;
use crate::store::Key;
use crate::vm::Vm;

/// Tracing costs a few times what judging does. So once a check has come to half of a watch, and to at least this much
/// work, the watch does without for some turns.
const DENSE: usize = 256;
const DENSE_TURNS: u32 = 8;
/// The most notes of one check, for each entity and besides, and the most that are kept in all. A watch that has more
/// does without for longer.
const NOTES_EACH: usize = 64;
const FEW_NOTES: usize = 4096;
pub(super) const NOTES: usize = 4_000_000;
const CROWDED_TURNS: u32 = 256;

impl Vm<'_> {
    /// Tells the watches of all that has changed.
    #[inline]
    pub(super) fn catch_up(&mut self) {
        self.sync();
        self.cache.rechecks.catch_up(&self.story.rulebook, &mut self.world.store);
    }

    /// Does some judging. How much of that there is depends on the cache, so what it finds to wait on time must not count.
    #[inline]
    pub(super) fn unwaiting<T>(&mut self, watch: &Watch, work: impl FnOnce(&mut Self) -> T) -> T {
        let waits = self.world.context.waits_on_time;
        let result = work(self);
        let context = &mut self.world.context;
        context.waits_on_time = waits || watch.is_opaque && context.waits_on_time;
        result
    }

    /// Judges something in a watch's frame, whose first slots hold these values, taking the censuses that it comes to.
    pub(super) fn with_censuses(
        &mut self,
        watch: &Watch,
        first: &[i64],
        judge: impl Fn(&mut Eval<Trace>) -> Outcome<bool>,
    ) -> Outcome<bool> {
        let mut counts: SmallVec<[_; 4]> = smallvec![Count::Untaken; watch.censuses.len()];
        loop {
            let (program, context) = (self.program, &mut self.world.context);
            let (view, fuel) = (&Trace::new(&self.world.store, program, watch, &counts, 0), context.fuel);
            let result = Eval { program, view, context, base: 0 }.in_frame(watch.slots, first, &judge);
            let Some(missed) = view.missed.get() else { return result };
            context.fuel = fuel;
            counts[missed] = self.take_census(&watch.censuses[missed]);
        }
    }

    /// Whether the part of a watch that reads no parameter holds.
    pub(super) fn shared_holds(&mut self, watch: &Watch) -> Outcome<bool> {
        match watch.shared.constant() {
            Some(cell) => Ok(cell > 0),
            None if watch.censuses.is_empty() => {
                self.eval().in_frame(watch.slots, &[], |eval| eval.holds(&watch.shared))
            }
            None => self.with_censuses(watch, &[], |eval| eval.holds(&watch.shared)),
        }
    }

    /// Those of a watch's stale bindings for which the rest of it holds. It may make all of them stale.
    pub(super) fn holding(&mut self, index: usize, stale: &mut Stale, counts: &[Count]) -> Outcome<Vec<Key>> {
        let (watch, watched) = (&self.story.rulebook.watches[index], &self.cache.rechecks.watched[index]);
        let may_start = watch.tracing.is_some() && watched.untraced_until <= self.world.context.turn;
        if watched.is_traced || may_start && matches!(stale, Stale::All) {
            match self.traced(index, stale, counts) {
                // A trace tries even the values that an index rules out, so this need be no fault of the story's.
                Err(fault) if !fault.is_runaway() => {
                    self.stop_tracing(index, DENSE_TURNS);
                    *stale = Stale::All;
                }
                result => return result,
            }
        }
        match stale {
            Stale::All => self.untraced(watch, &[], counts),
            Stale::With(values) if values.is_empty() => Ok(Vec::new()),
            Stale::With(values) => self.untraced(watch, values, counts),
        }
    }

    /// The bindings that hold, of all or else of those with any of these values.
    pub(super) fn untraced(
        &mut self,
        watch: &Watch,
        given: &[(Slot, i64)],
        counts: &[Count],
    ) -> Outcome<Vec<Key>> {
        let (program, context, mut keys) = (self.program, &mut self.world.context, Vec::new());
        let view = &Trace::new(&self.world.store, program, watch, counts, 0);
        Eval { program, view, context, base: 0 }.in_frame(watch.slots, &[], |eval| {
            if given.is_empty() {
                return eval.list_bindings(&watch.joins[0], watch.first, None, &mut keys);
            }
            given.iter().try_for_each(|&given| {
                eval.list_bindings(watch.join_from(given.0), watch.first, Some(given), &mut keys)
            })
        })?;
        Ok(keys)
    }

    /// The same for the stale bindings, noting what those of each value depend on.
    fn traced(&mut self, index: usize, stale: &Stale, counts: &[Count]) -> Outcome<Vec<Key>> {
        let (program, watch) = (self.program, &self.story.rulebook.watches[index]);
        let (store, context, rechecks) =
            (&self.world.store, &mut self.world.context, &mut self.cache.rechecks);
        let given = match stale {
            Stale::All => &watch.all(&store.roster, program),
            Stale::With(values) => values,
        };
        let room = (FEW_NOTES + NOTES_EACH * store.roster.members(KindId::ENTITY).len())
            .min((NOTES + rechecks.watched[index].size).saturating_sub(rechecks.size));
        let (view, mut keys) = (&Trace::new(store, program, watch, counts, room), Vec::new());
        let drift = Cause::Drift(index).hash();
        Eval { program, view, context, base: 0 }.in_frame(watch.slots, &[], |eval| {
            given.iter().try_for_each(|&given| {
                eval.context.waits_on_time = false;
                eval.list_bindings(watch.join_from(given.0), watch.first, Some(given), &mut keys)?;
                let mut notes = view.notes.borrow_mut();
                notes.extend((eval.context.waits_on_time && watch.drifts).then_some(Trace::DRIFT));
                for cause in notes.drain(..) {
                    rechecks.depend(index, given, if cause == Trace::DRIFT { drift } else { cause });
                }
                Ok(())
            })
        })?;
        let (left, watched) = (view.room.get(), &mut rechecks.watched[index]);
        let work = room - left + given.len();
        let is_dense = std::mem::replace(&mut watched.is_traced, true) && work >= DENSE.max(watched.size / 2);
        if let Stale::All = stale {
            rechecks.size = rechecks.size + work - std::mem::replace(&mut watched.size, work);
        }
        if left == 0 || is_dense {
            self.stop_tracing(index, if left == 0 { CROWDED_TURNS } else { DENSE_TURNS });
        }
        Ok(keys)
    }

    fn stop_tracing(&mut self, index: usize, turns: u32) {
        let rechecks = &mut self.cache.rechecks;
        let watched = &mut rechecks.watched[index];
        (watched.is_traced, watched.untraced_until) = (false, self.world.context.turn.saturating_add(turns));
        rechecks.size -= std::mem::take(&mut watched.size);
    }
}
