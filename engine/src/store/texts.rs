//! The texts that cells stand for.

use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::ir::text_cell;
use rustc_hash::{FxHashMap, FxHashSet};

/// The texts that were made while the story ran. Those written in the source stay in the program.
#[derive(Clone, Default)]
pub struct Texts {
    made: FxHashMap<i64, Arc<str>>,
    /// How many were left by the last sweep.
    kept: usize,
    /// The room that they take, and that those took.
    pub bytes: usize,
    kept_bytes: usize,
}

impl Texts {
    #[inline]
    pub fn get<'a>(&'a self, cell: i64, program: &'a Program) -> Option<&'a str> {
        program.code.texts.get(&cell).or_else(|| self.made.get(&cell)).map(|text| &**text)
    }

    pub fn intern(&mut self, text: &str) -> i64 {
        let cell = text_cell(text);
        self.made.entry(cell).or_insert_with(|| {
            self.bytes += text.len();
            text.into()
        });
        cell
    }

    /// Whether enough have been made since the last sweep to pay for another.
    #[inline]
    pub fn are_many(&self) -> bool {
        self.made.len() > 2 * self.kept + 1024 || self.are_large()
    }

    /// Whether so much has been made since the last sweep that the next must not wait for the end of the turn.
    #[inline]
    pub fn are_large(&self) -> bool {
        self.bytes > self.kept_bytes + (32 << 20)
    }

    /// Drops the texts that none of these cells stands for.
    pub fn sweep(&mut self, cells: impl Iterator<Item = i64>) {
        let mut seen = 0;
        let live: FxHashSet<_> =
            cells.inspect(|_| seen += 1).filter(|cell| self.made.contains_key(cell)).collect();
        self.made.retain(|cell, _| live.contains(cell));
        self.kept = self.made.len().max(seen / 8);
        self.bytes = self.made.values().map(|text| text.len()).sum();
        self.kept_bytes = self.bytes;
    }
}
