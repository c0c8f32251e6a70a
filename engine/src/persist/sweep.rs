//! Forgets the spawned entities that have been removed and no longer matter, by leaving them out of a migration.
//!
//! When that happens follows from the world alone, so it is part of the story: a save, an undo or a budget cannot move it.

use plotwright_dsl::base::limits;
use plotwright_dsl::ir::{GoalStates, KindId, NONE, StateId, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::capture::capture;
use super::format::{Cell, Column, Run, Snapshot};
use super::tables::{heading, subjects};
use crate::story::Story;
use crate::turn::Stage;
use crate::world::World;

/// So many removed entities are too few to be worth a sweep.
const FEW: usize = 1000;
/// The turns for which others' beliefs and state about a removed entity keep it, from the first sweep that finds it gone.
const MOURNING: u32 = 256;

/// What a world keeps from one sweep to the next.
#[derive(Clone, Default)]
pub struct Sweeps {
    /// How many entities have been forgotten, and how many removed ones the last sweep left.
    pub forgotten: u64,
    pub kept: usize,
    /// For the spawned ones among those, the turn of the first sweep that found them removed.
    pub missed: FxHashMap<u32, u32>,
}

/// Whether a world is between two turns, and has removed enough to pay for a sweep.
#[inline]
pub fn is_sweep_due(world: &World) -> bool {
    let roster = &world.store.roster;
    let living = roster.members(KindId::ENTITY).len();
    pays(living, roster.len() - living, world.sweeps.kept, world.context.turn)
        && world.clock.stage == Stage::Between
        && world.runner.is_none()
        && world.ended.is_none()
}

/// Whether a sweep pays, given how many entities are living and removed, and how many of those the last sweep kept.
#[inline]
fn pays(living: usize, removed: usize, kept: usize, turn: u32) -> bool {
    // Only half of the kept count. With all, each wait would be longer than the last by what the last had left to mourn.
    let (enough, room) = (|| FEW + living + kept / 2, || limits::ENTITIES.saturating_sub(living + kept));
    removed >= FEW
        && (removed.saturating_sub(kept) >= enough().min(FEW.max(room() / 2))
            // Near the limit, nothing more may be removed until the mourned have made room.
            || living + removed > limits::ENTITIES / 2 && turn.is_multiple_of(MOURNING))
}

/// The snapshot of a world without the entities that no longer matter, and those in order, if there are any.
pub fn sweep(world: &mut World, story: &Story) -> Option<(Snapshot, Vec<u32>)> {
    let (store, turn) = (&world.store, world.context.turn);
    let spawned = store.roster.declared() as u32..store.roster.len() as u32;
    let mut removed: Vec<_> =
        spawned.filter(|&entity| store.get(StateId::GONE, &[entity.into()]) != 0).collect();
    removed.iter().for_each(|&entity| _ = world.sweeps.missed.entry(entity).or_insert(turn));
    world.sweeps.kept = store.roster.len() - store.roster.members(KindId::ENTITY).len();

    let mut snapshot = capture(world, story);
    let mut marks = Marks::new(world, story, &snapshot, &removed);
    marks.spread(&snapshot.state.columns, story);
    let is_forgotten = |cell: Cell| marks.removed(cell).is_some_and(|entity| marks.unkept.contains(&entity));
    for column in &mut snapshot.state.columns {
        let sorts = column.sorts.as_bytes();
        let stays =
            |row: &&[Cell]| !row.iter().zip(sorts).any(|(&cell, &sort)| sort == b'e' && is_forgotten(cell));
        column.cells = column.rows().filter(stays).flatten().copied().collect();
    }
    let mut entities = store.roster.declared() as u32..;
    snapshot.state.spawned.retain(|_| entities.next().is_some_and(|entity| !marks.unkept.contains(&entity)));
    removed.retain(|entity| marks.unkept.contains(entity));
    snapshot.forgotten += removed.len() as u64;
    snapshot.kept -= removed.len() as u32;
    (!removed.is_empty()).then_some((snapshot, removed))
}

/// The search for the removed entities that still matter.
struct Marks {
    /// For each name of the snapshot, the spawned entity that it stands for, if that has been removed.
    named: Vec<Option<u32>>,
    /// Those that nothing has yet been found to keep.
    unkept: FxHashSet<u32>,
    /// Those whose time of mourning is over.
    long_gone: FxHashSet<u32>,
}

/// What one place in a column's rows holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// The entity in whose mind or track the row is.
    Owner,
    /// The place of a deed. Its witnesses remember that, however long the place has been gone.
    Scene,
    /// An entity that the row is about, which has to be at hand already for the row to be looked up.
    Subject,
    /// An entity that the row leads to.
    Value,
}

impl Marks {
    /// Keeps those that a thread, a goal or a carried part names.
    fn new(world: &World, story: &Story, snapshot: &Snapshot, removed: &[u32]) -> Self {
        let identified =
            |&entity: &u32| (world.store.roster.identifier(entity.into(), story.program()), entity);
        let by_id: FxHashMap<_, _> = removed.iter().map(identified).collect();
        let is_long_gone =
            |entity: &u32| world.context.turn.saturating_sub(world.sweeps.missed[entity]) >= MOURNING;
        let mut marks = Self {
            named: snapshot.state.names.iter().map(|name| by_id.get(&**name).copied()).collect(),
            unkept: removed.iter().copied().collect(),
            long_gone: removed.iter().copied().filter(is_long_gone).collect(),
        };
        let in_threads = snapshot.state.runs.iter().flat_map(Run::values).filter(|&(sort, _)| sort == 'e');
        let in_threads: Vec<_> = in_threads.filter_map(|(_, name)| marks.removed(Some(name))).collect();
        let carried =
            snapshot.carried.iter().flat_map(|part| &part.names).filter_map(|name| by_id.get(&**name));
        for entity in in_threads.iter().chain(carried).chain(&goal_arguments(world, story)) {
            marks.unkept.remove(entity);
        }
        marks
    }

    fn removed(&self, cell: Cell) -> Option<u32> {
        self.named[cell? as usize]
    }

    /// Keeps all that the rows which can be reached lead to.
    fn spread(&mut self, columns: &[Column], story: &Story) {
        let places: Vec<_> = columns.iter().map(|column| places(column, story)).collect();
        let (mut rows, mut waiting) = (Vec::new(), FxHashMap::<u32, Vec<_>>::default());
        for (column, places) in columns.iter().zip(&places) {
            for row in column.rows() {
                let mut unkept = self.unkept_in(row, places).peekable();
                rows.extend(unkept.peek().map(|_| (row, places)));
                unkept.for_each(|entity| waiting.entry(entity).or_default().push((row, places)));
            }
        }
        while let Some((row, places)) = rows.pop() {
            if self.is_reached(row, places) {
                for entity in self.unkept_in(row, places).collect::<Vec<_>>() {
                    self.unkept.remove(&entity);
                    rows.extend(waiting.remove(&entity).unwrap_or_default());
                }
            }
        }
    }

    fn unkept_in(&self, row: &[Cell], places: &[(usize, Place)]) -> impl Iterator<Item = u32> {
        places
            .iter()
            .filter_map(|&(index, _)| self.removed(row[index]))
            .filter(|entity| self.unkept.contains(entity))
    }

    /// Whether the story can come to a row from an entity that it has.
    fn is_reached(&self, row: &[Cell], places: &[(usize, Place)]) -> bool {
        let in_place = |wanted: Place| {
            let cells = places.iter().filter(move |it| it.1 == wanted).map(|it| row[it.0]);
            cells.filter(Option::is_some).map(|cell| self.removed(cell))
        };
        let is_kept = |entity: Option<u32>| entity.is_none_or(|entity| !self.unkept.contains(&entity));
        let is_long_gone =
            |entity: Option<u32>| entity.is_some_and(|entity| self.long_gone.contains(&entity));
        let has_a_way_in = match in_place(Place::Owner).next() {
            // Each who told another would otherwise keep whoever told her, back to the start of the story.
            Some(owner) => is_kept(owner) && !is_long_gone(owner),
            None => in_place(Place::Subject).next().is_none() || in_place(Place::Subject).any(is_kept),
        };
        has_a_way_in
            && in_place(Place::Scene).all(is_kept)
            && in_place(Place::Subject).all(|entity| is_kept(entity) || !is_long_gone(entity))
    }
}

/// The places of a column's rows that hold entities.
fn places(column: &Column, story: &Story) -> Vec<(usize, Place)> {
    let subjects = subjects(column, story.program());
    let place = |index: usize| match &subjects {
        Some(_) if index == 0 && heading(column) == Some("deeds") => Place::Scene,
        Some(_) if index == 0 => Place::Owner,
        Some(subjects) if subjects.contains(&index) => Place::Subject,
        None if index + 1 < column.sorts.len() => Place::Subject,
        _ => Place::Value,
    };
    column
        .sorts
        .bytes()
        .enumerate()
        .filter(|it| it.1 == b'e')
        .map(|(index, _)| (index, place(index)))
        .collect()
}

/// The entities in the goals that still count: those that may yet be acted on, the missions in a player's journal, and
/// of the rest one for each way in which a goal has ended, so that `achieved` and `failed` stay as they are.
fn goal_arguments(world: &World, story: &Story) -> Vec<u32> {
    let (store, program, mut entities) = (&world.store, story.program(), Vec::new());
    for &who in store.wanting() {
        let (is_player, mut endings) =
            (store.roster.players.binary_search(&who).is_ok(), FxHashSet::default());
        for (goal, key) in store.wants(who.into()) {
            let (states, unit) = (program.schema.goal_states(*goal), &program.code.units[*goal]);
            let (status, repeats) =
                (store.get(states.achieved, key), unit.goal.as_ref().is_some_and(|it| it.repeats));
            let is_open =
                store.get(states.wanted, key) != NONE && (status != GoalStates::ACHIEVED || repeats);
            if is_open || is_player && unit.mission().is_some() || endings.insert((goal, status)) {
                let args = key.iter().zip(&program.schema.states[states.wanted].args);
                let args = args.filter(|it| matches!(it.1, Type::Entity(_)));
                entities.extend(args.map(|(&entity, _)| entity as u32));
            }
        }
    }
    entities
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_comes_before_the_removed_can_fill_the_roster() {
        for living in [10, 900_000, 1_500_000, 1_990_000] {
            let first = (0..).find(|&removed| pays(living, removed, 0, 1)).unwrap();
            assert!(first >= FEW && living + first + FEW < limits::ENTITIES, "{first} beside {living}");
        }
        let mourned = limits::ENTITIES - 10;
        assert_eq!((1..=512).filter(|&turn| pays(10, mourned, mourned, turn)).count(), 2);
    }
}
