//! Reads the engine's own records: what has begun and when, and how goals stand.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Expr, GoalStates, GoalTest, NONE, Slot, StateId, Tally, UnitId, Who};

use super::{Eval, View};
use crate::fault::Outcome;

/// What `since` gives for something that never began: far past any turn, yet with room for sums.
const NEVER: i64 = 10_000_000_000;

impl<V: View> Eval<'_, '_, V> {
    /// The value of `turn` or `since(...)`.
    pub(super) fn clock(&mut self, expr: &Expr) -> Outcome<i64> {
        let turn = i64::from(self.context.turn);
        let Expr::Since(unit, who) = expr else { return Ok(turn * Number::ONE) };
        Ok(self.tally(*unit, who)?.last().map_or(NEVER, |last| turn - i64::from(last)) * Number::ONE)
    }

    pub(super) fn tally(&mut self, unit: UnitId, who: &Who) -> Outcome<Tally> {
        let entity = match who {
            Who::Anyone => return Ok(Tally(self.view.get(StateId::BEGUN, &[unit.cell()]))),
            Who::Lead => {
                return Ok(Tally(self.view.get(StateId::LED, &[unit.cell(), self.slot(Slot::SELF)])));
            }
            Who::Cast(who) => self.value(who)?,
        };
        let [led, joined] = [StateId::LED, StateId::JOINED].map(|state| {
            Tally(if entity == NONE { 0 } else { self.view.get(state, &[unit.cell(), entity]) })
        });
        Ok(Tally::new(led.times() + joined.times(), led.last().max(joined.last()).unwrap_or(0)))
    }

    /// Asks about a goal. A key of just the character stands for any arguments.
    pub fn goal_test(&self, test: GoalTest, goal: UnitId, key: &[i64]) -> bool {
        let states = self.program.schema.goal_states(goal);
        let passes = |key: &[i64]| match (test, self.view.get(states.achieved, key)) {
            (GoalTest::Achieved, status) => status == GoalStates::ACHIEVED,
            (GoalTest::Pursues, status) => {
                status != GoalStates::ACHIEVED && self.view.get(states.wanted, key) != NONE
            }
            (GoalTest::EverAchieved, status) => status & !GoalStates::FAILED != 0,
            (GoalTest::Failed, status) => status & GoalStates::FAILED != 0,
        };
        if key.len() > self.program.schema.units[goal].params.len() {
            return !key.contains(&NONE) && passes(key);
        }
        self.view.store().wants(key[0]).iter().any(|(wanted, key)| *wanted == goal && passes(key))
    }
}
