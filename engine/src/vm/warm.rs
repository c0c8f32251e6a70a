//! Reads ahead in a story that is too large for the processor's cache, so that its misses overlap.

use plotwright_dsl::ir::{Effect, Expr, Op, Operand, Piece, Step, Text};

use crate::prefetch;

/// With fewer steps than this, a story stays in the cache.
pub const LARGE: usize = 8192;
/// How many steps are read, and how many parts of each.
const STEPS: usize = 24;
const PARTS: usize = 4;

/// Fetches a little of all that a unit's first steps point to.
#[inline(never)]
pub fn warm(steps: &[Step]) {
    for step in steps.iter().take(STEPS) {
        match &step.op {
            Op::Narrate(plain) => prefetch::ends(plain.as_bytes()),
            Op::Say(line) => text(&line.text),
            Op::Option(choice) => {
                text(&choice.label);
                prefetch::of(&choice.tags);
            }
            Op::Menu(menu) => prefetch::at(&menu.options, 0),
            Op::If(condition) => expr(condition),
            Op::Apply(effects) if let Some(Effect::Write(.., Operand::Cell(value))) = effects.first() => {
                expr(value)
            }
            _ => {}
        }
    }
}

#[inline]
fn text(text: &Text) {
    match text {
        Text::Plain(plain) => prefetch::ends(plain.as_bytes()),
        Text::Pieces(pieces) => {
            for piece in pieces.iter().take(PARTS) {
                if let Piece::Plain(plain) = piece {
                    prefetch::ends(plain.as_bytes());
                }
            }
        }
        Text::Translated(_) => {}
    }
}

#[inline]
fn expr(mut expr: &Expr) {
    loop {
        expr = match expr {
            Expr::Within(inner, ..) => inner,
            Expr::Arithmetic(_, sides) => &sides.0[0],
            Expr::Read(address) => return prefetch::at(&address.args, 0),
            _ => return,
        }
    }
}
