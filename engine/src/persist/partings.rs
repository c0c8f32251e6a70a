//! When an edit takes an entity away, writes down the beliefs that had followed from its being there.
//!
//! Who sees whom and who witnessed what are worked out from who is where, and so are in no row. Entities go by their
//! places in the part's `names` here, as some have no number any more.

use std::collections::BTreeMap;

use plotwright_dsl::ir::Type;
use rustc_hash::FxHashMap;

use super::format::{Cell, Column, Part};
use super::restore::Restorer;
use super::tables::{heading, record, stand};
use crate::mind::{Leg, Moment, NOBODY};
use crate::space::Stands;

/// Past so many pairs in one place, last sights are left out, as they are when a great crowd disperses.
const PAIRS: usize = 1_000_000;

/// An entity's legs, oldest first, and what has become of it.
#[derive(Default)]
struct Track {
    legs: Vec<Leg>,
    is_gone: bool,
    /// Whether it is gone, or its place or bearer is.
    is_parted: bool,
}

impl Restorer<'_, '_> {
    /// More columns for the part in hand, given the minds' latest moment and that of their last look around.
    pub fn partings(&mut self, [now, looked]: [i64; 2]) -> Vec<Column> {
        let part = self.reader.part;
        let mut is_gone =
            |name: u32| name != NOBODY && self.cell(Some(name.into()), 'e', Type::ENTITY).is_none();
        let (mut tracks, stands) = tracks(part);
        for (&entity, track) in &mut tracks {
            track.is_gone = is_gone(entity);
            track.is_parted = track.is_gone
                || track.legs.last().is_some_and(|leg| is_gone(leg.place) || is_gone(leg.bearer));
        }
        // They are nowhere from now on, so that they neither see nor are seen until they are found again.
        let parted =
            tracks.iter().filter(|(_, track)| track.is_parted).map(|(&entity, _)| Some(entity.into()));
        let away = |entity| [entity, Some(now.saturating_add(1)), entity, None, Some(0), Some(0)];
        let cells: Vec<_> = parted.flat_map(away).collect();
        if cells.is_empty() {
            return Vec::new();
        }
        let mut columns: Vec<_> =
            headed(part, "legs").take(1).map(|legs| legs.with_cells(cells.clone())).collect();
        columns.extend(last_sights(part, &tracks, &stands, looked));
        columns.extend(witnessed(part, &tracks));
        columns.retain(|column| !column.cells.is_empty());
        columns
    }
}

fn headed<'p>(part: &'p Part, word: &'static str) -> impl Iterator<Item = &'p Column> {
    part.columns.iter().filter(move |column| heading(column) == Some(word))
}

fn tracks(part: &Part) -> (BTreeMap<u32, Track>, Stands) {
    let (mut tracks, mut stands) = (BTreeMap::<_, Track>::new(), Stands::default());
    for row in headed(part, "stands").flat_map(Column::rows) {
        if let &[Some(entity), Some(from), Some(x), Some(y), Some(sight)] = row {
            stands.insert(entity as u32, Moment::from_cell(from), stand([x, y, sight]));
        }
    }
    for row in headed(part, "legs").take(1).flat_map(Column::rows) {
        let &[Some(entity), Some(from), Some(place), bearer, awake, _] = row else { continue };
        let (entity, from, place) = (entity as u32, Moment::from_cell(from), place as u32);
        let (bearer, is_mapped) = (bearer.map_or(NOBODY, |it| it as u32), stands.get(entity, from).is_some());
        let leg = Leg { from, place, bearer, awake: awake > Some(0), is_mapped, ..Leg::NOWHERE };
        tracks.entry(entity).or_default().legs.push(leg);
    }
    (tracks, stands)
}

/// The sightings, with their features, of those who are parted and by them.
fn last_sights(part: &Part, tracks: &BTreeMap<u32, Track>, stands: &Stands, looked: i64) -> Vec<Column> {
    let mut rooms = BTreeMap::<_, Vec<_>>::new();
    for (&entity, track) in tracks {
        if let Some(&leg) = track.legs.last() {
            rooms.entry(leg.place).or_default().push((entity, leg, track.is_parted));
        }
    }
    let mut seen = Vec::new();
    for all in rooms.values() {
        let parted: Vec<_> = all.iter().copied().filter(|it| it.2).collect();
        let pairs = all
            .iter()
            .filter(|who| who.1.awake)
            .flat_map(|who| if who.2 { all } else { &parted }.iter().map(move |subject| (who, subject)));
        for (&(who, own, _), &(subject, leg, _)) in pairs.take(PAIRS) {
            if who != subject && own.sees(who, leg, subject, stands) {
                seen.push([who.into(), subject.into(), leg.from.cell()].map(Some));
            }
        }
    }
    let cells = seen.iter().flat_map(|&[who, subject, _]| [who, Some(looked), subject]).collect();
    let sightings = Column { name: "".into(), record: record("sightings"), sorts: "ere".into(), cells };
    let features = headed(part, "features").map(|column| {
        let mut of_legs = FxHashMap::<_, Vec<_>>::default();
        for row in column.rows() {
            if let &[entity, from, Some(1), ref cell @ ..] = row {
                of_legs.entry([entity, from]).or_default().push(cell);
            }
        }
        let mut cells = Vec::new();
        for &[who, subject, from] in &seen {
            for &cell in of_legs.get(&[subject, from]).into_iter().flatten() {
                cells.extend([who, Some(looked), Some(0)].iter().chain(cell));
            }
        }
        column.with_cells(cells)
    });
    features.chain([sightings]).collect()
}

/// A copy of each deed that someone who is gone has witnessed, with one such witness.
fn witnessed(part: &Part, tracks: &BTreeMap<u32, Track>) -> Vec<Column> {
    let mut stays = FxHashMap::<Cell, Vec<_>>::default();
    for (&who, track) in tracks.iter().filter(|(_, track)| track.is_gone) {
        let ends = track.legs.iter().skip(1).map(|next| next.from.cell()).chain([i64::MAX]);
        for (leg, end) in track.legs.iter().zip(ends).filter(|(leg, _)| leg.awake && !leg.is_mapped) {
            stays.entry(Some(leg.place.into())).or_default().push((leg.from.cell()..end, i64::from(who)));
        }
    }
    let copy = |column: &Column| {
        let mut cells = Vec::new();
        for row in column.rows() {
            let &[place, Some(moment), ..] = row else { continue };
            if let Some((_, who)) =
                stays.get(&place).into_iter().flatten().find(|stay| stay.0.contains(&moment))
            {
                cells.extend(row.iter().chain([&Some(*who)]));
            }
        }
        Column {
            name: column.name.clone(),
            record: record("witnessed"),
            sorts: format!("{}e", column.sorts),
            cells,
        }
    };
    headed(part, "deeds").map(copy).collect()
}
