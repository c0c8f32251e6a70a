//! The budget of a whole turn, which all of its runners share.

use plotwright_dsl::base::Span;
use plotwright_dsl::ir::KindId;

use crate::fault::{CHARACTER_FUEL, FUEL, Fault, TURN_FUEL};
use crate::vm::Vm;

/// What starting or taking up a thread counts as, and what one check does.
const RUNNER_FUEL: i64 = 50;
const CHECK_FUEL: i64 = 4;
/// A search for a plan that is longer than this counts so many times over, as its work is that much slower.
const LONG_SEARCH: (i64, i64) = (10_000, 6);

/// The work done since the last turn or player's menu. A story is saved only at those, so this never is.
///
/// How much is checked depends on the caches, which a load empties. Checks have a budget apart for that reason, so
/// that a load does not eat into the threads'.
#[derive(Default)]
pub struct Effort {
    /// The work of threads.
    pub steps: i64,
    /// The work of the conditions that are checked between them, and of plans.
    pub checks: i64,
    /// The most of either. There is none while the story rests, so that a host's questions count for nothing.
    limit: Option<i64>,
    /// What was running when that was passed.
    culprit: Option<Span>,
}

impl Effort {
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.limit.is_some_and(|limit| self.steps.max(self.checks) > limit)
    }

    /// Uses it all up, for work that was left unfinished.
    pub fn exhaust(&mut self) {
        self.steps = self.steps.max(self.limit.unwrap_or(0) + 1);
    }

    /// Counts work with the checks, though a runner has been charged for it.
    #[inline]
    pub fn count_apart(&mut self, fuel: i64) {
        self.steps -= fuel;
        self.checks += fuel;
    }

    /// The same, for the making or checking of a plan.
    #[inline]
    pub fn count_search(&mut self, fuel: i64) {
        self.count_apart(fuel);
        self.checks += if fuel > LONG_SEARCH.0 { fuel * (LONG_SEARCH.1 - 1) } else { 0 };
    }
}

impl Vm<'_> {
    /// Starts the budget, unless the story has only paused.
    #[inline]
    pub(super) fn open_effort(&mut self) {
        if self.cache.effort.limit.is_none() {
            let crowd = self.world.store.roster.members(KindId::CHARACTER).len() as i64;
            self.cache.effort =
                Effort { limit: Some(TURN_FUEL + CHARACTER_FUEL * crowd), ..Effort::default() };
        }
    }

    #[inline]
    pub(super) fn close_effort(&mut self) {
        self.cache.effort.limit = None;
    }

    /// Counts a thread that has stopped and been committed.
    #[inline]
    pub(super) fn count_runner(&mut self) {
        self.cache.effort.steps += RUNNER_FUEL;
        if self.cache.effort.is_spent() {
            self.blame(self.owners_span());
        }
    }

    /// Counts the work since the last commit as a check of what stands at a place.
    #[inline]
    pub fn count_check(&mut self, span: impl FnOnce(&Self) -> Span) {
        let burnt = FUEL - std::mem::replace(&mut self.world.context.fuel, FUEL);
        self.cache.effort.checks += CHECK_FUEL + burnt;
        self.cache.until_weighing -= burnt;
        if self.cache.effort.is_spent() {
            self.blame(span(self));
        }
    }

    #[cold]
    fn blame(&mut self, span: Span) {
        self.cache.effort.culprit.get_or_insert(span);
    }

    /// Ends the story. Going on would only make each later turn as long.
    #[cold]
    pub(super) fn give_up(&mut self) {
        let fault = Fault::new("this turn has gone on too long, so the story ends")
            .help("look for much work that is done by each member of a large crowd, or by each of many rules or plots")
            .at(self.cache.effort.culprit.unwrap_or_else(|| self.owners_span()));
        self.abandon();
        self.put_away();
        // Its place may have been reported for a fault of its own.
        self.publish(&fault.into_problem());
        self.end_story(None);
    }
}
