//! A game loop that takes up a designer's edits as they are saved.
//!
//! `cargo run --example hot_reload [PACK]`, and edit `examples/lighthouse.story` (or the pack) while it plays.

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, thread};

use plotwright::{EventKind, Loader, Session, Status, WatchMode};

const FRAME: Duration = Duration::from_millis(16);
/// How long the stand-in for a player thinks about each menu.
const THINKING: Duration = Duration::from_secs(8);

fn main() -> Result<(), Box<dyn Error>> {
    let lighthouse = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/lighthouse.story");
    let mut loader = Loader::new(env::args_os().nth(1).unwrap_or(lighthouse.into()));
    let mut changes = loader.watch(WatchMode::Events)?;
    let mut session = Session::new(&loader.load()?, 7);
    let (mut status, mut asked) = (Status::Running, Instant::now());

    while status != Status::Ended {
        let mut due = status != Status::Waiting;
        // A story can change between turns or at a menu, but not in the middle of a step.
        if session.is_at_rest() && changes.arrived() {
            match loader.reload() {
                Ok(Some(story)) => {
                    println!("(reloaded; not carried over: {:?})", session.reload(&story)?);
                    due = true;
                }
                Ok(None) => {}
                Err(mistakes) => eprintln!("{mistakes}\n(the story goes on as it was)"),
            }
        }
        if !due && asked.elapsed() > THINKING {
            session.leave_to_chance()?;
            due = true;
        }
        if due {
            (status, asked) = (session.step(2_000), Instant::now());
            for event in session.events() {
                match event.kind {
                    EventKind::Line { text, .. } => println!("{text}"),
                    EventKind::Menu { options, .. } => {
                        options.for_each(|option| println!("  * {}", option.text))
                    }
                    _ => {}
                }
            }
        }
        thread::sleep(FRAME);
    }
    Ok(())
}
