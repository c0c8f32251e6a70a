//! Which cells a condition can read, so that a write need only disturb those that depend on it.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{DefineId, Expr, Join, Operand, Program, Slot, StateId, Trait, Who};

/// The cells that some conditions can read.
#[derive(Debug, Default)]
pub struct Reads {
    /// Each state, with what is known of its arguments. Those past the end of the list can be anything.
    pub cells: FxHashSet<(StateId, Pattern)>,
    /// Whether they also depend on the turn or on a script, and so can change with no write at all.
    pub volatile: bool,
    followed: FxHashSet<(DefineId, Pattern)>,
    ambiance: bool,
}

/// What is known of each argument of a cell.
pub type Pattern = SmallVec<[Arg; 2]>;

/// What is known of one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arg {
    /// It is this cell.
    Const(i64),
    /// It is this role or parameter of the unit.
    Slot(Slot),
    /// Nothing.
    Any,
}

impl Reads {
    /// The cells on which it depends whether a unit's roles can be filled.
    pub fn of_join(join: &Join, program: &Program) -> Self {
        let slots = join.roles.iter().map(|role| role.slot.0 + 1).max().unwrap_or(1);
        let frame: Pattern = (0..slots).map(|slot| Arg::Slot(Slot(slot))).collect();
        let mut reads = Self::default();
        reads.add(&join.first, &frame, program);
        for role in &join.roles {
            reads.cell(StateId::GONE, [Arg::Slot(role.slot)]);
            reads.add(&role.filter, &frame, program);
            reads.add(&role.then, &frame, program);
        }
        reads
    }

    /// Adds what an expression reads, given what is known of the first slots of its frame.
    pub fn add(&mut self, expr: &Expr, frame: &[Arg], program: &Program) {
        let known = |args: &[Expr]| args.iter().map(|arg| Arg::of(arg, frame)).collect::<Pattern>();
        let operands = expr.operands();
        match expr {
            Expr::Read(address) => self.cell(address.state, known(operands)),
            Expr::Exists(_) => self.cell(StateId::GONE, known(operands)),
            Expr::Some(_) | Expr::Count(_) => self.cell(StateId::GONE, []),
            Expr::Place(_) => self.cell(StateId::AT, []),
            Expr::Turn | Expr::Since(..) | Expr::Script(..) => self.volatile = true,
            Expr::Times(unit, Who::Anyone) => self.cell(StateId::BEGUN, [Arg::Const(unit.cell())]),
            Expr::Times(unit, _) => {
                for state in [StateId::LED, StateId::JOINED] {
                    self.cell(state, [Arg::Const(unit.cell()), known(operands)[0]]);
                }
            }
            Expr::Goal(_, goal, _) => {
                let states = program.schema.goal_states(*goal);
                self.cell(states.wanted, known(operands));
                self.cell(states.achieved, known(operands));
            }
            Expr::Ambiance(..) => self.ambiance(program),
            Expr::Define(define, _) => {
                // Past this many, a chain of defines that shuffle their arguments is read as reading anything.
                const DISTINCT: usize = 10_000;
                let frame = if self.followed.len() < DISTINCT { known(operands) } else { Pattern::new() };
                if let Operand::Cell(body) = &program.code.defines[*define].body
                    && self.followed.insert((*define, frame.clone()))
                {
                    self.add(body, &frame, program);
                }
            }
            _ => {}
        }
        operands.iter().for_each(|operand| self.add(operand, frame, program));
    }

    fn ambiance(&mut self, program: &Program) {
        if std::mem::replace(&mut self.ambiance, true) {
            return;
        }
        [StateId::AT, StateId::FELT].into_iter().for_each(|state| self.cell(state, []));
        for (quirk, guard) in program.code.molds.iter().flat_map(|mold| &mold.traits) {
            if let Trait::Ambiance(_, amount) = quirk {
                self.add(amount, &[], program);
                self.add(guard, &[], program);
            }
        }
    }

    fn cell(&mut self, state: StateId, args: impl IntoIterator<Item = Arg>) {
        self.cells.insert((state, args.into_iter().collect()));
    }
}

impl Arg {
    /// What is known of an expression's value, given what is known of the first slots of its frame.
    pub fn of(expr: &Expr, frame: &[Arg]) -> Self {
        match expr {
            Expr::Const(cell) => Self::Const(*cell),
            Expr::Local(slot) => frame.get(slot.index()).copied().unwrap_or(Self::Any),
            Expr::Narrow(inner, _) => Self::of(inner, frame),
            _ => Self::Any,
        }
    }
}
