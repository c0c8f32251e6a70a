//! The plots: tickets that the world itself runs.

use plotwright_dsl::ir::{NONE, StateId, Type, UnitId};

use super::{Clock, Stage};
use crate::fault::{Fault, Outcome, PLOTS};
use crate::store::Key;
use crate::vm::{Runner, Thread, Vm};

/// One binding of a plot that has not finished.
#[derive(Clone)]
pub struct Plot {
    pub unit: UnitId,
    pub key: Key,
    /// It has no frames until its `when` has held.
    pub thread: Thread,
    /// The last turn in which it was called on. One that is passed over has had its turn all the same.
    pub turn: u32,
    pub finished: bool,
}

impl Plot {
    /// What the plots take their turns in the order of.
    #[inline]
    pub fn name(&self) -> (UnitId, &Key) {
        (self.unit, &self.key)
    }
}

impl Clock {
    /// Whether the plots' round has gone past the one at this index, or is not under way.
    pub fn is_past(&self, index: usize) -> bool {
        let Stage::Plots(last) = self.stage else { return true };
        last.is_some_and(|last| self.plots[index].name() <= self.plots[last].name())
    }
}

impl Vm<'_> {
    /// Adds the plots' bindings that are new: all at first, and later those of spawned entities.
    #[inline]
    pub(super) fn list_plots(&mut self) {
        let entities = Some(self.world.store.roster.len());
        let before = std::mem::replace(&mut self.cache.rota.listed, entities);
        if before == entities {
            return;
        }
        for &unit in &self.story.plots {
            let signature = &self.program.schema.units[unit];
            if before.is_some() && signature.params.is_empty() {
                continue;
            }
            let held = signature.records.unwrap_or_default();
            for key in self.guarded_for(unit, |vm| vm.new_bindings(unit, held, before)).unwrap_or_default() {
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
        self.commit();
    }

    /// The bindings of a plot that have not been listed. If there were so many entities `before`, each has a later one.
    fn new_bindings(&mut self, unit: UnitId, listed: StateId, before: Option<usize>) -> Outcome<Vec<Key>> {
        self.check_room()?;
        let join = self.program.code.units[unit].join.unconditional();
        let mut keys = if before.is_none() { self.bindings(unit, &join, None)? } else { Vec::new() };
        for entity in before.map_or(0..0, |before| before as i64..self.world.store.roster.len() as i64) {
            for role in &join.roles {
                if matches!(role.ty, Type::Entity(kind) if self.world.store.roster.is_a(entity, kind)) {
                    keys.append(&mut self.bindings(unit, &join, Some((role.slot, entity)))?);
                }
            }
        }
        keys.retain(|key| self.world.store.get(listed, key) != 1);
        keys.sort_unstable();
        keys.dedup();
        let plots = &self.world.clock.plots;
        if plots.len() + keys.len() > PLOTS
            && plots.iter().filter(|plot| !plot.finished).count() + keys.len() > PLOTS
        {
            return Err(Fault::new(format!("this makes more than {PLOTS} plots in all"))
                .help("a plot runs once for each binding of its parameters; give it fewer, or narrower kinds")
                .runaway());
        }
        Ok(keys)
    }

    #[inline]
    pub(super) fn next_plot(&mut self) {
        let Some(index) = self.next_in_rota() else {
            self.close_rota();
            return self.line_up_characters();
        };
        self.world.clock.stage = Stage::Plots(Some(index));
        if !self.calls_on(index) {
            return;
        }
        let plot = &self.world.clock.plots[index];
        if plot.thread.frames.is_empty() {
            let (unit, key) = (plot.unit, plot.key.clone());
            if self.binding_holds(unit, &key) {
                self.start(Runner::Plot(index), unit, NONE, &key);
            } else {
                self.world.clock.plots[index].finished = self.can_never_begin(index);
            }
        } else {
            self.swap_plot(index);
            (self.world.runner, self.world.spent) = (Some(Runner::Plot(index)), false);
        }
    }

    /// Whether a plot is about someone who has been removed.
    pub(super) fn can_never_begin(&self, index: usize) -> bool {
        let Plot { unit, key, .. } = &self.world.clock.plots[index];
        let mut args = key.iter().zip(&self.program.schema.units[*unit].params);
        args.any(|(&arg, ty)| {
            matches!(ty, Type::Entity(_)) && self.world.store.get(StateId::GONE, &[arg]) != 0
        })
    }

    #[inline]
    pub(super) fn put_away_plot(&mut self, index: usize) {
        self.world.clock.plots[index].finished = self.world.thread.frames.is_empty();
        self.swap_plot(index);
    }

    #[inline]
    fn swap_plot(&mut self, index: usize) {
        let world = &mut *self.world;
        world.thread.swap(&mut world.context.stack, &mut world.clock.plots[index].thread);
    }
}
