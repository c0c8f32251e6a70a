//! The plan graph: which action can enable which, by way of the state that one writes and the other reads.

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::ir::{
    Arg, Effect, Expr, KindId, NONE, Op, Operand, Pattern, Program, Reads, Slot, StateId, Type, Unit, UnitId,
    UnitKind,
};

/// Actions, with edges from the state that they read and to the state that they write.
#[derive(Debug, Default)]
pub struct PlanGraph {
    /// The graph itself: every state, then each action that can be planned, by order of name.
    pub graph: DiGraph<Part, Use>,
    /// Whether an action can put something in a thing, which may then be moved with it inside.
    pub fills_things: bool,
    settled: Vec<bool>,
}

/// A node of the plan graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A fact, connector or record.
    State(StateId),
    /// An action.
    Action {
        /// Which one.
        unit: UnitId,
        /// Whether its condition or cost can change with no write at all, other than by a `cooldown`.
        volatile: bool,
    },
}

/// Which cells an action reads or writes, in terms of its roles.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// Those with these arguments. Any past the end can be anything.
    Cells(Pattern),
    /// Those of `at` that lead from this entity out to its place.
    PlaceOf(Arg),
}

impl PlanGraph {
    pub(crate) fn new(program: &Program) -> Self {
        let (code, states) = (&program.code, program.schema.states.len());
        let mut plans = Self { settled: vec![true; states], ..Self::default() };
        (0..states).for_each(|state| _ = plans.graph.add_node(Part::State(StateId::at(state))));
        for (index, unit) in code.units.iter().enumerate() {
            if !matches!(unit.kind, UnitKind::Start | UnitKind::Test) {
                plans.unsettle(unit, program);
            }
            // A number or text parameter has no list of values to try.
            if unit.kind == UnitKind::Action && unit.join.roles.iter().all(|role| role.ty.can_be_cast()) {
                plans.add_action(UnitId::at(index), unit, program);
            }
        }
        plans
    }

    /// The actions that write a state, each as its node and unit, with the cells that it writes.
    pub fn writers(&self, state: StateId) -> impl Iterator<Item = (NodeIndex, UnitId, &Pattern)> {
        let edges = self.graph.edges_directed(NodeIndex::new(state.index()), Direction::Incoming);
        edges.filter_map(|edge| match (self.graph[edge.source()], edge.weight()) {
            (Part::Action { unit, .. }, Use::Cells(cells)) => Some((edge.source(), unit, cells)),
            _ => None,
        })
    }

    /// What an action's condition, cost and effects read.
    pub fn needs(&self, action: NodeIndex) -> impl Iterator<Item = (StateId, &Use)> {
        let edges = self.graph.edges_directed(action, Direction::Incoming);
        edges.map(|edge| (StateId::at(edge.source().index()), edge.weight()))
    }

    /// Whether no step or header writes a state once the story is set up.
    pub fn is_settled(&self, state: StateId) -> bool {
        self.settled[state]
    }

    fn unsettle(&mut self, unit: &Unit, program: &Program) {
        let steps = program.code.steps_of(unit);
        let lines = steps
            .iter()
            .filter_map(|step| if let Op::Apply(effects) = &step.op { Some(&**effects) } else { None });
        for effect in lines.chain([&*unit.effects]).flatten() {
            effect.writes(&[], program, |state, _| self.settled[state] = false);
        }
    }

    fn add_action(&mut self, id: UnitId, unit: &Unit, program: &Program) {
        let frame: Pattern = unit.join.roles.iter().map(|role| Arg::Slot(role.slot)).collect();
        let mut reads = Reads::default();
        reads.add_action(unit, &frame, program);
        let action = self.graph.add_node(Part::Action { unit: id, volatile: reads.volatile });
        for (state, cells) in reads.uses() {
            self.graph.add_edge(NodeIndex::new(state.index()), action, cells);
        }
        let mut link = |state: StateId, cells| {
            _ = self.graph.add_edge(action, NodeIndex::new(state.index()), Use::Cells(cells))
        };
        unit.effects.iter().for_each(|effect| effect.writes(&frame, program, &mut link));
        link(StateId::BEGUN, [Arg::Const(id.cell())].into_iter().collect());
        link(StateId::LED, [Arg::Const(id.cell()), Arg::Slot(Slot::SELF)].into_iter().collect());
        self.fills_things |= unit.effects.iter().any(|effect| match effect {
            Effect::Write(address, _, Operand::Cell(holder)) => {
                address.state == StateId::AT && may_be_thing(holder, unit, program)
            }
            _ => false,
        });
    }
}

impl Reads {
    /// What is read, in an order that is the same on every machine.
    pub fn uses(&self) -> Vec<(StateId, Use)> {
        let cells = self.cells.iter().filter(|(state, cells)| *state != StateId::AT || !cells.is_empty());
        let mut uses: Vec<_> = cells.map(|(state, cells)| (*state, Use::Cells(cells.clone()))).collect();
        uses.extend(self.placed.iter().map(|&entity| (StateId::AT, Use::PlaceOf(entity))));
        uses.sort_unstable();
        uses
    }
}

/// Whether a value can be a holder that is neither a place nor a character, and that held nothing before.
fn may_be_thing(value: &Expr, unit: &Unit, program: &Program) -> bool {
    let schema = &program.schema;
    let kind = match value {
        Expr::Const(NONE) | Expr::Place(_) => return false,
        Expr::Read(address) if address.state == StateId::AT => return false,
        Expr::Const(entity) => schema.entities.get(*entity as usize).map(|entity| Type::Entity(entity.kind)),
        Expr::Local(slot) => unit.join.roles.get(slot.index()).map(|role| role.ty),
        Expr::Read(address) => Some(schema.states[address.state].holds),
        Expr::Narrow(_, kind) => Some(Type::Entity(*kind)),
        _ => None,
    };
    !matches!(kind, Some(Type::Entity(kind)) if schema.is_a(kind, KindId::PLACE) || schema.is_a(kind, KindId::CHARACTER))
}
