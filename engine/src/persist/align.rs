//! Matches the steps of a unit before an edit with those after it.
//!
//! Lines that are unchanged and unique match wherever they have moved to. A block's head then matches by what is in its
//! block, and what is left matches by its neighbours: in order, between the same matched lines, and of the same sort.

use plotwright_dsl::Program;
use plotwright_dsl::ir::{Pc, UnitId};
use rustc_hash::FxHashMap;

use super::format::Line;
use super::names::{find_unit, unit_name};

/// The lines of a unit's steps.
pub fn lines(program: &Program, unit: UnitId) -> Vec<Line> {
    let (code, steps) = (&program.code, &program.code.units[unit].steps);
    let line = |pc: Pc| {
        Line(
            code.steps[pc].op.letter(),
            code.outline[pc].parent.map(|parent| parent.index() - steps.start.index()),
            code.outline[pc].hash,
        )
    };
    (steps.start.0..steps.end.0).map(Pc).map(line).collect()
}

/// The step of one program that a step of another has become.
pub fn carry_step(step: Pc, from: &Program, to: &Program) -> Option<Pc> {
    let old = from.code.outline[step].unit;
    let new = find_unit(to, &unit_name(from, old))?;
    let line =
        align(&lines(from, old), &lines(to, new))[step.index() - from.code.units[old].steps.start.index()]?;
    Some(Pc::at(to.code.units[new].steps.start.index() + line))
}

/// For each old line, the new one that it has become.
pub fn align(old: &[Line], new: &[Line]) -> Vec<Option<usize>> {
    if old == new {
        return (0..old.len()).map(Some).collect();
    }
    let mut pairs = Pairs { old, new, forward: vec![None; old.len()], taken: vec![false; new.len()] };
    pairs.match_unique();
    pairs.match_heads();
    let (old_blocks, new_blocks) = (blocks(old), blocks(new));
    // Block 0 is the unit's own, and a line comes before its block, so its match is known by then.
    for (block, children) in old_blocks.iter().enumerate().filter(|(_, children)| !children.is_empty()) {
        let Some(other) =
            block.checked_sub(1).map_or(Some(0), |head| pairs.forward[head].map(|head| head + 1))
        else {
            continue;
        };
        pairs.match_between(children, &new_blocks[other], |a, b| (a.0, a.2) == (b.0, b.2));
        pairs.match_between(children, &new_blocks[other], |a, b| a.0 == b.0);
    }
    pairs.forward
}

/// The lines of the unit's own block, and then those in each line's block.
pub fn blocks(lines: &[Line]) -> Vec<Vec<usize>> {
    let mut blocks = vec![Vec::new(); lines.len() + 1];
    lines
        .iter()
        .enumerate()
        .for_each(|(index, line)| blocks[line.1.map_or(0, |parent| parent + 1)].push(index));
    blocks
}

struct Pairs<'a> {
    old: &'a [Line],
    new: &'a [Line],
    forward: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Pairs<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        (self.forward[old], self.taken[new]) = (Some(new), true);
    }

    fn match_unique(&mut self) {
        let unique = |lines: &[Line]| {
            let mut places = FxHashMap::default();
            for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.2 != 0) {
                places.entry((line.0, line.2)).and_modify(|place| *place = None).or_insert(Some(index));
            }
            places
        };
        let new = unique(self.new);
        for (key, old) in unique(self.old) {
            old.zip(new.get(&key).copied().flatten()).into_iter().for_each(|(old, new)| self.pair(old, new));
        }
    }

    /// Matches each unmatched head with the one that most of its block has gone to, innermost first.
    fn match_heads(&mut self) {
        for (head, children) in blocks(self.old).into_iter().skip(1).enumerate().rev() {
            let fits = |&other: &usize| {
                self.forward[head].is_none() && !self.taken[other] && self.new[other].0 == self.old[head].0
            };
            let mut heads: Vec<_> =
                children.iter().filter_map(|&child| self.new[self.forward[child]?].1).filter(fits).collect();
            heads.sort_unstable();
            if let Some(most) = heads.chunk_by(|a, b| a == b).rev().max_by_key(|votes| votes.len()) {
                self.pair(head, most[0]);
            }
        }
    }

    /// Matches each run of unmatched old lines with the unmatched new ones beside the same neighbours.
    fn match_between(&mut self, old: &[usize], new: &[usize], alike: impl Fn(Line, Line) -> bool) {
        let mut start = 0;
        while start < old.len() {
            let end = start + old[start..].iter().take_while(|&&line| self.forward[line].is_none()).count();
            if end > start {
                let place = |neighbour: usize| new.binary_search(&self.forward[neighbour]?).ok();
                let after =
                    start.checked_sub(1).map_or(Some(0), |before| place(old[before]).map(|at| at + 1));
                let before = old.get(end).map_or(Some(new.len()), |&next| place(next));
                let free = |line: &&usize| !self.taken[**line];
                let following = after.map(|at| at..at + new[at..].iter().take_while(free).count());
                let preceding = before.map(|at| at - new[..at].iter().rev().take_while(free).count()..at);
                for gap in following.into_iter().chain(preceding) {
                    self.match_in_order(&old[start..end], &new[gap], &alike);
                }
            }
            start = end + 1;
        }
    }

    fn match_in_order(&mut self, mut old: &[usize], mut new: &[usize], alike: impl Fn(Line, Line) -> bool) {
        let fits = |pairs: &Self, a: usize, b: usize| {
            pairs.forward[a].is_none() && !pairs.taken[b] && alike(pairs.old[a], pairs.new[b])
        };
        // What is the same at both ends is matched first, so that an edit in the middle disturbs neither.
        while let ([a, old_rest @ ..], [b, new_rest @ ..]) = (old, new)
            && fits(self, *a, *b)
        {
            self.pair(*a, *b);
            (old, new) = (old_rest, new_rest);
        }
        while let ([old_rest @ .., a], [new_rest @ .., b]) = (old, new)
            && fits(self, *a, *b)
        {
            self.pair(*a, *b);
            (old, new) = (old_rest, new_rest);
        }
        // A line is looked for only so far ahead, which keeps a wholly rewritten block from taking long.
        const AHEAD: usize = 200;
        for &a in old {
            if let Some(at) = new.iter().take(AHEAD).position(|&b| fits(self, a, b)) {
                self.pair(a, new[at]);
                new = &new[at + 1..];
            }
        }
    }
}
