//! Restores what characters have seen, witnessed and been told.

use std::collections::BTreeMap;
use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::ir::NONE;
use rustc_hash::FxHashSet;

use super::format::{Cell, Column};
use super::names::sort;
use super::restore::Restorer;
use super::tables::{COMPANY, HOWS, Table, heading, record, stand};
use crate::mind::{Company, Deed, Feature, How, Leg, Minds, Moment, NOBODY, Record, Sighting, Statement};
use crate::store::Key;

/// The rows of every part that fit the story, until they can be put in order of time.
#[derive(Default)]
pub struct Memories {
    tables: Vec<(Table, Vec<i64>)>,
    /// The characters that have got carried sightings back.
    reminded: FxHashSet<i64>,
}

impl Restorer<'_, '_> {
    /// Takes the rows of the minds' columns that fit, and leaves the rest to be carried along.
    pub fn minds<'c>(&mut self, columns: impl Iterator<Item = &'c Column>, memories: &mut Memories) {
        let (companies, others): (Vec<_>, Vec<_>) =
            columns.partition(|column| heading(column) == Some("companies"));
        others.into_iter().for_each(|column| self.mind_column(column, memories, &Default::default()));
        // A company is saved only with a record of it, so one that is carried takes its company along.
        let records =
            self.left.columns.iter().filter(|column| {
                matches!(heading(column), Some("is" | "knows" | "did" | "intends" | "wants"))
            });
        let needed = records.flat_map(Column::rows).filter_map(|row| row.get(COMPANY).copied()).collect();
        companies.into_iter().for_each(|column| self.mind_column(column, memories, &needed));
    }

    /// The rows whose moments are `needed` are carried along even if they fit.
    fn mind_column(&mut self, column: &Column, memories: &mut Memories, needed: &FxHashSet<Cell>) {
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
        let mut rows = Vec::with_capacity(column.cells.len());
        let (mut left, mut stays, mut cells) = (Vec::new(), Vec::new(), Vec::new());
        for saved in column.rows() {
            cells.extend(saved.iter().zip(&types).map(|(&cell, &ty)| self.noted_cell(cell, ty)));
            if table == Table::Legs && cells[0].is_some() && cells[2..4].contains(&None) {
                stays.extend_from_slice(saved);
                (cells[2], cells[3]) = (cells[0], Some(NONE));
            }
            let start = rows.len();
            rows.extend(cells.drain(..).flatten());
            let fits = rows.len() - start == types.len();
            if !fits || needed.contains(&saved[1]) {
                left.extend_from_slice(saved);
            }
            if !fits || !table.is_sound(&rows[start..], program) {
                rows.truncate(start);
            } else if self.carried && table == Table::Sightings {
                memories.reminded.insert(rows[start]);
            }
        }
        memories.tables.push((table, rows));
        self.carry(column.with_cells(left));
        self.carry(Column { record: record("stays"), ..column.with_cells(stays) });
    }
}

impl Memories {
    /// Gives the characters what they remember.
    pub fn restore(self, minds: &mut Minds, program: &Program) {
        let (mut rows, mut members) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (table, cells) in &self.tables {
            let own = cells.chunks_exact(table.types(program).len());
            match table {
                Table::Companies => {
                    own.for_each(|row| members.entry(row[1]).or_default().push(row[0] as u32))
                }
                &Table::Witnessed(action) => {
                    rows.extend(own.map(|row| (Table::Deeds(action), &row[..row.len() - 1])))
                }
                &table => rows.extend(own.map(|row| (table, row))),
            }
        }
        let company = |(moment, mut members): (_, Vec<_>)| {
            members.sort_unstable();
            members.dedup();
            (moment, Arc::new(Company { moment: Moment::from_cell(moment), members }))
        };
        let companies: BTreeMap<_, _> = members.into_iter().map(company).collect();
        // One entity at a time, so that what is looked up stays in the processor's cache.
        rows.sort_by_key(|(_, row)| row[0]);
        for own in rows.chunk_by_mut(|a, b| a.1[0] == b.1[0]) {
            // Sightings are in the order in which they ended, which their moments tell only roughly. That has to do
            // where they come from several parts.
            let is_mixed = self.reminded.contains(&own[0].1[0]);
            own.sort_by_key(|&(table, row)| {
                (if table == Table::Sightings && !is_mixed { 0 } else { row[1] }, table != Table::Stays)
            });
            Self::restore_entity(own, minds, &companies);
        }
    }

    fn restore_entity(rows: &[(Table, &[i64])], minds: &mut Minds, companies: &BTreeMap<i64, Arc<Company>>) {
        let mut seen = Vec::new();
        for &(table, row) in rows {
            match (table, row) {
                (Table::Features(state), &[_, moment, is_leg, subject, ref rest @ .., value]) => {
                    seen.push((
                        [moment, is_leg, subject],
                        Feature { state, rest: Key::from_slice(rest), value },
                    ));
                }
                (Table::Stands, &[entity, moment, x, y, sight]) => {
                    minds.stands.insert(entity as u32, Moment::from_cell(moment), stand([x, y, sight]));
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
        // What is older than the first leg has been forgotten meanwhile.
        let first = rows.iter().find(|it| it.0 == Table::Legs).map_or(i64::MAX, |(_, row)| row[1]);
        let (mut last_leg, mut last_deed) = (None, None);
        for &(table, row) in rows {
            let (entity, moment) = (row[0] as u32, Moment::from_cell(row[1]));
            match (table, &row[2..]) {
                // A stay comes before the leg that stood in for it.
                (Table::Legs | Table::Stays, &[place, bearer, awake, watched])
                    if row[1] >= first && last_leg.replace(moment) != Some(moment) =>
                {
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
                (Table::Deeds(action), [is_arrival, args @ ..])
                    if last_deed.replace(moment) != Some(moment) =>
                {
                    minds.add_deed(
                        entity,
                        Deed { moment, action, is_arrival: *is_arrival > 0, args: Key::from_slice(args) },
                    )
                }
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
