//! Checks and lowers moods, opinions, feelings, networks and `sway`.

use super::checker::Checker;
use super::declare::Declared;
use super::expr::Typed;
use crate::base::{Code, Span};
use crate::ir::{
    self, AXES, Address, Assignment, Effect, Feeling, Initial, Operand, Ranged, Social, Space, StateId, Sway,
    Symbol, Type, spelling,
};
use crate::syntax::tree::{Call, Clause, Expr, ExprKind, Name, Selector, Swayed, Vector};

/// The words of a mood or an opinion: one for each octant, and `neutral`.
const WORDS: usize = 9;

impl Checker<'_> {
    /// Lowers `mood`, `opinion`, or one axis of either.
    pub fn emotion(&mut self, call: &Call) -> Option<Typed> {
        let function = self.folded(call.name);
        let params: &[_] = match function {
            "mood" => &[Type::CHARACTER],
            _ if function == "opinion" || call.args.len() > 1 => &[Type::CHARACTER, Type::ENTITY],
            _ => &[Type::CHARACTER],
        };
        let args = self.cells(call.name, &call.args, params)?;
        let axis = |axis: &str| Social::axis(&args, axis);
        if AXES.contains(&function) {
            return Some(Typed::cell(axis(function), Type::NUMBER));
        }
        match self.schema.recall(Space::Types, function, true) {
            Some(Symbol::Type(ty @ Type::Word(scale))) if self.schema.scales[scale].words.len() == WORDS => {
                Some(Typed::cell(ir::Expr::Social(Social::Octant, AXES.map(axis).into()), ty))
            }
            _ => {
                let message =
                    format!("`{function}` needs the scale `{function}` of `std`, with {WORDS} words");
                self.error(Code::Type, call.name.span, message)
                    .help("a pack may `replace` that scale, but only with as many words");
                None
            }
        }
    }

    pub fn feeling(
        &mut self,
        who: Option<&Expr>,
        shift: &Vector,
        turns: Option<&Expr>,
        about: Option<&Expr>,
        line: Span,
    ) -> Effect {
        let turns = turns.map_or(ir::Expr::Const(Feeling::TURNS), |turns| self.number(turns));
        let mut values = vec![self.subject(who, line), turns];
        let (axes, amounts): (Vec<_>, Vec<_>) = self.mood_vector(Ranged::Feeling, shift).into_iter().unzip();
        values.extend(amounts);
        if let Some(about) = about {
            values.push(self.typed(about, Type::ENTITY));
            if !AXES.iter().any(|axis| axes.contains(&spelling(axis))) {
                self.error(Code::Type, about.span, "this feeling has no axis that an opinion is made of")
                    .help("give it `pleasure`, `arousal` or `dominance`, or leave out `about`");
            }
        }
        Effect::Feels(Box::new(Feeling { axes: axes.into(), values: values.into() }))
    }

    pub fn sway(&mut self, target: &Expr, swayed: &Swayed) -> Effect {
        let mut values = vec![self.typed(target, Type::ENTITY)];
        for (who, amount) in swayed {
            values
                .extend([self.typed(who, Type::CHARACTER), self.ranged(Ranged::Influence, amount.as_ref())]);
        }
        Effect::Sway(Box::new(Sway { values: values.into(), each: None }))
    }

    pub fn sway_each(&mut self, target: &Expr, amount: &Expr, selector: &Selector) -> Effect {
        let values = [self.typed(target, Type::ENTITY)].into();
        let (role, amount) = self.in_scope(|checker| {
            (checker.selector(selector), checker.ranged(Ranged::Influence, Some(amount)))
        });
        if !self.fits(role.ty, Type::CHARACTER) {
            let message =
                format!("only characters are swayed, and this is {}", self.schema.describe(role.ty));
            self.error(Code::Type, selector.kind.span, message);
        }
        Effect::Sway(Box::new(Sway { values, each: Some((role, amount)) }))
    }

    pub fn heeds(&mut self, axes: &[(Option<Name>, Expr)]) -> ir::Trait {
        let mut weights = Vec::new();
        for (name, weight) in axes {
            let lowered =
                self.ranged(if name.is_some() { Ranged::Influence } else { Ranged::OwnHeed }, Some(weight));
            let network = name.map(|name| self.network(name));
            let Some(network) = network.map_or(Some(None), |found| found.map(Some)) else { continue };
            if weights.iter().any(|(other, _)| *other == network) {
                let span = name.map_or(weight.span, |name| name.span);
                let axis = name.map_or("`self`".into(), |name| self.quote(name.span));
                self.error(Code::Duplicate, span, format!("{axis} is in this vector twice"));
            }
            weights.push((network, lowered));
        }
        ir::Trait::Heeds(weights.into())
    }

    fn network(&mut self, name: Name) -> Option<StateId> {
        match self.lookup(Space::Values, name) {
            Some(Symbol::State(state)) if self.schema.networks.contains(&state) => return Some(state),
            Some(symbol) => _ = self.misused(name, symbol, "a network"),
            None => _ = self.unknown(Space::Values, name, "network", &["self"]),
        }
        None
    }

    /// The rows of the networks' tables.
    pub fn ties(&mut self, networks: &[Declared]) -> Vec<Initial> {
        let mut rows = Vec::new();
        for (declared, &state) in networks.iter().zip(&self.schema.networks) {
            for (clause, line) in declared.line.clauses() {
                let Clause::Ties(who, ties) = clause else { continue };
                let who =
                    self.typed(&Expr { kind: ExprKind::Name(who.sym), span: who.span }, Type::CHARACTER);
                let tie = |(other, weight): &(Expr, Option<Expr>)| {
                    let args = [who.clone(), self.typed(other, Type::CHARACTER)].into();
                    let weight = Operand::Cell(self.ranged(Ranged::State(state), weight.as_ref()));
                    Effect::Write(Address { state, args }, Assignment::Set, weight)
                };
                rows.push(Initial::new(line.span, line.hash, ties.iter().map(tie).collect()));
            }
        }
        rows
    }
}
