//! The cells of a state with several arguments.

use rustc_hash::FxHashMap;

use super::tallies::Tallies;
use super::{Key, LongKey};

/// About the bytes that a cell takes in a map with its index, besides its arguments.
const MAPPED_BYTES: usize = 80;

/// A value, and whether the story has written it.
pub type Cell = (i64, bool);

/// Pairs, which are by far the commonest, lie in a map whose keys are quick to hash and compare.
#[derive(Clone, Default)]
pub struct Sparse {
    pairs: FxHashMap<(i64, i64), Cell>,
    tuples: FxHashMap<LongKey, Cell>,
    /// The pairs that are listed instead, if it counts units by entity.
    tallies: Option<Tallies>,
}

impl Sparse {
    pub fn new(is_tally: bool) -> Self {
        Self { tallies: is_tally.then(Tallies::default), ..Self::default() }
    }

    #[inline]
    pub fn get(&self, key: &[i64]) -> Option<i64> {
        let cell = match *key {
            [first, second] => (self.tallies.as_ref().and_then(|tallies| tallies.get(first, second)))
                .or_else(|| self.pairs.get(&(first, second)).copied()),
            _ => self.tuples.get(key).copied(),
        };
        cell.map(|cell| cell.0)
    }

    #[inline(always)]
    pub fn prefetch_tally(&self, unit: i64, entity: i64) {
        self.tallies.iter().for_each(|tallies| tallies.prefetch(unit, entity));
    }

    /// As [`Column::replace`](super::column::Column::replace).
    #[inline(always)]
    pub fn replace(
        &mut self,
        key: &[i64],
        default: i64,
        written: bool,
        bytes: &mut usize,
        change: impl FnOnce(i64) -> i64,
    ) -> (i64, bool, i64) {
        if let (&[unit, entity], Some(tallies)) = (key, &mut self.tallies)
            && let Some(tally) = tallies.get_mut(unit, entity)
        {
            let (old, was_written) = tally.cell();
            *tally = (change(old), written).into();
            return (old, was_written, tally.cell().0);
        }
        self.replace_mapped(key, default, written, bytes, change)
    }

    fn replace_mapped(
        &mut self,
        key: &[i64],
        default: i64,
        written: bool,
        bytes: &mut usize,
        change: impl FnOnce(i64) -> i64,
    ) -> (i64, bool, i64) {
        let before = self.mapped();
        let replaced = match *key {
            [first, second] => replace_in(&mut self.pairs, (first, second), default, written, change),
            _ => replace_in(&mut self.tuples, LongKey::from_slice(key), default, written, change),
        };
        let (after, each) = (self.mapped(), MAPPED_BYTES + size_of_val(key));
        match &mut self.tallies {
            Some(tallies) if after > before => tallies.note(key[0], key[1], &mut self.pairs),
            Some(_) => {}
            None => *bytes = *bytes + after * each - before * each,
        }
        replaced
    }

    #[inline]
    fn mapped(&self) -> usize {
        self.pairs.len() + self.tuples.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.mapped() == 0 && self.tallies.as_ref().is_none_or(|tallies| tallies.cells().next().is_none())
    }

    pub fn cells(&self) -> impl Iterator<Item = (Key, i64, bool)> {
        let pairs = (self.pairs.iter().map(|(&key, &cell)| (key, cell)))
            .chain(self.tallies.iter().flat_map(|tallies| tallies.cells()))
            .map(|((first, second), (value, written))| (Key::from_buf([first, second]), value, written));
        pairs.chain(self.tuples.iter().map(|(key, &(value, written))| (Key::from_slice(key), value, written)))
    }
}

fn replace_in<K: Eq + std::hash::Hash>(
    map: &mut FxHashMap<K, Cell>,
    key: K,
    default: i64,
    written: bool,
    change: impl FnOnce(i64) -> i64,
) -> (i64, bool, i64) {
    let found = map.get_mut(&key);
    let (old, was_written) = found.as_deref().copied().unwrap_or((default, false));
    let new = change(old);
    match found {
        _ if new == default && !written => drop(map.remove(&key)),
        Some(cell) => *cell = (new, written),
        None => drop(map.insert(key, (new, written))),
    }
    (old, was_written, new)
}
