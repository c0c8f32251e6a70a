//! How a command ends, and the exit status that says so.

use std::process::ExitCode;

use plotwright::{Diagnostic, LoadError};

use crate::output;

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

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Content(diagnostics) => Self::Content(diagnostics),
            LoadError::Unavailable(message) => Self::Unable(message),
        }
    }
}

/// Shows a failure, and gives the exit status.
pub fn exit_code(outcome: Outcome) -> ExitCode {
    ExitCode::from(match outcome {
        Ok(Verdict::Fine) => 0,
        Ok(Verdict::Faulty) => 1,
        Err(Failure::Content(diagnostics)) => {
            output::diagnose(&diagnostics);
            1
        }
        Err(Failure::Unable(message)) => {
            output::complain(&message);
            2
        }
    })
}
