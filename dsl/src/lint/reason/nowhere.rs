//! The things that start nowhere, and that nothing can put anywhere.

use super::cells::Cells;
use super::holdings::{Holdings, Reading};
use super::logic::Formula;
use super::terms::{Budget, Terms};
use super::writes::Write;
use crate::ir::{Arg, Effect, Expr, KindId, MoldId, NONE, Slot, StateId, Type};
use crate::lint::study::Study;

/// The things that stay nowhere, given all that the state can hold and which gates can open.
///
/// Each is taken to stay nowhere until a write is found that could move it even so.
pub fn find(study: &Study, holdings: &Holdings, open: &[bool]) -> Cells {
    let (bounds, writes) = (&study.bounds, &study.writes);
    let is_thing = |&entity: &i64| {
        ![KindId::CHARACTER, KindId::PLACE].iter().any(|&kind| bounds.kinds[kind].cells.contains(entity))
    };
    let entities = (0..).zip(&study.program.schema.entities);
    let unplaced = entities.filter(|(_, own)| !is_placed(study, own.mold)).map(|(entity, _)| entity);
    let mut things: Vec<_> = unplaced.filter(is_thing).collect();
    if things.is_empty() || holdings.usage[StateId::AT].open {
        return Cells::default();
    }
    let moves: Vec<_> = (writes.by_state[StateId::AT].iter().map(|&write| &writes.list[write]))
        .filter(|write| write.gate.is_none_or(|gate| open[gate]) && write.cells != Cells::one(NONE))
        .collect();
    let (mut holdings, budget) = (holdings.clone(), Budget::new(study.program));
    holdings
        .preset
        .extend(placed_kinds(study).map(|kind| (StateId::AT, [Arg::Kind(kind)].into_iter().collect())));
    loop {
        let count = things.len();
        holdings.nowhere = things.iter().map(|&thing| (thing, thing)).collect();
        things.retain(|&thing| {
            let terms = || Terms::new(bounds, Reading::Strict(&holdings), &budget);
            budget.spend(1 + moves.len()) && !moves.iter().any(|write| can_move(study, write, thing, terms))
        });
        if things.len() == count {
            return holdings.nowhere;
        }
    }
}

/// Whether a write can be of this thing, with all the conditions round it holding for that.
fn can_move<'s, 'a: 's>(
    study: &Study<'a>,
    write: &Write,
    thing: i64,
    terms: impl Fn() -> Terms<'s, 'a>,
) -> bool {
    let (gates, moved) = (&study.writes.gates, write.args.first().copied().unwrap_or(Arg::Any));
    let bars = |gate: usize, slot: Slot| {
        let (mut terms, owner) = (terms(), gates[gate].owner);
        let mut frame = terms.frame_of(owner);
        frame.bound.push((slot, terms.constant(thing)));
        let condition = Formula::All(terms.entry(owner, &frame));
        terms.never(&condition)
    };
    let mut round = std::iter::successors(write.gate, |&gate| gates[gate].outer);
    study.bounds.overlap(moved, Arg::Const(thing), Type::ENTITY)
        && !write.role.is_some_and(|slot| round.any(|gate| bars(gate, slot)))
}

/// The kinds whose members all have an `at` line. One who has none is at hand for a thing that is nowhere.
fn placed_kinds(study: &Study) -> impl Iterator<Item = KindId> {
    let schema = &study.program.schema;
    let mut placed: Vec<_> = study.bounds.kinds.iter().map(|members| members.count.is_some()).collect();
    for crowd in schema.entities.chunk_by(|a, b| a.mold == b.mold) {
        if !is_placed(study, crowd[0].mold) {
            schema.kinds[crowd[0].kind].lineage.iter().for_each(|&kind| placed[kind] = false);
        }
    }
    (0..placed.len()).filter(move |&kind| placed[kind]).map(KindId::at)
}

/// Whether a mold, or one that it builds on, has an `at` line.
fn is_placed(study: &Study, mold: MoldId) -> bool {
    let molds = &study.program.code.molds;
    let places = |effect: &Effect| {
        matches!(effect, Effect::Write(address, ..) if address.state == StateId::AT
            && matches!(address.args[0].unnarrowed(), Expr::Local(Slot::SELF)))
    };
    std::iter::successors(Some(mold), |&own| molds[own].base)
        .any(|own| molds[own].initials.iter().any(|line| line.effects.iter().any(places)))
}
