//! Tells the processor what is about to be read. None of it has any other effect.

use prefetch_index::{prefetch_index, prefetch_index_nta};

const LINE: usize = 64;
/// The most lines that are asked for from one list.
const LINES: usize = 4;

/// The start of the item at an index, which may be past the end.
#[inline(always)]
pub fn at<T>(list: &[T], index: usize) {
    prefetch_index(list, index);
}

/// Where the next item will be pushed.
#[inline(always)]
pub fn end<T>(list: &[T]) {
    at(list, list.len());
}

/// The last few lines of a list.
#[inline(always)]
pub fn tail<T>(list: &[T]) {
    // The start of a short list is asked for several times, which costs less than a branch on its length.
    (0..LINES).for_each(|line| at(list, list.len().saturating_sub(1 + line * stride::<T>())));
}

/// More of them, for a list that is searched from its end.
#[inline(always)]
pub fn latest<T>(list: &[T]) {
    all(&list[list.len().saturating_sub(4 * LINES * stride::<T>())..]);
}

/// The line in which a value starts.
#[inline(always)]
pub fn of<T>(value: &T) {
    at(std::slice::from_ref(value), 0);
}

/// Both lines of an item that may lie across two.
#[inline(always)]
pub fn across<T>(item: &T) {
    ends(std::slice::from_ref(item));
}

/// The first and last lines of a list.
#[inline(always)]
pub fn ends<T>(list: &[T]) {
    at(list, 0);
    end(list);
}

/// The whole of a list.
#[inline(always)]
pub fn all<T>(list: &[T]) {
    (0..=list.len()).step_by(stride::<T>()).for_each(|index| at(list, index));
}

/// The same for one that is read once, and so should not push anything else out.
#[inline(always)]
pub fn once<T>(list: &[T]) {
    (0..list.len()).step_by(stride::<T>()).for_each(|index| prefetch_index_nta(list, index));
}

/// How many items lie in one line, or else 1.
const fn stride<T>() -> usize {
    if size_of::<T>() < LINE { LINE / size_of::<T>() } else { 1 }
}

/// A value that starts a line, and can be fetched whole.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Lined<T>([u8; 0], pub T);

impl<T> Lined<T> {
    #[inline(always)]
    pub fn prefetch(&self) {
        (0..size_of::<Self>() / LINE).for_each(|line| at(&self.0, line * LINE));
    }
}
