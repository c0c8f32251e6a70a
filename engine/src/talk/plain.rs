//! Plain words for a statement or question that no `line` words.

use plotwright_dsl::Program;
use plotwright_dsl::ir::{KindId, Matter, NONE, StateId, Type, UnitId};

use crate::mind::Statement;
use crate::text::{Own, capitalise};
use crate::world::World;

pub fn plainly(statement: &Statement, open: Option<usize>, world: &World, program: &Program) -> String {
    let (schema, shape) = (&program.schema, statement.shape);
    let types = shape.types(schema);
    let word = |(slot, (&cell, &ty)): (usize, (&i64, &Type))| match ty {
        Type::Entity(kind) if open != Some(slot) && cell == NONE => match kind {
            _ if schema.is_a(kind, KindId::CHARACTER) => Own::Nobody.words(program).into(),
            _ if schema.is_a(kind, KindId::PLACE) => Own::Nowhere.words(program).into(),
            _ => Own::Nothing.words(program).into(),
        },
        _ if open != Some(slot) => world.printed(cell, ty, program),
        Type::Entity(kind) if schema.is_a(kind, KindId::CHARACTER) => Own::Who.words(program).into(),
        _ if shape.dated && slot == types.len() - 1 => Own::Which.words(program).into(),
        _ => Own::What.words(program).into(),
    };
    let mut words: Vec<_> = statement.cells.iter().zip(&types).enumerate().map(word).collect();
    let turn = words.pop_if(|_| shape.dated);
    let value = words.pop_if(|_| shape.value(schema).is_some());
    let (minds, args) = words.split_at(shape.depth.into());

    let spaced = |name: &str| name.replace('_', " ");
    let either =
        |yes: Own, no: Own, values: &[&str]| if shape.holds { yes } else { no }.with(values, program);
    let deed = |yes, no, unit: UnitId| {
        let deed = format!("{} {}", spaced(&schema.units[unit].name), args[1..].join(", "));
        either(yes, no, &[&args[0], deed.trim_end()])
    };
    let subject = |state: StateId| {
        let all = args.iter().cloned().reduce(|one, other| Own::And.with(&[&one, &other], program));
        match (all, spaced(&schema.states[state].name)) {
            (None, name) => Own::The.with(&[&name], program),
            (Some(who), _) if state == StateId::AT => Own::Whereabouts.with(&[&who], program),
            (Some(whose), name) => Own::TheOf.with(&[&name, &whose], program),
        }
    };
    let (believers, core) = match (shape.matter, value, minds.split_last()) {
        (Matter::Knows(state), _, Some((knower, believers))) => {
            (believers, either(Own::Knows, Own::KnowsNot, &[knower, &subject(state)]))
        }
        (Matter::State(StateId::AT), Some(_), _) if open == Some(minds.len() + 1) => {
            (minds, either(Own::WhereIs, Own::WhereIsNot, &[&args[0]]))
        }
        (Matter::State(StateId::AT), Some(_), _) if statement.cells[minds.len() + 1] == NONE => {
            (minds, either(Own::IsNowhere, Own::IsSomewhere, &[&args[0]]))
        }
        (Matter::State(StateId::AT), Some(carrier), _)
            if world.store.roster.is_a(statement.cells[minds.len() + 1], KindId::CHARACTER) =>
        {
            (minds, either(Own::Has, Own::HasNot, &[&carrier, &args[0]]))
        }
        (Matter::State(StateId::AT), Some(place), _) => {
            (minds, either(Own::IsAt, Own::IsNotAt, &[&args[0], &place]))
        }
        (Matter::State(state), Some(value), _) if open == Some(minds.len() + args.len()) => {
            (minds, either(Own::Is, Own::IsNot, &[&value, &subject(state)]))
        }
        (Matter::State(state), Some(value), _) => {
            (minds, either(Own::Is, Own::IsNot, &[&subject(state), &value]))
        }
        (Matter::State(state) | Matter::Knows(state), ..) => match (args, spaced(&schema.states[state].name))
        {
            ([], name) => (minds, either(Own::ItIs, Own::ItIsNot, &[&name])),
            ([who], name) => (minds, either(Own::Is, Own::IsNot, &[who, &name])),
            ([who, rest @ ..], name) => {
                let fact = format!("{who} {name} {}", rest.join(", "));
                (minds, if shape.holds { fact } else { Own::NotSo.with(&[&fact], program) })
            }
        },
        (Matter::Did(unit), ..) => (minds, deed(Own::Did, Own::DidNot, unit)),
        (Matter::Intends(unit), ..) => (minds, deed(Own::Means, Own::MeansNot, unit)),
        (Matter::Wants(unit), ..) => (minds, deed(Own::Wants, Own::WantsNot, unit)),
    };
    let dated = turn.iter().fold(core, |core, turn| Own::InTurn.with(&[&core, turn], program));
    let whole = believers.iter().rfold(dated, |inner, who| Own::Thinks.with(&[who, &inner], program));
    let mut text = if open.is_some() { Own::Asked } else { Own::Stated }.with(&[&whole], program);
    capitalise(&mut text, 0);
    text
}
