//! Solves `x = A x + B u` by pushing residuals along ties, in integers, touching only those whom the push reaches.
//!
//! Each row of `A` has the absolute sum `1 - self`, so the solution for any `u` is nowhere larger than the largest `u`.
//! Once every residual is under `self * tolerance`, then, what is still missing is nowhere over `tolerance`.

use std::collections::VecDeque;

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{KindId, NONE, StateId, Trait};
use smallvec::SmallVec;

use super::rounded;
use crate::eval::{Eval, View};
use crate::fault::Outcome;
use crate::prefetch;
use crate::store::Ties;

/// Amounts are held in millionths of a cell, so that rounding does not show.
const FINE: i64 = 1_000_000;
/// The tolerance that is always met, 0.0005, and that at which all six places are right.
const COARSE: i64 = 500 * FINE;
const EXACT: i64 = FINE / 100;
/// The tolerance is tightened for as long as no more ties than this have been looked at.
const SPARE_TIES: usize = 30_000;
/// The same for the characters reached, so that a crowd is not filled with changes too small to matter.
const SPARE_CHARACTERS: usize = 200;
/// Where the solution is not exact, changes under 0.00005 are left out.
const NEGLIGIBLE: i64 = 50;
/// Direct effects and `heeds` weights are cut to this, so that no product overflows.
const LARGEST: i64 = 1000 * Number::ONE;
const DEFAULT_SELF: i64 = Number::ONE * 6 / 10;
const LEAST_SELF: i64 = Number::ONE / 20;
/// The binary places of an entry of `A`.
const PLACES: u32 = 60;

/// The change to each character that direct effects come to. `reached` is spare room, all 0 before and after.
pub fn spread<'d>(
    eval: &mut Eval<impl View>,
    direct: impl Iterator<Item = &'d [i64; 2]>,
    reached: &mut Vec<u32>,
) -> Outcome<Vec<(i64, i64)>> {
    let (store, networks) = (eval.view.store(), &eval.program.schema.networks);
    reached.resize(store.roster.len().max(reached.len()), 0);
    let mut push = Push {
        networks: networks.iter().filter_map(|&id| Some((id, store.ties(id)?))).collect(),
        are_all_there: eval.view.is_truth()
            && store.roster.members(KindId::ENTITY).len() == store.roster.len(),
        eval,
        reached,
        nodes: Vec::new(),
        scales: Vec::new(),
        row: Vec::new(),
        ties: 0,
    };
    for &[who, amount] in direct {
        if let Some(node) = push.reach(who as u32)? {
            let node = &mut push.nodes[node];
            node.residual = (node.residual + amount.clamp(-LARGEST, LARGEST) * node.own)
                .clamp(-LARGEST * FINE, LARGEST * FINE);
        }
    }
    let mut tolerance = COARSE;
    push.settle(tolerance)?;
    while tolerance > EXACT && push.ties <= SPARE_TIES && push.nodes.len() <= SPARE_CHARACTERS {
        tolerance /= 4;
        push.settle(tolerance)?;
    }
    let least = if tolerance > EXACT { NEGLIGIBLE } else { 1 };
    push.nodes.iter().for_each(|node| push.reached[node.who as usize] = 0);
    let change = |node: &Node| (node.who.into(), rounded((node.moved + node.residual).into(), FINE.into()));
    Ok(push.nodes.iter().map(change).filter(|(_, change)| change.abs() >= least).collect())
}

struct Push<'p, 'a, 'v, V> {
    eval: &'p mut Eval<'a, 'v, V>,
    networks: Vec<(StateId, &'v Ties)>,
    /// Whether it is plain that no entity has been removed.
    are_all_there: bool,
    /// For each entity, 0 or else 1 more than its index in `nodes`.
    reached: &'p mut [u32],
    nodes: Vec<Node>,
    /// For each node and network, what turns a tie's weight into its share of an entry of `A`.
    scales: Vec<i128>,
    /// Room for one row of `A`.
    row: Vec<(u32, i64)>,
    /// How many ties have been pushed along.
    ties: usize,
}

/// A character that the push has reached.
struct Node {
    who: u32,
    /// Its `self` weight.
    own: i64,
    /// What it has passed on, and what it has yet to.
    moved: i64,
    residual: i64,
    queued: bool,
}

impl Node {
    /// Notes that it has to pass its residual on, and says whether that is news.
    #[inline]
    fn queues(&mut self, tolerance: i64) -> bool {
        let due = !self.queued && self.residual.saturating_abs() > tolerance * self.own / Number::ONE;
        self.queued |= due;
        due
    }
}

impl<'a, V: View> Push<'_, 'a, '_, V> {
    /// Pushes until no residual is over its share of the tolerance.
    fn settle(&mut self, tolerance: i64) -> Outcome<()> {
        let mut queue: VecDeque<_> =
            (0..self.nodes.len()).filter(|&node| self.nodes[node].queues(tolerance)).collect();
        while let Some(node) = queue.pop_front() {
            let node = &mut self.nodes[node];
            let (who, amount) = (node.who, std::mem::take(&mut node.residual));
            (node.moved, node.queued) = (node.moved + amount, false);
            let before = self.ties;
            self.prefetch_rows(who);
            for network in 0..self.networks.len() {
                let ties = self.networks[network].1.heeding(who);
                self.ties += ties.len();
                for &(hearer, weight) in ties {
                    let Some(hearer) = self.reach(hearer)? else { continue };
                    let share = self.scales[hearer * self.networks.len() + network] * i128::from(weight);
                    // Shares that nearly cancel may each be huge. They wrap round, and their sum is still right.
                    let (part, residual) =
                        (share.wrapping_mul(amount.into()) / (1 << PLACES), &mut self.nodes[hearer].residual);
                    *residual = residual.wrapping_add(part as i64);
                    if self.nodes[hearer].queues(tolerance) {
                        queue.push_back(hearer);
                    }
                }
            }
            self.eval.context.burn(1 + (self.ties - before) as i64 / 16)?;
        }
        Ok(())
    }

    /// Fetches the ties of those who heed a character and have yet to be reached.
    #[inline]
    fn prefetch_rows(&self, whom: u32) {
        let hearers =
            self.networks.iter().flat_map(|(_, ties)| ties.heeding(whom)).map(|&(hearer, _)| hearer);
        let rows = |hearer| self.networks.iter().map(move |&(_, ties)| (ties, hearer));
        let rows = hearers.filter(|&hearer| self.reached[hearer as usize] == 0).flat_map(rows);
        rows.clone().for_each(|(ties, hearer)| ties.prefetch(hearer));
        rows.for_each(|(ties, hearer)| prefetch::ends(ties.heeded_by(hearer)));
    }

    /// A character's node, unless it has been removed.
    #[inline]
    fn reach(&mut self, who: u32) -> Outcome<Option<usize>> {
        if self.reached[who as usize] == 0 && self.eval.exists(who.into()) {
            self.add_node(who)?;
        }
        Ok((self.reached[who as usize] as usize).checked_sub(1))
    }

    /// Works out a character's row of `A`.
    fn add_node(&mut self, who: u32) -> Outcome<()> {
        /// The binary places of a row before it is scaled to `1 - self`.
        const ROW_PLACES: u32 = 50;
        let (own, heeded) = self.heeds(who)?;
        let heeded_sum = i128::from(heeded.iter().map(|weight| weight.abs()).sum::<i64>().max(1));
        let first = self.scales.len();
        self.row.clear();
        for (&(_, ties), &heeded) in self.networks.iter().zip(&heeded) {
            let start = self.row.len();
            self.row.extend(ties.heeded_by(who).iter().map(|&(other, weight)| (other, weight.into())));
            if !self.are_all_there {
                self.row.extract_if(start.., |(other, _)| !self.eval.exists((*other).into())).for_each(drop);
            }
            let sum: i64 = self.row[start..].iter().map(|(_, weight)| weight.abs()).sum();
            let scale = (i128::from(heeded) << ROW_PLACES).checked_div(heeded_sum * i128::from(sum));
            let scale = scale.unwrap_or(0) as i64;
            self.row[start..].iter_mut().for_each(|(_, weight)| *weight *= scale);
            self.scales.push(scale.into());
        }
        self.eval.context.burn(1 + self.row.len() as i64 / 4)?;
        let unmerged: i64 = self.row.iter().map(|(_, entry)| entry.abs()).sum();
        let mut sum = unmerged;
        // Ties of opposite signs to one character, in different networks, cancel.
        if self.row.iter().any(|&(_, entry)| entry < 0) {
            self.row.sort_unstable_by_key(|&(other, _)| other);
            let entries = self.row.chunk_by(|a, b| a.0 == b.0);
            sum = entries.map(|parts| parts.iter().map(|(_, part)| part).sum::<i64>().abs()).sum();
        }
        let own = if sum <= unmerged >> 20 { Number::ONE } else { own };
        let stretch = (i128::from(Number::ONE - own) << PLACES) / i128::from(Number::ONE);
        for scale in &mut self.scales[first..] {
            *scale = (*scale * stretch).checked_div(sum.into()).unwrap_or(0);
        }
        self.nodes.push(Node { who, own, moved: 0, residual: 0, queued: false });
        self.reached[who as usize] = self.nodes.len() as u32;
        Ok(())
    }

    /// A character's `self` weight, and its weight for each network. Each comes from the first line that gives it.
    fn heeds(&mut self, who: u32) -> Outcome<(i64, SmallVec<[i64; 8]>)> {
        let (mut own, mut heeded) = (NONE, SmallVec::<[i64; 8]>::from_elem(NONE, self.networks.len()));
        let select = |quirk: &'a Trait| if let Trait::Heeds(weights) = quirk { Some(weights) } else { None };
        self.eval.traits(who.into(), select, |eval, weights| {
            for (network, weight) in weights {
                let index = self.networks.iter().position(|&(id, _)| Some(id) == *network);
                let kept = index.map_or(&mut own, |index| &mut heeded[index]);
                if *kept == NONE {
                    *kept = eval.value(weight)?;
                }
            }
            Ok(None::<()>)
        })?;
        let unnamed = if heeded.iter().all(|&weight| weight == NONE) { Number::ONE } else { 0 };
        for weight in &mut heeded {
            *weight = if *weight == NONE { unnamed } else { (*weight).clamp(-LARGEST, LARGEST) };
        }
        Ok((if own == NONE { DEFAULT_SELF } else { own.clamp(LEAST_SELF, Number::ONE) }, heeded))
    }
}
