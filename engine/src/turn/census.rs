//! Keeps the matches of a `count` or `any` over a crowd, so that a write costs only the members that it touches.

use std::cell::Cell;

use plotwright_dsl::Program;
use plotwright_dsl::ir::{DefineId, Expr, Join, Operand, Role, Slot, Type};
use rustc_hash::FxHashSet;

use super::rechecks::Stale;
use super::rulebook::Census;
use super::trace::Count;
use crate::eval::Resume;
use crate::fault::Outcome;
use crate::vm::Vm;

/// The most censuses of one condition. Any further selectors are worked out afresh.
const MOST: usize = 16;

/// What is kept of a census.
#[derive(Default)]
pub struct Matches {
    members: FxHashSet<i64>,
    /// For an `any`, one that matched when it was last asked.
    witness: Option<i64>,
    /// Whether working it out has gone wrong. The condition itself may never get that far, so that is left to say.
    has_failed: bool,
}

impl Vm<'_> {
    /// Brings a census up to date.
    pub(super) fn take_census(&mut self, census: &Census) -> Count {
        let (index, fuel) = (census.watch, self.world.context.fuel);
        if self.cache.rechecks.matches(index).has_failed {
            return Count::Failed;
        }
        self.count(census).map_or_else(
            |_| {
                *self.cache.rechecks.matches(index) = Matches { has_failed: true, ..Matches::default() };
                self.cache.effort.checks += fuel - std::mem::replace(&mut self.world.context.fuel, fuel);
                Count::Failed
            },
            Count::Known,
        )
    }

    fn count(&mut self, census: &Census) -> Outcome<i64> {
        let (index, watch) = (census.watch, &self.story.rulebook.watches[census.watch]);
        // While one match stands, an `any` has no need to know what has become of the others, unless one that
        // comes before it could be at fault.
        if !watch.can_fail
            && let Some(witness) = self.cache.rechecks.matches(index).witness
            && !self.untraced(watch, &[(Slot::at(watch.first), witness)], &[])?.is_empty()
        {
            return Ok(1);
        }
        if watch.drifts {
            self.cache.rechecks.let_drift(index);
        }
        // Nor need it look further than the first, if it would have to look at all.
        if census.is_any && self.cache.rechecks.is_spoiled(index) {
            let witness = Cell::new(None);
            self.with_censuses(watch, &[], |eval| {
                eval.each(&watch.joins[0].roles[0], |eval| {
                    witness.set(Some(eval.slot(Slot::at(watch.first))));
                    Ok(Resume::STOP)
                })
            })?;
            self.cache.rechecks.matches(index).witness = witness.get();
            if witness.get().is_some() {
                return Ok(1);
            }
        }
        let mut stale = self.cache.rechecks.take_stale(index);
        let holding = self.holding(index, &mut stale, &[])?;
        let matches = self.cache.rechecks.matches(index);
        match stale {
            Stale::All => matches.members.clear(),
            Stale::With(values) => values.iter().for_each(|(_, value)| _ = matches.members.remove(value)),
        }
        matches.members.extend(holding.iter().map(|key| key[0]));
        if census.is_any {
            matches.members.shrink_to(2 * matches.members.len() + 64);
            matches.witness = matches.members.iter().next().copied();
            return Ok(matches.witness.is_some().into());
        }
        Ok(matches.members.len() as i64)
    }
}

/// The censuses of a join, each with its selector and the size of its frame. They have no watches yet.
pub(super) fn find(join: &Join, program: &Program) -> Vec<(Role, u32, Census)> {
    let mut search = Search { program, followed: FxHashSet::default(), found: Vec::new() };
    // These come first, since a `define` that both parts use is looked into once.
    join.roles.iter().for_each(|role| search.look(&role.filter, true));
    search.look(&join.first, false);
    search.found
}

struct Search<'a> {
    program: &'a Program,
    followed: FxHashSet<DefineId>,
    found: Vec<(Role, u32, Census)>,
}

impl Search<'_> {
    fn look(&mut self, expr: &Expr, is_in_joins: bool) {
        let mut slots = 0;
        match expr {
            // Within another's beliefs, the truth's count is of no use.
            Expr::Supposes(_) => return,
            Expr::Some(role) | Expr::Count(role)
                if self.found.len() < MOST
                    && matches!(role.ty, Type::Entity(_))
                    && role.slot.0 < u64::BITS
                    && is_closed(expr, &mut Vec::new(), &mut slots) =>
            {
                let (name, is_any) = (role.name.clone(), matches!(expr, Expr::Some(_)));
                return self.found.push((
                    (**role).clone(),
                    slots,
                    Census { name, watch: 0, is_any, is_in_joins },
                ));
            }
            Expr::Define(define, _)
                if self.followed.insert(*define)
                    && let Operand::Cell(body) = &self.program.code.defines[*define].body =>
            {
                self.look(body, is_in_joins)
            }
            _ => {}
        }
        expr.operands().iter().for_each(|operand| self.look(operand, is_in_joins));
    }
}

/// Whether an expression reads no slot but those that are `bound` or that it binds, for which it needs so many `slots`.
fn is_closed(expr: &Expr, bound: &mut Vec<Slot>, slots: &mut u32) -> bool {
    match expr {
        Expr::Local(slot) => bound.contains(slot),
        Expr::Some(role) | Expr::Count(role) => {
            *slots = (*slots).max(role.slot.0 + 1);
            bound.push(role.slot);
            let is_closed = is_closed(&role.filter, bound, slots);
            bound.pop();
            is_closed
        }
        _ => expr.operands().iter().all(|operand| is_closed(operand, bound, slots)),
    }
}
