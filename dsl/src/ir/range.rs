//! The places where the engine holds a number to a range, and the constants that lie outside theirs.

use super::{NONE, Schema, StateId, Sway, Type};
use crate::base::{Number, Span};

/// What a number that is held to a range stands for.
#[derive(Clone, Copy, Debug)]
pub enum Ranged {
    /// What a connector is set to.
    State(StateId),
    /// What is added to a connector, or taken from it.
    Change(StateId),
    /// The weight after `wants`.
    Want,
    /// The number after `sure`.
    Certainty,
    /// The argument of `chance`.
    Chance,
    /// A goal's `measure`.
    Measure,
    /// An axis of mood in a `voice` line.
    Temperament,
    /// An axis of mood after `feels`.
    Feeling,
    /// The `self` of `heeds`.
    OwnHeed,
    /// Another weight of `heeds`, or an amount of `sway`.
    Influence,
}

/// A constant that is outside the range of its place.
#[derive(Clone, Copy, Debug)]
pub struct Excess {
    /// Where it is written.
    pub span: Span,
    /// Its cell.
    pub value: i64,
    /// What it stands for.
    pub ranged: Ranged,
}

impl Ranged {
    /// The least and the most that make a difference. A change may go from one end of a range to the other.
    pub fn range(self, schema: &Schema) -> (i64, i64) {
        let either_way = |most: i64| (-most, most);
        match self {
            Self::State(state) => schema.states[state].range,
            Self::Change(state) => {
                let (low, high) = schema.states[state].range;
                either_way(high.saturating_sub(low))
            }
            Self::Want | Self::Certainty | Self::Chance | Self::Measure => (0, Number::ONE),
            Self::Temperament => either_way(Number::ONE),
            Self::Feeling => either_way(2 * Number::ONE),
            Self::OwnHeed => (Sway::LEAST_SELF, Number::ONE),
            Self::Influence => either_way(Sway::LARGEST),
        }
    }

    /// The excess, if this cell is a number outside the range.
    pub fn excess(self, value: i64, span: Span, schema: &Schema) -> Option<Excess> {
        let is_number = match self {
            Self::State(state) | Self::Change(state) => matches!(schema.states[state].holds, Type::Number(_)),
            _ => true,
        };
        let (low, high) = self.range(schema);
        (is_number && value != NONE && !(low..=high).contains(&value)).then_some(Excess {
            span,
            value,
            ranged: self,
        })
    }
}
