//! The columns that beliefs are saved in, so that a row which fits nothing is carried along as any other is.

use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::base::map::Tile;
use plotwright_dsl::ir::{Matter, NONE, Shape, Space, StateId, Symbol, Type, UnitId, UnitKind, Veil};

use super::format::Column;
use super::names::{find_unit, qualified, recall, unit_name};
use crate::mind::How;
use crate::space::Stand;

/// What the `record` of each of these columns starts with.
const MIND: &str = "mind ";
pub const HOWS: [How; 7] =
    [How::Given, How::Witnessed, How::Heard, How::Told, How::Forgot, How::Asked, How::Planned];

/// The place in a record's row of its company's moment.
pub const COMPANY: usize = 7;

/// What one column holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Table {
    Legs,
    /// Carried legs that were spent in a place, or with a bearer, that is gone. A leg spent nowhere stands in for each.
    Stays,
    /// Where on a map a leg was spent.
    Stands,
    Sightings,
    /// What a leg or a sighting showed of a state.
    Features(StateId),
    Deeds(UnitId),
    /// Carried copies of deeds, each with a witness that is gone. The others may forget them before that is back.
    Witnessed(UnitId),
    Companies,
    Records(Shape),
}

impl Table {
    /// The name of what it is about, and its `record`.
    pub fn title(self, program: &Program) -> (Arc<str>, Option<Arc<str>>) {
        let state =
            |id: StateId| qualified(&program.schema.states[id].name, program.schema.states[id].built_in);
        let (name, words) = match self {
            Self::Legs => ("".into(), "legs".into()),
            Self::Stays => ("".into(), "stays".into()),
            Self::Stands => ("".into(), "stands".into()),
            Self::Sightings => ("".into(), "sightings".into()),
            Self::Companies => ("".into(), "companies".into()),
            Self::Features(id) => (state(id), "features".into()),
            Self::Deeds(action) => (unit_name(program, action), "deeds".into()),
            Self::Witnessed(action) => (unit_name(program, action), "witnessed".into()),
            Self::Records(shape) => {
                let (name, word) = match shape.matter {
                    Matter::State(id) => (state(id), "is"),
                    Matter::Knows(id) => (state(id), "knows"),
                    Matter::Did(unit) => (unit_name(program, unit), "did"),
                    Matter::Intends(unit) => (unit_name(program, unit), "intends"),
                    Matter::Wants(unit) => (unit_name(program, unit), "wants"),
                };
                let flags = [(!shape.holds, " not"), (shape.dated, " on"), (shape.bare, " any")];
                (
                    name,
                    flags
                        .iter()
                        .filter(|it| it.0)
                        .fold(format!("{word} {}", shape.depth), |words, it| words + it.1),
                )
            }
        };
        (name, record(&words))
    }

    pub fn of(column: &Column, program: &Program) -> Option<Self> {
        let words: Vec<_> = column.record.as_ref()?.split(' ').skip(1).collect();
        let state = || {
            if let Symbol::State(id) = recall(program, Space::Values, &column.name)? {
                Some(id)
            } else {
                None
            }
        };
        let unit =
            |kind| find_unit(program, &column.name).filter(|&unit| program.code.units[unit].kind == kind);
        let matter = match *words.first()? {
            "legs" => return Some(Self::Legs),
            "stays" => return Some(Self::Stays),
            "stands" => return Some(Self::Stands),
            "sightings" => return Some(Self::Sightings),
            "companies" => return Some(Self::Companies),
            "features" => {
                return state()
                    .filter(|&id| matches!(program.schema.states[id].veil, Veil::Seen(_)))
                    .map(Self::Features);
            }
            "deeds" => return unit(UnitKind::Action).map(Self::Deeds),
            "witnessed" => return unit(UnitKind::Action).map(Self::Witnessed),
            "is" => Matter::State(state()?),
            "knows" => Matter::Knows(state()?),
            "did" => Matter::Did(unit(UnitKind::Action)?),
            "intends" => Matter::Intends(unit(UnitKind::Action)?),
            "wants" => Matter::Wants(unit(UnitKind::Goal)?),
            _ => return None,
        };
        let [denied, dated, bare] = ["not", "on", "any"].map(|flag| words.contains(&flag));
        Some(Self::Records(Shape { matter, depth: words.get(1)?.parse().ok()?, holds: !denied, dated, bare }))
    }

    /// The types of a row, as `docs/saves.md` gives them. Each starts with an entity and a moment.
    pub fn types(self, program: &Program) -> Vec<Type> {
        let (schema, mut types) = (&program.schema, vec![Type::ENTITY, Type::Raw]);
        match self {
            Self::Legs | Self::Stays => types.extend([Type::ENTITY, Type::ENTITY, Type::Bool, Type::Bool]),
            Self::Stands => types.extend([Type::Raw; 3]),
            Self::Sightings => types.push(Type::ENTITY),
            Self::Companies => {}
            Self::Features(id) => types
                .extend([Type::Bool].iter().chain(&schema.states[id].args).chain([&schema.states[id].holds])),
            Self::Deeds(action) => {
                types.extend([Type::Bool, Type::CHARACTER].iter().chain(&schema.units[action].params))
            }
            Self::Witnessed(action) => {
                types = [Self::Deeds(action).types(program), vec![Type::ENTITY]].concat()
            }
            Self::Records(shape) => {
                types.extend([Type::CHARACTER, Type::Raw, Type::Raw, Type::NUMBER, Type::Bool, Type::Raw]);
                types.extend(shape.types(schema));
            }
        }
        types
    }

    /// Whether a row has `none` only where it can.
    pub fn is_sound(self, row: &[i64], program: &Program) -> bool {
        let may_lack = |index: usize| match self {
            Self::Legs | Self::Stays => index == 3,
            Self::Features(_) => index + 1 == row.len(),
            Self::Deeds(_) | Self::Witnessed(_) => index > 3,
            Self::Records(shape) => {
                index == COMPANY
                    || shape.value(&program.schema).is_some()
                        && index + 1 + usize::from(shape.dated) == row.len()
            }
            Self::Stands | Self::Sightings | Self::Companies => false,
        };
        row[1] >= 0 && (0..row.len()).all(|index| row[index] != NONE || may_lack(index))
    }
}

/// If a column is of the minds, the places in its rows that say what is known of. Where a mind keeps only so many
/// rows, as of deeds, there are none.
pub fn subjects(column: &Column, program: &Program) -> Option<std::ops::Range<usize>> {
    let length = heading(column).map(|_| column.sorts.len())?;
    Some(match Table::of(column, program)? {
        Table::Sightings => 2..length,
        Table::Features(_) => 2..length - 1,
        Table::Records(shape) if !shape.dated && !matches!(shape.matter, Matter::Did(_)) => {
            let values = usize::from(shape.value(&program.schema).is_some());
            length - shape.types(&program.schema).len()..length - values
        }
        _ => 0..0,
    })
}

/// The word for what a column holds, such as `legs`, if it is of the minds.
pub fn heading(column: &Column) -> Option<&str> {
    column.record.as_ref()?.strip_prefix(MIND)?.split(' ').next()
}

/// The `record` of the columns that have these words for what they hold.
pub fn record(words: &str) -> Option<Arc<str>> {
    Some(format!("{MIND}{words}").into())
}

/// The stand that a row gives after its entity and moment.
pub fn stand([x, y, sight]: [i64; 3]) -> Stand {
    Stand { tile: Tile { x: x as i32, y: y as i32 }, sight: sight as u32 }
}
