//! Which writes bear on which rules, so that only the bindings that a write touched are checked again.

use std::collections::BTreeMap;

use plotwright_dsl::Program;
use plotwright_dsl::ir::{Arg, Join, Pattern, Reads, Rule, Slot, StateId, UnitId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::store::Store;

/// The rules of a story, by order of name, and what each reads.
pub struct Rulebook {
    pub rules: Vec<Entry>,
    /// The rules that can change with no write: those with `every`, and those that read the turn or a script.
    pub timed: Vec<usize>,
    /// By state, and by first argument where that is constant.
    readers: FxHashMap<(StateId, Option<i64>), Vec<Reader>>,
}

/// A rule, by its index, and the cells of one state that it reads.
type Reader = (usize, Pattern);

pub struct Entry {
    pub unit: UnitId,
    pub rule: Rule,
    pub volatile: bool,
    /// For each parameter after the first, the rule's join starting from that one.
    pub joins: Vec<Join>,
}

/// The rules that have to be checked again. It follows from the store, and checking too much changes nothing.
#[derive(Default)]
pub struct Rechecks {
    /// By index in the rulebook.
    pub stale: BTreeMap<usize, Stale>,
    /// Those that became true again in a turn in which they had fired, and so wait for the next.
    pub deferred: Vec<usize>,
}

/// Which bindings of a rule have to be checked again.
pub enum Stale {
    All,
    /// Those with any of these values for these parameters.
    With(FxHashSet<(Slot, i64)>),
}

impl Rulebook {
    pub fn new(program: &Program, units: Vec<UnitId>) -> Self {
        let mut book = Self { rules: Vec::new(), timed: Vec::new(), readers: FxHashMap::default() };
        for (index, id) in units.into_iter().enumerate() {
            let unit = &program.code.units[id];
            let (reads, rule) = (Reads::of_join(&unit.join, program), unit.rule.unwrap_or(Rule::Becomes));
            for (state, pattern) in reads.cells {
                let first = if let Some(&Arg::Const(cell)) = pattern.first() { Some(cell) } else { None };
                book.readers.entry((state, first)).or_default().push((index, pattern));
            }
            book.timed.extend((reads.volatile || matches!(rule, Rule::Every(_))).then_some(index));
            let joins = (1..unit.join.roles.len())
                .map(|role| unit.join.starting_from(role, &program.schema))
                .collect();
            book.rules.push(Entry { unit: id, rule, volatile: reads.volatile, joins });
        }
        book
    }
}

impl Rechecks {
    /// Starts with everything stale, and has the store list the writes that matter.
    pub fn new(book: &Rulebook, store: &mut Store) -> Self {
        book.readers.keys().for_each(|&(state, _)| store.watch(state));
        Self { stale: (0..book.rules.len()).map(|rule| (rule, Stale::All)).collect(), deferred: Vec::new() }
    }

    /// Notes that a cell has changed.
    pub fn touch(&mut self, book: &Rulebook, state: StateId, key: &[i64]) {
        let lists = std::iter::once(None)
            .chain(key.first().map(|&first| Some(first)))
            .filter_map(|first| book.readers.get(&(state, first)));
        for (rule, pattern) in lists.flatten() {
            let mut args = pattern.iter().zip(key);
            if args.clone().any(|(arg, value)| matches!(arg, Arg::Const(cell) if cell != value)) {
                continue;
            }
            let parameter =
                args.find_map(
                    |(arg, &value)| if let Arg::Slot(slot) = *arg { Some((slot, value)) } else { None },
                );
            match (self.stale.entry(*rule).or_insert_with(|| Stale::With(FxHashSet::default())), parameter) {
                (Stale::With(values), Some(parameter)) if parameter.0 != Slot::SELF => {
                    _ = values.insert(parameter)
                }
                (stale, _) => *stale = Stale::All,
            }
        }
    }
}
