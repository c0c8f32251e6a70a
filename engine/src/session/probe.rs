//! What a tool that plays a story many times needs of a session: counting, faults, and a sense of where it has got to.

use std::hash::{BuildHasher, Hash};

use plotwright_dsl::ir::{Comparison, Expr, NONE, Operand, Record, StateId, Tally, Type};
use plotwright_dsl::{Command, Diagnostic, Number, Typed};
use rustc_hash::FxBuildHasher;

use super::{Error, Session};
use crate::coverage::Coverage;
use crate::eval::Eval;
use crate::fault::Outcome;
use crate::output::What;
use crate::store::Store;
use crate::story::Story;
use crate::vm::{Asked, Then};

/// A condition that has been checked against a story, to be judged in its sessions.
#[derive(Debug)]
pub struct Condition {
    condition: Expr,
    slots: u32,
}

/// Something that is so of a session now. Sessions of one story that are alike in it give the same numbers.
#[derive(Clone, Copy, Debug)]
pub struct Aspect {
    /// Which fact or connector it is about, counted from 0. The running scene's locals count as one more.
    pub subject: usize,
    /// A hash of what is so.
    pub hash: u64,
    /// Whether it sums the whole subject up, and is not about one value.
    pub whole: bool,
}

impl Story {
    /// Checks a condition, such as `ann.bank < 0 & raining`.
    pub fn condition(&self, condition: &str) -> Result<Condition, Error> {
        match self.program().command(condition, false, None).map_err(Error::Content)? {
            Command {
                value: Some(Typed { value: Operand::Cell(condition), ty: Type::Bool }), slots, ..
            } => Ok(Condition { condition, slots }),
            _ => Error::refused(format!("`{condition}` is not a condition, which is true or false")),
        }
    }
}

impl Session {
    /// Starts a session that adds what comes up in it to counters that were made for the same story.
    ///
    /// It plays as any other, but is not for showing: its events have no tags, and are seen by all.
    pub fn counting(story: &Story, seed: u64, mut coverage: Box<Coverage>) -> Self {
        coverage.begin_session(seed);
        Self::set_up(story, seed, Some(coverage))
    }

    /// Stops counting, and gives the counters back. Loading or reloading drops them.
    pub fn take_coverage(&mut self) -> Option<Box<Coverage>> {
        self.out.coverage.take()
    }

    /// The faults among the events of the last step.
    #[inline]
    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        let shown = if self.out.faults.is_empty() { 0..0 } else { self.out.shown.clone() };
        self.out.records[shown].iter().filter_map(|record| match record.what {
            What::Fault(index) => self.out.faults.get(index as usize),
            _ => None,
        })
    }

    /// Whether the story ended with no `end`, because nothing more could happen.
    pub fn ran_out(&self) -> bool {
        self.cache.idlers.ran_out
    }

    /// Whether what waits is a guided player's guidance.
    #[inline]
    pub fn awaits_guidance(&self) -> bool {
        matches!(self.world.question.asked, Some(Asked::Guidance))
    }

    /// For each option of the waiting menu that is not locked, its place and a number that stands for what it does,
    /// however it is worded and wherever it comes in the menu.
    pub fn open_options(&self) -> impl Iterator<Item = (usize, u64)> {
        let question = &self.world.question;
        let is_menu = !matches!(question.asked, None | Some(Asked::Input { .. }));
        let open =
            question.options.iter().enumerate().filter(move |(_, own)| is_menu && own.locked.is_none());
        open.map(|(index, option)| {
            let key = match option.then {
                Then::Option(step, value) => hash((0, step, value)),
                Then::Deed(unit, slots) => self.out.values[slots.range()]
                    .iter()
                    .fold(hash((1, unit)), |sum, slot| hash((sum, slot.0))),
                Then::Guide(guidance) => hash((2, guidance)),
                Then::Pick(value, _) => hash((3, value, self.world.conversation.picks.len())),
            };
            (index, key)
        })
    }

    /// A number that stands for the place in the story of the waiting menu.
    pub fn menu_key(&self) -> u64 {
        hash((self.world.thread.frames.last().map(|frame| frame.pc), self.awaits_guidance()))
    }

    /// Visits what the story has changed since set-up, value by value and subject by subject.
    pub fn aspects(&self, mut visit: impl FnMut(Aspect)) {
        /// Past this, one more playing of a scene is nothing new.
        const OFTEN: i64 = 16;
        let states = &self.story.program().schema.states;
        let mut facts = 0;
        for (index, state) in states.iter().enumerate() {
            let id = StateId::at(index);
            let is_story = match state.record {
                Some((_, record)) => matches!(record, Record::Achieved | Record::Chosen | Record::Done),
                None => {
                    let shown =
                        [StateId::AT, StateId::EXIT, StateId::ATTITUDE, StateId::GONE, StateId::BEGUN];
                    !state.built_in && state.holds != Type::Text || shown.contains(&id)
                }
            };
            if is_story {
                let cells =
                    self.world.store.cells(id).filter(|&(.., written)| written).map(|(key, value, _)| {
                        facts += u64::from(state.holds == Type::Bool && value > 0);
                        hash((
                            key,
                            if id == StateId::BEGUN { Tally(value).times().min(OFTEN) } else { value },
                        ))
                    });
                visit_subject(index, cells, &mut visit);
            }
        }
        visit_subject(states.len(), self.world.context.stack.iter().enumerate().map(hash), &mut visit);
        visit(Aspect { subject: states.len() + 1, hash: facts, whole: true });
    }

    /// How far a condition of its story is from holding: 0 if it does, and otherwise between a half and 1 for each
    /// part that would have to change, by how much it would have to. One that cannot be worked out is infinitely far.
    pub fn distance(&mut self, condition: &Condition) -> f64 {
        let distance = self.trying(false, |vm| {
            vm.in_frame(condition.slots, &[], |vm| distance(&mut vm.eval(), &condition.condition, true))
        });
        distance.unwrap_or(f64::INFINITY)
    }
}

fn hash(value: impl Hash) -> u64 {
    // These are added up, so a hash must not be near to linear in what it is of.
    let plain = FxBuildHasher.hash_one(value);
    FxBuildHasher.hash_one(plain ^ plain >> 29)
}

/// Visits each value of a subject, and then the subject by all its values and by their number.
fn visit_subject(subject: usize, values: impl Iterator<Item = u64>, visit: &mut impl FnMut(Aspect)) {
    let (mut sum, mut count) = (0_u64, 0);
    for hash in values {
        (sum, count) = (sum.wrapping_add(hash), count + 1);
        visit(Aspect { subject, hash, whole: false });
    }
    [sum, count].into_iter().for_each(|hash| visit(Aspect { subject, hash, whole: true }));
}

/// How far a condition is from being true, or false.
fn distance(eval: &mut Eval<Store>, condition: &Expr, wanted: bool) -> Outcome<f64> {
    if eval.holds(condition)? == wanted {
        return Ok(0.0);
    }
    let gap = |value: i64, bound: i64| {
        let gap = value.abs_diff(bound) as f64 / Number::ONE as f64;
        if value == NONE || bound == NONE { 1.0 } else { 1.0 - 0.5 / (1.0 + gap) }
    };
    Ok(match condition {
        Expr::Not(inner) => distance(eval, inner, !wanted)?,
        Expr::All(parts) | Expr::Any(parts) => {
            // A part may be at fault that the condition itself never gets to.
            let each = parts.iter().map(|part| distance(eval, part, wanted).unwrap_or(1.0));
            if matches!(condition, Expr::All(_)) == wanted {
                each.sum()
            } else {
                each.fold(f64::MAX, f64::min)
            }
        }
        Expr::Define(id, args) if let Operand::Cell(body) = &eval.program.code.defines[*id].body => {
            let (slots, args) = (eval.program.code.defines[*id].slots, eval.key(args)?);
            eval.in_frame(slots, &args, |eval| distance(eval, body, wanted))?
        }
        Expr::Within(value, low, high) => {
            let value = eval.value(value)?;
            gap(value, *low).min(gap(value, *high))
        }
        Expr::Compare(comparison, sides) if *comparison != Comparison::IsNot => {
            gap(eval.value(&sides[0])?, eval.value(&sides[1])?)
        }
        Expr::Some(role) if !wanted => 1.0 - 0.5 / (1 + eval.matches(role)?.len()) as f64,
        _ => 1.0,
    }
    .max(0.5))
}
