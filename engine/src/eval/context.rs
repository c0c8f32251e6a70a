//! What an evaluation carries along: its frames, its fuel and its dice.

use plotwright_dsl::ir::NONE;

use crate::dice::Dice;
use crate::external::Externals;
use crate::fault::{FUEL, Fault, Outcome};
use crate::script::Scripting;
use crate::store::Texts;

/// All that evaluation needs besides the program and the view.
#[derive(Clone)]
pub struct Context {
    /// The slots of the frames in hand.
    pub stack: Vec<i64>,
    /// The work that is left before a fault.
    pub fuel: i64,
    /// The story's stream and the wording's.
    pub dice: [Dice; 2],
    /// Whether text is being made, so that draws come from the wording's stream.
    pub wording: bool,
    pub turn: u32,
    pub speaker: i64,
    pub listener: i64,
    /// The character by whose beliefs the text in hand is worded, or `none` for the truth.
    pub believer: i64,
    /// Set when something was read that time alone may change.
    pub waits_on_time: bool,
    pub texts: Texts,
    pub scripting: Scripting,
    /// There are none while first values are given.
    pub externals: Option<Box<Externals>>,
    /// How many `known` and `remembers` lines are being worked out round this evaluation.
    pub asides: u8,
    /// How deep the evaluation of traits is, since one may read another entity's.
    pub(super) traits: usize,
    /// Room for lists that last no longer than one evaluation.
    pub(super) scratch: Vec<u32>,
}

impl Context {
    pub fn new(story: Dice, wording: Dice) -> Self {
        let (stack, texts, scratch) = Default::default();
        Self {
            stack,
            fuel: FUEL,
            dice: [story, wording],
            wording: false,
            turn: 0,
            speaker: NONE,
            listener: NONE,
            believer: NONE,
            waits_on_time: false,
            texts,
            scripting: Scripting::default(),
            externals: None,
            asides: 0,
            traits: 0,
            scratch,
        }
    }

    /// The stream in use.
    #[inline]
    pub fn dice(&mut self) -> &mut Dice {
        &mut self.dice[usize::from(self.wording)]
    }

    #[inline]
    pub fn burn(&mut self, fuel: i64) -> Outcome<()> {
        self.fuel -= fuel;
        if self.fuel < 0 { Err(Fault::out_of_fuel()) } else { Ok(()) }
    }

    /// Adds a frame whose first slots hold these values and the rest `none`, and returns where it starts.
    #[inline]
    pub fn push_frame(&mut self, slots: u32, first: &[i64]) -> usize {
        let base = self.stack.len();
        // Most frames are small, and filling a fixed length takes no loop.
        const SMALL: usize = 4;
        let (length, value) =
            (first.len().max(slots as usize), |slot| first.get(slot).copied().unwrap_or(NONE));
        if length <= SMALL {
            self.stack.extend_from_slice(&std::array::from_fn::<_, SMALL, _>(value));
            self.stack.truncate(base + length);
        } else {
            self.stack.extend((0..length).map(value));
        }
        base
    }

    /// Has a worker do something in a new frame. `parts` gives its context, and where its frame in hand starts.
    #[inline(always)]
    pub fn lend_frame<W, T>(
        worker: &mut W,
        parts: impl Fn(&mut W) -> (&mut Self, &mut usize),
        slots: u32,
        first: &[i64],
        work: impl FnOnce(&mut W) -> T,
    ) -> T {
        let (context, own) = parts(worker);
        let base = context.push_frame(slots, first);
        let outer = std::mem::replace(own, base);
        let result = work(worker);
        let (context, own) = parts(worker);
        *own = outer;
        context.stack.truncate(base);
        result
    }
}
