//! Noticing that a pack's files have changed.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{
    Config, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher,
};

use super::LoadError;
use super::files::{is_ignored, is_pack_file};

/// An editor's save is several writes and renames; it is taken to be over after this much quiet.
const QUIET: Duration = Duration::from_millis(30);
/// Files that never stop changing still get their reload after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// How changes are noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WatchMode {
    /// Through the system's file events.
    Events,
    /// By looking five times a second, for file systems without events: network shares, some containers.
    Poll,
}

/// Tells when a [`Loader`](crate::Loader)'s files may have changed. It can be sent to another thread.
pub struct Changes {
    signals: Receiver<Instant>,
    /// When the first and the latest change came that have not been told yet.
    burst: Option<(Instant, Instant)>,
}

impl Changes {
    /// Whether files have changed and then settled since this was last true. It never waits, so a game can ask
    /// every frame.
    pub fn arrived(&mut self) -> bool {
        while let Ok(time) = self.signals.try_recv() {
            self.record(time);
        }
        let settled = self.due().is_some_and(|due| due <= Instant::now());
        self.burst.take_if(|_| settled).is_some()
    }

    /// Waits until files have changed and settled. Gives false once the loader has been dropped.
    pub fn wait(&mut self) -> bool {
        while !self.arrived() {
            let patience =
                self.due().map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            match self.signals.recv_timeout(patience) {
                Ok(time) => self.record(time),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return false,
            }
        }
        true
    }

    fn record(&mut self, time: Instant) {
        self.burst = Some((self.burst.map_or(time, |(first, _)| first), time));
    }

    fn due(&self) -> Option<Instant> {
        self.burst.map(|(first, latest)| (latest + QUIET).min(first + LONGEST_WAIT))
    }
}

/// The loader's end: it says which folders and files matter.
pub(crate) struct Watch {
    watcher: Box<dyn Watcher + Send>,
    roots: Arc<Mutex<Roots>>,
    signals: SyncSender<Instant>,
}

/// The packs' folders, and lone stories.
#[derive(Default)]
struct Roots {
    all: HashSet<PathBuf>,
    /// Those that have been removed or replaced, which ends the system's watch on them.
    replaced: BTreeSet<PathBuf>,
}

impl Watch {
    pub fn new(mode: WatchMode) -> Result<(Self, Changes), LoadError> {
        let (signals, receiver) = mpsc::sync_channel(1024);
        let roots = Arc::<Mutex<Roots>>::default();
        let handler = {
            let (roots, signals) = (roots.clone(), signals.clone());
            move |event: notify::Result<Event>| {
                if event.is_ok_and(|event| matters(&event, &mut lock(&roots))) {
                    // A full channel has signals enough.
                    let _ = signals.try_send(Instant::now());
                }
            }
        };
        // Plain reads are left out, or each reload would bring on the next.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let watcher: Box<dyn Watcher + Send> = match mode {
            WatchMode::Events => Box::new(RecommendedWatcher::new(handler, config).map_err(unwatchable)?),
            WatchMode::Poll => Box::new(
                PollWatcher::new(handler, config.with_poll_interval(POLL_INTERVAL)).map_err(unwatchable)?,
            ),
        };
        Ok((Self { watcher, roots, signals }, Changes { signals: receiver, burst: None }))
    }

    /// Watches a folder or file, unless it is watched already or is not there.
    pub fn add(&mut self, path: &Path) -> Result<(), LoadError> {
        let Ok(path) = fs::canonicalize(path) else { return Ok(()) };
        if lock(&self.roots).all.contains(&path) {
            return Ok(());
        }
        // Only the folder above sees a file saved by renaming, or a whole pack swapped for another.
        let covered = |folder: &Path| folder.ancestors().any(|above| lock(&self.roots).all.contains(above));
        if let Some(parent) = path.parent().filter(|parent| !covered(parent)) {
            let watched = self.watcher.watch(parent, RecursiveMode::NonRecursive);
            watched.or_else(|error| if path.is_dir() { Ok(()) } else { Err(unwatchable(error)) })?;
        }
        lock(&self.roots).all.insert(path.clone());
        if path.is_dir() { self.watch_folder(&path) } else { Ok(()) }
    }

    /// Watches afresh each folder that has been replaced.
    pub fn renew(&mut self) -> Result<(), LoadError> {
        let folders: Vec<_> = lock(&self.roots).replaced.extract_if(.., |path| path.is_dir()).collect();
        folders.iter().try_for_each(|path| self.watch_folder(path))
    }

    fn watch_folder(&mut self, path: &Path) -> Result<(), LoadError> {
        self.watcher.watch(path, RecursiveMode::Recursive).map_err(unwatchable)
    }

    /// Tells of a change without waiting for one.
    pub fn raise(&self) {
        let _ = self.signals.try_send(Instant::now());
    }
}

/// Whether an event could change what loading reads. Marks the roots that it replaces.
fn matters(event: &Event, roots: &mut Roots) -> bool {
    // What is made, removed or renamed may be a folder of stories, whatever its name.
    let moves = !matches!(event.kind, EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_)));
    let mut matters = event.need_rescan();
    for path in &event.paths {
        let is_root = roots.all.contains(path);
        roots.replaced.extend((moves && is_root).then(|| path.clone()));
        let above = path.ancestors().filter(|&above| roots.all.contains(above));
        let mut within = above.filter_map(|root| path.strip_prefix(root).ok());
        matters |=
            (moves || is_root || is_pack_file(path)) && within.any(|within| !within.iter().any(is_ignored));
    }
    matters
}

fn lock(roots: &Mutex<Roots>) -> MutexGuard<'_, Roots> {
    roots.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unwatchable(error: notify::Error) -> LoadError {
    LoadError::Unavailable(format!("cannot watch for changes: {error}"))
}
