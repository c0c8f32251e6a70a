//! Reads the usual row of a network's table without pest, since a large story has millions of ties.

use super::reader::{Node, Rule};

/// What pest would make of a row such as `a: b 1, c -0.5`, which starts so far into its line.
pub fn plain_ties(text: &str, start: usize) -> Option<Vec<Node>> {
    let node = |rule, part: &str| {
        let start = start + part.as_ptr().addr() - text.as_ptr().addr();
        Node { rule, start, end: start + part.len() }
    };
    let (who, ties) = text.split_once(": ").filter(|(who, _)| is_name(who))?;
    let mut nodes = vec![node(Rule::name, who)];
    for tie in ties.split(", ") {
        let (other, value) = tie.split_once(' ')?;
        let (minus, number) = value.split_at(usize::from(value.starts_with('-')));
        if !is_name(other) || !number.splitn(2, '.').all(is_digits) {
            return None;
        }
        nodes.extend([node(Rule::path, other), node(Rule::name, other), node(Rule::value, value)]);
        nodes.extend((!minus.is_empty()).then(|| node(Rule::minus, minus)));
        nodes.push(node(Rule::number, number));
    }
    nodes.push(node(Rule::EOI, &text[text.len()..]));
    Some(nodes)
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
