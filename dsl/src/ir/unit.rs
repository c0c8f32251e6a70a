//! The bodies of declarations.

use std::ops::Range;
use std::sync::Arc;

use super::{
    Effect, Expr, Join, KindId, MoldId, Operand, Pc, SignalId, Slot, StateId, Text, Type, UnitId, UnitKind,
    Vector,
};
use crate::base::{Number, Span, Sym};

/// A declaration with steps.
///
/// Slot 0 of its frame is `self`, and its parameters follow; a scene's roles start at 0. An interaction runs in its
/// scene's frame, and `on achieved` has the parameters of its goal.
#[derive(Clone, Debug)]
pub struct Unit {
    /// What sort it is.
    pub kind: UnitKind,
    /// Its steps, the last of which is `Return`.
    pub steps: Range<Pc>,
    /// The size of its frame.
    pub slots: u32,
    /// Its roles or parameters and all its conditions, `once` and `cooldown` too. An action's actor is its first role.
    pub join: Join,
    /// Its header's effects.
    pub effects: Box<[Effect]>,
    /// Its weight and priority.
    pub odds: Odds,
    /// What it offers to a `find`.
    pub offers: Box<[Offer]>,
    /// How it reads in a player's menu.
    pub prompt: Option<Box<Prompt>>,
    /// The slots that a save keeps by name.
    pub locals: Vec<Local>,
    /// What only a goal has.
    pub goal: Option<Box<Goal>>,
    /// What only an action has.
    pub action: Option<Box<Action>>,
    /// What only an interaction has.
    pub interaction: Option<Box<Interaction>>,
    /// What only a rule has.
    pub rule: Option<Rule>,
    /// With how many seeds a test is run.
    pub runs: u32,
}

impl Unit {
    /// The place of each of its steps.
    pub fn pcs(&self) -> impl Iterator<Item = Pc> + use<> {
        (self.steps.start.0..self.steps.end.0).map(Pc)
    }

    /// What it has as a mission, if it is one.
    #[inline]
    pub fn mission(&self) -> Option<&super::Mission> {
        self.goal.as_ref()?.mission.as_deref()
    }

    /// The slot that a call's first argument fills.
    #[inline]
    pub fn first_argument(&self) -> usize {
        usize::from(self.kind != UnitKind::Scene)
    }
}

/// How likely one candidate is among others.
#[derive(Clone, Debug)]
pub struct Odds {
    /// Its share of the draw.
    pub weight: Expr,
    /// Only the highest take part.
    pub priority: Expr,
}

impl Odds {
    /// The priority and weight, if both are known already.
    #[inline]
    pub fn constant(&self) -> Option<(i64, i64)> {
        Some((self.priority.constant()?, self.weight.constant()?))
    }
}

impl Default for Odds {
    fn default() -> Self {
        Self { weight: Expr::Const(Number::ONE), priority: Expr::Const(0) }
    }
}

/// A connector that a unit holds out to a `find`.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The [`spelling`](super::spelling) of its name.
    pub name: i64,
    /// Its value, a word or entity by its spelling; `none` if it is a bare name.
    pub value: Expr,
    /// When it is offered.
    pub guard: Expr,
}

/// A unit's place in a player's menu.
#[derive(Clone, Debug)]
pub struct Prompt {
    /// What the player reads.
    pub text: Text,
    /// A bit for each slot that the text reads. There is one option for each way to fill those.
    pub shown: u64,
}

/// A named slot.
#[derive(Clone, Debug)]
pub struct Local {
    /// Its name.
    pub name: Sym,
    /// What the name is of.
    pub usage: LocalUse,
    /// The slot.
    pub slot: Slot,
    /// What it holds.
    pub ty: Type,
    /// The step that binds it; none for a role or parameter.
    pub bound: Option<Pc>,
}

/// What a named slot is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalUse {
    /// A role, parameter or local.
    Value,
    /// Whether a signal is raised.
    Raised,
    /// Whether an interaction has run.
    Ran,
}

/// The clauses of a goal.
#[derive(Clone, Debug)]
pub struct Goal {
    /// That its prerequisites have been achieved.
    pub needs: Expr,
    /// When it is achieved.
    pub until: Option<Expr>,
    /// How far along it is.
    pub measure: Expr,
    /// Whether it opens again when its `until` is false.
    pub repeats: bool,
    /// Its `on achieved` block.
    pub achieved: Option<UnitId>,
    /// What only a mission has. Its `until` is then that of its last stage.
    pub mission: Option<Box<super::Mission>>,
}

/// The clauses of an action.
#[derive(Clone, Debug)]
pub struct Action {
    /// What a plan pays for it.
    pub cost: Expr,
    /// What sort of deed it is.
    pub motives: Vector,
}

/// An interaction's place in its scene's chains.
#[derive(Clone, Debug)]
pub struct Interaction {
    /// Its scene.
    pub scene: UnitId,
    /// The signals that it answers.
    pub after: Vec<SignalId>,
    /// Its own name, then each signal that its steps can raise.
    pub raises: Vec<SignalId>,
    /// The slot that says whether it has run.
    pub ran: Slot,
    /// Whether it may run again in the same scene.
    pub repeats: bool,
}

/// When a rule fires.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// When its condition has become true.
    Becomes,
    /// On every turn that this divides, if its condition holds.
    Every(u32),
}

/// A derived value.
#[derive(Debug)]
pub struct Define {
    /// Its value.
    pub body: Operand,
    /// The size of its frame, parameters first.
    pub slots: u32,
    /// How deep its expression goes, counting the `define`s that it calls.
    pub depth: usize,
    /// Whether it calls a script.
    pub scripted: bool,
    /// Whether working it out [may fault](Expr::may_fault).
    pub may_fault: bool,
}

/// A condition that must hold after every turn.
#[derive(Debug)]
pub struct Always {
    /// What it says.
    pub title: Arc<str>,
    /// Its line.
    pub span: Span,
    /// The condition.
    pub condition: Expr,
    /// The size of its frame.
    pub slots: u32,
}

/// The entity lines of a kind, an entity or a `spawn`. They run with the entity in slot 0.
#[derive(Clone, Debug, Default)]
pub struct Mold {
    /// The kind of entity that it makes.
    pub kind: KindId,
    /// The lines that come before these: its kind's, or for a kind its parent's.
    pub base: Option<MoldId>,
    /// The step, if it is a `spawn`'s. Its effect lines are then that step's block.
    pub spawn: Option<Pc>,
    /// Its effect lines.
    pub initials: Vec<Initial>,
    /// Its belief lines, which apply when all state lines have.
    pub beliefs: Vec<Initial>,
    /// Its traits, each with its `if`.
    pub traits: Vec<(Trait, Expr)>,
    /// The size of its frame.
    pub slots: u32,
}

/// One line that gives an entity its first state.
#[derive(Clone, Debug)]
pub struct Initial {
    /// The line.
    pub span: Span,
    /// A stable hash of what it sets. Its draws come from this, so that edits elsewhere leave them as they are.
    pub seed: u64,
    /// When it applies during set-up.
    pub wave: Wave,
    /// Whether it draws at all.
    pub draws: bool,
    /// Its effects.
    pub effects: Box<[Effect]>,
}

impl Initial {
    pub(crate) fn new(span: Span, seed: u64, effects: Box<[Effect]>) -> Self {
        Self { span, seed, wave: Wave::Lines, draws: effects.iter().any(Effect::draws), effects }
    }
}

/// A part of set-up. Every entity goes through one before any goes through the next, so that lines can speak of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// Plain display names. They apply again among the lines, where they override their kind's.
    Names,
    /// The first values that connectors declare.
    Defaults,
    /// The lines of kinds and entities.
    Lines,
    /// The lines about beliefs.
    Beliefs,
}

/// Something that is true of an entity by its declaration.
#[derive(Clone, Debug)]
pub enum Trait {
    /// Another name.
    Also(Text),
    /// Its pronouns.
    Pronouns(Pronouns),
    /// How it speaks, to anyone or to those it regards so.
    Voice(Option<Regard>, Vector),
    /// A player drives it.
    Player,
    /// A player guides it, and may move points among these connectors.
    Guided(Vec<StateId>),
    /// What sort of deeds it leans to.
    Motives(Vector),
    /// Whether it checks only the next step of its plan.
    WatchesStep(bool),
    /// How many nodes it searches in a turn.
    Thinks(Expr),
    /// How many beliefs about the past it keeps.
    Remembers(Expr),
    /// Something that it will not tell.
    Secret(Box<super::Discretion>),
    /// Something that it tells in place of the truth.
    Lies(Box<super::Discretion>),
    /// How much of a quality it gives its place.
    Ambiance(i64, Expr),
    /// Its map, among [`Atlas::charts`](super::Atlas::charts).
    Map(u32),
    /// How much it heeds each network, and with `None` itself.
    Heeds(Box<[(Option<StateId>, Expr)]>),
}

/// A set of pronouns.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each is its pronoun")]
pub enum Pronouns {
    He,
    She,
    They,
    It,
}

impl Pronouns {
    /// Every set, in order.
    pub const ALL: [Self; 4] = [Self::He, Self::She, Self::They, Self::It];

    /// Its English words, in the order of [`Case`](super::Case).
    pub fn forms(self) -> [&'static str; 3] {
        match self {
            Self::He => ["he", "him", "his"],
            Self::She => ["she", "her", "her"],
            Self::They => ["they", "them", "their"],
            Self::It => ["it", "it", "its"],
        }
    }
}

/// How a speaker regards a listener. It indexes [`Code::regards`](super::Code::regards).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its word")]
pub enum Regard {
    Liked,
    Disliked,
}
