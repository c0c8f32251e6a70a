//! Words statements and questions: by the most specific `line`, with hedges, or else plainly.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{GrammarId, Matter, NONE, Phrase, Phrasing, Shape};

use super::{Pair, Query};
use crate::fault::{Fault, Outcome};
use crate::mind::{Belief, Statement};
use crate::output::{Run, Str};
use crate::text::Own;
use crate::vm::Vm;

/// A text in the output, with its tags.
#[derive(Clone, Copy)]
pub struct Words {
    pub text: Str,
    pub tags: Run,
}

impl<'a> Vm<'a> {
    /// Works with `speaker` and `listener` bound.
    pub(super) fn in_voice<T>(
        &mut self,
        pair: Pair,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let context = &mut self.world.context;
        let outer = (
            std::mem::replace(&mut context.speaker, pair.speaker),
            std::mem::replace(&mut context.listener, pair.listener),
        );
        let result = work(self);
        (self.world.context.speaker, self.world.context.listener) = outer;
        result
    }

    /// Works in a `line`'s frame, if a statement of its shape fits its pattern.
    pub(super) fn in_line<T>(
        &mut self,
        line: &Phrasing,
        statement: &Statement,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        self.in_frame(self.program.code.grammars[line.grammar].slots, &[], |vm| {
            let cells = statement
                .cells
                .iter()
                .copied()
                .enumerate()
                .filter(|&(slot, _)| Some(slot) != line.pattern.open);
            vm.eval().fit(&line.pattern, cells)?.then(|| work(vm)).transpose()
        })
    }

    /// Works in the frame of the most specific `line` that fits and has an open alternative.
    fn in_best_line<T>(
        &mut self,
        statement: &Statement,
        open: Option<usize>,
        work: impl Fn(&mut Self, GrammarId) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        for line in self
            .program
            .code
            .lines
            .iter()
            .filter(|line| (line.pattern.shape, line.pattern.open) == (statement.shape, open))
        {
            let worded = self.in_line(line, statement, |vm| {
                (!vm.open_alternatives(line.grammar)?.is_empty()).then(|| work(vm, line.grammar)).transpose()
            })?;
            if let Some(worded) = worded.flatten() {
                return Ok(Some(worded));
            }
        }
        Ok(None)
    }

    /// A belief as its holder would say it, with her doubt and her source.
    pub(super) fn word_belief(&mut self, statement: &Statement, belief: Belief) -> Outcome<Words> {
        let words = self.word_statement(statement, None)?;
        let (speaker, listener) = (self.world.context.speaker, self.world.context.listener);
        let named = statement.minds().first().copied().unwrap_or(NONE);
        let words = if [NONE, speaker, listener, named].contains(&belief.source) {
            words
        } else {
            self.wrapped(Phrase::Hearsay, words, belief.source)?
        };
        if belief.certainty < Number::ONE {
            self.wrapped(Phrase::Hedge, words, belief.certainty)
        } else {
            Ok(words)
        }
    }

    pub(super) fn word_query(&mut self, query: &Query) -> Outcome<Words> {
        let words = self.word_statement(&query.statement, query.open)?;
        if query.open.is_none() { self.wrapped(Phrase::Query, words, NONE) } else { Ok(words) }
    }

    /// How many ways a player has to put a statement or question.
    pub(super) fn count_wordings(&mut self, statement: &Statement, open: Option<usize>) -> Outcome<usize> {
        Ok(self
            .in_best_line(statement, open, |vm, grammar| Ok(vm.open_alternatives(grammar)?.len()))?
            .unwrap_or(1))
    }

    /// Each way that a player can put a statement or question.
    pub(super) fn wordings(&mut self, statement: &Statement, open: Option<usize>) -> Outcome<Vec<Words>> {
        let named = self.world.last_named;
        let all = self.in_best_line(statement, open, |vm, grammar| {
            // The menu has as many options in every language, so that the same answers fit.
            let count = vm.open_alternatives(grammar)?.len();
            vm.in_language(grammar, |vm, grammar| {
                let alternatives = &vm.program.code.grammars[grammar].alternatives;
                let open = Some(vm.open_alternatives(grammar)?).filter(|open| !open.is_empty());
                let open = open.ok_or_else(|| Fault::new("no alternative of this `line` is open"))?;
                let word = |&index: &usize| {
                    vm.world.last_named = named;
                    vm.cover_wording(grammar, index);
                    vm.word_alternative(&alternatives[index])
                };
                open.iter().cycle().take(count).map(word).collect()
            })
        })?;
        all.map_or_else(|| Ok(vec![self.word_statement(statement, open)?]), Ok)
    }

    fn word_statement(&mut self, statement: &Statement, open: Option<usize>) -> Outcome<Words> {
        if let Some(words) =
            self.in_best_line(statement, open, |vm, line| vm.in_language(line, Self::expand))?
        {
            return Ok(words);
        }
        // Another's belief with no `line` of its own is put round the words for what is believed.
        let shape = statement.shape;
        if open.is_none() && shape.depth > u8::from(matches!(shape.matter, Matter::Knows(_))) {
            let inner = Statement {
                shape: Shape { depth: shape.depth - 1, ..shape },
                cells: statement.cells[1..].into(),
            };
            let words = self.word_statement(&inner, None)?;
            return self.wrapped(Phrase::Supposition, words, statement.cells[0]);
        }
        let text = super::plain::plainly(statement, open, self.world, self.program);
        Ok(self.made(&text))
    }

    /// Works with the grammar that words a `line` in the language being played.
    fn in_language<T>(
        &mut self,
        line: GrammarId,
        work: impl Fn(&mut Self, GrammarId) -> Outcome<T>,
    ) -> Outcome<T> {
        match self.program.translation.grammars.lines.get(&line) {
            Some(&(other, span)) => {
                self.translated(span, |vm, tried| work(vm, if tried { other } else { line }))
            }
            None => work(self, line),
        }
    }

    /// Words the grammar whose frame is in hand.
    fn expand(&mut self, grammar: GrammarId) -> Outcome<Words> {
        let wording = std::mem::replace(&mut self.world.context.wording, true);
        let alternative = self.alternative(grammar, &None);
        self.world.context.wording = wording;
        self.word_alternative(alternative?)
    }

    fn word_alternative(&mut self, alternative: &'a plotwright_dsl::ir::Alternative) -> Outcome<Words> {
        let tags = self.out.tags.len();
        self.out.tags.extend_from_slice(&alternative.tags);
        Ok(Words { text: self.word(&alternative.text, None)?, tags: Run::new(tags, self.out.tags.len()) })
    }

    /// Puts one of `std`'s phrases round the words that were made last.
    fn wrapped(&mut self, phrase: Phrase, words: Words, argument: i64) -> Outcome<Words> {
        let Some(grammar) = self.program.code.manners.phrases[phrase as usize] else { return Ok(words) };
        let said = self.world.context.texts.intern(self.out.str(words.text, self.program));
        let outer = self.in_frame(self.program.code.grammars[grammar].slots, &[said, argument], |vm| {
            vm.expand(grammar)
        })?;
        Ok(Words { text: outer.text, tags: Run::new(words.tags.range().start, outer.tags.range().end) })
    }

    /// One of `std`'s phrases, or these words if a pack has removed it.
    pub(super) fn phrase_or(&mut self, phrase: Phrase, args: &[i64], otherwise: &str) -> Outcome<Words> {
        match self.program.code.manners.phrases[phrase as usize] {
            Some(grammar) => {
                self.in_frame(self.program.code.grammars[grammar].slots, args, |vm| vm.expand(grammar))
            }
            None => Ok(self.made(otherwise)),
        }
    }

    pub(super) fn own(&mut self, words: Own) -> Words {
        self.made(&words.words(self.program))
    }

    pub(super) fn made(&mut self, text: &str) -> Words {
        Words { text: self.out.make(text), tags: Run::new(self.out.tags.len(), self.out.tags.len()) }
    }
}
