//! Mistakes in content, as plain data.

use std::fmt;
use std::ops::Range;

use super::Span;

/// A mistake in content, ready to show to a writer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// What sort of mistake it is.
    pub code: Code,
    /// Whether it stops the story from running.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The likely fix.
    pub help: Option<String>,
    /// Where it is.
    pub place: Option<Place>,
    /// Other places that bear on it, such as the scenes that led to a fault.
    pub notes: Vec<Note>,
}

impl Diagnostic {
    /// An error with no place, help or notes yet.
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, severity: Severity::Error, message, help: None, place: None, notes: Vec::new() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}:{}:{}: ", place.file, place.line, place.column)?;
        }
        write!(f, "{}: {}", self.code.name(), self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

/// A sort of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    /// Text that cannot be read, or a line where it does not belong.
    Syntax,
    /// A name that nothing declares.
    UnknownName,
    /// Something declared twice.
    Duplicate,
    /// A value of the wrong sort.
    Type,
    /// A mistake in a Rhai script, or in a call of one.
    Script,
    /// A pack's requirement that is missing, of the wrong version, or part of a circle.
    Requires,
    /// Something that went wrong while the story ran.
    Fault,
    /// An expectation of a `test` block that was not met.
    Test,
    /// Something that nothing leads to, or whose condition can never hold.
    Unreachable,
    /// Interactions that answer a signal for some values and not for others.
    ChainGap,
    /// A `find` that nothing offers.
    UnmatchedFind,
    /// A goal that nothing can achieve.
    Unplannable,
    /// A grammar with no open alternative for some values, or a statement with no `line`.
    GrammarGap,
    /// A loop, cycle or grammar with no way out.
    Endless,
    /// State that is read and never set.
    NeverSet,
    /// A constant outside the range that it is held to.
    OutOfRange,
    /// Something that is never used.
    Unused,
    /// Two mods that change the same thing.
    ModConflict,
    /// A file that is named and missing.
    Asset,
    /// A translation that is missing, stale or unlike its original.
    Translation,
}

impl Code {
    /// The name that the command and its JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::UnknownName => "unknown-name",
            Self::Duplicate => "duplicate",
            Self::Type => "type",
            Self::Script => "script",
            Self::Requires => "requires",
            Self::Fault => "fault",
            Self::Test => "test",
            Self::Unreachable => "unreachable",
            Self::ChainGap => "chain-gap",
            Self::UnmatchedFind => "unmatched-find",
            Self::Unplannable => "unplannable",
            Self::GrammarGap => "grammar-gap",
            Self::Endless => "endless",
            Self::NeverSet => "never-set",
            Self::OutOfRange => "out-of-range",
            Self::Unused => "unused",
            Self::ModConflict => "mod-conflict",
            Self::Asset => "asset",
            Self::Translation => "translation",
        }
    }
}

/// How bad a mistake is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The content is wrong.
    Error,
    /// The content runs, but probably not as its writer meant.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// A stretch of one line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file's path.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1, in characters.
    pub column: u32,
    /// The text of the line.
    pub source: String,
    /// The bytes of `source` that are meant.
    pub range: Range<usize>,
}

/// A remark on a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The remark.
    pub message: String,
    /// What it is about.
    pub place: Option<Place>,
}

/// An error whose place is still a span, so that it stays right when the text above it is edited.
#[derive(Clone, Debug)]
pub struct Problem {
    /// What sort of mistake it is.
    pub code: Code,
    /// Where it is.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// The likely fix.
    pub help: Option<String>,
    /// Remarks on other places.
    pub notes: Vec<(String, Span)>,
}

impl Problem {
    /// A problem with no help or notes yet.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { code, span, message: message.into(), help: None, notes: Vec::new() }
    }

    /// Sets the likely fix.
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Suggests the name that was probably meant, if there is one.
    pub fn suggest(&mut self, name: Option<&str>) -> &mut Self {
        match name {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Adds a remark on another place.
    pub fn note(&mut self, message: impl Into<String>, span: Span) -> &mut Self {
        self.notes.push((message.into(), span));
        self
    }
}
