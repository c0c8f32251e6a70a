//! Reasoning about which values state can take, and so which conditions can hold.
//!
//! Each module uses only those above it.
//!
//! | Module | Job |
//! | --- | --- |
//! | `cells` | sets of values, as ranges |
//! | `bounds` | what declarations alone say of kinds and locals |
//! | `holdings` | what the story's writes put in each state |
//! | `terms`, `wording` | the values that conditions test, and how a writer would put them |
//! | `logic` | conditions over those, and the search for values that satisfy them |
//! | `places`, `writes` | where characters can go; every write, and the conditions that it stands behind |
//! | `nowhere` | the things that start nowhere, and that nothing can put anywhere |
//! | `future` | all that can come about if nothing is ever undone, and the missing link of what cannot |
//! | `context`, `gaps` | what is known at a step; values for which none of several conditions holds |

mod bounds;
mod cells;
mod context;
mod future;
mod gaps;
mod holdings;
mod logic;
mod nowhere;
mod places;
mod terms;
#[cfg(test)]
mod tests;
mod wording;
mod writes;

pub use bounds::{Bounds, host};
pub use context::Context;
pub use future::{Future, Lack, Question};
pub use gaps::Gaps;
pub use holdings::{Reading, Usage};
pub use logic::Formula;
pub use places::Places;
pub use terms::{Budget, Terms};
pub use writes::Writes;
