//! The plans that have been found before. Characters who go round the same day need not search for it again.

use plotwright_dsl::ir::{KindId, StateId, UnitId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ground::Grounding;
use super::mix;
use super::search::{Edge, Search};
use crate::eval::View;
use crate::prefetch;
use crate::store::entry;

/// How many are kept, and how many more for each character. Past that, all are forgotten.
const KEPT: (usize, usize) = (1024, 12);
/// A wider state or longer plan is unlikely to come up again.
const WIDEST: usize = 16;
const LONGEST: usize = 32;
/// The bits of an edge that are its tag, which is 0 or an entity.
const TAG_BITS: u32 = 21;
/// In place of a habit's number.
const NO_HABIT: u32 = u32::MAX;

#[derive(Default)]
pub struct Habits {
    all: Vec<Habit>,
    /// By half of the situation.
    numbers: FxHashMap<u64, u32>,
    rounds: Vec<Round>,
}

/// The habits that one character has followed.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Round {
    /// The latest first.
    past: [u32; 7],
    /// The one that came after the latest, the time before.
    next: u32,
}

impl Default for Round {
    fn default() -> Self {
        Self { past: [NO_HABIT; _], next: NO_HABIT }
    }
}

/// A hash of a first state, the grounding and the map, so wide that no two will ever be the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Situation([u64; 2]);

/// All that a search came to. A short one takes one line of the processor's cache.
#[repr(align(64))]
pub struct Habit {
    situation: Situation,
    /// Each step's operator and tag, the next last.
    edges: SmallVec<[u32; 6]>,
    pub nodes: u32,
    pub work: u32,
    /// The action of its first step.
    first: UnitId,
}

impl Habit {
    /// Each step's operator and tag, the next last.
    #[inline]
    pub fn edges(&self) -> impl DoubleEndedIterator<Item = (u32, u32)> {
        self.edges.iter().map(|edge| (edge >> TAG_BITS, edge & ((1 << TAG_BITS) - 1)))
    }
}

impl Situation {
    /// All that a search depends on, unless it needs the evaluator.
    #[inline]
    pub fn new(grounding: &Grounding, start: &[u64], view: &impl View) -> Option<Self> {
        let closed = grounding.closed.as_ref().filter(|_| start.len() <= WIDEST)?;
        let stamps = closed.maps.iter().chain([&StateId::GONE]).map(|&state| view.stamp(state));
        let stir = |[one, other]: [u64; 2], word: u64| [mix(one, word as i64), mix(other, !word as i64)];
        Some(Self(stamps.chain(start.iter().copied()).fold(stir([0, 1 << 40], grounding.serial), stir)))
    }
}

impl Habits {
    /// The habit for a situation, which an actor is to follow.
    #[inline]
    pub(super) fn follow(&mut self, actor: i64, situation: Situation) -> Option<&Habit> {
        let fits = |&number: &u32| self.all.get(number as usize).is_some_and(|it| it.situation == situation);
        let expected = Some(self.expected(actor as u32)).filter(fits);
        let number = expected.or_else(|| self.numbers.get(&situation.0[0]).copied().filter(fits))?;
        self.go_round(actor, number);
        Some(&self.all[number as usize])
    }

    #[inline]
    fn expected(&self, who: u32) -> u32 {
        self.rounds.get(who as usize).map_or(NO_HABIT, |round| round.next)
    }

    #[inline]
    fn go_round(&mut self, actor: i64, number: u32) {
        let Round { past, next } = entry(&mut self.rounds, actor as u32);
        let successor = |next, pair: &[u32]| if pair[1] == number { pair[0] } else { next };
        *next = if past[0] == number { number } else { past.windows(2).rev().fold(NO_HABIT, successor) };
        *past = std::array::from_fn(|index| index.checked_sub(1).map_or(number, |earlier| past[earlier]));
    }

    /// Keeps the way to the goal that an actor's search has just found.
    pub(super) fn keep(
        &mut self,
        (actor, situation): (i64, Situation),
        grounding: &Grounding,
        (search, goal): (&Search, u32),
        view: &impl View,
    ) {
        if self.all.len() > KEPT.0 + KEPT.1 * view.members(KindId::CHARACTER).len() {
            *self = Self::default();
        }
        let packed = |Edge { operator, tag, .. }| {
            (operator >> (u32::BITS - TAG_BITS) == 0 && tag >> TAG_BITS == 0)
                .then_some(operator << TAG_BITS | tag)
        };
        let edges: Option<SmallVec<_>> = search.path(goal).map(packed).collect();
        let Some(edges) = edges.filter(|edges| edges.len() <= LONGEST) else { return };
        let source = |edge: &u32| grounding.task.operators[(edge >> TAG_BITS) as usize].source as usize;
        let first = edges.last().map(|edge| grounding.deeds[source(edge)].action).unwrap_or_default();
        let (nodes, work, number) = (search.expanded as u32, search.work() as u32, self.all.len() as u32);
        self.all.push(Habit { situation, edges, nodes, work, first });
        self.numbers.insert(situation.0[0], number);
        self.go_round(actor, number);
    }

    /// The action and tag with which a character's next plan is likely to start.
    #[inline]
    pub fn likely_step(&self, who: u32) -> Option<(UnitId, i64)> {
        let habit = self.all.get(self.expected(who) as usize)?;
        Some((habit.first, habit.edges().next_back()?.1.into()))
    }

    #[inline(always)]
    pub fn prefetch_round(&self, who: u32) {
        prefetch::at(&self.rounds, who as usize);
    }

    #[inline(always)]
    pub fn prefetch_likely(&self, who: u32) {
        self.all.get(self.expected(who) as usize).into_iter().for_each(prefetch::of);
    }
}
