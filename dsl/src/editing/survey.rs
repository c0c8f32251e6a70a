//! Every name in a story, with what the checker took it for.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Class, is_word, scripts, words_in};
use crate::base::{Pack, SourceFile, Sources, Span, Sym};
use crate::check::{Checked, Compiler};
use crate::ir::{Log, Meaning, Schema, Space, Symbol, UnitKind, Wanted};
use crate::syntax::tree::Item;
use crate::syntax::{declaration_keywords, is_reserved};

/// The names of a story, as far as it can be read. One with mistakes has a survey too.
pub struct Survey {
    pub(super) sources: Sources,
    pub(super) schema: Schema,
    /// In reading order.
    pub(super) mentions: Vec<Mention>,
    pub(super) wanted: Wanted,
}

/// One name in the source.
#[derive(Clone, Debug)]
pub struct Mention {
    /// Where it is in its file.
    pub bytes: Range<usize>,
    /// Whether it declares what it stands for.
    pub declares: bool,
    /// Its pack and file.
    pub(super) file: (u32, u32),
    pub(super) meaning: Meaning,
}

impl Compiler {
    /// Checks packs as [`compile`](Self::compile) does, and keeps what each name was taken for.
    pub fn survey(&mut self, packs: &[Pack]) -> Survey {
        self.survey_with(packs, None)
    }

    /// The same, with a name that stands for the cursor. It has mentions only if completion has to list some.
    pub(super) fn survey_with(&mut self, packs: &[Pack], cursor: Option<&str>) -> Survey {
        let log = Log { cursor: cursor.map(|name| self.intern(name)), ..Log::default() };
        let Checked { sources, mut schema, code, targets, .. } = self.check(packs, Some(log));
        // Nothing else looks up the kind in `extend dwarf jory`, as any will do.
        for line in self.trees(&sources).0 {
            if let Item::Change(change) = &line.item
                && !declaration_keywords().any(|keyword| keyword == schema.names.folded(change.keyword.sym))
            {
                schema.lookup(Space::Types, change.keyword.sym, change.keyword.span, &sources);
            }
        }
        for (name, _, span) in &code.runs {
            schema.note_use(*span, scripts::function(&schema, name));
        }
        scripts::note(&mut schema, &sources);
        let mut log = schema.log.take().and_then(|log| log.into_inner().ok()).unwrap_or_default();
        // Putting the notes in order is most of the work, and the schema alone lists the names that are declared.
        let is_asked = |&(span, meaning): &(Span, Meaning)| {
            meaning.is_undeclared() && Some(sources.text(span)) == cursor
        };
        if cursor.is_some() && !log.meanings.iter().any(is_asked) {
            log = Log { wanted: log.wanted, ..Log::default() };
        }

        let mut meanings: FxHashMap<_, _> = log.meanings.into_iter().collect();
        let mut declaring: FxHashSet<_> = log.declaring.into_iter().collect();
        // The checker sees only the last of a chain of replacements, so the meaning is handed back from there.
        for &(change, target) in targets.iter().rev() {
            declaring.extend(Some(target).filter(|target| !meanings.contains_key(target)));
            // A `line` is changed by writing its whole pattern again.
            for (change, target) in words(&sources, change).zip(words(&sources, target)) {
                let known = meanings.get(&change).or(meanings.get(&target)).copied();
                meanings
                    .extend([change, target].map(|span| (span, known.unwrap_or(Meaning::Removed(target)))));
            }
        }
        let mut survey = Survey { sources, schema, mentions: Vec::new(), wanted: log.wanted };
        let mention = |(span, meaning)| survey.mention(span, meaning, declaring.contains(&span));
        survey.mentions = meanings.into_iter().filter_map(mention).collect();
        survey.mentions.sort_unstable_by_key(|mention| (mention.file, mention.bytes.start));
        survey
    }
}

/// Every mention of what is named at an offset, in stories that may share packs: a pack and each of its mods, say.
/// Each comes with the index of its story, so one in a shared file comes once for each.
pub fn references<'a>(stories: &[&'a Survey], path: &str, offset: usize) -> Vec<(usize, &'a Mention)> {
    let (mut found, mut meant) = (Vec::new(), FxHashSet::default());
    // What a mod replaces is checked only without that mod, and its replacement only with it.
    let mut waiting = vec![(path, offset)];
    while let Some((path, offset)) = waiting.pop() {
        for (index, story) in stories.iter().enumerate() {
            let Some(mention) = story.at(path, offset).filter(|own| meant.insert((index, own.meaning)))
            else {
                continue;
            };
            for alike in story.alike(mention) {
                found.push((index, alike));
                waiting.extend((stories.len() > 1).then(|| (&*story.file(alike).path, alike.bytes.start)));
            }
        }
    }
    found
}

impl Survey {
    /// The packs that it is a survey of.
    pub fn packs(&self) -> &[Pack] {
        &self.sources.packs
    }

    /// The file that a mention is in.
    pub fn file(&self, mention: &Mention) -> &SourceFile {
        &self.sources.packs[mention.file.0 as usize].files[mention.file.1 as usize]
    }

    /// The name that an offset lies in or at the end of.
    pub fn at(&self, path: &str, offset: usize) -> Option<&Mention> {
        let own = self.in_file(path);
        let last = own[..own.partition_point(|mention| mention.bytes.start <= offset)].last()?;
        (offset <= last.bytes.end && last.meaning != Meaning::Loose).then_some(last)
    }

    /// The mentions of what this one stands for, itself among them, in reading order.
    pub fn alike(&self, mention: &Mention) -> impl Iterator<Item = &Mention> + use<'_> {
        let meaning = mention.meaning;
        self.mentions.iter().filter(move |other| other.meaning == meaning)
    }

    pub(super) fn in_file(&self, path: &str) -> &[Mention] {
        let Some(file) = find_file(self.packs(), path) else { return &[] };
        let (file, all) = ((file.0 as u32, file.1 as u32), &self.mentions);
        &all[all.partition_point(|own| own.file < file)..all.partition_point(|own| own.file <= file)]
    }

    pub(super) fn text(&self, mention: &Mention) -> &str {
        &self.file(mention).text()[mention.bytes.clone()]
    }

    fn mention(&self, span: Span, meaning: Meaning, declares: bool) -> Option<Mention> {
        let ((pack, file, start), mut text) = (self.sources.position(span)?, self.sources.text(span));
        let mut meaning = match meaning {
            // A `line` goes by its pattern, and an `on` block by a keyword.
            _ if !is_word(text) => return None,
            _ if self.sources.translation_file(span).is_some() => return None,
            Meaning::Symbol(Symbol::Unit(unit)) if self.schema.units[unit].kind == Some(UnitKind::On) => {
                return None;
            }
            Meaning::Offered(name) => self.offered(name),
            other => other,
        };
        if let Meaning::Symbol(Symbol::Entity(_)) = meaning
            && self.schema.crowd_member(text, false).is_some()
        {
            text = text.rsplit_once('_')?.0;
            meaning = Meaning::Symbol(self.schema.find(Space::Values, text)?);
        }
        let bytes = start as usize..start as usize + text.len();
        Some(Mention { bytes, declares, file: (pack, file), meaning })
    }

    /// What a value that is matched by its spelling can match.
    fn offered(&self, name: Sym) -> Meaning {
        let entity = self.schema.find(Space::Values, self.schema.names.folded(name));
        match (
            entity.filter(|symbol| matches!(symbol, Symbol::Entity(_))),
            &self.schema.scales_with(name)[..],
        ) {
            (None, []) => Meaning::Offered(name),
            (Some(entity), []) => Meaning::Symbol(entity),
            (None, &[(scale, index)]) => Meaning::Word(scale, index),
            _ => Meaning::Loose,
        }
    }
}

/// The words of a span that may be names. A title has none.
fn words(sources: &Sources, span: Span) -> impl Iterator<Item = Span> {
    let text = Some(sources.text(span)).filter(|text| !text.starts_with(['"', '“', '”'])).unwrap_or_default();
    let names = words_in(text, 0..text.len()).filter(|word| !is_reserved(&text[word.clone()]));
    names.map(move |word| Span {
        start: span.start + word.start as u32,
        end: span.start + word.end as u32,
        ..span
    })
}

/// The pack and file that have a path.
pub(super) fn find_file(packs: &[Pack], path: &str) -> Option<(usize, usize)> {
    let mut packs = packs.iter().enumerate();
    packs.find_map(|(index, pack)| Some((index, pack.files.iter().position(|file| file.path == path)?)))
}

impl Meaning {
    /// Whether such names are known only by being written somewhere.
    fn is_undeclared(self) -> bool {
        matches!(self, Self::Offer(_) | Self::Offered(_) | Self::Label(_) | Self::Signal(..) | Self::Rhai(_))
    }

    pub(super) fn class(self) -> Option<Class> {
        Some(match self {
            Self::Symbol(Symbol::Entity(_) | Symbol::Crowd(..)) => Class::Entity,
            Self::Symbol(Symbol::State(_) | Symbol::Turn | Symbol::Place) => Class::State,
            Self::Symbol(Symbol::Unit(_)) => Class::Unit,
            Self::Symbol(Symbol::Type(_)) => Class::Type,
            Self::Symbol(_) | Self::BuiltIn(_) | Self::Rhai(_) => Class::Function,
            Self::Word(..) | Self::Offered(_) => Class::Word,
            Self::Local(..) => Class::Local,
            Self::Signal(..) | Self::Offer(_) | Self::Label(_) => Class::Label,
            Self::Removed(_) | Self::Loose => return None,
        })
    }
}
