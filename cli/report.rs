//! Diagnostics and story text as a terminal may show them.

use std::borrow::Cow;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use plotwright_dsl::{Diagnostic, Place, Severity};

/// A diagnostic with its source lines, as the command shows it. It has no line break at its end.
pub fn render(diagnostic: &Diagnostic, colour: bool) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.primary_title(printable(&diagnostic.message)).id(diagnostic.code.name());
    let remarks = diagnostic.notes.iter().filter(|note| note.place.is_none());
    let main = Group::with_title(title)
        .elements(diagnostic.place.iter().map(|place| excerpt(place, AnnotationKind::Primary)))
        .elements(remarks.map(|note| Level::NOTE.message(printable(&note.message))))
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(printable(help))));
    let elsewhere = diagnostic.notes.iter().filter_map(|note| {
        let excerpt = excerpt(note.place.as_ref()?, AnnotationKind::Context);
        Some(Level::NOTE.secondary_title(printable(&note.message)).element(excerpt))
    });
    let groups: Vec<_> = [main].into_iter().chain(elsewhere).collect();
    if colour { Renderer::styled() } else { Renderer::plain() }.render(&groups)
}

fn excerpt(place: &Place, kind: AnnotationKind) -> Element<'_> {
    let (path, line) = (printable(&place.file), place.line as usize);
    if place.source.is_empty() {
        return Origin::path(path).line(line).char_column(place.column as usize).into();
    }
    let moved = |at: usize| printable(&place.source[..place.source.floor_char_boundary(at)]).len();
    let marked = kind.span(moved(place.range.start)..moved(place.range.end));
    Snippet::source(printable(&place.source)).path(path).line_start(line).annotation(marked).into()
}

/// Text that a terminal will show and not obey: each control character but the line break and the tab is
/// replaced by a picture of it.
pub fn printable(text: &str) -> Cow<'_, str> {
    // Every line of a story passes here, so this first test has no branch in it. 0xC2 starts the upper controls.
    let suspect = |found, byte: u8| found | (byte < b' ') | (byte == 0x7f) | (byte == 0xc2);
    if !text.bytes().fold(false, suspect) || text.chars().all(|c| picture(c) == c) {
        return text.into();
    }
    text.chars().map(picture).collect()
}

fn picture(c: char) -> char {
    match c {
        '\n' | '\t' => c,
        '\0'..' ' => char::from_u32(0x2400 + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f' => '␡',
        '\u{80}'..='\u{9f}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}
