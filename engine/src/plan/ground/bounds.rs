//! The least that a cost can come to, which keeps estimates from passing the truth.

use plotwright_dsl::Program;
use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Arithmetic, Expr, Math, Operand};

const ANY: (i64, i64) = (-Number::MAX, Number::MAX);
/// How many `define`s within one another are looked into. Each may call the next many times over.
const DEPTH: u32 = 3;

/// A number that this cost is never under, in any state.
pub fn least(cost: &Expr, program: &Program) -> i64 {
    bounds(cost, program, DEPTH).0.max(0)
}

fn bounds(value: &Expr, program: &Program, depth: u32) -> (i64, i64) {
    let inner = |value| bounds(value, program, depth);
    match value {
        Expr::Const(value) => (*value, *value),
        Expr::Read(address) => program.schema.states[address.state].range,
        Expr::Count(_) | Expr::Turn | Expr::Times(..) | Expr::Since(..) | Expr::Math(Math::Abs, _) => {
            (0, ANY.1)
        }
        Expr::Ambiance(_, quality) if program.qualities.is_never_negative(*quality) => (0, ANY.1),
        Expr::Math(math @ (Math::Min | Math::Max), values) => {
            let pick = if *math == Math::Min { i64::min } else { i64::max };
            values.iter().map(inner).reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or(ANY)
        }
        Expr::Define(define, _) => match &program.code.defines[*define].body {
            Operand::Cell(body) if depth > 0 => bounds(body, program, depth - 1),
            _ => ANY,
        },
        Expr::Arithmetic(operator, sides) => {
            let (left, right) = (inner(&sides.0[0]), inner(&sides.0[1]));
            match operator {
                Arithmetic::Remainder => ANY,
                Arithmetic::Divide if right.0 <= 0 && right.1 >= 0 => ANY,
                _ => corners(*operator, left, right),
            }
        }
        _ => ANY,
    }
}

/// Each of these operators is at its least and greatest where its sides are.
fn corners(operator: Arithmetic, left: (i64, i64), right: (i64, i64)) -> (i64, i64) {
    let corners =
        [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)].map(|(a, b)| {
            let is_negative = if matches!(operator, Arithmetic::Add | Arithmetic::Subtract) {
                a < 0
            } else {
                (a < 0) != (b < 0)
            };
            operator.apply(a, b).unwrap_or(if is_negative { ANY.0 } else { ANY.1 })
        });
    corners.into_iter().fold((ANY.1, ANY.0), |(low, high), corner| (low.min(corner), high.max(corner)))
}
