//! The cheapest few plans that really differ, for a character with motives to choose among.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::astar::{Edge, Judge, Search, Stop};
use super::lists::Lists;
use super::task::Task;

/// How many plans there are to choose among.
const CHOICES: usize = 8;

/// Runs on a search that keeps its edges and has just given its first goal. Gives, cheapest first, up to
/// eight plans that cost at most twice the cheapest, differ by more than order, never come back to a
/// state, and have no step that could be left out at no extra cost. `name` gives equal steps equal numbers.
/// Once the search has done `budget` more work, the plans are those among the states that it has met.
pub fn choices<J: Judge>(
    search: &mut Search,
    task: &Task,
    judge: &mut J,
    first: u32,
    budget: u64,
    name: impl Fn(&J, &Edge) -> u64,
) -> Vec<Vec<Edge>> {
    let (least, limit) = (search.cost(first), search.work().saturating_add(budget));
    let (mut goals, mut plans) = (vec![first], Vec::new());
    // There are often eight well before the last bound, and each bound costs far more than the one before.
    for margin in [0, least / 4, least / 2, least] {
        let bound = least.saturating_add(margin);
        let is_spent = loop {
            match search.run(task, judge, bound, limit) {
                Stop::Goal(node) => goals.push(node),
                stop => break stop == Stop::Spent,
            }
        };
        let edges = search.edges.as_deref().unwrap_or_default();
        let names = edges.iter().map(|edge| name(judge, edge)).collect();
        let found = Graph::new(search.len(), edges, names, &goals).plans(bound, budget);
        if found.len() > plans.len() {
            plans = found;
        }
        if is_spent || plans.len() == CHOICES {
            break;
        }
    }
    plans
}

/// The states met and the steps between them.
struct Graph<'a> {
    edges: &'a [Edge],
    names: Vec<u64>,
    leaving: Lists<u32>,
    is_goal: Vec<bool>,
    /// The exact cost from each node to a goal.
    remaining: Vec<i64>,
}

/// The beginning of a plan.
#[derive(Clone, Copy)]
struct Walk {
    node: u32,
    cost: i64,
    /// The sum of its steps' names, which does not depend on their order.
    bag: u64,
    /// The walk that it adds to, and the edge that it adds.
    last: Option<(u32, u32)>,
}

impl<'a> Graph<'a> {
    fn new(nodes: usize, edges: &'a [Edge], names: Vec<u64>, goals: &[u32]) -> Self {
        let (mut leaving, mut entering) = (Lists::default(), Lists::default());
        leaving.group(nodes, edges.iter().map(|edge| edge.from).zip(0..));
        entering.group(nodes, edges.iter().map(|edge| (edge.to, (edge.from, edge.cost))));
        let (mut is_goal, mut remaining) = (vec![false; nodes], vec![i64::MAX; nodes]);
        goals.iter().for_each(|&goal| is_goal[goal as usize] = true);
        let mut open: BinaryHeap<_> = goals.iter().map(|&goal| Reverse((0_i64, goal))).collect();
        while let Some(Reverse((cost, node))) = open.pop() {
            if cost < remaining[node as usize] {
                remaining[node as usize] = cost;
                open.extend(
                    entering.get(node).iter().map(|&(from, step)| Reverse((cost.saturating_add(step), from))),
                );
            }
        }
        Self { edges, names, leaving, is_goal, remaining }
    }

    /// Extends walks in order of the cheapest plan that each begins.
    fn plans(&self, bound: i64, budget: u64) -> Vec<Vec<Edge>> {
        let mut walks = vec![Walk { node: 0, cost: 0, bag: 0, last: None }];
        // Among equals the newest goes first, which finishes one plan before starting many.
        let mut open = BinaryHeap::from([(Reverse(0), 0_u32)]);
        let (mut met, mut taken) = (FxHashSet::default(), FxHashSet::default());
        let (mut plans, mut steps, mut work) = (Vec::new(), Vec::new(), 0);
        while let Some((_, index)) = open.pop().filter(|_| plans.len() < CHOICES && work <= budget) {
            let walk = walks[index as usize];
            if !met.insert((walk.node, walk.bag)) {
                continue;
            }
            steps.clear();
            steps.extend(
                std::iter::successors(walk.last, |&(walk, _)| walks[walk as usize].last).map(|it| it.1),
            );
            steps.reverse();
            if self.is_goal[walk.node as usize] {
                work += steps.len() as u64;
                if !self.has_spare_step(&steps, walk.cost) && taken.insert(walk.bag) {
                    plans.push(steps.iter().map(|&step| self.edges[step as usize]).collect());
                }
                continue;
            }
            for &step in self.leaving.get(walk.node).iter().rev() {
                let edge = self.edges[step as usize];
                let cost = walk.cost.saturating_add(edge.cost);
                let total = cost.saturating_add(self.remaining[edge.to as usize]);
                let is_back =
                    || edge.to == 0 || steps.iter().any(|&it| self.edges[it as usize].to == edge.to);
                work += 1 + steps.len() as u64 / 16;
                if total <= bound && total < i64::MAX && !is_back() {
                    open.push((Reverse(total), walks.len() as u32));
                    let bag = walk.bag.wrapping_add(self.names[step as usize]);
                    walks.push(Walk { node: edge.to, cost, bag, last: Some((index, step)) });
                }
            }
        }
        plans
    }

    /// Whether a goal is reached for no more than `cost` with one of these steps left out. Any such
    /// plan is within the bound, so the search has met all its steps.
    fn has_spare_step(&self, steps: &[u32], cost: i64) -> bool {
        let mut before = 0_i64;
        steps.iter().enumerate().any(|(index, &spare)| {
            let spare = self.edges[spare as usize];
            let (mut node, mut paid) = (spare.from, before);
            before = before.saturating_add(spare.cost);
            for &step in &steps[index + 1..] {
                let is_same = |&&it: &&u32| self.names[it as usize] == self.names[step as usize];
                let Some(&same) = self.leaving.get(node).iter().find(is_same) else { break };
                (node, paid) =
                    (self.edges[same as usize].to, paid.saturating_add(self.edges[same as usize].cost));
            }
            self.is_goal[node as usize] && paid <= cost
        })
    }
}
