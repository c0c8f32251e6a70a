//! Expressions and effects.

use super::{
    Arithmetic, Assignment, BandsId, BeliefTest, Comparison, DefineId, KindId, Learning, Role, ScriptId,
    Shape, Slot, StateId, Text, Type, UnitId,
};
use super::{Feeling, Social, Sway};
use crate::base::{Number, Span};

/// A value that fits one cell. Working it out changes nothing, except that `Random` and `Chance` draw.
#[derive(Clone, Debug)]
pub enum Expr {
    /// A cell that is known already.
    Const(i64),
    /// A role, parameter or local.
    Local(Slot),
    /// A cell of state. Through `none`, a fact is false and all else is `none`.
    Read(Address),
    /// Whether a value lies between two cells, both included. Every comparison with a constant comes to this.
    Within(Box<Expr>, i64, i64),
    /// A comparison of two values.
    Compare(Comparison, Box<[Expr; 2]>),
    /// A comparison whose left side is `Turn` or `Since`, so it is known whether waiting can change it.
    Clock(Comparison, Box<[Expr; 2]>),
    /// Whether the first lies between the other two.
    Between(Box<[Expr; 3]>),
    /// Whether the first equals any of the rest.
    Among(Box<[Expr]>),
    /// Whether an entity is of a kind.
    Is(Box<Expr>, KindId),
    /// An entity if it is of a kind, and otherwise `none`.
    Narrow(Box<Expr>, KindId),
    /// The opposite of a condition.
    Not(Box<Expr>),
    /// Whether all hold.
    All(Box<[Expr]>),
    /// Whether any holds.
    Any(Box<[Expr]>),
    /// A sum, product or the like, and where to report a fault.
    Arithmetic(Arithmetic, Box<([Expr; 2], Span)>),
    /// A function of numbers.
    Math(Math, Box<[Expr]>),
    /// The word that a number is read as.
    Band(BandsId, Box<Expr>),
    /// Whether an entity is neither `none` nor removed.
    Exists(Box<Expr>),
    /// Whether anything matches a selector.
    Some(Box<Role>),
    /// How many match a selector.
    Count(Box<Role>),
    /// A derived value.
    Define(DefineId, Box<[Expr]>),
    /// The value of a Rhai function, and where it is called.
    Script(Box<(ScriptId, Span)>, Box<[Expr]>),
    /// The outermost place that holds an entity.
    Place(Box<Expr>),
    /// The number of this turn.
    Turn,
    /// How often a unit has begun.
    Times(UnitId, Who),
    /// The turns since a unit last began.
    Since(UnitId, Who),
    /// The state of a goal, for a character and then the goal's arguments, or the character alone for any.
    Goal(GoalTest, UnitId, Box<[Expr]>),
    /// How much of a quality a character feels.
    Ambiance(Box<Expr>, i64),
    /// An attitude, mood or opinion.
    Social(Social, Box<[Expr]>),
    /// A function of positions.
    Space(super::Spatial, Box<[Expr]>),
    /// Something about a belief, for the believer and then the statement's slots.
    Belief(BeliefTest, Shape, Box<[Expr]>),
    /// The second by the beliefs of the first. Where that is `none`, as no condition is, it is read as anywhere else.
    Supposes(Box<[Expr; 2]>),
    /// Whether a value is more than the `none` that stands for having no idea. In truth it always is.
    Sure(Box<Expr>),
    /// A number between two others; a whole one if the flag is set.
    Random(bool, Box<[Expr; 2]>),
    /// True with this probability.
    Chance(Box<Expr>),
    /// Who speaks the text being made.
    Speaker,
    /// Who it is spoken to.
    Listener,
    /// The [`spelling`](super::spelling) of a word or entity.
    Spelling(Type, Box<Expr>),
}

/// One cell of a fact or connector.
#[derive(Clone, Debug)]
pub struct Address {
    /// The fact or connector.
    pub state: StateId,
    /// Its arguments.
    pub args: Box<[Expr]>,
}

/// Whose part in a unit is counted.
#[derive(Clone, Debug)]
pub enum Who {
    /// Everyone's.
    Anyone,
    /// This one's, as runner or in any role.
    Cast(Box<Expr>),
    /// That of the frame's own lead or runner, as lead or runner.
    Lead,
}

/// A function of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the function of that name")]
pub enum Math {
    Min,
    Max,
    Abs,
    Round,
    Floor,
}

/// A question about a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalTest {
    /// It is achieved.
    Achieved,
    /// It is wanted and not achieved.
    Pursues,
    /// It has been achieved at some time, as `needs` asks.
    EverAchieved,
    /// It is a mission that has failed, and has not been taken up again.
    Failed,
}

/// A value where text may be made: generated text has no cell until it has been worded.
#[derive(Clone, Debug)]
pub enum Operand {
    /// A value that needs no wording.
    Cell(Expr),
    /// Text to be worded.
    Text(Text),
}

/// One change. Those of one line are all worked out before any is made.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Sets, adds to or subtracts from a cell. Facts that are cleared come before those that are set.
    Write(Address, Assignment, Operand),
    /// Does the same to a local made by `let`.
    Rebind(Slot, Assignment, Operand),
    /// Takes an entity out of the story.
    Remove(Expr),
    /// Gives a goal, keyed by character and arguments, a weight.
    Wants(UnitId, Box<[Expr]>, Expr),
    /// Drops a goal, keyed by character and arguments, or by the character alone for all its arguments.
    Drops(UnitId, Box<[Expr]>),
    /// Changes a belief, for the believer, the statement's slots and then the certainty.
    Learn(Learning, Shape, Box<[Expr]>),
    /// Applies the belief lines of a spawned entity's kinds.
    FirstBeliefs(Expr),
    /// Makes all in the place of the first value feel a quality, by the second, for as many turns as the third.
    Emit(i64, Box<[Expr; 3]>),
    /// Shifts a character's voice for a time, and perhaps its opinion for good.
    Feels(Box<Feeling>),
    /// Spreads a change of attitude through the networks.
    Sway(Box<Sway>),
}

/// The [`spelling`](super::spelling) and value of each axis.
pub type Vector = Box<[(i64, Expr)]>;

/// How often something has begun and the turn on which it last did, packed so that cells order by the count.
#[derive(Clone, Copy, Debug)]
pub struct Tally(pub i64);

impl Tally {
    /// The count stops here.
    pub const MOST: i64 = i32::MAX as i64;

    /// A tally of this many beginnings, the last on this turn.
    #[inline]
    pub fn new(times: i64, turn: u32) -> Self {
        Self(times.min(Self::MOST) << 32 | i64::from(turn))
    }

    /// How often it has begun.
    #[inline]
    pub fn times(self) -> i64 {
        self.0 >> 32
    }

    /// The turn on which it last began.
    #[inline]
    pub fn last(self) -> Option<u32> {
        (self.0 != 0).then_some(self.0 as u32)
    }
}

impl Address {
    /// What a story means by reading it: an attitude may be derived, and an exit shut by
    /// [`Code::open_exit`](super::Code::open_exit).
    pub fn read(self, open_exit: Option<DefineId>) -> Expr {
        match (self.state, open_exit) {
            (StateId::ATTITUDE, _) => Expr::Social(Social::Attitude, self.args),
            (StateId::EXIT, Some(open)) => {
                let open = Expr::Define(open, self.args.clone());
                Expr::all([Expr::Read(self), open])
            }
            _ => Expr::Read(self),
        }
    }
}

impl Effect {
    /// What it works out besides the value that it gives.
    #[inline]
    pub fn arguments(&self) -> &[Expr] {
        match self {
            Self::Write(Address { args, .. }, ..) | Self::Wants(_, args, _) | Self::Drops(_, args) => args,
            Self::Learn(.., args) => args,
            Self::Rebind(..) => &[],
            Self::Remove(entity) | Self::FirstBeliefs(entity) => std::slice::from_ref(entity),
            Self::Emit(_, values) => &values[..],
            Self::Feels(feeling) => &feeling.values,
            Self::Sway(sway) => &sway.values,
        }
    }

    /// Whether the cells that it writes, or their values, can depend on a slot.
    pub fn uses(&self, slot: Slot) -> bool {
        self.arguments().iter().any(|argument| argument.uses(slot))
            || matches!(self, Self::Write(.., Operand::Cell(value)) | Self::Wants(.., value) if value.uses(slot))
    }

    /// Whether it may draw on either stream.
    pub fn draws(&self) -> bool {
        let draws = |expr: &Expr| expr.contains(&|part| matches!(part, Expr::Random(..) | Expr::Chance(_)));
        self.arguments().iter().any(draws)
            || match self {
                Self::Write(.., Operand::Cell(value))
                | Self::Rebind(.., Operand::Cell(value))
                | Self::Wants(.., value) => draws(value),
                Self::Write(..) | Self::Rebind(..) | Self::Sway(_) => true,
                _ => false,
            }
    }
}

impl Arithmetic {
    /// The result for two numbers, unless it is too large or a division by zero.
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        let result = match self {
            Self::Add => Number::checked(left.checked_add(right)?),
            Self::Subtract => Number::checked(left.checked_sub(right)?),
            Self::Multiply => Number(left).times(Number(right)),
            Self::Divide => Number(left).over(Number(right)),
            Self::Remainder => Number(left).modulo(Number(right)),
        };
        result.map(|number| number.0)
    }
}

impl Expr {
    /// The condition that always holds.
    pub const TRUE: Self = Self::Const(1);

    /// The cell, if it is known already.
    #[inline]
    pub fn constant(&self) -> Option<i64> {
        if let Self::Const(cell) = *self { Some(cell) } else { None }
    }

    /// The condition that all of these hold.
    pub fn all(parts: impl IntoIterator<Item = Expr>) -> Self {
        let mut all = Vec::new();
        parts.into_iter().for_each(|part| part.split_into(&mut all));
        match all.len() {
            0 | 1 => all.pop().unwrap_or(Self::TRUE),
            _ => Self::All(all.into()),
        }
    }

    /// Appends the conditions that must all hold for this one to.
    pub fn split_into(self, parts: &mut Vec<Expr>) {
        match self {
            Self::All(all) => all.into_iter().for_each(|part| part.split_into(parts)),
            Self::Const(1) => {}
            part => parts.push(part),
        }
    }

    /// The conditions that must all hold for this one to.
    pub fn conjuncts(&self) -> &[Expr] {
        match self {
            Self::All(all) => all,
            Self::Const(1) => &[],
            part => std::slice::from_ref(part),
        }
    }

    /// The expressions directly inside this one. The body of a `define` is not among them.
    pub fn operands(&self) -> &[Expr] {
        use std::slice::from_ref;
        match self {
            Self::Const(_) | Self::Local(_) | Self::Turn | Self::Speaker | Self::Listener => &[],
            Self::Times(_, who) | Self::Since(_, who) => match who {
                Who::Anyone => &[],
                Who::Cast(who) => from_ref(who),
                Who::Lead => &[Self::Local(Slot::SELF)],
            },
            Self::Within(one, ..)
            | Self::Is(one, _)
            | Self::Narrow(one, _)
            | Self::Not(one)
            | Self::Band(_, one)
            | Self::Exists(one)
            | Self::Place(one)
            | Self::Ambiance(one, _)
            | Self::Chance(one)
            | Self::Sure(one)
            | Self::Spelling(_, one) => from_ref(one),
            Self::Compare(_, two) | Self::Clock(_, two) | Self::Random(_, two) | Self::Supposes(two) => {
                &two[..]
            }
            Self::Arithmetic(_, two) => &two.0,
            Self::Between(three) => &three[..],
            Self::Read(Address { args, .. })
            | Self::Among(args)
            | Self::Belief(.., args)
            | Self::All(args)
            | Self::Any(args)
            | Self::Math(_, args)
            | Self::Social(_, args)
            | Self::Space(_, args)
            | Self::Define(_, args)
            | Self::Script(_, args)
            | Self::Goal(_, _, args) => args,
            Self::Some(role) | Self::Count(role) => from_ref(&role.filter),
        }
    }

    /// Whether this expression, or any inside it, passes a test.
    pub fn contains(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.operands().iter().any(|inner| inner.contains(test))
    }

    /// Whether it divides, multiplies or calls a script, in a way that what is written before it may be guarding.
    pub fn may_fault(&self, defines: &[super::Define]) -> bool {
        self.contains(&|part| match part {
            Self::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder, sides) => {
                sides.0[1].constant().is_none_or(|divisor| divisor == 0)
            }
            Self::Arithmetic(Arithmetic::Multiply, sides) => {
                sides.0.iter().all(|side| side.constant().is_none())
            }
            Self::Define(define, _) => defines.get(define.index()).is_some_and(|define| define.may_fault),
            _ => matches!(part, Self::Script(..)),
        })
    }

    /// An entity as it is before its kind is checked.
    pub fn unnarrowed(&self) -> &Self {
        if let Self::Narrow(inner, _) = self { inner.unnarrowed() } else { self }
    }

    /// Whether it reads a slot.
    pub fn uses(&self, slot: Slot) -> bool {
        self.contains(&|expr| matches!(*expr, Self::Local(used) if used == slot))
    }
}

impl Comparison {
    /// The same comparison with its sides swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            equality => equality,
        }
    }

    /// The cells that compare so with those from `low` to `high`, taken as one; for `is not`, the cells that do not.
    pub fn range(self, low: i64, high: i64) -> (i64, i64) {
        match self {
            Self::Is | Self::IsNot => (low, high),
            Self::Less => (-Number::MAX, low.saturating_sub(1)),
            Self::AtMost => (-Number::MAX, high),
            Self::Greater => (high + 1, Number::MAX),
            Self::AtLeast => (low, Number::MAX),
        }
    }
}
