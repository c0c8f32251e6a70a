//! Finds a unit that can run now, and fills its roles.

use plotwright_dsl::ir::{NONE, Receptor, Unit, UnitId, UnitKind};

use super::Vm;
use crate::choose::{Asking, Lot, Pool};
use crate::eval::{Eval, Order, Resume};
use crate::fault::Outcome;
use crate::store::{Key, Store};

/// Who wants a unit run, and with what.
#[derive(Clone, Copy)]
pub struct Request<'r> {
    /// The runner; `none` for the world.
    pub runner: i64,
    pub args: &'r [i64],
    /// The receptors that are still to be matched, and the values of each.
    pub receptors: &'r [Receptor],
    pub values: &'r [Key],
    /// Whether it is called by name, so that an interaction may run again.
    pub by_name: bool,
}

impl<'r> Request<'r> {
    pub fn new(runner: i64, args: &'r [i64]) -> Self {
        Self { runner, args, receptors: &[], values: &[], by_name: false }
    }
}

impl<'a> Vm<'a> {
    /// Adds a frame for a unit with the runner and arguments in it, and returns its base and a bit for each slot given.
    #[inline]
    pub fn stage(&mut self, unit: &Unit, request: Request) -> (usize, u64) {
        let base = self.world.context.push_frame(unit.slots, &[request.runner]);
        let first = unit.first_argument();
        for (slot, &arg) in self.world.context.stack[base + first..].iter_mut().zip(request.args) {
            *slot = arg;
        }
        (base, u64::from(request.runner != NONE) | ((1 << request.args.len()) - 1) << first)
    }

    /// Fills a unit's roles so that its condition holds, and returns the base of its frame, which is left on the stack.
    #[inline]
    pub fn fill(&mut self, id: UnitId, request: Request) -> Outcome<Option<usize>> {
        let unit = &self.program.code.units[id];
        let (base, given) = match &unit.interaction {
            Some(interaction)
                if self.slot(interaction.ran) > 0 && !interaction.repeats && !request.by_name =>
            {
                return Ok(None);
            }
            Some(_) => (self.base, 0),
            None => self.stage(unit, request),
        };
        self.complete(id, base, given, request)
    }

    /// The same, for a frame that is on the stack already with some slots given.
    #[inline]
    pub fn complete(
        &mut self,
        id: UnitId,
        base: usize,
        given: u64,
        request: Request,
    ) -> Outcome<Option<usize>> {
        let unit = &self.program.code.units[id];
        let found = |eval: &mut Eval<Store>| {
            Ok(if request.receptors.is_empty() || offers_match(eval, unit, request)? {
                Resume::STOP
            } else {
                Resume::MORE
            })
        };
        self.world.context.burn(1)?;
        let mut eval = Eval { base, ..self.eval() };
        let filled = match unit.kind {
            UnitKind::Briefing => eval.cast_briefing(&unit.join, given),
            _ => eval.join(&unit.join, given, Order::Random, found),
        };
        let filled = filled.map_err(|fault| fault.at(self.program.schema.units[id].span))?
            && !self.is_out_of_reach(id, &self.world.context.stack[base..]);
        if !filled {
            self.unstage(unit, base);
        }
        Ok(filled.then_some(base))
    }

    #[inline]
    fn unstage(&mut self, unit: &Unit, base: usize) {
        if unit.kind != UnitKind::Interaction {
            self.world.context.stack.truncate(base);
        }
    }

    /// Draws one of a pool's candidates that can run, and returns it with the base of its frame.
    pub(super) fn select(&mut self, pool: &Pool, request: Request) -> Outcome<Option<(UnitId, usize)>> {
        /// Where these all miss, so few are open that sifting them all is quicker.
        const GUESSES: usize = 32;
        let leads = self.possible_leads(pool, request);
        let asking =
            Asking { lead: leads.first().copied().filter(|_| leads.len() == 1), values: request.values };
        let request_of = |index: usize| Request {
            receptors: if pool.entries[index].certain && request.values.is_empty() {
                &[]
            } else {
                request.receptors
            },
            ..request
        };
        let fill = |vm: &mut Self, index: usize| {
            let (entry, request) = (&pool.entries[index], request_of(index));
            let base = if entry.settled && request.receptors.is_empty() {
                vm.world.context.burn(1)?;
                Some(vm.stage(&vm.program.code.units[entry.unit], request).0)
            } else {
                vm.fill(entry.unit, request)?
            };
            Ok(base.map(|base| (entry.unit, base)))
        };
        if !pool.is_small() {
            self.refresh(pool, asking);
        }
        // Where many are open, a guess soon finds one; one that is thrown out leaves the others' odds as they were.
        for _ in 0..GUESSES.min(2 * pool.words().saturating_sub(1)) {
            if let Some(index) = pool.guess(self.world.context.dice())
                && self.cache.sieves.passes(pool, index)
                && let Some(found) = fill(self, index)?
            {
                return Ok(Some(found));
            }
        }
        let each = (0..leads.len().max(1)).map(|index| Asking { lead: leads.get(index).copied(), ..asking });
        self.sifted(pool, each, |vm, open| {
            if pool.even.is_some() {
                return vm.draw_evenly(open, fill);
            }
            let drawn = vm.draw(
                open,
                |index| pool.entries[index].odds,
                |index| (pool.entries[index].unit, request_of(index)),
            )?;
            Ok(drawn.map(|(index, base)| (pool.entries[index].unit, base)))
        })
    }

    /// Draws among candidates that are all as likely, as a lottery would, until one can be filled.
    #[inline]
    fn draw_evenly<T>(
        &mut self,
        indexes: Ones,
        fill: impl Fn(&mut Self, usize) -> Outcome<Option<T>>,
    ) -> Outcome<Option<T>> {
        let (mut left, mut found) = (std::mem::take(&mut self.cache.equals), None);
        left.clear();
        indexes.for_each(|index| left.push(index as u32));
        while found.is_none() && !left.is_empty() {
            let drawn = self.world.context.dice().index(left.len());
            found = fill(self, left.swap_remove(drawn) as usize)?;
        }
        self.cache.equals = left;
        Ok(found)
    }

    /// Who could be the lead or runner of a pool's candidates, or nobody if there are too many to sift for each.
    #[inline]
    fn possible_leads(&self, pool: &Pool, request: Request) -> Key {
        const FEW: usize = 32;
        let mut leads = Key::new();
        match (request.args.first(), pool.lead) {
            (None, _) if request.runner != NONE => leads.push(request.runner),
            // With arguments, a scene's lead is the first of them.
            (Some(&first), Some(_)) if first != NONE => leads.push(first),
            (None, Some(kind)) if pool.words() > 1 => {
                let members = self.world.store.roster.members(kind);
                leads.extend(
                    members.iter().take(if members.len() <= FEW { FEW } else { 0 }).map(|&lead| lead.into()),
                );
            }
            _ => {}
        }
        leads
    }

    /// Reads the cells that a pool's gates test.
    #[inline]
    fn refresh(&mut self, pool: &Pool, asking: Asking) {
        self.sync();
        self.cache.sieves.refresh(pool, &mut self.world.store, asking);
    }

    /// Works with the indexes of the candidates that a pool's gates let through for any of these askers.
    #[inline]
    pub fn sifted<'k, T>(
        &mut self,
        pool: &Pool,
        askers: impl Iterator<Item = Asking<'k>>,
        work: impl FnOnce(&mut Self, Ones) -> Outcome<T>,
    ) -> Outcome<T> {
        self.world.context.burn(pool.words() as i64)?;
        if pool.is_small() {
            let word = askers.fold(0, |open, asking| open | pool.open(&self.world.store, asking));
            return work(self, Ones { words: &[word], word: 0, next: 0 });
        }
        let (mut open, mut earlier) = (std::mem::take(&mut self.cache.open), Vec::new());
        for (index, asking) in askers.enumerate() {
            if index > 0 {
                earlier.clone_from(&open);
            }
            self.refresh(pool, asking);
            self.cache.sieves.sift(pool, &mut open);
            open.iter_mut().zip(&earlier).for_each(|(word, earlier)| *word |= earlier);
        }
        let result = work(self, Ones { words: &open, word: 0, next: 0 });
        self.cache.open = open;
        result
    }

    /// Draws among candidates by priority and weight until one can run, and returns its index and the base of its frame.
    pub fn draw<'r>(
        &mut self,
        indexes: impl Iterator<Item = usize>,
        odds: impl Fn(usize) -> Option<(i64, i64)>,
        candidate: impl Fn(usize) -> (UnitId, Request<'r>),
    ) -> Outcome<Option<(usize, usize)>> {
        let units = &self.program.code.units;
        let mut lottery = std::mem::take(&mut self.cache.lottery);
        lottery.clear();
        // Odds that are not constant may read the roles, so those candidates are cast first, and their casts kept.
        let mut casts: Vec<(usize, Key)> = Vec::new();
        for index in indexes {
            if let Some((priority, weight)) = odds(index) {
                lottery.enter(Lot::new(index, priority, weight));
            } else if let (id, request) = candidate(index)
                && let Some(base) = self.fill(id, request)?
            {
                let (unit, mut eval) = (&units[id], Eval { base, ..self.eval() });
                lottery.enter(Lot::new(
                    index,
                    eval.value(&unit.odds.priority)?,
                    eval.value(&unit.odds.weight)?,
                ));
                let roles = unit.join.roles.last().map_or(1, |role| role.slot.index() + 1);
                casts.push((index, Key::from_slice(&self.world.context.stack[base..base + roles])));
                self.unstage(unit, base);
            }
        }
        let mut drawn = None;
        while drawn.is_none()
            && let Some(index) = lottery.draw(self.world.context.dice())
        {
            let (id, request) = candidate(index);
            let base = match casts.iter().find(|(own, _)| odds(index).is_none() && *own == index) {
                Some(_) if units[id].interaction.is_some() => Some(self.base),
                Some((_, cast)) => Some(self.world.context.push_frame(units[id].slots, cast)),
                None => self.fill(id, request)?,
            };
            drawn = base.map(|base| (index, base));
        }
        self.cache.lottery = lottery;
        Ok(drawn)
    }
}

/// Whether a unit, with its roles bound, offers a match for every receptor.
fn offers_match(eval: &mut Eval<Store>, unit: &Unit, request: Request) -> Outcome<bool> {
    'receptors: for (index, receptor) in request.receptors.iter().enumerate() {
        for offer in unit.offers.iter().filter(|offer| offer.name == receptor.name) {
            let value = eval.value(&offer.value)?;
            let asked = match request.values.get(index) {
                Some(values) => values.contains(&value),
                None => receptor.values.iter().any(|asked| asked.constant() == Some(value)),
            };
            if (receptor.values.is_empty() || asked && value != NONE) && eval.holds(&offer.guard)? {
                continue 'receptors;
            }
        }
        return Ok(false);
    }
    Ok(true)
}

/// The indexes of the bits that are set.
pub struct Ones<'a> {
    words: &'a [u64],
    word: u64,
    next: usize,
}

impl Iterator for Ones<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.word = *self.words.get(self.next)?;
            self.next += 1;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some((self.next - 1) * 64 + bit)
    }
}
