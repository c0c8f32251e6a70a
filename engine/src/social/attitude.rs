//! Attitudes: set, or else derived along the shortest chains of set ones.

use plotwright_dsl::Program;
use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Assignment, KindId, NONE, Side, StateId, Veil};

use super::rounded;
use crate::dice::Dice;
use crate::eval::{Context, Eval, View};
use crate::fault::Outcome;
use crate::store::Store;
use crate::vm::Vm;

/// The most set attitudes in a chain.
const LONGEST: u32 = 3;

impl<V: View> Eval<'_, '_, V> {
    /// A character's attitude to an entity. Neither is `none`.
    pub fn attitude(&mut self, who: i64, to: i64) -> Outcome<i64> {
        // What has swayed another is no more known than the rest of that attitude.
        let is_known = self.is_open() || self.view.believers().iter().all(|&believer| believer == who);
        let swayed = if is_known { self.view.get(StateId::SWAYED, &[who, to]) } else { 0 };
        Ok(self.unswayed(who, to)?.saturating_add(swayed).clamp(-Number::ONE, Number::ONE))
    }

    /// What an assignment sets an attitude to.
    pub fn written_attitude(&mut self, key: &[i64], how: Assignment, value: i64) -> Outcome<i64> {
        let old =
            if how == Assignment::Set || key.contains(&NONE) { 0 } else { self.attitude(key[0], key[1])? };
        self.written(StateId::ATTITUDE, key, how, || old, value)
    }

    /// An attitude without what `sway` has added.
    pub(super) fn unswayed(&mut self, who: i64, to: i64) -> Outcome<i64> {
        match self.view.get(StateId::ATTITUDE, &[who, to]) {
            NONE if who == to => Ok(Number::ONE),
            NONE if self.is_open() => self.derive(self.view, self.view.store(), who, to),
            NONE => {
                let believed =
                    self.believed_attitudes(self.view.believers().last().copied().unwrap_or(who))?;
                self.derive(&believed, &believed, who, to)
            }
            set => Ok(set),
        }
    }

    /// Derives an attitude from those that a view has set.
    fn derive(&mut self, view: &impl View, guide: &impl View, who: i64, to: i64) -> Outcome<i64> {
        let (world, declared) = (self.view, self.program.schema.entities.len() as i64);
        // A spawned entity that is removed may be swept out at any time, which must change nothing between the living.
        let is_link = |entity: i64| entity < declared || world.get(StateId::GONE, &[entity]) == 0;
        let mut chains = Chains { view, guide, is_link, fuel: self.context.fuel };
        let attitude = chains.attitude(who, to);
        self.context.burn(self.context.fuel - chains.fuel).map(|()| attitude)
    }

    /// Whether attitudes are common knowledge.
    fn is_open(&self) -> bool {
        self.program.schema.states[StateId::ATTITUDE].veil == Veil::Common
    }
}

impl Vm<'_> {
    /// Sets an attitude, which takes the place of any sway. Adding to one starts from its value as it reads.
    pub fn write_attitude(&mut self, key: &[i64], how: Assignment, value: i64) -> Outcome<()> {
        let value = self.eval().written_attitude(key, how, value)?;
        let store = &mut self.world.store;
        let swayed = store.get(StateId::SWAYED, key) != 0 && store.set(StateId::SWAYED, key, 0);
        self.world.clock.happened |= store.set(StateId::ATTITUDE, key, value) || swayed;
        Ok(())
    }
}

/// A cell as a host reads it, which for an attitude is the derived value. That is `none` if it takes over a budget.
pub fn read(program: &Program, store: &Store, state: StateId, key: &[i64]) -> i64 {
    let (StateId::ATTITUDE, &[who, to]) = (state, key) else { return store.get(state, key) };
    let context = &mut Context::new(Dice::new(0, 0), Dice::new(0, 0));
    Eval { program, view: store, context, base: 0 }.attitude(who, to).unwrap_or(NONE)
}

/// A search along set attitudes, which stops early once its fuel is below 0.
struct Chains<'v, V, G, L> {
    view: &'v V,
    /// What says which end to go from. The result does not depend on that, so a view that notes what is read is spared it.
    guide: &'v G,
    /// Whether a chain may pass through an entity.
    is_link: L,
    fuel: i64,
}

/// The sum of the products along some chains, and how many they are.
#[derive(Default)]
struct Sum {
    products: i128,
    chains: i128,
}

impl<V: View, G: View, L: Fn(i64) -> bool> Chains<'_, V, G, L> {
    fn attitude(&mut self, who: i64, to: i64) -> i64 {
        (1..=LONGEST)
            .find_map(|length| {
                let Sum { products, chains } = self.between(who, to, length);
                (chains > 0).then(|| rounded(products, chains * i128::from(Number::ONE).pow(length - 1)))
            })
            .unwrap_or(0)
    }

    /// The walks of one length between two entities. Where there is no shorter one, none of them visits anyone twice.
    fn between(&mut self, one: i64, other: i64, length: u32) -> Sum {
        let mut sum = Sum::default();
        if length == 1 {
            let links = [[one, other], [other, one]].map(|key| self.view.get(StateId::ATTITUDE, &key));
            for link in links.into_iter().filter(|&link| link != NONE) {
                (sum.products, sum.chains) = (sum.products + i128::from(link), sum.chains + 1);
            }
            return sum;
        }
        // Going from the end with fewer links keeps a cause that thousands care about from being walked through.
        let size = |end: i64| linked(self.guide, end).iter().map(|side| side.len()).sum::<usize>();
        let (from, to) = if size(other) < size(one) { (other, one) } else { (one, other) };
        let [regarding, regarded] = linked(self.view, from);
        let regarding = regarding.iter().map(|&next| (next.into(), [next.into(), from]));
        for (next, key) in regarding.chain(regarded.iter().map(|&next| (next.into(), [from, next.into()]))) {
            self.fuel -= 1;
            if self.fuel < 0 {
                break;
            }
            let link = self.view.get(StateId::ATTITUDE, &key);
            if link != NONE && (self.is_link)(next) {
                let rest = self.between(next, to, length - 1);
                sum.products += i128::from(link) * rest.products;
                sum.chains += rest.chains;
            }
        }
        sum
    }
}

/// Those who may have a set attitude to an entity, and those to whom it may have one.
fn linked(view: &impl View, entity: i64) -> [&[u32]; 2] {
    [(Side::First, KindId::CHARACTER), (Side::Second, KindId::ENTITY)].map(|(side, kind)| {
        view.related(StateId::ATTITUDE, side, entity).unwrap_or_else(|| view.members(kind))
    })
}
