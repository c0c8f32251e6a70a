//! What conditions, speech and ambiance make of distances.

use plotwright_dsl::base::Number;
use plotwright_dsl::base::map::Area;
use plotwright_dsl::ir::{Expr, KindId, NONE, Side, Spatial, StateId};

use super::layout::{Layout, Position, Sense};
use crate::eval::{Eval, View, outwards};
use crate::fault::Outcome;

impl<'a, 'v, V: View> Eval<'a, 'v, V> {
    #[inline(always)]
    fn layout(&self) -> Option<Layout<'a, 'v, V>> {
        Layout::of(self.program, self.view)
    }

    /// Works out a function of positions.
    pub fn spatial(&mut self, function: Spatial, args: &[Expr]) -> Outcome<i64> {
        let args = self.key(args)?;
        self.context.fuel -= 2;
        Ok(match function {
            Spatial::Fading => args[0],
            Spatial::Distance => self.distance(args[0], args[1]).unwrap_or(NONE),
            Spatial::Sees => (self.perceives(args[0], args[1], Sense::Sight)
                && !self.is_concealed(args[1], args[0]))
            .into(),
            Spatial::Hears => self.perceives(args[0], args[1], Sense::Hearing).into(),
            Spatial::Level => {
                let position = self.layout().and_then(|layout| layout.position(args[0]));
                position.map_or(NONE, |at| i64::from(at.chart.map.ground.get(at.tile).level) * Number::ONE)
            }
        })
    }

    /// The length of the straight line between two entities on one map, as a number's cell.
    fn distance(&self, one: i64, other: i64) -> Option<i64> {
        let layout = self.layout()?;
        let (one, other) = (layout.position(one)?, layout.position(other)?);
        let squared = u128::from(one.tile.distance_squared(other.tile)) * (Number::ONE as u128).pow(2);
        (one.place == other.place).then(|| squared.isqrt() as i64)
    }

    /// Whether an entity is in a character's place, and on a map within its range.
    pub fn perceives(&self, who: i64, other: i64, sense: Sense) -> bool {
        self.layout()
            .and_then(|layout| layout.reaches(who, other, sense))
            .unwrap_or_else(|| self.place(who) != NONE && self.place(who) == self.place(other))
    }

    /// Whether no map puts an entity beyond a character's range.
    #[inline(always)]
    pub fn is_in_range(&self, who: i64, other: i64, sense: Sense) -> bool {
        self.layout().is_none_or(|layout| layout.reaches(who, other, sense) != Some(false))
    }

    /// Whether a character other than `who` carries an entity.
    fn is_concealed(&self, entity: i64, who: i64) -> bool {
        let mut holders = outwards(self.view, entity).skip(1);
        entity != who
            && holders
                .find(|&holder| self.view.store().roster.is_a(holder, KindId::CHARACTER))
                .is_some_and(|bearer| bearer != who)
    }

    /// All in a source's place that are near enough to perceive it, if they can perceive at all.
    #[inline]
    pub fn within_range_of(&mut self, source: i64, sense: Sense) -> Outcome<Vec<i64>> {
        let Some(positions) = &self.view.store().positions else { return self.present(self.place(source)) };
        let mut all = self.around(source, positions.farthest)?;
        all.retain(|&who| self.is_in_range(who, source, sense));
        Ok(all)
    }

    /// All from which a character may feel a quality.
    #[inline]
    pub fn sources_of(
        &mut self,
        quality: i64,
        who: i64,
        may_give: impl Fn(i64) -> bool,
    ) -> Outcome<Vec<i64>> {
        match &self.program.code.atlas {
            Some(atlas) => self.around(who, atlas.reaches.get(&quality).copied().unwrap_or(0)),
            None => self.present_among(self.place(who), may_give),
        }
    }

    /// How much a character feels of the amount on a source's `ambiance` line.
    #[inline]
    pub fn felt(&mut self, amount: &Expr, source: i64, who: i64) -> Outcome<i64> {
        let Expr::Space(Spatial::Fading, parts) = amount else { return self.value(amount) };
        let (amount, within) = (self.value(&parts[0])?, self.value(&parts[1])?);
        Ok(match self.distance(source, who) {
            _ if amount == NONE => NONE,
            None => amount,
            Some(distance) if distance >= within => 0,
            Some(distance) => {
                (i128::from(amount) * i128::from(within - distance) / i128::from(within)) as i64
            }
        })
    }

    /// In order, all that a selector need look at to find those that a character sees or hears.
    pub fn perceptible(&mut self, who: &Expr) -> Outcome<Option<Vec<u32>>> {
        let who = self.value(who)?;
        let Some(layout) = self.layout().filter(|_| self.view.is_truth()) else { return Ok(None) };
        let Some(position) = layout.position(who) else { return Ok(None) };
        let all = self.near(&layout, position, layout.range(who, Sense::Either))?;
        Ok(Some(all.into_iter().map(|entity| entity as u32).collect()))
    }

    /// All in an entity's place, though on a map those more than so many tiles away may be left out.
    fn around(&mut self, entity: i64, range: u32) -> Outcome<Vec<i64>> {
        let Some((position, layout)) =
            self.layout().and_then(|layout| Some((layout.position(entity)?, layout)))
        else {
            return self.present(self.place(entity));
        };
        if self.view.is_truth() {
            return self.near(&layout, position, range);
        }
        // The index knows only the truth.
        let mut all = self.present(self.place(entity))?;
        all.retain(|&other| layout.position(other).is_some_and(|theirs| theirs.place == position.place));
        all.push(position.place);
        Ok(all)
    }

    /// In order: a position's place, those that stand in the square round it, and all that those hold.
    fn near(&mut self, layout: &Layout<V>, position: Position, range: u32) -> Outcome<Vec<i64>> {
        let standing = layout.standing(position.place, Area::of(position.tile).grown(range));
        let (mut all, mut next): (Vec<_>, _) = (standing.map(i64::from).collect(), 0);
        while let Some(&holder) = all.get(next) {
            next += 1;
            let held = self
                .view
                .related(StateId::AT, Side::First, holder)
                .filter(|_| layout.chart(holder).is_none());
            let held = held.unwrap_or_default().iter().map(|&held| i64::from(held));
            all.extend(held.filter(|&held| held != position.place));
            self.context.burn(1)?;
        }
        all.push(position.place);
        all.sort_unstable();
        Ok(all)
    }
}
