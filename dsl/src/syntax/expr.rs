//! Reads expressions and effects.

use super::reader::{Node, Reader, Rule};
use super::tree::{
    Arithmetic, Assignment, Call, Comparison, Effect, Expr, ExprKind, Learning, Link, Operator, Selector,
    Vector,
};
use crate::base::{Span, limits};

// How tightly each operator binds.
const OR: u8 = 1;
const AND: u8 = 2;
const LINK: u8 = 3;
const DATE: u8 = 4;
const COMPARE: u8 = 5;
const RANGE: u8 = 6;
const SUM: u8 = 7;
const PRODUCT: u8 = 8;
const SIGN: u8 = 9;

pub const LINKS: [(&str, Link); 6] = [
    ("believes", Link::Believes),
    ("knows", Link::Knows),
    ("did", Link::Did),
    ("intends", Link::Intends),
    ("wants", Link::Wants),
    ("on", Link::On),
];

impl Reader<'_> {
    /// Reads an `expr` or `value`.
    pub fn expr(&mut self) -> Option<Expr> {
        let whole = self.next()?;
        self.climb(whole, OR)
    }

    pub fn exprs(&mut self) -> Option<Vec<Expr>> {
        self.list(|reader| reader.sees(Rule::expr), Self::expr)
    }

    pub fn guard(&mut self) -> Option<Option<Expr>> {
        self.after(Rule::kw_if, Self::expr)
    }

    fn climb(&mut self, whole: Node, loosest: u8) -> Option<Expr> {
        let outer = self.depth;
        let mut left = self.operand(whole)?;
        while let Some((binding, operator)) = self.operator(whole).filter(|next| next.0 >= loosest) {
            let node = self.next()?;
            let Some(mut operator) = operator else {
                let mut parts = vec![left, self.climb(whole, binding + 1)?];
                while self.inside(whole) && self.eat(node.rule) {
                    parts.push(self.climb(whole, binding + 1)?);
                }
                let span = parts[0].span.to(parts[parts.len() - 1].span);
                let join = if binding == AND { ExprKind::All } else { ExprKind::Any };
                left = Expr { kind: join(parts.into()), span };
                continue;
            };
            if node.rule == Rule::is && self.eat(Rule::not) {
                operator = Operator::Compare(Comparison::IsNot);
            }
            self.deepen(left.span)?;
            // `believes` takes all that follows it, another `believes` included.
            let right = self.climb(whole, if binding == LINK { LINK } else { binding + 1 })?;
            let span = left.span.to(right.span);
            left = Expr { kind: ExprKind::Binary(operator, Box::new([left, right])), span };
            if node.rule == Rule::not_in {
                left = Expr { kind: ExprKind::Not(Box::new(left)), span };
            }
        }
        self.depth = outer;
        Some(left)
    }

    fn deepen(&mut self, span: Span) -> Option<()> {
        self.depth += 1;
        if self.depth > limits::CHAIN {
            self.error(span, format!("this chains more than {} operators", limits::CHAIN))
                .help("name a part of it with `let` or `define`");
            return None;
        }
        Some(())
    }

    /// The operator that comes next, with how tightly it binds. `&` and `|` have only the latter.
    fn operator(&self, whole: Node) -> Option<(u8, Option<Operator>)> {
        let node = self.peek().filter(|_| self.inside(whole))?;
        let compare = |comparison| (COMPARE, Some(Operator::Compare(comparison)));
        let compute = |binding, arithmetic| (binding, Some(Operator::Arithmetic(arithmetic)));
        Some(match (node.rule, self.source(node)) {
            (Rule::or, _) => (OR, None),
            (Rule::and, _) => (AND, None),
            (Rule::link, word) => match LINKS.iter().find(|(own, _)| own.eq_ignore_ascii_case(word))?.1 {
                Link::On => (DATE, Some(Operator::Link(Link::On))),
                link => (LINK, Some(Operator::Link(link))),
            },
            (Rule::kw_in | Rule::not_in, _) => (COMPARE, Some(Operator::In)),
            (Rule::is, _) | (_, "==") => compare(Comparison::Is),
            (_, "!=") => compare(Comparison::IsNot),
            (_, "<") => compare(Comparison::Less),
            (_, "<=") => compare(Comparison::AtMost),
            (_, ">") => compare(Comparison::Greater),
            (_, ">=") => compare(Comparison::AtLeast),
            (_, "..") => (RANGE, Some(Operator::Range)),
            (_, "+") => compute(SUM, Arithmetic::Add),
            (_, "-") => compute(SUM, Arithmetic::Subtract),
            (_, "*") => compute(PRODUCT, Arithmetic::Multiply),
            (_, "/") => compute(PRODUCT, Arithmetic::Divide),
            (_, "%") => compute(PRODUCT, Arithmetic::Remainder),
            _ => return None,
        })
    }

    pub fn operand(&mut self, whole: Node) -> Option<Expr> {
        let node = self.peek()?;
        let span = self.span(node);
        let kind = match node.rule {
            Rule::minus | Rule::not => {
                self.next();
                self.deepen(span)?;
                let negated = node.rule == Rule::not;
                let inner = Box::new(self.climb(whole, if negated { LINK } else { SIGN })?);
                let span = span.to(inner.span);
                return Some(Expr {
                    kind: if negated { ExprKind::Not(inner) } else { ExprKind::Negative(inner) },
                    span,
                });
            }
            Rule::number | Rule::signed => ExprKind::Number(self.number()?, !self.source(node).contains('.')),
            Rule::text => ExprKind::Text(Box::new(self.text()?)),
            Rule::set => ExprKind::Set(self.set()?.into()),
            Rule::denied => self.after(Rule::denied, Self::expr)??.kind,
            Rule::selector => return self.argument(),
            _ => return self.path(),
        };
        Some(Expr { kind, span })
    }

    pub fn set(&mut self) -> Option<Vec<Expr>> {
        let set = self.next()?;
        self.list(|reader| reader.inside(set), Self::expr)
    }

    /// Reads a name or bracketed expression, with the calls and dots after it.
    pub fn path(&mut self) -> Option<Expr> {
        let (path, first) = (self.next()?, self.next()?);
        let first = self.take(Rule::serial).map_or(first, |serial| Node { end: serial.end, ..first });
        let span = self.span(first);
        let is = |word: &str| self.source(first).eq_ignore_ascii_case(word);
        let kind = match first.rule {
            Rule::group => self.expr()?.kind,
            Rule::blank => ExprKind::Blank,
            _ if is("self") => ExprKind::Myself,
            _ if is("none") => ExprKind::None,
            _ if is("true") || is("false") => ExprKind::Bool(is("true")),
            _ => ExprKind::Name(self.name_of(first)?.sym),
        };
        let called = first.rule == Rule::name && self.inside(path) && self.sees(Rule::args);
        let mut expr = if called { self.call(path, first, None)? } else { Expr { kind, span } };
        let outer = self.depth;
        while self.inside(path) {
            self.deepen(span)?;
            let name = self.next()?;
            expr = self.call(path, name, Some(expr))?;
        }
        self.depth = outer;
        Some(expr)
    }

    fn call(&mut self, path: Node, name: Node, subject: Option<Expr>) -> Option<Expr> {
        let name = self.name_of(name)?;
        let mut span = subject.as_ref().map_or(name.span, |subject| subject.span.to(name.span));
        let mut call = Call { name, dotted: subject.is_some(), args: subject.into_iter().collect() };
        if self.inside(path)
            && let Some(args) = self.take(Rule::args)
        {
            span = span.to(self.span(args));
            while self.inside(args) {
                call.args.push(self.argument()?);
            }
        }
        Some(Expr { kind: ExprKind::Call(Box::new(call)), span })
    }

    fn argument(&mut self) -> Option<Expr> {
        match self.peek()? {
            node if node.rule == Rule::selector => {
                Some(Expr { kind: ExprKind::Selector(Box::new(self.selector()?)), span: self.span(node) })
            }
            _ => self.expr(),
        }
    }

    pub fn selector(&mut self) -> Option<Selector> {
        self.next();
        Some(Selector {
            name: self.name()?,
            kind: self.name()?,
            filter: self.after(Rule::kw_where, Self::expr)?,
        })
    }

    /// Reads a vector, which is empty if there is none.
    pub fn vector(&mut self) -> Option<Vector> {
        let Some(vector) = self.take(Rule::vector) else { return Some(Vec::new()) };
        self.list(|reader| reader.inside(vector), |reader| Some((reader.name()?, reader.operand(vector)?)))
    }

    /// Reads effects joined by `&`. The first one's subject may have been read already.
    pub fn effects(&mut self, first: Option<Expr>) -> Option<Vec<Effect>> {
        let mut effects = vec![self.effect(first)?];
        while self.eat(Rule::and) {
            effects.push(self.effect(None)?);
        }
        Some(effects)
    }

    fn learning(&mut self) -> Option<Learning> {
        [
            (Rule::kw_believes, Learning::Believes),
            (Rule::kw_knows, Learning::Knows),
            (Rule::kw_forgets, Learning::Forgets),
        ]
        .into_iter()
        .find_map(|(keyword, how)| self.eat(keyword).then_some(how))
    }

    fn effect(&mut self, subject: Option<Expr>) -> Option<Effect> {
        let who = if subject.is_some() { subject } else { self.maybe(Rule::path, Self::path)? };
        Some(if self.eat(Rule::kw_wants) {
            Effect::Wants { who, goal: self.path()?, weight: self.maybe(Rule::value, Self::expr)? }
        } else if self.eat(Rule::kw_drops) {
            Effect::Drops { who, goal: self.path()? }
        } else if self.eat(Rule::kw_feels) {
            self.feeling(who)?
        } else if let Some(how) = self.learning() {
            Effect::Learn { who, how, what: self.expr()?, sure: self.after(Rule::kw_sure, Self::expr)? }
        } else if let Some(target) = who {
            match self.take(Rule::assign).map(|sign| self.source(sign)) {
                None => Effect::Fact(target, true),
                Some("+=") => Effect::Assign(target, Assignment::Add, self.expr()?),
                Some("-=") => Effect::Assign(target, Assignment::Subtract, self.expr()?),
                Some(_) => Effect::Assign(target, Assignment::Set, self.expr()?),
            }
        } else {
            match self.next()?.rule {
                Rule::not => Effect::Fact(self.path()?, false),
                Rule::kw_sway => self.sway()?,
                Rule::kw_remove => Effect::Remove(self.path()?),
                _ => Effect::Emit {
                    quality: self.name()?,
                    amount: self.expr()?,
                    turns: self.after(Rule::kw_for, Self::expr)??,
                },
            }
        })
    }
}
