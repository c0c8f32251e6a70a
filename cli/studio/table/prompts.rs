//! What each page is asked. A menu can have thousands of options, so it is written straight from the question.

use serde::Serialize;

use super::Table;
use super::running::Stop;
use super::seats::Seat;
use crate::studio::Role;
use crate::studio::transcript::is_shown;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Prompt<'a> {
    Menu {
        #[serde(flatten)]
        asked: Asked<'a>,
        guidance: bool,
        options: Vec<Choice<'a>>,
    },
    Input {
        #[serde(flatten)]
        asked: Asked<'a>,
        text: &'a str,
    },
    Ended {
        ending: Option<&'a str>,
    },
    Paused,
    /// It does not say for whom.
    Waiting,
}

/// What an answer must name, and what only the designer or only the seat is told.
#[derive(Serialize)]
struct Asked<'a> {
    id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chosen: Option<usize>,
}

#[derive(Serialize)]
struct Choice<'a> {
    text: &'a str,
    locked: Option<&'a str>,
    tags: Vec<&'a str>,
}

impl Table {
    /// A role's prompt, as JSON.
    pub(super) fn prompt_for(&self, role: Role) -> String {
        let end = self.game.session.ending();
        let prompt = match (self.question_for(role), &end) {
            (Some(question), _) => question,
            (None, Some(end)) => Prompt::Ended { ending: end.ending_title() },
            (None, None) if self.stop == Stop::Paused => Prompt::Paused,
            (None, None) => Prompt::Waiting,
        };
        serde_json::to_string(&prompt).expect("its keys are all text")
    }

    /// The option of its menu that a seat has chosen before the story asks.
    pub(super) fn chosen(&self, seat: &Seat) -> Option<usize> {
        let (intent, _) = seat.ahead.as_ref().filter(|&&(_, turn)| turn == self.game.session.turn())?;
        seat.offer.as_ref()?.question.find(intent)
    }

    /// A seat is shown its own question, and the designer the one that the story waits on.
    fn question_for(&self, role: Role) -> Option<Prompt<'_>> {
        let seat = match (role, self.stop) {
            (Role::Seat(seat), _) | (Role::Designer, Stop::Asking(seat)) => &self.seats[seat],
            (Role::Designer, _) => return None,
        };
        let offer = seat.offer.as_ref()?;
        let asked = match role {
            Role::Seat(_) => Asked { id: offer.number, player: None, chosen: self.chosen(seat) },
            Role::Designer => Asked { id: self.revision, player: Some(&seat.id), chosen: None },
        };
        let options = offer.question.options.iter().map(|option| {
            let tags = option.tags.iter().map(|tag| &**tag);
            let tags = tags.filter(|tag| role == Role::Designer || is_shown(tag)).collect();
            Choice { text: &option.text, locked: option.locked.as_deref(), tags }
        });
        Some(match &offer.question.input {
            Some(text) => Prompt::Input { asked, text },
            None => Prompt::Menu { asked, guidance: offer.question.guidance, options: options.collect() },
        })
    }
}
