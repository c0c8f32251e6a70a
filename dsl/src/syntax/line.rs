//! Picks a line's shape by how it starts, and reads it.

use super::forms::{self, MEMBER, OPTION, PLAIN, Shape, TIES, WORDING, Within, shape_of};
use super::reader::{Reader, Rule};
use super::scan::{Logical, logical, next_line, split_word};
use super::size::Size;
use super::tree::{Effect, Expr, Item, Line, Step, Verb};
use crate::base::{Names, Problem, Span, stable_hash};

impl Reader<'_> {
    /// Reads a line without its block, and says what that block would take.
    pub fn line(&mut self, logical: &Logical, within: Within) -> (Line, Option<Within>) {
        let text = &*logical.text;
        self.begin(text, logical.start, logical.arrow);
        let replaced = replaced(text, within);
        let own = replaced.unwrap_or(text);
        let (shape, rest) = shape(own, within);
        self.keywords_to(text.len() - rest.len());
        let read = match logical.flaw {
            Some((at, flaw)) => self.flawed(at, flaw),
            None => self.read(shape, within, text.len() - own.len(), text.len() - rest.len()),
        };
        let (item, tags) =
            read.unwrap_or_else(|| (Item::Broken(self.names_in(text, logical.start)), Box::default()));
        let block = match &item {
            _ if logical.flaw.is_some() => None,
            Item::Change(change) if change.verb != Verb::Remove => {
                Some(match self.names.folded(change.keyword.sym) {
                    "step" => Within::STEP_CHANGE,
                    keyword => {
                        shape_of(keyword, Within::TOP)
                            .unwrap_or(&MEMBER)
                            .block(within)
                            .unwrap_or(Within::STEP_CHANGE)
                            | Within::EXTENSION
                    }
                })
            }
            Item::Step(Step::Chooses(_)) => OPTION.block(within),
            // With a mistyped keyword there is no telling what the block holds.
            Item::Broken(_) if shape.keyword.is_empty() => None,
            _ => shape.block(within),
        };
        let span = self.span_in_line(0, text.len());
        // An entity's or a network's line draws its first values by its hash, which formatting must not change.
        let hash = match item {
            Item::Step(Step::Effects(_)) | Item::Clause(_) if within.has(forms::FIRST_VALUES) => {
                stable_hash(&self.evened(0..text.len()))
            }
            _ => stable_hash(text),
        };
        let (keyword, replaces) = (shape.keyword, replaced.is_some());
        (Line { span, hash, keyword, replaces, item, tags, block: Vec::new() }, block)
    }

    fn read(
        &mut self,
        mut shape: &Shape,
        within: Within,
        start: usize,
        rest: usize,
    ) -> Option<(Item, Box<[std::sync::Arc<str>]>)> {
        let end = self.line.len();
        if !shape.within.has(within) {
            return self.misplaced(start, within);
        }
        if within.has(Within::TOP) && split_word(&self.line[start..]).0.eq_ignore_ascii_case("if") {
            return self.misplaced(start, within);
        }
        if let Err(at) = self.parse(shape.rule, rest, end) {
            // `run(self)` and `cast "Hello"` can be a fact and a speaker that are named like keywords.
            let named =
                self.line[rest..].trim_start().starts_with(['(', '&', '"', '“']) && PLAIN.within.has(within);
            if !named || self.parse(PLAIN.rule, start, end).is_err() {
                return self.unreadable(shape, within, start, at);
            }
            shape = &PLAIN;
            self.keywords_to(start);
        }
        let item = (shape.read)(self)?;
        let tags = self.tags()?.into();
        if let Some(left) = self.peek().filter(|left| left.rule != Rule::EOI) {
            self.misread(left.start, shape.example);
            return None;
        }
        Some((item, tags))
    }
}

/// The line that follows `replace`, where this is a whole declaration or clause.
fn replaced(text: &str, within: Within) -> Option<&str> {
    let (word, rest) = split_word(text);
    let rest = rest.trim_start();
    let (next, _) = split_word(rest);
    let fits = word.eq_ignore_ascii_case("replace") && within.has(Within::TOP | Within::EXTENSION);
    (fits && !next.is_empty() && !next.eq_ignore_ascii_case("step")).then_some(rest)
}

/// The shape of a line, and the part of it that is left for that shape's rule.
fn shape(text: &str, within: Within) -> (&'static Shape, &str) {
    let (word, rest) = split_word(text);
    let next = rest.trim_start();
    let top = within.has(Within::TOP);
    if word.is_empty() {
        return match text.strip_prefix('*') {
            Some(rest) => (&OPTION, rest),
            None if text.starts_with(['"', '“', '”']) => (&WORDING, text),
            None => (if top { &MEMBER } else { &PLAIN }, text),
        };
    }
    if top
        && (next.starts_with(':') || rest.starts_with('('))
        && let Some(action) = shape_of("action", within)
    {
        return (action, text);
    }
    if within.has(TIES.within) && (next.starts_with(':') || shape_of(word, within).is_none()) {
        return (&TIES, text);
    }
    let assigned = ["=", "+=", "-="].iter().any(|sign| next.starts_with(sign)) || rest.starts_with('.');
    // In an `extend`, `remove cost` drops a clause, but `remove axe` is still an effect.
    let removes_entity = !top
        && word.eq_ignore_ascii_case("remove")
        && !forms::keywords(within).any(|keyword| keyword.eq_ignore_ascii_case(split_word(next).0));
    // A story may have a fact called `map`.
    let is_fact = word.eq_ignore_ascii_case("map") && (next.is_empty() || next.starts_with(['(', '&']));
    match shape_of(word, within) {
        Some(shape) if !assigned && !removes_entity && !is_fact => (shape, rest),
        _ => (if top { &MEMBER } else { &PLAIN }, text),
    }
}

/// What a designer or host typed, outside any file.
pub enum Snippet {
    Value(Expr),
    Effects(Vec<Effect>),
}

/// Reads one line as a value, or as effects. Its spans lie in `part`, and its terms are added to `size`.
pub fn parse_snippet(
    size: &mut Size,
    source: &str,
    effects: bool,
    part: u32,
    names: &mut Names,
) -> Result<Snippet, Vec<Problem>> {
    let mut reader = Reader::new(part, names);
    let line = logical(source, next_line(source, 0).map_or(source.len(), |(_, start)| start), 0);
    reader.begin(&line.text, line.start, None);
    let (rule, example) =
        if effects { (Rule::header_effects, PLAIN.example) } else { (Rule::one_value, "ann.bank + 5") };
    let snippet = if let Some((at, flaw)) = line.flaw {
        reader.flawed(at, flaw)
    } else if let Some((_, second)) = next_line(source, line.end + 1) {
        reader.error(
            Span { part, start: second as u32, end: source.len() as u32 },
            "only one line can be given here",
        );
        None
    } else if let Err(at) = reader.parse(rule, 0, line.text.len()) {
        if !(effects && reader.misread_verb(0, at, false)) {
            reader.misread(at, example);
        }
        None
    } else if !effects {
        reader.expr().map(Snippet::Value)
    } else if reader.sees(Rule::EOI) {
        Some(Snippet::Effects(Vec::new()))
    } else {
        reader.effects(None).map(Snippet::Effects)
    };
    *size = *size + reader.size;
    snippet.ok_or(reader.problems)
}
