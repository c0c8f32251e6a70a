//! Looks names up, and says what was probably meant when they are not there.

use super::checker::{Binding, Checker, FEW_LOCALS};
use super::expr::Typed;
use crate::base::{Code, Names, Problem, Sources, Sym, closest, limits};
use crate::ir::{self, KindId, Schema, Space, Symbol, Type, UnitId, UnitKind};
use crate::syntax::tree::{Expr, ExprKind, Name};
use crate::syntax::{SPAWNED_HELP, Verb, form_help};

/// The declared name that each unknown one is most like. A misspelt declaration makes all its uses ask.
pub type Likeliest = rustc_hash::FxHashMap<(Space, Sym), Option<String>>;

/// The error for a name that is not in its namespace. `others` could also have been meant.
pub fn unknown(
    schema: &Schema,
    sources: &Sources,
    space: Space,
    name: Name,
    what: &str,
    others: &[&str],
    (so_far, likeliest): (usize, &mut Likeliest),
) -> Problem {
    let written = sources.text(name.span);
    let mut problem =
        Problem::new(Code::UnknownName, name.span, format!("there is no {what} called `{written}`"));
    // Searching every name for each of thousands of errors would take long, and they are not shown.
    if so_far > limits::ERRORS {
        return problem;
    }
    let declared = schema.symbols.iter().filter(|((own, _), _)| *own == space);
    let declared = declared.map(|((_, sym), meanings)| {
        meanings.own.map_or(schema.names.folded(*sym), |(_, span, _)| sources.text(span))
    });
    let has_time = limits::may_suggest(likeliest.len(), schema.symbols.len());
    let search =
        || has_time.then(|| closest(written, declared.filter(|name| !name.contains(' '))))?.map(String::from);
    let likeliest = likeliest.entry((space, name.sym)).or_insert_with(search);
    let candidates = likeliest.as_deref().into_iter().chain(others.iter().copied());
    let elsewhere = [Space::Values, Space::Units, Space::Types]
        .into_iter()
        .find_map(|other| schema.lookup(other, name.sym, name.span, sources));
    if let Some(symbol) = elsewhere {
        problem.help(format!("`{written}` is {}", describe(schema, symbol)));
    } else if let Some(Symbol::Crowd(_, size)) =
        written.rsplit_once('_').and_then(|(crowd, _)| schema.find(space, crowd))
    {
        problem.help(format!("the members of that crowd are numbered from 1 to {size}"));
    } else if let Some(verb) = verb_before_filler(sources, name) {
        problem.help(form_help(verb.example));
    } else if let Some(help) = foreign_type(written).filter(|_| space == Space::Types) {
        problem.help(help);
    } else {
        // Letter case makes no difference to a story's names.
        problem
            .suggest(closest(written, candidates).filter(|meant| Names::fold(meant) != Names::fold(written)));
    }
    problem
}

/// The verb before a name that is only a word of English, as in `ann wants to rest`.
pub fn verb_before_filler(sources: &Sources, name: Name) -> Option<&'static Verb> {
    let is_filler = ["to", "about", "that", "the", "with", "of"].contains(&sources.text(name.span));
    let place = is_filler.then(|| sources.place(name.span))??;
    place.source[..place.range.start].split_whitespace().rev().take(2).find_map(Verb::named)
}

/// What to write for a type that other languages have.
fn foreign_type(name: &str) -> Option<&'static str> {
    match name {
        "int" | "integer" | "float" => Some("write `number`, or for a connector a range such as `0..10`"),
        "bool" | "boolean" => Some("what is true or false is a `fact`"),
        "str" | "string" => Some("write `text`"),
        _ => None,
    }
}

/// What a name is, in a writer's words.
pub fn describe(schema: &Schema, symbol: Symbol) -> String {
    let word = match symbol {
        Symbol::Entity(entity) => {
            return schema.describe(Type::Entity(schema.entities[entity as usize].kind));
        }
        Symbol::Crowd(..) => "crowd",
        Symbol::State(state)
            if schema.states.get(state.index()).is_some_and(|state| state.holds == Type::Bool) =>
        {
            "fact"
        }
        Symbol::State(_) => "connector",
        Symbol::Turn | Symbol::Place => "built-in value that can only be read",
        Symbol::Define(_) => "`define`",
        Symbol::Script(script) if schema.externals.contains(&script) => "`external`",
        Symbol::Script(_) => "script",
        Symbol::Grammar(_) => "grammar",
        Symbol::Unit(unit) => schema.unit_word(unit),
        Symbol::Type(Type::Entity(_)) => "kind",
        Symbol::Type(Type::Word(_)) => "scale",
        Symbol::Type(_) => "type",
    };
    format!("{} {word}", in_definite::get_a_or_an(word.trim_matches('`')))
}

impl<'a> Checker<'a> {
    pub fn lookup(&self, space: Space, name: Name) -> Option<Symbol> {
        if self.frame.translated
            && space == Space::Values
            && let Some(helper) = self.translator.helper(name, self.sources.pack_of(name.span))
        {
            return Some(helper);
        }
        self.schema
            .lookup(space, name.sym, name.span, self.sources)
            .filter(|_| !self.doubled.contains(&name.sym))
    }

    pub fn local(&self, name: Name) -> Option<Binding> {
        let scope = match self.frame.scope.get(..FEW_LOCALS) {
            Some(first) if !self.late_locals.contains(&name.sym) => first,
            _ => &self.frame.scope,
        };
        let found = scope.iter().rfind(|binding| binding.name.sym == name.sym).copied();
        found.inspect(|&binding| self.note_local(name, binding))
    }

    /// Reports a name that is not there, unless an unreadable line may have declared it.
    pub fn unknown(&mut self, space: Space, name: Name, what: &str, others: &[&str]) -> Option<&mut Problem> {
        self.note_wanted(name, |wanted| wanted.named = Some((space, what.into())));
        if self.excused.contains(&name.sym) || self.frame.excused.contains(&name.sym) {
            return None;
        }
        let problem = unknown(
            self.schema,
            self.sources,
            space,
            name,
            what,
            others,
            (self.problems.len(), &mut self.likeliest),
        );
        Some(self.problems.push_mut(problem))
    }

    /// The entity with an identifier such as `wasp#1`, which only a running story has.
    pub fn spawned_entity(&mut self, name: Name) -> Typed {
        let quote = self.quote(name.span);
        let (message, help) = match self.spawned.map(|find| find(self.folded(name))) {
            Some(Some((entity, kind))) => return Typed::cell(ir::Expr::Const(entity), Type::Entity(kind)),
            Some(None) => (
                format!("there is no spawned entity called {quote}"),
                "it has not been spawned yet, or it was removed and has been forgotten",
            ),
            None => (format!("{quote} names a spawned entity, which only a running story has"), SPAWNED_HELP),
        };
        self.error(Code::UnknownName, name.span, message).help(help);
        Typed::UNKNOWN
    }

    /// Reports a name that is there but cannot be used like this.
    pub fn misused(&mut self, name: Name, symbol: Symbol, wanted: &str) -> &mut Problem {
        let message = format!("{} is {}, not {wanted}", self.quote(name.span), describe(self.schema, symbol));
        self.error(Code::Type, name.span, message)
    }

    /// The kind or scale that a selector runs over.
    pub fn domain(&mut self, name: Name) -> Type {
        match self.lookup(Space::Types, name) {
            Some(Symbol::Type(ty)) if ty.can_be_cast() => return ty,
            Some(symbol) => _ = self.misused(name, symbol, "a kind or scale"),
            None => _ = self.unknown(Space::Types, name, "kind or scale", &[]),
        }
        Type::Unknown
    }

    pub fn kind(&mut self, name: Name) -> Option<KindId> {
        match self.domain(name) {
            Type::Entity(kind) => return Some(kind),
            Type::Unknown => {}
            ty => _ = self.misused(name, Symbol::Type(ty), "a kind"),
        }
        None
    }

    /// The unit that `name`, `name(args)` or `scene.interaction` stands for, with its arguments.
    pub fn unit_named<'e>(&mut self, expr: &'e Expr, what: &str) -> Option<(UnitId, Name, &'e [Expr])> {
        let (name, args, dotted) = self.callee(expr, what)?;
        let scene = match args {
            [owner] if dotted => Some(self.unit_named(owner, "scene")?.0),
            _ => self.frame.scene.as_ref().map(|scene| scene.id),
        };
        let inner = scene.and_then(|scene| self.lookup(Space::Scene(scene), name));
        match inner.or_else(|| self.lookup(Space::Units, name).filter(|_| !dotted)) {
            Some(Symbol::Unit(unit)) => return Some((unit, name, if dotted { &[] } else { args })),
            _ if dotted => {
                _ = self.unknown(
                    scene.map_or(Space::Units, Space::Scene),
                    name,
                    "interaction in that scene",
                    &[],
                )
            }
            _ => {
                let schema = self.schema;
                let near = scene.into_iter().flat_map(|scene| {
                    schema.units[scene.index() + 1..]
                        .iter()
                        .take_while(|unit| unit.kind == Some(UnitKind::Interaction))
                });
                let near: Vec<_> = near.map(|unit| self.sources.text(unit.span)).collect();
                self.unknown(Space::Units, name, what, &near);
            }
        }
        None
    }

    /// The name and arguments of `name` or `name(args)`, and whether the first stood before a dot.
    pub fn callee<'e>(&mut self, expr: &'e Expr, what: &str) -> Option<(Name, &'e [Expr], bool)> {
        match &expr.kind {
            ExprKind::Name(sym) => Some((Name { sym: *sym, span: expr.span }, &[], false)),
            ExprKind::Call(call) => {
                self.note_call(call);
                Some((call.name, &call.args, call.dotted))
            }
            _ => {
                self.error(
                    Code::Type,
                    expr.span,
                    format!(
                        "{} is not the name of {} {what}",
                        self.quote(expr.span),
                        in_definite::get_a_or_an(what)
                    ),
                );
                None
            }
        }
    }
}
