//! The `achieve` step: plans, watches the plan, and takes its next step.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Expr, KindId, Op, Pc, Step, Trait};

use super::{Flow, Halt, Phase, Request, Vm};
use crate::eval::{Eval, View};
use crate::fault::Outcome;
use crate::mind::{Enquiry, Informant};
use crate::plan::{self, Aim, Found, Plan, Planner, Standing, Verdict};
use crate::world::World;

impl<'a> Vm<'a> {
    pub(super) fn achieve(&mut self, condition: &'a Expr, step: &Step, pc: Pc) -> Outcome<Flow> {
        if self.eval().holds(condition)? {
            self.take_plan();
            return Ok(Flow::Go(step.next));
        }
        let aim = Aim { id: pc.0, condition, actor: self.myself() };
        if !self.plan_stands(aim.actor)
            && let Some(flow) = self.renew_plan(aim, step)?
        {
            return Ok(flow);
        }
        self.follow_plan(aim.actor, step)
    }

    /// Takes out the plan of the innermost frame's `achieve`.
    #[inline]
    fn take_plan(&mut self) -> Option<Plan> {
        let thread = &mut self.world.thread;
        thread.plans.pop_if(|(depth, _)| *depth == thread.frames.len()).map(|(_, plan)| plan)
    }

    /// Whether there is a plan, and nothing that it rests on has changed but by its own last step.
    #[inline]
    fn plan_stands(&mut self, actor: i64) -> bool {
        let World { thread, store, .. } = &mut *self.world;
        matches!(thread.plans.last(), Some(&(depth, Plan { footing: Some(footing), .. }))
            if depth == thread.frames.len() && footing == self.cache.planner.footing.of(actor, store))
    }

    /// Leaves the thread with a plan that the actor thinks sound, or else says what follows.
    #[inline(never)]
    fn renew_plan(&mut self, aim: Aim<'a>, step: &Step) -> Outcome<Option<Flow>> {
        let (is_minded, mut is_detour) = (self.program.code.minded, false);
        let plan = match self.take_plan() {
            _ if !self.world.store.roster.is_a(aim.actor, KindId::CHARACTER)
                || !self.eval().exists(aim.actor) =>
            {
                None
            }
            Some(plan) if plan.waits > 0 => Some(plan),
            // One who thinks that it is done already finds out that it is not.
            _ if is_minded && self.eval().supposing(aim.actor, |eval| eval.holds(aim.condition))? => {
                return match self.disabuse(aim.actor, aim.condition.conjuncts().iter())? {
                    true => Ok(Some(Flow::Moved)),
                    false => self.unconnected(step, None).map(Some),
                };
            }
            old => match self.plan_for(aim, old)? {
                None if is_minded => match self.enquiry(aim)? {
                    Some(Enquiry::Ask(informant)) => return self.ask_the_way(aim.actor, informant).map(Some),
                    Some(Enquiry::Seek(plan)) => {
                        is_detour = true;
                        Some(plan)
                    }
                    None => None,
                },
                plan => plan,
            },
        };
        if self.program.code.intends || is_minded && self.story.scripts.is_some() {
            let steps = plan.iter().flat_map(|plan| {
                &plan.steps[..plan.steps.len() - usize::from(plan.waits == 0).min(plan.steps.len())]
            });
            self.intend(aim.actor, steps.map(|step| (step.action, &step.args[..])));
        }
        let Some(mut plan) = plan else { return self.unconnected(step, None).map(Some) };
        // The way to an informant is no plan for the goal, so it is worked out afresh after each step.
        if is_detour {
            plan.steps.drain(..plan.steps.len().saturating_sub(1));
        }
        self.world.thread.plans.push((self.world.thread.frames.len(), plan));
        Ok(None)
    }

    /// Takes the next step of the thread's plan.
    #[inline]
    fn follow_plan(&mut self, actor: i64, step: &Step) -> Outcome<Flow> {
        let Some((_, plan)) = self.world.thread.plans.last_mut() else { return self.unconnected(step, None) };
        let next = if plan.waits == 0 { plan.steps.pop() } else { None };
        (plan.waits, plan.footing) = (plan.waits.saturating_sub(1), None);
        // A walk or a hook may write more than the plan foresaw, and intentions are noted afresh at each step.
        let is_foreseen = plan.is_personal
            && !plan.steps.is_empty()
            && !self.program.code.intends
            && self.program.code.atlas.is_none()
            && self.story.scripts.is_none();
        if let Some(next) = &next
            && let Some(base) = self.fill(next.action, Request::new(actor, &next.args))?
        {
            self.begin(next.action, base)?;
            if let Some((_, plan)) = self.world.thread.plans.last_mut().filter(|_| is_foreseen) {
                plan.footing = Some(self.cache.planner.footing.of(actor, &mut self.world.store));
            }
            return Ok(Flow::Moved);
        }
        // It hesitates, or the step fails because the world is not as it was seen. Either uses the turn.
        let has_learnt = next.map_or(Ok(false), |next| self.find_out(actor, &next))?;
        if self.is_at_once() {
            self.world.thread.plans.pop();
            return if has_learnt { Ok(Flow::Moved) } else { self.unconnected(step, None) };
        }
        (self.world.spent, self.world.context.waits_on_time) = (true, true);
        Ok(Flow::Halt(Halt::Rests))
    }

    /// Has an actor ask one whom it thinks knows, or on a map first walk up to him. Either uses the turn.
    fn ask_the_way(&mut self, actor: i64, informant: Informant) -> Outcome<Flow> {
        if !self.draw_near(actor, informant.who)? && !self.consult(actor, informant)? {
            return Ok(Flow::Halt(Halt::Asks));
        }
        self.world.spent |= !self.is_at_once();
        Ok(Flow::Moved)
    }

    /// Teaches an actor why a step of its plan could not be taken, and says whether it has learnt anything.
    fn find_out(&mut self, actor: i64, step: &plan::Step) -> Outcome<bool> {
        let (unit, frame) = (&self.program.code.units[step.action], [&[actor], &step.args[..]].concat());
        self.in_frame(unit.slots, &frame, |vm| vm.disabuse(actor, unit.join.conditions()))
    }

    /// The plan that an actor follows: by its beliefs, in a story where those can differ from the truth.
    pub fn plan_for(&mut self, aim: Aim, old: Option<Plan>) -> Outcome<Option<Plan>> {
        let (can_wait, planner, searches) =
            (!self.is_at_once(), &mut self.cache.planner, &mut self.out.stats.plans);
        let (program, fuel, context) = (self.program, self.world.context.fuel, &mut self.world.context);
        let mut eval = Eval { program, view: &self.world.store, context, base: self.base };
        let plan = match program.code.minded {
            true => {
                eval.supposing(aim.actor, |eval| plan_to_follow(eval, planner, aim, old, can_wait, searches))
            }
            false => plan_to_follow(&mut eval, planner, aim, old, can_wait, searches),
        };
        self.cache.effort.count_search(fuel - self.world.context.fuel);
        plan
    }

    /// If what has just ended was the step of a plan, and the condition now holds, the `achieve` is done.
    #[inline]
    pub(super) fn finish_achieving(&mut self) -> Outcome<()> {
        let thread = &self.world.thread;
        let Some(&caller) = thread
            .frames
            .last()
            .filter(|_| thread.plans.last().is_some_and(|plan| plan.0 == thread.frames.len()))
        else {
            return Ok(());
        };
        if let Op::Achieve(condition) = &self.program.code.steps[caller.pc].op
            && self.at_base(caller.base, |vm| vm.eval().holds(condition))?
        {
            self.world.thread.plans.pop().into_iter().for_each(|(_, plan)| self.cache.planner.recycle(plan));
            self.set_phase(Phase::Done);
        }
        Ok(())
    }
}

/// The old plan if it is sound, or else a repaired or new one.
fn plan_to_follow<'a, V: View>(
    eval: &mut Eval<'a, '_, V>,
    planner: &mut Planner,
    aim: Aim,
    old: Option<Plan>,
    can_wait: bool,
    searches: &mut u64,
) -> Outcome<Option<Plan>> {
    let mut repair = None;
    if let Some(mut plan) = old {
        let watches_step =
            |quirk: &Trait| if let Trait::WatchesStep(only) = *quirk { Some(only) } else { None };
        let is_whole = eval.find_trait(aim.actor, watches_step)? != Some(true);
        match planner.check(eval, aim, &mut plan, is_whole)? {
            Standing::Sound => return Ok(Some(plan)),
            Standing::Broken => repair = Some(planner.repair(eval, aim, &plan.steps)?),
            Standing::Stale => {}
        }
    }
    let found = match repair {
        Some(repair) if repair.verdict == Verdict::Planned => repair,
        _ => match planner.plan(eval, aim, searches)? {
            Some(found) => Found { nodes: found.nodes + repair.map_or(0, |repair| repair.nodes), ..found },
            None => return Ok(None),
        },
    };
    let thinks = |quirk: &'a Trait| if let Trait::Thinks(pace) = quirk { Some(pace) } else { None };
    let waits = match eval.traits(aim.actor, thinks, |eval, pace| eval.value(pace).map(Some))? {
        Some(pace @ 1..) if can_wait => {
            (found.nodes.saturating_mul(Number::ONE as u64) / pace as u64).try_into().unwrap_or(u32::MAX)
        }
        _ => 0,
    };
    let mut plan = Plan::new(found.steps, waits);
    plan.is_personal = found.is_personal;
    Ok(Some(plan))
}
