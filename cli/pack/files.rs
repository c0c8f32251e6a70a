//! Which files belong to a pack.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use plotwright_dsl::SourceFile;
use plotwright_dsl::base::limits::FILE_BYTES;
use plotwright_dsl::base::{Names, name_order};
use unicode_normalization::UnicodeNormalization;

use super::home::{Home, Kind, entries, manifest_in};
use super::manifest::MANIFEST;
use super::text::{self, Cache, about_file};
use super::translations::is_translation;
use super::{LoadError, Mistakes};

/// The most text that one pack's stories, scripts and Tiled files may hold together.
const MAX_PACK_BYTES: usize = 64 << 20;

/// Reads a pack's stories, scripts and Tiled files, in an order that is the same on every file system.
pub(super) fn read(home: &Home, cache: &mut Cache) -> Result<Vec<SourceFile>, LoadError> {
    let (files, mistakes) = read_all(home, cache)?;
    mistakes.finish().map(|()| files)
}

/// The same, with those that can be read beside the mistakes of those that cannot.
pub(super) fn read_all(home: &Home, cache: &mut Cache) -> Result<(Vec<SourceFile>, Mistakes), LoadError> {
    let mut reader = Reader { home, files: Vec::new(), bytes: 0, mistakes: Mistakes::default() };
    match &home.kind {
        Kind::Lone(real) => {
            let name = Path::new(home.shown.file_name().unwrap_or_default());
            reader.add(cache.read(real, home.show(name), portable(name)))?;
        }
        Kind::Folder(root) => reader.walk(root, cache)?,
        Kind::Memory(files) => {
            for (name, bytes) in files.iter() {
                if is_text(name) && !is_translation(name) && !name.iter().any(is_ignored) {
                    reader.add(text::decode(bytes, home.show(name), portable(name), FILE_BYTES))?;
                }
            }
        }
    }
    let Reader { mut files, mistakes, .. } = reader;
    files.sort_by(|a, b| name_order(&Names::fold(&a.name), &Names::fold(&b.name)).then(a.name.cmp(&b.name)));
    Ok((files, mistakes))
}

/// The story files that a path stands for, in order of path: itself if it is one, or else all that are below it.
/// Links within a folder are not followed, as they may lead to what is not the folder's own.
pub fn story_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let root = match path.is_dir() {
        true => path.to_owned(),
        false => Home::at(path)?.shown,
    };
    let (mut files, mut waiting) = (Vec::new(), vec![root]);
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            let entries = entries(&path).map_err(|error| LoadError::unreadable(&path, &error))?;
            waiting.extend(entries.iter().rev().map(fs::DirEntry::path).filter(|path| !path.is_symlink()));
        } else if has_extension(&path, "story") {
            files.push(path.strip_prefix(".").unwrap_or(&path).into());
        }
    }
    if files.is_empty() {
        return Err(LoadError::Unavailable(format!("{} holds no .story file", path.display())));
    }
    Ok(files)
}

struct Reader<'a> {
    home: &'a Home,
    files: Vec<SourceFile>,
    bytes: usize,
    mistakes: Mistakes,
}

impl Reader<'_> {
    fn add(&mut self, file: Result<SourceFile, LoadError>) -> Result<(), LoadError> {
        let Some(file) = self.mistakes.note(file)? else { return Ok(()) };
        self.bytes += file.text().len();
        if self.bytes > MAX_PACK_BYTES {
            let message = format!("this file takes its pack past the limit of {} MiB", MAX_PACK_BYTES >> 20);
            return Err(about_file(file.path, message, "move part of the pack into a mod").into());
        }
        self.files.push(file);
        Ok(())
    }

    /// Reads each real file below `root` once. Links are followed last, so a file keeps its own name
    /// where it has one, and a link back to a folder that has been read leads nowhere new.
    fn walk(&mut self, root: &Path, cache: &mut Cache) -> Result<(), LoadError> {
        let mut seen = HashSet::new();
        let mut waiting = VecDeque::from([(PathBuf::new(), root.to_owned(), true)]);
        for draft in cache.drafts.keys().filter(|draft| !draft.exists() && super::pack_of(draft) == root) {
            let name = draft.strip_prefix(root).unwrap_or(draft);
            if is_source(name) && !is_translation(name) && !name.iter().any(is_ignored) {
                waiting.push_back((name.into(), draft.clone(), false));
            }
        }
        while let Some((name, real, is_folder)) = waiting.pop_front() {
            if !seen.insert(real.clone()) {
                continue;
            }
            if !is_folder {
                self.add(cache.read(&real, self.home.show(&name), portable(&name)))?;
                continue;
            }
            // A folder with a manifest of its own is another pack, such as a mod kept inside its base.
            if real != root && manifest_in(&real).is_some() {
                continue;
            }
            let unreadable = |error| LoadError::unreadable(&self.home.shown.join(&name), &error);
            for entry in entries(&real).map_err(unreadable)? {
                let (name, path) = (name.join(entry.file_name()), entry.path());
                let kind = entry.file_type().map_err(unreadable)?;
                let is_folder = kind.is_dir() || kind.is_symlink() && path.is_dir();
                if !is_folder && !is_text(&name) || is_translation(&name) {
                    continue;
                }
                if !kind.is_symlink() {
                    waiting.push_front((name, path, is_folder));
                } else if let Some(real) = self.mistakes.note(follow(self.home, root, &name, &path))? {
                    waiting.push_back((name, real, is_folder));
                }
            }
        }
        Ok(())
    }
}

/// The real path of a pack's file or folder, which must lie within the pack.
pub(super) fn follow(home: &Home, root: &Path, name: &Path, path: &Path) -> Result<PathBuf, LoadError> {
    let refuse = |message: &str, help: &str| Err(about_file(home.show(name), message, help).into());
    match fs::canonicalize(path) {
        Ok(real) if real.starts_with(root) => Ok(real),
        Ok(_) => refuse(
            "this is a link that leads out of its pack",
            "a pack reads only its own folder: copy what the link points to, or make that a pack and require it",
        ),
        Err(_) => {
            refuse("this is a link that leads nowhere, or round in a circle", "mend or remove the link")
        }
    }
}

/// Whether packs ignore a file or folder: hidden ones, and editors' locks, backups and autosaves.
pub fn is_ignored(name: &OsStr) -> bool {
    matches!(name.as_encoded_bytes(), [b'.' | b'~', ..] | [.., b'~'] | [b'#', .., b'#'])
}

/// Whether loading reads a file of this name.
pub fn is_pack_file(path: &Path) -> bool {
    is_text(path) || is_named(path, MANIFEST) || has_extension(path, "po")
}

fn is_text(path: &Path) -> bool {
    is_source(path) || super::maps::is_tiled(path)
}

pub(super) fn is_source(path: &Path) -> bool {
    has_extension(path, "story") || has_extension(path, "rhai")
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub(super) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

/// A path within a pack as every system spells it: with `/`, and with accents composed.
pub(super) fn portable(name: &Path) -> String {
    let parts: Vec<_> = name.iter().map(OsStr::to_string_lossy).collect();
    parts.join("/").nfc().collect()
}
