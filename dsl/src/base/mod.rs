//! What every later stage shares: numbers, names, source text and diagnostics.

mod diagnostic;
pub mod limits;
pub mod map;
mod names;
mod number;
mod source;

pub use diagnostic::{Code, Diagnostic, Note, Place, Problem, Severity};
pub use names::{Names, Sym, closest, name_order, stable_hash};
pub use number::Number;
pub use source::{Pack, Position, SourceFile, Sources, Span};
