//! Makes the changes that effects describe.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{
    Address, Assignment, Effect, Expr, GoalStates, NONE, Operand, Slot, StateId, UnitId,
};

use super::Vm;
use crate::eval::assigned;
use crate::fault::{Fault, Outcome, STATE};
use crate::store::Key;

impl<'a> Vm<'a> {
    /// Works out everything that a line of effects reads, and then makes its changes.
    pub fn apply(&mut self, effects: &'a [Effect]) -> Outcome<()> {
        const FEW: usize = 4;
        if effects.iter().all(|effect| own_write(effect).is_some()) {
            // Nothing that these read is written, so each can be made as it comes.
            self.world.context.fuel -= 4 * effects.len() as i64;
            return effects.iter().map_while(own_write).try_for_each(|(state, slot, how, value)| {
                self.write_cell(state, &[self.slot(slot)], how, value)
            });
        }
        if effects.len() > FEW || !effects.iter().all(|effect| plain_write(effect).is_some()) {
            return self.apply_any(effects);
        }
        // Most lines write a few cells of at most one argument, which takes no lists.
        let mut values = [(None, 0); FEW];
        for (own, (address, _, value)) in values.iter_mut().zip(effects.iter().map_while(plain_write)) {
            let mut eval = self.eval();
            *own = (address.args.first().map(|arg| eval.value(arg)).transpose()?, eval.value(value)?);
            eval.context.fuel -= 2 + 2 * address.args.len() as i64;
        }
        for (&(arg, value), (address, how, _)) in values.iter().zip(effects.iter().map_while(plain_write)) {
            match arg {
                Some(arg) => self.write_cell(address.state, &[arg], how, value)?,
                None => self.write_cell(address.state, &[], how, value)?,
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn apply_any(&mut self, effects: &'a [Effect]) -> Outcome<()> {
        let mut values = std::mem::take(&mut self.cache.values);
        values.clear();
        let mut swayed = Vec::new();
        for effect in effects {
            for argument in effect.arguments() {
                values.push(self.eval().value(argument)?);
            }
            match effect {
                Effect::Write(.., value) | Effect::Rebind(.., value) => values.push(self.operand(value)?),
                Effect::Wants(.., weight) => values.push(self.eval().value(weight)?),
                Effect::Sway(sway) => {
                    values.push(swayed.len() as i64);
                    swayed.push(self.eval().swayed(sway)?);
                }
                _ => values.push(NONE),
            }
        }
        self.world.context.fuel -= 2 * values.len() as i64;
        let mut rest = &values[..];
        for effect in effects {
            let (key, after) = rest.split_at(effect.arguments().len());
            rest = &after[1..];
            match effect {
                Effect::Write(address, how, _) => self.write_cell(address.state, key, *how, after[0])?,
                Effect::Sway(_) => self.sway(key, &swayed[after[0] as usize])?,
                _ => self.change(effect, key, after[0])?,
            }
        }
        self.cache.values = values;
        Ok(())
    }

    /// Writes a cell of a fact or connector, clamped to its range.
    #[inline(always)]
    pub fn write_cell(&mut self, id: StateId, key: &[i64], how: Assignment, value: i64) -> Outcome<()> {
        self.check_room()?;
        self.cache.sight.note(self.program, id, key);
        if id == StateId::ATTITUDE {
            return self.write_attitude(key, how, value);
        }
        if id == StateId::AT && self.program.code.atlas.is_some() {
            return self.put_at(key[0], value);
        }
        let eval = self.eval();
        let value = eval.written(id, key, how, || eval.view.get(id, key), value)?;
        // Whether generated text differs from what was there is a matter of wording.
        self.world.clock.happened |=
            self.world.store.set(id, key, value) && !self.program.code.worded.contains(&id);
        Ok(())
    }

    /// Fails if the story's state is past its limit.
    #[inline(always)]
    pub fn check_room(&self) -> Outcome<()> {
        let bytes = self.world.store.bytes + self.world.context.texts.bytes;
        if bytes > STATE { Err(Fault::out_of_room()) } else { Ok(()) }
    }

    fn change(&mut self, effect: &Effect, key: &[i64], value: i64) -> Outcome<()> {
        self.check_room()?;
        if key.first() == Some(&NONE)
            || matches!(effect, Effect::Wants(..) | Effect::Drops(..)) && key.contains(&NONE)
        {
            return Err(Fault::new("this effect is about `none`"));
        }
        match *effect {
            Effect::Rebind(slot, how, _) => {
                let value = assigned(how, || self.slot(slot), value)?;
                self.bind(slot, value);
                return Ok(());
            }
            Effect::Remove(_) => self.remove(key[0]),
            Effect::Wants(goal, ..) => self.want(goal, key, value)?,
            Effect::Drops(goal, _) => self.drop_goal(goal, key),
            Effect::Emit(quality, _) => self.emit_quality(key[0], quality, key[1], key[2])?,
            Effect::Feels(ref feeling) => self.feel(&feeling.axes, key)?,
            Effect::Learn(how, shape, _) => self.learn(how, shape, key)?,
            Effect::FirstBeliefs(_) => self.first_beliefs(key[0])?,
            Effect::Write(..) | Effect::Sway(_) => {}
        }
        Ok(())
    }

    /// Takes an entity out of the story. It keeps its other state, so that it can still be spoken of.
    pub fn remove(&mut self, entity: i64) {
        self.world.clock.happened |= self.world.store.set(StateId::GONE, &[entity], 1);
        self.world.store.set(StateId::AT, &[entity], NONE);
        self.cache.sight.note(self.program, StateId::AT, &[entity]);
    }

    /// Gives a character, who is first in the key, a goal.
    pub fn want(&mut self, goal: UnitId, key: &[i64], weight: i64) -> Outcome<()> {
        let states = self.program.schema.goal_states(goal);
        self.world.context.burn(self.world.store.wants(key[0]).len() as i64 / 8)?;
        self.take_up_unasked(goal, key)?;
        self.world.clock.happened |= self.world.store.set(states.wanted, key, weight.clamp(0, Number::ONE));
        if self.world.store.get(states.achieved, key) == GoalStates::ACHIEVED
            && !self.until_holds(goal, key)?
        {
            self.world.clock.happened |= self.world.store.set(states.achieved, key, GoalStates::REOPENED);
        }
        Ok(())
    }

    /// Takes a goal from a character, for all its arguments if the key has none.
    pub fn drop_goal(&mut self, goal: UnitId, key: &[i64]) {
        let states = self.program.schema.goal_states(goal);
        self.world.context.fuel -= self.world.store.wants(key[0]).len() as i64 / 2;
        let wants = self
            .world
            .store
            .wants(key[0])
            .iter()
            .filter(|(own, own_key)| *own == goal && own_key.starts_with(key));
        for key in wants.map(|(_, key)| key.clone()).collect::<Vec<Key>>() {
            self.world.clock.happened |= self.world.store.set(states.wanted, &key, NONE);
            self.world.store.erase(states.chosen, &key);
            self.cache.dropped.extend(self.world.clock.tickets.take(goal, &key));
        }
    }
}

/// The parts of an effect that writes a cell of at most one argument, and words no text.
#[inline(always)]
fn plain_write(effect: &Effect) -> Option<(&Address, Assignment, &Expr)> {
    match effect {
        Effect::Write(address, how, Operand::Cell(value)) if address.args.len() <= 1 => {
            Some((address, *how, value))
        }
        _ => None,
    }
}

/// The parts of an effect that writes a constant to the cell of a role or local.
#[inline(always)]
fn own_write(effect: &Effect) -> Option<(StateId, Slot, Assignment, i64)> {
    match plain_write(effect)? {
        (Address { state, args }, how, &Expr::Const(value)) if let [Expr::Local(slot)] = **args => {
            Some((*state, slot, how, value))
        }
        _ => None,
    }
}
