//! Maps, positions on them, and walking.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Arg, Expr, MoldId, Operand, Program, Reads, StateId, UnitId};
use crate::base::map::{Area, Map};

/// The maps of a program in which some place has one.
#[derive(Debug)]
pub struct Atlas {
    /// The states of those who are on a map.
    pub axes: Axes,
    /// One for each `map` line.
    pub charts: Vec<Chart>,
    /// Which of those each mold has, by its own lines or its kinds'.
    pub of_mold: Vec<Option<u32>>,
    /// For each quality of ambiance, the most tiles that it carries from anything but a place.
    pub reaches: FxHashMap<i64, u32>,
    /// `std`'s `go`, which leads through doors.
    pub go: Option<UnitId>,
    /// `std`'s `talk`, which needs the other to be within hearing.
    pub talk: Option<UnitId>,
}

/// The built-in states that only a story with a map has.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Axes {
    /// The column of an entity that is directly `at` a place with a map, and otherwise `none`.
    pub x: StateId,
    /// Its row.
    pub y: StateId,
    /// How many tiles a character sees.
    pub sight: StateId,
    /// How many tiles it hears.
    pub hearing: StateId,
    /// How many tiles it walks in a turn.
    pub pace: StateId,
    /// How many it walked in the last turn in which it did, as a [`Tally`](super::Tally).
    pub walked: StateId,
}

/// A map, with the names on it looked up.
#[derive(Debug)]
pub struct Chart {
    /// The pack that holds its file and images, by load order.
    pub pack: usize,
    /// Its tiles.
    pub map: Arc<Map>,
    /// Each door, with the place that it leads to.
    pub doors: Vec<(i64, Area)>,
    /// Each spot, by the [`spelling`](super::spelling) of its name.
    pub spots: FxHashMap<i64, Area>,
}

/// A function of positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spatial {
    /// The tiles between two entities, or `none` if they are not on one map.
    Distance,
    /// Whether a character has an entity in sight.
    Sees,
    /// Whether a character is within hearing of an entity.
    Hears,
    /// The level that an entity stands on.
    Level,
    /// An amount of ambiance, and the distance at which it has faded to nothing. Its value is the amount.
    Fading,
}

/// A `walks to` step.
#[derive(Clone, Debug)]
pub struct Walk {
    /// Who walks.
    pub who: Expr,
    /// Where to.
    pub to: Destination,
}

/// Where a walk leads.
#[derive(Clone, Debug)]
pub enum Destination {
    /// Beside an entity, or to the door to a place.
    Entity(Expr),
    /// To the spot that a text names.
    Spot(Operand),
    /// To a column and row.
    Tile([Expr; 2]),
}

impl Atlas {
    /// The map that the entities of a mold have.
    #[inline]
    pub fn chart(&self, mold: MoldId) -> Option<&Chart> {
        self.of_mold[mold].map(|chart| &self.charts[chart as usize])
    }
}

impl Reads {
    /// Adds what it takes to know where some entities stand, and how far they perceive.
    pub(super) fn positions(&mut self, entities: &[Arg], program: &Program) {
        let Some(axes) = program.schema.axes else { return };
        self.spatial = true;
        entities.iter().for_each(|&entity| self.place(entity));
        // What is carried stands where its bearer does, who may be anyone.
        [axes.x, axes.y, axes.sight, axes.hearing].into_iter().for_each(|state| self.cell(state, []));
    }
}
