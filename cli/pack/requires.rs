//! Which packs make up a story, and in what order they load.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;

use plotwright_dsl::base::{Names, name_order};
use plotwright_dsl::{Code, Diagnostic, Note, Pack, SourceFile};

use super::home::{Home, Kind};
use super::loader::PackInfo;
use super::manifest::{Manifest, Requirement};
use super::{LoadError, Mistakes, nearby};

/// The name of the built-in pack.
pub(super) const STD: &str = "std";

/// A pack that takes part in a story.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub home: Home,
    pub manifest: Manifest,
    /// Whether the loader was given it, as against finding it.
    named: bool,
}

impl Member {
    pub fn open(home: Home, named: bool) -> Result<Self, LoadError> {
        let mut member = Self { manifest: Manifest::of(&home)?, home, named };
        if member.is(STD) && matches!(member.home.kind, Kind::Lone(_)) {
            member.manifest.name += ".story";
        }
        Ok(member)
    }

    /// One whose manifest cannot be read. It goes by its path.
    pub fn unnamed(home: Home) -> Self {
        Self {
            manifest: Manifest { name: home.shown.display().to_string(), ..Manifest::default() },
            home,
            named: true,
        }
    }

    /// Whether this is the pack of that name.
    pub fn is(&self, name: &str) -> bool {
        Names::fold(&self.manifest.name) == Names::fold(name)
    }

    /// Whether its version is one that is asked for. A lone story has none, and will always do.
    pub fn satisfies(&self, requirement: &Requirement) -> bool {
        self.manifest.version.as_ref().is_none_or(|version| requirement.versions.matches(version))
    }

    /// The pack as the compiler takes it, with requirements spelt as their own manifests spell them.
    pub fn pack(&self, files: Vec<SourceFile>, members: &Members) -> Pack {
        let Manifest { name, title, language, .. } = self.manifest.clone();
        let requires = self.required(members).map(|(at, _)| members[at].manifest.name.clone()).collect();
        Pack { name, title, language, requires, files, ..Pack::default() }
    }

    pub fn info(&self) -> PackInfo {
        PackInfo { name: self.manifest.name.clone(), path: self.home.shown.clone(), named: self.named }
    }

    /// A remark that points at this pack's manifest.
    pub fn note(&self, what: &str) -> Note {
        Note { message: format!("{what} {}", self.home.shown.display()), place: self.manifest.place.clone() }
    }

    /// Where among `members` each requirement is met.
    fn required<'a>(&'a self, members: &'a Members) -> impl Iterator<Item = (usize, &'a Requirement)> {
        let requires = self.manifest.requires.iter();
        requires.filter_map(|each| Some((members.place_of(&each.name)?, each)))
    }
}

/// Some packs, in order, that can be found by name.
#[derive(Default)]
pub(super) struct Members {
    list: Vec<Member>,
    places: HashMap<String, usize>,
}

impl Members {
    pub fn push(&mut self, member: Member) {
        self.places.entry(Names::fold(&member.manifest.name).into()).or_insert(self.list.len());
        self.list.push(member);
    }

    /// The first pack of that name.
    pub fn named(&self, name: &str) -> Option<&Member> {
        self.place_of(name).map(|at| &self.list[at])
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.places.get(&*Names::fold(name)).copied()
    }
}

impl Deref for Members {
    type Target = [Member];

    fn deref(&self) -> &[Member] {
        &self.list
    }
}

/// The given packs and all that they require, in load order, and where the main one stands among them.
pub(super) fn gather(main: Home, mods: Vec<Home>) -> Result<(Members, usize), LoadError> {
    let mut mistakes = Mistakes::default();
    let (mut members, mut folders) = (Members::default(), HashSet::new());
    for (index, home) in [main].into_iter().chain(mods).enumerate() {
        if home.real().is_some_and(|real| !folders.insert(real.to_owned())) {
            continue;
        }
        let Some(member) = mistakes.note(Member::open(home, true))? else { continue };
        let twin = members.named(&member.manifest.name);
        // Only the main pack may be `std`, which is how that pack is itself checked.
        if twin.is_some() || index > 0 && member.is(STD) {
            mistakes.add(name_taken(&member, twin));
        }
        members.push(member);
    }
    mistakes.finish()?;
    add_required(&mut members)?;
    let order = load_order(&members)?;
    let main = order.iter().position(|&at| at == 0).unwrap_or_default();
    let mut ordered = Members::default();
    order.into_iter().for_each(|at| ordered.push(members[at].clone()));
    Ok((ordered, main))
}

fn add_required(members: &mut Members) -> Result<(), LoadError> {
    let mut mistakes = Mistakes::default();
    let mut next = 0;
    while let Some(member) = members.get(next).cloned() {
        next += 1;
        for requirement in member.manifest.requires.iter().filter(|each| Names::fold(&each.name) != STD) {
            if members.named(&requirement.name).is_none() {
                let found = nearby::find(requirement, &member, members);
                mistakes.note(found)?.into_iter().for_each(|found| members.push(found));
            }
            let found = members.named(&requirement.name);
            if let Some(found) = found.filter(|found| !found.satisfies(requirement)) {
                mistakes.add(mismatch(&member, requirement, found));
            }
        }
    }
    mistakes.finish()
}

/// The main pack and what it builds on come before any other mod. Within each of those two groups a pack
/// comes after what it requires, and otherwise in order of name.
fn load_order(members: &Members) -> Result<Vec<usize>, LoadError> {
    let requires: Vec<Vec<usize>> =
        members.iter().map(|member| member.required(members).map(|(at, _)| at).collect()).collect();
    let mut is_base = vec![false; members.len()];
    let mut reached = vec![0];
    while let Some(at) = reached.pop() {
        if !std::mem::replace(&mut is_base[at], true) {
            reached.extend(&requires[at]);
        }
    }
    let name = |at: usize| Names::fold(&members[at].manifest.name);
    let mut waiting: Vec<usize> = (0..members.len()).collect();
    waiting.sort_by(|&a, &b| is_base[b].cmp(&is_base[a]).then_with(|| name_order(&name(a), &name(b))));

    let (mut order, mut loaded) = (Vec::new(), vec![false; members.len()]);
    while let Some(&first) = waiting.first() {
        let ready = waiting.iter().position(|&at| requires[at].iter().all(|&other| loaded[other]));
        let at = waiting.remove(ready.ok_or_else(|| circle(members, &loaded, first))?);
        loaded[at] = true;
        order.push(at);
    }
    Ok(order)
}

/// Every pack that cannot load waits for another such, so following them from any one comes round.
fn circle(members: &Members, loaded: &[bool], mut at: usize) -> Diagnostic {
    let mut path = Vec::<(usize, &Requirement)>::new();
    while !path.iter().any(|&(seen, _)| seen == at) {
        let Some((next, requirement)) = members[at].required(members).find(|&(other, _)| !loaded[other])
        else {
            break;
        };
        path.push((at, requirement));
        at = next;
    }
    let circle: Vec<_> = path.iter().skip_while(|&&(seen, _)| seen != at).map(|&(_, each)| each).collect();
    let names: Vec<_> = circle.iter().map(|each| format!("`{}`", each.name)).collect();
    let (first, rest) = (&members[at].manifest.name, names.join(", which requires "));
    let note = |each: &&Requirement| Note {
        message: format!("`{}` is required here", each.name),
        place: Some(each.place.clone()),
    };
    Diagnostic {
        help: Some("none of them can load first: take one of these requirements out".into()),
        place: circle.first().map(|each| each.place.clone()),
        notes: circle.iter().skip(1).map(note).collect(),
        ..Diagnostic::error(Code::Requires, format!("requirements go in a circle: `{first}` requires {rest}"))
    }
}

fn mismatch(member: &Member, requirement: &Requirement, found: &Member) -> Diagnostic {
    let Requirement { name, versions, place } = requirement;
    let version = found.manifest.version.as_ref().map(ToString::to_string).unwrap_or_default();
    let message = format!(
        "`{}` requires `{name}` {versions}, but that pack is version {version}",
        member.manifest.name
    );
    Diagnostic {
        help: Some(format!("use a version of `{name}` that fits, or change this line if {version} will do")),
        place: Some(place.clone()),
        notes: vec![found.note("it was found at")],
        ..Diagnostic::error(Code::Requires, message)
    }
}

fn name_taken(member: &Member, twin: Option<&Member>) -> Diagnostic {
    let (name, path) = (&member.manifest.name, member.home.shown.display());
    let built_in = || Note { message: "the other is built in".into(), place: None };
    Diagnostic {
        help: Some("load only one of them, or give one another name".into()),
        place: member.manifest.place.clone(),
        notes: vec![twin.map_or_else(built_in, |twin| twin.note("the other is"))],
        ..Diagnostic::error(Code::Duplicate, format!("{path} is a second pack called `{name}`"))
    }
}
