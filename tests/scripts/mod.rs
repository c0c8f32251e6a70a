//! Rhai scripts, through the library.

mod cut_scenes;
mod externals;
mod hooks;
mod manual;
mod minds;
mod missions;
mod mistakes;
mod sandbox;
mod talk;
mod world;

use plotwright::{Diagnostic, EventKind, Session, Status, Story};
use plotwright_dsl::{Compiler, Pack, SourceFile};

/// A pack's files, by name.
type Files<'a> = &'a [(&'a str, &'a str)];

/// Compiles packs after `std`. The first is played, and the others are its mods.
fn compile(packs: &[Files]) -> Result<Story, Vec<Diagnostic>> {
    let mut all = plotwright::compile("fact unused").unwrap().program().sources.packs[..1].to_vec();
    for (index, files) in packs.iter().enumerate() {
        let files = files.iter().map(|&(name, text)| SourceFile::new(name, name, text)).collect();
        let requires = (0..index).map(|earlier| format!("pack{earlier}")).collect();
        all.push(Pack { name: format!("pack{index}"), requires, files, ..Pack::default() });
    }
    Story::new(Compiler::new().compile(&all, "pack0")?)
}

fn story_of(packs: &[Files]) -> Story {
    compile(packs).unwrap_or_else(|errors| panic!("{}", brief(&errors[0])))
}

pub fn story(text: &str, script: &str) -> Story {
    story_of(&[&[("main.story", text), ("main.rhai", script)]])
}

/// Runs a story's tests, straight and through saves.
fn passes(text: &str, script: &str) {
    crate::support::passes(&story(text, script));
}

/// A diagnostic on one line, with the places of its notes.
fn brief(diagnostic: &Diagnostic) -> String {
    let places = diagnostic.notes.iter().filter_map(|note| note.place.as_ref());
    places.fold(diagnostic.to_string(), |brief, place| format!("{brief} < {}:{}", place.file, place.line))
}

/// Goes to the next menu or the end, and gives what is put out on the way.
fn go(session: &mut Session) -> Vec<String> {
    let mut shown = Vec::new();
    loop {
        let status = session.step(u32::MAX);
        shown.extend(session.events().filter_map(|event| match event.kind {
            EventKind::Line { speaker, text, tags } => {
                let speaker = speaker.map(|who| format!("{}: ", who.name)).unwrap_or_default();
                Some(tags.fold(speaker + text, |line, tag| format!("{line} #{tag}")))
            }
            EventKind::Cue { name, args } => {
                Some(args.fold(format!("!{name}"), |cue, arg| format!("{cue} {arg}")))
            }
            EventKind::Menu { options, .. } => {
                Some(options.map(|option| format!("[{}]", option.text)).collect())
            }
            EventKind::End { ending: Some(ending) } => Some(format!("END {ending}")),
            EventKind::Fault(fault) => Some(brief(fault)),
            _ => None,
        }));
        assert!(session.turn() < 100, "the story does not end: {shown:?}");
        if status != Status::TurnOver {
            return shown;
        }
    }
}

fn told(text: &str, script: &str) -> Vec<String> {
    go(&mut Session::new(&story(text, script), 1))
}
