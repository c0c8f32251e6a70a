//! Where each entity has been, and how it looked.

use super::room::Room;
use super::{Feature, Minds, Moment, Sighting, entry, push_snugly};
use crate::space::Stands;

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

#[derive(Clone)]
#[repr(align(64))]
pub struct Track {
    pub now: Leg,
    /// Oldest first.
    pub before: Vec<Leg>,
    /// How many of its room's departures it has copied, or came too late for.
    pub noted: u32,
    /// Whether it may ever have been carried.
    pub was_borne: bool,
}

static UNSEEN: Track = Track { now: Leg::NOWHERE, before: Vec::new(), noted: 0, was_borne: false };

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

    /// Whether both see all that is in one place and is not carried.
    #[inline]
    pub fn sees_as(self, other: Self) -> bool {
        self.place == other.place && self.awake && other.awake && !self.is_mapped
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
    pub(super) fn way_back(&self) -> WayBack<'_> {
        WayBack { track: self, leg: self.now, earlier: self.before.len() }
    }

    /// Its legs, the latest first.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = Leg> {
        std::iter::once(self.now).chain(self.before.iter().rev().copied()).filter(|leg| leg.place != NOBODY)
    }

    /// The leg that it was on before the look at this moment.
    #[inline]
    pub(super) fn until(&self, look: Moment) -> Leg {
        if self.now.from == look { self.before.last().copied().unwrap_or(Leg::NOWHERE) } else { self.now }
    }

    /// The departures from its room that it has seen and has not copied.
    #[inline]
    pub(super) fn fresh_departures<'r>(&self, rooms: &'r [Room]) -> &'r [Sighting] {
        let room = rooms.get(self.now.place as usize).filter(|_| self.now.awake);
        room.and_then(|room| room.departures.get(self.noted as usize..)).unwrap_or_default()
    }

    /// Takes back its latest leg, and gives the one before and that.
    pub(super) fn undo(&mut self) -> (Leg, Leg) {
        let old = self.before.pop().unwrap_or(Leg::NOWHERE);
        (old, std::mem::replace(&mut self.now, old))
    }

    #[inline]
    pub(super) fn start(&mut self, leg: Leg) {
        self.was_borne |= leg.bearer != NOBODY;
        let old = std::mem::replace(&mut self.now, leg);
        if old.place != NOBODY {
            push_snugly(&mut self.before, old);
        }
    }
}

/// A walk along a track, into the past.
pub struct WayBack<'t> {
    track: &'t Track,
    pub leg: Leg,
    /// How many legs lie before that one.
    earlier: usize,
}

impl WayBack<'_> {
    /// Goes back to the leg that a moment lies in.
    #[inline]
    pub fn to(&mut self, moment: Moment) -> Leg {
        while self.leg.from > moment {
            self.leg = self.earlier.checked_sub(1).map_or(Leg::NOWHERE, |earlier| self.track.before[earlier]);
            self.earlier = self.earlier.saturating_sub(1);
        }
        self.leg
    }

    /// Takes two walks back past the legs on which they were apart, and gives the latest moment that is left.
    #[inline(always)]
    pub fn past_apart(&mut self, other: &mut Self, mut moment: Moment, horizon: Moment) -> Moment {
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
    #[inline]
    pub fn next(&self) -> Option<Leg> {
        let Track { now, before, .. } = self.track;
        (self.earlier < before.len()).then(|| before.get(self.earlier + 1).copied().unwrap_or(*now))
    }
}

impl Minds {
    #[inline]
    pub(super) fn track(&self, entity: u32) -> &Track {
        self.tracks.get(entity as usize).unwrap_or(&UNSEEN)
    }

    /// An entity's legs, oldest first.
    pub fn legs(&self, entity: u32) -> impl Iterator<Item = Leg> {
        self.track(entity).legs().rev()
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
}
