//! Asks what a character would plan, without the story going on.

use plotwright_dsl::base::{Number, closest};
use plotwright_dsl::ir::{KindId, Space, Symbol, Type, UnitId, UnitKind};

use super::{Error, Session};
use crate::eval::{Eval, View};
use crate::fault::Outcome;
use crate::plan::{Aim, BUDGET, Found, Planner, Step, Verdict, total};
use crate::store::Key;

/// One character and one goal, ready to be searched for as often as is wanted.
pub struct Inquiry<'s> {
    session: &'s mut Session,
    goal: UnitId,
    /// The character, then the goal's arguments.
    key: Key,
    steps: Vec<Step>,
}

/// What one search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Whether there is a plan.
    pub verdict: Verdict,
    /// What the plan costs, if there is one.
    pub cost: Option<Number>,
    /// How many states the search expanded.
    pub nodes: u64,
}

/// One step of a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedStep {
    /// The action with its arguments, such as `take(axe)`.
    pub action: String,
    /// What it costs at that point.
    pub cost: Number,
}

impl Session {
    /// Prepares to plan for a goal, such as `eat` or `fetch(axe)`, which the character need not want. Either name
    /// may be left out where only one fits.
    pub fn inquire(&mut self, who: Option<&str>, goal: Option<&str>) -> Result<Inquiry<'_>, Error> {
        let (program, store) = (self.story.program(), &self.world.store);
        let goal = goal.map(|goal| self.named_goal(goal)).transpose()?;
        let characters = match who {
            Some(name) => vec![self.named(name, Type::CHARACTER)?],
            None => store.roster.members(KindId::CHARACTER).iter().map(|&who| who.into()).collect(),
        };
        let has_until =
            |goal: UnitId| program.code.units[goal].goal.as_ref().is_some_and(|goal| goal.until.is_some());
        let is_meant = |id: UnitId, args: &[i64]| {
            has_until(id) && goal.as_ref().is_none_or(|goal| goal.0 == id && args.starts_with(&goal.1))
        };
        let wants = characters.iter().flat_map(|&who| store.wants(who));
        let mut pairs: Vec<_> = wants.filter(|(id, key)| is_meant(*id, &key[1..])).cloned().collect();
        if pairs.is_empty() {
            let args = goal.as_ref().map_or(&[][..], |goal| &goal.1);
            let fits =
                |&id: &UnitId| is_meant(id, args) && program.schema.units[id].params.len() == args.len();
            for id in (0..program.code.units.len()).map(UnitId::at).filter(fits) {
                pairs.extend(
                    characters.iter().map(|&who| (id, [who].iter().chain(args).copied().collect::<Key>())),
                );
            }
        }
        let (goal, key) = match (&pairs[..], goal) {
            ([only], _) => only.clone(),
            ([], _) if characters.is_empty() => return Error::refused("there is no character to plan for"),
            ([], None) => return Error::refused("there is no goal with an `until` to plan for"),
            ([], Some((id, _))) => {
                let name = &program.schema.units[id].name;
                let lack = if has_until(id) {
                    format!("needs its arguments, as in `{name}(...)`")
                } else {
                    "has no `until` to plan for".into()
                };
                return Error::refused(format!("the goal `{name}` {lack}"));
            }
            _ => {
                const SHOWN: usize = 8;
                let show = |(id, key): &(UnitId, Key)| {
                    format!("{} for {}", self.call(*id, &key[1..]), store.roster.identifier(key[0], program))
                };
                let some: Vec<_> = pairs
                    .iter()
                    .take(SHOWN)
                    .map(show)
                    .chain((pairs.len() > SHOWN).then(|| "...".into()))
                    .collect();
                return Error::refused(format!(
                    "say which character and goal are meant: {}",
                    some.join(", ")
                ));
            }
        };
        let mut inquiry = Inquiry { session: self, goal, key, steps: Vec::new() };
        inquiry.run(None, true)?;
        Ok(inquiry)
    }

    fn named_goal(&self, text: &str) -> Result<(UnitId, Key), Error> {
        let schema = &self.story.program().schema;
        let (name, args) = split_call(text);
        let id = match schema.find(Space::Units, name) {
            Some(Symbol::Unit(id)) if schema.units[id].kind == Some(UnitKind::Goal) => id,
            _ => {
                let goals = schema.units.iter().filter(|unit| unit.kind == Some(UnitKind::Goal));
                let meant = closest(name, goals.map(|goal| &*goal.name))
                    .map(|meant| format!("; did you mean `{meant}`?"));
                return Error::refused(format!(
                    "there is no goal called `{name}`{}",
                    meant.unwrap_or_default()
                ));
            }
        };
        let types = &schema.units[id].params;
        if !args.is_empty() && args.len() != types.len() {
            return Error::refused(format!("`{name}` takes {} arguments, not {}", types.len(), args.len()));
        }
        Ok((id, args.iter().zip(types).map(|(arg, &ty)| self.named(arg, ty)).collect::<Result<_, _>>()?))
    }

    pub(super) fn named(&self, name: &str, ty: Type) -> Result<i64, Error> {
        let program = self.story.program();
        let number =
            name.parse::<Number>().ok().filter(|_| matches!(ty, Type::Number(_))).map(|number| number.0);
        let cell = number.or_else(|| self.world.store.roster.named_cell(name, ty, program));
        cell.ok_or_else(|| Error::Refused(format!("`{name}` is not {}", program.schema.describe(ty))))
    }

    pub(super) fn planned(&self, step: &Step) -> PlannedStep {
        PlannedStep { action: self.call(step.action, &step.args), cost: Number(step.cost) }
    }

    pub(super) fn call(&self, unit: UnitId, args: &[i64]) -> String {
        self.world.call(unit, args, self.story.program())
    }
}

/// The name and the arguments of `name` or `name(a, b)`.
pub(super) fn split_call(text: &str) -> (&str, Vec<&str>) {
    let (name, args) =
        text.trim().strip_suffix(')').and_then(|text| text.split_once('(')).unwrap_or((text, ""));
    (name.trim(), args.split_terminator(',').map(str::trim).collect())
}

impl Inquiry<'_> {
    /// Searches with no budget. Nothing is kept from one search to the next but the grounded actions.
    pub fn search(&mut self) -> Result<Finding, Error> {
        self.run(Some(u64::MAX), true).map(|found| self.keep(found))
    }

    /// Searches as one who knew the truth would, within the budget of a story.
    pub fn search_by_truth(&mut self) -> Result<Finding, Error> {
        self.run(Some(BUDGET), false).map(|found| self.keep(found))
    }

    fn keep(&mut self, found: Found) -> Finding {
        self.steps = found.steps;
        let cost = (found.verdict == Verdict::Planned).then(|| Number(total(&self.steps)));
        Finding { verdict: found.verdict, cost, nodes: found.nodes }
    }

    /// How the same search ends in a story, where it has a budget.
    pub fn verdict_in_play(&mut self) -> Result<Verdict, Error> {
        Ok(self.run(Some(BUDGET), true)?.verdict)
    }

    /// The steps that the last search found, in order.
    pub fn steps(&self) -> impl Iterator<Item = PlannedStep> {
        self.steps.iter().rev().map(|step| self.session.planned(step))
    }

    /// The character's identifier.
    pub fn who(&self) -> &str {
        self.session.world.store.roster.identifier(self.key[0], self.session.story.program())
    }

    /// The goal with its arguments.
    pub fn goal(&self) -> String {
        self.session.call(self.goal, &self.key[1..])
    }

    /// Searches within a budget, by the character's beliefs or else the truth. With none, it only grounds the actions.
    #[inline]
    fn run(&mut self, budget: Option<u64>, by_beliefs: bool) -> Result<Found, Error> {
        let (goal, key) = (self.goal, &self.key);
        self.session.trying(false, |vm| {
            let unit = &vm.program.code.units[goal];
            let condition = unit
                .goal
                .as_ref()
                .and_then(|goal| goal.until.as_ref())
                .unwrap_or(&plotwright_dsl::ir::Expr::TRUE);
            // A unit's last step is its `Return`, which is no `achieve`'s id.
            let mut aim = Aim { id: unit.steps.end.0 - 1, condition, actor: key[0] };
            if let Some(stage) = unit.mission().and_then(|mission| vm.eval().stage(mission, key)) {
                (aim.id, aim.condition) = (stage.step.0, &stage.until);
            }
            let key = &vm.eval().goal_slots(goal, key);
            let mut eval =
                Eval { program: vm.program, view: &vm.world.store, context: &mut vm.world.context, base: 0 };
            let result = eval.in_frame(unit.slots, key, |eval| match vm.program.code.minded {
                // The story's planner keeps what it has grounded from beliefs.
                true if !by_beliefs => search(&mut Planner::default(), eval, aim, budget),
                true => eval.supposing(aim.actor, |eval| search(&mut vm.cache.planner, eval, aim, budget)),
                false => search(&mut vm.cache.planner, eval, aim, budget),
            });
            result.map_err(|fault| fault.at(vm.program.schema.units[goal].span))
        })
    }
}

#[inline]
fn search<V: View>(
    planner: &mut Planner,
    eval: &mut Eval<V>,
    aim: Aim,
    budget: Option<u64>,
) -> Outcome<Found> {
    let Some(budget) = budget else {
        planner.prepare(eval, aim);
        return Ok(Found {
            verdict: Verdict::GaveUp,
            steps: Vec::new(),
            nodes: 0,
            fuel: 0,
            is_personal: false,
        });
    };
    planner.search(eval, aim, budget)
}
