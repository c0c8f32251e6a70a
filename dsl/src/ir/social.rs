//! Attitudes, feelings and influence.

use super::{Address, Arg, Effect, Expr, Pattern, Program, Reads, Role, StateId, Trait, spelling};
use crate::base::Number;

/// The axes of a mood or an opinion.
pub const AXES: [&str; 3] = ["pleasure", "arousal", "dominance"];

/// A value that is derived from attitudes or feelings. It is `none` if any argument is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Social {
    /// A character's attitude to an entity: set, or else derived along chains, and with what `sway` has added.
    Attitude,
    /// A character's present value on the axis of this [`spelling`](super::spelling).
    Mood(i64),
    /// The index of the word for a pleasure, an arousal and a dominance.
    Octant,
}

/// A `feels` effect.
#[derive(Clone, Debug)]
pub struct Feeling {
    /// The [`spelling`](super::spelling) of each axis.
    pub axes: Box<[i64]>,
    /// Who feels it, for how many turns, the amount on each axis, and last whom it is about, if anyone.
    pub values: Box<[Expr]>,
}

/// A `sway` effect.
#[derive(Clone, Debug)]
pub struct Sway {
    /// What the attitudes are to, then each listed character and its direct effect.
    pub values: Box<[Expr]>,
    /// A selector, and the direct effect on each of its matches.
    pub each: Option<(Role, Expr)>,
}

impl Social {
    /// One axis of a character's mood or, with an entity after the character, of its opinion of that.
    pub fn axis(args: &[Expr], axis: &str) -> Expr {
        match (args.len(), axis) {
            (1, _) => Expr::Social(Self::Mood(spelling(axis)), args.into()),
            (_, "pleasure") => Expr::Social(Self::Attitude, args.into()),
            _ => Expr::Read(Address {
                state: StateId::OPINION,
                args: args.iter().cloned().chain([Expr::Const(spelling(axis))]).collect(),
            }),
        }
    }
}

impl Sway {
    /// Direct effects and `heeds` weights are cut to this, so that no product overflows.
    pub const LARGEST: i64 = 1000 * Number::ONE;
    /// The least that the `self` of `heeds` counts as.
    pub const LEAST_SELF: i64 = Number::ONE / 20;
}

impl Feeling {
    /// How long one with no `for` lasts.
    pub const TURNS: i64 = 10 * Number::ONE;

    /// Visits each state that it writes and a condition can read, given what is known of its values.
    pub(super) fn writes(&self, values: &[Arg], mut visit: impl FnMut(StateId, Pattern)) {
        for &axis in &self.axes {
            visit(StateId::SHIFT, [values[0], Arg::Const(axis)].into());
            let Some(&about) = values.get(2 + self.axes.len()) else { continue };
            if axis == spelling(AXES[0]) {
                visit(StateId::ATTITUDE, [values[0], about].into());
                visit(StateId::SWAYED, [values[0], about].into());
            } else {
                visit(StateId::OPINION, Pattern::from_slice(&[values[0], about, Arg::Const(axis)]));
            }
        }
    }
}

impl Reads {
    /// Any set attitude may be a link in a chain, or where attitudes are not common knowledge, any believed one.
    /// Removing a spawned entity breaks the chains through it.
    pub(super) fn attitude(&mut self, key: Pattern, program: &Program) {
        if program.schema.states[StateId::ATTITUDE].veil != super::Veil::Common {
            (self.volatile, self.drifts, self.minded) = (true, true, true);
        }
        self.cell(StateId::ATTITUDE, []);
        self.cell(StateId::GONE, []);
        self.cell(StateId::SWAYED, key);
    }

    pub(super) fn mood(&mut self, who: Arg, axis: i64, program: &Program) {
        self.cell(StateId::SHIFT, [who, Arg::Const(axis)]);
        if !self.temperaments.insert(axis) {
            return;
        }
        for (quirk, guard) in program.code.molds.iter().flat_map(|mold| &mold.traits) {
            let Trait::Voice(None, vector) = quirk else { continue };
            for (_, value) in vector.iter().filter(|(own, _)| *own == axis) {
                [value, guard].into_iter().for_each(|read| self.add(read, &[], program));
            }
        }
    }

    /// Adds what a change of attitude starts from, and what a sway spreads through.
    pub(super) fn add_social_effect(&mut self, effect: &Effect, frame: &[Arg], program: &Program) {
        if matches!(
            effect,
            Effect::Write(Address { state: StateId::ATTITUDE, .. }, ..) | Effect::Feels(_) | Effect::Sway(_)
        ) {
            effect.writes(frame, program, |state, key| {
                if state == StateId::SWAYED {
                    self.attitude(key, program)
                }
            });
        }
        let Effect::Sway(sway) = effect else { return };
        program.schema.networks.iter().chain([&StateId::GONE]).for_each(|&state| self.cell(state, []));
        for (role, amount) in sway.each.iter() {
            [&role.filter, amount].into_iter().for_each(|read| self.add(read, frame, program));
        }
        for (quirk, guard) in program.code.molds.iter().flat_map(|mold| &mold.traits) {
            let Trait::Heeds(weights) = quirk else { continue };
            weights
                .iter()
                .map(|(_, weight)| weight)
                .chain([guard])
                .for_each(|read| self.add(read, &[], program));
        }
    }
}
