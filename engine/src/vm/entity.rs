//! Gives entities their first state, at set-up and when they are spawned.

use std::sync::Arc;

use plotwright_dsl::base::limits;
use plotwright_dsl::ir::{
    Assignment, Effect, Expr, Initial, Mold, MoldId, NONE, Operand, Slot, Spawn, StateId, Wave,
};

use super::Vm;
use crate::dice::Dice;
use crate::fault::{FUEL, Fault, Outcome, SET_UP_FUEL};

/// The work that making an entity counts as.
const SPAWN_FUEL: i64 = 100;

impl<'a> Vm<'a> {
    /// Applies the state lines of the world and of every declared entity, then the belief lines.
    /// These are not the story's own writes.
    pub fn set_up(&mut self) {
        let (code, dice) = (&self.program.code, self.world.context.dice.clone());
        let mut fuel = SET_UP_FUEL;
        self.cache.placing = crate::space::Placing::AfterSetUp;
        for wave in
            [Wave::Names, Wave::Defaults, Wave::Lines].into_iter().chain(code.minded.then_some(Wave::Beliefs))
        {
            self.set_up_one(&code.world, NONE, 0, wave, &mut fuel);
            for (entity, declared) in self.program.schema.entities.iter().enumerate() {
                self.set_up_one(&code.molds[declared.mold], entity as i64, declared.seed, wave, &mut fuel);
            }
            if wave == Wave::Lines {
                self.place_all();
            }
        }
        (self.world.context.dice, self.world.last_named, self.world.store.playing) = (dice, NONE, true);
    }

    fn set_up_one(&mut self, mold: &'a Mold, entity: i64, seed: u64, wave: Wave, fuel: &mut i64) {
        if let Some(base) = mold.base {
            self.set_up_one(&self.program.code.molds[base], entity, seed, wave, fuel);
        }
        for initial in if wave == Wave::Beliefs { &mold.beliefs } else { &mold.initials } {
            if *fuel < 0 || initial.wave != wave && (initial.wave, wave) != (Wave::Names, Wave::Lines) {
                continue;
            }
            // Each line has streams of its own, so that an edit elsewhere does not draw it again.
            if initial.draws {
                let purpose = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ initial.seed;
                self.world.context.dice =
                    [purpose, !purpose].map(|purpose| Dice::new(self.world.seed, purpose));
            }
            // One line that fails for a whole crowd is reported once, and need not be tried for each.
            if !self.is_reported(initial.span) {
                self.guarded(initial.span, |vm| {
                    let applied = vm.initialise(mold, initial, entity);
                    *fuel -= FUEL - vm.world.context.fuel;
                    if *fuel < 0 {
                        return Err(Fault::new("set-up has gone on too long, and stops at this line")
                            .help("look for a selector that each member of a large crowd works out"));
                    }
                    if applied.is_err() && vm.check_room().is_err() {
                        *fuel = -1;
                    }
                    applied
                });
            }
        }
    }

    fn initialise(&mut self, mold: &Mold, initial: &'a Initial, entity: i64) -> Outcome<()> {
        self.in_frame(mold.slots, &[entity], |vm| vm.apply(&initial.effects))
            .map_err(|fault| fault.at(initial.span))
    }

    pub(super) fn spawn(&mut self, spawn: &Spawn) -> Outcome<()> {
        let at = spawn.at.as_ref().map(|at| self.eval().value(at)).transpose()?;
        let entity = self.make_entity(spawn.mold)?;
        self.bind(spawn.slot, entity);
        at.map_or(Ok(()), |at| self.write_cell(StateId::AT, &[entity], Assignment::Set, at))
    }

    /// Makes an entity, with the state that its kinds give it.
    pub fn make_entity(&mut self, mold: MoldId) -> Outcome<i64> {
        self.world.context.burn(SPAWN_FUEL)?;
        if self.world.store.roster.len() >= limits::ENTITIES {
            return Err(Fault::new(format!(
                "the story has {} entities, which is as many as it can",
                limits::ENTITIES
            )));
        }
        let entity = self.world.store.spawn(mold, self.story);
        self.world.clock.happened = true;
        for (mold, initial) in self.kinds_lines(mold) {
            // A plain value is not the story's own writing, so it follows the source as a declared entity's does.
            self.world.store.playing =
                initial.draws || !sets_own(initial, |value| value.constant().is_some());
            let applied = self.initialise(mold, initial, entity);
            self.world.store.playing = true;
            applied?;
        }
        Ok(entity)
    }

    /// Applies the belief lines of a spawned entity's kinds.
    pub fn first_beliefs(&mut self, entity: i64) -> Outcome<()> {
        let kinds = &self.program.schema.kinds[self.world.store.roster.kind(entity)].lineage;
        for mold in kinds.iter().rev().map(|kind| &self.program.code.molds[kind.index()]) {
            mold.beliefs.iter().try_for_each(|line| self.initialise(mold, line, entity))?;
        }
        Ok(())
    }

    /// Makes a spawned entity again for a save, with its own first values. The save then overwrites what the story wrote.
    pub fn restore_entity(&mut self, identifier: Arc<str>, mold: MoldId) -> i64 {
        let entity = self.world.store.roster.restore(identifier, mold, self.story).into();
        self.world.store.playing = false;
        for (mold, initial) in self.kinds_lines(mold).filter(|(_, initial)| sets_own(initial, |_| true)) {
            // The world is not restored yet, so a line that fails now need not be at fault.
            _ = self.initialise(mold, initial, entity);
        }
        self.world.store.playing = true;
        self.commit();
        entity
    }

    /// The first values of a mold's kinds, and then their state lines, the most general first.
    fn kinds_lines(&self, mold: MoldId) -> impl Iterator<Item = (&'a Mold, &'a Initial)> + use<'a> {
        let molds = &self.program.code.molds;
        let kinds =
            self.program.schema.kinds[molds[mold].kind].lineage.iter().rev().map(|kind| &molds[kind.index()]);
        let lines = kinds.flat_map(|mold| mold.initials.iter().map(move |initial| (mold, initial)));
        [Wave::Defaults, Wave::Lines]
            .into_iter()
            .flat_map(move |wave| lines.clone().filter(move |(_, initial)| initial.wave == wave))
    }
}

/// Whether a line only sets cells or goals of its own entity, to values that pass a test.
fn sets_own(initial: &Initial, test: impl Fn(&Expr) -> bool) -> bool {
    let is_self = |arg: &Expr| matches!(arg, Expr::Local(Slot::SELF));
    initial.effects.iter().all(|effect| {
        let own = effect.arguments().iter().any(is_self)
            && effect.arguments().iter().all(|arg| is_self(arg) || arg.constant().is_some());
        own && match effect {
            Effect::Write(_, Assignment::Set, Operand::Cell(value)) | Effect::Wants(.., value) => test(value),
            Effect::Write(_, Assignment::Set, Operand::Text(_)) => true,
            _ => false,
        }
    })
}
