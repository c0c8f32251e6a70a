//! A file as the editor has it, and the way between its positions and the compiler's offsets.
//!
//! The editor counts UTF-16 units in the text as it is written. The compiler counts bytes, in a text with no byte-order
//! mark, plain line ends and composed accents. The two have the same lines.

use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use lsp_types::{Position, TextDocumentContentChangeEvent, TextEdit};
use plotwright::Written;
use plotwright_dsl::SourceFile;
use plotwright_dsl::base::limits::{FILE_BYTES, LINES};
use unicode_normalization::UnicodeNormalization;

pub struct Document {
    pub uri: String,
    /// One that is not open has none.
    pub version: Option<i32>,
    /// Its `path` is the real one.
    pub file: SourceFile,
    written: String,
    /// Where each line starts, as written and for the compiler.
    starts: OnceLock<[Vec<usize>; 2]>,
    /// The rest of a line from the last position asked for, and that position, so that a long line is counted through once.
    last: Mutex<Option<(Range<usize>, Position)>>,
}

/// Some lines that an edit replaced, and how far those after them have moved.
pub struct Move {
    pub lines: Range<u32>,
    pub by: i32,
}

impl Document {
    pub fn new(uri: String, version: Option<i32>, path: &Path, written: String) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let file = SourceFile::new(path.display().to_string(), name, &written);
        Self { uri, version, file, written, starts: OnceLock::new(), last: Mutex::default() }
    }

    /// A file that is not open. It is empty if it cannot be read.
    pub fn on_disk(uri: String, path: &Path) -> Self {
        Self::new(uri, None, path, Written::open(path).map(|written| written.text).unwrap_or_default())
    }

    pub fn edited(&self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) -> (Self, Vec<Move>) {
        let (mut text, mut moves) = (self.written.clone(), Vec::new());
        for change in changes {
            let Some(range) = change.range else {
                text = change.text;
                moves.push(Move { lines: 0..u32::MAX, by: 0 });
                continue;
            };
            let [start, end] = [range.start, range.end.max(range.start)].map(|position| {
                let start = line_starts(&text).nth(position.line as usize).unwrap_or(text.len());
                start + bytes_in(line_from(&text, start), position.character)
            });
            let [added, removed] =
                [&change.text, &text[start..end]].map(|own| line_starts(own).count() as i32);
            moves.push(Move {
                lines: range.start.line..range.end.line.saturating_add(1),
                by: added - removed,
            });
            text.replace_range(start..end, &change.text);
        }
        (Self::new(self.uri.clone(), Some(version), self.file.path.as_ref(), text), moves)
    }

    /// Whether an answer about it would take many seconds, and more memory than an editor's helper should.
    pub fn is_too_large(&self) -> bool {
        let text = self.file.text().as_bytes();
        text.len() as u64 > FILE_BYTES
            || text.len() > LINES && memchr::memchr_iter(b'\n', text).count() > LINES
    }

    /// The compiler's offset of a position, or of the nearest that there is.
    pub fn offset(&self, position: Position) -> usize {
        let Some((start, written, evened)) = self.line(position.line as usize) else {
            return self.file.text().len();
        };
        let before = &written[..bytes_in(written, position.character)];
        start + evened.floor_char_boundary(evened_length(before, start))
    }

    pub fn bytes(&self, range: lsp_types::Range) -> Range<usize> {
        self.offset(range.start)..self.offset(range.end.max(range.start))
    }

    pub fn position(&self, offset: usize) -> Position {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((rest, position)) = last.as_mut().filter(|(rest, _)| offset <= rest.end)
            && let Some(between) = self.file.text().get(rest.start..offset)
        {
            rest.start = offset;
            position.character += between.encode_utf16().count() as u32;
            return *position;
        }
        let line = self.starts()[1].partition_point(|&start| start <= offset) - 1;
        let position = self.position_in(line, offset - self.starts()[1][line]);
        let plain = self.line(line).filter(|(_, written, evened)| written == evened);
        *last = plain.map(|(start, _, evened)| (offset..start + evened.len(), position));
        position
    }

    /// The position of a byte of one of the compiler's lines.
    pub fn position_in(&self, line: usize, byte: usize) -> Position {
        let (start, written, evened) = self.line(line).unwrap_or_default();
        let end = if written == evened {
            written.floor_char_boundary(byte)
        } else {
            let ends: Vec<_> = written.char_indices().map(|(at, _)| at).chain([written.len()]).collect();
            ends[ends.partition_point(|&end| evened_length(&written[..end], start) <= byte).max(1) - 1]
        };
        Position::new(line as u32, written[..end].encode_utf16().count() as u32)
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// An edit that puts a text in the place of some bytes, with this document's own line ends.
    pub fn edit(&self, bytes: Range<usize>, text: &str) -> TextEdit {
        let is_windows = self.written[line_from(&self.written, 0).len()..].starts_with("\r\n");
        TextEdit::new(self.range(bytes), if is_windows { text.replace('\n', "\r\n") } else { text.into() })
    }

    /// The compiler's offset of a line, and the line as written and for the compiler.
    fn line(&self, line: usize) -> Option<(usize, &str, &str)> {
        let [written, evened] = self.starts();
        let start = *evened.get(line)?;
        Some((start, line_from(&self.written, *written.get(line)?), line_from(self.file.text(), start)))
    }

    fn starts(&self) -> &[Vec<usize>; 2] {
        self.starts.get_or_init(|| [&self.written, self.file.text()].map(|text| line_starts(text).collect()))
    }
}

/// A line ends with `\n`, `\r\n` or `\r`.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends =
        memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(ends.map(|at| at + 1))
}

fn line_from(text: &str, start: usize) -> &str {
    text[start..].split(['\n', '\r']).next().unwrap_or_default()
}

/// How many bytes the first UTF-16 units of a line take.
fn bytes_in(line: &str, units: u32) -> usize {
    let mut passed = 0;
    let beyond = line.char_indices().find(|(_, c)| {
        passed += c.len_utf16();
        passed > units as usize
    });
    beyond.map_or(line.len(), |(at, _)| at)
}

/// How many bytes the compiler makes of the first part of the line that it has at `start`.
fn evened_length(written: &str, start: usize) -> usize {
    let written = if start == 0 { written.trim_start_matches('\u{feff}') } else { written };
    written.nfc().map(char::len_utf8).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_the_text_as_it_is_written() {
        let written = "\u{feff}a x\r\n😀 e\u{301}e\u{301} x\r\u{1112}\u{1161}\u{11ab} x\n👩‍👩‍👧 x";
        let document = Document::new(String::new(), None, "a.story".as_ref(), written.into());
        let offsets = document.file.text().match_indices('x').map(|(at, _)| at);
        for (offset, (line, unit)) in offsets.zip([(0, 3), (1, 8), (2, 4), (3, 9)]) {
            assert_eq!(document.position(offset), Position::new(line, unit));
            assert_eq!(document.offset(Position::new(line, unit)), offset);
        }
        // Within an emoji, past a line's end, and past the last line.
        let places =
            [(1, 1), (0, 99), (99, 0)].map(|(line, unit)| document.offset(Position::new(line, unit)));
        assert_eq!(places, [4, 3, document.file.text().len()]);
    }
}
