//! Warnings: what compiles, and is probably not what its writer meant.
//!
//! Each lint is one file, with its explanation and its tests. They share a `Study` of the program. A false alarm is a
//! fault, so whatever cannot be worked out, or would take too long to, is passed over in silence.

mod allow;
mod asset;
mod chain_gap;
mod circles;
mod endless;
mod errors;
mod findings;
mod flow;
mod grammar_gap;
mod leads;
mod mentions;
mod mod_conflict;
mod never_set;
mod out_of_range;
mod reason;
pub(crate) mod scripts;
mod study;
#[cfg(test)]
mod testing;
mod translation;
mod unmatched_find;
mod unplannable;
mod unreachable;
mod unused;
mod words;

use std::fmt::Write;

use findings::Findings;
use study::Study;
pub use translation::Rendering;

use crate::base::{Code, Diagnostic};
use crate::check::Compiler;
use crate::ir::Program;

/// The lints, in the order in which they run. One that explains a mistake comes before those that would see its results.
const LINTS: &[Lint] = &[
    unmatched_find::LINT,
    unplannable::LINT,
    endless::LINT,
    unreachable::LINT,
    chain_gap::LINT,
    grammar_gap::LINT,
    never_set::LINT,
    out_of_range::LINT,
    unused::LINT,
    mod_conflict::LINT,
    asset::LINT,
    translation::LINT,
];

struct Lint {
    explanation: Explanation,
    check: fn(&Study, &mut Findings),
}

/// What a code means, for a writer.
#[derive(Debug)]
pub struct Explanation {
    /// The code.
    pub code: Code,
    /// What it finds, in one line of Markdown.
    pub summary: &'static str,
    /// Why that matters and how to mend it, in Markdown.
    pub text: &'static str,
}

/// What lies outside a program's text.
pub trait Surroundings {
    /// Whether any of the loaded packs holds a file, given its path within the pack.
    fn has_file(&self, name: &str) -> bool;

    /// Shows the story in each language whose translation is to be judged.
    fn each_language(&self, _judge: &mut dyn FnMut(Rendering)) {}
}

impl Compiler {
    /// The warnings about the program that this compiler made last, in reading order.
    pub fn lint(&self, program: &Program, surroundings: &dyn Surroundings) -> Vec<Diagnostic> {
        let (written, declared) = self.trees(&program.sources);
        let study = Study::new(program, &written, &declared, surroundings);
        let mut findings = Findings::default();
        LINTS.iter().for_each(|lint| (lint.check)(&study, &mut findings));
        findings.report(&study)
    }
}

/// Every code's explanation: the errors, and then the warnings.
pub fn explanations() -> impl Iterator<Item = &'static Explanation> {
    errors::ALL.iter().chain(warnings())
}

fn warnings() -> impl Iterator<Item = &'static Explanation> {
    LINTS.iter().map(|lint| &lint.explanation)
}

/// The reference of all codes, as the manual has it.
pub fn reference() -> String {
    let mut page = String::from("| Code | Finds |\n| --- | --- |\n");
    for Explanation { code, summary, .. } in explanations() {
        _ = writeln!(page, "| [`{0}`](#{0}) | {summary} |", code.name());
    }
    for Explanation { code, text, .. } in explanations() {
        _ = write!(page, "\n### {}\n\n{text}", code.name());
    }
    page
}
