//! Which of a pool's candidates its gates let through now. A write to a narrow cell marks only those that read it.

use plotwright_dsl::ir::StateId;
use rustc_hash::FxHashMap;

use super::pool::{Asking, Input, Pool};
use crate::store::{Key, Store};

/// The sieves of one session. They follow from the store, so they change no outcome and are never saved.
#[derive(Default)]
pub struct Sieves {
    sieves: Vec<Option<Sieve>>,
    /// For each cell, the pools and narrow cells that are it. One that depends on the lead has an empty key.
    readers: FxHashMap<(StateId, Key), Vec<(u32, u32)>>,
}

struct Sieve {
    /// What each wide cell held when it was last read, and where its row for that starts.
    rows: Vec<(Option<i64>, usize)>,
    /// What each narrow cell held when it was last read.
    seen: Vec<Option<i64>>,
    /// How many of each candidate's narrow gates are shut.
    shut: Vec<u8>,
    /// A bit for each candidate with none shut.
    open: Vec<u64>,
    /// The narrow cells to be read again, and whether each is among them.
    stale: Vec<u32>,
    is_stale: Vec<bool>,
    /// The lead that it was last read for, and the narrow cells that depend on that.
    lead: Option<i64>,
    led: Vec<u32>,
}

impl Sieves {
    /// Notes that a cell has changed.
    #[inline]
    pub fn touch(&mut self, state: StateId, key: &Key) {
        if !self.readers.is_empty() {
            self.spoil_readers(state, key);
        }
    }

    fn spoil_readers(&mut self, state: StateId, key: &Key) {
        for cell in [(state, key.clone()), (state, Key::new())] {
            for &(pool, narrow) in self.readers.get(&cell).into_iter().flatten() {
                self.sieves[pool as usize].iter_mut().for_each(|sieve| sieve.spoil(narrow));
            }
        }
    }

    /// Reads the cells that a pool's gates test. All touches must have been noted.
    #[inline]
    pub fn refresh(&mut self, pool: &Pool, store: &mut Store, asking: Asking) {
        if self.sieves.len() <= pool.id {
            self.sieves.resize_with(pool.id + 1, || None);
        }
        let sieve = self.sieves[pool.id].get_or_insert_with(|| Sieve::new(pool, store, &mut self.readers));
        sieve.refresh(pool, store, asking);
    }

    /// Whether a refreshed pool's gates may let one candidate through.
    #[inline]
    pub fn passes(&self, pool: &Pool, index: usize) -> bool {
        let Some(sieve) = &self.sieves[pool.id] else { return false };
        let (mut tested, mut open) = (pool.tested[index], sieve.open[index / 64]);
        while tested != 0 {
            let wide = tested.trailing_zeros() as usize;
            open &= pool.wide[wide].rows[sieve.rows[wide].1 + index / 64];
            tested &= tested - 1;
        }
        open >> (index % 64) & 1 != 0
    }

    /// Sets `open` to a bit for each candidate that a refreshed pool's gates may let through.
    #[inline]
    pub fn sift(&self, pool: &Pool, open: &mut Vec<u64>) {
        let Some(sieve) = &self.sieves[pool.id] else { return open.clear() };
        open.clear();
        open.extend(sieve.open.iter());
        for (wide, &(_, row)) in pool.wide.iter().zip(&sieve.rows) {
            open.iter_mut().zip(&wide.rows[row..]).for_each(|(word, allowed)| *word &= allowed);
        }
    }
}

impl Sieve {
    #[cold]
    fn new(pool: &Pool, store: &mut Store, readers: &mut FxHashMap<(StateId, Key), Vec<(u32, u32)>>) -> Self {
        let (cells, entries) = (pool.narrow.len(), pool.entries.len());
        let mut led = Vec::new();
        for (narrow, (input, _)) in pool.narrow.iter().enumerate() {
            let Input::Cell(probe) = &pool.inputs[*input as usize] else { continue };
            let key = probe.args.iter().copied().collect::<Option<Key>>();
            led.extend(key.is_none().then_some(narrow as u32));
            readers
                .entry((probe.state, key.unwrap_or_default()))
                .or_default()
                .push((pool.id as u32, narrow as u32));
            store.watch_some(probe.state, probe.args.first().copied().flatten());
        }
        let open = (0..pool.words()).map(|word| u64::MAX >> (64 - (entries - word * 64).min(64))).collect();
        let rows = pool.wide.iter().map(|wide| (None, wide.row(None, pool.words()))).collect();
        Self {
            rows,
            seen: vec![None; cells],
            shut: vec![0; entries],
            open,
            stale: (0..cells as u32).collect(),
            is_stale: vec![true; cells],
            lead: None,
            led,
        }
    }

    fn spoil(&mut self, narrow: u32) {
        if !std::mem::replace(&mut self.is_stale[narrow as usize], true) {
            self.stale.push(narrow);
        }
    }

    #[inline]
    fn refresh(&mut self, pool: &Pool, store: &Store, asking: Asking) {
        for (wide, (seen, row)) in pool.wide.iter().zip(&mut self.rows) {
            let now = wide.read(pool, store, asking);
            if std::mem::replace(seen, now) != now {
                *row = wide.row(now, pool.words());
            }
        }
        if !pool.narrow.is_empty() {
            self.refresh_narrow(pool, store, asking);
        }
    }

    #[inline(never)]
    fn refresh_narrow(&mut self, pool: &Pool, store: &Store, asking: Asking) {
        if std::mem::replace(&mut self.lead, asking.lead) != asking.lead {
            (0..self.led.len()).for_each(|index| self.spoil(self.led[index]));
        }
        while let Some(narrow) = self.stale.pop().map(|narrow| narrow as usize) {
            self.is_stale[narrow] = false;
            let (input, testers) = &pool.narrow[narrow];
            let now = pool.inputs[*input as usize].read(store, asking);
            let before = std::mem::replace(&mut self.seen[narrow], now);
            for &(entry, test) in testers.iter().filter(|_| before != now) {
                let (shut, bit) = (&mut self.shut[entry as usize], 1 << (entry % 64));
                *shut = *shut + u8::from(test.passes(before)) - u8::from(test.passes(now));
                let word = &mut self.open[entry as usize / 64];
                *word = if *shut == 0 { *word | bit } else { *word & !bit };
            }
        }
    }
}
