//! Plotwright for games and tools: the engine, with the loading, watching and saving that it leaves to its host.
//!
//! ```
//! use plotwright::{EventKind, Session, Status};
//!
//! let story = plotwright::compile("plot main\n  \"Once upon a time.\"\n  end\n").unwrap();
//! let mut session = Session::new(&story, 7);
//! let mut told = String::new();
//! loop {
//!     let status = session.step(10_000);
//!     for event in session.events() {
//!         if let EventKind::Line { text, .. } = event.kind {
//!             told += text;
//!         }
//!     }
//!     match status {
//!         Status::Running | Status::TurnOver => {}
//!         Status::Waiting => _ = session.leave_to_chance().unwrap(),
//!         Status::Ended => break,
//!     }
//! }
//! assert_eq!(told, "Once upon a time.");
//! ```

#![deny(missing_docs)]

mod pack;
#[cfg(feature = "pddl")]
pub mod pddl;
mod report;
mod save_file;
mod slice;
pub mod wire;

pub use pack::{Changes, WatchMode, Written, pack_of, packs_below, story_files};
pub use pack::{LoadError, Loader, PackInfo, compile, find_packs, read_source};
pub use plotwright_dsl::{Code, Diagnostic, Note, Place, Severity, lint};
pub use plotwright_engine::*;
pub use report::{printable, render};
pub use save_file::{read_save, write_save, write_whole};
pub use slice::StepFor;
