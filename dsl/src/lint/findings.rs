//! The warnings so far.

use rustc_hash::FxHashSet;

use super::study::Study;
use crate::base::{Code, Diagnostic, Problem, Severity, Span, limits};
use crate::ir::{Pc, StateId};

/// What the lints have found.
#[derive(Default)]
pub struct Findings {
    problems: Vec<Problem>,
    /// Those about files other than stories and scripts, which `allow` does not reach.
    pub placed: Vec<Diagnostic>,
    /// What the warnings so far account for, so that later lints do not report it again in other words.
    pub explained: FxHashSet<Explained>,
}

/// Something that a warning accounts for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Explained {
    /// That nothing sets a state.
    State(StateId),
    /// That a gate never opens.
    Gate(usize),
    /// That a unit never gets past a step.
    Step(Pc),
    /// That no `find` takes an offer of this spelling.
    Offer(i64),
}

impl Findings {
    /// Adds a warning.
    pub fn warn(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Problem {
        self.add(Problem::new(code, span, message))
    }

    /// Adds one that has been made already.
    pub fn add(&mut self, problem: Problem) -> &mut Problem {
        self.problems.push_mut(problem)
    }

    /// Whether more have been found than are shown, so that no time need go into the help of further ones.
    pub fn is_full(&self) -> bool {
        self.problems.len() > limits::ERRORS
    }

    /// Those that are not allowed and not in `std`, in reading order.
    pub fn report(self, study: &Study) -> Vec<Diagnostic> {
        let (sources, allowed) = (&study.program.sources, &study.allowed);
        let mut problems = self.problems;
        problems.extend_from_slice(&allowed.mistakes);
        problems.retain(|own| sources.pack_of(own.span) > 0 && !allowed.covers(own.code, own.span));
        let placed = self.placed.into_iter().map(|own| Diagnostic { severity: Severity::Warning, ..own });
        sources.report_as(Severity::Warning, problems).into_iter().chain(placed).collect()
    }
}
