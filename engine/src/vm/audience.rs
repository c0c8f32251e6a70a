//! Who takes part in what is running: who is shown it, who is spoken to, and who chooses.

use plotwright_dsl::ir::{KindId, NONE, Slot, StateId, Trait, Type, UnitKind};
use smallvec::SmallVec;

use super::{Frame, Vm};
use crate::fault::Outcome;
use crate::output::{Record, Run, What};
use crate::space::Sense;

/// Who decides a menu or an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chooser {
    /// The player of this character, or with `none` the bodiless one.
    Player(i64),
    Chance,
}

impl<'a> Vm<'a> {
    /// Puts out something that has happened, for the players who are there to see it.
    #[inline(always)]
    pub fn emit(&mut self, what: What) {
        self.world.clock.happened = true;
        self.record(what, None);
        if !self.story.bodiless && self.out.coverage.is_none() {
            self.address_last();
        }
    }

    /// Gives the latest record its audience.
    #[inline(never)]
    fn address_last(&mut self) {
        let last = self.out.records.len() - 1;
        self.out.records[last].audience = self.audience(self.out.records[last].what);
    }

    #[inline(always)]
    pub fn record(&mut self, what: What, audience: Option<Run>) {
        self.out.push(Record { turn: self.world.context.turn, audience, what });
    }

    /// The entities that take part in the innermost scene, or outside any in what is running, the lead first. It is
    /// empty in a scene with no cast. With `own`, the parameters of plots and rules count too.
    fn cast(&self, own: bool) -> SmallVec<[i64; 8]> {
        let mut cast = SmallVec::new();
        for frame in self.world.thread.frames.iter().rev() {
            let unit = &self.program.code.units[frame.unit];
            let slot = |slot: Slot| self.world.context.stack[frame.base + slot.index()];
            let roles = unit
                .join
                .roles
                .iter()
                .filter(|role| matches!(role.ty, Type::Entity(_)))
                .map(|role| slot(role.slot));
            match unit.kind {
                UnitKind::Interaction => {}
                UnitKind::Scene | UnitKind::Action => cast.extend(roles),
                UnitKind::Plot | UnitKind::Rule => cast.extend(roles.filter(|_| own)),
                _ if slot(Slot::SELF) != NONE || own => {
                    cast.extend(std::iter::once(slot(Slot::SELF)).chain(roles))
                }
                _ => {}
            }
            if unit.kind == UnitKind::Scene {
                break;
            }
        }
        cast.retain(|entity| *entity != NONE);
        cast
    }

    /// The players who are shown what is running; `None` for all.
    fn audience(&mut self, what: What) -> Option<Run> {
        let cast = self.cast(false);
        let place = self.eval().place(*cast.first()?);
        let (source, sense) = match what {
            _ if self.program.code.atlas.is_none() => (cast[0], Sense::Sight),
            What::Line { speaker: Some(speaker), .. }
                if self.eval().place(speaker.entity.into()) == place =>
            {
                (speaker.entity.into(), Sense::Hearing)
            }
            What::Cue { name, .. } if self.out.str(name, self.program) == "sound" => {
                (cast[0], Sense::Hearing)
            }
            _ => (cast[0], Sense::Sight),
        };
        let start = self.out.values.len();
        for index in 0..self.world.store.roster.players.len() {
            let player = self.world.store.roster.players[index].into();
            let there = cast.contains(&player)
                || place != NONE
                    && self.eval().place(player) == place
                    && self.eval().is_in_range(player, source, sense);
            // A trait's `if` that fails is reported when that player's turn comes.
            if there && self.player_trait(player).is_ok_and(|quirk| quirk.is_some()) {
                self.out.values.push((player, Type::CHARACTER));
            }
        }
        Some(Run::new(start, self.out.values.len()))
    }

    /// The first character in the cast other than the speaker.
    pub fn listener(&self, speaker: i64) -> i64 {
        self.cast(true)
            .into_iter()
            .find(|&other| other != speaker && self.world.store.roster.is_a(other, KindId::CHARACTER))
            .unwrap_or(NONE)
    }

    /// The `player` trait that holds for a character, if any.
    #[inline]
    pub fn player_trait(&mut self, who: i64) -> Outcome<Option<&'a Trait>> {
        if !self.world.store.roster.mold(who).is_some_and(|mold| self.story.player_molds[mold]) {
            return Ok(None);
        }
        self.eval()
            .find_trait(who, |quirk| matches!(quirk, Trait::Player | Trait::Guided(_)).then_some(quirk))
    }

    /// Who decides a menu, given whom its `chooses` line names. A guided player is asked only with `guided`, or by name.
    #[inline]
    pub(super) fn chooser(&mut self, named: Option<i64>, guided: bool) -> Outcome<Chooser> {
        match named {
            Some(NONE) => return Ok(Chooser::Chance),
            _ if self.story.bodiless => return Ok(Chooser::Player(NONE)),
            Some(who) => {
                return Ok(self.player_trait(who)?.map_or(Chooser::Chance, |_| Chooser::Player(who)));
            }
            None => {}
        }
        let mut cast = self.cast(true);
        // Outside a scene, those that a runner's ticket or action is only about have no say in it.
        let is_scene = |frame: &Frame| self.program.code.units[frame.unit].kind == UnitKind::Scene;
        if self.myself() != NONE && !self.world.thread.frames.iter().any(is_scene) {
            cast.truncate(1);
        }
        cast.retain(|&mut entity| self.world.store.roster.is_a(entity, KindId::CHARACTER));
        let anyone = cast.is_empty();
        if anyone {
            let (store, runner) = (&self.world.store, self.myself());
            let players = store.roster.players.iter().map(|&player| i64::from(player));
            cast.extend(
                std::iter::once(runner)
                    .chain(players.filter(|&player| store.get(StateId::GONE, &[player]) == 0)),
            );
        }
        for who in cast {
            if self.player_trait(who)?.is_some_and(|quirk| anyone || guided || matches!(quirk, Trait::Player))
            {
                return Ok(Chooser::Player(who));
            }
        }
        Ok(Chooser::Chance)
    }
}
