//! The seats: one for each character that has been a player, with its address and the menu that it has before it.

use std::collections::VecDeque;
use std::time::Instant;

use plotwright::Prospect;
use serde_json::json;

use super::Table;
use crate::outcome::Failure;
use crate::output::Output;
use crate::studio::Role;
use crate::studio::net::fresh_secret;
use crate::studio::transcript::BODILESS;

/// A seat's former offers are kept for as long as they have no more options than this between them.
const FORMER_OPTIONS: usize = 4096;

pub struct Seat {
    /// Its character's identifier and display name.
    pub id: String,
    pub name: String,
    pub secret: String,
    /// Whether its character is a player now, and takes turns.
    pub active: bool,
    /// Since when no page has had it open.
    pub gone_since: Option<Instant>,
    /// Whether it has been passed over, and so is not waited for until it comes back.
    pub away: bool,
    /// Since when it has been there, and in the game, to be kept waiting.
    pub attending_since: Option<Instant>,
    pub offer: Option<Offer>,
    /// The offers since its last answer, oldest first. Each other seat's turn may replace one that it is answering.
    pub former: VecDeque<Offer>,
    /// What it means to do when its turn comes, with the turn that that is for.
    pub ahead: Option<(String, u32)>,
    /// Where it means to walk first, likewise.
    pub heading: Option<([i32; 2], u32)>,
    /// How many offers it has had. Each seat counts its own, so the numbers tell nothing of other seats.
    offers: u64,
}

/// A question that a seat has been shown: one that waits, or its turn's menu while others are still being asked.
pub struct Offer {
    pub number: u64,
    pub question: Question,
    pub since: Instant,
}

#[derive(Default, PartialEq)]
pub struct Question {
    /// The prompt, if it is an input.
    pub input: Option<String>,
    pub options: Vec<Prospect>,
    pub guidance: bool,
}

impl Question {
    /// What each option does, if it is the sort of menu that can be answered ahead.
    pub fn intents(&self) -> Option<Vec<&str>> {
        let intents: Option<Vec<_>> = self.options.iter().map(|option| option.intent.as_deref()).collect();
        intents.filter(|intents| !intents.is_empty())
    }

    pub fn find(&self, intent: &str) -> Option<usize> {
        self.options.iter().position(|option| option.intent.as_deref() == Some(intent))
    }
}

impl Seat {
    /// Shows a question. One that only rewords the last leaves that as it is, and one of the same sort keeps its clock.
    pub fn show(&mut self, question: Question) {
        let mut since = Instant::now();
        if let Some(old) = &self.offer {
            match (old.question.intents(), question.intents()) {
                _ if old.question == question => return,
                (Some(before), Some(now)) if before == now => return,
                (Some(_), Some(_)) => since = old.since,
                _ => {}
            }
        }
        self.withdraw_offer();
        self.offers += 1;
        self.offer = Some(Offer { number: self.offers, question, since });
    }

    /// Where it means to walk when it is asked in a turn.
    pub fn heading(&self, turn: u32) -> Option<[i32; 2]> {
        self.heading.filter(|&(_, own)| own == turn).map(|(to, _)| to)
    }

    pub fn withdraw_offer(&mut self) {
        if let Some(offer) = self.offer.take() {
            self.former.push_back(offer);
            let size = |former: &VecDeque<Offer>| {
                former.iter().map(|it| 1 + it.question.options.len()).sum::<usize>()
            };
            while self.former.len() > 1 && size(&self.former) > FORMER_OPTIONS {
                self.former.pop_front();
            }
        }
    }

    /// Closes its question, so that no later message can answer it again.
    pub fn answered(&mut self) -> Question {
        self.former.clear();
        let question = self.offer.take().map(|offer| offer.question).unwrap_or_default();
        self.ahead.take_if(|_| question.intents().is_some());
        question
    }

    /// Follows up a change to whether it is there, away or active.
    pub fn review(&mut self) {
        let attends = self.active && !self.away && self.gone_since.is_none();
        self.attending_since = attends.then(|| self.attending_since.unwrap_or_else(Instant::now));
    }
}

impl Table {
    /// The seat of a character, which is made if there is none.
    pub(super) fn seat_of(&mut self, id: &str) -> Result<usize, Failure> {
        match self.seats.iter().position(|seat| seat.id == id) {
            Some(seat) => Ok(seat),
            None => Ok(self.add_seat(id, fresh_secret()?)),
        }
    }

    pub(super) fn add_seat(&mut self, id: &str, secret: String) -> usize {
        self.server.gate.open(&secret, Role::Seat(self.seats.len()));
        self.seats.push(Seat {
            id: id.into(),
            name: if id == BODILESS { "Player" } else { id }.into(),
            secret,
            active: false,
            gone_since: Some(Instant::now()),
            away: false,
            attending_since: None,
            offer: None,
            former: VecDeque::new(),
            ahead: None,
            heading: None,
            offers: 0,
        });
        self.seats.len() - 1
    }

    /// Brings the seats up to date with the story's players.
    pub(super) fn count_seats(&mut self) -> Result<(), Failure> {
        self.seats.iter_mut().for_each(|seat| seat.active = false);
        if self.game.session.is_bodiless() {
            let seat = self.seat_of(BODILESS)?;
            self.seats[seat].active = true;
        }
        for player in self.game.session.players() {
            let seat = self.seat_of(&player.id)?;
            (self.seats[seat].name, self.seats[seat].active) = (player.name, player.active);
        }
        self.seats.iter_mut().for_each(Seat::review);
        Ok(())
    }

    /// Prints the addresses that are new, the designer's first. Each starts its line, for a program to pick up.
    pub(super) fn announce(&mut self) -> Result<(), Failure> {
        if self.announced > self.seats.len() {
            return Ok(());
        }
        let seats = self.seats.iter().map(|seat| (&seat.secret, Some(seat)));
        let mut out = Output::new();
        for (secret, seat) in [(&self.secret, None)].into_iter().chain(seats).skip(self.announced) {
            let (address, id) = (self.server.address(secret), seat.map(|seat| &seat.id));
            match seat {
                _ if self.json => {
                    let event = if seat.is_some() { "seat" } else { "designer" };
                    let player = id.filter(|id| *id != BODILESS);
                    out.raw(&json!({ "event": event, "player": player, "address": address }).to_string())
                }
                None => out.raw(&address),
                Some(seat) => {
                    out.raw(&address).raw(" ").text(if seat.id == BODILESS { "player" } else { &seat.id })
                }
            }
            .raw("\n");
        }
        self.announced = self.seats.len() + 1;
        out.flush()
    }
}
