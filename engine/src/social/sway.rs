//! The `sway` effect: who is moved directly, and what comes of it for everyone's attitude.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{KindId, NONE, StateId, Sway};

use super::spread::spread;
use crate::eval::{Eval, Resume, View};
use crate::fault::{Fault, Outcome};
use crate::vm::Vm;

impl<V: View> Eval<'_, '_, V> {
    /// Each match of a sway's selector, with its direct effect.
    pub fn swayed(&mut self, sway: &Sway) -> Outcome<Vec<[i64; 2]>> {
        let mut swayed = Vec::new();
        if let Some((role, amount)) = &sway.each {
            self.each(role, |eval| {
                let who = eval.slot(role.slot);
                if eval.view.store().roster.is_a(who, KindId::CHARACTER) {
                    swayed.push([who, eval.value(amount)?]);
                }
                Ok(Resume::MORE)
            })?;
        }
        Ok(swayed)
    }

    /// Each character that a `sway` moves, with all that sway has then added to its attitude. `values` are those that
    /// [`Sway`] lists, `matched` the matches of its selector, and `reached` spare room that is all 0.
    pub fn sway(
        &mut self,
        values: &[i64],
        matched: &[[i64; 2]],
        reached: &mut Vec<u32>,
    ) -> Outcome<Vec<(i64, i64)>> {
        if values.contains(&NONE) || matched.as_flattened().contains(&NONE) {
            return Err(Fault::new("this `sway` is given `none`")
                .help("it needs something that attitudes are to, characters, and a number for each"));
        }
        let (target, direct) = (values[0], values[1..].as_chunks().0.iter().chain(matched));
        let mut changes = spread(self, direct, reached)?;
        for (who, change) in &mut changes {
            // It is clamped with the rest of the attitude, so that no surplus is kept to absorb a later sway.
            let unswayed = self.unswayed(*who, target)?;
            let clamped = |swayed: i64| swayed.clamp(-Number::ONE - unswayed, Number::ONE - unswayed);
            *change = clamped(clamped(self.view.get(StateId::SWAYED, &[*who, target])) + *change);
        }
        Ok(changes)
    }
}

impl Vm<'_> {
    /// Does a `sway`.
    pub fn sway(&mut self, values: &[i64], matched: &[[i64; 2]]) -> Outcome<()> {
        let mut reached = std::mem::take(&mut self.cache.reached);
        for (who, swayed) in self.eval().sway(values, matched, &mut reached)? {
            self.world.clock.happened |= self.world.store.set(StateId::SWAYED, &[who, values[0]], swayed);
        }
        self.cache.reached = reached;
        Ok(())
    }
}
