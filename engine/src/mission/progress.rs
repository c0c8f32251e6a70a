//! Working at a mission's stages, and telling when it is achieved or has failed.

use plotwright_dsl::ir::{GoalStates, GoalTest, Mission, NONE, UnitId};

use super::stage_key;
use crate::fault::Outcome;
use crate::store::Key;
use crate::vm::{Runner, Vm};

impl Vm<'_> {
    /// Starts a mission's ticket at the stage that it has reached.
    pub fn start_stage(&mut self, id: UnitId, key: Key) {
        let (unit, eval) = (&self.program.code.units[id], self.eval());
        let (slots, stage) =
            (eval.goal_slots(id, &key), unit.mission().and_then(|mission| eval.stage(mission, &key)));
        self.start(Runner::Goal(id, key), id, slots[0], &slots[1..]);
        if let (Some(frame), Some(stage)) = (self.world.thread.frames.last_mut(), stage) {
            frame.pc = stage.step;
        }
    }

    /// Moves a mission on by the truth. If that closes it, gives the `on` block that is then due, if it has one.
    pub fn check_mission(&mut self, id: UnitId, key: &Key) -> Option<Option<UnitId>> {
        let unit = &self.program.code.units[id];
        let (goal, mission, states) =
            (unit.goal.as_ref()?, unit.mission()?, self.program.schema.goal_states(id));
        if !self.eval().goal_test(GoalTest::Pursues, id, key) || !self.world.clock.acting.may_close(id, key) {
            return None;
        }
        let before = self.eval().stages_done(mission, key);
        let done =
            self.guarded_for(id, |vm| vm.in_goal(id, key, |vm| vm.pass_stages(mission, key, before)))?;
        let closes = done.is_none_or(|done| done == mission.stages.len());
        if closes || done != Some(before) {
            self.world.clock.happened = true;
            self.world.clock.tickets.take(id, key);
        }
        if !closes {
            return None;
        }
        let store = &mut self.world.store;
        if done.is_some() {
            store.set(states.achieved, key, GoalStates::ACHIEVED);
        } else {
            store.update(states.achieved, key, |old| old | GoalStates::FAILED);
            store.set(states.wanted, key, NONE);
        }
        store.erase(states.chosen, key);
        self.commit();
        self.world.clock.acting.closed.push((id, key.clone()));
        Some(if done.is_some() { goal.achieved } else { mission.failed })
    }

    /// Marks the stages that hold now, in order, and returns how many are done; or `None` if the mission fails.
    fn pass_stages(&mut self, mission: &Mission, key: &[i64], mut done: usize) -> Outcome<Option<usize>> {
        if self.eval().holds(&mission.fails)? {
            return Ok(None);
        }
        while let Some(stage) = mission.stages.get(done)
            && self.eval().holds(&stage.until)?
        {
            self.world.store.set(mission.done, &stage_key(key, stage), 1);
            done += 1;
        }
        Ok(Some(done))
    }
}
