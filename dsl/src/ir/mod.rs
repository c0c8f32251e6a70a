//! The checked program: immutable, with numbers in place of names.
//!
//! Every value is one `i64` cell, read by its static [`Type`]: a number in millionths, a fact as 0 or 1, a word or
//! entity as its index, a text as its [`text_cell`], and [`NONE`].

mod ambiance;
mod expr;
mod gates;
mod hook;
mod ids;
mod join;
mod log;
mod lookup;
mod mind;
mod mission;
mod quote;
mod range;
mod reads;
mod schema;
mod shift;
mod social;
mod space;
mod step;
mod talk;
mod text;
mod unit;

use std::sync::Arc;

pub use ambiance::Qualities;
pub use expr::{Address, Effect, Expr, GoalTest, Math, Operand, Tally, Vector, Who};
pub use gates::{Gate, Probe};
pub use hook::{HOOKS, Hook};
pub use ids::*;
pub use join::{Join, Role, Side, Source};
pub(crate) use log::{Log, Meaning, Wanted};
pub use mind::{BeliefTest, Known, Matter, Shape, Statement, Veil};
pub use mission::{Brief, Mission, Stage};
pub use quote::{Connective, Quote, Quoted, Quotes, Term};
pub use range::{Excess, Ranged};
pub use reads::{Arg, Pattern, Reads};
use rustc_hash::FxHashMap;
pub use schema::{
    Bands, Entity, GoalStates, Kind, Record, Scale, Schema, Signature, Space, State, Symbol, Type,
};
pub(crate) use shift::Shift;
pub use social::{AXES, Feeling, Social, Sway};
pub use space::{Atlas, Axes, Chart, Destination, Spatial, Walk};
pub use step::{
    Arguments, Call, Choice, Expectation, Find, Line, Loop, Menu, Op, Outline, Receptor, Spawn, Step,
};
pub use talk::{Discretion, Manners, Phrase, Phrasing, Talk, Verb};
pub use text::{Alternative, Case, Grammar, Inflection, Piece, Tags, Text, Tongue, Translated};
pub use unit::{
    Action, Always, Define, Goal, Initial, Interaction, Local, LocalUse, Mold, Odds, Offer, Prompt, Pronouns,
    Regard, Rule, Trait, Unit, Wave,
};

use crate::base::{Names, Sources, Span, stable_hash};
use crate::graph::{PlanGraph, SceneGraph};
pub use crate::syntax::tree::{Arithmetic, Assignment, Comparison, Learning, Order, UnitKind};

/// The cell that holds `none`.
pub const NONE: i64 = i64::MIN;

/// The cell that stands for a text: equal texts have equal cells, in every program.
pub fn text_cell(text: &str) -> i64 {
    (stable_hash(text) >> 1) as i64
}

/// The cell that stands for a word that needs no declaration (an offer, an axis, a quality). No number has it.
pub fn spelling(word: &str) -> i64 {
    NONE + 1 + (stable_hash(&Names::fold(word)) >> 7) as i64
}

/// A pack with its mods and `std`, checked and ready to run.
#[derive(Debug)]
pub struct Program {
    /// The files that it was made from.
    pub sources: Sources,
    /// Which of the packs is being played.
    pub main: usize,
    /// A stable hash of all its source text.
    pub fingerprint: u64,
    /// All that it declares, by name.
    pub schema: Schema,
    /// The bodies of its declarations.
    pub code: Code,
    /// What can lead to what.
    pub scenes: SceneGraph,
    /// Which action can enable which.
    pub plans: PlanGraph,
    /// Where ambiance can come from.
    pub qualities: Qualities,
    /// What it has of the language that it is played in.
    pub translation: crate::translation::Translation,
}

/// The bodies of a program's declarations. Those with a signature in the [`Schema`] share its index.
#[derive(Debug, Default)]
pub struct Code {
    /// Scenes, tickets, actions and all else that has steps.
    pub units: Vec<Unit>,
    /// Derived values.
    pub defines: Vec<Define>,
    /// What each `external` with an `=` comes to where no game gives it, and the size of its frame.
    pub stand_ins: FxHashMap<ScriptId, (Expr, u32)>,
    /// Sentence grammars.
    pub grammars: Vec<Grammar>,
    /// The entity lines of kinds, entities and `spawn` steps.
    pub molds: Vec<Mold>,
    /// For each mold, the first with any traits among itself and those under it.
    pub traited: Vec<Option<MoldId>>,
    /// The first values of connectors with no arguments, where they are not constant.
    pub world: Mold,
    /// The steps of every unit, each before those of its block.
    pub steps: Vec<Step>,
    /// What each step was in the source.
    pub outline: Vec<Outline>,
    /// The slot of its scene that each signal is raised in.
    pub signals: Vec<Slot>,
    /// What each distinct `find` can be bound to, as far as is known before running.
    pub references: Vec<Reference>,
    /// The briefing of each mission, by order of name.
    pub briefings: Vec<UnitId>,
    /// The conditions that must always hold.
    pub always: Vec<Always>,
    /// The `run` steps' calls of Rhai functions: name, number of arguments and place.
    pub runs: Vec<(Arc<str>, usize, Span)>,
    /// The texts that stand as values, by their cells.
    pub texts: FxHashMap<i64, Arc<str>>,
    /// The constants that will be clamped, for `lint` to warn of.
    pub excesses: Vec<Excess>,
    /// The connectors that may be given generated text. No condition reads them.
    pub worded: Vec<StateId>,
    /// Whether the `if` of an `exits` line holds, if any has one.
    pub open_exit: Option<DefineId>,
    /// Whether the story speaks of beliefs at all, so that characters have to look around and witness.
    pub minded: bool,
    /// Whether it speaks of what anyone `intends`, so that plans have to be open to that.
    pub intends: bool,
    /// The `known` lines.
    pub known: Vec<Known>,
    /// `std`'s `active`, unless it is simply true.
    pub active: Option<DefineId>,
    /// `std`'s `likes` and `dislikes`, which pick a voice.
    pub regards: [Option<DefineId>; 2],
    /// The `line`s, the most specific first.
    pub lines: Vec<Phrasing>,
    /// The declarations of `std` that talk is made of.
    pub manners: Manners,
    /// The maps, if any place has one.
    pub atlas: Option<Atlas>,
}

impl Code {
    /// The steps of a unit.
    pub fn steps_of(&self, unit: &Unit) -> &[Step] {
        &self.steps[unit.steps.start.index()..unit.steps.end.index()]
    }

    /// The traits of a mold and of those under it, the latest and most specific first, each with its `if` and the size
    /// of its frame.
    #[inline]
    pub fn traits(&self, mold: MoldId) -> impl Iterator<Item = (&Trait, &Expr, u32)> {
        let next = |mold: MoldId| self.traited[mold].map(|mold| &self.molds[mold]);
        let molds = std::iter::successors(next(mold), move |mold| next(mold.base?));
        molds.flat_map(|mold| mold.traits.iter().rev().map(|(quirk, guard)| (quirk, guard, mold.slots)))
    }

    /// Whether a mold or any under it has a trait.
    #[inline]
    pub fn has_traits(&self, mold: MoldId) -> bool {
        self.traited[mold].is_some()
    }

    /// Works out `traited`, once every mold is there.
    pub(crate) fn index_traits(&mut self) {
        let first = |mold| {
            let mut under = std::iter::successors(Some(MoldId::at(mold)), |&mold| self.molds[mold].base);
            under.find(|&mold| !self.molds[mold].traits.is_empty())
        };
        self.traited = (0..self.molds.len()).map(first).collect();
    }
}

/// The constant part of a `find`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// Each receptor's name, and the values that it takes; none where it takes any, or they are not constant.
    pub receptors: Vec<(i64, Vec<i64>)>,
    /// The types of what follows `with`.
    pub args: Vec<Type>,
    /// The scene that it stands in, if that has interactions with offers.
    pub scene: Option<UnitId>,
}
