//! Where each quality of ambiance can come from.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Arg, Code, Effect, Expr, KindId, MoldId, Op, Schema, Trait};

/// The sources of ambiance in a program, by quality.
#[derive(Debug, Default)]
pub struct Qualities {
    /// The molds whose part can change, as they move or as their lines read state, with the entities of each.
    sources: FxHashMap<i64, Vec<(MoldId, Arg)>>,
    lowered: FxHashSet<i64>,
}

impl Qualities {
    pub(crate) fn new(schema: &Schema, code: &Code) -> Self {
        let mut qualities = Self::default();
        let mut note = |quality: i64, amount: &Expr| {
            qualities.lowered.extend(amount.constant().is_none_or(|amount| amount < 0).then_some(quality));
        };
        let lines = code
            .steps
            .iter()
            .filter_map(|step| if let Op::Apply(effects) = &step.op { Some(&**effects) } else { None });
        let initials = code.molds.iter().flat_map(|mold| &mold.initials).map(|initial| &*initial.effects);
        for effect in lines.chain(initials).chain(code.units.iter().map(|unit| &*unit.effects)).flatten() {
            if let Effect::Emit(quality, values) = effect {
                note(*quality, &values[1]);
            }
        }
        let mut whose: Vec<_> = code.molds.iter().map(|mold| Arg::Kind(mold.kind)).collect();
        schema.sole_entities().for_each(|(mold, entity)| whose[mold] = Arg::Const(entity));
        for (index, mold) in code.molds.iter().enumerate() {
            for (quirk, guard) in &mold.traits {
                let Trait::Ambiance(quality, amount) = quirk else { continue };
                note(*quality, amount);
                if !schema.is_a(mold.kind, KindId::PLACE) || amount.constant().and(guard.constant()).is_none()
                {
                    qualities.sources.entry(*quality).or_default().push((MoldId::at(index), whose[index]));
                }
            }
        }
        qualities
    }

    /// The entity lines that give a quality and whose part can change, each with the entities that have it.
    pub fn sources(&self, quality: i64) -> &[(MoldId, Arg)] {
        self.sources.get(&quality).map_or(&[], |sources| sources)
    }

    /// Whether nothing in the program can take a quality below 0.
    pub fn is_never_negative(&self, quality: i64) -> bool {
        !self.lowered.contains(&quality)
    }
}
