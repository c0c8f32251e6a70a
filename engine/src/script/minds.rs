//! The functions for beliefs.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{
    BeliefTest, Effect, Expr, Learning, Matter, NONE, Shape, StateId, Symbol, Type, UnitKind, Veil,
};
use rhai::{Dynamic, Map};

use super::host::{Host, Seen};
use super::read::constants;
use super::sandbox::{Args, Entry};
use super::value::{Entity, list_in, name_in};
use crate::eval::{Eval, View};
use crate::fault::{Fault, Outcome};
use crate::mind::Statement;

pub const FUNCTIONS: &[Entry] = &[
    ("believes", 2, 2, |host, args| ask(host, args, BeliefTest::Held, Type::Bool)),
    ("certainty", 2, 2, |host, args| ask(host, args, BeliefTest::Certainty, Type::NUMBER)),
    ("source", 2, 2, |host, args| ask(host, args, BeliefTest::Source, Type::CHARACTER)),
    ("knows", 2, 3, knows),
    ("believed", 2, 3, believed),
    ("believe", 2, 3, believe),
    ("learn", 2, 3, |host, args| change_knowledge(host, args, Learning::Knows)),
    ("forget", 2, 3, |host, args| change_knowledge(host, args, Learning::Forgets)),
];

/// The keys of a statement's map: first those that say what it is about.
const KEYS: [&str; 11] =
    ["state", "knows", "did", "intends", "wants", "believes", "who", "args", "value", "denied", "on"];
const EXAMPLE: &str = "write one as `#{ state: \"at\", args: [key], value: hall }` or `#{ who: bob, did: \"take\", args: [key] }`";

impl Eval<'_, '_, Seen<'_>> {
    /// The statement that a map stands for.
    pub(super) fn statement_in(&mut self, value: &Dynamic) -> Outcome<Statement> {
        let wrong = |message: String| Err(Fault::new(message).help(EXAMPLE));
        let Some(map) = value.read_lock::<Map>() else { return wrong("a statement is a map".into()) };
        if let Some(key) = map.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return wrong(format!("a statement has no `{key}`"));
        }
        let mut subjects = KEYS[..6].iter().filter_map(|&key| Some((key, map.get(key)?)));
        let (Some((sort, name)), None) = (subjects.next(), subjects.next()) else {
            return wrong(format!("a statement has exactly one of: {}", KEYS[..6].join(", ")));
        };
        let (schema, field) = (&self.program.schema, |key: &str| map.get(key).cloned().unwrap_or_default());
        let matter = match sort {
            "believes" if map.len() > 2 => {
                return wrong("a statement with `believes` has only `who` besides".into());
            }
            "believes" => {
                let inner = self.statement_in(name)?;
                return Ok(inner.within(self.some(&field("who"), Type::CHARACTER)?));
            }
            "state" => Matter::State(self.state_named(name)?),
            "knows" => Matter::Knows(self.state_named(name)?),
            "did" => Matter::Did(self.unit_named(name, &[UnitKind::Action])?),
            "intends" => Matter::Intends(self.unit_named(name, &[UnitKind::Action])?),
            _ => Matter::Wants(self.unit_named(name, &[UnitKind::Goal])?),
        };
        if matches!(matter, Matter::Did(_) | Matter::Intends(_)) && !self.program.code.minded {
            return Err(Fault::new("nobody notices deeds in a story that never speaks of beliefs")
                .help("add a `seen` or `hidden` line"));
        }
        let (mut cells, mut shape) = (list_in(&field("args")), Shape::of(matter));
        if let Matter::Did(unit) | Matter::Intends(unit) | Matter::Wants(unit) = matter {
            shape.bare = cells.is_empty() && !schema.units[unit].params.is_empty();
        }
        if sort != "state" {
            cells.insert(0, Dynamic::from(Entity(self.some(&field("who"), Type::CHARACTER)?)));
        }
        let mut flag = |key: &str, absent| {
            map.get(key).map_or(Ok(absent), |flag| self.cell(flag, Type::Bool).map(|cell| cell > 0))
        };
        (shape.holds, shape.depth, shape.dated) =
            (!flag("denied", false)?, (sort == "knows").into(), map.contains_key("on"));
        match shape.value(schema) {
            Some(_) if !map.contains_key("value") => {
                return wrong(format!("`{name}` is a connector, so this needs a `value`"));
            }
            Some(_) => cells.push(field("value")),
            None => shape.holds = shape.holds == flag("value", true)?,
        }
        cells.extend(map.get("on").cloned());
        Ok(Statement { shape, cells: self.cells(&name_in(name)?, &cells, &shape.types(schema))? })
    }

    fn state_named(&mut self, name: &Dynamic) -> Outcome<StateId> {
        match self.symbol(&name_in(name)?)? {
            Symbol::State(state) if state != StateId::NAME => Ok(state),
            _ => Err(Fault::new(format!("`{name}` is not a fact or connector that can be believed"))),
        }
    }

    /// A character, and its knowing the cell that a name and arguments stand for.
    fn knowing(&mut self, [who, name, args, _]: &Args) -> Outcome<(i64, Statement)> {
        let state = self.state_named(name)?;
        let cells = self.cells(&name_in(name)?, &list_in(args), &self.program.schema.states[state].args)?;
        Ok((self.some(who, Type::CHARACTER)?, Statement { shape: Shape::of(Matter::Knows(state)), cells }))
    }
}

/// The believer and a statement's slots, and perhaps a certainty.
fn operands(who: i64, statement: &Statement, certainty: &[i64]) -> Box<[Expr]> {
    constants(&[&[who], &statement.cells[..], certainty].concat())
}

fn ask(host: &mut Host, [who, statement, ..]: &Args, test: BeliefTest, ty: Type) -> Outcome<Dynamic> {
    host.read(|eval| {
        let (who, statement) = (eval.cell(who, Type::CHARACTER)?, eval.statement_in(statement)?);
        eval.worked_out(&Expr::Belief(test, statement.shape, operands(who, &statement, &[])), ty)
    })
}

fn knows(host: &mut Host, args: &Args) -> Outcome<Dynamic> {
    host.read(|eval| {
        let (who, statement) = eval.knowing(args)?;
        eval.worked_out(
            &Expr::Belief(BeliefTest::Held, statement.shape, operands(who, &statement, &[])),
            Type::Bool,
        )
    })
}

/// The value that a character believes a cell to have, or `()` with no idea.
fn believed(host: &mut Host, args: &Args) -> Outcome<Dynamic> {
    host.read(|eval| {
        let (who, statement) = eval.knowing(args)?;
        let (beliefs, Matter::Knows(state)) = (eval.beliefs(who), statement.shape.matter) else {
            return Ok(Dynamic::UNIT);
        };
        let value = beliefs
            .belief(&statement)
            .map(|_| beliefs.get(state, &statement.cells))
            .filter(|&value| value != NONE);
        Ok(value.map_or(Dynamic::UNIT, |value| eval.shown(value, eval.program.schema.states[state].holds)))
    })
}

fn believe(host: &mut Host, [who, statement, sure, _]: &Args) -> Outcome<Dynamic> {
    let effect = host.read(|eval| {
        let (who, statement) = (eval.some(who, Type::CHARACTER)?, eval.statement_in(statement)?);
        if let Shape { matter: Matter::State(state), depth: 0, dated: false, .. } = statement.shape
            && let state = &eval.program.schema.states[state]
            && state.veil == Veil::Common
        {
            return Err(Fault::new(format!(
                "`{}` is common knowledge, so everyone always knows its true value",
                state.name
            )));
        }
        let sure = if sure.is_unit() { Number::ONE } else { eval.cell(sure, Type::NUMBER)? };
        Ok(Effect::Learn(Learning::Believes, statement.shape, operands(who, &statement, &[sure])))
    })?;
    host.apply(effect)
}

fn change_knowledge(host: &mut Host, args: &Args, how: Learning) -> Outcome<Dynamic> {
    let (who, statement) = host.read(|eval| eval.knowing(args))?;
    host.apply(Effect::Learn(how, statement.shape, operands(who, &statement, &[Number::ONE])))
}
