//! Checks and lowers entity lines: first state and traits.

use super::checker::{Checker, Mode};
use super::declare::{Bodies, MoldBody};
use crate::base::{Code, Span};
use crate::ir::{
    self, Address, Assignment, Effect, Initial, KindId, Mold, MoldId, Operand, Pronouns, Regard, Slot, Space,
    StateId, Symbol, Type, Wave,
};
use crate::syntax::tree::{Expr, ExprKind, Form, Item, Line, Name, Step, Text, Trait};

const ENTITY_LINES: Mode = Mode { own: true, draws: true, wording: false, planned: false };

impl Checker<'_> {
    pub fn molds(&mut self, bodies: &Bodies) {
        let mut initials = vec![Vec::new(); self.schema.kinds.len()];
        let mut of_world = Vec::new();
        for &(state, value) in &bodies.initials {
            match self.schema.states[state].args[..] {
                [] => of_world.push((state, value)),
                [Type::Entity(kind)] => initials[kind].push((state, value)),
                _ => self.constant_needed(state, value),
            }
        }
        let mode = Mode { draws: true, ..Mode::default() };
        let (first, slots) = self.in_frame(mode, |checker| {
            let mut first: Vec<_> =
                of_world.iter().map(|&(state, value)| checker.first_value(state, value)).collect();
            first.extend(checker.ties(&bodies.networks));
            first
        });
        self.code.world = Mold { initials: first, slots, ..Mold::default() };
        for (index, body) in bodies.molds.iter().enumerate() {
            let mold = self.mold(body, initials.get(index).map_or(&[], Vec::as_slice));
            self.code.molds.push(mold);
        }
    }

    fn constant_needed(&mut self, state: StateId, value: &Expr) {
        let mode = Mode { draws: true, ..Mode::default() };
        let (typed, _) =
            self.in_frame(mode, |checker| checker.passed(value, checker.schema.states[state].holds));
        if typed.ty != Type::Unknown {
            let message = "this first value has to be a plain one, unless the connector has no arguments or just one entity";
            self.error(Code::Type, value.span, message).help("set it in an `on start` block instead");
        }
    }

    fn first_value(&mut self, state: StateId, value: &Expr) -> Initial {
        let declared = &self.schema.states[state];
        let address =
            Address { state, args: declared.args.iter().map(|_| ir::Expr::Local(Slot::SELF)).collect() };
        let given = self.passed(value, declared.holds).value;
        self.keep_text(&given, declared.holds, super::worded::Holder::State(state), value.span);
        self.note_written(ir::Ranged::State(state), &given, value.span);
        let write = Effect::Write(address, Assignment::Set, given);
        Initial { wave: Wave::Defaults, ..Initial::new(value.span, declared.seed, [write].into()) }
    }

    fn mold(&mut self, body: &MoldBody, connectors: &[(StateId, &Expr)]) -> Mold {
        let base = if body.members.is_some() {
            Some(&body.kind)
        } else {
            self.schema.kinds[body.kind].lineage.get(1)
        };
        let mut mold = Mold { kind: body.kind, base: base.map(|kind| MoldId(kind.0)), ..Mold::default() };
        let ((), slots) = self.in_frame(ENTITY_LINES, |checker| {
            checker.bind_self(Type::Entity(body.kind));
            mold.initials.extend(connectors.iter().map(|&(state, value)| checker.first_value(state, value)));
            let Some(declared) = body.declared else { return };
            for line in &declared.line.block {
                checker.trait_line(line, &mut mold.traits);
                if let Some(effects) = checker.entity_effects(line) {
                    let (effects, beliefs) = state_and_beliefs(effects);
                    mold.beliefs.extend(beliefs.map(|beliefs| Initial {
                        wave: ir::Wave::Beliefs,
                        ..Initial::new(line.span, line.hash, beliefs)
                    }));
                    let Some(effects) = effects else { continue };
                    // A line that sets a connector draws by that connector, so that rewording the line keeps the draw.
                    let target = effects.iter().find_map(|effect| {
                        if let Effect::Write(address, how, _) = effect {
                            Some((address.state, *how))
                        } else {
                            None
                        }
                    });
                    let seed = target.filter(|&(state, how)| {
                        how == Assignment::Set && checker.schema.states[state].args.len() < 2
                    });
                    let seed = seed.map_or(line.hash, |(state, _)| checker.schema.states[state].seed);
                    mold.initials.push(Initial::new(line.span, seed, effects));
                }
            }
            if let Form::Entity { display: Some(display), .. } = &declared.head.form {
                let name = checker.first_value(
                    StateId::NAME,
                    &Expr { kind: ExprKind::Text(Box::new(display.clone())), span: declared.line.span },
                );
                // A generated name may depend on the entity's state, and its state may use a plain one.
                match display {
                    Text::Plain(_) => mold.initials.insert(0, Initial { wave: Wave::Names, ..name }),
                    _ => mold.initials.push(Initial { wave: Wave::Lines, ..name }),
                }
            }
        });
        Mold { slots, ..mold }
    }

    /// The mold of a `spawn`: the traits in its block, which outlive the locals round it.
    pub fn spawned_mold(&mut self, kind: KindId, line: &Line, step: ir::Pc) -> MoldId {
        let mut traits = Vec::new();
        let ((), slots) = self.in_frame(ENTITY_LINES, |checker| {
            checker.bind_self(Type::Entity(kind));
            for line in &line.block {
                if matches!(&line.item, Item::Trait(quirk) if matches!(**quirk, (Trait::Exits(_), Some(_)))) {
                    checker
                        .error(Code::Syntax, line.span, "the `exits` of a spawned place cannot have an `if`")
                        .help("put this line in its kind");
                }
                if line.keyword == "map" {
                    checker
                        .error(Code::Syntax, line.span, "a `map` cannot stand in a `spawn`")
                        .help("put this line in its kind");
                    continue;
                }
                checker.trait_line(line, &mut traits);
            }
        });
        self.code.molds.push(Mold {
            kind,
            base: Some(MoldId(kind.0)),
            spawn: Some(step),
            traits,
            slots,
            ..Mold::default()
        });
        MoldId::at(self.code.molds.len() - 1)
    }

    /// Lowers the effect lines of a `spawn` to steps: state first, then the beliefs of its kinds, then its own.
    pub fn spawned_lines(&mut self, kind: Option<KindId>, slot: Slot, spawn: &Line) {
        let mut later = Vec::new();
        for line in &spawn.block {
            let (effects, beliefs) = state_and_beliefs(self.entity_effects(line).unwrap_or_default());
            effects.into_iter().for_each(|effects| _ = self.push_line(ir::Op::Apply(effects.into()), line));
            later.extend(beliefs.map(|beliefs| (beliefs, line)));
        }
        let mut kinds = kind.into_iter().flat_map(|kind| &self.schema.kinds[kind].lineage);
        if kinds.any(|kind| !self.code.molds[kind.index()].beliefs.is_empty()) {
            self.push(ir::Op::Apply([Effect::FirstBeliefs(ir::Expr::Local(slot))].into()), spawn.span, 0);
        }
        later
            .into_iter()
            .for_each(|(beliefs, line)| _ = self.push(ir::Op::Apply(beliefs.into()), line.span, line.hash));
    }

    /// The effects of an entity line, if it has any.
    pub fn entity_effects(&mut self, line: &Line) -> Option<Box<[Effect]>> {
        match &line.item {
            Item::Step(Step::Effects(effects)) => Some(self.effects(effects, line.span)),
            Item::Trait(quirk) if let Trait::Exits(_) | Trait::Map(_) = &quirk.0 => {
                self.only_for(KindId::PLACE, line);
                let (here, _) = self.myself(line.span)?;
                let places = match &quirk.0 {
                    Trait::Exits(places) => places.iter().map(|&name| self.place_named(name)).collect(),
                    Trait::Map(name) => self.doors(name, line.span),
                    _ => Vec::new(),
                };
                let ways = places
                    .into_iter()
                    .flat_map(|there| [[here.clone(), there.clone()], [there, here.clone()]]);
                Some(
                    ways.map(|args| {
                        Effect::Write(
                            Address { state: StateId::EXIT, args: args.into() },
                            Assignment::Set,
                            Operand::Cell(ir::Expr::TRUE),
                        )
                    })
                    .collect(),
                )
            }
            Item::Step(_) => {
                self.error(Code::Syntax, line.span, "an entity's block holds only effects and traits")
                    .help("steps go in a scene, a plot or `on start`");
                None
            }
            _ => None,
        }
    }

    pub fn place_named(&mut self, name: Name) -> ir::Expr {
        self.typed(&Expr { kind: ExprKind::Name(name.sym), span: name.span }, Type::Entity(KindId::PLACE))
    }

    fn trait_line(&mut self, line: &Line, traits: &mut Vec<(ir::Trait, ir::Expr)>) {
        let Item::Trait(quirk) = &line.item else { return };
        let (quirk, guard) = &**quirk;
        let steady = |mode: &mut Mode| {
            (mode.draws, mode.planned) = (false, matches!(quirk, Trait::Ambiance(..) | Trait::Remembers(_)))
        };
        self.in_mode(steady, |checker| {
            for lowered in checker.traits(quirk, line) {
                traits.push((lowered, checker.guard(guard.as_ref())));
            }
        });
    }

    fn traits(&mut self, quirk: &Trait, line: &Line) -> Vec<ir::Trait> {
        if matches!(
            quirk,
            Trait::Player
                | Trait::Guided(_)
                | Trait::Discretion { .. }
                | Trait::Heeds(_)
                | Trait::Motives(_)
                | Trait::Watches(_)
                | Trait::Thinks(_)
                | Trait::Remembers(_)
        ) {
            self.only_for(KindId::CHARACTER, line);
        }
        let lowered = match quirk {
            Trait::Also(names) => return names.iter().map(|name| ir::Trait::Also(self.text(name))).collect(),
            Trait::Exits(_) => None,
            Trait::Discretion { lies, pattern, names, guard } => {
                self.discretion(*lies, pattern, names.as_deref(), guard.as_ref())
            }
            Trait::Pronouns(word) => self
                .one_of(
                    *word,
                    &[
                        ("he", Pronouns::He),
                        ("she", Pronouns::She),
                        ("they", Pronouns::They),
                        ("it", Pronouns::It),
                    ],
                )
                .map(ir::Trait::Pronouns),
            Trait::Voice(None, vector) => {
                Some(ir::Trait::Voice(None, self.mood_vector(ir::Ranged::Temperament, vector)))
            }
            Trait::Voice(Some(word), vector) => {
                let regard = self.one_of(*word, &[("liked", Regard::Liked), ("disliked", Regard::Disliked)]);
                Some(ir::Trait::Voice(regard, self.vector(vector)))
            }
            Trait::Player => Some(ir::Trait::Player),
            Trait::Guided(names) => Some(ir::Trait::Guided(
                names.iter().filter_map(|&name| self.guided_connector(name)).collect(),
            )),
            Trait::Motives(vector) => Some(ir::Trait::Motives(self.vector(vector))),
            Trait::Watches(word) => {
                self.one_of(*word, &[("step", true), ("plan", false)]).map(ir::Trait::WatchesStep)
            }
            Trait::Heeds(axes) => Some(self.heeds(axes)),
            Trait::Thinks(nodes) => Some(ir::Trait::Thinks(self.number(nodes))),
            Trait::Remembers(count) => Some(ir::Trait::Remembers(self.number(count))),
            Trait::Ambiance(quality, amount, within) => {
                Some(ir::Trait::Ambiance(self.spelling(*quality), self.fading(amount, within.as_ref())))
            }
            Trait::Map(name) => self.map_line(name, line),
        };
        lowered.into_iter().collect()
    }

    fn guided_connector(&mut self, name: Name) -> Option<StateId> {
        let (address, holds) = self.target(&Expr { kind: ExprKind::Name(name.sym), span: name.span })?;
        if address.args.len() != 1 || !self.fits(holds, Type::NUMBER) {
            self.error(
                Code::Type,
                name.span,
                "a player can move points only among numbers that belong to the character",
            );
        }
        Some(address.state)
    }

    fn only_for(&mut self, kind: KindId, line: &Line) {
        if let Some((_, Type::Entity(own))) = self.frame.myself
            && !self.schema.is_a(own, kind)
            && self.unrooted.is_empty()
        {
            let [wanted, given] = [kind, own].map(|kind| self.schema.describe(Type::Entity(kind)));
            self.error(
                Code::Type,
                line.span,
                format!("only {wanted} can have `{}`, and this is {given}", line.keyword),
            );
        }
    }

    fn one_of<T: Copy>(&mut self, word: Name, choices: &[(&str, T)]) -> Option<T> {
        let found = choices.iter().find(|(choice, _)| *choice == self.folded(word));
        if found.is_none() {
            let words: Vec<_> = choices.iter().map(|(choice, _)| *choice).collect();
            self.note_wanted(word, |wanted| wanted.choices.extend(words.iter().map(|&word| word.into())));
            self.error(Code::UnknownName, word.span, format!("{} cannot stand here", self.quote(word.span)))
                .help(format!("write one of: {}", words.join(", ")));
        }
        found.map(|&(_, value)| value)
    }

    /// Who may do an action or give a mission: the type of that slot, and the condition on it.
    pub fn actors(&mut self, names: &[Name], slot: Slot, line: Span) -> (Type, ir::Expr) {
        let actor = || Box::new(ir::Expr::Local(slot));
        let mut allowed = Vec::new();
        for &name in names {
            let (kind, test) = match (self.lookup(Space::Types, name), self.lookup(Space::Values, name)) {
                (None, Some(Symbol::Entity(entity))) => (
                    self.schema.entities[entity as usize].kind,
                    ir::Expr::Within(actor(), entity.into(), entity.into()),
                ),
                _ => match self.kind(name) {
                    Some(kind) => (kind, ir::Expr::Is(actor(), kind)),
                    None => return (Type::Unknown, ir::Expr::TRUE),
                },
            };
            if !self.schema.is_a(kind, KindId::CHARACTER) && self.unrooted.is_empty() {
                self.error(
                    Code::Type,
                    line,
                    format!("only characters act, and {} is not one", self.quote(name.span)),
                );
            }
            allowed.push((kind, test));
        }
        let (ty, test) = match &allowed[..] {
            [(kind, ir::Expr::Is(..))] => (Type::Entity(*kind), ir::Expr::TRUE),
            [(kind, test)] => (Type::Entity(*kind), test.clone()),
            _ => (Type::CHARACTER, ir::Expr::Any(allowed.into_iter().map(|(_, test)| test).collect())),
        };
        (ty, self.keep_line(line, test))
    }
}

type Effects = Option<Box<[Effect]>>;

/// Parts the effects of an entity line into those on state and those on beliefs.
fn state_and_beliefs(effects: Box<[Effect]>) -> (Effects, Effects) {
    let (beliefs, state): (Vec<_>, _) =
        effects.into_iter().partition(|effect| matches!(effect, Effect::Learn(..)));
    [state, beliefs].map(|part| (!part.is_empty()).then(|| part.into())).into()
}
