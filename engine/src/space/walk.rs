//! Walking: the `walks to` step, the way to a door, and a player's own steps.

use plotwright_dsl::base::map::{Area, Tile};
use plotwright_dsl::ir::{Destination, NONE, Step, Tally, UnitId, Walk, spelling};

use super::grid::{tile_at, tiles};
use super::layout::{Position, Sense};
use super::path::{Route, route};
use crate::fault::Outcome;
use crate::vm::{Flow, Halt, Phase, Then, Vm};

/// How far a walk has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    NoWay,
    /// It had nowhere to go.
    There,
    Arrived,
    OnTheWay,
}

impl<'a> Vm<'a> {
    /// Does a `walks to`: all at once where a turn cannot pass, and otherwise at the walker's pace.
    pub fn walk(&mut self, walk: &'a Walk, step: &Step) -> Outcome<Flow> {
        let who = self.eval().value(&walk.who)?;
        let (mut progress, is_paced) = (Progress::NoWay, !self.is_at_once());
        if self.eval().is_on_hand(who)? {
            match (self.footing(who), &walk.to) {
                (Some(position), to) => {
                    let goals = self.goals(position, to)?;
                    progress = self.walk_in_sight(who, position, &goals)?;
                }
                // With no map, all that is in the place is at hand.
                (None, Destination::Entity(other)) => {
                    let other = self.eval().value(other)?;
                    if self.position(who).is_none() && self.eval().perceives(who, other, Sense::Sight) {
                        progress = Progress::There;
                    }
                }
                _ => {}
            }
        }
        match progress {
            Progress::NoWay => self.unconnected(step, None),
            Progress::OnTheWay => {
                (self.world.spent, self.world.context.waits_on_time) = (true, true);
                Ok(Flow::Halt(Halt::Rests))
            }
            Progress::Arrived if is_paced => {
                self.world.spent = true;
                self.set_phase(Phase::Done);
                Ok(Flow::Moved)
            }
            _ => Ok(Flow::Go(step.next)),
        }
    }

    fn walk_in_sight(&mut self, who: i64, from: Position, goals: &[Area]) -> Outcome<Progress> {
        let (mut progress, is_paced) = (Progress::NoWay, !self.is_at_once());
        self.witnessed(|vm| vm.stride(who, from, goals, is_paced).map(|made| progress = made))?;
        self.look();
        Ok(progress)
    }

    /// Whether no map keeps either of two from hearing the other.
    pub fn are_in_earshot(&mut self, one: i64, other: i64) -> bool {
        let eval = self.eval();
        eval.is_in_range(one, other, Sense::Hearing) && eval.is_in_range(other, one, Sense::Hearing)
    }

    /// Has a character walk towards one on its map who is out of earshot, and says whether it has set out.
    pub fn draw_near(&mut self, who: i64, other: i64) -> Outcome<bool> {
        let Some((from, to)) = self.footing(who).zip(self.position(other)) else { return Ok(false) };
        if from.place != to.place || self.are_in_earshot(who, other) {
            return Ok(false);
        }
        let progress = self.walk_in_sight(who, from, &[Area::of(to.tile).grown(1)])?;
        Ok(matches!(progress, Progress::Arrived | Progress::OnTheWay))
    }

    fn position(&self, entity: i64) -> Option<Position<'a>> {
        self.layout()?.position(entity)
    }

    /// Where a character stands, if that is on a map and on its own feet.
    fn footing(&self, who: i64) -> Option<Position<'a>> {
        self.position(who).filter(|position| position.root == who)
    }

    /// The areas in any of which a walk is over.
    fn goals(&mut self, from: Position, to: &'a Destination) -> Outcome<Vec<Area>> {
        let is_floor = |tile| from.chart.map.level(tile).is_some();
        let goal = match to {
            Destination::Tile([x, y]) => tile_at(self.eval().value(x)?, self.eval().value(y)?)
                .filter(|&tile| is_floor(tile))
                .map(Area::of),
            Destination::Spot(name) => {
                let name = self.operand(name)?;
                let name = self.world.context.texts.get(name, self.program).unwrap_or_default();
                from.chart
                    .spots
                    .get(&spelling(name))
                    .map(|spot| spot.grown((!is_floor(spot.middle())).into()))
            }
            Destination::Entity(other) => match self.eval().value(other)? {
                place if place == from.place => Some(Area::of(from.tile)),
                other => match self.position(other).filter(|theirs| theirs.place == from.place) {
                    Some(theirs) => Some(Area::of(theirs.tile).grown(1)),
                    None => return Ok(doors(from, other)),
                },
            },
        };
        Ok(goal.into_iter().collect())
    }

    /// Takes a character towards some areas: all the way, or as far as its pace still allows in this turn.
    fn stride(&mut self, who: i64, from: Position, goals: &[Area], is_paced: bool) -> Outcome<Progress> {
        let is_over = |tile| goals.iter().any(|goal| goal.contains(tile));
        let (pace, left) = self.pace(who);
        let (mut tile, mut taken, most) = (from.tile, 0, if is_paced { left as usize } else { usize::MAX });
        if is_over(tile) || is_paced && pace == 0 {
            return Ok(if is_over(tile) { Progress::There } else { Progress::NoWay });
        }
        while taken < most && !is_over(tile) {
            let Route { tiles, work } = route(&from.chart.map, tile, goals);
            self.world.context.burn(4 * i64::from(work))?;
            let Some(tiles) = tiles else { return Ok(Progress::NoWay) };
            tiles.into_iter().take(most - taken).for_each(|next| (tile, taken) = (next, taken + 1));
        }
        if taken > 0 {
            self.stand(who, tile);
            self.world.clock.happened = true;
        }
        if let Some(axes) = self.program.schema.axes.filter(|_| is_paced && taken > 0) {
            let walked = Tally::new(i64::from(pace - left) + taken as i64, self.world.context.turn);
            self.world.store.set(axes.walked, &[who], walked.0);
        }
        Ok(if is_over(tile) { Progress::Arrived } else { Progress::OnTheWay })
    }

    fn pace(&self, who: i64) -> (u32, u32) {
        self.layout().map_or((0, 0), |layout| layout.pace(who, self.world.context.turn))
    }

    /// Whether a map rules out `std`'s `go` or `talk`, given its actor and first argument.
    #[inline(always)]
    pub fn is_out_of_reach(&self, unit: UnitId, slots: &[i64]) -> bool {
        let (Some(layout), &[who, other, ..]) = (self.layout(), slots) else { return false };
        if Some(unit) == layout.atlas.talk {
            return other != NONE && layout.reaches(other, who, Sense::Hearing) == Some(false);
        }
        let Some(from) = self.footing(who).filter(|_| Some(unit) == layout.atlas.go) else { return false };
        let doors = doors(from, other);
        !doors.is_empty() && route(&from.chart.map, from.tile, &doors).tiles.is_none()
    }

    /// If the unit that is about to begin is `go`, takes its actor to the door.
    #[inline(always)]
    pub fn approach(&mut self, unit: UnitId, base: usize) -> Outcome<()> {
        if self.program.code.atlas.as_ref().is_some_and(|atlas| atlas.go == Some(unit))
            && let [who, place, ..] = self.world.context.stack[base..]
            && let Some(from) = self.footing(who)
        {
            self.stride(who, from, &doors(from, place), false)?;
        }
        Ok(())
    }

    /// Walks the player whose turn's menu is waiting towards a tile, or says why not. To a door that the menu has a
    /// `go` for, that option is taken.
    pub fn walk_player(&mut self, to: Tile) -> Result<Option<usize>, String> {
        let who = self.world.walker().ok_or("the story is not waiting for a player to take a turn")?;
        let from = self.footing(who).ok_or("there is no map to walk on")?;
        if let Some(option) = self.door_option(from, to) {
            self.answer(option);
            return Ok(Some(option));
        }
        let goal = [Area::of(to)];
        let why = match from.chart.map.level(to) {
            None => "nobody can stand there",
            _ if to == from.tile => "you are there already",
            _ if self.pace(who).1 == 0 => "you can walk no further in this turn",
            _ if route(&from.chart.map, from.tile, &goal).tiles.is_none() => "there is no way there",
            _ => "",
        };
        if !why.is_empty() {
            return Err(why.into());
        }
        self.world.withdraw_question();
        // Only a stage after the first can fail, and the menu is then asked again with nothing changed.
        _ = self.stride(who, from, &goal, true);
        self.look();
        self.commit();
        self.world.clock.acting.done |= self.pace(who).1 == 0;
        Ok(None)
    }

    /// The option of the waiting menu that goes through the door on a tile.
    fn door_option(&self, from: Position, tile: Tile) -> Option<usize> {
        let (go, door) =
            (self.layout()?.atlas.go?, from.chart.doors.iter().find(|door| door.1.contains(tile))?);
        self.world.question.options.iter().position(|option| {
            matches!(option.then, Then::Deed(unit, slots)
                if unit == go && self.out.values[slots.range()].get(1).is_some_and(|slot| slot.0 == door.0))
        })
    }
}

impl crate::world::World {
    /// The player who has been asked what to do with a turn, and so may walk.
    pub(crate) fn walker(&self) -> Option<i64> {
        let question = &self.question;
        let is_turn = matches!(question.asked, Some(crate::vm::Asked::Menu))
            && matches!(question.options.first()?.then, Then::Deed(..));
        question.player.filter(|_| is_turn).map(|player| player.entity.into())
    }
}

impl super::Layout<'_, '_, crate::store::Store> {
    /// How many tiles a character walks in a turn, and how many of those are left in this one.
    pub(super) fn pace(&self, who: i64, turn: u32) -> (u32, u32) {
        let axes = self.atlas.axes;
        let (pace, walked) =
            (tiles(self.view.get(axes.pace, &[who])), Tally(self.view.get(axes.walked, &[who])));
        (pace, pace.saturating_sub(if walked.last() == Some(turn) { walked.times() as u32 } else { 0 }))
    }
}

/// The doors to a place on a position's map.
fn doors(from: Position, place: i64) -> Vec<Area> {
    from.chart.doors.iter().filter(|door| door.0 == place).map(|door| door.1).collect()
}
