//! The loader and the watcher, as a game calls them.

use std::fs::File;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use plotwright::{EventKind, LoadError, Loader, Session, Status, Story, WatchMode};

use crate::support::{Folder, PATIENCE, saying};

fn first_line(story: &Story) -> String {
    let mut session = Session::new(story, 1);
    loop {
        let status = session.step(1000);
        for event in session.events() {
            if let EventKind::Line { text, .. } = event.kind {
                return text.into();
            }
        }
        assert!(status != Status::Ended);
    }
}

#[test]
fn reload_gives_a_story_only_when_something_has_changed() {
    let folder = Folder::with("a.story", saying("One."));
    let mut loader = Loader::new(folder.path("a.story"));
    assert_eq!(first_line(&loader.load().unwrap()), "One.");
    assert!(loader.reload().unwrap().is_none());
    folder.write("a.story", saying("Two."));
    assert_eq!(first_line(&loader.reload().unwrap().unwrap()), "Two.");
    folder.write("a.story", saying("{x}"));
    assert!(matches!(loader.reload(), Err(LoadError::Content(_))));
    assert!(loader.reload().unwrap().is_none());
    assert!(loader.load().is_err());
}

#[test]
#[cfg(unix)]
fn a_file_that_keeps_its_size_and_time_is_still_read_again() {
    let folder = Folder::new();
    let mut loader = Loader::new(folder.path("a.story"));
    for line in ["One.", "Two."] {
        let file = File::open(folder.write("new", saying(line)).path("new")).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30)).unwrap();
        folder.rename("new", "a.story");
        assert_eq!(first_line(&loader.load().unwrap()), line);
    }
}

#[test]
fn a_game_loop_hears_of_an_edit_made_before_or_after_it_began_to_watch() {
    for mode in [WatchMode::Events, WatchMode::Poll] {
        let folder = Folder::new();
        let mut loader = Loader::new(folder.pack("p", "", &saying("One.")).path("p"));
        loader.load().unwrap();
        folder.write("p/main.story", saying("Two."));
        let mut changes = loader.watch(mode).unwrap();
        let mut frames_until_edit = || {
            let began = Instant::now();
            while began.elapsed() < PATIENCE {
                if changes.arrived()
                    && let Some(story) = loader.reload().unwrap()
                {
                    return first_line(&story);
                }
                thread::sleep(Duration::from_millis(5));
            }
            panic!("no change was noticed");
        };
        assert_eq!(frames_until_edit(), "Two.");
        folder.write("p/.new", saying("Three.")).rename("p/.new", "p/main.story");
        assert_eq!(frames_until_edit(), "Three.");
        drop(loader);
        while changes.wait() {}
    }
}

#[test]
fn a_pack_loads_from_memory() {
    let (manifest, story) = ("name: p\nversion: 1\n", saying("From memory."));
    let files = [("pack.yaml", manifest), ("acts/one.story", &story), ("acts/.old.story", "junk")];
    assert_eq!(first_line(&Loader::from_files("p", files).load().unwrap()), "From memory.");
    let without_manifest = Loader::from_files("p", [("a.story", "")]).load();
    assert!(matches!(without_manifest, Err(LoadError::Unavailable(_))));
}
