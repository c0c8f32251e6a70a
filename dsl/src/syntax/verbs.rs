//! The verbs of steps and effects. No keyword picks such a line, so one that cannot be read is searched for its verb.

use super::reader::Reader;
use super::scan::split_word;

/// A word that follows a character's name, or starts an effect.
pub struct Verb {
    pub word: &'static str,
    pub example: &'static str,
    /// Whether it can stand wherever an effect can, and with no name before it.
    pub is_effect: bool,
}

const fn step(word: &'static str, example: &'static str) -> Verb {
    Verb { word, example, is_effect: false }
}

const fn effect(word: &'static str, example: &'static str) -> Verb {
    Verb { word, example, is_effect: true }
}

static VERBS: &[Verb] = &[
    step("tells", "ann tells bob key.at is hall"),
    step("says", "ann says key.at is hall"),
    step("asks", "ann asks bob key.at is ?"),
    step("gossips", "ann gossips with bob"),
    step("talks", "ann talks with bob"),
    step("briefs", "ann briefs bob on hunt(rat)"),
    step("walks", "ann walks to stove"),
    step("does", "ann does take(key)"),
    step("finds", "ann finds drill, focus = running with bob"),
    step("chooses", "ann chooses"),
    effect("believes", "ann believes key.at is hall sure 0.5"),
    effect("knows", "ann knows key.at"),
    effect("forgets", "ann forgets key.at"),
    effect("wants", "ann wants visit(bob) 0.5"),
    effect("drops", "ann drops visit(bob)"),
    effect("feels", "ann feels <pleasure=-0.5, arousal=0.3> for 8 about bob"),
    effect("sway", "sway toll by ann 0.6, bob -0.5"),
    effect("emit", "emit noise 2 for 5"),
    effect("remove", "remove key"),
];

impl Verb {
    pub fn named(word: &str) -> Option<&'static Self> {
        VERBS.iter().find(|verb| verb.word.eq_ignore_ascii_case(word))
    }

    /// The verb that a word is a letter away from, as `tell` is.
    fn like(word: &str) -> Option<&'static Self> {
        let is_near =
            |verb: &&Self| word.len() <= verb.word.len() + 1 && strsim::osa_distance(word, verb.word) == 1;
        VERBS.iter().find(is_near)
    }
}

impl Reader<'_> {
    /// Reports a step or effects, from `start` on, that could not be read past `at`, if that part has a verb.
    /// `takes_steps` is whether a step could stand there.
    pub fn misread_verb(&mut self, start: usize, at: usize, takes_steps: bool) -> bool {
        let from = start + last_effect(&self.line[start..at]);
        let text = self.line[from..].trim_start();
        let (first, after_first) = split_word(text);
        let (second, after_second) = split_word(after_path(text).trim_start());
        let is_capital = text.starts_with(char::is_uppercase);
        if is_capital && text.ends_with(['.', '!', '?']) && !text.ends_with(" ?") {
            // It is a sentence that lacks its quotes.
            return false;
        }
        // A connector may be named like a verb.
        let is_state = |verb: &Verb| {
            after_first.starts_with(['.', '('])
                || !verb.is_effect && after_first.trim_start().starts_with(['=', '+', '-'])
        };
        let (verb, word, rest, has_subject) = match (Verb::named(first), Verb::named(second)) {
            (Some(verb), _) if !is_state(verb) => (verb, first, after_first, false),
            (_, Some(verb)) => (verb, second, after_second, true),
            _ if !is_capital && let Some(verb) = Verb::like(second) => (verb, second, after_second, true),
            _ => return false,
        };
        let (end, form) = (self.line.len() - rest.len(), form_help(verb.example));
        let (span, word) = (self.span_in_line(end - word.len(), word.len()), word.to_owned());
        if at < end - word.len() {
            // The mistake is in the name before the verb.
            return false;
        } else if !word.eq_ignore_ascii_case(verb.word) {
            self.error(span, format!("`{word}` was not expected here"))
                .help(format!("did you mean `{}`? {form}", verb.word));
        } else if !(verb.is_effect || takes_steps && from == start) {
            self.error(span, format!("`{word}` makes a step, and only effects can stand here"))
                .help(format!("give it a line of its own among steps, as in `{}`", verb.example));
        } else if !verb.is_effect && !has_subject {
            self.error(span, format!("`{word}` needs a character's name before it")).help(form);
        } else if self.line[end..at.max(end)].trim_matches([' ', '=']).is_empty() {
            // What is said of a stray sign elsewhere would mislead straight after a verb.
            self.misread(end, verb.example).help(form);
        } else {
            self.misread(at, verb.example);
        }
        true
    }
}

/// The help that shows how a line is written.
pub fn form_help(example: &str) -> String {
    format!("such a line looks like `{example}`")
}

/// Each character that is outside all brackets and quotes, with its offset.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut is_quoted) = (0, false);
    text.char_indices().filter(move |&(_, c)| {
        match c {
            '"' | '“' | '”' => is_quoted = !is_quoted,
            '(' | '[' if !is_quoted => depth += 1,
            ')' | ']' if !is_quoted => depth -= 1,
            _ => return depth == 0 && !is_quoted,
        }
        false
    })
}

/// Where the last of some effects starts.
fn last_effect(effects: &str) -> usize {
    let joins = outermost(effects).filter_map(|(at, c)| match c {
        '&' => Some(at + 1),
        ' ' if split_word(&effects[at + 1..]).0.eq_ignore_ascii_case("and") => Some(at + " and".len()),
        _ => None,
    });
    joins.last().unwrap_or(0)
}

/// What follows the name, with its dots and arguments, that a text starts with.
fn after_path(text: &str) -> &str {
    outermost(text).find(|&(_, c)| c == ' ').map_or("", |(at, _)| &text[at..])
}
