//! A character's turn: checking its goals, and running the best one's ticket.

use plotwright_dsl::ir::{GoalStates, GoalTest, NONE, StateId, Trait, UnitId};

use super::agenda::{Goals, RESTLESS};
use super::lookahead::CROWD;
use super::{Clock, Stage};
use crate::fault::Outcome;
use crate::store::{Key, copy_key, same};
use crate::vm::{Runner, Vm};

/// The most goals that one check achieves. Any more are left for the next, so that goals which beget goals cannot hang.
const ACHIEVED_AT_ONCE: usize = 100;

/// Where a character is in its turn.
#[derive(Clone, Default)]
pub struct Acting {
    pub who: Option<u32>,
    /// Whether its goals have been checked before acting, and whether it has nothing more to do.
    pub checked: bool,
    pub done: bool,
    /// The goals whose tickets have run in this turn.
    pub tried: Vec<(UnitId, Key)>,
    /// The goals achieved in the check in hand.
    pub closed: Vec<(UnitId, Key)>,
}

impl Acting {
    /// One check closes a goal only once, or blocks that undo and redo it would never end.
    pub fn may_close(&self, goal: UnitId, key: &[i64]) -> bool {
        self.closed.len() < ACHIEVED_AT_ONCE
            && !self.closed.iter().any(|(own, own_key)| *own == goal && same(own_key, key))
    }
}

impl Vm<'_> {
    /// Shuffles those who may have something to do in this turn.
    #[inline]
    pub(super) fn line_up_characters(&mut self) {
        self.look_up();
        let (store, Clock { order, tickets, .. }) = (&mut self.world.store, &mut self.world.clock);
        while let Some(who) = store.departed.pop() {
            if store.get(StateId::GONE, &[who.into()]) != 0 {
                tickets.forget(who.into());
            }
        }
        order.extend_from_slice(store.wanting());
        order.extend(store.roster.players.iter().filter(|&&player| store.wants(player.into()).is_empty()));
        self.world.context.dice().shuffle(order);
        self.world.clock.stage = Stage::Characters;
        self.next_character();
    }

    pub(super) fn next_character(&mut self) {
        let clock = &mut self.world.clock;
        let who = match clock.acting.who {
            Some(who) => i64::from(who),
            None => {
                let Some(who) = clock.order.pop() else { return self.open_round() };
                if self.world.store.wanting().len() >= CROWD {
                    self.look_ahead();
                }
                if !self.takes_part(who.into()) {
                    return;
                }
                let acting = &mut self.world.clock.acting;
                (acting.who, acting.checked, acting.done) = (Some(who), false, false);
                acting.tried.clear();
                who.into()
            }
        };
        if !self.world.clock.acting.checked {
            if self.check_goals(who) {
                return;
            }
            self.world.clock.acting.checked = true;
        }
        if !self.world.clock.acting.done && self.act(who) {
            return;
        }
        self.world.clock.acting.done = true;
        if !self.check_goals(who) {
            self.world.clock.acting.who = None;
        }
    }

    #[inline]
    pub(super) fn takes_part(&mut self, who: i64) -> bool {
        let span = self.program.code.active.map(|active| self.program.schema.defines[active].span);
        self.eval().exists(who)
            && span.is_none_or(|span| self.guarded(span, |vm| vm.eval().is_active(who)) == Some(true))
    }

    /// Puts a player's menu, or starts the best goal's ticket. Returns false if there is neither.
    #[inline]
    fn act(&mut self, who: i64) -> bool {
        if let Some(Trait::Player) = self.plays(who) {
            return self.offer_deeds(who);
        }
        let Some((goal, key)) = self.best_goal(who) else { return false };
        self.world.clock.acting.tried.push((goal, copy_key(&key)));
        match self.world.clock.tickets.take(goal, &key) {
            Some(ticket) => {
                self.cache.resumed = true;
                self.resume(ticket);
                (self.world.runner, self.world.spent) = (Some(Runner::Goal(goal, key)), false);
            }
            None if self.program.code.units[goal].mission().is_some() => self.start_stage(goal, key),
            None => self.start(Runner::Goal(goal, copy_key(&key)), goal, who, &key[1..]),
        }
        true
    }

    #[inline]
    pub(super) fn put_away_ticket(&mut self, goal: UnitId, key: Key) {
        // A ticket that began in an earlier turn starts over in the next, even if its last steps did nothing.
        self.world.context.waits_on_time |=
            std::mem::take(&mut self.cache.resumed) && self.world.thread.frames.is_empty();
        self.world.clock.acting.done |= self.world.spent || !self.takes_part(key[0]);
        // It was open when it was ranked, and is ranked again after any write to its records.
        if !self.world.thread.frames.is_empty()
            && (self.is_ranked(goal, key[0]) || self.eval().goal_test(GoalTest::Pursues, goal, &key))
        {
            self.park(goal, key);
        }
    }

    /// Whether a goal's prerequisites are achieved and its `until` holds.
    pub fn until_holds(&mut self, id: UnitId, key: &[i64]) -> Outcome<bool> {
        let unit = &self.program.code.units[id];
        let Some((needs, until)) =
            unit.goal.as_ref().and_then(|goal| Some((&goal.needs, goal.until.as_ref()?)))
        else {
            return Ok(false);
        };
        self.in_frame(unit.slots, key, |vm| Ok(vm.eval().holds(needs)? && vm.eval().holds(until)?))
    }

    /// Closes the goals that are achieved and reopens those that repeat. Returns true once it has started an
    /// `on achieved` block, and is then called again.
    #[inline(always)]
    fn check_goals(&mut self, who: i64) -> bool {
        let stale = std::mem::take(&mut self.agenda(who).unchecked);
        if stale != 0 && self.check_stale_goals(who, stale) {
            self.agenda(who).unchecked |= stale;
            return true;
        }
        self.world.clock.acting.closed.clear();
        false
    }

    #[inline(never)]
    fn check_stale_goals(&mut self, who: i64, mut stale: Goals) -> bool {
        let (mut index, reads) = (0, self.story.goal_reads());
        while let Some((found, (id, key))) = reads.next_among(stale, self.world.store.wants(who), index) {
            index = found + 1;
            let bit = reads.bit(*id);
            let Some(goal) = self.program.code.units[*id].goal.as_ref().filter(|goal| goal.until.is_some())
            else {
                continue;
            };
            let (id, key, states) = (*id, copy_key(key), self.program.schema.goal_states(*id));
            let may_close = self.world.clock.acting.may_close(id, &key);
            if bit == RESTLESS || !may_close {
                self.agenda(who).unchecked |= bit;
            }
            if goal.mission.is_some() {
                let Some(block) = self.check_mission(id, &key) else { continue };
                (index, stale) = (0, Goals::MAX);
                let Some(block) = block else { continue };
                let slots = self.eval().goal_slots(id, &key);
                self.start(Runner::Once(block), block, who, &slots[1..]);
                return true;
            }
            let achieved = self.world.store.get(states.achieved, &key) == GoalStates::ACHIEVED;
            let settled = if achieved { !goal.repeats } else { !may_close };
            if settled || self.world.store.get(states.wanted, &key) == NONE {
                continue;
            }
            let Some(holds) = self.guarded_for(id, |vm| vm.until_holds(id, &key)) else {
                self.agenda(who).unchecked |= bit;
                continue;
            };
            if holds == achieved {
                continue;
            }
            self.world.clock.happened = true;
            let unchecked = self.agenda(who).unchecked;
            self.world.store.set(
                states.achieved,
                &key,
                if achieved { GoalStates::REOPENED } else { GoalStates::ACHIEVED },
            );
            self.world.store.erase(states.chosen, &key);
            self.commit();
            let agenda = self.agenda(who);
            if !reads.is_consulted(id) {
                agenda.unchecked = unchecked;
            }
            stale |= agenda.unchecked;
            if !achieved {
                self.cover_unit(id);
                self.world.clock.tickets.take(id, &key);
                self.world.clock.acting.closed.push((id, key.clone()));
                // Another goal may have been waiting for this one.
                index = if reads.is_consulted(id) || stale & RESTLESS != 0 { 0 } else { index };
                if let Some(block) = goal.achieved {
                    self.start(Runner::Once(block), block, who, &key[1..]);
                    return true;
                }
            }
        }
        false
    }
}
