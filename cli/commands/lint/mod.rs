//! `plotwright lint`.

mod github;
mod sarif;

use std::collections::HashSet;
use std::fs;
use std::hash::Hash;
use std::path::{Component, Path};

use clap::{Args, ValueEnum};
use plotwright::lint::explanations;
use plotwright::{Diagnostic, Severity, wire};
use plotwright_dsl::base::closest;

use super::ManyPacks;
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{self, BAD, GOOD, Output, counted};

const EXAMPLES: &str = "\
Examples:
  plotwright lint my-story
  plotwright lint content mods --strict --format github
  plotwright lint --explain chain-gap";

/// Find mistakes without running
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("packs", |packs| packs.required(false).required_unless_present("explain")))]
pub struct Lint {
    /// How to report them
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Explain a code, and check nothing
    #[arg(long, value_name = "CODE", conflicts_with = "packs")]
    explain: Option<String>,
    #[command(flatten)]
    packs: ManyPacks,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// With source lines, on standard error
    Human,
    /// One array, on standard output
    Json,
    /// SARIF 2.1.0, on standard output
    Sarif,
    /// Annotations for GitHub Actions, on standard output
    Github,
}

impl Lint {
    pub fn execute(self) -> Outcome {
        if let Some(code) = &self.explain {
            return explain(code);
        }
        let loaders = self.packs.loaders()?;
        let packs = counted(loaders.len(), "pack");
        let (mut found, mut reported) = (Vec::new(), HashSet::new());
        for (_, mut loader) in loaders {
            // A mistake in a pack that several others require is one mistake.
            found.extend(loader.lint()?.into_iter().filter(|each| reported.insert(identity(each))));
        }
        let errors = found.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
        let warnings = found.len() - errors;
        let fails = errors > 0 || self.strict && warnings > 0;

        let mut out = Output::new();
        match self.format {
            Format::Json => wire::write_diagnostics(&mut out.buffer, &found),
            Format::Sarif => _ = out.raw(&format!("{:#}\n", sarif::log(&found))),
            Format::Github => found.iter().for_each(|each| _ = out.text(&github::annotation(each))),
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

fn explain(code: &str) -> Outcome {
    let Some(explanation) = explanations().find(|own| own.code.name().eq_ignore_ascii_case(code)) else {
        let codes: Vec<_> = explanations().map(|own| own.code.name()).collect();
        let hint = match closest(code, codes.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the codes are {}", codes.join(", ")),
        };
        return Err(Failure::Unable(format!("there is no code called `{code}`; {hint}")));
    };
    let mut out = Output::new();
    out.styled(GOOD, explanation.code.name()).raw(": ").raw(explanation.summary).raw("\n\n");
    // Examples are set off by their indent, as a terminal has no use for fences.
    for (index, block) in explanation.text.split("```").enumerate() {
        let indent = if index % 2 == 1 { "    " } else { "" };
        for line in block.lines().skip(index.min(1)) {
            out.raw(format!("{indent}{line}").trim_end()).raw("\n");
        }
    }
    out.flush()?;
    Ok(Verdict::Fine)
}

/// The word that SARIF and GitHub both use.
/// A message with its help, for a format that has no field for that.
fn with_help(diagnostic: &Diagnostic) -> String {
    let help = diagnostic.help.iter().map(|help| format!("\nhelp: {help}"));
    help.fold(diagnostic.message.clone(), |all, help| all + &help)
}

/// A path as a repository knows it: from the working folder if it lies in that, with `/` between its parts.
fn from_here(file: &str) -> String {
    let real = fs::canonicalize(file).ok().zip(fs::canonicalize(".").ok());
    let path = real.as_ref().map_or(Path::new(file), |(real, here)| real.strip_prefix(here).unwrap_or(real));
    let parts = path.components().filter(|part| *part != Component::CurDir).collect::<std::path::PathBuf>();
    parts.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The column after the last that is meant.
fn end_column(place: &plotwright::Place) -> usize {
    place.column as usize + place.source.get(place.range.clone()).map_or(0, |meant| meant.chars().count())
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
