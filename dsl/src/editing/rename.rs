//! Renaming. The renamed story is checked again, and every name in it has to stand for what it did before.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::is_word;
use super::survey::{Mention, Survey, references};
use super::translated::Translated;
use crate::base::{Diagnostic, Names, Pack, SourceFile};
use crate::check::Compiler;
use crate::ir::{AXES, Meaning, Program, Space, Symbol};
use crate::syntax::is_reserved;

/// One place at which to write the new name.
#[derive(Debug)]
pub struct Change {
    /// The file.
    pub path: String,
    /// The old name in it.
    pub bytes: Range<usize>,
    /// The new name, as it is spelt there.
    pub text: String,
    /// Whether it is only spelt like that name, such as a text in a script, so that the writer has to decide.
    pub doubtful: bool,
}

/// The changes that rename what is named at an offset in all these stories, in order, or why it cannot be done.
///
/// `translations` are the files of their packs in every language. `mistakes` gives the errors in a program's scripts. It is
/// quickest with a compiler that has read the stories.
pub fn rename(
    stories: &[&Survey],
    translations: &[SourceFile],
    (path, offset): (&str, usize),
    new: &str,
    compiler: &mut Compiler,
    mistakes: fn(Program) -> Vec<Diagnostic>,
) -> Result<Vec<Change>, String> {
    let found = references(stories, path, offset);
    let old = found
        .first()
        .map(|&(index, own)| stories[index].text(own))
        .ok_or("there is no name here to rename")?;
    if !is_word(new) || is_reserved(new) || new.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("`{new}` cannot be a name: use letters, digits and `_`, and no reserved word"));
    }
    let mut changes = BTreeMap::new();
    let mut touched = found.chunk_by(|a, b| (a.0, a.1.meaning) == (b.0, b.1.meaning)).map(|run| run[0]);
    touched.try_for_each(|(index, mention)| {
        let story = stories[index];
        story.can_rename(mention)?;
        story.is_free(mention, new)?;
        let certain = story.alike(mention).map(|own| (own, own.bytes.len(), false));
        for (own, length, doubtful) in certain.chain(story.suspects(mention)) {
            let key = (story.file(own).path.clone(), own.bytes.start);
            changes.entry(key).or_insert((length, doubtful)).1 &= doubtful;
        }
        Ok::<_, String>(())
    })?;
    let change = |((path, start), (length, doubtful))| Change {
        path,
        bytes: start..start + length,
        text: new.into(),
        doubtful,
    };
    let mut changes: Vec<_> = changes.into_iter().map(change).collect();

    let first_mistake = |compiler: &mut Compiler, packs: &[Pack]| {
        compiler.compile(packs, "").map_or_else(|errors| errors, mistakes).into_iter().next()
    };
    for (_, story) in stories.iter().enumerate().filter(|(index, _)| found.iter().any(|own| own.0 == *index))
    {
        // A line that cannot be read may hold the name.
        if let Some(mistake) = first_mistake(compiler, story.packs()) {
            return Err(format!("mend the story's mistakes before renaming; the first is {mistake}"));
        }
        let packs = renamed(story.packs(), &changes, new);
        // The survey comes first, as a compile can reuse its work but not the other way about.
        let after = compiler.survey(&packs);
        if let Some(mistake) = first_mistake(compiler, &packs) {
            return Err(format!("that name would bring about a mistake: {mistake}"));
        }
        story.means_the_same(&after, new)?;
    }
    if !translations.is_empty() {
        let translated = Translated::new(stories, &changes, old, new);
        changes.extend(translations.iter().flat_map(|file| translated.changes(file)));
    }
    Ok(changes)
}

/// The crowd that a word would be a member of, or else that word.
pub(super) fn crowd_of(word: &str) -> &str {
    word.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(word, |(crowd, _)| crowd)
}

fn renamed(packs: &[Pack], changes: &[Change], new: &str) -> Vec<Pack> {
    let mut packs = packs.to_vec();
    for own in changes.chunk_by(|a, b| a.path == b.path) {
        for file in packs.iter_mut().flat_map(|pack| &mut pack.files).filter(|file| file.path == own[0].path)
        {
            let (mut text, mut at) = (String::new(), 0);
            for change in own {
                text.extend([&file.text()[at..change.bytes.start], new]);
                at = change.bytes.end;
            }
            *file = SourceFile::new(&file.path, &file.name, &(text + &file.text()[at..]));
        }
    }
    packs
}

impl Survey {
    /// Says why a name is not the story's own to change, if it is not.
    pub fn can_rename(&self, mention: &Mention) -> Result<(), String> {
        let name = self.text(mention);
        let why = match mention.meaning {
            _ if self.alike(mention).any(|own| own.file.0 == 0) => "belongs to `std`",
            Meaning::Symbol(Symbol::Script(script)) if self.schema.externals.contains(&script) => {
                "is the game's name for one of its own functions"
            }
            Meaning::Rhai(_) if name.starts_with("on_") => "may be a hook, which is called by its name",
            Meaning::Label(_) if AXES.contains(&&*Names::fold(name)) => "is built in",
            Meaning::Symbol(_) | Meaning::BuiltIn(_) if !self.alike(mention).any(|own| own.declares) => {
                "is built in"
            }
            _ => return Ok(()),
        };
        Err(format!("`{name}` {why}, so it cannot be renamed"))
    }

    /// Refuses the new names that mean something to the engine or to saves, and not to the checker.
    fn is_free(&self, mention: &Mention, new: &str) -> Result<(), String> {
        let former = |space| self.schema.former.get(&(space, self.schema.names.find(new)?));
        let why = match mention.meaning {
            Meaning::Rhai(_) if new.starts_with("on_") => "names that start with `on_` are kept for hooks",
            Meaning::Label(_) if AXES.contains(&&*Names::fold(new)) => "that axis is built in",
            Meaning::Symbol(own)
                if [Space::Values, Space::Units, Space::Types].into_iter().any(|space| {
                    self.schema.find(space, self.text(mention)) == Some(own)
                        && former(space).is_some_and(|&other| other != own)
                }) =>
            {
                "another declaration `was` that, and saves still know it by that name"
            }
            _ => return Ok(()),
        };
        Err(format!("it cannot be called `{new}`: {why}"))
    }

    /// What may stand for the same as a mention when the story runs, each with the length of the name in it.
    fn suspects(&self, mention: &Mention) -> impl Iterator<Item = (&Mention, usize, bool)> + use<'_> {
        let mut hooks = self.mentions.iter().filter(|own| matches!(own.meaning, Meaning::Rhai(_)));
        let reaches_scripts = match mention.meaning {
            // Only this hook is told the names of roles.
            Meaning::Local(..) => hooks.any(|own| self.text(own).eq_ignore_ascii_case("on_scene")),
            Meaning::Signal(..) | Meaning::Offer(_) => false,
            _ => true,
        };
        let is_crowd = matches!(mention.meaning, Meaning::Symbol(Symbol::Crowd(..)));
        let name = Names::fold(self.text(mention)).into_owned();
        let loose = self.mentions.iter().filter(move |own| reaches_scripts && own.meaning == Meaning::Loose);
        loose.filter_map(move |own| {
            let text = self.text(own);
            let stem = if is_crowd { crowd_of(text) } else { text };
            (Names::fold(stem) == name).then_some((own, stem.len(), true))
        })
    }

    /// Requires the names that went together before to go together after, and no others.
    fn means_the_same(&self, after: &Self, new: &str) -> Result<(), String> {
        let (mut forward, mut backward) = (FxHashMap::default(), FxHashMap::default());
        let mut pairs = self.mentions.iter().zip(&after.mentions);
        let differs = pairs.find(|(old, now)| {
            let is_renamed = self.text(old) != after.text(now);
            if old.file != now.file || is_renamed && Names::fold(after.text(now)) != Names::fold(new) {
                return true;
            }
            !(is_renamed && old.meaning == Meaning::Loose)
                && (*forward.entry(old.meaning).or_insert(now.meaning) != now.meaning
                    || *backward.entry(now.meaning).or_insert(old.meaning) != old.meaning)
        });
        let place = match differs {
            None if self.mentions.len() == after.mentions.len() => return Ok(()),
            None => String::new(),
            Some((old, _)) => {
                let place = self.file(old).place(old.bytes.clone());
                format!(", such as the one at {}:{}:{}", place.file, place.line, place.column)
            }
        };
        Err(format!("`{new}` is in use already: a name would change its meaning{place}"))
    }
}
