//! The reverse indexes of a state that links entities.

use plotwright_dsl::ir::{NONE, Side};

use super::{Members, entry};

/// For each entity on one side, those on the other, in order, so that the lists depend only on the cells.
#[derive(Clone, Default)]
pub struct Relation {
    firsts: Vec<Members>,
    seconds: Vec<Members>,
}

impl Relation {
    #[inline]
    pub fn side(&self, side: Side, other: i64) -> &[u32] {
        self.lists(side).get(other as usize).map_or(&[], |list| list)
    }

    #[inline(always)]
    fn lists(&self, side: Side) -> &[Members] {
        if side == Side::First { &self.firsts } else { &self.seconds }
    }

    /// Whether a fact differs from its default, if that is quicker to tell from here than from a map.
    #[inline]
    pub fn is_linked(&self, first: i64, second: i64) -> Option<bool> {
        const FEW: usize = 8;
        let seconds = self.side(Side::Second, first);
        (seconds.len() <= FEW).then(|| seconds.iter().any(|&own| i64::from(own) == second))
    }

    #[inline(always)]
    pub fn prefetch(&self, side: Side, other: i64) {
        crate::prefetch::at(self.lists(side), other as usize);
    }

    /// Notes whether a connector's cell holds an entity. Its own column gives the other direction.
    pub fn hold(&mut self, first: i64, second: i64, held: bool) {
        if second != NONE {
            list(&mut self.firsts, second, first, held);
        }
    }

    /// Notes whether a fact holds.
    pub fn link(&mut self, first: i64, second: i64, linked: bool) {
        list(&mut self.firsts, second, first, linked);
        list(&mut self.seconds, first, second, linked);
    }
}

fn list(lists: &mut Vec<Members>, owner: i64, entity: i64, member: bool) {
    entry(lists, owner as u32).set(entity as u32, member);
}
