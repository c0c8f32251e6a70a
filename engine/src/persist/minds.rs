//! Saves and restores what characters have seen, witnessed and been told.
//!
//! It is all kept as columns, so that a row which fits nothing is carried along as any other is.

use std::collections::BTreeMap;
use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::base::map::Tile;
use plotwright_dsl::ir::{Matter, NONE, Shape, Space, StateId, Symbol, Type, UnitId, UnitKind, Veil};
use rustc_hash::{FxHashMap, FxHashSet};

use super::format::Column;
use super::names::{Writer, find_unit, qualified, recall, sort, unit_name};
use super::restore::Restorer;
use crate::mind::{Company, Deed, Feature, How, Leg, Minds, Moment, NOBODY, Record, Sighting, Statement};
use crate::space::Stand;
use crate::store::Key;

/// What the `record` of each of these columns starts with.
pub const MIND: &str = "mind ";
const HOWS: [How; 7] =
    [How::Given, How::Witnessed, How::Heard, How::Told, How::Forgot, How::Asked, How::Planned];

/// What one column holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Table {
    Legs,
    /// Where on a map a leg was spent.
    Stands,
    Sightings,
    /// What a leg or a sighting showed of a state.
    Features(StateId),
    Deeds(UnitId),
    Companies,
    Records(Shape),
}

/// The rows of every part that fit the story, until they can be put in order of time.
#[derive(Default)]
pub struct Memories(Vec<(Table, Vec<i64>)>);

impl Table {
    /// The name of what it is about, and its `record`.
    fn title(self, program: &Program) -> (Arc<str>, String) {
        let state =
            |id: StateId| qualified(&program.schema.states[id].name, program.schema.states[id].built_in);
        let (name, words) = match self {
            Self::Legs => ("".into(), "legs".into()),
            Self::Stands => ("".into(), "stands".into()),
            Self::Sightings => ("".into(), "sightings".into()),
            Self::Companies => ("".into(), "companies".into()),
            Self::Features(id) => (state(id), "features".into()),
            Self::Deeds(action) => (unit_name(program, action), "deeds".into()),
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
        (name, format!("{MIND}{words}"))
    }

    fn of(column: &Column, program: &Program) -> Option<Self> {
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
            "stands" => return Some(Self::Stands),
            "sightings" => return Some(Self::Sightings),
            "companies" => return Some(Self::Companies),
            "features" => {
                return state()
                    .filter(|&id| matches!(program.schema.states[id].veil, Veil::Seen(_)))
                    .map(Self::Features);
            }
            "deeds" => return unit(UnitKind::Action).map(Self::Deeds),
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
    fn types(self, program: &Program) -> Vec<Type> {
        let (schema, mut types) = (&program.schema, vec![Type::ENTITY, Type::Raw]);
        match self {
            Self::Legs => types.extend([Type::ENTITY, Type::ENTITY, Type::Bool, Type::Bool]),
            Self::Stands => types.extend([Type::Raw; 3]),
            Self::Sightings => types.push(Type::ENTITY),
            Self::Companies => {}
            Self::Features(id) => types
                .extend([Type::Bool].iter().chain(&schema.states[id].args).chain([&schema.states[id].holds])),
            Self::Deeds(action) => {
                types.extend([Type::Bool, Type::CHARACTER].iter().chain(&schema.units[action].params))
            }
            Self::Records(shape) => {
                types.extend([Type::CHARACTER, Type::Raw, Type::Raw, Type::NUMBER, Type::Bool, Type::Raw]);
                types.extend(shape.types(schema));
            }
        }
        types
    }
}

/// If a column is of the minds, the places in its rows that say what is known of. Where a mind keeps only so many
/// rows, as of deeds, there are none.
pub fn subjects(column: &Column, program: &Program) -> Option<std::ops::Range<usize>> {
    let length =
        column.record.as_ref().filter(|record| record.starts_with(MIND)).map(|_| column.sorts.len())?;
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

impl Writer<'_> {
    pub fn minds(&mut self) {
        let (program, minds) = (self.program, &self.world.store.minds);
        let (mut tables, mut companies) = (FxHashMap::<_, Vec<i64>>::default(), FxHashSet::default());
        let mut row = |table, entity: u32, moment: Moment, head: &[i64], tail: &[i64]| {
            tables
                .entry(table)
                .or_default()
                .extend([entity.into(), moment.cell()].iter().chain(head).chain(tail));
        };
        for entity in 0..minds.len() {
            let looks = minds.legs(entity).map(|leg| (true, entity, leg.from, leg.look));
            // When a sighting that a later one has replaced is dropped depends on when the story was loaded.
            let mut subjects = FxHashSet::default();
            let latest: Vec<_> =
                minds.sightings(entity).rev().filter(|it| subjects.insert(it.subject)).collect();
            for (is_leg, subject, moment, look) in
                looks.chain(latest.iter().rev().map(|it| (false, it.subject, it.moment, it.look)))
            {
                for Feature { state, rest, value } in minds.features(look) {
                    let tail: Key = rest.iter().chain([value]).copied().collect();
                    row(Table::Features(*state), entity, moment, &[is_leg.into(), subject.into()], &tail);
                }
                if !is_leg {
                    row(Table::Sightings, entity, moment, &[subject.into()], &[]);
                }
            }
            for leg in minds.legs(entity) {
                if leg.is_mapped {
                    let Stand { tile, sight } = minds.stands.of(entity, leg);
                    row(Table::Stands, entity, leg.from, &[tile.x.into(), tile.y.into(), sight.into()], &[]);
                }
                let bearer = if leg.bearer == NOBODY { NONE } else { leg.bearer.into() };
                row(
                    Table::Legs,
                    entity,
                    leg.from,
                    &[leg.place.into(), bearer, leg.awake.into(), leg.watched.into()],
                    &[],
                );
            }
            for deed in minds.deeds(entity) {
                row(Table::Deeds(deed.action), entity, deed.moment, &[deed.is_arrival.into()], &deed.args);
            }
            for record in minds.records(entity.into()).iter().filter(|record| !record.is_first()) {
                let how = HOWS.iter().position(|&how| how == record.how).unwrap_or_default() as i64;
                let company = record.company.as_ref().map_or(NONE, |company| company.moment.cell());
                let head = [
                    record.other.into(),
                    how,
                    record.turn.into(),
                    record.certainty.into(),
                    record.settled.into(),
                    company,
                ];
                row(
                    Table::Records(record.statement.shape),
                    entity,
                    record.moment,
                    &head,
                    &record.statement.cells,
                );
                for company in record.company.iter().filter(|_| companies.insert(company)) {
                    company
                        .members
                        .iter()
                        .for_each(|&member| row(Table::Companies, member, company.moment, &[], &[]));
                }
            }
        }
        let mut tables: Vec<_> = tables
            .into_iter()
            .map(|(table, rows)| (table.title(program), table.types(program), rows))
            .collect();
        tables.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        for ((name, record), types, rows) in tables {
            let cells =
                rows.iter().zip(types.iter().cycle()).map(|(&cell, &ty)| self.cell(cell, ty)).collect();
            let sorts = types.into_iter().map(sort).collect();
            self.part.columns.push(Column { name, record: Some(record.into()), sorts, cells });
        }
    }
}

impl Restorer<'_, '_> {
    /// Takes the rows of a column that still fit, and leaves the rest to be carried along.
    pub fn mind_column(&mut self, column: &Column, memories: &mut Memories) {
        let program = self.vm.program;
        let table = Table::of(column, program).map(|table| (table, table.types(program)));
        let Some((table, types)) =
            table.filter(|(_, types)| types.iter().map(|&ty| sort(ty)).eq(column.sorts.chars()))
        else {
            self.notes.insert(format!(
                "`{}` is gone or has changed; what was believed of it is kept in the save",
                column.name
            ));
            return self.left.columns.push(column.clone());
        };
        let (mut rows, mut left, mut cells) =
            (Vec::with_capacity(column.cells.len()), Vec::new(), Vec::new());
        for saved in column.cells.chunks_exact(types.len()) {
            cells.extend(saved.iter().zip(&types).map(|(&cell, &ty)| self.cell(cell, sort(ty), ty)));
            if table == Table::Legs {
                // A stay in a place that is gone was a stay nowhere, and one that is gone has not been anywhere since.
                (cells[2], cells[3]) = (cells[2].or(cells[0]), cells[3].or(Some(NONE)));
            }
            let start = rows.len();
            rows.extend(cells.drain(..).flatten());
            let fits = rows.len() - start == types.len();
            if !fits && !matches!(table, Table::Legs | Table::Stands) {
                left.extend_from_slice(saved);
            }
            if !fits || !table.is_sound(&rows[start..], program) {
                rows.truncate(start);
            }
        }
        memories.0.push((table, rows));
        if !left.is_empty() {
            self.left.columns.push(Column { cells: left, ..column.clone() });
        }
    }
}

impl Table {
    /// Whether a row has `none` only where it can.
    fn is_sound(self, row: &[i64], program: &Program) -> bool {
        let may_lack = |index: usize| match self {
            Self::Legs => index == 3,
            Self::Features(_) => index + 1 == row.len(),
            Self::Deeds(_) => index > 3,
            Self::Records(shape) => {
                index == 7
                    || shape.value(&program.schema).is_some()
                        && index + 1 + usize::from(shape.dated) == row.len()
            }
            Self::Stands | Self::Sightings | Self::Companies => false,
        };
        row[1] >= 0 && (0..row.len()).all(|index| row[index] != NONE || may_lack(index))
    }
}

impl Memories {
    /// Gives the characters what they remember.
    pub fn restore(self, minds: &mut Minds, program: &Program) {
        let (mut rows, mut members) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (table, cells) in &self.0 {
            let own = cells.chunks_exact(table.types(program).len());
            match table {
                Table::Companies => {
                    own.for_each(|row| members.entry(row[1]).or_default().push(row[0] as u32))
                }
                _ => rows.extend(own.map(|row| (table, row))),
            }
        }
        let company = |(moment, mut members): (_, Vec<_>)| {
            members.sort_unstable();
            (moment, Arc::new(Company { moment: Moment::from_cell(moment), members }))
        };
        let companies: BTreeMap<_, _> = members.into_iter().map(company).collect();
        // One entity at a time, so that what is looked up stays in the processor's cache.
        rows.sort_by_key(|(_, row)| row[0]);
        for own in rows.chunk_by_mut(|a, b| a.1[0] == b.1[0]) {
            Self::restore_entity(own, minds, &companies);
        }
    }

    fn restore_entity(
        rows: &mut [(&Table, &[i64])],
        minds: &mut Minds,
        companies: &BTreeMap<i64, Arc<Company>>,
    ) {
        // Sightings are in the order in which they ended, which their moments do not tell.
        rows.sort_by_key(|(table, row)| if **table == Table::Sightings { 0 } else { row[1] });
        let mut seen = Vec::new();
        for &(&table, row) in &*rows {
            match (table, row) {
                (Table::Features(state), &[_, moment, is_leg, subject, ref rest @ .., value]) => {
                    seen.push((
                        [moment, is_leg, subject],
                        Feature { state, rest: Key::from_slice(rest), value },
                    ));
                }
                (Table::Stands, &[entity, moment, x, y, sight]) => {
                    let stand = Stand { tile: Tile { x: x as i32, y: y as i32 }, sight: sight as u32 };
                    minds.stands.insert(entity as u32, Moment::from_cell(moment), stand);
                }
                _ => {}
            }
        }
        seen.sort_unstable();
        seen.dedup();
        let (keys, features): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
        let look = |minds: &mut Minds, key: [i64; 3]| {
            let start = keys.partition_point(|own| *own < key);
            let count = keys[start..].iter().take_while(|own| **own == key).count();
            minds.look_of(&features[start..start + count])
        };
        for &(&table, row) in &*rows {
            let (entity, moment) = (row[0] as u32, Moment::from_cell(row[1]));
            match (table, &row[2..]) {
                (Table::Legs, &[place, bearer, awake, watched]) => {
                    let (look, bearer) =
                        (look(minds, [row[1], 1, row[0]]), u32::try_from(bearer).unwrap_or(NOBODY));
                    let (place, awake, watched) = (place as u32, awake > 0, watched > 0);
                    let is_mapped = minds.stands.get(entity, moment).is_some();
                    minds.restore_leg(
                        entity,
                        Leg { from: moment, place, bearer, look, awake, watched, is_mapped },
                    );
                }
                (Table::Sightings, &[subject]) => {
                    let look = look(minds, [row[1], 0, subject]);
                    minds.restore_sighting(entity, Sighting { subject: subject as u32, look, moment });
                }
                (Table::Deeds(action), [is_arrival, args @ ..]) => minds.add_deed(
                    entity,
                    Deed { moment, action, is_arrival: *is_arrival > 0, args: Key::from_slice(args) },
                ),
                (Table::Records(shape), &[other, how, turn, certainty, settled, company, ref cells @ ..]) => {
                    let how = HOWS.get(how as usize).copied().unwrap_or(How::Given);
                    let record = Record::new(
                        other,
                        Statement { shape, cells: Key::from_slice(cells) },
                        how,
                        certainty,
                    );
                    let company = companies.get(&company).cloned();
                    minds.insert_record(
                        entity,
                        Record { moment, turn: turn as u32, settled: settled > 0, company, ..record },
                    );
                }
                _ => {}
            }
        }
    }
}
