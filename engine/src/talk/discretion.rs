//! What a character answers by itself, and what it keeps back.

use plotwright_dsl::ir::{Discretion, Matter, NONE, Regard, Schema, Shape, Trait};

use super::{Pair, Query, Reply};
use crate::fault::Outcome;
use crate::mind::{Belief, Statement};
use crate::vm::Vm;

impl<'a> Vm<'a> {
    /// A lie if the speaker has one; else a refusal if it is secret or he dislikes her; else his best belief.
    pub(super) fn reply(&mut self, pair: Pair, query: &Query) -> Outcome<Reply> {
        let answer = self.beliefs(pair.speaker).answer(&query.statement, query.open);
        let truth = answer.as_ref().map(|(statement, _)| Query { statement: statement.clone(), open: None });
        for query in std::iter::once(query).chain(&truth) {
            if let Some((lie, belief)) = self.lie(pair, query)? {
                return Ok(Reply::Tells(lie, belief));
            }
        }
        let mut refuses = self.is_disliked(pair)?;
        for query in std::iter::once(query).chain(&truth) {
            refuses = refuses || self.is_secret(pair, query)?;
        }
        Ok(if refuses {
            Reply::Refuses
        } else {
            answer.map_or(Reply::Ignorant, |(statement, belief)| Reply::Tells(statement, belief))
        })
    }

    /// Whether the speaker dislikes the listener.
    pub(super) fn is_disliked(&mut self, pair: Pair) -> Outcome<bool> {
        let Some(dislikes) = self.program.code.regards[Regard::Disliked as usize] else { return Ok(false) };
        Ok(self.eval().call(dislikes, &[pair.speaker, pair.listener])? > 0)
    }

    /// Whether the speaker keeps this from the listener, whoever's belief it is put as.
    pub(super) fn is_secret(&mut self, pair: Pair, query: &Query) -> Outcome<bool> {
        let (schema, Query { statement, open }) = (&self.program.schema, query);
        let select = |quirk: &'a Trait| {
            if let Trait::Secret(secret) = quirk
                && is_about(secret.pattern.shape, statement.shape)
            {
                Some(&**secret)
            } else {
                None
            }
        };
        let found = self.in_voice(pair, |vm| {
            vm.eval().traits(pair.speaker, select, |eval, Discretion { pattern, applies }| {
                let slots = shared_slots(pattern.shape, statement, schema, true);
                // With an argument open, it is the answer that shows whether this is the secret.
                let subject_open = slots
                    .iter()
                    .any(|&(_, own)| Some(own) == *open && Some(own) != value_slot(statement, schema));
                let cells = slots
                    .iter()
                    .filter(|&&(_, own)| Some(own) != *open)
                    .map(|&(slot, own)| (slot, statement.cells[own]));
                Ok((!subject_open && eval.fit(pattern, cells)? && eval.holds(applies)?).then_some(()))
            })
        });
        Ok(found?.is_some())
    }

    /// The lie that the speaker has for the listener on this subject.
    pub(super) fn lie(&mut self, pair: Pair, query: &Query) -> Outcome<Option<(Statement, Belief)>> {
        Ok(self.cover_story(pair, query)?.map(|lie| (lie, self.outright(pair.speaker))))
    }

    /// A lie on this very subject, or else one that the truth about it would give away.
    fn cover_story(&mut self, pair: Pair, query: &Query) -> Outcome<Option<Statement>> {
        if let Some(lie) = self.find_lie(pair, query, |_| true)? {
            return Ok(Some(lie));
        }
        let (Statement { shape, cells }, open) = (&query.statement, query.open);
        let is_own = cells.first() == Some(&pair.speaker) && open != Some(0);
        match (shape.matter, shape.depth) {
            (Matter::Knows(_), 1) | (Matter::State(_), 0) => Ok(None),
            // He claims to believe his lie.
            (_, 1..) if is_own => {
                let statement =
                    Statement { shape: Shape { depth: shape.depth - 1, ..*shape }, cells: cells[1..].into() };
                let lie = self.cover_story(pair, &Query { statement, open: open.map(|open| open - 1) })?;
                Ok(lie.map(|lie| lie.within(pair.speaker)))
            }
            // To say when a deed was done is to say that it was.
            (Matter::Did(_), 0) if shape.dated => {
                let cells = &cells[..cells.len() - 1];
                let statement = Statement { shape: Shape { dated: false, ..*shape }, cells: cells.into() };
                self.cover_story(pair, &Query { statement, open: open.filter(|&open| open < cells.len()) })
            }
            // One who lays a deed or an aim on another does not own to it.
            (_, 0) if is_own && open.is_none() => {
                self.find_lie(pair, &Query { open: Some(0), ..query.clone() }, |lie| lie.holds)
            }
            _ => Ok(None),
        }
    }

    /// The first of the speaker's lies for the listener that answers a question, and has a shape that `suits`.
    fn find_lie(
        &mut self,
        pair: Pair,
        query: &Query,
        suits: impl Fn(Shape) -> bool,
    ) -> Outcome<Option<Statement>> {
        let (schema, Query { statement, open }) = (&self.program.schema, query);
        let rivals = |shape: Shape| {
            suits(shape)
                && (shape.matter, shape.depth, shape.dated)
                    == (statement.shape.matter, statement.shape.depth, statement.shape.dated)
        };
        let select = |quirk: &'a Trait| {
            if let Trait::Lies(lie) = quirk
                && rivals(lie.pattern.shape)
            {
                Some(&**lie)
            } else {
                None
            }
        };
        self.in_voice(pair, |vm| {
            vm.eval().traits(pair.speaker, select, |eval, Discretion { pattern, applies }| {
                // Asked who has some value, he can lie only with that value. Asked the value, any will do.
                let asks_value = open.is_none() || *open == value_slot(statement, schema);
                let slots = shared_slots(pattern.shape, statement, schema, !asks_value)
                    .into_iter()
                    .chain((0..statement.shape.depth.into()).map(|mind| (mind, mind)));
                let slots: Vec<_> = slots
                    .filter(|&(_, own)| Some(own) != *open)
                    .map(|(slot, own)| (slot, statement.cells[own]))
                    .collect();
                if !eval.fit(pattern, slots.iter().copied())? || !eval.holds(applies)? {
                    return Ok(None);
                }
                let lie = eval.statement(pattern)?;
                let whole = lie.cells.iter().enumerate().all(|(slot, &cell)| {
                    cell != NONE
                        || Some(slot) == value_slot(&lie, schema)
                            && pattern.binds.iter().all(|bind| bind.0 != slot)
                });
                Ok(whole.then_some(lie))
            })
        })
    }
}

/// Whether a secret's pattern and a statement are about the same state, action or goal.
fn is_about(secret: Shape, statement: Shape) -> bool {
    let subject = |matter| if let Matter::Knows(state) = matter { Matter::State(state) } else { matter };
    subject(secret.matter) == subject(statement.matter) && (statement.dated || !secret.dated)
}

pub(super) fn value_slot(statement: &Statement, schema: &Schema) -> Option<usize> {
    statement.shape.value(schema).map(|_| statement.cells.len() - 1 - usize::from(statement.shape.dated))
}

/// The arguments, turn and perhaps value that a pattern and a statement both have, as their slot in each.
fn shared_slots(
    pattern: Shape,
    statement: &Statement,
    schema: &Schema,
    with_value: bool,
) -> Vec<(usize, usize)> {
    let slots = pattern.types(schema).len();
    let (first, own_first) = (usize::from(pattern.depth), usize::from(statement.shape.depth));
    let args = slots - first - usize::from(pattern.value(schema).is_some()) - usize::from(pattern.dated);
    let mut shared: Vec<_> =
        (0..args.min(statement.args(schema).len())).map(|arg| (first + arg, own_first + arg)).collect();
    shared.extend(
        pattern
            .value(schema)
            .and(value_slot(statement, schema))
            .filter(|_| with_value)
            .map(|own| (first + args, own)),
    );
    shared.extend((pattern.dated && statement.shape.dated).then(|| (slots - 1, statement.cells.len() - 1)));
    shared
}
