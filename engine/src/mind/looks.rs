//! How entities look: the values of their `seen` state. Each distinct look is kept once, and known by a number.

use std::hash::BuildHasher;

use plotwright_dsl::ir::{Schema, StateId};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::store::{Key, same};

/// One cell of `seen` state, without its first argument.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature {
    pub state: StateId,
    pub rest: Key,
    pub value: i64,
}

/// The looks that have been seen, end to end, so that a crowd's stay in the processor's cache. Number 0 is the look
/// with no features.
#[derive(Clone, Default)]
pub struct Looks {
    features: Vec<Feature>,
    /// Where each look after number 0 ends.
    ends: Vec<usize>,
    /// By the hash of its features, or if another has that, by the next number that none has.
    numbers: FxHashMap<u32, u32>,
    /// How many were in use when that was last found out.
    pub kept: usize,
}

impl Looks {
    /// The number of the look with these features, which are in order.
    pub fn number(&mut self, features: &[Feature]) -> u32 {
        if features.is_empty() {
            return 0;
        }
        let mut hash = FxBuildHasher.hash_one(features) as u32;
        while let Some(&look) = self.numbers.get(&hash) {
            let is_like = |(own, other): (&Feature, &Feature)| {
                (own.state, own.value) == (other.state, other.value) && same(&own.rest, &other.rest)
            };
            let own = self.features(look);
            if own.len() == features.len() && own.iter().zip(features).all(is_like) {
                return look;
            }
            hash = hash.wrapping_add(1);
        }
        self.features.extend_from_slice(features);
        self.ends.push(self.features.len());
        self.numbers.insert(hash, self.ends.len() as u32);
        self.ends.len() as u32
    }

    #[inline]
    pub fn features(&self, look: u32) -> &[Feature] {
        let end = |back| self.ends.get((look as usize).wrapping_sub(back)).copied();
        end(1).map_or(&[], |own| &self.features[end(2).unwrap_or(0)..own])
    }

    /// What a cell held. A look lists every cell of one argument, and of the others those that are not the default.
    #[inline]
    pub fn value(&self, look: u32, state: StateId, rest: &[i64], schema: &Schema) -> Option<i64> {
        let feature = self.features(look).iter().find(|it| it.state == state && same(&it.rest, rest));
        feature.map(|it| it.value).or_else(|| (!rest.is_empty()).then(|| schema.states[state].default))
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.features.iter().map(|feature| feature.value)
    }
}
