//! Checks and lowers who knows what, and the conditions and effects about beliefs.

use super::checker::{Checker, Mode};
use super::declare::{Declared, Declarer};
use super::expr::Typed;
use super::statement::{Blanks, Parts};
use crate::base::{Code, Number, Span};
use crate::ir::{self, BeliefTest, Known, Matter, Slot, Space, StateId, Statement, Symbol, Type, Veil};
use crate::syntax::tree::{Call, Expr, ExprKind, Form, Learning, Link, Name, Operator};

/// The turns in which a belief about `seen` state loses half its weight, unless `fades` says otherwise.
const HALF_LIFE: u32 = 8;

impl Declarer<'_, '_> {
    /// Applies a `seen` or `hidden` line.
    pub fn veil(&mut self, declared: Declared) {
        let Form::Veil { seen, fades } = declared.head.form else { return };
        let name = declared.head.name;
        let Some(Symbol::State(id)) = self.schema.lookup(Space::Values, name.sym, name.span, self.sources)
        else {
            return self.unknown(Space::Values, name, "fact or connector", &[]);
        };
        let (spelt, state) = (self.spelt(name), &mut self.schema.states[id]);
        let (code, message, help) = match state.args.first() {
            _ if id == StateId::NAME => (
                Code::Type,
                "display names are common knowledge".into(),
                "keep who someone really is in a connector",
            ),
            _ if state.veil != Veil::Common => (
                Code::Duplicate,
                format!("`{spelt}` is already `seen` or `hidden`"),
                "keep one line; a mod can write `remove seen NAME` or `remove hidden NAME` first",
            ),
            None | Some(Type::Word(_)) if seen => (
                Code::Type,
                format!("`{spelt}` belongs to no entity, so there is nowhere to see it"),
                "give it an entity as its first argument, or make it `hidden`",
            ),
            _ => {
                let half_life = i64::from(fades.unwrap_or(HALF_LIFE)) * Number::ONE;
                state.veil = if seen { Veil::Seen(half_life) } else { Veil::Hidden };
                let (name, args) =
                    (format!("knows {spelt}").into(), [&[Type::CHARACTER], &state.args[..]].concat());
                self.schema.states[id].knowledge = Some(StateId::at(self.schema.states.len()));
                let knowledge = super::state::state(name, args, Type::Bool, 0);
                return self.schema.states.push(ir::State { veil: Veil::Knowledge(id), ..knowledge });
            }
        };
        self.error(code, name.span, message).help(help);
    }
}

impl Checker<'_> {
    /// Lowers a `known` line.
    pub fn known(&mut self, declared: Declared) {
        let Form::Known { state, knower, to, guard } = &declared.head.form else { return };
        let (known, slots) = self.in_frame(Mode { planned: true, ..Mode::default() }, |checker| {
            // The names that the line binds come after the knower and the cell's own arguments.
            let arity = if let ExprKind::Call(call) = &state.kind { call.args.len() } else { 0 };
            checker.frame.slots = 1 + arity as u32;
            let pattern = checker.state_named(state, Blanks::Pattern)?;
            let Matter::Knows(id) = pattern.shape.matter else { return None };
            checker.private(id, state.span);
            let mut conditions = Vec::new();
            for (index, arg) in
                pattern.slots.into_iter().enumerate().filter(|&(index, _)| Some(index) != pattern.open)
            {
                let own = Slot::at(index + 1);
                let Some(&(_, slot, ty)) = pattern.binds.iter().find(|bind| bind.0 == index) else {
                    conditions
                        .push(ir::Expr::Compare(ir::Comparison::Is, Box::new([ir::Expr::Local(own), arg])));
                    continue;
                };
                checker
                    .frame
                    .scope
                    .iter_mut()
                    .filter(|bound| bound.slot == slot)
                    .for_each(|bound| bound.slot = own);
                if let Type::Entity(kind) = ty {
                    conditions.push(ir::Expr::Is(Box::new(ir::Expr::Local(own)), kind));
                }
            }
            let (ty, allowed) = checker.actors(to, Slot::SELF, declared.line.span);
            if let Type::Entity(kind) = ty {
                conditions.push(ir::Expr::Is(Box::new(ir::Expr::Local(Slot::SELF)), kind));
            }
            let binding = |&name: &Name| super::checker::Binding {
                name,
                slot: Slot::SELF,
                ty,
                changes: false,
                worded: false,
            };
            checker.frame.scope.extend(knower.as_ref().map(binding));
            conditions.extend([allowed, checker.guard(guard.as_ref())]);
            Some((id, ir::Expr::all(conditions)))
        });
        self.code.known.extend(known.map(|(state, condition)| Known { state, condition, slots }));
    }

    /// Reports a state that everyone knows already, where that makes a line pointless.
    fn private(&mut self, id: StateId, span: Span) {
        let state = &self.schema.states[id];
        if state.veil == Veil::Common && self.excused.is_empty() {
            self.error(
                Code::Type,
                span,
                format!("`{}` is common knowledge, so everyone always knows its true value", state.name),
            )
            .help(format!("add the line `seen {0}` or `hidden {0}`", state.name));
        }
    }

    /// Lowers `who believes ...` or `who knows ...` as a condition.
    pub fn linked(&mut self, link: Link, [who, rest]: &[Expr; 2], span: Span) -> Option<ir::Expr> {
        let statement = match link {
            Link::Believes if !self.is_statement(rest) => {
                self.use_minds(span);
                return Some(ir::Expr::Supposes(Box::new([
                    self.typed(who, Type::CHARACTER),
                    self.condition(rest),
                ])));
            }
            Link::Believes => self.statement(rest, Blanks::None)?,
            Link::Knows => self.state_named(rest, Blanks::None)?,
            _ => {
                let help = match link {
                    Link::Wants => "to ask about the truth, write `pursues(ann, goal)`",
                    Link::Did => "to ask about the truth, write `times(action, ann) > 0`",
                    _ => "put a believer before it, as in `ann believes ...`",
                };
                self.error(Code::Type, span, format!("{} can only be believed or said", self.quote(span)))
                    .help(help);
                return None;
            }
        };
        let who = self.typed(who, Type::CHARACTER);
        Some(ir::Expr::Belief(BeliefTest::Held, statement.shape, held_by(who, statement, None)))
    }

    /// Whether what follows `believes` is a statement, and not some other condition to be judged by beliefs.
    fn is_statement(&self, expr: &Expr) -> bool {
        let parts = Parts::of(expr, None);
        let name = match &parts.core.kind {
            _ if parts.link.is_some() || parts.turn.is_some() => return true,
            ExprKind::Binary(Operator::Link(_), _) => return true,
            ExprKind::Name(sym) => Name { sym: *sym, span: parts.core.span },
            ExprKind::Call(call) => call.name,
            _ => return false,
        };
        let Some(Symbol::State(state)) = self.lookup(Space::Values, name) else { return false };
        let holds = self.schema.states[state].holds;
        parts.value.is_none_or(|value| {
            self.band(holds, value).is_none()
                && !(matches!(holds, Type::Entity(_)) && self.kind_in(value).is_some())
        })
    }

    /// Makes a comparison false for one who has no idea of a side, where `none` in its place could make it true.
    pub fn undoubted(&self, comparison: ir::Expr) -> ir::Expr {
        let is_own_place = |side: &ir::Expr| matches!(side, ir::Expr::Read(address) if address.state == StateId::AT && matches!(address.args[..], [ir::Expr::Local(Slot::SELF)]));
        let sides = match &comparison {
            ir::Expr::Within(_, ir::NONE, _) | ir::Expr::Compare(ir::Comparison::IsNot, _) => {
                comparison.operands()
            }
            ir::Expr::Not(inner) if !matches!(**inner, ir::Expr::Within(_, ir::NONE, _)) => inner.operands(),
            ir::Expr::Compare(ir::Comparison::Is, sides) if !sides.iter().any(is_own_place) => &sides[..],
            _ => &[],
        };
        let is_veiled = |state: StateId| self.schema.states[state].veil != Veil::Common;
        let is_doubtful = |part: &ir::Expr| match part {
            ir::Expr::Read(address) => is_veiled(address.state) && !is_own_place(part),
            ir::Expr::Place(_) => is_veiled(StateId::AT),
            ir::Expr::Define(..) => self.schema.states.iter().any(|state| state.veil != Veil::Common),
            _ => false,
        };
        let doubtful = sides.iter().filter(|side| side.contains(&is_doubtful));
        let guards: Vec<_> = doubtful.map(|side| ir::Expr::Sure(Box::new(side.clone()))).collect();
        if guards.is_empty() { comparison } else { ir::Expr::all(std::iter::once(comparison).chain(guards)) }
    }

    /// Lowers `certainty(...)` or `source(...)`.
    pub fn about_belief(&mut self, call: &Call, span: Span) -> Option<Typed> {
        let function = self.folded(call.name);
        let [who, statement] = &call.args[..] else {
            let message =
                format!("this takes a character and a statement, as in `{function}(ann, key.at is hall)`");
            self.error(Code::Type, span, message);
            return None;
        };
        let (test, ty) = match function {
            "source" => (BeliefTest::Source, Type::CHARACTER),
            _ => (BeliefTest::Certainty, Type::NUMBER),
        };
        let (who, statement) = (self.typed(who, Type::CHARACTER), self.statement(statement, Blanks::None)?);
        Some(Typed::cell(ir::Expr::Belief(test, statement.shape, held_by(who, statement, None)), ty))
    }

    /// Lowers `believes`, `knows` or `forgets` as an effect.
    pub fn learning(
        &mut self,
        who: ir::Expr,
        how: Learning,
        what: &Expr,
        sure: Option<&Expr>,
    ) -> Option<ir::Effect> {
        let statement = match how {
            Learning::Believes => self.statement(what, Blanks::None)?,
            Learning::Forgets if Parts::of(what, None).doer.is_some() => {
                self.statement(what, Blanks::None)?
            }
            Learning::Knows | Learning::Forgets => self.state_named(what, Blanks::None)?,
        };
        let shape = statement.shape;
        match (how, shape.matter) {
            (Learning::Knows, _) if shape.dated => {
                self.error(Code::Type, what.span, "the true past is not kept, so it cannot be learnt")
                    .help("say what is believed, as in `ann believes bob.at is hall on 3`");
            }
            (Learning::Believes | Learning::Forgets, Matter::State(state) | Matter::Knows(state))
                if shape.depth == 0 && !shape.dated =>
            {
                self.private(state, what.span)
            }
            _ => {}
        }
        let sure = self.ranged(ir::Ranged::Certainty, sure);
        Some(ir::Effect::Learn(how, shape, held_by(who, statement, Some(sure))))
    }
}

/// The believer, the statement's slots, and perhaps the certainty.
fn held_by(who: ir::Expr, statement: Statement, sure: Option<ir::Expr>) -> Box<[ir::Expr]> {
    std::iter::once(who).chain(statement.slots).chain(sure).collect()
}
