//! Seeded chance and filler text for the generators.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;

/// The seed of every generator, engine and player.
pub const SEED: u64 = 1;

const WORDS: &str = "the a lantern river over under quiet old ferry waits turns beside and slowly rain gate \
                     market bell rings across cold morning smoke drifts past every narrow door while nobody";

/// A stream of chance that is the same each time.
pub fn chance() -> SmallRng {
    SmallRng::seed_from_u64(SEED)
}

/// So many words, with spaces between them.
pub fn words(chance: &mut SmallRng, count: usize) -> String {
    let drawn: Vec<_> = (0..count).filter_map(|_| WORDS.split(' ').choose(chance)).collect();
    drawn.join(" ")
}
