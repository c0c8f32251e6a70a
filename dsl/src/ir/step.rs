//! Steps. Each line of a block is one step, so a story's position is always a line that the writer can see.

use std::sync::Arc;

use super::{
    Address, Effect, Expr, MoldId, Operand, Pc, ReferenceId, Role, SignalId, Slot, Tags, Text, Type, UnitId,
    Vector,
};
use crate::base::Span;

/// One step and the ways on from it.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it does.
    pub op: Op,
    /// Where to go when it is done, block and `else` included.
    pub next: Pc,
    /// Where to go to run its block.
    pub inner: Pc,
    /// The `elif` or `else` that follows it.
    pub otherwise: Option<Pc>,
}

/// What a step was in the source. Kept apart from the steps, as only faults, saves and reloads read it.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    /// Its line.
    pub span: Span,
    /// A stable hash of its `#id`, or else of its line.
    pub hash: u64,
    /// The unit that it belongs to.
    pub unit: UnitId,
    /// The step whose block it is in.
    pub parent: Option<Pc>,
    /// The step after the last of its block.
    pub end: Pc,
    /// Whether it is the `elif` or `else` of the step before it.
    pub follows: bool,
}

/// What a step does. The commonest share what they hold with the compiler, which copies them into the next program.
#[derive(Clone, Debug)]
pub enum Op {
    /// Narrates a text that has no tags and nothing to work out.
    Narrate(Arc<str>),
    /// Narrates or speaks.
    Say(Arc<Line>),
    /// Makes these changes.
    Apply(Arc<[Effect]>),
    /// Runs its block if the condition holds. `else` is this with a condition that always does.
    If(Expr),
    /// Offers the options in its block.
    Menu(Box<Menu>),
    /// An option. It is never run: its menu goes straight to its block.
    Option(Arc<Choice>),
    /// Asks the player for a text or number.
    Input(Box<(Address, Text)>),
    /// Binds a local.
    Let(Slot, Box<Operand>),
    /// Binds one match, or `none`.
    Pick(Box<Role>),
    /// Starts a loop.
    Loop(Box<Loop>),
    /// Ends a pass of the loop at this step.
    Again(Pc),
    /// Leaves the loop at this step.
    Break(Pc),
    /// Runs a unit by name.
    Do(Call),
    /// Leaves the current scene or ticket for another.
    Goto(Call),
    /// Runs a unit by what it offers.
    Find(Box<Find>),
    /// Plans and acts until the condition holds.
    Achieve(Expr),
    /// Has one character offer another a mission.
    Brief(Box<super::Brief>),
    /// In this mission's briefing, has `self` learn what it rests on. It then takes the first option of the menu that
    /// follows, unless a player drives it.
    Consent(UnitId),
    /// In a briefing, takes up its mission, with these first slots.
    Accept(UnitId, Box<[Expr]>),
    /// Has one character speak to another.
    Talk(Box<super::Talk>),
    /// Has a character walk across its map.
    Walk(Box<super::Walk>),
    /// Raises a signal.
    Signal(SignalId),
    /// Lowers a signal.
    Retract(SignalId),
    /// Gives up so many turns.
    Wait(Expr),
    /// Holds until the condition does.
    WaitUntil(Expr),
    /// Makes an entity, then runs its block.
    Spawn(Box<Spawn>),
    /// Passes a name and values to the host.
    Cue(Arc<str>, Arguments),
    /// Calls the Rhai function at this index of [`Code::runs`](super::Code::runs).
    Run(u32, Arguments),
    /// Leaves the current scene, ticket or action.
    Stop,
    /// Ends the story.
    End(Option<Text>),
    /// The end of a unit's steps.
    Return,
    /// In a test, runs so many turns.
    Advance(Expr),
    /// In a test, queues an answer.
    Choose(Text),
    /// In a test, checks something.
    Expect(Box<Expectation>),
}

/// Values for something outside the story, which takes any types.
pub type Arguments = Box<[(Operand, Type)]>;

/// A line of narration or speech.
#[derive(Clone, Debug)]
pub struct Line {
    /// Who speaks it.
    pub speaker: Option<Expr>,
    /// What is said.
    pub text: Text,
    /// The axes that override the speaker's voice.
    pub voice: Vector,
    /// Its own tags.
    pub tags: Tags,
}

/// Neighbouring options.
#[derive(Clone, Debug)]
pub struct Menu {
    /// Who was named to choose; `none` leaves it to chance.
    pub chooser: Option<Expr>,
    /// The steps of its options.
    pub options: Vec<Pc>,
    /// The loop that ends when no option is open.
    pub within: Option<Pc>,
}

/// An option.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What the player reads.
    pub label: Text,
    /// Whether it is `once`, and then whether `per lead`.
    pub once: Option<bool>,
    /// How likely chance is to take it.
    pub weight: Expr,
    /// The selector that gives one option for each match.
    pub each: Option<Box<Role>>,
    /// When it is open.
    pub guard: Expr,
    /// Why it is locked, if it is shown even when not open.
    pub reason: Option<Text>,
    /// Its tags.
    pub tags: Tags,
}

/// A sort of loop.
#[derive(Clone, Debug)]
pub enum Loop {
    /// For as long as the condition holds.
    While(Expr),
    /// So many times.
    Times(Expr),
    /// For each match, by order of name.
    Each(Role),
    /// Each of these steps once, in random order.
    Shuffle(Vec<Pc>),
}

/// The target of a `do` or `goto`.
#[derive(Clone, Debug)]
pub struct Call {
    /// The unit.
    pub unit: UnitId,
    /// Who was named to run it.
    pub who: Option<Box<Expr>>,
    /// Its first roles or parameters.
    pub args: Box<[Operand]>,
}

/// A late-bound call.
#[derive(Clone, Debug)]
pub struct Find {
    /// Its candidates in the scene graph.
    pub reference: ReferenceId,
    /// Who was named to run it.
    pub who: Option<Expr>,
    /// What a candidate must offer.
    pub receptors: Box<[Receptor]>,
    /// The candidate's first roles or parameters.
    pub args: Box<[Operand]>,
}

/// One thing that a `find` asks for.
#[derive(Clone, Debug)]
pub struct Receptor {
    /// The [`spelling`](super::spelling) of its name.
    pub name: i64,
    /// The values that it takes, words and entities by their spelling; with none, it takes any.
    pub values: Box<[Expr]>,
}

/// The making of an entity.
#[derive(Clone, Debug)]
pub struct Spawn {
    /// The local that it is bound to.
    pub slot: Slot,
    /// Its kind and traits.
    pub mold: MoldId,
    /// Where it is put.
    pub at: Option<Expr>,
}

/// What a test checks.
#[derive(Clone, Debug)]
pub enum Expectation {
    /// A condition, and the values in it to show when it fails.
    Holds(Expr, Vec<(Span, Expr, Type)>),
    /// That some line so far contains a text, or that none does.
    Said {
        /// Whether it must be so.
        wanted: bool,
        /// Whose lines count.
        who: Option<Expr>,
        /// The text.
        text: Text,
    },
    /// That the story had an ending, or (if the flag is false) did not.
    Ending(bool, Text),
}

impl Op {
    /// A letter for its sort, by which a reworded step is known again. Saves hold these.
    pub fn letter(&self) -> char {
        match self {
            Self::Narrate(_) | Self::Say(_) => 't',
            Self::Apply(_) => 'e',
            Self::If(_) => 'i',
            Self::Menu(_) => 'm',
            Self::Option(_) => 'o',
            Self::Input(_) => 'n',
            Self::Let(..) | Self::Pick(_) => 'b',
            Self::Loop(sort) => match **sort {
                Loop::While(_) => 'w',
                Loop::Times(_) => 'r',
                Loop::Each(_) => 'f',
                Loop::Shuffle(_) => 's',
            },
            Self::Do(_) | Self::Goto(_) | Self::Find(_) | Self::Achieve(_) | Self::Brief(_) => 'd',
            Self::Wait(_) | Self::WaitUntil(_) => 'z',
            Self::Again(_) => 'a',
            Self::Talk(_) => 'k',
            Self::Walk(_) => 'g',
            Self::Consent(_) => 'c',
            Self::Accept(..) => 'y',
            Self::Return => '.',
            Self::Spawn(_) => 'p',
            Self::Run(..) => 'u',
            Self::Advance(_) => 'v',
            Self::Break(_)
            | Self::Signal(_)
            | Self::Retract(_)
            | Self::Cue(..)
            | Self::Stop
            | Self::End(_)
            | Self::Choose(_)
            | Self::Expect(_) => 'x',
        }
    }
}
