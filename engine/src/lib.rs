//! The Plotwright story engine: a program and its state in, events out.
//!
//! It has no files, clock, threads or entropy of its own. Make a [`Story`] of a compiled program, start a
//! [`Session`] of it, and call [`Session::step`] and [`Session::events`] in turn.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used))]
#![deny(missing_docs)]

mod choose;
mod coverage;
mod dice;
mod eval;
mod external;
mod fault;
mod mind;
mod mission;
mod output;
mod persist;
mod plan;
mod prefetch;
mod script;
mod session;
mod social;
mod space;
mod store;
mod story;
mod talk;
mod text;
mod turn;
mod value;
mod vm;
mod why;
mod world;

pub use coverage::{Count, Coverage, Point};
pub use output::Stats;
pub use persist::{LARGEST_SAVE, MAGIC as SAVE_MAGIC};
pub use plan::Verdict;
pub use plotwright_dsl::Number;
pub use plotwright_dsl::base::map;
pub use session::{
    Aspect, Bookmark, Cast, Cell, Choice, Condition, Conviction, Domain, EntityInfo, Error, Event, EventKind,
    Exit, Figure, FigureSort, Finding, GoalInfo, Inquiry, JournalEntry, JournalStage, MissionState, Mood,
    Options, PlannedStep, Player, Prospect, Session, Survey, Swayed, Tags, Test, TestFailure, Tie, Values,
    Whereabouts,
};
pub use space::{Door, MapView, Piece};
pub use story::Story;
pub use turn::{BROKEN_ALWAYS, GoalStanding, Idler, Standing, Status};
pub use value::{Value, Who};
pub use why::{Reading, Reason, Spot};
