//! The tree of a story file: lines, each with its block. Comments stay in the source, between the spans.
//!
//! Every variant is the construct of the same name in `docs/language.md`.

mod expr;
mod step;

use std::sync::Arc;

pub use expr::*;
pub use step::*;

use crate::base::{Number, Span, Sym};

/// One logical line and the lines indented under it.
#[derive(Clone, Debug)]
pub struct Line {
    pub span: Span,
    /// A stable hash of its text, by which it is known again after an edit.
    pub hash: u64,
    /// The keyword that picked its form, or nothing.
    pub keyword: &'static str,
    /// Whether `replace` stands before it.
    pub replaces: bool,
    pub item: Item,
    pub tags: Box<[Arc<str>]>,
    pub block: Vec<Line>,
}

impl Line {
    /// The value of its `#id=` tag.
    pub fn id(&self) -> Option<&str> {
        self.tags
            .iter()
            .find_map(|tag| tag.split_once('=').filter(|(key, _)| key.eq_ignore_ascii_case("id")))
            .map(|(_, id)| id)
    }

    /// The clauses in its block, each with its line.
    pub fn clauses(&self) -> impl Iterator<Item = (&Clause, &Line)> {
        self.block.iter().filter_map(|line| {
            if let Item::Clause(clause) = &line.item { Some((&**clause, line)) } else { None }
        })
    }

    /// Whether it declares a mission, which is otherwise read as a goal.
    pub fn is_mission(&self) -> bool {
        self.keyword == "mission"
    }

    /// What it declares.
    pub fn declaration(&self) -> Option<&Declaration> {
        match &self.item {
            Item::Declaration(declaration) => Some(declaration),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Declaration(Box<Declaration>),
    Change(Box<Change>),
    Clause(Box<Clause>),
    /// A trait and its `if`.
    Trait(Box<(Trait, Option<Expr>)>),
    Step(Step),
    /// A line that could not be read, with the names in it: it may have declared any of them.
    Broken(Vec<Name>),
}

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub sym: Sym,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    /// For a test or an `always`, its title.
    pub name: Name,
    /// Each parameter's name and type.
    pub params: Vec<(Name, Name)>,
    pub form: Form,
}

impl Declaration {
    /// Its name, after its scene's if it is an interaction that is declared outside that.
    pub fn path(&self) -> Vec<Name> {
        let scene = if let Form::Unit(_, header) = &self.form { header.scene } else { None };
        scene.into_iter().chain([self.name]).collect()
    }
}

#[derive(Clone, Debug)]
pub enum Form {
    Scale(Vec<(Name, Option<Number>)>),
    /// A fact holds nothing.
    State {
        args: Vec<Name>,
        holds: Option<Holds>,
        initial: Option<Expr>,
    },
    Network,
    Define(Expr),
    Script {
        returns: Name,
    },
    /// A function of the game's, with the value that stands in where there is no game.
    External {
        returns: Name,
        stand_in: Option<Expr>,
    },
    Kind {
        parent: Option<Name>,
    },
    Entity {
        kind: Name,
        crowd: Option<u32>,
        display: Option<Text>,
    },
    /// `seen` or `hidden`.
    Veil {
        seen: bool,
        fades: Option<u32>,
    },
    Known {
        state: Expr,
        knower: Option<Name>,
        to: Vec<Name>,
        guard: Option<Expr>,
    },
    Grammar(Order),
    /// A `line`, with its pattern.
    Line(Expr),
    Always(Arc<str>, Expr),
    Unit(UnitKind, Header),
}

/// The type of a connector: a name or a range, and the scale after `as`.
#[derive(Clone, Debug)]
pub struct Holds {
    pub name: Option<Name>,
    pub range: Option<(Number, Number)>,
    pub scale: Option<Name>,
    pub span: Span,
}

/// How a grammar picks among its open alternatives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the construct of that name")]
pub enum Order {
    Drawn,
    Best,
    InOrder,
    Cycle,
}

/// The sorts of declaration that have steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the construct of that name")]
pub enum UnitKind {
    Scene,
    Interaction,
    Ticket,
    Plot,
    Goal,
    Action,
    Rule,
    Test,
    /// `on start`.
    Start,
    /// An `on` block of a goal or mission.
    On,
    /// The offering of a mission. The mission itself is a goal, and this is the unit after it.
    Briefing,
}

impl UnitKind {
    /// What a writer calls it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Interaction => "interaction",
            Self::Ticket => "ticket",
            Self::Plot => "plot",
            Self::Goal => "goal",
            Self::Action => "action",
            Self::Rule => "rule",
            Self::Test => "test",
            Self::Start | Self::On | Self::Briefing => "block",
        }
    }
}

/// What follows a unit's name and parameters.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// The scene in `interaction scene.name`.
    pub scene: Option<Name>,
    /// A test's title.
    pub title: Option<Arc<str>>,
    pub every: Option<u32>,
    pub after: Vec<Name>,
    pub condition: Option<Expr>,
    pub arrow: Option<Span>,
    pub effects: Vec<Effect>,
}

/// `extend`, `remove` or `replace step`, with the keyword and dotted name of its target.
#[derive(Clone, Debug)]
pub struct Change {
    pub verb: Verb,
    pub keyword: Name,
    pub path: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Extend,
    Replace,
    Remove,
}

#[derive(Clone, Debug)]
pub enum Clause {
    Cast {
        optional: bool,
        selector: Selector,
        best: Option<Expr>,
    },
    When(Expr),
    Offers(Vec<(Name, Option<Expr>)>, Option<Expr>),
    Weight(Expr),
    Priority(Expr),
    Once {
        per_lead: bool,
    },
    Cooldown {
        turns: Expr,
        per_lead: bool,
    },
    Prompt(Text),
    By(Vec<Name>),
    Cost(Expr),
    Motives(Vector),
    Needs(Vec<Expr>),
    Until(Expr),
    Measure(Expr),
    Repeats,
    Runs(Expr),
    Was(Vec<Name>),
    From(Vec<Name>),
    /// A mission's `let`.
    Kept(Name, Expr),
    Offer(Text, Vector),
    /// A mission's `until`, with its journal text.
    Stage(Expr, Option<Text>),
    Fails(Expr),
    /// A row of a network's table.
    Ties(Name, Swayed),
}

#[derive(Clone, Debug)]
pub enum Trait {
    Also(Vec<Text>),
    Exits(Vec<Name>),
    Pronouns(Name),
    /// With `liked` or `disliked`, or neither.
    Voice(Option<Name>, Vector),
    Player,
    Guided(Vec<Name>),
    Motives(Vector),
    Watches(Name),
    Thinks(Expr),
    Remembers(Expr),
    /// The quality, the amount, and the distance after `within`.
    Ambiance(Name, Expr, Option<Expr>),
    Map(Arc<str>),
    /// `secret` or `lies`, with the names after `except` or `to`.
    Discretion {
        lies: bool,
        pattern: Expr,
        names: Option<Vec<Name>>,
        guard: Option<Expr>,
    },
    /// An axis with no name is `self`.
    Heeds(Vec<(Option<Name>, Expr)>),
}
