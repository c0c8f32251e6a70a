//! The cells of one fact or connector.

use plotwright_dsl::ir::State;
use rustc_hash::FxHashMap;

use super::{Index, Key};

/// A value, and whether the story has written it.
type Cell = (i64, bool);

/// Cells with at most one argument lie in a list that grows as it is written. Others lie in a map, and pairs, which are
/// by far the commonest, in one whose keys are quick to hash and compare.
#[derive(Clone)]
pub struct Column {
    values: Vec<i64>,
    /// Whether the story has written each of `values`.
    written: Vec<bool>,
    pairs: FxHashMap<(i64, i64), Cell>,
    tuples: FxHashMap<Key, Cell>,
    pub default: i64,
    /// Whether it has no arguments.
    scalar: bool,
    pub watched: bool,
    /// Goes up whenever a cell changes.
    pub changes: u64,
    pub index: Option<Box<Index>>,
}

impl Column {
    pub fn new(state: &State, index: Option<Index>) -> Self {
        let (values, written, pairs, tuples) = Default::default();
        Self {
            values,
            written,
            pairs,
            tuples,
            default: state.default,
            watched: false,
            changes: 0,
            index: index.map(Box::new),
            scalar: state.args.is_empty(),
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &[i64]) -> i64 {
        match *key {
            [] => self.values.first().copied().unwrap_or(self.default),
            [index] => self.values.get(index as usize).copied().unwrap_or(self.default),
            _ => self.get_mapped(key),
        }
    }

    fn get_mapped(&self, key: &[i64]) -> i64 {
        let cell =
            if let [first, second] = *key { self.pairs.get(&(first, second)) } else { self.tuples.get(key) };
        cell.map_or(self.default, |cell| cell.0)
    }

    /// Changes a cell, and returns what it held, whether that was written, and what it holds now.
    #[inline(always)]
    pub fn replace(
        &mut self,
        key: &[i64],
        written: bool,
        change: impl FnOnce(i64) -> i64,
    ) -> (i64, bool, i64) {
        let index = match *key {
            [] => 0,
            [index] => index as usize,
            [first, second] => {
                return replace_mapped(&mut self.pairs, (first, second), self.default, written, change);
            }
            _ => {
                return replace_mapped(&mut self.tuples, Key::from_slice(key), self.default, written, change);
            }
        };
        if index >= self.values.len() {
            self.grow(index + 1);
        }
        let old = self.values[index];
        self.values[index] = change(old);
        (old, std::mem::replace(&mut self.written[index], written), self.values[index])
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.values.resize(length, self.default);
        self.written.resize(length, false);
    }

    #[inline]
    pub fn has_sparse_cells(&self) -> bool {
        !self.pairs.is_empty() || !self.tuples.is_empty()
    }

    pub fn cells(&self) -> impl Iterator<Item = (Key, i64, bool)> {
        let listed = self
            .values
            .iter()
            .zip(&self.written)
            .enumerate()
            .filter(|(_, (value, written))| **written || **value != self.default);
        let key = |index: usize| if self.scalar { Key::new() } else { Key::from_slice(&[index as i64]) };
        let listed = listed.map(move |(index, (&value, &written))| (key(index), value, written));
        let pairs = self
            .pairs
            .iter()
            .map(|(&(first, second), &(value, written))| (Key::from_buf([first, second]), value, written));
        listed
            .chain(pairs)
            .chain(self.tuples.iter().map(|(key, &(value, written))| (key.clone(), value, written)))
    }
}

fn replace_mapped<K: Eq + std::hash::Hash>(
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
