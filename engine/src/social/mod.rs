//! How characters stand to one another: attitudes, moods and opinions, and the spread of influence.

mod attitude;
mod believed;
mod mood;
mod spread;
mod sway;

pub use attitude::read;
pub use mood::felt;
use plotwright_dsl::ir::{NONE, Social};

use crate::eval::{Eval, View};
use crate::fault::Outcome;

impl<V: View> Eval<'_, '_, V> {
    /// The value of an attitude, an axis of a mood, or the word for three axes.
    pub fn social(&mut self, social: Social, args: &[i64]) -> Outcome<i64> {
        match social {
            _ if args.contains(&NONE) => Ok(NONE),
            Social::Attitude => self.attitude(args[0], args[1]),
            Social::Mood(axis) => self.mood(args[0], axis),
            Social::Octant => Ok(mood::octant(args)),
        }
    }
}

/// A quotient, with halves rounded away from zero.
fn rounded(above: i128, below: i128) -> i64 {
    ((above + above.signum() * (below / 2)) / below) as i64
}
