//! Checks and lowers talk: its steps, `line`s, secrets and lies.

use std::cmp::Reverse;

use super::checker::Checker;
use super::statement::Blanks;
use crate::base::Code;
use crate::ir::{self, Discretion, GrammarId, NONE, Op, Phrase, Phrasing, Space, Symbol, Type, Verb};
use crate::syntax::tree::{Clause, Expr, ExprKind, Line, Name, Talk, Text};

impl Checker<'_> {
    pub fn talk(&mut self, talk: &Talk, line: &Line) -> Option<Op> {
        self.use_minds(line.span);
        let speaker = self.typed(&talk.speaker, Type::CHARACTER);
        let hearer =
            talk.hearer.as_ref().map_or(ir::Expr::Const(NONE), |hearer| self.typed(hearer, Type::CHARACTER));
        let blanks = if talk.verb == Verb::Asks { Blanks::Question } else { Blanks::None };
        let statement = match &talk.statement {
            Some(statement) => Some(self.statement(statement, blanks)?),
            None => None,
        };
        Some(Op::Talk(Box::new(ir::Talk { speaker, hearer, verb: talk.verb, statement })))
    }

    /// Lowers a `line`'s pattern and priority, and binds its names for the alternatives.
    pub fn phrasing(&mut self, grammar: GrammarId, pattern: &Expr, line: &Line) {
        let Some(pattern) = self.statement(pattern, Blanks::Pattern) else {
            return self.excuse_names(pattern);
        };
        let (mut priority, mut prompt) = (None, None);
        for (clause, line) in line.clauses() {
            let again = match clause {
                Clause::Priority(value) => priority.replace(self.number(value)).is_some(),
                Clause::Prompt(Text::Plain(text)) => prompt.replace(text.clone()).is_some(),
                Clause::Prompt(_) => {
                    self.error(
                        Code::Syntax,
                        line.span,
                        "a line's `prompt` is shown before its slots are filled, so it cannot have `{...}`",
                    );
                    false
                }
                _ => false,
            };
            if again {
                self.error(Code::Duplicate, line.span, format!("this line already has `{}`", line.keyword))
                    .help("keep one; in an `extend`, write `replace` before it");
            }
        }
        self.code.lines.push(Phrasing {
            pattern,
            grammar,
            priority: priority.unwrap_or(ir::Expr::Const(0)),
            prompt,
        });
    }

    /// Keeps the names that a faulty pattern would have bound from being reported too.
    fn excuse_names(&mut self, pattern: &Expr) {
        match &pattern.kind {
            ExprKind::Selector(selector) => self.frame.excused.push(selector.name.sym),
            ExprKind::Not(inner) => self.excuse_names(inner),
            ExprKind::Binary(_, sides) => sides.iter().for_each(|side| self.excuse_names(side)),
            ExprKind::Call(call) => call.args.iter().for_each(|arg| self.excuse_names(arg)),
            _ => {}
        }
    }

    /// Puts the most specific `line`s first, and finds the declarations of `std` that talk is made of.
    pub fn settle_talk(&mut self) {
        let schema = self.schema;
        let narrowness = |&(.., ty): &(usize, ir::Slot, Type)| {
            if let Type::Entity(kind) = ty { schema.kinds[kind].lineage.len() } else { 0 }
        };
        self.code.lines.sort_by_key(|line| {
            (line.pattern.binds.len(), Reverse(line.pattern.binds.iter().map(narrowness).sum::<usize>()))
        });
        self.code.manners.trust = self.standard("trust", &[Type::CHARACTER, Type::CHARACTER], Type::NUMBER);
        for (index, (name, params)) in Phrase::ALL.into_iter().enumerate() {
            let Some(symbol) = schema.recall(Space::Values, name, true) else { continue };
            let Symbol::Grammar(grammar) = symbol else { continue };
            let signature = &schema.grammars[grammar];
            if signature.params != params && !signature.params.contains(&Type::Unknown) {
                let types: Vec<_> = params.iter().map(|&ty| schema.describe(ty)).collect();
                let takes = if types.is_empty() { "nothing".into() } else { types.join(" and ") };
                self.error(
                    Code::Type,
                    signature.span,
                    format!("the engine speaks with `{name}`, so it must take {takes}"),
                );
            }
            self.code.manners.phrases[index] = Some(grammar);
        }
    }

    /// Lowers a `secret`, whose names are those who may be told, or a `lies`, whose names are those who are lied to.
    pub fn discretion(
        &mut self,
        lies: bool,
        pattern: &Expr,
        names: Option<&[Name]>,
        guard: Option<&Expr>,
    ) -> Option<ir::Trait> {
        self.in_scope(|checker| {
            let state = !lies && matches!(pattern.kind, ExprKind::Name(_) | ExprKind::Call(_));
            let pattern = if state {
                checker.state_named(pattern, Blanks::Pattern)
            } else {
                checker.statement(pattern, Blanks::Pattern)
            }
            .or_else(|| {
                checker.excuse_names(pattern);
                None
            })?;
            let named = names.map(|names| {
                ir::Expr::Any(names.iter().filter_map(|&name| checker.is_listener(name)).collect())
            });
            let audience = named.map(|named| if lies { named } else { ir::Expr::Not(Box::new(named)) });
            let guard = checker.in_mode(|mode| mode.wording = true, |checker| checker.guard(guard));
            let discretion =
                Box::new(Discretion { pattern, applies: ir::Expr::all(audience.into_iter().chain([guard])) });
            Some(if lies { ir::Trait::Lies(discretion) } else { ir::Trait::Secret(discretion) })
        })
    }

    /// The condition that the listener is this entity, or of this kind.
    fn is_listener(&mut self, name: Name) -> Option<ir::Expr> {
        let listener = Box::new(ir::Expr::Listener);
        match (self.lookup(Space::Types, name), self.lookup(Space::Values, name)) {
            (None, Some(Symbol::Entity(entity))) => {
                Some(ir::Expr::Within(listener, entity.into(), entity.into()))
            }
            (None, Some(Symbol::Crowd(first, size))) => {
                Some(ir::Expr::Within(listener, first.into(), (first + size - 1).into()))
            }
            (None, _) => {
                self.unknown(Space::Values, name, "character or kind", &[]);
                None
            }
            _ => Some(ir::Expr::Is(listener, self.kind(name)?)),
        }
    }
}
