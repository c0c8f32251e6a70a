//! Workload B: storylets, drawn from those whose conditions hold.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use anyhow::{Context, Result, ensure};
use rand::Rng;
use rand::seq::index::sample;

use crate::bench::Bench;
use crate::ink::Ink;
use crate::ours::Ours;
use crate::prose::{chance, words};
use crate::reader::Teller;
use crate::report::{Row, Target, Unit};

const CONNECTORS: usize = 20;
const LINES: usize = 3;
const PEERS: [(&str, Draw); 2] =
    [("bladeink, drawing in ink", Draw::InInk), ("bladeink, the host drawing", Draw::ByHost)];

/// ink has no index, so scenes are drawn until one's conditions hold. This says who draws.
#[derive(Clone, Copy)]
enum Draw {
    /// The story does, as a writer would have it.
    InInk,
    /// The host jumps from knot to knot, which takes a programmer and is faster.
    ByHost,
}

/// How many of the scenes are open at a time.
#[derive(Clone, Copy)]
pub struct Openness {
    label: &'static str,
    /// The width of each of a scene's three ranges.
    width: u32,
    /// How many scenes have no condition, so that the story never stalls.
    always: usize,
}

/// About one scene in eight is open.
pub const PLENTY: Openness = Openness { label: "", width: 50, always: 10 };
/// About one scene in a hundred is open.
pub const FEW: Openness = Openness { label: ", 1% open", width: 22, always: 1 };
/// About one scene in a thousand is open.
pub const RARE: Openness = Openness { label: ", 0.1% open", width: 10, always: 1 };

/// The connectors' first values, and the scenes.
struct Deck {
    start: Vec<u32>,
    scenes: Vec<Storylet>,
}

struct Storylet {
    /// Each connector that it reads, and where that must lie.
    needs: Vec<(usize, RangeInclusive<u32>)>,
    /// The first line has the scene's number as its second word.
    lines: [String; LINES],
    /// Each connector that it adds to, modulo 100, and how much.
    adds: Vec<(usize, u32)>,
}

/// Times finding an open scene and playing it, over and over.
pub fn play(bench: &Bench, count: usize, open: Openness) -> Result<Vec<Row>> {
    let deck = Deck::generate(count, open);
    let mut ours = Ours::start(bench, deck.story())?;
    deck.audit(&mut ours).context("Plotwright")?;
    let row = |&(name, draw): &(&'static str, Draw)| {
        let mut peer = bench.peer(|| deck.start_ink(draw))?;
        if let Some(peer) = &mut peer {
            deck.audit(peer).context(name)?;
        }
        let (ours, peer) = bench.rates(&mut ours, peer)?;
        Ok(Row {
            title: format!("B: {count} storylets{}", open.label),
            unit: Unit::PerSecond("steps"),
            ours: ours / LINES as f64,
            peer: peer.map(|rate| (name, rate / LINES as f64)),
            target: (count >= 1_000).then_some(Target::Times(100.0)),
        })
    };
    PEERS.iter().take(if bench.alone { 1 } else { PEERS.len() }).map(row).collect()
}

impl Deck {
    fn generate(count: usize, open: Openness) -> Self {
        let chance = &mut chance();
        let start = (0..CONNECTORS).map(|_| chance.gen_range(0..100)).collect();
        let scene = |number| Storylet {
            needs: (sample(chance, CONNECTORS, if number < open.always { 0 } else { 3 }).iter())
                .map(|connector| {
                    let low = chance.gen_range(0..=100 - open.width);
                    (connector, low..=low + open.width - 1)
                })
                .collect(),
            lines: [
                format!("Scene {number} {}.", words(chance, 8)),
                format!("Then {}.", words(chance, 9)),
                format!("Then {}.", words(chance, 9)),
            ],
            adds: sample(chance, CONNECTORS, 2).iter().map(|c| (c, chance.gen_range(1..100))).collect(),
        };
        Self { start, scenes: (0..count).map(scene).collect() }
    }

    /// Follows a story from its start: each scene must have been open and be told whole, and the draws must vary.
    fn audit(&self, teller: &mut impl Teller) -> Result<()> {
        let mut values = self.start.clone();
        let mut seen = HashSet::new();
        for lines in teller.sample(300 * LINES)?.chunks(LINES) {
            let number: usize = lines[0].split(' ').nth(1).context("a line is cut short")?.parse()?;
            let scene = &self.scenes[number];
            ensure!(lines == scene.lines, "scene {number} was told as {lines:?}");
            let open = scene.needs.iter().all(|(c, range)| range.contains(&values[*c]));
            ensure!(open, "scene {number} was played while closed");
            for &(c, amount) in &scene.adds {
                values[c] = (values[c] + amount) % 100;
            }
            seen.insert(number);
        }
        ensure!(seen.len() >= 50, "only {} different scenes were played", seen.len());
        Ok(())
    }

    fn story(&self) -> String {
        let mut text = "plot main\n  repeat\n    find storylet\n\n".to_owned();
        for (c, value) in self.start.iter().enumerate() {
            text += &format!("connector c{c}: 0..99 = {value}\n");
        }
        for (number, scene) in self.scenes.iter().enumerate() {
            text += &format!("\nscene s{number}\n  offers storylet\n");
            for (c, range) in &scene.needs {
                text += &format!("  when c{c} in {}..{}\n", range.start(), range.end());
            }
            text.extend(scene.lines.iter().map(|line| format!("  \"{line}\"\n")));
            text.extend(scene.adds.iter().map(|(c, amount)| format!("  c{c} = (c{c} + {amount}) % 100\n")));
        }
        text
    }

    fn start_ink(&self, draw: Draw) -> Result<Ink> {
        let count = self.scenes.len();
        match draw {
            Draw::InInk => {
                let head =
                    format!("VAR drawn = 0\n-> draw\n=== draw ===\n~ drawn = RANDOM(0, {})\n", count - 1);
                Ink::start(&self.ink(&(head + &dispatch(0..count)), "draw"))
            }
            Draw::ByHost => {
                let knots = (0..count).map(|number| format!("s{number}")).collect();
                Ok(Ink::start(&self.ink("-> DONE\n", "DONE"))?.drawing(knots))
            }
        }
    }

    /// The story in ink. Each scene goes to `next` when it is over, or closed.
    fn ink(&self, head: &str, next: &str) -> String {
        let mut text: String =
            self.start.iter().enumerate().map(|(c, value)| format!("VAR c{c} = {value}\n")).collect();
        text += head;
        for (number, scene) in self.scenes.iter().enumerate() {
            text += &format!("\n=== s{number} ===\n");
            // ink's `&&` reads both of its sides, so it is faster to test each range by itself.
            for (c, range) in &scene.needs {
                text += &format!("{{(c{c} < {} || c{c} > {}):-> {next}}}\n", range.start(), range.end());
            }
            text.extend(scene.lines.iter().map(|line| format!("{line}\n")));
            text.extend(scene.adds.iter().map(|(c, amount)| format!("~ c{c} = (c{c} + {amount}) % 100\n")));
            text += &format!("-> {next}\n");
        }
        text
    }
}

/// ink that reaches the scene numbered `drawn` by halving the range.
fn dispatch(scenes: Range<usize>) -> String {
    let Range { start, end } = scenes;
    if scenes.len() == 1 {
        return format!("-> s{start}\n");
    }
    let middle = start.midpoint(end);
    let (lower, upper) = (dispatch(start..middle), dispatch(middle..end));
    format!("{{drawn >= {middle}:-> from{middle}}}\n{lower}=== from{middle} ===\n{upper}")
}
