//! A runner's place in its steps, in explicit frames, so that a story can stop and be saved at any menu.

use std::mem::swap;

use plotwright_dsl::ir::{Pc, UnitId};

use crate::plan::Plan;
use crate::script::Queued;
use crate::store::Key;

/// One chain of scenes, tickets and actions.
#[derive(Clone, Default)]
pub struct Thread {
    /// The innermost is last. Each of the others is at the step that called the next.
    pub frames: Vec<Frame>,
    /// The frames' slots while it waits. They are in the context while it runs.
    pub slots: Vec<i64>,
    /// The loops under way that have anything to remember, the innermost last.
    pub loops: Vec<Pass>,
    /// The plan of each `achieve` under way, with how many frames there were when it started; the innermost last.
    pub plans: Vec<(usize, Plan)>,
    /// Steps that were run before an edit moved them ahead, with the depth of their frame. Each is passed over once.
    pub skips: Vec<(usize, Pc)>,
    /// What scripts have left to be done, the next last.
    pub errands: Vec<Queued>,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub unit: UnitId,
    pub pc: Pc,
    pub phase: Phase,
    /// Where its slots start. An interaction has its scene's.
    pub base: usize,
}

/// How far the step at a frame's `pc` has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// It has not begun, even if frames stand on this one: an edit took away the step that called them.
    Before,
    /// It is to be run, or tried again.
    Ready,
    /// It is done, and what follows it comes next. That is looked up late, since an edit may change it.
    Done,
    /// It is done when this turn comes.
    Until(u32),
}

/// What is left of a loop.
#[derive(Clone)]
pub struct Pass {
    /// How many frames there were when it started.
    pub depth: usize,
    pub head: Pc,
    /// The passes left of a `repeat N`.
    pub left: i64,
    /// The matches or shuffled steps that are left, the next last.
    pub items: Vec<i64>,
}

/// Whose thread is running.
#[derive(Clone)]
pub enum Runner {
    /// The plot at this index of the clock's.
    Plot(usize),
    /// A character's goal, with the key of its records.
    Goal(UnitId, Key),
    /// A rule, an `on` block or a player's deed, which plays through at once.
    Once(UnitId),
    /// What `on_start` or `on_turn` has left to be played.
    Script,
    Test,
}

impl Runner {
    /// Whether its ticket can be held, and go on in a later turn.
    #[inline]
    pub fn takes_turns(&self) -> bool {
        matches!(self, Self::Plot(_) | Self::Goal(..))
    }
}

impl Thread {
    /// Changes places with a waiting thread, given the stack that holds its own slots.
    #[inline]
    pub fn swap(&mut self, stack: &mut Vec<i64>, waiting: &mut Self) {
        let Self { frames, slots, loops, plans, skips, errands } = waiting;
        swap(&mut self.frames, frames);
        swap(stack, slots);
        swap(&mut self.loops, loops);
        swap(&mut self.plans, plans);
        swap(&mut self.skips, skips);
        swap(&mut self.errands, errands);
    }

    /// Forgets everything, but keeps the room.
    #[inline]
    pub fn clear(&mut self) {
        self.frames.clear();
        self.slots.clear();
        self.loops.clear();
        self.plans.clear();
        self.skips.clear();
        self.errands.clear();
    }
}
