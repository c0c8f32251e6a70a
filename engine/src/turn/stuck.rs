//! Players who are left with nothing to do.

use plotwright_dsl::ir::{NONE, UnitId};

use crate::vm::Vm;

/// The turns running that each player has had with nothing to do but wait. It changes no outcome and is never saved.
#[derive(Default)]
pub struct Idlers {
    spells: Vec<Spell>,
    /// Whether the story ended because nothing more could happen.
    pub ran_out: bool,
}

#[derive(Clone, Copy)]
struct Spell {
    who: i64,
    first: u32,
    last: u32,
}

/// A player who has had nothing to do but wait, up to the latest turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Idler<'a> {
    /// The identifier of its character.
    pub who: &'a str,
    /// The identifier of the place where that is.
    pub place: Option<&'a str>,
    /// The first turn in which it had nothing to do.
    pub since: u32,
    /// Whether that has lasted for [`PATIENCE`](Self::PATIENCE) turns, or until the story ran out with no `end`.
    pub stuck: bool,
}

impl Idler<'_> {
    /// How many turns of nothing but waiting count as being stuck.
    pub const PATIENCE: u32 = 200;
}

impl std::fmt::Display for Idler<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "the player of `{}` is left with nothing to do", self.who)?;
        self.place.iter().try_for_each(|place| write!(f, " in `{place}`"))?;
        write!(f, ", from turn {} on", self.since)
    }
}

impl Idlers {
    /// Follows the players to their new numbers, once these entities, which are in order, have been left out.
    pub fn renumber(&mut self, forgotten: &[u32]) {
        self.spells.retain_mut(|spell| {
            let before = forgotten.binary_search(&(spell.who as u32));
            before.inspect_err(|&before| spell.who -= before as i64).is_err()
        });
    }

    /// Notes that a player has had something to decide.
    #[inline]
    pub fn rouse(&mut self, who: i64) {
        if !self.spells.is_empty() {
            self.spells.retain(|spell| spell.who != who);
        }
    }
}

impl<'a> Vm<'a> {
    /// Notes what a player's turn offers it.
    pub(super) fn note_deeds(&mut self, who: i64, mut deeds: impl Iterator<Item = UnitId>) {
        let (turn, idlers) = (self.world.context.turn, &mut self.cache.idlers);
        if !deeds.all(|deed| self.program.schema.units[deed].name.eq_ignore_ascii_case("wait")) {
            return idlers.rouse(who);
        }
        idlers.spells.retain(|spell| turn.saturating_sub(spell.last) <= 1);
        match idlers.spells.iter_mut().find(|spell| spell.who == who) {
            Some(spell) => spell.last = turn,
            None => idlers.spells.push(Spell { who, first: turn, last: turn }),
        }
    }

    /// The player who has gone longest with nothing to do, if any had nothing in the latest turn.
    #[inline]
    pub fn idler(mut self) -> Option<Idler<'a>> {
        let (turn, ran_out) = (self.world.context.turn, self.cache.idlers.ran_out);
        let spell = *self.cache.idlers.spells.iter().find(|spell| spell.last == turn)?;
        if self.world.ended.is_some() && !ran_out {
            return None;
        }
        let place = self.eval().place(spell.who);
        let Vm { world, program, .. } = self;
        let roster = &world.store.roster;
        Some(Idler {
            who: roster.identifier(spell.who, program),
            place: (place != NONE).then(|| roster.identifier(place, program)),
            since: spell.first,
            stuck: ran_out || turn - spell.first >= Idler::PATIENCE,
        })
    }
}
