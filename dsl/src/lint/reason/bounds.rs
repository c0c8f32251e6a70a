//! What declarations alone say of the values of kinds, state and locals.

use rustc_hash::FxHashMap;

use super::cells::Cells;
use crate::ir::{
    Arg, Effect, Expr, KindId, Loop, MoldId, NONE, Op, Operand, Program, Slot, StateId, Type, UnitId,
    UnitKind,
};
use crate::lint::mentions::{Mentions, Owner};
use crate::lint::scripts::Scripts;

/// A set with more ranges than this has the gaps between them filled, which keeps every step short.
pub const MOST_RANGES: usize = 128;

/// The members of each kind, and the locals of each frame.
pub struct Bounds<'a> {
    pub program: &'a Program,
    pub kinds: Vec<Members>,
    locals: FxHashMap<(UnitId, Slot), Local<'a>>,
    /// The entity of each mold that has only one.
    sole: FxHashMap<MoldId, i64>,
}

/// The entities of a kind. One cell past the declared ones stands for all that are spawned of each kind.
pub struct Members {
    pub cells: Cells,
    /// Whether `cells` has no others.
    pub exact: bool,
    /// How many there are, unless more can be spawned.
    pub count: Option<usize>,
}

/// A role, parameter or local.
#[derive(Clone, Copy)]
pub struct Local<'a> {
    pub name: &'a str,
    pub ty: Type,
    pub may_be_none: bool,
    /// Whether it can turn out to be any value of its type, and not just what its callers pass.
    pub free: bool,
    /// The value of a `let` that is never changed.
    pub value: Option<&'a Expr>,
}

impl Local<'_> {
    /// A slot of which nothing is known.
    const UNKNOWN: Self = Self { name: "", ty: Type::Unknown, may_be_none: true, free: false, value: None };
}

impl<'a> Bounds<'a> {
    pub fn new(program: &'a Program, mentions: &Mentions<'a>, scripts: &Scripts) -> Self {
        let (schema, code) = (&program.schema, &program.code);
        let mut bounds = Self {
            program,
            kinds: members(program, scripts),
            locals: FxHashMap::default(),
            sole: schema.sole_entities().collect(),
        };
        (0..code.units.len()).for_each(|unit| bounds.add_locals(UnitId::at(unit)));
        for &(owner, effect) in &mentions.effects {
            if let (Effect::Rebind(slot, ..), Some(unit)) = (effect, owner.unit(program))
                && let Some(local) = bounds.locals.get_mut(&(host(program, unit), *slot))
            {
                (local.value, local.free) = (None, false);
            }
        }
        bounds
    }

    fn add_locals(&mut self, id: UnitId) {
        let program = self.program;
        let (unit, frame) = (&program.code.units[id], host(program, id));
        for own in &unit.locals {
            let op = own.bound.map(|pc| &program.code.steps[pc].op);
            let value = match op {
                Some(Op::Let(_, value)) if let Operand::Cell(value) = &**value => Some(value),
                _ => None,
            };
            let free = matches!(op, Some(Op::Pick(_) | Op::Option(_)))
                || matches!(op, Some(Op::Loop(sort)) if matches!(**sort, Loop::Each(_)));
            let local = Local {
                name: program.schema.names.folded(own.name),
                ty: own.ty,
                may_be_none: true,
                free,
                value,
            };
            self.locals.insert((frame, own.slot), local);
        }
        let is_passed = matches!(unit.kind, UnitKind::Ticket | UnitKind::Goal | UnitKind::On);
        for role in &unit.join.roles {
            // Whoever runs a unit leads it, so only a lead that names a kind of its own is meant for each of that kind.
            let is_runner =
                role.slot == Slot::SELF && (unit.kind != UnitKind::Scene || role.ty == Type::CHARACTER);
            let free = !matches!(role.ty, Type::Entity(_)) || !is_passed && !is_runner;
            let local = Local {
                name: &role.name,
                ty: role.ty,
                may_be_none: role.optional || is_passed,
                free,
                value: None,
            };
            self.locals.insert((frame, role.slot), local);
        }
        if matches!(unit.kind, UnitKind::Ticket | UnitKind::Goal | UnitKind::On) {
            let ty = if unit.kind == UnitKind::Ticket { Type::ENTITY } else { Type::CHARACTER };
            self.locals.insert((frame, Slot::SELF), Local { name: "self", ty, ..Local::UNKNOWN });
        }
    }

    /// A slot of a unit's frame.
    pub fn local(&self, unit: Option<UnitId>, slot: Slot) -> Local<'a> {
        let known = unit.and_then(|unit| self.locals.get(&(host(self.program, unit), slot)));
        known.copied().unwrap_or(Local::UNKNOWN)
    }

    /// Whose entity lines these are.
    pub fn subject(&self, owner: Owner) -> Option<Arg> {
        let Owner::Mold(mold) = owner else { return None };
        Some(
            self.sole
                .get(&mold)
                .map_or(Arg::Kind(self.program.code.molds[mold].kind), |&own| Arg::Const(own)),
        )
    }

    /// The values of a type, without `none`.
    pub fn of_type(&self, ty: Type) -> Cells {
        match ty {
            Type::Bool => Cells::range(0, 1),
            Type::Number(_) => Cells::numbers(),
            Type::Word(scale) => Cells::range(0, self.program.schema.scales[scale].words.len() as i64 - 1),
            Type::Entity(kind) => self.kinds[kind].cells.clone(),
            _ => Cells::all().without_none(),
        }
    }

    /// All that a state may be given.
    pub fn of_state(&self, id: StateId) -> Cells {
        let state = &self.program.schema.states[id];
        match state.holds {
            Type::Bool => Cells::range(0, 1),
            Type::Number(_) => Cells::range(state.range.0, state.range.1).or_none(state.default == NONE),
            ty => self.of_type(ty).or_none(true),
        }
    }

    /// The kind of an argument that is an entity, and then each kind that that is a sort of.
    pub fn lineage(&self, arg: Arg, ty: Type) -> &'a [KindId] {
        let schema = &self.program.schema;
        let kind = match (arg, ty) {
            (Arg::Kind(kind), _) => Some(kind),
            (Arg::Const(cell), Type::Entity(_)) => {
                schema.entities.get(cell as usize).map(|entity| entity.kind)
            }
            _ => None,
        };
        kind.map_or(&[], |kind| &schema.kinds[kind].lineage)
    }

    /// Whether two arguments can be the same.
    pub fn overlap(&self, a: Arg, b: Arg, ty: Type) -> bool {
        let includes =
            |outer, inner| matches!(outer, Arg::Kind(kind) if self.lineage(inner, ty).contains(&kind));
        a == b || a == Arg::Any || b == Arg::Any || includes(a, b) || includes(b, a)
    }
}

/// The unit in whose frame another runs: an interaction's scene, or else itself.
pub fn host(program: &Program, unit: UnitId) -> UnitId {
    program.code.units[unit].interaction.as_ref().map_or(unit, |own| own.scene)
}

fn members(program: &Program, scripts: &Scripts) -> Vec<Members> {
    let schema = &program.schema;
    let mut spawned: Vec<_> = schema
        .kinds
        .iter()
        .map(|kind| scripts.calls("spawn") && scripts.may_name(&kind.name, &["spawn"]))
        .collect();
    program.code.molds.iter().filter(|mold| mold.spawn.is_some()).for_each(|mold| spawned[mold.kind] = true);
    let mut lists = vec![(Vec::new(), Some(0)); schema.kinds.len()];
    let mut first = 0;
    for run in schema.entities.chunk_by(|a, b| a.kind == b.kind) {
        for &kind in &schema.kinds[run[0].kind].lineage {
            let (ranges, count) = &mut lists[kind];
            ranges.push((first, first + run.len() as i64 - 1));
            *count = count.map(|count| count + run.len());
        }
        first += run.len() as i64;
    }
    for (own, cell) in schema.kinds.iter().zip(first..).filter(|(own, _)| spawned[own.lineage[0]]) {
        for &kind in &own.lineage {
            lists[kind].0.push((cell, cell));
            lists[kind].1 = None;
        }
    }
    let members = |(ranges, count): (Vec<_>, _)| {
        let cells = Cells::from_iter(ranges);
        let exact = cells.ranges().len() <= MOST_RANGES;
        Members { cells: if exact { cells } else { cells.filled() }, exact, count }
    };
    lists.into_iter().map(members).collect()
}
