//! What characters believe.
//!
//! Little of it is stored. Each entity has a [`track`] of where it was and how it looked, each place a log of its
//! [`deeds`], and a character keeps only its last [`sightings`] and the [`records`] of what it was told.
//! [`weigh`] works a belief out from these when it is read, and so "they saw it too" costs nothing to keep.

mod ask;
mod beliefs;
mod bulk;
mod deeds;
mod enquire;
mod learn;
mod looks;
mod menu;
mod origin;
mod prefetch;
mod recall;
mod records;
mod room;
mod sight;
mod sightings;
mod statement;
mod tidy;
mod track;
mod weigh;
mod witness;

use std::collections::VecDeque;

pub use beliefs::Beliefs;
pub use deeds::Deed;
pub use enquire::{Enquiry, Informant};
pub use looks::Feature;
use looks::Looks;
pub use menu::{Doubtful, Prompts};
pub use origin::{Means, Origin};
use plotwright_dsl::ir::StateId;
use records::Memory;
pub use records::{Company, How, Record};
use room::Room;
pub use sight::{Sight, Vision};
pub use sightings::Sighting;
use sightings::Sightings;
pub use statement::{Belief, Statement};
use track::Track;
pub use track::{Leg, NOBODY};

use crate::store::{Key, Members, entry};

/// All that characters have seen, witnessed and been told. Its lists are by entity, and grow as they are written.
#[derive(Clone, Default)]
pub struct Minds {
    /// The latest moment. It is never turned back, so it also tells one state of the minds from another.
    pub now: Moment,
    /// When everyone last looked around.
    pub looked: Moment,
    tracks: Vec<Track>,
    rooms: Vec<Room>,
    sightings: Vec<Sightings>,
    memories: Vec<Memory>,
    /// The characters whose memories have changed, until someone takes them. It is kept only where a watch reads them.
    pub revised: Option<Vec<u32>>,
    /// The same for the entities whose legs have changed, each with a place that it was or is in.
    pub shifted: Option<Vec<(u32, u32)>>,
    looks: Looks,
    pub stands: crate::space::Stands,
    /// The characters whose sightings are due to have their repeats taken out.
    overgrown: Vec<u32>,
    /// The rooms with any departures, each with the turn of its first; oldest first. A room may be here twice.
    left: VecDeque<(u32, u32)>,
    /// The characters that have ever had enough records to be tidied, by the turn of the period in which that is done.
    crammed: [Members; tidy::PERIOD as usize],
    /// How many legs and deeds there have been since those were last tidied.
    pub gathered: u64,
    /// How many of the store's bytes are theirs.
    counted: usize,
}

/// A turn, and a count of what has been noticed in it. All of set-up is the first moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
pub struct Moment(u64);

/// How to take back one change.
#[derive(Clone)]
pub enum Undo {
    /// A look around, with the moment of the one before.
    Looked(Moment),
    /// An entity's latest leg, with the moment of the look before it.
    Leg(u32, Moment),
    /// The deed done in this place at this moment.
    Deed(u32, Moment),
    /// What this character learnt at this moment.
    Learnt(u32, Moment),
    /// A record that was taken out of this character's memory.
    Dropped(u32, Box<Record>),
}

impl Moment {
    /// The end of a turn. Only what a test or a host does between turns comes after it.
    pub const fn end_of(turn: u32) -> Self {
        Self(Self::start_of(turn).0 | 1 << 31)
    }

    pub const fn start_of(turn: u32) -> Self {
        Self((turn as u64) << 32)
    }

    pub const fn turn(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Itself as one number, in the same order.
    pub const fn cell(self) -> i64 {
        self.0 as i64
    }

    pub const fn from_cell(cell: i64) -> Self {
        Self(cell as u64)
    }

    const fn just_before(self) -> Self {
        Self::from_cell(self.cell().wrapping_sub(1))
    }
}

impl Minds {
    /// A moment later than any so far.
    #[inline]
    pub fn tick(&mut self) -> Moment {
        self.now = Moment(self.now.0 + u64::from(self.now.0 as u32 != u32::MAX));
        self.now
    }

    /// Takes a change back. An entity that has to be looked at again is added to `touched`.
    pub fn undo(&mut self, undo: Undo, touched: &mut Vec<(StateId, Key)>) {
        match undo {
            Undo::Looked(moment) => self.looked = moment,
            Undo::Leg(entity, since) => {
                self.gathered = self.gathered.saturating_sub(1);
                self.undo_leg(entity, since);
                touched.push((StateId::AT, Key::from_slice(&[entity.into()])));
            }
            Undo::Deed(place, moment) => {
                self.gathered = self.gathered.saturating_sub(1);
                self.rooms[place as usize].deeds.retain(|deed| deed.moment != moment);
            }
            Undo::Learnt(who, moment) => self.revise(who).unlearn(moment),
            Undo::Dropped(who, record) => self.insert_record(who, *record),
        }
    }

    /// How many entities its lists go up to.
    pub fn len(&self) -> u32 {
        self.tracks.len().max(self.rooms.len()).max(self.sightings.len()).max(self.memories.len()) as u32
    }

    /// Every value that anyone remembers, so that the texts among them are kept.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        let told = self
            .memories
            .iter()
            .flat_map(|memory| memory.records())
            .flat_map(|record| &record.statement.cells);
        let done = self.rooms.iter().flat_map(|room| &room.deeds).flat_map(|deed| &deed.args);
        told.chain(done).copied().chain(self.looks.values())
    }
}

/// Adds to a list that every character has, growing it by a quarter where doubling would waste much.
#[inline(always)]
fn push_snugly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact((list.len() / 4).max(list.len().clamp(4, 12)));
    }
    list.push(item);
}

/// The place of the last item that passes a test. It looks at many at a time, which `rposition` does not.
#[inline(always)]
fn last_where<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> Option<usize> {
    const AT_ONCE: usize = 16;
    let (first, stretches) = items.as_rchunks::<AT_ONCE>();
    let has_one =
        |stretch: &[T; AT_ONCE]| stretch.iter().fold(0, |found, &own| found | u32::from(test(own))) != 0;
    let last_of = |items: &[T]| items.iter().rposition(|&own| test(own));
    match stretches.iter().rposition(has_one) {
        Some(index) => Some(first.len() + index * AT_ONCE + last_of(&stretches[index])?),
        None => last_of(first),
    }
}
