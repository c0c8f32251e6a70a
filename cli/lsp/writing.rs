//! The requests that lead to edits: completion, rename, quick fixes and formatting.

use std::path::Path;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CompletionItem, CompletionItemKind, CompletionList,
    CompletionParams, DiagnosticSeverity, DocumentFormattingParams, NumberOrString, Range, RenameParams,
    TextDocumentPositionParams, TextEdit,
};
use plotwright::Story;
use plotwright_dsl::editing::{self, Class, Suggestion};
use serde_json::{Map, Value, json};

use super::answers::{Answer, Answers};
use super::document::Document;

impl Answers<'_> {
    pub fn complete(&mut self, params: CompletionParams) -> Answer<CompletionList> {
        let (document, offset) = self.spot(&params.text_document_position);
        if document.file.is_script() {
            return Ok(None);
        }
        let Some((story, packs)) = self.story(&document) else { return Ok(None) };
        let completions = story.compiler.complete(&packs, &document.file.path, offset);
        let item = |(index, suggestion): (usize, Suggestion)| CompletionItem {
            text_edit: Some(document.edit(completions.start..offset, &suggestion.label).into()),
            kind: Some(match suggestion.class {
                Class::Entity => CompletionItemKind::CONSTANT,
                Class::State => CompletionItemKind::PROPERTY,
                Class::Function => CompletionItemKind::FUNCTION,
                Class::Unit => CompletionItemKind::METHOD,
                Class::Type => CompletionItemKind::CLASS,
                Class::Word => CompletionItemKind::ENUM_MEMBER,
                Class::Local => CompletionItemKind::VARIABLE,
                Class::Label => CompletionItemKind::EVENT,
                _ => CompletionItemKind::KEYWORD,
            }),
            label: suggestion.label,
            detail: Some(suggestion.detail),
            sort_text: Some(format!("{index:04}")),
            ..CompletionItem::default()
        };
        let items = completions.suggestions.into_iter().enumerate().map(item).collect();
        Ok(Some(CompletionList { is_incomplete: completions.is_partial, items }))
    }

    pub fn prepare_rename(&mut self, params: TextDocumentPositionParams) -> Answer<Range> {
        let (document, offset) = self.spot(&params);
        let Some(survey) = self.survey(&document) else { return Ok(None) };
        let mention = survey.at(&document.file.path, offset);
        mention.map(|own| survey.can_rename(own).map(|()| document.range(own.bytes.clone()))).transpose()
    }

    pub fn rename(&mut self, params: RenameParams) -> Answer<Value> {
        let ((document, offset), desk) = (self.spot(&params.text_document_position), self.desk);
        let packs = self.related(&document);
        let translations = self.translations(&packs);
        let Some((compiler, surveys)) = self.compiler_and_surveys(&packs) else {
            return Err("mend the pack's mistakes before renaming: it cannot be read".into());
        };
        let (at, mistakes) =
            ((&*document.file.path, offset), |program| Story::new(program).err().unwrap_or_default());
        let changes = editing::rename(&surveys, &translations, at, &params.new_name, compiler, mistakes)?;
        let can = desk.client.workspace.as_ref().and_then(|can| can.workspace_edit.as_ref());
        let can_ask = can.is_some_and(|can| can.change_annotation_support.is_some()) && self.has_versions();
        let mut files = Vec::new();
        for changes in changes.chunk_by(|a, b| a.path == b.path) {
            let (document, mut edits) = (desk.document(Path::new(&changes[0].path)), Vec::new());
            for change in changes {
                let edit = edits.push_mut(json!(document.edit(change.bytes.clone(), &change.text)));
                if change.doubtful && !can_ask {
                    let place = document.file.place(change.bytes.clone());
                    return Err(format!(
                        "the `{}` at {}:{}:{} may or may not be this name; change it yourself first",
                        &place.source[place.range], place.file, place.line, place.column
                    ));
                } else if change.doubtful {
                    edit["annotationId"] = "doubtful".into();
                }
            }
            files.push((document, json!(edits)));
        }
        let mut edit =
            self.workspace_edit(files.iter().map(|(document, edits)| (&**document, edits.clone())));
        if changes.iter().any(|change| change.doubtful) {
            let label = "Spelt alike, and perhaps the same name";
            edit["changeAnnotations"] = json!({ "doubtful": { "label": label, "needsConfirmation": true } });
        }
        Ok(Some(edit))
    }

    pub fn fixes(&mut self, params: CodeActionParams) -> Answer<Vec<Value>> {
        let (document, mut actions) = (self.document(&params.text_document), Vec::new());
        for diagnostic in params.context.diagnostics {
            let is_ours = diagnostic.source.as_ref().is_some_and(|source| source.starts_with("plotwright"));
            let Some(NumberOrString::String(code)) = diagnostic.code.as_ref().filter(|_| is_ours) else {
                continue;
            };
            let warning = (diagnostic.severity == Some(DiagnosticSeverity::WARNING)).then_some(&**code);
            for fix in
                editing::fixes(&document.file, document.bytes(diagnostic.range), &diagnostic.message, warning)
            {
                let action = actions.push_mut(json!(CodeAction {
                    title: fix.title,
                    kind: Some(CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![diagnostic.clone()]),
                    ..CodeAction::default()
                }));
                action["edit"] =
                    self.workspace_edit([(&*document, json!([document.edit(fix.bytes, &fix.text)]))]);
            }
        }
        Ok(Some(actions))
    }

    /// A file that cannot be read is left alone, and its diagnostics say why.
    pub fn format(&mut self, params: DocumentFormattingParams) -> Answer<Vec<TextEdit>> {
        let document = self.document(&params.text_document);
        let (false, Ok(new)) = (document.file.is_script(), plotwright_dsl::format(&document.file)) else {
            return Ok(None);
        };
        // The lines that are alike at either end stay, and so do the editor's marks in them.
        fn alike<'a>(old: impl Iterator<Item = &'a str>, new: impl Iterator<Item = &'a str>) -> usize {
            old.zip(new).take_while(|(a, b)| a == b).map(|(a, _)| a.len()).sum()
        }
        let old = document.file.text();
        let start = alike(old.split_inclusive('\n'), new.split_inclusive('\n'));
        let tail = alike(old[start..].split_inclusive('\n').rev(), new[start..].split_inclusive('\n').rev());
        let edit = || document.edit(start..old.len() - tail, &new[start..new.len() - tail]);
        Ok(Some(Vec::from_iter((old != new).then(edit))))
    }

    /// Whether the editor takes edits that say which version of a document they are for.
    fn has_versions(&self) -> bool {
        self.desk.client.workspace.as_ref().and_then(|can| can.workspace_edit.as_ref()?.document_changes)
            == Some(true)
    }

    fn workspace_edit<'a>(&self, files: impl IntoIterator<Item = (&'a Document, Value)>) -> Value {
        if !self.has_versions() {
            return json!({ "changes": Map::from_iter(files.into_iter().map(|(own, edits)| (own.uri.clone(), edits))) });
        }
        let change = |(own, edits): (&Document, Value)| json!({ "textDocument": { "uri": own.uri, "version": own.version }, "edits": edits });
        json!({ "documentChanges": Vec::from_iter(files.into_iter().map(change)) })
    }
}
