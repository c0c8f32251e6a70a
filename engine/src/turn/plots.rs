//! The plots: tickets that the world itself runs.

use plotwright_dsl::ir::{Join, NONE, Slot, StateId, Type, UnitId};

use super::Stage;
use crate::eval::{Eval, Order, Resume, View};
use crate::fault::{Fault, Outcome, PLOTS};
use crate::store::{Key, copy_key};
use crate::vm::{Request, Runner, Thread, Vm};

/// One binding of a plot that has not finished.
#[derive(Clone)]
pub struct Plot {
    pub unit: UnitId,
    pub key: Key,
    /// It has no frames until its `when` has held.
    pub thread: Thread,
    /// The last turn that it had.
    pub turn: u32,
    pub finished: bool,
}

impl Vm<'_> {
    /// Adds the plots' bindings that are new: all at first, and later those of spawned entities.
    #[inline]
    pub(super) fn list_plots(&mut self) {
        let changes = Some(self.world.store.roster.changes);
        if std::mem::replace(&mut self.cache.plots_listed, changes) == changes {
            return;
        }
        let listed = self.world.clock.plots.len();
        for &unit in &self.story.plots {
            let held = self.program.schema.units[unit].records.unwrap_or_default();
            for key in self.guarded_for(unit, |vm| vm.new_bindings(unit, held)).unwrap_or_default() {
                self.world.store.set(held, &key, 1);
                self.world.clock.plots.push(Plot {
                    unit,
                    key,
                    thread: Thread::default(),
                    turn: 0,
                    finished: false,
                });
            }
        }
        if self.world.clock.plots.len() > listed {
            self.settle_plots();
        }
        self.commit();
    }

    /// The bindings of a plot that have not been listed.
    fn new_bindings(&mut self, unit: UnitId, listed: StateId) -> Outcome<Vec<Key>> {
        self.check_room()?;
        let mut keys = self.bindings(unit, &self.program.code.units[unit].join.unconditional(), None)?;
        keys.retain(|key| self.world.store.get(listed, key) != 1);
        if self.world.clock.plots.len() + keys.len() > PLOTS {
            return Err(Fault::new(format!("this makes more than {PLOTS} plots in all"))
                .help("a plot runs once for each binding of its parameters; give it fewer, or narrower kinds")
                .runaway());
        }
        Ok(keys)
    }

    /// The values of a plot's or rule's parameters for which a join holds, perhaps with one of them given.
    pub(super) fn bindings(
        &mut self,
        unit: UnitId,
        join: &Join,
        given: Option<(Slot, i64)>,
    ) -> Outcome<Vec<Key>> {
        let mut keys = Vec::new();
        self.in_frame(self.program.code.units[unit].slots, &[], |vm| {
            vm.eval().list_bindings(join, 1, given, &mut keys)
        })?;
        Ok(keys)
    }

    /// Whether the condition of a plot or rule holds for these arguments.
    pub(super) fn binding_holds(&mut self, id: UnitId, key: &[i64]) -> bool {
        self.guarded_for(id, |vm| vm.judge_binding(id, key)) == Some(true)
    }

    /// The same, leaving any fault to its caller.
    pub(super) fn judge_binding(&mut self, id: UnitId, key: &[i64]) -> Outcome<bool> {
        let unit = &self.program.code.units[id];
        let (base, _) = self.stage(unit, Request::new(NONE, key));
        let holds = Eval { base, ..self.eval() }.join_holds(&unit.join);
        self.world.context.stack.truncate(base);
        holds
    }

    #[inline]
    pub(super) fn next_plot(&mut self, index: usize) {
        let (turn, clock) = (self.world.context.turn, &mut self.world.clock);
        let Some(plot) = clock.plots.get_mut(index) else {
            clock.plots.retain(|plot| !plot.finished);
            return self.line_up_characters();
        };
        clock.stage = Stage::Plots(index + 1);
        let unit = plot.unit;
        if std::mem::replace(&mut plot.turn, turn) == turn
            || plot.finished
            || self.world.stalled.contains(&unit)
        {
            return;
        }
        if plot.thread.frames.is_empty() {
            let key = plot.key.clone();
            if self.binding_holds(unit, &key) {
                self.start(Runner::Plot(index), unit, NONE, &key);
            } else {
                // One that is about someone who has been removed can never begin.
                let mut args = key.iter().zip(&self.program.schema.units[unit].params);
                self.world.clock.plots[index].finished =
                    args.any(|(&arg, ty)| matches!(ty, Type::Entity(_)) && !self.eval().exists(arg));
            }
        } else {
            self.swap_plot(index);
            (self.world.runner, self.world.spent) = (Some(Runner::Plot(index)), false);
        }
    }

    #[inline]
    pub(super) fn put_away_plot(&mut self, index: usize) {
        self.world.clock.plots[index].finished = self.world.thread.frames.is_empty();
        self.swap_plot(index);
    }

    #[inline]
    fn swap_plot(&mut self, index: usize) {
        let mut plots = std::mem::take(&mut self.world.clock.plots);
        self.swap_thread(&mut plots[index].thread);
        self.world.clock.plots = plots;
    }

    /// Puts the plots in order of name, keeping track of the one that is running.
    pub fn settle_plots(&mut self) {
        let (plots, runner) = (&mut self.world.clock.plots, &mut self.world.runner);
        let name = |plot: &Plot| (plot.unit, plot.key.clone());
        let running =
            if let Some(Runner::Plot(index)) = runner { Some((name(&plots[*index]), index)) } else { None };
        plots.sort_by_key(name);
        if let Some((running, index)) = running {
            *index = plots.iter().rposition(|plot| name(plot) == running).unwrap_or_default();
        }
    }
}

impl<V: View> Eval<'_, '_, V> {
    /// Adds to a list the values for which a join holds, whose slots start at `first`. One of them may be given.
    #[inline]
    pub(super) fn list_bindings(
        &mut self,
        join: &Join,
        first: usize,
        given: Option<(Slot, i64)>,
        keys: &mut Vec<Key>,
    ) -> Outcome<()> {
        /// Keeping a binding counts as this much work, which bounds the memory that they take.
        const BINDING_FUEL: i64 = 9;
        let given = given.map_or(0, |(slot, value)| {
            self.bind(slot, value);
            1 << slot.0
        });
        let found = |eval: &mut Self| {
            keys.push(copy_key(&eval.context.stack[eval.base + first..][..join.roles.len()]));
            eval.context.burn(BINDING_FUEL).map(|()| Resume::MORE)
        };
        self.join(join, given, Order::Listed, found).map(drop)
    }
}
