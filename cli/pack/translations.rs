//! Which translations the packs have, and which of their files a language takes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::Dir;
use plotwright_dsl::base::limits::FILE_BYTES;
use plotwright_dsl::translation::{FOLDER, are_akin, language_code, language_of};
use plotwright_dsl::{Code, Diagnostic, Pack, Severity, SourceFile};

use super::LoadError;
use super::files::{follow, is_ignored, is_named, portable};
use super::home::{Home, Kind, entries};
use super::loader::STD_FOLDER;
use super::requires::STD;
use super::text::{self, Cache, about_file};

/// The translations of the packs of one story, in load order. Only those that are wanted are ever read.
#[derive(Default)]
pub(super) struct Shelves(Vec<Shelf>);

struct Shelf {
    home: Home,
    /// Each file's language and path within the pack.
    files: Vec<(String, PathBuf)>,
}

impl Shelves {
    /// Looks into each pack. With `built_in`, the built-in `std` comes before them.
    pub fn of<'a>(homes: impl Iterator<Item = &'a Home>, built_in: bool) -> Self {
        static BUILT_IN: LazyLock<Home> = LazyLock::new(|| {
            let files = STD_FOLDER.get_dir(FOLDER).into_iter().flat_map(Dir::files);
            Home::memory(
                Path::new(STD),
                files.map(|file| (file.path().into(), file.contents().into())).collect(),
            )
        });
        Self(built_in.then(|| BUILT_IN.clone()).into_iter().chain(homes.cloned()).map(Shelf::of).collect())
    }

    /// The languages of the packs that pass a test, by their place in load order.
    pub fn languages(&self, counts: impl Fn(usize) -> bool) -> BTreeSet<String> {
        let shelves = self.0.iter().enumerate().filter(|&(index, _)| counts(index));
        shelves.flat_map(|(_, shelf)| shelf.files.iter().map(|(language, _)| language.clone())).collect()
    }

    /// The files of every language that are on disk and can be read.
    pub fn all(&self, cache: &mut Cache) -> Vec<SourceFile> {
        let shelves = self.0.iter().filter(|shelf| shelf.home.real().is_some());
        let names = shelves.flat_map(|shelf| shelf.files.iter().map(move |(_, name)| (shelf, name)));
        names.filter_map(|(shelf, name)| shelf.read(name, cache).ok()).collect()
    }

    /// Gives each pack its files for a language, in place of any that it has. Returns warnings for those that cannot be read.
    pub fn fill(&self, packs: &mut [Pack], language: &str, cache: &mut Cache) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (pack, shelf) in packs.iter_mut().zip(&self.0) {
            pack.translations.clear();
            for name in shelf.files_for(language, pack) {
                match shelf.read(name, cache) {
                    Ok(file) => pack.translations.push(file),
                    Err(LoadError::Content(mistakes)) => warnings.extend(mistakes),
                    Err(LoadError::Unavailable(why)) => warnings.push(about_file(
                        shelf.home.show(name),
                        why,
                        "until it can be read, it is left out",
                    )),
                }
            }
        }
        let warning =
            |mistake| Diagnostic { code: Code::Translation, severity: Severity::Warning, ..mistake };
        warnings.into_iter().map(warning).collect()
    }
}

impl Shelf {
    fn of(home: Home) -> Self {
        let mut names = match &home.kind {
            Kind::Lone(_) => Vec::new(),
            Kind::Memory(files) => files.iter().map(|(name, _)| name.clone()).collect(),
            Kind::Folder(root) => {
                let within = |folder: &PathBuf| {
                    let found = entries(&root.join(folder)).unwrap_or_default();
                    found.iter().map(|entry| folder.join(entry.file_name())).collect::<Vec<_>>()
                };
                let folders = within(&PathBuf::new()).into_iter().filter(|name| is_named(name, FOLDER));
                let outer: Vec<_> = folders.flat_map(|folder| within(&folder)).collect();
                outer.iter().flat_map(within).chain(outer.iter().cloned()).collect()
            }
        };
        names.retain(|name: &PathBuf| !name.iter().any(is_ignored));
        let mut files: Vec<_> =
            names.into_iter().filter_map(|name| Some((language_of(&portable(&name))?, name))).collect();
        files.sort();
        Self { home, files }
    }

    /// The files that serve for a language, the more general first: for `es-MX`, those of `es` and then its own. With
    /// neither, and unless the pack is written in it, another form of the language will do.
    fn files_for(&self, wanted: &str, pack: &Pack) -> Vec<&Path> {
        let covers = |language: &str| {
            wanted.strip_prefix(language).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        let mut languages = self.files.iter().map(|(language, _)| language.as_str());
        let is_served = languages.clone().any(covers) || are_akin(written_in(pack), wanted);
        let nearest = languages.find(|language| are_akin(language, wanted)).filter(|_| !is_served);
        let files =
            self.files.iter().filter(|(language, _)| covers(language) || Some(language.as_str()) == nearest);
        files.map(|(_, name)| name.as_path()).collect()
    }

    fn read(&self, name: &Path, cache: &mut Cache) -> Result<SourceFile, LoadError> {
        let shown = self.home.show(name);
        match &self.home.kind {
            Kind::Folder(root) | Kind::Lone(root) => {
                cache.read(&follow(&self.home, root, name, &root.join(name))?, shown, portable(name))
            }
            Kind::Memory(files) => {
                let bytes = files.iter().find(|(own, _)| own == name).map_or(&[][..], |(_, bytes)| bytes);
                text::decode(bytes, shown, portable(name), FILE_BYTES)
            }
        }
    }
}

/// Whether a path within a pack lies among its translations, and so is no part of its own story.
pub(super) fn is_translation(name: &Path) -> bool {
    name.iter().next().is_some_and(|folder| folder.eq_ignore_ascii_case(FOLDER))
}

/// A pack is taken to be in English unless it says otherwise.
pub(super) fn written_in(pack: &Pack) -> &str {
    pack.language.as_deref().unwrap_or("en")
}

/// The language to play in: the one that is asked for, if the story has it, or with none the main pack's own.
pub(super) fn choose(
    asked: Option<&str>,
    main: &Pack,
    translated: &BTreeSet<String>,
) -> Result<String, LoadError> {
    let own = written_in(main);
    let is_there =
        |code: &String| are_akin(code, own) || translated.iter().any(|other| are_akin(code, other));
    language_code(asked.unwrap_or(own)).filter(is_there).ok_or_else(|| {
        let others = Vec::from_iter(translated.iter().map(|code| format!("`{code}`"))).join(", ");
        let others = if others.is_empty() { others } else { format!("; it is translated into {others}") };
        let (name, code) = (&main.name, asked.unwrap_or(own));
        LoadError::Unavailable(format!(
            "`{name}` is written in `{own}`, and cannot be played in `{code}`{others}"
        ))
    })
}
