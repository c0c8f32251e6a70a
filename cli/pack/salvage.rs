//! The errors in the stories of packs that could not be read in full, so that one bad file hides no others.

use plotwright_dsl::{Code, Compiler, Diagnostic, Pack};
use plotwright_engine::Story;

use super::files;
use super::home::{Home, Kind, manifest_in};
use super::loader::std_pack;
use super::maps::Maps;
use super::requires::{self, Member, Members, STD};
use super::text::{Cache, read_lossily};

/// Compiles as much of some packs as can be read, and gives the errors that do not follow from what cannot.
pub(super) fn errors(main: Home, mods: Vec<Home>, mut cache: Cache) -> Vec<Diagnostic> {
    let (members, mut is_whole) = match requires::gather(main.clone(), mods.clone()) {
        Ok((members, _)) => (members, true),
        Err(_) => as_given([main].into_iter().chain(mods)),
    };
    let mut packs = Vec::from_iter(members.named(STD).is_none().then(std_pack));

    for member in members.iter() {
        let Ok((mut files, mistakes)) = files::read_all(&member.home, &mut cache) else { return Vec::new() };
        is_whole &= mistakes.finish().is_ok();
        let maps = Maps::default().take(&member.manifest.name, &mut files);
        packs.push(Pack { maps, ..member.pack(files, &members) });
    }
    let mut errors = Compiler::new().compile(&packs, "").and_then(Story::new).err().unwrap_or_default();
    let is_garbled = |text: &str| text.contains([char::REPLACEMENT_CHARACTER, '\0']);
    let any_garbled = packs.iter().flat_map(|pack| &pack.files).any(|file| is_garbled(file.text()));
    errors.retain(|error| {
        let line = error.place.as_ref().map_or("", |place| &place.source);
        // The name may be declared in what is missing, or with the bytes that could not be read.
        let may_be_declared = !is_whole || any_garbled && !error.message.is_ascii();
        !(is_garbled(line) || may_be_declared && matches!(error.code, Code::UnknownName | Code::Script))
    });
    errors
}

/// The packs that were named, each once, and whether those are all that they need.
fn as_given(homes: impl Iterator<Item = Home>) -> (Members, bool) {
    let (mut members, mut is_whole) = (Members::default(), true);
    for home in homes {
        let member = Member::open(home.clone(), true).unwrap_or_else(|_| {
            is_whole &= !may_require(&home);
            Member::unnamed(home)
        });
        let mut needed = member.manifest.requires.iter().map(|each| &each.name);
        is_whole &= needed.all(|name| members.named(name).is_some());
        if members.named(&member.manifest.name).is_none() {
            members.push(member);
        }
    }
    (members, is_whole)
}

/// Whether a manifest that cannot be read seems to name other packs.
fn may_require(home: &Home) -> bool {
    let Kind::Folder(root) = &home.kind else { return true };
    let path = manifest_in(root).map(|name| root.join(name)).filter(|path| !path.is_symlink());
    path.and_then(|path| read_lossily(&path, "")).is_none_or(|text| text.to_lowercase().contains("req"))
}
