//! Rhai scripts: `run` steps, hooks, and the read-only functions that `script` declares.
//!
//! One Rhai engine serves every story and knows none. A call lends it the world as a [`Host`](host::Host), through
//! which the functions of [`read`] and [`write`] work.

mod arrays;
mod blame;
mod calls;
mod host;
mod library;
mod lines;
mod memory;
mod meter;
mod minds;
mod numbers;
mod probes;
mod queue;
mod read;
mod run;
mod sandbox;
mod social;
mod spoken;
mod talk;
mod value;
mod write;

use std::sync::Arc;

use library::{Function, Library};
pub use lines::ScriptLines;
use plotwright_dsl::base::{Names, Problem, Span, closest};
pub use plotwright_dsl::ir::Hook;
use plotwright_dsl::ir::{HOOKS, ScriptId};
use plotwright_dsl::{Code, Diagnostic, Program};
pub use queue::{Errand, Queued};

/// A story's scripts, with each call of one bound to its function.
pub struct Scripts {
    /// The packs that have any, in load order.
    packs: Vec<Shelf>,
    /// The function of each `run` step, and of each `script` that is not `external`.
    runs: Vec<Callee>,
    declared: Vec<Option<Callee>>,
    /// In load order.
    hooks: Vec<(Hook, Callee)>,
}

/// One pack's scripts.
struct Shelf {
    library: Arc<Library>,
    /// The part by which spans know the first of its files. The others follow.
    first: u32,
}

/// A function of one of the packs.
#[derive(Clone, Copy)]
struct Callee {
    pack: usize,
    function: usize,
}

/// What evaluation needs in order to call scripts.
#[derive(Clone, Default)]
pub struct Scripting {
    scripts: Option<Arc<Scripts>>,
    /// While any is running, how many are, and where the machine's stack stood when the first began.
    running: Option<(usize, usize)>,
    /// At least the bytes that those hold.
    held: usize,
}

/// Bytes in all of a story's scripts. Rhai's trees take up to 300 times as many.
const SOURCE: usize = 2_000_000;

impl Scripts {
    /// Compiles a program's scripts, if it has any, and checks its calls of them.
    pub fn new(program: &Program) -> Result<Option<Arc<Self>>, Vec<Diagnostic>> {
        let mut scripts = Self { packs: vec![], runs: vec![], declared: vec![], hooks: vec![] };
        let (mut problems, mut bytes) = (Vec::new(), 0);
        for (first, files) in program.sources.scripts() {
            for (part, file) in (first..).zip(&files) {
                bytes += file.text().len();
                if bytes > SOURCE {
                    let message = format!(
                        "this file takes the story's scripts past the limit of {} MB",
                        SOURCE / 1_000_000
                    );
                    let help = "keep long texts and tables in the story's own files".to_owned();
                    return Err(program.sources.report(vec![mistake(
                        Span { part, start: 0, end: 0 },
                        message,
                        help,
                    )]));
                }
            }
            match Library::of(&files, first) {
                Ok(library) => scripts.packs.push(Shelf { library, first }),
                Err(found) => problems.extend(found),
            }
        }
        // A file that cannot be read may well hold the functions that would be reported as missing.
        if problems.is_empty() {
            scripts.bind(program, &mut problems);
        }
        if problems.is_empty() {
            Ok((!scripts.packs.is_empty()).then(|| Arc::new(scripts)))
        } else {
            Err(program.sources.report(problems))
        }
    }

    fn bind(&mut self, program: &Program, problems: &mut Vec<Problem>) {
        let mut find =
            |name, arity, span| self.find(name, arity, span).map_err(|why| problems.push(*why)).ok();
        let runs =
            program.code.runs.iter().filter_map(|(name, arity, span)| find(name, *arity, *span)).collect();
        let declared = program.schema.scripts.iter().enumerate().map(|(index, own)| {
            let is_rhai = !program.schema.externals.contains(&ScriptId::at(index));
            is_rhai.then(|| find(&own.name, own.params.len(), own.span))?
        });
        self.declared = declared.collect();
        self.runs = runs;
        for (hook, name, params) in HOOKS {
            for callee in self.named(name).collect::<Vec<_>>() {
                let function = self.function(callee);
                if function.public && function.arity <= params.len() {
                    self.hooks.push((hook, callee));
                    continue;
                }
                let message = match function.public {
                    true => format!(
                        "the hook `{name}` is given {}, but this takes {}",
                        arguments(params.len()),
                        function.arity
                    ),
                    false => format!("the hook `{name}` cannot be `private`"),
                };
                problems.push(mistake(
                    self.span(callee),
                    message,
                    format!("write `fn {name}({})`", params.join(", ")),
                ));
            }
        }
    }

    /// The function that a story means by a name: the last pack's that takes so many arguments.
    fn find(&self, name: &str, arity: usize, span: Span) -> Result<Callee, Box<Problem>> {
        let named: Vec<_> = self.named(&Names::fold(name)).collect();
        let public = || named.iter().rev().copied().filter(|&callee| self.function(callee).public);
        let mut fitting = public().filter(|&callee| self.function(callee).arity == arity);
        let (message, help, shown) = match (fitting.next(), fitting.next(), public().next()) {
            (Some(last), Some(other), _) if last.pack == other.pack => (
                format!("two Rhai functions of one pack are called `{name}`"),
                Some("rename one, or make it `private`".into()),
                vec![other, last],
            ),
            (Some(last), ..) => return Ok(last),
            (None, _, Some(other)) => {
                let takes = arguments(self.function(other).arity);
                (
                    format!("the Rhai function `{name}` takes {takes}, but here it has {arity}"),
                    None,
                    vec![other],
                )
            }
            _ if !named.is_empty() => {
                (format!("the Rhai function `{name}` is `private`"), None, named.clone())
            }
            _ => {
                let all = self.packs.iter().flat_map(|pack| &pack.library.functions);
                let help = match closest(name, all.map(|function| &*function.name)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("write `fn {name}` in a .rhai file in the pack's folder"),
                };
                (format!("there is no Rhai function called `{name}`"), Some(help), Vec::new())
            }
        };
        let notes =
            shown.into_iter().map(|callee| ("it is written here".into(), self.span(callee))).collect();
        Err(Box::new(Problem { help, notes, ..Problem::new(Code::Script, span, message) }))
    }

    /// The functions with this folded name, in load order.
    fn named<'s>(&'s self, name: &'s str) -> impl Iterator<Item = Callee> + 's {
        self.packs.iter().enumerate().flat_map(move |(pack, shelf)| {
            shelf
                .library
                .by_name
                .get(name)
                .into_iter()
                .flatten()
                .map(move |&function| Callee { pack, function })
        })
    }

    fn function(&self, callee: Callee) -> &Function {
        &self.packs[callee.pack].library.functions[callee.function]
    }

    fn span(&self, callee: Callee) -> Span {
        let (shelf, function) = (&self.packs[callee.pack], self.function(callee));
        shelf.library.files[function.file].head(function, shelf.first)
    }
}

impl Scripting {
    pub fn new(scripts: Option<Arc<Scripts>>) -> Self {
        Self { scripts, running: None, held: 0 }
    }
}

fn mistake(span: Span, message: impl Into<String>, help: impl Into<Option<String>>) -> Problem {
    Problem { help: help.into(), ..Problem::new(Code::Script, span, message) }
}

fn arguments(count: usize) -> String {
    match count {
        0 => "no arguments".into(),
        1 => "1 argument".into(),
        _ => format!("{count} arguments"),
    }
}
