//! Writes a random valid pack from a seed.
//!
//! What stands between `«` and `»` belongs only to the pack's plain twin, which means the same but is written so that the
//! engine's short cuts do not apply. Units call only those after them and loops are bounded, so nothing runs away.

mod goals;
mod minds;
mod scenes;
mod steps;
mod values;
mod world;

use std::cell::{Cell, RefCell};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub use world::{MAP, SCRIPT};

/// The story of a seed, with its twin's parts marked.
pub fn story(seed: u64) -> String {
    let dice = RefCell::new(Xoshiro256PlusPlus::seed_from_u64(seed));
    let (numbered, has, states, defines, actions, goals, scenes) = Default::default();
    let mut writer = Writer { dice, numbered, has, states, defines, actions, goals, scenes };
    writer.lay_out(seed);
    let parts = [
        writer.world(),
        writer.minds(),
        writer.actions(),
        writer.goals(),
        writer.scenes(),
        writer.chores(),
        writer.plots(),
        writer.rules(),
    ];
    parts.concat()
}

/// What a pack is to have, which is settled before any of it is written.
struct Writer {
    dice: RefCell<Xoshiro256PlusPlus>,
    /// How many locals and texts have been numbered.
    numbered: Cell<usize>,
    has: Features,
    states: Vec<Signature>,
    defines: Vec<Signature>,
    /// The parameters of each. A scene's lead is left out.
    actions: Vec<Vec<Type>>,
    goals: Vec<Vec<Type>>,
    scenes: Vec<Vec<Type>>,
}

/// Each pack leaves some features out, since the presence of one can turn off the short cuts of another.
#[derive(Default)]
struct Features {
    minds: bool,
    social: bool,
    missions: bool,
    scripts: bool,
    map: bool,
    faults: bool,
    spawning: bool,
    carrying: bool,
    sleep: bool,
    crowd: bool,
    many_goals: bool,
    many_chores: bool,
    /// Actions are so simple that their plans can be remembered, and checked on packed states.
    routine: bool,
    /// No plot goes on for ever, so the story may run out.
    winding_down: bool,
    players: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Fact,
    Number,
    Word,
    Text,
    Character,
    Thing,
    Place,
}

/// A fact, connector or `define`.
struct Signature {
    name: String,
    args: Vec<Type>,
    holds: Type,
    /// `seen` or `hidden`, unless it is common knowledge.
    veil: Option<&'static str>,
}

/// What may be written at some point.
#[derive(Clone, Default)]
struct Scope {
    locals: Vec<(String, Type)>,
    /// Whether the planner reads it. It then calls no script, and is the same in the twin, so that ties fall the same way.
    planned: bool,
    /// Whether it may draw at random, and take turns.
    draws: bool,
    waits: bool,
    in_loop: bool,
    /// The first scene that it may call, if it may call any.
    calls: Option<usize>,
    /// Whether it may call tickets too.
    directs: bool,
}

/// How many there are of each of the pack's own entities and units.
const CHARACTERS: usize = 4;
const THINGS: usize = 3;
const PLACES: usize = 4;
const TICKETS: usize = 2;
const RULES: usize = 6;
/// How many facts there are for goals to aim at, each with an action of the same number that brings it about.
const AIMS: usize = 4;
const WORDS: [&str; 3] = ["low", "middling", "high"];

impl Writer {
    fn lay_out(&mut self, seed: u64) {
        // The dearest features go by turns, so that any few seeds in a row have them all.
        self.has = Features {
            minds: seed % 2 == 1,
            crowd: seed % 8 == 2,
            many_goals: seed % 8 == 4,
            many_chores: seed % 8 == 6,
            map: seed % 5 == 3,
            routine: seed.is_multiple_of(3),
            social: self.one_in(2),
            missions: self.one_in(2),
            scripts: seed % 7 < 2,
            faults: self.one_in(2),
            spawning: self.one_in(2),
            carrying: self.one_in(3),
            sleep: self.one_in(3),
            winding_down: self.one_in(5),
            players: (seed as usize / 2 + seed as usize / 8) % 4,
        };
        self.states = self.lay_out_states();
        let define = |number| Signature {
            name: format!("d{number}"),
            args: self.parameters(2),
            holds: self.pick(&[Type::Fact, Type::Fact, Type::Number, Type::Character]),
            veil: None,
        };
        self.defines = (0..3).map(define).collect();
        let actions =
            (0..AIMS + 3).map(|number| self.parameters(if number < AIMS { 0 } else { 1 + number % 2 }));
        self.actions = actions.collect();
        self.goals = (0..if self.has.many_goals { 70 } else { 5 }).map(|_| self.parameters(1)).collect();
        self.scenes = (0..5).map(|_| self.parameters(2)).collect();
    }

    fn parameters(&self, most: usize) -> Vec<Type> {
        let types = [Type::Character, Type::Character, Type::Thing, Type::Place, Type::Word];
        (0..self.below(most + 1)).map(|_| self.pick(&types)).collect()
    }

    fn below(&self, count: usize) -> usize {
        self.dice.borrow_mut().random_range(0..count)
    }

    fn one_in(&self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&self, items: &[T]) -> T {
        *items.choose(&mut self.dice.borrow_mut()).unwrap()
    }

    fn any<T>(&self, items: impl Iterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// A text one time in so many, and otherwise nothing.
    fn maybe(&self, odds: usize, text: impl FnOnce() -> String) -> String {
        only(self.one_in(odds), text)
    }

    /// From one to so many texts, joined.
    fn several(&self, most: usize, between: &str, mut text: impl FnMut() -> String) -> String {
        (0..=self.below(most)).map(|_| text()).collect::<Vec<_>>().join(between)
    }

    fn number(&self) -> usize {
        self.numbered.replace(self.numbered.get() + 1)
    }

    /// Adds a local to a scope, and gives its name.
    fn bind(&self, scope: &mut Scope, ty: Type) -> String {
        scope.locals.push((format!("v{}", self.number()), ty));
        scope.locals.last().unwrap().0.clone()
    }

    /// Adds parameters to a scope, and gives them as a header has them.
    fn declare(&self, scope: &mut Scope, types: &[Type]) -> String {
        bracketed(types.iter().map(|&ty| format!("{}: {}", self.bind(scope, ty), ty.name())))
    }
}

impl Scope {
    /// That of something that a character does.
    fn of_self() -> Self {
        Self { locals: vec![("self".into(), Type::Character)], ..Self::default() }
    }

    /// The same names, for steps.
    fn for_steps(&self, calls: Option<usize>) -> Self {
        Self { planned: false, draws: true, calls, ..self.clone() }
    }

    fn for_planner(&self) -> Self {
        Self { planned: true, draws: false, ..self.clone() }
    }

    fn has_self(&self) -> bool {
        self.locals.first().is_some_and(|(name, _)| name == "self")
    }
}

impl Type {
    fn name(self) -> &'static str {
        match self {
            Self::Fact => "fact",
            Self::Number => "number",
            Self::Word => "level",
            Self::Text => "text",
            Self::Character => "character",
            Self::Thing => "thing",
            Self::Place => "place",
        }
    }
}

fn only(wanted: bool, text: impl FnOnce() -> String) -> String {
    if wanted { text() } else { String::new() }
}

/// Arguments or parameters in their brackets, or nothing if there are none.
fn bracketed(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    only(!items.is_empty(), || format!("({})", items.join(", ")))
}

/// A line with its block.
pub fn block(head: impl AsRef<str>, body: impl AsRef<str>) -> String {
    body.as_ref().lines().fold(format!("{}\n", head.as_ref()), |text, line| format!("{text}  {line}\n"))
}

/// A condition that in the twin has no gates, and no index to draw its candidates from.
fn opaque(condition: &str) -> String {
    format!("«(»{condition}« | never)»")
}
