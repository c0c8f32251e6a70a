//! The C interface of the Plotwright story engine. `include/plotwright.h` is generated from it.
//!
//! C holds no pointer into Rust's memory: objects are numbered handles, and results are written to the caller's buffer.
//!
//! # Safety
//!
//! Every function asks the same of its caller: that a pointer is null, or points to what the header says for as long as
//! the call lasts, and that a callback returns in the ordinary way.

#![deny(missing_docs)]
#![allow(unsafe_op_in_unsafe_fn, reason = "an unsafe function here only passes that contract on")]
#![expect(clippy::missing_safety_doc, reason = "the contract is the same for all, and is given above")]

mod args;
mod buffer;
mod error;
mod event;
mod function;
mod handles;
mod loader;
mod saves;
mod session;
mod value;

use std::ffi::c_char;

pub use buffer::{PwBuffer, PwBytes, PwTexts};
pub use error::{PwResult, pw_last_error, pw_last_error_json};
pub use event::*;
pub use function::*;
pub use handles::{PwCall, PwLoader, PwSession, PwStory, pw_free};
pub use loader::*;
pub use saves::*;
pub use session::*;
pub use value::*;

/// The library's version, such as "0.1.0". The text lasts as long as the library is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn pw_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
