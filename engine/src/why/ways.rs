//! What leads to a unit, and what it is up against there.

use plotwright_dsl::graph::Node;
use plotwright_dsl::ir::{
    Address, Effect, Expr, Interaction, NONE, Op, Operand, Pc, Slot, Trait, UnitId, UnitKind,
};

use super::{Asker, Given, Reason, SHOWN, SIDE_FUEL, counted};
use crate::fault::FUEL;
use crate::vm::Request;

/// How many ways in are shown.
const WAYS: usize = 6;

impl Asker<'_, '_> {
    /// Adds the ways to a unit to the reason about it. `frame` is its cast, if it can run.
    pub(super) fn with_ways(
        &mut self,
        mut reason: Reason,
        id: UnitId,
        given: &Given,
        frame: Option<&[i64]>,
    ) -> Reason {
        let (code, unit) = (&self.program.code, &self.program.code.units[id]);
        let mut ways = self.menus(id, given);
        // Where beliefs and the truth agree, it has been said already.
        ways.iter_mut().for_each(|way| {
            way.because.retain(|it| {
                reason
                    .because
                    .iter()
                    .all(|own| (&own.quote, &own.text, own.holds) != (&it.quote, &it.text, it.holds))
            })
        });
        if let Some(interaction) = unit.interaction.as_ref().filter(|it| !it.after.is_empty()) {
            ways.push(self.signals(id, interaction, frame));
        }
        let steps = self.callers(id);
        ways.extend(steps.iter().take(WAYS).map(|&pc| self.caller(pc, id, given, frame)));
        if let Some(more @ 1..) = steps.len().checked_sub(WAYS) {
            ways.push(Reason::remark(counted(more, "more line")));
        }
        let plans = || code.steps.iter().any(|step| matches!(step.op, Op::Achieve(_)));
        if unit.kind == UnitKind::Action && !unit.effects.is_empty() && plans() {
            ways.push(Reason::remark("a character's plan, where it is a step of the cheapest"));
        }
        let but = match (ways.is_empty(), self.vm.story.scripts.is_some()) {
            (true, true) => Some("no line leads to it, so only a script could start it"),
            (true, false) => Some("nothing leads to it"),
            _ => ways.iter().all(Reason::fails).then_some("no way to it is open now"),
        };
        if let (Some(but), Some(true)) = (but, reason.holds) {
            reason.text += &format!("; but {but}");
        }
        let heading = but.filter(|_| ways.is_empty()).unwrap_or("what leads to it");
        reason.because([Reason::new(but.map(|_| false), heading).because(ways)])
    }

    /// The lines that give anyone a goal.
    pub(super) fn givers(&self, goal: UnitId) -> Vec<Reason> {
        let (code, sources) = (&self.program.code, &self.program.sources);
        let gives = |effects: &[Effect]| {
            effects.iter().any(|it| matches!(it, Effect::Wants(own, ..) if *own == goal))
        };
        let lines = code.molds.iter().flat_map(|mold| &mold.initials).filter(|line| gives(&line.effects));
        let lines = lines.map(|line| {
            Reason { quote: Some(sources.one_line(line.span)), ..Reason::default() }
                .at(sources.place(line.span))
        });
        let (steps, headers) = self.having(gives);
        let steps = steps
            .into_iter()
            .map(|pc| self.about_step(pc, None, format!("in {}", self.title(code.outline[pc].unit, &[]))));
        let headers = headers.into_iter().map(|id| self.about(id, None, self.title(id, &[])));
        lines.chain(steps).chain(headers).take(WAYS).collect()
    }

    /// Where a fact that is false would be set. It is told once in an answer.
    pub(super) fn setter(&mut self, fact: &Address) -> Option<Reason> {
        let (code, state) = (&self.program.code, fact.state);
        if self.traced.contains(&state) || self.program.schema.states[state].built_in {
            return None;
        }
        self.traced.push(state);
        let key: Vec<_> = fact.args.iter().map(|arg| self.value(arg).ok()).collect();
        let fits = |(arg, value): (&Expr, &Option<i64>)| arg.constant().is_none_or(|own| Some(own) == *value);
        let sets = |effects: &[Effect]| {
            effects.iter().any(|effect| match effect {
                Effect::Write(own, _, Operand::Cell(value)) => {
                    own.state == state && value.constant() != Some(0) && own.args.iter().zip(&key).all(fits)
                }
                _ => false,
            })
        };
        let (steps, headers) = self.having(sets);
        let more = (steps.len() + headers.len()).checked_sub(1)?;
        let more =
            if more == 0 { String::new() } else { format!(", and by {}", counted(more, "other line")) };
        Some(match steps.first() {
            Some(&pc) => self.about_step(
                pc,
                None,
                format!("it is set here, in {}{more}", self.title(code.outline[pc].unit, &[])),
            ),
            None => {
                self.about(headers[0], None, format!("it is set by {}{more}", self.title(headers[0], &[])))
            }
        })
    }

    /// The steps, and the units with headers, whose effects pass a test.
    fn having(&self, test: impl Fn(&[Effect]) -> bool) -> (Vec<Pc>, Vec<UnitId>) {
        let code = &self.program.code;
        let steps =
            self.played().filter(|&pc| matches!(&code.steps[pc].op, Op::Apply(effects) if test(effects)));
        let headers = (0..code.units.len()).map(UnitId::at).filter(|&id| test(&code.units[id].effects));
        (steps.collect(), headers.collect())
    }

    /// The steps that are not a test's.
    fn played(&self) -> impl Iterator<Item = Pc> {
        let units = self.program.code.units.iter().filter(|unit| unit.kind != UnitKind::Test);
        units.flat_map(|unit| unit.steps.start.0..unit.steps.end.0).map(Pc)
    }

    fn callers(&self, id: UnitId) -> Vec<Pc> {
        let (code, mut answers) = (&self.program.code, vec![None; self.program.code.references.len()]);
        let calls = |&pc: &Pc| match &code.steps[pc].op {
            Op::Do(call) | Op::Goto(call) => call.unit == id,
            Op::Find(find) => *answers[find.reference].get_or_insert_with(|| {
                self.program.scenes.candidates(Node::Reference(find.reference)).any(|(unit, _)| unit == id)
            }),
            Op::Brief(brief) => brief.candidates(code).contains(&id),
            _ => false,
        };
        self.played().filter(calls).collect()
    }

    /// Whether a unit is in each player's menu.
    fn menus(&mut self, id: UnitId, given: &Given) -> Vec<Reason> {
        if !self.program.scenes.candidates(Node::Prompts).any(|(unit, _)| unit == id) {
            return Vec::new();
        }
        let mut players: Vec<i64> =
            self.vm.world.store.roster.players.iter().map(|&who| who.into()).collect();
        players.retain(|&who| {
            given.get(Slot::SELF).is_none_or(|lead| lead == who)
                && matches!(self.on_fuel(SIDE_FUEL, |it| it.vm.player_trait(who)), Ok(Some(Trait::Player)))
        });
        let mut reasons = Vec::new();
        for who in players.into_iter().take(SHOWN) {
            let is_in = self.on_fuel(FUEL, |it| it.vm.is_in_menu(id, who)).unwrap_or(false);
            let is = if is_in { "is" } else { "is not" };
            let mut reason =
                Reason::new(is_in, format!("its `prompt` {is} in the menu of {}", self.name(who)));
            let is_believed = self.vm.story.prompts.doubtful.contains_key(&id);
            if is_believed {
                reason.text += ", which goes by what the player believes";
            }
            if !is_in && (is_believed || given.get(Slot::SELF).is_none()) {
                let mut given = given.clone();
                given.set(Slot::SELF, who);
                let mut casting = self.casting(id, &given);
                casting.judge = is_believed.then_some(Slot::SELF);
                let slots = self.program.code.units[id].slots;
                reason.because = self.in_frame(slots, &given.frame, |it| it.obstacles(&casting));
                reason.because.retain(Reason::fails);
            }
            reasons.push(reason);
        }
        reasons
    }

    /// What an interaction comes after, and how it would fare against the others that do.
    fn signals(&mut self, id: UnitId, interaction: &Interaction, frame: Option<&[i64]>) -> Reason {
        let (program, scene) = (self.program, &self.program.code.units[interaction.scene]);
        let mut ways = Vec::new();
        for &signal in &interaction.after {
            let local = scene.locals.iter().find(|local| local.slot == program.code.signals[signal]);
            let name = local.map_or("", |local| program.schema.names.folded(local.name));
            let draw = frame.map(|frame| {
                let entrants = self.in_frame(scene.slots, frame, |it| {
                    let rivals = program.scenes.candidates(Node::Signal(signal)).map(|(unit, _)| unit);
                    let rivals = rivals.filter_map(|unit| {
                        let base = it.on_fuel(SIDE_FUEL, |it| it.vm.fill(unit, Request::new(NONE, &[])));
                        base.ok().flatten().and_then(|_| it.entrant(unit).ok())
                    });
                    rivals.collect::<Vec<_>>()
                });
                self.chances(id, &entrants, frame)
            });
            let draw = draw.flatten();
            ways.push(
                Reason::new(draw.as_ref().and_then(|it| it.holds), format!("after `{name}`")).because(draw),
            );
        }
        if ways.len() == 1 {
            return ways.remove(0);
        }
        Reason::new(ways.iter().all(Reason::fails).then_some(false), "any of its signals").because(ways)
    }

    /// One line that can run a unit, with what stands in the way there.
    fn caller(&mut self, pc: Pc, id: UnitId, given: &Given, frame: Option<&[i64]>) -> Reason {
        let code = &self.program.code;
        let (owner, mut because) = (code.outline[pc].unit, Vec::new());
        let (standing, is_open) = self.standing(owner, pc);
        for outer in std::iter::successors(code.outline[pc].parent, |&pc| code.outline[pc].parent) {
            let is_loose = |part: &Expr| matches!(part, Expr::Local(_) | Expr::Random(..) | Expr::Chance(_));
            match (&code.steps[outer].op, self.quotes.step(outer)) {
                (Op::If(condition), Some(quote)) if !condition.contains(&is_loose) => {
                    let reason = self.in_frame(code.units[owner].slots, &[], |it| it.condition(quote));
                    because.insert(0, Reason { text: "the `if` that it is under".into(), ..reason });
                }
                (Op::If(_) | Op::Option(_), _) => {
                    because.insert(0, self.about_step(outer, None, "it is under this"))
                }
                _ => {}
            }
        }
        if let (Op::Find(find), Some(frame)) = (&code.steps[pc].op, frame) {
            let is_the_worlds = find.who.is_none()
                && matches!(code.units[owner].kind, UnitKind::Plot | UnitKind::Rule | UnitKind::Start);
            let lead =
                find.who.as_ref().and_then(Expr::constant).or(given.get(Slot::SELF)).unwrap_or(frame[0]);
            because.extend(self.draw(find, if is_the_worlds { NONE } else { lead }, id, frame));
        }
        let is_shut = !is_open || because.iter().any(Reason::fails);
        let text = format!("in {}{standing}", self.title(owner, &[]));
        self.about_step(pc, is_shut.then_some(false), text).because(because)
    }

    /// How the unit that a line is in stands, and whether the line could be reached as things are.
    fn standing(&mut self, id: UnitId, pc: Pc) -> (String, bool) {
        let (world, unit) = (&self.vm.world, &self.program.code.units[id]);
        let mut frames = world.thread.frames.clone();
        world.clock.each_waiting(|thread| frames.extend(&thread.frames));
        frames.retain(|frame| frame.unit == id);
        let is_wanted =
            |&who: &u32| self.vm.world.store.wants(who.into()).iter().any(|(goal, _)| *goal == id);
        let (text, is_open) = match (unit.kind, &frames[..]) {
            _ if frames.iter().any(|frame| frame.pc == pc) => (", which is at this line", true),
            (UnitKind::Plot, [only]) => {
                let place = self.program.sources.place(self.program.code.outline[only.pc].span);
                return (format!(", which is at line {}", place.map_or(0, |place| place.line)), true);
            }
            (_, [_, ..]) => (", which is under way", true),
            (UnitKind::Plot, _)
                if world.context.turn > 0
                    && world.clock.plots.iter().all(|it| it.unit != id || it.finished) =>
            {
                (", which has finished", false)
            }
            (UnitKind::Start, _) if world.context.turn > 0 => (", which is over", false),
            (UnitKind::Goal, _) if !world.store.wanting().iter().any(is_wanted) => {
                (", which nobody wants", false)
            }
            (UnitKind::Scene | UnitKind::Action | UnitKind::Ticket | UnitKind::Rule, _)
                if unit.join.roles.iter().all(|role| role.ty.can_be_cast()) =>
            {
                match self.on_fuel(SIDE_FUEL, |it| it.fill(id, &Given::default(), Request::new(NONE, &[]))) {
                    Ok(None) => (", which cannot run now", false),
                    _ => ("", true),
                }
            }
            _ => ("", true),
        };
        (text.into(), is_open)
    }
}
