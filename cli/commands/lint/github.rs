//! Diagnostics as GitHub Actions' workflow commands, which it shows beside the lines of a pull request.

use plotwright::Diagnostic;

use super::{end_column, from_here, with_help};

/// One line, with its line break.
pub fn annotation(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.place.as_ref().map_or(String::new(), |place| {
        let file = escaped(&from_here(&place.file)).replace(':', "%3A").replace(',', "%2C");
        format!("file={file},line={},col={},endColumn={},", place.line, place.column, end_column(place))
    });
    let mut message = with_help(diagnostic);
    for note in &diagnostic.notes {
        let place = note.place.as_ref().map(|place| format!(" ({}:{})", from_here(&place.file), place.line));
        message += &format!("\nnote: {}{}", note.message, place.unwrap_or_default());
    }
    format!(
        "::{} {place}title={}::{}\n",
        diagnostic.severity.word(),
        diagnostic.code.name(),
        escaped(&message)
    )
}

/// Text that cannot end its line, and so cannot start a command of its own.
fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
