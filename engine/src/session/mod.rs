//! One playing of a story: inputs in, events out. The command and every binding are clients of this.

mod beliefs;
mod bind;
mod event;
mod history;
mod host;
mod influence;
mod inputs;
mod inquiry;
mod inspect;
mod journal;
mod maps;
mod players;
mod probe;
mod saves;
mod survey;
mod test;
mod why;

use std::fmt;

pub use beliefs::Conviction;
pub use event::{Cast, Choice, Event, EventKind, Options, Tags, Values};
pub use history::Bookmark;
use history::History;
pub use influence::Swayed;
use inputs::Input;
pub use inquiry::{Finding, Inquiry, PlannedStep};
pub use inspect::{Cell, Domain, EntityInfo, GoalInfo, Mood, Whereabouts};
pub use journal::{JournalEntry, JournalStage, MissionState};
pub use players::{Player, Prospect};
use plotwright_dsl::Diagnostic;
use plotwright_dsl::ir::Type;
pub use probe::{Aspect, Condition};
pub use survey::{Exit, Figure, FigureSort, Survey, Tie};
pub use test::{Test, TestFailure};

use crate::coverage::Coverage;
use crate::output::{Output, Stats};
use crate::persist::is_sweep_due;
use crate::script::Queued;
use crate::story::Story;
use crate::turn::{Idler, Status};
use crate::value::{Value, Who};
use crate::vm::{Asked, Cache, Offered, Then, Thread, Vm};
use crate::world::World;

/// A story being played.
///
/// Call [`step`](Self::step), read [`events`](Self::events), answer if it is [`Waiting`](Status::Waiting), and repeat.
/// The same story, seed and answers give the same events, whatever the budgets.
pub struct Session {
    story: Story,
    world: World,
    out: Output,
    cache: Cache,
    history: History,
    /// Whether the last step stopped for its budget.
    paused: bool,
}

/// Why a session did not do what it was asked. It is then as it was before.
#[derive(Clone, Debug)]
pub enum Error {
    /// A line of the story language is wrong, or went wrong.
    Content(Vec<Diagnostic>),
    /// Anything else, in words for whoever asked.
    Refused(String),
}

impl Error {
    pub(crate) fn refused<T>(message: impl Into<String>) -> Result<T, Self> {
        Err(Self::Refused(message.into()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Content(diagnostics) => {
                f.write_str(&diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
            }
            Self::Refused(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl Session {
    /// Sets a story's world up. The first step runs its `on start` blocks.
    pub fn new(story: &Story, seed: u64) -> Self {
        Self::set_up(story, seed, None)
    }

    fn set_up(story: &Story, seed: u64, coverage: Option<Box<Coverage>>) -> Self {
        let mut session = Self {
            story: story.clone(),
            world: World::new(&story.0, seed),
            out: Output { coverage, ..Output::default() },
            cache: Cache::default(),
            history: History::default(),
            paused: false,
        };
        session.vm().set_up();
        session.world.context.externals = Some(Box::default());
        session.cache = Cache::new(&story.0, &mut session.world.store);
        session
    }

    #[inline]
    fn vm(&mut self) -> Vm<'_> {
        let (story, base) = (&*self.story.0, self.world.thread.frames.last().map_or(0, |frame| frame.base));
        Vm {
            story,
            program: &story.program,
            world: &mut self.world,
            out: &mut self.out,
            cache: &mut self.cache,
            base,
        }
    }

    /// Goes on until a turn is over, a player has to answer or the story ends, taking at most `budget` steps.
    pub fn step(&mut self, budget: u32) -> Status {
        self.step_while(budget, || false)
    }

    /// As [`step`](Self::step), but each time the budget is spent it asks whether to spend as much again. This is how a
    /// game keeps a story within a time, as the engine has no clock.
    #[inline]
    pub fn step_while(&mut self, budget: u32, mut go_on: impl FnMut() -> bool) -> Status {
        self.forget_shown();
        let mut status = self.spend(budget);
        while status == Status::Running && go_on() {
            status = self.spend(budget);
        }
        self.out.shown = self.out.shown.end..self.out.committed;
        status
    }

    #[inline]
    fn forget_shown(&mut self) {
        // A waiting menu's labels are in the output, and so are the lines of a runner that is part-way through.
        if self.out.shown.end == self.out.records.len() && self.world.question.asked.is_none() {
            self.out.clear();
            if self.world.context.texts.are_many() && self.world.store.mark() == 0 {
                self.sweep_texts();
            }
        }
    }

    fn spend(&mut self, budget: u32) -> Status {
        let mut status = self.advance(budget.max(1));
        while status == Status::Waiting && !self.history.replaying.is_empty() {
            let question = self.out.records.len() - 1;
            if !self.answer_again() {
                break;
            }
            // A menu that a replay answers is not put to the host.
            self.out.records.remove(question);
            self.out.committed -= 1;
            status = self.advance(self.cache.budget);
        }
        status
    }

    #[inline]
    fn advance(&mut self, budget: u32) -> Status {
        if self.world.question.asked.is_some() {
            return Status::Waiting;
        }
        if is_sweep_due(&self.world) && !self.paused {
            self.sweep_entities();
        }
        if self.history.is_due(&self.world) && !self.paused {
            self.checkpoint(false);
        }
        let ended = self.world.ended.is_some();
        self.cache.budget = budget;
        let status = self.vm().advance();
        self.paused = status == Status::Running;
        if self.history.kept {
            self.note_results();
        }
        self.history.work += u64::from(budget - self.cache.budget);
        self.history.stops += u64::from(!self.paused && !ended);
        status
    }

    /// Drops the texts that no cell or slot stands for any longer.
    #[cold]
    fn sweep_texts(&mut self) {
        let World { store, context, clock, thread, .. } = &mut self.world;
        let states = self
            .story
            .0
            .program
            .schema
            .states
            .iter()
            .enumerate()
            .filter(|(_, state)| state.holds == Type::Text || state.args.contains(&Type::Text));
        let cells = states
            .flat_map(|(state, _)| store.cells(plotwright_dsl::ir::StateId::at(state)))
            .flat_map(|(key, value, _)| key.into_iter().chain([value]));
        let mut held = context.stack.clone();
        let mut hold = |thread: &Thread| {
            held.extend(thread.slots.iter().chain(thread.errands.iter().flat_map(Queued::args)));
        };
        clock.test.iter().chain([&*thread]).for_each(&mut hold);
        clock.each_waiting(hold);
        context.texts.sweep(cells.chain(store.minds.values()).chain(held));
    }

    /// Takes an option of the waiting menu, counted from 0.
    pub fn choose(&mut self, option: usize) -> Result<(), Error> {
        self.take_option(option, false)
    }

    #[inline]
    fn take_option(&mut self, option: usize, by_chance: bool) -> Result<(), Error> {
        match (&self.world.question.asked, self.world.question.options.get(option)) {
            (None, _) => return Error::refused("the story is not waiting for a choice"),
            (Some(Asked::Input { .. }), _) => {
                return Error::refused("the story is waiting for text, not for a choice");
            }
            (_, None) => return Error::refused(format!("there is no option {}", option.saturating_add(1))),
            (_, Some(offered)) if let Some(reason) = offered.locked => {
                return Error::refused(format!(
                    "option {} is locked: {}",
                    option + 1,
                    self.out.str(reason, self.story.program())
                ));
            }
            _ => {}
        }
        let options = &self.world.question.options;
        self.history.note(|| {
            let step =
                |offered: &Offered| if let Then::Option(step, _) = offered.then { Some(step) } else { None };
            let known_by = step(&options[option]).map(|own| {
                (own, options[..option].iter().filter(|other| step(other) == Some(own)).count() as u32)
            });
            Input::Choice(option as u32, by_chance, known_by)
        });
        self.vm().answer(option);
        Ok(())
    }

    /// Answers the waiting input. With only spaces, the value stays.
    pub fn input(&mut self, text: &str) -> Result<(), Error> {
        self.vm().answer_input(text).map_err(Error::Refused)?;
        self.history.note(|| Input::Typed(text.into()));
        Ok(())
    }

    /// Lets chance answer: a menu by its weights, guidance by carrying on, and an input by keeping its value.
    /// Returns the option taken, if it was a menu.
    pub fn leave_to_chance(&mut self) -> Result<Option<usize>, Error> {
        let for_player = match self.world.question.asked {
            None => return Error::refused("the story is not waiting for an answer"),
            Some(Asked::Input { .. }) => return self.input("").map(|()| None),
            Some(Asked::OfTest) => false,
            Some(_) => true,
        };
        let option = self.vm().draw_option(for_player);
        self.take_option(option, true).map(|()| Some(option))
    }

    /// The translations that have gone wrong since this was last called, each once. The story's own words stood in for
    /// them, so they are no events.
    pub fn translation_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.cache.translating.warnings)
    }

    /// The story that is being played.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// The seed that it was started with.
    pub fn seed(&self) -> u64 {
        self.world.seed
    }

    /// The turn in hand or just over; 0 during set-up.
    pub fn turn(&self) -> u32 {
        self.world.context.turn
    }

    /// The player who has gone longest with nothing to do but wait, if any had nothing else in the latest turn. It
    /// counts from when the story was started, loaded or reloaded. After an `end` there is none.
    #[inline]
    pub fn idler(&mut self) -> Option<Idler<'_>> {
        self.vm().idler()
    }

    /// How much this session has done.
    pub fn stats(&self) -> Stats {
        self.out.stats
    }
}
