//! The language server.
//!
//! This thread only keeps the documents, so a keystroke never waits. Three others each work on a copy of the [`Desk`]:
//! one finds the errors of the pack that is being edited, one lints every pack, and one answers requests.

mod answers;
mod board;
mod checks;
mod desk;
mod document;
mod reading;
mod streams;
mod writing;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use board::Board;
use checks::{Depth, Report};
use desk::Desk;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::{InitializeParams, TextDocumentItem};
use serde_json::{Value, json};

use crate::outcome::{Failure, Outcome, Verdict};

/// As much as a main thread has, on which the compiler's limits on nesting are tested.
const STACK_BYTES: usize = 8 << 20;

enum Event {
    Message(Message),
    Checked(Report),
    Disconnected,
}

/// Serves one editor until it leaves.
pub fn serve(mods: &[PathBuf]) -> Outcome {
    let unable =
        |error: &dyn std::fmt::Display| Failure::Unable(format!("the editor cannot be served: {error}"));
    let (connection, streams) = streams::Streams::open();
    let (id, params) = match connection.initialize_start() {
        Ok(started) => started,
        Err(error) => {
            drop(connection);
            let cause = error.channel_is_disconnected().then(|| streams.join().err()).flatten();
            return Err(cause.map_or_else(|| unable(&error), |cause| unable(&cause)));
        }
    };
    let params: InitializeParams = serde_json::from_value(params).map_err(|error| unable(&error))?;
    let Connection { sender, receiver } = connection;
    let send = move |message| _ = sender.send(message);
    send(Response::new_ok(id, capabilities()).into());

    let (events, inbox) = mpsc::channel();
    let checker = |depth| {
        let ((desks, queue), events) = (mpsc::channel(), events.clone());
        spawn(move || checks::work(depth, &queue, |report| _ = events.send(Event::Checked(report))));
        desks
    };
    let checkers = [Depth::Errors, Depth::Lints].map(checker);
    spawn(move || {
        _ = receiver.iter().try_for_each(|message| events.send(Event::Message(message)).map_err(drop));
        _ = events.send(Event::Disconnected);
    });
    let (requests, queue) = mpsc::channel();
    let unanswered = Arc::<Mutex<HashSet<RequestId>>>::default();
    let answering = spawn({
        let (send, unanswered) = (send.clone(), unanswered.clone());
        move || answers::work(&queue, &unanswered, |response| send(response.into()))
    });

    let desk = Desk::new(params, mods);
    let mut server = Server {
        desk,
        board: Board::default(),
        checkers,
        requests,
        unanswered,
        is_shut: false,
        send: Box::new(send),
    };
    for event in inbox {
        match event {
            Event::Message(Message::Request(request)) => server.request(request),
            Event::Message(Message::Notification(note)) => _ = server.notification(note),
            Event::Message(Message::Response(_)) => {}
            Event::Checked(report) => server.publish(report),
            // The input also ends with an `exit`.
            Event::Disconnected => break,
        }
    }
    let is_shut = server.is_shut;
    drop(server);
    _ = answering.join();
    streams.join().map_err(|error| unable(&error))?;
    Ok(Verdict::of(!is_shut))
}

fn spawn(work: impl FnOnce() + Send + 'static) -> JoinHandle<()> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("the system gives a thread")
}

fn capabilities() -> Value {
    let legend = json!({ "tokenTypes": reading::TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": ["declaration"] });
    json!({
        "serverInfo": { "name": "plotwright", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true },
            "completionProvider": { "triggerCharacters": [".", "{"] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "semanticTokensProvider": { "legend": legend, "full": true, "range": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "documentFormattingProvider": true,
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}

struct Server {
    desk: Desk,
    board: Board,
    checkers: [Sender<Desk>; 2],
    requests: Sender<(Request, Desk)>,
    /// The requests that have not been begun, and so can still be cancelled.
    unanswered: Arc<Mutex<HashSet<RequestId>>>,
    is_shut: bool,
    send: Box<dyn Fn(Message)>,
}

impl Server {
    fn request(&mut self, request: Request) {
        if self.is_shut {
            return self.refuse(request.id, ErrorCode::InvalidRequest, "the server has been shut down");
        }
        self.is_shut = request.method == "shutdown";
        _ = self.unanswered.lock().map(|mut ids| ids.insert(request.id.clone()));
        _ = self.requests.send((request, self.desk.clone()));
    }

    /// One that cannot be read is ignored, as there is no way to answer it.
    fn notification(&mut self, Notification { method, params }: Notification) -> Option<()> {
        fn read<N: told::Notification>(params: Value) -> Option<N::Params> {
            serde_json::from_value(params).ok()
        }
        match &*method {
            told::Initialized::METHOD => self.watch_files(),
            told::DidOpenTextDocument::METHOD => {
                let TextDocumentItem { uri, version, text, .. } =
                    read::<told::DidOpenTextDocument>(params)?.text_document;
                self.desk.open(&uri, version, text);
                self.board.opened(&desk::path_of(&uri));
            }
            told::DidChangeTextDocument::METHOD => {
                let change = read::<told::DidChangeTextDocument>(params)?;
                let (path, moves) = self.desk.edit(change)?;
                self.board.edited(&path, &moves);
            }
            told::DidCloseTextDocument::METHOD => {
                self.desk.close(&read::<told::DidCloseTextDocument>(params)?.text_document.uri)
            }
            told::DidSaveTextDocument::METHOD => {
                self.desk.changed_on_disk(&read::<told::DidSaveTextDocument>(params)?.text_document.uri)
            }
            told::DidChangeWatchedFiles::METHOD => {
                let events = read::<told::DidChangeWatchedFiles>(params)?.changes;
                events.iter().for_each(|event| self.desk.changed_on_disk(&event.uri));
            }
            told::DidChangeWorkspaceFolders::METHOD => {
                self.desk.change_folders(read::<told::DidChangeWorkspaceFolders>(params)?.event)
            }
            told::Cancel::METHOD => {
                let id = serde_json::from_value(params.get("id")?.clone()).ok()?;
                let id = self.unanswered.lock().ok()?.take(&id)?;
                self.refuse(id, ErrorCode::RequestCanceled, "cancelled");
                return None;
            }
            _ => return None,
        }
        self.checkers.iter().try_for_each(|checker| checker.send(self.desk.clone()).ok())
    }

    /// Asks to be told of the files that are not open. Any file may be one that a cue names.
    fn watch_files(&self) {
        let workspace = self.desk.client.workspace.as_ref();
        if workspace.and_then(|can| can.did_change_watched_files?.dynamic_registration) == Some(true) {
            let comes_or_goes = lsp_types::WatchKind::Create | lsp_types::WatchKind::Delete;
            let watchers = json!([
                { "globPattern": "**/*.{story,rhai,yaml,po,tmx,tsx}" },
                { "globPattern": "**/*", "kind": comes_or_goes },
            ]);
            let method = told::DidChangeWatchedFiles::METHOD;
            let registration =
                json!({ "id": method, "method": method, "registerOptions": { "watchers": watchers } });
            let params = json!({ "registrations": [registration] });
            (self.send)(Request::new(0.into(), "client/registerCapability".into(), params).into());
        }
    }

    fn publish(&mut self, report: Report) {
        for params in self.board.take(report, &self.desk) {
            (self.send)(Notification::new(told::PublishDiagnostics::METHOD.into(), params).into());
        }
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, why: &str) {
        (self.send)(Response::new_err(id, code as i32, why.into()).into());
    }
}
