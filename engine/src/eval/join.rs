//! The one selector join: binds roles one after another, going back when a later one cannot be filled.

use plotwright_dsl::ir::{Expr, Join, NONE, Role, Source, Type, UnitKind};

use super::{Eval, View};
use crate::fault::Outcome;

/// The order in which candidates are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// As the roster has them, with no draws.
    Listed,
    Random,
}

/// How many of the first roles go on to their next candidates, after a binding has been found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Resume(pub usize);

impl Resume {
    /// The binding is taken, and stays in its slots.
    pub const STOP: Self = Self(0);
    /// Every other binding is wanted too.
    pub const MORE: Self = Self(usize::MAX);
}

struct Search<'r, F> {
    roles: &'r [Role],
    /// A bit for each slot whose value is given.
    given: u64,
    kind: UnitKind,
    order: Order,
    found: F,
}

#[derive(Clone, Copy)]
enum Candidates<'a> {
    Listed(&'a [u32]),
    Words(usize),
    One(i64),
}

impl Candidates<'_> {
    #[inline]
    fn len(self) -> usize {
        match self {
            Self::Listed(list) => list.len(),
            Self::Words(count) => count,
            Self::One(_) => 1,
        }
    }

    #[inline]
    fn get(self, index: usize) -> i64 {
        match self {
            Self::Listed(list) => list[index].into(),
            Self::Words(_) => index as i64,
            Self::One(value) => value,
        }
    }
}

impl<'v, V: View> Eval<'_, 'v, V> {
    /// Calls `found` with each binding of the roles that are not given, and says whether it stopped at one.
    #[inline]
    pub fn join(
        &mut self,
        join: &Join,
        given: u64,
        order: Order,
        mut found: impl FnMut(&mut Self) -> Outcome<Resume>,
    ) -> Outcome<bool> {
        if join.roles.iter().all(|role| is_given(role, given)) {
            return Ok(self.join_holds(join)? && found(self)? == Resume::STOP);
        }
        let mut search = Search { roles: &join.roles, given, kind: join.kind, order, found };
        Ok(self.holds(&join.first)? && self.search(&mut search, 0)? == Resume::STOP)
    }

    /// Whether a join holds for the values that are in its slots already.
    #[inline]
    pub fn join_holds(&mut self, join: &Join) -> Outcome<bool> {
        if !self.holds(&join.first)? {
            return Ok(false);
        }
        for role in &join.roles {
            if !self.is_filled(role, join.kind)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether all that is asked of a role holds for the value that it was given.
    #[inline(always)]
    fn is_filled(&mut self, role: &Role, unit: UnitKind) -> Outcome<bool> {
        let fits = match (self.slot(role.slot), role.ty) {
            (NONE, _) if role.optional => true,
            (value, Type::Entity(kind))
                if matches!(unit, UnitKind::Ticket | UnitKind::Goal | UnitKind::On) =>
            {
                (value == NONE || self.view.store().roster.is_a(value, kind)) && self.holds(&role.filter)?
            }
            (value, _) => self.fits(role, value)?,
        };
        Ok(fits && self.holds(&role.then)?)
    }

    /// Calls `found` with each match of a selector, and says whether it stopped at one.
    pub fn each(&mut self, role: &Role, found: impl FnMut(&mut Self) -> Outcome<Resume>) -> Outcome<bool> {
        let mut search = Search {
            roles: std::slice::from_ref(role),
            given: 0,
            kind: UnitKind::Rule,
            order: Order::Listed,
            found,
        };
        Ok(self.search(&mut search, 0)? == Resume::STOP)
    }

    /// The matches of a selector, by order of name.
    pub fn matches(&mut self, role: &Role) -> Outcome<Vec<i64>> {
        let mut matches = Vec::new();
        self.each(role, |eval| {
            matches.push(eval.slot(role.slot));
            Ok(Resume::MORE)
        })?;
        if let Type::Entity(_) = role.ty {
            self.view.store().roster.sort_by_name(&mut matches, self.program);
        }
        Ok(matches)
    }

    /// Binds an optional role to one match at random, or to `none`.
    pub fn pick(&mut self, role: &Role) -> Outcome<()> {
        let found = |_: &mut Self| Ok(Resume::STOP);
        self.search(
            &mut Search {
                roles: std::slice::from_ref(role),
                given: 0,
                kind: UnitKind::Rule,
                order: Order::Random,
                found,
            },
            0,
        )
        .map(drop)
    }

    fn search<F: FnMut(&mut Self) -> Outcome<Resume>>(
        &mut self,
        search: &mut Search<F>,
        level: usize,
    ) -> Outcome<Resume> {
        let Some(role) = search.roles.get(level) else { return (search.found)(self) };
        if is_given(role, search.given) {
            let is_filled = self.is_filled(role, search.kind)?;
            return if is_filled { self.search(search, level + 1) } else { Ok(Resume::MORE) };
        }
        let near;
        let candidates = match &role.source {
            Source::Near(who) if let Ok(Some(all)) = self.perceptible(who) => {
                near = all;
                Candidates::Listed(&near)
            }
            _ => self.candidates(role),
        };
        let mut resume = match (&role.best, search.order) {
            (Some(best), _) => self.try_best(search, level, candidates, best)?,
            (None, Order::Random) => self.try_shuffled(search, level, candidates)?,
            (None, Order::Listed) => {
                self.try_each(search, level, candidates.len(), |_, index| candidates.get(index))?
            }
        };
        if resume.0 > level {
            self.bind(role.slot, NONE);
            resume = if role.optional { self.go_on(search, level)? } else { Resume::MORE };
        }
        if resume != Resume::STOP {
            self.bind(role.slot, NONE);
        }
        Ok(resume)
    }

    #[inline]
    fn go_on<F: FnMut(&mut Self) -> Outcome<Resume>>(
        &mut self,
        search: &mut Search<F>,
        level: usize,
    ) -> Outcome<Resume> {
        if self.holds(&search.roles[level].then)? { self.search(search, level + 1) } else { Ok(Resume::MORE) }
    }

    /// A source that goes wrong narrows nothing. The filter meets the same fault, unless a part of it guards against that.
    #[inline]
    fn candidates(&mut self, role: &Role) -> Candidates<'v> {
        let all = match role.ty {
            Type::Entity(kind) => self.view.members(kind),
            Type::Word(scale) => return Candidates::Words(self.program.schema.scales[scale].words.len()),
            _ => &[],
        };
        match &role.source {
            Source::Only(value) if let Ok(value) = self.value(value) => Candidates::One(value),
            Source::Related(state, side, other) if let Ok(other) = self.value(other) => {
                let related = self.view.related(*state, *side, other);
                Candidates::Listed(related.filter(|related| related.len() <= all.len()).unwrap_or(all))
            }
            _ => Candidates::Listed(all),
        }
    }

    /// Whether the value that is in a role's slot can fill it.
    #[inline(always)]
    fn fits(&mut self, role: &Role, value: i64) -> Outcome<bool> {
        let admitted = match role.ty {
            Type::Entity(kind) => {
                self.view.store().roster.is_a(value, kind)
                    && self.exists(value)
                    && (!role.active || self.is_active(value)?)
            }
            _ => true,
        };
        Ok(admitted && self.holds(&role.filter)?)
    }

    /// Binds a candidate, and says whether it fits.
    #[inline(always)]
    fn admits<F>(&mut self, search: &Search<F>, level: usize, value: i64) -> Outcome<bool> {
        self.context.burn(1)?;
        let role = &search.roles[level];
        let is_entity = |role: &Role| matches!(role.ty, Type::Entity(_));
        let has_it =
            |other: &Role| other.slot != role.slot && self.slot(other.slot) == value && is_entity(other);
        if search.kind == UnitKind::Scene && is_entity(role) && search.roles.iter().any(has_it) {
            return Ok(false);
        }
        self.bind(role.slot, value);
        self.fits(role, value)
    }

    /// Tries so many candidates, which `next` gives one by one.
    #[inline]
    fn try_each<F: FnMut(&mut Self) -> Outcome<Resume>>(
        &mut self,
        search: &mut Search<F>,
        level: usize,
        count: usize,
        mut next: impl FnMut(&mut Self, usize) -> i64,
    ) -> Outcome<Resume> {
        for index in 0..count {
            let value = next(self, index);
            if self.admits(search, level, value)? {
                let resume = self.go_on(search, level)?;
                if resume.0 <= level {
                    return Ok(resume);
                }
            }
        }
        Ok(Resume::MORE)
    }

    fn try_shuffled<F: FnMut(&mut Self) -> Outcome<Resume>>(
        &mut self,
        search: &mut Search<F>,
        level: usize,
        candidates: Candidates,
    ) -> Outcome<Resume> {
        // In a long list, a few draws that may repeat usually find one before any shuffle is needed.
        let count = candidates.len();
        let guesses = count / 16;
        let start = self.context.scratch.len();
        let resume = self.try_each(search, level, guesses + count, |eval, tried| {
            let Some(dealt) = tried.checked_sub(guesses) else {
                return candidates.get(eval.context.dice().index(count));
            };
            if dealt == 0 {
                eval.context.scratch.extend(0..count as u32);
            }
            let drawn = start + dealt + eval.context.dice().index(count - dealt);
            eval.context.scratch.swap(start + dealt, drawn);
            candidates.get(eval.context.scratch[start + dealt] as usize)
        });
        self.context.scratch.truncate(start);
        resume
    }

    fn try_best<F: FnMut(&mut Self) -> Outcome<Resume>>(
        &mut self,
        search: &mut Search<F>,
        level: usize,
        candidates: Candidates,
        best: &Expr,
    ) -> Outcome<Resume> {
        let mut ranked = Vec::new();
        for value in (0..candidates.len()).map(|index| candidates.get(index)) {
            if self.admits(search, level, value)? {
                ranked.push((self.value(best)?, value));
            }
        }
        let order = search.order;
        self.try_each(search, level, ranked.len(), |eval, _| {
            eval.context.fuel -= ranked.len() as i64 / 8;
            let top = ranked.iter().map(|&(rank, _)| rank).max();
            let mut equals = (0..ranked.len()).filter(|&index| Some(ranked[index].0) == top);
            let drawn =
                if order == Order::Random { eval.context.dice().index(equals.clone().count()) } else { 0 };
            let index = equals.nth(drawn).unwrap_or_default();
            ranked.swap_remove(index).1
        })
    }
}

#[inline]
fn is_given(role: &Role, given: u64) -> bool {
    given.checked_shr(role.slot.0).is_some_and(|bits| bits & 1 != 0)
}
