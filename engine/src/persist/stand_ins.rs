//! A thread that is restored with something missing goes on as a *stand-in*, and its original is carried along.
//!
//! Once the original fits again it takes its place back, unless the stand-in has moved: nothing may happen twice.

use std::collections::BTreeSet;
use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::base::stable_hash;
use rustc_hash::FxHashMap;

use super::format::{Owner, Part, Run, Snapshot};
use super::names::Writer;
use super::restore::Restorer;
use crate::world::World;

/// What is done with a saved thread.
#[derive(Clone, Copy)]
pub enum Fate {
    Restore,
    /// It takes the place of its stand-in, which last had this turn.
    Resume(u32),
    Carry,
    Drop,
}

/// Whose a thread is: an owner, a unit and a key. The running thread's is `None`.
type Post = Option<(Owner, Arc<str>, String)>;

/// The fates of all of a snapshot's threads.
pub struct Fates<'s> {
    snapshot: &'s Snapshot,
    /// By part, the state last, and then by thread.
    fates: Vec<Vec<Fate>>,
    /// The thread that is to be restored to each post, as far as that is decided: its part, and its place in that.
    holders: FxHashMap<Post, (usize, usize)>,
    pub notes: BTreeSet<String>,
}

impl<'s> Fates<'s> {
    /// As they are if no original fits.
    pub fn new(snapshot: &'s Snapshot) -> Self {
        let (Snapshot { carried, state, .. }, mut holders) = (snapshot, FxHashMap::default());
        if carried.iter().flat_map(|part| &part.runs).any(|run| run.stand_in.is_some()) {
            holders.extend(
                state.runs.iter().enumerate().map(|(at, run)| (post(run, state), (carried.len(), at))),
            );
        }
        let fate = |run: &Run| if run.stand_in.is_some() { Fate::Carry } else { Fate::Restore };
        let parts = carried.iter().map(|part| &**part).chain([state]);
        let fates = parts.map(|part| part.runs.iter().map(fate).collect()).collect();
        Self { snapshot, fates, holders, notes: BTreeSet::new() }
    }

    /// Tries the originals of a carried part. The latest part comes first, as one may be the stand-in for an earlier one.
    pub fn decide(&mut self, index: usize, trial: &mut Restorer) {
        let (snapshot, part) = (self.snapshot, trial.reader.part);
        for (at, run) in part.runs.iter().enumerate() {
            if run.stand_in.is_none() || !trial.fits(run) {
                continue;
            }
            let holder = self.holders.get(&post(run, part)).copied();
            let held = holder.map(|(index, at)| {
                let part = snapshot.carried.get(index).map_or(&snapshot.state, |part| part);
                (&part.runs[at], part)
            });
            if run.stand_in != Some(mark(run.owner, held, snapshot.clock.turn)) {
                self.fates[index][at] = Fate::Drop;
                self.notes.insert(format!(
                    "`{}` has gone on without something that is now back, and stays where it has got to",
                    run.unit
                ));
                continue;
            }
            let replaced =
                holder.map(|(index, at)| std::mem::replace(&mut self.fates[index][at], Fate::Drop));
            self.fates[index][at] = match replaced {
                Some(Fate::Resume(turn)) => Fate::Resume(turn),
                _ => Fate::Resume(held.map_or(run.turn, |(held, _)| held.turn)),
            };
            self.holders.insert(post(run, part), (index, at));
        }
    }

    pub fn of(&self, part: usize) -> &[Fate] {
        &self.fates[part]
    }
}

/// Marks each of a part's originals with how its stand-in stands in a world that has just been restored.
pub fn with_stand_ins(mut originals: Vec<Run>, part: &Part, world: &World, program: &Program) -> Vec<Run> {
    if !originals.is_empty() {
        let mut writer = Writer::new(world, program);
        writer.runs();
        let now = &writer.part;
        let holders: FxHashMap<_, _> = now.runs.iter().map(|run| (post(run, now), (run, now))).collect();
        for run in &mut originals {
            run.stand_in = Some(mark(run.owner, holders.get(&post(run, part)).copied(), world.context.turn));
        }
    }
    originals
}

fn post(run: &Run, part: &Part) -> Post {
    let key = run.key.0.chars().zip(&run.key.1).filter_map(|(sort, &cell)| Some((sort, cell?)));
    (!run.running).then(|| (run.owner, run.unit.clone(), spelt(key, part)))
}

/// A number that tells how the thread at a post stands, if there is one.
fn mark(owner: Owner, held: Option<(&Run, &Part)>, turn: u32) -> u64 {
    let Some((run, part)) = held else {
        // A plot that is over stays so, but a goal starts again in any turn.
        return if owner == Owner::Plot { 0 } else { turn.into() };
    };
    let progress = run.frames.iter().map(|frame| {
        let passes: Vec<_> = frame.loops.iter().map(|pass| pass.left).collect();
        (frame.phase, passes, frame.plan.as_ref().map(|plan| plan.waits))
    });
    let whole = (&run.unit, progress.collect::<Vec<_>>(), spelt(run.values(), part));
    stable_hash(&serde_json::to_string(&whole).unwrap_or_default())
}

/// Some values, in words that do not depend on a part's tables.
fn spelt(values: impl Iterator<Item = (char, i64)>, part: &Part) -> String {
    let word = |(sort, value): (char, i64)| match (part.name(sort, value), part.steps.get(value as usize)) {
        (Some(name), _) => format!("{name}\n"),
        (_, Some(&(outline, line))) if sort == 's' => format!("{} {line}\n", part.outlines[outline].unit),
        _ => format!("{value}\n"),
    };
    values.map(word).collect()
}
