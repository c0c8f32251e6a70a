//! The open pages, and what each is told: the entries of its transcript that are new, and the state that has changed.

use std::collections::HashMap;
use std::time::Instant;

use plotwright::wire::Reply;
use plotwright::{Standing, render};
use serde_json::{Value, json};
use tokio::sync::mpsc::Sender;

use super::Table;
use super::running::Stop;
use crate::studio::transcript::{BODILESS, Cursor, written};
use crate::studio::{Post, Role, maps};

/// How many pages may have one address open. One more closes the oldest, which may be dead already.
const PAGES_EACH: usize = 8;

/// Named pieces of state, as JSON.
type State = Vec<(&'static str, String)>;

pub struct Page {
    pub number: u64,
    pub role: Role,
    outbox: Sender<Post>,
    /// `None` if it is to be sent its transcript from the start.
    cursor: Option<Cursor>,
    /// The state that it has been sent.
    state: HashMap<&'static str, String>,
    replies: Vec<String>,
    /// Whether anything of its own may have changed.
    stirred: bool,
}

impl Table {
    pub(super) fn join(&mut self, number: u64, role: Role, outbox: Sender<Post>) {
        let (state, replies) = Default::default();
        self.pages.push(Page { number, role, outbox, cursor: None, state, replies, stirred: true });
        if let Some(oldest) = self.pages.iter().filter(|page| page.role == role).nth_back(PAGES_EACH) {
            let (oldest, _) = (oldest.number, oldest.outbox.try_send(Post::Dismissal));
            self.close_pages(|page| page.number == oldest);
        }
        if let Role::Seat(seat) = role {
            self.seats[seat].gone_since = None;
            self.come_back(seat);
            self.foresee(seat);
        }
    }

    /// A seat that does anything is waited for again.
    pub(super) fn come_back(&mut self, index: usize) {
        let seat = &mut self.seats[index];
        let was_attending = seat.attending_since.is_some();
        if let (true, Some(offer)) = (std::mem::take(&mut seat.away), &mut seat.offer) {
            offer.since = Instant::now();
        }
        seat.review();
        for page in &mut self.pages {
            page.stirred |= !was_attending || [Role::Designer, Role::Seat(index)].contains(&page.role);
        }
    }

    pub(super) fn close_pages(&mut self, is_closed: impl Fn(&Page) -> bool) {
        let closed: Vec<_> =
            self.pages.extract_if(.., |page| is_closed(page)).map(|page| page.role).collect();
        for role in closed {
            if let (Role::Seat(seat), false) = (role, self.pages.iter().any(|page| page.role == role)) {
                self.seats[seat].gone_since.get_or_insert_with(Instant::now);
                self.seats[seat].review();
                self.stir_all();
            }
        }
    }

    pub(super) fn stir_all(&mut self) {
        self.pages.iter_mut().for_each(|page| page.stirred = true);
    }

    /// Has every page take its transcript afresh.
    pub(super) fn reset_pages(&mut self) {
        self.pages.iter_mut().for_each(|page| page.cursor = None);
    }

    pub(super) fn reply(&mut self, page: u64, id: Option<u64>, reply: Option<String>) {
        let page = self.pages.iter_mut().find(|own| own.number == page);
        if let Some(page) = page.filter(|_| id.is_some() || reply.is_some()) {
            page.replies.push(format!(
                r#"{{"id":{},"reply":{}}}"#,
                json!(id),
                reply.as_deref().unwrap_or("null")
            ));
        }
    }

    pub(super) fn tell_designer(&mut self, reply: &Reply) {
        let reply = format!(r#"{{"id":null,"reply":{}}}"#, written(|out| reply.write(out)));
        for page in self.pages.iter_mut().filter(|page| page.role == Role::Designer) {
            page.replies.push(reply.clone());
            page.stirred = true;
        }
    }

    /// Sends each page its news. One that has none is sent nothing, so it cannot tell that others are at work.
    pub(super) fn publish(&mut self) {
        let (mut pages, mut behind, mut standings) = (std::mem::take(&mut self.pages), Vec::new(), None);
        for page in &mut pages {
            let mut state = State::new();
            if std::mem::take(&mut page.stirred) {
                state = self.state_for(page.role, &mut standings);
                state.retain(|(key, value)| page.state.insert(key, value.clone()).as_ref() != Some(value));
            }
            let seat = if let Role::Seat(seat) = page.role { Some(&*self.seats[seat].id) } else { None };
            let (reset, replies) = (page.cursor.is_none(), std::mem::take(&mut page.replies));
            let events = self.transcripts.read(seat, page.cursor.get_or_insert_default());
            if !reset && events.is_empty() && state.is_empty() && replies.is_empty() {
                continue;
            }
            let state: Vec<_> = state.iter().map(|(key, value)| format!(r#""{key}":{value}"#)).collect();
            let update = format!(
                r#"{{"now":{},"reset":{reset},"events":[{}],"state":{{{}}},"replies":[{}]}}"#,
                self.began.elapsed().as_millis(),
                events.join(","),
                state.join(","),
                replies.join(",")
            );
            behind.extend(page.outbox.try_send(Post::Update(update)).err().map(|_| page.number));
        }
        self.pages = pages;
        self.close_pages(|page| behind.contains(&page.number));
    }

    /// All that a role is shown besides its transcript.
    fn state_for(&mut self, role: Role, standings: &mut Option<Vec<Standing>>) -> State {
        let session = &mut self.game.session;
        let own = if let Role::Seat(seat) = role { Some(&*self.seats[seat].id) } else { None };
        // A character that an edit has taken away has no missions, and a bodiless seat sees others' only as their player.
        let journal = match own {
            Some(BODILESS) if !session.is_bodiless() => Vec::new(),
            own => session.journal(own.filter(|&id| id != BODILESS)).unwrap_or_default(),
        };
        let standings = standings.get_or_insert_with(|| session.guided()).iter();
        let standings =
            standings.filter(|standing| own.is_none_or(|id| standing.id == id)).map(show_standing);
        let missions = journal.iter().map(|entry| {
            let stages = entry.stages.iter().map(|stage| json!({ "text": stage.text, "done": stage.done }));
            json!({ "who": entry.who, "title": entry.title, "state": entry.state.word(), "stages": Value::from_iter(stages) })
        });
        let mut state = vec![
            ("title", json!(session.story().title().unwrap_or(session.story().name()))),
            ("language", json!(session.story().language())),
            ("turn", json!(session.turn())),
            ("journal", missions.collect()),
            ("standings", standings.collect()),
        ];
        state.extend(match role {
            Role::Seat(seat) => self.seat_state(seat),
            Role::Designer => self.designer_state(),
        });
        let state = state.into_iter().map(|(key, value)| (key, value.to_string()));
        state.chain([("prompt", self.prompt_for(role))]).collect()
    }

    /// What only this seat is shown. Nothing here may follow from what its character does not know.
    fn seat_state(&mut self, index: usize) -> Vec<(&'static str, Value)> {
        let seat = &self.seats[index];
        let deadline = self.deadline(index).filter(|_| self.chosen(seat).is_none() && !seat.away);
        vec![
            ("seat", json!({ "id": seat.id, "name": seat.name, "away": seat.away })),
            ("sights", maps::sights(&self.game.session, &seat.id)),
            ("heading", json!(seat.heading(self.game.session.turn()))),
            ("deadline", json!(deadline.map(|deadline| (deadline - self.began).as_millis() as u64))),
        ]
    }

    fn designer_state(&mut self) -> Vec<(&'static str, Value)> {
        let seats = self.seats.iter().enumerate().map(|(index, seat)| {
            json!({
                "id": seat.id, "name": seat.name, "address": self.server.address(&seat.secret), "active": seat.active,
                "here": seat.gone_since.is_none(), "away": seat.away, "ready": seat.ahead.is_some(),
                "asked": self.stop == Stop::Asking(index),
            })
        });
        let mistakes = self.rejected.iter().map(|mistake| render(mistake, false));
        vec![
            ("sights", maps::sights(&self.game.session, self.followed())),
            ("seats", seats.collect()),
            ("mistakes", mistakes.collect()),
            ("seed", json!(self.game.session.seed().to_string())),
            ("revision", json!(self.revision)),
            ("edition", json!(self.edition)),
        ]
    }

    /// The character whose map the designer plays on: the one that is being asked, or else the first player.
    pub(super) fn followed(&self) -> &str {
        let seat = if let Stop::Asking(seat) = self.stop { seat } else { 0 };
        self.seats.get(seat).map_or(BODILESS, |seat| &seat.id)
    }
}

fn show_standing(standing: &Standing) -> Value {
    let values = standing.connectors.iter().map(|(name, value)| json!([name, value.to_string()]));
    let goals = standing.goals.iter();
    let goals =
        goals.map(|goal| json!({ "name": goal.name, "weight": goal.weight.to_f64(), "chosen": goal.chosen }));
    json!({ "name": standing.name, "values": Value::from_iter(values), "goals": Value::from_iter(goals) })
}
