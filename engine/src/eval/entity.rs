//! What is so of one entity: whether it is in the story, where it is, and what its traits say.

use plotwright_dsl::base::Span;
use plotwright_dsl::ir::{Arithmetic, KindId, NONE, Side, StateId, Trait};

use super::{Eval, View, arithmetic, outwards};
use crate::fault::{Fault, Outcome};

impl<'a, V: View> Eval<'a, '_, V> {
    #[inline]
    pub fn exists(&self, entity: i64) -> bool {
        entity != NONE && self.view.get(StateId::GONE, &[entity]) == 0
    }

    /// Whether an entity takes part. Only a character can fail to.
    #[inline(always)]
    pub fn is_active(&mut self, entity: i64) -> Outcome<bool> {
        match self.program.code.active {
            Some(active) if self.view.store().roster.is_a(entity, KindId::CHARACTER) => {
                Ok(self.call(active, &[entity])? > 0)
            }
            _ => Ok(true),
        }
    }

    /// Whether an entity can act or be spoken to: it is in the story, and active.
    #[inline]
    pub fn is_on_hand(&mut self, entity: i64) -> Outcome<bool> {
        Ok(self.exists(entity) && self.is_active(entity)?)
    }

    /// The outermost place that holds an entity. A place's is itself.
    pub fn place(&self, entity: i64) -> i64 {
        let is_place = |entity: &i64| self.view.store().roster.is_a(*entity, KindId::PLACE);
        if is_place(&entity) {
            entity
        } else {
            outwards(self.view, entity).filter(is_place).last().unwrap_or(NONE)
        }
    }

    /// All whose place this is, the place itself first.
    pub fn present(&mut self, place: i64) -> Outcome<Vec<i64>> {
        self.present_among(place, |_| true)
    }

    /// Those of them that pass a test.
    pub fn present_among(&mut self, place: i64, counts: impl Fn(i64) -> bool) -> Outcome<Vec<i64>> {
        let mut present = Vec::with_capacity(32);
        present.extend(Some(place).filter(|&place| place != NONE));
        let mut next = 0;
        while let Some(&holder) = present.get(next) {
            let held = self
                .view
                .related(StateId::AT, Side::First, holder)
                .unwrap_or(self.view.members(KindId::ENTITY));
            self.context.burn(held.len() as i64)?;
            let held = held.iter().map(|&held| i64::from(held));
            present
                .extend(held.filter(|&held| held != place && self.view.get(StateId::AT, &[held]) == holder));
            next += 1;
        }
        present.retain(|&entity| counts(entity) && self.place(entity) == place);
        Ok(present)
    }

    /// How much of a quality an entity feels: from its place, all that is there, and the events that it witnessed.
    pub fn ambiance(&mut self, who: i64, quality: i64) -> Outcome<i64> {
        if who == NONE {
            return Ok(NONE);
        }
        let mut sum = self.view.get(StateId::FELT, &[who, quality]);
        self.context.waits_on_time |= sum != 0;
        let (code, roster) = (&self.program.code, &self.view.store().roster);
        let may_give = |source| roster.mold(source).is_some_and(|mold| code.has_traits(mold));
        for source in self.sources_of(quality, who, may_give)? {
            let gives = |quirk: &'a Trait| {
                if let Trait::Ambiance(own, amount) = quirk
                    && *own == quality
                {
                    Some(amount)
                } else {
                    None
                }
            };
            self.traits(source, gives, |eval, amount| {
                let amount = eval.felt(amount, source, who)?;
                sum =
                    arithmetic(Arithmetic::Add, sum, if amount == NONE { 0 } else { amount }, Span::NOWHERE)?;
                Ok(None::<()>)
            })?;
        }
        Ok(sum)
    }

    /// Visits those of an entity's traits that `select` takes and whose `if` holds, the latest and most specific first,
    /// until a visit gives a result. Each visit is in the trait's own frame.
    #[inline]
    pub fn traits<S, T>(
        &mut self,
        entity: i64,
        select: impl Fn(&'a Trait) -> Option<S>,
        mut visit: impl FnMut(&mut Self, S) -> Outcome<Option<T>>,
    ) -> Outcome<Option<T>> {
        const DEEPEST: usize = 4;
        let Some(mold) =
            self.view.store().roster.mold(entity).filter(|&mold| self.program.code.has_traits(mold))
        else {
            return Ok(None);
        };
        for (quirk, guard, slots) in self.program.code.traits(mold) {
            let Some(selected) = select(quirk) else { continue };
            if self.context.traits >= DEEPEST {
                return Err(Fault::new("an `ambiance` or `voice` line depends on itself"));
            }
            self.context.traits += 1;
            let result = self.in_frame(slots, &[entity], |eval| {
                if eval.holds(guard)? { visit(eval, selected) } else { Ok(None) }
            });
            self.context.traits -= 1;
            if !matches!(result, Ok(None)) {
                return result;
            }
        }
        Ok(None)
    }

    /// The first trait that `select` takes and whose `if` holds.
    pub fn find_trait<S>(
        &mut self,
        entity: i64,
        select: impl Fn(&'a Trait) -> Option<S>,
    ) -> Outcome<Option<S>> {
        self.traits(entity, select, |_, selected| Ok(Some(selected)))
    }
}
