//! The order of a turn: guidance, then plots, characters and rules. Each piece of work is started from the clock alone,
//! so a story that is saved in the middle of a turn goes on from there.

mod agenda;
mod bindings;
mod census;
mod effort;
mod goals;
mod guide;
mod lookahead;
mod player;
mod plots;
mod ranking;
mod rechecks;
mod rota;
mod rulebook;
mod rules;
mod stuck;
mod tickets;
mod trace;
mod watching;

use std::sync::Arc;

pub use agenda::{Agendas, GoalReads};
pub use effort::Effort;
pub use goals::Acting;
pub use guide::{GoalStanding, Guidance, Page, Standing};
pub use lookahead::{CROWD, Move, personal_states};
pub use plots::Plot;
use plotwright_dsl::Code;
use plotwright_dsl::base::{Problem, Span};
use plotwright_dsl::ir::{NONE, UnitId};
pub use rechecks::Rechecks;
pub use rota::Rota;
pub use rulebook::Rulebook;
pub use rules::Round;
pub use stuck::{Idler, Idlers};
pub use tickets::{Ticket, Tickets};

use crate::fault::IDLE_TURNS;
use crate::output::What;
use crate::script::Hook;
use crate::vm::{Halt, Request, Runner, Thread, Vm};

/// Why [`Session::step`](crate::Session::step) returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Its budget is spent.
    Running,
    /// A turn is over, or set-up is.
    TurnOver,
    /// A menu or input waits for its answer.
    Waiting,
    /// The story has ended.
    Ended,
}

/// How the message of a fault starts when it is a broken `always`.
pub const BROKEN_ALWAYS: &str = "this should always hold, and does not";

/// How far the turn has got, and the threads that wait for later turns.
#[derive(Clone, Default)]
pub struct Clock {
    pub stage: Stage,
    /// The characters whose guidance or turn is still to come, the next last.
    pub order: Vec<u32>,
    /// Where the next of those is in its guidance.
    pub page: Page,
    /// The character whose turn it is.
    pub acting: Acting,
    pub round: Round,
    /// In no order. The finished ones are taken out once they are the most.
    pub plots: Vec<Plot>,
    pub tickets: Tickets,
    /// Whether anything has happened in this turn, and for how many turns running nothing has.
    pub happened: bool,
    pub idle: u32,
    /// A test's own thread, and the turns to be run before it goes on.
    pub test: Option<Thread>,
    pub advancing: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The `on start` block at this index is next. The `on_start` hooks follow the last.
    Start(usize),
    Between,
    Guidance,
    /// The plot at this index has had its turn, and so have those before it by order of name.
    Plots(Option<usize>),
    Characters,
    Rules,
}

impl Clock {
    /// Visits the thread of each plot and ticket.
    pub fn each_waiting(&self, mut visit: impl FnMut(&Thread)) {
        self.plots.iter().for_each(|plot| visit(&plot.thread));
        self.tickets.iter().for_each(|ticket| visit(&ticket.thread()));
    }
}

impl Default for Stage {
    fn default() -> Self {
        Self::Start(0)
    }
}

impl<'a> Vm<'a> {
    /// Goes on until a turn is over, a player has to answer, or the budget is spent.
    pub fn advance(&mut self) -> Status {
        loop {
            self.open_effort();
            // A thread is never cut short, or where the story ends would depend on the session's budget.
            let Some(status) = self.go_on() else { return Status::Running };
            let is_spent = self.cache.effort.is_spent();
            if is_spent {
                self.give_up();
            }
            if is_spent || status != Status::Running {
                self.close_effort();
            }
            if !is_spent {
                return status;
            }
        }
    }

    /// The same, but it also pauses once the turn has done all the work that it may. None if it pauses within a thread.
    #[inline]
    fn go_on(&mut self) -> Option<Status> {
        loop {
            if self.world.runner.is_some() {
                match self.run() {
                    Ok(Halt::Asks) => return Some(Status::Waiting),
                    Ok(Halt::Paused) => return None,
                    Ok(_) => {}
                    Err(fault) => {
                        self.fail(fault, self.owner());
                        self.world.spent = true;
                    }
                }
                self.commit();
                self.count_runner();
                self.weigh_minds();
                if self.check_room().is_err() || self.out.is_large() || self.world.context.texts.are_large() {
                    self.make_room();
                } else {
                    self.put_away();
                }
            }
            if self.world.ended.is_some() && self.world.clock.test.is_none() {
                return Some(Status::Ended);
            }
            if self.cache.budget == 0 || self.cache.effort.is_spent() {
                return Some(Status::Running);
            }
            self.cache.budget -= 1;
            if let Some(status) = self.next_work() {
                return Some(status);
            }
            if self.world.question.asked.is_some() {
                return Some(Status::Waiting);
            }
        }
    }

    /// Puts the thread away and pauses, so that the events can be handed over and unused texts dropped. If the state is
    /// past its limit even so, the story ends.
    #[cold]
    fn make_room(&mut self) {
        let span = self.owners_span();
        self.put_away();
        self.cache.budget = 0;
        if let Err(fault) = self.check_room()
            && !self.world.context.texts.are_large()
        {
            self.report(&fault.at(span).into_problem());
            self.end_story(None);
        }
    }

    /// Starts the next thread or question, or moves the clock on.
    #[inline]
    fn next_work(&mut self) -> Option<Status> {
        match self.world.clock.stage {
            Stage::Between
                if self.world.clock.test.is_some()
                    && (self.world.clock.advancing == 0 || self.world.ended.is_some()) =>
            {
                let mut thread = self.world.clock.test.take()?;
                self.swap_thread(&mut thread);
                (self.world.runner, self.world.spent, self.world.clock.advancing) =
                    (Some(Runner::Test), false, 0);
            }
            _ if self.world.ended.is_some() => self.world.clock.stage = Stage::Between,
            Stage::Start(index) if index == self.story.starts.len() && self.story.scripts.is_some() => {
                self.world.clock.stage = Stage::Start(u32::MAX as usize);
                self.hook_clock(Hook::Start);
            }
            Stage::Start(index) => {
                let Some(&block) = self.story.starts.get(index) else {
                    self.world.clock.stage = Stage::Between;
                    self.leave_walls();
                    self.close_minds();
                    return Some(Status::TurnOver);
                };
                self.world.clock.stage = Stage::Start(index + 1);
                self.start(Runner::Once(block), block, NONE, &[]);
            }
            Stage::Between if self.story.bodiless => self.start_turn(),
            Stage::Between => {
                self.world.clock.order.extend(self.world.store.roster.players.iter().rev());
                self.world.clock.stage = Stage::Guidance;
            }
            Stage::Guidance if self.world.clock.order.is_empty() => self.start_turn(),
            Stage::Guidance => self.next_guidance(),
            Stage::Plots(_) => self.next_plot(),
            Stage::Characters => self.next_character(),
            Stage::Rules => return (!self.next_rule()).then(|| self.end_turn()),
        }
        None
    }

    fn start_turn(&mut self) {
        let world = &mut *self.world;
        world.context.turn = world.context.turn.saturating_add(1);
        (world.clock.stage, world.clock.happened, world.context.waits_on_time) =
            (Stage::Plots(None), false, false);
        world.clock.advancing = world.clock.advancing.saturating_sub(1);
        self.out.stats.turns += 1;
        self.fade_ambiance();
        self.fade_feelings();
        self.open_minds();
        self.weigh_minds();
        self.list_plots();
        if self.story.scripts.is_some() {
            self.hook_clock(Hook::Turn);
        }
    }

    fn end_turn(&mut self) -> Status {
        self.leave_walls();
        self.close_minds();
        self.world.clock.stage = Stage::Between;
        let clock = &mut self.world.clock;
        clock.idle = if clock.happened { 0 } else { clock.idle + 1 };
        let idle = clock.idle;
        if idle > 0 && clock.test.is_none() && (idle >= IDLE_TURNS || !self.waits_on_time()) {
            self.cache.idlers.ran_out = true;
            self.end_story(None);
            return Status::Ended;
        }
        self.check_always();
        Status::TurnOver
    }

    /// Ends the story, unless it has ended.
    pub fn end_story(&mut self, ending: Option<Arc<str>>) {
        if self.world.ended.is_none() {
            // The conditions are checked outside the thread, so that a fault in one does not undo the ending.
            self.commit();
            let mut thread = Thread::default();
            self.swap_thread(&mut thread);
            self.hook_end(ending.as_deref());
            self.check_always();
            self.swap_thread(&mut thread);
            self.world.ended = Some(ending);
            self.record(What::End, None);
            self.commit();
        }
    }

    /// Checks the `always` conditions that may have changed.
    #[inline]
    fn check_always(&mut self) {
        let book = &self.story.rulebook;
        if book.always.is_empty() {
            return;
        }
        self.catch_up();
        book.timed_always.iter().for_each(|&index| self.cache.rechecks.list(index));
        let mut rest = book.always.clone();
        while let Some(index) = self.cache.rechecks.take_listed(rest.clone()) {
            rest.start = index + 1;
            let (always, watch) =
                (&self.program.code.always[index - book.always.start], &book.watches[index]);
            if self.is_reported(always.span) {
                continue;
            }
            match self.unwaiting(watch, |vm| vm.guarded(always.span, |vm| vm.shared_holds(watch))) {
                Some(true) => {}
                Some(false) => {
                    let mut problem =
                        Problem::new(Code::Fault, always.span, format!("{BROKEN_ALWAYS}: {}", always.title));
                    self.report(
                        problem.help(format!("it is first broken in turn {}", self.world.context.turn)),
                    );
                }
                None => self.cache.rechecks.list(index),
            }
        }
    }

    /// Starts a thread at a unit, whatever its condition says.
    pub fn start(&mut self, runner: Runner, unit: UnitId, myself: i64, args: &[i64]) {
        let (base, _) = self.stage(&self.program.code.units[unit], Request::new(myself, args));
        self.start_at(runner, unit, base);
    }

    /// The same, for a frame that is filled already.
    pub fn start_at(&mut self, runner: Runner, unit: UnitId, base: usize) {
        (self.world.runner, self.world.spent) = (Some(runner), false);
        if let Err(fault) = self.begin(unit, base) {
            self.fail(fault, self.owner());
        }
    }

    /// Makes a waiting thread the running one, or the other way about.
    #[inline]
    pub fn swap_thread(&mut self, thread: &mut Thread) {
        self.world.thread.swap(&mut self.world.context.stack, thread);
    }

    /// The goal, plot or rule whose thread is running.
    fn owner(&self) -> Option<UnitId> {
        match *self.world.runner.as_ref()? {
            Runner::Plot(index) => Some(self.world.clock.plots[index].unit),
            Runner::Goal(unit, _) | Runner::Once(unit) => Some(unit),
            Runner::Script | Runner::Test => None,
        }
    }

    fn owners_span(&self) -> Span {
        self.owner().map_or(Span::NOWHERE, |unit| self.program.schema.units[unit].span)
    }

    /// Keeps the thread that has stopped, if it has anything left to do.
    #[inline]
    fn put_away(&mut self) {
        match self.world.runner.take() {
            Some(Runner::Plot(index)) => self.put_away_plot(index),
            Some(Runner::Goal(goal, key)) => self.put_away_ticket(goal, key),
            // The end of a test is not an ending of the story, so no `always` is checked.
            Some(Runner::Test) if self.world.thread.frames.is_empty() => {
                _ = self.world.ended.get_or_insert(None)
            }
            Some(Runner::Test) => {
                let mut thread = Thread::default();
                self.swap_thread(&mut thread);
                self.world.clock.test = Some(thread);
            }
            _ => {}
        }
        self.world.thread.clear();
        self.world.context.stack.clear();
    }
}
