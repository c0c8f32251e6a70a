//! Keeps the code of each unit, and copies it into the next program if lowering it again would give the same.
//!
//! It would if the unit's text and its [setting](super::setting) are unchanged. Whatever lowering a unit comes to write
//! outside its frame has to be kept in [`Family`], and whatever it comes to read has to be part of the setting.

use std::mem::{replace, take};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::checker::Checker;
use super::declare::Declared;
use super::worded::Flows;
use crate::base::{Span, limits};
use crate::ir::{
    Code, Log, Meaning, Mold, Op, Outline, Pc, Reference, ReferenceId, Shift, Slot, Step, Unit, UnitId,
};
use crate::syntax::Parts;

/// The units that were lowered without a mistake, by their parts.
#[derive(Default)]
pub struct Lowered {
    setting: u64,
    families: FxHashMap<u32, Family>,
}

/// All that came of lowering a top-level unit with those in its block.
struct Family {
    /// The hash of its part, and its pack.
    source: (u64, usize),
    start: Lengths,
    units: Box<[Unit]>,
    steps: Box<[Step]>,
    outline: Box<[Outline]>,
    signals: Box<[Slot]>,
    runs: Box<[(Arc<str>, usize, Span)]>,
    molds: Box<[Mold]>,
    briefings: Box<[UnitId]>,
    references: Box<[(ReferenceId, Reference)]>,
    pooled: Pooled,
    /// What an editor's log was given, if one was kept.
    notes: Option<Notes>,
}

/// How long each table of the code is.
#[derive(Clone, Copy)]
struct Lengths {
    units: usize,
    steps: usize,
    signals: usize,
    runs: usize,
    molds: usize,
    briefings: usize,
}

/// What all bodies add to together, so that it has no stretch that is one's own.
#[derive(Default)]
struct Pooled {
    texts: FxHashMap<i64, Arc<str>>,
    excesses: Vec<crate::ir::Excess>,
    flows: Flows,
    minded: bool,
    intends: bool,
}

struct Notes {
    meanings: Box<[(Span, Meaning)]>,
    declaring: Box<[Span]>,
}

impl Checker<'_> {
    /// Lowers every unit, or copies its code from an earlier check.
    pub fn units(&mut self, units: &[Declared], parts: &Parts, lowered: &mut Lowered) {
        let lines = units.iter().map(|declared| 2 + declared.line.block.len() * 3 / 2).sum();
        self.code.units.reserve(units.len());
        self.code.steps.reserve(lines);
        self.code.outline.reserve(lines);
        let setting = self.setting();
        let is_same = replace(&mut lowered.setting, setting) == setting;
        lowered.families.retain(|&part, family| is_same && parts.hash(part) == Some(family.source.0));
        // Neither the values that are quoted nor a translation's texts are kept.
        let may_reuse = self.quotes.is_none() && self.translator.language.is_none();
        while let Some(rest @ [first, ..]) = units.get(self.code.units.len()..) {
            let part = first.line.span.part;
            let Some(hash) = parts.hash(part).filter(|_| may_reuse && parts.holds(first.line)) else {
                self.family(rest);
                continue;
            };
            let source = (hash, first.pack);
            match lowered.families.get(&part) {
                Some(family) if family.source == source && self.has_room_for(family) => self.copy_in(family),
                _ => lowered.families.extend(self.lower_and_keep(rest, source).map(|family| (part, family))),
            }
        }
    }

    /// Lowers the first of these units, and gives a copy unless there is any doubt that it is sound.
    fn lower_and_keep(&mut self, units: &[Declared], source: (u64, usize)) -> Option<Family> {
        let (start, problems, mut logged) = (Lengths::of(&self.code), self.problems.len(), (0, 0));
        self.schema.log(|log| logged = (log.meanings.len(), log.declaring.len()));
        let others = self.replace_pooled(Pooled::default());
        self.family(units);
        let pooled = self.replace_pooled(others);
        self.pool(&pooled);
        let (mut notes, mut has_cursor) = (None, false);
        self.schema
            .log(|log| (notes, has_cursor) = (Some(Notes::since(log, logged)), take(&mut log.met_cursor)));
        if self.problems.len() > problems || has_cursor || self.may_overlook_mistakes() {
            return None;
        }
        let (code, steps) = (&self.code, &self.code.steps[start.steps..]);
        let reference = |step: &Step| match &step.op {
            Op::Find(find) => Some((find.reference, code.references[find.reference].clone())),
            _ => None,
        };
        Some(Family {
            source,
            start,
            units: code.units[start.units..].into(),
            steps: steps.into(),
            outline: code.outline[start.steps..].into(),
            signals: code.signals[start.signals..].into(),
            runs: code.runs[start.runs..].into(),
            molds: code.molds[start.molds..].into(),
            briefings: code.briefings[start.briefings..].into(),
            references: steps.iter().filter_map(reference).collect(),
            pooled,
            notes,
        })
    }

    /// Whether a mistake elsewhere keeps some from being reported: unknown names, great depths or a map's spots.
    fn may_overlook_mistakes(&self) -> bool {
        !self.excused.is_empty()
            || self.deepest > limits::DEPTH
            || self.schema.axes.is_some() && !self.problems.is_empty()
    }

    /// Whether all that a family numbers, apart from its steps, would get the same numbers again.
    fn has_room_for(&mut self, family: &Family) -> bool {
        let (then, now) = (family.start, Lengths::of(&self.code));
        then.units == now.units
            && (family.signals.is_empty() || then.signals == now.signals)
            && (family.runs.is_empty() || then.runs == now.runs)
            && (family.molds.is_empty() || then.molds == now.molds)
            && (family.notes.is_some() || self.schema.log.is_none())
            && family.references.iter().all(|(id, reference)| self.reference(reference) == *id)
    }

    fn copy_in(&mut self, family: &Family) {
        let (shift, code) = (Shift::new(Pc::at(family.start.steps), self.next_pc()), &mut self.code);
        code.units.extend(family.units.iter().map(|unit| shift.unit(unit)));
        code.steps.extend(family.steps.iter().map(|step| shift.step(step)));
        code.outline.extend(family.outline.iter().map(|outline| shift.outline(outline)));
        code.molds.extend(family.molds.iter().map(|mold| shift.mold(mold)));
        code.signals.extend_from_slice(&family.signals);
        code.runs.extend_from_slice(&family.runs);
        code.briefings.extend_from_slice(&family.briefings);
        self.pool(&family.pooled);
        if let Some(notes) = &family.notes {
            self.schema.log(|log| {
                log.meanings.extend_from_slice(&notes.meanings);
                log.declaring.extend_from_slice(&notes.declaring);
            });
        }
    }

    fn replace_pooled(&mut self, pooled: Pooled) -> Pooled {
        Pooled {
            texts: replace(&mut self.code.texts, pooled.texts),
            excesses: replace(&mut self.code.excesses, pooled.excesses),
            flows: replace(&mut self.flows, pooled.flows),
            minded: replace(&mut self.code.minded, pooled.minded),
            intends: replace(&mut self.code.intends, pooled.intends),
        }
    }

    fn pool(&mut self, Pooled { texts, excesses, flows, minded, intends }: &Pooled) {
        self.code.texts.extend(texts.iter().map(|(&cell, text)| (cell, text.clone())));
        self.code.excesses.extend(excesses);
        self.flows.add(flows);
        self.code.minded |= minded;
        self.code.intends |= intends;
    }
}

impl Lengths {
    fn of(code: &Code) -> Self {
        Self {
            units: code.units.len(),
            steps: code.steps.len(),
            signals: code.signals.len(),
            runs: code.runs.len(),
            molds: code.molds.len(),
            briefings: code.briefings.len(),
        }
    }
}

impl Notes {
    fn since(log: &Log, (meanings, declaring): (usize, usize)) -> Self {
        Self { meanings: log.meanings[meanings..].into(), declaring: log.declaring[declaring..].into() }
    }
}
