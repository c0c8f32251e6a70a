//! A view of the truth that notes what is read through it, for conditions whose text does not tell which cells those are.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::ir::{KindId, Matter, NONE, Role, Shape, Side, StateId, Veil};
use rustc_hash::FxBuildHasher;

use super::rulebook::{Tracing, Watch};
use crate::eval::View;
use crate::store::Store;

/// The truth, as one watch reads it.
pub(super) struct Trace<'a> {
    store: &'a Store,
    program: &'a Program,
    watch: &'a Watch,
    counts: &'a [Count],
    /// The first census that was asked for and had not been taken. What comes of the condition then means nothing.
    pub missed: Cell<Option<usize>>,
    /// None if nothing is noted.
    tracing: Option<&'a Tracing>,
    /// The [`Cause::hash`] of each thing that has been read.
    pub notes: RefCell<Vec<u64>>,
    /// How many more it may note.
    pub room: Cell<usize>,
}

/// What is known of a census.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Count {
    Untaken,
    Known(i64),
    Failed,
}

/// Something that a binding has been found to depend on.
#[derive(Hash)]
pub(super) enum Cause<'a> {
    Cell(StateId, &'a [i64]),
    /// Those that have an entity on the other side of a relation, and whether they are its first side.
    Related(StateId, bool, i64),
    /// Which entities there are.
    Roster,
    Memory(u32),
    /// Where a character is, and whether it can see.
    Stance(u32),
    /// All that can be seen in a place; one entity there; and all there but the characters.
    Room(u32),
    Sight(u32, u32),
    Holders(u32),
    /// Something of one watch's that can change at any time.
    Drift(usize),
}

impl Cause<'_> {
    /// Two causes that come to the same number only have a binding judged once more than it need be.
    #[inline]
    pub fn hash(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}

impl<'a> Trace<'a> {
    /// A trace with room for so many notes, which may be none.
    #[inline]
    pub fn new(
        store: &'a Store,
        program: &'a Program,
        watch: &'a Watch,
        counts: &'a [Count],
        room: usize,
    ) -> Self {
        let (tracing, (missed, notes)) = (watch.tracing.as_ref().filter(|_| room > 0), Default::default());
        Self { store, program, watch, counts, missed, tracing, notes, room: Cell::new(room) }
    }

    /// In place of a [`Cause::Drift`], whose watch only the caller knows.
    pub const DRIFT: u64 = 0;

    /// The note of whether an entity has been removed.
    pub fn removal(entity: i64) -> u64 {
        Cause::Cell(StateId::GONE, &[entity]).hash()
    }

    #[inline(never)]
    fn note(&self, hash: u64) {
        if let Some(room) = self.room.get().checked_sub(1) {
            self.room.set(room);
            self.notes.borrow_mut().push(hash);
        }
    }

    #[inline(always)]
    fn notes_state(&self, state: StateId) -> bool {
        self.tracing.is_some_and(|tracing| tracing.states.contains(&state))
    }

    /// Notes all that a character's belief about the present rests on, apart from what it sees, and gives its place.
    fn note_witness(&self, who: i64) -> u32 {
        let minds = &self.store.minds;
        [Cause::Memory(who as u32), Cause::Stance(who as u32), Cause::Cell(StateId::AT, &[who])]
            .iter()
            .for_each(|cause| self.note(cause.hash()));
        // What she has just learnt is weighed against what she sees at the next look, and the removed come to forget.
        let is_fresh = minds.records(who).last().is_some_and(|last| last.moment >= minds.looked);
        if is_fresh || self.store.get(StateId::GONE, &[who]) != 0 {
            self.note(Self::DRIFT);
        }
        minds.place(who as u32)
    }
}

impl View for Trace<'_> {
    #[inline]
    fn store(&self) -> &Store {
        self.store
    }

    #[inline]
    fn is_truth(&self) -> bool {
        true
    }

    #[inline(always)]
    fn get(&self, state: StateId, key: &[i64]) -> i64 {
        if self.notes_state(state) {
            self.note(Cause::Cell(state, key).hash());
        }
        self.store.get(state, key)
    }

    #[inline]
    fn members(&self, kind: KindId) -> &[u32] {
        // The evaluator asks for these even where it goes on to use an index.
        if self.tracing.is_some_and(|tracing| tracing.scans) {
            self.note(Cause::Roster.hash());
        }
        self.store.roster.members(kind)
    }

    #[inline]
    fn related(&self, state: StateId, side: Side, other: i64) -> Option<&[u32]> {
        let related = self.store.related(state, side, other);
        if related.is_none() && self.tracing.is_some() {
            self.note(Cause::Roster.hash());
        } else if self.notes_state(state) {
            self.note(Cause::Related(state, side == Side::First, other).hash());
        }
        related
    }

    fn counted(&self, selector: &Role) -> Option<i64> {
        let index =
            self.watch.censuses.iter().position(|census| Arc::ptr_eq(&census.name, &selector.name))?;
        match *self.counts.get(index)? {
            Count::Known(count) => Some(count),
            Count::Failed => None,
            Count::Untaken => {
                self.missed.set(self.missed.get().or(Some(index)));
                Some(0)
            }
        }
    }

    fn consult(&self, who: i64, statement: Option<(Shape, &[i64])>) {
        if self.tracing.is_none() || who == NONE {
            return;
        }
        let Some((shape, cells)) = statement else {
            return self.note(Cause::Room(self.note_witness(who)).hash());
        };
        let (Matter::State(state) | Matter::Knows(state)) = shape.matter else {
            return self.note(Self::DRIFT);
        };
        let is_plain = shape.depth == 0 && !shape.dated;
        match self.program.schema.states[state].veil {
            _ if self.program.code.known.iter().any(|known| known.state == state) => self.note(Self::DRIFT),
            // Her own attitudes are derived from the truth. With no cells, the question is which she has heard of.
            _ if state == StateId::ATTITUDE && !cells.is_empty() => self.note(Self::DRIFT),
            Veil::Hidden if state != StateId::AT => self.note(Cause::Memory(who as u32).hash()),
            Veil::Hidden if is_plain => _ = self.note_witness(who),
            Veil::Seen(_) if is_plain && let Some(&subject) = cells.first() => {
                let place = self.note_witness(who);
                self.note(Cause::Sight(place, subject as u32).hash());
                // She also notices that something is not in what she took to hold it.
                if state == StateId::AT {
                    self.note(Cause::Holders(place).hash());
                }
            }
            _ => self.note(Self::DRIFT),
        }
    }
}
