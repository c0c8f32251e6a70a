//! Makes the spawned entities again.

use plotwright_dsl::Program;
use plotwright_dsl::ir::{KindId, MoldId, Op, Pc, Space, Symbol, Type};
use rustc_hash::FxHashMap;

use super::format::{Part, Spawned};
use super::names::{Reader, SpawnedIds, recall};
use crate::store::Roster;
use crate::vm::Vm;

/// Makes those of all the parts, oldest part first. What fits nothing goes into what is left of each part.
pub fn respawn(vm: &mut Vm, parts: &mut [(Reader, Part)]) -> SpawnedIds {
    let (program, mut adopted, mut all) = (vm.program, FxHashMap::default(), Vec::new());
    for (reader, left) in parts.iter_mut() {
        for orphan in &reader.part.orphans {
            match mold(orphan, orphan.step.and_then(|step| reader.same_step(step)), program) {
                Some(mold) => _ = adopted.insert(&orphan.id, mold),
                None => left.orphans.push(orphan.clone()),
            }
        }
    }
    for (reader, left) in parts {
        for spawned in &reader.part.spawned {
            let Some(kind) = kind(spawned, program) else {
                left.spawned.push(spawned.clone());
                continue;
            };
            let own = mold(spawned, spawned.step.and_then(|step| reader.step(step)), program);
            left.orphans.extend((spawned.step.is_some() && own.is_none()).then(|| spawned.clone()));
            all.push((spawned, own.or_else(|| adopted.get(&spawned.id).copied()).unwrap_or(MoldId(kind.0))));
        }
    }
    // Those that come back take the places that they had, since draws go by the roster's order.
    all.sort_by_cached_key(|(spawned, _)| Roster::number(&spawned.id));
    let make = |(spawned, mold): (&Spawned, _)| {
        let entity = vm.restore_entity(spawned.id.clone(), mold);
        vm.world.sweeps.missed.extend(spawned.missed.map(|turn| (entity as u32, turn)));
        (spawned.id.clone(), entity)
    };
    all.into_iter().map(make).collect()
}

/// The notes on the spawned entities that are left of a part.
pub fn notes(left: &Part) -> impl Iterator<Item = String> {
    let kindless = left.spawned.iter().map(|Spawned { kind, .. }| {
        format!("there is no kind `{kind}` now; its entities are kept in the save")
    });
    kindless.chain(left.orphans.iter().map(|Spawned { kind, .. }| {
        format!("a `spawn` of `{kind}` is gone; what it made lives on, without any traits that it gave")
    }))
}

fn kind(spawned: &Spawned, program: &Program) -> Option<KindId> {
    let Symbol::Type(Type::Entity(kind)) = recall(program, Space::Types, &spawned.kind)? else { return None };
    Some(kind)
}

/// The mold of a step, if it is a `spawn` of this entity's kind.
fn mold(spawned: &Spawned, step: Option<Pc>, program: &Program) -> Option<MoldId> {
    let Op::Spawn(spawn) = &program.code.steps[step?].op else { return None };
    (program.code.molds[spawn.mold].kind == kind(spawned, program)?).then_some(spawn.mold)
}
