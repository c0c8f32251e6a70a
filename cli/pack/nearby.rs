//! Looking for a required pack that was not given.

use std::path::{Path, PathBuf};
use std::{env, fs};

use plotwright_dsl::base::{Names, closest};
use plotwright_dsl::{Code, Diagnostic};

use super::LoadError;
use super::home::{Home, entries, manifest_in};
use super::manifest::Requirement;
use super::requires::Member;

/// Finds what `member` requires beside it or the main pack, or failing that one folder further out, as
/// `mods/harbour` finds `content/cadet`. The nearest pack of that name is the one, whatever its version.
pub(super) fn find(
    requirement: &Requirement,
    member: &Member,
    loaded: &[Member],
) -> Result<Member, LoadError> {
    let mut parents: Vec<PathBuf> = [member].into_iter().chain(loaded.first()).flat_map(parents_of).collect();
    parents.sort();
    parents.dedup();
    let mut names: Vec<String> = loaded.iter().map(|member| member.manifest.name.clone()).collect();
    for search in [beside, further_out] {
        let folders = parents.iter().flat_map(|parent| search(parent));
        let mut folders: Vec<_> = folders.filter_map(|folder| fs::canonicalize(folder).ok()).collect();
        folders.sort();
        folders.dedup();
        let mut found = Vec::new();
        for folder in folders.iter().filter(|folder| manifest_in(folder).is_some()) {
            match Home::at(&from_here(folder)).and_then(|home| Member::open(home, false)) {
                Ok(pack) if pack.is(&requirement.name) => found.push(pack),
                Ok(pack) => names.push(pack.manifest.name),
                // A broken manifest is no concern of this story, unless it looks like the one that is wanted.
                Err(error) if is_called(folder, &requirement.name) => return Err(error),
                Err(_) => {}
            }
        }
        if let Some(pack) = best(found, requirement)? {
            return Ok(pack);
        }
    }
    let (name, wanted) = (&member.manifest.name, &requirement.name);
    let help = match closest(wanted, names.iter().map(String::as_str).filter(|&other| other != name)) {
        Some(likely) => format!("did you mean `{likely}`?"),
        None => format!("put its folder beside {}, or give it with `--mod`", member.home.shown.display()),
    };
    Err(LoadError::from(Diagnostic {
        help: Some(help),
        place: Some(requirement.place.clone()),
        ..Diagnostic::error(
            Code::Requires,
            format!("`{name}` requires the pack `{wanted}`, which was not found"),
        )
    }))
}

/// Of equally near packs of one name: one whose version fits, and then one whose folder has that name.
fn best(mut found: Vec<Member>, requirement: &Requirement) -> Result<Option<Member>, LoadError> {
    let rank = |pack: &Member| {
        (pack.satisfies(requirement), pack.home.real().is_some_and(|real| is_called(real, &requirement.name)))
    };
    let highest = found.iter().map(rank).max();
    found.retain(|pack| Some(rank(pack)) == highest);
    if found.len() < 2 || highest.is_some_and(|(fits, _)| !fits) {
        return Ok(found.into_iter().next());
    }
    Err(LoadError::from(Diagnostic {
        help: Some("give the one that you mean with `--mod`".into()),
        place: Some(requirement.place.clone()),
        notes: found.iter().map(|pack| pack.note("one is")).collect(),
        ..Diagnostic::error(
            Code::Requires,
            format!("more than one pack nearby is called `{}`", requirement.name),
        )
    }))
}

/// The folder that a pack lies in, and the one that the link to it lies in if it was given by a link.
fn parents_of(member: &Member) -> Vec<PathBuf> {
    let Some(real) = member.home.real() else { return Vec::new() };
    let link =
        std::path::absolute(&member.home.shown).ok().map(|path| path.components().collect::<PathBuf>());
    let link = link.filter(|path| path.is_symlink());
    [Some(real), link.as_deref()].into_iter().flatten().filter_map(Path::parent).map(Into::into).collect()
}

/// `parent` and the folders in it.
fn beside(parent: &Path) -> Vec<PathBuf> {
    let entries = entries(parent).unwrap_or_default();
    entries.iter().map(fs::DirEntry::path).filter(|path| path.is_dir()).chain([parent.into()]).collect()
}

/// The folders beside `parent` and those in them, unless what lies there is other people's or other projects'.
fn further_out(parent: &Path) -> Vec<PathBuf> {
    let Some(project) = parent.parent().filter(|project| project.parent().is_some()) else {
        return Vec::new();
    };
    let common = [Some(env::temp_dir()), env::home_dir()].into_iter().flatten();
    if common.filter_map(|folder| fs::canonicalize(folder).ok()).any(|folder| folder == project) {
        return Vec::new();
    }
    beside(project).iter().flat_map(|folder| beside(folder)).collect()
}

fn is_called(folder: &Path, name: &str) -> bool {
    folder.file_name().is_some_and(|own| Names::fold(&own.to_string_lossy()) == Names::fold(name))
}

/// A real path from the working folder, if it lies below that.
fn from_here(real: &Path) -> PathBuf {
    let here = env::current_dir().and_then(fs::canonicalize).ok();
    let below = here.and_then(|here| real.strip_prefix(here).ok());
    below.filter(|path| !path.as_os_str().is_empty()).unwrap_or(real).into()
}
