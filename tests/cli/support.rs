//! A folder of a test's own, and the command run in it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::Value;

/// How long a test waits for something that should come at once, before it fails instead of hanging.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// A story with speech, a cue, two menus and an input, that comes out the same for any seed.
pub const SHOP: &str = r#"connector gold: number = 10
character ann "Ann"
character bob "Bob"

plot main
  do shop(ann, bob)
  do door(ann)
  end "home"

scene shop
  cast buyer: character
  cast seller: character
  "A bell rings."
  cue sound("bell.ogg", 0.5)
  seller "Morning." #clip=morning.ogg
  * "Buy the lamp" if gold >= 50 else "Too dear"
    gold -= 50
  * "Buy the rope" #icon=coin
    gold -= 4
    seller "Good rope."
  * "Leave"
    seller "Mind the step."

scene door
  cast who: character
  input who.name "Your name?"
  * "Go left"
    "{who} goes left with {gold}."
  * "Go right"
    "{who} goes right with {gold}."
"#;

/// A story that never ends, with a menu in every turn and chance in every line.
pub const ROAD: &str = r#"connector miles: number = 0
character ann "Ann"

plot main
  repeat
    do leg(ann)

scene leg
  cast who: character
  miles += random(1..9)
  who "{~Rain|Sun|Wind|Fog} at mile {miles}."
  * "Rest"
    "They rest {~briefly|well|badly}."
  * "Press on"
    miles += random(1..9)
    "They press on."
"#;

/// A story that never ends and never asks.
pub const CLOCK: &str = "plot main\n  repeat\n    \"Tick {turn}.\"\n    wait\n";

/// A story that says one line and ends.
pub fn saying(line: &str) -> String {
    format!("plot main\n  \"{line}\"\n  end\n")
}

/// A temporary folder, in which the command is run.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds one file.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// Writes a pack of version 1.0.0 that is named after its folder and has one story file.
    pub fn pack(&self, dir: &str, requires: &str, story: &str) -> &Self {
        let name = dir.rsplit('/').next().unwrap();
        let manifest = format!("name: {name}\nversion: 1.0.0\nrequires: {{ {requires} }}\n");
        self.write(&format!("{dir}/pack.yaml"), manifest).write(&format!("{dir}/main.story"), story)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plotwright"));
        command.args(args).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the command with arguments that have no spaces in them.
    pub fn run(&self, args: &str) -> Ran {
        self.run_with(&args.split_whitespace().collect::<Vec<_>>(), "")
    }

    pub fn run_with(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap().into()
    }

    /// Starts `play --json --seed 1` with more arguments.
    pub fn play(&self, args: &[&str]) -> Player {
        let mut child = self.command(&["play", "--json", "--seed", "1"]).args(args).spawn().unwrap();
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Player { child, stdin, lines }
    }
}

/// What a finished command left.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    /// Standard output, of a command that must have gone well.
    #[track_caller]
    pub fn fine(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Requires this exit status, and each of these on standard error.
    #[track_caller]
    pub fn ends(self, status: i32, said: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        for words in said {
            assert!(self.stderr.contains(words), "no `{words}` in:\n{}", self.stderr);
        }
        self
    }

    /// Standard output as lines of JSON.
    pub fn events(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A running `play --json`.
pub struct Player {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Player {
    pub fn send(&mut self, command: Value) -> &mut Self {
        writeln!(self.stdin.as_mut().unwrap(), "{command}").unwrap();
        self
    }

    #[track_caller]
    pub fn next(&mut self) -> Value {
        serde_json::from_str(&self.lines.recv_timeout(PATIENCE).expect("no event came")).unwrap()
    }

    /// The next event of this kind. Any error on the way fails the test.
    #[track_caller]
    pub fn until(&mut self, kind: &str) -> Value {
        loop {
            let event = self.next();
            if event["event"] == kind {
                return event;
            }
            assert!(event["event"] != "error" && event["event"] != "fault", "{event}");
        }
    }

    /// The labels of the next menu.
    #[track_caller]
    pub fn menu(&mut self) -> Vec<String> {
        let menu = self.until("menu");
        menu["options"]
            .as_array()
            .unwrap()
            .iter()
            .map(|option| option["text"].as_str().unwrap().into())
            .collect()
    }

    #[track_caller]
    pub fn eval(&mut self, expression: &str) -> Value {
        self.send(serde_json::json!({ "eval": expression })).until("value")["value"].clone()
    }

    /// Ends the input, and gives the exit status.
    pub fn finish(mut self) -> Option<i32> {
        self.stdin = None;
        self.child.wait().unwrap().code()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
