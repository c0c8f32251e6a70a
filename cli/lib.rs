//! Loads Plotwright story packs.

pub use plotwright_dsl::Diagnostic;
