//! What the evaluator reads through.

use plotwright_dsl::base::limits;
use plotwright_dsl::ir::{KindId, NONE, Role, Shape, Side, StateId};

use crate::store::Store;

/// A state of the world: the truth, or the truth as something else has it.
pub trait View {
    /// The truth beneath it, for what no view changes: the entities' kinds and the goals that they have been given.
    fn store(&self) -> &Store;

    /// One cell. No part of the key is `none`.
    fn get(&self, state: StateId, key: &[i64]) -> i64;

    /// The same, for a state that is known to be common knowledge.
    #[inline(always)]
    fn get_common(&self, state: StateId, key: &[i64]) -> i64 {
        self.get(state, key)
    }

    /// The entities of a kind, in order. The list may include some that the view has removed.
    #[inline]
    fn members(&self, kind: KindId) -> &[u32] {
        self.store().roster.members(kind)
    }

    /// The entities on one side of a relation, in order, or a longer list that includes them. With `None`, the
    /// evaluator looks at all of a kind.
    fn related(&self, state: StateId, side: Side, other: i64) -> Option<&[u32]>;

    /// Whether a state's cells are the store's for every view of this sort, as common knowledge is.
    #[inline]
    fn is_common(&self, _state: StateId) -> bool {
        true
    }

    /// A number that differs whenever a cell of a state may. It must be overridden along with `is_common`.
    #[inline]
    fn stamp(&self, state: StateId) -> u64 {
        self.store().changes(state)
    }

    /// Whether it is the store itself, so that the store's spatial index holds for it.
    #[inline]
    fn is_truth(&self) -> bool {
        false
    }

    /// How many match a selector, if it has kept count. For an `any`, 1 may stand for more.
    #[inline]
    fn counted(&self, _selector: &Role) -> Option<i64> {
        None
    }

    /// Hears that a character's beliefs are read, which does not go through `get`: one statement, or else any cells.
    #[inline]
    fn consult(&self, _who: i64, _statement: Option<(Shape, &[i64])>) {}

    /// Whose beliefs it shows, outermost first. The truth is nobody's.
    #[inline]
    fn believers(&self) -> &[i64] {
        &[]
    }

    /// A number that goes up whenever a cell is read that they have no belief about.
    #[inline]
    fn doubts(&self) -> u32 {
        0
    }
}

impl View for Store {
    #[inline]
    fn store(&self) -> &Store {
        self
    }

    #[inline]
    fn is_truth(&self) -> bool {
        true
    }

    #[inline(always)]
    fn get(&self, state: StateId, key: &[i64]) -> i64 {
        self.get(state, key)
    }

    #[inline]
    fn related(&self, state: StateId, side: Side, other: i64) -> Option<&[u32]> {
        self.related(state, side, other)
    }
}

/// An entity, its holder, and so on. Things may hold one another in a circle, so the way out is cut short.
#[inline]
pub fn outwards(view: &impl View, entity: i64) -> impl Iterator<Item = i64> {
    let some = |entity| (entity != NONE).then_some(entity);
    std::iter::successors(some(entity), move |&held| some(view.get(StateId::AT, &[held])))
        .take(limits::NESTING)
}
