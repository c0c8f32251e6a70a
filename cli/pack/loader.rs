//! Loading a pack with its mods, and loading it again as its files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use plotwright_dsl::{Compiler, Diagnostic, Pack, SourceFile};
use plotwright_engine::Story;

use super::files::{self, is_source};
use super::home::{self, Home};
use super::maps::Maps;
use super::requires::{self, Member, STD};
use super::text::Cache;
use super::translations::{self, Shelves};
use super::watch::{Changes, Watch, WatchMode};
use super::{LoadError, Mistakes, salvage};

/// Loads a pack, the mods named for it and whatever those require.
///
/// Keep one for as long as the story is played: it rereads and recompiles only what has changed.
pub struct Loader {
    main: Main,
    mods: Vec<PathBuf>,
    pub(super) language: Option<String>,
    /// Whether that language need have no translation yet.
    is_new: bool,
    pub(super) shelves: Shelves,
    pub(super) cache: Cache,
    maps: Maps,
    pub(super) compiler: Compiler,
    watch: Option<Watch>,
    /// What the last load read, to tell an edit from a file that was only touched.
    last_read: Option<Result<Reading, LoadError>>,
    packs: Vec<PackInfo>,
}

enum Main {
    Path(PathBuf),
    Memory(Home),
}

/// One of the packs that a story was loaded from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackInfo {
    /// The name in its manifest, or a lone story's file name without `.story`.
    pub name: String,
    /// Its folder or file.
    pub path: PathBuf,
    /// Whether it was given to the loader, as against found because another pack requires it.
    pub named: bool,
}

impl Loader {
    /// A loader for a pack folder or a lone `.story` file. Nothing is read until [`load`](Self::load).
    pub fn new(pack: impl AsRef<Path>) -> Self {
        Self::of(Main::Path(pack.as_ref().into()))
    }

    /// A loader for a pack that is built into a program or unpacked from an archive.
    ///
    /// `files` are paths within the pack, `pack.yaml` among them, with their bytes. Diagnostics show them
    /// as lying in `folder`.
    pub fn from_files<P: AsRef<Path>, B: Into<Vec<u8>>>(
        folder: impl AsRef<Path>,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.as_ref().to_owned(), bytes.into()));
        Self::of(Main::Memory(Home::memory(folder.as_ref(), files.collect())))
    }

    fn of(main: Main) -> Self {
        Self {
            main,
            mods: Vec::new(),
            language: None,
            is_new: false,
            shelves: Shelves::default(),
            cache: Cache::default(),
            maps: Maps::default(),
            compiler: Compiler::new(),
            watch: None,
            last_read: None,
            packs: Vec::new(),
        }
    }

    /// Adds a mod: a pack folder, a lone `.story` file, or a folder of those.
    #[must_use]
    pub fn with_mod(mut self, dir: impl AsRef<Path>) -> Self {
        self.mods.push(dir.as_ref().into());
        self
    }

    /// Asks for the story in a language, by a code such as `en`. Loading fails unless the pack is written in it,
    /// or it or one of its mods is translated into it.
    #[must_use]
    pub fn with_language(mut self, code: impl Into<String>) -> Self {
        self.language = Some(code.into());
        self
    }

    /// As [`with_language`](Self::with_language), but the packs need have no translation into it yet.
    #[must_use]
    pub fn with_new_language(self, code: impl Into<String>) -> Self {
        Self { is_new: true, ..self.with_language(code) }
    }

    /// Loads the story in another language, and keeps to that from now on. If it fails, the language stays as it was.
    ///
    /// Give the result to [`Session::reload`](crate::Session::reload) to go on in that language from the same place.
    pub fn load_in(&mut self, code: &str) -> Result<Story, LoadError> {
        let before = (self.language.replace(code.into()), self.last_read.take());
        self.load().inspect_err(|_| (self.language, self.last_read) = before)
    }

    /// The codes of the languages that the last load found: the pack's own, and then its and its mods' translations.
    pub fn languages(&self) -> Vec<String> {
        let Some(Ok(Reading { packs, main, .. })) = &self.last_read else { return Vec::new() };
        let own = packs.iter().rfind(|pack| pack.name == *main).map_or("en", translations::written_in);
        let translated = self.translated(|pack| pack.name != STD || *main == STD);
        [own.into()].into_iter().chain(translated.into_iter().filter(|code| code != own)).collect()
    }

    /// The languages that the last load found files for, in those of its packs that pass a test.
    pub(super) fn translated(&self, counts: impl Fn(&PackInfo) -> bool) -> BTreeSet<String> {
        let built_in = usize::from(self.packs.iter().all(|pack| pack.name != STD));
        self.shelves.languages(|index| {
            index.checked_sub(built_in).and_then(|at| self.packs.get(at)).is_some_and(&counts)
        })
    }

    /// Reads and compiles the packs as they are now.
    pub fn load(&mut self) -> Result<Story, LoadError> {
        let reading = self.read();
        self.compile(reading)
    }

    /// As [`load`](Self::load), but gives `None` if the packs read just as they did the last time.
    pub fn reload(&mut self) -> Result<Option<Story>, LoadError> {
        let reading = self.read();
        if self.last_read.as_ref() == Some(&reading) {
            return Ok(None);
        }
        self.compile(reading).map(Some)
    }

    /// Watches the packs' files from now on, those of packs that an edit brings in included.
    ///
    /// Call [`reload`](Self::reload) whenever the result tells of a change.
    pub fn watch(&mut self, mode: WatchMode) -> Result<Changes, LoadError> {
        let (mut watch, changes) = Watch::new(mode)?;
        let main = match &self.main {
            Main::Path(path) => Some(path),
            Main::Memory(_) => None,
        };
        let loaded = self.packs.iter().filter(|pack| !pack.named).map(|pack| &pack.path);
        for path in main.into_iter().chain(&self.mods).chain(loaded) {
            watch.add(path)?;
        }
        if self.last_read.is_some() {
            // An edit between the last load and now would otherwise go unseen.
            watch.raise();
        }
        self.watch = Some(watch);
        Ok(changes)
    }

    /// The packs of the last load that got as far as their files, in load order, without the built-in `std`.
    pub fn packs(&self) -> &[PackInfo] {
        &self.packs
    }

    /// If the last load did not get as far as compiling, the errors that it would have found there.
    pub(super) fn hidden_errors(&self) -> Vec<Diagnostic> {
        match (&self.last_read, self.homes()) {
            (Some(Err(_)), Ok((main, mods))) => salvage::errors(main, mods, self.cache.forgiving()),
            _ => Vec::new(),
        }
    }

    /// Where the main pack and the mods that were named lie.
    fn homes(&self) -> Result<(Home, Vec<Home>), LoadError> {
        let main = match &self.main {
            Main::Path(path) if self.cache.drafts.contains_key(path) => {
                Home { shown: path.clone(), kind: home::Kind::Lone(path.clone()) }
            }
            Main::Path(path) => Home::at(path)?,
            Main::Memory(home) => home.clone(),
        };
        let mut mods = Vec::new();
        for folder in &self.mods {
            for path in home::find_packs(folder)? {
                mods.push(Home::at(&path)?);
            }
        }
        Ok((main, mods))
    }

    pub(super) fn read(&mut self) -> Result<Reading, LoadError> {
        if let Some(watch) = &mut self.watch {
            watch.renew()?;
        }
        let (main, mods) = self.homes()?;
        let (members, main) = requires::gather(main, mods)?;
        if let Some(watch) = &mut self.watch {
            members.iter().filter_map(|member| member.home.real()).try_for_each(|path| watch.add(path))?;
        }

        let mut packs = Vec::new();
        if members.named(STD).is_none() {
            packs.push(std_pack());
        }
        let mut mistakes = Mistakes::default();
        for member in members.iter() {
            let mut files = mistakes.note(files::read(&member.home, &mut self.cache))?.unwrap_or_default();
            let maps = self.maps.take(&member.manifest.name, &mut files);
            packs.push(Pack { maps, ..member.pack(files, &members) });
        }
        let first = packs.len() - members.len();
        self.shelves = Shelves::of(members.iter().map(|member| &member.home), first > 0);
        let mut translated = self.shelves.languages(|index| index > 0 || index == first + main);
        translated.extend(self.language.clone().filter(|_| self.is_new));
        let language = translations::choose(self.language.as_deref(), &packs[first + main], &translated)?;
        let unreadable = self.shelves.fill(&mut packs, &language, &mut self.cache);
        self.cache.drop_unread();
        self.packs = members.iter().map(Member::info).collect();
        mistakes.finish()?;
        let mut files = packs[packs.len() - members.len()..].iter().flat_map(|pack| &pack.files);
        if files.all(|file| file.is_script() || file.text().trim().is_empty()) {
            let path = members[main].home.shown.display();
            return Err(LoadError::Unavailable(format!("{path} is empty: it has no story text")));
        }
        Ok(Reading { packs, main: members[main].manifest.name.clone(), unreadable })
    }

    fn compile(&mut self, reading: Result<Reading, LoadError>) -> Result<Story, LoadError> {
        let reading = self.last_read.insert(reading).as_ref().map_err(LoadError::clone)?;
        reading.compile(&mut self.compiler).map_err(LoadError::Content)
    }

    /// The story of the last load in another language, which leaves the loader as it is.
    pub fn story_in(&self, code: &str) -> Option<Story> {
        let Some(Ok(Reading { packs, main, .. })) = &self.last_read else { return None };
        let mut packs = packs.clone();
        let unreadable = self.shelves.fill(&mut packs, code, &mut Cache::default());
        Reading { packs, main: main.clone(), unreadable }.compile(&mut Compiler::new()).ok()
    }
}

impl Reading {
    fn compile(&self, compiler: &mut Compiler) -> Result<Story, Vec<Diagnostic>> {
        let mut program = compiler.compile(&self.packs, &self.main)?;
        program.translation.warnings.extend_from_slice(&self.unreadable);
        program.translation.damaged |= !self.unreadable.is_empty();
        Story::new(program)
    }
}

/// Everything that the compiler is given.
#[derive(PartialEq)]
pub(super) struct Reading {
    pub packs: Vec<Pack>,
    main: String,
    /// The files of the translation that are left out.
    unreadable: Vec<Diagnostic>,
}

/// Compiles one story text, with `std`, as a pack called `story`.
pub fn compile(text: &str) -> Result<Story, Vec<Diagnostic>> {
    let files = vec![SourceFile::new("story.story", "story.story", text)];
    let packs = [std_pack(), Pack { name: "story".into(), files, ..Pack::default() }];
    Compiler::new().compile(&packs, "story").and_then(Story::new)
}

pub(super) static STD_FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/content/std");

/// The pack that every story builds on.
pub(super) fn std_pack() -> Pack {
    static PACK: LazyLock<Pack> = LazyLock::new(|| {
        let files = STD_FOLDER.files().filter(|file| is_source(file.path())).filter_map(|file| {
            let name = file.path().to_str()?;
            Some(SourceFile::new(format!("{STD}/{name}"), name, file.contents_utf8()?))
        });
        Pack { name: STD.into(), files: files.collect(), ..Pack::default() }
    });
    PACK.clone()
}
