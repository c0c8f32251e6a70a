//! The draw by priority and weight, for scenes, interactions, options and wordings alike.

use crate::dice::Dice;

/// Candidates to be drawn one after another, without putting any back.
#[derive(Clone, Default)]
pub struct Lottery {
    lots: Vec<Lot>,
    heaviest: u64,
    /// Whether the weights differ.
    uneven: bool,
    /// Whether the lots are out of order of rising priority.
    unsorted: bool,
}

#[derive(Clone, Copy)]
pub struct Lot {
    /// What the caller knows the candidate by.
    pub index: u32,
    pub priority: i64,
    pub weight: u64,
}

impl Lot {
    /// A lot, unless its weight gives it no chance. Weights are capped so that their sum fits.
    #[inline]
    pub fn new(index: usize, priority: i64, weight: i64) -> Option<Self> {
        const HEAVIEST: i64 = 1 << 44;
        (weight > 0).then_some(Self { index: index as u32, priority, weight: weight.min(HEAVIEST) as u64 })
    }

    /// One try at a draw by weight that looks at a single lot. It may come to nothing.
    #[inline]
    pub fn guess(lots: &[Self], heaviest: u64, dice: &mut Dice) -> Option<usize> {
        let index = dice.index(lots.len());
        let weight = lots.get(index)?.weight;
        (weight == heaviest || dice.below(heaviest) < weight).then_some(index)
    }
}

impl Lottery {
    #[inline]
    pub fn clear(&mut self) {
        self.lots.clear();
        (self.heaviest, self.uneven, self.unsorted) = (0, false, false);
    }

    #[inline]
    pub fn enter(&mut self, lot: Option<Lot>) {
        let Some(lot) = lot else { return };
        if let Some(last) = self.lots.last() {
            self.uneven |= last.weight != lot.weight;
            self.unsorted |= last.priority > lot.priority;
        }
        self.heaviest = self.heaviest.max(lot.weight);
        self.lots.push(lot);
    }

    /// The lots of the highest priority.
    pub fn leaders(&mut self) -> &[Lot] {
        if std::mem::take(&mut self.unsorted) {
            self.lots.sort_by_key(|lot| lot.priority);
        }
        match &self.lots[..] {
            [first, .., last] if first.priority != last.priority => {
                &self.lots[self.lots.partition_point(|lot| lot.priority < last.priority)..]
            }
            all => all,
        }
    }

    /// Draws one of the highest priority by weight, and takes it out.
    pub fn draw(&mut self, dice: &mut Dice) -> Option<usize> {
        const GUESSES: usize = 8;
        let (heaviest, uneven) = (self.heaviest, self.uneven);
        let leaders = self.leaders();
        let count = leaders.len();
        let drawn = match count {
            0 => return None,
            _ if !uneven || count == 1 => dice.index(count),
            _ => (0..GUESSES.min(count / GUESSES))
                .find_map(|_| Lot::guess(leaders, heaviest, dice))
                .unwrap_or_else(|| by_weight(leaders, dice)),
        };
        Some(self.lots.swap_remove(self.lots.len() - count + drawn).index as usize)
    }

    /// Draws one that is not `shunned`, if there is any other of the same priority.
    pub fn draw_except(&mut self, shunned: i64, dice: &mut Dice) -> Option<usize> {
        let choice = self.leaders().len() > 1;
        self.draw(dice)
            .and_then(|drawn| if choice && drawn as i64 == shunned { self.draw(dice) } else { Some(drawn) })
    }
}

fn by_weight(lots: &[Lot], dice: &mut Dice) -> usize {
    let mut left = dice.below(lots.iter().fold(0, |sum, lot| lot.weight.saturating_add(sum)));
    lots.iter()
        .position(|lot| left.checked_sub(lot.weight).map(|rest| left = rest).is_none())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(lots: &[(i64, i64)]) -> Vec<f64> {
        let (mut dice, mut counts) = (Dice::new(1, 0), vec![0.0; lots.len()]);
        for _ in 0..20_000 {
            let mut lottery = Lottery::default();
            lots.iter()
                .enumerate()
                .for_each(|(index, &(priority, weight))| lottery.enter(Lot::new(index, priority, weight)));
            counts[lottery.draw(&mut dice).unwrap()] += 1.0 / 20_000.0;
        }
        counts
    }

    #[test]
    fn the_highest_priority_shares_the_draw_by_weight() {
        let shares = shares(&[(1, 3), (0, 100), (1, 1), (2, 0)]);
        assert!((shares[0] - 0.75).abs() < 0.01 && shares[1] == 0.0 && shares[3] == 0.0, "{shares:?}");
    }

    #[test]
    fn guessing_in_a_long_list_keeps_the_odds() {
        let mut lots = vec![(0, 1); 30];
        lots.extend([(0, 10), (0, 20)]);
        let shares = shares(&lots);
        assert!((shares[30] - 1.0 / 6.0).abs() < 0.01 && (shares[31] - 1.0 / 3.0).abs() < 0.01, "{shares:?}");
    }
}
