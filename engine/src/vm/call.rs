//! Enters and leaves scenes, tickets, actions and interactions.

use plotwright_dsl::graph::Node;
use plotwright_dsl::ir::{
    Call, Expr, Find, NONE, Op, Operand, Pc, SignalId, Slot, StateId, Step, Tally, Type, Unit, UnitId,
    UnitKind,
};
use smallvec::SmallVec;

use super::warm::{LARGE, warm};
use super::{Flow, Frame, Halt, Phase, Request, Vm};
use crate::choose::Asking;
use crate::fault::{CALL_DEPTH, Fault, Outcome};
use crate::output::What;
use crate::store::Key;

/// What a signal's slot holds once it is raised, and while the interaction that raised it is still running.
const RAISED: i64 = 1;
const FRESH: i64 = 2;

impl<'a> Vm<'a> {
    /// Does a `do`, or with `leaves` a `goto`.
    #[inline]
    pub(super) fn call(&mut self, call: &'a Call, step: &Step, leaves: bool) -> Outcome<Flow> {
        let mut args = Key::new();
        self.arguments(&call.args, &mut args)?;
        let base = match self.runner(call.who.as_deref())? {
            Some(runner) => self.fill(call.unit, Request { by_name: true, ..Request::new(runner, &args) })?,
            None => None,
        };
        let Some(mut base) = base else { return self.unconnected(step, Some(call.unit)) };
        if leaves {
            base = self.make_way(call.unit, base);
        }
        self.begin(call.unit, base)?;
        Ok(Flow::Moved)
    }

    #[inline(never)]
    pub(super) fn find(&mut self, find: &'a Find, step: &Step) -> Outcome<Flow> {
        let mut args = Key::new();
        self.arguments(&find.args, &mut args)?;
        let mut values = SmallVec::<[Key; 3]>::new();
        if varies(find) {
            for receptor in &find.receptors {
                values.push(self.eval().key(&receptor.values)?);
            }
        }
        let Some(runner) = self.runner(find.who.as_ref())? else { return self.unconnected(step, None) };
        let request = Request { receptors: &find.receptors, values: &values, ..Request::new(runner, &args) };
        match self.select(self.story.pool(Some(find.reference)), request)? {
            Some((unit, base)) => self.begin(unit, base).map(|()| Flow::Moved),
            None => self.unconnected(step, None),
        }
    }

    /// Whether it is plain from its gates alone, with nothing drawn or worked out, that a runner's `find` cannot connect.
    pub fn finds_nothing(&self, find: &Find, runner: i64) -> bool {
        let pool = self.story.pool(Some(find.reference));
        if find.who.is_some() || !find.args.is_empty() || !pool.is_small() || varies(find) {
            return false;
        }
        pool.open(&self.world.store, Asking { lead: Some(runner), values: &[] }) == 0
    }

    #[inline]
    fn arguments(&mut self, args: &'a [Operand], values: &mut Key) -> Outcome<()> {
        args.iter().try_for_each(|arg| self.operand(arg).map(|value| values.push(value)))
    }

    /// Who runs what a step calls: whoever it names, who must be there to, or else `self`.
    #[inline]
    fn runner(&mut self, who: Option<&Expr>) -> Outcome<Option<i64>> {
        let Some(who) = who else { return Ok(Some(self.myself())) };
        let mut eval = self.eval();
        let who = eval.value(who)?;
        Ok(eval.is_on_hand(who)?.then_some(who))
    }

    /// The entity that is `self` in the innermost frame, or `none`.
    #[inline]
    pub fn myself(&self) -> i64 {
        self.slot(Slot::SELF)
    }

    /// What follows a step that cannot connect. `named` is the unit that it called by name.
    pub fn unconnected(&mut self, step: &Step, named: Option<UnitId>) -> Outcome<Flow> {
        match (step.otherwise, named) {
            (Some(otherwise), _) => Ok(Flow::Go(otherwise)),
            _ if !self.is_at_once() => Ok(Flow::Halt(Halt::Rests)),
            (None, None) => Ok(Flow::Go(step.next)),
            (None, Some(unit)) => {
                let (what, name) =
                    (self.program.code.units[unit].kind.word(), &self.program.schema.units[unit].name);
                let fault = Fault::new(format!(
                    "the {what} `{name}` cannot run now: its condition does not hold, or its roles cannot be filled"
                ));
                Err(fault.help("put an `else` block after this line to say what happens instead"))
            }
        }
    }

    /// Whether the steps in hand have to play through within this turn.
    #[inline]
    pub fn is_at_once(&self) -> bool {
        !self.world.runner.as_ref().is_some_and(|runner| runner.takes_turns()) || self.in_scene_or_action()
    }

    #[inline]
    pub(super) fn in_scene_or_action(&self) -> bool {
        let mut units = self.world.thread.frames.iter().map(|frame| &self.program.code.units[frame.unit]);
        units.any(|unit| uses_turn(unit) || unit.kind == UnitKind::Briefing)
    }

    /// Starts a unit whose frame is filled.
    pub fn begin(&mut self, id: UnitId, base: usize) -> Outcome<()> {
        let unit = &self.program.code.units[id];
        if self.world.thread.frames.len() >= CALL_DEPTH {
            return Err(Fault::new(format!(
                "scenes and tickets are nested more than {CALL_DEPTH} deep here"
            ))
            .help("`goto` moves on to another without nesting"));
        }
        self.approach(id, base)?;
        let steps = &self.program.code.steps;
        if steps.len() >= LARGE && unit.kind == UnitKind::Scene {
            warm(&steps[unit.steps.start.index()..unit.steps.end.index()]);
        }
        self.world.thread.frames.push(Frame { unit: id, pc: unit.steps.start, phase: Phase::Ready, base });
        self.base = base;
        self.count_beginning(id, unit);
        if self.out.coverage.is_some() && unit.goal.as_ref().is_none_or(|goal| goal.until.is_none()) {
            self.cover_unit(id);
        }
        match &unit.interaction {
            Some(interaction) => self.bind(interaction.ran, 1),
            None if unit.kind == UnitKind::Scene => self.mark_scene(),
            None => {}
        }
        if uses_turn(unit) {
            self.announce();
        }
        if unit.kind == UnitKind::Action && self.is_noticed() {
            self.witness_deed(id);
        }
        if !unit.effects.is_empty() {
            self.witnessed(|vm| vm.apply(&unit.effects))
                .map_err(|fault| fault.at(self.program.schema.units[id].span))?;
        }
        if self.story.scripts.is_some() { self.hook_beginning(id) } else { Ok(()) }
    }

    #[inline]
    fn mark_scene(&mut self) {
        let (trail, depth) = (&mut self.cache.trail, self.world.thread.frames.len() - 1);
        self.world.last_named = NONE;
        trail.scenes += 1;
        while trail.open.pop_if(|(own, _)| *own >= depth).is_some() {}
        trail.open.push((depth, trail.scenes));
        if trail.pause_at == Some(trail.scenes) {
            self.cache.budget = 0;
        }
    }

    /// Puts out the beginning of the innermost frame's scene or action.
    #[inline]
    pub fn announce(&mut self) {
        let Some(&Frame { unit: id, base, .. }) = self.world.thread.frames.last() else { return };
        let (unit, stack) = (&self.program.code.units[id], &self.world.context.stack[base..]);
        let values =
            |skipped| unit.join.roles.iter().skip(skipped).map(|role| (stack[role.slot.index()], role.ty));
        match unit.kind {
            UnitKind::Scene => {
                let cast = self.out.push_values(values(0));
                self.emit(What::Scene { unit: id, cast });
            }
            UnitKind::Action => {
                let args = self.out.push_values(values(1));
                self.emit(What::Action { unit: id, actor: self.named(self.slot(Slot::SELF)), args });
            }
            _ => {}
        }
    }

    /// Notes that a unit has begun, and who with.
    #[inline]
    fn count_beginning(&mut self, id: UnitId, unit: &Unit) {
        if matches!(unit.kind, UnitKind::Start | UnitKind::Test | UnitKind::On | UnitKind::Briefing)
            || unit.mission().is_some()
        {
            return;
        }
        let host =
            unit.interaction.as_ref().map_or(unit, |interaction| &self.program.code.units[interaction.scene]);
        let turn = self.world.context.turn;
        let once_more = |tally| Tally::new(Tally(tally).times() + 1, turn).0;
        self.world.store.update(StateId::BEGUN, &[id.cell()], once_more);
        let lead = self.myself();
        if lead != NONE {
            self.world.store.update(StateId::LED, &[id.cell(), lead], once_more);
        }
        if matches!(host.kind, UnitKind::Scene | UnitKind::Rule | UnitKind::Plot) {
            let roles = || host.join.roles.iter().filter(|role| matches!(role.ty, Type::Entity(_)));
            for (earlier, role) in roles().enumerate() {
                let member = self.slot(role.slot);
                // One who fills several roles has taken part once.
                if member != NONE
                    && member != lead
                    && roles().take(earlier).all(|other| self.slot(other.slot) != member)
                {
                    self.world.store.update(StateId::JOINED, &[id.cell(), member], once_more);
                }
            }
        }
    }

    /// Leaves the current scene or ticket for a unit whose frame is filled, and returns where that frame now starts.
    #[inline]
    fn make_way(&mut self, id: UnitId, base: usize) -> usize {
        let units = &self.program.code.units;
        self.unwind_interactions();
        let depth = self.world.thread.frames.len();
        let Some(&left) = self.world.thread.frames.last() else { return base };
        if units[id].kind == UnitKind::Interaction {
            // The scene stays for its interaction to run in, with nothing of its own left to do.
            self.drop_loops(depth - 1);
            self.world.thread.frames[depth - 1].pc = Pc(units[left.unit].steps.end.0 - 1);
            return base;
        }
        self.world.thread.frames.pop();
        self.drop_loops(depth - 1);
        self.world.context.stack.drain(left.base..base);
        if uses_turn(&units[left.unit]) {
            self.look();
        }
        self.world.spent |= uses_turn(&units[left.unit]) && !uses_turn(&units[id]) && !self.is_at_once();
        left.base
    }

    /// Leaves the innermost frame.
    #[inline]
    pub(super) fn leave(&mut self) -> Outcome<Flow> {
        let Some(frame) = self.world.thread.frames.pop() else { return Ok(Flow::Moved) };
        self.drop_loops(self.world.thread.frames.len());
        let unit = &self.program.code.units[frame.unit];
        if let Some(interaction) = &unit.interaction {
            let slots = &self.program.code.signals;
            let own = interaction.raises[0];
            let raised: SmallVec<[_; 4]> = interaction
                .raises
                .iter()
                .copied()
                .filter(|&signal| signal == own || self.slot(slots[signal]) == FRESH)
                .collect();
            if self.answer_signals(&raised)? {
                return Ok(Flow::Moved);
            }
        } else {
            self.world.context.stack.truncate(frame.base);
            self.world.spent |= uses_turn(unit) && !self.is_at_once();
            if uses_turn(unit) {
                self.look();
            }
        }
        self.return_to_caller();
        self.finish_achieving().map(|()| Flow::Moved)
    }

    /// Has the innermost frame go on, now that what its step called is over.
    #[inline]
    pub fn return_to_caller(&mut self) {
        let Some(caller) = self.world.thread.frames.last_mut() else { return };
        // An `achieve` is tried again after each action, until its condition holds.
        if caller.phase == Phase::Ready && !matches!(self.program.code.steps[caller.pc].op, Op::Achieve(_)) {
            caller.phase = Phase::Done;
        }
    }

    /// Raises a signal. An interaction's are answered when it is over, and a scene's own at once.
    pub(super) fn signal(&mut self, signal: SignalId, step: &Step) -> Outcome<Flow> {
        if self
            .world
            .thread
            .frames
            .last()
            .is_some_and(|frame| self.program.code.units[frame.unit].kind == UnitKind::Interaction)
        {
            self.bind(self.program.code.signals[signal], FRESH);
        } else if self.answer_signals(&[signal])? {
            return Ok(Flow::Moved);
        }
        Ok(Flow::Go(step.next))
    }

    /// Starts an interaction that answers one of these signals, if any can.
    fn answer_signals(&mut self, signals: &[SignalId]) -> Outcome<bool> {
        let program = self.program;
        signals.iter().for_each(|&signal| self.bind(program.code.signals[signal], RAISED));
        let mut answers = SmallVec::<[_; 16]>::new();
        for &signal in signals {
            program.scenes.candidates(Node::Signal(signal)).for_each(|(unit, _)| answers.push(unit));
        }
        if answers.is_empty() {
            return Ok(false);
        }
        answers.sort_unstable();
        answers.dedup();
        let answers = &answers[..];
        let odds = |index: usize| program.code.units[answers[index]].odds.constant();
        let candidate = |index: usize| (answers[index], Request::new(NONE, &[]));
        let Some((index, base)) = self.draw(0..answers.len(), odds, candidate)? else { return Ok(false) };
        self.begin(answers[index], base).map(|()| true)
    }

    /// Leaves any interactions, so that their scene's is the innermost frame.
    #[inline]
    pub(super) fn unwind_interactions(&mut self) {
        let units = &self.program.code.units;
        while self
            .world
            .thread
            .frames
            .pop_if(|frame| units[frame.unit].kind == UnitKind::Interaction)
            .is_some()
        {}
    }

    /// Leaves all but so many frames.
    pub fn unwind_to(&mut self, depth: usize) {
        let thread = &mut self.world.thread;
        thread.frames.truncate(depth);
        thread.errands.retain(|queued| queued.depth <= depth);
        self.world.context.stack.truncate(
            thread
                .frames
                .last()
                .map_or(0, |frame| frame.base + self.program.code.units[frame.unit].slots as usize),
        );
        self.drop_loops(depth);
    }

    /// Forgets the loops and plans of all but so many frames.
    #[inline(always)]
    fn drop_loops(&mut self, depth: usize) {
        let thread = &mut self.world.thread;
        while thread.loops.pop_if(|pass| pass.depth > depth).is_some() {}
        while thread.plans.pop_if(|(own, _)| *own > depth).is_some() {}
        if !thread.skips.is_empty() {
            thread.skips.retain(|&(own, _)| own <= depth);
        }
    }
}

/// Whether any value that a `find` asks for has to be worked out.
#[inline]
fn varies(find: &Find) -> bool {
    find.receptors.iter().flat_map(|receptor| &receptor.values).any(|value| value.constant().is_none())
}

#[inline]
fn uses_turn(unit: &Unit) -> bool {
    matches!(unit.kind, UnitKind::Scene | UnitKind::Action)
}
