//! Finds where a logical line ends, by following its brackets, texts and comments.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use crate::base::limits;

/// A line together with the lines that it goes on to.
pub struct Logical<'a> {
    /// Where its first word is.
    pub start: usize,
    /// Its text with comments and unusual spaces blanked, byte for byte, so that offsets still hold.
    pub text: Cow<'a, str>,
    /// Where the last `>` outside brackets, vectors and text is, within `text`.
    pub arrow: Option<usize>,
    /// Why it cannot be read, and where.
    pub flaw: Option<(usize, Flaw)>,
    /// Where its last physical line ends.
    pub end: usize,
}

#[derive(Clone, Copy)]
pub enum Flaw {
    Unclosed(Open),
    TooDeep,
    TooLong,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Open {
    Bracket,
    Vector,
    Straight,
    Curly,
    /// `{EXPR}`.
    Embedded,
    /// The condition of `{? C : ...}`.
    Asked,
    /// The text of `{~...}` or `{? C : ...}`.
    Branches,
}

/// The next line with something on it, from the line that starts at `from`: its indent and its first word's offset.
pub fn next_line(source: &str, mut from: usize) -> Option<(usize, usize)> {
    loop {
        let rest = source.get(from..)?;
        let content = rest.trim_start_matches(|c: char| c != '\n' && is_space(c));
        let start = source.len() - content.len();
        if !content.is_empty() && !content.starts_with('\n') && !content.starts_with("//") {
            return Some((indent_width(&source[from..start]), start));
        }
        from = start + content.find('\n')? + 1;
    }
}

/// How wide an indent is. A tab reaches the next multiple of four.
pub fn indent_width(indent: &str) -> usize {
    let widen = |width: usize, c| {
        if c == '\t' { width / 4 * 4 + 4 } else { width + usize::from(char::is_whitespace(c)) }
    };
    indent.chars().fold(0, widen)
}

/// Spaces of every width, down to none.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// Scans the logical line whose first word is at `start`.
pub fn logical(source: &str, start: usize, indent: usize) -> Logical<'_> {
    let mut scan = Scan::new(source, start);
    // The first thing left open at a line's end is to blame if the line never closes.
    let mut suspect = None;
    loop {
        let deep = !scan.physical();
        let left_open = scan.open.iter().rev().find(|(_, open)| *open != Open::Curly).or(scan.open.first());
        suspect = suspect.or(left_open.map(|&(at, open)| (at, Flaw::Unclosed(open), scan.at)));
        if deep {
            let end = scan.line_end();
            return scan
                .broken(start, suspect.filter(|s| s.2 < scan.at).unwrap_or((scan.at, Flaw::TooDeep, end)));
        }
        let next =
            next_line(source, scan.at + 1).filter(|&(width, first)| scan.goes_on(indent, width, first));
        match (next, suspect) {
            (Some((_, first)), _) => {
                // In text the line break stays, so that the spaces round it can become one.
                scan.blanks.push(scan.at + usize::from(scan.in_text())..first);
                scan.at = first;
            }
            (None, Some(suspect)) if !scan.open.is_empty() => return scan.broken(start, suspect),
            (None, _) => return scan.whole(start),
        }
    }
}

/// What would close all that is left open from `start` to the end of the source.
pub fn closers(source: &str, start: usize) -> String {
    let scan = Scan::to_the_end(source, start);
    let closer = |&(at, open): &(usize, Open)| match open {
        Open::Bracket if source[at..].starts_with('[') => "]",
        Open::Bracket => ")",
        Open::Vector => ">",
        Open::Straight => "\"",
        Open::Curly => "”",
        Open::Asked => " : }",
        Open::Embedded | Open::Branches => "}",
    };
    scan.open.iter().rev().map(closer).collect()
}

/// Whether the source, read from `start`, ends neither in prose nor in a comment.
pub fn ends_in_code(source: &str, start: usize) -> bool {
    let scan = Scan::to_the_end(source, start);
    !scan.in_text() && scan.blanks.last().is_none_or(|blank| blank.end < source.len())
}

struct Scan<'a> {
    source: &'a str,
    at: usize,
    /// The end of the last thing that was not space or comment.
    last: usize,
    open: SmallVec<[(usize, Open); 8]>,
    blanks: Vec<Range<usize>>,
    arrow: Option<usize>,
}

impl<'a> Scan<'a> {
    fn new(source: &'a str, start: usize) -> Self {
        Self { source, at: start, last: start, open: SmallVec::new(), blanks: Vec::new(), arrow: None }
    }

    fn to_the_end(source: &'a str, start: usize) -> Self {
        let mut scan = Self::new(source, start);
        while scan.physical() && scan.at < source.len() {
            scan.at += 1;
        }
        scan
    }

    /// Scans to the end of the physical line, or returns false where nesting passes its limit.
    fn physical(&mut self) -> bool {
        while self.open.len() <= limits::NESTING {
            if self.in_text() {
                let plain = |byte: &u8| !matches!(byte, b'"' | b'{' | b'}' | b'\\' | b'\n' | 0xE2);
                self.at += self.source.as_bytes()[self.at..].iter().take_while(|byte| plain(byte)).count();
            }
            let Some(c) = self.source[self.at..].chars().next().filter(|&c| c != '\n') else { return true };
            let here = self.at;
            self.at += c.len_utf8();
            if self.in_text() { self.text(c, here) } else { self.code(c, here) }
        }
        false
    }

    fn text(&mut self, c: char, here: usize) {
        let rest = &self.source[self.at..];
        match (c, self.open.last().map(|open| open.1)) {
            ('\\', _) => self.at += rest.chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8),
            ('"', Some(Open::Straight)) | ('”', Some(Open::Curly)) | ('}', Some(Open::Branches)) => {
                _ = self.open.pop()
            }
            ('“', Some(Open::Curly)) => self.open.push((here, Open::Curly)),
            ('{', _) => self.open.push(match rest.trim_start_matches(' ').as_bytes().first() {
                Some(b'~') => (here, Open::Branches),
                Some(b'?') => (here, Open::Asked),
                _ => (here, Open::Embedded),
            }),
            _ => {}
        }
        self.last = self.at;
    }

    fn code(&mut self, c: char, here: usize) {
        let rest = &self.source[self.at..];
        match (c, self.open.last().map(|open| open.1)) {
            ('a'..='z', _) => {}
            (' ', _) => return,
            ('/', _) if rest.starts_with('/') => {
                self.at = self.line_end();
                return self.blanks.push(here..self.at);
            }
            _ if is_space(c) => return self.blanks.push(here..self.at),
            ('#', _) if !is_serial(self.source, here) => {
                self.at += rest.find(|c| is_space(c) || matches!(c, '"' | '“' | '”')).unwrap_or(rest.len())
            }
            ('"', _) => self.open.push((here, Open::Straight)),
            ('“' | '”', _) => self.open.push((here, Open::Curly)),
            ('(' | '[', _) => self.open.push((here, Open::Bracket)),
            ('<', _) if opens_vector(rest) => self.open.push((here, Open::Vector)),
            (')' | ']', Some(Open::Bracket))
            | ('>', Some(Open::Vector))
            | ('}', Some(Open::Embedded | Open::Asked)) => _ = self.open.pop(),
            (':', Some(Open::Asked)) => {
                self.open.last_mut().into_iter().for_each(|open| open.1 = Open::Branches)
            }
            ('>', None) if !rest.starts_with('=') => self.arrow = Some(here),
            _ => {}
        }
        self.last = self.at;
    }

    fn goes_on(&self, indent: usize, next_indent: usize, next: usize) -> bool {
        let next = &self.source[next..];
        if self.open.iter().any(|(_, open)| matches!(open, Open::Straight | Open::Curly)) {
            next_indent > indent
        } else if self.open.is_empty() {
            self.source[..self.last].ends_with(['&', '|', ',']) || next.starts_with('>')
        } else {
            next_indent >= indent || next.starts_with([')', ']', '>'])
        }
    }

    fn in_text(&self) -> bool {
        matches!(self.open.last(), Some((_, Open::Straight | Open::Curly | Open::Branches)))
    }

    fn line_end(&self) -> usize {
        self.source[self.at..].find('\n').map_or(self.source.len(), |length| self.at + length)
    }

    fn whole(&self, start: usize) -> Logical<'a> {
        // Its indent and comment count, since each of its errors has a copy of the whole.
        if self.at - self.source[..start].rfind('\n').map_or(0, |at| at + 1) > limits::LINE {
            return self.broken(start, (start, Flaw::TooLong, self.at));
        }
        let mut text = Cow::from(&self.source[start..self.last]);
        for blank in self.blanks.iter().filter(|blank| blank.end <= self.last) {
            text.to_mut().replace_range(blank.start - start..blank.end - start, &" ".repeat(blank.len()));
        }
        Logical { start, text, arrow: self.arrow.map(|at| at - start), flaw: None, end: self.at }
    }

    fn broken(&self, start: usize, (at, flaw, end): (usize, Flaw, usize)) -> Logical<'a> {
        Logical { start, text: self.source[start..end].into(), arrow: None, flaw: Some((at, flaw)), end }
    }
}

/// Whether a name and a single `=` follow a `<`.
fn opens_vector(rest: &str) -> bool {
    let (name, rest) = split_word(rest.trim_start_matches(is_space));
    let rest = rest.trim_start_matches(is_space);
    !name.is_empty() && rest.starts_with('=') && !rest.starts_with("==")
}

/// Whether the `#` at an offset joins a name to a number, as in `wasp#1`, and so starts no tag.
pub fn is_serial(text: &str, at: usize) -> bool {
    let (number, _) = split_word(&text[at + 1..]);
    let name = &text[text.floor_char_boundary(at.saturating_sub(1))..at];
    !split_word(name).0.is_empty() && !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
}

/// The word that a text starts with, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    let letter =
        |c: char| c.is_ascii_alphanumeric() || !c.is_ascii() && pest::unicode::XID_CONTINUE(c) || c == '_';
    text.split_at(text.find(|c| !letter(c)).unwrap_or(text.len()))
}
