//! The cells of one fact or connector.

use plotwright_dsl::ir::{State, StateId, Type};

use super::sparse::Sparse;
use super::{Index, Key};
use crate::prefetch;

/// About the bytes that a cell takes in a list.
const LISTED_BYTES: usize = 9;

/// Cells with at most one argument lie in a list that grows as it is written, a fact's as bits, so that a whole crowd's
/// stay in the processor's cache. Others are [`Sparse`].
#[derive(Clone)]
#[repr(align(64))]
pub struct Column {
    /// Empty for a fact.
    values: Box<[i64]>,
    marks: Box<[Marks]>,
    pub default: i64,
    /// Goes up whenever a cell changes.
    pub changes: u64,
    rest: Option<Box<Rest>>,
    /// How many of the listed cells may have been written.
    length: u32,
    is_fact: bool,
    /// Whether it has no arguments.
    is_scalar: bool,
    pub is_indexed: bool,
    pub watched: bool,
}

/// A bit of each sort for 64 listed cells.
#[derive(Clone, Copy, Default)]
struct Marks {
    /// Whether a fact differs from its default.
    flipped: u64,
    /// Whether the story has written it.
    written: u64,
}

/// What most columns do without.
#[derive(Clone, Default)]
struct Rest {
    sparse: Sparse,
    index: Option<Index>,
}

impl Column {
    pub fn new(id: StateId, state: &State, index: Option<Index>) -> Self {
        let (is_indexed, is_tally) = (index.is_some(), matches!(id, StateId::LED | StateId::JOINED));
        let rest = || Box::new(Rest { sparse: Sparse::new(is_tally), index });
        Self {
            values: Box::default(),
            marks: Box::default(),
            default: state.default,
            changes: 0,
            rest: (is_indexed || is_tally).then(rest),
            length: 0,
            is_fact: state.holds == Type::Bool,
            is_scalar: state.args.is_empty(),
            is_indexed,
            watched: false,
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &[i64]) -> i64 {
        match *key {
            [] => self.listed(0),
            [index] => self.listed(index as usize),
            _ => self.unlisted(key),
        }
    }

    fn unlisted(&self, key: &[i64]) -> i64 {
        let Some(rest) = &self.rest else { return self.default };
        if let (&[first, second], Some(Index::Relation(relation)), true) = (key, &rest.index, self.is_fact)
            && let Some(is_linked) = relation.is_linked(first, second)
        {
            return self.default ^ i64::from(is_linked);
        }
        rest.sparse.get(key).unwrap_or(self.default)
    }

    #[inline(always)]
    fn listed(&self, index: usize) -> i64 {
        match self.values.get(index) {
            Some(&value) => value,
            None => self.default ^ self.marks.get(index / 64).map_or(0, |it| bit(it.flipped, index).into()),
        }
    }

    /// A listed cell that is no fact's, if the story has written it.
    #[inline(always)]
    pub fn written_mut(&mut self, index: usize) -> Option<&mut i64> {
        self.values
            .get_mut(index)
            .filter(|_| self.marks.get(index / 64).is_some_and(|it| bit(it.written, index)))
    }

    #[inline(always)]
    pub fn index(&self) -> Option<&Index> {
        self.rest.as_ref()?.index.as_ref()
    }

    #[inline]
    pub fn index_mut(&mut self) -> Option<&mut Index> {
        self.rest.as_mut()?.index.as_mut()
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &[i64]) {
        match (key, &self.rest) {
            (&[index], _) if !self.values.is_empty() => prefetch::at(&self.values, index as usize),
            (&[unit, entity], Some(rest)) => rest.sparse.prefetch_tally(unit, entity),
            _ => {}
        }
    }

    /// Changes a cell, and returns what it held, whether that was written, and what it holds now. `bytes` follows the
    /// room that is taken. A fact is 0 or 1.
    #[inline(always)]
    pub fn replace(
        &mut self,
        key: &[i64],
        written: bool,
        bytes: &mut usize,
        change: impl FnOnce(i64) -> i64,
    ) -> (i64, bool, i64) {
        let index = match *key {
            [] => 0,
            [index] => index as usize,
            _ => {
                let sparse = &mut self.rest.get_or_insert_default().sparse;
                return sparse.replace(key, self.default, written, bytes, change);
            }
        };
        if index >= self.length as usize {
            self.grow(index + 1, bytes);
        }
        let old = self.listed(index);
        let (new, marks) = (change(old), &mut self.marks[index / 64]);
        match self.values.get_mut(index) {
            Some(cell) => *cell = new,
            None => marks.flipped ^= u64::from(old != new) << (index % 64),
        }
        let was_written = bit(marks.written, index);
        if was_written != written {
            marks.written ^= 1 << (index % 64);
        }
        (old, was_written, new)
    }

    #[cold]
    fn grow(&mut self, length: usize, bytes: &mut usize) {
        fn resize<T: Clone>(list: &mut Box<[T]>, length: usize, filler: T) {
            let mut longer = std::mem::take(list).into_vec();
            longer.reserve_exact(length - longer.len());
            longer.resize(length, filler);
            *list = longer.into();
        }
        // Set-up writes entity after entity.
        let length = if self.is_scalar { length } else { length.next_multiple_of(8) };
        *bytes += (length - self.length as usize) * LISTED_BYTES;
        self.length = length as u32;
        let room = length + length / 8;
        if length > 64 * self.marks.len() {
            resize(&mut self.marks, room.div_ceil(64), Marks::default());
        }
        if length > self.values.len() && !self.is_fact {
            let room = if self.is_scalar { 1 } else { room.max(2 * self.values.len().min(256)) };
            resize(&mut self.values, room, self.default);
        }
    }

    /// Whether it is plain that no cell has been written.
    #[inline]
    pub fn is_unused(&self) -> bool {
        self.marks.is_empty() && !self.has_sparse_cells()
    }

    #[inline]
    pub fn has_sparse_cells(&self) -> bool {
        self.rest.as_ref().is_some_and(|rest| !rest.sparse.is_empty())
    }

    pub fn cells(&self) -> impl Iterator<Item = (Key, i64, bool)> {
        let key = |index: usize| if self.is_scalar { Key::new() } else { Key::from_slice(&[index as i64]) };
        let listed = (0..self.length as usize).filter_map(move |index| {
            let (value, written) = (self.listed(index), bit(self.marks[index / 64].written, index));
            (written || value != self.default).then(|| (key(index), value, written))
        });
        listed.chain(self.rest.iter().flat_map(|rest| rest.sparse.cells()))
    }
}

#[inline(always)]
fn bit(word: u64, index: usize) -> bool {
    word >> (index % 64) & 1 != 0
}
