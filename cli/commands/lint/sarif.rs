//! Diagnostics as SARIF 2.1.0, which code scanning services and editors read.

use std::path::Path;

use plotwright::lint::explanations;
use plotwright::{Diagnostic, Place};
use serde_json::{Value, json};

use super::{end_column, from_here, with_help};
use crate::output::{file_uri, uri_path};

/// The log of one run, with a rule for every code.
pub fn log(found: &[Diagnostic]) -> Value {
    let rules = explanations().map(|explanation| {
        json!({
            "id": explanation.code.name(),
            "shortDescription": message(explanation.summary),
            "help": { "text": explanation.text, "markdown": explanation.text },
        })
    });
    let driver = json!({ "name": "plotwright", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(rules) });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": driver },
            "columnKind": "unicodeCodePoints",
            "results": Value::from_iter(found.iter().map(result)),
        }],
    })
}

fn result(diagnostic: &Diagnostic) -> Value {
    let locations = diagnostic.place.iter().map(|place| json!({ "physicalLocation": location(place) }));
    let related = diagnostic.notes.iter().enumerate().map(|(id, note)| {
        let mut related = json!({ "id": id, "message": message(&note.message) });
        note.place.iter().for_each(|place| related["physicalLocation"] = location(place));
        related
    });
    json!({
        "ruleId": diagnostic.code.name(),
        "level": diagnostic.severity.word(),
        "message": message(&with_help(diagnostic)),
        "locations": Value::from_iter(locations),
        "relatedLocations": Value::from_iter(related),
    })
}

/// In a message, braces mark a placeholder unless they are doubled, and `[text](target)` is a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](") })
}

fn location(place: &Place) -> Value {
    json!({
        "artifactLocation": { "uri": uri(&from_here(&place.file)) },
        "region": { "startLine": place.line, "startColumn": place.column, "endColumn": end_column(place) },
    })
}

fn uri(path: &str) -> String {
    if Path::new(path).is_absolute() { file_uri(path) } else { uri_path(path) }
}
