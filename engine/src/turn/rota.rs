//! Which plots have their turn, and in what order. One that waits is passed over until its time comes, or until
//! something that it waits on changes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use plotwright_dsl::ir::{NONE, Op, UnitId};

use super::rulebook::{Vigil, Watch};
use super::trace::Trace;
use crate::eval::Eval;
use crate::store::Key;
use crate::vm::{Phase, Vm};

/// So many plots are quicker to ask in every turn than to trace.
const FEW: usize = 8;
/// A plot that waits is traced in one turn of so many, so that one which is always being roused costs little more.
const TRACED_EVERY: usize = 8;
/// The most that a plot may read and still doze.
const NOTES: usize = 256;

/// The plots by their places in the clock's list. It follows from the world, and asking a plot too often changes nothing.
#[derive(Default)]
pub struct Rota {
    /// How many entities there were when the plots' bindings were last listed.
    pub(super) listed: Option<usize>,
    /// How many of the clock's plots it has taken in, and how many of those it has found to be finished.
    known: usize,
    finished: usize,
    /// Those that stayed from the last turn, the next last, and those that stay for the next, in order.
    due: Vec<usize>,
    staying: Vec<usize>,
    /// Those that have been roused in time for this turn, and those too late for it.
    roused: BinaryHeap<Reverse<(UnitId, Key, usize)>>,
    late: Vec<usize>,
    /// Those that wait for a turn, with that.
    sleeping: BinaryHeap<Reverse<(u32, usize)>>,
}

impl<'a> Vm<'a> {
    /// The plot that is next to have its turn.
    #[inline]
    pub(super) fn next_in_rota(&mut self) -> Option<usize> {
        let (turn, rota) = (self.world.context.turn, &self.cache.rota);
        if rota.known < self.world.clock.plots.len()
            || rota.sleeping.peek().is_some_and(|first| first.0.0 <= turn)
            || self.cache.rechecks.has_dozers()
        {
            self.rouse_plots();
        }
        let (rota, plots) = (&mut self.cache.rota, &self.world.clock.plots);
        let is_first = |Reverse((unit, key, _)): &Reverse<(UnitId, Key, usize)>| {
            rota.due.last().is_none_or(|&due| (*unit, key) < plots[due].name())
        };
        if rota.roused.peek().is_some_and(is_first) {
            rota.roused.pop().map(|it| it.0.2)
        } else {
            rota.due.pop()
        }
    }

    /// Takes in the plots that are new, whose time has come, or that a write has touched.
    fn rouse_plots(&mut self) {
        self.catch_up();
        let (rota, turn) = (&mut self.cache.rota, self.world.context.turn);
        let mut all = self.cache.rechecks.take_roused();
        all.extend(std::mem::replace(&mut rota.known, self.world.clock.plots.len())..rota.known);
        while let Some(&Reverse((_, index))) = rota.sleeping.peek().filter(|first| first.0.0 <= turn) {
            rota.sleeping.pop();
            all.push(index);
        }
        all.into_iter().for_each(|index| self.rouse(index));
    }

    fn rouse(&mut self, index: usize) {
        if self.leaves_rota(index) {
            return;
        }
        let (clock, rota) = (&self.world.clock, &mut self.cache.rota);
        match clock.is_past(index) {
            true => rota.late.push(index),
            false => {
                rota.roused.push(Reverse((clock.plots[index].unit, clock.plots[index].key.clone(), index)))
            }
        }
    }

    /// Says whether a plot whose turn it is has anything to do, and keeps it in the rota unless it has left that.
    #[inline]
    pub(super) fn calls_on(&mut self, index: usize) -> bool {
        if self.leaves_rota(index) {
            return false;
        }
        let (turn, plot) = (self.world.context.turn, &mut self.world.clock.plots[index]);
        let is_due =
            std::mem::replace(&mut plot.turn, turn) != turn && !self.world.stalled.contains(&plot.unit);
        let is_free = is_due && !self.is_held_up(index);
        if !self.cache.rechecks.is_dozing(index) {
            self.cache.rota.staying.push(index);
        }
        is_free
    }

    /// Takes a plot out of the rota if it is finished, or waits for a later turn.
    #[inline]
    fn leaves_rota(&mut self, index: usize) -> bool {
        let (plot, rota) = (&self.world.clock.plots[index], &mut self.cache.rota);
        match plot.thread.frames.last().map(|frame| frame.phase) {
            _ if plot.finished => rota.finished += 1,
            Some(Phase::Until(turn)) if turn > self.world.context.turn && plot.thread.errands.is_empty() => {
                rota.sleeping.push(Reverse((turn, index)))
            }
            _ => return false,
        }
        true
    }

    /// Whether a plot's `when` or `wait until` is found not to hold. It may then doze until what that read changes.
    #[inline]
    fn is_held_up(&mut self, index: usize) -> bool {
        let plot = &self.world.clock.plots[index];
        let vigil = match plot.thread.frames.last() {
            None => Vigil::When(plot.unit),
            Some(frame)
                if frame.phase == Phase::Ready
                    && matches!(self.program.code.steps[frame.pc].op, Op::WaitUntil(_))
                    && plot.thread.skips.is_empty()
                    && plot.thread.errands.is_empty() =>
            {
                Vigil::Until(frame.pc)
            }
            _ => return false,
        };
        self.story.rulebook.vigils.get(&vigil).is_some_and(|watch| self.keeps_vigil(index, watch))
    }

    fn keeps_vigil(&mut self, index: usize, watch: &'a Watch) -> bool {
        let (plots, program) = (&self.world.clock.plots, self.program);
        let (unit, thread) = (plots[index].unit, &plots[index].thread);
        let (slots, join): (Vec<_>, _) = match thread.frames.last() {
            None if self.can_never_begin(index) => return false,
            None => (
                [NONE].iter().chain(&plots[index].key).copied().collect(),
                Some(&program.code.units[unit].join),
            ),
            Some(frame) => (thread.slots[frame.base..].into(), None),
        };
        let judge = |eval: &mut Eval<Trace>| match join {
            Some(join) => eval.join_holds(join),
            None => eval.holds(&watch.shared),
        };
        let may_doze = plots.len() >= FEW
            && watch.tracing.is_some()
            && (self.world.context.turn as usize + index).is_multiple_of(TRACED_EVERY);
        // A fault is left for the plot itself to come to.
        let is_held_up = |vm: &mut Self| {
            vm.catch_up();
            if !may_doze {
                return Ok(matches!(vm.with_censuses(watch, &slots, judge), Ok(false)));
            }
            let (view, context) =
                (Trace::new(&vm.world.store, program, watch, &[], NOTES), &mut vm.world.context);
            let waited = std::mem::take(&mut context.waits_on_time);
            let holds = Eval { program, view: &view, context, base: 0 }.in_frame(watch.slots, &slots, judge);
            let (is_whole, mut notes) =
                (view.room.get() > 0 && !context.waits_on_time, view.notes.into_inner());
            context.waits_on_time |= waited;
            if matches!(holds, Ok(false)) && is_whole && !notes.contains(&Trace::DRIFT) {
                // One that has yet to begin must hear of the removal of any that it is about.
                notes.extend(slots.iter().filter(|_| join.is_some()).map(|&slot| Trace::removal(slot)));
                vm.cache.rechecks.doze(index, &notes, watch, &mut vm.world.store);
            }
            Ok(matches!(holds, Ok(false)))
        };
        self.guarded_for(unit, is_held_up) == Some(true)
    }

    /// Makes the rota ready for the next turn, once all have had this one.
    #[inline]
    pub(super) fn close_rota(&mut self) {
        self.catch_up();
        let (rota, plots, stalled) = (&mut self.cache.rota, &mut self.world.clock.plots, &self.world.stalled);
        self.world.context.waits_on_time |=
            rota.sleeping.iter().any(|it| !stalled.contains(&plots[it.0.1].unit));
        if rota.finished > plots.len() / 2 {
            plots.retain(|plot| !plot.finished);
            *rota = Rota { listed: rota.listed, ..Rota::default() };
            self.cache.rechecks.rouse_all();
            self.cache.rechecks.take_roused();
            return;
        }
        std::mem::swap(&mut rota.due, &mut rota.staying);
        rota.due.reverse();
        while let Some(index) = rota.late.pop() {
            rota.roused.push(Reverse((plots[index].unit, plots[index].key.clone(), index)));
        }
    }
}
