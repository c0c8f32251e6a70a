//! A story's events as lines of text.
//!
//! Each starts with its turn. One that not every player is shown ends with those who are, in square brackets.
//! `> words` answers the menu or input above it.

use std::collections::BTreeSet;

use plotwright::{Diagnostic, Event, EventKind, Session, Status, Story, Tags, Values, Who};

/// Plays with the answers of an expected transcript, up to its last turn. Returns the real one, and the faults.
/// With `saved`, the story goes on from a save at every turn and menu.
pub fn follow(
    story: &Story,
    source: &str,
    expected: &[String],
    saved: bool,
) -> (Vec<String>, Vec<Diagnostic>) {
    let turns = expected.iter().filter_map(|line| line.split(' ').next()?.parse().ok()).max().unwrap();
    let mut answers = expected.iter().filter_map(|line| line.strip_prefix("> "));
    let names: BTreeSet<_> = source.split_whitespace().collect();
    let (mut session, mut lines, mut faults) = (Session::new(story, 1), Vec::new(), Vec::new());
    loop {
        let status = session.step(u32::MAX);
        for event in session.events() {
            lines.push(describe(&event) + &audience(&event, &names));
            if let EventKind::Fault(fault) = event.kind {
                faults.push(fault.clone());
            }
        }
        if saved && status != Status::Ended {
            let save = session.save().unwrap();
            session = Session::new(story, 0);
            assert_eq!(session.load(&save).unwrap(), [""; 0]);
            if status == Status::Waiting {
                assert_eq!(session.step(u32::MAX), status);
            }
        }
        match status {
            Status::Waiting if let Some(words) = answers.next() => {
                lines.push(format!("> {words}"));
                lines.extend(answer(&mut session, words).err());
            }
            Status::TurnOver if session.turn() < turns => {}
            _ => return (lines, faults),
        }
    }
}

/// The transcript of a story left to chance for so many turns and menus, taking `budget` steps at a time.
pub fn by_chance(story: &Story, seed: u64, mut stops: u32, budget: u32) -> Vec<String> {
    let (mut session, mut lines) = (Session::new(story, seed), Vec::new());
    while stops > 0 {
        let status = session.step(budget);
        lines.extend(session.events().map(|event| describe(&event)));
        match status {
            Status::Running => continue,
            Status::TurnOver => {}
            Status::Waiting => _ = session.leave_to_chance().unwrap(),
            Status::Ended => break,
        }
        stops -= 1;
    }
    lines
}

/// Checks that a story left to chance has no fault.
pub fn assert_faultless(story: &Story) {
    let lines = by_chance(story, 1, 200, u32::MAX);
    assert_eq!(lines.iter().find(|line| line.split([' ', ',']).nth(1) == Some("fault")), None);
}

fn answer(session: &mut Session, words: &str) -> Result<(), String> {
    let answered = match session.events().last().map(|event| event.kind) {
        Some(EventKind::Menu { mut options, .. }) => {
            let option = options.position(|option| option.text.contains(words)).ok_or("no such option")?;
            session.choose(option)
        }
        _ => session.input(words),
    };
    answered.map_err(|why| format!("refused: {why}"))
}

fn describe(event: &Event) -> String {
    let tagged = |text: &str, tags: Tags| tags.fold(text.to_owned(), |line, tag| format!("{line} #{tag}"));
    let listed = |args: Values| args.map(|arg| arg.to_string()).collect::<Vec<_>>().join(", ");
    let asked = |player: Option<Who>| player.map(|player| format!(" for {}", player.id)).unwrap_or_default();
    let what = match event.kind.clone() {
        EventKind::Line { speaker: None, text, tags } => tagged(&format!("{text:?}"), tags),
        EventKind::Line { speaker: Some(who), text, tags } => tagged(&format!("{} {text:?}", who.name), tags),
        EventKind::Scene { name, cast } => {
            cast.fold(format!("scene {name}"), |line, (role, who)| format!("{line} {role}={who}"))
        }
        EventKind::Action { name, actor, args } => format!("{} does {name}({})", actor.id, listed(args)),
        EventKind::Cue { name, args } => format!("cue {name}({})", listed(args)),
        EventKind::Menu { player, guidance, options } => {
            let options = options.map(|option| {
                let reason = option.locked.map(|reason| format!(" (locked: {reason})")).unwrap_or_default();
                tagged(&format!("{}{reason}", option.text), option.tags)
            });
            let sort = if guidance { "guidance" } else { "menu" };
            format!("{sort}{}: {}", asked(player), options.collect::<Vec<_>>().join(" | "))
        }
        EventKind::Input { player, text } => format!("input{}: {text}", asked(player)),
        EventKind::End { ending } => ending.map_or("end".into(), |ending| format!("end {ending:?}")),
        EventKind::Fault(fault) => {
            fault.notes.iter().fold("fault".into(), |line, note| format!("{line}, {}", note.message))
        }
    };
    format!("{} {what}", event.turn)
}

/// Which of these names are of players who are shown an event, where that is not plain.
fn audience(event: &Event, names: &BTreeSet<&str>) -> String {
    let shown: Vec<_> = names.iter().copied().filter(|name| event.seen_by(name)).collect();
    assert_eq!(event.seen(), !shown.is_empty());
    match event.kind {
        EventKind::Menu { player: Some(who), .. } | EventKind::Input { player: Some(who), .. }
            if shown == [who.id] =>
        {
            String::new()
        }
        _ if shown.len() == names.len() => String::new(),
        _ => format!(" [{}]", shown.join(" ")),
    }
}
