//! What the story's writes put in each state.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bounds::{Bounds, MOST_RANGES};
use super::cells::Cells;
use crate::ir::{Arg, KindId, NONE, Pattern, StateId, Type};

/// The values that some writes give. Each argument is indexed apart, so looking one up takes no search.
#[derive(Clone, Default)]
pub struct Holdings {
    /// How each state is set.
    pub usage: Vec<Usage>,
    /// The cells that set-up is sure to give a value, so that they do not start with their default.
    pub preset: FxHashSet<(StateId, Pattern)>,
    /// The things that are never anywhere, though some writes could be of them.
    pub nowhere: Cells,
    given: FxHashMap<(StateId, usize, Key), Cells>,
}

/// How a state is set.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// A script, the game or the engine may give it any value.
    pub open: bool,
    /// Something gives it a value.
    pub set: bool,
    /// Something writes it after set-up.
    pub changes: bool,
    /// It can hold a number that is not whole.
    pub fractional: bool,
}

/// Which values a state is taken to have.
#[derive(Clone, Copy)]
pub enum Reading<'h> {
    /// Any that its declaration allows.
    Declared,
    /// Only those that it is given.
    Strict(&'h Holdings),
    /// The same, but any for a number, and for what play never changes: writers tune those, and rightly cover values that
    /// no character has yet.
    Lenient(&'h Holdings),
    /// Those of `Lenient` that a writer would accept as an example. `none` is not among them.
    Example(&'h Holdings),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// The writes whose argument is this.
    Exactly(Arg),
    /// Those whose argument is sure to be of this kind.
    Within(KindId),
    All,
}

impl Holdings {
    /// Adds what a write gives, and says whether any of that is new.
    pub fn add(&mut self, bounds: &Bounds, state: StateId, args: &[Arg], cells: &Cells) -> bool {
        let mut grew = false;
        for (index, (arg, ty)) in typed(bounds, state, args).enumerate() {
            let kinds = bounds.lineage(arg, ty).iter().map(|&kind| Key::Within(kind));
            for key in kinds.chain([Key::Exactly(arg), Key::All]) {
                let given = self.given.entry((state, index, key)).or_default();
                if !given.covers(cells) {
                    let more = given.or(cells);
                    *given = if more.ranges().len() > MOST_RANGES { more.filled() } else { more };
                    grew = true;
                }
            }
        }
        grew
    }

    /// Whether these cells are the `at` of things that are never anywhere.
    pub fn is_nowhere(&self, bounds: &Bounds, state: StateId, args: &[Arg]) -> bool {
        match (state, args) {
            (StateId::AT, &[Arg::Const(thing)]) => self.nowhere.contains(thing),
            (StateId::AT, &[Arg::Kind(kind)]) => {
                let members = &bounds.kinds[kind].cells;
                !members.is_empty() && self.nowhere.covers(members)
            }
            _ => false,
        }
    }

    /// What the cells with these arguments can hold. A number can be anything between those that it is given.
    fn get(&self, bounds: &Bounds, state: StateId, args: &[Arg], with_default: bool) -> Cells {
        let declared = &bounds.program.schema.states[state];
        let first = if with_default { Cells::one(declared.default) } else { Cells::default() };
        typed(bounds, state, args).enumerate().fold(bounds.of_state(state), |all, (index, (arg, ty))| {
            let own = match arg {
                Arg::Const(_) => Key::Exactly(arg),
                Arg::Kind(kind) => Key::Within(kind),
                _ => Key::All,
            };
            let wider = bounds.lineage(arg, ty).iter().map(|&kind| Key::Exactly(Arg::Kind(kind)));
            let given = wider
                .chain([own, Key::Exactly(Arg::Any)])
                .filter_map(|key| self.given.get(&(state, index, key)));
            let cells: Cells = given.chain([&first]).flat_map(Cells::ranges).copied().collect();
            all.and(&if matches!(declared.holds, Type::Number(_)) { cells.filled() } else { cells })
        })
    }
}

impl Reading<'_> {
    /// What the cells with these arguments can hold.
    pub fn cells(self, bounds: &Bounds, state: StateId, args: &Pattern) -> Cells {
        let (Self::Strict(holdings) | Self::Lenient(holdings) | Self::Example(holdings)) = self else {
            return bounds.of_state(state);
        };
        let (declared, usage) = (&bounds.program.schema.states[state], holdings.usage[state]);
        let is_narrowed = match (self, declared.holds) {
            (Self::Example(_), Type::Entity(_)) => true,
            _ if usage.open => false,
            (Self::Strict(_), _) => true,
            (_, Type::Number(_)) => false,
            _ => usage.set && usage.changes && !declared.built_in,
        };
        if !is_narrowed {
            return bounds.of_state(state);
        }
        if holdings.is_nowhere(bounds, state, args) {
            return Cells::one(NONE);
        }
        let is_preset = matches!(self, Self::Strict(_)) && holdings.preset.contains(&(state, args.clone()));
        holdings.get(bounds, state, args, !is_preset)
    }
}

/// Each argument with its type. A state that has none is taken to have one that can be anything.
fn typed<'a>(
    bounds: &Bounds<'a>,
    state: StateId,
    args: &'a [Arg],
) -> impl Iterator<Item = (Arg, Type)> + use<'a> {
    let types = &bounds.program.schema.states[state].args;
    (0..types.len().max(1)).map(|index| {
        (args.get(index).copied().unwrap_or(Arg::Any), types.get(index).copied().unwrap_or(Type::Raw))
    })
}
