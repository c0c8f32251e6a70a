//! What a story has put out, kept flat so that a line costs no allocation.

use std::ops::Range;
use std::sync::Arc;

use plotwright_dsl::ir::{Op, Pc, Text, Type, UnitId};
use plotwright_dsl::{Diagnostic, Program};

use crate::coverage::Coverage;

/// Events not yet handed over, and those of the last step. A runner's are held back until its work is committed.
#[derive(Default)]
pub struct Output {
    pub records: Vec<Record>,
    pub text: String,
    pub tags: Vec<Arc<str>>,
    pub values: Vec<(i64, Type)>,
    pub faults: Vec<Diagnostic>,
    /// The records that no fault can take back now.
    pub committed: usize,
    /// The records of the last step.
    pub shown: Range<usize>,
    pub stats: Stats,
    /// While there are counters nobody is shown the events, so their tags and audiences are left out.
    pub coverage: Option<Box<Coverage>>,
}

/// How much a session has done since it began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Turns begun.
    pub turns: u64,
    /// Scenes played.
    pub scenes: u64,
    /// Actions performed.
    pub actions: u64,
    /// Lines narrated or spoken.
    pub lines: u64,
    /// Plans searched for.
    pub plans: u64,
}

#[derive(Clone, Copy)]
pub struct Record {
    pub turn: u32,
    /// The players who are shown it, in `values`; `None` for all.
    pub audience: Option<Run>,
    pub what: What,
}

#[derive(Clone, Copy)]
pub enum What {
    /// Tags are in `tags`; casts and arguments are in `values`.
    Line {
        speaker: Option<Named>,
        text: Str,
        tags: Run,
    },
    Scene {
        unit: UnitId,
        cast: Run,
    },
    Action {
        unit: UnitId,
        actor: Named,
        args: Run,
    },
    Cue {
        name: Str,
        args: Run,
    },
    /// The world's question.
    Question,
    End,
    Fault(u32),
    /// A test's `expect said`, which only its runner can judge.
    Said {
        step: Pc,
        who: Option<u32>,
        text: Str,
    },
}

/// An entity, with the display name that it had at the time.
#[derive(Clone, Copy)]
pub struct Named {
    pub entity: u32,
    pub name: i64,
}

/// A text that is either borrowed from the program or lies in the output.
#[derive(Clone, Copy)]
pub enum Str {
    /// The plain text or label of this step.
    Step(Pc),
    Made(Run),
}

/// A stretch of one of the output's lists.
#[derive(Clone, Copy, Default)]
pub struct Run {
    start: u32,
    end: u32,
}

impl Run {
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Output {
    #[inline]
    pub fn str<'a>(&'a self, text: Str, program: &'a Program) -> &'a str {
        match text {
            Str::Made(run) => &self.text[run.range()],
            Str::Step(pc) => match &program.code.steps[pc].op {
                Op::Narrate(text) | Op::Cue(text, _) => text,
                Op::Say(line) if let Text::Plain(text) = &line.text => text,
                Op::Option(choice) if let Text::Plain(text) = &choice.label => text,
                _ => "",
            },
        }
    }

    /// The text that has been added since `start`.
    #[inline]
    pub fn made_since(&self, start: usize) -> Str {
        Str::Made(Run::new(start, self.text.len()))
    }

    pub fn make(&mut self, text: &str) -> Str {
        let start = self.text.len();
        self.text.push_str(text);
        self.made_since(start)
    }

    #[inline]
    pub fn push_values(&mut self, values: impl IntoIterator<Item = (i64, Type)>) -> Run {
        let start = self.values.len();
        self.values.extend(values);
        Run::new(start, self.values.len())
    }

    #[inline(always)]
    pub fn push(&mut self, record: Record) {
        self.count(record.what, 1);
        // `push` would build it on the stack first, and copying it from there stalls the processor.
        self.records.extend(std::iter::once_with(|| record));
    }

    /// Takes back the records that are not committed.
    pub fn retract(&mut self) {
        self.retract_to(self.committed);
    }

    /// Takes back all but so many records.
    pub fn retract_to(&mut self, kept: usize) {
        while let Some(record) = self.records.get(kept..).and_then(|held| held.last().copied()) {
            self.count(record.what, -1);
            self.records.pop();
        }
    }

    #[inline]
    fn count(&mut self, what: What, by: i64) {
        let counter = match what {
            What::Line { .. } => &mut self.stats.lines,
            What::Scene { .. } => &mut self.stats.scenes,
            What::Action { .. } => &mut self.stats.actions,
            _ => return,
        };
        *counter = counter.saturating_add_signed(by);
    }

    /// Whether it should be handed over before any more is added.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.text.len() > 32 << 20 || self.records.len() + self.tags.len() + self.values.len() > 2 << 20
    }

    /// Forgets everything but the counts.
    #[inline]
    pub fn clear(&mut self) {
        self.records.clear();
        self.text.clear();
        self.tags.clear();
        self.values.clear();
        self.faults.clear();
        (self.committed, self.shown) = (0, 0..0);
    }
}
