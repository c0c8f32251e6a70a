//! The conditions that are watched from turn to turn, and which writes bear on each.

use std::ops::Range;
use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::ir::{
    Arg, Expr, Join, Op, Pattern, Pc, Reads, Role, Rule, Slot, StateId, Type, UnitId, UnitKind, Veil,
};
use rustc_hash::FxHashMap;

use super::census;
use crate::store::Roster;

/// The rules of a story, by order of name, and what each reads.
#[derive(Default)]
pub struct Rulebook {
    pub rules: Vec<(UnitId, Rule)>,
    /// One for each rule, then for each `always`, and then for each census.
    pub(super) watches: Vec<Watch>,
    /// Which of those are of an `always`.
    pub(super) always: Range<usize>,
    /// The watches of the conditions that plots wait for.
    pub(super) vigils: FxHashMap<Vigil, Watch>,
    /// The rules with `every`.
    pub(super) periodic: Vec<usize>,
    /// The rules that can change with no write, as they read the turn, a script or sight.
    pub(super) timed: Vec<usize>,
    /// The same of the `always` conditions.
    pub(super) timed_always: Vec<usize>,
    /// The rules whose conditions may be found to wait on time.
    pub(super) patient: Vec<usize>,
    /// By state, up to the last that is read.
    pub(super) readers: Vec<Readers>,
    /// The readers of characters' memories, as if those were a state of one argument.
    pub(super) recallers: Readers,
    /// Whether any trace can come to a belief.
    pub(super) traces_minds: bool,
}

/// A condition, with the parameters for which it is judged.
pub(super) struct Watch {
    pub slots: u32,
    /// The part that reads no parameter, and whether that can change with no write.
    pub shared: Expr,
    pub shared_drifts: bool,
    /// The rest, starting from each parameter in turn, and whether that can.
    pub joins: Vec<Join>,
    pub drifts: bool,
    /// The slot of the first parameter.
    pub first: usize,
    /// Whether it runs a script or the like, so that nothing is known of what it reads.
    pub is_opaque: bool,
    /// Whether judging a binding can go wrong.
    pub can_fail: bool,
    pub censuses: Vec<Census>,
    /// None if tracing would tell no more than its patterns do, or could miss something.
    pub tracing: Option<Tracing>,
}

/// A condition that a plot can wait for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Vigil {
    When(UnitId),
    Until(Pc),
}

/// A `count` or `any` that reads nothing from outside itself, so that its matches can be kept.
pub(super) struct Census {
    /// Its selector's own copy of its name, which tells it from all others.
    pub name: Arc<str>,
    pub watch: usize,
    pub is_any: bool,
    /// Whether it stands outside the shared part.
    pub is_in_joins: bool,
}

/// What is noted as a binding is judged.
pub(super) struct Tracing {
    /// The states that are read at cells which no parameter names.
    pub states: Vec<StateId>,
    /// Whether a selector goes through all of a kind.
    pub scans: bool,
    /// Whether a belief may be read.
    pub is_minded: bool,
}

/// A watch, and the cells of one state that it reads.
pub(super) struct Reader {
    pub watch: usize,
    pub pattern: Pattern,
    pub part: Part,
}

/// What a write to a reader's cells leaves to be judged again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Shared,
    /// The bindings that the pattern names, or else all.
    Bindings,
    /// All bindings, unless they have been traced.
    Untraced,
}

/// The readers of one state. Those whose first argument is constant are filed under that.
#[derive(Default)]
pub(super) struct Readers {
    pub open: Vec<Reader>,
    pub by_first: FxHashMap<i64, Vec<Reader>>,
    /// Whether a trace may note its cells, and whether it is a connector with a list of holders for each value.
    pub is_traced: bool,
    pub lists_holders: bool,
}

impl Readers {
    fn add(&mut self, watch: usize, pattern: Pattern, part: Part) {
        match pattern.first() {
            Some(&Arg::Const(first)) => self.by_first.entry(first).or_default(),
            _ => &mut self.open,
        }
        .push(Reader { watch, pattern, part });
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.by_first.is_empty()
    }
}

impl Rulebook {
    pub fn new(program: &Program, units: Vec<UnitId>) -> Self {
        let (mut book, code) = (Self::default(), &program.code);
        let (first_census, mut selectors) = (units.len() + code.always.len(), Vec::new());
        let mut count = |join: &Join| {
            let found = census::find(join, program).into_iter().map(|(role, slots, census)| {
                selectors.push((role, slots));
                Census { watch: first_census + selectors.len() - 1, ..census }
            });
            found.collect()
        };
        for (index, id) in units.into_iter().enumerate() {
            let (unit, rule) = (&code.units[id], code.units[id].rule.unwrap_or(Rule::Becomes));
            let is_periodic = matches!(rule, Rule::Every(_));
            let waits = book.watch(&unit.join, unit.slots, count(&unit.join), !is_periodic, program);
            let watch = &book.watches[index];
            book.periodic.extend(is_periodic.then_some(index));
            book.timed.extend((watch.drifts || watch.shared_drifts).then_some(index));
            book.patient.extend((waits && !is_periodic && !watch.is_opaque).then_some(index));
            book.rules.push((id, rule));
        }
        for (index, always) in (book.rules.len()..).zip(&code.always) {
            let join = alone(&always.condition);
            book.watch(&join, always.slots, count(&join), false, program);
            book.timed_always.extend(book.watches[index].shared_drifts.then_some(index));
        }
        for (vigil, join, slots) in vigils(program) {
            let mut reads = Reads::of_join(&join, program);
            reads.cells.insert((StateId::GONE, Pattern::new()));
            if !reads.opaque {
                // Whether a census is found to wait on time would depend on how much of it was stale.
                let censuses = if may_wait(&reads) { Vec::new() } else { count(&join) };
                let may_trace =
                    censuses.is_empty() && reads.cells.iter().all(|cell| is_noted(cell.0, &reads, program));
                let states = reads.cells.iter().map(|cell| cell.0).collect();
                let tracing = may_trace.then(|| book.tracing(states, &reads, program)).flatten();
                book.vigils.insert(vigil, Watch { slots, censuses, tracing, ..Watch::of(join.first) });
            }
        }
        book.always = book.rules.len()..first_census;
        for (role, slots) in selectors {
            let join = Join { first: Expr::TRUE, roles: [role].into(), kind: UnitKind::Rule };
            book.watch(&join, slots, Vec::new(), true, program);
        }
        book
    }

    /// Adds a watch, and says whether it may be found to wait on time.
    fn watch(
        &mut self,
        join: &Join,
        slots: u32,
        mut censuses: Vec<Census>,
        may_trace: bool,
        program: &Program,
    ) -> bool {
        let (index, schema) = (self.watches.len(), &program.schema);
        let rest = Join { first: Expr::TRUE, roles: join.roles.clone(), kind: join.kind };
        let (own, mut shared) = (Reads::of_join(&rest, program), Reads::default());
        shared.add(&join.first, &[], program);
        let is_opaque = own.opaque || shared.opaque;
        censuses.retain(|_| !is_opaque);

        let is_named = |arg: &Arg| matches!(arg, Arg::Slot(_));
        let is_loose = |pattern: &[Arg], length: usize| {
            !pattern.iter().any(is_named)
                && (pattern.len() < length || !pattern.iter().all(|arg| matches!(arg, Arg::Const(_))))
        };
        let (mut states, mut is_wide) = (Vec::new(), own.drifts);
        for (state, pattern) in &own.cells {
            let is_traced =
                is_noted(*state, &own, program) && is_loose(pattern, schema.states[*state].args.len());
            states.extend(is_traced.then_some(*state));
            let part = if is_traced { Part::Untraced } else { Part::Bindings };
            self.readers_of(*state).add(index, pattern.clone(), part);
        }
        for &who in &own.believers {
            let is_traced = is_loose(&[who], 1);
            is_wide |= is_traced;
            self.recallers.add(
                index,
                [who][..].into(),
                if is_traced { Part::Untraced } else { Part::Bindings },
            );
        }
        let is_worth_tracing = may_trace && !is_opaque && (is_wide || !states.is_empty());
        let tracing = is_worth_tracing.then(|| self.tracing(states, &own, program)).flatten();
        self.traces_minds |= tracing.is_some() && own.minded;

        // The bindings do not look inside a census, so it is for the shared part to notice that one may have changed.
        if censuses.iter().any(|census| census.is_in_joins) {
            let selectors = census::find(&rest, program).into_iter();
            selectors.for_each(|(role, ..)| shared.add(&Expr::Count(Box::new(role)), &[], program));
        }
        for (state, pattern) in &shared.cells {
            self.readers_of(*state).add(index, pattern.clone(), Part::Shared);
        }
        shared.believers.iter().for_each(|&who| self.recallers.add(index, [who][..].into(), Part::Shared));

        let mut joins: Vec<_> = (1..rest.roles.len()).map(|role| rest.starting_from(role, program)).collect();
        joins.insert(0, rest);
        self.watches.push(Watch {
            slots,
            shared: join.first.clone(),
            shared_drifts: shared.drifts,
            joins,
            drifts: own.drifts || is_opaque,
            first: join.roles.first().map_or(0, |role| role.slot.index()),
            is_opaque,
            can_fail: own.calculates,
            censuses,
            tracing,
        });
        may_wait(&own) || may_wait(&shared)
    }

    /// What it takes to trace the reading of some states, unless a trace could miss something.
    fn tracing(&mut self, mut states: Vec<StateId>, reads: &Reads, program: &Program) -> Option<Tracing> {
        let is_ever_known = |state| program.code.known.iter().any(|known| known.state == state);
        if reads.spatial || reads.supposes && reads.cells.iter().any(|cell| is_ever_known(cell.0)) {
            return None;
        }
        states.extend([StateId::BEGUN, StateId::LED, StateId::JOINED].into_iter().filter(|_| reads.since));
        states.extend(reads.minded.then_some(StateId::AT));
        states.sort_unstable();
        states.dedup();
        for &state in &states {
            let (readers, schema) = (self.readers_of(state), &program.schema);
            readers.is_traced = true;
            readers.lists_holders = schema.is_relation(state) && schema.states[state].args.len() == 1;
        }
        Some(Tracing { states, scans: reads.scans, is_minded: reads.minded })
    }

    fn readers_of(&mut self, state: StateId) -> &mut Readers {
        self.readers.resize_with(self.readers.len().max(state.index() + 1), Readers::default);
        &mut self.readers[state]
    }
}

/// Whether a trace sees each reading of a state. The list of the arguments that a goal is wanted with is not read through
/// a view, nor is what is common knowledge within a belief.
fn is_noted(state: StateId, reads: &Reads, program: &Program) -> bool {
    let state = &program.schema.states[state];
    (state.record.is_none() || state.args.len() == 1) && !(reads.supposes && state.veil == Veil::Common)
}

/// Whether some conditions may be found to wait on time.
fn may_wait(reads: &Reads) -> bool {
    reads.drifts || reads.cells.iter().any(|cell| matches!(cell.0, StateId::FELT | StateId::SHIFT))
}

/// A condition as a join with no roles.
fn alone(condition: &Expr) -> Join {
    Join { first: condition.clone(), roles: Box::default(), kind: UnitKind::Rule }
}

/// The conditions that plots can wait for, each with the size of its frame. One that draws must be asked in every turn.
fn vigils(program: &Program) -> Vec<(Vigil, Join, u32)> {
    let mut vigils = Vec::new();
    for (index, unit) in program.code.units.iter().enumerate() {
        if unit.kind == UnitKind::Plot && unit.join.conditions().next().is_some() {
            vigils.push((Vigil::When(UnitId::at(index)), unit.join.clone(), unit.slots));
        }
        let can_wait = matches!(unit.kind, UnitKind::Plot | UnitKind::Ticket);
        for step in (unit.steps.start.index()..unit.steps.end.index()).take_while(|_| can_wait) {
            if let Op::WaitUntil(condition) = &program.code.steps[step].op
                && !condition.contains(&|part| matches!(part, Expr::Random(..) | Expr::Chance(_)))
            {
                vigils.push((Vigil::Until(Pc::at(step)), alone(condition), unit.slots));
            }
        }
    }
    vigils
}

impl Watch {
    /// That of a condition of which nothing is known.
    fn of(shared: Expr) -> Self {
        let (slots, shared_drifts, joins, drifts, first, is_opaque, can_fail, censuses, tracing) =
            Default::default();
        Self { slots, shared, shared_drifts, joins, drifts, first, is_opaque, can_fail, censuses, tracing }
    }

    /// Whether its bindings have anything in common that is worked out once for all.
    pub fn shares(&self) -> bool {
        self.shared.constant().is_none() || !self.censuses.is_empty()
    }

    /// The join that starts from a parameter.
    pub fn join_from(&self, slot: Slot) -> &Join {
        &self.joins[slot.index() - self.first]
    }

    /// Every value of its first parameter.
    pub fn all(&self, roster: &Roster, program: &Program) -> Vec<(Slot, i64)> {
        match self.joins[0].roles.first() {
            Some(&Role { slot, ty: Type::Entity(kind), .. }) => {
                roster.members(kind).iter().map(|&entity| (slot, entity.into())).collect()
            }
            Some(&Role { slot, ty: Type::Word(scale), .. }) => {
                (0..program.schema.scales[scale].words.len() as i64).map(|word| (slot, word)).collect()
            }
            _ => Vec::new(),
        }
    }
}
