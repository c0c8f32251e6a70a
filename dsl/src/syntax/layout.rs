//! The indentation pass: makes blocks of logical lines, and has each line read in the light of its block.

use super::forms::Within;
use super::reader::Reader;
use super::scan::{logical, next_line};
use super::size::Size;
use super::trace::{Matched, Trace, Traced};
use super::tree::{Form, Item, Line, Step};
use crate::base::{Code, Names, Problem, Span, limits};

/// Reads the top-level declaration that `source` starts with. Returns its lines (a `connector` with several names
/// gives one for each), its problems, and where the line that starts the next declaration begins.
///
/// It is added to `size`. Where that passes a limit, reading stops with the error.
pub fn declaration(
    size: &mut Size,
    source: &str,
    part: u32,
    names: &mut Names,
) -> (Vec<Line>, Vec<Problem>, usize) {
    let mut layout = Layout::new(source, Reader::new(part, names));
    layout.reader.size = *size;
    let mut lines = Vec::with_capacity(16);
    layout.declaration(&mut lines);
    lines.shrink_to_fit();
    let end =
        layout.next.map_or(source.len(), |(_, start)| source[..start].rfind('\n').map_or(start, |at| at + 1));
    *size = layout.reader.size;
    (lines, layout.reader.problems, end)
}

/// Reads a whole file by itself, and keeps what was made of each line.
pub fn trace(source: &str) -> Trace {
    let mut names = Names::default();
    let mut layout = Layout::new(source, Reader::new(0, &mut names));
    layout.reader.matched = Some(Matched::default());
    let mut declarations = Vec::new();
    while layout.next.is_some() {
        layout.declaration(&mut declarations);
    }
    Trace { lines: layout.traced, declarations, problems: layout.reader.problems }
}

struct Layout<'a> {
    source: &'a str,
    /// The indent and offset of the line to be read next.
    next: Option<(usize, usize)>,
    reader: Reader<'a>,
    /// The lines so far, if the reader keeps what it matches.
    traced: Vec<Traced>,
    /// The error at the line where the story grew too large.
    excess: Option<Problem>,
}

impl<'a> Layout<'a> {
    fn new(source: &'a str, reader: Reader<'a>) -> Self {
        Self { source, next: next_line(source, 0), reader, traced: Vec::new(), excess: None }
    }

    /// Reads the next top-level declaration, if there is one.
    fn declaration(&mut self, lines: &mut Vec<Line>) {
        let Some((indent, start)) = self.next else { return };
        if indent > 0 {
            self.misplaced(start, "this line is indented, but there is no declaration above it");
        }
        self.line(indent, Within::TOP, 0, lines);
        // What was left unread would only bring about more errors.
        if let Some(excess) = self.excess.take() {
            (*lines, self.reader.problems) = (Vec::new(), vec![excess]);
            self.traced.clear();
        }
    }

    /// Adds to the story's size at a line, and says whether it is within the limits. If not, no more is read.
    fn grow(&mut self, more: Size, line: Span) -> bool {
        self.reader.size = self.reader.size + more;
        let Some(message) = self.reader.size.excess() else { return true };
        self.excess
            .get_or_insert(Problem::new(Code::Syntax, line, message))
            .help("what is alike can be written once, with a kind, a crowd, a parameter or a `for`");
        self.next = None;
        false
    }

    /// Reads the next line and its block.
    fn line(&mut self, indent: usize, within: Within, depth: usize, lines: &mut Vec<Line>) {
        let Some((_, start)) = self.next else { return };
        let logical = logical(self.source, start, indent);
        self.next = next_line(self.source, logical.end + 1);
        let before = self.reader.size;
        let (mut line, inner) = self.reader.line(&logical, within);
        self.grow(Size { declarations: usize::from(depth == 0), lines: 1, ..Size::default() }, line.span);
        let other_names = std::mem::take(&mut self.reader.other_names);
        if let Some(mut matched) = self.reader.matched.as_mut().map(std::mem::take) {
            // A header's halves are read out of order.
            matched.nodes.sort_by_key(|node| node.start);
            let (bytes, text) = (start..logical.end, logical.text.into_owned());
            self.traced.push(Traced { bytes, text, indent, depth, inner, matched });
        }
        if let Some((block_indent, first)) = self.next.filter(|next| next.0 > indent) {
            match inner {
                _ if depth >= limits::NESTING => {
                    self.misplaced(
                        first,
                        &format!("blocks are nested more than {} deep here", limits::NESTING),
                    );
                    self.skip(indent, &mut line);
                }
                Some(inner) => {
                    // A block is moved to a list of its own once its length is known, so that none has room to spare.
                    let start = lines.len();
                    self.block(indent, block_indent, inner, depth + 1, lines);
                    line.block = lines.drain(start..).collect();
                }
                None if matches!(line.item, Item::Broken(_)) => self.skip(indent, &mut line),
                None => {
                    self.misplaced(first, "this line is indented, but the line above it takes no block");
                    lines.push(line);
                    return self.block(indent, block_indent, within, depth + 1, lines);
                }
            }
        } else if let Item::Step(
            Step::If(_)
            | Step::Elif(_)
            | Step::Else
            | Step::For(_)
            | Step::Repeat(_)
            | Step::While(_)
            | Step::Shuffle
            | Step::Chooses(_),
        ) = line.item
        {
            self.reader
                .error(line.span, "this line needs a block")
                .help("indent the lines that belong to it");
        }
        // Each further name has a copy of the line, but for those names.
        let copy = self.reader.size - before - Size { terms: other_names.len(), ..Size::default() };
        for name in other_names {
            if !self.grow(copy, line.span) {
                break;
            }
            let mut twin = line.clone();
            if let Item::Declaration(declaration) = &mut twin.item
                && matches!(declaration.form, Form::State { .. } | Form::Veil { .. })
            {
                declaration.name = name;
            }
            lines.push(twin);
        }
        lines.push(line);
    }

    fn block(
        &mut self,
        outer: usize,
        mut indent: usize,
        within: Within,
        depth: usize,
        lines: &mut Vec<Line>,
    ) {
        let first = indent;
        while let Some((width, start)) = self.next.filter(|next| next.0 > outer) {
            if width != indent && width != first {
                let message = format!(
                    "this indent of {width} matches no block: those above it are at {outer} and {first}"
                );
                self.misplaced(start, &message);
            }
            indent = width;
            self.line(width, within, depth, lines);
        }
    }

    /// Passes over a block that cannot be read, keeping its names so that their uses are not reported too.
    fn skip(&mut self, outer: usize, line: &mut Line) {
        let mut names = Vec::new();
        while let Some((_, start)) = self.next.filter(|next| next.0 > outer) {
            let text = self.source[start..].split('\n').next().unwrap_or_default();
            names.extend(self.reader.names_in(text, start));
            self.next = next_line(self.source, start + text.len() + 1);
            self.grow(Size { lines: 1, ..Size::default() }, self.reader.span_at(start, text.len()));
        }
        line.block = vec![Line { item: Item::Broken(names), block: Vec::new(), keyword: "", ..line.clone() }];
    }

    fn misplaced(&mut self, start: usize, message: &str) {
        let length = self.source[start..].find('\n').unwrap_or(self.source.len() - start);
        let span = self.reader.span_at(start, length);
        self.reader
            .error(span, message)
            .help("line it up with the lines that it belongs with; a tab reaches the next multiple of four");
    }
}
