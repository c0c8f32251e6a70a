//! The YAML of `pack.yaml`, read into typed fields.

use std::fmt;
use std::ops::Range;

use plotwright_dsl::base::Names;
use plotwright_dsl::{Code, Diagnostic, SourceFile};
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::LoadError;

/// The keys of a manifest.
pub(super) const KEYS: [&str; 5] = ["name", "version", "title", "language", "requires"];

/// Every key with its value, in the order written. Unknown and repeated keys are kept, to be reported together.
pub(super) fn entries(file: &SourceFile) -> Result<Vec<(String, Field)>, LoadError> {
    let Entries(entries) = serde_yaml::from_str(file.text()).map_err(|error| not_yaml(file, &error))?;
    Ok(entries)
}

/// YAML takes neither tabs as indentation nor no-break spaces as spaces.
pub(super) fn plain_spaces(text: &str) -> String {
    text.replace('\t', "    ").replace(['\u{a0}', '\u{202f}', '\u{2007}'], " ")
}

fn not_yaml(file: &SourceFile, error: &serde_yaml::Error) -> Diagnostic {
    let message = error.to_string();
    // The place is shown apart, but a second one, such as where an unclosed quote began, is worth keeping.
    let (what, rest) = message.split_once(" at line ").unwrap_or((&message, ""));
    let message = format!("{what}{}", rest.find(',').map_or("", |at| &rest[at..]));
    let message = message.replace("invalid type:", "found").replace("sequence", "a list");
    let at = error.location().map_or(0, |location| location.index());
    Diagnostic {
        help: Some("each line is `key: value`; put a value in \"quotes\" if it has punctuation in it".into()),
        place: Some(file.place(rest_of_line(file.text(), at))),
        ..Diagnostic::error(Code::Syntax, format!("pack.yaml cannot be read: {message}"))
    }
}

/// From `at` on, or the last character if the text ends there.
fn rest_of_line(text: &str, at: usize) -> Range<usize> {
    let text = text.trim_end();
    at.min(text.len().saturating_sub(1))..text.len()
}

/// The value of one key, read as the type that the key calls for.
pub(super) enum Field {
    Text(String),
    Requires(Vec<(String, String)>),
    Unknown,
}

/// A value whose type depends on its key.
trait Keyed: Sized {
    const EXPECTED: &str;
    fn read<'de, A: MapAccess<'de>>(key: &str, map: &mut A) -> Result<Self, A::Error>;
}

impl Keyed for Field {
    const EXPECTED: &str = "lines such as `name: banquet`";

    fn read<'de, A: MapAccess<'de>>(key: &str, map: &mut A) -> Result<Self, A::Error> {
        match &*Names::fold(key) {
            "requires" => Ok(Self::Requires(map.next_value::<Option<Entries<_>>>()?.unwrap_or_default().0)),
            "title" | "language" => {
                Ok(Self::Text(unquoted(&map.next_value::<Option<String>>()?.unwrap_or_default())))
            }
            known if KEYS.contains(&known) => String::read(key, map).map(Self::Text),
            _ => map.next_value().map(|IgnoredAny| Self::Unknown),
        }
    }
}

/// Read as text, so that the version `1.10` is never the number 1.1.
impl Keyed for String {
    const EXPECTED: &str = r#"packs with their versions, such as `{ base: "^1.0" }`"#;

    fn read<'de, A: MapAccess<'de>>(_: &str, map: &mut A) -> Result<Self, A::Error> {
        map.next_value::<String>().map(|text| unquoted(&text))
    }
}

/// YAML takes curly quotes as part of the text that they enclose.
fn unquoted(text: &str) -> String {
    let text = text.trim();
    let inner = |(open, close)| text.strip_prefix(open)?.strip_suffix(close).filter(|t| !t.contains(open));
    [('“', '”'), ('‘', '’')].into_iter().find_map(inner).unwrap_or(text).into()
}

/// A mapping in the order in which it is written, repeated keys and all. An empty one is its own visitor.
struct Entries<V>(Vec<(String, V)>);

impl<V> Default for Entries<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, V: Keyed> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, V: Keyed> Visitor<'de> for Entries<V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(V::EXPECTED)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let key = unquoted(&key);
            let value = V::read(&key, &mut map)?;
            self.0.push((key, value));
        }
        Ok(self)
    }
}
