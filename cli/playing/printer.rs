//! Prints a story that plays by itself.

use std::io::{self, IsTerminal};

use plotwright::{Event, EventKind, wire};

use super::screen::Screen;
use crate::outcome::Failure;
use crate::output::{self, Output};

pub struct Printer {
    pub out: Output,
    form: Form,
    /// Faults wait here until the lines before them have been written.
    faults: Vec<plotwright::Diagnostic>,
}

enum Form {
    Quiet,
    Json,
    /// With room for a speaker's name.
    Plain(String),
    Terminal(Screen),
}

impl Printer {
    pub fn new(quiet: bool, json: bool) -> Self {
        let form = match (quiet, json) {
            (true, _) => Form::Quiet,
            (_, true) => Form::Json,
            _ if io::stdout().is_terminal() => Form::Terminal(Screen::new()),
            _ => Form::Plain(String::new()),
        };
        Self { out: Output::new(), form, faults: Vec::new() }
    }

    #[inline]
    pub fn print(&mut self, event: Event, with_questions: bool) {
        if let EventKind::Fault(fault) = event.kind {
            self.faults.push(fault.clone());
        }
        let is_question = matches!(event.kind, EventKind::Menu { .. } | EventKind::Input { .. });
        match &mut self.form {
            Form::Json if with_questions || !is_question => wire::write_event(&mut self.out.buffer, event),
            Form::Terminal(screen) if !is_question => screen.tell(&mut self.out, event),
            Form::Plain(name) => {
                if let EventKind::Line { speaker, text, .. } = event.kind {
                    if let Some(speaker) = speaker {
                        name.clear();
                        speaker.write_capitalised(name);
                        self.out.text(name).raw(": ");
                    }
                    self.out.text(text).raw("\n");
                }
            }
            _ => {}
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.form, Form::Terminal(_))
    }

    /// Shows a person which option was taken.
    pub fn echo(&mut self, label: &str) {
        if let Form::Terminal(screen) = &mut self.form {
            screen.aside(&mut self.out, &format!("> {label}"));
        }
    }

    /// Writes what should not wait for the end of the run.
    pub fn settle(&mut self) -> Result<(), Failure> {
        if self.out.is_full() || !self.faults.is_empty() || self.is_terminal() {
            self.out.flush()?;
        }
        if !self.faults.is_empty() {
            output::diagnose(&std::mem::take(&mut self.faults));
        }
        Ok(())
    }
}
