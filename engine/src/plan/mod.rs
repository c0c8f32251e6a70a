//! Planning: from a condition and the actions' headers to the steps that make it hold.
//!
//! [`ground`] turns the actions that matter to a goal into a task, [`search`] solves tasks, and [`judge`] asks
//! the evaluator about whatever a task leaves open. [`planner`] puts them together, and [`watch`] keeps a
//! plan true to the world. All of it reads the world through a [`View`](crate::eval::View).

mod alias;
mod basis;
mod footing;
mod ground;
mod groundings;
mod habits;
mod judge;
mod motives;
mod overlay;
mod planner;
mod search;
mod watch;

use std::num::NonZeroU64;

use plotwright_dsl::ir::{Expr, UnitId};

pub use planner::{BUDGET, Found, Planner, Verdict};
pub use watch::Standing;

use crate::store::Key;

/// A condition that someone means to bring about, in the evaluator's frame.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    /// Tells its condition from every other in the program.
    pub id: u32,
    pub condition: &'a Expr,
    /// Who takes the steps. It is in the frame's first slot.
    pub actor: i64,
}

/// What a character means to do.
#[derive(Clone, Default)]
pub struct Plan {
    /// The steps that remain, the next last.
    pub steps: Vec<Step>,
    /// The turns for which it still hesitates.
    pub waits: u32,
    /// What a long plan rested on when it was last found sound. It only saves checking again.
    sound: Option<Box<watch::Sound>>,
    /// Whether it was last found sound on the actor's own cells alone.
    pub is_personal: bool,
    /// If so, its [`footing`] just after its last step.
    pub footing: Option<NonZeroU64>,
}

/// One action in a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub action: UnitId,
    pub args: Key,
    /// What it was expected to cost when the plan was made.
    pub cost: i64,
}

impl Plan {
    /// A plan of these steps, the next last.
    pub fn new(steps: Vec<Step>, waits: u32) -> Self {
        Self { steps, waits, ..Self::default() }
    }
}

/// What some steps cost together.
pub fn total(steps: &[Step]) -> i64 {
    steps.iter().fold(0, |sum, step| sum.saturating_add(step.cost))
}

/// Stirs a value into a hash that is the same on every machine.
#[inline]
fn mix(hash: u64, value: i64) -> u64 {
    let product = u128::from(hash.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ value as u64) * 0xd6e8_feb8_6659_fd93;
    (product >> 64) as u64 ^ product as u64
}
