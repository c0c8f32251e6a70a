//! Plain English for a statement or question that no `line` words.

use plotwright_dsl::Program;
use plotwright_dsl::ir::{KindId, Matter, StateId, Type};

use crate::mind::Statement;
use crate::text::capitalise;
use crate::world::World;

pub fn plainly(statement: &Statement, open: Option<usize>, world: &World, program: &Program) -> String {
    let (schema, shape) = (&program.schema, statement.shape);
    let types = shape.types(schema);
    let word = |(slot, (&cell, &ty)): (usize, (&i64, &Type))| match ty {
        _ if open != Some(slot) => world.printed(cell, ty, program),
        Type::Entity(kind) if schema.is_a(kind, KindId::CHARACTER) => "who".into(),
        _ if shape.dated && slot == types.len() - 1 => "which".into(),
        _ => "what".into(),
    };
    let mut words: Vec<_> = statement.cells.iter().zip(&types).enumerate().map(word).collect();
    let turn = words.pop_if(|_| shape.dated).map(|turn| format!(" in turn {turn}")).unwrap_or_default();
    let value = words.pop_if(|_| shape.value(schema).is_some());
    let (minds, args) = words.split_at(shape.depth.into());

    let spaced = |name: &str| name.replace('_', " ");
    let either = |yes: &'static str, no: &'static str| if shape.holds { yes } else { no };
    let deed = |verb, unit: plotwright_dsl::ir::UnitId| {
        format!("{} {verb} {} {}", args[0], spaced(&schema.units[unit].name), args[1..].join(", "))
    };
    let subject = |state: StateId| match args {
        [] => format!("the {}", spaced(&schema.states[state].name)),
        [who] if state == StateId::AT => format!("the whereabouts of {who}"),
        _ => format!("the {} of {}", spaced(&schema.states[state].name), args.join(" and ")),
    };
    let (believers, core) = match (shape.matter, value, minds.split_last()) {
        (Matter::Knows(state), _, Some((knower, believers))) => {
            (believers, format!("{knower} {} {}", either("knows", "does not know"), subject(state)))
        }
        (Matter::State(StateId::AT), Some(_), _) if open == Some(minds.len() + 1) => {
            (minds, format!("where {} {}", either("is", "is not"), args[0]))
        }
        (Matter::State(StateId::AT), Some(place), _) => {
            (minds, format!("{} {} at {place}", args[0], either("is", "is not")))
        }
        (Matter::State(state), Some(value), _) if open == Some(minds.len() + args.len()) => {
            (minds, format!("{value} {} {}", either("is", "is not"), subject(state)))
        }
        (Matter::State(state), Some(value), _) => {
            (minds, format!("{} {} {value}", subject(state), either("is", "is not")))
        }
        (Matter::State(state) | Matter::Knows(state), ..) => match (args, spaced(&schema.states[state].name))
        {
            ([], name) => (minds, format!("it {} {name}", either("is", "is not"))),
            ([who], name) => (minds, format!("{who} {} {name}", either("is", "is not"))),
            ([who, rest @ ..], name) => {
                (minds, format!("{}{who} {name} {}", either("", "it is not so that "), rest.join(", ")))
            }
        },
        (Matter::Did(unit), ..) => (minds, deed(either("did", "did not"), unit)),
        (Matter::Intends(unit), ..) => (minds, deed(either("means to", "does not mean to"), unit)),
        (Matter::Wants(unit), ..) => (minds, deed(either("wants to", "does not want to"), unit)),
    };
    let believers: String = believers.iter().map(|believer| format!("{believer} thinks that ")).collect();
    let mut text = format!("{believers}{}{turn}{}", core.trim_end(), if open.is_some() { '?' } else { '.' });
    capitalise(&mut text, 0);
    text
}
