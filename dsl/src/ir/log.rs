//! What the checker takes each name for. It is written down only when an editor asks.

use std::sync::Mutex;

use super::{ScaleId, Schema, Space, Symbol, Type, UnitId};
use crate::base::{Span, Sym};

/// What one name in the source stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Symbol(Symbol),
    Word(ScaleId, i64),
    /// A role, parameter or local, by where it is bound.
    Local(Span, Type),
    Signal(UnitId, Sym),
    /// A function, or a mission's `giver`.
    BuiltIn(Sym),
    Offer(Sym),
    /// A bare value of an offer, which matches whatever is spelt like it.
    Offered(Sym),
    /// An axis or a quality.
    Label(Sym),
    /// A Rhai function, by its [`spelling`](super::spelling).
    Rhai(i64),
    /// A declaration that has been removed, by where its name is.
    Removed(Span),
    /// Perhaps anything of that spelling: only running the story would tell.
    Loose,
}

/// The notes of one check.
#[derive(Debug, Default)]
pub struct Log {
    /// In the order in which they were made. The checker may try a name in several ways, so the last note counts.
    pub meanings: Vec<(Span, Meaning)>,
    /// The names that declare what they stand for.
    pub declaring: Vec<Span>,
    /// A made-up name that stands where the writer is typing.
    pub cursor: Option<Sym>,
    /// Set whenever `wanted` is written in.
    pub met_cursor: bool,
    pub wanted: Wanted,
}

/// What the checker looked for at the cursor.
#[derive(Debug, Default)]
pub struct Wanted {
    /// The namespace, and the sorts of thing in a writer's words.
    pub named: Option<(Space, String)>,
    pub ty: Option<Type>,
    /// The type of what stands before the dot.
    pub subject: Option<Type>,
    /// The only words that would do, if there are such.
    pub choices: Vec<String>,
    /// The names in scope, `self` among them.
    pub locals: Vec<(String, Type)>,
    pub scene: Option<UnitId>,
}

impl Schema {
    /// Writes in the log, if one is kept.
    #[inline]
    pub(crate) fn log(&self, write: impl FnOnce(&mut Log)) {
        if let Some(Ok(mut log)) = self.log.as_ref().map(Mutex::lock) {
            write(&mut log);
        }
    }

    #[inline]
    pub(crate) fn note_use(&self, span: Span, meaning: Meaning) {
        self.log(|log| log.meanings.push((span, meaning)));
    }

    #[inline]
    pub(crate) fn note_declaration(&self, span: Span, meaning: Meaning) {
        self.note_use(span, meaning);
        self.log(|log| log.declaring.push(span));
    }

    /// Notes what was looked for, if this name is the cursor.
    #[inline]
    pub(crate) fn note_wanted(&self, name: Sym, note: impl FnOnce(&mut Wanted)) {
        self.log(|log| {
            if log.cursor == Some(name) {
                log.met_cursor = true;
                note(&mut log.wanted);
            }
        });
    }
}
