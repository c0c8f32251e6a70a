//! Workload F: a living village, whose people plan from what they have seen, gossip and sway one another.

use std::fmt::Write;

use anyhow::{Result, ensure};
use plotwright::{Loader, Value};
use rand::Rng;

use crate::bench::{Bench, time};
use crate::heap;
use crate::ours::Ours;
use crate::prose::chance;
use crate::reader::Reader;
use crate::report::{Row, Target, Unit};

/// The turns before timing starts, by which the villagers have met their neighbours and begun to forget.
const WARM: u32 = 64;
/// The turns that are timed. They take in every sort of periodic tidying.
const TIMED: u32 = 32;
const TIES: usize = 10;
const NETWORKS: [&str; 3] = ["family", "work", "friends"];

/// Everything but the map and the people.
const LIFE: &str = include_str!("village.story");

/// Times whole turns of `people` villagers, `each` to a place, and weighs their session.
pub fn live(bench: &Bench, people: usize, each: usize) -> Result<Vec<Row>> {
    bench.write_pack(&village(people, each)?)?;
    let story = Loader::new(&bench.pack).load()?;
    let (before, mut reader) = (heap::in_use(), Reader::default());
    let mut ours = Ours::new(&story)?;
    let mut turns = |ours: &mut Ours, count| {
        (0..count).try_for_each(|_| ours.read(&mut reader).map(|_| reader.discard()))
    };
    turns(&mut ours, WARM)?;
    let start = ours.session.stats();
    let ((), seconds) = time(|| turns(&mut ours, TIMED))?;
    let (stats, bytes) = (ours.session.stats(), heap::in_use().zip(before).map(|(now, before)| now - before));

    let per_turn = |count: u64| count as f64 / f64::from(TIMED) / people as f64;
    let (actions, lines) = (per_turn(stats.actions - start.actions), per_turn(stats.lines - start.lines));
    ensure!(actions > 0.9, "only {actions:.2} of the villagers acted in a turn");
    ensure!(each >= people || lines > 0.03, "only {lines:.3} of the villagers gossiped in a turn");
    for check in [
        "count(v: villager where times(eat, v) < 2) is 0",
        "any(v: villager where attitude(v, tithe) is not 0)",
    ] {
        ensure!(ours.session.eval(check)? == Value::Bool(true), "this does not hold: {check}");
    }

    let title =
        |what| format!("F: {what}, {people} characters{}", if each >= people { " in one room" } else { "" });
    let target = (people == 10_000).then_some(Target::Within(0.016));
    let turn = Row {
        title: title("a turn"),
        unit: Unit::Seconds,
        ours: seconds / f64::from(TIMED),
        peer: None,
        target,
    };
    let memory = bytes.map(|bytes| Row {
        title: title("memory for each"),
        unit: Unit::Bytes,
        ours: bytes as f64 / people as f64,
        peer: None,
        target: Some(Target::Within(20e3)),
    });
    Ok(std::iter::once(turn).chain(memory).collect())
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
