//! The arguments that tell one cell of a state from another.

use plotwright_dsl::ir::UnitId;
use smallvec::SmallVec;

/// The arguments of a cell.
pub type Key = SmallVec<[i64; 2]>;

/// A goal, and the key of its records.
pub type Want = (UnitId, Key);

/// The arguments of a cell that has more than two.
pub(super) type LongKey = SmallVec<[i64; 4]>;

/// A copy of a key. The short ones are spelt out, since copying a slice of unknown length is a call.
#[inline(always)]
pub fn copy_key(key: &[i64]) -> Key {
    match *key {
        [first] => Key::from_buf_and_len([first, 0], 1),
        [first, second] => Key::from_buf([first, second]),
        _ => Key::from_slice(key),
    }
}

/// Whether two keys are equal. `==` would be a call, which costs more than a short key does.
#[inline(always)]
pub fn same(one: &[i64], other: &[i64]) -> bool {
    one.len() == other.len() && std::iter::zip(one, other).all(|(one, other)| one == other)
}
