//! Workload F: a living village, whose people plan from what they have seen, gossip and sway one another.

use std::fmt::Write;
use std::ops::Range;

use anyhow::{Result, ensure};
use plotwright::{Loader, Stats, Value};
use rand::Rng;

use crate::bench::{Bench, time};
use crate::heap;
use crate::ours::Ours;
use crate::prose::chance;
use crate::reader::Reader;
use crate::report::{Row, Target, Unit};

/// The turns that are timed, each stretch taking in every sort of periodic tidying that has begun. By the first the
/// villagers have met their neighbours, and by the second their memories are full.
const STRETCHES: [(&str, Range<u32>); 2] = [("", 64..96), (", memories full", 320..384)];
const TIES: usize = 10;
const NETWORKS: [&str; 3] = ["family", "work", "friends"];

/// Everything but the map and the people.
const LIFE: &str = include_str!("village.story");

/// Times whole turns of `people` villagers, `each` to a place, and weighs their session.
pub fn live(bench: &Bench, people: usize, each: usize) -> Result<Vec<Row>> {
    bench.write_pack(&village(people, each)?)?;
    let story = Loader::new(&bench.pack).load()?;
    let before = heap::in_use();
    let (mut ours, mut rows, mut turn) = (Ours::new(&story)?, Vec::new(), 0);
    for (stage, turns) in STRETCHES {
        let (count, place) = (turns.end - turns.start, if each >= people { " in one room" } else { "" });
        pass(&mut ours, turns.start - std::mem::replace(&mut turn, turns.end))?;
        let start = ours.session.stats();
        let ((), seconds) = time(|| pass(&mut ours, count))?;
        let bytes = heap::in_use().zip(before).map(|(now, before)| now - before);
        audit(&mut ours, start, f64::from(count) * people as f64, each < people)?;

        let row = |what, unit, ours, target| Row {
            title: format!("F: {what}, {people} characters{place}{stage}"),
            unit,
            ours,
            peer: None,
            target,
        };
        let frame = (people == 10_000).then_some(Target::Within(0.016));
        rows.push(row("a turn", Unit::Seconds, seconds / f64::from(count), frame));
        rows.extend(bytes.map(|bytes| {
            row("memory for each", Unit::Bytes, bytes as f64 / people as f64, Some(Target::Within(20e3)))
        }));
    }
    Ok(rows)
}

fn pass(ours: &mut Ours, turns: u32) -> Result<()> {
    let mut reader = Reader::default();
    (0..turns).try_for_each(|_| ours.read(&mut reader).map(|_| reader.discard()))
}

/// Checks that the village has lived since `start`, given how many turns its people have had between them.
fn audit(ours: &mut Ours, start: Stats, turns: f64, has_news: bool) -> Result<()> {
    let stats = ours.session.stats();
    let [actions, lines] =
        [stats.actions - start.actions, stats.lines - start.lines].map(|count| count as f64 / turns);
    ensure!(actions > 0.9, "only {actions:.2} of the villagers acted in a turn");
    ensure!(!has_news || lines > 0.03, "only {lines:.3} of the villagers gossiped in a turn");
    for check in [
        "count(v: villager where times(eat, v) < 2) is 0",
        "any(v: villager where attitude(v, tithe) is not 0)",
    ] {
        ensure!(ours.session.eval(check)? == Value::Bool(true), "this does not hold: {check}");
    }
    Ok(())
}

/// The pack's files. Each villager's field and tavern are next to its home, and its ties within two places.
fn village(people: usize, each: usize) -> Result<Vec<String>> {
    let (chance, places) = (&mut chance(), people.div_ceil(each));
    let width = (places as f64).sqrt().ceil() as usize;
    let mut near = |place: usize, reach: i64| loop {
        let [x, y] = [place % width, place / width].map(|at| at as i64 + chance.gen_range(-reach..=reach));
        if (0..width as i64).contains(&x) && (0..places as i64).contains(&(y * width as i64 + x)) {
            break (y as usize * width + x as usize, chance.gen_range(0..each));
        }
    };
    let (mut map, mut folk) = (String::new(), String::new());
    for place in 0..places {
        writeln!(map, "place p{place} \"Green {place}\"\n  ambiance noise {}", place % 3)?;
        for next in [place + 1, place + width].into_iter().filter(|&next| next < places) {
            if next != place + 1 || next % width != 0 {
                writeln!(map, "  exits p{next}")?;
            }
        }
    }
    let mut networks = NETWORKS.map(|name| format!("network {name}\n"));
    for who in 0..people {
        let home = who / each;
        let [field, tavern] = [(); 2].map(|()| near(home, 1).0);
        writeln!(
            folk,
            "villager v{who} \"Villager {who}\"\n  at = p{home} & home = p{home} & field = p{field} & tavern = p{tavern}"
        )?;
        for network in &mut networks {
            let mut ties = Vec::new();
            while ties.len() < TIES {
                let (place, number) = near(home, 2);
                let other = place * each + number;
                ties.extend((other != who && other < people && !ties.contains(&other)).then_some(other));
            }
            let ties: Vec<_> = ties.iter().map(|other| format!("v{other} 0.{}", 1 + other % 9)).collect();
            writeln!(network, "  v{who}: {}", ties.join(", "))?;
        }
    }
    Ok([LIFE.into(), map, folk].into_iter().chain(networks).collect())
}
