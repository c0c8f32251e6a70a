//! Refuses saves, undo and reloading for as long as the engine lacks them; its own methods take precedence.
#![allow(dead_code)]

use plotwright::{Error, Session, Story, Test, TestFailure};

fn lacking<T>() -> Result<T, Error> {
    Err(Error::Refused("this build has no saves, undo or reloading".into()))
}

pub trait Persist {
    fn keep_history(&mut self) {}
    fn save(&mut self) -> Result<Vec<u8>, Error> {
        lacking()
    }
    fn load(&mut self, _: &[u8]) -> Result<Vec<String>, Error> {
        lacking()
    }
    fn reload(&mut self, _: &Story) -> Result<Vec<String>, Error> {
        lacking()
    }
    fn undo(&mut self, _: usize) -> Result<(), Error> {
        lacking()
    }
    fn replay(&mut self) -> Result<(), Error> {
        lacking()
    }
    fn run_through_saves(&self) -> Result<(), TestFailure> {
        let diagnostic = plotwright::Diagnostic::error(plotwright::Code::Test, "this build has no saves");
        Err(TestFailure { seed: 1, diagnostic: diagnostic.into() })
    }
}

impl Persist for Session {}
impl Persist for Test<'_> {}
