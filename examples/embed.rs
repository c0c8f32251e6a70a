//! A game's side of a story: load it, step within a budget, take its events, answer, read and write state.
//!
//! `cargo run --example embed`

use std::error::Error;

use plotwright::{EventKind, Loader, Session, Status, Value};

/// How many steps the story may take in one frame.
const BUDGET: u32 = 2_000;

fn main() -> Result<(), Box<dyn Error>> {
    let story = Loader::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/lighthouse.story")).load()?;
    let mut session = Session::new(&story, 7);

    // Each time round stands for one frame.
    loop {
        let status = session.step(BUDGET);
        let mut first_open = None;
        for event in session.events() {
            match event.kind {
                EventKind::Line { speaker: Some(who), text, .. } => println!("{}: {text}", who.name),
                EventKind::Line { speaker: None, text, .. } => println!("{text}"),
                EventKind::Cue { name, args } => {
                    println!("[{name} {}]", args.map(|arg| arg.to_string()).collect::<Vec<_>>().join(", "));
                }
                EventKind::Menu { mut options, .. } => {
                    first_open = options.position(|option| option.locked.is_none());
                }
                EventKind::Fault(fault) => return Err(plotwright::render(fault, false).into()),
                _ => {}
            }
        }
        match (status, first_open) {
            // Set-up is over, so the game can put its own state in.
            (Status::TurnOver, _) if session.turn() == 0 => {
                session.write("oil", &[], Value::from(5))?;
            }
            (Status::Running | Status::TurnOver, _) => {}
            // A real game would show the menu, and call `choose` on the frame in which its player clicks.
            (Status::Waiting, Some(option)) => session.choose(option)?,
            (Status::Waiting, None) => session.input("Ines")?,
            (Status::Ended, _) => break,
        }
    }

    println!("oil: {}", session.read("oil", &[])?);
    println!("watches kept: {}", session.eval("times(watch)")?);
    Ok(())
}

#[test]
fn it_plays_to_the_end() {
    main().unwrap();
}
