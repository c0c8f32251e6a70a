//! Story files that say what is expected of them.
//!
//! | Comment | Means |
//! | --- | --- |
//! | `// --- title` | Starts a case, which is a story of its own. What stands above the first is part of each. |
//! | `// mod NAME BASE...` | The rest of the case is a mod, which requires the story and any other mods named. |
//! | `//! CODE: words => words` | An error, fault or test failure on this line, with part of its message and help. |
//! | `//~ words` | One of those has a note on this line. |
//! | `//> line` | The next line of the story's [transcript](crate::transcript) with seed 1. |
//!
//! A case's `test` blocks and transcript are run plainly and through saves. Any diagnostic that is not expected fails it.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use plotwright::{Diagnostic, LoadError, Loader, Story};

use crate::{failed_tests, transcript};

/// One story, with what is expected of it.
#[derive(Clone, Default)]
pub struct Case {
    /// Its file, line and title.
    pub title: String,
    /// Its own text. Other cases' lines are left empty, so that line numbers are the file's.
    text: String,
    mods: Vec<Mod>,
    diagnostics: Vec<(u32, String)>,
    notes: Vec<(u32, String)>,
    transcript: Vec<String>,
}

#[derive(Clone)]
struct Mod {
    name: String,
    requires: Vec<String>,
    text: String,
}

impl Case {
    /// The cases of a file.
    pub fn all_in(path: &Path) -> Vec<Self> {
        let mut cases = vec![Self::default()];
        for (line, number) in fs::read_to_string(path).unwrap().lines().zip(1..) {
            if let Some(title) = line.strip_prefix("// --- ") {
                cases.push(Self {
                    title: format!("{}:{number}: {title}", path.display()),
                    ..cases[0].clone()
                });
            } else {
                cases.last_mut().unwrap().add(line, number);
            }
        }
        assert!(cases.len() > 1, "{} has no cases", path.display());
        cases.split_off(1)
    }

    fn add(&mut self, line: &str, number: u32) {
        if let Some(event) = line.strip_prefix("//> ") {
            return self.transcript.push(event.into());
        }
        if let Some(names) = line.strip_prefix("// mod ") {
            let mut requires: Vec<_> = names.split(' ').map(String::from).collect();
            let name = std::mem::replace(&mut requires[0], "story".into());
            return self.mods.push(Mod { name, requires, text: String::new() });
        }
        let mut notes = line.split(" //~ ");
        let mut diagnostics = notes.next().unwrap().split(" //! ");
        let text = self.mods.last_mut().map_or(&mut self.text, |last| &mut last.text);
        *text += &"\n".repeat(number as usize - 1 - text.matches('\n').count());
        *text += diagnostics.next().unwrap();
        self.diagnostics.extend(diagnostics.map(|expected| (number, expected.into())));
        self.notes.extend(notes.map(|expected| (number, expected.into())));
    }

    /// Its own text, without empty lines.
    pub fn compact(&self) -> String {
        self.text.lines().filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
    }

    /// Says how the case falls short, if it does.
    pub fn check(&self) -> Result<(), String> {
        let wrong = catch_unwind(|| self.shortfalls()).unwrap_or_else(|_| vec!["it panicked".into()]);
        if wrong.is_empty() { Ok(()) } else { Err(format!("{}\n  {}", self.title, wrong.join("\n  "))) }
    }

    fn shortfalls(&self) -> Vec<String> {
        let story = match self.load() {
            Ok(story) => story,
            Err(errors) => return self.mismatches(errors),
        };
        let (mut found, mut wrong) = (failed_tests(&story), Vec::new());
        if !self.transcript.is_empty() {
            let (lines, faults) = transcript::follow(&story, &self.text, &self.transcript, false);
            let (saved, _) = transcript::follow(&story, &self.text, &self.transcript, true);
            if saved != lines {
                wrong.push(format!("through saves, the transcript is:\n//> {}", saved.join("\n//> ")));
            }
            if lines != self.transcript {
                wrong.push(format!("the transcript is:\n//> {}", lines.join("\n//> ")));
            }
            found.extend(faults);
        } else if story.tests().count() == 0 && self.diagnostics.is_empty() {
            wrong.push("it expects nothing".into());
        }
        wrong.extend(self.mismatches(found));
        wrong
    }

    fn load(&self) -> Result<Story, Vec<Diagnostic>> {
        if self.mods.is_empty() {
            return plotwright::compile(&self.text);
        }
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, requires: &[String], text: &str| {
            let pack = folder.path().join(name);
            let requires: Vec<_> = requires.iter().map(|base| format!("{base}: \"^1\"")).collect();
            let manifest = format!("name: {name}\nversion: 1.0.0\nrequires: {{ {} }}\n", requires.join(", "));
            fs::create_dir(&pack).unwrap();
            fs::write(pack.join("pack.yaml"), manifest).unwrap();
            fs::write(pack.join("main.story"), text).unwrap();
            pack
        };
        let base = Loader::new(write("story", &[], &self.text));
        let mods = self.mods.iter().map(|each| write(&each.name, &each.requires, &each.text));
        mods.fold(base, Loader::with_mod).load().map_err(|error| match error {
            LoadError::Content(errors) => errors,
            LoadError::Unavailable(why) => panic!("{why}"),
        })
    }

    fn mismatches(&self, mut found: Vec<Diagnostic>) -> Vec<String> {
        let mut wrong = Vec::new();
        for (line, words) in &self.notes {
            let mut notes = found.iter().flat_map(|diagnostic| &diagnostic.notes);
            if !notes.any(|note| {
                note.place.as_ref().is_some_and(|place| place.line == *line) && note.message.contains(words)
            }) {
                wrong.push(format!("missing note at {line}: {words}"));
            }
        }
        for (line, expected) in &self.diagnostics {
            match found.iter().position(|diagnostic| fits(diagnostic, *line, expected)) {
                Some(index) => drop(found.remove(index)),
                None => wrong.push(format!("missing at {line}: {expected}")),
            }
        }
        wrong.extend(found.iter().map(|diagnostic| format!("unexpected {diagnostic}")));
        wrong
    }
}

fn fits(diagnostic: &Diagnostic, line: u32, expected: &str) -> bool {
    let (code, words) = expected.split_once(": ").unwrap();
    let (message, help) = words.split_once(" => ").unwrap_or((words, ""));
    diagnostic.place.as_ref().is_some_and(|place| place.line == line)
        && diagnostic.code.name() == code
        && diagnostic.message.contains(message)
        && diagnostic.help.as_deref().unwrap_or_default().contains(help)
}
