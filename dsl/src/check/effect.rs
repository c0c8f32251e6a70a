//! Checks and lowers effects.

use super::checker::Checker;
use super::name::verb_before_filler;
use super::worded::Holder;
use crate::base::{Code, Span};
use crate::ir::{self, Address, Assignment, Operand, Ranged, Space, Symbol, Type, UnitKind};
use crate::syntax::tree::{Effect, Expr, ExprKind, Header, Name};
use crate::syntax::{ARROW_HELP, Verb, Within, form_help, shape_of};

impl Checker<'_> {
    pub fn effects(&mut self, effects: &[Effect], line: Span) -> Box<[ir::Effect]> {
        let mut lowered: Vec<_> = effects.iter().filter_map(|effect| self.effect(effect, line)).collect();
        // A fact that is both cleared and set ends up set.
        let states = &self.schema.states;
        lowered.sort_by_key(|effect| !matches!(effect, ir::Effect::Write(address, _, Operand::Cell(ir::Expr::Const(0))) if states[address.state].holds == Type::Bool));
        // Coming to a map sets `x` and `y`, so a line that sets them too has the last word.
        if let Some(axes) = self.schema.axes {
            lowered.sort_by_key(|effect| matches!(effect, ir::Effect::Write(address, ..) if [axes.x, axes.y].contains(&address.state)));
        }
        lowered.into()
    }

    /// Lowers a header's condition and effects.
    pub fn header(&mut self, header: &Header, line: Span) -> (ir::Expr, Box<[ir::Effect]>) {
        if let (Some(_), Some(arrow), Some(Effect::Fact(first, true))) =
            (&header.condition, header.arrow, header.effects.first())
        {
            let reported = self.problems.len();
            let (_, ty) = self.cell(first, Type::Unknown);
            let is_word = matches!(first.kind, ExprKind::Name(sym) if self.schema.is_own_word(sym));
            self.problems.truncate(reported);
            if is_word || matches!(ty, Type::Number(_) | Type::Word(_)) {
                let message = format!(
                    "this `>` is read as the header's arrow, but {} is not an effect",
                    self.quote(first.span)
                );
                self.error(Code::Syntax, arrow, message).help(ARROW_HELP);
                return (ir::Expr::TRUE, Box::default());
            }
        }
        (self.guard(header.condition.as_ref()), self.effects(&header.effects, line))
    }

    fn effect(&mut self, effect: &Effect, line: Span) -> Option<ir::Effect> {
        Some(match effect {
            Effect::Fact(target, value) => {
                let (address, holds) = self.target(target)?;
                if !self.fits(holds, Type::Bool) {
                    let (quote, cleared) = (
                        self.quote(target.span),
                        if matches!(holds, Type::Number(_)) { "0" } else { "none" },
                    );
                    let help = format!(
                        "give it a value, as in `{} = {}`",
                        quote.trim_matches('`'),
                        if *value { "..." } else { cleared }
                    );
                    self.error(
                        Code::Type,
                        target.span,
                        format!(
                            "{quote} holds {}, so it cannot be set or cleared like a fact",
                            self.schema.describe(holds)
                        ),
                    )
                    .help(help);
                }
                ir::Effect::Write(address, Assignment::Set, Operand::Cell(ir::Expr::Const((*value).into())))
            }
            Effect::Assign(target, how, value) => self.assignment(target, *how, value)?,
            Effect::Remove(entity) => ir::Effect::Remove(self.typed(entity, Type::ENTITY)),
            Effect::Wants { who, goal, weight } => {
                // In `wants to rest`, that `rest` is no weight only follows from the `to`.
                let is_prose = matches!(goal.kind, ExprKind::Name(sym) if {
                    let name = Name { sym, span: goal.span };
                    verb_before_filler(self.sources, name).is_some() && self.lookup(Space::Units, name).is_none()
                });
                let weight = weight.as_ref().filter(|_| !is_prose);
                let (who, weight) =
                    (self.subject(who.as_ref(), goal.span), self.ranged(Ranged::Want, weight));
                let (goal, key) = self.goal_key(who, goal, false)?;
                ir::Effect::Wants(goal, key, weight)
            }
            Effect::Drops { who, goal } => {
                let who = self.subject(who.as_ref(), goal.span);
                let (goal, key) = self.goal_key(who, goal, true)?;
                ir::Effect::Drops(goal, key)
            }
            Effect::Feels { who, shift, turns, about } => {
                self.feeling(who.as_ref(), shift, turns.as_ref(), about.as_ref(), line)
            }
            Effect::Sway(target, swayed) => self.sway(target, swayed),
            Effect::SwayEach(target, amount, selector) => self.sway_each(target, amount, selector),
            Effect::Learn { who, how, what, sure } => {
                let who = self.subject(who.as_ref(), what.span);
                self.learning(who, *how, what, sure.as_ref())?
            }
            Effect::Emit { quality, amount, turns } => {
                let values = [self.myself(line)?.0, self.number(amount), self.number(turns)];
                ir::Effect::Emit(self.spelling(*quality), Box::new(values))
            }
        })
    }

    fn assignment(&mut self, target: &Expr, how: Assignment, value: &Expr) -> Option<ir::Effect> {
        let local = match target.kind {
            ExprKind::Name(sym) if !self.frame.mode.own => {
                self.local(Name { sym, span: target.span }).filter(|local| local.changes)
            }
            _ => None,
        };
        let address = if local.is_some() { None } else { self.target(target) };
        let mut holds = local
            .map(|local| local.ty)
            .or(address.as_ref().map(|address| address.1))
            .unwrap_or(Type::Unknown);
        if how != Assignment::Set && !self.fits(holds, Type::NUMBER) {
            let message = format!(
                "{} holds {}, so nothing can be added to it or taken from it",
                self.quote(target.span),
                self.schema.describe(holds)
            );
            self.error(Code::Type, target.span, message);
            holds = Type::Unknown;
        }
        match local {
            Some(local) => {
                let given = self.narrowed(value, holds).value;
                self.keep_text(&given, holds, Holder::Local(local.name.span), value.span);
                Some(ir::Effect::Rebind(local.slot, how, given))
            }
            None => {
                let (given, (address, _)) = (self.passed(value, holds).value, address?);
                self.keep_text(&given, holds, Holder::State(address.state), value.span);
                let ranged = if how == Assignment::Set { Ranged::State } else { Ranged::Change };
                self.note_written(ranged(address.state), &given, value.span);
                Some(ir::Effect::Write(address, how, given))
            }
        }
    }

    /// The character that an effect is about: `self` where none is named.
    pub fn subject(&mut self, who: Option<&Expr>, span: Span) -> ir::Expr {
        self.typed(who.unwrap_or(&Expr { kind: ExprKind::Myself, span }), Type::CHARACTER)
    }

    /// The cell that an effect or `input` writes, and what it holds.
    pub fn target(&mut self, target: &Expr) -> Option<(Address, Type)> {
        let (name, args, _) = self.callee(target, "fact or connector")?;
        let bare = matches!(target.kind, ExprKind::Name(_));
        if bare && !self.frame.mode.own && self.local(name).is_some() {
            let message = format!(
                "{} is a role, parameter or local here, and this cannot change it",
                self.quote(name.span)
            );
            self.error(Code::Type, name.span, message)
                .help("only facts, connectors and names made by `let` can be given a value");
            return None;
        }
        match self.lookup(Space::Values, name) {
            Some(symbol @ Symbol::State(state)) => {
                let myself = [Expr { kind: ExprKind::Myself, span: name.span }];
                let address =
                    self.address(state, name, if bare && self.is_own(symbol) { &myself } else { args })?;
                return Some((address, self.schema.states[state].holds));
            }
            Some(symbol) => _ = self.misused(name, symbol, "a fact or connector that can be changed"),
            None if ir::AXES.contains(&self.folded(name)) && !self.excused.contains(&name.sym) => {
                self.error(Code::Type, name.span, format!("{} can only be read", self.quote(name.span)))
                    .help("a `voice` line gives the temperament, and `feels` shifts it");
            }
            None => {
                const ALONE: &[&str] =
                    &["break", "stop", "end", "wait", "repeat", "once", "repeats", "player"];
                let is_run = matches!(self.lookup(Space::Units, name), Some(Symbol::Unit(unit))
                    if matches!(self.schema.units[unit].kind, Some(UnitKind::Scene | UnitKind::Ticket | UnitKind::Action)));
                let form = self.form_of(self.folded(name), bare);
                let problem =
                    self.unknown(Space::Values, name, "fact or connector", if bare { ALONE } else { &[] })?;
                if let Some(help) = problem.help.as_mut().filter(|_| is_run) {
                    help.push_str("; put `do` before it to run it");
                } else if let Some(form) = form {
                    problem.help(form);
                }
            }
        }
        None
    }

    /// How a verb, trait or keyword of the block in hand is written, for one who took it for a fact or connector.
    fn form_of(&self, word: &str, bare: bool) -> Option<String> {
        if let Some(verb) = Verb::named(word) {
            return Some(form_help(verb.example));
        }
        let unit = self.frame.unit.and_then(|unit| shape_of(self.schema.unit_word(unit), Within::TOP));
        let block = unit.map_or(Some(Within::STEP_CHANGE), |unit| unit.block(Within::TOP))?;
        match shape_of(word, if self.frame.mode.own { Within::ENTITY } else { block }) {
            Some(shape) if bare => Some(shape.help()),
            _ => shape_of(word, Within::ENTITY)
                .map(|shape| format!("in the entity's own block, {}", shape.help())),
        }
    }
}
