//! `plotwright lint`.

use std::collections::HashSet;
use std::fs;
use std::hash::Hash;

use clap::{Args, ValueEnum};
use plotwright::{Diagnostic, LoadError, Severity, wire};

use super::ManyPacks;
use crate::outcome::{Outcome, Verdict};
use crate::output::{self, BAD, GOOD, Output, counted};

const EXAMPLES: &str = "\
Examples:
  plotwright lint my-story
  plotwright lint content mods --strict --format json";

/// Find mistakes without running
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Lint {
    /// How to report them
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    packs: ManyPacks,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// With source lines, on standard error
    Human,
    /// One array, on standard output
    Json,
}

impl Lint {
    pub fn execute(self) -> Outcome {
        let loaders = self.packs.loaders()?;
        let packs = counted(loaders.len(), "pack");
        let (mut found, mut reported) = (Vec::new(), HashSet::new());
        for (_, mut loader) in loaders {
            match loader.load() {
                Ok(_) => {}
                Err(LoadError::Content(diagnostics)) => {
                    // A mistake in a pack that several others require is one mistake.
                    found.extend(diagnostics.into_iter().filter(|each| reported.insert(identity(each))));
                }
                Err(other) => return Err(other.into()),
            }
        }
        let errors = found.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
        let warnings = found.len() - errors;
        let fails = errors > 0 || self.strict && warnings > 0;

        let mut out = Output::new();
        match self.format {
            Format::Json => wire::write_diagnostics(&mut out.buffer, &found),
            Format::Human => {
                output::diagnose(&found);
                let summary = match found.len() {
                    0 => format!("checked {packs}: no mistakes"),
                    _ => format!(
                        "checked {packs}: {}, {}",
                        counted(errors, "error"),
                        counted(warnings, "warning")
                    ),
                };
                out.styled(if fails { BAD } else { GOOD }, &summary).raw("\n");
            }
        }
        out.flush()?;
        Ok(Verdict::of(fails))
    }
}

/// What makes two diagnostics the same, however the path to their file is spelt.
fn identity(diagnostic: &Diagnostic) -> impl Eq + Hash + use<> {
    let place = diagnostic.place.as_ref().map(|place| {
        (
            fs::canonicalize(&place.file).unwrap_or_else(|_| place.file.clone().into()),
            place.line,
            place.column,
        )
    });
    (place, diagnostic.message.clone())
}
