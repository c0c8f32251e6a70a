//! What some runs came to. It is what `--json` prints, and any two of one story can be added up.

use std::collections::BTreeMap;

use plotwright::{Count, Point};
use serde::{Deserialize, Serialize};

use super::setup::Setup;

/// How many endings are counted by name. Their names can be generated, so there may be no end of them.
pub const ENDINGS: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub runs: u64,
    pub endings: BTreeMap<String, u64>,
    /// The declarations that never came up.
    pub never_reached: Vec<String>,
    /// In order of kind and place.
    pub failures: Vec<Failure>,
    pub reached: Option<Example>,
    /// The runs that are not among `endings`.
    pub other_runs: OtherRuns,
    /// How many runs lasted each number of turns, cut to three figures.
    pub lengths: BTreeMap<u32, u64>,
    pub coverage: Vec<Covered>,
    pub setup: Setup,
}

#[derive(Default, Serialize, Deserialize)]
pub struct OtherRuns {
    /// Those whose ending's name is past the first [`ENDINGS`], in order of name.
    pub further_endings: u64,
    /// Those that met an `end` with no name.
    pub unnamed: u64,
    /// Those in which nothing more could happen.
    pub ran_out: u64,
    /// Those that were stopped by a limit.
    pub unfinished: u64,
}

/// Something that went wrong at one place, as the shortest run to meet it did.
#[derive(Serialize, Deserialize)]
pub struct Failure {
    pub kind: Kind,
    pub message: String,
    #[serde(flatten)]
    pub example: Example,
    /// In how many runs it did.
    pub runs: u64,
    /// Its place, which does not depend on where the pack lies.
    pub at: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    /// The message with its source line and what led there.
    pub details: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Fault,
    Always,
    Stuck,
}

/// A run, as `run`'s flags give it.
#[derive(Serialize, Deserialize)]
pub struct Example {
    pub seed: u64,
    /// From 1.
    pub choose: Vec<u32>,
    pub turns: u32,
    /// Unless `run`'s own limit will do.
    pub menus: Option<u64>,
    pub command: String,
}

/// How often one part of the story came up.
#[derive(Serialize, Deserialize)]
pub struct Covered {
    pub kind: String,
    /// The declaration that it is or is in.
    pub name: String,
    /// How it starts, if it is only a line of that.
    pub text: Option<String>,
    pub file: String,
    pub line: u32,
    pub times: u64,
    pub runs: u64,
    /// The lowest seed with which it came up.
    pub seed: Option<u64>,
}

impl Report {
    /// Adds the counts of other runs of the same story.
    pub fn add(&mut self, other: Self) {
        add(&mut self.runs, other.runs);
        other.endings.iter().for_each(|(name, &runs)| self.count_ending(name, runs));
        other.lengths.into_iter().for_each(|(turns, runs)| self.count_length(turns, runs));
        let (own, others) = (&mut self.other_runs, other.other_runs);
        add(&mut own.further_endings, others.further_endings);
        add(&mut own.unnamed, others.unnamed);
        add(&mut own.ran_out, others.ran_out);
        add(&mut own.unfinished, others.unfinished);
        for failure in other.failures {
            let (kind, at, order) = (failure.kind, failure.at.clone(), failure.example.order());
            self.count_failure((kind, &at), order, failure.runs, || failure);
        }
        for (own, Covered { times, runs, seed, .. }) in self.coverage.iter_mut().zip(other.coverage) {
            own.add(Count { times, runs, seed });
        }
    }

    pub fn count_ending(&mut self, name: &str, runs: u64) {
        if let Some(count) = self.endings.get_mut(name) {
            return add(count, runs);
        }
        self.endings.insert(name.into(), runs);
        // A name that is dropped never gets back in, so those that are kept have their whole counts.
        if self.endings.len() > ENDINGS
            && let Some((_, dropped)) = self.endings.pop_last()
        {
            add(&mut self.other_runs.further_endings, dropped);
        }
    }

    pub fn count_length(&mut self, turns: u32, runs: u64) {
        let step = 10_u32.pow(turns.max(1).ilog10().saturating_sub(2));
        add(self.lengths.entry(turns - turns % step).or_default(), runs);
    }

    /// Counts a failure. `describe` is called only if its example comes earlier in [order](Example::order) than any yet.
    pub fn count_failure(
        &mut self,
        key: (Kind, &str),
        order: (u32, usize, u64),
        runs: u64,
        describe: impl FnOnce() -> Failure,
    ) {
        match self.failures.binary_search_by(|own| (own.kind, &*own.at).cmp(&key)) {
            Err(index) => self.failures.insert(index, Failure { runs, ..describe() }),
            Ok(index) => {
                let own = &mut self.failures[index];
                add(&mut own.runs, runs);
                if order < own.example.order() {
                    *own = Failure { runs: own.runs, ..describe() };
                }
            }
        }
    }

    /// Works out what follows from the counts.
    pub fn settle(&mut self) {
        let never = self.coverage.iter().filter(|covered| covered.runs == 0 && covered.is_named());
        self.never_reached = never.map(|covered| covered.name.clone()).collect();
        self.never_reached.sort();
        let examples = self.failures.iter_mut().map(|failure| &mut failure.example);
        for Example { seed, choose, turns, menus, command } in examples.chain(&mut self.reached) {
            *command = self.setup.command(*seed, choose, *turns, *menus);
        }
    }
}

impl Example {
    /// What puts the shortest run first.
    fn order(&self) -> (u32, usize, u64) {
        (self.turns, self.choose.len(), self.seed)
    }
}

impl Covered {
    /// A point that has not come up yet.
    pub fn new(point: &Point) -> Self {
        const SHOWN: usize = 100;
        let start = |text: &str| crate::output::shortened(text, SHOWN);
        Self {
            kind: point.kind.into(),
            name: point.name.into(),
            text: point.text.map(start),
            file: point.file.into(),
            line: point.line,
            times: 0,
            runs: 0,
            seed: None,
        }
    }

    pub fn add(&mut self, count: Count) {
        add(&mut self.times, count.times);
        add(&mut self.runs, count.runs);
        self.seed = self.seed.into_iter().chain(count.seed).min();
    }

    /// Whether it is a declaration that a writer gave a name.
    pub fn is_named(&self) -> bool {
        self.text.is_none() && self.kind != "block"
    }
}

/// The counts of a report that was read from a file can be anything.
fn add(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}
