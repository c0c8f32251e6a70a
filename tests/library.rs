//! Tests through the library, a folder to each subject. They are one program because each would link the whole engine.

mod growth;
mod minds;
mod planning;
mod saves;
mod scripts;
mod social;
mod support;
mod why;
