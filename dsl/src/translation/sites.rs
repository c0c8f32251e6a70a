//! Finds the texts in a tree that a player can come to read, and what a translation knows each of them by.

use std::sync::Arc;

use super::{Template, VALUE};
use crate::base::{Names, Sources, Span};
use crate::syntax::tree::{
    Clause, Effect, Expr, ExprKind, Form, Item, Line, Name, Piece, Step, Text, Trait, UnitKind,
};

/// What a text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A line that nobody speaks.
    Narration,
    /// A line that somebody does.
    Speech,
    /// One text of a grammar or `line`.
    Alternative,
    /// A menu's option, a `prompt`, or the question of an `input`.
    Label,
    /// Why an option is locked.
    Reason,
    /// A mission's journal text.
    Journal,
    /// One of an entity's other names.
    Alias,
    /// A display name or another text that stands as a value, a word of a scale, or a word of the engine's.
    Value,
}

/// Where a text stands.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub line: Span,
    pub sort: Sort,
    pub speaker: Option<Span>,
    pub vector: &'a [(Name, Expr)],
    pub guard: Option<Span>,
    pub tags: &'a [Arc<str>],
    /// The line whose block it is in.
    pub parent: Option<Span>,
}

impl Site<'_> {
    /// The `msgctxt` of a text here, given what its declaration is known by.
    pub fn context(&self, text: &Text, owner: &str, sources: &Sources) -> String {
        match (self.sort, self.speaker) {
            (Sort::Value, _) if matches!(text, Text::Plain(_)) => VALUE.into(),
            (_, Some(speaker)) => {
                format!("{owner}, said by {}", Names::fold(&squeeze(sources.text(speaker))))
            }
            (Sort::Speech, _) => format!("{owner}, offer"),
            (Sort::Label | Sort::Reason, _) => format!("{owner}, menu"),
            _ => owner.into(),
        }
    }
}

/// What a top-level line is known by, such as `scene shop`. An `extend` goes by what it extends. A test has no words for
/// players.
pub fn owner(line: &Line, names: &Names) -> Option<String> {
    let (keyword, path) = match &line.item {
        Item::Declaration(declaration) => (line.keyword, declaration.path()),
        Item::Change(change) => (names.folded(change.keyword.sym), change.path.clone()),
        _ => return None,
    };
    let name = path.iter().map(|name| names.folded(name.sym)).collect::<Vec<_>>().join(".");
    match keyword {
        "test" => None,
        "line" => Some(name),
        "" => Some(format!("entity {name}")),
        _ => Some(format!("{keyword} {name}")),
    }
}

/// Visits each text of a line and of its block, in reading order.
pub fn visit(line: &mut Line, parent: Option<Span>, found: &mut impl FnMut(&mut Text, Site)) {
    let Line { span, item, tags, block, .. } = line;
    let site = Site { line: *span, sort: Sort::Value, speaker: None, vector: &[], guard: None, tags, parent };
    let as_a = |sort| Site { sort, ..site };
    let span_of = |expr: &Option<Expr>| expr.as_ref().map(|expr| expr.span);
    let mut values: Vec<&mut Expr> = Vec::new();
    match item {
        Item::Declaration(declaration) => match &mut declaration.form {
            Form::Entity { display: Some(display), .. } => found(display, site),
            Form::State { initial: Some(value), .. } | Form::Define(value) => values.push(value),
            Form::Unit(UnitKind::Test, _) => return,
            Form::Unit(_, header) => values.extend(assigned(&mut header.effects)),
            _ => {}
        },
        Item::Clause(clause) => match &mut **clause {
            Clause::Prompt(text) => found(text, as_a(Sort::Label)),
            Clause::Offer(text, vector) => found(text, Site { vector, ..as_a(Sort::Speech) }),
            Clause::Stage(_, Some(text)) => found(text, as_a(Sort::Journal)),
            Clause::Kept(_, value) => values.push(value),
            _ => {}
        },
        Item::Trait(quirk) => {
            if let Trait::Also(aliases) = &mut quirk.0 {
                aliases.iter_mut().for_each(|alias| found(alias, as_a(Sort::Alias)));
            }
        }
        Item::Step(step) => match step {
            Step::Say(text, None) => found(text, as_a(Sort::Narration)),
            Step::Say(text, Some(manner)) => {
                let (speaker, guard) = (span_of(&manner.speaker), span_of(&manner.guard));
                let sort = if speaker.is_some() { Sort::Speech } else { Sort::Narration };
                found(text, Site { sort, speaker, guard, vector: &manner.vector, ..site });
            }
            Step::Option(choice) => {
                let guard = span_of(&choice.guard);
                found(&mut choice.label, Site { guard, ..as_a(Sort::Label) });
                choice.reason.iter_mut().for_each(|reason| found(reason, as_a(Sort::Reason)));
            }
            Step::Input(_, text) => found(text, as_a(Sort::Label)),
            // An ending's name is what programs know it by, so only a plain one, which has a cell, can print otherwise.
            Step::End(Some(text @ Text::Plain(_))) => found(text, site),
            Step::Effects(effects) => values.extend(assigned(effects)),
            Step::Let(_, value) => values.push(value),
            Step::Do { call, .. } | Step::Goto(call) => values.push(call),
            Step::Find(find) => values.extend(&mut find.args),
            _ => {}
        },
        _ => {}
    }
    while !values.is_empty() {
        for value in std::mem::take(&mut values) {
            match &mut value.kind {
                ExprKind::Text(text) => found(text, site),
                ExprKind::Call(call) => values.extend(&mut call.args),
                _ => {}
            }
        }
    }
    block.iter_mut().for_each(|inner| visit(inner, Some(*span), found));
}

fn assigned(effects: &mut [Effect]) -> impl Iterator<Item = &mut Expr> {
    effects
        .iter_mut()
        .filter_map(|effect| if let Effect::Assign(.., value) = effect { Some(value) } else { None })
}

/// A text's `msgid`: as it is written, without its quotes, and the same however its lines are broken.
pub fn spell(text: &Text, sources: &Sources) -> String {
    spell_within(text, sources, false)
}

fn spell_within(text: &Text, sources: &Sources, branch: bool) -> String {
    let plain = |plain: &str| {
        let escaped = Template::escape(plain);
        if branch { escaped.replace('|', "\\|").replace('}', "\\}") } else { escaped }
    };
    let inner = |text: &Text| spell_within(text, sources, true);
    let piece = |piece: &Piece| match piece {
        Piece::Plain(words) => plain(words),
        Piece::Value(value) => format!("{{{}}}", squeeze(sources.text(value.span))),
        Piece::OneOf(texts) => format!("{{~{}}}", texts.iter().map(inner).collect::<Vec<_>>().join("|")),
        Piece::Either(condition, texts) => {
            let no = Some(inner(&texts[1])).filter(|no| !no.is_empty()).map(|no| format!(" | {no}"));
            let condition = squeeze(sources.text(condition.span));
            format!("{{? {condition} : {}{}}}", inner(&texts[0]), no.unwrap_or_default())
        }
    };
    match text {
        Text::Plain(words) => plain(words),
        Text::Pieces(pieces) => pieces.iter().map(piece).collect(),
        Text::Translated(both) => spell_within(&both.original, sources, branch),
    }
}

/// Source text on one line, with single spaces.
pub fn squeeze(source: &str) -> String {
    source.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}
