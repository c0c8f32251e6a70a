//! Says in a writer's words why a line could not be read.

use super::forms::{MEMBER, OPTION, PLAIN, Shape, Within, home_of, keywords, shape_of};
use super::reader::{Reader, Rule};
use super::scan::{Flaw, Open, is_serial, split_word};
use super::verbs::form_help;
use crate::base::{Code, Problem, Span, closest, limits};

/// The help for a `>` that was taken as a header's arrow.
pub const ARROW_HELP: &str =
    "the last `>` of a header is its arrow; put a greater-than in brackets, as in `rich: (gold > 5)`";

/// The help for a spawned entity's identifier in a story's own text.
pub const SPAWNED_HELP: &str =
    "a story reaches what it spawns through the name after `spawn`, a connector that holds it, or a selector";

/// The error for a comma within a number.
pub fn decimal_comma(span: Span) -> Problem {
    let mut problem = Problem::new(Code::Syntax, span, "a number cannot have a decimal comma");
    problem.help("write a point for decimals, as in `0.5`, and nothing between thousands");
    problem
}

impl Reader<'_> {
    /// Reports what the indentation pass found at `at` in the part.
    pub fn flawed<T>(&mut self, at: usize, flaw: Flaw) -> Option<T> {
        let too_deep = format!("brackets and texts are nested more than {} deep here", limits::NESTING);
        let too_long = format!("this line is longer than {} bytes", limits::LINE);
        let (message, help) = match flaw {
            Flaw::TooLong => (&*too_long, "split it into several"),
            Flaw::TooDeep => (&*too_deep, "name a part of it with `let`, `define` or a grammar"),
            Flaw::Unclosed(Open::Bracket) => ("this bracket is never closed", "add the closing bracket"),
            Flaw::Unclosed(Open::Vector) => {
                ("this vector is never closed", "end it with `>`, as in `<polite=0.5>`")
            }
            Flaw::Unclosed(Open::Straight) if self.line.contains('{') => {
                ("this text is never closed", "look for a missing `\"` or `}`; write `\\{` for a plain brace")
            }
            Flaw::Unclosed(Open::Straight) => (
                "this text is never closed",
                "end it with a straight `\"`; text that goes on to another line is indented deeper",
            ),
            Flaw::Unclosed(Open::Curly) => {
                ("this text is never closed", "text that opens with `“` ends with `”`")
            }
            Flaw::Unclosed(_) => {
                ("this `{` is never closed", "end it with `}`, or write `\\{` for a plain brace")
            }
        };
        self.error(self.span_at(at, 1), message).help(help);
        None
    }

    /// Reports a line that starts at `start` and cannot stand in this block.
    pub fn misplaced<T>(&mut self, start: usize, within: Within) -> Option<T> {
        let span = self.span_in_line(start, self.line.len() - start);
        if within.has(Within::TOP) {
            self.error(span, "this line stands outside any scene or plot")
                .help("indent it under one, such as `plot main` or `on start`");
        } else if let Some((shape, _)) = self.assigned_keyword(start, within) {
            return self.needless_sign(start, shape);
        } else if !self.stray_keyword(start, within) {
            let help = match within.has(super::forms::WORDING.within) {
                true => "a grammar's block holds texts in quotes, one to a line",
                false if keywords(within).any(|keyword| keyword == "fails") => {
                    "a mission's steps go in its `on` blocks, and what its giver says after `offer`"
                }
                false if within.has(PLAIN.within) => {
                    "an entity's block holds effects and traits; lines and options go in a scene"
                }
                false => "this declaration's block takes only `was`",
            };
            self.error(span, "this line does not belong in this block").help(help);
        }
        None
    }

    /// Reports a line that its shape's rule did not match past `at`.
    pub fn unreadable<T>(&mut self, shape: &Shape, within: Within, start: usize, at: usize) -> Option<T> {
        let (word, rest) = split_word(&self.line[start..]);
        let span = self.span_in_line(start, word.len());
        let member = std::ptr::eq(shape, &MEMBER);
        if member && ["=", "+=", "-=", ".", "&"].iter().any(|sign| rest.trim_start().starts_with(sign)) {
            return self.misplaced(start, within);
        }
        let is_plain = std::ptr::eq(shape, &PLAIN);
        // The `=` is the mistake only if the rest suits the keyword, as a connector may be named like one.
        if is_plain
            && let Some((own, value)) = self.assigned_keyword(start, within)
            && value < self.line.len()
            && self.parse(own.rule, value, self.line.len()).is_ok()
        {
            return self.needless_sign(start, own);
        }
        if is_plain && self.misread_verb(start, at, within.has(OPTION.within)) {
            return None;
        }
        let (word, rest) = split_word(&self.line[start..]);
        // With no keyword and no sign straight after it, the first word was probably meant as a keyword.
        let wordy = shape.keyword.is_empty()
            && shape.rule != Rule::ties
            && !word.is_empty()
            && (member || at <= self.line.len() - rest.trim_start().len());
        let (word, spoken) = (word.to_owned(), rest.starts_with(':') && !member);
        let meant = if wordy { self.mistyped_keyword(start, within) } else { None };
        let is_entity_line = within.has(PLAIN.within) && !within.has(OPTION.within);
        if wordy && self.stray_keyword(start, within) {
        } else if wordy && is_entity_line && meant.is_none() {
            self.error(span, "this line is neither a trait nor an effect")
                .help(format!("to give a value, write `{word} = ...`"));
        } else if wordy && !member && word.eq_ignore_ascii_case("set") {
            self.error(span, "an effect needs no `set`").help("write `raining` or `ann.bank = 5` by itself");
        } else if wordy && spoken {
            self.error(span, "a spoken line has no colon, and its text stands in quotes")
                .help(format!("write `{word} \"Hello.\"`"));
        } else if wordy && meant.is_some() {
            self.error(span, format!("`{word}` does not start any line that can stand here")).suggest(meant);
        } else if wordy && !member && split_word(self.line[at..].trim_start()).0.len() > 1 {
            let span = self.span_in_line(start, self.line.len() - start);
            self.error(span, "this line is neither a step nor an effect")
                .help("put text in quotes: `\"Narration.\"` or `ann \"Speech.\"`");
        } else {
            self.misread(at, shape.example);
        }
        None
    }

    /// The shape of a line that has `=` after a keyword of this block, and where the value starts.
    fn assigned_keyword(&self, start: usize, within: Within) -> Option<(&'static Shape, usize)> {
        let (word, rest) = split_word(&self.line[start..]);
        let value = rest.trim_start().strip_prefix('=')?;
        Some((shape_of(word, within)?, self.line.len() - value.len()))
    }

    fn needless_sign<T>(&mut self, start: usize, shape: &Shape) -> Option<T> {
        let span = self.span_in_line(start, shape.keyword.len());
        self.error(span, format!("`{}` is written with no `=`", shape.keyword)).help(shape.help());
        None
    }

    /// The keyword that a line's first word is like, if the rest of the line could follow it.
    fn mistyped_keyword(&mut self, start: usize, within: Within) -> Option<&'static str> {
        let (word, rest) = split_word(&self.line[start..]);
        let in_effects = ["wants", "drops"].into_iter().filter(|_| within.has(PLAIN.within));
        let meant = closest(&word.to_ascii_lowercase(), keywords(within).chain(in_effects))?;
        let (rest, end) = (self.line.len() - rest.len(), self.line.len());
        shape_of(meant, within).is_none_or(|shape| self.parse(shape.rule, rest, end).is_ok()).then_some(meant)
    }

    /// Reports a keyword that belongs in another sort of block, if the line starts with one.
    fn stray_keyword(&mut self, start: usize, within: Within) -> bool {
        let (word, _) = split_word(&self.line[start..]);
        let Some(help) = home_of(word).filter(|_| shape_of(word, within).is_none()) else { return false };
        let message = format!("`{word}` cannot stand here");
        self.error(self.span_in_line(start, word.len()), message).help(help);
        true
    }

    /// Reports a header whose effects, after `arrow`, could not be read past `at`.
    pub fn misread_effects(&mut self, at: usize, header: usize, arrow: usize) {
        let compares = !self.line[header..arrow].trim().is_empty()
            && self.parse(Rule::one_value, header, self.line.len()).is_ok();
        if compares {
            let message = "this `>` is read as the header's arrow, but what follows it is not an effect";
            self.error(self.span_in_line(arrow, 1), message).help(ARROW_HELP);
        } else if !self.misread_verb(arrow + 1, at, false) {
            self.misread(at, "name: condition > fact & !other_fact & number += 1");
        }
    }

    /// Reports that the line could not be read past `at`.
    pub fn misread(&mut self, at: usize, example: &str) -> &mut Problem {
        let (before, rest) = (self.line[..at].trim_end(), self.line[at..].trim_start());
        let at = self.line.len() - rest.len();
        let token = match split_word(rest).0 {
            "" => &rest[..rest.chars().next().map_or(0, char::len_utf8)],
            word if word.parse::<u64>().is_ok() => {
                &rest[..rest.find(|c: char| c != '.' && !c.is_ascii_digit()).unwrap_or(rest.len())]
            }
            word => word,
        };
        let digit = |offset: usize| self.line.as_bytes().get(offset).is_some_and(u8::is_ascii_digit);
        let is_comma = |&comma: &usize| {
            self.line.as_bytes().get(comma) == Some(&b',') && digit(comma.wrapping_sub(1)) && digit(comma + 1)
        };
        if let Some(comma) = [at, at.wrapping_sub(1)].into_iter().find(is_comma) {
            return self.problems.push_mut(decimal_comma(self.span_in_line(comma, 1)));
        }
        let help = match token {
            "&" | "|" if before.ends_with(token) => format!("write one `{token}`, not two"),
            "=" if example.starts_with("fact ") => "a fact starts false; set it under `on start`".into(),
            "=" if example == MEMBER.example => {
                "a value is declared like `connector gold: number = 3`, and set among steps".into()
            }
            "-" if before.is_empty() && rest.starts_with("->") => {
                "to go on to another scene, write `goto NAME` or `do NAME`".into()
            }
            ">" if before.ends_with('-') => "a header's arrow is a plain `>`".into(),
            _ if before == OPTION.keyword && token.starts_with(char::is_alphanumeric) => {
                "an option's label stands in quotes: `* \"Buy {w}\"`".into()
            }
            "=" if !before.ends_with(['=', '*', '/']) && !example.contains(" = ") => {
                "to compare, write `is`; `=` sets a value in an effect".into()
            }
            "'" | "‘" | "’" | "„" | "«" => "text stands in double quotes: \"like this\"".into(),
            "#" if is_serial(&self.line, at) => SPAWNED_HELP.into(),
            "#" if before.is_empty() => {
                "a comment starts with `//`; a tag goes at the end of its line".into()
            }
            "(" if before.len() < at && before.ends_with(char::is_alphanumeric) => {
                "a call's bracket comes straight after its name, with no space".into()
            }
            _ if before.rfind("{?") > before.rfind('}') => {
                "such a part looks like `{? raining : wet | dry}`".into()
            }
            ":" if rest == ":" => "a block needs no colon before it".into(),
            "if" if example.starts_with(['"', 'a']) => {
                "put `if` on a line of its own, with this line indented under it".into()
            }
            _ => form_help(example),
        };
        let (span, message) = match token {
            "" => (self.span_in_line(before.len(), 0), "this line stops too soon".to_owned()),
            _ => (
                self.span_in_line(at, token.len()),
                format!(
                    "`{}` was not expected here",
                    token.escape_debug().to_string().replace("\\\"", "\"").replace("\\'", "'")
                ),
            ),
        };
        self.error(span, message).help(help)
    }
}
