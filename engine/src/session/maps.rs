//! Lets a host draw the maps of a running story, and walk a player over them.

use plotwright_dsl::base::map::{Area, Tile};
use plotwright_dsl::ir::Type;

use super::inputs::Input;
use super::{Error, Session, Who};
use crate::space::{MapView, Viewer};

impl Session {
    /// Answers the menu of a player's turn by walking towards a tile, as far as its `pace` still allows in this turn.
    /// If any pace is left, the next step asks the menu again. Walking to a door takes the option that goes through it,
    /// and returns that.
    pub fn walk(&mut self, to: Tile) -> Result<Option<usize>, Error> {
        let option = self.vm().walk_player(to).map_err(Error::Refused)?;
        self.history.note(|| Input::Walk(to));
        Ok(option)
    }

    /// The places that have maps, in order.
    pub fn mapped_places(&self) -> Vec<Who<'_>> {
        self.viewer().map(|viewer| viewer.places()).unwrap_or_default()
    }

    /// A place's map, with all that stands in an area of it.
    pub fn map_of(&self, place: &str, area: Area) -> Option<MapView<'_>> {
        let place = self.world.store.roster.named_cell(place, Type::ENTITY, self.story.program())?;
        self.viewer()?.of_area(place, area)
    }

    /// The map that a character is on, with only what it has in sight.
    pub fn map_seen_by(&self, character: &str) -> Option<MapView<'_>> {
        let who = self.world.store.roster.named_cell(character, Type::CHARACTER, self.story.program())?;
        self.viewer()?.by(who)
    }

    fn viewer(&self) -> Option<Viewer<'_>> {
        Viewer::new(self.story.program(), &self.world)
    }
}
