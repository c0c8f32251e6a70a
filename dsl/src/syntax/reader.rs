//! A cursor over what pest made of one line.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

use super::scan::split_word;
use super::size::Size;
use super::tokens::{evened, is_reserved};
use super::trace::Matched;
use super::tree::Name;
use crate::base::{Code, Names, Number, Problem, Span, limits};

#[derive(pest_derive::Parser)]
#[grammar = "syntax/story.pest"]
struct Grammar;

/// The words that no name may be.
pub const RESERVED: [&str; 12] =
    ["and", "or", "not", "is", "in", "if", "else", "where", "self", "true", "false", "none"];

/// A match of one rule. Nodes come in source order, each before those inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    pub rule: Rule,
    pub start: usize,
    pub end: usize,
}

/// Builds tree from nodes. Its methods return `None` once they have noted a problem.
pub struct Reader<'a> {
    pub names: &'a mut Names,
    pub problems: Vec<Problem>,
    /// The names after the first in `connector a, b`.
    pub other_names: Vec<Name>,
    /// The logical line.
    pub line: String,
    /// Where the line's arrow is.
    pub arrow: Option<usize>,
    /// How many operators the expression being read lies under.
    pub depth: usize,
    /// What has been matched in this line, if a tool has asked.
    pub matched: Option<Matched>,
    /// How much of the story has been read, with whatever came before this reader.
    pub size: Size,
    part: u32,
    /// Where the line starts in its part.
    offset: usize,
    nodes: Vec<Node>,
    at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(part: u32, names: &'a mut Names) -> Self {
        let (problems, other_names, line, matched, nodes) = Default::default();
        Self {
            names,
            problems,
            other_names,
            line,
            arrow: None,
            depth: 0,
            matched,
            size: Size::default(),
            part,
            offset: 0,
            nodes,
            at: 0,
        }
    }

    /// Turns to the line that starts at `offset`.
    pub fn begin(&mut self, line: &str, offset: usize, arrow: Option<usize>) {
        line.clone_into(&mut self.line);
        (self.offset, self.arrow, self.depth) = (offset, arrow, 0);
    }

    /// Matches a stretch of the line with a rule, or says how far into the line it got.
    pub fn parse(&mut self, rule: Rule, start: usize, end: usize) -> Result<(), usize> {
        let text = self.line[start..end].trim_start_matches(' ');
        let start = end - text.len();
        match plain_prose(rule, text, start) {
            Some(nodes) => nodes[..].clone_into(&mut self.nodes),
            None if rule == Rule::ties
                && let Some(nodes) = super::ties::plain_ties(text, start) =>
            {
                self.nodes = nodes
            }
            None => self.ask_pest(rule, start, end)?,
        }
        self.at = 0;
        let count = |counts: fn(Rule) -> bool| self.nodes.iter().filter(|node| counts(node.rule)).count();
        let ties = if rule == Rule::ties { count(|rule| rule == Rule::path) } else { 0 };
        self.size.terms += count(is_term).saturating_sub(2 * ties);
        self.size.ties += ties;
        self.matched.iter_mut().for_each(|matched| matched.nodes.extend(&self.nodes));
        Ok(())
    }

    fn ask_pest(&mut self, rule: Rule, start: usize, end: usize) -> Result<(), usize> {
        let pairs = Grammar::parse(rule, &self.line[start..end]).map_err(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            if let (Some(matched), ErrorVariant::ParsingError { positives, .. }) =
                (&mut self.matched, error.variant)
            {
                matched.expected.push((start + at, positives));
            }
            start + at
        })?;
        self.nodes.clear();
        for pair in pairs.flatten() {
            let span = pair.as_span();
            self.nodes.push(Node {
                rule: pair.as_rule(),
                start: start + span.start(),
                end: start + span.end(),
            });
        }
        Ok(())
    }

    /// Some bytes of what was matched last, in the one layout.
    pub fn evened(&self, bytes: std::ops::Range<usize>) -> String {
        evened(&self.line, bytes, &self.nodes)
    }

    /// Notes that the line's words up to here are keywords.
    pub fn keywords_to(&mut self, end: usize) {
        self.matched.iter_mut().for_each(|matched| matched.head = end);
    }

    pub fn peek(&self) -> Option<Node> {
        self.nodes.get(self.at).copied()
    }

    pub fn next(&mut self) -> Option<Node> {
        self.at += 1;
        self.nodes.get(self.at - 1).copied()
    }

    pub fn sees(&self, rule: Rule) -> bool {
        self.peek().is_some_and(|node| node.rule == rule)
    }

    /// Steps into the next node if it is a match of this rule.
    pub fn take(&mut self, rule: Rule) -> Option<Node> {
        if self.sees(rule) { self.next() } else { None }
    }

    pub fn eat(&mut self, rule: Rule) -> bool {
        self.take(rule).is_some()
    }

    /// Whether the next node lies inside this one.
    pub fn inside(&self, outer: Node) -> bool {
        self.peek().is_some_and(|node| node.start < outer.end)
    }

    /// Reads something for as long as `more` holds.
    pub fn list<T>(
        &mut self,
        more: impl Fn(&Self) -> bool,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while more(self) {
            items.push(read(self)?);
        }
        Some(items)
    }

    /// Reads something if the next node is a match of this rule.
    pub fn maybe<T>(&mut self, rule: Rule, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if self.sees(rule) { read(self).map(Some) } else { Some(None) }
    }

    /// Reads something if this keyword comes next.
    pub fn after<T>(
        &mut self,
        keyword: Rule,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<Option<T>> {
        if self.eat(keyword) { read(self).map(Some) } else { Some(None) }
    }

    pub fn source(&self, node: Node) -> &str {
        &self.line[node.start..node.end]
    }

    pub fn span(&self, node: Node) -> Span {
        self.span_at(self.offset + node.start, self.source(node).trim_end().len())
    }

    /// The span of some bytes of the line.
    pub fn span_in_line(&self, start: usize, length: usize) -> Span {
        self.span_at(self.offset + start, length)
    }

    /// The span of some bytes of the part.
    pub fn span_at(&self, start: usize, length: usize) -> Span {
        Span { part: self.part, start: start as u32, end: (start + length) as u32 }
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Problem {
        self.problems.push_mut(Problem::new(Code::Syntax, span, message))
    }

    pub fn name(&mut self) -> Option<Name> {
        let node = self.next()?;
        self.name_of(node)
    }

    pub fn name_of(&mut self, node: Node) -> Option<Name> {
        let (word, span) = (&self.line[node.start..node.end], self.span(node));
        if is_reserved(word) {
            self.error(span, format!("`{word}` is a reserved word, so it cannot be a name"));
            return None;
        }
        if word.len() > limits::NAME {
            self.error(span, format!("this name is longer than {} bytes", limits::NAME));
            return None;
        }
        Some(Name { sym: self.names.intern(word), span })
    }

    pub fn name_list(&mut self) -> Option<Vec<Name>> {
        self.list(|reader| reader.sees(Rule::name), Self::name)
    }

    /// Every word of a text that starts at `offset` in the part.
    pub fn names_in(&mut self, text: &str, offset: usize) -> Vec<Name> {
        let mut names = Vec::new();
        let mut rest =
            text[..text.floor_char_boundary(limits::LINE)].split(['"', '“']).next().unwrap_or_default();
        let end = offset + rest.len();
        while let Some(first) = rest.chars().next() {
            let (word, _) = split_word(rest);
            if !word.is_empty() {
                names.push(Name {
                    sym: self.names.intern(word),
                    span: self.span_at(end - rest.len(), word.len()),
                });
            }
            rest = &rest[word.len().max(first.len_utf8())..];
        }
        self.size.terms += names.len();
        names
    }

    pub fn number(&mut self) -> Option<Number> {
        let node = self.next()?;
        self.source(node).parse().map_err(|why| _ = self.error(self.span(node), why)).ok()
    }

    /// A whole number from 1 up.
    pub fn count(&mut self) -> Option<u32> {
        let (node, number) = (self.peek()?, self.number()?);
        let count = u32::try_from(number.units()).ok().filter(|&count| count > 0 && number == number.floor());
        if count.is_none() {
            self.error(self.span(node), "this must be a whole number from 1 to 4000000000");
        }
        count
    }
}

/// What pest would make of the commonest line, which is only a text with nothing to work out.
fn plain_prose(rule: Rule, text: &str, start: usize) -> Option<[Node; 3]> {
    let (words, end) = (text.strip_prefix('"')?.strip_suffix('"')?, start + text.len());
    let is_plain = !words.is_empty() && memchr::memchr3(b'"', b'{', b'\\', words.as_bytes()).is_none();
    (is_plain && matches!(rule, Rule::wording | Rule::option)).then_some([
        Node { rule: Rule::text, start, end },
        Node { rule: Rule::straight, start: start + 1, end: end - 1 },
        Node { rule: Rule::EOI, start: end, end },
    ])
}

/// Whether a match counts among a story's terms. There can only be so many of the others for each of these.
fn is_term(rule: Rule) -> bool {
    use Rule::{blank, branch, group, minus, name, not, number, set, signed, tag, text};
    matches!(rule, name | number | signed | text | branch | tag | minus | not | group | set | blank)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_prose_is_read_as_pest_reads_it() {
        let (mut names, mut plain) = (Names::default(), 0);
        let mut reader = Reader::new(0, &mut names);
        for words in ["Rain.", " é } | “x” #y // z\n a ", "", "{x}", "a\\", "a\" if \"b"] {
            for rule in [Rule::wording, Rule::option, Rule::one_value] {
                let line = format!("* \"{words}\"");
                let Some(nodes) = plain_prose(rule, &line[2..], 2) else { continue };
                reader.begin(&line, 0, None);
                reader.ask_pest(rule, 2, line.len()).unwrap();
                assert_eq!(reader.nodes, nodes);
                plain += 1;
            }
        }
        assert_eq!(plain, 4);
    }

    #[test]
    fn plain_ties_are_read_as_pest_reads_them() {
        let mut names = Names::default();
        let mut reader = Reader::new(0, &mut names);
        for row in ["a: b 1", "Ann_2: b -0.5, not 12.25, c_3 -1"] {
            reader.begin(&format!("  {row}"), 0, None);
            reader.ask_pest(Rule::ties, 2, 2 + row.len()).unwrap();
            assert_eq!(super::super::ties::plain_ties(row, 2).unwrap(), reader.nodes);
        }
        for row in [
            "a: b",
            "a: b 1,",
            "a: b 1.",
            "a: b 1.2.3",
            "a: b 1 , c 1",
            "a: b.c 1",
            "a: 2 1",
            "a: b 1 + 1",
            "é: b 1",
        ] {
            assert_eq!(super::super::ties::plain_ties(row, 0), None, "{row}");
        }
    }
}
