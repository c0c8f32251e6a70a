//! Chooses among plans by how like a character each is.

use plotwright_dsl::ir::{NONE, Trait};
use smallvec::SmallVec;

use super::Step;
use crate::eval::{Eval, View};
use crate::fault::Outcome;

/// A character's motives, by axis.
pub type Motives = SmallVec<[(i64, i64); 4]>;

impl<'a, V: View> Eval<'a, '_, V> {
    /// A character's motives, if it has any.
    #[inline]
    pub(super) fn motives(&mut self, who: i64) -> Outcome<Option<Motives>> {
        let select = |quirk: &'a Trait| if let Trait::Motives(vector) = quirk { Some(vector) } else { None };
        self.traits(who, select, |eval, vector| {
            vector
                .iter()
                .map(|(axis, value)| Ok((*axis, eval.value(value)?)))
                .collect::<Outcome<_>>()
                .map(Some)
        })
    }

    /// Of some plans, cheapest first, the first whose median step is most to a character's liking.
    pub(super) fn favourite(
        &mut self,
        who: i64,
        motives: &Motives,
        plans: Vec<Vec<Step>>,
    ) -> Outcome<Option<Vec<Step>>> {
        let mut best = None;
        for plan in plans {
            let mut scores =
                plan.iter().map(|step| self.score(who, motives, step)).collect::<Outcome<Vec<_>>>()?;
            scores.sort_unstable();
            // Twice the median, which for an even number of steps lies between two of them.
            let median = scores
                .get(scores.len() / 2)
                .map_or(0, |upper| upper.saturating_add(scores[(scores.len() - 1) / 2]));
            if best.as_ref().is_none_or(|(top, _)| median > *top) {
                best = Some((median, plan));
            }
        }
        Ok(best.map(|(_, plan)| plan))
    }

    fn score(&mut self, who: i64, motives: &Motives, step: &Step) -> Outcome<i128> {
        let unit = &self.program.code.units[step.action];
        self.in_step(who, step, |eval| {
            let mut score = 0_i128;
            for (axis, value) in unit.action.iter().flat_map(|action| &action.motives) {
                let (value, own) =
                    (eval.value(value)?, motives.iter().find(|own| own.0 == *axis).map_or(0, |own| own.1));
                if value != NONE && own != NONE {
                    score = score.saturating_add(i128::from(value) * i128::from(own));
                }
            }
            Ok(score)
        })
    }
}
