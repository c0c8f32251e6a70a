//! What has to be done to undo each write since the last commit.

use plotwright_dsl::ir::StateId;

use super::{Key, LongKey};
use crate::mind;

/// The entries are plain data, so that noting a write is a few stores and committing is free.
#[derive(Clone, Default)]
pub struct Journal {
    entries: Vec<Entry>,
    /// The keys of more than two arguments, which do not fit in their entries.
    long_keys: Vec<LongKey>,
    /// The changes to minds, each of which has an entry too.
    minds: Vec<mind::Undo>,
}

#[derive(Clone, Copy)]
struct Entry {
    state: StateId,
    /// The length of the key, or `LONG`, `SPAWN` or `MIND`.
    shape: u8,
    written: bool,
    key: [i64; 2],
    value: i64,
}

const LONG: u8 = 3;
const SPAWN: u8 = 4;
const MIND: u8 = 5;

pub enum Undo {
    Cell { state: StateId, key: Key, value: i64, written: bool },
    Spawn,
    Mind(mind::Undo),
}

impl Journal {
    /// Notes what a cell held before a write.
    #[inline(always)]
    pub fn note(&mut self, state: StateId, key: &[i64], value: i64, written: bool) {
        let (shape, key) = match *key {
            [] => (0, [0, 0]),
            [first] => (1, [first, 0]),
            [first, second] => (2, [first, second]),
            _ => {
                self.long_keys.push(LongKey::from_slice(key));
                (LONG, [0, 0])
            }
        };
        self.entries.push(Entry { state, shape, written, key, value });
    }

    pub fn note_spawn(&mut self) {
        self.note_other(SPAWN);
    }

    #[inline]
    pub fn note_mind(&mut self, undo: mind::Undo) {
        self.minds.push(undo);
        self.note_other(MIND);
    }

    #[inline]
    fn note_other(&mut self, shape: u8) {
        self.entries.push(Entry { state: StateId::GONE, shape, written: false, key: [0, 0], value: 0 });
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Takes out the latest entry, if it comes after a mark.
    pub fn pop_after(&mut self, mark: usize) -> Option<Undo> {
        let Entry { state, shape, written, key, value } =
            if self.len() > mark { self.entries.pop()? } else { return None };
        let key = match shape {
            SPAWN => return Some(Undo::Spawn),
            MIND => return self.minds.pop().map(Undo::Mind),
            LONG => Key::from_slice(&self.long_keys.pop()?),
            length => Key::from_buf_and_len(key, length.into()),
        };
        Some(Undo::Cell { state, key, value, written })
    }

    /// Forgets the entries before a mark.
    #[inline(always)]
    pub fn forget(&mut self, mark: usize) {
        if mark == self.len() && self.long_keys.is_empty() && self.minds.is_empty() {
            self.entries.clear();
        } else {
            self.forget_rest(mark);
        }
    }

    #[inline(never)]
    fn forget_rest(&mut self, mark: usize) {
        if mark == self.len() {
            self.entries.clear();
            self.long_keys.clear();
            self.minds.clear();
        } else {
            self.minds.drain(..self.entries[..mark].iter().filter(|entry| entry.shape == MIND).count());
            let long = self.entries.drain(..mark).filter(|entry| entry.shape == LONG).count();
            self.long_keys.drain(..long);
        }
    }
}
