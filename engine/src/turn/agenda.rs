//! What is known of each character's goals, so that only those that a write has touched are judged again.

use plotwright_dsl::Program;
use plotwright_dsl::ir::{Arg, Reads, Slot, StateId, UnitId, UnitKind};
use smallvec::SmallVec;

use super::ranking::Standing;
use crate::prefetch;
use crate::store::{Store, Want, entry};

/// A set of goals, with a bit for each. In a story with more goals than bits, some share one.
pub type Goals = u64;

/// The bit of the goals that can change with no write: they read the turn, a belief, a script or a mission's stages.
pub const RESTLESS: Goals = 1 << 63;

/// Which goals' clauses read each state.
pub struct GoalReads {
    /// For each unit that is a goal, its bit.
    bits: Vec<Goals>,
    /// For each unit, whether it is a goal that some goal's clauses ask about.
    consulted: Vec<bool>,
    /// For each state, in order.
    readers: Vec<Vec<(Cells, Goals)>>,
}

/// Some cells of a state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cells {
    /// Their first argument, if that is constant.
    first: Option<i64>,
    /// Which argument is the character whose goals read them, unless everyone's do.
    own: Option<usize>,
}

/// The agendas of one session. They follow from the store, so they change no outcome and are never saved.
#[derive(Default)]
pub struct Agendas {
    /// Goes up with each write that bears on everyone's goals. It is 0 until any character has had a turn.
    clock: u64,
    /// The latest such writes, oldest first, each with the clock and the goals that no later one has touched.
    writes: Vec<(u64, Goals)>,
    characters: Vec<Agenda>,
    /// The open goals of the acting character that it has not tried, by their places in its list.
    pub(super) untried: Vec<(usize, Standing)>,
    /// Whose those are, in which turn and after how many tries.
    pub(super) untried_at: Option<(i64, u32, usize)>,
}

/// One character's goals.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Agenda {
    /// The clock when the writes that bear on everyone were last taken into account.
    seen: u64,
    /// Those that have to be checked for achievement, and ranked, again.
    pub unchecked: Goals,
    pub unranked: Goals,
    /// In the order of its list.
    pub ranks: SmallVec<[Standing; 3]>,
}

impl GoalReads {
    pub fn new(program: &Program) -> Self {
        let (bits, readers) =
            (vec![0; program.code.units.len()], vec![Vec::new(); program.schema.states.len()]);
        let consulted = vec![false; bits.len()];
        let (mut all, own) = (Self { bits, consulted, readers }, Arg::Slot(Slot::SELF));
        let units = program.code.units.iter().enumerate().filter(|(_, unit)| unit.kind == UnitKind::Goal);
        for (number, (index, unit)) in units.enumerate() {
            let Some(goal) = &unit.goal else { continue };
            let mut reads = Reads::of_join(&unit.join, program);
            for clause in [&goal.needs, &goal.measure].into_iter().chain(&goal.until) {
                reads.add(clause, &[own], program);
            }
            // A passing ambiance or feeling keeps the story going, and that is noted only as it is read.
            let is_passing = reads.cells.iter().any(|it| matches!(it.0, StateId::FELT | StateId::SHIFT));
            let is_restless = reads.volatile || is_passing || goal.mission.is_some();
            let bit = if is_restless { RESTLESS } else { 1 << (number % 63) };
            all.bits[index] = bit;
            for (owner, _) in reads.cells.iter().filter_map(|it| program.schema.states[it.0].record) {
                all.consulted[owner] = true;
            }
            for (state, pattern) in reads.cells.iter().filter(|_| !is_restless) {
                let first = if let Some(&Arg::Const(first)) = pattern.first() { Some(first) } else { None };
                all.add(*state, Cells { first, own: pattern.iter().position(|&arg| arg == own) }, bit);
            }
            // Wanting or dropping a goal moves the others in the list.
            let states = program.schema.goal_states(UnitId::at(index));
            for (state, goals) in [(states.wanted, Goals::MAX), (states.achieved, bit), (states.chosen, bit)]
            {
                all.add(state, Cells { first: None, own: Some(0) }, goals);
            }
        }
        all
    }

    fn add(&mut self, state: StateId, cells: Cells, goals: Goals) {
        let readers = &mut self.readers[state];
        match readers.binary_search_by_key(&cells, |reader| reader.0) {
            Ok(index) => readers[index].1 |= goals,
            Err(index) => readers.insert(index, (cells, goals)),
        }
    }

    #[inline]
    pub fn bit(&self, goal: UnitId) -> Goals {
        self.bits[goal]
    }

    /// The first of a character's goals, from some place in its list on, that is in a set.
    #[inline]
    pub fn next_among<'w>(&self, goals: Goals, wants: &'w [Want], from: usize) -> Option<(usize, &'w Want)> {
        (from..).zip(wants.get(from..)?).find(|(_, want)| self.bits[want.0] & goals != 0)
    }

    /// Whether achieving or reopening a goal can bear on any goal's clauses.
    #[inline]
    pub fn is_consulted(&self, goal: UnitId) -> bool {
        self.consulted[goal]
    }
}

impl Agendas {
    /// Whether any character has an agenda.
    #[inline]
    pub fn are_kept(&self) -> bool {
        self.clock > 0
    }

    /// Starts keeping agendas, and has the store list the writes that matter.
    #[cold]
    pub(super) fn start(&mut self, reads: &GoalReads, store: &mut Store) {
        for (state, readers) in reads.readers.iter().enumerate() {
            readers.iter().for_each(|(cells, _)| store.watch_some(StateId::at(state), cells.first));
        }
        self.touch_everyone(Goals::MAX);
    }

    /// Notes that a cell has changed.
    #[inline]
    pub fn touch(&mut self, reads: &GoalReads, state: StateId, key: &[i64]) {
        let mut rest = &reads.readers[state][..];
        while let [(Cells { first: None, own }, goals), later @ ..] = rest {
            self.touch_whose(own.map(|own| key[own]), *goals);
            rest = later;
        }
        if !rest.is_empty() {
            let first = key.first().copied();
            let from = rest.partition_point(|reader| reader.0.first < first);
            for (cells, goals) in rest[from..].iter().take_while(|reader| reader.0.first == first) {
                self.touch_whose(cells.own.map(|own| key[own]), *goals);
            }
        }
    }

    /// Marks some goals of one character, or of all.
    #[inline]
    fn touch_whose(&mut self, who: Option<i64>, goals: Goals) {
        match who {
            Some(who) => self.characters.get_mut(who as usize).into_iter().for_each(|own| own.touch(goals)),
            None => self.touch_everyone(goals),
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, who: u32) {
        prefetch::at(&self.characters, who as usize);
    }

    /// Has every goal judged again.
    pub fn forget(&mut self) {
        if self.are_kept() {
            self.touch_everyone(Goals::MAX);
        }
    }

    fn touch_everyone(&mut self, goals: Goals) {
        self.clock += 1;
        self.writes.retain_mut(|(_, earlier)| {
            *earlier &= !goals;
            *earlier != 0
        });
        self.writes.push((self.clock, goals));
    }

    /// A character's agenda, with all that has been touched marked in it.
    #[inline]
    pub(super) fn of(&mut self, who: i64) -> &mut Agenda {
        let agenda = entry(&mut self.characters, who as u32);
        if agenda.seen != self.clock {
            let seen = std::mem::replace(&mut agenda.seen, self.clock);
            self.writes
                .iter()
                .rev()
                .take_while(|write| write.0 > seen)
                .for_each(|write| agenda.touch(write.1));
        }
        agenda
    }
}

impl Agenda {
    #[inline]
    fn touch(&mut self, goals: Goals) {
        (self.unchecked, self.unranked) = (self.unchecked | goals, self.unranked | goals);
    }
}
