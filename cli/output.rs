//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use plotwright::{Diagnostic, printable, render};
use serde::Serialize;

use crate::outcome::Failure;

/// The style of what has gone wrong.
pub const BAD: Style = AnsiColor::Red.on_default().bold();
/// The style of what has gone well.
pub const GOOD: Style = AnsiColor::Green.on_default();
/// The style of what is beside the story.
pub const FAINT: Style = Style::new().dimmed();

/// Standard output, buffered. A reader that goes away, as `head` does, is no error: the rest is dropped.
pub struct Output {
    /// What has not been written yet.
    pub buffer: Vec<u8>,
    /// Whether styles are shown.
    pub colour: bool,
    closed: bool,
}

impl Output {
    const FULL: usize = 64 << 10;

    pub fn new() -> Self {
        Self { buffer: Vec::new(), colour: shows_colour(io::stdout()), closed: false }
    }

    /// Adds text as it is.
    #[inline]
    pub fn raw(&mut self, text: &str) -> &mut Self {
        self.buffer.extend_from_slice(text.as_bytes());
        self
    }

    /// Adds text that came from an author or a player.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.raw(&printable(text))
    }

    /// Adds such text in a style.
    pub fn styled(&mut self, style: Style, text: &str) -> &mut Self {
        let style = if self.colour { style } else { Style::new() };
        self.raw(&format!("{style}{}{style:#}", printable(text)))
    }

    /// Whether nobody is reading any more.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether there is enough to be worth a write.
    pub fn is_full(&self) -> bool {
        self.buffer.len() >= Self::FULL
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        let mut stdout = io::stdout().lock();
        let written = if self.closed { Ok(()) } else { stdout.write_all(&self.buffer).and(stdout.flush()) };
        self.buffer.clear();
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.closed = true,
            Err(error) => return Err(Failure::Unable(format!("cannot write the output: {error}"))),
            Ok(()) => {}
        }
        Ok(())
    }
}

/// A value as one line of JSON.
pub fn json_line(value: &impl Serialize) -> Result<String, Failure> {
    let json = serde_json::to_string(value)
        .map_err(|error| Failure::Unable(format!("cannot write JSON: {error}")))?;
    Ok(json + "\n")
}

/// Writes a line to standard error. If that is closed there is nowhere left to say so.
pub fn remark(line: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", printable(&line.to_string())).as_bytes());
}

/// Says on standard error why something could not be done.
pub fn complain(message: &str) {
    let style = if shows_colour(io::stderr()) { BAD } else { Style::new() };
    let _ = writeln!(io::stderr(), "{style}error{style:#}: {}", printable(message));
}

/// Shows diagnostics on standard error.
pub fn diagnose<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let colour = shows_colour(io::stderr());
    for diagnostic in diagnostics {
        let _ = writeln!(io::stderr(), "{}\n", render(diagnostic, colour));
    }
}

/// A number with its noun: `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A word as it is typed to a shell.
pub fn quoted(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).map_or_else(|_| word.into(), String::from)
}

/// A text as one line, cut short after so many characters.
pub fn shortened(text: &str, longest: usize) -> String {
    let mut line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((cut, _)) = line.char_indices().nth(longest) {
        line.replace_range(cut.., "…");
    }
    line
}

/// A path whose separator is `/`, as it stands in a URI.
pub fn uri_path(path: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    utf8_percent_encode(path, ESCAPED).to_string()
}

/// The URI of such a path that is absolute. A drive keeps its colon.
pub fn file_uri(path: &str) -> String {
    format!("file:///{}", uri_path(path.trim_start_matches('/')).replace("%3A", ":"))
}

/// Heeds `NO_COLOR` and its kin, and turns escape codes on in a Windows console.
fn shows_colour(stream: impl anstream::stream::RawStream) -> bool {
    AutoStream::auto(stream).current_choice() == ColorChoice::AlwaysAnsi
}
