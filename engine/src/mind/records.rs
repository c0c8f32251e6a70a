//! The beliefs that cannot be worked out from who was where: those told, given, or witnessed out of plain sight.

use std::sync::Arc;

use plotwright_dsl::ir::{Matter, Schema};

use super::{Minds, Moment, Statement, Undo, entry, last_of, push_snugly};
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
    /// Each record's [`tag`], so that a search reads few records.
    tags: Vec<u16>,
    /// Goes up with every change.
    pub changes: u32,
}

static BLANK: Memory = Memory { records: Vec::new(), tags: Vec::new(), changes: 0 };

/// A short hash of what a statement is about: its state, action or goal, and the first argument.
#[inline]
pub fn tag(matter: Matter, first: Option<i64>) -> u16 {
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

    #[inline]
    fn tag(&self) -> u16 {
        let Statement { shape, cells } = &self.statement;
        // A state with no arguments has its value or turn here, so its own tag has to do without.
        tag(shape.matter, cells.get(usize::from(shape.depth)).copied())
    }
}

impl Memory {
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The places of the records that may be about a matter with these arguments, the latest first.
    #[inline]
    pub fn places(&self, matter: Matter, args: &[i64]) -> impl Iterator<Item = usize> {
        let tag = args.first().map(|&first| tag(matter, Some(first)));
        let mut end = self.tags.len();
        std::iter::from_fn(move || {
            let found = tag.map_or(end.checked_sub(1), |tag| last_of(&self.tags[..end], tag));
            end = found.unwrap_or(0);
            found
        })
    }

    /// Whether any record may be about a matter with this first argument.
    #[inline]
    pub fn mentions(&self, matter: Matter, first: i64) -> bool {
        last_of(&self.tags, tag(matter, Some(first))).is_some()
    }

    /// Fetches what a search and an addition will read and write.
    #[inline]
    pub fn prefetch(&self) {
        prefetch::tail(&self.tags);
        (0..3).for_each(|back| prefetch::at(&self.records, (self.records.len() + 1).saturating_sub(back)));
    }

    /// The records that may be about a matter with these arguments, the latest first.
    #[inline]
    pub fn about(&self, matter: Matter, args: &[i64]) -> impl Iterator<Item = &Record> {
        self.places(matter, args).map(|index| &self.records[index])
    }

    /// Adds a record in its place in time.
    pub fn insert(&mut self, record: Record) {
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

    /// Keeps the records that `keep` says to, which it may change in any way but their statements.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &mut Record) -> bool) {
        let mut indexes = 0..;
        self.records.retain_mut(|record| indexes.next().is_some_and(|index| keep(index, record)));
        self.tags.clear();
        self.tags.extend(self.records.iter().map(Record::tag));
        self.changes = self.changes.wrapping_add(1);
    }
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

    /// Adds a record from a save.
    pub fn restore_record(&mut self, who: u32, record: Record) {
        self.revise(who).insert(record);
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
        for index in memory.places(statement.shape.matter, statement.args(schema)) {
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
        self.minds.revise(who as u32).insert(record);
        repeated.is_none_or(|(_, is_same, _)| !is_same)
    }

    pub(super) fn drop_record(&mut self, who: i64, index: usize) {
        let record = self.minds.revise(who as u32).remove(index);
        self.note(Undo::Dropped(who as u32, Box::new(record)));
    }
}
