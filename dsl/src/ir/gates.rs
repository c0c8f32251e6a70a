//! The parts of a unit's condition that an index can judge: one cell against a range.

use smallvec::SmallVec;

use super::{Arg, Expr, Operand, Program, Slot, StateId, Tally, UnitId, Who};
use crate::base::Number;

/// A test that must pass for a unit to be open. Passing all of them does not make it open.
#[derive(Clone, Debug)]
pub struct Gate {
    /// The cell.
    pub probe: Probe,
    /// The range, both ends included.
    pub range: (i64, i64),
    /// Whether the cell must lie inside the range, or outside it.
    pub inside: bool,
}

/// A cell whose arguments are constants, or `None` for the lead or runner.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    /// The state.
    pub state: StateId,
    /// Its arguments.
    pub args: SmallVec<[Option<i64>; 2]>,
}

/// More gates than this seldom rule out more, and `define`s can multiply them without end.
const MOST: usize = 64;

impl Program {
    /// The gates of a unit, through the `define`s that its conditions call.
    pub fn gates(&self, unit: UnitId) -> Vec<Gate> {
        let (mut gates, mut budget) = (Vec::new(), 4 * MOST);
        for condition in self.code.units[unit].join.conditions() {
            self.collect_gates(condition, true, &[Arg::Slot(Slot::SELF)], &mut gates, &mut budget);
        }
        gates.truncate(MOST);
        gates
    }

    fn collect_gates(
        &self,
        condition: &Expr,
        inside: bool,
        frame: &[Arg],
        gates: &mut Vec<Gate>,
        budget: &mut usize,
    ) {
        let Some(left) = budget.checked_sub(1) else { return };
        *budget = left;
        match (condition, inside) {
            (Expr::All(parts), true) | (Expr::Any(parts), false) => {
                parts.iter().for_each(|part| self.collect_gates(part, inside, frame, gates, budget));
            }
            (Expr::Not(inner), _) => self.collect_gates(inner, !inside, frame, gates, budget),
            (Expr::Define(define, args), _) => {
                let frame: Vec<_> = args.iter().map(|arg| exact(arg, frame)).collect();
                if let Operand::Cell(body) = &self.code.defines[*define].body {
                    self.collect_gates(body, inside, &frame, gates, budget);
                }
            }
            (Expr::Within(value, low, high), _) => gates.extend(gate(value, (*low, *high), inside, frame)),
            (fact, _) => gates.extend(gate(fact, (1, 1), inside, frame)),
        }
    }
}

/// A narrowed entity may turn out `none`, so it is not the cell's argument for certain.
fn exact(arg: &Expr, frame: &[Arg]) -> Arg {
    if matches!(arg, Expr::Narrow(..)) { Arg::Any } else { Arg::of(arg, frame) }
}

fn gate(value: &Expr, range: (i64, i64), inside: bool, frame: &[Arg]) -> Option<Gate> {
    let known = |arg: &Expr| match exact(arg, frame) {
        Arg::Const(cell) if cell != super::NONE => Some(Some(cell)),
        Arg::Slot(_) => Some(None),
        _ => None,
    };
    let (state, args, range) = match value {
        Expr::Read(address) => (address.state, address.args.iter().map(known).collect::<Option<_>>()?, range),
        Expr::Times(unit, who @ (Who::Anyone | Who::Lead)) => {
            let least = Number(range.0.max(0) + Number::ONE - 1).units();
            let range = (Tally::new(least, 0).0, Tally::new(Number(range.1).units().max(-1), u32::MAX).0);
            match who {
                Who::Lead => (StateId::LED, [Some(unit.cell()), None].into(), range),
                _ => (StateId::BEGUN, [Some(unit.cell())].into_iter().collect(), range),
            }
        }
        _ => return None,
    };
    Some(Gate { probe: Probe { state, args }, range, inside })
}
