//! Drops the operators and changes that cannot help to reach the goal.

use rustc_hash::{FxHashMap, FxHashSet};

use super::task::{Change, Domain, Operator, Test};

/// Works back from the goal operators, keeping each operator that can make a kept one's test pass or
/// that changes what the judge reads for a kept one. Says which variables matter.
pub fn prune(domains: &[Domain], operators: &mut Vec<Operator>) -> Vec<bool> {
    let writers = Writers::new(domains, operators);
    let mut kept: Vec<bool> = operators.iter().map(|it| it.is_goal).collect();
    let mut pending: Vec<usize> = (0..operators.len()).filter(|&it| kept[it]).collect();
    let mut matters = vec![false; domains.len()];
    let mut wanted = FxHashSet::default();
    while let Some(index) = pending.pop() {
        let operator = &operators[index];
        let tests = operator.tests.iter().map(|test| (test.variable, Some(*test)));
        for (variable, test) in tests.chain(operator.reads.iter().map(|&variable| (variable, None))) {
            if !wanted.insert((variable, test)) {
                continue;
            }
            matters[variable as usize] = true;
            let mut keep = |helper: u32| {
                if !std::mem::replace(&mut kept[helper as usize], true) {
                    pending.push(helper as usize);
                }
            };
            writers.helping(variable, test, &mut keep);
            // Where a number is also added to, a value that fails may be a short step from one that passes.
            if writers.others[variable as usize].iter().any(|it| matches!(it.1, Change::Add(_))) {
                writers.sets[variable as usize].iter().for_each(|it| keep(it.0));
            }
        }
    }
    let mut kept = kept.into_iter();
    operators.retain(|_| kept.next() == Some(true));
    for operator in operators {
        operator.changes.retain(|&(variable, _)| matters[variable as usize]);
    }
    matters
}

/// The operators that change each variable.
pub struct Writers<'a> {
    domains: &'a [Domain],
    /// Setters are also filed by value: a variable may have thousands, each wanted for one test.
    setters: FxHashMap<(u32, i64), Vec<u32>>,
    sets: Vec<Vec<(u32, i64)>>,
    others: Vec<Vec<(u32, Change)>>,
}

impl<'a> Writers<'a> {
    /// Files every change of these operators.
    pub fn new(domains: &'a [Domain], operators: &[Operator]) -> Self {
        let mut setters = FxHashMap::<_, Vec<u32>>::default();
        let (mut sets, mut others) = (vec![Vec::new(); domains.len()], vec![Vec::new(); domains.len()]);
        for (index, operator) in (0..).zip(operators) {
            for &(variable, change) in &operator.changes {
                if let Change::Set(value) = change {
                    setters.entry((variable, value)).or_default().push(index);
                    sets[variable as usize].push((index, value));
                } else {
                    others[variable as usize].push((index, change));
                }
            }
        }
        Self { domains, setters, sets, others }
    }

    /// Visits each operator that can make the test pass where it failed; with no test, every writer.
    pub fn helping(&self, variable: u32, test: Option<Test>, mut visit: impl FnMut(u32)) {
        let (sets, others) = (&self.sets[variable as usize], &self.others[variable as usize]);
        let domain = &self.domains[variable as usize];
        match test.and_then(|test| test.only()) {
            Some(value) => {
                self.setters.get(&(variable, value)).into_iter().flatten().for_each(|&it| visit(it))
            }
            None => {
                sets.iter().filter(|it| test.is_none_or(|test| test.accepts(it.1))).for_each(|it| visit(it.0))
            }
        }
        for &(operator, change) in others {
            match (change, test) {
                (Change::Add(amount), Some(test)) if !test.gains(amount > 0, domain) => {}
                _ => visit(operator),
            }
        }
    }
}
