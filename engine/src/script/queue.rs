//! What scripts leave to be done. Rhai cannot stop at a menu, so their scenes wait in the thread, and are saved with it.

use std::sync::Arc;

use plotwright_dsl::ir::{NONE, UnitId, UnitKind};

use crate::fault::{Outcome, STEP_FUEL};
use crate::store::Key;
use crate::vm::{Request, Runner, Vm};

/// Something that is done before a frame goes on.
#[derive(Clone)]
pub struct Queued {
    /// How many frames there are when its time comes.
    pub depth: usize,
    pub errand: Errand,
}

#[derive(Clone)]
pub enum Errand {
    /// Runs a scene, ticket or action, if it can run by then.
    Run {
        unit: UnitId,
        runner: i64,
        args: Key,
    },
    /// Has the second offer the first any mission that can be offered by then.
    Brief([i64; 2]),
    End(Option<Arc<str>>),
}

impl Vm<'_> {
    /// Has these done next, in order. Outside any thread, they get one of their own.
    pub(super) fn queue(&mut self, errands: Vec<Errand>) {
        if !errands.is_empty() && self.world.runner.is_none() {
            (self.world.runner, self.world.spent) = (Some(Runner::Script), false);
        }
        let depth = self.world.thread.frames.len();
        self.world.thread.errands.extend(errands.into_iter().rev().map(|errand| Queued { depth, errand }));
    }

    /// Does the next errand if its time has come, and says whether it had.
    #[cold]
    pub fn do_errand(&mut self) -> Outcome<bool> {
        let depth = self.world.thread.frames.len();
        let Some(queued) = self.world.thread.errands.pop_if(|queued| queued.depth >= depth) else {
            return Ok(false);
        };
        self.world.context.burn(STEP_FUEL)?;
        match queued.errand {
            Errand::Run { unit, runner, args } => {
                let mut eval = self.eval();
                if (runner == NONE || eval.exists(runner) && eval.is_active(runner)?)
                    && let Some(base) = self.fill(unit, Request::new(runner, &args))?
                {
                    // All that one script plays is played in one turn.
                    self.world.spent &= self.program.code.units[unit].kind == UnitKind::Ticket;
                    self.begin(unit, base)?;
                }
            }
            Errand::Brief(slots) => {
                let spent = self.world.spent;
                self.world.spent = !self.begin_briefing(&self.program.code.briefings, &slots)? && spent;
            }
            Errand::End(ending) => self.finish(ending),
        }
        Ok(true)
    }
}

impl Queued {
    /// The cells that it holds.
    pub fn args(&self) -> &[i64] {
        if let Errand::Run { args, .. } = &self.errand { args } else { &[] }
    }
}
