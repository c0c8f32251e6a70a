//! Fetches ahead what acting, moving and talking will read of the minds.

use super::Minds;
use crate::prefetch;

/// How many of a speaker's latest sights are likely to be looked at.
const LATEST: usize = 16;

impl Minds {
    #[inline(always)]
    pub fn prefetch_track(&self, entity: u32) {
        prefetch::at(&self.tracks, entity as usize);
    }

    #[inline(always)]
    pub fn prefetch_room(&self, place: i64) {
        if let Some(room) = self.rooms.get(place as usize) {
            prefetch::of(&room.deeds);
            prefetch::of(&room.departures);
        }
    }

    #[inline(always)]
    pub fn prefetch_deeds(&self, place: i64) {
        let deeds = self.deeds(place as u32);
        prefetch::end(deeds);
        prefetch::at(deeds, deeds.len() + 1);
    }

    #[inline(always)]
    pub fn prefetch_occupants(&self, place: i64) {
        if let Some(room) = self.rooms.get(place as usize) {
            prefetch::ends(&room.occupants);
            prefetch::ends(&room.faces);
        }
    }

    /// Where a character's sightings and records are to be found.
    #[inline(always)]
    pub fn prefetch_mind(&self, who: u32, with_records: bool) {
        prefetch::at(&self.sightings, who as usize);
        if with_records {
            prefetch::at(&self.memories, who as usize);
        }
    }

    /// What an entity's leaving its place will read and write.
    #[inline]
    pub fn prefetch_parting(&self, entity: u32) {
        let fresh = self.fresh_departures(entity);
        prefetch::end(&self.track(entity).before);
        prefetch::tail(fresh);
        prefetch::end(fresh);
        self.own_sightings(entity).prefetch_end();
    }

    /// What a character's speaking will read and write.
    #[inline]
    pub fn prefetch_talk(&self, who: u32) {
        prefetch::latest(&self.track(who).before);
        prefetch::tail(self.fresh_departures(who));
        self.own_sightings(who).prefetch_latest();
        self.prefetch_records(who.into());
    }

    /// The tracks of those whom a speaker saw last.
    #[inline]
    pub fn prefetch_subjects(&self, speaker: u32) {
        self.sightings(speaker).rev().take(LATEST).for_each(|sight| self.prefetch_track(sight.subject));
    }

    /// What a speaker will read to find the latest of her sights that a hearer lacks.
    #[inline]
    pub(super) fn prefetch_news(&self, speaker: u32, hearer: u32) {
        prefetch::latest(&self.track(hearer).before);
        for sight in self.sightings(speaker).rev().take(LATEST / 2) {
            self.track(sight.subject).before.last().into_iter().for_each(prefetch::of);
        }
    }

    /// What tidying the next character's records will read if it has more than so many, and where a later one's are.
    pub(super) fn prefetch_tidying(&self, next: u32, later: u32, kept: usize) {
        self.prefetch_hearer(later);
        self.prefetch_mind(later, false);
        if self.records(next.into()).len() > kept {
            self.memory(next.into()).prefetch_whole();
            self.own_sightings(next).prefetch_latest();
        }
    }

    /// Where a hearer's track and records are to be found.
    #[inline]
    pub fn prefetch_hearer(&self, hearer: u32) {
        self.prefetch_track(hearer);
        prefetch::at(&self.memories, hearer as usize);
    }

    /// What a character's taking something up will read and write.
    #[inline]
    pub fn prefetch_records(&self, who: i64) {
        self.memory(who).prefetch();
    }
}
