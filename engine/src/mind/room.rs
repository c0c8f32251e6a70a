//! Who is in each place, and who loses sight of whom when some move.

use super::{Deed, Leg, Minds, Moment, NOBODY, Sighting, Undo, entry};
use crate::fault::FUEL;
use crate::store::Store;

/// A place, as of the last look around.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Room {
    /// Oldest first.
    pub deeds: Vec<Deed>,
    /// Goes up whenever what can be seen here does.
    pub changes: u32,
    /// In order, itself among them.
    pub occupants: Vec<u32>,
    /// The look of each occupant that anyone here sees, and [`OBSCURE`] for the rest, so that leaving reads no track.
    pub faces: Vec<u32>,
    /// The last sight that everyone here had of those who have left, oldest first. Each copies its share when it leaves
    /// too, so that one who leaves writes to one list and not to everyone's.
    pub departures: Vec<Sighting>,
}

/// The face of one who is carried, is on a map, or is changing in the look in hand.
const OBSCURE: u32 = u32::MAX;

impl Store {
    /// Has everyone look around, where nothing has changed.
    #[inline]
    pub(super) fn glance_around(&mut self) {
        self.note(Undo::Looked(self.minds.looked));
        // What is witnessed as it goes out of sight is seen at the moment in between.
        self.minds.tick();
        self.minds.looked = self.minds.tick();
    }

    /// The same, given the new legs of the entities that have. Returns its work; past a runner's whole budget, last
    /// sights are left out.
    pub(super) fn look_around(&mut self, changes: &[(u32, Leg)], keeps_sightings: bool) -> i64 {
        let (last, mut work) = (self.minds.looked, 0);
        self.glance_around();
        let from = self.minds.looked;
        for &(entity, leg) in changes {
            let (old, new) = (self.minds.track(entity).now, Leg { from, ..leg });
            if !old.stands_as(new) {
                self.minds.note_departures(entity);
            }
            if let Some(room) = self.minds.rooms.get_mut(old.place as usize)
                && let Ok(at) = room.occupants.binary_search(&entity)
            {
                room.faces[at] = OBSCURE;
            }
            entry(&mut self.minds.tracks, entity).start(new);
            if leg.is_mapped {
                self.minds.stands.begin(entity, leg, from);
            }
            self.minds.gathered += 1;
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
        let (old, new) = self.legs_round_look(entity);
        if old.place as usize >= self.rooms.len() || old.stands_as(new) {
            return 0;
        }
        let (has_left, place) = (new.place != old.place && !old.is_mapped, old.place as usize);
        if !has_left {
            let others = match old.is_mapped {
                true => self.stands.neighbours(entity, old),
                false => self.rooms[place].occupants.clone(),
            };
            for &other in &others {
                self.part_from_stayer(other, entity, last);
                self.lose_sight(entity, other, last);
            }
            return others.len();
        }
        match old.bearer {
            NOBODY => {
                let sighting = self.last_glimpse(entity, last);
                if self.rooms[place].departures.is_empty() {
                    self.left.push_back((old.place, self.now.turn()));
                }
                self.rooms[place].departures.push(sighting);
            }
            bearer => self.part_from_stayer(bearer, entity, last),
        }
        let mut next = 0;
        while old.awake && next < self.rooms[place].faces.len() {
            let Room { occupants, faces, .. } = &self.rooms[place];
            let end = next + faces[next..].iter().take_while(|&&face| face != OBSCURE).count();
            entry(&mut self.sightings, entity).add_all(&occupants[next..end], &faces[next..end], last);
            if let Some(&other) = occupants.get(end) {
                self.lose_sight(entity, other, last);
            }
            next = end + 1;
        }
        self.note_growth(entity);
        self.rooms[place].occupants.len()
    }

    /// An entity's legs before and after the look in hand.
    #[inline]
    fn legs_round_look(&self, entity: u32) -> (Leg, Leg) {
        let track = self.track(entity);
        (track.until(self.looked), track.now)
    }

    /// How an entity that goes out of sight in the look in hand was last seen.
    #[inline]
    fn last_glimpse(&self, subject: u32, last: Moment) -> Sighting {
        match self.legs_round_look(subject) {
            (_, new) if new.watched && new.from == self.looked => {
                Sighting { subject, look: new.look, moment: new.from.just_before() }
            }
            (old, _) => Sighting { subject, look: old.look, moment: last },
        }
    }

    /// Has a character note its last sight of one that has moved, unless it has moved too and so notes its own.
    fn part_from_stayer(&mut self, who: u32, subject: u32, last: Moment) {
        let (was, is) = self.legs_round_look(who);
        if was.stands_as(is) && is.awake {
            self.note_departures(who);
            self.lose_sight(who, subject, last);
        }
    }

    /// Notes a character's last sight of an entity, if the look in hand has taken that out of it.
    #[inline]
    fn lose_sight(&mut self, who: u32, subject: u32, last: Moment) {
        let ((was, is), (old, new)) = (self.legs_round_look(who), self.legs_round_look(subject));
        if was.sees(who, old, subject, &self.stands) && !is.sees(who, new, subject, &self.stands) {
            let sighting = self.last_glimpse(subject, last);
            entry(&mut self.sightings, who).add(&[sighting]);
            self.note_growth(who);
        }
    }

    /// The departures that a character has seen and has not copied.
    #[inline]
    pub(super) fn fresh_departures(&self, who: u32) -> &[Sighting] {
        self.track(who).fresh_departures(&self.rooms)
    }

    /// Has a character copy them.
    #[inline]
    pub(super) fn note_departures(&mut self, who: u32) {
        let Some(track) = self.tracks.get_mut(who as usize) else { return };
        let fresh = track.fresh_departures(&self.rooms);
        if !fresh.is_empty() {
            track.noted += fresh.len() as u32;
            entry(&mut self.sightings, who).add(fresh);
            self.note_growth(who);
        }
    }

    /// Empties a room's list of departures. This changes no belief.
    pub(super) fn clear_departures(&mut self, place: usize) {
        for index in 0..self.rooms[place].occupants.len() {
            let who = self.rooms[place].occupants[index];
            self.note_departures(who);
            self.tracks[who as usize].noted = 0;
        }
        self.rooms[place].departures.clear();
    }

    /// Moves an entity from one room's list to another's.
    pub(super) fn shift(&mut self, entity: u32, old: Leg, new: Leg) {
        if old.is_mapped || new.is_mapped {
            self.stands.shift(entity, old, new);
        }
        if let Some(shifted) = &mut self.shifted {
            shifted
                .extend([old.place, new.place].into_iter().filter(|&it| it != NOBODY).map(|it| (entity, it)));
        }
        if let Some(room) = self.rooms.get_mut(old.place as usize) {
            room.changes = room.changes.wrapping_add(1);
            if old.place != new.place
                && let Ok(at) = room.occupants.binary_search(&entity)
            {
                room.occupants.remove(at);
                room.faces.remove(at);
            }
        }
        if new.place == NOBODY {
            return;
        }
        let room = entry(&mut self.rooms, new.place);
        room.changes = room.changes.wrapping_add(1);
        let face = if new.bearer == NOBODY && !new.is_mapped { new.look } else { OBSCURE };
        match room.occupants.binary_search(&entity) {
            Ok(at) => room.faces[at] = face,
            Err(at) => {
                room.occupants.insert(at, entity);
                room.faces.insert(at, face);
            }
        }
        if !old.stands_as(new) {
            self.tracks[entity as usize].noted = room.departures.len() as u32;
        }
    }

    /// Takes back an entity's latest leg, and the sightings that ended when it began.
    pub(super) fn undo_leg(&mut self, entity: u32, since: Moment) {
        let (old, new) = self.tracks[entity as usize].undo();
        self.shift(entity, new, old);
        let Some(room) = self.rooms.get_mut(old.place as usize) else { return };
        while room.departures.pop_if(|last| last.moment >= since).is_some() {}
        for &who in &room.occupants {
            let noted = &mut self.tracks[who as usize].noted;
            *noted = (*noted).min(room.departures.len() as u32);
            self.sightings.get_mut(who as usize).into_iter().for_each(|own| own.drop_since(since));
        }
    }
}

impl Room {
    /// The looks that it holds.
    pub(super) fn looks(&mut self) -> impl Iterator<Item = &mut u32> {
        let faces = self.faces.iter_mut().filter(|face| **face != OBSCURE);
        faces.chain(self.departures.iter_mut().map(|sighting| &mut sighting.look))
    }
}
