//! Declares, checks and lowers missions, and the `briefs` step.

use super::briefing::Briefing;
use super::checker::{Checker, Mode};
use super::declare::{Declared, Declarer};
use super::state::state;
use crate::base::{Code, stable_hash};
use crate::ir::{
    self, Brief, Mission, NONE, Op, Record, Role, Schema, Signature, Slot, Stage, State, StateId, Symbol,
    Type, UnitId, UnitKind,
};
use crate::syntax::tree::{Clause, Expr, Item, Line, Name};

/// The name of whoever gave a mission.
pub const GIVER: &str = "giver";

impl<'a> Declarer<'a, '_> {
    /// Adds a mission's records to those that it has as a goal, and its briefing.
    pub fn mission(&mut self, id: UnitId, declared: Declared<'a>) {
        let signature = self.schema.units[id].clone();
        let key = [&[Type::CHARACTER], &signature.params[..]].concat();
        let done = (Record::Done, [&key[..], &[Type::Step]].concat(), Type::Bool, 0);
        let kept =
            self.schema.names.find(GIVER).into_iter().chain(lets(declared.line).map(|(name, ..)| name.sym));
        let kept = kept.map(|name| (Record::Kept(name), key.clone(), Type::Unknown, NONE));
        for (record, args, holds, default) in [done].into_iter().chain(kept) {
            let column = state(signature.name.clone(), args, holds, default);
            self.schema.states.push(State { record: Some((id, record)), ..column });
        }
        let name = format!("{} briefing", signature.name).into();
        self.schema.units.push(Signature {
            name,
            kind: Some(UnitKind::Briefing),
            params: key,
            records: None,
            ..signature
        });
        self.bodies.units.push(declared);
    }
}

/// Gives the records of each mission's `giver` and `let`s their types, which are known only once those are checked.
pub fn settle_kept(schema: &mut Schema, code: &ir::Code) {
    for (unit, mission) in code.units.iter().filter_map(|unit| Some((unit, unit.mission()?))) {
        for (&state, local) in mission.kept.iter().zip(&unit.locals[unit.join.roles.len()..]) {
            schema.states[state].holds = local.ty;
        }
    }
}

/// A mission's `let` lines.
pub fn lets(mission: &Line) -> impl Iterator<Item = (Name, &Expr, &Line)> {
    mission.clauses().filter_map(|(clause, line)| match clause {
        Clause::Kept(name, value) => Some((*name, value, line)),
        _ => None,
    })
}

impl Checker<'_> {
    /// Lowers a mission, its briefing and its `on` blocks.
    pub fn mission(&mut self, id: UnitId, declared: Declared, blocks: &[Declared]) {
        let block = |word: &str| {
            let index = blocks.iter().position(|block| self.folded(block.head.name) == word)?;
            Some(UnitId::at(id.index() + 2 + index))
        };
        let [accepted, declined, achieved, failed] =
            ["accepted", "declined", "achieved", "failed"].map(block);
        let Briefing { unit: briefing, when, kept, excused } =
            self.briefing(id, declared, [accepted, declined]);
        self.code.briefings.push(UnitId(id.0 + 1));
        let ((), slots) = self.in_frame(Mode::default(), |checker| {
            let (roles, _) = checker.bind_roles(id, declared);
            let giver =
                Role { optional: true, ..Role::new(GIVER.into(), Slot(checker.frame.slots), kept[0].1) };
            for &(name, ty) in &kept {
                checker.bind(name, ty);
                checker.keep_last(None);
            }
            checker.frame.excused = excused;
            let (scope, locals) = (checker.frame.scope.clone(), checker.frame.locals.clone());
            checker.unit(declared, roles, ir::Expr::TRUE, None);
            let done = StateId(checker.schema.goal_states(id).chosen.0 + 1);
            let (stages, fails) = checker.endings(id, declared.line);
            let kept = (1..=kept.len() as u32).map(|offset| StateId(done.0 + offset)).collect();
            if let Some(goal) = &mut checker.code.units[id].goal {
                (goal.until, goal.achieved) = (stages.last().map(|stage| stage.until.clone()), achieved);
                let briefing = UnitId(id.0 + 1);
                goal.mission = Some(Box::new(Mission { briefing, when, stages, fails, failed, done, kept }));
            }
            checker.code.units.push(briefing);
            for &block in blocks {
                (checker.frame.scope, checker.frame.locals) = (scope.clone(), locals.clone());
                checker.unit(block, vec![giver.clone()], ir::Expr::TRUE, None);
            }
        });
        let units = self.code.units[id.index()..].iter_mut();
        units.filter(|unit| unit.kind != UnitKind::Briefing).for_each(|unit| unit.slots = slots);
    }

    /// Lowers a mission's ticket: an `achieve` for each stage. The ticket starts at one of them, and ends after it.
    pub fn stages(&mut self, mission: &Line) {
        let start = self.next_pc();
        self.frame.mode.draws = false;
        for (clause, line) in mission.clauses() {
            if let Clause::Stage(until, _) = clause {
                // A stage is known by its condition, so that its journal text can be reworded freely.
                let hash = if line.id().is_some() {
                    self.step_hash(line)
                } else {
                    stable_hash(self.sources.text(until.span))
                };
                let until = self.condition(until);
                self.push(Op::Achieve(until), line.span, hash);
            }
        }
        if start == self.next_pc() && !mission.block.iter().any(|line| matches!(line.item, Item::Broken(_))) {
            self.error(
                Code::Syntax,
                mission.span,
                "this mission has no `until`, so it can never be achieved",
            )
            .help("add a line such as `until !exists(t) \"Get rid of {t}\"`");
        }
        let end = self.push(Op::Return, mission.span, 0);
        self.link(start, self.next_pc(), end, true);
    }

    /// A mission's stages, and when it fails.
    fn endings(&mut self, id: UnitId, mission: &Line) -> (Vec<Stage>, ir::Expr) {
        let (mut stages, mut fails) = (Vec::new(), Vec::new());
        for (clause, _) in mission.clauses() {
            let step = ir::Pc(self.code.units[id].steps.start.0 + stages.len() as u32);
            match (clause, &self.code.steps[step].op) {
                (Clause::Stage(_, text), Op::Achieve(until)) => stages.push(Stage {
                    step,
                    until: until.clone(),
                    text: text.as_ref().map(|text| self.text(text)),
                }),
                (Clause::Fails(condition), _) => fails.push(self.condition(condition)),
                _ => {}
            }
        }
        (stages, ir::Expr::Any(fails.into()))
    }

    pub fn brief(&mut self, giver: &Expr, taker: &Expr, on: Option<&Expr>) -> Option<Brief> {
        let giver = self.typed(giver, Type::CHARACTER);
        let mut slots = vec![self.typed(taker, Type::CHARACTER), giver];
        let Some(on) = on else { return Some(Brief { slots: slots.into(), only: None }) };
        let (mission, name, args) = self.unit_named(on, "mission")?;
        if self.schema.unit_word(mission) != "mission" {
            self.misused(name, Symbol::Unit(mission), "a mission");
            return None;
        }
        // Those that are left out are cast.
        let params = &self.schema.units[mission].params;
        slots.extend(self.cells(name, args, params.get(..args.len()).unwrap_or(params))?);
        Some(Brief { slots: slots.into(), only: Some(UnitId(mission.0 + 1)) })
    }
}
