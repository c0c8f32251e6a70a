//! Where each entity has been and how it looked, and when each character last saw it.

use smallvec::SmallVec;

use super::{Deed, Feature, Minds, Moment, Undo, entry, push_snugly};
use crate::fault::FUEL;
use crate::space::Stands;
use crate::store::{Store, set_member};

/// In place of an entity's number.
pub const NOBODY: u32 = u32::MAX;

/// A stretch of time in which nothing that could be seen of an entity changed.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: Moment,
    /// The outermost place that holds it, or with none the outermost holder, which may be itself.
    pub place: u32,
    /// The character who carries it.
    pub bearer: u32,
    pub look: u32,
    /// Whether it is a character who can see.
    pub awake: bool,
    /// Whether those who saw the leg before witnessed the change to this one.
    pub watched: bool,
    /// Whether it is on a map, and so has a stand.
    pub is_mapped: bool,
}

/// How an entity looked when a character lost sight of it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub subject: u32,
    pub look: u32,
    pub moment: Moment,
}

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Track {
    pub now: Leg,
    /// Oldest first. Only the last of each subject counts.
    pub sightings: Vec<Sighting>,
    /// How many sightings there may be before their repeats are taken out.
    pub room_for: usize,
    /// Whether it may ever have been carried.
    pub was_borne: bool,
    /// Oldest first.
    pub before: Vec<Leg>,
}

/// A place, as of the last look around.
#[derive(Clone, Default)]
pub struct Room {
    /// In order, itself among them.
    pub occupants: Vec<u32>,
    /// Oldest first.
    pub deeds: Vec<Deed>,
    /// Goes up whenever what can be seen here does.
    pub changes: u32,
}

static UNSEEN: Track =
    Track { now: Leg::NOWHERE, sightings: Vec::new(), room_for: 0, was_borne: false, before: Vec::new() };

impl Default for Track {
    fn default() -> Self {
        UNSEEN.clone()
    }
}

impl Leg {
    /// That of an entity that nobody has looked at yet.
    pub const NOWHERE: Self = Self {
        from: Moment::start_of(0),
        place: NOBODY,
        bearer: NOBODY,
        look: 0,
        awake: false,
        watched: false,
        is_mapped: false,
    };

    /// Whether `who`, on this leg, sees a subject on the other.
    #[inline]
    pub fn sees(self, who: u32, other: Self, subject: u32, stands: &Stands) -> bool {
        self.awake
            && self.place == other.place
            && (other.bearer == NOBODY || other.bearer == who || who == subject)
            && (!other.is_mapped || stands.reaches(who, self, subject, other))
    }

    /// Whether both see, and are seen by, the same others.
    #[inline]
    pub fn stands_as(self, other: Self) -> bool {
        (self.place, self.bearer, self.awake, self.is_mapped)
            == (other.place, other.bearer, other.awake, other.is_mapped)
            && (!self.is_mapped || self.from == other.from)
    }
}

impl Track {
    /// The leg that a moment lies in.
    #[inline]
    pub fn at(&self, moment: Moment) -> Leg {
        // The latest few are asked for most, and are nearest to hand.
        let mut latest = std::iter::once(&self.now).chain(self.before.iter().rev().take(2));
        latest.find(|leg| leg.from <= moment).copied().unwrap_or_else(|| {
            let next = self.before.partition_point(|leg| leg.from <= moment);
            next.checked_sub(1).map_or(Leg::NOWHERE, |index| self.before[index])
        })
    }

    #[inline]
    pub fn is_borne_at(&self, moment: Moment) -> bool {
        self.was_borne && self.at(moment).bearer != NOBODY
    }

    #[inline]
    fn way_back(&self) -> WayBack<'_> {
        WayBack { track: self, leg: self.now, earlier: self.before.len() }
    }

    /// Its legs, the latest first.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = Leg> {
        std::iter::once(self.now).chain(self.before.iter().rev().copied()).filter(|leg| leg.place != NOBODY)
    }

    /// The leg that it was on before the look at this moment.
    #[inline]
    fn until(&self, look: Moment) -> Leg {
        if self.now.from == look { self.before.last().copied().unwrap_or(Leg::NOWHERE) } else { self.now }
    }

    fn start(&mut self, leg: Leg) {
        self.was_borne |= leg.bearer != NOBODY;
        let old = std::mem::replace(&mut self.now, leg);
        if old.place != NOBODY {
            push_snugly(&mut self.before, old);
        }
    }
}

/// A walk along a track, into the past.
struct WayBack<'t> {
    track: &'t Track,
    leg: Leg,
    /// How many legs lie before that one.
    earlier: usize,
}

impl WayBack<'_> {
    /// Goes back to the leg that a moment lies in.
    #[inline]
    fn to(&mut self, moment: Moment) -> Leg {
        while self.leg.from > moment {
            self.leg = self.earlier.checked_sub(1).map_or(Leg::NOWHERE, |earlier| self.track.before[earlier]);
            self.earlier = self.earlier.saturating_sub(1);
        }
        self.leg
    }

    /// Takes two walks back past the legs on which they were apart, and gives the latest moment that is left.
    #[inline]
    fn past_apart(&mut self, other: &mut Self, mut moment: Moment, horizon: Moment) -> Moment {
        let (ours, theirs) = (&self.track.before[..], &other.track.before[..]);
        if self.to(moment).place == other.to(moment).place || self.next().is_none() || other.next().is_none()
        {
            return moment;
        }
        // Which of the two moved last is anyone's guess, so this does not branch on it.
        let (mut own, mut their) = (self.earlier, other.earlier);
        while own > 0 && their > 0 && moment > horizon && ours[own].place != theirs[their].place {
            let (one, another) = (ours[own].from, theirs[their].from);
            (own, their) = (own - usize::from(one >= another), their - usize::from(another >= one));
            moment = one.max(another).just_before();
        }
        (self.leg, self.earlier, other.leg, other.earlier) = (ours[own], own, theirs[their], their);
        moment
    }

    /// The leg after the one that it has got to.
    fn next(&self) -> Option<Leg> {
        let Track { now, before, .. } = self.track;
        (self.earlier < before.len()).then(|| before.get(self.earlier + 1).copied().unwrap_or(*now))
    }
}

impl Store {
    /// Has everyone look around. The legs are the new ones of the entities that have changed. Returns its work;
    /// past a runner's whole budget, last sights are left out.
    pub(super) fn look_around(&mut self, changes: &[(u32, Leg)], keeps_sightings: bool) -> i64 {
        let (last, mut work) = (self.minds.looked, 0);
        self.note(Undo::Looked(last));
        // What is witnessed as it goes out of sight is seen at the moment in between.
        self.minds.tick();
        let from = self.minds.tick();
        self.minds.looked = from;
        for &(entity, leg) in changes {
            entry(&mut self.minds.tracks, entity).start(Leg { from, ..leg });
            if leg.is_mapped {
                self.minds.stands.begin(entity, leg, from);
            }
            self.note(Undo::Leg(entity, last));
            work += 2 + 2 * self.minds.features(leg.look).len() as i64;
        }
        for &(entity, _) in changes.iter().filter(|_| keeps_sightings) {
            work += if work > FUEL { 0 } else { 2 * self.minds.part(entity, last) as i64 };
        }
        for &(entity, leg) in changes {
            self.minds.shift(entity, self.minds.track(entity).until(from), Leg { from, ..leg });
        }
        work
    }
}

impl Minds {
    #[inline]
    pub(super) fn track(&self, entity: u32) -> &Track {
        self.tracks.get(entity as usize).unwrap_or(&UNSEEN)
    }

    /// Where an entity was at the last look around.
    pub fn place(&self, entity: u32) -> u32 {
        self.track(entity).now.place
    }

    /// All in a place, as of the last look around.
    #[inline]
    pub fn occupants(&self, place: u32) -> &[u32] {
        self.rooms.get(place as usize).map_or(&[], |room| &room.occupants)
    }

    /// Those who would witness what an entity does, as of the last look around.
    pub(super) fn onlookers(&self, actor: u32) -> Vec<u32> {
        let leg = self.track(actor).now;
        if leg.is_mapped {
            let sees = |&who: &u32| self.stands.reaches(who, self.track(who).now, actor, leg);
            return self.stands.watchers(actor, leg).filter(sees).collect();
        }
        self.occupants(leg.place).iter().copied().filter(|&who| self.track(who).now.awake).collect()
    }

    /// Notes the last sight that an entity which has moved had of those it left, and they of it. Returns how many they are.
    fn part(&mut self, entity: u32, last: Moment) -> usize {
        let Self { tracks, rooms, overgrown, stands, .. } = self;
        let (new, from) = (tracks[entity as usize].now, tracks[entity as usize].now.from);
        let old = tracks[entity as usize].until(from);
        let Some(room) = rooms.get(old.place as usize).filter(|_| !old.stands_as(new)) else { return 0 };
        let sighting = |subject, old: Leg, new: Leg| match new.watched && new.from == from {
            true => Sighting { subject, look: new.look, moment: from.just_before() },
            false => Sighting { subject, look: old.look, moment: last },
        };
        let mut note = |track: &mut Track, who, sighting| {
            push_snugly(&mut track.sightings, sighting);
            if track.sightings.len() > track.room_for {
                track.room_for = usize::MAX;
                overgrown.push(who);
            }
        };
        let near = old.is_mapped.then(|| stands.neighbours(entity, old));
        let others = near.as_ref().unwrap_or(&room.occupants);
        for &other in others {
            let theirs = &mut tracks[other as usize];
            let (was, is) = (theirs.until(from), theirs.now);
            // One that has moved too notes its own.
            if was.stands_as(is)
                && is.sees(other, old, entity, stands)
                && !is.sees(other, new, entity, stands)
            {
                note(theirs, other, sighting(entity, old, new));
            }
            if old.sees(entity, was, other, stands) && !new.sees(entity, is, other, stands) {
                note(&mut tracks[entity as usize], entity, sighting(other, was, is));
            }
        }
        others.len()
    }

    /// Moves an entity from one room's list to another's.
    fn shift(&mut self, entity: u32, old: Leg, new: Leg) {
        self.stands.shift(entity, old, new);
        let (from, to) = (old.place, new.place);
        for (place, is_there) in [(from, false), (to, true)].into_iter().filter(|&(place, _)| place != NOBODY)
        {
            let room = entry(&mut self.rooms, place);
            room.changes = room.changes.wrapping_add(1);
            self.shifted.iter_mut().for_each(|shifted| shifted.push((entity, place)));
            if from != to {
                set_member(&mut room.occupants, entity, is_there);
            }
        }
    }

    pub(super) fn undo_leg(&mut self, entity: u32, since: Moment) {
        let track = &mut self.tracks[entity as usize];
        let old = track.before.pop().unwrap_or(Leg::NOWHERE);
        let new = std::mem::replace(&mut track.now, old);
        self.shift(entity, new, old);
        for &who in self.rooms.get(old.place as usize).map_or(&[][..], |room| &room.occupants) {
            while self.tracks[who as usize].sightings.pop_if(|last| last.moment >= since).is_some() {}
        }
    }

    /// The last time that a character saw an entity, which may be now. One before `since` may be missed.
    #[inline]
    pub(super) fn last_sight(&self, who: u32, subject: u32, since: Moment) -> Option<Sighting> {
        let (own, seen) = (self.track(who), self.track(subject).now);
        if own.now.sees(who, seen, subject, &self.stands) {
            return Some(Sighting { subject, look: seen.look, moment: self.looked });
        }
        // Those of one look are in no order, but are never further apart than that look and the one before.
        let recent = own.sightings.iter().rev().take_while(|sighting| sighting.moment.turn + 1 >= since.turn);
        recent.copied().find(|sighting| sighting.subject == subject)
    }

    /// The last time that all of these saw an entity together, if that was after `horizon`.
    pub(super) fn last_shared_sight(&self, all: &[i64], subject: u32, horizon: Moment) -> Option<Sighting> {
        let mut moment = self.last_sight(all[0] as u32, subject, horizon)?.moment;
        let (mut seen, mut seers) = (self.track(subject).way_back(), SmallVec::<[_; 4]>::new());
        all.iter().for_each(|&who| seers.push((who as u32, self.track(who as u32).way_back())));
        loop {
            // Those who were apart saw nothing together, wherever the subject was.
            if let [(_, first), (_, second), ..] = &mut seers[..] {
                moment = first.past_apart(second, moment, horizon);
            }
            if moment <= horizon {
                return None;
            }
            let first = seers[0].1.to(moment);
            let apart = seers[1..].iter_mut().map(|it| it.1.to(moment)).find(|leg| leg.place != first.place);
            let [one, other] = match apart {
                Some(apart) => [first, apart],
                None => {
                    let (leg, next) = (seen.to(moment), seen.next());
                    let Some((_, blind)) =
                        seers.iter().find(|it| !it.1.leg.sees(it.0, leg, subject, &self.stands))
                    else {
                        let watched = next.filter(|next| next.watched && next.from.just_before() == moment);
                        return Some(Sighting { subject, look: watched.unwrap_or(leg).look, moment });
                    };
                    [leg, blind.leg]
                }
            };
            if one.place == NOBODY || other.place == NOBODY {
                return None;
            }
            moment = one.from.max(other.from).just_before().min(moment.just_before());
        }
    }

    /// How an entity looked at a moment, if all of these saw it then.
    pub(super) fn sight_at(&self, all: &[i64], subject: u32, moment: Moment) -> Option<Sighting> {
        let seen = self.track(subject).at(moment);
        let sees =
            |&who: &i64| self.track(who as u32).at(moment).sees(who as u32, seen, subject, &self.stands);
        all.iter().all(sees).then_some(Sighting { subject, look: seen.look, moment })
    }

    /// What a character sees now.
    pub(super) fn in_sight(&self, who: u32) -> impl Iterator<Item = Sighting> {
        let own = self.track(who).now;
        let (all, near) = match own.is_mapped {
            true => (&[][..], self.stands.neighbours(who, own)),
            false => (self.occupants(own.place), Vec::new()),
        };
        all.iter().copied().chain(near).filter_map(move |subject| {
            let seen = self.track(subject).now;
            own.sees(who, seen, subject, &self.stands).then_some(Sighting {
                subject,
                look: seen.look,
                moment: self.looked,
            })
        })
    }

    /// An entity's legs, oldest first.
    pub fn legs(&self, entity: u32) -> impl Iterator<Item = Leg> {
        self.track(entity).legs().rev()
    }

    /// A character's sightings, oldest first.
    pub fn sightings(&self, who: u32) -> &[Sighting] {
        &self.track(who).sightings
    }

    pub fn features(&self, look: u32) -> &[Feature] {
        self.looks.features(look)
    }

    /// The number of the look with these features, which are in order.
    pub fn look_of(&mut self, features: &[Feature]) -> u32 {
        self.looks.number(features)
    }

    /// Adds a leg from a save, after those that came before it.
    pub fn restore_leg(&mut self, entity: u32, leg: Leg) {
        let track = entry(&mut self.tracks, entity);
        let old = track.now;
        track.start(leg);
        self.shift(entity, old, leg);
    }

    /// The same for a sighting.
    pub fn restore_sighting(&mut self, who: u32, sighting: Sighting) {
        push_snugly(&mut entry(&mut self.tracks, who).sightings, sighting);
    }
}
