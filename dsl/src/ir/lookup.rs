//! What a name or a word means in a program.

use super::{ScaleId, Schema, Space, Symbol};
use crate::base::{Sources, Span, Sym};

impl Schema {
    /// What a name means in the pack where it is written.
    pub(crate) fn lookup(&self, space: Space, name: Sym, span: Span, sources: &Sources) -> Option<Symbol> {
        let symbol = self.meant(space, name, span, sources)?;
        self.note_use(span, super::Meaning::Symbol(symbol));
        Some(symbol)
    }

    fn meant(&self, space: Space, name: Sym, span: Span, sources: &Sources) -> Option<Symbol> {
        let Some(meanings) = self.symbols.get(&(space, name)) else {
            return (space == Space::Values).then(|| self.crowd_member(sources.text(span), false))?;
        };
        match (meanings.own, meanings.built_in) {
            (Some((own, _, owner)), Some((built_in, _))) => {
                Some(if self.sees[sources.pack_of(span)].contains(&owner) { own } else { built_in })
            }
            (own, built_in) => own.map(|own| own.0).or(built_in.map(|built_in| built_in.0)),
        }
    }

    /// What a name means to a host: a pack's own meaning first.
    pub fn find(&self, space: Space, name: &str) -> Option<Symbol> {
        self.recall(space, name, false).or_else(|| self.recall(space, name, true))
    }

    /// What a name in a save means now: the declaration of that name, or else the one that `was` it.
    pub fn recall(&self, space: Space, name: &str, built_in: bool) -> Option<Symbol> {
        let key = self.names.find(name).map(|sym| (space, sym));
        let meanings = key.and_then(|key| self.symbols.get(&key)).copied().unwrap_or_default();
        if built_in {
            return meanings.built_in.map(|meaning| meaning.0);
        }
        let named = meanings.own.map(|meaning| meaning.0).or_else(|| self.former.get(&key?).copied());
        named.or_else(|| (space == Space::Values).then(|| self.crowd_member(name, true))?)
    }

    pub(crate) fn crowd_member(&self, name: &str, or_former: bool) -> Option<Symbol> {
        let (crowd, number) = name.rsplit_once('_').filter(|(_, number)| !number.starts_with(['0', '+']))?;
        let (key, number) = ((Space::Values, self.names.find(crowd)?), number.parse::<u32>().ok()?);
        let named = self.symbols.get(&key).and_then(|meanings| meanings.own).map(|own| own.0);
        match named.or_else(|| self.former.get(&key).copied().filter(|_| or_former))? {
            Symbol::Crowd(first, size) if number <= size => Some(Symbol::Entity(first + number - 1)),
            _ => None,
        }
    }

    /// The index of a word in a scale.
    pub fn word(&self, scale: ScaleId, word: Sym) -> Option<i64> {
        self.words.get(&word)?.iter().find(|(owner, _)| *owner == scale).map(|&(_, index)| index)
    }

    /// The scales that have a word, each with its index there. A pack's own scales hide those of `std`.
    pub(crate) fn scales_with(&self, word: Sym) -> Vec<(ScaleId, i64)> {
        let mut all = self.words.get(&word).cloned().unwrap_or_default();
        if self.is_own_word(word) {
            all.retain(|&(scale, _)| !self.scales[scale].built_in);
        }
        all
    }

    /// Whether a word is in a scale that is not `std`'s.
    pub(crate) fn is_own_word(&self, word: Sym) -> bool {
        self.words.get(&word).is_some_and(|all| all.iter().any(|&(scale, _)| !self.scales[scale].built_in))
    }
}
