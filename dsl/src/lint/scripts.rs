//! What the packs' scripts may do, judged from their words. Where a name is worked out as they run, it may be any.

use rustc_hash::FxHashSet;

use crate::base::{Sources, Span};
use crate::ir::spelling;
use crate::syntax::split_word;

/// The names in all scripts, each by its [`spelling`].
#[derive(Default)]
pub struct Scripts<'a> {
    /// The properties, and the texts in quotes.
    named: FxHashSet<i64>,
    /// Those that are given a value.
    assigned: FxHashSet<i64>,
    /// The functions that are written, each with the place of its name.
    pub functions: Vec<(&'a str, Span)>,
    /// The functions that are called.
    called: FxHashSet<&'a str>,
    /// The words that stand alone, as a function does where it is passed on.
    bare: FxHashSet<&'a str>,
    /// The functions that are given a name that is not in quotes.
    indirect: FxHashSet<&'a str>,
    /// Whether anything is given a value through an index that is not in quotes, as in `who[name] = 1`.
    assigns_by_index: bool,
    /// Each `cue` whose name is in quotes, with the texts among its values.
    pub cues: Vec<(&'a str, &'a str, Span)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// A text in quotes, with the byte at which it starts.
    Quoted(&'a str, usize),
    Sign(u8),
}

/// The functions that take a name, each with which argument that is.
const NAMING: [(&str, usize); 12] = [
    ("set", 0),
    ("get", 0),
    ("band", 0),
    ("expand", 0),
    ("entity", 0),
    ("all", 0),
    ("spawn", 0),
    ("play", 0),
    ("perform", 1),
    ("wants", 1),
    ("emit", 1),
    ("briefs", 2),
];

/// How far into a call its arguments are looked for.
const LOOKAHEAD: usize = 200;

impl<'a> Scripts<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let mut scripts = Self::default();
        for (part, file) in sources.scripts().flat_map(|(first, files)| (first..).zip(files)) {
            let tokens = tokens(file.text());
            for pair in tokens.windows(2) {
                if let [Token::Word("fn"), Token::Word(name)] = *pair {
                    scripts.functions.push((name, span_within(file.text(), name, part)));
                }
            }
            (0..tokens.len()).for_each(|at| scripts.note(&tokens[..at], &tokens[at..], part));
        }
        scripts
    }

    /// Whether a script calls a function.
    pub fn calls(&self, function: &str) -> bool {
        self.called.contains(function)
    }

    /// Whether a script calls a function, or may pass it on to be called.
    pub fn may_use(&self, function: &str) -> bool {
        self.calls(function) || self.bare.contains(function) || self.may_name(function, &[])
    }

    /// Whether a script may give a name to any of these functions.
    pub fn may_name(&self, name: &str, functions: &[&str]) -> bool {
        self.named.contains(&spelling(name))
            || functions.iter().any(|function| self.indirect.contains(function))
    }

    /// Whether a script may write any state at all.
    pub fn may_write(&self) -> bool {
        !self.assigned.is_empty()
            || self.assigns_by_index
            || ["set", "remove", "spawn"].iter().any(|own| self.calls(own))
    }

    /// Whether a script may write a fact or connector.
    pub fn may_set(&self, name: &str, arguments: usize) -> bool {
        self.assigned.contains(&spelling(name))
            || self.indirect.contains("set")
            || self.assigns_by_index && arguments == 1
    }

    fn note(&mut self, before: &[Token<'a>], tokens: &[Token<'a>], part: u32) {
        use Token::{Quoted, Sign, Word};
        match (before, tokens) {
            ([.., Word("fn")], _) => {}
            (_, [Word(function), Sign(b'('), rest @ ..]) => self.call(
                function,
                &rest[..rest.len().min(LOOKAHEAD)],
                before.last() == Some(&Sign(b'.')),
                part,
            ),
            ([.., Sign(b'.')], [Word(name), rest @ ..]) | (_, [Quoted(name, _), Sign(b']'), rest @ ..]) => {
                self.named.insert(spelling(name));
                self.assigned.extend(assigns(rest).then(|| spelling(name)));
            }
            // A key of a map may be an axis.
            (_, [Quoted(name, _), ..] | [Word(name), Sign(b':'), ..]) => {
                _ = self.named.insert(spelling(name))
            }
            (_, [Word(name), ..]) => _ = self.bare.insert(name),
            ([.., index], [Sign(b']'), rest @ ..]) => {
                self.assigns_by_index |= !matches!(index, Quoted(..)) && assigns(rest)
            }
            _ => {}
        }
    }

    fn call(&mut self, function: &'a str, rest: &[Token<'a>], is_method: bool, part: u32) {
        self.called.insert(function);
        let mut depth = 0;
        let mut nest = |token: &Token| {
            depth += i32::from(matches!(token, Token::Sign(b'(' | b'[' | b'{')));
            depth -= i32::from(matches!(token, Token::Sign(b')' | b']' | b'}')));
            depth
        };
        let inside: Vec<_> =
            rest.iter().map(|token| (*token, nest(token))).take_while(|(_, depth)| *depth >= 0).collect();
        let arguments: Vec<_> = inside.split(|&token| token == (Token::Sign(b','), 0)).collect();
        let quoted = |index: usize| match arguments.get(index) {
            Some([(Token::Quoted(text, _), _)]) => Some(*text),
            _ => None,
        };
        if let Some(&(_, index)) = NAMING.iter().find(|(own, _)| *own == function) {
            // Maps and arrays have methods called `set`, `get` and `all`, so one that is called on a value names nothing.
            match index.checked_sub(is_method.into()).map(quoted) {
                Some(Some(name)) => self.assigned.extend((function == "set").then(|| spelling(name))),
                Some(None) => _ = self.indirect.insert(function),
                None => {}
            }
        }
        let Some(cue) = quoted(0).filter(|_| function == "cue") else { return };
        let parts = |token: &(Token, i32)| matches!(token.0, Token::Sign(b'[' | b']' | b','));
        for value in arguments.get(1).into_iter().flat_map(|values| values.split(parts)) {
            if let [(Token::Quoted(text, start), _)] = *value {
                self.cues.push((
                    cue,
                    text,
                    Span { part, start: start as u32, end: (start + text.len()) as u32 },
                ));
            }
        }
    }
}

/// The span of a slice of a script's text.
pub fn span_within(text: &str, slice: &str, part: u32) -> Span {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    Span { part, start: start as u32, end: (start + slice.len()) as u32 }
}

/// Whether what follows a property changes it: `=`, `+=` and their like, or a method that changes a text.
fn assigns(rest: &[Token]) -> bool {
    use Token::{Sign, Word};
    match rest {
        [Sign(b'='), Sign(b'=' | b'>'), ..] => false,
        [Sign(b'='), ..] | [Sign(b'+' | b'-' | b'*' | b'/' | b'%' | b'|' | b'&' | b'^'), Sign(b'='), ..] => {
            true
        }
        [Sign(b'.'), Word(_), Sign(b'('), rest @ ..] => {
            rest.iter().take(LOOKAHEAD).skip_while(|token| **token != Sign(b')')).nth(1) == Some(&Sign(b';'))
        }
        _ => false,
    }
}

/// A script's tokens, without its comments. The prose of a text in backticks is left out, and its `${...}` are kept.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut at, mut open) = (Vec::new(), 0, Vec::new());
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        at += c.len_utf8();
        match (open.last(), c) {
            (Some('`'), '`') => _ = open.pop(),
            (Some('`'), '{') if text[..at].ends_with("${") => open.push('$'),
            (Some('`'), _) => {}
            (Some('$'), '}') => _ = open.pop(),
            (_, '/') if rest.starts_with("//") => at += text[at..].find('\n').unwrap_or(rest.len() - 1),
            (_, '/') if rest.starts_with("/*") => at += text[at..].find("*/").map_or(0, |end| end + 2),
            (_, '"' | '\'') => {
                let mut escaped = false;
                let end = text[at..].find(|own| {
                    let closes = own == c && !escaped;
                    escaped = own == '\\' && !escaped;
                    closes
                });
                let length = end.unwrap_or(rest.len() - 1);
                tokens.push(Token::Quoted(&text[at..at + length], at));
                at += length + usize::from(end.is_some());
            }
            _ if let (word, _) = split_word(rest)
                && !word.is_empty() =>
            {
                at += word.len() - c.len_utf8();
                tokens.push(Token::Word(word));
            }
            _ if c.is_ascii_punctuation() => {
                match c {
                    '`' | '{' => open.push(c),
                    '}' => _ = open.pop(),
                    _ => {}
                }
                tokens.push(Token::Sign(c as u8));
            }
            _ => {}
        }
    }
    tokens
}
