//! The attitudes that one character can derive others from, where they are not common knowledge.

use std::ops::ControlFlow;

use plotwright_dsl::Number;
use plotwright_dsl::ir::{Matter, NONE, Shape, Side, StateId};
use rustc_hash::FxHashMap;

use crate::eval::{Eval, View};
use crate::fault::Outcome;
use crate::store::{Store, set_member};

/// Listing one believed attitude counts as this much work.
const LINK_FUEL: i64 = 4;

/// A view of attitudes alone: those that a character has set, and those that it believes others to have.
pub struct Believed<'s> {
    store: &'s Store,
    links: FxHashMap<[i64; 2], i64>,
    /// For each entity, those with an attitude to it, and those to whom it has one.
    sides: FxHashMap<i64, [Vec<u32>; 2]>,
}

impl<'v, V: View> Eval<'_, 'v, V> {
    /// The attitudes that a character goes by. Within another's view, they are what that one thinks them to be.
    pub(super) fn believed_attitudes(&mut self, who: i64) -> Outcome<Believed<'v>> {
        let (view, is_herself) = (self.view, self.view.believers().len() <= 1);
        let mut believed =
            Believed { store: view.store(), links: FxHashMap::default(), sides: FxHashMap::default() };
        let shape = Shape::of(Matter::State(StateId::ATTITUDE));
        view.consult(who, Some((shape, &[])));
        self.supposing(who, |eval| {
            eval.view.recall(shape, |statement, _| {
                // What she once noted of her own attitudes may since have changed, or may only have been derived.
                if let [from, to, value] = statement.cells[..]
                    && !(is_herself && from == who)
                {
                    believed.add(from, to, value);
                }
                ControlFlow::<()>::Continue(())
            })
        });
        // A view of the truth is asked itself, since it may be noting what is read.
        let lists: &dyn View = if view.is_truth() { view } else { view.store() };
        let own = lists.related(StateId::ATTITUDE, Side::Second, who).filter(|_| is_herself);
        for to in own.unwrap_or_default().iter().map(|&to| i64::from(to)) {
            believed.add(who, to, view.get(StateId::ATTITUDE, &[who, to]));
        }
        self.context.burn(LINK_FUEL * (1 + believed.links.len() as i64)).map(|()| believed)
    }
}

impl Believed<'_> {
    fn add(&mut self, from: i64, to: i64, value: i64) {
        // A story may have someone believe a number that no attitude can be.
        let (low, high) = (-Number::ONE, Number::ONE);
        if value != NONE {
            self.links.insert([from, to], value.clamp(low, high));
            set_member(&mut self.sides.entry(to).or_default()[0], from as u32, true);
            set_member(&mut self.sides.entry(from).or_default()[1], to as u32, true);
        }
    }
}

impl View for Believed<'_> {
    fn store(&self) -> &Store {
        self.store
    }

    fn get(&self, _: StateId, key: &[i64]) -> i64 {
        self.links.get(key).copied().unwrap_or(NONE)
    }

    fn related(&self, _: StateId, side: Side, other: i64) -> Option<&[u32]> {
        Some(self.sides.get(&other).map_or(&[], |sides| &sides[usize::from(side == Side::Second)]))
    }
}
