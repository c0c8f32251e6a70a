//! The words and signs of a line, as the parser took them, and the one way to space them.

use std::borrow::Cow;
use std::ops::Range;

use super::reader::{Node, RESERVED, Rule};
use super::scan::split_word;

/// A word or sign, or a whole text or tag.
pub struct Token {
    /// Its bytes in the line.
    pub range: Range<usize>,
    pub sort: Sort,
    /// Whether it has no space before it.
    pub joined: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Keyword,
    Open,
    Close,
    /// A text or a tag, which stays as it is written.
    Quoted,
    Other,
}

impl Token {
    /// How it is written, given its text.
    pub fn spelt<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.sort == Sort::Keyword { text.to_ascii_lowercase().into() } else { text.into() }
    }
}

/// The tokens of some bytes of a line. `nodes` are in source order, and every word before `head` is a keyword.
pub fn tokens(line: &str, bytes: Range<usize>, mut nodes: &[Node], head: usize) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::<Token>::new(), bytes.start);
    let (mut keyword_end, mut vector_ends, mut clings, mut several_states) = (head, Vec::new(), true, false);
    while let Some(gap) = line.get(at..bytes.end).and_then(|rest| rest.find(|c| c != ' ')) {
        at += gap;
        nodes = &nodes[nodes.iter().take_while(|node| node.start < at).count()..];
        let here = &nodes[..nodes.iter().take_while(|node| node.start == at).count()];
        let has = |rules: &[Rule]| here.iter().find(|node| rules.contains(&node.rule));
        let (rest, word) = (&line[at..], split_word(&line[at..]).0);
        if let Some(keyword) = here.iter().find(|node| is_keyword_rule(node.rule)) {
            keyword_end = keyword.end;
        }
        if let Some(names) = has(&[Rule::state_names]) {
            several_states = line[at..names.end].contains(',');
        }
        let whole = has(&[
            Rule::text,
            Rule::tag,
            Rule::number,
            Rule::signed,
            Rule::symbol,
            Rule::assign,
            Rule::serial,
        ]);
        let length = match whole {
            Some(node) => node.end - at,
            None if !word.is_empty() => word.len(),
            None if rest.starts_with("..") => 2,
            None => rest.chars().next().map_or(1, char::len_utf8),
        };
        let text = &rest[..length];
        // Each token's sort, and whether it clings to what is before it and to what is after it.
        let (sort, before, after) = match text {
            _ if has(&[Rule::text, Rule::tag]).is_some() => (Sort::Quoted, false, false),
            _ if has(&[Rule::serial]).is_some() => (Sort::Other, true, false),
            "(" if has(&[Rule::state_args]).is_some() => (Sort::Open, !several_states, true),
            "(" | "[" => (Sort::Open, has(&[Rule::args, Rule::params]).is_some(), true),
            ")" | "]" => (Sort::Close, true, false),
            "<" if let Some(vector) = has(&[Rule::vector]) => {
                vector_ends.push(vector.end);
                (Sort::Open, false, true)
            }
            ">" if vector_ends.pop_if(|end| *end == at + 1).is_some() => (Sort::Close, true, false),
            "=" if !vector_ends.is_empty() => (Sort::Other, true, true),
            "." | ".." => (Sort::Other, true, true),
            "," | ":" => (Sort::Other, true, false),
            "!" | "-" => (Sort::Other, false, has(&[Rule::not, Rule::minus]).is_some()),
            _ if at < keyword_end || is_reserved(text) => (Sort::Keyword, false, false),
            _ => (Sort::Other, false, false),
        };
        tokens.push(Token { range: at..at + length, sort, joined: clings || before });
        (at, clings) = (at + length, after);
    }
    tokens
}

/// Some bytes of a line in the one layout, with no line break. Formatting the line does not change this.
pub fn evened(line: &str, bytes: Range<usize>, nodes: &[Node]) -> String {
    let mut evened = String::with_capacity(bytes.len());
    for token in tokens(line, bytes, nodes, 0) {
        for (index, word) in token.spelt(&line[token.range.clone()]).split_whitespace().enumerate() {
            evened.extend((index > 0 || !token.joined).then_some(' '));
            evened.push_str(word);
        }
    }
    evened
}

pub fn is_reserved(word: &str) -> bool {
    RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(word))
}

/// Whether a rule matches keywords and nothing else.
pub fn is_keyword_rule(rule: Rule) -> bool {
    !keywords_of(rule).is_empty()
}

/// The keywords that a rule matches, which for most is the one in the rule's own name.
pub fn keywords_of(rule: Rule) -> &'static [String] {
    static BY_RULE: std::sync::LazyLock<rustc_hash::FxHashMap<Rule, Vec<String>>> =
        std::sync::LazyLock::new(|| {
            let words = |rule: Rule| match (rule, format!("{rule:?}")) {
                (Rule::link, _) => super::expr::LINKS.iter().map(|link| link.0.into()).collect(),
                (Rule::kw_gossips | Rule::kw_talks, name) => vec![name.replace("kw_", "") + " with"],
                (Rule::kw_walks, _) => vec!["walks to".into()],
                (Rule::is | Rule::not_in | Rule::in_order | Rule::per_lead, name) => {
                    vec![name.replace('_', " ")]
                }
                (_, name) => name.strip_prefix("kw_").into_iter().map(Into::into).collect(),
            };
            Rule::all_rules().iter().map(|&rule| (rule, words(rule))).collect()
        });
    BY_RULE.get(&rule).map_or(&[], Vec::as_slice)
}
