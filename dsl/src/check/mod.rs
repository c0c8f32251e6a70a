//! Tree to program: applies mods, declares every name, then checks and lowers each body.

mod briefing;
mod call;
mod checker;
mod clash;
mod command;
mod compare;
mod declare;
mod define;
mod effect;
mod entity;
mod expr;
mod flow;
mod function;
mod mind;
mod mission;
mod mods;
mod mold;
mod name;
mod notes;
mod quote;
mod range;
mod reuse;
mod scene;
mod setting;
mod social;
mod space;
mod state;
mod statement;
mod step;
mod talk;
mod text;
mod translation;
mod types;
mod unit;
mod worded;

use std::borrow::Cow;

use checker::Checker;
pub use command::Command;
pub use expr::Typed;
pub(crate) use function::FUNCTIONS;
pub(crate) use mods::subject;
pub(crate) use name::describe;

use crate::base::{Code, Diagnostic, Names, Pack, Problem, Severity, Sources, Span, Sym, stable_hash};
use crate::graph::{PlanGraph, SceneGraph};
use crate::ir::{Log, Program, Qualities, Schema};
use crate::syntax::Parts;
use crate::syntax::tree::Line;
use crate::translation::{Catalog, Grammars};

/// Compiles stories. Keep one across reloads: it reads again only the declarations whose text has changed, and lowers
/// again only those units, unless what they can name has changed too.
#[derive(Default)]
pub struct Compiler {
    names: Names,
    parts: Parts,
    lowered: reuse::Lowered,
    /// Where the values are kept as they are checked, if that is wanted.
    quotes: Option<crate::ir::Quotes>,
}

/// What is known of a story before its graphs are made, whether or not it has mistakes.
pub(crate) struct Checked {
    pub sources: Sources,
    pub schema: Schema,
    pub code: crate::ir::Code,
    /// Each name in a changing line, with the name of what it changes.
    pub targets: Vec<(Span, Span)>,
    problems: Vec<Problem>,
    catalog: Catalog,
    grammars: Grammars,
}

impl Compiler {
    /// A compiler that has read nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles packs, given with `std` first and then in load order. `main` names the one being played.
    pub fn compile(&mut self, packs: &[Pack], main: &str) -> Result<Program, Vec<Diagnostic>> {
        self.compile_as_given(packs, main).or_else(|errors| {
            if packs.iter().all(|pack| pack.translations.is_empty()) {
                return Err(errors);
            }
            // A translation can bring about a mistake in the story's own text, such as a `define` that needs itself.
            let untranslated = packs.iter().map(Pack::untranslated);
            let mut program = self.compile_as_given(&untranslated.collect::<Vec<_>>(), main)?;
            program.translation.warnings.extend(errors.into_iter().map(|error| Diagnostic {
                code: Code::Translation,
                severity: Severity::Warning,
                message: format!("the translation is left out, since with it {}", error.message),
                ..error
            }));
            Ok(program)
        })
    }

    fn compile_as_given(&mut self, packs: &[Pack], main: &str) -> Result<Program, Vec<Diagnostic>> {
        let Checked { sources, mut schema, code, problems, catalog, grammars, .. } = self.check(packs, None);
        if !problems.is_empty() {
            return Err(sources.report(problems));
        }
        mission::settle_kept(&mut schema, &code);
        let scripts = sources.scripts().flat_map(|(_, files)| files);
        let scripts = scripts.flat_map(|file| [stable_hash(&file.name), stable_hash(file.text())]);
        let maps = code.atlas.iter().flat_map(|atlas| &atlas.charts).map(|chart| chart.map.hash);
        let hashes = self.parts.iter().map(|part| part.hash).chain(scripts).chain(maps);
        let fingerprint = hashes.fold(0, |sum: u64, hash| sum.rotate_left(7).wrapping_mul(31) ^ hash);
        let main = packs.iter().rposition(|pack| pack.name == main).unwrap_or(packs.len().saturating_sub(1));
        let (scenes, qualities) = (SceneGraph::new(&schema, &code), Qualities::new(&schema, &code));
        let program = Program {
            scenes,
            plans: PlanGraph::default(),
            qualities,
            translation: catalog.finish(grammars, &schema, &sources),
            sources,
            main,
            fingerprint,
            schema,
            code,
        };
        Ok(Program { plans: PlanGraph::new(&program), ..program })
    }

    /// Checks and lowers all that can be read, and fills in the schema's log if there is one.
    pub(crate) fn check(&mut self, packs: &[Pack], log: Option<Log>) -> Checked {
        let mut sources = Sources::new(packs.to_vec());
        self.parts.read(&mut sources, &mut self.names);
        sources.locate_scripts();
        declare::intern_built_ins(&mut self.names);
        let mut catalog = Catalog::read(&mut sources, &mut self.names);

        let mut problems = Vec::new();
        let mut gathered = mods::gather(&self.parts, &sources, &self.names, &mut problems);
        catalog.apply(&mut gathered.declarations, &self.parts, &sources, &self.names);
        let (mut schema, bodies) =
            declare::declare(&gathered, &catalog, &sources, self.names.clone(), log, &mut problems);
        // The block under a mistyped keyword was read as an entity's, so its errors only follow from that.
        let sound = self
            .parts
            .iter()
            .flat_map(|part| &part.problems)
            .filter(|problem| !bodies.misread.contains(&problem.span.part));
        problems.extend(sound.cloned());
        let mut checker = Checker::new(&schema, &sources, &mut problems);
        checker.quotes = self.quotes.as_mut();
        checker.quotes.iter_mut().for_each(|quotes| quotes.values.clear());
        let (code, returns, grammars) = checker.lower(bodies, &self.parts, &mut self.lowered);
        catalog
            .problems
            .extend(problems.extract_if(.., |problem| sources.translation_file(problem.span).is_some()));
        gathered.explain_removals(&mut problems, &sources, &self.names);
        schema.defines.iter_mut().zip(returns).for_each(|(signature, ty)| signature.returns = ty);
        Checked { targets: gathered.targets, sources, schema, code, problems, catalog, grammars }
    }

    pub(crate) fn intern(&mut self, name: &str) -> Sym {
        self.names.intern(name)
    }

    /// The top-level lines of the last program as they are written, and its declarations as mods have left them.
    pub(crate) fn trees<'a>(&'a self, sources: &'a Sources) -> (Vec<&'a Line>, Vec<Cow<'a, Line>>) {
        let gathered = mods::gather(&self.parts, sources, &self.names, &mut Vec::new());
        let written = self.parts.iter().flat_map(|part| &part.lines).collect();
        (written, gathered.declarations.into_iter().map(|(line, _)| line).collect())
    }
}
