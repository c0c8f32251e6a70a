//! Turns a PDDL domain and problem into the files of a pack.

mod form;
mod model;
mod names;
mod read;
mod write;

use plotwright_dsl::{Diagnostic, SourceFile};

/// The name and text of each story file, from files that hold one domain and one problem.
pub fn import(files: &[SourceFile]) -> Result<[(&'static str, String); 2], Box<Diagnostic>> {
    read::read(files).map(|model| write::write(&model))
}
