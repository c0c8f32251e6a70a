//! Carrying out a command, for every host that takes them.

use std::path::Path;
use std::time::Instant;

use plotwright_dsl::{Code, Diagnostic};
use plotwright_engine::{Error, SAVE_MAGIC, Session, Story};

use super::{Command, Reply};
use crate::pack::{LoadError, Loader};
use crate::save_file::{read_past, write_save};

impl Command {
    /// Carries it out, and gives its reply if it has one. `loader` is where `reload` and `lang` read the packs from.
    pub fn obey(self, session: &mut Session, loader: Option<&mut Loader>) -> Result<Option<Reply>, Error> {
        let loader = loader.ok_or_else(|| Error::Refused("there is no loader to reload with".into()));
        match self {
            Self::Choose(0) => Err(Error::Refused("there is no option 0".into())),
            Self::Choose(number) => session.choose(number - 1).map(|()| None),
            Self::Input(text) => session.input(&text).map(|()| None),
            Self::Walk(to) => session.walk(to).map(|_| None),
            Self::Undo(menus) => session.undo(menus).map(|()| None),
            Self::Replay => session.replay().map(|()| None),
            Self::Set(effects) => session.set(&effects).map(|()| None),
            Self::Eval(expression) => Ok(Some(Reply::Value(session.eval(&expression)?))),
            Self::Why(question) => Ok(Some(Reply::Why(session.why(&question)?))),
            Self::Journal(who) => Ok(Some(Reply::Journal(session.journal(who.as_deref())?))),
            Self::Save(file) => save_to(session, &file).map(|()| Some(Reply::Saved(file))),
            Self::Load(file) => Ok(Some(Reply::Loaded { notes: load_from(session, &file)? })),
            Self::Reload => {
                let (began, loaded) = (Instant::now(), loader?.load());
                Ok(Some(take_up(session, loaded, began)))
            }
            Self::Language(code) => match (Instant::now(), loader?.load_in(&code)) {
                (_, Err(LoadError::Unavailable(why))) => Err(Error::Refused(why)),
                (began, loaded) => Ok(Some(take_up(session, loaded, began))),
            },
        }
    }
}

/// Carries a session over to content whose loading began at that time, or says why not.
pub fn take_up(session: &mut Session, loaded: Result<Story, LoadError>, began: Instant) -> Reply {
    match loaded.map_err(Error::from).and_then(|story| session.reload(&story)) {
        Ok(notes) => Reply::Reloaded { took: began.elapsed(), notes },
        Err(Error::Content(diagnostics)) => Reply::Rejected(diagnostics),
        Err(Error::Refused(why)) => Reply::Rejected(vec![Diagnostic::error(Code::Fault, why)]),
    }
}

/// Saves a session to a file, whole or not at all.
pub fn save_to(session: &Session, file: &Path) -> Result<(), Error> {
    let failed = |why: String| Error::Refused(format!("cannot save to {}: {why}", file.display()));
    let save = session.save().map_err(|error| failed(error.to_string()))?;
    write_save(file, &save).map_err(|error| failed(error.to_string()))
}

/// Loads a save from a file, and gives the notes on what could not be carried over.
pub fn load_from(session: &mut Session, file: &Path) -> Result<Vec<String>, Error> {
    let failed = |why: String| Error::Refused(format!("cannot load {}: {why}", file.display()));
    let save = read_past(file, SAVE_MAGIC).map_err(|error| failed(error.to_string()))?;
    session.load(&save).map_err(|error| failed(error.to_string()))
}
