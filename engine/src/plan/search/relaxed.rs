//! The task with nothing ever undone: a test that has once passed, here called a fact, passes for good.

use rustc_hash::FxHashMap;

use super::lists::Lists;
use super::relevance::Writers;
use super::task::{Domain, Field, Operator, Test};

/// The fact that always holds, needed by each operator that needs nothing else.
pub const ALWAYS: u32 = 0;
/// The fact that goal operators give.
pub const GOAL: u32 = 1;
/// The estimate for a state from which the goal cannot be reached.
pub const DEAD_END: u32 = u32::MAX;

/// Which facts each operator needs and gives.
#[derive(Debug, Default)]
pub struct Relaxed {
    /// The test behind each fact from 2 on.
    pub tests: Vec<(Field, Test)>,
    pub needs: Lists<u32>,
    pub gives: Lists<u32>,
    /// Each operator's cost in `unit`s, rounded down.
    pub costs: Vec<u32>,
    /// Chosen so that estimates are small whole numbers, and all costs together fit in 31 bits.
    pub unit: i64,
    /// For each goal operator, its tests with the least that it costs to make each pass.
    goals: Vec<Vec<(Field, Test, u32)>>,
}

impl Relaxed {
    /// Relaxes operators whose variables all have fields.
    pub fn new(domains: &[Domain], fields: &[Option<Field>], operators: &[Operator]) -> Self {
        let total: i128 = operators.iter().map(|it| i128::from(it.cost)).sum();
        let unit = operators.iter().fold(0, |unit, it| gcd(unit, it.cost));
        let unit = unit.max(i64::try_from((total >> 31) + 1).unwrap_or(i64::MAX));
        let costs = operators.iter().map(|it| (it.cost / unit) as u32).collect();
        let mut relaxed = Self { unit, costs, ..Self::default() };

        let writers = Writers::new(domains, operators);
        let mut facts = FxHashMap::default();
        let mut given = Vec::new();
        for (index, operator) in (0..).zip(operators) {
            let mut goal = Vec::new();
            let needs = operator.tests.iter().map(|&test| {
                let field = fields[test.variable as usize].unwrap_or_default();
                let (fact, least) = *facts.entry(test).or_insert_with(|| {
                    let (fact, mut least) = (relaxed.tests.len() as u32 + 2, DEAD_END);
                    relaxed.tests.push((field, test));
                    writers.helping(test.variable, Some(test), |helper| {
                        given.push((helper, fact));
                        least = least.min(relaxed.costs[helper as usize]);
                    });
                    (fact, least)
                });
                goal.extend(operator.is_goal.then_some((field, test, least)));
                fact
            });
            relaxed.needs.push(needs.chain(operator.tests.is_empty().then_some(ALWAYS)));
            if operator.is_goal {
                given.push((index, GOAL));
                goal.sort_by_key(|it| std::cmp::Reverse(it.2));
                relaxed.goals.push(goal);
            }
        }
        given.dedup();
        relaxed.gives.group(operators.len(), given.iter().copied());
        relaxed
    }

    /// A lower bound that costs next to nothing: the dearest last step that the goal still needs.
    #[inline]
    pub fn last_step(&self, state: &[u64]) -> u32 {
        let missing = |tests: &Vec<(Field, Test, u32)>| {
            tests.iter().find(|(field, test, _)| !test.accepts(field.get(state))).map_or(0, |it| it.2)
        };
        self.goals.iter().map(missing).min().unwrap_or(DEAD_END)
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
