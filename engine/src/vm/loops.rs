//! Starts, repeats and ends loops.

use plotwright_dsl::ir::{Loop, Op, Pc, Type};

use super::{Flow, Pass, Phase, Vm};
use crate::fault::Outcome;

impl Vm<'_> {
    #[inline]
    pub(super) fn start_loop(&mut self, sort: &Loop, head: Pc) -> Outcome<Flow> {
        let step = &self.program.code.steps[head];
        let (mut left, mut items) = (0, Vec::new());
        match sort {
            Loop::While(condition) => {
                return Ok(Flow::Go(if self.eval().holds(condition)? { step.inner } else { step.next }));
            }
            Loop::Times(times) => left = self.turns(times)?.into(),
            Loop::Each(role) => items.extend(self.eval().matches(role)?.into_iter().rev()),
            Loop::Shuffle(steps) => {
                items.extend(steps.iter().map(|step| step.cell()));
                self.world.context.dice().shuffle(&mut items);
            }
        }
        let depth = self.world.thread.frames.len();
        self.world.thread.loops.push(Pass { depth, head, left, items });
        Ok(Flow::Go(self.next_pass(head)))
    }

    /// Where the loop at `head` goes next.
    #[inline]
    pub(super) fn next_pass(&mut self, head: Pc) -> Pc {
        let step = &self.program.code.steps[head];
        let Op::Loop(sort) = &step.op else { return step.next };
        let thread = &mut self.world.thread;
        if !thread.skips.is_empty() {
            let end = self.program.code.outline[head].end;
            // What was run in the last pass is to be run in the next.
            thread
                .skips
                .retain(|&(depth, skipped)| depth != thread.frames.len() || !(head..end).contains(&skipped));
        }
        loop {
            let item = match (&**sort, self.pass(head)) {
                (Loop::While(_), _) => return head,
                (Loop::Times(_), Some(pass)) if pass.left > 0 => {
                    pass.left -= 1;
                    return step.inner;
                }
                (_, pass) => pass.and_then(|pass| pass.items.pop()),
            };
            match (&**sort, item) {
                // One that an earlier pass removed is passed over.
                (Loop::Each(role), Some(item))
                    if matches!(role.ty, Type::Entity(_)) && !self.eval().exists(item) => {}
                (Loop::Each(role), Some(item)) => {
                    self.bind(role.slot, item);
                    return step.inner;
                }
                (_, Some(item)) => return Pc(item as u32),
                (_, None) => return self.end_loop(head),
            }
        }
    }

    /// If `pc` ends the last pass of a loop, makes that loop the step that is done. Says whether it did.
    #[inline]
    pub(super) fn leave_finished_loop(&mut self, pc: Pc) -> bool {
        let Op::Again(head) = self.program.code.steps[pc].op else { return false };
        let finished = self.pass(head).is_some_and(|pass| pass.left == 0 && pass.items.is_empty());
        if finished && let Some(frame) = self.world.thread.frames.last_mut() {
            (frame.pc, frame.phase) = (head, Phase::Done);
            self.world.thread.loops.pop();
        }
        finished
    }

    /// Leaves the loop at `head`, and says where to go.
    pub(super) fn end_loop(&mut self, head: Pc) -> Pc {
        if self.pass(head).is_some() {
            self.world.thread.loops.pop();
        }
        self.program.code.steps[head].next
    }

    /// What is left of this loop. There is nothing if an edit has put the loop round the place where the story was.
    #[inline]
    fn pass(&mut self, head: Pc) -> Option<&mut Pass> {
        let thread = &mut self.world.thread;
        thread.loops.last_mut().filter(|pass| pass.head == head && pass.depth == thread.frames.len())
    }
}
