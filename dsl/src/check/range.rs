//! Notes the constants that are outside the range of their place. Only here are both their value and their span known.

use super::checker::Checker;
use crate::base::Span;
use crate::ir::{self, AXES, Operand, Ranged};
use crate::syntax::tree::{Expr, Vector};

impl Checker<'_> {
    pub fn note_excess(&mut self, ranged: Ranged, value: &ir::Expr, span: Span) {
        self.code.excesses.extend(value.constant().and_then(|cell| ranged.excess(cell, span, self.schema)));
    }

    /// The same for a value that may be generated text.
    pub fn note_written(&mut self, ranged: Ranged, value: &Operand, span: Span) {
        if let Operand::Cell(value) = value {
            self.note_excess(ranged, value, span);
        }
    }

    /// A number that is held to a range, and that is 1 if it is not given.
    pub fn ranged(&mut self, ranged: Ranged, written: Option<&Expr>) -> ir::Expr {
        let value = self.number_or_one(written);
        written.into_iter().for_each(|written| self.note_excess(ranged, &value, written.span));
        value
    }

    /// A vector whose axes of mood are held to a range. Its others have none.
    pub fn mood_vector(&mut self, ranged: Ranged, written: &Vector) -> ir::Vector {
        let vector = self.vector(written);
        for ((axis, written), (_, value)) in written.iter().zip(&vector) {
            if AXES.contains(&self.folded(*axis)) {
                self.note_excess(ranged, value, written.span);
            }
        }
        vector
    }
}
