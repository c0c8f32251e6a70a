//! Lists by entity, and lists of entities.

use std::ops::Deref;

/// Entities, in order. Taking one out moves those on its shorter side, so a crowd can leave by order of name.
#[derive(Clone, Default)]
#[repr(align(32))]
pub struct Members {
    entities: Vec<u32>,
    /// How many at the start are left over.
    gap: usize,
}

impl Members {
    /// Adds an entity, or takes it out.
    pub fn set(&mut self, entity: u32, member: bool) {
        /// Moving so few costs less than a gap does.
        const FEW: usize = 256;
        let gap = self.gap;
        match (place_of(self, &entity), member) {
            (Err(at), true) => self.entities.insert(gap + at, entity),
            (Ok(at), false) if 2 * at + FEW > self.len() => _ = self.entities.remove(gap + at),
            (Ok(at), false) => {
                self.entities.copy_within(gap..gap + at, gap + 1);
                self.gap += 1;
                if self.gap > self.len() {
                    self.entities.drain(..std::mem::take(&mut self.gap));
                }
            }
            _ => {}
        }
    }
}

impl Deref for Members {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.entities[self.gap..]
    }
}

/// The entry of an entity in a list that grows as it is written.
#[inline(always)]
pub fn entry<T: Default>(list: &mut Vec<T>, entity: u32) -> &mut T {
    #[cold]
    fn grow<T: Default>(list: &mut Vec<T>, length: usize) {
        list.resize_with(length, T::default);
    }
    if list.len() <= entity as usize {
        grow(list, entity as usize + 1);
    }
    &mut list[entity as usize]
}

/// Adds an item to a sorted list, or takes it out.
pub fn set_member<T: Ord>(list: &mut Vec<T>, item: T, member: bool) {
    match (place_of(list, &item), member) {
        (Err(at), true) => list.insert(at, item),
        (Ok(at), false) => drop(list.remove(at)),
        _ => {}
    }
}

/// Where an item is in a sorted list, or else belongs. Most are added at the end.
#[inline]
fn place_of<T: Ord>(list: &[T], item: &T) -> Result<usize, usize> {
    if list.last().is_none_or(|last| last < item) { Err(list.len()) } else { list.binary_search(item) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::dice::Dice;

    #[test]
    fn members_agree_with_a_set() {
        let (mut members, mut set, mut dice) = (Members::default(), BTreeSet::new(), Dice::new(1, 0));
        let arrivals = (0..2000).map(|entity| (entity, true));
        let churn = (0..4000).map(|turn| (turn / 3 + dice.below(200) as u32, dice.below(5) == 0));
        let mut gaps = BTreeSet::new();
        for (entity, member) in arrivals.chain(churn) {
            members.set(entity, member);
            _ = if member { set.insert(entity) } else { set.remove(&entity) };
            assert_eq!((members.len(), members.first()), (set.len(), set.first()));
            gaps.insert(members.gap);
        }
        assert!(members.iter().eq(&set) && gaps.len() > 500);
    }
}
