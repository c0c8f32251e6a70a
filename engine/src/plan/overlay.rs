//! The world as it would be after some steps of a plan.

use std::cell::OnceCell;

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{
    Assignment, Effect, KindId, Learning, NONE, Operand, Side, Slot, StateId, Tally, UnitId,
};

use crate::eval::{Eval, View};
use crate::fault::{Fault, Outcome};
use crate::social::felt;
use crate::store::{Key, Store};

/// Some cells with other values than the view beneath has, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Changes {
    cells: Vec<(StateId, Key, i64)>,
    /// A bit for each state that is changed, shared between states, so that most reads look no further.
    states: u64,
}

/// A view with changes laid over it.
pub struct Overlay<'v, V> {
    base: &'v V,
    changes: &'v Changes,
    /// The lists of the relations that the changes add to.
    lists: OnceCell<Vec<(List, Vec<u32>)>>,
}

/// The entities on one side of a relation that have this one on the other.
type List = (StateId, Side, i64);

impl Changes {
    #[inline]
    pub fn clear(&mut self) {
        self.cells.clear();
        self.states = 0;
    }

    #[inline]
    pub fn set(&mut self, state: StateId, key: &[i64], value: i64) {
        self.states |= 1 << (state.0 % 64);
        match self.find(state, key) {
            Ok(index) => self.cells[index].2 = value,
            Err(index) => self.cells.insert(index, (state, Key::from_slice(key), value)),
        }
    }

    /// Forgets any change to a cell.
    pub fn unset(&mut self, state: StateId, key: &[i64]) {
        if let Ok(index) = self.find(state, key) {
            self.cells.remove(index);
            self.states = self.cells.iter().fold(0, |states, cell| states | 1 << (cell.0.0 % 64));
        }
    }

    /// Makes further changes.
    pub fn extend(&mut self, others: &Self) {
        others.iter().for_each(|(state, key, value)| self.set(state, key, value));
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (StateId, &[i64], i64)> {
        self.cells.iter().map(|(state, key, value)| (*state, &key[..], *value))
    }

    #[inline]
    fn get(&self, state: StateId, key: &[i64]) -> Option<i64> {
        if self.may_have(state) { self.find(state, key).ok().map(|index| self.cells[index].2) } else { None }
    }

    #[inline]
    fn may_have(&self, state: StateId) -> bool {
        self.states >> (state.0 % 64) & 1 != 0
    }

    #[inline]
    fn find(&self, state: StateId, key: &[i64]) -> Result<usize, usize> {
        self.cells.binary_search_by(|cell| (cell.0, &cell.1[..]).cmp(&(state, key)))
    }
}

impl<'v, V: View> Overlay<'v, V> {
    #[inline]
    pub fn new(base: &'v V, changes: &'v Changes) -> Self {
        Self { base, changes, lists: OnceCell::new() }
    }

    fn merged_lists(&self) -> Vec<(List, Vec<u32>)> {
        let mut lists = Vec::<(_, Vec<u32>)>::new();
        for (list, entity) in self.changes.iter().flat_map(links) {
            let Some(known) = self.base.related(list.0, list.1, list.2) else { continue };
            let index = lists.iter().position(|it| it.0 == list).unwrap_or_else(|| {
                lists.push((list, known.to_vec()));
                lists.len() - 1
            });
            if let Err(at) = lists[index].1.binary_search(&(entity as u32)) {
                lists[index].1.insert(at, entity as u32);
            }
        }
        lists
    }
}

/// The lists that a cell would put an entity on, if its state were a relation.
fn links((state, key, value): (StateId, &[i64], i64)) -> impl Iterator<Item = (List, i64)> {
    let links = match *key {
        [first] => [Some(((state, Side::First, value), first)), None],
        [first, second] if value > 0 || state == StateId::ATTITUDE => {
            [Some(((state, Side::First, second), first)), Some(((state, Side::Second, first), second))]
        }
        _ => [None, None],
    };
    links.into_iter().flatten()
}

impl<V: View> View for Overlay<'_, V> {
    #[inline]
    fn store(&self) -> &Store {
        self.base.store()
    }

    #[inline]
    fn get(&self, state: StateId, key: &[i64]) -> i64 {
        self.changes.get(state, key).unwrap_or_else(|| self.base.get(state, key))
    }

    #[inline]
    fn members(&self, kind: KindId) -> &[u32] {
        self.base.members(kind)
    }

    #[inline]
    fn related(&self, state: StateId, side: Side, other: i64) -> Option<&[u32]> {
        let list = (state, side, other);
        if self.changes.may_have(state) && self.changes.iter().flat_map(links).any(|link| link.0 == list) {
            return self
                .lists
                .get_or_init(|| self.merged_lists())
                .iter()
                .find(|it| it.0 == list)
                .map(|it| &it.1[..]);
        }
        self.base.related(state, side, other)
    }

    #[inline]
    fn is_common(&self, state: StateId) -> bool {
        self.base.is_common(state)
    }

    #[inline]
    fn stamp(&self, state: StateId) -> u64 {
        self.base.stamp(state)
    }

    #[inline]
    fn believers(&self) -> &[i64] {
        self.base.believers()
    }

    #[inline]
    fn doubts(&self) -> u32 {
        self.base.doubts()
    }
}

impl<'a, V: View> Eval<'a, '_, V> {
    /// An evaluator of the same frame in another view.
    #[inline]
    pub fn over<'w, W>(&'w mut self, view: &'w W) -> Eval<'a, 'w, W> {
        Eval { program: self.program, view, context: self.context, base: self.base }
    }

    /// What the action whose frame this is would cost, if that is known, with its writes to the states that matter.
    #[inline]
    pub(super) fn foresee(
        &mut self,
        action: UnitId,
        matters: impl Fn(StateId) -> bool,
        writes: &mut Changes,
    ) -> Outcome<Option<i64>> {
        let unit = &self.program.code.units[action];
        let cost = self.cost(action)?;
        writes.clear();
        for effect in &unit.effects {
            self.foresee_effect(effect, &matters, writes)?;
        }
        for (state, key) in
            [(StateId::BEGUN, &[action.cell()][..]), (StateId::LED, &[action.cell(), self.slot(Slot::SELF)])]
        {
            // When it last began is left as it is: a cooldown passes while the plan is carried out.
            if matters(state) {
                let tally = Tally(self.view.get(state, key));
                writes.set(state, key, Tally::new(tally.times() + 1, tally.0 as u32).0);
            }
        }
        Ok(cost)
    }

    /// What the action whose frame this is would cost, unless that is `none`.
    #[inline]
    pub(super) fn cost(&mut self, action: UnitId) -> Outcome<Option<i64>> {
        let cost = self.program.code.units[action]
            .action
            .as_ref()
            .map_or(Ok(NONE), |action| self.value(&action.cost))?;
        Ok((cost != NONE).then_some(cost.max(0)))
    }

    #[inline]
    fn foresee_effect(
        &mut self,
        effect: &Effect,
        matters: impl Fn(StateId) -> bool,
        writes: &mut Changes,
    ) -> Outcome<()> {
        match effect {
            Effect::Feels(feeling) => {
                let values = self.key(&feeling.values)?;
                for (state, key, amount) in felt(&feeling.axes, &values, self.context.turn) {
                    if matters(state) {
                        self.foresee_write(state, &key, Assignment::Add, amount, writes)?;
                    }
                }
            }
            Effect::Sway(sway) if matters(StateId::SWAYED) => {
                let (values, matched) = (self.key(&sway.values)?, self.swayed(sway)?);
                let so_far = Overlay::new(self.view, writes);
                for (who, swayed) in self.over(&so_far).sway(&values, &matched, &mut Vec::new())? {
                    writes.set(StateId::SWAYED, &[who, values[0]], swayed);
                }
            }
            Effect::Write(address, how, Operand::Cell(value)) if matters(address.state) => {
                let (key, value) = (self.key(&address.args)?, self.value(value)?);
                self.foresee_write(address.state, &key, *how, value, writes)?;
            }
            Effect::Learn(Learning::Knows, shape, values)
                if let Some(knowledge) = shape.knowledge(&self.program.schema)
                    && matters(knowledge) =>
            {
                let key = self.key(&values[..values.len() - 1])?;
                self.foresee_write(knowledge, &key, Assignment::Set, 1, writes)?;
            }
            Effect::Remove(entity) => {
                let entity = Some(self.value(entity)?).filter(|&entity| entity != NONE);
                let key = [entity.ok_or_else(|| Fault::new("this effect is about `none`"))?];
                writes.set(StateId::GONE, &key, 1);
                writes.set(StateId::AT, &key, NONE);
            }
            Effect::Emit(quality, values) if matters(StateId::FELT) => {
                let values = self.key(&values[..])?;
                for who in self.witnesses(values[0], values[1], values[2])? {
                    self.foresee_write(StateId::FELT, &[who, *quality], Assignment::Add, values[1], writes)?;
                }
            }
            Effect::Wants(goal, key, _) | Effect::Drops(goal, key) => {
                let (state, key) = (self.program.schema.goal_states(*goal).wanted, self.key(key)?);
                if let Effect::Wants(.., weight) = effect {
                    writes.set(state, &key, self.value(weight)?.clamp(0, Number::ONE));
                } else if key.len() == self.program.schema.states[state].args.len() {
                    writes.set(state, &key, NONE);
                } else {
                    let wants = self.view.store().wants(key[0]).iter().filter(|it| it.0 == *goal);
                    wants.for_each(|it| writes.set(state, &it.1, NONE));
                }
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn foresee_write(
        &mut self,
        state: StateId,
        key: &[i64],
        how: Assignment,
        value: i64,
        writes: &mut Changes,
    ) -> Outcome<()> {
        if state == StateId::ATTITUDE {
            let so_far = Overlay::new(self.view, writes);
            let value = self.over(&so_far).written_attitude(key, how, value)?;
            writes.set(StateId::SWAYED, key, 0);
            writes.set(state, key, value);
            return Ok(());
        }
        let old = || writes.get(state, key).unwrap_or_else(|| self.view.get(state, key));
        let value = self.written(state, key, how, old, value)?;
        writes.set(state, key, value);
        Ok(())
    }
}
