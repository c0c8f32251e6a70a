//! Takes a snapshot of a world.

use plotwright_dsl::ir::{LocalUse, Loop, NONE, Op, Record, Slot, StateId, Type, UnitId, UnitKind};

use super::format::{self, Column, Frame, Local, Owner, Pass, Run, Snapshot, Spawned};
use super::names::{Writer, qualified, sort, unit_name};
use crate::story::Story;
use crate::vm::{Phase, Runner, Thread};
use crate::world::World;

/// The snapshot of a world in which no question waits.
pub fn capture(world: &World, story: &Story) -> Snapshot {
    let mut writer = Writer::new(world, story.program());
    writer.spawned();
    (0..story.program().schema.states.len()).for_each(|state| writer.column(StateId::at(state)));
    writer.minds();
    writer.runs();
    let ([story_dice, wording], clock) = (world.context.dice.clone(), writer.clock());
    Snapshot {
        pack: story.name().into(),
        bases: bases(story.program()),
        fingerprint: story.program().fingerprint,
        seed: world.seed,
        dice: [story_dice, wording, world.answers.clone()],
        clock,
        state: writer.part,
        carried: world.carried.clone(),
        forgotten: world.sweeps.forgotten,
        kept: world.sweeps.kept as u32,
    }
}

fn bases(program: &plotwright_dsl::Program) -> Vec<String> {
    let mut bases = Vec::new();
    // A pack loads after those that it requires.
    for (index, pack) in program.sources.packs.iter().enumerate().rev() {
        if index == program.main || bases.contains(&pack.name) {
            bases.extend_from_slice(&pack.requires);
        }
    }
    bases.sort();
    bases.dedup();
    bases
}

/// What the word for a mission's giver or `let` starts with.
pub const KEPT: &str = "kept ";

/// The word that each record is saved under.
pub fn record_word(record: Record, program: &plotwright_dsl::Program) -> std::sync::Arc<str> {
    match record {
        Record::Wanted => "wanted".into(),
        Record::Achieved => "achieved".into(),
        Record::Chosen => "chosen".into(),
        Record::Held => "held".into(),
        Record::Done => "done".into(),
        Record::Kept(name) => format!("{KEPT}{}", program.schema.names.folded(name)).into(),
    }
}

/// The name that a slot is saved under.
pub fn slot_name(
    local: &plotwright_dsl::ir::Local,
    program: &plotwright_dsl::Program,
) -> std::sync::Arc<str> {
    let name = program.schema.names.folded(local.name);
    match local.usage {
        LocalUse::Value => name.into(),
        LocalUse::Raised => format!("raised {name}").into(),
        LocalUse::Ran => format!("ran {name}").into(),
    }
}

impl Writer<'_> {
    fn spawned(&mut self) {
        let (program, roster) = (self.program, &self.world.store.roster);
        for entity in roster.declared() as i64..roster.len() as i64 {
            let Some(mold) = roster.mold(entity).map(|mold| &program.code.molds[mold]) else { continue };
            let (kind, step) = (&program.schema.kinds[mold.kind], mold.spawn.map(|step| self.step(step)));
            self.part.spawned.push(Spawned {
                id: roster.identifier(entity, program).into(),
                kind: qualified(&kind.name, kind.built_in),
                step,
                missed: self.world.sweeps.missed.get(&(entity as u32)).copied(),
            });
        }
    }

    fn column(&mut self, id: StateId) {
        let (world, state) = (self.world, &self.program.schema.states[id]);
        let mut rows: Vec<_> = world.store.cells(id).filter(|&(.., written)| written).collect();
        if rows.is_empty() {
            return;
        }
        // In order, so that the same state always gives the same bytes.
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let types: Vec<_> = state.args.iter().copied().chain([state.holds]).collect();
        let mut cells = Vec::with_capacity(rows.len() * types.len());
        for (key, value, _) in &rows {
            cells.extend(key.iter().chain([value]).zip(&types).map(|(&cell, &ty)| self.cell(cell, ty)));
        }
        let (name, record) = match state.record {
            Some((unit, record)) => (unit_name(self.program, unit), Some(record_word(record, self.program))),
            None => (qualified(&state.name, state.built_in), None),
        };
        self.part.columns.push(Column { name, record, sorts: types.into_iter().map(sort).collect(), cells });
    }

    pub fn runs(&mut self) {
        let (world, clock) = (self.world, &self.world.clock);
        let mut plots: Vec<_> = clock.plots.iter().enumerate().filter(|(_, plot)| !plot.finished).collect();
        plots.sort_by_key(|(_, plot)| plot.name());
        for (index, plot) in plots {
            let running = matches!(world.runner, Some(Runner::Plot(own)) if own == index);
            // When one that waits was last called on depends on the cache.
            let is_to_come = plot.turn != world.context.turn && !clock.is_past(index);
            let turn = world.context.turn.saturating_sub(is_to_come.into());
            self.run(Owner::Plot, plot.unit, &plot.key, (!running).then_some(&plot.thread), turn);
        }
        let mut tickets: Vec<_> = clock.tickets.iter().collect();
        tickets.sort_by_key(|ticket| (&ticket.key, ticket.goal));
        tickets
            .into_iter()
            .for_each(|ticket| self.run(Owner::Goal, ticket.goal, &ticket.key, Some(&ticket.thread()), 0));
        let first = |thread: &Thread| thread.frames.first().map(|frame| frame.unit).unwrap_or_default();
        clock.test.iter().for_each(|test| self.run(Owner::Test, first(test), &[], Some(test), 0));
        match &world.runner {
            Some(Runner::Goal(goal, key)) => self.run(Owner::Goal, *goal, key, None, 0),
            Some(Runner::Once(unit)) => self.run(Owner::Once, *unit, &[], None, 0),
            Some(Runner::Script) => self.run(Owner::Script, first(&world.thread), &[], None, 0),
            Some(Runner::Test) => self.run(Owner::Test, first(&world.thread), &[], None, 0),
            _ => {}
        }
    }

    /// Adds a thread that waits, or with `None` the running one.
    fn run(&mut self, owner: Owner, unit: UnitId, key: &[i64], waiting: Option<&Thread>, turn: u32) {
        let world = self.world;
        let (thread, slots) =
            waiting.map_or((&world.thread, &world.context.stack), |thread| (thread, &thread.slots));
        let frames = (0..thread.frames.len()).map(|index| self.frame(thread, index, slots)).collect();
        let errands =
            thread.errands.iter().map(|queued| (queued.depth, self.errand(&queued.errand))).collect();
        let key = if key.is_empty() { format::Row::default() } else { self.key(unit, key) };
        self.part.runs.push(Run {
            owner,
            unit: unit_name(self.program, unit),
            key,
            running: waiting.is_none(),
            turn,
            frames,
            errands,
            stand_in: None,
        });
    }

    fn frame(&mut self, thread: &Thread, index: usize, slots: &[i64]) -> Frame {
        let (program, frame, depth) = (self.program, thread.frames[index], index + 1);
        let (unit, slots) = (&program.code.units[frame.unit], &slots[frame.base..]);
        let mut locals = Vec::new();
        if unit.kind != UnitKind::Interaction && !unit.locals.iter().any(|local| local.slot == Slot::SELF) {
            locals.push(Local("self".into(), 'e', self.cell(slots[0], Type::ENTITY), None));
        }
        for local in unit
            .locals
            .iter()
            .filter(|local| local.usage == LocalUse::Value || slots[local.slot.index()] != NONE)
        {
            let (value, bound) =
                (self.cell(slots[local.slot.index()], local.ty), local.bound.map(|step| self.step(step)));
            locals.push(Local(slot_name(local, program), sort(local.ty), value, bound));
        }
        let mut loops = Vec::new();
        for pass in thread.loops.iter().filter(|pass| pass.depth == depth) {
            let ty = item_type(&program.code.steps[pass.head].op);
            loops.push(Pass {
                step: self.step(pass.head),
                left: pass.left,
                sort: sort(ty),
                items: pass.items.iter().map(|&item| self.cell(item, ty)).collect(),
            });
        }
        let phase = match frame.phase {
            Phase::Before => format::Phase::Before,
            Phase::Ready => format::Phase::Ready,
            Phase::Done => format::Phase::Done,
            Phase::Until(turn) => format::Phase::Until(turn),
        };
        let skips =
            thread.skips.iter().filter(|&&(own, _)| own == depth).map(|&(_, step)| self.step(step)).collect();
        let plan = thread.plans.iter().find(|(own, _)| *own == depth).map(|(_, plan)| format::Plan {
            steps: plan.steps.iter().map(|step| (self.binding(step.action, &step.args), step.cost)).collect(),
            waits: plan.waits,
        });
        Frame { step: self.step(frame.pc), phase, locals, loops, skips, plan }
    }
}

/// The type of what a loop has left to go through.
pub fn item_type(head: &Op) -> Type {
    match head {
        Op::Loop(sort) if let Loop::Each(role) = &**sort => role.ty,
        _ => Type::Step,
    }
}
