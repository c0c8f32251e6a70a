//! Missions: goals that one character offers another, which are done in stages and can fail.

mod brief;
mod progress;

use plotwright_dsl::ir::{Mission, Stage, UnitId};

use crate::eval::{Eval, View};
use crate::fault::Outcome;
use crate::store::Key;
use crate::vm::Vm;

impl<V: View> Eval<'_, '_, V> {
    /// The first slots of a goal's frame: its key, and for a mission the giver and the `let`s.
    pub fn goal_slots(&self, goal: UnitId, key: &[i64]) -> Key {
        let kept = self.program.code.units[goal].mission().into_iter().flat_map(|mission| &mission.kept);
        key.iter().copied().chain(kept.map(|&state| self.view.get(state, key))).collect()
    }

    /// How many stages are behind a mission. One that an edit put before a stage that is done counts too.
    pub fn stages_done(&self, mission: &Mission, key: &[i64]) -> usize {
        let is_done = |stage: &Stage| self.view.get(mission.done, &stage_key(key, stage)) != 0;
        mission.stages.iter().rposition(is_done).map_or(0, |last| last + 1)
    }

    /// The stage that a mission is at, unless all are done.
    pub fn stage<'m>(&self, mission: &'m Mission, key: &[i64]) -> Option<&'m Stage> {
        mission.stages.get(self.stages_done(mission, key))
    }
}

impl Vm<'_> {
    /// Works in the frame of a goal or mission.
    #[inline]
    pub fn in_goal<T>(
        &mut self,
        goal: UnitId,
        key: &[i64],
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let unit = &self.program.code.units[goal];
        let slots = unit.mission().map(|_| self.eval().goal_slots(goal, key));
        self.in_frame(unit.slots, slots.as_deref().unwrap_or(key), work)
    }
}

/// The cell that says whether a stage is done.
fn stage_key(key: &[i64], stage: &Stage) -> Key {
    key.iter().copied().chain([stage.step.cell()]).collect()
}
