//! `// allow(CODE)`, which silences a warning on the next line and in its block, or on the line that it ends.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::words::Words;
use crate::base::{Code, Position, Problem, Sources, Span, closest};
use crate::syntax::{logical, next_line};

/// The stretches of source in which each code is allowed.
pub struct Allowances<'a> {
    sources: &'a Sources,
    /// The byte at which each stretch ends, by its start. None lies within another.
    stretches: FxHashMap<Code, BTreeMap<Position, u32>>,
    /// The codes in them that are not a warning's.
    pub mistakes: Vec<Problem>,
}

impl<'a> Allowances<'a> {
    /// Reads the comments.
    pub fn new(words: &Words, sources: &'a Sources) -> Self {
        let mut allowances = Self { sources, stretches: FxHashMap::default(), mistakes: Vec::new() };
        for comment in &words.allowing {
            let (pack, file, at) = comment.position;
            let source = &sources.packs[pack as usize].files[file as usize];
            let mut stretch = None;
            for name in comment.codes.split(',').map(str::trim) {
                let Some(code) =
                    code_named(name, words.span(comment.position, comment.length), &mut allowances.mistakes)
                else {
                    continue;
                };
                let own = allowances.stretches.entry(code).or_default();
                if !covers(own, comment.position) {
                    let bytes = stretch.get_or_insert_with(|| reach(source.text(), at as usize));
                    own.insert((pack, file, bytes.start as u32), bytes.end as u32);
                }
            }
        }
        allowances
    }

    /// Whether a code is allowed where a span starts.
    pub fn covers(&self, code: Code, span: Span) -> bool {
        self.stretches.get(&code).zip(self.sources.position(span)).is_some_and(|(own, at)| covers(own, at))
    }
}

fn covers(stretches: &BTreeMap<Position, u32>, (pack, file, byte): Position) -> bool {
    let nearest = stretches.range((pack, file, 0)..=(pack, file, byte)).next_back();
    nearest.is_some_and(|(_, &end)| byte < end)
}

fn code_named(name: &str, span: Span, problems: &mut Vec<Problem>) -> Option<Code> {
    let is_named = |code: &Code| code.name().eq_ignore_ascii_case(name);
    let warnings = || super::warnings().map(|explanation| explanation.code);
    if let Some(code) = warnings().find(is_named) {
        return Some(code);
    }
    let message = match super::explanations().map(|explanation| explanation.code).find(is_named) {
        Some(_) => format!("`{name}` is an error, and only warnings can be allowed"),
        None => format!("there is no warning called `{name}` to allow"),
    };
    let names: Vec<_> = warnings().map(Code::name).collect();
    problems
        .push_mut(Problem::new(Code::UnknownName, span, message))
        .help(format!("the warnings are {}", names.join(", ")))
        .suggest(closest(name, names));
    None
}

/// The bytes that a comment speaks for.
fn reach(text: &str, comment: usize) -> Range<usize> {
    let line = text[..comment].rfind('\n').map_or(0, |at| at + 1);
    let Some((indent, first)) = next_line(text, line) else { return line..line };
    let mut end = logical(text, first, indent).end;
    while let Some((_, next)) = next_line(text, end + 1).filter(|&(width, _)| width > indent) {
        end = text[next..].find('\n').map_or(text.len(), |length| next + length);
    }
    line..end
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    #[test]
    fn a_comment_speaks_for_the_next_line_and_its_block() {
        check(
            r#"
plot main
  // allow(asset) They come with the game.

  // And so does this.
  if turn is 1
    cue sound("a.ogg")
    // allow(asset)
    cue sound("b.ogg")
    cue sound("c.ogg")
  cue sound("d.ogg") //! asset: d.ogg
  cue sound("e.ogg") // Allow (ASSET, asset)
  cue sound("f.ogg") //! asset: f.ogg
  "// allow(asset)"
  cue sound("g.ogg") //! asset: g.ogg
  // allow the player (or anyone) to leave
  cue sound("h.ogg") //! asset: h.ogg
"#,
        );
    }

    #[test]
    fn an_unknown_code_is_reported() {
        check(
            r#"
// allow(aset) //! unknown-name: no warning called `aset` => did you mean `asset`?
plot main
  // allow(type) //! unknown-name: only warnings can be allowed
  cue sound("a.ogg") //! asset: a.ogg
// allow() //! unknown-name: no warning called ``
"#,
        );
    }
}
