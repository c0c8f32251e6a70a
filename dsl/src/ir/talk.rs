//! Talk: its steps, the `line`s that word it, and what a character keeps back.

use super::{DefineId, Expr, GrammarId, Statement};

/// A step in which one character speaks to another, or to all.
#[derive(Clone, Debug)]
pub struct Talk {
    /// Who speaks first.
    pub speaker: Expr,
    /// Who is spoken to; `none` for all in the speaker's place.
    pub hearer: Expr,
    /// What sort of talk it is.
    pub verb: Verb,
    /// What is told, said or asked.
    pub statement: Option<Statement>,
}

pub use crate::syntax::tree::TalkVerb as Verb;

/// A `line`: a grammar for the statements or questions that match a pattern.
#[derive(Debug)]
pub struct Phrasing {
    /// What it words. Its locals are in the grammar's frame.
    pub pattern: Statement,
    /// Its alternatives.
    pub grammar: GrammarId,
    /// How newsworthy a statement of it is.
    pub priority: Expr,
    /// What its subject is called in a player's menu.
    pub prompt: Option<std::sync::Arc<str>>,
}

/// A `secret` or `lies` trait.
#[derive(Clone, Debug)]
pub struct Discretion {
    /// What is kept secret, or the lie.
    pub pattern: Statement,
    /// Whether it applies to the `listener`, once the pattern's locals are bound.
    pub applies: Expr,
}

/// The declarations of `std` that talk is made of.
#[derive(Debug, Default)]
pub struct Manners {
    /// How much a hearer credits a speaker.
    pub trust: Option<DefineId>,
    /// The grammar of each [`Phrase`], unless it has been removed.
    pub phrases: [Option<GrammarId>; Phrase::ALL.len()],
}

/// A grammar of `std` that the engine speaks with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the grammar of that name")]
pub enum Phrase {
    Greeting,
    Farewell,
    Refusal,
    Ignorance,
    AskNews,
    NoNews,
    Query,
    Hedge,
    Hearsay,
    Supposition,
    TurnName,
}

impl Phrase {
    /// Each one's name and parameters, in order.
    pub(crate) const ALL: [(&str, &[super::Type]); 11] = {
        use super::Type;
        [
            ("greeting", &[]),
            ("farewell", &[]),
            ("refusal", &[]),
            ("ignorance", &[]),
            ("ask_news", &[]),
            ("no_news", &[]),
            ("query", &[Type::Text]),
            ("hedge", &[Type::Text, Type::NUMBER]),
            ("hearsay", &[Type::Text, Type::CHARACTER]),
            ("supposition", &[Type::Text, Type::CHARACTER]),
            ("turn_name", &[Type::NUMBER]),
        ]
    };
}
