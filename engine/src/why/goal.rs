//! How a character ranks its goals, and how each goal or mission stands.

use std::cmp::Reverse;

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{GoalTest, Mission, NONE, Role, Slot, Term, Trait, Type, UnitId};

use super::casting::Casting;
use super::{Asker, Given, Reason, SHOWN, SIDE_FUEL, counted, listed, number};
use crate::fault::FUEL;
use crate::store::Key;
use crate::turn::Stage;
use crate::vm::{Request, Runner};

/// How many of a character's goals are gone through.
const GOALS: usize = 50;

/// A goal with the key of its records and, if it is open, its rank.
type Ranked = (UnitId, Key, Option<(bool, i64)>);

impl Asker<'_, '_> {
    /// Explains what a character would do on its turn.
    pub fn character(&mut self, who: i64) -> Reason {
        let (name, role) =
            (self.name(who), Role { active: true, ..Role::new("self".into(), Slot::SELF, Type::CHARACTER) });
        if let Some(absence) = self.in_frame(1, &[who], |it| it.absence(&role)) {
            return Reason::new(false, format!("{name} takes no turns")).because([absence]);
        }
        let (ranking, is_player) = (self.ranking(who), self.is_player(who));
        let (mut reasons, mut first) = (Vec::new(), None);
        for (place, (id, key, rank)) in ranking.iter().enumerate().take(GOALS) {
            // A goal is worked at only if all above it are held.
            let (mut reason, goes_on) = self.pursuit(*id, key, &ranking, first.is_none() && !is_player);
            if place >= SHOWN && !goes_on {
                // Far down the list, the line that holds a goal back is enough.
                reason.because.retain(Reason::fails);
                reason.because.iter_mut().for_each(|line| line.because.clear());
            }
            first = first.or((goes_on && rank.is_some()).then_some(place));
            reasons.push(reason);
        }
        reasons.extend(
            ranking.len().checked_sub(GOALS + 1).map(|more| Reason::remark(counted(more + 1, "more goal"))),
        );
        let (holds, text) = match first.map(|first| &ranking[first]) {
            _ if is_player => (
                true,
                "is driven by a player, whose menu has the open scenes and actions with a `prompt`".into(),
            ),
            Some((id, key, rank)) => {
                let tied = ranking.iter().filter(|other| other.2 == *rank).count() > 1;
                let tied = if tied { ", or by chance to one that ties with it" } else { "" };
                (true, format!("turns to {}{tied}", self.title(*id, &key[1..])))
            }
            None if ranking.is_empty() => (false, "does nothing, having no goals".into()),
            None if ranking.get(GOALS).is_some_and(|next| next.2.is_some()) => {
                return Reason::remark(format!("the first {GOALS} goals of {name} are held"))
                    .because(reasons);
            }
            None => (false, "does nothing: each goal is closed or held".into()),
        };
        let world = &self.vm.world;
        let is_early = !holds
            && !ranking.is_empty()
            && world.clock.plots.iter().any(|plot| !plot.finished)
            && world.clock.stage != Stage::Characters;
        let early =
            is_early.then(|| Reason::remark("the plots run before its next turn, and may change this"));
        Reason::new(holds, format!("{name} {text}")).because(reasons).because(early)
    }

    /// Explains a goal or mission. What is given of a mission is in the slots of its briefing.
    pub(super) fn goal(&mut self, id: UnitId, mut given: Given) -> Reason {
        let (mission, store) = (self.program.code.units[id].mission(), &self.vm.world.store);
        let (who, skipped) = (given.get(Slot::SELF), usize::from(mission.is_some()));
        let is_meant = |key: &[i64]| {
            (1..key.len())
                .all(|index| given.get(Slot::at(index + skipped)).is_none_or(|arg| arg == key[index]))
        };
        let wanting = store.wanting().iter().filter(|_| who.is_none()).map(|&it| i64::from(it)).chain(who);
        let wants =
            wanting.flat_map(|who| store.wants(who)).filter(|(goal, key)| *goal == id && is_meant(key));
        let mut keys: Vec<_> = wants.map(|(_, key)| key.clone()).collect();
        let is_open = |it: &mut Self, key: &Key| matches!(it.vm.rank(id, key), Ok(Some(_)));
        let open = self.on_fuel(FUEL, |it| keys.extract_if(.., |key| is_open(it, key)).collect::<Vec<_>>());
        let (count, keys) = (open.len(), [open, keys].concat());
        let mut reasons = Vec::new();
        for key in keys.iter().take(SHOWN) {
            let (ranking, works) = (self.ranking(key[0]), !self.is_player(key[0]));
            let (mut reason, _) = self.pursuit(id, key, &ranking, works);
            if mission.is_none() && ranking.iter().any(|it| it.0 == id && it.1 == *key && it.2.is_some()) {
                let slots = self.program.code.units[id].slots;
                reason.because.splice(..0, self.in_frame(slots, key, |it| it.until(id)));
            }
            reason.text = format!("for {}, {}", self.name(key[0]), reason.text);
            reasons.push(reason);
        }
        let title = self.title(id, &[]);
        if let Some(rest) = keys.get(SHOWN..).filter(|rest| !rest.is_empty()) {
            reasons.push(Reason::remark(format!(
                "it is also on the list of {}",
                listed(rest.iter().map(|key| self.name(key[0])))
            )));
        }
        if let Some(mission) = mission.filter(|_| count == 0 || given.get(Mission::GIVER).is_some()) {
            // Missions are mostly written for the player.
            if let (None, &[player]) = (who, &self.vm.world.store.roster.players[..]) {
                given.set(Slot::SELF, player.into());
            }
            let filled = self.on_fuel(FUEL, |it| it.fill(mission.briefing, &given, Request::new(NONE, &[])));
            let offer = self.readiness(mission.briefing, &given, filled);
            let givers = self.givers(id);
            let givers =
                (!givers.is_empty()).then(|| Reason::remark("it is also given unasked").because(givers));
            return self.with_ways(offer, mission.briefing, &given, None).because(givers).because(reasons);
        }
        match reasons.len() {
            0 => {
                let (who, givers) = (who.map(|who| self.name(who)), self.givers(id));
                let text =
                    who.map_or(format!("nobody wants {title}"), |who| format!("{who} does not want {title}"));
                let givers = match givers.is_empty() {
                    true => Reason::new(false, "no line gives it to anyone with `wants`"),
                    false => Reason::remark("what gives it").because(givers),
                };
                self.about(id, false, text).because([givers])
            }
            1 => reasons.remove(0),
            _ => {
                let goes_on = reasons.iter().any(|reason| reason.holds == Some(true));
                let holds = Some(goes_on).filter(|_| goes_on || count <= SHOWN);
                self.about(
                    id,
                    holds,
                    format!("{title} is open for {count} of the {} who have it", keys.len()),
                )
                .because(reasons)
            }
        }
    }

    fn is_player(&mut self, who: i64) -> bool {
        matches!(self.on_fuel(SIDE_FUEL, |it| it.vm.player_trait(who)), Ok(Some(Trait::Player)))
    }

    /// A character's goals, the best first and the closed last.
    fn ranking(&mut self, who: i64) -> Vec<Ranked> {
        let wants = self.vm.world.store.wants(who).to_vec();
        let rank = |(id, key): (UnitId, Key)| {
            let rank = self.on_fuel(FUEL, |it| it.vm.rank(id, &key)).ok().flatten();
            (id, key, rank)
        };
        let mut ranking: Vec<_> = wants.into_iter().map(rank).collect();
        ranking.sort_by_key(|ranked| Reverse(ranked.2));
        ranking
    }

    /// How one character's goal stands, and whether it would go on. With `works`, what it would do is followed.
    fn pursuit(&mut self, id: UnitId, key: &Key, ranking: &[Ranked], works: bool) -> (Reason, bool) {
        let (unit, title) = (&self.program.code.units[id], self.title(id, &key[1..]));
        let rank = ranking.iter().find(|it| it.0 == id && it.1 == *key).and_then(|it| it.2);
        let slots = self.vm.eval().goal_slots(id, key);
        self.in_frame(unit.slots, &slots, |it| {
            it.told = 1;
            let Some(rank @ (chosen, score)) = rank else { return (it.closed(id, key, &title), false) };
            let (states, store) = (it.program.schema.goal_states(id), &it.vm.world.store);
            let weight = store.get(if chosen { states.chosen } else { states.wanted }, key);
            let measure = unit.goal.as_ref().and_then(|goal| it.value(&goal.measure).ok()).unwrap_or(0);
            let (measure, open) = (measure.clamp(0, Number::ONE), ranking.iter().filter_map(|it| it.2));
            let text = format!(
                "{title} is open, and ranks {} of {}{}: (1 - measure {}) * weight {} = {}",
                1 + open.clone().filter(|&other| other > rank).count(),
                open.count(),
                if chosen { " as one that the player chose" } else { "" },
                number(measure),
                number(weight),
                number(score / Number::ONE),
            );
            let mut reason = it.about(id, true, text);
            let stage = unit.mission().and_then(|mission| it.vm.eval().stage(mission, key));
            reason.because.extend(unit.mission().into_iter().flat_map(|mission| it.stages(id, mission, key)));
            if !works {
                return (reason, false);
            }
            let world = &it.vm.world;
            let (steps, goes_on) = match world.clock.tickets.find(id, key) {
                _ if matches!(&world.runner, Some(Runner::Goal(own, running)) if *own == id && running == key) => {
                    it.thread(&it.running())
                }
                Some(ticket) => it.thread(&ticket.clone().thread()),
                None => it.steps(stage.map_or(unit.steps.start, |stage| stage.step), None, 0),
            };
            if !goes_on {
reason.holds = Some(false);
                reason.text = reason.text.replacen(" is open, and", " is open but held, and", 1);
            }
            (reason.because(steps), goes_on)
        })
    }

    fn closed(&mut self, id: UnitId, key: &Key, title: &str) -> Reason {
        let (unit, eval) = (&self.program.code.units[id], self.vm.eval());
        let text = if eval.goal_test(GoalTest::Achieved, id, key) {
            let repeats = unit.goal.as_ref().is_some_and(|goal| goal.repeats);
            if repeats { "is achieved, and opens again when its `until` is false" } else { "is achieved" }
        } else if eval.goal_test(GoalTest::Failed, id, key) {
            "has failed"
        } else if eval.view.get(self.program.schema.goal_states(id).wanted, key) == NONE {
            "has been dropped"
        } else {
            let tests = if unit.mission().is_some() { Vec::new() } else { self.tests(id) };
            let mut failed = self.obstacles(&Casting { tests, ..Casting::default() });
            failed.retain(Reason::fails);
            return self.about(id, false, format!("{title} is not open")).because(failed);
        };
        self.about(id, false, format!("{title} {text}"))
    }

    /// What a goal still lacks.
    fn until(&mut self, id: UnitId) -> Vec<Reason> {
        self.told = 1;
        let parts =
            self.quotes.terms(id).filter(|(term, _)| *term == Term::Until).flat_map(|it| it.1.conjuncts());
        let parts: Vec<_> = parts.map(|part| self.condition(part)).collect();
        (!parts.is_empty())
            .then(|| Reason::remark("it is achieved when").because(parts))
            .into_iter()
            .collect()
    }

    fn stages(&mut self, id: UnitId, mission: &Mission, key: &Key) -> Vec<Reason> {
        let (done, mut stage, mut reasons) = (self.vm.eval().stages_done(mission, key), 0, Vec::new());
        for (term, quote) in self.quotes.terms(id) {
            stage += usize::from(term == Term::Until);
            reasons.push(match term {
                Term::Until if stage <= done => {
                    Reason::new(true, format!("stage {stage} is done")).quoting(quote)
                }
                Term::Until if stage == done + 1 => {
                    Reason { text: format!("stage {stage}"), ..self.condition(quote) }
                }
                Term::Until => Reason::remark(format!("stage {stage} is still to come")).quoting(quote),
                Term::Fails => {
                    let fails = self.condition(quote);
                    let text = if fails.fails() {
                        "it fails if this comes to hold"
                    } else {
                        "this holds, so it is about to fail"
                    };
                    Reason { holds: None, text: text.into(), because: Vec::new(), ..fails }
                }
                _ => continue,
            });
        }
        reasons
    }
}
