//! Restores the threads: finds each frame's place in its edited unit, and its roles and locals by name.

use plotwright_dsl::ir::{
    self, Expr, Join, LocalUse, NONE, Op, Pc, Role, Slot, Type, Unit, UnitId, UnitKind,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::align::blocks;
use super::capture::{item_type, slot_name};
use super::format::{self, Line, Local};
use super::names::{Aligned, sort};
use super::restore::Restorer;
use crate::eval::{Order, Resume};
use crate::plan::{Plan, Step};
use crate::vm::{Frame, Pass, Phase, Thread};

impl Restorer<'_, '_> {
    /// Restores frames up to the first that cannot go on.
    pub fn thread(&mut self, frames: &[format::Frame]) -> Thread {
        let mut thread = Thread::default();
        // It is built as the running thread, so that roles and locals which an edit added can be worked out.
        self.vm.swap_thread(&mut thread);
        for saved in frames {
            if self.frame(saved).is_none() {
                self.is_lacking = true;
                let outline = self
                    .reader
                    .part
                    .steps
                    .get(saved.step as usize)
                    .map(|&(outline, _)| &self.reader.part.outlines[outline]);
                self.notes.extend(outline.map(|outline| {
                    format!(
                        "the {} `{}` or one of its cast is gone, so the story goes on from after it",
                        outline.kind, outline.unit
                    )
                }));
                self.vm.unwind_to(self.vm.world.thread.frames.len());
                self.vm.return_to_caller();
                break;
            }
        }
        self.vm.swap_thread(&mut thread);
        thread
    }

    fn frame(&mut self, saved: &format::Frame) -> Option<()> {
        let (program, depth) = (self.vm.program, self.vm.world.thread.frames.len() + 1);
        let (outline, aligned, line) = self.reader.place(saved.step)?;
        let (id, unit) = (aligned.unit, &program.code.units[aligned.unit]);
        let (pc, phase) = match (aligned.steps[line], saved.phase) {
            (_, format::Phase::Before) if line == 0 => (unit.steps.start, Phase::Before),
            (Some(pc), format::Phase::Before) => (pc, Phase::Before),
            (Some(pc), format::Phase::Ready) => (pc, Phase::Ready),
            (Some(pc), format::Phase::Done) => (pc, Phase::Done),
            (Some(pc), format::Phase::Until(turn)) => (pc, Phase::Until(turn)),
            (None, _) => {
                self.is_lacking = true;
                displaced(&outline.lines, aligned, line, &program.code)
                    .unwrap_or((Pc(unit.steps.end.0 - 1), Phase::Before))
            }
        };
        let mut skips: Vec<_> = if aligned.same {
            Vec::new()
        } else {
            done_before(&outline.lines, line).filter_map(|line| aligned.steps[line]).collect()
        };
        skips.extend(saved.skips.iter().filter_map(|&step| self.reader.step(step)));
        skips.retain(|&step| {
            unit.steps.contains(&step) && (step > pc || step == pc && phase == Phase::Before)
        });

        let base = match (&unit.interaction, self.vm.world.thread.frames.last()) {
            (None, _) => self.vm.world.context.push_frame(unit.slots, &[]),
            (Some(own), Some(caller))
                if own.scene
                    == program.code.units[caller.unit]
                        .interaction
                        .as_ref()
                        .map_or(caller.unit, |other| other.scene) =>
            {
                caller.base
            }
            _ => return None,
        };
        self.vm.base = base;
        let new = self.locals(id, pc, &saved.locals)?;
        let mut loops: Vec<_> = saved.loops.iter().filter_map(|pass| self.pass(pass, depth, pc)).collect();
        loops.sort_by_key(|pass| pass.head);
        let is_achieving = matches!(program.code.steps[pc].op, Op::Achieve(_)) && phase == Phase::Ready;
        let plan = saved.plan.as_ref().filter(|_| is_achieving).and_then(|plan| self.plan(plan));
        self.is_lacking |= loops.len() < saved.loops.len() || plan.is_none() && saved.plan.is_some();
        let thread = &mut self.vm.world.thread;
        thread.plans.extend(plan.map(|plan| (depth, plan)));
        thread.frames.push(Frame { unit: id, pc, phase, base });
        thread.loops.append(&mut loops);
        thread.skips.extend(skips.into_iter().map(|step| (depth, step)));
        self.catch_up(unit, pc, &new);
        Some(())
    }

    /// A plan whose actions and entities are all still there. Otherwise its character makes another.
    fn plan(&mut self, saved: &format::Plan) -> Option<Plan> {
        let step = |(format::Binding(action, args), cost): &(_, i64)| {
            let (action, args) = self.binding(action, args, UnitKind::Action)?;
            Some(Step { action, args, cost: (*cost).max(0) })
        };
        Some(Plan::new(saved.steps.iter().map(step).collect::<Option<_>>()?, saved.waits))
    }

    fn pass(&mut self, saved: &format::Pass, depth: usize, pc: Pc) -> Option<Pass> {
        let code = &self.vm.program.code;
        let head = self.reader.step(saved.step).filter(|&head| head < pc && pc < code.outline[head].end)?;
        let ty = item_type(&code.steps[head].op);
        let items = saved
            .items
            .iter()
            .filter_map(|&item| self.cell(item, saved.sort, ty))
            .filter(|&item| item != NONE);
        let items: Vec<_> = items
            .filter(|&item| ty != Type::Step || code.outline[item as usize].parent == Some(head))
            .collect();
        self.is_lacking |= items.len() < saved.items.len();
        Some(Pass { depth, head, left: saved.left, items })
    }

    /// Fills the slots of the frame in hand, and returns the roles and locals that the save has nothing for. There is
    /// no going on if a role's entity is gone.
    fn locals<'p>(&mut self, id: UnitId, pc: Pc, saved: &[Local]) -> Option<Vec<&'p ir::Local>>
    where
        Self: 'p,
    {
        let program = self.vm.program;
        let unit = &program.code.units[id];
        let names: Vec<_> = unit.locals.iter().map(|local| slot_name(local, program)).collect();
        let bound: Vec<_> =
            saved.iter().map(|local| local.3.and_then(|step| self.reader.step(step))).collect();
        if let Some(myself) = saved.iter().find(|local| &*local.0 == "self")
            && unit.kind != UnitKind::Interaction
            && !unit.locals.iter().any(|local| local.slot == Slot::SELF)
        {
            let myself = self.cell(myself.2, myself.1, Type::ENTITY)?;
            self.vm.bind(Slot::SELF, myself);
        }
        let declared: FxHashSet<_> = names.iter().collect();
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        saved.iter().enumerate().for_each(|(index, local)| by_name.entry(&local.0).or_default().push(index));
        let orphans: Vec<_> = (0..saved.len()).filter(|&index| !declared.contains(&saved[index].0)).collect();
        let flags: FxHashMap<_, _> =
            saved.iter().filter_map(|local| Some((flag(&local.0, id, &program.schema)?, local))).collect();
        // A role that has been renamed is known by its place among those whose names have gone.
        let mut renamed = saved.iter().filter(|local| {
            local.3.is_none() && local.1 != 'r' && &*local.0 != "self" && !declared.contains(&local.0)
        });
        let mut new = Vec::new();
        let mut unclaimed: FxHashSet<_> = saved
            .iter()
            .filter(|local| local.2.is_some() && &*local.0 != "self")
            .map(std::ptr::from_ref)
            .collect();
        for (local, name) in unit.locals.iter().zip(&names) {
            let at = |among: &[usize], test: &dyn Fn(usize) -> bool| {
                among.iter().rfind(|&&index| test(index)).map(|&index| &saved[index])
            };
            let namesakes = by_name.get(name).map_or(&[][..], Vec::as_slice);
            let same_step = |index: usize| {
                bound[index] == local.bound && saved[index].3.is_some() == local.bound.is_some()
            };
            let found = at(namesakes, &same_step).or_else(|| match (local.usage, local.bound) {
                (LocalUse::Value, Some(_)) => {
                    at(namesakes, &|index| saved[index].2.is_some() && bound[index].is_none())
                        .or_else(|| at(&orphans, &same_step))
                }
                (LocalUse::Value, None) => renamed.next(),
                _ => flag(name, id, &program.schema).and_then(|flag| flags.get(&flag).copied()),
            });
            found.inspect(|&found| _ = unclaimed.remove(&std::ptr::from_ref(found)));
            let value = found.map(|found| self.cell(found.2, found.1, local.ty));
            if let (Some(found), Some(None)) = (found, value)
                && local.bound.is_some_and(|step| is_in_scope(step, pc, &program.code))
            {
                self.is_lacking = true;
                if found.1 == sort(local.ty) {
                    let unit = &program.schema.units[id].name;
                    self.notes.insert(format!(
                        "what `{name}` held in `{unit}` is gone, so that goes on without it"
                    ));
                }
            }
            match value {
                Some(Some(value)) => self.vm.bind(local.slot, value),
                Some(None) if local.bound.is_none() && local.usage == LocalUse::Value => return None,
                _ if local.usage == LocalUse::Value => new.push(local),
                _ => {}
            }
        }
        self.is_lacking |= !unclaimed.is_empty();
        Some(new)
    }

    /// Casts the roles that an edit added, and binds the locals that it added above the place where the story is.
    fn catch_up(&mut self, unit: &Unit, pc: Pc, new: &[&ir::Local]) {
        let code = &self.vm.program.code;
        let uncast = new
            .iter()
            .filter(|local| local.bound.is_none())
            .fold(0_u64, |bits, local| bits | 1 << local.slot.0);
        let stack = self.vm.world.context.stack.len();
        // A fault here leaves the slot `none`, and the step that reads it reports that in its own place.
        if uncast != 0 {
            let own = |role: &Role| {
                if uncast >> role.slot.0 & 1 != 0 {
                    role.clone()
                } else {
                    Role { optional: true, ..Role::new(role.name.clone(), role.slot, role.ty) }
                }
            };
            let join =
                Join { first: Expr::TRUE, roles: unit.join.roles.iter().map(own).collect(), kind: unit.kind };
            if !matches!(self.vm.eval().join(&join, !uncast, Order::Random, |_| Ok(Resume::STOP)), Ok(true)) {
                self.notes.insert(format!(
                    "a new role of `{}` could not be cast, and is `none` for now",
                    self.vm.program.schema.units[code.outline[pc].unit].name
                ));
            }
        }
        for step in new.iter().filter_map(|local| local.bound) {
            if is_in_scope(step, pc, code)
                && matches!(code.steps[step].op, Op::Let(..) | Op::Pick(_))
                && self.vm.bind_local(&code.steps[step].op).is_err()
            {
                break;
            }
        }
        self.vm.world.context.stack.truncate(stack);
    }
}

/// Whether what a step binds can be read at `pc`.
fn is_in_scope(step: Pc, pc: Pc, code: &ir::Code) -> bool {
    step < pc && code.outline[step].parent.is_none_or(|parent| pc < code.outline[parent].end)
}

/// What the flag of a scene with this saved name says, and of which interaction. It may be a name that one `was`.
fn flag<'n>(saved: &'n str, scene: UnitId, schema: &ir::Schema) -> Option<(&'n str, UnitId)> {
    let (usage, name) = saved.split_once(' ')?;
    let ir::Symbol::Unit(interaction) = schema.recall(ir::Space::Scene(scene), name, false)? else {
        return None;
    };
    Some((usage, interaction))
}

/// The lines that have been run on the way to this one: those before it, and before each line whose block it is in.
fn done_before(lines: &[Line], line: usize) -> impl Iterator<Item = usize> {
    let path: Vec<_> = std::iter::successors(Some(line), |&line| lines[line].1).collect();
    // The lines of a menu or `shuffle` are not run in their order.
    let in_order = |parent: usize| !matches!(lines[parent].0, 'm' | 's');
    (0..line).filter(move |earlier| {
        !path.contains(earlier)
            && lines[*earlier].1.is_none_or(|parent| path.contains(&parent) && in_order(parent))
    })
}

/// Where to go on from a line that has been deleted: after its nearest neighbour above, or else at the one below.
fn displaced(lines: &[Line], aligned: &Aligned, mut line: usize, code: &ir::Code) -> Option<(Pc, Phase)> {
    let blocks = blocks(lines);
    loop {
        let parent = lines[line].1;
        let block = &blocks[parent.map_or(0, |parent| parent + 1)];
        let (above, below) = block.split_at(block.partition_point(|&other| other < line));
        let kept = |line: &usize| aligned.steps[*line];
        let can_start =
            |&step: &Pc| !code.outline[step].follows && !matches!(code.steps[step].op, Op::Option(_));
        let found =
            match parent.map(|parent| lines[parent].0) {
                Some('s') => below.last().and_then(kept).map(|again| (again, Phase::Before)),
                _ => above.iter().rev().find_map(kept).map(|step| (step, Phase::Done)).or_else(|| {
                    below.iter().filter_map(kept).find(can_start).map(|step| (step, Phase::Before))
                }),
            };
        if found.is_some() {
            return found;
        }
        line = parent?;
        if let Some(step) = aligned.steps[line] {
            return Some((step, Phase::Done));
        }
    }
}
