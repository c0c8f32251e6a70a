//! A story's state in integer cells, by column, with the indexes that follow from it and a journal to undo it.

mod column;
mod journal;
mod key;
mod lists;
mod relation;
mod roster;
mod sparse;
mod tallies;
mod texts;
mod ties;

use column::Column;
use journal::{Journal, Undo};
use key::LongKey;
pub use key::{Key, Want, copy_key, same};
pub use lists::{Members, entry, set_member};
use plotwright_dsl::ir::{MoldId, NONE, Record, Side, StateId, UnitId};
use relation::Relation;
pub use roster::Roster;
pub use texts::Texts;
pub use ties::Ties;

use crate::mind::{self, Minds};
use crate::prefetch;
use crate::space::Positions;
use crate::story::Prepared;

/// Every cell, and the entities that they are about.
#[derive(Clone)]
pub struct Store {
    columns: Vec<Column>,
    pub roster: Roster,
    pub minds: Minds,
    /// Who stands where, in a story with maps.
    pub positions: Option<Box<Positions>>,
    /// For each character, the goals that it wants or has achieved, in order; the key starts with the character.
    wants: Vec<Vec<Want>>,
    /// The characters with any such goal that have not been removed, in order.
    wanting: Members,
    /// Those that have been removed, until someone takes them. A fault may have brought one back since.
    pub departed: Vec<u32>,
    journal: Journal,
    /// For each entity that has been asked about, a number that goes up whenever a cell with it alone for a key changes.
    revisions: Vec<u32>,
    /// The changed cells of watched columns, until someone takes them.
    pub touched: Vec<(StateId, Key)>,
    /// The units whose tallies are watched, though their columns are not.
    watched_units: Vec<bool>,
    /// Whether writes are the story's own. Those of set-up are not, so that they follow the source when it is edited.
    pub playing: bool,
    /// About the room that the cells take.
    pub bytes: usize,
}

/// What follows from a column's cells.
#[derive(Clone)]
enum Index {
    Relation(Relation),
    Ties(Ties),
    Removed,
    Position,
    /// The goal, and its other record that keeps it in a character's list.
    Wants(UnitId, StateId),
}

impl Store {
    pub fn new(story: &Prepared) -> Self {
        let schema = &story.program.schema;
        let column = |(index, state): (usize, &plotwright_dsl::ir::State)| {
            let id = StateId::at(index);
            let index = match (id, state.record) {
                (StateId::GONE, _) => Some(Index::Removed),
                (_, Some((goal, Record::Wanted))) => {
                    Some(Index::Wants(goal, schema.goal_states(goal).achieved))
                }
                (_, Some((goal, Record::Achieved))) => {
                    Some(Index::Wants(goal, schema.goal_states(goal).wanted))
                }
                (StateId::ATTITUDE, _) => Some(Index::Relation(Relation::default())),
                (id, _) if Positions::follows(&story.program, id) => Some(Index::Position),
                (id, _) if schema.networks.contains(&id) => Some(Index::Ties(Ties::default())),
                (id, _) => schema.is_relation(id).then(|| Index::Relation(Relation::default())),
            };
            Column::new(id, state, index)
        };
        let columns = schema.states.iter().enumerate().map(column).collect();
        Self {
            columns,
            roster: Roster::new(story),
            minds: Minds::default(),
            positions: Positions::new(&story.program),
            wants: Vec::new(),
            wanting: Members::default(),
            departed: Vec::new(),
            journal: Journal::default(),
            revisions: Vec::new(),
            touched: Vec::new(),
            watched_units: Vec::new(),
            playing: false,
            bytes: 0,
        }
    }

    #[inline(always)]
    pub fn get(&self, state: StateId, key: &[i64]) -> i64 {
        self.columns[state].get(key)
    }

    /// Writes a cell, and says whether that changed it. No part of a key of one argument may be `none`.
    #[inline(always)]
    pub fn set(&mut self, state: StateId, key: &[i64], value: i64) -> bool {
        self.update(state, key, |_| value)
    }

    /// The same, for a value that follows from the one before.
    #[inline(always)]
    pub fn update(&mut self, state: StateId, key: &[i64], change: impl FnOnce(i64) -> i64) -> bool {
        let column = &mut self.columns[state];
        let (old, written, new) = column.replace(key, self.playing, &mut self.bytes, change);
        column.changes += u64::from(old != new);
        if old != new || written != self.playing {
            self.journal.note(state, key, old, written);
            revise(&mut self.revisions, key);
            if column.is_indexed || self.is_watched(state, key) {
                self.follow(state, key, old, new);
            }
        }
        old != new
    }

    /// The same as [`update`](Self::update) for a record of the engine's that no condition reads, so that nothing has to
    /// hear of it, not even [`changes`](Self::changes). It returns the new value.
    #[inline(always)]
    pub fn jot(&mut self, state: StateId, index: i64, change: impl FnOnce(i64) -> i64) -> i64 {
        let Some(cell) = self.columns[state].written_mut(index as usize).filter(|_| self.playing) else {
            let new = change(self.get(state, &[index]));
            return self.jot_first(state, index, new);
        };
        self.journal.note(state, &[index], *cell, true);
        *cell = change(*cell);
        *cell
    }

    #[inline(never)]
    fn jot_first(&mut self, state: StateId, index: i64, value: i64) -> i64 {
        self.set(state, &[index], value);
        value
    }

    /// Writes a cell's default and forgets that it was written, so that it takes no room here or in a save.
    pub fn erase(&mut self, state: StateId, key: &[i64]) {
        if self.columns[state].is_unused() {
            return;
        }
        let playing = std::mem::replace(&mut self.playing, false);
        self.set(state, key, self.columns[state].default);
        self.playing = playing;
    }

    fn follow(&mut self, state: StateId, key: &[i64], old: i64, new: i64) {
        if old != new && self.is_watched(state, key) {
            self.touched.push((state, copy_key(key)));
        }
        if old != new && self.columns[state].is_indexed {
            self.reindex(state, key, old, new);
        }
    }

    fn reindex(&mut self, state: StateId, key: &[i64], old: i64, new: i64) {
        if self.positions.is_some() {
            self.reposition(state, key, old);
        }
        let column = &mut self.columns[state];
        let (default, Some(index)) = (column.default, column.index_mut()) else { return };
        match (index, key) {
            (Index::Relation(relation), &[first]) => {
                relation.hold(first, old, false);
                relation.hold(first, new, true);
            }
            (Index::Relation(relation), &[first, second]) => relation.link(first, second, new != default),
            (Index::Ties(ties), &[first, second]) => ties.set(first, second, new),
            (Index::Removed, &[entity]) => {
                self.roster.set_present(entity as u32, new == 0);
                self.wanting.set(
                    entity as u32,
                    new == 0 && self.wants.get(entity as usize).is_some_and(|own| !own.is_empty()),
                );
                self.departed.extend((new != 0).then_some(entity as u32));
            }
            (&mut Index::Wants(goal, other), &[who, ..]) => {
                let is_kept = self.get(other, key) != self.columns[other].default;
                if is_kept || (old == default) == (new == default) {
                    return;
                }
                let (listed, is_present) = (new != default, self.get(StateId::GONE, &[who]) == 0);
                let (wants, others) = (entry(&mut self.wants, who as u32), &mut self.wanting);
                let was_idle = wants.is_empty();
                set_member(wants, (goal, Key::from_slice(key)), listed);
                if was_idle != wants.is_empty() {
                    others.set(who as u32, was_idle && is_present);
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub fn prefetch_cell(&self, state: StateId, key: &[i64]) {
        self.columns[state].prefetch(key);
    }

    /// Fetches an entity's entry in each list but the columns.
    #[inline(always)]
    pub fn prefetch_entity(&self, entity: u32) {
        self.wants.get(entity as usize).into_iter().for_each(prefetch::across);
        prefetch::at(&self.revisions, entity as usize);
        self.roster.prefetch(entity);
        self.minds.prefetch_track(entity);
    }

    /// The same for a place, and the lists of what is there.
    #[inline(always)]
    pub fn prefetch_place(&self, place: i64) {
        self.minds.prefetch_room(place);
        if let Some(Index::Relation(held)) = self.columns[StateId::AT].index() {
            held.prefetch(Side::First, place);
        }
    }

    /// The same for the list of its exits.
    #[inline(always)]
    pub fn prefetch_exits(&self, place: i64) {
        if let Some(Index::Relation(exits)) = self.columns[StateId::EXIT].index() {
            exits.prefetch(Side::Second, place);
        }
    }

    /// Makes an entity, which has no state yet.
    pub fn spawn(&mut self, mold: MoldId, story: &Prepared) -> i64 {
        let entity = self.roster.spawn(mold, story).into();
        self.journal.note_spawn();
        self.follow(StateId::GONE, &[entity], 1, 0);
        entity
    }

    /// Notes how to take back a change to the minds.
    #[inline]
    pub fn note(&mut self, undo: mind::Undo) {
        self.journal.note_mind(undo);
    }

    /// The place in the journal that a later [`roll_back`](Self::roll_back) can return to.
    #[inline]
    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    /// Makes what was written before a mark final.
    #[inline]
    pub fn commit(&mut self, mark: usize) {
        self.journal.forget(mark);
    }

    /// Makes what was written after a mark final, though what came before can still be undone.
    pub fn keep(&mut self, mark: usize) {
        while self.journal.pop_after(mark).is_some() {}
    }

    /// Undoes what was written after a mark.
    pub fn roll_back(&mut self, mark: usize) {
        while let Some(undo) = self.journal.pop_after(mark) {
            match undo {
                Undo::Cell { state, key, value, written } => {
                    let (old, ..) = self.columns[state].replace(&key, written, &mut self.bytes, |_| value);
                    self.columns[state].changes += 1;
                    revise(&mut self.revisions, &key);
                    self.follow(state, &key, old, value);
                }
                Undo::Spawn => self.roster.unspawn(),
                Undo::Mind(undo) => self.minds.undo(undo, &mut self.touched),
            }
        }
    }

    /// A number that goes up whenever a cell of a state changes, and for `GONE` whenever an entity comes or goes.
    #[inline]
    pub fn changes(&self, state: StateId) -> u64 {
        if state == StateId::GONE { self.roster.changes } else { self.columns[state].changes }
    }

    /// A number that from now on goes up whenever a cell changes whose only argument is this entity.
    #[inline]
    pub fn revision(&mut self, entity: i64) -> u32 {
        *entry(&mut self.revisions, entity as u32)
    }

    /// Has changes to a state listed in `touched`.
    pub fn watch(&mut self, state: StateId) {
        self.watch_some(state, None);
    }

    /// The same, where perhaps only the cells with one first argument matter.
    pub fn watch_some(&mut self, state: StateId, first: Option<i64>) {
        match first {
            // Every unit that begins is counted, and few of those counts are read.
            Some(unit) if is_tally(state) => *entry(&mut self.watched_units, unit as u32) = true,
            _ => self.columns[state].watched = true,
        }
    }

    #[inline(always)]
    fn is_watched(&self, state: StateId, key: &[i64]) -> bool {
        self.columns[state].watched
            || is_tally(state) && self.watched_units.get(key[0] as usize) == Some(&true)
    }

    /// The entities on one side of a relation that have `other` on the other side, in order.
    #[inline]
    pub fn related(&self, state: StateId, side: Side, other: i64) -> Option<&[u32]> {
        match self.columns[state].index() {
            // Those that hold `none` are not listed.
            Some(Index::Relation(relation)) if other != NONE => Some(relation.side(side, other)),
            _ => None,
        }
    }

    /// The ties of a network.
    pub fn ties(&self, network: StateId) -> Option<&Ties> {
        if let Some(Index::Ties(ties)) = self.columns[network].index() { Some(ties) } else { None }
    }

    /// The goals that a character wants or has achieved, each with the key of its records.
    #[inline]
    pub fn wants(&self, who: i64) -> &[Want] {
        self.wants.get(who as usize).map_or(&[], |wants| wants)
    }

    /// The characters that want or have achieved any goal, and have not been removed.
    pub fn wanting(&self) -> &[u32] {
        &self.wanting
    }

    /// Whether a state of several arguments has any cell that [`cells`](Self::cells) would give.
    #[inline]
    pub fn has_cells(&self, state: StateId) -> bool {
        self.columns[state].has_sparse_cells()
    }

    /// Every cell of a state that is written or differs from the default, with whether the story wrote it, in no order.
    pub fn cells(&self, state: StateId) -> impl Iterator<Item = (Key, i64, bool)> {
        self.columns[state].cells()
    }
}

#[inline(always)]
fn is_tally(state: StateId) -> bool {
    matches!(state, StateId::BEGUN | StateId::LED | StateId::JOINED)
}

#[inline(always)]
fn revise(revisions: &mut [u32], key: &[i64]) {
    if let [entity] = *key
        && let Some(revision) = revisions.get_mut(entity as usize)
    {
        *revision = revision.wrapping_add(1);
    }
}
