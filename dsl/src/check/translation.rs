//! Checks and lowers a translation: its texts, the grammars that it replaces and those that it adds.
//!
//! The story's own text is always lowered too. It stands in where the translation has a mistake, or goes wrong as it runs.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::checker::Checker;
use super::declare::{Declared, Declarer};
use crate::base::{Code, Span, Sym};
use crate::ir::{
    self, Alternative, Grammar, GrammarId, Odds, Operand, Order, Piece, Signature, Slot, Space, Symbol, Text,
    Translated, Type,
};
use crate::syntax::tree::{self, Clause, Form, Item, Line, Name};
use crate::translation::{Catalog, Grammars, Template, are_akin, owner};

/// What the checker needs of a translation.
#[derive(Default)]
pub struct Translator<'a> {
    /// The grammars that it declares, after the story's own.
    grammars: Vec<(Declared<'a>, Purpose<'a>)>,
    /// The helpers of each name, in load order, with their packs. Only translations see them.
    helpers: FxHashMap<Sym, Vec<(usize, GrammarId)>>,
    pronouns: [Option<Vec<Arc<str>>>; 3],
    articles: Option<Vec<Template>>,
    pub language: Option<&'a str>,
}

#[derive(Clone, Copy)]
enum Purpose<'a> {
    Helper,
    /// It words what this grammar of the story does. The next id is kept for the story's own alternatives.
    Replaces(GrammarId, Declared<'a>),
}

impl<'a> Declarer<'a, '_> {
    /// Declares the grammars in a translation's story files.
    pub fn translation(&mut self, catalog: &'a Catalog) {
        self.bodies.translator.pronouns = catalog.pronouns();
        self.bodies.translator.language = catalog.language();
        self.bodies.translator.articles = catalog.articles.iter().cloned().collect();
        for line in &catalog.lines {
            let pack = self.sources.pack_of(line.span);
            let Some(head) = line.declaration().filter(|head| match head.form {
                Form::Line(_) => line.replaces,
                _ => matches!(head.form, Form::Grammar(_)),
            }) else {
                self.error(
                    Code::Syntax,
                    line.span,
                    "a translation can only replace grammars and lines, and add grammars",
                )
                .help("write `replace grammar NAME`, `replace line PATTERN` or `grammar NAME`");
                continue;
            };
            let declared = Declared { line, head, pack };
            let signature =
                Signature { returns: Type::Text, ..self.signature(declared, self.spelt(head.name).into()) };
            if line.replaces {
                self.replacement(declared, signature)
            } else {
                self.helper(declared, signature)
            }
        }
    }

    fn helper(&mut self, declared: Declared<'a>, signature: Signature) {
        let (name, id) = (declared.head.name, GrammarId::at(self.schema.grammars.len()));
        if self.schema.lookup(Space::Values, name.sym, name.span, self.sources).is_some() {
            self.error(
                Code::Duplicate,
                name.span,
                format!("the story has something called `{}`", signature.name),
            )
            .help("write `replace` before this to take the place of a grammar, or give it another name");
            return;
        }
        // Saves know it by a name that no story can write.
        let file = self.sources.translation_file(name.span).map_or("", |file| &file.name);
        let saved = format!("{} {file} {}", self.sources.packs[declared.pack].name, signature.name);
        let sym = self.schema.names.intern(&saved);
        let meaning = &mut self.schema.symbols.entry((Space::Values, sym)).or_default().own;
        if meaning.is_some() {
            self.error(Code::Duplicate, name.span, format!("`{}` is declared twice", signature.name));
            return;
        }
        *meaning = Some((Symbol::Grammar(id), name.span, declared.pack));
        self.schema.grammars.push(Signature { name: saved.into(), built_in: false, ..signature });
        self.bodies.translator.helpers.entry(name.sym).or_default().push((declared.pack, id));
        self.bodies.translator.grammars.push((declared, Purpose::Helper));
    }

    fn replacement(&mut self, declared: Declared<'a>, signature: Signature) {
        let (name, what) = (declared.head.name, declared.line.keyword);
        let Some(Symbol::Grammar(id)) = self.schema.lookup(Space::Values, name.sym, name.span, self.sources)
        else {
            return self.unknown(Space::Values, name, what, &[]);
        };
        let (own, original) = (self.schema.grammars[id].clone(), self.bodies.grammars[id.index()]);
        if own.params != signature.params {
            self.error(
                Code::Type,
                name.span,
                format!("this must take what the story's own `{}` takes", own.name),
            )
            .note("that is declared here", own.span);
        // A mod that has replaced it since has words of its own.
        } else if self.sources.pack_of(original.line.span) <= declared.pack {
            self.schema.grammars.extend([own.clone(), own]);
            self.bodies.translator.grammars.push((declared, Purpose::Replaces(id, original)));
        }
    }
}

impl Translator<'_> {
    /// The helper that a name in this pack's translation stands for.
    pub fn helper(&self, name: Name, pack: usize) -> Option<Symbol> {
        let (_, id) = self.helpers.get(&name.sym)?.iter().rfind(|(own, _)| *own <= pack)?;
        Some(Symbol::Grammar(*id))
    }
}

impl<'a> Checker<'a> {
    /// Lowers a text with its translation, which is dropped if it has a mistake or reads one of the `unbound` slots.
    pub fn translated(&mut self, both: &tree::Translated, original: Text, unbound: &[(Slot, &str)]) -> Text {
        let text = self.translating(|checker| checker.text(&both.text));
        if let Some((_, role)) =
            unbound.iter().find(|(slot, _)| text.as_ref().is_some_and(|text| text.uses(*slot)))
        {
            let message =
                format!("the source does not name `{role}`, so it is not cast until this is chosen");
            self.error(Code::Type, both.span, message);
            return original;
        }
        match text {
            None => original,
            Some(plain @ Text::Plain(_)) => plain,
            Some(text) => Text::Translated(Box::new(Translated { text, original, span: both.span })),
        }
    }

    /// Lowers part of a translation, without letting it change how the story runs. There is no result if it has a mistake.
    fn translating<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (mistakes, outer) = (self.problems.len(), std::mem::replace(&mut self.frame.translated, true));
        let before = (self.code.minded, self.code.intends, self.frame.scripted, self.deepest);
        let result = work(self);
        (self.code.minded, self.code.intends, self.frame.scripted, self.deepest) = before;
        self.frame.translated = outer;
        (self.problems.len() == mistakes).then_some(result)
    }

    /// Lowers the translation's grammars, after the story's own.
    pub fn translated_grammars(&mut self) -> Grammars {
        let (mut grammars, mut replaced) = (Grammars::default(), Vec::<(GrammarId, _, _)>::new());
        for (declared, purpose) in std::mem::take(&mut self.translator.grammars) {
            let (id, lines) = (GrammarId::at(self.code.grammars.len()), self.code.lines.len());
            let sound = self.translating(|checker| checker.grammar(id.index(), declared)).is_some();
            self.code.lines.truncate(lines);
            if !sound {
                // With nothing to say it goes wrong, so that a text which uses it falls back.
                self.code.grammars[id] = empty(id, self.code.grammars[id].slots);
            }
            let Purpose::Replaces(own, original) = purpose else { continue };
            self.code.grammars.push(empty(own, 0));
            if sound {
                self.add_extensions(id, own, original, declared.pack);
                replaced.retain(|(other, ..)| *other != own);
                replaced.push((own, id, declared));
            }
        }
        for (own, id, Declared { line, pack, .. }) in replaced {
            grammars.replaced.extend(owner(line, self.names).map(|owner| (owner, pack)));
            if line.keyword == "line" {
                grammars.lines.insert(own, (id, line.span));
            }
            grammars.set_aside.extend([own, GrammarId(id.0 + 1)]);
            self.replace_grammar(own, id, line);
        }
        grammars.helpers.extend(self.translator.helpers.keys().map(|&name| self.names.folded(name).into()));
        grammars
    }

    /// Gives a replacement the alternatives that later mods have added to the grammar that it replaces.
    fn add_extensions(&mut self, id: GrammarId, own: GrammarId, original: Declared, pack: usize) {
        let lines = original.line.block.iter().filter(|line| matches!(line.item, Item::Step(_)));
        let alternatives = self.code.grammars[own].alternatives.iter().zip(lines);
        let added = alternatives.filter(|(_, line)| self.sources.pack_of(line.span) > pack);
        let added: Vec<_> = added.map(|(alternative, _)| alternative.clone()).collect();
        let slots = self.code.grammars[own].slots.max(self.code.grammars[id].slots);
        let grammar = &mut self.code.grammars[id];
        (grammar.slots, grammar.record, grammar.even) = (slots, own, grammar.even && added.is_empty());
        grammar.alternatives.extend(added);
        self.code.grammars[own].slots = slots;
    }

    fn replace_grammar(&mut self, own: GrammarId, id: GrammarId, line: &Line) {
        if let Some(phrasing) = self.code.lines.iter_mut().find(|phrasing| phrasing.grammar == own) {
            phrasing.prompt = line.clauses().find_map(|(clause, _)| match clause {
                Clause::Prompt(tree::Text::Plain(prompt)) => Some(prompt.clone()),
                _ => None,
            });
            return;
        }
        // Whatever expands the story's grammar now finds one text there: the replacement, or else the original.
        let (moved, slots) = (GrammarId(id.0 + 1), self.schema.grammars[own].params.len() as u32);
        let [text, original] = [id, moved].map(|grammar| {
            let args = (0..slots).map(|slot| Operand::Cell(ir::Expr::Local(Slot(slot))));
            Text::Pieces([Piece::Expand(grammar, args.collect())].into())
        });
        let switch = Grammar {
            alternatives: vec![either(text, original, line.span)],
            even: true,
            ..empty(own, slots)
        };
        self.code.grammars[moved] = std::mem::replace(&mut self.code.grammars[own], switch);
    }

    /// A translated text has its language's pronouns and articles, and no English ones. So has a pack that is written in
    /// that language.
    pub fn in_its_language(&self, piece: Piece, span: Span) -> Piece {
        let written =
            self.sources.packs.get(self.sources.pack_of(span)).and_then(|pack| pack.language.as_deref());
        let is_native =
            written.zip(self.translator.language).is_some_and(|(own, played)| are_akin(own, played));
        match piece {
            _ if !self.frame.translated && !is_native => piece,
            Piece::Again(entity) => Piece::Show(entity, Type::ENTITY),
            Piece::Pronoun(case, entity) if let Some(forms) = &self.translator.pronouns[case as usize] => {
                Piece::Gendered(entity, forms.iter().cloned().map(Text::Plain).collect())
            }
            Piece::Article(noun) if let Some(articles) = &self.translator.articles => {
                with_article(&noun, articles)
            }
            Piece::Plural(count, forms, _) => Piece::Plural(count, forms, ir::Tongue::Translated),
            Piece::List(role, _) => Piece::List(role, ir::Tongue::Translated),
            _ => piece,
        }
    }
}

/// A noun within the article that suits it, of one for each set of pronouns.
fn with_article(noun: &Text, articles: &[Template]) -> Piece {
    let forms = articles.iter().map(|article| {
        let words = article.words.iter().map(|words| Piece::Plain(words.as_str().into()));
        let pieces = words.flat_map(|words| [Piece::OneOf([noun.clone()].into()), words]);
        Text::Pieces(pieces.skip(1).collect())
    });
    match noun {
        Text::Pieces(pieces) if let [Piece::Show(entity, Type::Entity(_))] = &**pieces => {
            Piece::Gendered(entity.clone(), forms.collect())
        }
        _ => Piece::OneOf(forms.skip(ir::Pronouns::It as usize).collect()),
    }
}

fn empty(record: GrammarId, slots: u32) -> Grammar {
    Grammar { order: Order::Drawn, slots, alternatives: Vec::new(), even: false, record }
}

fn either(text: Text, original: Text, span: Span) -> Alternative {
    let text = Text::Translated(Box::new(Translated { text, original, span }));
    Alternative {
        text,
        span,
        vector: Box::default(),
        odds: Odds::default(),
        guard: None,
        tags: Box::default(),
    }
}
