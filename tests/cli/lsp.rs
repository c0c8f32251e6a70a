//! `plotwright lsp`, spoken to as an editor would.

use std::collections::HashMap;
use std::io::BufReader;
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{Folder, PATIENCE};

const WORLD: &str = "connector bank(character): 0..100 = 20\ncharacter ann \"Ann\"\n";
const MAIN: &str = "plot main\n  ann.bank += 1\n  \"😀😀 {ann.bank}\"\n  end\n";

#[test]
fn errors_come_and_go_as_you_type_in_other_files_and_in_mods() {
    let folder = Folder::new();
    folder.pack("base", "", MAIN).write("base/world.story", WORLD);
    folder.pack("my mods/é", "base: \"1\"", "extend character ann\n  bank = 5\n");
    let mut editor = Editor::start(&folder, json!({}));
    editor.open("base/world.story", WORLD);
    editor.edit("base/world.story", (0, 10), (0, 14), "purse");
    editor.errors_become("base/main.story", &["1:6-10 unknown-name", "2:13-17 unknown-name"]);
    editor.errors_become("my mods/é/main.story", &["1:2-6 unknown-name"]);
    editor.notify("textDocument/didClose", json!({ "textDocument": editor.named("base/world.story") }));
    editor.errors_become("base/main.story", &[]);
    editor.errors_become("my mods/é/main.story", &[]);

    // What a mod breaks in its base is shown there, under the mod's name.
    editor.open("my mods/é/new.story", "remove plot main\nremove character ann\nplot p\n  \"{ann\n");
    editor.errors_become("my mods/é/new.story", &["3:3-4 syntax"]);
    editor.edit("my mods/é/new.story", (0, 0), (9, 0), "remove character ann\n");
    let places = ["1:2-5 unknown-name", "2:9-12 unknown-name"];
    assert_eq!(editor.errors_become("base/main.story", &places)[0]["source"], "plotwright, with é");
    assert_eq!(editor.finish(), Some(0));
}

#[test]
fn warnings_follow_and_can_be_allowed_or_mended_on_disk() {
    let (folder, story) = (Folder::new(), "plot main\r\n  cue sound(\"bell.ogg\")\r\n  end\r\n");
    let mut editor = Editor::start(folder.pack("p", "", story), json!({}));
    editor.open("p/main.story", story);
    let shown = editor.shown_until("p/main.story", |all| !all.is_empty());
    assert_eq!((&shown[0]["code"], &shown[0]["severity"]), (&json!("asset"), &json!(2)));
    let (document, range) = (editor.named("p/main.story"), &shown[0]["range"]);
    let asked = json!({ "textDocument": document, "range": range, "context": { "diagnostics": shown } });
    let fixes = editor.ask("textDocument/codeAction", asked).unwrap();
    assert_eq!(
        fixes[0]["edit"]["changes"][editor.uri("p/main.story")][0]["newText"],
        "  // allow(asset)\r\n"
    );

    folder.write("p/bell.ogg", "");
    let changes = json!([{ "uri": editor.uri("p/bell.ogg"), "type": 1 }]);
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    editor.shown_until("p/main.story", <[Value]>::is_empty);
}

#[test]
fn names_are_found_in_a_file_that_does_not_parse() {
    let folder = Folder::new();
    folder
        .pack("p", "", MAIN)
        .write("p/world.story", "// Zoe\u{308} 😀\r\nconnector zoe\u{308}, bank(character): number\r\n");
    let mut editor = Editor::start(&folder, json!({}));
    editor.open("p/main.story", "character ann\nplot main\n  \"😀😀 {ann.bank}\"\n  \"😀 {ann.");
    let found = editor.at("definition", "p/main.story", (2, 15), json!({})).unwrap();
    assert_eq!(
        (&found[0]["uri"], span(&found[0]["range"])),
        (&json!(editor.uri("p/world.story")), "1:16-20".into())
    );
    let hover = editor.at("hover", "p/main.story", (2, 13), json!({})).unwrap();
    assert_eq!(span(&hover["range"]), "2:13-17");
    assert!(hover["contents"]["value"].as_str().unwrap().ends_with("a connector of a character: a number"));
    let completions = editor.at("completion", "p/main.story", (3, 11), json!({})).unwrap();
    let bank = completions["items"].as_array().unwrap().iter().find(|item| item["label"] == "bank").unwrap();
    assert_eq!(span(&bank["textEdit"]["range"]), "3:11-11");

    let whole = json!({ "textDocument": editor.named("p/main.story") });
    let outline = editor.ask("textDocument/documentSymbol", whole.clone()).unwrap();
    assert_eq!([&outline[0]["name"], &outline[1]["name"]], ["ann", "main"]);
    let tokens = editor.ask("textDocument/semanticTokens/full", whole).unwrap();
    let third_line = json!([1, 2, 6, 9, 0, 0, 7, 3, 0, 0, 0, 4, 4, 1, 0]);
    assert_eq!(tokens["data"].as_array().unwrap()[20..35], third_line.as_array().unwrap()[..]);
}

#[test]
fn a_rename_reaches_mods_and_scripts_and_asks_about_what_is_doubtful() {
    let folder = Folder::new();
    folder.pack("base", "", MAIN).write("base/world.story", WORLD);
    folder.pack("more", "base: \"1\"", "extend character ann\n  bank = 5\n");
    folder.write("more/a.rhai", "fn f(who) { who.bank }\n");
    let mut editor = Editor::start(&folder, json!({}));
    let with_declaration = json!({ "context": { "includeDeclaration": true } });
    let found = editor.at("references", "base/main.story", (1, 7), with_declaration).unwrap();
    assert_eq!(found.as_array().unwrap().len(), 5);
    let rename = |editor: &mut Editor, new: &str| {
        editor.at("rename", "base/main.story", (1, 7), json!({ "newName": new }))
    };
    let changes = rename(&mut editor, "purse").unwrap()["changes"].take();
    let spans = |name| {
        Vec::from_iter(changes[editor.uri(name)].as_array().unwrap().iter().map(|edit| span(&edit["range"])))
    };
    assert_eq!(
        ["base/main.story", "base/world.story", "more/main.story", "more/a.rhai"].map(spans).concat(),
        ["1:6-10", "2:13-17", "0:10-14", "1:2-6", "0:16-20"]
    );
    // Rhai keeps that word for itself.
    assert!(
        rename(&mut editor, "€").is_err() && rename(&mut editor, "loop").unwrap_err().contains("a.rhai:1")
    );

    folder.write("more/a.rhai", "fn f() { let name = \"bank\"; get(name, \"ann\") }\n");
    assert!(rename(&mut editor, "purse").unwrap_err().contains("a.rhai:1:22 may or may not"));
    let can = json!({ "workspace": { "workspaceEdit": { "documentChanges": true, "changeAnnotationSupport": {} } } });
    let edit = rename(&mut Editor::start(&folder, can), "purse").unwrap();
    assert_eq!(edit["documentChanges"][2]["edits"][0]["annotationId"], "doubtful");
    assert_eq!(edit["changeAnnotations"]["doubtful"]["needsConfirmation"], true);
}

#[test]
fn formatting_changes_only_what_is_out_of_layout() {
    let folder = Folder::new();
    let mut editor = Editor::start(&folder, json!({}));
    let asked = json!({ "textDocument": editor.named("new.story"), "options": { "tabSize": 8, "insertSpaces": false } });
    editor.open("new.story", "fact a\r\nFACT  b\r\nfact c\r\n");
    let edits = editor.ask("textDocument/formatting", asked.clone()).unwrap();
    assert_eq!(edits, json!([{ "range": range((1, 0), (2, 0)), "newText": "fact b\r\n" }]));
    editor.edit("new.story", (2, 6), (2, 6), "(");
    assert_eq!(editor.ask("textDocument/formatting", asked), Ok(Value::Null));
    editor.errors_become("new.story", &["2:6-7 syntax"]);
}

#[test]
fn bad_requests_are_refused_and_the_server_goes_on() {
    let folder = Folder::new();
    let mut editor = Editor::start(&folder, json!({}));
    assert!(editor.ask("no/such", json!({})).unwrap_err().contains("no/such"));
    assert!(editor.ask("textDocument/hover", json!({ "position": 3 })).is_err());
    editor.notify("textDocument/didOpen", json!([]));
    editor.edit("never-opened.story", (0, 0), (0, 0), "x");
    assert_eq!(editor.at("hover", "missing.story", (7, 7), json!({})), Ok(Value::Null));
    editor.open("a.story", "fact a\n");
    editor.edit("a.story", (9, 9), (0, 0), "fact a\n");
    editor.errors_become("a.story", &["1:5-6 duplicate"]);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.child.wait().unwrap().code(), Some(1));
}

#[test]
fn packs_are_looked_for_in_only_so_many_folders() {
    let folder = Folder::new();
    folder.pack("a/p", "", "").pack("a/p/within", "", "").pack("node_modules/q", "", "");
    assert_eq!(plotwright::packs_below(&folder.path(""), 4), [folder.path("a/p")]);
    assert_eq!(
        plotwright::packs_below(&folder.path(""), 99),
        [folder.path("a/p"), folder.path("a/p/within")]
    );
}

#[test]
fn a_huge_document_gets_no_help_and_others_still_do() {
    let folder = Folder::new();
    let mut editor = Editor::start(folder.pack("p", "", MAIN), json!({}));
    let mut outline = |name: &str, text: &str| {
        editor.open(name, text);
        editor.ask("textDocument/documentSymbol", json!({ "textDocument": editor.named(name) }))
    };
    assert!(outline("huge.story", &"\n".repeat(1_000_001)).unwrap_err().contains("too large to help with"));
    assert_eq!(outline("p/main.story", MAIN).unwrap()[0]["name"], "main");
}

#[test]
fn a_message_past_the_limit_ends_the_server_with_the_reason() {
    let start = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}"#;
    for before in [String::new(), format!("Content-Length: {}\r\n\r\n{start}", start.len())] {
        for header in
            ["Content-Length: 67108865\r\n\r\n", "content-length: 99999999999999\r\n\r\n", &"x".repeat(5000)]
        {
            let said = "it has sent a message larger than the limit of 64 MiB";
            Folder::new().run_with(&["lsp"], format!("{before}{header}")).ends(2, &[said]);
        }
    }
}

/// A running server, with a folder as its workspace.
struct Editor<'a> {
    folder: &'a Folder,
    child: Child,
    stdin: ChildStdin,
    messages: Receiver<Message>,
    /// The latest diagnostics of each URI.
    shown: HashMap<String, Vec<Value>>,
    sent: i32,
}

impl<'a> Editor<'a> {
    fn start(folder: &'a Folder, capabilities: Value) -> Self {
        let mut child = folder.command(&["lsp"]).spawn().unwrap();
        let (stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut stdout)
                && sender.send(message).is_ok()
            {}
        });
        let mut editor = Self { folder, child, stdin, messages, shown: HashMap::new(), sent: 0 };
        editor.ask("initialize", json!({ "rootUri": editor.uri(""), "capabilities": capabilities })).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path(name).display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    fn named(&self, name: &str) -> Value {
        json!({ "uri": self.uri(name) })
    }

    fn notify(&self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut &self.stdin).unwrap();
    }

    fn open(&self, name: &str, text: &str) {
        let document =
            json!({ "uri": self.uri(name), "languageId": "plotwright", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn edit(&mut self, name: &str, start: (u32, u32), end: (u32, u32), text: &str) {
        self.sent += 1;
        let (document, change) = (
            json!({ "uri": self.uri(name), "version": self.sent }),
            json!({ "range": range(start, end), "text": text }),
        );
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
    }

    #[track_caller]
    fn ask(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.sent += 1;
        Message::from(Request::new(self.sent.into(), method.into(), params)).write(&mut &self.stdin).unwrap();
        loop {
            if let Message::Response(response) = self.next() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    #[track_caller]
    fn at(&mut self, method: &str, name: &str, at: (u32, u32), mut params: Value) -> Result<Value, String> {
        (params["textDocument"], params["position"]) = (self.named(name), range(at, at)["start"].take());
        self.ask(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    fn next(&mut self) -> Message {
        let Ok(message) = self.messages.recv_timeout(PATIENCE) else {
            panic!("nothing came after {:#?}", self.shown)
        };
        if let Message::Notification(Notification { params, .. }) = &message {
            self.shown.insert(
                params["uri"].as_str().unwrap().into(),
                params["diagnostics"].as_array().unwrap().clone(),
            );
        }
        message
    }

    #[track_caller]
    fn shown_until(&mut self, name: &str, fits: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        loop {
            match self.shown.get(&self.uri(name)) {
                Some(shown) if fits(shown) => return shown.clone(),
                _ => _ = self.next(),
            }
        }
    }

    /// Waits until a file has errors with just these places and codes.
    #[track_caller]
    fn errors_become(&mut self, name: &str, wanted: &[&str]) -> Vec<Value> {
        let brief = |own: &Value| format!("{} {}", span(&own["range"]), own["code"].as_str().unwrap());
        self.shown_until(name, |all| {
            all.iter().filter(|own| own["severity"] == 1).map(brief).eq(wanted.iter().copied())
        })
    }

    fn finish(mut self) -> Option<i32> {
        self.ask("shutdown", Value::Null).unwrap();
        self.notify("exit", Value::Null);
        self.child.wait().unwrap().code()
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    let [start, end] = [start, end].map(|(line, character)| json!({ "line": line, "character": character }));
    json!({ "start": start, "end": end })
}

/// A range within one line, as `line:start-end`.
fn span(range: &Value) -> String {
    format!("{}:{}-{}", range["start"]["line"], range["start"]["character"], range["end"]["character"])
}
