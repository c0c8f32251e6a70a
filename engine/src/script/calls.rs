//! Finds the unknown functions and variables that Rhai would report only when it reached them.

use plotwright_dsl::base::{Problem, closest, limits};
use rhai::{ASTFlags, ASTNode, Expr, FnAccess, FnCallExpr, ImmutableString, Namespace, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::library::{File, Library};
use super::sandbox::SANDBOX;
use super::{arguments, mistake};

/// What is wrong, and the likely fix.
type Complaint = (String, Option<String>);

/// What the names in one file can mean.
struct Known<'l> {
    library: &'l Library,
    file: &'l File,
    /// How many arguments each of its functions takes.
    functions: FxHashMap<&'l str, Vec<usize>>,
    /// The files that each `import ... as` name stands for.
    aliases: FxHashMap<ImmutableString, Vec<usize>>,
    /// The variables of its top level, and whether each is a constant.
    top: FxHashMap<&'l str, bool>,
    /// The variables that its closures capture. Rhai's parser does not resolve these where they are used.
    captured: FxHashSet<ImmutableString>,
    /// The keys of the pack's maps. Any of them may hold a function, to be called as a method.
    keys: &'l FxHashSet<ImmutableString>,
    /// Whether a function is called with `!`, and so sees its caller's variables.
    shares_scope: bool,
}

pub fn check(library: &Library, first: u32) -> Vec<Problem> {
    let (mut keys, mut problems) = (FxHashSet::default(), Vec::new());
    for file in &library.files {
        file.visit(|node| match node {
            ASTNode::Expr(Expr::Map(map, _)) => keys.extend(map.0.iter().map(|(key, _)| key.name.clone())),
            ASTNode::Expr(Expr::Property(property, _)) => _ = keys.insert(property.2.clone()),
            _ => {}
        });
    }
    for file in &library.files {
        let known = Known::new(library, file, &keys);
        file.visit(|node| {
            if problems.len() <= limits::ERRORS
                && let Some((message, help)) = known.complaint(node)
            {
                problems.push(mistake(file.span(node.position(), first), message, help));
            }
        });
    }
    problems
}

impl<'l> Known<'l> {
    fn new(library: &'l Library, file: &'l File, keys: &'l FxHashSet<ImmutableString>) -> Self {
        let (functions, aliases, top, captured) = Default::default();
        let mut known = Self { library, file, functions, aliases, top, captured, keys, shares_scope: false };
        for def in file.ast.iter_fn_def() {
            known.functions.entry(&def.name).or_default().push(def.params.len());
        }
        for statement in file.ast.statements() {
            if let Stmt::Var(variable, flags, _) = statement {
                known.top.insert(&variable.0.name, flags.contains(ASTFlags::CONSTANT));
            }
        }
        file.visit(|node| match node {
            ASTNode::Stmt(Stmt::Import(import, _)) if let Expr::StringConstant(path, _) = &import.0 => {
                known.aliases.entry(import.1.name.clone()).or_default().extend(file.imports.get(path));
            }
            ASTNode::Stmt(Stmt::Share(shared)) => known.captured.extend(
                shared.iter().filter(|(_, found)| found.is_some()).map(|(variable, _)| variable.name.clone()),
            ),
            ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _)) => {
                known.shares_scope |= call.capture_parent_scope
            }
            _ => {}
        });
        known
    }

    fn complaint(&self, node: ASTNode) -> Option<Complaint> {
        match node {
            ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _)) => match call {
                _ if call.is_operator_call() => None,
                _ if call.is_qualified() => self.imported(call),
                _ => self.call(call, false),
            },
            ASTNode::Expr(Expr::MethodCall(call, _)) if !self.keys.contains(&call.name) => {
                self.call(call, true)
            }
            ASTNode::Expr(Expr::Variable(variable, None, _)) if variable.0.is_none() => match &variable.2 {
                namespace if namespace.is_empty() => self.variable(&variable.1),
                namespace if namespace.root() == "global" => self.variable(&variable.1),
                namespace => self.alias(namespace).err(),
            },
            _ => None,
        }
    }

    fn call(&self, call: &FnCallExpr, method: bool) -> Option<Complaint> {
        let (name, given) = (call.name.as_str(), call.args.len());
        let own = self.functions.get(name).into_iter().flatten().copied();
        // What a built-in function is called on counts as its first argument.
        let built_in = SANDBOX
            .functions
            .get(name)
            .into_iter()
            .flatten()
            .filter_map(|arity| arity.checked_sub(method.into()));
        let mut arities: Vec<_> = own.chain(built_in).collect();
        if arities.contains(&given) || matches!(name, "call" | "curry") {
            return None;
        }
        arities.sort_unstable();
        arities.dedup();
        if let Some((&most, fewer)) = arities.split_last() {
            let fewer: String = fewer.iter().map(|arity| format!("{arity} or ")).collect();
            return Some((
                format!("`{name}` takes {fewer}{}, but here it has {given}", arguments(most)),
                None,
            ));
        }
        let help = match self.library.functions.iter().find(|function| function.name == name) {
            Some(function) => {
                let path = &self.library.files[function.file].source.name;
                Some(format!(
                    "it is in another file: write `import \"{path}\" as other;` and call `other::{name}`"
                ))
            }
            None => meant(
                name,
                self.functions.keys().copied().chain(SANDBOX.functions.keys().map(String::as_str)),
            ),
        };
        let help = help.unwrap_or_else(|| {
            format!("a story's state, `define`s and grammars are read with `get(\"{name}\", [...])`")
        });
        Some((format!("there is no function called `{name}`"), Some(help)))
    }

    fn imported(&self, call: &FnCallExpr) -> Option<Complaint> {
        let files = match self.alias(&call.namespace) {
            // A longer path goes through that file's own imports, and is checked when it is reached.
            Ok(_) if call.namespace.path.len() > 1 => return None,
            Ok(files) => files,
            Err(complaint) => return Some(complaint),
        };
        let public = || {
            let all = files.iter().flat_map(|&file| self.library.files[file].ast.iter_fn_def());
            all.filter(|def| def.access == FnAccess::Public)
        };
        let (name, given) = (&call.name, call.args.len());
        match public()
            .filter(|def| def.name == *name)
            .map(|def| def.params.len())
            .min_by_key(|arity| arity.abs_diff(given))
        {
            Some(arity) if arity == given => None,
            Some(arity) => {
                Some((format!("`{name}` takes {}, but here it has {given}", arguments(arity)), None))
            }
            None => Some((
                format!("`{}` has no public function called `{name}`", call.namespace.root()),
                meant(name, public().map(|def| &*def.name)),
            )),
        }
    }

    fn alias(&self, namespace: &Namespace) -> Result<&Vec<usize>, Complaint> {
        let name = namespace.root();
        self.aliases.get(name).ok_or_else(|| {
            let help = meant(name, self.aliases.keys().map(|alias| alias.as_str()));
            (format!("`{}` imports nothing as `{name}`", self.file.source.name), help)
        })
    }

    /// Checks a variable that its function does not declare.
    fn variable(&self, name: &str) -> Option<Complaint> {
        let help = match self.top.get(name) {
            Some(true) => return None,
            _ if self.shares_scope || self.captured.contains(name) || self.functions.contains_key(name) => {
                return None;
            }
            Some(false) => {
                "a function sees only the `const`s of its file; keep what changes in a connector".into()
            }
            None => meant(name, self.top.keys().copied()).unwrap_or_else(|| {
                format!(
                    "declare it with `let`; from the story, it is `entity(\"{name}\")` or `get(\"{name}\")`"
                )
            }),
        };
        Some((format!("there is no variable called `{name}` here"), Some(help)))
    }
}

pub fn meant<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(name, candidates).map(|meant| format!("did you mean `{meant}`?"))
}
