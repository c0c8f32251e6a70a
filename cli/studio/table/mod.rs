//! The one place where a served story is run, and where it is decided what each page may do and see.

mod keeping;
mod orders;
mod pages;
mod prompts;
mod running;
mod seats;
mod timeline;
mod waiting;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use plotwright::wire::{Reply, take_up};
use plotwright::{Diagnostic, Loader};

use self::keeping::Keeping;
use self::pages::Page;
use self::running::Stop;
use self::seats::Seat;
use self::timeline::Timeline;
use self::waiting::Floor;
use super::archive::Seating;
use super::net::{Server, fresh_secret};
use super::recording::{Origin, Recording};
use super::transcript::Transcripts;
use super::{Message, Options, Role, maps};
use crate::outcome::Failure;
use crate::output;
use crate::playing::{Game, Start};

/// How many messages are attended to before the pages are told what came of them.
const BATCH: usize = 256;

pub struct Table {
    loader: Loader,
    game: Game,
    server: Server,
    /// The designer's secret.
    secret: String,
    seats: Vec<Seat>,
    pages: Vec<Page>,
    stop: Stop,
    floor: Floor,
    transcripts: Transcripts,
    timeline: Timeline,
    recording: Recording,
    keeping: Keeping,
    /// How long a seat may keep others waiting, unless that is for ever.
    timeout: Option<Duration>,
    /// The mistakes in the last edit, for as long as they stand.
    rejected: Vec<Diagnostic>,
    /// Go up with every change to the world, and with every edit, so that the designer's page knows to look again.
    revision: u64,
    edition: u64,
    /// How many addresses have been printed, and whether as JSON.
    announced: usize,
    json: bool,
    began: Instant,
}

impl Table {
    pub fn new(
        loader: Loader,
        game: Game,
        server: Server,
        options: &Options,
        start: &Start,
        seating: Option<&Seating>,
    ) -> Result<Self, Failure> {
        let secret = seating.map_or_else(fresh_secret, |seating| Ok(seating.designer.clone()))?;
        server.gate.open(&secret, Role::Designer);
        let origin = Origin::Fresh { seed: game.session.seed(), set: start.set.clone() };
        let mut table = Self {
            loader,
            game,
            server,
            secret,
            seats: Vec::new(),
            pages: Vec::new(),
            stop: Stop::Running(None),
            floor: Floor::new(),
            transcripts: Transcripts::default(),
            timeline: Timeline::default(),
            recording: Recording::new(Some(origin)),
            keeping: Keeping::new(options.save.clone()),
            timeout: Some(options.timeout).filter(|timeout| !timeout.is_zero()),
            rejected: Vec::new(),
            revision: 0,
            edition: 0,
            announced: 0,
            json: start.json,
            began: Instant::now(),
        };
        for seat in seating.iter().flat_map(|seating| &seating.seats) {
            table.add_seat(&seat.id, seat.secret.clone());
        }
        table.count_seats()?;
        Ok(table)
    }

    /// Attends to messages until told to stop, and says whether the story had a fault.
    pub fn serve(&mut self, inbox: &Receiver<Message>) -> Result<bool, Failure> {
        self.advance()?;
        self.count_seats()?;
        self.save_at_start()?;
        let served = self.attend(inbox);
        self.save_on_stopping().and(served).map(|()| self.game.faulted)
    }

    fn attend(&mut self, inbox: &Receiver<Message>) -> Result<(), Failure> {
        // Freeing a large story takes a while, so one that an edit has replaced is kept until the pages are told.
        let mut replaced = None;
        loop {
            self.settle()?;
            self.announce()?;
            self.publish();
            drop(replaced.take());
            self.save_if_due();
            let due = self.next_pass().into_iter().chain(self.keeping.due()).min();
            let patience = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let first = match inbox.recv_timeout(patience) {
                Ok(message) => message,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            for message in [first].into_iter().chain(inbox.try_iter().take(BATCH)) {
                match message {
                    Message::Joined(page, role, outbox) => self.join(page, role, outbox),
                    Message::Asked(page, request) => self.consider(page, request),
                    Message::Left(page) => self.close_pages(|own| own.number == page),
                    Message::Asset(role, name, reply) => _ = reply.send(self.asset_folders(role, &name)),
                    Message::Changed => {
                        if let (began, Some(loaded)) = (Instant::now(), self.loader.reload().transpose()) {
                            replaced = Some(self.game.session.story().clone());
                            let reply = take_up(&mut self.game.session, loaded, began);
                            self.edited(&reply);
                        }
                    }
                    Message::Stop => return Ok(()),
                }
                self.advance()?;
            }
        }
    }

    /// Follows up an edit, whether or not it has taken effect.
    fn edited(&mut self, reply: &Reply) {
        match reply {
            Reply::Rejected(diagnostics) => {
                output::diagnose(diagnostics);
                self.rejected.clone_from(diagnostics);
            }
            _ => {
                self.rejected.clear();
                self.edition += 1;
                self.restart_recording();
                self.seats.iter_mut().for_each(Seat::withdraw_offer);
                self.ask_again();
            }
        }
        self.tell_designer(reply);
    }

    /// The folders in which an asset may lie, a mod's before its base's. A seat can have only what it has been told of,
    /// so that it cannot look through a pack for what is to come, nor through the folder that a lone story lies in.
    fn asset_folders(&self, role: Role, name: &str) -> Vec<PathBuf> {
        let is_told = |id| self.transcripts.names(id, name) || maps::has_image(&self.game.session, id, name);
        if matches!(role, Role::Seat(seat) if !is_told(&self.seats[seat].id)) {
            return Vec::new();
        }
        let folder = |pack: &Path| match pack.parent() {
            Some(parent) if pack.is_file() => Path::new(".").join(parent),
            _ => pack.into(),
        };
        self.loader.packs().iter().rev().map(|pack| folder(&pack.path)).collect()
    }
}
