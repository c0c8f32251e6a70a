//! What the host says besides the story's own events, and diagnostics, as JSON.

use std::path::PathBuf;
use std::time::Duration;

use plotwright_dsl::{Diagnostic, Place};
use plotwright_engine::{Error, JournalEntry, Reason, Value};

use super::Json;

/// The outcome of a command or of an edit to the story's files.
#[derive(Clone, Debug)]
pub enum Reply {
    /// An edit has taken effect.
    Reloaded {
        /// How long reading, compiling and carrying the story over took.
        took: Duration,
        /// What could not be carried over.
        notes: Vec<String>,
    },
    /// An edit has mistakes in it, and the last good content goes on.
    Rejected(Vec<Diagnostic>),
    /// What an expression came to.
    Value(Value),
    /// Why something can or cannot happen, or is so.
    Why(Reason),
    /// The missions that were asked for.
    Journal(Vec<JournalEntry>),
    /// A save has been written to this file.
    Saved(PathBuf),
    /// A save has been loaded.
    Loaded {
        /// What could not be carried over.
        notes: Vec<String>,
    },
    /// A command was not carried out, and nothing has changed.
    Error(Error),
}

impl Reply {
    /// Appends the reply to `out` as one line of JSON, line break included.
    pub fn write(&self, out: &mut Vec<u8>) {
        let mut json = Json(out);
        match self {
            Self::Reloaded { took, notes } => {
                json.raw(r#"{"event":"reloaded","ms":"#)
                    .shown(format_args!("{:.3}", took.as_secs_f64() * 1e3));
                json.notes(notes)
            }
            Self::Rejected(diagnostics) => {
                json.raw(r#"{"event":"rejected","diagnostics":"#).diagnostics(diagnostics)
            }
            Self::Value(value) => json.raw(r#"{"event":"value","value":"#).value(value),
            Self::Why(reason) => {
                json.raw(r#"{"event":"why","why":"#).raw(&serde_json::to_string(reason).unwrap_or_default())
            }
            Self::Journal(entries) => {
                json.raw(r#"{"event":"journal","missions":["#).each(entries, Json::journal_entry).raw("]")
            }
            Self::Saved(file) => json.raw(r#"{"event":"saved","file":"#).text(&file.to_string_lossy()),
            Self::Loaded { notes } => json.raw(r#"{"event":"loaded""#).notes(notes),
            Self::Error(error) => {
                json.raw(r#"{"event":"error","message":"#).text(&error.to_string());
                match error {
                    Error::Content(diagnostics) => json.raw(r#","diagnostics":"#).diagnostics(diagnostics),
                    Error::Refused(_) => &mut json,
                }
            }
        }
        .raw("}\n");
    }
}

/// Appends diagnostics to `out` as one JSON array on one line, line break included.
pub fn write_diagnostics(out: &mut Vec<u8>, diagnostics: &[Diagnostic]) {
    Json(out).diagnostics(diagnostics).raw("\n");
}

impl Json<'_> {
    fn notes(&mut self, notes: &[String]) -> &mut Self {
        self.raw(r#","notes":["#).each(notes, |json, note| json.text(note)).raw("]")
    }

    fn journal_entry(&mut self, entry: &JournalEntry) -> &mut Self {
        self.raw(r#"{"who":"#).text(&entry.who).raw(r#","name":"#).text(&entry.name);
        self.raw(r#","args":["#).each(&entry.args, Self::value);
        self.raw(r#"],"title":"#).text(&entry.title).raw(r#","giver":"#).text_or_null(entry.giver.as_deref());
        self.raw(r#","state":"#).text(entry.state.word()).raw(r#","stages":["#);
        self.each(&entry.stages, |json, stage| {
            json.raw(r#"{"text":"#)
                .text(&stage.text)
                .raw(r#","done":"#)
                .shown(format_args!("{}", stage.done))
                .raw("}")
        });
        self.raw("]}")
    }

    fn diagnostics(&mut self, diagnostics: &[Diagnostic]) -> &mut Self {
        self.raw("[").each(diagnostics, Self::diagnostic).raw("]")
    }

    pub(super) fn diagnostic(&mut self, diagnostic: &Diagnostic) -> &mut Self {
        let severity = diagnostic.severity.word();
        self.raw(r#"{"code":"#).text(diagnostic.code.name()).raw(r#","severity":"#).text(severity);
        self.raw(r#","message":"#).text(&diagnostic.message).place(diagnostic.place.as_ref());
        self.raw(r#","help":"#).text_or_null(diagnostic.help.as_deref());
        if !diagnostic.notes.is_empty() {
            self.raw(r#","notes":["#).each(&diagnostic.notes, |json, note| {
                json.raw(r#"{"message":"#).text(&note.message).place(note.place.as_ref()).raw("}")
            });
            self.raw("]");
        }
        self.raw("}")
    }

    fn place(&mut self, place: Option<&Place>) -> &mut Self {
        let Some(place) = place else { return self.raw(r#","file":null,"line":null,"column":null"#) };
        self.raw(r#","file":"#).text(&place.file);
        self.raw(r#","line":"#).count(place.line).raw(r#","column":"#).count(place.column)
    }
}
