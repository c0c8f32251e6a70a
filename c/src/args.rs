//! Checks what a call is given.

use std::ffi::{CStr, c_char};
use std::slice;

use crate::error::{Failure, Outcome, PwResult};

#[cold]
pub fn bad(name: &str, what: &str) -> Failure {
    Failure::new(PwResult::PwBadArgument, format!("`{name}` {what}"))
}

pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Outcome<&'a str> {
    optional_text(text, name)?.ok_or_else(|| bad(name, "is null"))
}

/// A text that is needed after a buffer has been filled, by this call or by a function of the game's: it may lie there.
pub unsafe fn kept(source: *const c_char, name: &str) -> Outcome<String> {
    text(source, name).map(String::from)
}

#[inline]
pub unsafe fn optional_text<'a>(text: *const c_char, name: &str) -> Outcome<Option<&'a str>> {
    /// As long as a line of input to `play`.
    const LONGEST: usize = 1 << 20;
    let checked = |text: &'a CStr| match text.count_bytes() {
        ..=LONGEST => text.to_str().map_err(|_| bad(name, "is not UTF-8")),
        _ => Err(bad(name, "is longer than the limit of 1 MiB")),
    };
    (!text.is_null()).then(|| checked(CStr::from_ptr(text))).transpose()
}

/// An array, which may be null if it is empty.
pub unsafe fn items<'a, T>(items: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if items.is_null() => Err(bad(name, "is null")),
        _ if count > isize::MAX as usize / size_of::<T>() => Err(bad(name, "is longer than memory")),
        _ => Ok(slice::from_raw_parts(items, count)),
    }
}

/// Where a result goes. It stays a pointer, since a callback may look at the same place meanwhile.
pub struct Out<T>(*mut T);

impl<T: Default> Out<T> {
    /// Sets it to zero, which is what a failed call leaves there.
    #[inline]
    pub unsafe fn new(place: *mut T, name: &str) -> Outcome<Self> {
        if place.is_null() {
            return Err(bad(name, "is null"));
        }
        place.write(T::default());
        Ok(Self(place))
    }

    #[inline]
    pub fn give(self, result: T) -> Outcome {
        // SAFETY: `new` was promised a place that can be written until the call ends.
        unsafe { self.0.write(result) };
        Ok(())
    }
}
