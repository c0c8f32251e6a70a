//! Which cells a condition can read, so that a write need only disturb those that depend on it.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{
    Address, Comparison, DefineId, Effect, Expr, Join, KindId, Matter, Operand, Program, Role, Slot, Social,
    Source, StateId, Trait, Type, Unit, Veil, Who,
};

/// The cells that some conditions can read.
#[derive(Debug, Default)]
pub struct Reads {
    /// Each state, with what is known of its arguments. Those past the end of the list can be anything.
    pub cells: FxHashSet<(StateId, Pattern)>,
    /// Whether they also depend on the turn, a belief or a script, and so can change with no write at all.
    pub volatile: bool,
    /// Whether that is so even while the `believers` learn and forget nothing.
    pub drifts: bool,
    /// The characters of whom they read beliefs that rest on memory alone.
    pub believers: FxHashSet<Arg>,
    /// Whether an action has a `cooldown`, which `volatile` leaves out: once over, it stays so until the action begins.
    pub cools: bool,
    /// Whether they ask what anyone believes.
    pub minded: bool,
    /// Whether they run a script, or judge something by a character's beliefs that takes more than reading cells.
    pub opaque: bool,
    /// Whether they judge anything but a statement by a character's beliefs.
    pub supposes: bool,
    /// Whether they ask how long it is since something began. `cells` leaves out the records that say.
    pub since: bool,
    /// Whether a selector of theirs goes through all the entities of a kind.
    pub scans: bool,
    /// Whether they do any arithmetic, which can go wrong.
    pub calculates: bool,
    /// Whether they depend on where anything stands on a map.
    pub spatial: bool,
    /// The entities whose place they read. For that, `cells` has `at` with no arguments.
    pub placed: FxHashSet<Arg>,
    followed: FxHashSet<(DefineId, Pattern)>,
    qualities: FxHashSet<i64>,
    /// The axes of mood whose `voice` lines have been followed.
    pub(super) temperaments: FxHashSet<i64>,
}

/// What is known of each argument of a cell, or of each slot of a frame.
pub type Pattern = SmallVec<[Arg; 2]>;

/// What is known of one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Arg {
    /// It is this cell.
    Const(i64),
    /// It is this role or parameter of the unit.
    Slot(Slot),
    /// It is an entity of this kind.
    Kind(KindId),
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
            // A word is never removed, and an entity that is must not be taken for one.
            if matches!(role.ty, Type::Entity(_)) {
                reads.cell(StateId::GONE, [Arg::Slot(role.slot)]);
            }
            reads.add(&role.filter, &frame, program);
            reads.add(&role.then, &frame, program);
        }
        reads
    }

    /// Adds what an action's condition, cost and effects read, given what is known of its roles.
    pub fn add_action(&mut self, unit: &Unit, roles: &[Arg], program: &Program) {
        roles.iter().for_each(|&role| self.cell(StateId::GONE, [role]));
        for condition in unit.join.conditions() {
            match condition {
                Expr::Clock(Comparison::AtLeast, sides)
                    if let [Expr::Since(_, Who::Anyone | Who::Lead), turns] = &**sides =>
                {
                    self.cools = true;
                    self.add(turns, roles, program);
                }
                _ => self.add(condition, roles, program),
            }
        }
        if let Some(active) = program.code.active {
            self.add(&Expr::Define(active, [Expr::Local(Slot::SELF)].into()), roles, program);
        }
        unit.action.iter().for_each(|action| self.add(&action.cost, roles, program));
        unit.effects.iter().for_each(|effect| self.add_effect(effect, roles, program));
    }

    /// Adds what an expression reads, given what is known of the first slots of its frame.
    pub fn add(&mut self, expr: &Expr, frame: &[Arg], program: &Program) {
        let known = |args: &[Expr]| args.iter().map(|arg| Arg::of(arg, frame)).collect::<Pattern>();
        let operands = expr.operands();
        match expr {
            Expr::Read(address) => self.cell(address.state, known(operands)),
            Expr::Arithmetic(..) => self.calculates = true,
            Expr::Exists(_) => self.cell(StateId::GONE, known(operands)),
            Expr::Some(role) | Expr::Count(role) => {
                let mut frame = Pattern::from_slice(frame);
                frame.resize(frame.len().max(role.slot.index() + 1), Arg::Any);
                frame[role.slot.index()] = Arg::any(role);
                self.cell(StateId::GONE, [Arg::any(role)]);
                self.scans |=
                    matches!((role.ty, &role.source), (Type::Entity(_), Source::All | Source::Near(_)));
                return self.add(&role.filter, &frame, program);
            }
            Expr::Place(entity) => self.place(Arg::of(entity, frame)),
            Expr::Space(super::Spatial::Fading, _) => self.positions(&[], program),
            Expr::Space(..) => self.positions(&known(operands), program),
            Expr::Turn | Expr::Since(..) | Expr::Script(..) => {
                (self.volatile, self.drifts) = (true, true);
                self.since |= matches!(expr, Expr::Since(..));
                self.opaque |= matches!(expr, Expr::Script(..));
            }
            Expr::Belief(..) | Expr::Supposes(_) => {
                (self.volatile, self.minded) = (true, true);
                match expr {
                    Expr::Belief(_, shape, _) if rests_on_memory(shape.matter, program) => {
                        self.believers.insert(Arg::of(&operands[0], frame));
                    }
                    _ => self.drifts = true,
                }
                if let Expr::Supposes(parts) = expr {
                    self.supposes = true;
                    self.opaque |= parts[1].contains(&is_derived);
                }
                if let Expr::Belief(_, shape, _) = expr
                    && let Some(knowledge) = shape.knowledge(&program.schema)
                {
                    self.cell(knowledge, known(operands));
                }
            }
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
            Expr::Ambiance(who, quality) => self.ambiance(Arg::of(who, frame), *quality, program),
            Expr::Social(Social::Attitude, _) => self.attitude(known(operands), program),
            Expr::Social(Social::Mood(axis), who) => self.mood(Arg::of(&who[0], frame), *axis, program),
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

    /// Adds what is read to work an effect out.
    pub fn add_effect(&mut self, effect: &Effect, frame: &[Arg], program: &Program) {
        effect.arguments().iter().for_each(|argument| self.add(argument, frame, program));
        self.add_social_effect(effect, frame, program);
        match effect {
            Effect::Write(.., Operand::Cell(value)) | Effect::Wants(.., value) => {
                self.add(value, frame, program)
            }
            Effect::Emit(_, values) => {
                self.place(Arg::of(&values[0], frame));
                self.positions(&[], program);
            }
            _ => {}
        }
    }

    fn ambiance(&mut self, who: Arg, quality: i64, program: &Program) {
        self.place(who);
        self.spatial |= program.schema.axes.is_some();
        self.cell(StateId::FELT, [who, Arg::Const(quality)]);
        if !self.qualities.insert(quality) {
            return;
        }
        for &(mold, source) in program.qualities.sources(quality) {
            self.place(source);
            for (quirk, guard) in &program.code.molds[mold].traits {
                if let Trait::Ambiance(own, amount) = quirk
                    && *own == quality
                {
                    self.add(amount, &[source], program);
                    self.add(guard, &[source], program);
                }
            }
        }
    }

    pub(super) fn place(&mut self, entity: Arg) {
        self.placed.insert(entity);
        self.cell(StateId::AT, []);
    }

    pub(super) fn cell(&mut self, state: StateId, args: impl IntoIterator<Item = Arg>) {
        self.cells.insert((state, args.into_iter().collect()));
    }
}

/// Whether a value is worked out from more than the cells that stand in it.
fn is_derived(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Belief(..)
            | Expr::Supposes(_)
            | Expr::Define(..)
            | Expr::Social(..)
            | Expr::Ambiance(..)
            | Expr::Since(..)
    )
}

/// Whether beliefs about a matter come only from being told, witnessing and the like: never from sight or the truth.
fn rests_on_memory(matter: Matter, program: &Program) -> bool {
    let (Matter::State(state) | Matter::Knows(state)) = matter else { return false };
    program.schema.states[state].veil == Veil::Hidden
        && !matches!(state, StateId::AT | StateId::ATTITUDE)
        && program.code.known.iter().all(|known| known.state != state)
}

impl Effect {
    /// Visits each state that it can write, with what is known of the arguments.
    pub fn writes(&self, frame: &[Arg], program: &Program, mut visit: impl FnMut(StateId, Pattern)) {
        let key: Pattern = self.arguments().iter().map(|arg| Arg::of(arg, frame)).collect();
        match *self {
            Self::Write(Address { state: StateId::ATTITUDE, .. }, ..) => {
                visit(StateId::ATTITUDE, key.clone());
                visit(StateId::SWAYED, key);
            }
            Self::Feels(ref feeling) => feeling.writes(&key, visit),
            Self::Sway(_) => visit(StateId::SWAYED, [Arg::Kind(KindId::CHARACTER), key[0]].into()),
            Self::Write(ref address, ..) => visit(address.state, key),
            Self::Remove(_) => {
                visit(StateId::GONE, key.clone());
                visit(StateId::AT, key);
            }
            Self::Wants(goal, ..) | Self::Drops(goal, _) => {
                visit(program.schema.goal_states(goal).wanted, key)
            }
            Self::Emit(quality, _) => {
                visit(StateId::FELT, [Arg::Kind(KindId::CHARACTER), Arg::Const(quality)].into())
            }
            Self::Learn(super::Learning::Knows, shape, _)
                if let Some(knowledge) = shape.knowledge(&program.schema) =>
            {
                visit(knowledge, key[..key.len() - 1].into())
            }
            Self::Rebind(..) | Self::Learn(..) | Self::FirstBeliefs(_) => {}
        }
    }
}

impl Arg {
    /// What is known of a role that is not bound.
    pub fn any(role: &Role) -> Self {
        if let Type::Entity(kind) = role.ty { Self::Kind(kind) } else { Self::Any }
    }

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
