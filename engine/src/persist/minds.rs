//! Saves what characters have seen, witnessed and been told.

use plotwright_dsl::ir::NONE;
use rustc_hash::{FxHashMap, FxHashSet};

use super::format::Column;
use super::names::{Writer, sort};
use super::tables::{HOWS, Table};
use crate::mind::{Feature, Moment, NOBODY};
use crate::space::Stand;
use crate::store::Key;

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
            self.part.columns.push(Column { name, record, sorts, cells });
        }
    }
}
