//! What a player can ask and tell: the subjects that the pack has `line`s for, and what can fill their slots.

use std::ops::ControlFlow;

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Expr, Matter, NONE, Phrasing, Piece, Shape, StateId, Text, Type, Veil};

use super::Pair;
use crate::eval::Eval;
use crate::fault::Outcome;
use crate::mind::Statement;
use crate::store::Store;
use crate::vm::Vm;

/// The most beliefs that are offered on one subject, the freshest first, and the most numbers for one slot.
const BELIEFS: usize = 1000;
const NUMBERS: i64 = 101;

impl<'a> Vm<'a> {
    /// The `line`s that word the same shape as this one.
    fn siblings(&self, subject: &'a Phrasing) -> impl Iterator<Item = &'a Phrasing> + use<'a> {
        let same = |line: &&Phrasing| {
            (line.pattern.shape, line.pattern.open) == (subject.pattern.shape, subject.pattern.open)
        };
        self.program.code.lines.iter().filter(same)
    }

    /// The subjects that the speaker can ask about, or tell of. Each is the index of its most general `line`.
    pub(super) fn subjects(&mut self, pair: Pair, asking: bool) -> Outcome<Vec<i64>> {
        let mut subjects = Vec::new();
        for (index, line) in self.program.code.lines.iter().enumerate() {
            let general = self.siblings(line).last().is_some_and(|last| std::ptr::eq(last, line));
            let is_open = match (general && line.pattern.open.is_some() == asking, asking) {
                (false, _) => false,
                (true, true) => self.can_ask(pair, line, &self.choices(pair, line), &mut Vec::new())?,
                (true, false) => !self.tellable(pair, line)?.is_empty(),
            };
            subjects.extend(is_open.then_some(index as i64));
        }
        Ok(subjects)
    }

    /// What the speaker could put in each slot of a question.
    fn choices(&self, pair: Pair, subject: &Phrasing) -> Vec<Vec<i64>> {
        let values = |slot| match subject.pattern.open {
            Some(open) if open == slot => vec![NONE],
            _ => self.known_values(pair.speaker, subject.pattern.shape, slot),
        };
        (0..subject.pattern.slots.len()).map(values).collect()
    }

    /// Whether a question that starts with these cells can be finished so that it has words.
    fn can_ask(
        &mut self,
        pair: Pair,
        subject: &'a Phrasing,
        choices: &[Vec<i64>],
        cells: &mut Vec<i64>,
    ) -> Outcome<bool> {
        self.world.context.burn(1)?;
        if !self.may_be_worded(pair, subject, cells)? {
            return Ok(false);
        }
        let Some(values) = choices.get(cells.len()) else { return Ok(true) };
        for &value in values {
            cells.push(value);
            let can_ask = self.can_ask(pair, subject, choices, cells)?;
            cells.pop();
            if can_ask {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What can fill a subject's next slot, given those before it.
    pub(super) fn fillers(&mut self, pair: Pair, subject: &'a Phrasing, before: &[i64]) -> Outcome<Vec<i64>> {
        let (slot, mut fillers) = (before.len(), Vec::new());
        if subject.pattern.open.is_some() {
            let choices = self.choices(pair, subject);
            for &value in &choices[slot] {
                let cells = &mut [before, &[value]].concat();
                fillers.extend(self.can_ask(pair, subject, &choices, cells)?.then_some(value));
            }
        } else {
            let mut seen = rustc_hash::FxHashSet::default();
            let beliefs =
                self.tellable(pair, subject)?.into_iter().filter(|belief| belief.cells.starts_with(before));
            fillers.extend(beliefs.map(|belief| belief.cells[slot]).filter(|&value| seen.insert(value)));
        }
        Ok(fillers)
    }

    /// What the speaker believes on a subject and has words for.
    fn tellable(&mut self, pair: Pair, subject: &'a Phrasing) -> Outcome<Vec<Statement>> {
        let (mut believed, mut tellable) = (Vec::new(), Vec::new());
        self.beliefs(pair.speaker).recall(subject.pattern.shape, |statement, _| {
            believed.push(statement.clone());
            if believed.len() < BELIEFS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        for statement in believed {
            if self.may_be_worded(pair, subject, &statement.cells)? {
                tellable.push(statement);
            }
        }
        Ok(tellable)
    }

    /// Whether any `line` of a subject fits these first slots, and has an alternative that they do not close.
    fn may_be_worded(&mut self, pair: Pair, subject: &'a Phrasing, cells: &[i64]) -> Outcome<bool> {
        for Phrasing { pattern, grammar, .. } in self.siblings(subject) {
            let grammar = &self.program.code.grammars[*grammar];
            let later = pattern.binds.iter().filter(|bind| bind.0 >= cells.len());
            let is_undecided = |test: &Expr| later.clone().any(|bind| test.uses(bind.1));
            let given = cells.iter().copied().enumerate();
            let given =
                given.filter(|&(slot, _)| Some(slot) != pattern.open && !is_undecided(&pattern.slots[slot]));
            let has_words = |eval: &mut Eval<Store>| {
                let guards = || grammar.alternatives.iter().map(|alternative| alternative.guard.as_ref());
                if !eval.fit(pattern, given)? {
                    return Ok(false);
                }
                let is_open = guards().any(|guard| guard.is_none_or(is_undecided));
                guards().flatten().try_fold(is_open, |is_open, guard| Ok(is_open || eval.holds(guard)?))
            };
            if self.in_voice(pair, |vm| vm.eval().in_frame(grammar.slots, &[], has_words))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The values that a character could name in a slot. All know of what is declared, but not of what is spawned unseen.
    pub(super) fn known_values(&self, who: i64, shape: Shape, slot: usize) -> Vec<i64> {
        let (schema, roster, beliefs) = (&self.program.schema, &self.world.store.roster, self.beliefs(who));
        let types = shape.types(schema);
        let numbers = |low: i64, high: i64| (low..=high).map(|whole| whole * Number::ONE);
        match (types[slot], shape.matter) {
            (Type::Entity(kind), _) => {
                let heard_of = |&entity: &i64| {
                    let at = Statement {
                        shape: Shape::of(Matter::State(StateId::AT)),
                        cells: [entity, NONE].into(),
                    };
                    schema.states[StateId::AT].veil == Veil::Common || beliefs.answer(&at, Some(1)).is_some()
                };
                // One who has been removed can still be asked about, and leaving them out would give that away.
                let all = (0..roster.len() as i64).filter(|&entity| roster.is_a(entity, kind));
                all.filter(|entity| (*entity as usize) < roster.declared() || heard_of(entity)).collect()
            }
            (Type::Word(scale), _) => (0..schema.scales[scale].words.len() as i64).collect(),
            (Type::Number(_), _) if shape.dated && slot == types.len() - 1 => {
                let last = i64::from(self.world.context.turn) - 1;
                numbers((last - NUMBERS + 1).max(1), last).rev().collect()
            }
            (Type::Number(_), Matter::State(state)) => {
                let (low, high) = schema.states[state].range;
                let (low, high) = (-Number(-low).units(), Number(high).units());
                let (low, high) = if high - low < NUMBERS {
                    (low, high)
                } else {
                    (low.max(0).min(high), (low.max(0) + NUMBERS - 1).min(high))
                };
                numbers(low, high).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A subject's `prompt`, or its first wording with the gaps left open, such as "Who keeps …?". For telling, it is
    /// that of a line which fits a belief, as any other might give something away.
    pub(super) fn subject_label(&mut self, pair: Pair, subject: &'a Phrasing) -> Outcome<String> {
        let mut shown = subject;
        if subject.pattern.open.is_none()
            && let Some(belief) = self.tellable(pair, subject)?.first()
        {
            for line in self.siblings(subject) {
                shown = self.in_voice(pair, |vm| vm.in_line(line, belief, |_| Ok(line)))?.unwrap_or(shown);
            }
        }
        let replaced = self.program.translation.grammars.lines.get(&shown.grammar);
        let alternatives =
            &self.program.code.grammars[replaced.map_or(shown.grammar, |&(id, _)| id)].alternatives;
        let general =
            alternatives.iter().find(|alternative| alternative.guard.is_none()).or(alternatives.first());
        let outlined =
            || general.map(|alternative| outline(&alternative.text).replace("….", "…")).unwrap_or_default();
        Ok(shown.prompt.as_deref().map_or_else(outlined, String::from))
    }
}

fn outline(text: &Text) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Plain(plain) => plain.to_string(),
        Piece::OneOf(texts) => outline(&texts[0]),
        Piece::Either(_, texts) => outline(&texts[1]),
        _ => "…".into(),
    };
    match text {
        Text::Plain(plain) => plain.to_string(),
        Text::Pieces(pieces) => pieces.iter().map(piece).collect(),
        Text::Translated(both) => outline(&both.text),
    }
}
