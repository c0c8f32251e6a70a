//! The end of a turn: rules fire by order of name, and are checked again until none does.

use plotwright_dsl::ir::{NONE, Rule, Side, Slot, UnitId};
use rustc_hash::FxHashSet;

use super::Stage;
use super::rechecks::Stale;
use super::trace::Count;
use crate::fault::{Fault, Outcome};
use crate::store::{Key, copy_key, same};
use crate::vm::{Runner, Vm};

/// How far the firing of rules has got.
#[derive(Clone, Default)]
pub struct Round {
    /// The rule that was checked last in this pass, and its bindings that are still to fire, the next last.
    /// One that is firing stays, so that it is looked at again when it is done.
    pub rule: Option<UnitId>,
    pub due: Vec<Key>,
    /// The bindings that have fired in this turn.
    pub fired: FxHashSet<(UnitId, Key)>,
    /// Whether any has fired in this pass.
    pub busy: bool,
    pub passes: u32,
}

/// Passes over the rules in one turn. Only rules that spawn what they fire for need more, and they go on next turn.
const PASSES: u32 = 1000;

impl Vm<'_> {
    #[inline]
    pub(super) fn open_round(&mut self) {
        self.world.clock.stage = Stage::Rules;
        self.cache.rechecks.open_turn(&self.story.rulebook, self.world.context.turn);
        self.let_rules_drift();
    }

    /// Makes stale what may have changed with no write, for a new pass.
    #[inline]
    fn let_rules_drift(&mut self) {
        let (book, rechecks) = (&self.story.rulebook, &mut self.cache.rechecks);
        for &index in &book.timed {
            let watch = &book.watches[index];
            if watch.drifts {
                rechecks.let_drift(index);
            }
            if watch.shared_drifts {
                rechecks.list(index);
            }
        }
    }

    /// Fires one binding or checks one rule. Returns false when the round is over.
    #[inline]
    pub(super) fn next_rule(&mut self) -> bool {
        let (book, round) = (&self.story.rulebook, &mut self.world.clock.round);
        if book.rules.is_empty() {
            return false;
        }
        if let (Some(rule), Some(key)) = (round.rule, round.due.pop()) {
            let binding = (rule, key);
            if round.fired.contains(&binding) {
                self.rearm(rule, &binding.1);
            } else {
                self.fire(rule, binding.1);
            }
            return true;
        }
        let from = book.rules.partition_point(|&(unit, _)| Some(unit) <= round.rule);
        self.catch_up();
        let round = &mut self.world.clock.round;
        if let Some(index) = self.cache.rechecks.take_listed(from..book.rules.len()) {
            let id = book.rules[index].0;
            round.rule = Some(id);
            let due = self.unwaiting(&book.watches[index], |vm| vm.guarded_for(id, |vm| vm.recheck(index)));
            self.world.clock.round.due = due.unwrap_or_default();
            return true;
        }
        round.rule = None;
        round.passes += 1;
        if std::mem::take(&mut round.busy) && round.passes < PASSES {
            self.let_rules_drift();
            return true;
        }
        round.fired.clear();
        round.passes = 0;
        false
    }

    /// Checks a rule's stale bindings, and returns those that are due to fire, the first last.
    fn recheck(&mut self, index: usize) -> Outcome<Vec<Key>> {
        let ((id, rule), mut stale) =
            (self.story.rulebook.rules[index], self.cache.rechecks.take_stale(index));
        if matches!(rule, Rule::Every(turns) if !self.world.context.turn.is_multiple_of(turns)) {
            return Ok(Vec::new());
        }
        let held = self.program.schema.units[id].records.unwrap_or_default();
        let mut holding = self.judge_rule(index, &mut stale)?;
        holding.sort_unstable_by(|a, b| b.cmp(a));
        holding.dedup_by(|one, other| same(one, other));
        let mut were_held = self.held_among(id, &stale);
        were_held.sort_unstable();
        let mut rest = holding.iter().rev().peekable();
        for key in &were_held {
            while rest.next_if(|other| *other < key).is_some() {}
            if rest.peek().is_none_or(|other| !same(other, key)) {
                self.world.store.erase(held, key);
            }
        }
        holding.retain(|key| self.world.store.get(held, key) == 0);
        let fired = &self.world.clock.round.fired;
        let again = holding.extract_if(.., |key| !fired.is_empty() && fired.contains(&(id, copy_key(key))));
        self.cache.rechecks.deferred.extend(again.map(|key| (index, key)));
        Ok(holding)
    }

    /// Those of a rule's stale bindings for which its condition holds. All are stale if what they share has changed.
    fn judge_rule(&mut self, index: usize, stale: &mut Stale) -> Outcome<Vec<Key>> {
        let (id, watch) = (self.story.rulebook.rules[index].0, &self.story.rulebook.watches[index]);
        let is_open = self.shared_holds(watch).or_else(|fault| self.spare(id, fault).map(|()| false))?;
        let take = |census| self.take_census(census);
        let counts: Vec<_> =
            watch.censuses.iter().take_while(|census| is_open && census.is_in_joins).map(take).collect();
        let watched = &mut self.cache.rechecks.watched[index];
        if watched.was_open.replace(is_open) != Some(is_open) || watched.counts != counts {
            watched.counts.clone_from(&counts);
            *stale = Stale::All;
        } else if !is_open {
            *stale = Stale::With(Vec::new());
        }
        if is_open { self.sparing_faults(index, stale, &counts) } else { Ok(Vec::new()) }
    }

    /// The stale bindings that hold. A fault in one is reported, and spares the others.
    fn sparing_faults(&mut self, index: usize, stale: &mut Stale, counts: &[Count]) -> Outcome<Vec<Key>> {
        let fault = match self.holding(index, stale, counts) {
            Err(fault) if !fault.is_runaway() => fault,
            result => return result,
        };
        let (id, mut holding) = (self.story.rulebook.rules[index].0, Vec::new());
        match stale {
            Stale::All => holding = self.judge_each(id, None)?,
            Stale::With(values) => {
                for &given in &*values {
                    holding.append(&mut self.judge_each(id, Some(given))?);
                }
            }
        }
        self.spare(id, fault).map(|()| holding)
    }

    /// The bindings that hold, perhaps with one value given. Each is judged apart, and one that is at fault is left out.
    fn judge_each(&mut self, id: UnitId, given: Option<(Slot, i64)>) -> Outcome<Vec<Key>> {
        let mut holding = Vec::new();
        for key in self.bindings(id, &self.program.code.units[id].join.unconditional(), given)? {
            match self.judge_binding(id, &key) {
                Ok(true) => holding.push(key),
                Err(fault) if fault.is_runaway() => return Err(fault),
                _ => {}
            }
        }
        Ok(holding)
    }

    /// Reports a fault in a rule's condition, unless it is one that stops the rule.
    fn spare(&mut self, id: UnitId, fault: Fault) -> Outcome<()> {
        if fault.is_runaway() {
            return Err(fault);
        }
        self.fail(fault.at(self.program.schema.units[id].span), Some(id));
        Ok(())
    }

    /// Whether a binding that was due still holds.
    fn still_holds(&mut self, id: UnitId, key: &[i64]) -> bool {
        let book = &self.story.rulebook;
        let index = book.rules.partition_point(|&(unit, _)| unit < id);
        let (watch, join) = (&book.watches[index], &self.program.code.units[id].join);
        let holds = if watch.censuses.is_empty() {
            self.binding_holds(id, key)
        } else {
            self.catch_up();
            let slots: Key = [NONE].iter().chain(key).copied().collect();
            let judge = |vm: &mut Self| vm.with_censuses(watch, &slots, |eval| eval.join_holds(join));
            self.unwaiting(watch, |vm| vm.guarded_for(id, judge)) == Some(true)
        };
        // What it shares may be back as it was by the next check, which would then pass it over.
        if !holds && watch.shares() {
            self.cache.rechecks.spoil_binding(index, key);
        }
        holds
    }

    /// The stale bindings for which a rule's condition held when it was last checked.
    fn held_among(&self, id: UnitId, stale: &Stale) -> Vec<Key> {
        let (signature, store) = (&self.program.schema.units[id], &self.world.store);
        let held = signature.records.unwrap_or_default();
        let all = store.cells(held).map(|(key, ..)| key);
        let Stale::With(values) = stale else { return all.collect() };
        let pairs = |&(slot, value): &(Slot, i64)| {
            let others = store
                .related(held, if slot.0 == 1 { Side::Second } else { Side::First }, value)
                .unwrap_or_default();
            others.iter().map(move |&other| {
                Key::from_slice(&if slot.0 == 1 { [value, other.into()] } else { [other.into(), value] })
            })
        };
        match signature.params.len() {
            _ if values.is_empty() => Vec::new(),
            1 => values
                .iter()
                .filter(|&&(_, value)| store.get(held, &[value]) != 0)
                .map(|&(_, value)| copy_key(&[value]))
                .collect(),
            _ if self.program.schema.is_relation(held) => values.iter().flat_map(pairs).collect(),
            _ => {
                let values: FxHashSet<_> = values.iter().collect();
                let is_stale = |(index, value)| values.contains(&(Slot::at(index + 1), value));
                all.filter(|key| key.iter().copied().enumerate().any(is_stale)).collect()
            }
        }
    }

    fn fire(&mut self, id: UnitId, key: Key) {
        // An earlier binding's effects may have undone this one's condition.
        if !self.still_holds(id, &key) {
            return;
        }
        if let Some(Rule::Becomes) = self.program.code.units[id].rule {
            self.world.store.set(self.program.schema.units[id].records.unwrap_or_default(), &key, 1);
            self.commit();
            self.world.clock.round.due.push(copy_key(&key));
        }
        self.world.clock.round.fired.insert((id, copy_key(&key)));
        self.world.clock.round.busy = true;
        self.start(Runner::Once(id), id, NONE, &key);
    }

    /// Notes that a binding's firing made its own condition false, before a later rule can make it true again.
    fn rearm(&mut self, id: UnitId, key: &[i64]) {
        if !self.still_holds(id, key) {
            self.world.store.erase(self.program.schema.units[id].records.unwrap_or_default(), key);
            self.commit();
        }
    }

    /// Whether anything may yet happen by time alone, after a turn in which nothing did.
    pub(super) fn waits_on_time(&mut self) -> bool {
        let (book, units) = (&self.story.rulebook, &self.program.code.units);
        let holds = |vm: &mut Self, id: UnitId| {
            vm.guarded_for(id, |vm| vm.bindings(id, &units[id].join, None))
                .is_some_and(|keys| !keys.is_empty())
        };
        // Checking those rules can itself turn up a condition that waits on time.
        book.periodic.iter().any(|&index| holds(self, book.rules[index].0))
            || self.world.context.waits_on_time
            || book.patient.iter().any(|&index| self.rule_waits(index))
    }

    /// Whether any binding of a rule reads something that time alone may change.
    fn rule_waits(&mut self, index: usize) -> bool {
        let id = self.story.rulebook.rules[index].0;
        let join = &self.program.code.units[id].join;
        self.guarded_for(id, |vm| match vm.bindings(id, join, None) {
            // The round has reported it.
            Err(fault) if !fault.is_runaway() => vm.judge_each(id, None).map(drop),
            result => result.map(drop),
        });
        self.world.context.waits_on_time
    }
}
