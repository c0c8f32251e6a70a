//! Checks a line that a designer or host types against a finished program.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::checker::{Checker, Mode};
use super::define::Defines;
use super::expr::Typed;
use crate::base::{Diagnostic, SourceFile, Span};
use crate::ir::{Effect, KindId, Program, Quotes, Type};
use crate::syntax::{Size, Snippet, parse_snippet};

/// Finds the cell and kind of the spawned entity that has an identifier, such as `wasp#1`.
pub type Spawned<'a> = &'a dyn Fn(&str) -> Option<(i64, KindId)>;

/// A checked line that belongs to no file.
#[derive(Debug)]
pub struct Command {
    /// The value that it asks for, or else `effects` are its effects.
    pub value: Option<Typed>,
    /// The changes that it makes.
    pub effects: Box<[Effect]>,
    /// The size of its frame.
    pub slots: u32,
    /// The texts that stand as values in it, by their cells.
    pub texts: FxHashMap<i64, Arc<str>>,
    /// Its values as they were written.
    pub quotes: Quotes,
}

impl Program {
    /// Checks a value or, with `effects`, a line of effects. With `spawned` it is for that one session.
    pub fn command(
        &self,
        line: &str,
        effects: bool,
        spawned: Option<Spawned>,
    ) -> Result<Command, Vec<Diagnostic>> {
        let file = SourceFile::new(if effects { "set" } else { "eval" }, "", line);
        let (sources, part) = self.sources.with_loose(file.clone(), self.main);
        let mut names = self.schema.names.clone();
        let snippet = parse_snippet(&mut Size::default(), file.text(), effects, part, &mut names)
            .map_err(|problems| sources.report(problems))?;
        let (mut problems, mut quotes) = (Vec::new(), Quotes::default());
        let mut checker = Checker::new(&self.schema, &sources, &mut problems);
        (checker.names, checker.defines, checker.quotes) = (&names, Defines::of(self), Some(&mut quotes));
        checker.spawned = spawned;
        let ((value, effects), slots) =
            checker.in_frame(Mode { draws: true, ..Mode::default() }, |checker| match &snippet {
                Snippet::Value(value) => (Some(checker.value(value, Type::Nothing)), Box::default()),
                Snippet::Effects(effects) => {
                    (None, checker.effects(effects, Span { part, start: 0, end: file.text().len() as u32 }))
                }
            });
        let texts = checker.code.texts;
        if !problems.is_empty() {
            return Err(sources.report(problems));
        }
        quotes.settle(sources);
        Ok(Command { value, effects, slots, texts, quotes })
    }
}
