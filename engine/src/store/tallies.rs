//! The tallies of the units that a crowd plays, in lists by entity, as hashing them would miss the processor's cache.

use rustc_hash::FxHashMap;

use super::entry;
use super::sparse::Cell;
use crate::prefetch;

/// A unit's tallies are listed once so many entities have one, and only as far as one place in so many is then used.
const CROWD: usize = 16;
const SPARSEST: usize = 8;

/// A row for each unit. The cells past the end of a row are in their column's map.
#[derive(Clone, Default)]
pub struct Tallies(Vec<Row>);

#[derive(Clone, Default)]
struct Row {
    /// The first entity to have a tally, which is often the only one. It is in neither the map nor `cells`.
    first: Option<(u32, Packed)>,
    cells: Vec<Packed>,
    /// How many cells have been added to the map, whether or not they are still there.
    added: usize,
}

/// A cell in one word. No tally is negative, so the sign says whether it is written.
#[derive(Clone, Copy)]
pub struct Packed(i64);

impl Packed {
    #[inline]
    pub fn cell(self) -> Cell {
        (self.0 & i64::MAX, self.0 < 0)
    }
}

impl From<Cell> for Packed {
    #[inline]
    fn from((value, written): Cell) -> Self {
        Self(value & i64::MAX | i64::from(written) << 63)
    }
}

impl Tallies {
    #[inline]
    pub fn get(&self, unit: i64, entity: i64) -> Option<Cell> {
        let Row { first, cells, .. } = self.0.get(unit as usize)?;
        let first = || first.as_ref().filter(|first| i64::from(first.0) == entity).map(|first| &first.1);
        cells.get(entity as usize).or_else(first).map(|tally| tally.cell())
    }

    /// A cell to be written, unless it belongs in the map.
    #[inline]
    pub fn get_mut(&mut self, unit: i64, entity: i64) -> Option<&mut Packed> {
        let Row { first, cells, added } = entry(&mut self.0, u32::try_from(unit).ok()?);
        if let Some(cell) = cells.get_mut(entity as usize) {
            return Some(cell);
        }
        if *added == 0 && first.is_none() {
            *first = Some((u32::try_from(entity).ok()?, Cell::default().into()));
        }
        first.as_mut().filter(|first| i64::from(first.0) == entity).map(|first| &mut first.1)
    }

    #[inline(always)]
    pub fn prefetch(&self, unit: i64, entity: i64) {
        self.0.get(unit as usize).into_iter().for_each(|row| prefetch::at(&row.cells, entity as usize));
    }

    /// Notes that a cell has been added to the map, and moves those up to it into its row if they are dense enough.
    pub fn note(&mut self, unit: i64, entity: i64, map: &mut FxHashMap<(i64, i64), Cell>) {
        let (Ok(index), Ok(last)) = (usize::try_from(unit), usize::try_from(entity)) else { return };
        let Row { first, cells, added } = &mut self.0[index];
        *added += 1;
        if *added >= CROWD && last < *added * SPARSEST {
            map.extend(first.take().map(|(entity, tally)| ((unit, entity.into()), tally.cell())));
            let moved = cells.len() as i64..=entity;
            cells.extend(moved.map(|entity| Packed::from(map.remove(&(unit, entity)).unwrap_or_default())));
        }
    }

    /// The cells that are written or have counted anything.
    pub fn cells(&self) -> impl Iterator<Item = ((i64, i64), Cell)> {
        let rows = (0..).zip(&self.0);
        let cells = rows.flat_map(|(unit, row)| {
            let first = row.first.map(|(entity, tally)| (entity.into(), tally));
            (0..)
                .zip(row.cells.iter().copied())
                .chain(first)
                .map(move |(entity, tally)| ((unit, entity), tally.cell()))
        });
        cells.filter(|&(_, cell)| cell != Cell::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_is_listed_and_a_scattered_cast_is_not() {
        for (stride, listed) in [(1, true), (100, false)] {
            let (mut tallies, mut map) = (Tallies::default(), FxHashMap::default());
            let entities = (0..1000).map(|number| number * 7 % 1000 * stride);
            for entity in entities.clone() {
                match tallies.get_mut(3, entity) {
                    Some(cell) => *cell = (entity + 1, true).into(),
                    None => {
                        map.insert((3, entity), (entity + 1, true));
                        tallies.note(3, entity, &mut map);
                    }
                }
            }
            assert_eq!(map.len() + tallies.cells().count(), 1000);
            assert_eq!(map.len() < 100, listed, "{} are left in the map", map.len());
            for entity in entities {
                assert_eq!(
                    tallies.get(3, entity).or(map.get(&(3, entity)).copied()),
                    Some((entity + 1, true))
                );
            }
        }
    }
}
