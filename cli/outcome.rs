//! How a command ends.

use std::io;
use std::path::Path;

use plotwright::{Diagnostic, Error, LoadError, render};

/// A command's result.
pub type Outcome = Result<Verdict, Failure>;

/// What a command that did its job found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Status 0.
    Fine,
    /// Status 1. What was wrong has been shown.
    Faulty,
}

impl Verdict {
    /// `Faulty` if anything was wrong.
    pub fn of(anything_wrong: bool) -> Self {
        if anything_wrong { Self::Faulty } else { Self::Fine }
    }
}

/// Why a command stopped short.
#[derive(Debug)]
pub enum Failure {
    /// Status 1: the content has these mistakes.
    Content(Vec<Diagnostic>),
    /// Status 2: the command could not do its job.
    Unable(String),
}

impl Failure {
    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::Unable(format!("cannot write {}: {error}", path.display()))
    }

    /// A flag's line of the story language will not do, which is not the content's fault.
    pub fn of_flag(what: &str, error: Error) -> Self {
        Self::Unable(match error {
            Error::Content(mistakes) => {
                let shown: String =
                    mistakes.iter().map(|each| format!("\n{}", render(each, false))).collect();
                format!("{what}{shown}")
            }
            Error::Refused(why) => format!("{what}: {why}"),
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Content(diagnostics) => Self::Content(diagnostics),
            Error::Refused(message) => Self::Unable(message),
        }
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Content(diagnostics) => Self::Content(diagnostics),
            LoadError::Unavailable(message) => Self::Unable(message),
        }
    }
}
