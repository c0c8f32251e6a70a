//! Any save is refused, or else loads and plays on.

#![no_main]

mod play;

use std::cell::RefCell;
use std::path::Path;

use plotwright::{Loader, Session};
use plotwright_dsl::base::stable_hash;

thread_local! {
    static SESSIONS: RefCell<Vec<Session>> = RefCell::new(sessions());
}

libfuzzer_sys::fuzz_target!(|save: &str| {
    let Some((head, body)) = save.split_once('\n') else { return };
    // With the old checksum, no change would be read any further.
    let head = head.rsplit_once(' ').map_or(head, |(start, _)| start);
    let sealed = format!("{head} {:016x}\n{body}", stable_hash(body.trim()));
    SESSIONS.with_borrow_mut(|sessions| {
        let is_its_own =
            |session: &&mut Session| body.starts_with(&format!("{{\"pack\":\"{}\"", session.story().name()));
        if let Some(session) = sessions.iter_mut().find(is_its_own)
            && session.load(sealed.as_bytes()).is_ok()
        {
            play::play(session);
        }
    });
});

/// One for each of the stories from which `run` takes the first saves.
fn sessions() -> Vec<Session> {
    let packs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content").read_dir().unwrap();
    let packs = packs.map(|pack| pack.unwrap().path()).filter(|pack| !pack.ends_with("std"));
    let fixture = plotwright::compile(include_str!("../tests/saves/fixture.story")).unwrap();
    let stories = packs.map(|pack| Loader::new(pack).load().unwrap()).chain([fixture]);
    stories.map(|story| Session::new(&story, 1)).collect()
}
