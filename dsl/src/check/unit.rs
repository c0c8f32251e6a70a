//! Checks and lowers the roles, header and clauses of a unit.

use std::mem::discriminant;

use super::checker::{Checker, Mode};
use super::declare::Declared;
use super::worded::Holder;
use crate::base::{Code, Number, Span, limits};
use crate::ir::{
    self, Action, Comparison, Goal, GoalTest, Join, LocalUse, NONE, Odds, Offer, Pc, Role, Rule, Slot, Type,
    Unit, UnitId, UnitKind, Who,
};
use crate::syntax::tree::{Clause, Form, Item, Line};

impl Checker<'_> {
    /// Lowers the first of these units, with the interactions or `on` blocks that follow it.
    pub fn family(&mut self, units: &[Declared]) {
        let id = UnitId::at(self.code.units.len());
        let nested = |unit: &&ir::Signature| {
            matches!(unit.kind, Some(UnitKind::Interaction | UnitKind::On | UnitKind::Briefing))
        };
        let inner = &units[1..=self.schema.units[id.index() + 1..].iter().take_while(nested).count()];
        if units[0].line.is_mission() {
            return self.mission(id, units[0], &inner[1..]);
        }
        let ((), slots) = self.in_frame(Mode::default(), |checker| {
            let (roles, actors) = checker.bind_roles(id, units[0]);
            let params = checker.frame.scope.len();
            let mut ran = Vec::new();
            if checker.schema.units[id].kind == Some(UnitKind::Scene) {
                checker.open_scene(id, units[0].line, inner);
                ran.extend(inner.iter().map(|declared| checker.flag(declared.head.name, LocalUse::Ran)));
            }
            let of_goal = checker.frame.locals.clone();
            checker.unit(units[0], roles, actors, None);
            let scope = std::mem::take(&mut checker.frame.scope);
            for (index, &declared) in inner.iter().enumerate() {
                let visible =
                    checker.frame.scene.as_ref().and_then(|scene| scene.scopes.get(&declared.head.name.sym));
                checker.frame.scope = scope[..visible.copied().unwrap_or(params).min(scope.len())].to_vec();
                if ran.is_empty() {
                    checker.frame.locals.clone_from(&of_goal);
                    checker.code.units[id]
                        .goal
                        .iter_mut()
                        .for_each(|goal| goal.achieved = Some(UnitId(id.0 + 1)));
                }
                checker.unit(declared, Vec::new(), ir::Expr::TRUE, ran.get(index).copied());
            }
        });
        self.code.units[id.index()..].iter_mut().for_each(|unit| unit.slots = slots);
    }

    /// Binds `self` and the roles or parameters, and returns them with the condition of a `by` clause.
    pub fn bind_roles(&mut self, id: UnitId, declared: Declared) -> (Vec<Role>, ir::Expr) {
        let signature = &self.schema.units[id];
        let (mut roles, mut actors) = (Vec::new(), ir::Expr::TRUE);
        let mut names: Vec<_> = declared.head.params.iter().map(|&(name, _)| Some(name)).collect();
        match signature.kind {
            Some(UnitKind::Scene) => {
                if let Some(Some(first)) = names.first() {
                    self.error(Code::Syntax, first.span, "a scene has roles, not parameters")
                        .help("write a `cast name: kind` line for each in its block");
                }
                for line in &declared.line.block {
                    match &line.item {
                        Item::Clause(clause) if let Clause::Cast { selector, .. } = &**clause => {
                            names.push(Some(selector.name))
                        }
                        Item::Broken(words) if line.keyword == "cast" => {
                            self.frame.excused.extend(words.iter().map(|word| word.sym));
                            names.push(None);
                        }
                        _ => {}
                    }
                }
                self.frame.myself =
                    Some((Slot::SELF, signature.params.first().copied().unwrap_or(Type::CHARACTER)));
                self.frame.slots = names.is_empty().into();
            }
            Some(UnitKind::Action) => {
                let by = declared.line.clauses().find_map(|(clause, line)| {
                    if let Clause::By(names) = clause { Some((names, line.span)) } else { None }
                });
                let (ty, allowed) = by.map_or((Type::CHARACTER, ir::Expr::TRUE), |(names, span)| {
                    self.actors(names, Slot::SELF, span)
                });
                self.bind_self(ty);
                roles.push(Role { active: true, ..Role::new("self".into(), Slot::SELF, ty) });
                actors = allowed;
            }
            Some(UnitKind::Ticket | UnitKind::Goal) => self.bind_self(Type::CHARACTER),
            _ => self.frame.slots = 1,
        }
        if names.len() > limits::ROLES {
            self.error(
                Code::Syntax,
                signature.span,
                format!("this scene has more than {} roles", limits::ROLES),
            );
        }
        for (name, &ty) in names.into_iter().zip(&signature.params) {
            let Some(name) = name else {
                self.new_slot();
                continue;
            };
            if !ty.can_be_cast()
                && (matches!(signature.kind, Some(UnitKind::Scene | UnitKind::Rule | UnitKind::Plot))
                    || declared.line.is_mission())
            {
                self.error(
                    Code::Type,
                    name.span,
                    format!(
                        "{} must be of a kind or scale, so that its values can be listed",
                        self.quote(name.span)
                    ),
                );
            }
            if ty == Type::Text {
                let (index, offers) =
                    (self.frame.scope.len(), declared.line.block.iter().any(|line| line.keyword == "offers"));
                for caller in [Some(id)].into_iter().chain(offers.then_some(None)) {
                    self.flows.copy(Holder::Argument(caller, index), Holder::Local(name.span));
                }
            }
            let slot = self.bind_param(name, ty);
            if slot == Slot::SELF && matches!(ty, Type::Word(_)) {
                self.error(Code::Type, name.span, "the first role is the lead, so it cannot be a word")
                    .help("move this line below the `cast` of a character");
            }
            self.keep_last(None);
            roles.push(Role {
                active: signature.kind == Some(UnitKind::Scene),
                ..Role::new(self.spelt(name), slot, ty)
            });
        }
        (roles, actors)
    }

    /// Lowers the next unit. `ran` is an interaction's flag.
    pub fn unit(&mut self, declared: Declared, mut roles: Vec<Role>, actors: ir::Expr, ran: Option<Slot>) {
        let Form::Unit(kind, header) = &declared.head.form else { return };
        let (id, kind) = (UnitId::at(self.code.units.len()), *kind);
        self.frame.unit = Some(id);
        self.frame.mode = Mode::default();
        if ran.is_some() {
            self.open_interaction(declared.head.name);
        }
        let planned = |mode: &mut Mode| mode.planned = kind == UnitKind::Action;
        let (condition, effects) =
            self.in_mode(planned, |checker| checker.header(header, declared.line.span));
        let mut clauses = Clauses::new(id, kind, vec![actors, condition]);
        let is_own = |clause: &Clause| {
            !declared.line.is_mission() || matches!(clause, Clause::Prompt(_) | Clause::Measure(_))
        };
        self.clauses(declared.line, is_own, &mut clauses, &mut roles);
        let Clauses { conditions, odds, offers, prompt, goal, action, repeats, runs, .. } = clauses;

        self.frame.mode.draws = true;
        let start = Pc::at(self.code.steps.len());
        if declared.line.is_mission() {
            self.stages(declared.line);
        } else {
            self.body(declared.line, goal.until.as_ref());
        }
        let unit = Unit {
            kind,
            steps: start..Pc::at(self.code.steps.len()),
            slots: 0,
            join: Join::new(roles, conditions, kind, self.schema, &self.code.defines),
            effects,
            odds,
            offers: offers.into(),
            prompt,
            locals: std::mem::take(&mut self.frame.locals),
            goal: (kind == UnitKind::Goal).then(|| Box::new(Goal { repeats, ..goal })),
            action: (kind == UnitKind::Action).then(|| Box::new(action)),
            interaction: ran.and_then(|ran| self.close_interaction(header, ran, repeats)).map(Box::new),
            rule: (kind == UnitKind::Rule).then_some(header.every.map_or(Rule::Becomes, Rule::Every)),
            runs,
        };
        self.code.units.push(unit);
    }

    /// Lowers those of a unit's clauses that are wanted.
    pub fn clauses(
        &mut self,
        unit: &Line,
        wanted: impl Fn(&Clause) -> bool,
        clauses: &mut Clauses,
        roles: &mut [Role],
    ) {
        let mut given: Vec<(&Clause, Span)> = Vec::new();
        for (clause, line) in unit.clauses().filter(|(clause, _)| wanted(clause)) {
            if !matches!(
                clause,
                Clause::Cast { .. }
                    | Clause::When(_)
                    | Clause::Offers(..)
                    | Clause::Needs(_)
                    | Clause::Until(_)
                    | Clause::Was(_)
                    | Clause::Kept(..)
                    | Clause::Stage(..)
                    | Clause::Fails(_)
            ) {
                if let Some(&(_, first)) =
                    given.iter().find(|(other, _)| discriminant(*other) == discriminant(clause))
                {
                    let message =
                        format!("this {} already has `{}`", self.schema.unit_word(clauses.id), line.keyword);
                    self.error(Code::Duplicate, line.span, message)
                        .help("keep one; in an `extend`, write `replace` before it")
                        .note("the first is here", first);
                }
                given.push((clause, line.span));
            }
            self.clause(clause, line, clauses, roles);
        }
    }

    fn clause(&mut self, clause: &Clause, line: &Line, clauses: &mut Clauses, roles: &mut [Role]) {
        let id = clauses.id;
        self.frame.mode.planned = clauses.kind == UnitKind::Action
            && matches!(clause, Clause::When(_) | Clause::Cost(_) | Clause::Cooldown { .. });
        match clause {
            Clause::Cast { optional, selector, best } => {
                let (filter, best) = (
                    self.guard(selector.filter.as_ref()),
                    best.as_ref().map(|best| (self.rank(best), best.span)),
                );
                let slot = self
                    .frame
                    .scope
                    .iter()
                    .find(|role| role.name.span == selector.name.span)
                    .map(|role| role.slot);
                let Some(index) = roles.iter().position(|role| Some(role.slot) == slot) else { return };
                if let Some((_, span)) = best
                    .as_ref()
                    .filter(|(best, _)| roles[index + 1..].iter().any(|later| best.uses(later.slot)))
                {
                    self.error(Code::Type, *span, "`best` can read only this role and those above it")
                        .help("move this `cast` line down");
                }
                (roles[index].optional, roles[index].filter, roles[index].best) =
                    (*optional, filter, best.map(|best| best.0));
            }
            Clause::When(condition) => clauses.conditions.push(self.condition(condition)),
            Clause::Offers(offers, guard) => {
                for (name, value) in offers {
                    let value = value.as_ref().map_or(ir::Expr::Const(NONE), |value| self.offered(value));
                    clauses.offers.push(Offer {
                        name: self.spelling(*name),
                        value,
                        guard: self.guard(guard.as_ref()),
                    });
                    self.schema.note_declaration(name.span, ir::Meaning::Offer(name.sym));
                }
            }
            Clause::Weight(weight) => clauses.odds.weight = self.number(weight),
            Clause::Priority(priority) => clauses.odds.priority = self.number(priority),
            Clause::Once { per_lead } => {
                let times = ir::Expr::Times(id, self.lead(*per_lead, line));
                clauses.conditions.push(self.keep_line(line.span, ir::Expr::Within(Box::new(times), 0, 0)));
            }
            Clause::Cooldown { turns, per_lead } => {
                let sides = [ir::Expr::Since(id, self.lead(*per_lead, line)), self.number(turns)];
                let cooled = ir::Expr::Clock(Comparison::AtLeast, Box::new(sides));
                clauses.conditions.push(self.keep_line(line.span, cooled));
            }
            Clause::Prompt(text) => {
                if let Some(role) =
                    roles.iter().find(|role| !role.ty.can_be_cast() && clauses.kind != UnitKind::Goal)
                {
                    self.error(
                        Code::Type,
                        line.span,
                        format!("a player's menu cannot list the values of `{}`", role.name),
                    )
                    .help("give it a kind or a scale");
                }
                clauses.prompt = Some(Box::new(self.prompt(text, roles, clauses.kind)));
            }
            Clause::Cost(cost) => clauses.action.cost = self.number(cost),
            Clause::Motives(vector) => clauses.action.motives = self.vector(vector),
            Clause::Needs(goals) => {
                let keys: Vec<_> = goals
                    .iter()
                    .filter_map(|goal| self.goal_key(ir::Expr::Local(Slot::SELF), goal, true))
                    .collect();
                let needs =
                    keys.into_iter().map(|(goal, key)| ir::Expr::Goal(GoalTest::EverAchieved, goal, key));
                let needs = self.keep_line(line.span, ir::Expr::all(needs));
                clauses.goal.needs = ir::Expr::all([clauses.goal.needs.clone(), needs]);
            }
            Clause::Until(until) => {
                clauses.goal.until =
                    Some(ir::Expr::all(clauses.goal.until.take().into_iter().chain([self.condition(until)])))
            }
            Clause::Measure(measure) => {
                clauses.goal.measure = self.ranged(ir::Ranged::Measure, Some(measure))
            }
            Clause::Repeats => clauses.repeats = true,
            Clause::Runs(runs) => match self.number(runs).constant().map(|runs| Number(runs).units()) {
                Some(runs @ 1..=MOST_RUNS) => clauses.runs = runs as u32,
                _ => {
                    _ = self.error(
                        Code::Type,
                        runs.span,
                        format!("`runs` takes a plain number from 1 to {MOST_RUNS}"),
                    )
                }
            },
            Clause::From(_)
            | Clause::Kept(..)
            | Clause::Offer(..)
            | Clause::Stage(..)
            | Clause::Fails(_)
            | Clause::By(_)
            | Clause::Was(_)
            | Clause::Ties(..) => {}
        }
        self.frame.mode.planned = false;
    }

    fn lead(&mut self, per_lead: bool, line: &Line) -> Who {
        if per_lead && self.frame.myself.is_none() {
            self.error(Code::Type, line.span, "a plot or rule has no lead")
                .help("write `times(NAME, c) is 0` in its condition to count for each character");
        }
        if per_lead { Who::Lead } else { Who::Anyone }
    }
}

const MOST_RUNS: i64 = 100_000;

/// What the clauses of one unit have said so far.
pub struct Clauses {
    id: UnitId,
    kind: UnitKind,
    pub conditions: Vec<ir::Expr>,
    pub odds: Odds,
    offers: Vec<Offer>,
    prompt: Option<Box<ir::Prompt>>,
    pub goal: Goal,
    action: Action,
    repeats: bool,
    runs: u32,
}

impl Clauses {
    pub fn new(id: UnitId, kind: UnitKind, conditions: Vec<ir::Expr>) -> Self {
        let goal = Goal {
            needs: ir::Expr::TRUE,
            until: None,
            measure: ir::Expr::Const(0),
            repeats: false,
            achieved: None,
            mission: None,
        };
        let action = Action { cost: ir::Expr::Const(Number::ONE), motives: Box::default() };
        Self {
            id,
            kind,
            conditions,
            odds: Odds::default(),
            offers: Vec::new(),
            prompt: None,
            goal,
            action,
            repeats: false,
            runs: 1,
        }
    }
}
