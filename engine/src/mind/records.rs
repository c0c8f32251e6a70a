//! The beliefs that cannot be worked out from who was where: those told, given, or witnessed out of plain sight.

use std::sync::Arc;

use plotwright_dsl::ir::{Matter, Schema};

use super::tidy::{CHATTER, PERIOD};
use super::{Minds, Moment, Statement, Undo, entry, last_where, push_snugly};
use crate::fault::STEP_FUEL;
use crate::prefetch;
use crate::store::Store;

#[derive(Clone)]
pub struct Record {
    pub statement: Statement,
    /// When it was learnt.
    pub moment: Moment,
    /// The turn in which it was last known to be so.
    pub turn: u32,
    /// In millionths. With 0, its holder remembers the occasion but does not take the statement up.
    pub certainty: u32,
    /// The speaker, the hearer or the one asked; otherwise its holder.
    pub other: u32,
    pub how: How,
    /// Whether it has outlasted the memory of its occasion, and is kept because it is still believed.
    pub settled: bool,
    /// Everyone who learnt it then, if that is more than its holder and the other.
    pub company: Option<Arc<Company>>,
}

/// How a record came to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum How {
    /// By an effect, or by a failure.
    Given,
    Witnessed,
    Heard,
    /// Its holder said it.
    Told,
    /// Its holder has no belief about this that is any older.
    Forgot,
    /// Its holder has asked the other about this to further a plan.
    Asked,
    /// It is a step of its holder's own plan.
    Planned,
}

/// Those who learnt something together.
pub struct Company {
    /// When, which tells it from every other.
    pub moment: Moment,
    /// In order.
    pub members: Vec<u32>,
}

/// One character's records, oldest first.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Memory {
    records: Vec<Record>,
    /// Each record's [`tag`](Record::tag), so that a search reads few records.
    tags: Vec<u32>,
    /// Goes up with every change.
    pub changes: u32,
    /// Whether its holder is listed as one whose records are tidied.
    is_crammed: bool,
}

static BLANK: Memory = Memory { records: Vec::new(), tags: Vec::new(), changes: 0, is_crammed: false };

/// A short hash of what a statement is about: its state, action or goal, and the first argument.
#[inline]
fn subject(matter: Matter, first: Option<i64>) -> u16 {
    let matter = match matter {
        Matter::State(state) | Matter::Knows(state) => state.0,
        Matter::Did(unit) | Matter::Intends(unit) | Matter::Wants(unit) => !unit.0,
    };
    matter.wrapping_mul(0x9E37).wrapping_add(first.unwrap_or(0) as u32) as u16
}

impl Record {
    /// A record that nobody else shares, still without its time.
    pub fn new(who: i64, statement: Statement, how: How, certainty: i64) -> Self {
        let (moment, certainty) = (Moment::default(), certainty.clamp(0, plotwright_dsl::Number::ONE) as u32);
        Self { statement, moment, turn: 0, certainty, other: who as u32, how, settled: false, company: None }
    }

    /// Whether it comes from an entity's lines. Those follow the source, so they are neither saved nor dropped.
    pub fn is_first(&self) -> bool {
        self.moment == Moment::default()
    }

    /// Whether its holder thinks that another learnt it on the same occasion.
    #[inline]
    pub(super) fn is_shared_with(&self, other: i64) -> bool {
        matches!(self.how, How::Witnessed | How::Heard | How::Told)
            && (i64::from(self.other) == other
                || self
                    .company
                    .as_ref()
                    .is_some_and(|all| all.members.binary_search(&(other as u32)).is_ok()))
    }

    /// Whether it counts towards the beliefs about the past that its holder can keep.
    pub(super) fn is_of_past(&self) -> bool {
        self.statement.is_past() && self.certainty > 0 && !self.is_first()
    }

    /// Whether it says nothing that another does not.
    fn repeats(&self, other: &Self) -> bool {
        let members = |record: &Self| record.company.clone();
        (self.how, self.other) == (other.how, other.other)
            && self.statement == other.statement
            && members(self)
                .is_none_or(|own| members(other).is_some_and(|theirs| own.members == theirs.members))
    }

    /// Its [`subject`], under a [`sharer`] that is the one other whose beliefs it can bear on, or else all ones.
    #[inline]
    fn tag(&self) -> u32 {
        let Statement { shape, cells } = &self.statement;
        let sharers =
            if shape.depth == 0 && self.company.is_none() { sharer(self.other.into()) } else { !0xffff };
        // A state with no arguments has its value or turn here, so its own tag has to do without.
        sharers | u32::from(subject(shape.matter, cells.get(usize::from(shape.depth)).copied()))
    }
}

/// Two of the upper sixteen bits, which stand for a character.
#[inline]
fn sharer(who: i64) -> u32 {
    let hash = (who as u32).wrapping_mul(0x9E37_79B9) >> 24;
    1 << (16 + hash % 16) | 1 << (16 + hash / 16)
}

impl Memory {
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The places of the records that may be about a matter with these arguments, the latest first. With an `other`,
    /// those that cannot bear on what its holder thinks he believes may be left out.
    #[inline]
    pub fn places(&self, matter: Matter, args: &[i64], other: Option<i64>) -> impl Iterator<Item = usize> {
        let (sharer, mut end) = (other.map_or(0, sharer), self.tags.len());
        let (mask, bits) = match args.first() {
            Some(&first) => (sharer | 0xffff, sharer | u32::from(subject(matter, Some(first)))),
            None => (sharer, sharer),
        };
        std::iter::from_fn(move || {
            let found = last_where(&self.tags[..end], |tag| tag & mask == bits);
            end = found.unwrap_or(0);
            found
        })
    }

    /// Whether any record may be about a matter with this first argument, and bear on what another believes of it.
    #[inline]
    pub fn mentions(&self, matter: Matter, first: i64, other: i64) -> bool {
        self.places(matter, &[first], Some(other)).next().is_some()
    }

    /// Fetches all of it, to be gone through once.
    pub fn prefetch_whole(&self) {
        prefetch::once(&self.records);
        prefetch::once(&self.tags);
    }

    /// Fetches what a search and an addition will read and write.
    #[inline]
    pub fn prefetch(&self) {
        prefetch::tail(&self.tags);
        (0..3).for_each(|back| prefetch::at(&self.records, (self.records.len() + 1).saturating_sub(back)));
    }

    /// The records at those places.
    #[inline]
    pub fn about(&self, matter: Matter, args: &[i64], other: Option<i64>) -> impl Iterator<Item = &Record> {
        self.places(matter, args, other).map(|index| &self.records[index])
    }

    fn insert(&mut self, record: Record) {
        let later = self.records.iter().rev().take_while(|other| other.moment > record.moment).count();
        let at = self.records.len() - later;
        self.tags.push(record.tag());
        push_snugly(&mut self.records, record);
        if later > 0 {
            self.tags[at..].rotate_right(1);
            self.records[at..].rotate_right(1);
        }
        self.changes = self.changes.wrapping_add(1);
    }

    pub fn remove(&mut self, index: usize) -> Record {
        self.changes = self.changes.wrapping_add(1);
        self.tags.remove(index);
        self.records.remove(index)
    }

    pub fn unlearn(&mut self, moment: Moment) {
        if let Some(index) = self.records.iter().rposition(|record| record.moment == moment) {
            self.remove(index);
        }
    }

    /// Settles the records at some places, and takes out those at others.
    pub fn thin(&mut self, settled: &[usize], dropped: &mut Vec<usize>) {
        settled.iter().for_each(|&index| self.records[index].settled = true);
        dropped.sort_unstable();
        dropped.dedup();
        remove_all(&mut self.records, dropped);
        remove_all(&mut self.tags, dropped);
        self.changes = self.changes.wrapping_add(1);
    }
}

/// Takes the items at some places, which are in order, out of a list.
fn remove_all<T>(list: &mut Vec<T>, places: &[usize]) {
    let (Some(&first), Some(&last)) = (places.first(), places.last()) else { return };
    let (mut indexes, mut places) = (first.., places.iter().copied().peekable());
    list.extract_if(first..=last, |_| places.next_if_eq(&indexes.next().unwrap_or(0)).is_some())
        .for_each(drop);
}

impl Minds {
    #[inline]
    pub(super) fn memory(&self, who: i64) -> &Memory {
        self.memories.get(who as usize).unwrap_or(&BLANK)
    }

    /// A memory that is about to be changed.
    #[inline]
    pub(super) fn revise(&mut self, who: u32) -> &mut Memory {
        self.revised.iter_mut().for_each(|revised| revised.push(who));
        entry(&mut self.memories, who)
    }

    /// A character's records, oldest first.
    pub fn records(&self, who: i64) -> &[Record] {
        self.memory(who).records()
    }

    /// Adds a record in its place in time.
    #[inline]
    pub fn insert_record(&mut self, who: u32, record: Record) {
        let memory = self.revise(who);
        memory.insert(record);
        if memory.records.len() > CHATTER && !std::mem::replace(&mut memory.is_crammed, true) {
            self.crammed[(who % PERIOD) as usize].set(who, true);
        }
    }
}

impl Store {
    /// The moment of something that is learnt now.
    pub(super) fn occasion(&mut self) -> Moment {
        if self.playing { self.minds.tick() } else { Moment::default() }
    }

    /// Adds a record in place of any that it repeats, and says whether it is news. It is charged to `fuel`.
    pub(super) fn add_record(&mut self, who: i64, record: Record, schema: &Schema, fuel: &mut i64) -> bool {
        let memory = self.minds.memory(who);
        *fuel -= STEP_FUEL + memory.records.len() as i64 / if record.is_of_past() { 4 } else { 64 };
        let (statement, mut is_latest, mut repeated) = (&record.statement, true, None);
        for index in memory.places(statement.shape.matter, statement.args(schema), None) {
            *fuel -= 2;
            let old = &memory.records[index];
            if old.repeats(&record) {
                repeated = Some((index, is_latest && old.certainty == record.certainty, old.is_first()));
                break;
            }
            is_latest &= old.statement == *statement || !old.statement.rivals(statement, schema);
        }
        if let Some((index, _, false)) = repeated {
            self.drop_record(who, index);
        }
        self.note(Undo::Learnt(who as u32, record.moment));
        self.minds.insert_record(who as u32, record);
        repeated.is_none_or(|(_, is_same, _)| !is_same)
    }

    pub(super) fn drop_record(&mut self, who: i64, index: usize) {
        let record = self.minds.revise(who as u32).remove(index);
        self.note(Undo::Dropped(who as u32, Box::new(record)));
    }
}
