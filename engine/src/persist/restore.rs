//! Makes a world from a snapshot, in whatever the story has become since.

use std::collections::BTreeSet;
use std::sync::Arc;

use plotwright_dsl::ir::{Type, UnitId, UnitKind};

use super::format::{Cell, Outline, Part, Row, Run, Snapshot};
use super::memories::Memories;
use super::names::{Reader, SpawnedIds, unqualified};
use super::spawned::{self, respawn};
use super::stand_ins::{Fates, with_stand_ins};
use super::tables::heading;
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
    /// The threads that have been restored with something missing, as they were saved.
    pub originals: Vec<Run>,
    /// Whether something is missing from the thread in hand.
    pub is_lacking: bool,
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

    let parts = snapshot.carried.iter().map(|part| &**part).chain([&snapshot.state]);
    let mut parts: Vec<_> = parts.map(|part| (Reader::new(part, program), Part::default())).collect();
    // Any part's cells may be about any part's spawned entities, so those come first.
    let spawned = respawn(&mut vm, &mut parts);
    let mut fates = Fates::new(snapshot);
    if edited {
        for (index, part) in snapshot.carried.iter().enumerate().rev() {
            let trial = (Reader::new(part, program), Part::default());
            fates.decide(index, &mut Restorer::new(&mut vm, trial, &spawned, true));
        }
    }
    let (mut notes, mut memories, mut leavings) = (BTreeSet::new(), Memories::default(), Vec::new());
    for (index, own) in parts.into_iter().enumerate() {
        let (part, carried) = (own.0.part, index < snapshot.carried.len());
        let mut restorer = Restorer::new(&mut vm, own, &spawned, carried);
        let moments = snapshot.clock.minds.filter(|_| edited && !carried);
        let partings = moments.map(|moments| restorer.partings(moments)).unwrap_or_default();
        let (minds, cells): (Vec<_>, Vec<_>) =
            part.columns.iter().partition(|column| heading(column).is_some());
        cells.into_iter().for_each(|column| restorer.column(column));
        restorer.minds(minds.into_iter().chain(&partings), &mut memories);
        if !carried {
            let [story_dice, wording, answers] = snapshot.dice.clone();
            (restorer.vm.world.context.dice, restorer.vm.world.answers) = ([story_dice, wording], answers);
        }
        part.runs.iter().zip(fates.of(index)).for_each(|(run, &fate)| restorer.run(run, fate));
        if !carried {
            restorer.clock(&snapshot.clock, edited);
            if !partings.is_empty() {
                // They have taken up the next moment.
                restorer.vm.world.store.minds.tick();
            }
            notes = spawned::notes(&restorer.left).chain(restorer.notes).collect();
        }
        let (left, originals) = (restorer.left, restorer.originals);
        vm.world.store.roster.absent += left.spawned.len() as u64;
        leavings.push((left, originals, part));
    }
    notes.append(&mut fates.notes);
    for (mut left, originals, part) in leavings {
        left.runs.extend(with_stand_ins(originals, part, vm.world, program));
        vm.world.carried.extend((!left.is_empty()).then(|| Arc::new(with_tables(left, part))));
    }
    memories.restore(&mut vm.world.store.minds, program);
    if edited {
        vm.place_all();
        vm.look();
    }
    vm.commit();

    let more = notes.len().checked_sub(NOTES + 1).map(|more| format!("and {} more", more + 1));
    (world, out, notes.into_iter().take(NOTES).map(unqualified).chain(more).collect())
}

/// Gives what is left of a part those entries of the part's tables that it points at. The rest are left blank.
fn with_tables(mut left: Part, whole: &Part) -> Part {
    let (mut names, mut outlines) =
        (vec![Arc::from(""); whole.names.len()], vec![None; whole.outlines.len()]);
    let mut steps = vec![None; whole.steps.len()];
    for (sort, value) in left.values() {
        let index = value as usize;
        match (sort, whole.name(sort, value), whole.steps.get(index)) {
            (_, Some(name), _) => names[index] = name.clone(),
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

impl<'r, 'a> Restorer<'r, 'a> {
    fn new(
        vm: &'r mut Vm<'a>,
        (reader, left): (Reader<'r>, Part),
        spawned: &'r SpawnedIds,
        carried: bool,
    ) -> Self {
        let (originals, is_lacking, notes) = Default::default();
        Self { vm, reader, spawned, carried, left, originals, is_lacking, notes }
    }

    pub fn cell(&mut self, saved: Cell, sort: char, ty: Type) -> Option<i64> {
        self.reader.cell(saved, sort, ty, self.vm.world, self.spawned)
    }

    pub fn binding(&mut self, unit: &str, key: &Row, kind: UnitKind) -> Option<(UnitId, Key)> {
        self.reader.binding(unit, key, kind, self.vm.world, self.spawned)
    }
}
