//! Every write of a story, and the conditions that each stands behind.

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::cells::Cells;
use super::holdings::{Holdings, Reading, Usage};
use super::places::{Places, takes_exit};
use super::terms::{Budget, Terms};
use crate::base::Number;
use crate::ir::{
    Arg, Arithmetic, Assignment, Effect, Expr, Loop, NONE, Op, Operand, Pattern, Pc, Slot, StateId, Trait,
    Type, UnitId, UnitKind,
};
use crate::lint::mentions::{Mentions, Owner};

/// A story's writes and gates.
pub struct Writes {
    /// The gate of each unit, at its index, and then those of steps.
    pub gates: Vec<Gate>,
    pub list: Vec<Write>,
    /// The writes of each state.
    pub by_state: Vec<Vec<usize>>,
    /// The writes that stand behind no gate, with how each state is set.
    pub first: Holdings,
    /// Who is given each goal, and with what arguments.
    pub wanted: FxHashMap<UnitId, Vec<Pattern>>,
    /// The innermost gate round each step.
    step_gates: Vec<usize>,
}

/// A unit, or a step with a condition and a block.
pub struct Gate {
    pub owner: Owner,
    /// The gate round it.
    pub outer: Option<usize>,
    /// The gates and the writes that are directly behind it.
    pub inner: Vec<usize>,
    pub writes: Vec<usize>,
}

/// One change of state.
pub struct Write {
    pub state: StateId,
    pub args: Pattern,
    /// What it can give. Adding to a number gives the top of its range, and so all on the way there.
    pub cells: Cells,
    pub gate: Option<usize>,
    /// The role that is its first argument, if the conditions round it choose that.
    pub role: Option<Slot>,
}

impl Writes {
    /// `usage` is what is known of each state apart from the story's writes.
    pub fn new<'a>(bounds: &Bounds<'a>, mentions: &Mentions<'a>, places: &Places, usage: Vec<Usage>) -> Self {
        let (program, budget) = (bounds.program, Budget::new(bounds.program));
        let (list, wanted, gates, step_gates) = Default::default();
        let by_state = vec![Vec::new(); usage.len()];
        let mut writes = Self { gates, list, by_state, first: Holdings::default(), wanted, step_gates };
        writes.first.usage = usage;
        writes.add_gates(bounds);
        for &(owner, effect) in &mentions.effects {
            writes.add_effect(owner, effect, &mut Terms::new(bounds, Reading::Declared, &budget), places);
        }
        for (index, step) in program.code.steps.iter().enumerate() {
            match &step.op {
                Op::Input(input) => writes.first.usage[input.0.state].open = true,
                Op::Spawn(spawn) if spawn.at.is_some() => {
                    let args = [Arg::Kind(program.code.molds[spawn.mold].kind)].into_iter().collect();
                    writes.add(bounds, Owner::Step(Pc::at(index)), StateId::AT, args, Cells::all());
                }
                _ => {}
            }
        }
        for (quirk, _) in program.code.molds.iter().flat_map(|mold| &mold.traits) {
            if let Trait::Guided(states) = quirk {
                states.iter().for_each(|&state| writes.first.usage[state].open = true);
            }
        }
        writes
    }

    fn add_gates(&mut self, bounds: &Bounds) {
        let code = &bounds.program.code;
        for (index, unit) in code.units.iter().enumerate() {
            self.add_gate(
                Owner::Unit(UnitId::at(index)),
                unit.interaction.as_ref().map(|own| own.scene.index()),
            );
        }
        for (index, (step, outline)) in code.steps.iter().zip(&code.outline).enumerate() {
            let outer = outline.parent.map_or(outline.unit.index(), |parent| self.step_gates[parent]);
            let is_judged = !matches!(code.units[outline.unit].kind, UnitKind::Start | UnitKind::Test);
            let selects = matches!(&step.op, Op::Option(choice) if choice.each.is_some());
            let is_gate =
                is_judged && (selects || guard(&step.op).is_some_and(|own| own.constant().is_none()));
            let gate = if is_gate { self.add_gate(Owner::Step(Pc::at(index)), Some(outer)) } else { outer };
            self.step_gates.push(gate);
        }
    }

    fn add_gate(&mut self, owner: Owner, outer: Option<usize>) -> usize {
        let gate = self.gates.len();
        self.gates.push(Gate { owner, outer, inner: Vec::new(), writes: Vec::new() });
        outer.into_iter().for_each(|outer| self.gates[outer].inner.push(gate));
        gate
    }

    fn add_effect<'a>(
        &mut self,
        owner: Owner,
        effect: &'a Effect,
        terms: &mut Terms<'_, 'a>,
        places: &Places,
    ) {
        let (bounds, frame) = (terms.bounds, terms.frame_of(owner));
        let program = bounds.program;
        let args = terms.values(effect.arguments(), &frame);
        let args = terms.pattern(&args);
        match effect {
            Effect::Write(address, how, value) => {
                let (id, state) = (address.state, &program.schema.states[address.state]);
                let value = if let Operand::Cell(value) = value { Some(value) } else { None };
                let given = value.map(|value| terms.value(value, &frame));
                let mut cells = given.map_or_else(Cells::all, |given| terms.list[given].cells.clone());
                if let Type::Number(_) = state.holds {
                    self.first.usage[id].fractional |=
                        value.is_some_and(|value| value.contains(&is_fraction));
                    cells = numbers_given(*how, &cells, state.range);
                } else if state.holds == Type::Bool && value.and_then(Expr::constant).is_none() {
                    cells = Cells::range(0, 1);
                } else if id == StateId::AT && takes_exit(program, owner) {
                    cells = cells.and(&places.visited);
                }
                let is_sure = match owner {
                    Owner::Step(pc) => {
                        let outline = &program.code.outline[pc];
                        outline.parent.is_none() && program.code.units[outline.unit].kind == UnitKind::Start
                    }
                    _ => owner.unit(program).is_none(),
                };
                if is_sure && *how == Assignment::Set && args.iter().all(|arg| matches!(arg, Arg::Const(_))) {
                    self.first.preset.insert((id, args.clone()));
                }
                self.add(bounds, owner, id, args, cells).role =
                    match address.args.first().map(Expr::unnarrowed) {
                        Some(&Expr::Local(slot)) if bounds.local(owner.unit(program), slot).free => {
                            Some(slot)
                        }
                        _ => None,
                    };
            }
            Effect::Remove(_) => {
                self.add(bounds, owner, StateId::GONE, args, Cells::one(1));
                // What it held is let go too.
                self.add(bounds, owner, StateId::AT, Pattern::new(), Cells::one(NONE));
            }
            Effect::Wants(goal, ..) => self.wanted.entry(*goal).or_default().push(args),
            _ => effect.writes(&[], program, |state, _| self.first.usage[state].open = true),
        }
    }

    fn add(&mut self, bounds: &Bounds, owner: Owner, id: StateId, args: Pattern, cells: Cells) -> &mut Write {
        let (program, usage) = (bounds.program, &mut self.first.usage[id]);
        let (state, kind) =
            (&program.schema.states[id], owner.unit(program).map(|unit| program.code.units[unit].kind));
        let is_set_up = matches!(kind, None | Some(UnitKind::Start));
        // A test stands in for the game.
        usage.open |= kind == Some(UnitKind::Test) && !state.built_in;
        usage.set |=
            is_set_up || cells != Cells::one(state.default) || matches!(state.holds, Type::Number(_));
        usage.changes |= !is_set_up && kind != Some(UnitKind::Test);
        let gate = match owner {
            Owner::Step(pc) => Some(self.step_gates[pc]),
            _ => owner.unit(program).map(UnitId::index),
        };
        match gate {
            Some(gate) => self.gates[gate].writes.push(self.list.len()),
            None => _ = self.first.add(bounds, id, &args, &cells),
        }
        self.by_state[id].push(self.list.len());
        self.list.push_mut(Write { state: id, args, cells, gate, role: None })
    }
}

/// What must hold for a step's block to run.
pub fn guard(op: &Op) -> Option<&Expr> {
    match op {
        Op::If(condition) => Some(condition),
        Op::Option(choice) => Some(&choice.guard),
        Op::Loop(sort) if let Loop::While(condition) = &**sort => Some(condition),
        _ => None,
    }
}

fn is_fraction(expr: &Expr) -> bool {
    matches!(expr, Expr::Const(cell) if cell % Number::ONE != 0)
        || matches!(expr, Expr::Arithmetic(Arithmetic::Divide, _) | Expr::Random(false, _))
}

/// What a number is given when one of these values is set, added or subtracted.
fn numbers_given(how: Assignment, values: &Cells, (least, most): (i64, i64)) -> Cells {
    let Some((low, high)) = values.ends() else { return Cells::default() };
    let (falls, rises) = match how {
        Assignment::Set => return Cells::range(low.clamp(least, most), high.clamp(least, most)),
        Assignment::Add => (low < 0, high > 0),
        Assignment::Subtract => (high > 0, low < 0),
    };
    falls.then_some((least, least)).into_iter().chain(rises.then_some((most, most))).collect()
}
