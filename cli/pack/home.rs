//! Where a pack lies, and how packs are told from other files and folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use plotwright_dsl::base::closest;

use super::LoadError;
use super::files::{has_extension, is_ignored, is_named};
use super::manifest::MANIFEST;

/// Where a pack lies.
#[derive(Clone, Debug)]
pub(super) struct Home {
    /// The path as it was given, which is how diagnostics show it.
    pub shown: PathBuf,
    pub kind: Kind,
}

/// What holds a pack. Paths here are real ones, with no links in them.
#[derive(Clone, Debug)]
pub(super) enum Kind {
    Folder(PathBuf),
    Lone(PathBuf),
    Memory(Arc<[(PathBuf, Vec<u8>)]>),
}

impl Home {
    /// The pack that a path names: its folder, its manifest or a lone story.
    pub fn at(path: &Path) -> Result<Self, LoadError> {
        let real = fs::canonicalize(path).map_err(|error| not_there(path, &error))?;
        let refuse = |why: &str| Err(LoadError::Unavailable(format!("{} {why}", path.display())));
        let kind = if real.is_dir() {
            match manifest_in(&real) {
                Some(_) => Kind::Folder(real),
                None if real.join("pack.yml").exists() => {
                    return refuse("is not a pack: rename its pack.yml to pack.yaml");
                }
                None => return refuse("is not a pack: it has no pack.yaml"),
            }
        } else if is_named(path, MANIFEST) {
            return Self::at(folder_of(path));
        } else if has_extension(path, "story") {
            Kind::Lone(real)
        } else {
            return refuse("is not a pack: give a folder with a pack.yaml in it, or a .story file");
        };
        Ok(Self { shown: path.into(), kind })
    }

    pub fn memory(shown: &Path, files: Vec<(PathBuf, Vec<u8>)>) -> Self {
        Self { shown: shown.into(), kind: Kind::Memory(files.into()) }
    }

    /// The folder or file on disk, if it is on disk.
    pub fn real(&self) -> Option<&Path> {
        match &self.kind {
            Kind::Folder(path) | Kind::Lone(path) => Some(path),
            Kind::Memory(_) => None,
        }
    }

    /// How diagnostics show a file of this pack, given its path within it.
    pub fn show(&self, name: &Path) -> String {
        let path = match self.kind {
            Kind::Lone(_) => self.shown.clone(),
            _ => self.shown.join(name),
        };
        path.strip_prefix(".").unwrap_or(&path).display().to_string()
    }
}

/// The packs that a path stands for, in order of path: itself if it is one, or else every pack folder and lone
/// story below it.
pub fn find_packs(path: impl AsRef<Path>) -> Result<Vec<PathBuf>, LoadError> {
    let path = path.as_ref();
    if !path.is_dir() {
        return Home::at(path).map(|home| vec![home.shown]);
    }
    let (mut packs, mut folders, mut seen) = (Vec::new(), vec![path.to_owned()], HashSet::new());
    while let Some(folder) = folders.pop() {
        let unreadable = |error| LoadError::unreadable(&folder, &error);
        if !seen.insert(fs::canonicalize(&folder).map_err(unreadable)?) {
            continue;
        }
        if manifest_in(&folder).is_some() || folder.join("pack.yml").exists() {
            packs.push(folder);
            continue;
        }
        for entry in entries(&folder).map_err(unreadable)?.iter().map(fs::DirEntry::path) {
            if entry.is_dir() {
                // A link is followed to a pack, but not into some other tree to look for one.
                if !entry.is_symlink() || manifest_in(&entry).is_some() {
                    folders.push(entry);
                }
            } else if has_extension(&entry, "story") {
                packs.push(entry);
            }
        }
    }
    if packs.is_empty() {
        let path = path.display();
        return Err(LoadError::Unavailable(format!(
            "{path} holds no pack: no pack.yaml, and no .story file"
        )));
    }
    packs.sort();
    Ok(packs)
}

/// The name of a folder's manifest, in whatever letter case it has.
pub(super) fn manifest_in(folder: &Path) -> Option<PathBuf> {
    if folder.join(MANIFEST).symlink_metadata().is_ok() {
        return Some(MANIFEST.into());
    }
    let mut names = fs::read_dir(folder).ok()?.flatten().map(|entry| PathBuf::from(entry.file_name()));
    names.find(|name| is_named(name, MANIFEST))
}

/// What a folder holds, in order of name, without what packs ignore.
pub(super) fn entries(folder: &Path) -> io::Result<Vec<fs::DirEntry>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !is_ignored(&entry.file_name()));
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    Ok(entries)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn not_there(path: &Path, error: &io::Error) -> LoadError {
    if error.kind() != io::ErrorKind::NotFound {
        return LoadError::unreadable(path, error);
    }
    let beside = entries(folder_of(path)).unwrap_or_default();
    let names: Vec<_> = beside.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    let names = || names.iter().map(String::as_str).filter(|&name| name != wanted);
    let likely = names().find(|name| name.strip_suffix(".story") == Some(&wanted));
    let likely = likely.or_else(|| closest(&wanted, names())).map(|name| path.with_file_name(name));
    let hint = likely.map(|path| format!("; did you mean {}?", path.display())).unwrap_or_default();
    LoadError::Unavailable(format!("there is no pack at {}{hint}", path.display()))
}
