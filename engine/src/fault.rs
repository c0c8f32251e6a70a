//! What can go wrong while a story runs, and the budgets that keep it from running for ever.

use plotwright_dsl::Code;
use plotwright_dsl::base::{Problem, Span};

/// The work that one runner may do between two turns or menus. Looking at one candidate costs 1.
pub const FUEL: i64 = 20_000_000;
/// The work that all runners together may do between two turns or menus, and the further work for each character.
pub const TURN_FUEL: i64 = 10 * FUEL;
pub const CHARACTER_FUEL: i64 = 2_000;
/// The work of giving all declared entities their first state.
pub const SET_UP_FUEL: i64 = 10 * FUEL;
/// The work that one step counts as.
pub const STEP_FUEL: i64 = 10;
/// Scenes, tickets and actions within one another, and grammars within one another.
pub const CALL_DEPTH: usize = 200;
/// Bytes in one line or text value.
pub const TEXT_LENGTH: usize = 100_000;
/// About the bytes that a story's cells and the texts that it has made may take.
pub const STATE: usize = 500_000_000;
/// The bytes of beliefs that do not count towards that, for each character, and for how many characters.
pub const MIND_BYTES: usize = 20_000;
pub const MINDS: usize = 200_000;
/// Plots under way, counting one for each binding.
pub const PLOTS: usize = 1_000_000;
/// Options in one menu.
pub const OPTIONS: usize = 10_000;
/// Turns running in which a story may do nothing but wait.
pub const IDLE_TURNS: u32 = 100_000;

pub type Outcome<T> = Result<T, Fault>;

/// Something that went wrong. It is boxed so that an [`Outcome`] of a cell fits two registers.
#[derive(Debug)]
pub struct Fault(Box<Details>);

#[derive(Debug)]
struct Details {
    problem: Problem,
    runaway: bool,
}

impl Fault {
    /// A fault with no place yet.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { problem: Problem::new(Code::Fault, Span::NOWHERE, message), runaway: false }))
    }

    #[cold]
    pub fn out_of_fuel() -> Self {
        Self::new("this has gone on too long without reaching a menu or the end of a turn")
            .help("look for a loop with no way out, or for roles and selectors with very many combinations")
            .runaway()
    }

    #[cold]
    pub fn out_of_room() -> Self {
        Self::new(format!("the story's state has grown past {} MB", STATE / 1_000_000))
            .help("look for state or beliefs that are set for each member of a large crowd, or for each pair of them")
            .runaway()
    }

    /// Marks it as one that trying again would only bring about again.
    #[cold]
    pub fn runaway(mut self) -> Self {
        self.0.runaway = true;
        self
    }

    #[cold]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.problem.help(help);
        self
    }

    /// Gives it a place, unless it has a more exact one already.
    #[cold]
    pub fn at(mut self, span: Span) -> Self {
        if self.0.problem.span == Span::NOWHERE {
            self.0.problem.span = span;
        }
        self
    }

    /// Gives it a place, or if it has one already, a note that this is what led there.
    #[cold]
    pub fn called_at(mut self, span: Span) -> Self {
        if ![self.0.problem.span, span].contains(&Span::NOWHERE) {
            self.0.problem.note("called from here", span);
        }
        self.at(span)
    }

    /// Says first what it is about.
    #[cold]
    pub fn about(mut self, subject: &str) -> Self {
        self.0.problem.message.insert_str(0, &format!("{subject}: "));
        self
    }

    pub fn message(&self) -> &str {
        &self.0.problem.message
    }

    /// Whether it used up a whole budget, so that trying the same thing again would only do so again.
    pub fn is_runaway(&self) -> bool {
        self.0.runaway
    }

    pub fn into_problem(self) -> Problem {
        self.0.problem
    }
}
