//! Playing with a person or a program, while the story's files are edited; or with nobody.

mod autoplay;
mod console;
mod game;
mod journal;
mod printer;
mod question;
mod screen;
mod standing;
mod typed;
mod view;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use plotwright::wire::{Command, Reply, take_up};
use plotwright::{Changes, Error, Event, EventKind, LoadError, Loader, Standing, Status, WatchMode};

pub use self::autoplay::{Autoplay, Moment};
use self::console::{Console, Message};
pub use self::game::{DEFAULT_MENUS, DEFAULT_TURNS, Game, Start};
pub use self::question::Question;
pub use self::screen::Screen;
use self::typed::Request;
use self::view::View;
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output;

/// A story that has asked nothing for this many turns pauses, so that it can be edited, questioned and left.
pub const STRETCH: u32 = 1000;
/// An answer that was sent ahead is refused once the story has paused this many times without asking.
const PAUSES_AN_ANSWER_WAITS: u32 = 10;
/// How long a pause lasts when there is no person to end it.
const PAUSE: Duration = Duration::from_millis(50);
/// How long output may be held back while the story runs.
const LAG: Duration = Duration::from_millis(10);

/// Plays until the input ends. With `watch`, edits take effect as they are saved.
pub fn play(mut loader: Loader, start: &Start, watch: Option<WatchMode>) -> Outcome {
    let mut view = View::new(start.json, at_terminal());
    let changes = watch.map(|mode| watch_somehow(&mut loader, mode)).transpose()?;
    let story = loader.load().inspect_err(|error| {
        if let (true, LoadError::Content(diagnostics)) = (start.json, error) {
            view.reply(&Reply::Rejected(diagnostics.clone()));
        }
    });
    view.out.flush()?;
    let story = story?;
    let game = Game::start(&story, start, true)?;
    let console = Console::new(view.interactive, changes)?;
    if view.interactive {
        view.draw(|screen, out| screen.title(out, story.title().unwrap_or(story.name())));
        view.hint("Type an option's number, or just Enter to carry on. `help` lists the rest.");
        view.draw(|screen, _| screen.gap());
    }
    let mut playing = Playing {
        loader,
        game,
        view,
        console,
        stop: Stop::Asking,
        pauses: 0,
        held: None,
        standings: Vec::new(),
        journal: Vec::new(),
        flushed: Instant::now(),
    };
    let played = playing.play();
    playing.console.flush(&mut playing.view.out)?;
    played.map(|()| Verdict::of(playing.game.faulted))
}

/// Whether a person is there to read and type.
pub fn at_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Systems ration file events, and a story should still play where they have run out.
pub fn watch_somehow(loader: &mut Loader, mode: WatchMode) -> Result<Changes, LoadError> {
    loader.watch(mode).or_else(|error| {
        output::remark(format_args!("{error}; polling instead"));
        loader.watch(WatchMode::Poll)
    })
}

struct Playing {
    loader: Loader,
    game: Game,
    view: View,
    console: Console,
    stop: Stop,
    /// Pauses since the story last asked anything.
    pauses: u32,
    /// An answer that came before its question.
    held: Option<String>,
    /// How the guided characters stood when that was last shown.
    standings: Vec<Standing>,
    /// The players' missions, when changes to them were last shown.
    journal: Vec<plotwright::JournalEntry>,
    flushed: Instant,
}

/// Why the story is not running.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    Asking,
    Paused,
    Ended,
}

/// What comes after a message.
#[derive(Clone, Copy)]
enum Next {
    Listen,
    Run,
    Leave,
}

impl Playing {
    fn play(&mut self) -> Result<(), Failure> {
        let mut next = Next::Run;
        while !self.view.out.is_closed() {
            next = match next {
                Next::Run => self.run().map(|()| Next::Listen)?,
                Next::Listen => self.listen()?,
                Next::Leave => break,
            };
            self.flush_if_due()?;
        }
        Ok(())
    }

    /// Runs the story until it asks, pauses or ends.
    fn run(&mut self) -> Result<(), Failure> {
        self.view.question = None;
        let mut turns = 0;
        self.stop = loop {
            let mut asked = false;
            let status = self.game.step(|event| match event.kind {
                EventKind::Menu { .. } | EventKind::Input { .. } => asked = true,
                // Told below, so that loading an ended story tells it too.
                EventKind::End { .. } => {}
                _ => self.view.event(event),
            })?;
            if asked {
                self.ask();
            }
            self.flush_if_due()?;
            match status {
                Status::Running => continue,
                Status::TurnOver => turns += 1,
                Status::Waiting => break Stop::Asking,
                Status::Ended => break Stop::Ended,
            }
            // One long turn is no reason to pause a reader: a menu may come straight after it.
            let read_enough =
                self.view.interactive && turns > 2 && self.view.screen.as_ref().is_some_and(Screen::is_full);
            if turns >= STRETCH || read_enough || self.view.out.is_closed() {
                break Stop::Paused;
            }
        };
        if let (Stop::Ended, Some(ending)) = (self.stop, self.game.session.ending()) {
            self.view.event(ending);
        }
        self.pauses = if self.stop == Stop::Paused { self.pauses.saturating_add(1) } else { 0 };
        self.prompt();
        Ok(())
    }

    /// Shows the waiting menu or input, and before guidance what has changed in the guided characters.
    fn ask(&mut self) {
        let is_guidance = |event: Event| matches!(event.kind, EventKind::Menu { guidance: true, .. });
        if self.view.screen.is_some() && self.game.session.events().any(is_guidance) {
            let before = std::mem::replace(&mut self.standings, self.game.session.guided());
            for now in &self.standings {
                let rows = standing::news(now, before.iter().find(|before| before.id == now.id));
                self.view.draw(|screen, out| screen.standing(out, &rows));
            }
        }
        if self.view.screen.is_some()
            && let Ok(now) = self.game.session.journal(None)
        {
            let rows = journal::news(&now, &self.journal);
            self.journal = now;
            if !rows.is_empty() {
                self.view.draw(|screen, out| screen.standing(out, &rows));
            }
        }
        if let Some(question) = self.game.session.events().last() {
            self.view.event(question);
        }
    }

    fn show_standing(&mut self) -> bool {
        let guided = self.game.session.guided();
        for standing in &guided {
            self.view.draw(|screen, out| screen.standing(out, &standing::in_full(standing)));
        }
        !guided.is_empty()
    }

    fn prompt(&mut self) {
        match self.stop {
            Stop::Asking => {}
            Stop::Paused => self.view.hint("Enter to go on."),
            Stop::Ended => self.view.hint("Enter to leave, or `undo` to go back."),
        }
    }

    /// Attends to one message.
    fn listen(&mut self) -> Result<Next, Failure> {
        let unattended = self.stop == Stop::Paused && !self.view.interactive;
        let message = match self.held.take() {
            Some(line) => Some(Message::Line(line)),
            None => self.console.next(&mut self.view.out, if unattended { PAUSE } else { Duration::MAX })?,
        };
        self.view.draw(|screen, _| screen.prompted());
        let next = match message {
            None => Ok(Next::Run),
            Some(Message::Closed) => Ok(Next::Leave),
            Some(Message::Changed) => {
                let began = Instant::now();
                let loaded = self.loader.reload().transpose();
                let reply = loaded.map(|loaded| take_up(&mut self.game.session, loaded, began));
                Ok(reply.map_or(Next::Listen, |reply| self.reply(&reply)))
            }
            Some(Message::Garbled(why)) => Err(Error::Refused(why.into())),
            Some(Message::Line(line)) => match self.view.parse(&line) {
                Ok(Request::Command(command))
                    if unattended && command.is_answer() && self.pauses < PAUSES_AN_ANSWER_WAITS =>
                {
                    self.held = Some(line);
                    Ok(Next::Run)
                }
                request => request.and_then(|request| self.grant(request)),
            },
        };
        Ok(next.unwrap_or_else(|error| self.reply(&Reply::Error(error))))
    }

    fn grant(&mut self, request: Request) -> Result<Next, Error> {
        match (request, self.stop) {
            (Request::Command(command), _) => return self.obey(command),
            (Request::Quit, _) => return Ok(Next::Leave),
            (Request::Nothing, _) if !self.view.interactive => {}
            (Request::Nothing, Stop::Paused) => return Ok(Next::Run),
            (Request::Nothing, Stop::Ended) => return Ok(Next::Leave),
            (Request::Nothing | Request::Look, Stop::Asking) => self.ask(),
            (Request::Look, _) => self.prompt(),
            (Request::Help, _) => self.view.draw(Screen::help),
            (Request::Status, _) if self.show_standing() => {}
            (Request::Status, _) => return Err(Error::Refused("this story has no guided character".into())),
        }
        Ok(Next::Listen)
    }

    fn obey(&mut self, command: Command) -> Result<Next, Error> {
        if command.is_answer() && self.stop != Stop::Asking {
            let why = if self.stop == Stop::Ended { "has ended" } else { "is not asking anything" };
            return Err(Error::Refused(format!("the story {why}")));
        }
        let sets = matches!(command, Command::Set(_));
        match command.obey(&mut self.game.session, Some(&mut self.loader))? {
            None if sets => return Ok(self.after_change()),
            None => {}
            Some(loaded @ Reply::Loaded { .. }) => self.view.reply(&loaded),
            Some(reply) => return Ok(self.reply(&reply)),
        }
        if self.view.interactive {
            self.view.draw(|screen, _| screen.gap());
        }
        Ok(Next::Run)
    }

    /// A waiting menu is sent again as it now reads; a story that has paused or ended stays so.
    fn after_change(&self) -> Next {
        if self.stop == Stop::Asking { Next::Run } else { Next::Listen }
    }

    fn reply(&mut self, reply: &Reply) -> Next {
        self.view.reply(reply);
        if !matches!(reply, Reply::Reloaded { .. }) {
            return Next::Listen;
        }
        output::diagnose(self.game.session.story().translation_warnings());
        self.after_change()
    }

    fn flush_if_due(&mut self) -> Result<(), Failure> {
        if self.view.out.is_full() || !self.view.out.buffer.is_empty() && self.flushed.elapsed() > LAG {
            self.flushed = Instant::now();
            self.console.flush(&mut self.view.out)?;
        }
        Ok(())
    }
}
