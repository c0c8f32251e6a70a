//! A statement with its values, and how firmly one is believed.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Matter, Schema, Shape};

use crate::store::{Key, copy_key, same};

/// Something that is believed or said.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    pub shape: Shape,
    /// The believers, the arguments, a connector's value and the turn, as far as the shape has them.
    pub cells: Key,
}

/// How a character holds a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Belief {
    /// From 0 to 1.
    pub certainty: i64,
    /// The turn in which it was last known to be so.
    pub turn: u32,
    /// Who told her, or else herself.
    pub source: i64,
}

impl Clone for Statement {
    #[inline]
    fn clone(&self) -> Self {
        Self { shape: self.shape, cells: copy_key(&self.cells) }
    }
}

impl Statement {
    /// That a fact or connector has a value, or with `holds` false that it has another.
    #[inline]
    pub fn of_cell(
        state: plotwright_dsl::ir::StateId,
        key: &[i64],
        value: i64,
        holds: bool,
        schema: &Schema,
    ) -> Self {
        let (shape, mut cells) = (Shape { holds, ..Shape::of(Matter::State(state)) }, copy_key(key));
        if shape.value(schema).is_none() {
            return Self { shape: Shape { holds: holds == (value > 0), ..shape }, cells };
        }
        cells.push(value);
        Self { shape, cells }
    }

    /// The believers, outermost first.
    #[inline]
    pub fn minds(&self) -> &[i64] {
        &self.cells[..self.shape.depth.into()]
    }

    /// The arguments of its state, or the doer and the arguments of its action or goal.
    #[inline]
    pub fn args(&self, schema: &Schema) -> &[i64] {
        let after = usize::from(self.shape.dated) + usize::from(self.shape.value(schema).is_some());
        &self.cells[self.shape.depth.into()..self.cells.len() - after]
    }

    /// The value that it gives a connector.
    #[inline]
    pub fn value(&self, schema: &Schema) -> Option<i64> {
        self.shape.value(schema).map(|_| self.cells[self.cells.len() - 1 - usize::from(self.shape.dated)])
    }

    /// The turn that it speaks of, as a number's cell.
    #[inline]
    pub fn on(&self) -> Option<i64> {
        self.cells.last().copied().filter(|_| self.shape.dated)
    }

    /// The same, said of the end of a turn.
    pub fn dated(mut self, turn: u32) -> Self {
        self.shape.dated = true;
        self.cells.push(i64::from(turn) * Number::ONE);
        self
    }

    /// The same with its innermost part denied.
    pub fn negated(&self) -> Self {
        Self { shape: Shape { holds: !self.shape.holds, ..self.shape }, cells: self.cells.clone() }
    }

    /// That someone believes it.
    pub fn within(&self, who: i64) -> Self {
        let cells = std::iter::once(who).chain(self.cells.iter().copied()).collect();
        Self { shape: Shape { depth: self.shape.depth.saturating_add(1), ..self.shape }, cells }
    }

    /// Whether two are about the same thing, believers and turn, whatever each says of it.
    pub fn rivals(&self, other: &Self, schema: &Schema) -> bool {
        self.shape.matter == other.shape.matter
            && same(self.minds(), other.minds())
            && same(self.args(schema), other.args(schema))
            && self.on() == other.on()
    }

    /// Whether it is about a deed or an earlier turn.
    pub(super) fn is_past(&self) -> bool {
        self.shape.dated || matches!(self.shape.matter, Matter::Did(_))
    }
}
