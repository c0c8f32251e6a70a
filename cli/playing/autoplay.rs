//! A story playing by itself, to its end or to the moment that a command asks about.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use plotwright::{Loader, Session, Stats, Status, Story};

use super::game::{DEFAULT_MENUS, DEFAULT_TURNS, Game, Start};
use super::printer::Printer;
use super::question::Question;
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output;

/// How a story plays by itself.
#[derive(Args, Default)]
pub struct Autoplay {
    /// Stop after this many more turns [default: 1000]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Stop after answering this many menus and inputs [default: 10000]
    #[arg(long, value_name = "N")]
    menus: Option<u64>,
    /// The first answers: an option's number or some of its words, or =TEXT for an input. After them, chance
    /// decides
    #[arg(long, value_name = "2,1,3", value_delimiter = ',')]
    choose: Vec<String>,
    /// Save to this file on stopping
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Make the text but do not print it
    #[arg(long)]
    quiet: bool,
    /// End standard error with counts and timings as JSON
    #[arg(long)]
    stats: bool,
}

impl Autoplay {
    pub fn run(&self, mut loader: Loader, start: &Start) -> Outcome {
        let began = Instant::now();
        let story = loader.load()?;
        let compile_time = began.elapsed();

        let mut game = Game::start(&story, start, false)?;
        let mut printer = Printer::new(self.quiet, start.json);
        let played = self.play(&mut game, start, &mut printer);
        printer.out.flush()?;
        played?;
        let run_time = began.elapsed() - compile_time;

        if let Some(file) = &self.save {
            plotwright::wire::save_to(&game.session, file)
                .map_err(|error| Failure::Unable(error.to_string()))?;
        }
        if self.stats {
            output::remark(stats(game.session.stats(), compile_time, run_time));
        }
        Ok(Verdict::of(game.faulted))
    }

    fn play(&self, game: &mut Game, start: &Start, printer: &mut Printer) -> Result<(), Failure> {
        let last_turn = game.session.turn().saturating_add(self.turns.unwrap_or(DEFAULT_TURNS));
        let mut menus_left = self.menus.unwrap_or(DEFAULT_MENUS);
        let answers = self.choose.iter().map(|answer| answer.trim()).filter(|answer| !answer.is_empty());
        let mut answers = answers.peekable();
        if self.turns == Some(0) && start.load.is_some() {
            return Ok(());
        }
        let unasked_stop = loop {
            // The menu that the run stops at is left for the run that goes on from its save to print.
            let status = game.step(|event| printer.print(event, menus_left > 0))?;
            printer.settle()?;
            if printer.out.is_closed() && self.save.is_none() {
                return Ok(());
            }
            match status {
                Status::Running => {}
                Status::TurnOver if game.session.turn() < last_turn => {}
                Status::TurnOver => break self.turns.is_none().then_some(("turns", DEFAULT_TURNS.into())),
                Status::Waiting if menus_left == 0 => {
                    break self.menus.is_none().then_some(("menus", DEFAULT_MENUS));
                }
                Status::Waiting => {
                    menus_left -= 1;
                    answer(&mut game.session, &mut answers, printer)?;
                }
                Status::Ended => break None,
            }
        };
        game.apply_settings()?;
        printer.out.flush()?;
        if let Some((what, limit)) = unasked_stop {
            output::remark(format_args!("stopped after {limit} {what}; use --{what} for more"));
        }
        if let Some(idler) = game.session.idler().filter(|idler| idler.stuck) {
            output::remark(idler);
        }
        if answers.peek().is_some() {
            let left = answers.collect::<Vec<_>>().join(",");
            output::remark(format_args!("the story stopped with answers left over: {left}"));
        }
        Ok(())
    }
}

/// The flags that say at what point of a story a command looks at it.
#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.default_value("1").help("Where chance starts")))]
pub struct Moment {
    #[command(flatten)]
    pub start: Start,
    /// Play this many turns first
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Answer this many menus and inputs first, and stop at the next
    #[arg(long, value_name = "N")]
    menus: Option<u64>,
    /// The first answers, as `run` takes them. With no --turns or --menus, it stops at the menu after them
    #[arg(long, value_name = "2,1,3", value_delimiter = ',')]
    choose: Vec<String>,
}

impl Moment {
    /// Plays silently as `run` would. With none of these flags, that is to the end of set-up.
    pub fn reach(&self, story: &Story) -> Result<Game, Failure> {
        let answers = Some(self.choose.len() as u64).filter(|&answers| answers > 0 && self.turns.is_none());
        let menus = self.menus.or(answers);
        let turns = self.turns.or(menus.is_none().then_some(0));
        let autoplay = Autoplay { turns, menus, choose: self.choose.clone(), ..Autoplay::default() };
        let mut game = Game::start(story, &self.start, false)?;
        autoplay.play(&mut game, &self.start, &mut Printer::new(true, false))?;
        Ok(game)
    }
}

/// Gives the waiting menu or input the next answer. An input leaves an option's number for the next menu.
fn answer<'a>(
    session: &mut Session,
    answers: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>,
    printer: &mut Printer,
) -> Result<(), Failure> {
    // Most runs have no answers and no terminal, and then no label is copied.
    let wanted = answers.peek().is_some() || printer.is_terminal();
    let question = if wanted { session.events().find_map(Question::of) } else { None };
    let answer = answers
        .next_if(|answer| !matches!(question, Some(Question::Input)) || answer.parse::<usize>().is_err());
    let taken = match (answer, &question) {
        (None, _) => session.leave_to_chance(),
        (Some(answer), Some(Question::Menu(menu))) => {
            menu.find(answer).and_then(|option| session.choose(option).map(|()| Some(option)))
        }
        (Some(answer), _) => session.input(answer.strip_prefix('=').unwrap_or(answer)).map(|()| None),
    };
    let taken = taken.map_err(|error| {
        Failure::Unable(format!(
            "--choose {}, on turn {}: {error}",
            answer.unwrap_or_default(),
            session.turn()
        ))
    })?;
    if let (Some(Question::Menu(menu)), Some(option)) = (question, taken)
        && (option > 0 || !menu.guidance)
    {
        printer.echo(&menu.labels[option]);
    }
    Ok(())
}

fn stats(stats: Stats, compile_time: Duration, run_time: Duration) -> String {
    let Stats { turns, scenes, actions, lines, plans } = stats;
    let [compile_ms, run_ms] = [compile_time, run_time].map(|time| time.as_secs_f64() * 1e3);
    let counts =
        format!(r#""turns":{turns},"scenes":{scenes},"actions":{actions},"lines":{lines},"plans":{plans}"#);
    format!(r#"{{{counts},"compile_ms":{compile_ms:.3},"run_ms":{run_ms:.3}}}"#)
}
