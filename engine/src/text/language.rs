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

/// Whether a phrase takes "an" and not "a", by the sound of its first word, if it has one.
#[inline]
pub fn takes_an(phrase: &str) -> Option<bool> {
    // The library allocates, so it is asked only where the first two letters leave any doubt.
    match phrase.as_bytes() {
        [b'h' | b'u' | b'x', ..] | [b'e', b'u' | b'w', ..] | [b'o', b'n' | b'u', ..] => {
            sounds_like_a_vowel(phrase)
        }
        [b'a' | b'e' | b'i' | b'o', b'a'..=b'z', ..] => Some(true),
        [b'a'..=b'z', b'a' | b'e' | b'i' | b'o' | b'u', ..] | [b'a'..=b'x', b'h' | b'l' | b'r', ..] => {
            Some(false)
        }
        _ => sounds_like_a_vowel(phrase),
    }
}

fn sounds_like_a_vowel(phrase: &str) -> Option<bool> {
    let word = phrase.trim_start_matches(|c: char| !c.is_alphanumeric()).split([' ', '-']).next()?;
    (!word.is_empty()).then(|| in_definite::is_an(word) == in_definite::Is::An)
}

/// Whether it is plain from the last two bytes after `floor` that what follows begins no sentence.
#[inline(always)]
pub fn is_mid_sentence(text: &str, floor: usize) -> bool {
    text.len() >= floor + 2
        && matches!(text.as_bytes(), [.., b'a'..=b'z' | b'A'..=b'Z' | b',' | b';' | b':', b' '])
}

/// Whether what follows a text begins a sentence. `opening` says whether the text itself does.
#[inline(always)]
pub fn begins_sentence(before: &str, opening: bool) -> bool {
    if before.is_empty() { opening } else { follows_a_stop(before, opening) }
}

fn follows_a_stop(before: &str, opening: bool) -> bool {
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
    if let Some(first) = text.get_mut(start..=start).filter(|it| it.as_bytes()[0].is_ascii_alphabetic()) {
        return first.make_ascii_uppercase();
    }
    let Some((at, first)) = text[start..].char_indices().find(|(_, c)| c.is_alphanumeric()) else { return };
    let first_at = start + at..start + at + first.len_utf8();
    if first.is_ascii() {
        text[first_at].make_ascii_uppercase();
    } else if first.is_lowercase() {
        text.replace_range(first_at, &first.to_uppercase().to_string());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cuts_for_articles_agree_with_the_library() {
        let letters = || (b'a'..=b'z').map(char::from);
        let made_up = letters().flat_map(|first| letters().map(move |second| format!("{first}{second}ling")));
        let real = [
            "one",
            "once",
            "ouija",
            "ewe",
            "euro",
            "hour",
            "heir",
            "unicorn",
            "umbrella",
            "yttrium",
            "ytterbium",
            "mp3",
            "nth",
        ];
        for word in made_up.chain(real.map(String::from)) {
            assert_eq!(takes_an(&word), sounds_like_a_vowel(&word), "{word}");
        }
    }
}
