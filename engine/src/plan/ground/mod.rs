//! Turns the actions that matter to a goal into a task.
//!
//! A grounding depends on nothing but its [`Setting`] and the states that it lists as folded, so one that is kept
//! is the very one that would be made anew.

mod action;
mod bounds;
mod closed;
mod condition;
mod grounder;
mod leaning;
mod scope;

pub use closed::Closed;
use plotwright_dsl::Program;
use plotwright_dsl::base::limits;
use plotwright_dsl::ir::{Arg, Expr, KindId, NONE, Pattern, Reads, State, StateId, Type, UnitId, Veil};
use rustc_hash::FxHashMap;
pub use scope::{Cells, Kinds};

use self::grounder::{Draft, Grounder};
use self::scope::Scope;
use super::basis::Basis;
use super::search::{Change, Domain, Field, Operator, Task};
use crate::eval::View;
use crate::store::Key;

/// Stands for the actor in a grounding that all of one kind share. No entity has this number.
pub const ACTOR: i64 = limits::ENTITIES as i64 + 1;

/// All that a grounding is made for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Setting {
    pub aim: u32,
    /// The slots that the goal reads, the actor or [`ACTOR`] first; `none` for the rest.
    pub frame: Key,
    /// The actor's kind.
    pub kind: KindId,
    /// Whether something whose place matters is inside a thing.
    pub is_boxed: bool,
    pub limits: Limits,
}

/// How far one action is taken apart before it is left open.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limits {
    pub operators: usize,
    pub steps: usize,
}

/// A task, with what its numbers stand for.
pub struct Grounding {
    pub task: Task,
    /// The cells that have a field in a state, in order.
    pub variables: Vec<Variable>,
    /// What each operator does, by its source.
    pub deeds: Vec<Deed>,
    /// The other cells that matter and that open operators may write. A state has one more word for those.
    pub spills: Vec<Cells>,
    /// The states of which any cell matters, in order.
    pub matters: Vec<StateId>,
    /// All that a search reads.
    pub basis: Basis,
    /// The states whose values are built in, each with its stamp.
    pub folded: Vec<(StateId, u64)>,
    /// The entities of the actor's kind that it speaks of, and that [`ACTOR`] therefore cannot stand for.
    pub named: Vec<i64>,
    /// The entities whose place it takes to be no thing's inside.
    pub placed: Vec<Arg>,
    /// Whether wider limits would make no difference.
    pub is_complete: bool,
    /// Present if no search of it needs the evaluator.
    pub closed: Option<Closed>,
    /// If it is closed, can vouch for a plan, and has only variables that are the actor's own and that the actor knows,
    /// the other states that it rests on.
    pub footing: Option<Vec<StateId>>,
    /// Tells it from every other that its keeper has made.
    pub serial: u64,
}

/// A cell that is part of a search's states.
pub struct Variable {
    pub state: StateId,
    pub key: Key,
    pub field: Field,
    pub holds: Type,
    /// Whether it is common knowledge, and has the actor that all share for its one argument.
    pub is_plain: bool,
}

/// The action behind an operator.
#[derive(Default)]
pub struct Deed {
    pub action: UnitId,
    /// What is known of its roles, the actor first.
    pub roles: Pattern,
    /// How many of the first roles make a difference to what it does and costs.
    pub telling: usize,
    pub route: Option<Route>,
}

/// An open action that takes a step along a relation, and whose other effects are plain.
#[derive(Clone, Copy)]
pub struct Route {
    pub state: StateId,
    /// What it may lead to.
    pub kind: KindId,
    /// The variables that it starts from and that it sets.
    pub from: u32,
    pub to: u32,
    /// Which of the action's conditions is the relation.
    pub link: usize,
    /// Whether the evaluator is needed for its other conditions or its cost.
    pub is_judged: bool,
}

impl Grounding {
    pub fn new(program: &Program, view: &impl View, setting: &Setting, goal: &Expr) -> Self {
        let kinds = Kinds { program, roster: &view.store().roster, actor: setting.kind };
        let frame: Pattern = setting.frame.iter().copied().map(Arg::Const).collect();
        let mut reads = Reads::default();
        reads.add(goal, &frame, program);
        let scope = Scope::new(kinds, setting, &reads);
        let mut grounder = Grounder::new(view, &scope, setting.frame[0], setting.limits);
        grounder.goal(goal, &frame);
        scope.actions().for_each(|(action, roles)| grounder.action(action, roles));

        // The scope has compared the actor with each constant that an action writes or that anything reads.
        let states = || scope.wanted.keys().copied();
        let wanted = || {
            states().flat_map(|state| scope.wanted[&state].iter().map(move |cells| (state, cells.clone())))
        };
        let written = states().flat_map(|state| program.plans.writers(state)).flat_map(|it| it.2.clone());
        let given = scope.actions().flat_map(|it| it.1.clone()).chain(frame);
        for arg in wanted().flat_map(|it| it.1).chain(written).chain(given) {
            if let Arg::Const(value) = arg {
                grounder.name(value);
            }
        }

        let (operators, deeds, open) = resolve(&mut grounder);
        let Grounder { cells, folded, named, is_complete, .. } = grounder;
        let state = |cell: &(StateId, Key)| &program.schema.states[cell.0];
        let domains: Vec<_> = cells
            .iter()
            .map(|cell| Variable::domain(state(cell)))
            .chain(open.iter().map(|_| Domain::Bit))
            .collect();
        let task = Task::new(&domains, operators);
        let spills: Vec<_> = open
            .into_iter()
            .zip(&task.fields[cells.len()..])
            .filter_map(|(cells, field)| field.and(Some(cells)))
            .collect();
        let is_common = |state: StateId| program.schema.states[state].veil == Veil::Common;
        let variable = |(cell, field): (&(StateId, Key), &Option<Field>)| {
            let (holds, is_plain) = (state(cell).holds, cell.1[..] == [ACTOR] && is_common(cell.0));
            Some(Variable { state: cell.0, key: cell.1.clone(), field: (*field)?, holds, is_plain })
        };
        let mut variables: Vec<_> = cells.iter().zip(&task.fields).filter_map(variable).collect();
        variables.sort_unstable_by(|a, b| (a.state, &a.key).cmp(&(b.state, &b.key)));
        let mut matters: Vec<_> =
            variables.iter().map(|it| it.state).chain(spills.iter().map(|it| it.0)).collect();
        matters.sort_unstable();
        matters.dedup();
        let folded: Vec<_> = folded.into_iter().map(|state| (state, view.stamp(state))).collect();
        let basis = Basis::new(wanted(), scope.volatile);
        let closed =
            Closed::new(&task, &deeds, kinds).filter(|_| spills.is_empty() && scope.placed.is_empty());
        let is_own = |it: &Variable| it.is_plain || (it.state, &it.key[..]) == (StateId::AT, &[ACTOR]);
        let footing = (closed.as_ref())
            .filter(|closed| closed.vouches() && variables.iter().all(is_own))
            .map(|closed| folded.iter().map(|it| it.0).chain(closed.maps.iter().copied()).collect::<Vec<_>>())
            .filter(|states| states.iter().copied().all(is_common));
        Self {
            closed,
            footing,
            serial: 0,
            task,
            variables,
            deeds,
            spills,
            matters,
            basis,
            folded,
            named,
            placed: scope.placed.clone(),
            is_complete,
        }
    }

    /// Whether what is built in is still so.
    #[inline]
    pub fn is_current(&self, view: &impl View) -> bool {
        self.folded.iter().all(|&(state, stamp)| view.stamp(state) == stamp)
    }
}

impl Route {
    /// Whether a step along it may lead to an entity that is linked to its start.
    #[inline]
    pub fn can_end_at(self, end: i64, view: &impl View) -> bool {
        view.store().roster.is_a(end, self.kind) && view.get(StateId::GONE, &[end]) == 0
    }
}

impl Variable {
    fn domain(state: &State) -> Domain {
        if state.holds == Type::Bool { Domain::Bit } else { Domain::Word(state.range.0..=state.range.1) }
    }
}

/// Turns the drafts' patterns into variables. Each pattern that is written and is not one cell gets a variable
/// of its own, after the rest, which stands for its other cells; those patterns are given last.
fn resolve<V: View>(grounder: &mut Grounder<V>) -> (Vec<Operator>, Vec<Deed>, Vec<Cells>) {
    let (scope, mut drafts) = (grounder.scope, std::mem::take(&mut grounder.drafts));
    let only_cell = |(state, cells): &Cells| {
        let known =
            cells.iter().filter_map(|arg| if let Arg::Const(value) = *arg { Some(value) } else { None });
        let key: Key = known.collect();
        (key.len() == scope.kinds.program.schema.states[*state].args.len() && !key.contains(&NONE))
            .then_some(key)
    };
    let reads = |draft: &Draft| {
        let either = draft
            .reads
            .uses()
            .into_iter()
            .flat_map(|(state, cells)| scope.cells(&cells, &[]).map(move |cells| ((state, cells), None)));
        let all = either.chain(draft.leanings.iter().map(|(cells, up)| (cells.clone(), Some(*up))));
        all.filter(|((state, cells), _)| scope.changes(*state, cells)).collect::<Vec<_>>()
    };
    let (reads, mut open): (Vec<_>, _) = (drafts.iter().map(reads).collect(), Vec::new());
    for (cells, _) in reads.iter().flatten() {
        if let Some(key) = only_cell(cells) {
            grounder.variable(cells.0, key);
        }
    }
    for (cells, _) in drafts.iter().flat_map(|draft| &draft.writes) {
        if only_cell(cells).map(|key| grounder.variable(cells.0, key)).is_none() && !open.contains(cells) {
            open.push(cells.clone());
        }
    }
    let mut by_state = FxHashMap::<StateId, Vec<(u32, Pattern)>>::default();
    let known =
        grounder.cells.iter().map(|(state, key)| (*state, key.iter().copied().map(Arg::Const).collect()));
    for (variable, (state, cells)) in (0_u32..).zip(known.chain(open.iter().cloned())) {
        by_state.entry(state).or_default().push((variable, cells));
    }
    let matching = |cells: Cells| {
        let count = if only_cell(&cells).is_some() { 1 } else { usize::MAX };
        by_state
            .get(&cells.0)
            .into_iter()
            .flatten()
            .filter(move |it| scope.kinds.overlap(&it.1, &cells.1))
            .map(|it| it.0)
            .take(count)
    };
    for ((source, Draft { operator, writes, .. }), reads) in (0..).zip(&mut drafts).zip(reads) {
        operator.source = source;
        if !operator.judged {
            let tests = &operator.tests;
            operator.changes.retain(|&(variable, change)| {
                !tests
                    .iter()
                    .any(|test| test.variable == variable && test.only().map(Change::Set) == Some(change))
            });
            continue;
        }
        for (cells, up) in reads {
            operator.reads.extend(matching(cells).map(|variable| (variable, up)));
        }
        for (cells, change) in writes.drain(..) {
            operator.changes.extend(matching(cells).map(|variable| (variable, change)));
        }
    }
    let (operators, deeds) = drafts.into_iter().map(|draft| (draft.operator, draft.deed)).unzip();
    (operators, deeds, open)
}
