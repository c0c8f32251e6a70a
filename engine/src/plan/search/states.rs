//! The set of states that a search has met.

/// States of one width, stored end to end and numbered in the order met.
#[derive(Debug, Default)]
pub struct States {
    width: usize,
    count: usize,
    words: Vec<u64>,
    /// Open addressing; each slot has the top half of a hash above a state's number plus one.
    slots: Vec<u64>,
    spare: Vec<u64>,
}

const TOP: u64 = u64::MAX << 32;

impl States {
    /// Forgets every state, in a time that does not depend on how many there were.
    pub fn reset(&mut self, width: usize) {
        (self.width, self.count) = (width, 0);
        self.words.clear();
        self.slots.clear();
        self.slots.resize(256, 0);
    }

    /// The state with this number.
    #[inline]
    pub fn get(&self, number: u32) -> &[u64] {
        &self.words[number as usize * self.width..][..self.width]
    }

    /// A state's number, which is the next unused one if the state is new.
    #[inline]
    pub fn insert(&mut self, state: &[u64]) -> u32 {
        let hash = state.iter().fold(0, |hash: u64, word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        }) & TOP;
        let mut at = self.home(hash);
        while self.slots[at] != 0 {
            let number = self.slots[at] as u32 - 1;
            if self.slots[at] & TOP == hash && self.get(number).iter().zip(state).all(|(a, b)| a == b) {
                return number;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.count += 1;
        self.slots[at] = hash | self.count as u64;
        self.words.extend(state.iter().copied());
        if self.count * 2 > self.slots.len() {
            self.grow();
        }
        self.count as u32 - 1
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[cold]
    fn grow(&mut self) {
        self.spare.clear();
        self.spare.extend(self.slots.iter().filter(|&&slot| slot != 0));
        let size = self.slots.len() * 4;
        self.slots.clear();
        self.slots.resize(size, 0);
        for &slot in &self.spare {
            let mut at = self.home(slot);
            while self.slots[at] != 0 {
                at = (at + 1) & (size - 1);
            }
            self.slots[at] = slot;
        }
    }
}
