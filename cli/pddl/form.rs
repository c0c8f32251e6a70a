//! PDDL text as words in brackets.

use std::ops::Range;

use pest::Parser;
use pest::iterators::Pair;
use plotwright_dsl::{Code, Diagnostic, SourceFile};

/// A word, or a list in brackets.
pub struct Form<'a> {
    /// The word in lower case, as PDDL ignores case; empty for a list.
    pub word: String,
    /// What is in the brackets.
    pub items: Vec<Form<'a>>,
    file: &'a SourceFile,
    bytes: Range<usize>,
}

/// What reading gives: a value, or the first mistake.
pub type Read<T> = Result<T, Box<Diagnostic>>;

#[derive(pest_derive::Parser)]
#[grammar = "cli/pddl/pddl.pest"]
struct Brackets;

const NESTING: usize = 100;

impl<'a> Form<'a> {
    /// The forms at the top of a file.
    pub fn parse(file: &'a SourceFile) -> Read<Vec<Self>> {
        check_brackets(file)?;
        let pairs =
            Brackets::parse(Rule::file, file.text()).map_err(|_| mistake(file, 0..0, "this is not PDDL"))?;
        Ok(pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| Self::new(file, pair)).collect())
    }

    fn new(file: &'a SourceFile, pair: Pair<Rule>) -> Self {
        let bytes = pair.as_span().start()..pair.as_span().end();
        let word = if pair.as_rule() == Rule::word { pair.as_str().to_lowercase() } else { String::new() };
        Self { word, items: pair.into_inner().map(|pair| Self::new(file, pair)).collect(), file, bytes }
    }

    /// A list's first word, or `""`.
    pub fn head(&self) -> &str {
        self.items.first().map_or("", |first| &first.word)
    }

    /// What follows that.
    pub fn tail(&self) -> &[Self] {
        self.items.get(1..).unwrap_or_default()
    }

    /// The word, or a mistake that says what was expected.
    pub fn name(&self, expected: &str) -> Read<&str> {
        if self.word.is_empty() { Err(self.mistake(format!("expected {expected}"))) } else { Ok(&self.word) }
    }

    /// The items, or a mistake that says what was expected.
    pub fn list(&self, expected: &str) -> Read<&[Self]> {
        if self.word.is_empty() {
            Ok(&self.items)
        } else {
            Err(self.mistake(format!("expected {expected} in brackets")))
        }
    }

    /// A mistake here.
    pub fn mistake(&self, message: impl Into<String>) -> Box<Diagnostic> {
        mistake(self.file, self.bytes.clone(), message)
    }

    /// The mistake of naming something that is not declared.
    pub fn unknown(&self, what: &str) -> Box<Diagnostic> {
        let message = format!("there is no {what} called `{}`", self.word);
        Box::new(Diagnostic { code: Code::UnknownName, ..*self.mistake(message) })
    }

    /// The refusal of a part of PDDL, by its name and the word that brings it in.
    pub fn unsupported(&self, feature: &str) -> Box<Diagnostic> {
        let word = if self.word.is_empty() { self.head() } else { &self.word };
        let help =
            "`import` reads STRIPS with types, constants, negative conditions, equality and action costs";
        let message = format!("{feature} (`{word}`) are not supported");
        Box::new(Diagnostic { help: Some(help.into()), ..*self.mistake(message) })
    }
}

/// Finds the bracket that is at fault, which the parser cannot, and keeps the parser's depth bounded.
fn check_brackets(file: &SourceFile) -> Read<()> {
    let (mut open, mut in_comment) = (Vec::new(), false);
    let at_fault = |at: usize, message: &str| Err(mistake(file, at..at + 1, message));
    for (at, byte) in file.text().bytes().enumerate() {
        match byte {
            b'\n' | b';' => in_comment = byte == b';',
            _ if in_comment => {}
            b'(' if open.len() == NESTING => {
                return at_fault(at, &format!("brackets go more than {NESTING} deep here"));
            }
            b'(' => open.push(at),
            b')' if open.pop().is_none() => return at_fault(at, "this bracket closes nothing"),
            _ => {}
        }
    }
    open.last().map_or(Ok(()), |&at| at_fault(at, "this bracket is never closed"))
}

fn mistake(file: &SourceFile, bytes: Range<usize>, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic { place: Some(file.place(bytes)), ..Diagnostic::error(Code::Syntax, message) })
}
