//! Checks and lowers calls of the built-in functions.

use super::call::first;
use super::checker::Checker;
use super::expr::Typed;
use crate::base::{Code, Span};
use crate::ir::{self, Case, GoalTest, Inflection, Math, Piece, Role, Symbol, Type, UnitId, UnitKind, Who};
use crate::syntax::tree::{Call, Expr, ExprKind, Name, Operator};

pub const FUNCTIONS: [&str; 45] = [
    "a",
    "abs",
    "achieved",
    "again",
    "alias",
    "ambiance",
    "any",
    "band",
    "cap",
    "caps",
    "certainty",
    "chance",
    "count",
    "exists",
    "failed",
    "first_many",
    "floor",
    "gendered",
    "list",
    "lower",
    "many",
    "max",
    "min",
    "past",
    "plural",
    "pursues",
    "raised",
    "random",
    "round",
    "since",
    "source",
    "their",
    "them",
    "they",
    "times",
    "upper",
    "arousal",
    "dominance",
    "mood",
    "opinion",
    "pleasure",
    "distance",
    "hears",
    "level",
    "sees",
];

impl Checker<'_> {
    pub fn function(&mut self, call: &Call, span: Span) -> Option<Typed> {
        let (name, args) = (call.name, &call.args[..]);
        self.schema.note_use(name.span, ir::Meaning::BuiltIn(name.sym));
        let number = |expr| Typed::cell(expr, Type::NUMBER);
        let truth = |expr| Typed::cell(expr, Type::Bool);
        let function = self.folded(name);
        let mut math = |math, count: usize| {
            Some(number(ir::Expr::Math(math, self.cells(name, args, &vec![Type::NUMBER; count])?)))
        };
        Some(match (function, args) {
            ("min", _) => math(Math::Min, args.len().max(2))?,
            ("max", _) => math(Math::Max, args.len().max(2))?,
            ("abs", _) => math(Math::Abs, 1)?,
            ("round", _) => math(Math::Round, 1)?,
            ("floor", _) => math(Math::Floor, 1)?,
            ("any", _) => truth(ir::Expr::Some(self.selected(call, span)?)),
            ("count", _) => number(ir::Expr::Count(self.selected(call, span)?)),
            ("exists", _) => truth(ir::Expr::Exists(first(self.cells(name, args, &[Type::ENTITY])?))),
            ("band", [value]) => match self.cell(value, Type::Nothing) {
                banded @ (_, Type::Number(Some(_)) | Type::Word(_) | Type::Unknown) => {
                    let (word, ty) = self.as_word(banded);
                    Typed::cell(word, ty)
                }
                _ => {
                    return self.usage(
                        value.span,
                        "`band` needs a connector that is declared with `as`, such as `0..100 as level`",
                    );
                }
            },
            (function @ ("times" | "since"), [unit] | [unit, _]) => {
                let unit = self.counted(unit);
                let who =
                    args.get(1).map_or(Who::Anyone, |who| Who::Cast(Box::new(self.typed(who, Type::ENTITY))));
                number(if function == "times" {
                    ir::Expr::Times(unit?, who)
                } else {
                    ir::Expr::Since(unit?, who)
                })
            }
            (function @ ("achieved" | "pursues" | "failed"), [who, goal]) => {
                let who = self.typed(who, Type::CHARACTER);
                let (goal, key) = self.goal_key(who, goal, true)?;
                truth(match function {
                    "achieved" => ir::Expr::Goal(GoalTest::Achieved, goal, key),
                    "pursues" => ir::Expr::Goal(GoalTest::Pursues, goal, key),
                    _ => ir::Expr::Goal(GoalTest::Failed, goal, key),
                })
            }
            ("arousal" | "dominance" | "mood" | "opinion" | "pleasure", _) => self.emotion(call)?,
            ("distance" | "hears" | "level" | "sees", _) => self.spatial(call)?,
            ("raised", [signal]) => {
                let (signal, ..) = self.callee(signal, "signal")?;
                let signal = self.signal(signal)?;
                truth(ir::Expr::Within(Box::new(ir::Expr::Local(self.code.signals[signal])), 1, i64::MAX))
            }
            ("ambiance", [quality] | [_, quality]) => {
                let who =
                    if args.len() == 2 { self.typed(&args[0], Type::ENTITY) } else { self.myself(span)?.0 };
                let (quality, ..) = self.callee(quality, "quality")?;
                number(ir::Expr::Ambiance(Box::new(who), self.spelling(quality)))
            }
            ("random", [Expr { kind: ExprKind::Binary(Operator::Range, ends), .. }]) => {
                self.draws(name);
                number(ir::Expr::Random(
                    ends.iter().all(is_whole),
                    Box::new([self.number(&ends[0]), self.number(&ends[1])]),
                ))
            }
            ("certainty" | "source", _) => self.about_belief(call, span)?,
            ("chance", _) => {
                self.draws(name);
                let odds = first(self.cells(name, args, &[Type::NUMBER])?);
                self.note_excess(ir::Ranged::Chance, &odds, args[0].span);
                truth(ir::Expr::Chance(odds))
            }
            ("band", _) => return self.usage(span, "`band` takes one connector, as in `band(ann.courage)`"),
            ("times" | "since", _) => {
                return self
                    .usage(span, "this takes a name, and perhaps a character, as in `times(car_lot, ann)`");
            }
            ("achieved" | "pursues" | "failed", _) => {
                return self.usage(span, "this takes a character and a goal, as in `achieved(ann, get_fit)`");
            }
            ("raised", _) => return self.usage(span, "`raised` takes one signal, as in `raised(done)`"),
            ("ambiance", _) => {
                return self.usage(
                    span,
                    "`ambiance` takes a quality, as in `ambiance(quiet)` or `ambiance(ann, quiet)`",
                );
            }
            ("random", _)
                if args.iter().any(|arg| matches!(arg.kind, ExprKind::Binary(Operator::Range, _)))
                    && self.decimal_comma(args) =>
            {
                return None;
            }
            ("random", _) => return self.usage(span, "`random` takes a range, as in `random(1..6)`"),
            _ => Typed::worded(self.wording(call, span).map(|piece| self.in_its_language(piece, span))?),
        })
    }

    /// Lowers the functions that make text.
    fn wording(&mut self, call: &Call, span: Span) -> Option<Piece> {
        let function = self.folded(call.name);
        let mut entity = || self.cells(call.name, &call.args, &[Type::ENTITY]).map(|args| *first(args));
        Some(match (function, &call.args[..]) {
            ("alias", _) => Piece::Alias(entity()?),
            ("again", _) => Piece::Again(entity()?),
            ("they", _) => Piece::Pronoun(Case::Subject, entity()?),
            ("them", _) => Piece::Pronoun(Case::Object, entity()?),
            ("their", _) => Piece::Pronoun(Case::Possessive, entity()?),
            ("a", [noun]) => Piece::Article(self.shown(noun)),
            ("cap", [words]) => Piece::Capital(self.shown(words)),
            ("many", [noun]) => Piece::Inflected(Inflection::Plural, self.shown(noun)),
            ("first_many", [words]) => Piece::Inflected(Inflection::FirstPlural, self.shown(words)),
            ("past", [verb]) => Piece::Inflected(Inflection::Past, self.shown(verb)),
            ("caps", [words]) => Piece::Inflected(Inflection::Capitals, self.shown(words)),
            ("upper", [words]) => Piece::Inflected(Inflection::Upper, self.shown(words)),
            ("lower", [words]) => Piece::Inflected(Inflection::Lower, self.shown(words)),
            ("list", _) => Piece::List(self.selected(call, span)?, ir::Tongue::Own),
            ("plural", [count, forms @ ..]) if !forms.is_empty() => {
                let count = self.number(count);
                Piece::Plural(count, forms.iter().map(|form| self.shown(form)).collect(), ir::Tongue::Own)
            }
            ("gendered", [entity, forms @ ..]) if (2..=4).contains(&forms.len()) => Piece::Gendered(
                self.typed(entity, Type::ENTITY),
                forms.iter().map(|form| self.shown(form)).collect(),
            ),
            ("gendered", _) => {
                let usage = "`gendered` takes an entity and its forms for he, she and perhaps they and it, as in `gendered(c, \"lad\", \"lass\")`";
                return self.usage(span, usage);
            }
            ("plural", _) => {
                return self.usage(
                    span,
                    "`plural` takes a number and the noun's forms, as in `plural(n, \"wolf\", \"wolves\")`",
                );
            }
            (function, _) => {
                return self.usage(span, &format!("`{function}` takes one value, as in `{function}(owl)`"));
            }
        })
    }

    fn usage<T>(&mut self, span: Span, message: &str) -> Option<T> {
        self.error(Code::Type, span, message);
        None
    }

    fn selected(&mut self, call: &Call, span: Span) -> Option<Box<Role>> {
        match &call.args[..] {
            [Expr { kind: ExprKind::Selector(selector), .. }] => {
                Some(Box::new(self.in_scope(|checker| checker.selector(selector))))
            }
            _ => self.usage(
                span,
                &format!(
                    "this takes one selector, as in `{}(t: thing where t.at is self)`",
                    self.folded(call.name)
                ),
            ),
        }
    }

    fn draws(&mut self, name: Name) {
        if !self.frame.mode.draws {
            let message = format!("{} can stand only in steps and first values", self.quote(name.span));
            self.error(Code::Type, name.span, message).help("a condition, header or clause may be read many times; use `weight`, or draw in a step and keep the result");
        }
    }

    /// The unit whose beginnings are counted.
    fn counted(&mut self, expr: &Expr) -> Option<UnitId> {
        let (unit, name, args) = self.unit_named(expr, "scene, ticket, action or rule")?;
        self.arity(name, args.len(), &[]).then_some(unit)
    }

    /// A goal, and the key of its records. With `any`, its arguments may be left out.
    pub fn goal_key(&mut self, who: ir::Expr, goal: &Expr, any: bool) -> Option<(UnitId, Box<[ir::Expr]>)> {
        let (unit, name, args) = self.unit_named(goal, "goal")?;
        let signature = &self.schema.units[unit];
        if signature.kind != Some(UnitKind::Goal) {
            self.misused(name, Symbol::Unit(unit), "a goal");
            return None;
        }
        let args =
            if any && args.is_empty() { Box::default() } else { self.cells(name, args, &signature.params)? };
        Some((unit, std::iter::once(who).chain(args).collect()))
    }
}

/// Whether no number in an end of a range is written with a point.
fn is_whole(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_, whole) => *whole,
        ExprKind::Negative(inner) => is_whole(inner),
        ExprKind::Binary(_, sides) => sides.iter().all(is_whole),
        _ => true,
    }
}
