//! The index of a network, which holds the weights too, so that a sway looks no cell up.

/// Someone at the other end of a tie, and its weight in millionths.
type Tie = (u32, i32);

/// The ties that are not 0, from both ends and in order, so that the lists depend only on the cells.
#[derive(Clone, Default)]
pub struct Ties {
    heeded: Vec<Vec<Tie>>,
    heeding: Vec<Vec<Tie>>,
}

impl Ties {
    /// Those whom a character heeds.
    #[inline]
    pub fn heeded_by(&self, who: u32) -> &[Tie] {
        self.heeded.get(who as usize).map_or(&[], |ties| ties)
    }

    #[inline(always)]
    pub fn prefetch(&self, who: u32) {
        self.heeded.get(who as usize).into_iter().for_each(crate::prefetch::across);
    }

    /// Those who heed a character.
    #[inline]
    pub fn heeding(&self, whom: u32) -> &[Tie] {
        self.heeding.get(whom as usize).map_or(&[], |ties| ties)
    }

    pub(super) fn set(&mut self, who: i64, whom: i64, weight: i64) {
        list(&mut self.heeded, who as usize, (whom as u32, weight as i32));
        list(&mut self.heeding, whom as usize, (who as u32, weight as i32));
    }
}

fn list(lists: &mut Vec<Vec<Tie>>, owner: usize, tie: Tie) {
    let list = super::entry(lists, owner as u32);
    match (list.binary_search_by_key(&tie.0, |&(other, _)| other), tie.1) {
        (Ok(at), 0) => drop(list.remove(at)),
        (Ok(at), _) => list[at] = tie,
        (Err(_), 0) => {}
        (Err(at), _) => list.insert(at, tie),
    }
}
