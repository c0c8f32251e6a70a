//! The names in the stories' text, counted, and the comments that allow warnings.
//!
//! A name that is written once is used nowhere, whatever it stands for. Axes, qualities and offers have no
//! declaration, so this is also where their spellings come from.

use rustc_hash::FxHashMap;

use crate::base::{Position, Sources, Span};
use crate::ir::spelling;
use crate::syntax::split_word;
use crate::syntax::tree::Line;

/// The words outside prose and comments, in all stories but those of `std`.
#[derive(Default)]
pub struct Words<'a> {
    by_spelling: FxHashMap<i64, Word<'a>>,
    /// Where each part starts, in order.
    parts: Vec<(Position, u32)>,
    /// The `allow` comments of stories and scripts, in order.
    pub allowing: Vec<Allowing<'a>>,
}

/// One word, however it is spelt.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    /// As it is first written.
    pub text: &'a str,
    /// How often it is written.
    pub count: u32,
    first: Position,
}

/// An `allow` comment.
pub struct Allowing<'a> {
    pub position: Position,
    /// Its length up to its closing bracket.
    pub length: usize,
    /// What stands between its brackets.
    pub codes: &'a str,
}

impl<'a> Words<'a> {
    pub fn new(sources: &'a Sources, written: &[&Line]) -> Self {
        let mut words = Self::default();
        let scripts = sources.scripts().flat_map(|(first, files)| first..first + files.len() as u32);
        let parts = written.iter().map(|line| line.span.part).chain(scripts);
        words.parts.extend(
            parts.filter_map(|part| Some((sources.position(Span { part, start: 0, end: 0 })?, part))),
        );
        words.parts.sort_unstable();
        for (pack, own) in (0..).zip(&sources.packs).skip(1) {
            for (file, source) in (0..).zip(&own.files) {
                let text = source.text();
                if source.is_script() {
                    text.match_indices("//")
                        .for_each(|(at, _)| _ = words.comment(&text[at..], (pack, file, at as u32)));
                } else {
                    words.scan(text, pack, file);
                }
            }
        }
        words
    }

    /// The word of a [`spelling`].
    pub fn get(&self, spelling: i64) -> Option<Word<'a>> {
        self.by_spelling.get(&spelling).copied()
    }

    /// Where a word is first written.
    pub fn first(&self, word: Word) -> Span {
        self.span(word.first, word.text.len())
    }

    /// The span of some bytes. There is none in a file that holds only comments.
    pub fn span(&self, position: Position, length: usize) -> Span {
        let before = self.parts[..self.parts.partition_point(|(start, _)| *start <= position)].last();
        match before.filter(|(start, _)| (start.0, start.1) == (position.0, position.1)) {
            Some(&((.., first), part)) => {
                Span { part, start: position.2 - first, end: position.2 - first + length as u32 }
            }
            None => Span::NOWHERE,
        }
    }

    /// The branches of `{~...}` and `{? ...}` count as code, which can only make a word seem more used than it is.
    fn scan(&mut self, text: &'a str, pack: u32, file: u32) {
        let (mut at, mut open) = (0, Vec::new());
        while let Some(c) = text[at..].chars().next() {
            let (rest, position) = (&text[at..], (pack, file, at as u32));
            at += c.len_utf8();
            match (open.last(), c) {
                (_, ' ') => {}
                (_, '\\') => at += text[at..].chars().next().map_or(0, char::len_utf8),
                // Text goes on only over lines that are indented.
                (_, '\n') if text[at..].starts_with(char::is_alphabetic) => open.clear(),
                (Some('"'), '"') | (Some('“'), '”') | (Some('{'), '}') => _ = open.pop(),
                (_, '{') | (Some('“'), '“') => open.push(c),
                (Some('"' | '“'), _) => {
                    let plain = |byte: &u8| !matches!(byte, b'"' | b'{' | b'\\' | b'\n' | 0xE2);
                    at += text.as_bytes()[at..].iter().take_while(|byte| plain(byte)).count();
                }
                (_, '"') => open.push(c),
                (_, '“' | '”') => open.push('“'),
                (None, '/') if rest.starts_with("//") => at += self.comment(rest, position) - 1,
                (None, '#') => at += text[at..].find(|c: char| c.is_whitespace() || c == '"').unwrap_or(0),
                _ if let (word, _) = split_word(rest)
                    && !word.is_empty() =>
                {
                    at += word.len() - c.len_utf8();
                    let first = Word { text: word, count: 0, first: position };
                    self.by_spelling.entry(spelling(word)).or_insert(first).count += 1;
                }
                _ => {}
            }
        }
    }

    /// Notes the comment that a text starts with if it allows anything, and returns its length.
    fn comment(&mut self, text: &'a str, position: Position) -> usize {
        let comment = text.split('\n').next().unwrap_or_default();
        let (word, rest) = split_word(comment.trim_start_matches('/').trim_start());
        if word.eq_ignore_ascii_case("allow")
            && let Some((codes, after)) =
                rest.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'))
        {
            self.allowing.push(Allowing { position, length: comment.len() - after.len(), codes });
        }
        comment.len()
    }
}
