//! Makes and repairs plans, spending no more on a search than it turns out to need.

use plotwright_dsl::ir::KindId;
use rustc_hash::FxHashMap;

use super::footing::Footing;
use super::ground::{Cells, Limits};
use super::groundings::Groundings;
use super::habits::{Habits, Situation};
use super::judge::{Judge, Room};
use super::motives::Motives;
use super::search::{Edge, Guide, Search, Stop, choices};
use super::watch::{Standing, Watch};
use super::{Aim, Plan, Step, mix, total};
use crate::eval::{Eval, View};
use crate::fault::Outcome;
use crate::store::Key;

/// The work that a search in a story may do, in units of making one small state.
pub const BUDGET: u64 = 500_000;
/// The further work that a character with motives may do, to find other plans.
const CHOICES_BUDGET: u64 = 20_000;
/// The work that a repair may do, and the further work for each step of the broken plan.
const REPAIR_BUDGET: (u64, u64) = (2_000, 40);
/// What the evaluator may burn for each unit of a budget.
const FUEL_PER_WORK: i64 = 10;
/// A first search grounds little, as most are over sooner than more could be grounded.
const LIGHT: Limits = Limits { operators: 64, steps: 4_000 };
/// The failures that are remembered. Past this many, all are forgotten.
const FAILURES: usize = 1 << 20;
/// The lists of steps that are kept for their room.
const SPARE: usize = 256;

/// All that planning keeps between searches. None of it changes an outcome.
#[derive(Default)]
pub struct Planner {
    groundings: Groundings,
    search: Search,
    room: Room,
    watch: Watch,
    pub habits: Habits,
    pub footing: Footing,
    failures: FxHashMap<(u32, Key), Failure>,
    /// Empty lists of steps, kept for their room.
    spare: Vec<Vec<Step>>,
}

/// What a search found.
pub struct Found {
    pub verdict: Verdict,
    /// The plan, if there is one, the next step last.
    pub steps: Vec<Step>,
    /// How many states it expanded.
    pub nodes: u64,
    /// What it counts as against its runner's fuel.
    pub fuel: i64,
    /// Whether the plan has a [`Footing`].
    pub is_personal: bool,
}

/// Whether there is a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is, and it was found.
    Planned,
    /// There is none.
    Impossible,
    /// The search reached its limit before it could tell.
    GaveUp,
}

/// A search that found nothing, and need not be made again while its digest stays the same.
struct Failure {
    digest: u64,
    detail: usize,
    fuel: i64,
    waits_on_time: bool,
}

impl Planner {
    /// Makes a plan within the budget, unless the same search has already failed. Counts each search that it makes.
    pub fn plan<V: View>(
        &mut self,
        eval: &mut Eval<V>,
        aim: Aim,
        searches: &mut u64,
    ) -> Outcome<Option<Found>> {
        let key = (aim.id, self.groundings.frame(eval, aim));
        let digest = |planner: &mut Self, eval: &Eval<V>, detail, waits_on_time: bool| {
            let (grounding, _) = planner.groundings.get(eval, aim, &key.1, LIGHT, true);
            let turn = if waits_on_time { eval.context.turn.into() } else { 0 };
            [grounding.placed.len() as i64, turn]
                .into_iter()
                .fold(grounding.basis.digest(eval, aim.actor, detail), mix)
        };
        if !self.failures.is_empty()
            && let Some(failure) = self.failures.remove(&key)
            && digest(self, eval, failure.detail, failure.waits_on_time) == failure.digest
        {
            let fuel = failure.fuel;
            eval.context.waits_on_time |= failure.waits_on_time;
            self.failures.insert(key, failure);
            return eval.context.burn(fuel).map(|()| None);
        }
        *searches += 1;
        let waited = std::mem::take(&mut eval.context.waits_on_time);
        let found = self.find(eval, aim, BUDGET, true);
        let waits_on_time = eval.context.waits_on_time;
        eval.context.waits_on_time |= waited;
        let found = found?;
        eval.context.burn(found.fuel)?;
        if found.verdict == Verdict::Planned {
            return Ok(Some(found));
        }
        // How much fuel the evaluator burns depends on bystanders too.
        let detail = if found.fuel > BUDGET as i64 * FUEL_PER_WORK { 0 } else { 256 + found.fuel as usize };
        let digest = digest(self, eval, detail, waits_on_time);
        if self.failures.len() >= FAILURES {
            self.failures.clear();
        }
        self.failures.insert(key, Failure { digest, detail, fuel: found.fuel, waits_on_time });
        Ok(None)
    }

    /// Takes back a plan that is done with.
    #[inline]
    pub fn recycle(&mut self, Plan { mut steps, .. }: Plan) {
        if self.spare.len() < SPARE {
            steps.clear();
            self.spare.push(steps);
        }
    }

    /// The cells that can matter to an aim.
    pub fn needs<V: View>(&mut self, eval: &Eval<V>, aim: Aim) -> Vec<Cells> {
        let frame = self.groundings.frame(eval, aim);
        self.groundings.get(eval, aim, &frame, LIGHT, true).0.basis.cells(aim.actor)
    }

    /// Grounds what a search will start with.
    pub fn prepare<V: View>(&mut self, eval: &Eval<V>, aim: Aim) {
        let frame = self.groundings.frame(eval, aim);
        self.groundings.get(eval, aim, &frame, LIGHT, true);
    }

    /// Searches for a cheapest plan, or for the one that the actor's motives prefer.
    pub fn search<V: View>(&mut self, eval: &mut Eval<V>, aim: Aim, budget: u64) -> Outcome<Found> {
        self.find(eval, aim, budget, false)
    }

    /// The same. Habits hold for one budget only, which is the story's.
    fn find<V: View>(&mut self, eval: &mut Eval<V>, aim: Aim, budget: u64, by_habit: bool) -> Outcome<Found> {
        let motives = eval.motives(aim.actor)?;
        let by_habit = by_habit && motives.is_none();
        on_own_fuel(eval, budget, |eval| self.search_in_stages(eval, aim, budget, motives.as_ref(), by_habit))
    }

    /// Checks the rest of a plan against the world, or only its next step.
    #[inline]
    pub fn check<V: View>(
        &mut self,
        eval: &mut Eval<V>,
        aim: Aim,
        plan: &mut Plan,
        is_whole: bool,
    ) -> Outcome<Standing> {
        let grounding = self.groundings.shared(eval, aim, LIGHT);
        if let Some(grounding) = grounding
            && self.watch.rehearse(grounding, eval.view, aim.actor, &plan.steps)
        {
            plan.is_personal = self.footing.takes_in(grounding);
            return Ok(Standing::Sound);
        }
        plan.is_personal = false;
        self.watch.check(eval, aim, plan, is_whole)
    }

    fn search_in_stages<V: View>(
        &mut self,
        eval: &mut Eval<V>,
        aim: Aim,
        budget: u64,
        motives: Option<&Motives>,
        by_habit: bool,
    ) -> Outcome<Found> {
        let Self { groundings, search, room, habits, footing, spare, .. } = self;
        let frame = groundings.frame(eval, aim);
        let places = eval.view.members(KindId::PLACE).len() as u64;
        let light = groundings.get(eval, aim, &frame, LIGHT, true);
        let (task, is_complete) = (&light.0.task, light.0.is_complete);
        let is_personal = footing.takes_in(light.0);
        let mut judge = Judge::new(eval, aim, light, room, motives.is_some());
        let situation =
            by_habit.then(|| Situation::new(light.0, &judge.room.start, judge.eval.view)).flatten();
        if let Some(habit) = situation.and_then(|situation| habits.follow(aim.actor, situation)) {
            let step = |(operator, tag)| {
                judge.step(&Edge {
                    operator,
                    tag,
                    cost: task.operators[operator as usize].cost,
                    ..Edge::default()
                })
            };
            let mut steps = spare.pop().unwrap_or_default();
            steps.extend(habit.edges().map(step));
            return Ok(Found {
                verdict: Verdict::Planned,
                steps,
                nodes: habit.nodes.into(),
                fuel: habit.work.into(),
                is_personal,
            });
        }
        search.start(task, &judge.room.start, Guide::LastSteps, judge.lists_all);
        // A landmark cut looks at every operator, so it pays only once a search is several times their number.
        let short = 200 + 16 * task.operators.len() as u64;
        let mut stop = search.run(task, &mut judge, i64::MAX, short.min(budget));
        if stop == Stop::Spent && search.is_hopeless(task, &judge.room.start) {
            stop = Stop::Exhausted;
        } else if stop == Stop::Spent && !is_complete {
            // Nothing crosses a large map sooner than a plain search does, and on a small one it saves grounding in
            // full for each actor.
            stop = search.run(task, &mut judge, i64::MAX, (short + 16_000 + 64 * places).min(budget));
        }
        if let (Stop::Goal(goal), Some(situation)) = (stop, situation) {
            habits.keep((aim.actor, situation), light.0, (search, goal), judge.eval.view);
        }
        if stop != Stop::Spent || judge.eval.context.fuel < 0 || search.work() > budget {
            return conclude(search, judge, stop, motives).map(|found| Found { is_personal, ..found });
        }

        let (nodes, work) = (search.expanded, search.work());
        let limits = Limits {
            operators: (budget / 100).min(200_000) as usize,
            steps: budget.min(100_000_000) as usize,
        };
        let full = groundings.get(eval, aim, &frame, if is_complete { LIGHT } else { limits }, is_complete);
        let mut judge = Judge::new(eval, aim, full, room, motives.is_some());
        search.start(&full.0.task, &judge.room.start, Guide::Landmarks, judge.lists_all);
        let stop = search.run(&full.0.task, &mut judge, i64::MAX, budget.saturating_sub(work));
        let found = conclude(search, judge, stop, motives)?;
        Ok(Found { nodes: found.nodes + nodes, fuel: found.fuel + work as i64, ..found })
    }

    /// Looks for a few steps after which the end of a broken plan works again, at no more than a quarter over its
    /// cost.
    pub fn repair<V: View>(&mut self, eval: &mut Eval<V>, aim: Aim, old: &[Step]) -> Outcome<Found> {
        let Self { groundings, search, room, .. } = self;
        let frame = groundings.frame(eval, aim);
        let light = groundings.get(eval, aim, &frame, LIGHT, true);
        let budget = BUDGET.min(REPAIR_BUDGET.0 + REPAIR_BUDGET.1 * old.len() as u64);
        let found = on_own_fuel(eval, budget, |eval| {
            let mut judge = Judge::new(eval, aim, light, room, false);
            search.start(&light.0.task, &judge.room.start, Guide::Judge, false);
            judge.rejoin = old;
            let bound = total(old).saturating_add(total(old) / 4);
            let stop = search.run(&light.0.task, &mut judge, bound, budget);
            let mut steps = Vec::new();
            if let Stop::Goal(node) = stop {
                steps.extend(
                    judge
                        .room
                        .kept
                        .iter()
                        .rev()
                        .cloned()
                        .chain(search.path(node).map(|edge| judge.step(&edge))),
                );
            }
            let verdict =
                if steps.is_empty() || total(&steps) > bound { Verdict::GaveUp } else { Verdict::Planned };
            Ok(Found {
                verdict,
                steps,
                nodes: search.expanded,
                fuel: search.work() as i64,
                is_personal: false,
            })
        })?;
        eval.context.burn(found.fuel).map(|()| found)
    }
}

/// Gives a search fuel in step with its budget, so that running out ends the search and not the runner.
#[inline]
fn on_own_fuel<V: View>(
    eval: &mut Eval<V>,
    budget: u64,
    search: impl FnOnce(&mut Eval<V>) -> Outcome<Found>,
) -> Outcome<Found> {
    let allowed = i64::try_from(budget).unwrap_or(i64::MAX).saturating_mul(FUEL_PER_WORK);
    let before = std::mem::replace(&mut eval.context.fuel, allowed);
    let found = search(eval);
    let burnt = allowed.saturating_sub(std::mem::replace(&mut eval.context.fuel, before));
    found.map(|found| Found { fuel: found.fuel.max(burnt), ..found })
}

/// What a search that has stopped comes to.
#[inline]
fn conclude<V: View>(
    search: &mut Search,
    mut judge: Judge<V>,
    stop: Stop,
    motives: Option<&Motives>,
) -> Outcome<Found> {
    let (verdict, steps) = match stop {
        Stop::Goal(node) => {
            let mut steps = Vec::with_capacity(search.path(node).count());
            steps.extend(search.path(node).map(|edge| judge.step(&edge)));
            if let Some(motives) = motives {
                let name = |judge: &Judge<V>, edge: &_| {
                    let step = judge.step(edge);
                    step.args.iter().fold(mix(0, step.action.cell()), |hash, &arg| mix(hash, arg))
                };
                let plans = choices(search, &judge.grounding.task, &mut judge, node, CHOICES_BUDGET, name);
                let plans = plans
                    .iter()
                    .map(|plan| plan.iter().rev().map(|edge| judge.step(edge)).collect())
                    .collect();
                // Looking for other plans may have burnt all the fuel, and choosing among them still needs a little.
                judge.eval.context.fuel = judge.eval.context.fuel.max(CHOICES_BUDGET as i64 * FUEL_PER_WORK);
                steps = judge.eval.favourite(judge.aim.actor, motives, plans)?.unwrap_or(steps);
            }
            (Verdict::Planned, steps)
        }
        _ if let Some(fault) = judge.fault => return Err(fault),
        Stop::Exhausted => (Verdict::Impossible, Vec::new()),
        Stop::Spent => (Verdict::GaveUp, Vec::new()),
    };
    Ok(Found { verdict, steps, nodes: search.expanded, fuel: search.work() as i64, is_personal: false })
}
