//! What holds of every story, tried on seeded random ones.

use std::panic::catch_unwind;

use plotwright::{EventKind, Session, Status, Story, compile};
use plotwright_dsl::{Compiler, Pack, SourceFile};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::cases;
use crate::transcript::by_chance;

pub type Dice = Xoshiro256PlusPlus;

/// The seeds to try. `SEEDS=100` tries a hundred times as many.
pub fn seeds(count: u64) -> impl Iterator<Item = (u64, Dice)> {
    let factor = std::env::var("SEEDS").map_or(1, |factor| factor.parse().unwrap());
    (0..count * factor).map(|seed| (seed, Dice::seed_from_u64(seed)))
}

fn samples() -> Vec<String> {
    ["tests/language", "tests/faults"].into_iter().flat_map(cases).map(|case| case.compact()).collect()
}

/// A story with one slip in it, perhaps borrowed from another story.
fn mutated(text: &str, other: &str, dice: &mut Dice) -> String {
    const SIGNS: [&str; 20] = [
        "(", ")", "\"", "{", "}", "<", ">", ",", "&", "|", ":", ".", "\n", "\t", "“", "\\", "-", "!",
        " none ", " self ",
    ];
    let breaks: fn(char) -> bool = if dice.random() { |c| c == '\n' } else { |c| !c.is_alphanumeric() };
    let mut parts: Vec<_> = text.split_inclusive(breaks).collect();
    let donors: Vec<_> = if dice.random() { text } else { other }.split_inclusive(breaks).collect();
    if parts.is_empty() || donors.is_empty() {
        return other.into();
    }
    let [at, to] = [(); 2].map(|()| dice.random_range(0..parts.len()));
    match dice.random_range(0..7) {
        0 => return text[..text.floor_char_boundary(dice.random_range(0..text.len()))].into(),
        1 => _ = parts.remove(at),
        2 => parts.swap(at, to),
        3 => parts.insert(at, SIGNS.choose(dice).unwrap()),
        4 => parts.insert(at, donors.choose(dice).unwrap()),
        _ => parts[at] = donors.choose(dice).unwrap(),
    }
    parts.concat()
}

/// Plays a little of a story, with the steps of its tests as plots so that they too run within a budget.
fn exercise(text: &str) -> bool {
    let line = |(number, line): (usize, &str)| match line.trim_start().split(' ').next() {
        Some("test") => format!("plot test_{number}\n"),
        Some("advance") => line.replace("advance", "wait") + "\n",
        Some("expect") if !line.contains('"') => line.replace("expect", "let holds =") + "\n",
        Some("expect" | "choose" | "runs") => String::new(),
        _ => format!("{line}\n"),
    };
    _ = compile(text);
    let Ok(story) = compile(&text.lines().enumerate().map(line).collect::<String>()) else { return false };
    let mut session = Session::new(&story, 1);
    for _ in 0..12 {
        if session.step(200) == Status::Waiting {
            session.leave_to_chance().unwrap();
        }
        session.events().for_each(|event| drop(format!("{event:?}")));
    }
    true
}

#[test]
fn no_slip_makes_the_compiler_or_the_engine_panic() {
    let (samples, mut played) = (samples(), 0);
    for (seed, mut dice) in seeds(600) {
        let [text, other] = [(); 2].map(|()| samples.choose(&mut dice).unwrap());
        let text = (0..=seed % 2).fold(text.clone(), |text, _| mutated(&text, other, &mut dice));
        played +=
            u32::from(catch_unwind(|| exercise(&text)).unwrap_or_else(|_| panic!("seed {seed}:\n{text}")));
    }
    assert!(played > 60, "only {played} compiled");
}

#[test]
fn a_kept_compiler_gives_what_a_fresh_one_does() {
    let outcome = |compiler: &mut Compiler, text: &str| {
        let pack = |name: &str, text| Pack {
            name: name.into(),
            files: vec![SourceFile::new(name, "main.story", text)],
            ..Pack::default()
        };
        let packs = [pack("std", "define active(c: character): true"), pack("story", text)];
        let story = compiler.compile(&packs, "story").and_then(Story::new)?;
        let mut session = Session::new(&story, 1);
        let steps =
            (0..6).map(|_| format!("{:?} {:?}", session.step(200), session.events().collect::<Vec<_>>()));
        Ok::<_, Vec<_>>((story.program().fingerprint, steps.collect::<Vec<_>>()))
    };
    let (samples, mut kept) = (samples(), Compiler::new());
    for (seed, mut dice) in seeds(60) {
        let [text, other] = [(); 2].map(|()| samples.choose(&mut dice).unwrap());
        let once = mutated(text, other, &mut dice);
        for text in [text, &once, &mutated(&once, other, &mut dice), &mutated(text, other, &mut dice), text] {
            assert_eq!(outcome(&mut kept, text), outcome(&mut Compiler::new(), text), "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn events_are_the_same_for_any_budget() {
    for text in samples() {
        let Ok(story) = compile(&text) else { continue };
        let whole = by_chance(&story, 3, 10, u32::MAX);
        for budget in [1, 2, 7] {
            assert_eq!(by_chance(&story, 3, 10, budget), whole, "budget {budget}:\n{text}");
        }
    }
}

#[test]
fn wording_never_changes_what_happens() {
    let story = |words: &str| {
        let grammar = "grammar g\n  \"a\"\n  \"b\" weight 2\n  \"{~c|d}\"\n";
        let steps = format!(
            "    \"{words}\"\n    * \"{words}\"\n      cue left\n    * \"Right\"\n    cue roll(random(1..99))\n"
        );
        let story = compile(&format!("{grammar}plot main\n  repeat 20\n{steps}")).unwrap();
        by_chance(&story, 5, 30, u32::MAX).into_iter().filter(|line| line.contains("cue")).collect::<Vec<_>>()
    };
    assert_eq!(story("Plain"), story("{g} {~x|y} {random(1..6)} {? chance(0.5) : {g}}"));
}

/// Takes the step that ends a turn, and returns its lines.
pub fn next_turn(session: &mut Session) -> Vec<String> {
    assert_eq!(session.step(u32::MAX), Status::TurnOver);
    let line = |kind| match kind {
        EventKind::Line { text, .. } => Some(text.to_owned()),
        EventKind::Fault(fault) => panic!("{fault}"),
        _ => None,
    };
    session.events().filter_map(|event| line(event.kind)).collect()
}
