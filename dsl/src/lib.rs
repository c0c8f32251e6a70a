//! The Plotwright story language: text in, a checked program out.

pub mod base;

pub use base::{Code, Diagnostic, Note, Number, Pack, Place, Severity, SourceFile};
