//! Gives every declaration its id and its place in the symbol table, before any body is looked at.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::mods::Gathered;
use super::name::unknown;
use super::state::BUILT_IN_STATES;
use super::types::BUILT_IN_KINDS;
use crate::base::{Code, Names, Problem, Sources, Span, Sym, name_order, stable_hash};
use crate::ir::{
    DefineId, GrammarId, KindId, Schema, ScriptId, Signature, Space, StateId, Symbol, Type, UnitId, UnitKind,
};
use crate::syntax::tree::{Clause, Declaration, Expr, Form, Item, Line, Name};

/// A declaration with its line, and the pack that first declared it.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub line: &'a Line,
    pub head: &'a Declaration,
    pub pack: usize,
}

/// What is left to lower once everything is declared, each list in the order of its ids.
#[derive(Default)]
pub struct Bodies<'a> {
    /// The kinds and then the entities; a built-in kind has no lines.
    pub molds: Vec<MoldBody<'a>>,
    pub defines: Vec<Declared<'a>>,
    pub externals: Vec<Declared<'a>>,
    pub grammars: Vec<Declared<'a>>,
    pub units: Vec<Declared<'a>>,
    pub translator: super::translation::Translator<'a>,
    pub always: Vec<Declared<'a>>,
    pub known: Vec<Declared<'a>>,
    pub networks: Vec<Declared<'a>>,
    /// The connectors whose first value has to be worked out during set-up.
    pub initials: Vec<(StateId, &'a Expr)>,
    pub texts: FxHashMap<i64, Arc<str>>,
    /// The plain first values that are outside their connector's range.
    pub excesses: Vec<crate::ir::Excess>,
    pub excused: FxHashSet<Sym>,
    pub likeliest: super::name::Likeliest,
    /// The names that are declared twice.
    pub doubled: FxHashSet<Sym>,
    /// The parts that start with a word that is neither keyword nor kind.
    pub misread: FxHashSet<u32>,
    /// The kinds whose parent is in error, so that it is not known what they are a sort of.
    pub unrooted: Vec<KindId>,
}

pub struct MoldBody<'a> {
    pub kind: KindId,
    pub declared: Option<Declared<'a>>,
    /// The first and last entity that it makes, unless it is a kind's.
    pub members: Option<(i64, i64)>,
}

pub struct Declarer<'a, 'p> {
    pub schema: Schema,
    pub bodies: Bodies<'a>,
    pub sources: &'a Sources,
    pub problems: &'p mut Vec<Problem>,
    /// The two places of each name that is declared twice.
    pub clashes: Vec<(Space, [Span; 2])>,
}

const OTHER_BUILT_INS: [(&str, Space, Symbol); 4] = [
    ("number", Space::Types, Symbol::Type(Type::NUMBER)),
    ("text", Space::Types, Symbol::Type(Type::Text)),
    ("turn", Space::Values, Symbol::Turn),
    ("place", Space::Values, Symbol::Place),
];

pub fn intern_built_ins(names: &mut Names) {
    let all = BUILT_IN_KINDS
        .into_iter()
        .chain(BUILT_IN_STATES.map(|state| state.0))
        .chain(super::space::SPATIAL_STATES.map(|state| state.0))
        .chain(OTHER_BUILT_INS.map(|other| other.0))
        .chain([super::mission::GIVER]);
    all.for_each(|name| _ = names.intern(name));
}

pub fn declare<'a>(
    gathered: &'a Gathered,
    catalog: &'a crate::translation::Catalog,
    sources: &'a Sources,
    names: Names,
    log: Option<crate::ir::Log>,
    problems: &mut Vec<Problem>,
) -> (Schema, Bodies<'a>) {
    let all = gathered
        .declarations
        .iter()
        .filter_map(|(line, pack)| Some(Declared { line, head: line.declaration()?, pack: *pack }));
    let (unnamed, mut named): (Vec<_>, Vec<_>) = all.partition(|declared| {
        matches!(
            declared.head.form,
            Form::Always(..)
                | Form::Veil { .. }
                | Form::Known { .. }
                | Form::Unit(UnitKind::Start | UnitKind::Test, _)
        )
    });
    named.sort_by(|a, b| name_order(names.folded(a.head.name.sym), names.folded(b.head.name.sym)));

    let mut schema =
        Schema { names, sees: visibility(sources), log: log.map(Into::into), ..Schema::default() };
    schema.symbols.reserve(named.len());
    let bodies =
        Bodies { excused: gathered.excused.clone(), misread: gathered.misread.clone(), ..Bodies::default() };
    let mut declarer = Declarer { schema, bodies, sources, problems, clashes: Vec::new() };
    OTHER_BUILT_INS.into_iter().for_each(|(name, space, symbol)| declarer.built_in(space, name, symbol));
    declarer.types(&named);
    named.iter().for_each(|&declared| declarer.entity(declared));
    declarer.states(&named);
    named.iter().chain(&unnamed).for_each(|&declared| declarer.callable(declared));
    declarer.translation(catalog);
    declarer.report_clashes(&named);
    declarer.check_crowds(&named);
    declarer.check_titles(&unnamed);
    (declarer.schema, declarer.bodies)
}

/// For each pack, itself and all that it requires, which load before it.
fn visibility(sources: &Sources) -> Vec<BTreeSet<usize>> {
    let (mut sees, mut loaded) = (Vec::<BTreeSet<usize>>::new(), FxHashMap::default());
    for (index, pack) in sources.packs.iter().enumerate() {
        let required = pack.requires.iter().filter_map(|name| loaded.get(name));
        sees.push(required.flat_map(|&base: &usize| &sees[base]).copied().chain([index]).collect());
        loaded.insert(&pack.name, index);
    }
    sees
}

impl<'a> Declarer<'a, '_> {
    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Problem {
        self.problems.push_mut(Problem::new(code, span, message))
    }

    pub fn spelt(&self, name: Name) -> &'a str {
        self.sources.text(name.span)
    }

    pub fn built_in(&mut self, space: Space, name: &str, symbol: Symbol) {
        if let Some(sym) = self.schema.names.find(name) {
            self.schema.symbols.entry((space, sym)).or_default().built_in = Some((symbol, Span::NOWHERE));
        }
    }

    /// Enters a declaration's name and its former ones, unless they are taken.
    pub fn bind(&mut self, space: Space, declared: Declared, symbol: Symbol) {
        let name = declared.head.name;
        self.schema.note_declaration(name.span, crate::ir::Meaning::Symbol(symbol));
        let meanings = self.schema.symbols.entry((space, name.sym)).or_default();
        let first = match (declared.pack, &mut meanings.own, &mut meanings.built_in) {
            (0, _, built_in) => built_in.get_or_insert((symbol, name.span)).1,
            (pack, own, _) => own.get_or_insert((symbol, name.span, pack)).1,
        };
        if first != name.span {
            self.clashes.push((space, [first, name.span]));
            // Its uses cannot be judged until it is known which of the two they mean.
            self.bodies.excused.insert(name.sym);
            self.bodies.doubled.insert(name.sym);
        }
        for former in former_names(declared.line) {
            if self.schema.former.insert((space, former.sym), symbol).is_some_and(|other| other != symbol) {
                self.error(
                    Code::Duplicate,
                    former.span,
                    format!("two declarations say that they were `{}`", self.spelt(former)),
                )
                .help("keep this `was` in the one that older saves should follow");
            }
        }
    }

    /// A hash of the name that a declaration first had, so that renaming it leaves its first values as they were.
    pub fn seed(&self, declared: Declared) -> u64 {
        stable_hash(
            self.schema.names.folded(former_names(declared.line).next().unwrap_or(declared.head.name).sym),
        )
    }

    /// The kind, scale or other type of this name.
    pub fn type_named(&mut self, name: Name) -> Type {
        match self.schema.lookup(Space::Types, name.sym, name.span, self.sources) {
            Some(Symbol::Type(ty)) => ty,
            _ => {
                self.unknown(Space::Types, name, "kind or scale", &[]);
                Type::Unknown
            }
        }
    }

    pub fn unknown(&mut self, space: Space, name: Name, what: &str, others: &[&str]) {
        self.schema.note_wanted(name.sym, |wanted| wanted.named = Some((space, what.into())));
        if !self.bodies.excused.contains(&name.sym) {
            let problem = unknown(
                &self.schema,
                self.sources,
                space,
                name,
                what,
                others,
                (self.problems.len(), &mut self.bodies.likeliest),
            );
            self.problems.push(problem);
        }
    }

    fn callable(&mut self, declared: Declared<'a>) {
        let symbol = match declared.head.form {
            Form::Define(_) => Symbol::Define(DefineId::at(self.schema.defines.len())),
            Form::Script { .. } | Form::External { .. } => {
                Symbol::Script(ScriptId::at(self.schema.scripts.len()))
            }
            Form::Grammar(_) | Form::Line(_) => Symbol::Grammar(GrammarId::at(self.schema.grammars.len())),
            Form::Unit(kind, _) => return self.unit(declared, kind, None),
            Form::Always(..) => return self.bodies.always.push(declared),
            Form::Veil { .. } => return self.veil(declared),
            Form::Known { .. } => return self.bodies.known.push(declared),
            _ => return,
        };
        self.bind(Space::Values, declared, symbol);
        let name = if let Form::Line(_) = declared.head.form {
            self.schema.names.folded(declared.head.name.sym)
        } else {
            self.spelt(declared.head.name)
        };
        let mut signature = self.signature(declared, name.into());
        match declared.head.form {
            Form::Script { returns } | Form::External { returns, .. } => {
                if let Form::External { .. } = declared.head.form {
                    self.schema.externals.push(ScriptId::at(self.schema.scripts.len()));
                    self.bodies.externals.push(declared);
                }
                signature.returns = if self.schema.names.folded(returns.sym) == "fact" {
                    Type::Bool
                } else {
                    self.type_named(returns)
                };
                self.schema.scripts.push(signature);
            }
            Form::Define(_) => {
                self.schema.defines.push(signature);
                self.bodies.defines.push(declared);
            }
            _ => {
                self.schema.grammars.push(Signature { returns: Type::Text, ..signature });
                self.bodies.grammars.push(declared);
            }
        }
    }

    pub fn signature(&mut self, declared: Declared, name: Arc<str>) -> Signature {
        let params = declared.head.params.iter().map(|&(_, ty)| self.type_named(ty)).collect();
        Signature {
            name,
            span: declared.head.name.span,
            built_in: declared.pack == 0,
            params,
            returns: Type::Unknown,
            kind: None,
            records: None,
        }
    }

    /// Declares a unit, and straight after it those in its block.
    fn unit(&mut self, declared: Declared<'a>, kind: UnitKind, owner: Option<UnitId>) {
        let Form::Unit(_, header) = &declared.head.form else { return };
        let (id, own_name) = (UnitId::at(self.schema.units.len()), self.spelt(declared.head.name));
        let name = match (kind, owner) {
            (UnitKind::Start, _) => "on start".into(),
            (UnitKind::On, Some(goal)) => format!(
                "{} on {}",
                self.schema.units[goal].name,
                self.schema.names.folded(declared.head.name.sym)
            )
            .into(),
            (_, Some(scene)) => format!("{}.{own_name}", self.schema.units[scene].name).into(),
            _ => header.title.clone().unwrap_or_else(|| own_name.into()),
        };
        if !matches!(kind, UnitKind::Start | UnitKind::Test) {
            self.bind(owner.map_or(Space::Units, Space::Scene), declared, Symbol::Unit(id));
        }
        let mut signature = Signature { kind: Some(kind), ..self.signature(declared, name) };
        let mut inner = Vec::new();
        for line in &declared.line.block {
            match &line.item {
                Item::Clause(clause) if let Clause::Cast { selector, .. } = &**clause => {
                    signature.params.push(self.type_named(selector.kind))
                }
                Item::Broken(_) if line.keyword == "cast" => signature.params.push(Type::Unknown),
                Item::Broken(names) if !matches!(line.keyword, "if" | "elif" | "when" | "*") => {
                    self.bodies.excused.extend(names.iter().take(2).map(|name| name.sym))
                }
                Item::Declaration(head) => inner.push(Declared { line, head, pack: declared.pack }),
                _ => {}
            }
        }
        signature.records = self.records(id, &signature);
        self.schema.units.push(signature);
        self.bodies.units.push(declared);
        if declared.line.is_mission() {
            self.mission(id, declared);
        }
        let names = self.schema.names.clone();
        inner.sort_by(|a, b| name_order(names.folded(a.head.name.sym), names.folded(b.head.name.sym)));
        for declared in inner {
            if let Form::Unit(kind, _) = declared.head.form {
                self.unit(declared, kind, Some(id));
            }
        }
    }

    fn check_titles(&mut self, unnamed: &[Declared]) {
        let mut seen = FxHashMap::default();
        for declared in unnamed.iter().filter(|declared| declared.line.keyword == "test") {
            let name = declared.head.name;
            if let Some(first) = seen.insert((declared.pack, name.sym), name.span) {
                self.error(Code::Duplicate, name.span, "two tests have this title")
                    .help("give one of them another title")
                    .note("the first is here", first);
            }
        }
    }
}

/// The names after `was`, oldest first.
fn former_names(line: &Line) -> impl Iterator<Item = Name> {
    line.clauses()
        .flat_map(|(clause, _)| if let Clause::Was(names) = clause { &names[..] } else { &[] })
        .copied()
}
