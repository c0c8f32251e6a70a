//! How entities look: the values of their `seen` state. Each distinct look is kept once, and known by a number.

use std::sync::Arc;

use plotwright_dsl::ir::{Schema, StateId};
use rustc_hash::FxHashMap;

use crate::store::Key;

/// One cell of `seen` state, without its first argument.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature {
    pub state: StateId,
    pub rest: Key,
    pub value: i64,
}

/// The looks that have been seen. Number 0 is the look with no features.
#[derive(Clone, Default)]
pub struct Looks {
    all: Vec<Arc<[Feature]>>,
    numbers: FxHashMap<Arc<[Feature]>, u32>,
    /// How many were in use when that was last found out.
    pub kept: usize,
}

impl Looks {
    /// The number of the look with these features, which are in order.
    pub fn number(&mut self, features: &[Feature]) -> u32 {
        if features.is_empty() {
            return 0;
        }
        self.numbers.get(features).copied().unwrap_or_else(|| {
            let look: Arc<[_]> = features.into();
            self.all.push(look.clone());
            self.numbers.insert(look, self.all.len() as u32);
            self.all.len() as u32
        })
    }

    #[inline]
    pub fn features(&self, look: u32) -> &[Feature] {
        self.all.get((look as usize).wrapping_sub(1)).map_or(&[], |features| features)
    }

    /// What a cell held. A look lists every cell of one argument, and of the others those that are not the default.
    #[inline]
    pub fn value(&self, look: u32, state: StateId, rest: &[i64], schema: &Schema) -> Option<i64> {
        let feature = self.features(look).iter().find(|it| it.state == state && *it.rest == *rest);
        feature.map(|it| it.value).or_else(|| (!rest.is_empty()).then(|| schema.states[state].default))
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.all.iter().flat_map(|look| look.iter()).map(|feature| feature.value)
    }
}
