//! Many short lists in one buffer.

/// Lists numbered from 0 and stored end to end, so that refilling them allocates nothing.
#[derive(Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Appends a list and gives its number.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) -> u32 {
        if self.starts.is_empty() {
            self.starts.push(0);
        }
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
        self.starts.len() as u32 - 2
    }

    /// The list with this number.
    #[inline]
    pub fn get(&self, list: u32) -> &[T] {
        let list = list as usize;
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    /// Replaces everything by `count` lists, filled from pairs of a list's number and an item.
    pub fn group(&mut self, count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) {
        self.clear();
        self.starts.resize(count + 2, 0);
        pairs.clone().for_each(|(list, _)| self.starts[list as usize + 2] += 1);
        for list in 2..count + 2 {
            self.starts[list] += self.starts[list - 1];
        }
        self.items.resize(self.starts[count + 1] as usize, T::default());
        pairs.for_each(|(list, item)| {
            let next = &mut self.starts[list as usize + 1];
            self.items[*next as usize] = item;
            *next += 1;
        });
        self.starts.pop();
    }

    /// Forgets every list and keeps the memory.
    pub fn clear(&mut self) {
        self.starts.clear();
        self.items.clear();
    }

    /// How many items all the lists hold.
    pub fn total(&self) -> usize {
        self.items.len()
    }
}
