//! The thread that answers requests, and the surveys that it keeps for them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

use lsp_server::{ErrorCode, Request, RequestId, Response};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{TextDocumentIdentifier, TextDocumentPositionParams};
use plotwright::{Loader, pack_of};
use plotwright_dsl::editing::Survey;
use plotwright_dsl::{Compiler, Pack, SourceFile};
use serde_json::Value;

use super::desk::{Desk, members, path_of, real};
use super::document::Document;

/// A request's result, or why there is none, in a writer's words.
pub type Answer<T> = Result<Option<T>, String>;

/// Answers each request in order, as of the desk that came with it.
pub fn work(
    requests: &Receiver<(Request, Desk)>,
    unanswered: &Mutex<HashSet<RequestId>>,
    send: impl Fn(Response),
) {
    let mut stories = BTreeMap::new();
    for (Request { id, method, params }, desk) in requests {
        if !unanswered.lock().is_ok_and(|mut ids| ids.remove(&id)) {
            continue;
        }
        let mut session = Answers { desk: &desk, stories: &mut stories };
        let answer =
            catch_unwind(AssertUnwindSafe(|| session.answer(&method, params))).unwrap_or_else(|_| {
                stories.clear();
                Err((ErrorCode::InternalError, format!("Plotwright itself failed at {method}")))
            });
        send(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, why)) => Response::new_err(id, code as i32, why),
        });
    }
}

/// What one request is answered from.
pub struct Answers<'a> {
    pub desk: &'a Desk,
    stories: &'a mut BTreeMap<PathBuf, Story>,
}

/// A pack with all that it requires.
pub struct Story {
    loader: Loader,
    pub compiler: Compiler,
    /// It is made when first asked for, so a keystroke's diagnostics never wait for it.
    survey: Option<Survey>,
}

impl Answers<'_> {
    fn answer(&mut self, method: &str, params: Value) -> Result<Value, (ErrorCode, String)> {
        if let Some(named) =
            params.get("textDocument").and_then(|named| serde_json::from_value(named.clone()).ok())
            && self.document(&named).is_too_large()
        {
            return Err((
                ErrorCode::RequestFailed,
                "this file is too large to help with; split it up".into(),
            ));
        }
        match method {
            asked::Shutdown::METHOD => Ok(Value::Null),
            asked::HoverRequest::METHOD => self.call(params, Self::hover),
            asked::GotoDefinition::METHOD => self.call(params, Self::definition),
            asked::References::METHOD => self.call(params, Self::references),
            asked::DocumentHighlightRequest::METHOD => self.call(params, Self::highlights),
            asked::DocumentSymbolRequest::METHOD => self.call(params, Self::outline),
            asked::SemanticTokensFullRequest::METHOD => self.call(params, Self::all_tokens),
            asked::SemanticTokensRangeRequest::METHOD => self.call(params, Self::some_tokens),
            asked::Completion::METHOD => self.call(params, Self::complete),
            asked::PrepareRenameRequest::METHOD => self.call(params, Self::prepare_rename),
            asked::Rename::METHOD => self.call(params, Self::rename),
            asked::CodeActionRequest::METHOD => self.call(params, Self::fixes),
            asked::Formatting::METHOD => self.call(params, Self::format),
            _ => Err((ErrorCode::MethodNotFound, format!("there is no method {method}"))),
        }
    }

    fn call<P: serde::de::DeserializeOwned, R: serde::Serialize>(
        &mut self,
        params: Value,
        handle: fn(&mut Self, P) -> Answer<R>,
    ) -> Result<Value, (ErrorCode, String)> {
        let params =
            serde_json::from_value(params).map_err(|why| (ErrorCode::InvalidParams, why.to_string()))?;
        let result = handle(self, params).map_err(|why| (ErrorCode::RequestFailed, why))?;
        serde_json::to_value(result).map_err(|why| (ErrorCode::InternalError, why.to_string()))
    }

    pub fn document(&self, named: &TextDocumentIdentifier) -> Arc<Document> {
        self.desk.document(&path_of(&named.uri))
    }

    /// The document and offset that a request points at.
    pub fn spot(&self, at: &TextDocumentPositionParams) -> (Arc<Document>, usize) {
        let document = self.document(&at.text_document);
        let offset = document.offset(at.position);
        (document, offset)
    }

    /// The story of a document's own pack and its packs as they are now, if those can be read.
    pub fn story(&mut self, document: &Document) -> Option<(&mut Story, Vec<Pack>)> {
        self.read(pack_of(document.file.path.as_ref()))
    }

    /// The survey of a document's own pack.
    pub fn survey(&mut self, document: &Document) -> Option<&Survey> {
        self.story(document).map(|(story, packs)| story.survey(&packs))
    }

    /// The packs whose stories share a pack with a document's own. Their surveys are brought up to date.
    pub fn related(&mut self, document: &Document) -> BTreeSet<PathBuf> {
        let own = pack_of(document.file.path.as_ref());
        let shared = self.read(own).map(|(story, _)| members(&story.loader, own)).unwrap_or_default();
        let mut packs: BTreeSet<_> = self.desk.packs().into_iter().chain([own]).map(Path::to_owned).collect();
        self.stories.retain(|pack, _| packs.contains(pack));
        packs.retain(|pack| {
            let Some((story, read)) = self.read(pack) else { return false };
            let is_related = members(&story.loader, pack).iter().any(|member| shared.contains(member));
            is_related.then(|| story.survey(&read)).is_some()
        });
        packs
    }

    pub fn surveys(&self, packs: &BTreeSet<PathBuf>) -> Vec<&Survey> {
        packs.iter().filter_map(|pack| self.stories.get(pack)?.survey.as_ref()).collect()
    }

    /// The same, with the compiler that has read the first of them.
    pub fn compiler_and_surveys(
        &mut self,
        packs: &BTreeSet<PathBuf>,
    ) -> Option<(&mut Compiler, Vec<&Survey>)> {
        let stories = self.stories.iter_mut().filter(|(pack, _)| packs.contains(*pack));
        let (compilers, surveys): (Vec<_>, _) =
            stories.filter_map(|(_, story)| Some((&mut story.compiler, story.survey.as_ref()?))).unzip();
        Some((compilers.into_iter().next()?, surveys))
    }

    /// The files of some stories' translations, each once.
    pub fn translations(&mut self, packs: &BTreeSet<PathBuf>) -> Vec<SourceFile> {
        let stories = self.stories.iter_mut().filter(|(pack, _)| packs.contains(*pack));
        let mut files: Vec<_> = stories.flat_map(|(_, story)| story.loader.read_translations()).collect();
        files.iter_mut().for_each(give_real_path);
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files.dedup();
        files
    }

    /// Reads a pack, with real paths for all files but those that are built in.
    fn read(&mut self, pack: &Path) -> Option<(&mut Story, Vec<Pack>)> {
        let new = || Story { loader: self.desk.loader(pack), compiler: Compiler::new(), survey: None };
        let story = self.stories.entry(pack.into()).or_insert_with(new);
        self.desk.lend_drafts(&mut story.loader);
        let mut packs = story.loader.read_packs().ok()?;
        for pack in packs.iter_mut().rev().take(story.loader.packs().len()) {
            pack.files.iter_mut().for_each(give_real_path);
        }
        Some((story, packs))
    }
}

impl Story {
    fn survey(&mut self, packs: &[Pack]) -> &Survey {
        self.survey.take_if(|survey| survey.packs() != packs);
        self.survey.get_or_insert_with(|| self.compiler.survey(packs))
    }
}

fn give_real_path(file: &mut SourceFile) {
    file.path = real(file.path.as_ref()).display().to_string();
}
