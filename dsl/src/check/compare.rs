//! Checks and lowers comparisons, ranges and sets.

use super::checker::Checker;
use crate::base::{Code, Number};
use crate::ir::{self, Comparison, NONE, Space, Symbol, Type};
use crate::syntax::tree::{Expr, ExprKind, Name, Operator};

/// One side of a comparison, checked.
type Side = (ir::Expr, Type);

impl Checker<'_> {
    pub fn compare(&mut self, comparison: Comparison, left: &Expr, right: &Expr) -> ir::Expr {
        if let ExprKind::Binary(Operator::Compare(_), _) = left.kind
            && !matches!(comparison, Comparison::Is | Comparison::IsNot)
        {
            self.error(Code::Type, left.span.to(right.span), "these two comparisons are run together")
                .help("join them with `&`, as in `1 < x & x < 5`, or write `x in 2..4`");
            return ir::Expr::TRUE;
        }
        if self.is_only_a_word(left) && !self.is_only_a_word(right) {
            return self.compare(comparison.flipped(), right, left);
        }
        let (value, ty) = self.side(left, Type::Nothing);
        if let Some((low, high)) = self.band(ty, right) {
            return within(comparison, value, low, high);
        }
        let equality = matches!(comparison, Comparison::Is | Comparison::IsNot);
        if let (Some(kind), Type::Entity(_) | Type::Unknown, true) = (self.kind_in(right), ty, equality) {
            let is = ir::Expr::Is(Box::new(value), kind);
            return if comparison == Comparison::Is { is } else { ir::Expr::Not(Box::new(is)) };
        }
        let other = self.side(right, ty);
        let [left, right] = self.comparable([(value, ty), other], [left, right], !equality);
        match (left.constant(), right.constant()) {
            _ if is_clock(&left) => ir::Expr::Clock(comparison, Box::new([left, right])),
            _ if is_clock(&right) => ir::Expr::Clock(comparison.flipped(), Box::new([right, left])),
            (_, Some(cell)) => within(comparison, left, cell, cell),
            (Some(cell), _) => within(comparison.flipped(), right, cell, cell),
            _ => ir::Expr::Compare(comparison, Box::new([left, right])),
        }
    }

    /// Lowers `left in right`.
    pub fn among(&mut self, left: &Expr, right: &Expr) -> ir::Expr {
        let (value, ty) = self.side(left, Type::Nothing);
        match &right.kind {
            ExprKind::Binary(Operator::Range, ends) => {
                let [low, high] = [0, 1].map(|end| match self.band(ty, &ends[end]) {
                    Some(band) => ir::Expr::Const(if end == 0 { band.0 } else { band.1 }),
                    None => self.member(ty, left, &ends[end], true),
                });
                match (low.constant(), high.constant()) {
                    (Some(low), Some(high)) if low > high && high != NONE => {
                        self.error(Code::Type, right.span, "this range runs backwards, so nothing is in it")
                            .help("write the lower end first");
                        value
                    }
                    _ if is_clock(&value) => {
                        let from = ir::Expr::Clock(Comparison::AtLeast, Box::new([value.clone(), low]));
                        ir::Expr::all([ir::Expr::Clock(Comparison::AtMost, Box::new([value, high])), from])
                    }
                    (Some(low), Some(high)) => ir::Expr::Within(Box::new(value), low, high),
                    _ => ir::Expr::Between(Box::new([value, low, high])),
                }
            }
            ExprKind::Set(members) => {
                let banded = members.iter().any(|member| self.band(ty, member).is_some());
                let (value, ty) = if banded { self.as_word((value, ty)) } else { (value, ty) };
                ir::Expr::Among(
                    std::iter::once(value)
                        .chain(members.iter().map(|member| self.member(ty, left, member, false)))
                        .collect(),
                )
            }
            _ => {
                let help =
                    "write `x in 1..5` or `x in [a, b]`; to ask where something is, write `x.at is hall`";
                self.error(Code::Type, right.span, "a range or a set must follow `in`").help(help);
                value
            }
        }
    }

    fn side(&mut self, expr: &Expr, hint: Type) -> Side {
        let (value, ty) = self.cell(expr, hint);
        self.watch(expr, &value, ty);
        (value, ty)
    }

    /// Has a value shown if the `expect` in hand is not met.
    pub fn watch(&mut self, expr: &Expr, value: &ir::Expr, ty: Type) {
        if let Some(watched) = self.frame.watched.as_mut().filter(|_| value.constant().is_none()) {
            watched.push((expr.span, value.clone(), ty));
        }
    }

    /// Checks an end of a range or a member of a set, against the type of `left`.
    fn member(&mut self, ty: Type, left: &Expr, member: &Expr, ordered: bool) -> ir::Expr {
        // The left side is read once, so it cannot be a number for one member and a band for another.
        let plain = if let Type::Number(_) = ty { Type::NUMBER } else { ty };
        let other = self.cell(member, ty);
        let [_, member] = self.comparable([(ir::Expr::TRUE, plain), other], [left, member], ordered);
        member
    }

    /// Checks that two values can be compared, reading a banded number as a word where the other is one.
    fn comparable(&mut self, sides: [Side; 2], exprs: [&Expr; 2], ordered: bool) -> [ir::Expr; 2] {
        let worded = sides.iter().any(|(_, ty)| matches!(ty, Type::Word(_)));
        let [(left, left_type), (right, right_type)] =
            sides.map(|side| if worded { self.as_word(side) } else { side });
        let types = [left_type, right_type];
        let describe = |checker: &Self, side: usize| {
            format!("{} is {}", checker.quote(exprs[side].span), checker.schema.describe(types[side]))
        };
        let with_none = types.contains(&Type::Nothing) && !types.contains(&Type::Bool);
        if types.contains(&Type::Unknown) {
        } else if !with_none && !self.fits(left_type, right_type) {
            let message =
                format!("these cannot be compared: {}, and {}", describe(self, 0), describe(self, 1));
            self.error(Code::Type, exprs[1].span, message);
        } else if let Some(side) =
            types.iter().position(|ty| ordered && !matches!(ty, Type::Number(_) | Type::Word(_)))
        {
            self.error(
                Code::Type,
                exprs[side].span,
                format!("{}, and only numbers and words have an order", describe(self, side)),
            );
        }
        [left, right]
    }

    /// A banded number as its word, and anything else as it is.
    pub fn as_word(&self, (value, ty): Side) -> Side {
        match ty {
            Type::Number(Some(bands)) => {
                (ir::Expr::Band(bands, Box::new(value)), Type::Word(self.schema.bands[bands].scale))
            }
            _ => (value, ty),
        }
    }

    /// The numbers that a bare word stands for, where it is a band of this type.
    pub fn band(&self, ty: Type, expr: &Expr) -> Option<(i64, i64)> {
        let (Type::Number(Some(bands)), ExprKind::Name(word)) = (ty, &expr.kind) else { return None };
        let bands = &self.schema.bands[bands];
        let index = self.schema.word(bands.scale, *word)? as usize;
        self.schema.note_use(expr.span, ir::Meaning::Word(bands.scale, index as i64));
        let low = index.checked_sub(1).map_or(-Number::MAX, |before| bands.starts[before]);
        Some((low, bands.starts.get(index).map_or(Number::MAX, |next| next - 1)))
    }

    /// A bare name that is no local or declared value.
    fn free_name(&self, expr: &Expr) -> Option<Name> {
        let ExprKind::Name(sym) = expr.kind else { return None };
        let name = Name { sym, span: expr.span };
        // State with arguments cannot be meant bare, so `x is place` is about the kind.
        let meant = |symbol| match symbol {
            Symbol::State(state) => self.schema.states[state].args.is_empty(),
            Symbol::Define(define) => self.schema.defines[define].params.is_empty(),
            _ => matches!(symbol, Symbol::Entity(_) | Symbol::Turn | Symbol::Script(_)),
        };
        (self.local(name).is_none() && !self.lookup(Space::Values, name).is_some_and(meant)).then_some(name)
    }

    fn is_only_a_word(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Name(sym) if self.schema.words.contains_key(&sym))
            && self.free_name(expr).is_some()
            && !self.frame.mode.own
    }

    pub fn kind_in(&self, expr: &Expr) -> Option<ir::KindId> {
        match self.lookup(Space::Types, self.free_name(expr)?)? {
            Symbol::Type(Type::Entity(kind)) => Some(kind),
            _ => None,
        }
    }
}

fn is_clock(value: &ir::Expr) -> bool {
    matches!(value, ir::Expr::Turn | ir::Expr::Since(..))
}

/// Compares a value with the cells from `low` to `high`, taken as one. `none` lies below every open range.
fn within(comparison: Comparison, value: ir::Expr, low: i64, high: i64) -> ir::Expr {
    let (low, high) = comparison.range(low, high);
    let within = ir::Expr::Within(Box::new(value), low, high);
    if comparison == Comparison::IsNot { ir::Expr::Not(Box::new(within)) } else { within }
}
