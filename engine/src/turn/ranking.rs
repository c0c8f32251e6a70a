//! Which of a character's goals comes next.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{GoalTest, NONE, Op, UnitId};

use super::Ticket;
use super::agenda::{Agenda, Goals, RESTLESS};
use crate::dice::Dice;
use crate::fault::Outcome;
use crate::store::{Key, copy_key};
use crate::vm::{Phase, Vm};

/// Whether a player chose a goal, and `(1 - measure) * weight`.
pub type Rank = (bool, i64);

/// A rank in one word, in the same order, or that a goal is not open.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing(i64);

impl Standing {
    const CLOSED: Self = Self(i64::MIN);

    fn of(rank: Option<Rank>) -> Self {
        rank.map_or(Self::CLOSED, |(is_chosen, gain)| Self((i64::from(is_chosen) << 62) + gain))
    }
}

impl Vm<'_> {
    /// The open goal that has not been tried in this turn and has most to gain. Those that a player chose come first,
    /// ties are settled by chance, and those whose tickets cannot go on count as tried.
    #[inline]
    pub(super) fn best_goal(&mut self, who: i64) -> Option<(UnitId, Key)> {
        let has_changed = self.rank_goals(who);
        let (turn, tried) = (self.world.context.turn, &self.world.clock.acting.tried);
        if has_changed || self.cache.agendas.untried_at != Some((who, turn, tried.len())) {
            let (mut untried, wants) =
                (std::mem::take(&mut self.cache.agendas.untried), self.world.store.wants(who));
            untried.clear();
            for goal in open(self.cache.agendas.of(who)) {
                if tried.is_empty() || !tried.contains(&wants[goal.0]) {
                    untried.push(goal);
                }
            }
            self.cache.effort.checks += (untried.len() * tried.len() / 4) as i64;
            self.cache.agendas.untried = untried;
        }
        loop {
            let agendas = &mut self.cache.agendas;
            let (index, _) = match agendas.untried[..] {
                [_] => agendas.untried.pop()?,
                _ => agendas.untried.remove(highest(&agendas.untried, self.world.context.dice())?),
            };
            agendas.untried_at = Some((who, turn, self.world.clock.acting.tried.len() + 1));
            let (goal, key) = &self.world.store.wants(who)[index];
            let want = (*goal, copy_key(key));
            self.cache.effort.steps += agendas.untried.len() as i64 / 4;
            if !self.is_held(want.0, &want.1) || self.cache.effort.is_spent() {
                return Some(want);
            }
            self.world.clock.acting.tried.push(want);
        }
    }

    /// The places in a character's list of its first so many open goals.
    pub(super) fn open_goals(&mut self, who: i64, most: usize) -> Vec<usize> {
        self.rank_goals(who);
        self.cache.agendas.untried_at = None;
        open(self.cache.agendas.of(who)).map(|(index, _)| index).take(most).collect()
    }

    /// A character's agenda, with every write so far marked in it.
    #[inline(always)]
    pub(super) fn agenda(&mut self, who: i64) -> &mut Agenda {
        if !self.cache.agendas.are_kept() {
            self.cache.agendas.start(self.story.goal_reads(), &mut self.world.store);
        }
        self.sync();
        self.cache.agendas.of(who)
    }

    /// Whether nothing that the acting character's goal reads has been written since it was picked.
    #[inline]
    pub(super) fn is_ranked(&mut self, goal: UnitId, who: i64) -> bool {
        self.agenda(who).unranked & self.story.goal_reads().bit(goal) == 0
            && self.cache.agendas.untried_at.is_some()
    }

    /// Brings the ranks in a character's agenda up to date, and says whether any had to be.
    #[inline(always)]
    fn rank_goals(&mut self, who: i64) -> bool {
        let stale = std::mem::take(&mut self.agenda(who).unranked);
        if stale != 0 {
            self.rank_stale_goals(who, stale);
        }
        stale != 0
    }

    #[inline(never)]
    fn rank_stale_goals(&mut self, who: i64, stale: Goals) {
        let (count, reads) = (self.world.store.wants(who).len(), self.story.goal_reads());
        self.cache.agendas.of(who).ranks.resize(count, Standing::CLOSED);
        let mut from = 0;
        while let Some((index, (goal, key))) = reads.next_among(stale, self.world.store.wants(who), from) {
            let (goal, key, bit) = (*goal, copy_key(key), reads.bit(*goal));
            let rank = self.guarded_for(goal, |vm| vm.rank(goal, &key));
            let agenda = self.cache.agendas.of(who);
            agenda.ranks[index] = Standing::of(rank.flatten());
            agenda.unranked |= if rank.is_some() { bit & RESTLESS } else { bit };
            from = index + 1;
        }
    }

    /// A goal's rank, if it is open.
    #[inline]
    pub fn rank(&mut self, id: UnitId, key: &[i64]) -> Outcome<Option<Rank>> {
        let (unit, states) = (&self.program.code.units[id], self.program.schema.goal_states(id));
        let Some(goal) = unit.goal.as_ref().filter(|_| self.eval().goal_test(GoalTest::Pursues, id, key))
        else {
            return Ok(None);
        };
        let chosen = Some(self.world.store.get(states.chosen, key)).filter(|&chosen| chosen != NONE);
        let weight = chosen.unwrap_or_else(|| self.world.store.get(states.wanted, key));
        self.in_goal(id, key, |vm| {
            let mut eval = vm.eval();
            if !eval.holds(&goal.needs)? || !eval.join_holds(&unit.join)? {
                return Ok(None);
            }
            Ok(Some((
                chosen.is_some(),
                (Number::ONE - eval.value(&goal.measure)?.clamp(0, Number::ONE)) * weight,
            )))
        })
    }

    /// Whether a goal's ticket waits at a `find` whose gates let nothing through, so that running it would do nothing.
    fn is_held(&self, goal: UnitId, key: &[i64]) -> bool {
        let Some(frame) = self.world.clock.tickets.find(goal, key).and_then(Ticket::only_frame) else {
            return false;
        };
        let (step, is_plain) = (&self.program.code.steps[frame.pc], frame.phase == Phase::Ready);
        match &step.op {
            Op::Find(find) if is_plain && step.otherwise.is_none() => self.finds_nothing(find, key[0]),
            _ => false,
        }
    }
}

/// The open goals of an agenda, each with its place in the character's list.
#[inline]
fn open(agenda: &Agenda) -> impl Iterator<Item = (usize, Standing)> {
    agenda.ranks.iter().copied().enumerate().filter(|it| it.1 != Standing::CLOSED)
}

/// The place of the highest ranked of some open goals, with ties settled by chance.
#[inline(never)]
fn highest(goals: &[(usize, Standing)], dice: &mut Dice) -> Option<usize> {
    let (mut best, mut top, mut equals) = (0, goals.first()?.1, 1);
    for (place, &(_, standing)) in goals.iter().enumerate().skip(1) {
        if standing > top {
            (best, top, equals) = (place, standing, 1);
        } else if standing == top {
            equals += 1;
            best = if dice.prefers_newest(equals) { place } else { best };
        }
    }
    Some(best)
}
