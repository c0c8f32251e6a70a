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
    /// For each goal operator, its tests.
    goals: Vec<Vec<Last>>,
}

/// A test that one of a plan's last steps has to make pass.
#[derive(Debug)]
struct Last {
    field: Field,
    test: Test,
    /// The least that such a step costs.
    least: u32,
    /// What that step needs, if there is only one that it can be.
    needs: Vec<Last>,
}

/// How many steps back from the goal [`Relaxed::last_steps`] looks.
const LOOK_BACK: usize = 2;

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
        let field = |test: Test| fields[test.variable as usize].unwrap_or_default();
        for (index, operator) in (0..).zip(operators) {
            let needs = operator.tests.iter().map(|&test| {
                *facts.entry(test).or_insert_with(|| {
                    let fact = relaxed.tests.len() as u32 + 2;
                    relaxed.tests.push((field(test), test));
                    writers.helping(&test, |helper| given.push((helper, fact)));
                    fact
                })
            });
            relaxed.needs.push(needs.chain(operator.tests.is_empty().then_some(ALWAYS)));
            given.extend(operator.is_goal.then_some((index, GOAL)));
        }
        given.dedup();
        relaxed.gives.group(operators.len(), given.iter().copied());
        let mut givers = Lists::default();
        givers.group(relaxed.tests.len() + 2, given.iter().map(|&(operator, fact)| (fact, operator)));
        relaxed.goals =
            givers.get(GOAL).iter().map(|&goal| relaxed.look_back(goal, &givers, LOOK_BACK)).collect();
        relaxed
    }

    fn look_back(&self, operator: u32, givers: &Lists<u32>, steps: usize) -> Vec<Last> {
        let last = |&fact: &u32| {
            let (&(field, test), helpers) =
                (self.tests.get((fact as usize).checked_sub(2)?)?, givers.get(fact));
            let least = helpers.iter().map(|&helper| self.costs[helper as usize]).min().unwrap_or(DEAD_END);
            let needs = if let (&[only], 2..) = (helpers, steps) {
                self.look_back(only, givers, steps - 1)
            } else {
                Vec::new()
            };
            Some(Last { field, test, least, needs })
        };
        self.needs.get(operator).iter().filter_map(last).collect()
    }

    /// A lower bound that costs next to nothing: the dearest last steps that the goal still needs.
    #[inline]
    pub fn last_steps(&self, state: &[u64]) -> u32 {
        self.goals.iter().map(|tests| dearest(tests, state)).min().unwrap_or(DEAD_END)
    }
}

fn dearest(tests: &[Last], state: &[u64]) -> u32 {
    let failing = tests.iter().filter(|it| !it.test.accepts(it.field.get(state)));
    failing
        .map(
            |it| {
                if it.needs.is_empty() {
                    it.least
                } else {
                    it.least.saturating_add(dearest(&it.needs, state))
                }
            },
        )
        .max()
        .unwrap_or(0)
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
