//! Random tasks, against a search that tries everything.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::dice::Dice;
use crate::plan::mix;

const BITS: u32 = 7;
/// One more variable is a number.
const TOP: i64 = 4;

struct Nobody;

impl Judge for Nobody {
    fn expand(&mut self, _: u32, _: &[u64], _: &mut Successors) {}

    fn is_goal(&mut self, _: Option<u32>, _: &[u64]) -> bool {
        false
    }

    fn take_work(&mut self) -> Option<u64> {
        Some(0)
    }
}

/// The goal is the first operator, and every variable starts at 0.
fn operators(dice: &mut Dice, count: u32, costs: &[i64]) -> Vec<Operator> {
    let operator = |source| {
        let mut it = Operator { source, is_goal: source == 0, ..Operator::default() };
        for variable in 0..=BITS {
            let value = i64::from(dice.index(4) > 0);
            let (test, change) = if variable < BITS {
                (Test::equals(variable, value), Change::Set(i64::from(dice.index(3) > 0)))
            } else {
                let lo = dice.index(4) as i64;
                let changes = [Change::Add(1), Change::Add(2), Change::Add(-1), Change::Set(lo)];
                (
                    Test { variable, lo, hi: lo + dice.index(3) as i64, outside: value == 0 },
                    changes[dice.index(4)],
                )
            };
            it.tests.extend((dice.index(if it.is_goal { 2 } else { 6 }) == 0).then_some(test));
            it.changes.extend((!it.is_goal && dice.index(3) == 0).then_some((variable, change)));
        }
        Operator { cost: if it.is_goal { 0 } else { costs[dice.index(costs.len())] }, ..it }
    };
    (0..count).map(operator).collect()
}

fn task(operators: &[Operator]) -> Task {
    Task::new(&[vec![Domain::Bit; BITS as usize], vec![Domain::Word(0..=TOP)]].concat(), operators.to_vec())
}

fn after(operator: &Operator, state: &[i64]) -> Option<Vec<i64>> {
    let mut next = state.to_vec();
    for &(variable, change) in &operator.changes {
        let value = &mut next[variable as usize];
        *value = match change {
            Change::Set(new) => new,
            Change::Add(amount) => (*value + amount).clamp(0, TOP),
            Change::Any => *value,
        };
    }
    operator.tests.iter().all(|test| test.accepts(state[test.variable as usize])).then_some(next)
}

/// What some steps cost, if they reach the goal.
fn cost(operators: &[Operator], steps: &[u32]) -> Option<i64> {
    let steps = steps.iter().chain(&[0]).map(|&step| &operators[step as usize]);
    steps.clone().try_fold(vec![0; BITS as usize + 1], |state, step| after(step, &state))?;
    Some(steps.map(|step| step.cost).sum())
}

fn cheapest(operators: &[Operator]) -> Option<i64> {
    let (mut open, mut seen) = (BTreeSet::from([(0, vec![0; BITS as usize + 1])]), BTreeSet::new());
    while let Some((cost, state)) = open.pop_first() {
        if after(&operators[0], &state).is_some() {
            return Some(cost);
        }
        if seen.insert(state.clone()) {
            open.extend(operators.iter().filter_map(|it| Some((cost + it.cost, after(it, &state)?))));
        }
    }
    None
}

#[test]
fn each_guide_finds_a_cheapest_plan() {
    let (mut search, mut solved) = (Search::default(), 0);
    for seed in 0..900 {
        let costs: [&[i64]; 3] = [&[1], &[0, 1, 2, 7], &[3, 1_000_001, 900_000_000_000]];
        let operators = operators(&mut Dice::new(seed, 0), 16, costs[seed as usize % 3]);
        let (task, least) = (task(&operators), cheapest(&operators));
        for guide in [Guide::LastSteps, Guide::Landmarks] {
            search.start(&task, &vec![0; task.width], guide, false);
            let Stop::Goal(node) = search.run(&task, &mut Nobody, i64::MAX, u64::MAX) else {
                assert_eq!(least, None, "seed {seed}, {guide:?}");
                continue;
            };
            let mut steps: Vec<_> =
                search.path(node).map(|edge| task.operators[edge.operator as usize].source).collect();
            steps.reverse();
            assert_eq!(
                (cost(&operators, &steps), Some(search.cost(node))),
                (least, least),
                "seed {seed}, {guide:?}"
            );
            solved += usize::from(steps.len() > 2);
        }
    }
    assert!(solved > 300, "{solved}");
}

/// Visits every sequence of steps that first reaches the goal at its end, within a cost.
fn each_plan(
    operators: &[Operator],
    state: &[i64],
    left: i64,
    steps: &mut Vec<u32>,
    visit: &mut impl FnMut(&[u32]),
) {
    if after(&operators[0], state).is_some() {
        return visit(steps);
    }
    for it in operators[1..].iter().filter(|it| it.cost <= left) {
        let Some(next) = after(it, state) else { continue };
        steps.push(it.source);
        each_plan(operators, &next, left - it.cost, steps, visit);
        steps.pop();
    }
}

#[test]
fn the_choices_are_the_cheapest_plans_that_differ() {
    let (mut search, mut several) = (Search::default(), 0);
    for seed in 0..800 {
        let operators = operators(&mut Dice::new(seed, 1), 12, &[2, 3, 4]);
        let Some(least @ 1..=6) = cheapest(&operators) else { continue };
        let is_lean = |steps: &[u32]| {
            (0..steps.len())
                .all(|spare| cost(&operators, &[&steps[..spare], &steps[spare + 1..]].concat()).is_none())
        };
        let bag = |steps: &[u32]| steps.iter().fold(0, |bag: u64, &step| bag + (1 << (4 * step)));
        let task = task(&operators);
        let comes_back = |steps: &[u32]| {
            let kept = |state: &[i64]| {
                state
                    .iter()
                    .zip(&task.fields)
                    .filter_map(|(&value, field)| field.map(|_| value))
                    .collect::<Vec<_>>()
            };
            let mut state = vec![0; BITS as usize + 1];
            let mut met = BTreeSet::from([kept(&state)]);
            steps.iter().any(|&step| {
                state = after(&operators[step as usize], &state).unwrap();
                !met.insert(kept(&state))
            })
        };
        // Steps that are wanted in one order and not in another may count or not.
        let mut bags = BTreeMap::new();
        each_plan(&operators, &[0; BITS as usize + 1], 2 * least, &mut Vec::new(), &mut |steps| {
            *bags.entry((cost(&operators, steps), bag(steps))).or_insert(true) &=
                is_lean(steps) && !comes_back(steps);
        });

        search.start(
            &task,
            &vec![0; task.width],
            [Guide::LastSteps, Guide::Landmarks][seed as usize % 2],
            true,
        );
        let Stop::Goal(first) = search.run(&task, &mut Nobody, i64::MAX, u64::MAX) else {
            panic!("seed {seed}")
        };
        let plans = choices(&mut search, &task, &mut Nobody, first, u64::MAX / 2, |_, edge| {
            mix(0, edge.operator.into())
        });
        let mut found = Vec::new();
        for plan in plans {
            let steps: Vec<_> =
                plan.iter().map(|edge| task.operators[edge.operator as usize].source).collect();
            let key = (cost(&operators, &steps), bag(&steps));
            assert!(
                bags.contains_key(&key) && is_lean(&steps) && !comes_back(&steps) && !found.contains(&key),
                "seed {seed}"
            );
            found.push(key);
        }
        assert!(found.len() <= 8 && found.is_sorted_by_key(|it| it.0), "seed {seed}");
        for (key, _) in bags.iter().filter(|it| *it.1) {
            assert!(found.contains(key) || found.len() == 8 && found[7].0 <= key.0, "seed {seed}");
        }
        several += usize::from(found.len() > 2);
    }
    assert!(several > 30, "{several}");
}
