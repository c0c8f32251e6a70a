//! Waiting for a line of input and for a changed file at once.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use plotwright::Changes;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};

use crate::outcome::Failure;
use crate::output::Output;

/// The longest line of input.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Something that `play` must attend to.
pub enum Message {
    Line(String),
    /// A line that cannot be read, and why.
    Garbled(&'static str),
    /// The packs' files may have changed.
    Changed,
    /// There is no more input.
    Closed,
}

/// Standard input and the watcher, each read by a thread of its own and heard in the order that they speak.
pub struct Console {
    messages: Receiver<Message>,
    editor: Option<Editor>,
}

/// The line editor, which shows its prompt only when asked to.
struct Editor {
    ask: Sender<()>,
    prompting: bool,
    /// Prints above the prompt and what has been typed at it. Terminals too plain for editing have none.
    printer: Option<Box<dyn ExternalPrinter>>,
}

impl Console {
    /// Starts listening; with `editing`, through a line editor.
    pub fn new(editing: bool, changes: Option<Changes>) -> Result<Self, Failure> {
        let (sender, messages) = mpsc::sync_channel(256);
        if let Some(mut changes) = changes {
            let sender = sender.clone();
            thread::spawn(move || while changes.wait() && sender.send(Message::Changed).is_ok() {});
        }
        if editing {
            let unusable = |error| Failure::Unable(format!("cannot use this terminal: {error}"));
            return Ok(Self { messages, editor: Some(Editor::start(sender).map_err(unusable)?) });
        }
        thread::spawn(move || read_lines(&sender));
        Ok(Self { messages, editor: None })
    }

    /// The next message, or `None` if there is none within `patience`. Output is written before any waiting.
    pub fn next(&mut self, out: &mut Output, patience: Duration) -> Result<Option<Message>, Failure> {
        let message = match self.messages.try_recv() {
            Ok(message) => message,
            Err(_) => {
                self.flush(out)?;
                if out.is_closed() {
                    return Ok(Some(Message::Closed));
                }
                if let Some(editor) = self.editor.as_mut().filter(|editor| !editor.prompting) {
                    editor.prompting = editor.ask.send(()).is_ok();
                }
                match self.messages.recv_timeout(patience) {
                    Ok(message) => message,
                    Err(RecvTimeoutError::Timeout) => return Ok(None),
                    Err(RecvTimeoutError::Disconnected) => Message::Closed,
                }
            }
        };
        if let Some(editor) = &mut self.editor {
            editor.prompting &= matches!(message, Message::Changed);
        }
        Ok(Some(message))
    }

    /// Writes the output without disturbing a line that is being typed.
    pub fn flush(&mut self, out: &mut Output) -> Result<(), Failure> {
        if let Some(Editor { prompting: true, printer: Some(printer), .. }) = &mut self.editor
            && !out.buffer.is_empty()
            && printer.print(String::from_utf8_lossy(&out.buffer).into()).is_ok()
        {
            out.buffer.clear();
        }
        out.flush()
    }
}

impl Editor {
    fn start(sender: SyncSender<Message>) -> rustyline::Result<Self> {
        let mut editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build())?;
        let printer = editor.create_external_printer().ok().map(|printer| Box::new(printer) as Box<_>);
        let (ask, asked) = mpsc::channel();
        thread::spawn(move || {
            for () in asked {
                let message = match editor.readline("> ") {
                    Ok(line) => Message::Line(line),
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => NOT_TEXT,
                    Err(_) => Message::Closed,
                };
                if sender.send(message).is_err() {
                    break;
                }
            }
        });
        Ok(Self { ask, prompting: false, printer })
    }
}

const NOT_TEXT: Message = Message::Garbled("this line is not UTF-8 text");

fn read_lines(sender: &SyncSender<Message>) {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let message = match input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => break,
            Ok(length) if length > MAX_LINE_BYTES && !line.ends_with(b"\n") => {
                let _ = input.skip_until(b'\n');
                Message::Garbled("this line is longer than the limit of 1 MiB")
            }
            Ok(_) => match encoding_rs::UTF_8.decode_with_bom_removal(&line) {
                (text, false) => Message::Line(text.into()),
                (_, true) => NOT_TEXT,
            },
        };
        if sender.send(message).is_err() {
            return;
        }
    }
    let _ = sender.send(Message::Closed);
}
