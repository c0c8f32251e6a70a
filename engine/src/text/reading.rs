//! What a text reads: the truth, or in a player's prompt what its character believes.

use plotwright_dsl::ir::{Expr, NONE, Role, Text};

use crate::fault::Outcome;
use crate::output::Str;
use crate::vm::Vm;

impl<'a> Vm<'a> {
    /// Makes a sentence that tells a character nothing new.
    pub fn word_for(&mut self, who: i64, text: &'a Text) -> Outcome<Str> {
        let who = if self.program.code.minded { who } else { NONE };
        let outer = std::mem::replace(&mut self.world.context.believer, who);
        let words = self.word(text, None);
        self.world.context.believer = outer;
        words
    }

    #[inline(always)]
    pub(super) fn read_value(&mut self, value: &Expr) -> Outcome<i64> {
        if self.world.context.believer == NONE {
            self.eval().value(value)
        } else {
            self.believed_value(value)
        }
    }

    #[inline(always)]
    pub(super) fn read_condition(&mut self, condition: &Expr) -> Outcome<bool> {
        match self.world.context.believer {
            NONE => self.eval().holds(condition),
            _ => Ok(self.believed_value(condition)? > 0),
        }
    }

    pub(super) fn read_matches(&mut self, role: &Role) -> Outcome<Vec<i64>> {
        match self.world.context.believer {
            NONE => self.eval().matches(role),
            who => self.eval().supposing(who, |eval| eval.matches(role)),
        }
    }

    #[cold]
    fn believed_value(&mut self, value: &Expr) -> Outcome<i64> {
        let who = self.world.context.believer;
        self.eval().supposing(who, |eval| eval.value(value))
    }
}
