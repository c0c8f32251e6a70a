//! One pass over all of a program's expressions and texts, which notes what they read, write and expand.

use rustc_hash::FxHashSet;

use crate::base::Span;
use crate::ir::{
    Destination, Effect, Expr, GrammarId, KindId, Loop, Matter, MoldId, Op, Operand, Pc, Piece, Program,
    Role, Shape, StateId, Statement, Text, Trait, Type, Unit, UnitId, UnitKind, Vector,
};

/// What a program's bodies mention, and where.
pub struct Mentions<'a> {
    /// Every effect.
    pub effects: Vec<(Owner, &'a Effect)>,
    /// Where each state is first read, outside tests.
    pub reads: Vec<Option<Owner>>,
    /// The states that characters are told of or made to believe in.
    pub believed: FxHashSet<StateId>,
    /// Where each grammar is expanded, outside tests.
    pub expansions: Vec<Vec<Site<'a>>>,
    /// The axes of all vectors.
    pub axes: FxHashSet<i64>,
    /// The qualities of ambiance that are read, and those that are given.
    pub felt: FxHashSet<i64>,
    pub emitted: FxHashSet<i64>,
    /// The kinds that a role, selector or pattern ranges over.
    pub selected: FxHashSet<KindId>,
}

/// What an expression or effect belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Step(Pc),
    /// A unit's header and clauses.
    Unit(UnitId),
    Grammar(GrammarId),
    Alternative(GrammarId, usize),
    Mold(MoldId),
    /// Anything else, with its place.
    Other(Span),
}

/// A place from which a grammar is expanded or a unit is run.
pub struct Site<'a> {
    pub owner: Owner,
    /// The conditions of the `{? ...}` round it, each with whether it holds there.
    pub guards: Vec<(&'a Expr, bool)>,
    pub args: &'a [Operand],
}

impl Owner {
    /// The unit in whose frame it is worked out.
    pub fn unit(self, program: &Program) -> Option<UnitId> {
        match self {
            Self::Step(pc) => Some(program.code.outline[pc].unit),
            Self::Unit(unit) => Some(unit),
            _ => None,
        }
    }

    /// Its line, or the name of its declaration.
    pub fn span(self, program: &Program) -> Span {
        match self {
            Self::Step(pc) => program.code.outline[pc].span,
            Self::Unit(unit) => program.schema.units[unit].span,
            Self::Grammar(grammar) => program.schema.grammars[grammar].span,
            Self::Alternative(grammar, index) => program.code.grammars[grammar].alternatives[index].span,
            Self::Mold(mold) => {
                program.code.molds[mold].initials.last().map_or(Span::NOWHERE, |own| own.span)
            }
            Self::Other(span) => span,
        }
    }
}

impl<'a> Mentions<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (code, schema) = (&program.code, &program.schema);
        let (effects, believed, axes, felt, emitted, selected) = Default::default();
        let (reads, expansions) =
            (vec![None; schema.states.len()], code.grammars.iter().map(|_| Vec::new()).collect());
        let found = Self { effects, reads, believed, expansions, axes, felt, emitted, selected };
        let mut walk = Walk { found, owner: Owner::Other(Span::NOWHERE), in_test: false, guards: Vec::new() };
        for (index, unit) in code.units.iter().enumerate() {
            (walk.owner, walk.in_test) = (Owner::Unit(UnitId::at(index)), unit.kind == UnitKind::Test);
            walk.unit(unit);
            for pc in unit.pcs() {
                walk.owner = Owner::Step(pc);
                walk.step(&code.steps[pc].op);
            }
        }
        walk.in_test = false;
        for (id, grammar) in (0..).map(GrammarId).zip(&code.grammars) {
            for (index, own) in grammar.alternatives.iter().enumerate() {
                walk.owner = Owner::Alternative(id, index);
                walk.text(&own.text);
                walk.vector(&own.vector);
                walk.values(own.guard.iter().chain([&own.odds.weight, &own.odds.priority]));
            }
        }
        for (id, mold) in (0..).map(MoldId).zip(&code.molds) {
            walk.owner = Owner::Mold(id);
            mold.initials.iter().chain(&mold.beliefs).for_each(|initial| walk.effects(&initial.effects));
            mold.traits.iter().for_each(|(quirk, guard)| walk.quirk(quirk, guard));
        }
        for initial in &code.world.initials {
            walk.owner = Owner::Other(initial.span);
            walk.effects(&initial.effects);
        }
        for (define, signature) in code.defines.iter().zip(&schema.defines) {
            walk.owner = Owner::Other(signature.span);
            walk.operands([&define.body]);
        }
        for always in &code.always {
            walk.owner = Owner::Other(always.span);
            walk.value(&always.condition);
        }
        for script in &schema.externals {
            walk.owner = Owner::Other(schema.scripts[*script].span);
            walk.values(code.stand_ins.get(script).map(|(value, _)| value));
        }
        for line in &code.lines {
            walk.owner = Owner::Grammar(line.grammar);
            walk.value(&line.priority);
            walk.statement(&line.pattern);
        }
        walk.owner = Owner::Other(Span::NOWHERE);
        walk.values(code.known.iter().map(|known| &known.condition));
        walk.found
    }
}

struct Walk<'a> {
    found: Mentions<'a>,
    owner: Owner,
    in_test: bool,
    guards: Vec<(&'a Expr, bool)>,
}

impl<'a> Walk<'a> {
    fn unit(&mut self, unit: &'a Unit) {
        self.values([&unit.join.first, &unit.odds.weight, &unit.odds.priority]);
        unit.join.roles.iter().for_each(|role| self.role(role));
        self.effects(&unit.effects);
        self.values(unit.offers.iter().flat_map(|offer| [&offer.value, &offer.guard]));
        unit.prompt.iter().for_each(|prompt| self.text(&prompt.text));
        self.values(unit.goal.iter().flat_map(|goal| goal.until.iter().chain([&goal.needs, &goal.measure])));
        if let Some(action) = &unit.action {
            self.value(&action.cost);
            self.vector(&action.motives);
        }
        if let Some(mission) = unit.mission() {
            self.value(&mission.fails);
            mission.stages.iter().flat_map(|stage| &stage.text).for_each(|text| self.text(text));
        }
    }

    fn step(&mut self, op: &'a Op) {
        match op {
            Op::Say(line) => {
                self.values(&line.speaker);
                self.text(&line.text);
                self.vector(&line.voice);
            }
            Op::Apply(effects) => self.effects(effects),
            Op::If(value) | Op::Achieve(value) | Op::Wait(value) | Op::WaitUntil(value) => self.value(value),
            Op::Menu(menu) => self.values(&menu.chooser),
            Op::Option(choice) => {
                self.values([&choice.weight, &choice.guard]);
                choice.each.iter().for_each(|role| self.role(role));
                self.text(&choice.label);
                choice.reason.iter().for_each(|reason| self.text(reason));
            }
            Op::Input(input) => {
                self.values(&input.0.args);
                self.text(&input.1);
            }
            Op::Let(_, value) => self.operands([&**value]),
            Op::Pick(role) => self.role(role),
            Op::Loop(sort) => match &**sort {
                Loop::While(value) | Loop::Times(value) => self.value(value),
                Loop::Each(role) => self.role(role),
                Loop::Shuffle(_) => {}
            },
            Op::Do(call) | Op::Goto(call) => {
                self.values(call.who.as_deref());
                self.operands(&call.args);
            }
            Op::Find(find) => {
                self.values(
                    find.who.iter().chain(find.receptors.iter().flat_map(|receptor| &receptor.values)),
                );
                self.operands(&find.args);
            }
            Op::Brief(brief) => self.values(&brief.slots),
            Op::Talk(talk) => {
                self.values([&talk.speaker, &talk.hearer]);
                if let Some(statement) = &talk.statement {
                    self.belief(statement.shape);
                    self.statement(statement);
                }
            }
            Op::Walk(walk) => {
                self.value(&walk.who);
                match &walk.to {
                    Destination::Entity(entity) => self.value(entity),
                    Destination::Spot(name) => self.operands([name]),
                    Destination::Tile(tile) => self.values(tile),
                }
            }
            Op::Spawn(spawn) => self.values(&spawn.at),
            Op::Cue(_, args) | Op::Run(_, args) => self.operands(args.iter().map(|(arg, _)| arg)),
            Op::End(text) => text.iter().for_each(|text| self.text(text)),
            Op::Accept(_, slots) => self.values(slots),
            // What only a test does is no use of anything.
            Op::Advance(_) | Op::Choose(_) | Op::Expect(_) => {}
            Op::Narrate(_)
            | Op::Again(_)
            | Op::Break(_)
            | Op::Consent(_)
            | Op::Signal(_)
            | Op::Retract(_)
            | Op::Stop
            | Op::Return => {}
        }
    }

    fn quirk(&mut self, quirk: &'a Trait, guard: &'a Expr) {
        self.value(guard);
        match quirk {
            Trait::Also(text) => self.text(text),
            Trait::Voice(_, vector) | Trait::Motives(vector) => self.vector(vector),
            Trait::Secret(own) | Trait::Lies(own) => {
                self.belief(own.pattern.shape);
                self.statement(&own.pattern);
                self.value(&own.applies);
            }
            Trait::Thinks(amount) | Trait::Remembers(amount) => self.value(amount),
            Trait::Heeds(shares) => self.values(shares.iter().map(|(_, share)| share)),
            Trait::Ambiance(quality, amount) => {
                self.found.emitted.insert(*quality);
                self.value(amount);
            }
            Trait::Pronouns(_) | Trait::Player | Trait::Guided(_) | Trait::WatchesStep(_) | Trait::Map(_) => {
            }
        }
    }

    fn effects(&mut self, effects: &'a [Effect]) {
        for effect in effects {
            self.found.effects.push((self.owner, effect));
            self.values(effect.arguments());
            match effect {
                Effect::Write(.., value) | Effect::Rebind(.., value) => self.operands([value]),
                Effect::Wants(.., weight) => self.value(weight),
                Effect::Learn(_, shape, _) => self.belief(*shape),
                Effect::Emit(quality, _) => _ = self.found.emitted.insert(*quality),
                Effect::Feels(feeling) => self.found.axes.extend(&feeling.axes),
                Effect::Sway(sway) => {
                    if let Some((role, amount)) = &sway.each {
                        self.role(role);
                        self.value(amount);
                    }
                }
                Effect::Remove(_) | Effect::Drops(..) | Effect::FirstBeliefs(_) => {}
            }
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        self.values(&statement.slots);
        statement.binds.iter().for_each(|&(.., ty)| self.ranges_over(ty));
    }

    fn belief(&mut self, shape: Shape) {
        if let Matter::State(state) = shape.matter {
            self.found.believed.insert(state);
        }
    }

    fn vector(&mut self, vector: &'a Vector) {
        self.found.axes.extend(vector.iter().map(|(axis, _)| axis));
        self.values(vector.iter().map(|(_, value)| value));
    }

    fn role(&mut self, role: &'a Role) {
        self.ranges_over(role.ty);
        self.values(role.best.iter().chain([&role.filter, &role.then]));
    }

    fn ranges_over(&mut self, ty: Type) {
        if let Type::Entity(kind) = ty {
            self.found.selected.insert(kind);
        }
    }

    fn operands(&mut self, operands: impl IntoIterator<Item = &'a Operand>) {
        for operand in operands {
            match operand {
                Operand::Cell(value) => self.value(value),
                Operand::Text(text) => self.text(text),
            }
        }
    }

    fn values(&mut self, values: impl IntoIterator<Item = &'a Expr>) {
        values.into_iter().for_each(|value| self.value(value));
    }

    fn value(&mut self, value: &'a Expr) {
        match value {
            Expr::Read(address) if !self.in_test => {
                _ = self.found.reads[address.state].get_or_insert(self.owner)
            }
            Expr::Ambiance(_, quality) => _ = self.found.felt.insert(*quality),
            Expr::Some(role) | Expr::Count(role) => self.ranges_over(role.ty),
            _ => {}
        }
        self.values(value.operands());
    }

    fn text(&mut self, text: &'a Text) {
        let pieces = match text {
            Text::Plain(_) => return,
            Text::Pieces(pieces) => pieces,
            Text::Translated(both) => return self.text(&both.original),
        };
        for piece in pieces {
            match piece {
                Piece::Plain(_) => {}
                Piece::Show(value, _)
                | Piece::Alias(value)
                | Piece::Pronoun(_, value)
                | Piece::Again(value) => self.value(value),
                Piece::Expand(grammar, args) => {
                    let site = Site { owner: self.owner, guards: self.guards.clone(), args };
                    self.found.expansions[*grammar].extend((!self.in_test).then_some(site));
                    self.operands(args);
                }
                Piece::Define(_, args) => self.operands(args),
                Piece::OneOf(texts) => texts.iter().for_each(|text| self.text(text)),
                Piece::Either(condition, texts) => {
                    self.value(condition);
                    for (text, holds) in texts.iter().zip([true, false]) {
                        self.guards.push((condition, holds));
                        self.text(text);
                        self.guards.pop();
                    }
                }
                Piece::Article(text) | Piece::Capital(text) | Piece::Inflected(_, text) => self.text(text),
                Piece::Plural(value, texts, _) | Piece::Gendered(value, texts) => {
                    self.value(value);
                    texts.iter().for_each(|text| self.text(text));
                }
                Piece::List(role, _) => self.role(role),
            }
        }
    }
}
