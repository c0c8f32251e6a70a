//! Graphs of a program, which both the engine and the tools read.

mod plans;
mod scenes;

pub use plans::{Part, PlanGraph, Use};
pub use scenes::{Link, Node, SceneGraph};
