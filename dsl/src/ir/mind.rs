//! Statements, which characters believe and say, and who knows what.

use super::{Expr, Schema, Slot, StateId, Type, UnitId};

/// Something that can be believed, said or asked.
#[derive(Clone, Debug)]
pub struct Statement {
    /// What it says, apart from its values.
    pub shape: Shape,
    /// Its values, in the order of [`Shape::types`].
    pub slots: Box<[Expr]>,
    /// The slot that a `?` stands in.
    pub open: Option<usize>,
    /// The slots that are written `name: kind`, each with the local that it binds.
    pub binds: Box<[(usize, Slot, Type)]>,
}

/// The form of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// What its innermost part is about.
    pub matter: Matter,
    /// How many believers stand before that part. One who `knows` is the last of them.
    pub depth: u8,
    /// Whether that part is affirmed, or denied with `!` or `is not`.
    pub holds: bool,
    /// Whether it ends in `on TURN`.
    pub dated: bool,
    /// Whether an action or goal is named without its arguments, and so stands for any.
    pub bare: bool,
}

/// What a statement is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Matter {
    /// A fact, or the value of a connector.
    State(StateId),
    /// Having some value for a fact or connector.
    Knows(StateId),
    /// An action that was performed.
    Did(UnitId),
    /// An action that is planned.
    Intends(UnitId),
    /// A goal that is pursued.
    Wants(UnitId),
}

/// What a condition asks about a belief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BeliefTest {
    /// Whether it is the best on its subject.
    Held,
    /// How certain it is.
    Certainty,
    /// Who it came from.
    Source,
}

/// How a fact or connector comes to be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Veil {
    /// Everyone always knows it.
    Common,
    /// On sight. A belief about it loses half its weight in so many turns, as a number's cell.
    Seen(i64),
    /// Only by witnessing its change, or being told.
    Hidden,
    /// It is the engine's own: whether its first argument knows a cell of this other state. Only a plan ever sets it.
    Knowledge(StateId),
}

/// A `known` line.
#[derive(Debug)]
pub struct Known {
    /// What is known.
    pub state: StateId,
    /// Whether the character in slot 0 always knows the cell whose arguments are in the next slots.
    pub condition: Expr,
    /// The size of its frame.
    pub slots: u32,
}

impl Shape {
    /// The plain affirmation of a matter.
    pub const fn of(matter: Matter) -> Self {
        Self { matter, depth: 0, holds: true, dated: false, bare: false }
    }

    /// The type of a connector's value, if the statement gives one.
    #[inline]
    pub fn value(self, schema: &Schema) -> Option<Type> {
        match self.matter {
            Matter::State(state) => Some(schema.states[state].holds).filter(|&holds| holds != Type::Bool),
            _ => None,
        }
    }

    /// If it says just that its holder knows a cell that could be unknown, the state by which a plan foresees that.
    #[inline]
    pub fn knowledge(self, schema: &Schema) -> Option<StateId> {
        let Matter::Knows(state) = self.matter else { return None };
        schema.states[state].knowledge.filter(|_| self == Self::of(self.matter))
    }

    /// The type of each slot: the believers, the arguments (a doer first), the value and the turn.
    pub fn types(self, schema: &Schema) -> Vec<Type> {
        let mut types = vec![Type::CHARACTER; self.depth.into()];
        match self.matter {
            Matter::State(state) | Matter::Knows(state) => types.extend(&schema.states[state].args),
            Matter::Did(unit) | Matter::Intends(unit) | Matter::Wants(unit) => {
                types.push(Type::CHARACTER);
                types.extend(schema.units[unit].params.iter().filter(|_| !self.bare));
            }
        }
        types.extend(self.value(schema));
        types.extend(self.dated.then_some(Type::NUMBER));
        types
    }
}
