//! Checks and lowers values.

use super::checker::Checker;
use super::function::FUNCTIONS;
use crate::base::{Code, Span, limits};
use crate::ir::{self, Arithmetic, NONE, Operand, Piece, Role, Space, Symbol, Text, Type};
use crate::syntax::tree::{Expr, ExprKind, Name, Operator, Selector, Vector};

/// A checked value.
#[derive(Debug)]
pub struct Typed {
    /// How to work it out.
    pub value: Operand,
    /// How to read the result.
    pub ty: Type,
}

impl Typed {
    /// What stands in for a value that has an error.
    pub(super) const UNKNOWN: Self = Self::cell(ir::Expr::Const(NONE), Type::Unknown);

    pub(super) const fn cell(expr: ir::Expr, ty: Type) -> Self {
        Self { value: Operand::Cell(expr), ty }
    }

    pub(super) fn worded(piece: Piece) -> Self {
        Self { value: Operand::Text(Text::Pieces([piece].into())), ty: Type::Text }
    }
}

impl Checker<'_> {
    /// Checks any value. `hint` is the type that is wanted, whose words come before other names.
    pub fn value(&mut self, expr: &Expr, hint: Type) -> Typed {
        self.depth += 1;
        let typed = if self.reach(0, expr.span) { self.lower_value(expr, hint) } else { Typed::UNKNOWN };
        self.depth -= 1;
        self.keep_value(expr, &typed);
        typed
    }

    /// Notes that evaluation goes `below` deeper than here, and says whether that is within the limit.
    pub fn reach(&mut self, below: usize, span: Span) -> bool {
        let fine = self.depth + below <= limits::DEPTH;
        if !fine && self.deepest <= limits::DEPTH {
            let message = format!(
                "this goes more than {} levels deep, counting the `define`s that lead here",
                limits::DEPTH
            );
            self.error(Code::Syntax, span, message).help("keep a part of it in a connector");
        }
        self.deepest = self.deepest.max(self.depth + below);
        fine
    }

    fn lower_value(&mut self, expr: &Expr, hint: Type) -> Typed {
        let truth = |condition| Typed::cell(condition, Type::Bool);
        match &expr.kind {
            ExprKind::Number(number, _) => Typed::cell(ir::Expr::Const(number.0), Type::NUMBER),
            ExprKind::Bool(value) => truth(ir::Expr::Const((*value).into())),
            ExprKind::None => Typed::cell(ir::Expr::Const(NONE), Type::Nothing),
            ExprKind::Myself => {
                self.myself(expr.span).map_or(Typed::UNKNOWN, |(myself, ty)| Typed::cell(myself, ty))
            }
            ExprKind::Name(sym) => self.bare(Name { sym: *sym, span: expr.span }, hint),
            ExprKind::Call(call) => self.call(call, expr.span),
            ExprKind::Text(text) => self.text_value(text),
            ExprKind::Negative(inner) => {
                let inner = self.number(inner);
                arithmetic(Arithmetic::Subtract, [ir::Expr::Const(0), inner], expr.span)
            }
            ExprKind::Not(inner) => truth(ir::Expr::Not(Box::new(self.condition(inner)))),
            ExprKind::All(parts) => truth(ir::Expr::all(parts.iter().map(|part| self.condition(part)))),
            ExprKind::Any(parts) => {
                truth(ir::Expr::Any(parts.iter().map(|part| self.condition(part)).collect()))
            }
            ExprKind::Binary(Operator::Compare(comparison), sides) => {
                let comparison = self.compare(*comparison, &sides[0], &sides[1]);
                truth(self.undoubted(comparison))
            }
            ExprKind::Binary(Operator::In, sides) => truth(self.among(&sides[0], &sides[1])),
            ExprKind::Binary(Operator::Arithmetic(operator), sides) => {
                arithmetic(*operator, [self.number(&sides[0]), self.number(&sides[1])], expr.span)
            }
            ExprKind::Binary(Operator::Range, _) => {
                self.out_of_place(expr, "a range stands only after `in`, or in `random(...)`")
            }
            ExprKind::Binary(Operator::Link(link), sides) => {
                self.linked(*link, sides, expr.span).map_or(Typed::UNKNOWN, truth)
            }
            ExprKind::Blank => self.out_of_place(expr, "a `?` stands only in a question"),
            ExprKind::Set(_) => self.out_of_place(expr, "a set stands only after `in`"),
            ExprKind::Selector(_) => {
                self.out_of_place(expr, "a selector stands only in `any(...)`, `count(...)` or `list(...)`")
            }
        }
    }

    fn out_of_place(&mut self, expr: &Expr, message: &str) -> Typed {
        self.error(Code::Type, expr.span, message);
        Typed::UNKNOWN
    }

    pub fn myself(&mut self, span: Span) -> Option<(ir::Expr, Type)> {
        if self.frame.myself.is_none() {
            let help = "only an entity's lines, and what a character runs (a scene, ticket, goal or action), have one; name the entity";
            self.error(Code::UnknownName, span, "there is no `self` here").help(help);
        }
        self.frame.myself.map(|(slot, ty)| (ir::Expr::Local(slot), ty))
    }

    fn bare(&mut self, name: Name, hint: Type) -> Typed {
        self.note_wanted(name, |wanted| wanted.ty = Some(hint));
        let schema = self.schema;
        let word = |scale, index| {
            schema.note_use(name.span, ir::Meaning::Word(scale, index));
            Typed::cell(ir::Expr::Const(index), Type::Word(scale))
        };
        if let Type::Word(scale) = hint
            && let Some(index) = self.schema.word(scale, name.sym)
        {
            return word(scale, index);
        }
        if let Some(local) = self.local(name) {
            let value = ir::Expr::Local(local.slot);
            return if local.worded {
                Typed::worded(Piece::Show(value, local.ty))
            } else {
                Typed::cell(value, local.ty)
            };
        }
        if let Some(symbol) = self.lookup(Space::Values, name) {
            let myself = [Expr { kind: ExprKind::Myself, span: name.span }];
            return self.apply(symbol, name, if self.is_own(symbol) { &myself } else { &[] }, name.span);
        }
        if self.folded(name).contains('#') {
            return self.spawned_entity(name);
        }
        let scales = self.schema.scales_with(name.sym);
        match (self.folded(name), Some(&scales[..]).filter(|scales| !scales.is_empty())) {
            ("speaker", _) if self.frame.mode.wording => return Typed::cell(ir::Expr::Speaker, Type::ENTITY),
            ("listener", _) if self.frame.mode.wording => {
                return Typed::cell(ir::Expr::Listener, Type::CHARACTER);
            }
            (_, Some(&[(scale, index)])) => return word(scale, index),
            // It may be a word of the scale that could not be found.
            _ if hint == Type::Unknown => {}
            (_, Some(_)) => {
                let message = format!(
                    "{} is a word of more than one scale, and none of them is wanted here",
                    self.quote(name.span)
                );
                self.error(Code::Type, name.span, message);
            }
            _ => self.unknown_value(name, hint),
        }
        Typed::UNKNOWN
    }

    /// Whether a bare name, among an entity's lines, means that entity's own.
    pub fn is_own(&self, symbol: Symbol) -> bool {
        self.frame.mode.own
            && match symbol {
                Symbol::State(state) => {
                    matches!(self.schema.states[state].args[..], [Type::Entity(_) | Type::Unknown])
                }
                Symbol::Define(define) => {
                    self.schema.defines.get(define.index()).is_some_and(|define| define.params.len() == 1)
                }
                _ => symbol == Symbol::Place,
            }
    }

    fn unknown_value(&mut self, name: Name, hint: Type) {
        let (schema, sources) = (self.schema, self.sources);
        let scale = self.scale_of(hint).map(|scale| &schema.scales[scale]);
        let words: Vec<_> = scale.iter().flat_map(|scale| &scale.words).map(|word| &**word).collect();
        let locals = self.frame.scope.iter().map(|local| sources.text(local.name.span));
        let others: Vec<_> =
            locals.chain(words.iter().copied()).chain(["self", "none", "true", "false"]).collect();
        let function = FUNCTIONS.contains(&self.folded(name));
        let Some(problem) = self.unknown(
            Space::Values,
            name,
            if scale.is_some() { "word or value" } else { "entity, role or value" },
            &others,
        ) else {
            return;
        };
        if let Some(scale) = scale.filter(|_| problem.help.is_none() && !function) {
            problem.help(format!("the words of `{}` are: {}", scale.name, words.join(", ")));
        } else if function && problem.help.is_none() {
            problem.help(format!(
                "to call the function, put its bracket straight after its name: `{}(...)`",
                sources.text(name.span)
            ));
        }
    }

    /// The scale whose words can stand for a value of this type.
    pub fn scale_of(&self, ty: Type) -> Option<ir::ScaleId> {
        match ty {
            Type::Word(scale) => Some(scale),
            Type::Number(Some(bands)) => Some(self.schema.bands[bands].scale),
            _ => None,
        }
    }

    /// Checks a value that must not be generated text.
    pub fn cell(&mut self, expr: &Expr, hint: Type) -> (ir::Expr, Type) {
        let typed = self.value(expr, hint);
        self.plain(typed, expr.span)
    }

    pub fn plain(&mut self, typed: Typed, span: Span) -> (ir::Expr, Type) {
        let Operand::Cell(cell) = typed.value else {
            let message = format!(
                "{} is a display name or generated text, which a condition cannot use",
                self.quote(span)
            );
            self.error(Code::Type, span, message).help("editing or translating text must not change what happens; compare the entity itself, or a fact");
            return (ir::Expr::Const(NONE), Type::Unknown);
        };
        if typed.ty == Type::Text {
            self.read_text(self.holder(&cell), span);
        }
        (cell, typed.ty)
    }

    /// Checks a value against the type that is wanted. An entity's kind may still turn out wrong as the story runs.
    pub fn operand(&mut self, expr: &Expr, wanted: Type) -> Typed {
        let typed = self.value(expr, wanted);
        if self.fits(typed.ty, wanted) {
            return typed;
        }
        let (quote, schema) = (self.quote(expr.span), self.schema);
        let help = match (typed.ty, wanted) {
            (Type::Number(_), Type::Bool) => {
                Some(format!("compare it with something, as in `{} >= 1`", quote.trim_matches('`')))
            }
            (Type::Entity(_) | Type::Word(_), Type::Bool) => {
                Some(format!("compare it with something, as in `{} is not none`", quote.trim_matches('`')))
            }
            (Type::Number(Some(_)), Type::Word(_)) => {
                Some(format!("`band({})` is its word", quote.trim_matches('`')))
            }
            (Type::Word(_), Type::Number(Some(_))) => {
                Some("a band stands for many numbers; give one of them".into())
            }
            _ => None,
        };
        self.error(
            Code::Type,
            expr.span,
            format!(
                "{quote} is {}, but {} is needed here",
                schema.describe(typed.ty),
                schema.describe(wanted)
            ),
        )
        .help = help;
        Typed::UNKNOWN
    }

    pub fn fits(&self, given: Type, wanted: Type) -> bool {
        let unrooted = |ty| matches!(ty, Type::Entity(kind) if self.unrooted.iter().any(|&root| self.schema.is_a(kind, root)));
        self.schema.fits(given, wanted) || unrooted(given) || unrooted(wanted)
    }

    /// Checks a value of a type, making it `none` where an entity turns out to be of another kind.
    pub fn narrowed(&mut self, expr: &Expr, wanted: Type) -> Typed {
        match (self.operand(expr, wanted), wanted) {
            (Typed { value: Operand::Cell(cell), ty: Type::Entity(given) }, Type::Entity(kind))
                if !self.schema.is_a(given, kind) =>
            {
                // A declared entity's kind is exact, so it is known already that this one is wrong.
                if cell.constant().is_some() && self.unrooted.is_empty() {
                    let message = format!(
                        "{} is {}, but {} is needed here",
                        self.quote(expr.span),
                        self.schema.describe(Type::Entity(given)),
                        self.schema.describe(wanted)
                    );
                    self.error(Code::Type, expr.span, message);
                }
                Typed::cell(ir::Expr::Narrow(Box::new(cell), kind), wanted)
            }
            (typed, _) => typed,
        }
    }

    /// The same, but leaving an entity of the wrong kind for the engine to refuse.
    pub fn passed(&mut self, expr: &Expr, wanted: Type) -> Typed {
        match self.narrowed(expr, wanted) {
            Typed { value: Operand::Cell(ir::Expr::Narrow(inner, _)), .. } => {
                Typed::cell(*inner, Type::ENTITY)
            }
            typed => typed,
        }
    }

    pub fn typed(&mut self, expr: &Expr, wanted: Type) -> ir::Expr {
        let typed = self.narrowed(expr, wanted);
        self.plain(typed, expr.span).0
    }

    pub fn condition(&mut self, expr: &Expr) -> ir::Expr {
        let condition = self.typed(expr, Type::Bool);
        if let ExprKind::Name(_) | ExprKind::Call(_) | ExprKind::Binary(Operator::Link(_), _) = expr.kind {
            self.watch(expr, &condition, Type::Bool);
        }
        condition
    }

    /// A condition that holds if it is not given.
    pub fn guard(&mut self, expr: Option<&Expr>) -> ir::Expr {
        expr.map_or(ir::Expr::TRUE, |expr| self.condition(expr))
    }

    pub fn number(&mut self, expr: &Expr) -> ir::Expr {
        self.typed(expr, Type::NUMBER)
    }

    /// A number that is 1 if it is not given.
    pub fn number_or_one(&mut self, expr: Option<&Expr>) -> ir::Expr {
        expr.map_or(ir::Expr::Const(crate::base::Number::ONE), |expr| self.number(expr))
    }

    /// Binds a selector's name in the scope in hand.
    pub fn selector(&mut self, selector: &Selector) -> Role {
        let ty = self.domain(selector.kind);
        let mut role = Role::new(self.spelt(selector.name), self.bind(selector.name, ty), ty);
        let watched = self.frame.watched.take();
        role.restrict(self.guard(selector.filter.as_ref()), self.schema);
        self.frame.watched = watched;
        role
    }

    /// Checks what `best` ranks by: a number, or a word by its place in its scale.
    pub fn rank(&mut self, expr: &Expr) -> ir::Expr {
        let (cell, ty) = self.cell(expr, Type::Nothing);
        if !matches!(ty, Type::Number(_) | Type::Word(_) | Type::Unknown) {
            self.error(
                Code::Type,
                expr.span,
                format!(
                    "{} is {}, but `best` needs a number or a word",
                    self.quote(expr.span),
                    self.schema.describe(ty)
                ),
            );
        }
        cell
    }

    pub fn vector(&mut self, vector: &Vector) -> ir::Vector {
        let mut axes = Vec::new();
        for (axis, value) in vector {
            let spelling = self.spelling(*axis);
            if axes.iter().any(|(other, _)| *other == spelling) {
                self.error(
                    Code::Duplicate,
                    axis.span,
                    format!("{} is in this vector twice", self.quote(axis.span)),
                );
            }
            axes.push((spelling, self.number(value)));
        }
        axes.into()
    }
}

fn arithmetic(operator: Arithmetic, sides: [ir::Expr; 2], span: Span) -> Typed {
    let known =
        sides[0].constant().zip(sides[1].constant()).filter(|&(left, right)| left != NONE && right != NONE);
    let folded = known.and_then(|(left, right)| operator.apply(left, right));
    Typed::cell(
        folded.map_or_else(|| ir::Expr::Arithmetic(operator, Box::new((sides, span))), ir::Expr::Const),
        Type::NUMBER,
    )
}
