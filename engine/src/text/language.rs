//! What text takes from the story's language: plurals, lists, articles and capitals.

use std::sync::OnceLock;

use fixed_decimal::Decimal;
use icu_list::ListFormatter;
use icu_list::options::{ListFormatterOptions, ListLength};
use icu_locale_core::{Locale, locale};
use icu_plurals::PluralRules;

pub struct Language {
    locale: Locale,
    plurals: OnceLock<Option<PluralRules>>,
    lists: OnceLock<Option<ListFormatter>>,
}

impl Language {
    /// The language with this code. English stands in for none.
    pub fn new(code: Option<&str>) -> Self {
        let locale = code.and_then(|code| code.replace('_', "-").parse().ok()).unwrap_or(locale!("en"));
        Self { locale, plurals: OnceLock::new(), lists: OnceLock::new() }
    }

    /// Which of the language's forms a number of millionths takes, in the order zero, one, two, few, many, other.
    pub fn plural(&self, millionths: i64) -> Option<usize> {
        let rules = self
            .plurals
            .get_or_init(|| PluralRules::try_new_cardinal((&self.locale).into()).ok())
            .as_ref()?;
        let mut number = Decimal::from(millionths);
        number.multiply_pow10(-6);
        number.trim_end();
        let category = rules.category_for(&number);
        rules.categories().position(|other| other == category)
    }

    pub fn list(&self, items: &[&str]) -> Option<String> {
        let options = ListFormatterOptions::default().with_length(ListLength::Wide);
        let lists = self
            .lists
            .get_or_init(|| ListFormatter::try_new_and((&self.locale).into(), options).ok())
            .as_ref()?;
        Some(lists.format(items.iter()).to_string())
    }
}

/// "a " or "an ", by the sound of a phrase's first word.
pub fn article(phrase: &str) -> &'static str {
    let word = phrase
        .trim_start_matches(|c: char| !c.is_alphanumeric())
        .split([' ', '-'])
        .next()
        .unwrap_or_default();
    match word.as_bytes() {
        [] => "",
        // The library allocates, and a lower-case word that starts with a sounded consonant has no exceptions.
        [first @ b'b'..=b'z', b'a'..=b'z', ..] if !b"ehiouxy".contains(first) => "a ",
        _ if in_definite::is_an(word) == in_definite::Is::An => "an ",
        _ => "a ",
    }
}

/// Whether what follows this text begins a sentence. `opening` says whether the text itself does.
#[inline]
pub fn begins_sentence(before: &str, opening: bool) -> bool {
    if let [.., letter, b' '] = before.as_bytes()
        && letter.is_ascii_alphanumeric()
    {
        return false;
    }
    let spaced = before.trim_end_matches(['"', '\'', '“', '‘', '«', '(', '[', '¿', '¡', '*', '_']);
    let ended = spaced.trim_end();
    let stop = ended.trim_end_matches(['"', '\'', '”', '’', '»', ')', ']', '*', '_']);
    if ended.is_empty() {
        opening
    } else {
        spaced.ends_with('\n')
            || ended.len() < spaced.len() && stop.ends_with(['.', '!', '?']) && !stop.ends_with("..")
    }
}

/// Gives a capital to the word at `start`, past any opening quote or bracket.
#[inline]
pub fn capitalise(text: &mut String, start: usize) {
    let Some((at, first)) = text[start..].char_indices().find(|(_, c)| c.is_alphanumeric()) else { return };
    let first_at = start + at..start + at + first.len_utf8();
    if first.is_ascii() {
        text[first_at].make_ascii_uppercase();
    } else if first.is_lowercase() {
        text.replace_range(first_at, &first.to_uppercase().to_string());
    }
}
