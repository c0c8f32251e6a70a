//! Any text is formatted, checked and linted, and played if it compiles.

#![no_main]

mod play;

use std::cell::RefCell;

use plotwright::{Loader, Session};
use plotwright_dsl::{SourceFile, format};

const PATH: &str = "/fuzz/main.story";

thread_local! {
    /// Each text is an edit of the last, so `std` is read only once.
    static LOADER: RefCell<Loader> = RefCell::new(Loader::new(PATH));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let file = |text: &str| SourceFile::new(PATH, "main.story", text);
    if let Some(once) = format(&file(text)).ok().filter(|once| once != text) {
        assert_eq!(format(&file(&once)).ok(), Some(once), "formatting again should change nothing");
    }
    LOADER.with_borrow_mut(|loader| {
        loader.set_drafts([(PATH.into(), file(text))].into());
        match loader.load() {
            Ok(story) => {
                loader.warnings(&story);
                play::play(&mut Session::new(&story, 1));
            }
            Err(errors) => _ = errors.to_string(),
        }
    });
});
