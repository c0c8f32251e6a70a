//! Saving, loading and reloading a session.

use super::history::History;
use super::{Error, Session, Status, Test, TestFailure};
use crate::persist::{Snapshot, capture, restore, sweep};
use crate::story::Story;
use crate::vm::Cache;
use crate::world::World;

impl Session {
    /// Whether the story can be saved or reloaded now: always, unless the last step returned [`Status::Running`] or an
    /// answer has been given since.
    pub fn is_at_rest(&self) -> bool {
        !self.paused && (self.out.shown.end == self.out.records.len() || self.history.stops == 0)
    }

    /// The whole state of the story, as bytes that this and every later release can load.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        self.check_at_rest()?;
        if self.world.question.asked.is_none() {
            return capture(&self.world, &self.story).encode().map_err(Error::Refused);
        }
        let mut world = self.world.clone();
        world.withdraw_question();
        capture(&world, &self.story).encode().map_err(Error::Refused)
    }

    /// Goes on from a save of this pack or of a mod of it, however they have been edited since. Returns notes on what could not be
    /// carried over. The next step asks again any menu that was waiting.
    pub fn load(&mut self, save: &[u8]) -> Result<Vec<String>, Error> {
        let snapshot = Snapshot::decode(save).map_err(Error::Refused)?;
        // A mod is played either as the pack or on top of its base, and the world is the same.
        let mut loaded = self.story.program().sources.packs.iter().skip(1).map(|pack| &pack.name);
        let builds_on_this =
            snapshot.bases.iter().chain([&snapshot.pack]).any(|pack| pack == self.story.name());
        if !builds_on_this && !loaded.any(|pack| *pack == snapshot.pack) {
            return Error::refused(format!(
                "this save is from the pack `{}`, not from `{}`",
                snapshot.pack,
                self.story.name()
            ));
        }
        let notes = self.restore(&snapshot, self.story.clone());
        self.history = History::new(self.history.kept);
        self.checkpoint(true);
        Ok(notes)
    }

    /// Goes on in an edited story, from the same place. Returns notes on what could not be carried over. The next step
    /// asks again any menu that was waiting, as it now reads.
    pub fn reload(&mut self, story: &Story) -> Result<Vec<String>, Error> {
        self.check_at_rest()?;
        let notes = self.migrate(story);
        self.checkpoint(true);
        Ok(notes)
    }

    pub(super) fn migrate(&mut self, story: &Story) -> Vec<String> {
        self.world.withdraw_question();
        self.restore(&capture(&self.world, &self.story), story.clone())
    }

    fn restore(&mut self, snapshot: &Snapshot, story: Story) -> Vec<String> {
        let (world, out, notes) = restore(snapshot, &story, self.externals());
        self.adopt(story, world);
        self.out = crate::output::Output { stats: self.out.stats, ..out };
        notes
    }

    /// Goes on in the same world without the removed entities that no longer matter. It must be between two turns.
    #[cold]
    pub(super) fn sweep_entities(&mut self) {
        let Some((snapshot, forgotten)) = sweep(&mut self.world, &self.story) else { return };
        let (mut world, ..) = restore(&snapshot, &self.story.clone(), self.externals());
        // Unlike a load, it goes on with all that the session has counted, queued, heard and been warned of.
        world.context.externals = self.world.context.externals.take();
        let old = std::mem::replace(&mut self.cache, Cache::new(&self.story.0, &mut world.store));
        let cache = &mut self.cache;
        (cache.queued, cache.trail, cache.idlers, cache.translating) =
            (old.queued, old.trail, old.idlers, old.translating);
        cache.idlers.renumber(&forgotten);
        self.world = world;
    }

    /// Takes up another world, and forgets all that followed from the last one.
    pub(super) fn adopt(&mut self, story: Story, mut world: World) {
        let (queued, trail) = (std::mem::take(&mut self.cache.queued), std::mem::take(&mut self.cache.trail));
        world.context.externals = Some(self.externals().carried_to(story.program()));
        self.cache = Cache::new(&story.0, &mut world.store);
        (self.cache.queued, self.cache.trail) = (queued, trail);
        (self.story, self.world, self.paused) = (story, world, false);
        self.out.clear();
    }

    fn check_at_rest(&self) -> Result<(), Error> {
        if self.is_at_rest() {
            Ok(())
        } else {
            Error::refused("the story is in the middle of a step: go on until it waits or a turn is over")
        }
    }
}

impl Test<'_> {
    /// Runs it twice with each seed, the second time saved and loaded at every turn and menu, and fails if the events
    /// differ.
    pub fn run_through_saves(&self) -> Result<(), TestFailure> {
        let note = |log: &mut Vec<String>, session: &Session| {
            log.extend(session.events().map(|event| format!("{event:?}")))
        };
        self.each_seed(|seed| {
            let (mut plain, mut saved) = (Vec::new(), Vec::new());
            self.run_once(seed, |session, _| {
                note(&mut plain, session);
                Ok(())
            })?;
            self.run_once(seed, |session, status| {
                note(&mut saved, session);
                let save = session.save().map_err(|why| why.to_string())?;
                let notes = session.load(&save).map_err(|why| why.to_string())?;
                if !notes.is_empty() || session.save().ok() != Some(save) {
                    return Err(format!("loading a save changed the state {notes:?}"));
                }
                if status == Status::Waiting {
                    session.step(u32::MAX);
                    saved.pop();
                    note(&mut saved, session);
                }
                Ok(())
            })?;
            match (0..plain.len().max(saved.len())).find(|&index| plain.get(index) != saved.get(index)) {
                Some(index) => {
                    let help =
                        format!("without saves: {:?}\nwith saves: {:?}", plain.get(index), saved.get(index));
                    Err(self.failure(None, "saving and loading changed what happens".into(), Some(help)))
                }
                None => Ok(()),
            }
        })
    }
}
