//! Makes a world from a snapshot, in whatever the story has become since.

use std::collections::BTreeSet;
use std::sync::Arc;

use plotwright_dsl::ir::{MoldId, Op, Space, Symbol, Type, UnitId, UnitKind};

use super::format::{Cell, Outline, Part, Row, Snapshot};
use super::minds::{MIND, Memories};
use super::names::{Reader, SpawnedIds, recall};
use crate::external::Externals;
use crate::output::Output;
use crate::store::Key;
use crate::story::Story;
use crate::vm::{Cache, Vm};
use crate::world::World;

/// Notes past this many are only counted.
const NOTES: usize = 30;

/// Restores one part of a snapshot.
pub struct Restorer<'r, 'a> {
    pub vm: &'r mut Vm<'a>,
    pub reader: Reader<'r>,
    pub spawned: &'r SpawnedIds,
    /// Whether this part was carried along already, so that the story has gone on without it.
    pub carried: bool,
    /// What fits nothing, with values that point into the same tables.
    pub left: Part,
    pub notes: BTreeSet<String>,
}

/// The world, the faults of its set-up that are news, and notes on what could not be carried over.
pub fn restore(snapshot: &Snapshot, story: &Story, externals: &Externals) -> (World, Output, Vec<String>) {
    let (mut world, mut out, mut cache) =
        (World::new(&story.0, snapshot.seed), Output::default(), Cache::default());
    let program = story.program();
    let mut vm =
        Vm { story: &story.0, program, world: &mut world, out: &mut out, cache: &mut cache, base: 0 };
    vm.set_up();
    vm.world.context.externals = Some(externals.carried_to(program));
    let edited = snapshot.fingerprint != program.fingerprint;
    if !edited {
        vm.out.clear();
    }
    vm.world.context.turn = snapshot.clock.turn;
    (vm.world.sweeps.forgotten, vm.world.sweeps.kept) = (snapshot.forgotten, snapshot.kept as usize);
    vm.world.store.roster.absent = snapshot.forgotten;

    // Any part's cells may be about any part's spawned entities, so those come first.
    let parts = snapshot.carried.iter().map(|part| &**part).chain([&snapshot.state]);
    let mut spawned = SpawnedIds::default();
    let readers = parts.map(|part| {
        let mut reader = Reader::new(part, program);
        let left = respawn(&mut vm, &mut reader, &mut spawned);
        (reader, left)
    });
    let (mut notes, mut memories) = (BTreeSet::new(), Memories::default());
    for (index, (reader, left)) in readers.collect::<Vec<_>>().into_iter().enumerate() {
        let (part, carried) = (reader.part, index < snapshot.carried.len());
        let mut restorer =
            Restorer { vm: &mut vm, reader, spawned: &spawned, carried, left, notes: BTreeSet::new() };
        for column in &part.columns {
            match &column.record {
                Some(record) if record.starts_with(MIND) => restorer.mind_column(column, &mut memories),
                _ => restorer.column(column),
            }
        }
        if !carried {
            let [story_dice, wording, answers] = snapshot.dice.clone();
            (restorer.vm.world.context.dice, restorer.vm.world.answers) = ([story_dice, wording], answers);
        }
        part.runs.iter().for_each(|run| restorer.run(run));
        if !carried {
            restorer.clock(&snapshot.clock, edited);
            let kinds = restorer.left.spawned.iter().map(|spawned| {
                format!("there is no kind `{}` now; its entities are kept in the save", spawned.kind)
            });
            notes = kinds.chain(restorer.notes).collect();
        }
        let left = restorer.left;
        vm.world.store.roster.absent += left.spawned.len() as u64;
        vm.world.carried.extend((!left.is_empty()).then(|| Arc::new(with_tables(left, part))));
    }
    memories.restore(&mut vm.world.store.minds, program);
    if edited {
        vm.place_all();
        vm.look();
    }
    vm.commit();

    let more = notes.len().checked_sub(NOTES + 1).map(|more| format!("and {} more", more + 1));
    (world, out, notes.into_iter().take(NOTES).chain(more).collect())
}

/// Makes a part's spawned entities again, and returns those whose kind is gone.
fn respawn(vm: &mut Vm, reader: &mut Reader, ids: &mut SpawnedIds) -> Part {
    let (program, mut left) = (vm.program, Part::default());
    for spawned in &reader.part.spawned {
        let Some(Symbol::Type(Type::Entity(kind))) = recall(program, Space::Types, &spawned.kind) else {
            left.spawned.push(spawned.clone());
            continue;
        };
        let site = spawned.step.and_then(|step| reader.step(step)).map(|step| &program.code.steps[step].op);
        let mold = match site {
            Some(Op::Spawn(spawn)) if program.code.molds[spawn.mold].kind == kind => spawn.mold,
            _ => MoldId(kind.0),
        };
        let entity = vm.restore_entity(spawned.id.clone(), mold);
        ids.insert(spawned.id.clone(), entity);
        vm.world.sweeps.missed.extend(spawned.missed.map(|turn| (entity as u32, turn)));
    }
    left
}

/// Gives what is left of a part those entries of the part's tables that it points at. The rest are left blank.
fn with_tables(mut left: Part, whole: &Part) -> Part {
    let (mut names, mut outlines) =
        (vec![Arc::from(""); whole.names.len()], vec![None; whole.outlines.len()]);
    let mut steps = vec![None; whole.steps.len()];
    for (sort, index) in left.values().map(|(sort, value)| (sort, value as usize)) {
        match (sort, whole.names.get(index), whole.steps.get(index)) {
            ('e' | 'w' | 't' | 'u' | 'g', Some(name), _) => names[index] = name.clone(),
            ('s', _, Some(&(outline, line))) => {
                outlines[outline].get_or_insert_with(|| whole.outlines[outline].clone());
                steps[index] = Some((outline, line));
            }
            _ => {}
        }
    }
    if let Some(&used) = steps.iter().flatten().next() {
        left.steps = steps.into_iter().map(|step| step.unwrap_or(used)).collect();
        left.outlines = outlines.into_iter().map(Option::<Outline>::unwrap_or_default).collect();
    }
    Part { names, ..left }
}

impl Restorer<'_, '_> {
    pub fn cell(&mut self, saved: Cell, sort: char, ty: Type) -> Option<i64> {
        self.reader.cell(saved, sort, ty, self.vm.world, self.spawned)
    }

    pub fn binding(&mut self, unit: &str, key: &Row, kind: UnitKind) -> Option<(UnitId, Key)> {
        self.reader.binding(unit, key, kind, self.vm.world, self.spawned)
    }
}
