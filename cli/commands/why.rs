//! `plotwright why`.

use clap::Args;
use plotwright::Error;

use super::OnePack;
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{Output, json_line};
use crate::playing::{Moment, Screen};

const EXAMPLES: &str = "\
Examples:
  plotwright why my-story car_lot
  plotwright why my-story 'take(axe)' --who jory --set 'jory.at = mill'
  plotwright why my-story jory --turns 20
  plotwright why my-story 'ann believes bob.at is hall' --load slot.save";

/// Say why a scene, action, goal or the like can or cannot happen now, or where a belief came from
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("json", |json| json.help("Print the answer as one JSON object")))]
pub struct Why {
    #[command(flatten)]
    pack: OnePack,
    /// A scene, interaction, action, ticket, plot, rule, goal or mission, perhaps with arguments; a character; or a
    /// condition
    #[arg(required = true, value_name = "NAME")]
    question: Vec<String>,
    /// The character who would lead, do, pursue or be offered it [default: anyone]
    #[arg(long, value_name = "NAME")]
    who: Option<String>,
    #[command(flatten)]
    moment: Moment,
}

impl Why {
    pub fn execute(self) -> Outcome {
        let mut game = self.moment.reach(&self.pack.loader().load()?)?;
        let who = self.who.map(|who| format!(" for {who}")).unwrap_or_default();
        let reason = game.session.why(&(self.question.join(" ") + &who)).map_err(|error| match error {
            Error::Content(_) => Failure::of_flag("this cannot be asked", error),
            Error::Refused(_) => error.into(),
        })?;
        let mut out = Output::new();
        if self.moment.start.json {
            out.raw(&json_line(&reason)?);
        } else {
            Screen::new().reason(&mut out, &reason, 0);
        }
        out.flush()?;
        Ok(Verdict::of(game.faulted))
    }
}
