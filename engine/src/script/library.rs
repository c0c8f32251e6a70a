//! One pack's scripts, parsed, checked and loaded. Nothing here depends on the story, so story edits leave it as it is.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use plotwright_dsl::base::{Names, Problem, Span};
use plotwright_dsl::{Code, SourceFile};
use rhai::{AST, ASTNode, Expr, FnAccess, ImmutableString, Module, Position, Scope, Stmt};
use rustc_hash::FxHashMap;

use super::host::{Call, Host, Reach};
use super::probes::{Additions, Probe};
use super::sandbox::SANDBOX;
use super::{blame, calls, mistake};
use crate::dice::Dice;
use crate::eval::Context;

/// Lines in a file, and bytes in a line.
const POSITIONS: usize = 60_000;

/// The libraries that some story still uses. A reload finds here the scripts that have not been edited.
static IN_USE: Mutex<Vec<Weak<Library>>> = Mutex::new(Vec::new());

pub struct Library {
    pub files: Vec<File>,
    /// By file, and then as they are written.
    pub functions: Vec<Function>,
    /// The functions with each folded name.
    pub by_name: FxHashMap<String, Vec<usize>>,
    pub probes: Vec<Probe>,
    /// The bytes of its longest text.
    pub longest_text: usize,
    /// Whether any function uses `this`.
    pub has_methods: bool,
}

pub struct File {
    pub source: SourceFile,
    /// Its place in the library, which Rhai knows as its source.
    pub index: usize,
    /// As it is written.
    pub ast: AST,
    pub additions: Additions,
    /// The file that each path in its `import`s stands for.
    pub imports: FxHashMap<ImmutableString, usize>,
    /// Its functions, with the constants and imports of its top level, once that has run.
    pub module: Option<Arc<Module>>,
}

pub struct Function {
    pub file: usize,
    pub name: ImmutableString,
    pub arity: usize,
    pub public: bool,
    /// Where its body opens.
    body: Position,
}

impl Library {
    /// The library of these files. Spans know the first of them as the part `first`.
    pub fn of(sources: &[&SourceFile], first: u32) -> Result<Arc<Self>, Vec<Problem>> {
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let same =
            |library: &Arc<Self>| library.files.iter().map(|file| &file.source).eq(sources.iter().copied());
        if let Some(library) = in_use().iter().filter_map(Weak::upgrade).find(same) {
            return Ok(library);
        }
        let mut library = Self::parse(sources, first)?;
        let mut problems = library.link(first);
        if problems.is_empty() {
            problems = calls::check(&library, first);
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        library.survey();
        library.load(first).map_err(|problem| vec![*problem])?;
        let (library, mut in_use) = (Arc::new(library), in_use());
        in_use.retain(|other| other.strong_count() > 0);
        in_use.push(Arc::downgrade(&library));
        Ok(library)
    }

    fn parse(sources: &[&SourceFile], first: u32) -> Result<Self, Vec<Problem>> {
        let (mut files, mut problems) = (Vec::new(), Vec::new());
        for (index, &source) in sources.iter().enumerate() {
            let mut file = File {
                source: source.clone(),
                index,
                ast: AST::empty(),
                additions: Additions::default(),
                imports: FxHashMap::default(),
                module: None,
            };
            match SANDBOX.engine.compile(source.text()) {
                // Rhai counts lines and columns no further than this, and probes go by them.
                Ok(_)
                    if source
                        .text()
                        .lines()
                        .enumerate()
                        .any(|(line, text)| line.max(text.len()) >= POSITIONS) =>
                {
                    let message =
                        format!("a script can have at most {POSITIONS} lines, of at most {POSITIONS} bytes");
                    problems.push(mistake(file.span(Position::START, first), message, None));
                }
                Ok(ast) => file.ast = ast,
                Err(error) => problems.push(mistake(
                    file.span(error.1, first),
                    blame::lowered(&error.0),
                    blame::hint(&error.0),
                )),
            }
            files.push(file);
        }
        let mut functions: Vec<_> = files.iter().flat_map(File::functions).collect();
        functions.sort_by_key(|function| (function.file, function.body));
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (index, function) in functions.iter().enumerate() {
            by_name.entry(Names::fold(&function.name).into_owned()).or_default().push(index);
        }
        if problems.is_empty() {
            Ok(Self { files, functions, by_name, probes: Vec::new(), longest_text: 0, has_methods: false })
        } else {
            Err(problems)
        }
    }

    /// Finds the file that each `import` means: from the importing file's folder, or else from the pack's.
    fn link(&mut self, first: u32) -> Vec<Problem> {
        let names: FxHashMap<_, _> =
            self.files.iter().map(|file| (path_of("", &file.source.name), file.index)).collect();
        let mut problems = Vec::new();
        for file in &mut self.files {
            let folder = file.source.name.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
            for (path, at) in file.import_paths() {
                let find = |path| [&*folder, ""].into_iter().find_map(|from| names.get(&path_of(from, path)));
                let (message, help) = match path.as_ref().map(|path| (path, find(path))) {
                    Some((path, Some(&target))) => {
                        file.imports.insert(path.clone(), target);
                        continue;
                    }
                    Some((path, None)) => (
                        format!("this pack has no script called `{path}`"),
                        "a script can import only the .rhai files of its own pack",
                    ),
                    None => (
                        "this must be a file's name in quotes".into(),
                        "write it as in `import \"lib/dice\" as dice;`",
                    ),
                };
                problems.push(mistake(file.span(at, first), message, help.to_owned()));
            }
        }
        problems
    }

    /// Works out what the meter needs.
    fn survey(&mut self) {
        for file in &mut self.files {
            file.additions = Additions::new(file, &mut self.probes);
            file.visit(|node| match node {
                ASTNode::Expr(Expr::StringConstant(text, _)) => {
                    self.longest_text = self.longest_text.max(text.len())
                }
                ASTNode::Expr(Expr::ThisPtr(_)) => self.has_methods = true,
                _ => {}
            });
        }
    }

    /// Runs the top level of each file, after those that it imports.
    fn load(&mut self, first: u32) -> Result<(), Box<Problem>> {
        let mut context = Context::new(Dice::new(0, 0), Dice::new(0, 1));
        let mut waiting: Vec<_> = (0..self.files.len()).collect();
        while let Some(&next) = waiting.first() {
            let unloaded = |file: usize| {
                self.files[file]
                    .imports
                    .values()
                    .copied()
                    .filter(|&other| self.files[other].module.is_none())
                    .min()
            };
            let ready: Vec<_> = waiting.extract_if(.., |file| unloaded(*file).is_none()).collect();
            if ready.is_empty() {
                // Following imports for as many steps as there are files ends on the circle itself.
                let file = &self.files[waiting.iter().fold(next, |file, _| unloaded(file).unwrap_or(file))];
                let target = unloaded(file.index);
                let import = file.import_paths().into_iter().find(|(path, _)| {
                    path.as_ref().and_then(|path| file.imports.get(path).copied()) == target
                });
                let span = file.span(import.map_or(Position::START, |(_, at)| at), first);
                return Err(Box::new(mistake(
                    span,
                    "this import leads back to this file",
                    "move what the files share to another".to_owned(),
                )));
            }
            for file in ready {
                self.files[file].module =
                    Some(Arc::new(self.evaluate(&self.files[file], first, &mut context)?));
            }
        }
        Ok(())
    }

    fn evaluate(&self, file: &File, first: u32, context: &mut Context) -> Result<Module, Box<Problem>> {
        let mut call = Call::new(first, (file.index, Position::START));
        let mut global = SANDBOX.engine.new_global_runtime_state();
        let host = Host { reach: Reach::Nothing(context), library: self, call: &mut call };
        let module = host.lend(|| {
            let mut ast = SANDBOX.engine.compile(file.additions.applied(file.source.text()))?;
            ast.set_source(file.index.to_string());
            Module::eval_ast_as_new_raw(&SANDBOX.engine, &mut Scope::new(), &mut global, &ast)
        });
        module.map_err(|fault| Box::new(Problem { code: Code::Script, ..fault.into_problem() }))
    }
}

impl File {
    /// Its named functions, which are not closures or methods of one type.
    fn functions(&self) -> impl Iterator<Item = Function> {
        self.ast.iter_fn_def().filter(|def| !def.name.contains('$') && def.this_type.is_none()).map(|def| {
            Function {
                file: self.index,
                name: def.name.clone(),
                arity: def.params.len(),
                public: def.access == FnAccess::Public,
                body: def.body.start_position(),
            }
        })
    }

    /// The path of each `import`, where it is plain text, and its place.
    fn import_paths(&self) -> Vec<(Option<ImmutableString>, Position)> {
        let mut paths = Vec::new();
        self.visit(|node| {
            if let ASTNode::Stmt(Stmt::Import(import, _)) = node {
                let path =
                    if let Expr::StringConstant(path, _) = &import.0 { Some(path.clone()) } else { None };
                paths.push((path, import.0.start_position()));
            }
        });
        paths
    }

    /// Visits every statement and expression.
    pub fn visit(&self, mut visit: impl FnMut(ASTNode)) {
        self.ast.walk(&mut |path| visit_last(path, &mut visit));
    }

    /// The span of the word, or else the character, at a position.
    pub fn span(&self, at: Position, first: u32) -> Span {
        let text = self.source.text().trim_end();
        let before: usize = text
            .split_inclusive('\n')
            .take(at.line().map_or(usize::MAX, |line| line - 1))
            .map(str::len)
            .sum();
        let line = text[before..].lines().next().unwrap_or_default();
        let column = line
            .char_indices()
            .nth(at.position().map_or(0, |column| column - 1))
            .map_or(line.len(), |(byte, _)| byte);
        let rest = &line[column..];
        let word = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
        self.bytes(before + column, word.max(rest.chars().next().map_or(0, char::len_utf8)), first)
    }

    /// The span of a function's name.
    pub fn head(&self, function: &Function, first: u32) -> Span {
        let (body, text) = (self.span(function.body, first), self.source.text());
        let mut names = text[..body.start as usize].rmatch_indices(&*function.name);
        let name = names.find(|&(at, _)| text[..at].trim_end().ends_with("fn"));
        name.map_or(body, |(at, name)| self.bytes(at, name.len(), first))
    }

    fn bytes(&self, start: usize, length: usize, first: u32) -> Span {
        Span { part: first + self.index as u32, start: start as u32, end: (start + length) as u32 }
    }
}

impl Function {
    /// Its file, and where its body opens.
    pub fn start(&self) -> (usize, Position) {
        (self.file, self.body)
    }
}

fn visit_last(path: &[ASTNode], visit: &mut dyn FnMut(ASTNode)) -> bool {
    path.last().copied().into_iter().for_each(&mut *visit);
    match path.last() {
        // Rhai's own walk passes over the value of a `break`.
        Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
            value.walk(&mut Vec::new(), &mut |path| visit_last(path, visit))
        }
        _ => true,
    }
}

/// The folded parts of a path from a folder, with no `.rhai`. One that leaves the pack keeps its `..`, and so names no file.
fn path_of(folder: &str, path: &str) -> Vec<String> {
    let (path, mut parts) = (Names::fold(&format!("{folder}/{path}")).into_owned(), Vec::<String>::new());
    for part in
        path.strip_suffix(".rhai").unwrap_or(&path).split('/').filter(|part| !matches!(*part, "" | "."))
    {
        if part != ".." || parts.pop_if(|last| last != "..").is_none() {
            parts.push(part.into());
        }
    }
    parts
}
