//! Where a belief came from.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Expr, Matter, NONE, Shape, StateId, Type};

use super::{Asker, Reason, number};
use crate::mind::{How, Means, Moment, Origin, Statement};

/// How many tellers back a belief is followed.
const TELLERS: usize = 20;

impl Asker<'_, '_> {
    /// Why a character does or does not hold a statement, given the believer and the statement's slots.
    pub(super) fn belief(&mut self, shape: Shape, args: &[Expr]) -> Vec<Reason> {
        let cells: Vec<_> = args.iter().map(|arg| self.value(arg).unwrap_or(NONE)).collect();
        let (mut who, mut statement) = (cells[0], Statement { shape, cells: cells[1..].into() });
        for &outer in self.believers.iter().rev() {
            statement = if outer == who { statement } else { statement.within(who) };
            who = outer;
        }
        if who == NONE {
            return vec![Reason::remark("there is nobody to believe it")];
        }
        let (beliefs, name) = (self.vm.beliefs(who), self.name(who));
        let is_knowing = matches!(statement.shape.matter, Matter::Knows(_)) && statement.shape.depth == 0;
        let (is_held, opinion) =
            (beliefs.belief(&statement).is_some() && !is_knowing, beliefs.opinion(&statement));
        let mut reasons = Vec::new();
        match opinion {
            _ if is_held => reasons.extend(self.origins(who, &statement)),
            Some(opinion) => {
                let text = format!("{name} believes `{}`", self.statement(&opinion));
                reasons.push(Reason::remark(text).because(self.origins(who, &opinion)));
            }
            None => reasons.push(Reason::remark(format!(
                "{name} has no belief about it, from sight, telling or any line"
            ))),
        }
        if !is_held && !is_knowing && beliefs.origin(&statement).is_some() {
            let text = format!("{name} has a weaker reason for `{}`", self.statement(&statement));
            reasons.push(Reason::remark(text).because(self.origins(who, &statement)));
        }
        if let (Matter::State(state) | Matter::Knows(state), 0, false) =
            (shape.matter, statement.shape.depth, shape.dated)
            && let key = statement.args(&self.program.schema)
            && !key.contains(&NONE)
        {
            let truth = crate::social::read(self.program, &self.vm.world.store, state, key);
            let truth = Statement::of_cell(state, key, truth, true, &self.program.schema);
            reasons.push(Reason::remark(format!("in truth, `{}`", self.statement(&truth))));
        }
        reasons
    }

    /// How a character came by a statement, then how its teller did, and so on back.
    fn origins(&self, mut who: i64, statement: &Statement) -> Vec<Reason> {
        let (mut reasons, mut next) = (Vec::new(), self.vm.beliefs(who).origin(statement));
        while let Some(origin) = next.take().filter(|_| reasons.len() < TELLERS) {
            reasons.push(Reason::remark(self.origin(who, &origin)));
            if origin.means != Means::Record(How::Heard) {
                break;
            }
            who = origin.belief.source;
            let beliefs = self.vm.beliefs(who);
            // A sight that goes on is dated by its latest look, so it may be later than the telling.
            let is_firsthand = |own: &Origin| !matches!(own.means, Means::Record(_));
            let standing =
                beliefs.origin(statement).filter(|own| own.moment < origin.moment || is_firsthand(own));
            next = standing.or_else(|| beliefs.origin_before(statement, origin.moment));
            if next.is_none() {
                let name = self.name(who);
                reasons.push(Reason::remark(
                    match beliefs.opinion(statement).filter(|own| own != statement) {
                        Some(own) => format!(
                            "{name} believes `{}`, and so lied or has since learnt otherwise",
                            self.statement(&own)
                        ),
                        None => format!(
                            "{name} has no earlier reason for it, and so made it up or no longer remembers"
                        ),
                    },
                ));
            }
        }
        reasons
    }

    fn origin(&self, who: i64, Origin { belief, means, moment }: &Origin) -> String {
        let (name, turn) = (self.name(who), moment.turn());
        let how = match means {
            Means::CommonKnowledge => {
                return "it is common knowledge, being neither `seen` nor `hidden`".into();
            }
            Means::AlwaysKnown => {
                return format!("{name} always knows it, by a `known` line or as their own affair");
            }
            Means::Inference => return format!("it follows from what else {name} has seen and heard"),
            Means::Sight => format!("last saw it in turn {turn}"),
            Means::Record(How::Heard) => format!("was told by {} in turn {turn}", self.name(belief.source)),
            Means::Record(How::Witnessed) => format!("witnessed it in turn {turn}"),
            Means::Record(How::Told) => format!("said so in turn {turn}"),
            Means::Record(_) if *moment == Moment::default() => {
                "has believed it from the start, by an entity line".into()
            }
            Means::Record(_) => format!("came to believe it in turn {turn}, by an effect or by finding out"),
        };
        let dated = if belief.turn == turn { String::new() } else { format!(", as of turn {}", belief.turn) };
        let sure = if belief.certainty == Number::ONE {
            "is certain".into()
        } else {
            format!("is {} sure", number(belief.certainty))
        };
        format!("{name} {how}{dated}, and {sure}")
    }

    /// A statement as a story would write it.
    fn statement(&self, statement: &Statement) -> String {
        let (schema, shape) = (&self.program.schema, statement.shape);
        let args = statement.args(schema);
        let mut minds: Vec<_> = statement.minds().iter().map(|&who| self.name(who)).collect();
        let deed = |verb, unit| {
            format!("{} {verb} {}", self.name(args[0]), self.vm.world.call(unit, &args[1..], self.program))
        };
        let (core, is_denied) = match (shape.matter, statement.value(schema).zip(shape.value(schema))) {
            (Matter::State(state), Some((value, ty))) => {
                let (is, ty) = (
                    if shape.holds { "is" } else { "is not" },
                    if let Type::Number(_) = ty { Type::NUMBER } else { ty },
                );
                (format!("{} {is} {}", self.cell(state, args), self.show(value, ty)), false)
            }
            (Matter::State(state), None) => {
                (format!("{}{}", if shape.holds { "" } else { "!" }, self.cell(state, args)), false)
            }
            (Matter::Knows(state), _) => (
                format!("{} knows {}", minds.pop().unwrap_or_default(), self.cell(state, args)),
                !shape.holds,
            ),
            (Matter::Did(unit), _) => (deed("did", unit), !shape.holds),
            (Matter::Intends(unit), _) => (deed("intends", unit), !shape.holds),
            (Matter::Wants(unit), _) => (deed("wants", unit), !shape.holds),
        };
        let minds: String = minds.iter().map(|who| format!("{who} believes ")).collect();
        let on = statement.on().map(|turn| format!(" on {}", number(turn))).unwrap_or_default();
        if is_denied { format!("{minds}!({core}{on})") } else { format!("{minds}{core}{on}") }
    }

    /// A fact or connector with its arguments, as a story would write it.
    pub(super) fn cell(&self, state: StateId, key: &[i64]) -> String {
        let state = &self.program.schema.states[state];
        let args: Vec<_> = key.iter().zip(&state.args).map(|(&arg, &ty)| self.show(arg, ty)).collect();
        match &args[..] {
            [] => state.name.to_string(),
            [only] if state.holds != Type::Bool => format!("{only}.{}", state.name),
            _ => format!("{}({})", state.name, args.join(", ")),
        }
    }
}
