//! The Plotwright story language: text in, a checked program out. It knows nothing of running one.
//!
//! [`Compiler`] takes the [`Pack`]s of a story and gives a [`Program`], or every independent mistake in them.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used))]
#![deny(missing_docs)]

pub mod base;
mod check;
pub mod editing;
mod format;
pub mod graph;
pub mod ir;
pub mod lint;
mod syntax;
pub mod translation;

pub use base::{Code, Diagnostic, Note, Number, Pack, Place, Severity, SourceFile};
pub use check::{Command, Compiler, Typed};
pub use format::format;
pub use ir::Program;
pub use syntax::is_keyword;
