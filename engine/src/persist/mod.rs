//! Snapshots by name. Loading a save and reloading an edit are one migration: capture, then restore.

mod align;
mod capture;
mod cells;
mod clock;
mod errands;
mod format;
mod memories;
mod minds;
mod names;
mod partings;
mod restore;
mod runs;
mod spawned;
mod stand_ins;
mod sweep;
mod tables;
mod threads;

pub use align::carry_step;
pub use capture::capture;
pub use format::{LARGEST_SAVE, MAGIC, Part, Snapshot};
pub use restore::restore;
pub use sweep::{Sweeps, is_sweep_due, sweep};
