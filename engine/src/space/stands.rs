//! Where on a map each leg of a track was spent. It is kept beside the legs, so that those off a map are no larger.

use plotwright_dsl::base::map::{Area, Tile};
use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::layout::{Layout, Sense};
use crate::mind::{Leg, Moment};
use crate::vm::Vm;

/// The stands of all the legs that are on a map.
#[derive(Clone, Default)]
pub struct Stands {
    /// By entity, and the moment at which the leg began.
    all: FxHashMap<(u32, i64), Stand>,
    /// The present legs, with two sheets for each place: one for those who can see, and one for the rest.
    grid: Grid,
    /// Nobody has seen further than this.
    farthest: u32,
}

/// Where an entity stood, and how far it saw.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stand {
    pub tile: Tile,
    /// It is [`ALL`](Self::ALL) if it is enough to see the whole map from anywhere.
    pub sight: u32,
}

impl Stand {
    const ALL: u32 = u32::MAX;
}

impl Stands {
    /// Whether no leg is on a map.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The stand of a leg that is on a map.
    pub fn of(&self, entity: u32, leg: Leg) -> Stand {
        self.get(entity, leg.from).unwrap_or_default()
    }

    pub fn get(&self, entity: u32, from: Moment) -> Option<Stand> {
        self.all.get(&(entity, from.cell())).copied()
    }

    pub fn insert(&mut self, entity: u32, from: Moment, stand: Stand) {
        self.farthest = self.farthest.max(stand.sight);
        self.all.insert((entity, from.cell()), stand);
    }

    /// Whether `who`, on its leg, is near enough to see a subject on the other. Both are on one map.
    pub fn reaches(&self, who: u32, own: Leg, subject: u32, theirs: Leg) -> bool {
        let own = self.of(who, own);
        own.tile.is_within(own.sight, self.of(subject, theirs).tile)
    }

    /// Whether a character on this leg would have seen anything that was in its place.
    pub fn surveys(&self, who: u32, leg: Leg) -> bool {
        !leg.is_mapped || self.of(who, leg).sight == Stand::ALL
    }

    /// Files the stand of a new leg under the moment at which it begins.
    pub fn begin(&mut self, entity: u32, leg: Leg, from: Moment) {
        let fresh = self.all.remove(&(entity, Leg::NOWHERE.from.cell()));
        self.insert(entity, from, fresh.unwrap_or_else(|| self.of(entity, leg)));
    }

    /// Notes that an entity's present leg has changed.
    #[inline]
    pub fn shift(&mut self, entity: u32, old: Leg, new: Leg) {
        for (leg, is_there) in [(old, false), (new, true)].into_iter().filter(|(leg, _)| leg.is_mapped) {
            self.grid.set(2 * leg.place + u32::from(leg.awake), self.of(entity, leg).tile, entity, is_there);
        }
    }

    /// All that may see an entity on a leg, in no order.
    pub fn watchers(&self, entity: u32, leg: Leg) -> impl Iterator<Item = u32> {
        self.grid.around(2 * leg.place + 1, Area::of(self.of(entity, leg).tile).grown(self.farthest))
    }

    /// In order, all that may see an entity on a leg or be seen by it, its place among them.
    pub fn neighbours(&self, entity: u32, leg: Leg) -> Vec<u32> {
        let stand = self.of(entity, leg);
        let things = self.grid.around(2 * leg.place, Area::of(stand.tile).grown(stand.sight));
        let mut all: Vec<_> = self.watchers(entity, leg).chain(things).chain([leg.place]).collect();
        all.sort_unstable();
        all
    }

    /// Forgets the stands of the legs that are gone.
    pub fn retain(&mut self, is_kept: impl Fn(u32, Moment) -> bool) {
        self.all.retain(|&(entity, from), _| is_kept(entity, Moment::from_cell(from)));
    }
}

impl Vm<'_> {
    /// Gives the leg that an entity is truly on its stand. If that is the old leg's, they count as beginning together.
    pub fn take_stand(&mut self, entity: u32, old: Leg, new: Leg) -> Leg {
        let Some(layout) = Layout::of(self.program, &self.world.store) else { return new };
        let Some(position) = layout.position(entity.into()) else { return new };
        let (range, Area { low, high }) =
            (layout.range(entity.into(), Sense::Sight), position.chart.map.bounds);
        let sight = match new.awake {
            true if low.is_within(range, high) => Stand::ALL,
            true => range,
            false => 0,
        };
        let (stand, stands) = (Stand { tile: position.tile, sight }, &mut self.world.store.minds.stands);
        if old.is_mapped && stands.of(entity, old) == stand {
            return Leg { from: old.from, is_mapped: true, ..new };
        }
        stands.insert(entity, new.from, stand);
        Leg { is_mapped: true, ..new }
    }
}
