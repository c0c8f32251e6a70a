//! Notes what the evaluator reads for an operator, and which way each cell has to move to be of use.
//!
//! Without the direction, every noisy action would seem to matter to anyone who minds noise.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Arg, Arithmetic, Comparison, Expr, Math, Pattern, Reads, StateId, Type};

use super::grounder::Grounder;
use crate::eval::View;

impl<V: View> Grounder<'_, V> {
    /// Leaves a value to the evaluator. It is better when it is higher or true, or else when it is lower or false.
    pub fn defer(&mut self, value: &Expr, up: bool) {
        let program = self.scope.kinds.program;
        self.draft.operator.judged = true;
        match value {
            Expr::Not(inner) => self.defer(inner, !up),
            Expr::All(parts)
            | Expr::Any(parts)
            | Expr::Math(Math::Min | Math::Max | Math::Round | Math::Floor, parts) => {
                parts.iter().for_each(|part| self.defer(part, up));
            }
            Expr::Within(inner, _, Number::MAX) => self.defer(inner, up),
            Expr::Within(inner, low, _) if *low == -Number::MAX => self.defer(inner, !up),
            Expr::Compare(Comparison::Greater | Comparison::AtLeast, sides) => {
                self.defer_difference(sides, up)
            }
            Expr::Compare(Comparison::Less | Comparison::AtMost, sides) => self.defer_difference(sides, !up),
            Expr::Arithmetic(operator, sides) => match (operator, &sides.0) {
                (Arithmetic::Add, sides) => sides.iter().for_each(|side| self.defer(side, up)),
                (Arithmetic::Subtract, sides) => self.defer_difference(sides, up),
                (Arithmetic::Multiply, [Expr::Const(factor), other])
                | (Arithmetic::Multiply | Arithmetic::Divide, [other, Expr::Const(factor)]) => {
                    self.defer(other, up == (*factor >= 0));
                }
                _ => self.draft.reads.add(value, &self.frame, program),
            },
            Expr::Read(address)
                if matches!(program.schema.states[address.state].holds, Type::Bool | Type::Number(_)) =>
            {
                let cells = address.args.iter().map(|arg| Arg::of(arg, &self.frame)).collect();
                self.draft.leanings.push(((address.state, cells), up));
                address.args.iter().for_each(|arg| self.draft.reads.add(arg, &self.frame, program));
            }
            Expr::Ambiance(who, quality) => {
                let felt = (StateId::FELT, Pattern::from([Arg::of(who, &self.frame), Arg::Const(*quality)]));
                let mut reads = Reads::default();
                reads.add(value, &self.frame, program);
                reads.cells.remove(&felt);
                self.draft.reads.cells.extend(reads.cells);
                self.draft.reads.placed.extend(reads.placed);
                self.draft.leanings.push((felt, up));
            }
            _ => self.draft.reads.add(value, &self.frame, program),
        }
    }

    fn defer_difference(&mut self, [left, right]: &[Expr; 2], up: bool) {
        self.defer(left, up);
        self.defer(right, !up);
    }
}
