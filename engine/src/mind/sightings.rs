//! When each character last saw each entity, alone or with others.

use super::track::WayBack;
use super::{Leg, Minds, Moment, NOBODY, entry, last_where};
use crate::prefetch;

/// How an entity looked when a character lost sight of it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub subject: u32,
    pub look: u32,
    pub moment: Moment,
}

/// One character's sightings, oldest first. Only the last of each subject counts.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Sightings {
    /// These are apart from the rest, so that a search reads little.
    subjects: Vec<u32>,
    traces: Vec<(u32, Moment)>,
    /// How many there may be before their repeats are taken out.
    room_for: usize,
    is_overgrown: bool,
}

/// For each entity, a mark that tells whether it has been met in the list in hand.
#[derive(Default)]
pub struct Met {
    marks: Vec<u32>,
    mark: u32,
}

static NO_SIGHTINGS: Sightings =
    Sightings { subjects: Vec::new(), traces: Vec::new(), room_for: 0, is_overgrown: false };

impl Sightings {
    #[inline]
    pub fn add(&mut self, sightings: &[Sighting]) {
        self.reserve(sightings.len());
        self.subjects.extend(sightings.iter().map(|it| it.subject));
        self.traces.extend(sightings.iter().map(|it| (it.look, it.moment)));
    }

    /// Adds some of one moment.
    #[inline]
    pub fn add_all(&mut self, subjects: &[u32], looks: &[u32], moment: Moment) {
        self.reserve(subjects.len());
        self.subjects.extend_from_slice(subjects);
        self.traces.extend(looks.iter().map(|&look| (look, moment)));
    }

    #[inline]
    fn reserve(&mut self, more: usize) {
        let (length, capacity) = (self.len(), self.subjects.capacity());
        if capacity - length < more {
            // It makes room for all that will come before the repeats are next taken out.
            let wanted = (length + more).max(self.room_for + self.room_for / 4);
            let more = wanted.max(capacity + capacity / 4) - length;
            self.subjects.reserve_exact(more);
            self.traces.reserve_exact(more);
        }
    }

    pub fn drop_since(&mut self, since: Moment) {
        while self.traces.pop_if(|last| last.1 >= since).is_some() {}
        self.subjects.truncate(self.traces.len());
    }

    pub fn len(&self) -> usize {
        self.subjects.len()
    }

    pub fn looks(&mut self) -> impl Iterator<Item = &mut u32> {
        self.traces.iter_mut().map(|trace| &mut trace.0)
    }

    #[inline]
    fn iter(&self) -> impl DoubleEndedIterator<Item = Sighting> + Clone {
        let all = std::iter::zip(&self.subjects, &self.traces);
        all.map(|(&subject, &(look, moment))| Sighting { subject, look, moment })
    }

    /// The last of a subject. One before `since` may be missed.
    #[inline]
    fn last(&self, subject: u32, since: Moment) -> Option<Sighting> {
        /// So many are searched before it is asked whether the rest are too old.
        const RECENT: usize = 64;
        let mut end = self.len();
        let index = loop {
            let start = if since.turn() > 1 { end.saturating_sub(RECENT) } else { 0 };
            match last_where(&self.subjects[start..end], |own| own == subject) {
                Some(index) => break start + index,
                // Those of one look are in no order, but are never further apart than that look and the one before.
                None if start == 0 || self.traces[start].1.turn() + 1 < since.turn() => return None,
                None => end = start,
            }
        };
        let (look, moment) = self.traces[index];
        Some(Sighting { subject, look, moment })
    }

    /// Keeps only the last of each subject. `met` has no `mark` in it, and has room for every entity.
    fn drop_repeats(&mut self, met: &mut [u32], mark: u32) {
        let (length, subjects) = (self.len(), &mut self.subjects[..]);
        let (traces, mut first) = (&mut self.traces[..length], length);
        // Which are repeats is anyone's guess, so this does not branch on it.
        for index in (0..length).rev() {
            let (subject, at) = (subjects[index], (first - 1).min(length - 1));
            (subjects[at], traces[at]) = (subject, traces[index]);
            first -= usize::from(std::mem::replace(&mut met[subject as usize], mark) != mark);
        }
        self.subjects.drain(..first);
        self.traces.drain(..first);
        let kept = length - first;
        self.is_overgrown = false;
        self.room_for = kept + kept / 2 + 64;
        self.subjects.shrink_to(2 * self.room_for);
        self.traces.shrink_to(2 * self.room_for);
    }

    #[inline(always)]
    pub fn prefetch_end(&self) {
        (0..2).for_each(|line| prefetch::at(&self.subjects, self.len() + 16 * line));
        (0..6).for_each(|line| prefetch::at(&self.traces, self.len() + 5 * line));
    }

    #[inline(always)]
    pub fn prefetch_latest(&self) {
        prefetch::latest(&self.subjects);
        prefetch::latest(&self.traces);
    }
}

impl Minds {
    #[inline]
    pub(super) fn own_sightings(&self, who: u32) -> &Sightings {
        self.sightings.get(who as usize).unwrap_or(&NO_SIGHTINGS)
    }

    /// A character's sightings, oldest first. Only the last of each subject counts.
    #[inline]
    pub fn sightings(&self, who: u32) -> impl DoubleEndedIterator<Item = Sighting> + Clone {
        self.own_sightings(who).iter().chain(self.fresh_departures(who).iter().copied())
    }

    /// Adds a sighting from a save, after those that came before it.
    pub fn restore_sighting(&mut self, who: u32, sighting: Sighting) {
        entry(&mut self.sightings, who).add(&[sighting]);
    }

    /// Lists a character as due to have its repeats taken out, if it has gathered many sightings.
    #[inline]
    pub(super) fn note_growth(&mut self, who: u32) {
        if let Some(own) = self.sightings.get_mut(who as usize)
            && own.len() > own.room_for
            && !std::mem::replace(&mut own.is_overgrown, true)
        {
            self.overgrown.push(who);
        }
    }

    /// Takes them out, given how many entities there are. This changes no belief. `met` is spare room.
    pub(super) fn drop_repeated_sightings(&mut self, entities: usize, met: &mut Met) {
        while let Some(who) = self.overgrown.pop() {
            if let [.., later, next] = self.overgrown[..] {
                prefetch::at(&self.sightings, later as usize);
                prefetch::once(&self.sightings[next as usize].subjects);
                prefetch::once(&self.sightings[next as usize].traces);
            }
            if met.mark == u32::MAX {
                *met = Met::default();
            }
            met.marks.resize(entities.max(met.marks.len()), 0);
            met.mark += 1;
            self.sightings[who as usize].drop_repeats(&mut met.marks, met.mark);
        }
    }

    /// The last time that a character saw an entity, which may be now. One before `since` may be missed.
    #[inline]
    pub(super) fn last_sight(&self, who: u32, subject: u32, since: Moment) -> Option<Sighting> {
        let (own, seen) = (self.track(who), self.track(subject).now);
        if own.now.sees(who, seen, subject, &self.stands) {
            return Some(Sighting { subject, look: seen.look, moment: self.looked });
        }
        let fresh = own.fresh_departures(&self.rooms).iter().rfind(|sighting| sighting.subject == subject);
        fresh.copied().or_else(|| self.own_sightings(who).last(subject, since))
    }

    /// The last time that all of these saw an entity together, if that was after `horizon`.
    pub(super) fn last_shared_sight(&self, all: &[i64], subject: u32, horizon: Moment) -> Option<Sighting> {
        let own = self.last_sight(all[0] as u32, subject, horizon)?;
        let seer = |who: i64| (who as u32, self.track(who as u32).way_back());
        match *all {
            [one, other] => self.walk_back(&mut [seer(one), seer(other)], own, horizon),
            _ => self.walk_back(&mut all.iter().copied().map(seer).collect::<Vec<_>>(), own, horizon),
        }
    }

    /// Goes back from the first one's last sight of an entity to the last that they all had.
    #[inline(always)]
    fn walk_back(&self, seers: &mut [(u32, WayBack)], own: Sighting, horizon: Moment) -> Option<Sighting> {
        let (Sighting { subject, mut moment, .. }, track) = (own, self.track(own.subject));
        let (mut seen, is_plain) = (track.way_back(), !track.was_borne && self.stands.is_empty());
        let mut is_fetched = false;
        loop {
            // Those who were apart saw nothing together, wherever the subject was.
            if let [(_, first), (_, second), ..] = seers {
                moment = first.past_apart(second, moment, horizon);
            }
            if moment <= horizon {
                return None;
            }
            let first = seers[0].1.to(moment);
            let who = seers[0].0;
            let mut others = seers[1..].iter_mut().map(|it| (it.0, it.1.to(moment)));
            let apart = others.find(|&(other, leg)| !self.is_beside(who, first, other, leg)).map(|it| it.1);
            let [one, other] = match apart {
                Some(apart) => [first, apart],
                None if is_plain && moment == own.moment && seers.iter().all(|it| it.1.leg.awake) => {
                    return Some(own);
                }
                None => {
                    if moment < track.now.from && !std::mem::replace(&mut is_fetched, true) {
                        prefetch::latest(&track.before);
                    }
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
        let sees = |&who: &i64| {
            self.track(who as u32).at(moment).sees(who as u32, seen, subject, &self.stands)
                && self.knows_watches(all[0] as u32, who as u32, moment)
        };
        all.iter().all(sees).then_some(Sighting { subject, look: seen.look, moment })
    }

    /// Whether one on the other leg is in a character's place, and on a map within her sight.
    #[inline(always)]
    fn is_beside(&self, who: u32, own: Leg, other: u32, theirs: Leg) -> bool {
        own.place == theirs.place && (!theirs.is_mapped || self.stands.reaches(who, own, other, theirs))
    }

    /// Whether a character could tell that another was looking on at a moment. On a map he may have been too far off.
    pub(super) fn knows_watches(&self, who: u32, other: u32, moment: Moment) -> bool {
        let theirs = self.track(other).at(moment);
        !theirs.is_mapped || self.is_beside(who, self.track(who).at(moment), other, theirs)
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
}
