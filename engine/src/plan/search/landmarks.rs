//! The landmark-cut estimate, found incrementally.
//!
//! A landmark is a set of operators of which every plan uses one. Each takes a share of its operators'
//! costs, and the shares add up to a lower bound. A state inherits the landmarks of its parent that
//! the step between them did not use, so most states need one new cut or none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lists::Lists;
use super::relaxed::{ALWAYS, DEAD_END, GOAL, Relaxed};

/// The landmarks of every state evaluated in one search, and the room to find more.
#[derive(Debug, Default)]
pub struct Landmarks {
    /// The operators of each landmark, and the cost that it takes from each.
    members: Lists<u32>,
    shares: Vec<u32>,
    /// The landmarks of each evaluated state.
    sets: Lists<u32>,
    /// By fact, only the operators that can be reached from the start.
    needed_by: Lists<u32>,
    given_by: Lists<u32>,
    facts: Vec<u32>,
    fresh: Vec<Progress>,
    progress: Vec<Progress>,
    /// The cost of each fact's dearest chain of needs.
    levels: Vec<u32>,
    queue: Queue,
    in_zone: Vec<bool>,
    zone: Vec<u32>,
    cut: Vec<u32>,
    set: Vec<u32>,
    /// How many operators have been looked at.
    pub effort: u64,
}

/// An operator during one evaluation.
#[derive(Clone, Copy, Debug)]
struct Progress {
    /// What the landmarks have left of its cost.
    cost: u32,
    /// How many of its needs are not reached.
    unmet: u32,
    /// Its dearest need, once all are reached.
    support: u32,
}

const UNREACHED: u32 = u32::MAX;

impl Landmarks {
    /// Gets ready for states that can be reached from this one; false if the goal is not among them.
    pub fn start(&mut self, relaxed: &Relaxed, state: &[u64]) -> bool {
        let count = relaxed.tests.len() + 2;
        self.members.clear();
        self.shares.clear();
        self.sets.clear();
        self.effort = 0;
        self.fresh.clear();
        let unmet = |operator| relaxed.needs.get(operator).len() as u32;
        let fresh = |(operator, &cost)| Progress { cost, unmet: unmet(operator), support: UNREACHED };
        self.fresh.extend((0..).zip(&relaxed.costs).map(fresh));
        self.progress.clone_from(&self.fresh);
        self.facts.clear();
        self.facts.extend(2..count as u32);
        self.in_zone.resize(count, false);
        let all = 0..self.fresh.len() as u32;
        self.needed_by.group(count, by_fact(&relaxed.needs, all.clone()));
        self.explore(relaxed, state, false);

        let reached = all.filter(|&operator| self.progress[operator as usize].unmet == 0);
        self.needed_by.group(count, by_fact(&relaxed.needs, reached.clone()));
        self.given_by.group(count, by_fact(&relaxed.gives, reached));
        self.facts.retain(|&fact| !self.needed_by.get(fact).is_empty());
        self.levels[GOAL as usize] != UNREACHED
    }

    /// Finds a state's landmarks, given its parent's set and the step from there. Gives the new set and
    /// the estimate. Afterwards [`taken`](Self::taken) speaks of the new set.
    pub fn evaluate(&mut self, relaxed: &Relaxed, state: &[u64], from: Option<(u32, u32)>) -> (u32, u32) {
        let mut estimate = self.restore(from.map(|it| it.0), from.map(|it| it.1));
        self.explore(relaxed, state, true);
        if self.levels[GOAL as usize] == UNREACHED {
            return (0, DEAD_END);
        }
        while self.levels[GOAL as usize] > 0 {
            let share = self.find_cut(relaxed);
            estimate += share;
            self.set.push(self.members.push(self.cut.iter().copied()));
            self.shares.push(share);
            self.cheapen(relaxed, share);
        }
        (self.sets.push(self.set.iter().copied()), estimate)
    }

    /// Takes up the landmarks of a set, but for those that contain `step`, and gives their sum.
    pub fn restore(&mut self, set: Option<u32>, step: Option<u32>) -> u32 {
        self.progress.copy_from_slice(&self.fresh);
        self.set.clear();
        let mut sum = 0;
        for &landmark in set.map_or(&[][..], |set| self.sets.get(set)) {
            let (members, share) = (self.members.get(landmark), self.shares[landmark as usize]);
            self.effort += members.len() as u64;
            if step.is_none_or(|step| !members.contains(&step)) {
                members.iter().for_each(|&operator| self.progress[operator as usize].cost -= share);
                self.set.push(landmark);
                sum += share;
            }
        }
        sum
    }

    /// How much of an operator's cost the present set has taken: the most by which it lowers the estimate.
    #[inline]
    pub fn taken(&self, operator: u32) -> u32 {
        self.fresh[operator as usize].cost - self.progress[operator as usize].cost
    }

    /// The words of memory that the landmarks hold.
    pub fn size(&self) -> usize {
        (self.members.total() + self.sets.total()) / 2
    }

    /// Finds the level of every fact. With `until_free`, stops as soon as the goal turns out to cost nothing.
    fn explore(&mut self, relaxed: &Relaxed, state: &[u64], until_free: bool) {
        let Self { levels, queue, progress, needed_by, .. } = self;
        levels.clear();
        levels.resize(relaxed.tests.len() + 2, UNREACHED);
        queue.clear();
        queue.lower(levels, &[ALWAYS], 0);
        for &fact in &self.facts {
            let (field, test) = &relaxed.tests[fact as usize - 2];
            if test.accepts(field.get(state)) {
                queue.lower(levels, &[fact], 0);
            }
        }
        self.effort += (self.facts.len() + progress.len() / 8) as u64;
        while let Some((level, fact)) = queue.pop(levels) {
            if until_free && fact == GOAL && level == 0 {
                return;
            }
            let operators = needed_by.get(fact);
            self.effort += operators.len() as u64;
            for &operator in operators {
                let it = &mut progress[operator as usize];
                it.unmet -= 1;
                if it.unmet == 0 {
                    it.support = fact;
                    queue.lower(levels, relaxed.gives.get(operator), level + it.cost);
                }
            }
        }
    }

    /// Finds the operators that lead into the zone from which the goal is free, and their least cost.
    fn find_cut(&mut self, relaxed: &Relaxed) -> u32 {
        let Self { zone, in_zone, cut, progress, .. } = self;
        cut.clear();
        zone.push(GOAL);
        let is_inside = |operator, in_zone: &[bool]| {
            relaxed.needs.get(operator).iter().any(|&need| in_zone[need as usize])
        };
        let mut next = 0;
        while let Some(&fact) = zone.get(next) {
            next += 1;
            let operators = self.given_by.get(fact);
            self.effort += operators.len() as u64;
            for &operator in operators {
                let it = progress[operator as usize];
                if it.unmet > 0 {
                    continue;
                }
                if it.cost > 0 {
                    cut.push(operator);
                } else if !is_inside(operator, in_zone) {
                    // Of equally dear needs, one that no cut has touched yet keeps the zone and the cut small.
                    let is_free = |&&giver: &&u32| {
                        matches!(progress[giver as usize], Progress { cost: 0, unmet: 0, .. })
                    };
                    let level = self.levels[it.support as usize];
                    let needs = relaxed.needs.get(operator).iter().copied();
                    let need = needs
                        .filter(|&need| self.levels[need as usize] == level)
                        .min_by_key(|&need| {
                            (self.given_by.get(need).iter().filter(is_free).count(), need != it.support)
                        })
                        .unwrap_or(it.support);
                    in_zone[need as usize] = true;
                    zone.push(need);
                }
            }
        }
        cut.retain(|&operator| !is_inside(operator, in_zone));
        cut.sort_unstable();
        cut.dedup();
        zone.drain(..).for_each(|fact| in_zone[fact as usize] = false);
        cut.iter().map(|&operator| progress[operator as usize].cost).min().unwrap_or(0)
    }

    /// Takes a share from the operators of the cut, and lowers the levels that this affects.
    fn cheapen(&mut self, relaxed: &Relaxed, share: u32) {
        let Self { levels, queue, progress, .. } = self;
        let mut update = |operator: u32, it: &mut Progress, levels: &mut [u32], queue: &mut Queue| {
            let needs = relaxed.needs.get(operator);
            self.effort += needs.len() as u64;
            let mut level = levels[it.support as usize];
            for &need in needs {
                if levels[need as usize] > level {
                    (level, it.support) = (levels[need as usize], need);
                }
            }
            queue.lower(levels, relaxed.gives.get(operator), level + it.cost);
        };
        for &operator in &self.cut {
            let it = &mut progress[operator as usize];
            it.cost -= share;
            update(operator, it, levels, queue);
        }
        while let Some((_, fact)) = queue.pop(levels) {
            for &operator in self.needed_by.get(fact) {
                let it = &mut progress[operator as usize];
                if it.support == fact {
                    update(operator, it, levels, queue);
                }
            }
        }
    }
}

/// Pairs each fact in these operators' lists with its operator.
fn by_fact(
    facts: &Lists<u32>,
    operators: impl Iterator<Item = u32> + Clone,
) -> impl Iterator<Item = (u32, u32)> + Clone {
    operators.flat_map(|operator| facts.get(operator).iter().map(move |&fact| (fact, operator)))
}

/// Facts by level. Levels are mostly small, and those have a bucket each.
#[derive(Debug, Default)]
struct Queue {
    buckets: Vec<Vec<u32>>,
    filled: u64,
    high: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Queue {
    fn clear(&mut self) {
        self.buckets.resize_with(64, Vec::new);
        while self.filled != 0 {
            self.buckets[self.filled.trailing_zeros() as usize].clear();
            self.filled &= self.filled - 1;
        }
        self.high.clear();
    }

    /// Queues those of the facts for which this level is an improvement.
    #[inline]
    fn lower(&mut self, levels: &mut [u32], facts: &[u32], level: u32) {
        for &fact in facts {
            if level < levels[fact as usize] {
                levels[fact as usize] = level;
                match self.buckets.get_mut(level as usize) {
                    Some(bucket) => {
                        bucket.push(fact);
                        self.filled |= 1 << level;
                    }
                    None => self.high.push(Reverse((level, fact))),
                }
            }
        }
    }

    /// The lowest fact that has not been lowered again since it was queued.
    #[inline]
    fn pop(&mut self, levels: &[u32]) -> Option<(u32, u32)> {
        loop {
            let lowest = self.filled.trailing_zeros();
            let (level, fact) = match self.buckets.get_mut(lowest as usize).map(Vec::pop) {
                Some(Some(fact)) => (lowest, fact),
                Some(None) => {
                    self.filled &= self.filled - 1;
                    continue;
                }
                None => self.high.pop()?.0,
            };
            if levels[fact as usize] == level {
                return Some((level, fact));
            }
        }
    }
}
