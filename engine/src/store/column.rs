//! The cells of one fact or connector.

use plotwright_dsl::ir::State;
use rustc_hash::FxHashMap;

use super::{Index, Key};

/// Cells with at most one argument lie in a list that grows as it is written; others lie in a map.
#[derive(Clone)]
pub struct Column {
    values: Vec<i64>,
    /// Whether the story has written each of `values`.
    written: Vec<bool>,
    sparse: FxHashMap<Key, (i64, bool)>,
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
        let (values, written, sparse) = Default::default();
        Self {
            values,
            written,
            sparse,
            default: state.default,
            watched: false,
            changes: 0,
            index: index.map(Box::new),
            scalar: state.args.is_empty(),
        }
    }

    #[inline]
    pub fn get(&self, key: &[i64]) -> i64 {
        match *key {
            [] => self.values.first().copied(),
            [index] => self.values.get(index as usize).copied(),
            _ => self.sparse.get(key).map(|cell| cell.0),
        }
        .unwrap_or(self.default)
    }

    /// Changes a cell, and returns what it held, whether that was written, and what it holds now.
    #[inline]
    pub fn replace(
        &mut self,
        key: &[i64],
        written: bool,
        change: impl FnOnce(i64) -> i64,
    ) -> (i64, bool, i64) {
        if key.len() > 1 {
            let found = self.sparse.get_mut(key);
            let (old, was_written) = found.as_deref().copied().unwrap_or((self.default, false));
            let new = change(old);
            match found {
                _ if new == self.default && !written => drop(self.sparse.remove(key)),
                Some(cell) => *cell = (new, written),
                None => drop(self.sparse.insert(Key::from_slice(key), (new, written))),
            }
            return (old, was_written, new);
        }
        let index = key.first().map_or(0, |&index| index as usize);
        if index >= self.values.len() {
            self.values.resize(index + 1, self.default);
            self.written.resize(index + 1, false);
        }
        let old = self.values[index];
        self.values[index] = change(old);
        (old, std::mem::replace(&mut self.written[index], written), self.values[index])
    }

    #[inline]
    pub fn has_sparse_cells(&self) -> bool {
        !self.sparse.is_empty()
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
        listed.chain(self.sparse.iter().map(|(key, &(value, written))| (key.clone(), value, written)))
    }
}
