//! Gives each restored thread back to its plot, goal or test.

use plotwright_dsl::ir::{UnitId, UnitKind};

use super::format::{Owner, Run};
use super::names::find_unit;
use super::restore::Restorer;
use super::stand_ins::Fate;
use crate::store::Key;
use crate::turn::{Plot, Ticket};
use crate::vm::{Runner, Thread};

impl Restorer<'_, '_> {
    pub fn run(&mut self, run: &Run, fate: Fate) {
        let (running, turn) = match fate {
            Fate::Restore => (run.running && !self.carried, run.turn),
            Fate::Resume(turn) => (run.running, turn),
            Fate::Carry => return self.left.runs.push(run.clone()),
            Fate::Drop => return,
        };
        let Some((unit, key)) = self.owner(run) else {
            if matches!(run.owner, Owner::Plot | Owner::Goal) {
                self.notes.insert(format!("`{}` cannot go on; its place is kept in the save", run.unit));
                return self.left.runs.push(run.clone());
            }
            self.notes.insert(format!("`{}` is gone, so the story goes on without the rest of it", run.unit));
            return;
        };
        let mut thread = self.whole_thread(run);
        if self.is_lacking {
            self.originals.push(Run { running, ..run.clone() });
        }
        let over = thread.frames.is_empty() && !run.frames.is_empty();
        let world = &mut *self.vm.world;
        let runner = match run.owner {
            Owner::Plot => {
                let waiting = if running { Thread::default() } else { std::mem::take(&mut thread) };
                world.clock.plots.push(Plot { unit, key, thread: waiting, turn, finished: over && !running });
                Runner::Plot(world.clock.plots.len() - 1)
            }
            Owner::Goal if running => Runner::Goal(unit, key),
            Owner::Once if running => Runner::Once(unit),
            Owner::Script if running => Runner::Script,
            Owner::Test if running => Runner::Test,
            _ if thread.frames.is_empty() => return,
            Owner::Goal => {
                world.clock.tickets.take(unit, &key);
                return world.clock.tickets.keep(Ticket::new(unit, key, thread));
            }
            _ => return world.clock.test = Some(thread),
        };
        if running {
            world.runner = Some(runner);
            self.vm.swap_thread(&mut thread);
        }
    }

    /// Whether a thread can be restored with nothing missing.
    pub fn fits(&mut self, run: &Run) -> bool {
        self.owner(run).is_some() && {
            self.whole_thread(run);
            !self.is_lacking
        }
    }

    fn owner(&mut self, run: &Run) -> Option<(UnitId, Key)> {
        match run.owner {
            Owner::Plot => self.binding(&run.unit, &run.key, UnitKind::Plot),
            Owner::Goal => self.binding(&run.unit, &run.key, UnitKind::Goal),
            Owner::Script => Some(Default::default()),
            Owner::Once | Owner::Test => {
                find_unit(self.vm.program, &run.unit).map(|unit| (unit, Default::default()))
            }
        }
    }

    fn whole_thread(&mut self, run: &Run) -> Thread {
        let dice = self.vm.world.context.dice.clone();
        self.is_lacking = false;
        let mut thread = self.thread(&run.frames);
        thread.errands = self.errands(&run.errands, thread.frames.len());
        self.is_lacking |= thread.errands.len() < run.errands.len();
        // What was drawn in place of the missing must leave no trace if that comes back.
        if self.is_lacking {
            self.vm.world.context.dice = dice;
        }
        thread
    }
}
