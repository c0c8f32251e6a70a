//! Lets a host or designer read and change the state of a running story.

use plotwright_dsl::base::closest;
use plotwright_dsl::ir::{Assignment, Space, StateId, Symbol, Type};
use plotwright_dsl::{Command, Diagnostic};

use super::inputs::Input;
use super::{Error, Session, Value};
use crate::fault::{FUEL, Outcome};
use crate::store::Key;
use crate::turn::Standing;
use crate::vm::Vm;

impl Session {
    /// Works out an expression of the story language, such as `ann.bank + 5`. It changes nothing.
    pub fn eval(&mut self, expression: &str) -> Result<Value, Error> {
        let story = self.story.clone();
        let Command { value: Some(typed), slots, .. } = self.command(expression, false)? else {
            return Ok(Value::None);
        };
        let cell = self.trying(false, |vm| vm.in_frame(slots, &[], |vm| vm.operand(&typed.value)))?;
        Ok(Value::of(cell, typed.ty, &self.world, story.program()))
    }

    /// Applies a line of effects, such as `ann.bank = 5 & raining`. The next step asks a waiting menu again.
    pub fn set(&mut self, effects: &str) -> Result<(), Error> {
        let command = self.command(effects, true)?;
        self.changing(|vm| vm.in_frame(command.slots, &[], |vm| vm.apply(&command.effects)))?;
        self.remember(|| Input::Set(effects.into()));
        Ok(())
    }

    /// Reads a fact or connector. Its arguments are identifiers or words.
    pub fn read(&self, state: &str, args: &[&str]) -> Result<Value, Error> {
        let (state, key) = self.address(state, args)?;
        Ok(self.value_at(state, &key))
    }

    pub(super) fn value_at(&self, state: StateId, key: &[i64]) -> Value {
        let program = self.story.program();
        match state {
            StateId::NAME => Value::Text(self.world.printed(key[0], Type::ENTITY, program)),
            _ => Value::of(
                crate::social::read(program, &self.world.store, state, key),
                program.schema.states[state].holds,
                &self.world,
                program,
            ),
        }
    }

    /// Writes a fact or connector, clamped to its range. The next step asks a waiting menu again.
    pub fn write(&mut self, state: &str, args: &[&str], value: Value) -> Result<(), Error> {
        let (program, (id, key)) = (self.story.program(), self.address(state, args)?);
        let (roster, texts) = (&self.world.store.roster, &mut self.world.context.texts);
        let cell =
            value.cell(program.schema.states[id].holds, roster, texts, program).map_err(Error::Refused)?;
        self.changing(|vm| vm.write_cell(id, &key, Assignment::Set, cell))?;
        self.remember(|| {
            Input::Write((state.into(), args.iter().map(|&arg| arg.into()).collect(), value).into())
        });
        Ok(())
    }

    /// How each guided character stands.
    pub fn guided(&mut self) -> Vec<Standing> {
        self.trying(false, |vm| vm.standings()).unwrap_or_default()
    }

    /// Notes a host's change for undo. One made in the middle of a step has no stop to be given again at.
    fn remember(&mut self, input: impl FnOnce() -> Input) {
        self.history.note(input);
        if self.paused {
            self.checkpoint(true);
        }
    }

    pub(super) fn command(&mut self, line: &str, effects: bool) -> Result<Command, Error> {
        let (program, roster) = (self.story.program(), &self.world.store.roster);
        let spawned = |name: &str| {
            roster.named_cell(name, Type::ENTITY, program).map(|entity| (entity, roster.kind(entity)))
        };
        let command = program.command(line, effects, Some(&spawned)).map_err(Error::Content)?;
        command.texts.values().for_each(|text| _ = self.world.context.texts.intern(text));
        Ok(command)
    }

    fn address(&self, name: &str, args: &[&str]) -> Result<(StateId, Key), Error> {
        let (program, schema) = (self.story.program(), &self.story.program().schema);
        let Some(Symbol::State(id)) = schema.find(Space::Values, name).filter(|_| !name.contains(' ')) else {
            let meant = closest(
                name,
                schema.states.iter().filter(|state| state.record.is_none()).map(|state| &*state.name),
            );
            return Error::refused(format!(
                "there is no fact or connector called `{name}`{}",
                meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default()
            ));
        };
        let types = &schema.states[id].args;
        if args.len() != types.len() {
            return Error::refused(format!("`{name}` takes {} arguments, not {}", types.len(), args.len()));
        }
        let cell = |(arg, &ty): (&&str, _)| {
            self.world
                .store
                .roster
                .named_cell(arg, ty, program)
                .ok_or_else(|| Error::Refused(format!("`{arg}` is not {}", schema.describe(ty))))
        };
        Ok((id, args.iter().zip(types).map(cell).collect::<Result<_, _>>()?))
    }

    /// Makes a host's change, which no later fault undoes.
    fn changing<'a>(&'a mut self, work: impl Fn(&mut Vm<'a>) -> Outcome<()>) -> Result<(), Error> {
        let mut vm = self.vm();
        // It is tried first, so that one that fails leaves even a waiting menu as it is.
        if vm.world.question.asked.is_some() {
            attempt(&mut vm, false, &work)?;
            vm.world.withdraw_question();
        }
        attempt(&mut vm, true, work)
    }

    pub(super) fn trying<'a, T>(
        &'a mut self,
        keep: bool,
        work: impl FnOnce(&mut Vm<'a>) -> Outcome<T>,
    ) -> Result<T, Error> {
        attempt(&mut self.vm(), keep, work)
    }
}

/// Does some work beside the story, on a budget of its own. Unless it is to be kept and succeeds, it leaves no trace.
fn attempt<'a, T>(
    vm: &mut Vm<'a>,
    keep: bool,
    work: impl FnOnce(&mut Vm<'a>) -> Outcome<T>,
) -> Result<T, Error> {
    let (mark, context) = (vm.world.store.mark(), &mut vm.world.context);
    let (dice, fuel, waits, stack) = (
        context.dice.clone(),
        std::mem::replace(&mut context.fuel, FUEL),
        context.waits_on_time,
        context.stack.len(),
    );
    let (named, happened) = (vm.world.last_named, vm.world.clock.happened);
    let heard = vm.world.context.externals.as_ref().map(|externals| externals.mark());
    let result = work(vm);
    if keep && result.is_ok() {
        vm.world.store.keep(mark);
    } else {
        vm.world.store.roll_back(mark);
        if let (Some(externals), Some(heard)) = (&mut vm.world.context.externals, heard) {
            externals.roll_back(heard);
        }
        (vm.world.context.dice, vm.world.clock.happened) = (dice, happened);
    }
    vm.world.context.stack.truncate(stack);
    (vm.world.context.fuel, vm.world.context.waits_on_time, vm.world.last_named) = (fuel, waits, named);
    result.map_err(|fault| {
        Error::Content(vec![Diagnostic {
            notes: Vec::new(),
            ..vm.program.sources.diagnose(&fault.into_problem())
        }])
    })
}
