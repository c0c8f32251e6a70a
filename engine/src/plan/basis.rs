//! Tells whether anything that a result rests on has changed.

use plotwright_dsl::ir::{Arg, Pattern, StateId};

use super::ground::{ACTOR, Cells};
use super::mix;
use crate::eval::{Eval, View};
use crate::store::Key;

/// The cells that something was worked out from.
#[derive(Clone)]
pub struct Basis {
    cells: Vec<Cells>,
    /// Whether it also rests on the turn, or on beliefs about beliefs.
    volatile: bool,
}

impl Basis {
    pub fn new(cells: impl Iterator<Item = Cells>, volatile: bool) -> Self {
        Self { cells: cells.collect(), volatile }
    }

    /// Its cells, for one actor.
    pub fn cells(&self, actor: i64) -> Vec<Cells> {
        let own = |&arg: &Arg| if arg == Arg::Const(ACTOR) { Arg::Const(actor) } else { arg };
        self.cells.iter().map(|(state, args)| (*state, args.iter().map(own).collect())).collect()
    }

    /// A hash that differs whenever one of the cells does. Cells are read one by one where a pattern has at most
    /// `detail` of them, so that changes to the others of their state go unnoticed; with 0, any change is noticed.
    pub fn digest<V: View>(&self, eval: &Eval<V>, actor: i64, detail: usize) -> u64 {
        let view = eval.view;
        let stamp = |hash, state| mix(hash, view.stamp(state) as i64);
        let mut start = stamp(0, StateId::GONE);
        if self.volatile {
            // What a script or a clock reads is not listed.
            start = (0..eval.program.schema.states.len())
                .map(StateId::at)
                .fold(mix(start, view.store().minds.now.cell()), stamp);
        } else if detail == 0 {
            start = stamp(start, StateId::AT);
        }
        // Having no idea of a cell differs from believing that it is `none`.
        let doubts = view.doubts();
        let cell = |hash, state, key: &[i64]| {
            mix(mix(hash, view.get(state, key)), view.doubts().wrapping_sub(doubts).into())
        };
        self.cells.iter().fold(start, |hash, (state, cells)| {
            let arity = eval.program.schema.states[*state].args.len();
            match (&cells[..], key(cells, actor)) {
                (_, key) if key.len() == arity && detail > 0 => cell(hash, *state, &key),
                (&[Arg::Kind(kind)], _) if arity == 1 && view.members(kind).len() <= detail => {
                    view.members(kind).iter().fold(hash, |hash, &member| cell(hash, *state, &[member.into()]))
                }
                _ => stamp(hash, *state),
            }
        })
    }
}

/// The known arguments of a pattern.
fn key(cells: &Pattern, actor: i64) -> Key {
    let value = |arg: &Arg| {
        if let Arg::Const(value) = *arg { Some(if value == ACTOR { actor } else { value }) } else { None }
    };
    cells.iter().filter_map(value).collect()
}
