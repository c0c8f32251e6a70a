//! The three ways in which a story calls a script: a `run` step, a hook, and a `script` in an expression.

use std::sync::Arc;

use plotwright_dsl::base::Span;
use plotwright_dsl::ir::{Arguments, Expr, ScriptId, Slot, Type, UnitId, UnitKind};
use rhai::{Array, Dynamic, Map};

use super::host::{Call, Reach};
use super::{Callee, Errand, Hook, Scripts};
use crate::eval::{Eval, View};
use crate::fault::{FUEL, Outcome};
use crate::vm::{Phase, Vm};

impl<'a> Vm<'a> {
    /// Does a `run` step.
    pub fn run_script(&mut self, run: u32, args: &'a Arguments) -> Outcome<()> {
        let Some(scripts) = &self.story.scripts else { return Ok(()) };
        let args = args.iter().map(|(arg, ty)| self.operand(arg).map(|cell| self.eval().shown(cell, *ty)));
        let (mut args, callee) = (args.collect::<Outcome<Array>>()?, scripts.runs[run as usize]);
        let errands = self.transact(scripts, callee, scripts.prepare(callee), &mut args);
        self.queue(errands.map_err(|fault| fault.called_at(self.program.code.runs[run as usize].2))?);
        self.set_phase(Phase::Done);
        Ok(())
    }

    /// Calls `on_start` or `on_turn`.
    #[cold]
    pub fn hook_clock(&mut self, hook: Hook) {
        let turn = i64::from(self.world.context.turn);
        let errands = self.hook_alone(hook, turn.into());
        self.queue(errands);
    }

    /// Calls `on_end`.
    #[cold]
    pub fn hook_end(&mut self, ending: Option<&str>) {
        self.hook_alone(Hook::End, ending.map_or(Dynamic::UNIT, Into::into));
    }

    /// Calls `on_scene` or `on_action`, if that is what has just begun.
    #[inline(never)]
    pub fn hook_beginning(&mut self, id: UnitId) -> Outcome<()> {
        let (unit, name) = (&self.program.code.units[id], &*self.program.schema.units[id].name);
        let hook = match unit.kind {
            UnitKind::Scene => Hook::Scene,
            UnitKind::Action => Hook::Action,
            _ => return Ok(()),
        };
        let errands = self.hook(hook, |vm| {
            let eval = vm.eval();
            let roles =
                unit.join.roles.iter().map(|role| (&*role.name, eval.shown(eval.slot(role.slot), role.ty)));
            if hook == Hook::Scene {
                return vec![
                    name.into(),
                    roles.map(|(role, value)| (role.into(), value)).collect::<Map>().into(),
                ];
            }
            let args: Array = roles.skip(1).map(|(_, value)| value).collect();
            vec![name.into(), eval.shown(eval.slot(Slot::SELF), Type::CHARACTER), args.into()]
        })?;
        if !errands.is_empty() {
            self.set_phase(Phase::Before);
            self.queue(errands);
        }
        Ok(())
    }

    /// Calls a hook outside any thread, on a budget of its own.
    fn hook_alone(&mut self, hook: Hook, arg: Dynamic) -> Vec<Errand> {
        self.guarded(Span::NOWHERE, |vm| vm.hook(hook, |_| vec![arg.clone()])).unwrap_or_default()
    }

    /// Calls every pack's hook. One that fails is undone and reported, and the others and the story go on.
    fn hook(&mut self, hook: Hook, args: impl Fn(&mut Self) -> Array) -> Outcome<Vec<Errand>> {
        let (Some(scripts), mut errands) = (&self.story.scripts, Vec::new()) else { return Ok(Vec::new()) };
        for (index, &(_, callee)) in scripts.hooks.iter().enumerate().filter(|(_, (own, _))| *own == hook) {
            if self.world.stalled_hooks.contains(&index) || self.cache.effort.is_spent() {
                continue;
            }
            let (fuel, waits) = (self.world.context.fuel, self.world.context.waits_on_time);
            let (call, mut args) =
                (Call { ending: hook == Hook::End, ..scripts.prepare(callee) }, args(self));
            let result = self.transact(scripts, callee, call, &mut args);
            // A hook that only watches the clock must not keep a finished story going.
            self.world.context.waits_on_time = waits;
            match result {
                Ok(more) => errands.extend(more),
                // It only had what a runaway loop of the story's had left.
                Err(fault) if fault.is_runaway() && fuel < FUEL / 2 => return Err(fault),
                Err(fault) => {
                    if fault.is_runaway() {
                        self.world.stalled_hooks.push(index);
                        self.cache.effort.steps +=
                            fuel - std::mem::replace(&mut self.world.context.fuel, fuel);
                    }
                    self.report(&self.trace(fault));
                }
            }
        }
        Ok(errands)
    }

    /// Calls a function that may change things. If it fails, none of that has happened.
    fn transact(
        &mut self,
        scripts: &Scripts,
        callee: Callee,
        mut call: Call,
        args: &mut [Dynamic],
    ) -> Outcome<Vec<Errand>> {
        let world = &*self.world;
        let (mark, records, slots) = (world.store.mark(), self.out.records.len(), world.context.stack.len());
        let (dice, happened) = (world.context.dice.clone(), world.clock.happened);
        let Err(fault) = scripts.call(callee, Reach::Writes(self.reborrow()), &mut call, args) else {
            return Ok(call.errands);
        };
        self.world.store.roll_back(mark);
        self.out.retract_to(records);
        self.world.context.stack.truncate(slots);
        (self.world.context.dice, self.world.clock.happened) = (dice, happened);
        call.dropped.into_iter().for_each(|ticket| self.world.clock.tickets.keep(ticket));
        Err(fault)
    }
}

impl<V: View> Eval<'_, '_, V> {
    /// The value of a `script` or `external`, called at this place in the story.
    #[inline(never)]
    pub fn script(&mut self, script: ScriptId, span: Span, args: &[Expr]) -> Outcome<i64> {
        let (signature, key) = (&self.program.schema.scripts[script], self.key(args)?);
        let in_rhai = |scripts: &Arc<Scripts>| Some((scripts.declared[script.index()]?, scripts.clone()));
        let Some((callee, scripts)) = self.context.scripting.scripts.as_ref().and_then(in_rhai) else {
            return self.external(script, &key).map_err(|fault| fault.called_at(span));
        };
        let mut args: Array =
            key.iter().zip(&signature.params).map(|(&cell, &ty)| self.shown(cell, ty)).collect();
        let reach = Reach::Reads(self.program, self.view, self.context);
        let result = scripts.call(callee, reach, &mut scripts.prepare(callee), &mut args).and_then(|value| {
            self.cell(&value.flatten(), signature.returns).map_err(|fault| {
                fault
                    .about(&format!("`{}` returned the wrong sort of value", signature.name))
                    .at(scripts.span(callee))
            })
        });
        result.map_err(|fault| fault.called_at(span))
    }
}
