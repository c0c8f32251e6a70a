//! Gathers what bears on one question from sight, deeds and records, and weighs it.

use std::cmp::Ordering;

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{GoalStates, KindId, Matter, NONE, StateId, UnitId, Veil};
use smallvec::SmallVec;

use super::{Belief, Beliefs, How, Moment, Record, Sighting};
use crate::store::same;

/// What a statement is about, whatever it says of it.
#[derive(Clone, Copy)]
pub struct Topic<'t> {
    /// The believer, and then those whose beliefs she has in mind. None stands twice running.
    pub minds: &'t [i64],
    pub matter: Matter,
    pub args: &'t [i64],
    /// The turn, as a number's cell.
    pub on: Option<i64>,
}

/// A reason to think that a topic has a value, or has not. All but a connector have the value 0 or 1.
#[derive(Clone, Copy)]
pub struct Evidence {
    pub value: i64,
    pub holds: bool,
    pub belief: Belief,
    pub moment: Moment,
}

/// The evidence on a topic that nothing has overturned.
#[derive(Default)]
pub struct Case {
    evidence: SmallVec<[Evidence; 3]>,
    /// The turns in which evidence loses half its weight, if it does.
    half_life: Option<i64>,
    /// The one value of which it is asked whether that is believed. If nothing speaks for it, the case is left unfinished.
    only: Option<i64>,
}

impl Case {
    /// An empty case that need only tell whether a value is the best.
    #[inline]
    pub fn for_only(value: Option<i64>) -> Self {
        Self { only: value, ..Self::default() }
    }

    /// The evidence for the value that is believed.
    #[inline]
    pub fn best(&self) -> Option<Evidence> {
        self.strongest(|it| it.holds)
    }

    /// The best evidence that the topic has a value, whether or not a rival beats it.
    pub fn in_favour(&self, value: i64) -> Option<Evidence> {
        self.strongest(|it| it.holds && it.value == value)
    }

    /// The best evidence that it has not, unless that is the value believed.
    pub fn against(&self, value: i64) -> Option<Evidence> {
        let best = self.best();
        let denial = self.strongest(|it| !it.holds && it.value == value);
        if best.is_some_and(|best| best.value == value) { None } else { self.stronger(best, denial) }
    }

    #[inline]
    fn strongest(&self, counts: impl Fn(&Evidence) -> bool) -> Option<Evidence> {
        let stronger = |best, it| if self.beats(it, best) { it } else { best };
        self.evidence.iter().filter(|it| counts(it)).reduce(stronger).copied()
    }

    #[inline]
    fn stronger(&self, one: Option<Evidence>, other: Option<Evidence>) -> Option<Evidence> {
        match (one, other) {
            (Some(one), Some(other)) if self.beats(&other, &one) => Some(other),
            _ => one.or(other),
        }
    }

    fn beats(&self, one: &Evidence, other: &Evidence) -> bool {
        // Mostly the later is the surer too, and nothing has to be faded.
        let rank = |it: &Evidence| (it.belief.certainty, it.belief.turn, it.moment);
        let ((certainty, turn, moment), theirs) = (rank(one), rank(other));
        if certainty >= theirs.0 && turn >= theirs.1 && moment > theirs.2 {
            return true;
        }
        let latest = one.belief.turn.max(other.belief.turn);
        let weight = |it: &Evidence| {
            it.belief.certainty as f64
                * self.half_life.map_or(1.0, |half| faded(latest - it.belief.turn, half))
        };
        weight(one).total_cmp(&weight(other)).then(one.moment.cmp(&other.moment)) == Ordering::Greater
    }

    /// Takes out each value that is denied by something stronger, or that something certain has since replaced.
    #[inline]
    fn settle(&mut self) {
        if self.evidence.len() > 1 {
            let overturns = |it: &Evidence, other: &Evidence| match it.holds {
                true => it.belief.certainty == Number::ONE && it.moment > other.moment,
                false => other.holds && it.value == other.value,
            };
            let stands = |other: &Evidence| {
                !self.evidence.iter().any(|it| overturns(it, other) && self.beats(it, other))
            };
            let standing: SmallVec<[_; 16]> = self.evidence.iter().map(stands).collect();
            let mut standing = standing.iter();
            self.evidence.retain(|_| standing.next() == Some(&true));
        }
    }
}

/// `0.5^(age / half_life)`, by square roots, which every machine rounds alike.
fn faded(age: u32, half_life: i64) -> f64 {
    let age = i64::from(age) * Number::ONE;
    let (mut weight, mut root, mut rest) =
        (1.0 / (1_u64 << (age / half_life).min(63)) as f64, 0.5_f64, age % half_life);
    for _ in 0..24 {
        if rest == 0 {
            break;
        }
        (root, rest) = (root.sqrt(), rest * 2);
        if rest >= half_life {
            (weight, rest) = (weight * root, rest - half_life);
        }
    }
    weight
}

impl Beliefs<'_> {
    /// The evidence for the value that a topic is believed to have.
    #[inline]
    pub(super) fn best(&self, topic: &Topic) -> Option<Evidence> {
        let mut case = Case::default();
        self.weigh(topic, None, &mut case);
        case.best()
    }

    /// Fills an empty case with the evidence on a topic. With a value to `test`, that includes any absence that tells
    /// against it.
    pub(super) fn weigh(&self, topic: &Topic, test: Option<i64>, case: &mut Case) {
        if let Some(value) = self.self_evident(topic) {
            return case.evidence.push(self.first_hand(value, self.minds().now));
        }
        let floor = self.recorded(topic, case);
        let derived = match topic.matter {
            Matter::State(state) if let Veil::Seen(half_life) = self.program.schema.states[state].veil => {
                case.half_life = Some(half_life).filter(|_| topic.on.is_none());
                self.seen(topic, state, test, floor, case);
                None
            }
            Matter::Knows(state) => self.thought_known(topic, state),
            Matter::Did(action) => self.deed(topic, action).filter(|deed| Some(deed.moment) > floor),
            _ => None,
        };
        if let Some(derived) = derived {
            case.evidence.push(derived);
        }
        // One who has no memory of doing something, and has not been told that she did, thinks that she did not.
        if matches!(topic.matter, Matter::Did(_))
            && case.evidence.is_empty()
            && topic.minds == &topic.args[..1]
        {
            case.evidence.push(self.first_hand(0, self.minds().now));
        }
        case.settle();
    }

    #[inline]
    fn first_hand(&self, value: i64, moment: Moment) -> Evidence {
        let belief = Belief { certainty: Number::ONE, turn: moment.turn(), source: self.who() };
        Evidence { value, holds: true, belief, moment }
    }

    /// The value of a topic that takes no evidence: common knowledge, what is `known`, and one's own place and aims.
    #[inline]
    fn self_evident(&self, topic: &Topic) -> Option<i64> {
        let (Topic { minds, args, .. }, None) = (*topic, topic.on) else { return None };
        let is_own = || minds == &args[..1];
        match topic.matter {
            Matter::State(state) => {
                minds.iter().all(|&who| self.always_knows(who, state, args)).then(|| self.truth(state, args))
            }
            Matter::Knows(state) => self.always_knows(minds[minds.len() - 1], state, args).then_some(1),
            Matter::Wants(goal) if is_own() => {
                Some(self.own_goals(goal).any(|key| key.starts_with(args)).into())
            }
            Matter::Intends(action) if is_own() => {
                Some(self.own_steps(action).any(|key| key.starts_with(args)).into())
            }
            _ => None,
        }
    }

    /// The keys of a goal that she pursues.
    pub(super) fn own_goals(&self, goal: UnitId) -> impl Iterator<Item = &[i64]> {
        let (states, store) = (self.program.schema.goal_states(goal), self.store);
        let keys = store.wants(self.who()).iter().filter(move |it| it.0 == goal).map(|it| &it.1[..]);
        keys.filter(move |key| {
            store.get(states.wanted, key) != NONE && store.get(states.achieved, key) != GoalStates::ACHIEVED
        })
    }

    /// The steps of her plan that are this action, the next first. A plan left for a whole turn has lapsed.
    pub(super) fn own_steps(&self, action: UnitId) -> impl Iterator<Item = &[i64]> {
        let (matter, turn) = (Matter::Intends(action), self.minds().now.turn());
        let records = self.minds().records(self.who()).iter().rev();
        records
            .filter(move |it| {
                it.how == How::Planned && it.statement.shape.matter == matter && turn - it.turn.min(turn) <= 1
            })
            .map(|it| &it.statement.cells[..])
    }

    /// Adds the evidence of her records, and gives the moment before which all is forgotten.
    #[inline]
    fn recorded(&self, topic: &Topic, case: &mut Case) -> Option<Moment> {
        let schema = &self.program.schema;
        for record in
            self.minds().memory(self.who()).about(topic.matter, topic.args, topic.minds.get(1).copied())
        {
            let statement = &record.statement;
            let unknown = matches!((statement.shape.matter, topic.matter), (Matter::Knows(own), Matter::State(state)) if own == state);
            if statement.shape.matter != topic.matter && !unknown {
                continue;
            }
            let Some(certainty) = self.bearing(record, topic) else { continue };
            if record.how == How::Forgot || unknown && !statement.shape.holds {
                return Some(record.moment);
            }
            let (value, holds) = match statement.value(schema) {
                _ if unknown => continue,
                Some(value) => (value, statement.shape.holds),
                None => (statement.shape.holds.into(), true),
            };
            let source = if record.how == How::Heard { record.other.into() } else { self.who() };
            // What an entity's lines gave it is never dropped, so it is passed over once it has been given anew.
            let is_same = |it: &Evidence| (it.value, it.holds, it.belief.source) == (value, holds, source);
            if !record.is_first() || !case.evidence.iter().any(is_same) {
                let belief = Belief { certainty, turn: record.turn, source };
                case.evidence.push(Evidence { value, holds, belief, moment: record.moment });
            }
        }
        None
    }

    /// How certain a record makes her of what it says about a topic of the same matter, if it is about that at all.
    #[inline]
    fn bearing(&self, record: &Record, topic: &Topic) -> Option<i64> {
        let (statement, args) = (&record.statement, record.statement.args(&self.program.schema));
        // Having done a thing on some turn, or to someone, is having done it; not having is no such proof.
        let is_instance = statement.shape.holds && record.how != How::Forgot;
        let is_dated = match (statement.on(), topic.on) {
            (Some(_), None) => matches!(topic.matter, Matter::Did(_)) && is_instance,
            (None, Some(on)) if record.how == How::Witnessed => {
                Number(on).units() == i64::from(record.turn)
                    && matches!(topic.matter, Matter::State(state) if self.program.schema.states[state].veil == Veil::Hidden)
            }
            (None, Some(_)) => matches!(topic.matter, Matter::Did(_)) && !is_instance,
            (own, asked) => own == asked,
        };
        let (whole, start) = if is_instance { (args, topic.args) } else { (topic.args, args) };
        let is_about = same(whole.get(..start.len())?, start);
        let others = &topic.minds[1..];
        let (sharers, believers) = others.split_at(others.len().checked_sub(statement.minds().len())?);
        if !(is_dated && is_about && same(believers, statement.minds())) {
            return None;
        }
        match sharers {
            _ if matches!(record.how, How::Asked | How::Planned) => None,
            [] => Some(record.certainty.into()).filter(|&certainty| certainty > 0),
            _ => {
                sharers.iter().all(|&it| it == self.who() || record.is_shared_with(it)).then_some(Number::ONE)
            }
        }
    }

    /// Adds the last sight of a cell, and the absences that tell against where its subject is thought to be.
    #[inline]
    fn seen(&self, topic: &Topic, state: StateId, test: Option<i64>, floor: Option<Moment>, case: &mut Case) {
        let sight =
            |subject, since| self.sight(topic, subject, since).filter(|sight| Some(sight.moment) > floor);
        let last = sight(topic.args[0], Moment::default());
        let value = |last: Sighting| {
            self.minds().looks.value(last.look, state, &topic.args[1..], &self.program.schema)
        };
        if let Some(seen) = last.and_then(|last| Some(self.first_hand(value(last)?, last.moment))) {
            case.evidence.push(seen);
        }
        let is_moot =
            case.only.is_some_and(|only| !case.evidence.iter().any(|it| it.holds && it.value == only));
        if is_moot || state != StateId::AT || last.is_some_and(|last| last.moment == self.minds().looked) {
            return;
        }
        let (since, count) = (last.map_or(Moment::default(), |last| last.moment), case.evidence.len());
        for index in 0..=count {
            let held = case.evidence[..count].get(index).map(|it| it.holds.then_some(it.value));
            let Some(holder) = held.unwrap_or(test) else { continue };
            let shows_all = !self.store.roster.is_a(holder, KindId::CHARACTER) || topic.minds == [holder];
            let there = if shows_all && holder != NONE { sight(holder, since) } else { None };
            // On a map, not seeing something in a place tells nothing unless all of it is in sight.
            let surveys = |who: i64, moment| {
                self.minds().stands.surveys(who as u32, self.minds().track(who as u32).at(moment))
            };
            let there = there.filter(|there| {
                !self.store.has_map(holder) || topic.minds.iter().all(|&who| surveys(who, there.moment))
            });
            if let Some(there) = there.filter(|there| last.is_none_or(|last| last.moment < there.moment)) {
                case.evidence.push(Evidence { holds: false, ..self.first_hand(holder, there.moment) });
            }
        }
    }

    /// When a topic's believers last saw an entity together, or how they saw it at the end of its turn.
    /// A sight before `since` may be missed.
    #[inline]
    fn sight(&self, topic: &Topic, subject: i64, since: Moment) -> Option<Sighting> {
        let (minds, subject) = (self.minds(), subject as u32);
        match (topic.minds, topic.on) {
            (&[who], None) => minds.last_sight(who as u32, subject, since),
            (all, None) => {
                let search =
                    || minds.last_shared_sight(all, subject, Moment::start_of(self.horizon()).max(since));
                let (&[_, other], true) = (all, since > Moment::default()) else { return search() };
                // All who were in a room together lead to the same question about that room.
                let question = (other, subject, since);
                let known = self.last_shared.get().filter(|known| known.0 == question);
                let sight = known.map_or_else(search, |known| known.1);
                self.last_shared.set(Some((question, sight)));
                sight
            }
            (all, Some(on)) => {
                let turn = u32::try_from(Number(on).units()).ok();
                let turn = turn.filter(|turn| (self.horizon()..=minds.now.turn()).contains(turn))?;
                minds.sight_at(all, subject, Moment::end_of(turn).min(minds.looked))
            }
        }
    }

    /// The earliest turn whose sights she remembers.
    pub(super) fn horizon(&self) -> u32 {
        self.minds().now.turn().saturating_sub(self.remembers())
    }

    /// That the last of a topic's believers has a value for a cell, as far as the first can tell.
    fn thought_known(&self, topic: &Topic, state: StateId) -> Option<Evidence> {
        let is_seen = matches!(self.program.schema.states[state].veil, Veil::Seen(_));
        if is_seen && topic.on.is_none() && topic.minds.len() > 1 && topic.minds.last() == topic.args.first()
        {
            return Some(self.first_hand(1, self.minds().now));
        }
        let best = self.best(&Topic { matter: Matter::State(state), ..*topic });
        // That she has no value outranks any record of having had one, however fresh.
        let none = Evidence { moment: Moment::end_of(u32::MAX), ..self.first_hand(0, self.minds().now) };
        let none = (topic.minds.len() == 1).then_some(none);
        best.map(|best| Evidence { value: 1, ..best }).or(none)
    }

    /// The last time that a topic's believers witnessed such a deed together.
    fn deed(&self, topic: &Topic, action: UnitId) -> Option<Evidence> {
        let mut deeds = self.minds().witnessed(self.who() as u32).take(self.remembers() as usize);
        let (deed, _) = deeds.find(|&(deed, place)| {
            deed.action == action
                && deed.args.starts_with(topic.args)
                && topic.on.is_none_or(|on| Number(on).units() == i64::from(deed.moment.turn()))
                && topic.minds[1..].iter().all(|&who| {
                    who == self.who()
                        || self.minds().was_there(who, deed, place)
                            && self.minds().knows_watches(self.who() as u32, who as u32, deed.moment)
                })
        })?;
        Some(self.first_hand(1, deed.moment))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fading_follows_the_power_of_a_half() {
        for (age, half_life) in [(0, 8), (5, 8), (8, 8), (15, 8), (7, 20), (100, 3)] {
            let exact = 0.5_f64.powf(f64::from(age) / f64::from(half_life));
            let faded = faded(age, i64::from(half_life) * Number::ONE);
            assert!((faded / exact - 1.0).abs() < 1e-6, "{age} turns of {half_life}: {faded}, not {exact}");
        }
    }
}
