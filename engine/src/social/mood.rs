//! Feelings, which shift a character's voice and fade, and the opinions that they leave.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{AXES, Assignment, NONE, StateId, Trait, Vector, spelling};
use rustc_hash::FxHashMap;

use super::rounded;
use crate::eval::{Eval, View};
use crate::fault::Outcome;
use crate::store::Key;
use crate::text::Axes;
use crate::vm::Vm;

/// With all three axes this near to zero, a mood or an opinion is `neutral`.
const NEUTRAL: i64 = Number::ONE / 10;

/// The index of the word for a pleasure, an arousal and a dominance, in `std`'s `mood` or `opinion`.
pub fn octant(axes: &[i64]) -> i64 {
    const MIDDLE: i64 = 4;
    let signs = axes.iter().fold(0, |signs, &axis| signs * 2 + i64::from(axis >= 0));
    if axes.iter().all(|axis| axis.abs() <= NEUTRAL) { MIDDLE } else { signs + i64::from(signs >= MIDDLE) }
}

impl<'a, V: View> Eval<'a, '_, V> {
    /// A character's temperament on one axis, shifted by its feelings.
    pub(super) fn mood(&mut self, who: i64, axis: i64) -> Outcome<i64> {
        let on_axis = |quirk: &'a Trait| match quirk {
            Trait::Voice(None, vector) => vector.iter().find(|(own, _)| *own == axis),
            _ => None,
        };
        let temperament = self.traits(who, on_axis, |eval, (_, value)| {
            Ok(Some(eval.value(value)?).filter(|&value| value != NONE))
        })?;
        let shift = self.view.get(StateId::SHIFT, &[who, axis]);
        self.context.waits_on_time |= shift != 0;
        Ok(temperament.unwrap_or(0).saturating_add(shift).clamp(-Number::ONE, Number::ONE))
    }
}

/// What a `feels` adds to which cells, given the values that [`Feeling`](plotwright_dsl::ir::Feeling) lists.
pub fn felt(axes: &[i64], values: &[i64], turn: u32) -> Vec<(StateId, Key, i64)> {
    let (who, turns, mut sums) = (values[0], Number(values[1]).units(), Vec::new());
    let (amounts, about) = values[2..].split_at(axes.len());
    for (&axis, &amount) in axes.iter().zip(amounts).filter(|(_, amount)| ![0, NONE].contains(amount)) {
        let mut add = |state, key: &[i64]| sums.push((state, Key::from_slice(key), amount));
        if turns > 0 {
            add(StateId::SHIFT, &[who, axis]);
            add(StateId::FEELINGS, &[who, axis, turn.into(), turns]);
        }
        // A feeling about nobody is still felt.
        let Some(&about) = about.first().filter(|&&about| about != NONE) else { continue };
        match AXES.iter().position(|own| spelling(own) == axis) {
            Some(0) => add(StateId::ATTITUDE, &[who, about]),
            Some(_) => add(StateId::OPINION, &[who, about, axis]),
            None => {}
        }
    }
    sums
}

impl Vm<'_> {
    /// Does a `feels`.
    pub fn feel(&mut self, axes: &[i64], values: &[i64]) -> Outcome<()> {
        let sums = felt(axes, values, self.world.context.turn);
        sums.into_iter()
            .try_for_each(|(state, key, amount)| self.write_cell(state, &key, Assignment::Add, amount))
    }

    /// Weakens each feeling by one turn's share, at the start of a turn.
    pub fn fade_feelings(&mut self) {
        let (store, turn) = (&mut self.world.store, i64::from(self.world.context.turn));
        if !store.has_cells(StateId::FEELINGS) {
            return;
        }
        let mut shifts = FxHashMap::<[i64; 2], i64>::default();
        for (key, amount, written) in store.cells(StateId::FEELINGS).collect::<Vec<_>>() {
            let (turns, shift) = (key[3], shifts.entry([key[0], key[1]]).or_default());
            let left = turns.saturating_sub(turn.saturating_sub(key[2])).min(turns);
            if left <= 0 {
                store.erase(StateId::FEELINGS, &key);
                continue;
            }
            *shift = shift.saturating_add(rounded(i128::from(amount) * i128::from(left), turns.into()));
            // One from an entity's lines is now the story's own, so that it still fades out if that line is deleted.
            if !written {
                store.set(StateId::FEELINGS, &key, amount);
            }
        }
        for (key, shift) in shifts {
            store.set(StateId::SHIFT, &key, shift.clamp(-Number::MAX, Number::MAX));
        }
    }

    /// Adds the speaker's feelings to its voice, on the axes in use that the line does not give itself.
    pub fn shift_voice(&self, voice: &mut Axes, used: impl Iterator<Item = i64>, line: Option<&Vector>) {
        let (store, speaker) = (&self.world.store, self.world.context.speaker);
        if !store.has_cells(StateId::SHIFT) {
            return;
        }
        let mut done: Vec<_> = line.into_iter().flatten().map(|(axis, _)| *axis).collect();
        for axis in used {
            if !done.contains(&axis) {
                done.push(axis);
                let shift = store.get(StateId::SHIFT, &[speaker, axis]);
                match voice.iter_mut().find(|(own, _)| *own == axis) {
                    Some((_, value)) => *value = value.saturating_add(shift),
                    None => voice.push((axis, shift)),
                }
            }
        }
    }
}
