//! Lowers the offering of a mission to ordinary steps, so that it is saved, reloaded and undone like any others.

use super::checker::{Checker, Mode};
use super::declare::Declared;
use super::mission::{GIVER, lets};
use super::unit::Clauses;
use crate::base::{Code, Number, Span, Sym, limits, stable_hash};
use crate::ir::{
    self, Call, Choice, GoalTest, Join, Op, Operand, Pc, Piece, Role, Slot, Space, Symbol, Text, Type, Unit,
    UnitId, UnitKind,
};
use crate::syntax::tree::{Clause, Item, Line, Name};

/// A briefing, and what the rest of its mission needs to know of it.
pub struct Briefing {
    pub unit: Unit,
    pub when: ir::Expr,
    /// The name and type of `giver`, and of each `let`.
    pub kept: Vec<(Name, Type)>,
    /// Names that an unreadable `let` may have bound.
    pub excused: Vec<Sym>,
}

const GIVER_SLOT: Slot = ir::Mission::GIVER;
/// How much likelier chance is to accept for a player than to decline.
const EAGERNESS: i64 = 6;

impl Checker<'_> {
    /// `answers` are the mission's `on accepted` and `on declined` blocks.
    pub fn briefing(
        &mut self,
        mission: UnitId,
        declared: Declared,
        answers: [Option<UnitId>; 2],
    ) -> Briefing {
        let (mut briefing, slots) = self.in_frame(Mode::default(), |checker| {
            checker.frame.unit = Some(UnitId(mission.0 + 1));
            let broken = declared.line.block.iter().filter(|line| line.keyword == "let");
            for line in broken {
                if let Item::Broken(names) = &line.item {
                    checker.frame.excused.extend(names.iter().map(|name| name.sym));
                }
            }
            let (join, odds, when) = checker.offered_when(mission, declared);
            let (start, params) = (checker.next_pc(), checker.frame.scope.len());
            checker.frame.mode.draws = true;
            checker.keep(declared.line);
            let scope = &checker.frame.scope;
            let kept: Vec<_> = scope[..1].iter().chain(&scope[params..]).collect();
            let slots = scope[1..params].iter().chain(kept.iter().copied()).map(|local| local.slot);
            let slots: Vec<_> = slots.map(ir::Expr::Local).collect();
            let kept = kept.iter().map(|local| (local.name, local.ty)).collect();
            checker.offer(declared.line);
            checker.answers(mission, declared.line.span, &slots, answers);
            let end = checker.push(Op::Return, declared.line.span, 0);
            checker.link(start, checker.next_pc(), end, false);
            let unit = Unit {
                kind: UnitKind::Briefing,
                steps: start..checker.next_pc(),
                slots: 0,
                join,
                effects: Box::default(),
                odds,
                offers: Box::default(),
                prompt: None,
                locals: std::mem::take(&mut checker.frame.locals),
                goal: None,
                action: None,
                interaction: None,
                rule: None,
                runs: 1,
            };
            Briefing { unit, when, kept, excused: std::mem::take(&mut checker.frame.excused) }
        });
        briefing.unit.slots = slots;
        briefing
    }

    /// Binds the taker, the giver and the parameters, and returns their join, the odds, and the `when` lines alone.
    fn offered_when(&mut self, mission: UnitId, declared: Declared) -> (Join, ir::Odds, ir::Expr) {
        let from = declared.line.clauses().find_map(|(clause, line)| match clause {
            Clause::From(names) => Some(self.actors(names, GIVER_SLOT, line.span)),
            _ => None,
        });
        let (giver, allowed) = from.unwrap_or((Type::CHARACTER, ir::Expr::TRUE));
        self.bind_self(Type::CHARACTER);
        let name =
            Name { sym: self.names.find(GIVER).unwrap_or(declared.head.name.sym), ..declared.head.name };
        self.bind(name, giver);
        self.keep_last(None);
        let mut roles = vec![
            Role::new("self".into(), Slot::SELF, Type::CHARACTER),
            Role::new(GIVER.into(), GIVER_SLOT, giver),
        ];
        for (&(name, _), &ty) in declared.head.params.iter().zip(&self.schema.units[mission].params) {
            roles.push(Role::new(self.spelt(name), self.bind_param(name, ty), ty));
            self.keep_last(None);
        }
        let key = roles.iter().filter(|role| role.slot != GIVER_SLOT).map(|role| ir::Expr::Local(role.slot));
        let new = ir::Expr::Not(Box::new(ir::Expr::Goal(GoalTest::Pursues, mission, key.collect())));
        let apart =
            ir::Expr::Compare(ir::Comparison::IsNot, Box::new([Slot::SELF, GIVER_SLOT].map(ir::Expr::Local)));

        let mut clauses = Clauses::new(mission, UnitKind::Briefing, Vec::new());
        self.clauses(declared.line, |clause| matches!(clause, Clause::When(_)), &mut clauses, &mut []);
        let when = ir::Expr::all(clauses.conditions.clone());
        let rest =
            |clause: &Clause| !matches!(clause, Clause::When(_) | Clause::Prompt(_) | Clause::Measure(_));
        self.clauses(declared.line, rest, &mut clauses, &mut []);
        let conditions = [vec![allowed, apart, clauses.goal.needs], clauses.conditions, vec![new]].concat();
        // As in a scene, no entity is cast twice.
        (Join::new(roles, conditions, UnitKind::Scene, self.schema, &self.code.defines), clauses.odds, when)
    }

    /// Lowers the `let` lines.
    fn keep(&mut self, mission: &Line) {
        for (name, value, line) in lets(mission) {
            let typed = self.value(value, Type::Nothing);
            self.keep_text(&typed.value, typed.ty, super::worded::Holder::Local(name.span), value.span);
            let slot = self.bind_param(name, if typed.ty == Type::Nothing { Type::ENTITY } else { typed.ty });
            self.keep_last(Some(self.next_pc()));
            self.push(
                Op::Let(slot, Box::new(typed.value)),
                line.span,
                stable_hash(&format!("let {}", self.folded(name))),
            );
            if self.frame.scope.len() == limits::ROLES + 2 {
                let message = format!("this mission has more than {} parameters and `let`s", limits::ROLES);
                self.error(Code::Syntax, line.span, message);
            }
        }
    }

    fn offer(&mut self, mission: &Line) {
        for (clause, line) in mission.clauses() {
            let Clause::Offer(text, voice) = clause else { continue };
            let (mut text, voice) =
                (self.text(text), self.in_mode(|mode| mode.draws = false, |checker| checker.vector(voice)));
            as_believed(&mut text);
            let speaker = Some(ir::Expr::Local(GIVER_SLOT));
            self.push_line(Op::Say(ir::Line { speaker, text, voice, tags: line.tags.clone() }.into()), line);
        }
    }

    /// Lowers the menu of accepting and declining. `slots` follow `self` in the frames of the mission and its blocks.
    fn answers(&mut self, mission: UnitId, span: Span, slots: &[ir::Expr], blocks: [Option<UnitId>; 2]) {
        let myself = ir::Expr::Local(Slot::SELF);
        self.push(Op::Consent(mission), span, stable_hash("consent"));
        let menu = self.menu(Some(myself.clone()), span, stable_hash("answers"));
        self.in_block(menu, |checker| {
            for (accepts, word, block) in [(true, "accept", blocks[0]), (false, "decline", blocks[1])] {
                let option = checker.answer(menu, word, if accepts { EAGERNESS } else { 1 }, span);
                checker.in_block(option, |checker| {
                    if accepts {
                        let slots = [std::slice::from_ref(&myself), slots].concat().into();
                        checker.push(Op::Accept(mission, slots), span, stable_hash("accepts"));
                    }
                    if let Some(unit) = block {
                        let args = slots.iter().cloned().map(Operand::Cell).collect();
                        checker.push(Op::Do(Call { unit, who: None, args }), span, !stable_hash(word));
                    }
                });
            }
        });
    }

    /// Adds an option that is worded by one of `std`'s grammars.
    fn answer(&mut self, menu: Pc, word: &str, weight: i64, span: Span) -> Pc {
        let name = format!("{word}_mission");
        let label = match self.schema.recall(Space::Values, &name, true) {
            Some(Symbol::Grammar(grammar)) if self.schema.grammars[grammar].params.is_empty() => {
                Text::Pieces([Piece::Expand(grammar, Box::default())].into())
            }
            _ => {
                self.error(Code::Type, span, format!("a mission needs the grammar `{name}` of `std`"))
                    .help("a pack may `replace` that grammar, but not remove it or give it parameters");
                Text::Plain("".into())
            }
        };
        let (weight, tags) =
            (ir::Expr::Const(weight * Number::ONE), [format!("mission={word}").into()].into());
        let choice =
            Choice { label, once: None, weight, each: None, guard: ir::Expr::TRUE, reason: None, tags };
        let option = self.push(Op::Option(choice.into()), span, stable_hash(word));
        if let Op::Menu(menu) = &mut self.code.steps[menu].op {
            menu.options.push(option);
        }
        option
    }
}

/// Has the values in an offer read by the giver's beliefs.
fn as_believed(text: &mut Text) {
    let pieces = match text {
        Text::Plain(_) => return,
        Text::Pieces(pieces) => pieces,
        Text::Translated(both) => {
            return [&mut both.text, &mut both.original].into_iter().for_each(as_believed);
        }
    };
    let believe = |value: &mut ir::Expr| {
        if !matches!(value, ir::Expr::Const(_) | ir::Expr::Local(_)) {
            *value = ir::Expr::Supposes(Box::new([ir::Expr::Local(GIVER_SLOT), value.clone()]));
        }
    };
    for piece in pieces {
        match piece {
            Piece::Plain(_) => {}
            Piece::Show(value, _) | Piece::Alias(value) | Piece::Pronoun(_, value) | Piece::Again(value) => {
                believe(value)
            }
            Piece::Expand(_, args) | Piece::Define(_, args) => args.iter_mut().for_each(|arg| match arg {
                Operand::Cell(value) => believe(value),
                Operand::Text(text) => as_believed(text),
            }),
            Piece::OneOf(texts) => texts.iter_mut().for_each(as_believed),
            Piece::Either(value, texts) => {
                believe(value);
                texts.iter_mut().for_each(as_believed);
            }
            Piece::Plural(value, texts, _) | Piece::Gendered(value, texts) => {
                believe(value);
                texts.iter_mut().for_each(as_believed);
            }
            Piece::Article(text) | Piece::Capital(text) | Piece::Inflected(_, text) => as_believed(text),
            Piece::List(role, _) => {
                believe(&mut role.filter);
                role.source = ir::Source::All;
            }
        }
    }
}
