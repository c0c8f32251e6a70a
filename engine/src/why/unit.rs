//! Whether a scene, interaction, action, ticket, rule or plot can run now.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{
    Expr, GoalTest, Interaction, KindId, Mission, NONE, Role, Rule, Slot, UnitId, UnitKind, Who,
};

use super::casting::Casting;
use super::{Asker, Given, Reason, SHOWN};
use crate::eval::{Eval, Order, Resume};
use crate::fault::{FUEL, Outcome};
use crate::store::Store;
use crate::turn::Stage;
use crate::vm::{Request, Runner};

/// The work that trying one runner or giver counts as.
const RUNNER_FUEL: i64 = 100;

/// The frame of a unit that can run, with its roles filled.
pub type Filled = Outcome<Option<Vec<i64>>>;

impl Asker<'_, '_> {
    /// Explains any unit.
    pub fn unit(&mut self, id: UnitId, given: Given) -> Reason {
        let unit = &self.program.code.units[id];
        let mut reason = match (unit.kind, &unit.interaction) {
            (_, Some(interaction)) => self.interaction(id, interaction, &given),
            (UnitKind::Goal, _) => self.goal(id, given),
            (UnitKind::Rule, _) => self.rule(id, &given),
            (UnitKind::Plot, _) => self.plot(id, &given),
            _ => {
                let filled = self.on_fuel(FUEL, |it| it.fill(id, &given, Request::new(NONE, &[])));
                let frame = filled.as_ref().ok().cloned().flatten();
                let reason = self.readiness(id, &given, filled);
                self.with_ways(reason, id, &given, frame.as_deref())
            }
        };
        reason.because.extend(self.history(id));
        reason
    }

    /// Casts a unit as the story does. Where the story would name its runner or giver, each is tried in turn.
    pub(super) fn fill(&mut self, id: UnitId, given: &Given, request: Request) -> Filled {
        let unit = &self.program.code.units[id];
        let named = match unit.kind {
            UnitKind::Ticket => &[Slot::SELF][..],
            UnitKind::Briefing => &[Slot::SELF, Mission::GIVER],
            _ => &[],
        };
        if let Some(&slot) = named.iter().find(|&&slot| given.get(slot).is_none()) {
            let characters =
                self.vm.world.store.roster.members(KindId::CHARACTER).iter().map(|&who| who.into());
            let runners: Vec<_> = characters.chain((unit.kind == UnitKind::Ticket).then_some(NONE)).collect();
            let mut given = given.clone();
            for who in runners {
                self.vm.world.context.burn(RUNNER_FUEL)?;
                given.set(slot, who);
                if let Some(frame) = self.fill(id, &given, request)? {
                    return Ok(Some(frame));
                }
            }
            return Ok(None);
        }
        if let Some(runner) = given.get(Slot::SELF).filter(|&who| who != NONE && !named.is_empty())
            && !self.vm.eval().is_on_hand(runner)?
        {
            return Ok(None);
        }
        self.in_frame(unit.slots, &given.frame, |it| {
            Ok(it.vm.complete(id, it.vm.base, given.slots, request)?.map(|_| it.frame()))
        })
    }

    /// Whether a unit can run when it is called, given how casting it went.
    pub(super) fn readiness(&mut self, id: UnitId, given: &Given, filled: Filled) -> Reason {
        let casting = self.casting(id, given);
        let mut reason = self.verdict(id, &casting, given, filled);
        if self.program.code.units[id].kind == UnitKind::Briefing && reason.fails() {
            reason.because.extend(self.refusal(id, given));
        }
        reason
    }

    fn verdict(&mut self, id: UnitId, casting: &Casting, given: &Given, filled: Filled) -> Reason {
        let unit = &self.program.code.units[id];
        let (subject, verb) = match unit.kind {
            UnitKind::Briefing => (UnitId(id.0 - 1), "be offered"),
            UnitKind::Scene => (id, "play"),
            UnitKind::Action => (id, "be done"),
            UnitKind::Rule => (id, "fire"),
            _ => (id, "run"),
        };
        let title = self.title(subject, &[]);
        if let Some(role) = casting.free.iter().find(|role| !role.ty.can_be_cast()) {
            let name = &self.program.schema.units[id].name;
            return self.about(
                id,
                None,
                format!("{title} needs `{}` to be given, as in `{name}(...)`", role.name),
            );
        }
        let mut roles: Vec<Role> = casting.fixed.iter().chain(&casting.free).cloned().collect();
        roles.sort_by_key(|role| role.slot);
        let is_unnamed =
            matches!(unit.kind, UnitKind::Ticket | UnitKind::Briefing) && given.get(Slot::SELF).is_none();
        let frame = filled.as_ref().ok().and_then(Option::as_ref).unwrap_or(&given.frame).clone();
        self.in_frame(unit.slots, &frame, |it| {
            let (holds, can, roles, because) = match &filled {
                Ok(Some(_)) => (Some(true), "can", &roles, it.checklist(casting)),
                Ok(None) => (Some(false), "cannot", &casting.fixed, it.obstacles(casting)),
                // The story always names these, so trying them all is no fault of its own.
                Err(fault) if fault.is_runaway() && is_unnamed => {
                    let ask = Reason::remark("there are too many characters to try; name one with `for`");
                    (None, "may or may not", &casting.fixed, [vec![ask], it.obstacles(casting)].concat())
                }
                Err(fault) => {
                    let mut because = it.obstacles(casting);
                    because
                        .insert(0, Reason::new(false, format!("casting it goes wrong: {}", fault.message())));
                    (Some(false), "cannot", &casting.fixed, because)
                }
            };
            let judge = casting.judge.filter(|_| it.program.code.minded && !casting.tests.is_empty());
            let judge = judge.map(|_| Reason::remark("its conditions are judged by the giver's beliefs"));
            it.about(id, holds, format!("{title} {can} {verb} now{}", it.with(roles)))
                .because(because)
                .because(judge)
        })
    }

    /// What keeps a mission from being offered that none of its lines says.
    fn refusal(&mut self, briefing: UnitId, given: &Given) -> Option<Reason> {
        let taker = given.get(Slot::SELF)?;
        let text = if given.get(Mission::GIVER) == Some(taker) {
            "nobody offers a mission to themselves".into()
        } else {
            let is_on_it = self.vm.eval().goal_test(GoalTest::Pursues, UnitId(briefing.0 - 1), &[taker]);
            is_on_it.then(|| {
                format!("{} is on it already, and is not offered the same one twice", self.name(taker))
            })?
        };
        Some(Reason::new(false, text))
    }

    fn interaction(&mut self, id: UnitId, interaction: &Interaction, given: &Given) -> Reason {
        let (world, units) = (&self.vm.world, &self.program.code.units);
        let (scene, title) = (&units[interaction.scene], self.title(id, &[]));
        let mut casting = Casting { tests: self.tests(id), ..Casting::default() };
        if let Some(playing) = world.thread.frames.iter().rfind(|frame| frame.unit == interaction.scene) {
            let frame = world.context.stack[playing.base..][..scene.slots as usize].to_vec();
            casting.fixed = scene.join.roles.to_vec();
            return self.in_frame(scene.slots, &frame, |it| {
                let can = it.vm.fill(id, Request::new(NONE, &[])).is_ok_and(|base| base.is_some());
                let has_run = it.vm.slot(interaction.ran) > 0 && !interaction.repeats;
                let has_run =
                    has_run.then(|| Reason::new(false, "it has run in this scene, and has no `repeats`"));
                let (can_or_not, with) = (if can { "can" } else { "cannot" }, it.with(&casting.fixed));
                let reason =
                    it.about(id, can, format!("{title} {can_or_not} run in the scene now playing{with}"));
                let reason = reason.because(has_run).because(it.checklist(&casting));
                it.with_ways(reason, id, given, can.then_some(&frame))
            });
        }
        // Signals and the scene's own locals have no values until it plays.
        let locals = || scene.locals.iter().filter(|local| local.slot.index() >= scene.join.roles.len());
        let later =
            casting.tests.extract_if(.., |test| locals().any(|local| test.quote.expr.uses(local.slot)));
        let later =
            later.map(|test| Reason::remark("this is known only while the scene plays").quoting(test.quote));
        let (later, own): (Vec<_>, _) = (later.collect(), casting.tests);
        let mut casting = self.casting(interaction.scene, given);
        let plays = self.on_fuel(FUEL, |it| it.fill(interaction.scene, given, Request::new(NONE, &[])));
        let (reason, frame) = if matches!(plays, Ok(Some(_))) {
            let condition = Expr::all(own.iter().map(|test| test.quote.expr.clone()));
            let filled = self.find_binding(interaction.scene, given, |eval| eval.holds(&condition));
            let frame = filled.as_ref().ok().cloned().flatten();
            casting.tests.extend(own);
            let mut reason = self.verdict(id, &casting, given, filled);
            reason.text = reason.text.replacen(" now", " if its scene plays now", 1);
            (reason, frame)
        } else {
            let scene_reason = self.readiness(interaction.scene, given, plays);
            casting.tests = own;
            let own = self.in_frame(scene.slots, &given.frame, |it| it.obstacles(&casting));
            let own = (!casting.tests.is_empty()).then(|| Reason::remark("its own conditions").because(own));
            (
                self.about(id, false, format!("{title} cannot run now")).because([scene_reason]).because(own),
                None,
            )
        };
        self.with_ways(reason.because(later), id, given, frame.as_deref())
    }

    /// The first binding of a unit's roles that passes a further test.
    fn find_binding(
        &mut self,
        id: UnitId,
        given: &Given,
        passes: impl Fn(&mut Eval<Store>) -> Outcome<bool>,
    ) -> Filled {
        let unit = &self.program.code.units[id];
        self.in_frame(unit.slots, &given.frame, |it| {
            let found = it.on_fuel(FUEL, |it| {
                it.vm.eval().join(&unit.join, given.slots, Order::Listed, |eval| {
                    Ok(if passes(eval)? { Resume::STOP } else { Resume::MORE })
                })
            });
            Ok(found?.then(|| it.frame()))
        })
    }

    fn rule(&mut self, id: UnitId, given: &Given) -> Reason {
        let (unit, held) =
            (&self.program.code.units[id], self.program.schema.units[id].records.unwrap_or_default());
        let due = self.find_binding(id, given, |eval| {
            Ok(eval.view.get(held, &eval.context.stack[eval.base + 1..][..unit.join.roles.len()]) == 0)
        });
        let holding =
            if matches!(due, Ok(None)) { self.find_binding(id, given, |_| Ok(true)) } else { Ok(None) };
        if let Ok(Some(frame)) = holding {
            let casting = self.casting(id, given);
            return self.in_frame(unit.slots, &frame, |it| {
                let (title, with) = (it.title(id, &[]), it.with(&unit.join.roles));
                let text =
                    format!("it has fired{with}, and does again only after its condition has been false");
                let fired = Reason::new(false, text).because(it.checklist(&casting));
                it.about(id, false, format!("{title} cannot fire now")).because([fired])
            });
        }
        let mut reason = self.readiness(id, given, due);
        if let Some(Rule::Every(turns @ 2..)) = unit.rule {
            let world = &self.vm.world;
            let is_over = matches!(world.clock.stage, Stage::Start(_) | Stage::Between | Stage::Guidance);
            let next = (u64::from(world.context.turn) + u64::from(is_over)).next_multiple_of(turns.into());
            reason.text = reason.text.replacen(" can fire now", &format!(" can fire in turn {next}"), 1);
            reason
                .because
                .push(Reason::remark(format!("it is checked every {turns} turns, next in turn {next}")));
        }
        reason
    }

    fn plot(&mut self, id: UnitId, given: &Given) -> Reason {
        let (world, slots) = (&self.vm.world, self.program.code.units[id].slots);
        let is_meant =
            |key: &[i64]| (1..).zip(key).all(|(slot, &arg)| given.get(Slot(slot)).is_none_or(|it| it == arg));
        let plots = world.clock.plots.iter().enumerate();
        let mut plots: Vec<_> =
            plots.filter(|(_, plot)| plot.unit == id && !plot.finished && is_meant(&plot.key)).collect();
        plots.sort_by_key(|(_, plot)| plot.name());
        let plots: Vec<_> = plots
            .into_iter()
            .take(SHOWN)
            .map(|(index, plot)| {
                let is_running = matches!(world.runner, Some(Runner::Plot(own)) if own == index);
                (plot.key.clone(), if is_running { self.running() } else { plot.thread.clone() })
            })
            .collect();
        let mut reasons = Vec::new();
        for (key, thread) in plots {
            reasons.push(if thread.frames.is_empty() {
                let mut given = Given::default();
                (1..).zip(&key).for_each(|(slot, &arg)| given.set(Slot(slot), arg));
                let filled = self.find_binding(id, &given, |_| Ok(true));
                self.readiness(id, &given, filled)
            } else {
                let (steps, goes_on) = self.thread(&thread);
                let state = if goes_on { "is under way" } else { "is held" };
                self.about(id, goes_on, format!("{} {state}", self.title(id, &key))).because(steps)
            });
        }
        let title = self.title(id, &[]);
        match reasons.len() {
            0 if self.vm.world.context.turn == 0 => {
                let filled = self.find_binding(id, given, |_| Ok(true));
                let first = filled.as_ref().ok().cloned().flatten();
                let start = self.program.code.units[id].steps.start;
                let steps = first.map(|frame| self.in_frame(slots, &frame, |it| it.steps(start, None, 0).0));
                self.readiness(id, given, filled).because(steps.into_iter().flatten())
            }
            0 => self.about(id, false, format!("{title} has finished, and a plot runs only once")),
            1 => reasons.remove(0),
            _ => {
                let any = reasons.iter().any(|reason| !reason.fails());
                self.about(id, any, format!("{title} runs once for each binding; here are the first"))
                    .because(reasons)
            }
        }
    }

    /// How often a unit has begun, and whether a fault has put it to rest.
    fn history(&mut self, id: UnitId) -> Option<Reason> {
        if self.vm.world.stalled.contains(&id) {
            return Some(Reason::new(
                false,
                "it has used up a whole budget, and rests until the story is edited",
            ));
        }
        if self.vm.world.ended.is_some() {
            return Some(Reason::remark(format!(
                "the story has ended, in turn {}",
                self.vm.world.context.turn
            )));
        }
        let [times, since] = [Expr::Times(id, Who::Anyone), Expr::Since(id, Who::Anyone)]
            .map(|expr| self.value(&expr).map_or(0, |cell| Number(cell).units()));
        let last = i64::from(self.vm.world.context.turn) - since;
        let is_counted =
            times > 0 && !matches!(self.program.code.units[id].kind, UnitKind::Goal | UnitKind::Plot);
        let times = if times == 1 { "once,".into() } else { format!("{times} times, last") };
        is_counted.then(|| Reason::remark(format!("it has begun {times} in turn {last}")))
    }
}
