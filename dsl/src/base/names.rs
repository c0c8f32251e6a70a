//! Names, interned without regard to letter case or composition.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// An interned name. Its number depends on what was compiled before, so no outcome may depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sym(u32);

/// The table of interned names. A clone shares the table until one of the two meets a new name.
#[derive(Clone, Debug, Default)]
pub struct Names(Arc<Table>);

#[derive(Clone, Debug, Default)]
struct Table {
    syms: FxHashMap<Arc<str>, Sym>,
    folded: Vec<Arc<str>>,
}

impl Names {
    /// The symbol for a name, however it is spelt.
    pub fn intern(&mut self, name: &str) -> Sym {
        let folded = Self::fold(name);
        if let Some(&sym) = self.0.syms.get(&*folded) {
            return sym;
        }
        let table = Arc::make_mut(&mut self.0);
        let (sym, folded) = (Sym(table.folded.len() as u32), Arc::<str>::from(folded));
        table.folded.push(folded.clone());
        table.syms.insert(folded, sym);
        sym
    }

    /// The symbol for a name that has been met.
    pub fn find(&self, name: &str) -> Option<Sym> {
        self.0.syms.get(&*Self::fold(name)).copied()
    }

    /// The name in its folded spelling.
    pub fn folded(&self, sym: Sym) -> &str {
        &self.0.folded[sym.0 as usize]
    }

    /// The one spelling that all spellings of a name share.
    pub fn fold(name: &str) -> Cow<'_, str> {
        if !name.is_ascii() {
            caseless::default_case_fold_str(&name.nfd().collect::<String>()).nfc().collect()
        } else if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            name.to_ascii_lowercase().into()
        } else {
            name.into()
        }
    }
}

/// The order of folded names, in which runs of digits count as numbers: `guest_2` comes before `guest_10`.
pub fn name_order(a: &str, b: &str) -> Ordering {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let same = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let run = same - a[..same].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let digits = |name: &[u8]| name[run..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    match (digits(a), digits(b)) {
        (x, y) if x > 0 && y > 0 && x != y => x.cmp(&y),
        _ => a[same..].cmp(&b[same..]),
    }
}

/// The candidate that `name` is most likely a slip for. If it is a candidate itself, it is no slip.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 80;
    let (written, name) = (name, Names::fold(name));
    let allowed = name.chars().count().div_ceil(3).min(3);
    let near = |other: &&str| name.len() <= LONGEST && other.len().abs_diff(name.len()) <= allowed * 4;
    let scored = candidates.into_iter().filter(near);
    let scored =
        scored.map(|other| (strsim::osa_distance(&name, &Names::fold(other)), other != written, other));
    let (_, differs, other) =
        scored.filter(|&(distance, ..)| distance <= allowed && distance < name.len()).min()?;
    differs.then_some(other)
}

/// A hash that is the same on every machine and in every release, since saves and seeds depend on it.
pub fn stable_hash(text: &str) -> u64 {
    twox_hash::XxHash3_64::oneshot(text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_a_symbol() {
        let mut names = Names::default();
        assert_eq!(names.intern("Zoë"), names.intern("ZOE\u{308}"));
        assert_eq!(names.intern("Straße"), names.intern("STRASSE"));
        assert_ne!(names.intern("zoe"), names.intern("zoë"));
    }

    #[test]
    fn digits_sort_as_numbers() {
        let mut names = ["b", "a_10", "a_2", "a", "a_19", "a_100", "a_1x", "a_1"];
        names.sort_by(|a, b| name_order(a, b));
        assert_eq!(names, ["a", "a_1", "a_1x", "a_2", "a_10", "a_19", "a_100", "b"]);
    }

    #[test]
    fn only_near_names_are_suggested() {
        assert_eq!(closest("curage", ["courage", "carriage"]), Some("courage"));
        assert_eq!(closest("bank", ["courage", "x"]), None);
        assert_eq!(closest("y", ["x"]), None);
        assert_eq!(closest("player", ["Player", "player", "players"]), None);
        assert_eq!(closest("Hall", ["hall"]), Some("hall"));
    }
}
