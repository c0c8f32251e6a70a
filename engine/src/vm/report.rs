//! Recovers from faults, and reports each once.

use plotwright_dsl::base::{Problem, Span};
use plotwright_dsl::ir::{GoalTest, NONE, UnitId};

use super::Vm;
use crate::fault::{Fault, Outcome};
use crate::output::What;

/// How many callers a report names at each end of a long chain.
const CHAIN_ENDS: usize = 4;

impl Vm<'_> {
    /// Does some work outside any thread, undoing and reporting it if it fails.
    #[inline]
    pub fn guarded<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Option<T> {
        self.check(None, |_| span, work)
    }

    /// The same, for the clauses of a goal, plot or rule.
    #[inline]
    pub fn guarded_for<T>(&mut self, unit: UnitId, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Option<T> {
        if self.world.stalled.contains(&unit) {
            return None;
        }
        self.check(Some(unit), |vm| vm.program.schema.units[unit].span, work)
    }

    #[inline(always)]
    fn check<T>(
        &mut self,
        owner: Option<UnitId>,
        span: impl Fn(&Self) -> Span,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Option<T> {
        if self.cache.effort.is_spent() {
            return None;
        }
        let result = work(self);
        self.count_check(&span);
        let result = result.map_err(|fault| self.fail(fault.at(span(self)), owner)).ok();
        self.commit();
        result
    }

    /// Undoes all since the last commit, abandons the thread and reports the fault. `owner` is whose work it was.
    #[cold]
    pub fn fail(&mut self, fault: Fault, owner: Option<UnitId>) {
        if let Some(owner) = owner.filter(|_| fault.is_runaway()) {
            self.world.stalled.push(owner);
            self.cache.agendas.forget();
        }
        let problem = self.trace(fault);
        self.abandon();
        self.report(&problem);
    }

    /// Undoes all since the last commit, and drops the thread's frames and its question.
    #[cold]
    pub fn abandon(&mut self) {
        self.world.store.roll_back(0);
        for ticket in std::mem::take(&mut self.cache.dropped) {
            if self.eval().goal_test(GoalTest::Pursues, ticket.goal, &ticket.key) {
                self.world.clock.tickets.keep(ticket);
            }
        }
        self.out.retract();
        self.unwind_to(0);
        self.world.thread.errands.clear();
        let context = &mut self.world.context;
        (context.wording, context.speaker, context.listener) = (false, NONE, NONE);
        self.world.last_named = NONE;
        self.world.question.close();
        self.world.conversation.end();
    }

    /// A fault with the chain of scenes and tickets that led to it.
    pub fn trace(&self, mut fault: Fault) -> Problem {
        let (outline, units) = (&self.program.code.outline, &self.program.schema.units);
        let frames = &self.world.thread.frames;
        if let Some(frame) = frames.last() {
            fault = fault.at(outline[frame.pc].span);
        }
        let mut problem = fault.into_problem();
        for (depth, frame) in frames
            .iter()
            .enumerate()
            .rev()
            .filter(|&(depth, _)| depth < CHAIN_ENDS || frames.len() - depth <= CHAIN_ENDS)
        {
            let (unit, span) = (&units[frame.unit], outline[frame.pc].span);
            let mut shown = problem.notes.iter().map(|note| note.1).chain([problem.span]);
            let within =
                shown.any(|shown| span.part == shown.part && (span.start..=span.end).contains(&shown.start));
            let what = format!("the {} `{}`", self.program.schema.unit_word(frame.unit), unit.name);
            match (depth + 1 == frames.len(), within) {
                (true, true) => problem.note(format!("in {what}"), Span::NOWHERE),
                (true, false) => problem.note(format!("in {what}"), span),
                (false, _) => problem.note(format!("run by {what}"), span),
            };
        }
        problem
    }

    #[inline]
    pub fn is_reported(&self, span: Span) -> bool {
        let reported = &self.world.reported;
        !reported.is_empty()
            && self.program.sources.position(span).is_some_and(|position| reported.contains(&position))
    }

    /// Reports a problem, unless one at its place has been reported before.
    pub fn report(&mut self, problem: &Problem) {
        if !self.is_reported(problem.span) {
            self.world.reported.extend(self.program.sources.position(problem.span));
            self.publish(problem);
        }
    }

    pub fn publish(&mut self, problem: &Problem) {
        self.out.faults.push(self.program.sources.diagnose(problem));
        self.record(What::Fault(self.out.faults.len() as u32 - 1), None);
        self.commit();
    }
}
