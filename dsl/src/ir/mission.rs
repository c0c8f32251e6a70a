//! Missions: goals that one character offers another.
//!
//! A mission's frame holds `self`, its parameters, `giver` and its `let`s, and so does that of each `on` block. Its
//! briefing is a unit of its own, whose frame holds `self`, `giver` and the parameters, and whose join and odds say when
//! it is offered.

use super::{Code, Expr, Pc, Slot, StateId, Text, UnitId};

/// What a goal has as a mission.
#[derive(Clone, Debug)]
pub struct Mission {
    /// The unit that offers it.
    pub briefing: UnitId,
    /// Its `when` lines, in the briefing's frame.
    pub when: Expr,
    /// Its stages, in order.
    pub stages: Vec<Stage>,
    /// When it fails.
    pub fails: Expr,
    /// Its `on failed` block.
    pub failed: Option<UnitId>,
    /// The record of the stages that are done. Its key is the goal's, and then the stage's step.
    pub done: StateId,
    /// The records of `giver` and then of each `let`, in the order of their slots.
    pub kept: Vec<StateId>,
}

impl Mission {
    /// The giver's slot in a briefing.
    pub const GIVER: Slot = Slot(1);
}

/// One `until` of a mission.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The `achieve` step that works for it, by which it is also known again after an edit.
    pub step: Pc,
    /// When it is done.
    pub until: Expr,
    /// How it reads in the journal.
    pub text: Option<Text>,
}

/// A `briefs` step.
#[derive(Clone, Debug)]
pub struct Brief {
    /// The taker, the giver, and any arguments of the mission.
    pub slots: Box<[Expr]>,
    /// The briefing of the mission that it names.
    pub only: Option<UnitId>,
}

impl Brief {
    /// The briefings that it draws among.
    pub fn candidates<'a>(&'a self, code: &'a Code) -> &'a [UnitId] {
        if self.only.is_some() { self.only.as_slice() } else { &code.briefings }
    }
}
