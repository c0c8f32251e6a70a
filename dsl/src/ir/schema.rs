//! What a program declares.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::{BandsId, DefineId, GrammarId, KindId, MoldId, ScaleId, ScriptId, StateId, UnitId, UnitKind};
use crate::base::{Names, Span, Sym};

/// The kinds, scales, state, entities and signatures of a program. Entities and top-level units are in order of name.
#[derive(Debug, Default)]
pub struct Schema {
    /// The interned names.
    pub names: Names,
    /// The kinds, the built-in ones first.
    pub kinds: Vec<Kind>,
    /// The scales.
    pub scales: Vec<Scale>,
    /// The bands of each banded connector.
    pub bands: Vec<Bands>,
    /// Facts, connectors and the engine's own records, the built-in ones first.
    pub states: Vec<State>,
    /// The states that are networks, in order.
    pub networks: Vec<StateId>,
    /// The states of those who are on a map, if any place has one.
    pub axes: Option<super::Axes>,
    /// The declared entities, with each member of a crowd apart.
    pub entities: Vec<Entity>,
    /// The signatures of the `define`s.
    pub defines: Vec<Signature>,
    /// The signatures of the `script`s and `external`s.
    pub scripts: Vec<Signature>,
    /// Those of them that are `external`: the game's functions, not Rhai's.
    pub externals: Vec<ScriptId>,
    /// The signatures of the grammars.
    pub grammars: Vec<Signature>,
    /// The signatures of the units. A scene's parameters are its roles.
    pub units: Vec<Signature>,
    pub(crate) identifiers: String,
    pub(crate) symbols: FxHashMap<(Space, Sym), Meanings>,
    pub(crate) former: FxHashMap<(Space, Sym), Symbol>,
    pub(crate) words: FxHashMap<Sym, Vec<(ScaleId, i64)>>,
    /// For each pack, the packs whose names hide built-in ones in it: itself and all that it requires.
    pub(crate) sees: Vec<BTreeSet<usize>>,
    /// Kept only for an editor.
    pub(crate) log: Option<Mutex<super::Log>>,
}

/// A name can be both built in and a pack's own.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meanings {
    pub built_in: Option<(Symbol, Span)>,
    pub own: Option<(Symbol, Span, usize)>,
}

/// A namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    /// Entities, state, `define`s, `script`s and grammars.
    Values,
    /// Scenes, tickets, actions, rules, plots and goals.
    Units,
    /// Kinds and scales.
    Types,
    /// The interactions of one scene.
    Scene(UnitId),
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant is its id")]
pub enum Symbol {
    Entity(u32),
    /// A crowd's first member and size.
    Crowd(u32, u32),
    State(StateId),
    Define(DefineId),
    Script(ScriptId),
    Grammar(GrammarId),
    Unit(UnitId),
    Type(Type),
    Turn,
    Place,
}

/// How to read a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// True or false.
    Bool,
    /// A number, with its bands if it has any.
    Number(Option<BandsId>),
    /// A word of a scale.
    Word(ScaleId),
    /// An entity of a kind.
    Entity(KindId),
    /// A text.
    Text,
    /// The type of `none` itself.
    Nothing,
    /// The type of something that has an error already. It fits everything, so that one mistake is reported once.
    Unknown,
    /// In the engine's own records: a unit.
    Unit,
    /// In the engine's own records: a step.
    Step,
    /// In the engine's own records: a grammar.
    Grammar,
    /// In the engine's own records: a cell that means the same in every program.
    Raw,
}

impl Type {
    /// A number with no bands.
    pub const NUMBER: Self = Self::Number(None);
    /// Any entity.
    pub const ENTITY: Self = Self::Entity(KindId::ENTITY);
    /// Any character.
    pub const CHARACTER: Self = Self::Entity(KindId::CHARACTER);

    /// Whether its values can be listed, so that a role or parameter that is not given can be filled.
    pub fn can_be_cast(self) -> bool {
        matches!(self, Self::Entity(_) | Self::Word(_) | Self::Unknown)
    }
}

/// A kind of entity.
#[derive(Debug, Hash)]
pub struct Kind {
    /// Its name as declared.
    pub name: Arc<str>,
    /// Whether it is built in or in `std`.
    pub built_in: bool,
    /// Itself, then each kind that it is a sort of, up to `entity`.
    pub lineage: Vec<KindId>,
}

/// An ordered list of words.
#[derive(Debug, Hash)]
pub struct Scale {
    /// Its name as declared.
    pub name: Arc<str>,
    /// Whether it is in `std`.
    pub built_in: bool,
    /// Its words as declared.
    pub words: Vec<Arc<str>>,
    /// The [`spelling`](super::spelling) of each word.
    pub spellings: Vec<i64>,
    /// The lower bound of each word, if it gives them.
    pub bounds: Option<Vec<i64>>,
}

/// A way of reading a number as a word.
#[derive(Debug, Hash)]
pub struct Bands {
    /// The scale whose words they are.
    pub scale: ScaleId,
    /// Where each band after the first starts.
    pub starts: Vec<i64>,
}

/// A fact, a connector, or one of the engine's own records.
#[derive(Debug, Hash)]
pub struct State {
    /// Its name as declared.
    pub name: Arc<str>,
    /// Whether it is built in or in `std`.
    pub built_in: bool,
    /// The types of its arguments.
    pub args: Vec<Type>,
    /// The type of its value.
    pub holds: Type,
    /// What a written number is clamped to.
    pub range: (i64, i64),
    /// What it holds until it is written.
    pub default: i64,
    /// A stable hash of its first name, from which its first values are drawn.
    pub seed: u64,
    /// How it comes to be known.
    pub veil: super::Veil,
    /// If it is `seen` or `hidden`, the state that says who knows it.
    pub knowledge: Option<StateId>,
    /// The unit that it keeps a record for.
    pub record: Option<(UnitId, Record)>,
}

/// What the engine keeps for one goal, rule or plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Record {
    /// A goal's weight for each who wants it.
    Wanted,
    /// Whether a goal is achieved, or once was: see [`GoalStates`].
    Achieved,
    /// The weight that a guiding player gave a goal.
    Chosen,
    /// The bindings for which a rule's condition held when last checked, or a plot has been started.
    Held,
    /// The stages of a mission that are done, each by its step.
    Done,
    /// A mission's `giver`, or one of its `let`s.
    Kept(Sym),
}

/// The three records of a goal, each keyed by character and then the goal's arguments.
#[derive(Clone, Copy, Debug)]
pub struct GoalStates {
    /// Its weight, or `none` if it is not wanted.
    pub wanted: StateId,
    /// 0, [`ACHIEVED`](Self::ACHIEVED) or [`REOPENED`](Self::REOPENED), and perhaps [`FAILED`](Self::FAILED).
    pub achieved: StateId,
    /// The weight that a guiding player gave it, or `none`.
    pub chosen: StateId,
}

impl GoalStates {
    /// The goal is achieved and closed.
    pub const ACHIEVED: i64 = 1;
    /// The goal was achieved once, which is enough for `needs`, and is open again.
    pub const REOPENED: i64 = 2;
    /// Added to 0 or `REOPENED` when a mission fails.
    pub const FAILED: i64 = 4;
}

/// A declared entity.
#[derive(Clone, Debug, Hash)]
pub struct Entity {
    /// Its kind.
    pub kind: KindId,
    /// Its entity lines.
    pub mold: MoldId,
    /// The [`spelling`](super::spelling) of its identifier.
    pub spelling: i64,
    /// A stable hash of its first name, from which its first values are drawn.
    pub seed: u64,
    pub(crate) identifier: Range<u32>,
}

/// The name and parameters of a `define`, `script`, grammar or unit.
#[derive(Clone, Debug)]
pub struct Signature {
    /// Its name as declared; for an interaction, with its scene's name and a dot before it.
    pub name: Arc<str>,
    /// Where its name is.
    pub span: Span,
    /// Whether it is in `std`.
    pub built_in: bool,
    /// The types of its parameters.
    pub params: Vec<Type>,
    /// The type of its value.
    pub returns: Type,
    /// What sort of unit it is, if it is one.
    pub kind: Option<UnitKind>,
    /// The first of its records, if it is a goal, rule or plot.
    pub records: Option<StateId>,
}

impl Schema {
    /// A declared entity's identifier, as declared.
    #[inline]
    pub fn identifier(&self, entity: usize) -> &str {
        let range = &self.entities[entity].identifier;
        &self.identifiers[range.start as usize..range.end as usize]
    }

    /// Each declared entity that has a mold to itself, with that mold.
    pub(crate) fn sole_entities(&self) -> impl Iterator<Item = (MoldId, i64)> {
        // A crowd's members are neighbours, and share their mold.
        let mut next = 0;
        self.entities.chunk_by(|a, b| a.mold == b.mold).filter_map(move |members| {
            let first = next;
            next += members.len() as i64;
            (members.len() == 1 && members[0].mold.index() >= self.kinds.len())
                .then_some((members[0].mold, first))
        })
    }

    /// Whether one kind is the other, or a sort of it.
    #[inline]
    pub fn is_a(&self, kind: KindId, other: KindId) -> bool {
        kind == other || self.kinds[kind].lineage.contains(&other)
    }

    /// Whether a value of one type can ever stand where the other is wanted.
    pub fn fits(&self, given: Type, wanted: Type) -> bool {
        match (given, wanted) {
            (Type::Unknown, _) | (_, Type::Unknown) | (Type::Number(_), Type::Number(_)) => true,
            (Type::Nothing, wanted) => matches!(wanted, Type::Word(_) | Type::Entity(_) | Type::Nothing),
            (Type::Entity(given), Type::Entity(wanted)) => {
                self.is_a(given, wanted) || self.is_a(wanted, given)
            }
            _ => given == wanted,
        }
    }

    /// The types of the arguments that something takes.
    pub(crate) fn params(&self, symbol: Symbol) -> &[Type] {
        match symbol {
            Symbol::State(state) => &self.states[state].args,
            Symbol::Define(define) => &self.defines[define].params,
            Symbol::Script(script) => &self.scripts[script].params,
            Symbol::Grammar(grammar) => &self.grammars[grammar].params,
            Symbol::Unit(unit) => &self.units[unit].params,
            Symbol::Place => &[Type::ENTITY],
            _ => &[],
        }
    }

    /// The records of a goal.
    #[inline]
    pub fn goal_states(&self, goal: UnitId) -> GoalStates {
        let StateId(first) = self.units[goal].records.unwrap_or_default();
        GoalStates { wanted: StateId(first), achieved: StateId(first + 1), chosen: StateId(first + 2) }
    }

    /// What a writer calls a unit.
    pub fn unit_word(&self, unit: UnitId) -> &'static str {
        let kind = |index: usize| self.units.get(index).and_then(|unit| unit.kind);
        match kind(unit.index() + 1) {
            Some(UnitKind::Briefing) => "mission",
            _ => kind(unit.index()).map_or("scene", UnitKind::word),
        }
    }

    /// A type in a writer's words, with its article.
    pub fn describe(&self, ty: Type) -> String {
        match ty {
            Type::Bool => "a condition (true or false)".into(),
            Type::Number(_) => "a number".into(),
            Type::Word(scale) => format!("a word of the scale `{}`", self.scales[scale].name),
            Type::Entity(kind) => {
                let name = &self.kinds[kind].name;
                format!("{} {name}", in_definite::get_a_or_an(name))
            }
            Type::Text => "text".into(),
            Type::Nothing => "`none`".into(),
            _ => "something else".into(),
        }
    }
}
