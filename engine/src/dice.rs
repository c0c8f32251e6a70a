//! Seeded randomness that is the same on every machine and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// One stream of draws. Ranges are cut here and not by `rand`, whose distributions change between releases.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The stream that a story's seed gives for one purpose.
    pub fn new(seed: u64, purpose: u64) -> Self {
        let mixed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(mixed ^ purpose))
    }

    /// A number from 0 up to but not including `count`.
    #[inline(always)]
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u64
    }

    /// An index into so many items. With only one, nothing is drawn.
    #[inline(always)]
    pub fn index(&mut self, count: usize) -> usize {
        if count > 1 { self.below(count as u64) as usize } else { 0 }
    }

    /// Whether the newest of so many equals takes the place of the one held, so that each is as likely to be kept.
    #[inline]
    pub fn prefers_newest(&mut self, equals: usize) -> bool {
        self.index(equals) == 0
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seeds that players have noted down, and first values in their saves, depend on these.
    #[test]
    fn draws_never_change() {
        let mut dice = Dice::new(7, 1);
        let mut items = [1, 2, 3, 4, 5];
        let draws = [dice.below(1000), dice.below(1000), dice.below(6)];
        dice.shuffle(&mut items);
        assert_eq!((draws, items), ([416, 530, 0], [4, 3, 5, 2, 1]));
    }
}
