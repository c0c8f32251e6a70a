//! Packs, their files, and places in them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{Diagnostic, Note, Place, Problem, Severity, limits};

/// A pack or mod, as its manifest and files give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    /// The name that saves and other packs know it by.
    pub name: String,
    /// The title for players.
    pub title: Option<String>,
    /// The language of its text, as a code such as `en`.
    pub language: Option<String>,
    /// The names of the packs that it builds on.
    pub requires: Vec<String>,
    /// Its `.story` and `.rhai` files.
    pub files: Vec<SourceFile>,
    /// The files of its translation into the language that is to be played, the more general first.
    pub translations: Vec<SourceFile>,
    /// Its `.tmx` files.
    pub maps: Vec<super::map::MapFile>,
}

impl Pack {
    /// The same pack without its translation.
    #[must_use]
    pub fn untranslated(&self) -> Self {
        Self { translations: Vec::new(), ..self.clone() }
    }
}

/// The text of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// The path that diagnostics show.
    pub path: String,
    /// The path within the pack, with `/` between its parts.
    pub name: String,
    text: Arc<str>,
    /// How many lines end before each [`STRETCH`] of the text.
    lines_before: Arc<[u32]>,
}

/// The most bytes that are looked through to find a line's number.
const STRETCH: usize = 4096;

impl SourceFile {
    /// Takes a file's text, evening out what editors differ on: the byte-order mark, line ends and composition.
    pub fn new(path: impl Into<String>, name: impl Into<String>, text: &str) -> Self {
        let mut text = Cow::from(text.trim_start_matches('\u{feff}'));
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if !text.is_ascii() && !text.lines().all(|line| line.is_ascii() || is_nfc(line)) {
            text = text.nfc().collect();
        }
        let totals = text.as_bytes().chunks(STRETCH).scan(0, |total, stretch| {
            *total += line_ends(stretch);
            Some(*total)
        });
        let lines_before = std::iter::once(0).chain(totals).collect();
        Self { path: path.into(), name: name.into(), text: text.into(), lines_before }
    }

    /// The evened-out text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether this is a Rhai script and not a story.
    pub fn is_script(&self) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("rhai"))
    }

    /// The place of some bytes of the text, cut off at the end of their first line.
    pub fn place(&self, bytes: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(bytes.start);
        let before = &self.text[..start];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let source = self.text[line_start..].split('\n').next().unwrap_or_default();
        let end = source.floor_char_boundary(bytes.end.max(start) - line_start);
        Place {
            file: self.path.clone(),
            line: self.lines_before[start / STRETCH]
                + line_ends(&before.as_bytes()[start - start % STRETCH..])
                + 1,
            column: before[line_start..].chars().count() as u32 + 1,
            source: source.into(),
            range: start - line_start..end,
        }
    }
}

fn line_ends(bytes: &[u8]) -> u32 {
    memchr::memchr_iter(b'\n', bytes).count() as u32
}

/// Some bytes of a part: one top-level declaration, which keeps its tree for as long as its text is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// Which part.
    pub part: u32,
    /// The first byte, from the start of the part.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

impl Span {
    /// The span of what is built in.
    pub const NOWHERE: Self = Self { part: u32::MAX, start: 0, end: 0 };

    /// From the start of this span to the end of another in the same part.
    pub fn to(self, other: Self) -> Self {
        Self { end: other.end, ..self }
    }
}

/// Where the parts of one program lie.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The packs in load order, `std` first.
    pub packs: Vec<Pack>,
    parts: Vec<Origin>,
    /// The part of the first script. Each script is one part, and the others follow in load order.
    first_script: u32,
    /// The texts of the translation, whose parts follow the scripts'.
    translations: Vec<SourceFile>,
}

/// An [`Origin`]'s files from this one up are those of the translation.
const TRANSLATION: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, Default)]
struct Origin {
    pack: u32,
    file: u32,
    offset: u32,
}

/// A pack, a file and a byte.
pub type Position = (u32, u32, u32);

impl Sources {
    /// The sources of these packs, with no part located yet.
    pub fn new(packs: Vec<Pack>) -> Self {
        Self { packs, ..Self::default() }
    }

    pub(crate) fn locate(&mut self, part: u32, pack: usize, file: usize, offset: usize) {
        if self.parts.len() <= part as usize {
            self.parts.resize(part as usize + 1, Origin::default());
        }
        self.parts[part as usize] = Origin { pack: pack as u32, file: file as u32, offset: offset as u32 };
    }

    /// Gives each script a part, after those of the stories.
    pub(crate) fn locate_scripts(&mut self) {
        self.first_script = self.parts.len() as u32;
        for (pack, own) in (0..).zip(&self.packs) {
            let scripts = (0..).zip(&own.files).filter(|(_, file)| file.is_script());
            self.parts.extend(scripts.map(|(file, _)| Origin { pack, file, offset: 0 }));
        }
    }

    /// The scripts of each pack that has any, in load order, with the part of the first of them.
    pub fn scripts(&self) -> impl Iterator<Item = (u32, Vec<&SourceFile>)> {
        let mut next = self.first_script;
        self.packs.iter().filter_map(move |pack| {
            let scripts: Vec<_> = pack.files.iter().filter(|file| file.is_script()).collect();
            next += scripts.len() as u32;
            (!scripts.is_empty()).then(|| (next - scripts.len() as u32, scripts))
        })
    }

    /// Adds a text of the translation, and returns its index.
    pub(crate) fn add_translation(&mut self, file: SourceFile) -> u32 {
        self.translations.push(file);
        self.translations.len() as u32 - 1
    }

    /// Makes a part of a text of the translation.
    pub(crate) fn locate_translation(&mut self, pack: usize, index: u32, offset: usize) -> u32 {
        self.parts.push(Origin { pack: pack as u32, file: TRANSLATION + index, offset: offset as u32 });
        self.parts.len() as u32 - 1
    }

    /// The text of the translation that a span lies in, if it does.
    pub(crate) fn translation_file(&self, span: Span) -> Option<&SourceFile> {
        self.translations.get(self.parts.get(span.part as usize)?.file.checked_sub(TRANSLATION)? as usize)
    }

    /// These sources with one more file in a pack, and the part that covers that file.
    pub(crate) fn with_loose(&self, file: SourceFile, pack: usize) -> (Self, u32) {
        let (mut sources, part) = (self.clone(), self.parts.len() as u32);
        sources.packs[pack].files.push(file);
        sources.locate(part, pack, self.packs[pack].files.len(), 0);
        (sources, part)
    }

    /// The pack that a span lies in, by load order. What is built in counts as `std`.
    pub fn pack_of(&self, span: Span) -> usize {
        self.parts.get(span.part as usize).map_or(0, |origin| origin.pack as usize)
    }

    /// A key that sorts spans in reading order.
    pub fn position(&self, span: Span) -> Option<Position> {
        self.parts
            .get(span.part as usize)
            .map(|origin| (origin.pack, origin.file, origin.offset + span.start))
    }

    fn find(&self, span: Span) -> Option<(&SourceFile, Range<usize>)> {
        let origin = self.parts.get(span.part as usize)?;
        let bytes = (origin.offset + span.start) as usize..(origin.offset + span.end) as usize;
        Some((self.file(origin.pack, origin.file), bytes))
    }

    /// The file at a [`position`](Self::position), which may be one of the translation.
    pub fn file(&self, pack: u32, file: u32) -> &SourceFile {
        match file.checked_sub(TRANSLATION) {
            Some(index) => &self.translations[index as usize],
            None => &self.packs[pack as usize].files[file as usize],
        }
    }

    /// The source text of a span.
    pub fn text(&self, span: Span) -> &str {
        self.find(span).and_then(|(file, bytes)| file.text.get(bytes)).unwrap_or_default()
    }

    /// The same, with each stretch of spaces and line breaks as one space.
    pub fn one_line(&self, span: Span) -> String {
        self.text(span).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The place of a span.
    pub fn place(&self, span: Span) -> Option<Place> {
        self.find(span).map(|(file, bytes)| file.place(bytes))
    }

    /// The errors in reading order, each once.
    pub fn report(&self, problems: Vec<Problem>) -> Vec<Diagnostic> {
        self.report_as(Severity::Error, problems)
    }

    /// The same for problems of any severity. Past the limit, one more says how many are left out.
    pub fn report_as(&self, severity: Severity, mut problems: Vec<Problem>) -> Vec<Diagnostic> {
        problems.sort_by_key(|problem| self.position(problem.span));
        problems.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        let more = problems.len().saturating_sub(limits::ERRORS);
        problems.truncate(limits::ERRORS + 1);
        if let Some(next) = problems.get_mut(limits::ERRORS) {
            let message = format!("{more} more {}s, from here on, are not shown", severity.word());
            *next = Problem::new(next.code, next.span, message);
        }
        problems.iter().map(|problem| Diagnostic { severity, ..self.diagnose(problem) }).collect()
    }

    /// A problem with its places worked out.
    pub fn diagnose(&self, problem: &Problem) -> Diagnostic {
        let note =
            |(message, span): &(String, Span)| Note { message: message.clone(), place: self.place(*span) };
        Diagnostic {
            help: problem.help.clone(),
            place: self.place(problem.span),
            notes: problem.notes.iter().map(note).collect(),
            ..Diagnostic::error(problem.code, &problem.message)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_of_a_long_file_has_its_line() {
        let file = SourceFile::new("a", "a", &"abc\n".repeat(STRETCH));
        for at in 0..=file.text().len() {
            assert_eq!(file.place(at..at).line as usize, at / 4 + 1);
        }
    }
}
