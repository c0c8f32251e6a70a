//! Conditions about beliefs, and conditions judged by them.

use std::cell::RefCell;

use plotwright_dsl::ir::{self, BeliefTest, Expr, Matter, NONE, Shape, Side, StateId, Veil};

use super::{Belief, Beliefs, Statement};
use crate::eval::{Eval, View};
use crate::fault::Outcome;
use crate::store::{Key, Store};

/// Reading a belief counts as this much work, and one that takes a search of the past as that much.
const BELIEF_FUEL: i64 = 10;
const RECALL_FUEL: i64 = 50;

/// A view that notes which cells that are not common knowledge are read through it.
pub struct Noting<'v, V> {
    view: &'v V,
    states: &'v [ir::State],
    cells: RefCell<Vec<(StateId, Key)>>,
}

impl<'a, 'v, V: View> Eval<'a, 'v, V> {
    /// Works out a statement's slots. One that is open is `none`.
    pub fn statement(&mut self, statement: &ir::Statement) -> Outcome<Statement> {
        Ok(Statement { shape: statement.shape, cells: self.key(&statement.slots)? })
    }

    /// A character's beliefs. Within another's view, they are what that one thinks them to be.
    #[inline]
    pub fn beliefs(&self, who: i64) -> Beliefs<'v>
    where
        'a: 'v,
    {
        let view = self.view;
        Beliefs::through(self.program, view.store(), view.believers(), who, self.context.asides)
    }

    /// Works in the same frame, by a character's beliefs.
    #[inline]
    pub fn supposing<T>(&mut self, who: i64, work: impl FnOnce(&mut Eval<'a, '_, Beliefs>) -> T) -> T {
        let view = self.view;
        let beliefs =
            Beliefs::through(self.program, view.store(), view.believers(), who, self.context.asides);
        work(&mut self.over(&beliefs))
    }

    /// Works out `believes`, `knows`, `certainty` or `source`, from the believer and the statement's slots.
    pub fn belief(&mut self, test: BeliefTest, shape: Shape, args: &[Expr]) -> Outcome<i64> {
        let recalls = shape.depth > 0 || matches!(shape.matter, Matter::Did(_));
        self.context.burn(if recalls { RECALL_FUEL } else { BELIEF_FUEL })?;
        let (who, cells) = (self.value(&args[0])?, self.key(&args[1..])?);
        // A plan may foresee that someone comes to know a thing.
        if let Some(knowledge) = shape.knowledge(&self.program.schema)
            && !self.view.believers().is_empty()
        {
            let key: Key = std::iter::once(who).chain(cells).collect();
            return Ok(if key.contains(&NONE) { 0 } else { self.view.get(knowledge, &key) });
        }
        self.view.consult(who, Some((shape, &cells)));
        let (beliefs, statement) = (self.beliefs(who), Statement { shape, cells });
        Ok(match test {
            BeliefTest::Held => beliefs.belief(&statement).is_some().into(),
            BeliefTest::Certainty => beliefs.support(&statement).map_or(0, |belief| belief.certainty),
            BeliefTest::Source => beliefs.support(&statement).map_or(NONE, |belief| belief.source),
        })
    }

    /// A condition or other value by a character's beliefs. One that she has no value for is read as anywhere else.
    pub fn supposes(&mut self, [who, value]: &[Expr; 2]) -> Outcome<i64> {
        self.context.burn(BELIEF_FUEL)?;
        let who = self.value(who)?;
        self.view.consult(who, None);
        match if who == NONE { 0 } else { self.supposing(who, |eval| eval.value(value))? } {
            NONE => self.value(value),
            believed => Ok(believed),
        }
    }

    /// Whether a value is more than the `none` that stands for having no idea.
    pub fn is_sure(&mut self, value: &Expr) -> Outcome<bool> {
        let doubts = self.view.doubts();
        Ok(self.view.believers().is_empty() || self.value(value)? != NONE || self.view.doubts() == doubts)
    }

    /// The beliefs of a character that a condition reads.
    pub fn beliefs_read(&mut self, who: i64, condition: &Expr) -> Outcome<Vec<(Statement, Belief)>> {
        self.supposing(who, |eval| {
            let (cells, schema) = (eval.private_reads(condition)?, &eval.program.schema);
            let held = |(state, key): (StateId, Key)| {
                let best = eval.view.cell(state, &key)?;
                Some((Statement::of_cell(state, &key, best.value, true, schema), best.belief))
            };
            Ok(cells.into_iter().filter_map(held).collect())
        })
    }

    /// The `seen` and `hidden` cells that a condition reads, in the order of their last readings.
    pub(super) fn private_reads(&mut self, condition: &Expr) -> Outcome<Vec<(StateId, Key)>> {
        let noting =
            Noting { view: self.view, states: &self.program.schema.states, cells: RefCell::default() };
        self.over(&noting).holds(condition)?;
        let (mut cells, mut met) = (noting.cells.into_inner(), rustc_hash::FxHashSet::default());
        cells.reverse();
        cells.retain(|cell| met.insert(cell.clone()));
        cells.reverse();
        Ok(cells)
    }
}

impl<V: View> View for Noting<'_, V> {
    fn store(&self) -> &Store {
        self.view.store()
    }

    fn get(&self, state: StateId, key: &[i64]) -> i64 {
        if matches!(self.states[state.index()].veil, Veil::Seen(_) | Veil::Hidden) {
            self.cells.borrow_mut().push((state, Key::from_slice(key)));
        }
        self.view.get(state, key)
    }

    fn related(&self, state: StateId, side: Side, other: i64) -> Option<&[u32]> {
        self.view.related(state, side, other)
    }

    fn believers(&self) -> &[i64] {
        self.view.believers()
    }

    fn doubts(&self) -> u32 {
        self.view.doubts()
    }
}
