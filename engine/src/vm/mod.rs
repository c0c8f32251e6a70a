//! Runs steps. All of its state is in the world, so it can stop between any two.

mod achieve;
mod ambiance;
mod audience;
mod call;
mod cast;
mod effect;
mod ending;
mod entity;
mod loops;
mod menu;
mod report;
mod step;
mod thread;
mod warm;

use std::cell::Cell;
use std::collections::VecDeque;

pub use cast::Request;
pub use menu::{Asked, Offered, Question, Then};
use plotwright_dsl::Program;
use plotwright_dsl::ir::{Op, Pc, Slot};
pub use thread::{Frame, Pass, Phase, Runner, Thread};

use crate::choose::{Lottery, Sieves};
use crate::eval::{Context, Eval};
use crate::fault::{FUEL, Outcome, STEP_FUEL};
use crate::mind::Sight;
use crate::output::Output;
use crate::plan::Planner;
use crate::store::Store;
use crate::story::Prepared;
use crate::turn::{Agendas, Effort, Idlers, Move, Rechecks, Rota, Ticket};
use crate::world::World;

/// A story and its world, put together for as long as something is being done to them.
pub struct Vm<'a> {
    pub story: &'a Prepared,
    pub program: &'a Program,
    pub world: &'a mut World,
    pub out: &'a mut Output,
    pub cache: &'a mut Cache,
    /// Where the slots of the frame in hand start.
    pub base: usize,
}

/// What a session keeps beside its world. It follows from the world or is spare room, and is never saved.
#[derive(Default)]
pub struct Cache {
    pub sieves: Sieves,
    pub rechecks: Rechecks,
    pub agendas: Agendas,
    /// What the second and first of the characters who are next are likely to do.
    pub moves: Cell<[Move; 2]>,
    pub idlers: Idlers,
    pub sight: Sight,
    /// None until there is anything to fade at the start of a turn.
    fades: Option<ambiance::Fades>,
    pub placing: crate::space::Placing,
    pub planner: Planner,
    pub lottery: Lottery,
    pub wordings: Lottery,
    pub translating: crate::text::Translating,
    open: Vec<u64>,
    /// The candidates that are still to be drawn, where all are as likely.
    equals: Vec<u32>,
    values: Vec<i64>,
    /// Empty threads, kept for their room.
    #[expect(clippy::vec_box, reason = "a ticket takes the box too")]
    pub spare_threads: Vec<Box<Thread>>,
    /// Where each character is in the sway in hand. All are 0 between sways.
    pub reached: Vec<u32>,
    /// Whether the running ticket was taken up from an earlier turn.
    pub resumed: bool,
    /// The tickets of the goals dropped since the last commit, which a fault gives back.
    pub dropped: Vec<Ticket>,
    pub rota: Rota,
    /// The answers that a test has queued, each with its step. While there are any, every menu is put to the test.
    pub queued: VecDeque<(String, Pc)>,
    /// The steps that may still be taken before the session pauses.
    pub budget: u32,
    pub effort: Effort,
    /// The work that may be done before the beliefs could have grown past their limit.
    pub until_weighing: i64,
    pub trail: Trail,
}

/// The scenes that have begun, so that a replay can find its way back to the start of one.
#[derive(Clone, Default)]
pub struct Trail {
    pub scenes: u64,
    /// The depth and number of the last scene, and of those that it began within.
    pub open: Vec<(usize, u64)>,
    pub pause_at: Option<u64>,
}

impl Cache {
    /// The cache for a world that it has not seen before.
    pub fn new(story: &Prepared, store: &mut Store) -> Self {
        Self { rechecks: Rechecks::new(&story.rulebook, store), ..Self::default() }
    }
}

/// Why a thread stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Halt {
    /// It has no frames left.
    Finished,
    /// It goes on in a later turn.
    Rests,
    /// A player has to answer.
    Asks,
    /// The session's budget is spent.
    Paused,
}

/// What follows a step. Its parts are all of one width, as reading wider than was written stalls the processor.
#[repr(u32)]
pub enum Flow {
    /// Another step of the same frame.
    Go(Pc),
    /// The frames or the phase have changed.
    Moved,
    Halt(Halt),
}

impl<'a> Vm<'a> {
    /// An evaluator of the truth, in the frame in hand.
    #[inline(always)]
    pub fn eval(&mut self) -> Eval<'a, '_, Store> {
        Eval {
            program: self.program,
            view: &self.world.store,
            context: &mut self.world.context,
            base: self.base,
        }
    }

    #[inline]
    pub fn slot(&self, slot: Slot) -> i64 {
        self.world.context.stack[self.base + slot.index()]
    }

    #[inline]
    pub fn bind(&mut self, slot: Slot, value: i64) {
        self.world.context.stack[self.base + slot.index()] = value;
    }

    /// Works in a new frame whose first slots hold these values.
    #[inline]
    pub fn in_frame<T>(
        &mut self,
        slots: u32,
        first: &[i64],
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        Context::lend_frame(self, |vm| (&mut vm.world.context, &mut vm.base), slots, first, work)
    }

    /// Works in the frame that starts at `base`.
    #[inline]
    pub fn at_base<T>(&mut self, base: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.base, base);
        let result = work(self);
        self.base = outer;
        result
    }

    /// Makes all that has been done final, so that no fault undoes it, and starts the budget afresh.
    #[inline(always)]
    pub fn commit(&mut self) {
        self.commit_to(self.world.store.mark());
    }

    /// The same, except for what was written after a mark.
    #[inline(always)]
    pub fn commit_to(&mut self, mark: usize) {
        self.world.store.commit(mark);
        if !self.cache.dropped.is_empty() {
            self.forget_dropped();
        }
        self.out.committed = self.out.records.len();
        let burnt = FUEL - std::mem::replace(&mut self.world.context.fuel, FUEL);
        self.cache.effort.steps += burnt;
        self.cache.until_weighing -= burnt;
        self.sync();
    }

    #[cold]
    fn forget_dropped(&mut self) {
        self.cache.dropped.clear();
    }

    /// Tells the agendas, sieves, sight and watches of the cells that have changed.
    #[inline]
    pub fn sync(&mut self) {
        if !self.world.store.touched.is_empty() {
            self.tell_of_changes();
        }
    }

    #[inline(never)]
    fn tell_of_changes(&mut self) {
        let goals = self.cache.agendas.are_kept().then(|| self.story.goal_reads());
        for &(state, ref key) in &self.world.store.touched {
            if let Some(reads) = goals {
                self.cache.agendas.touch(reads, state, key);
            }
            self.cache.sieves.touch(state, key);
            self.cache.sight.touch(&self.story.vision, state, key);
            self.cache.rechecks.touch(&self.story.rulebook, state, key);
        }
        self.world.store.touched.clear();
    }

    /// Runs the thread until it stops, or the budget is spent.
    #[inline(never)]
    pub fn run(&mut self) -> Outcome<Halt> {
        let steps = &self.program.code.steps;
        loop {
            if !self.world.thread.errands.is_empty() {
                if self.cache.budget == 0 {
                    return Ok(Halt::Paused);
                }
                if self.do_errand()? {
                    continue;
                }
            }
            let turn = self.world.context.turn;
            let Some(frame) = self.world.thread.frames.last_mut() else { return Ok(Halt::Finished) };
            let mut pc = match frame.phase {
                Phase::Before | Phase::Ready => frame.pc,
                Phase::Until(wakes) if turn < wakes => {
                    (self.world.spent, self.world.context.waits_on_time) = (true, true);
                    return Ok(Halt::Rests);
                }
                _ => steps[frame.pc].next,
            };
            // Once the turn is used up, only an ending, of the story or of the ticket, still happens in it.
            if self.world.spent && !matches!(steps[pc].op, Op::End(_) | Op::Return) {
                if self.leave_finished_loop(pc) {
                    continue;
                }
                return Ok(Halt::Rests);
            }
            (frame.phase, self.base) = (Phase::Ready, frame.base);
            let depth = self.world.thread.frames.len();
            loop {
                self.world.thread.frames[depth - 1].pc = pc;
                if self.cache.budget == 0 {
                    return Ok(Halt::Paused);
                }
                self.cache.budget -= 1;
                self.world.context.burn(STEP_FUEL)?;
                if !self.world.thread.skips.is_empty()
                    && self.world.thread.skips.extract_if(.., |skip| *skip == (depth, pc)).count() > 0
                {
                    pc = steps[pc].next;
                    continue;
                }
                match self.execute(&steps[pc], pc)? {
                    Flow::Go(next) => pc = next,
                    Flow::Moved => break,
                    Flow::Halt(halt) => return Ok(halt),
                }
            }
        }
    }

    /// Sets how far the innermost frame's step has got.
    #[inline]
    pub fn set_phase(&mut self, phase: Phase) {
        if let Some(frame) = self.world.thread.frames.last_mut() {
            frame.phase = phase;
        }
    }
}
