//! No language changes what happens.

use std::collections::HashSet;

use plotwright::wire::write_event;
use plotwright::{EventKind, Loader, Session, Status, Story};
use plotwright_dsl::base::stable_hash;
use plotwright_dsl::translation::po::Entry;
use serde_json::Value;

use super::{SHIPPED, shipped};
use crate::support::Folder;

#[test]
fn shipped_packs_take_one_course_in_a_made_up_language() {
    for pack in SHIPPED {
        let english = Loader::new(shipped(pack)).load().unwrap();
        let folder = Folder::with("m/translations/eo.po", made_up(&english));
        folder.write("m/pack.yaml", format!("name: m\nversion: 1\nrequires: {{ {pack}: \"*\" }}\n"));
        let mut loader = Loader::new(shipped(pack)).with_mod(folder.path("m"));
        let stories = [loader.load().unwrap(), loader.load_in("eo").unwrap()];
        assert_eq!(stories[1].translation_warnings(), [], "{pack}");
        (1..=3).for_each(|seed| compare(&stories, seed));
    }
}

#[test]
fn market_takes_one_course_in_spanish() {
    let mut loader = Loader::new(shipped("market"));
    let stories = [loader.load().unwrap(), loader.load_in("es").unwrap()];
    (4..=9).for_each(|seed| compare(&stories, seed));
}

/// Plays in each language, and then changing between them again and again.
fn compare([own, other]: &[Story; 2], seed: u64) {
    let (expected, words) = course(&[own], seed);
    for stories in [&[other][..], &[other, own]] {
        let (found, other_words) = course(stories, seed);
        let parting = expected.iter().zip(&found).find(|(one, other)| one != other);
        assert_eq!((parting, expected.len()), (None, found.len()), "{}, seed {seed}", own.name());
        assert_ne!(words, other_words);
    }
}

/// The events of a run without their words, and those words.
fn course(stories: &[&Story], seed: u64) -> (Vec<Value>, String) {
    let (mut session, mut events, mut words) = (Session::new(stories[0], seed), Vec::new(), String::new());
    for stop in 1..=80 {
        let status = session.step(u32::MAX);
        for event in session.events() {
            let mut json = Vec::new();
            write_event(&mut json, event);
            strip(events.push_mut(serde_json::from_slice(&json).unwrap()), &mut words);
        }
        assert_eq!(session.translation_warnings(), []);
        if stories.len() > 1 && stop % 13 == 0 && status != Status::Ended {
            assert_eq!(session.reload(stories[stop / 13 % 2]).unwrap(), [""; 0]);
            if status == Status::Waiting {
                session.step(u32::MAX);
            }
        }
        match status {
            Status::Waiting => _ = session.leave_to_chance().unwrap(),
            Status::Ended => break,
            _ => {}
        }
    }
    (events, words)
}

fn strip(event: &mut Value, words: &mut String) {
    let is_worded = event["event"] == "line" || event["event"] == "cue";
    let Some(fields) = event.as_object_mut() else { return };
    words.extend(fields.remove("text").map(|text| text.to_string()));
    // An alternative's tags and a cue's grammars go with their wording.
    fields.retain(|name, _| name != "speaker_name" && name != "tags" && !(is_worded && name == "args"));
    if let Some(locked) = fields.get_mut("locked") {
        *locked = locked.is_string().into();
    }
    let options = fields.get_mut("options").and_then(Value::as_array_mut);
    options.into_iter().flatten().for_each(|option| strip(option, words));
}

/// A translation of every text, in which names sort otherwise and each line draws once more than its source.
fn made_up(story: &Story) -> String {
    let (messages, mut seen) = (story.messages(), HashSet::new());
    let entries = messages.iter().filter(|message| seen.insert(message.key())).map(|message| {
        let letter = char::from(b'a' + (stable_hash(&message.text) % 26) as u8);
        let draws = message.text.contains('{') && message.place.is_some() && message.context != "script";
        Entry {
            context: Some(message.context.clone()),
            source: message.text.clone(),
            translation: format!("{letter}{} {}", if draws { "{~o|a}" } else { "" }, message.text),
            ..Entry::default()
        }
    });
    entries.map(|entry| format!("{entry}\n")).collect()
}

#[test]
fn an_ending_has_one_name_in_every_language() {
    let story = "scale mood: sad, glad\nconnector how: mood = glad\ncharacter ann \"Ann\"\ngrammar fate\n  \"free\"\n\
                 plot main\n  end \"{ann}, {how}, {fate}, {? how is glad : {1 + 1} | no}\"\n";
    let words =
        [["value", "Ann", "Ana"], ["scale mood", "glad", "alegre"], ["grammar fate", "free", "libre"]];
    let folder = super::translated(story, &words);
    let mut loader = Loader::new(folder.path("p"));
    for (language, title) in [("en", "Ann, glad, free, 2"), ("es", "Ana, alegre, libre, 2")] {
        let mut session = Session::new(&loader.load_in(language).unwrap(), 1);
        while session.step(u32::MAX) != Status::Ended {}
        let end = session.events().last().unwrap();
        assert!(matches!(end.kind, EventKind::End { ending: Some("ann, glad, ..., 2") }), "{end:?}");
        assert_eq!(end.ending_title(), Some(title));
        let mut loaded = Session::new(&loader.load_in(language).unwrap(), 2);
        loaded.load(&session.save().unwrap()).unwrap();
        assert_eq!(loaded.ending().unwrap().ending_title(), Some(title));
    }
    let kept = "connector t: text\ncharacter ann\nplot main\n  t = \"{ann}\"\n  end \"{t}\"";
    assert!(plotwright::compile(kept).unwrap_err()[0].message.contains("may hold a display name"));
}
