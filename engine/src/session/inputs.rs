//! The inputs that a session has been given, kept as runs, since a long game is mostly the same answer over and over.

use std::sync::Arc;

use plotwright_dsl::base::map::Tile;
use plotwright_dsl::ir::Pc;

use super::Value;

/// Each input, with the stop at which it was given. They are counted from the first of all, even once that is forgotten.
#[derive(Default)]
pub struct Inputs {
    runs: Vec<Run>,
    count: usize,
}

#[derive(Clone, PartialEq)]
pub enum Input {
    /// The option taken, whether by chance, and how to know it again after an edit.
    Choice(u32, bool, Option<(Pc, u32)>),
    Typed(Arc<str>),
    Walk(Tile),
    Set(Arc<str>),
    Write(Arc<(String, Vec<String>, Value)>),
    /// The waiting menu was taken back, to be asked again.
    Withdrawn,
}

/// One input, given at evenly spaced stops until the next run starts.
struct Run {
    input: Input,
    first: usize,
    stop: u64,
    stride: u64,
}

impl Inputs {
    pub fn push(&mut self, stop: u64, input: Input) {
        let index = self.count;
        self.count += 1;
        if let Some(last) = self.runs.last_mut().filter(|last| last.input == input) {
            if index == last.first + 1 {
                last.stride = stop - last.stop;
            }
            if last.stop_of(index) == stop {
                return;
            }
        }
        self.runs.push(Run { input, first: index, stop, stride: 0 });
    }

    /// How many there have been.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many runs it takes to keep those from this one on.
    pub fn runs_from(&self, index: usize) -> usize {
        self.runs.len() - self.run_of(index)
    }

    /// One that has not been forgotten.
    pub fn get(&self, index: usize) -> (u64, &Input) {
        let run = &self.runs[self.run_of(index)];
        (run.stop_of(index), &run.input)
    }

    /// Forgets the runs that are over before this one.
    pub fn forget_before(&mut self, index: usize) {
        self.runs.drain(..self.run_of(index));
    }

    /// Goes back to when there had been so many.
    pub fn truncate(&mut self, count: usize) {
        self.runs.truncate(self.runs.partition_point(|run| run.first < count));
        self.count = count;
    }

    fn run_of(&self, index: usize) -> usize {
        self.runs.partition_point(|run| run.first <= index).saturating_sub(1)
    }
}

impl Run {
    fn stop_of(&self, index: usize) -> u64 {
        self.stop + self.stride * (index - self.first) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_give_back_what_was_put_in() {
        let option = |index: u64| Input::Choice((index / 40 % 2) as u32, false, None);
        let stop = |index: u64| 2 * index + index / 25 * 3;
        let mut inputs = Inputs::default();
        (0..90).for_each(|index| inputs.push(stop(index), option(index)));
        inputs.truncate(51);
        (51..100).for_each(|index| inputs.push(stop(index), option(index)));
        assert_eq!((inputs.count(), inputs.runs_from(0)), (100, 6));
        inputs.forget_before(45);
        assert_eq!((inputs.runs.len(), inputs.runs_from(50)), (4, 3));
        assert!((45..100).all(|index| inputs.get(index as usize) == (stop(index), &option(index))));
    }
}
