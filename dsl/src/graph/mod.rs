//! Graphs of a program, which both the engine and the tools read.

mod scenes;

pub use scenes::{Link, Node, SceneGraph};
