//! Workload A: branching dialogue, played and compiled.

use std::array;

use anyhow::{Result, ensure};
use rand::Rng;

use crate::bench::{Bench, time};
use crate::ink::Ink;
use crate::ours::Ours;
use crate::prose::{chance, words};
use crate::reader::Teller;
use crate::report::{Row, Target, Unit};

/// What a pack needs besides its scenes.
pub const PRELUDE: &str = "connector gold: number = 0\nconnector hero: text = \"Wren\"\nplot main\n  do s0\n";

/// Five lines, a sixth while `gold` is even, and three options that lead to other scenes.
pub struct Scene {
    number: usize,
    lines: [String; 5],
    sixth: String,
    /// Each option's label, and the scene that it leads to.
    pub options: Vec<(String, usize)>,
}

/// Times playing with random choices.
pub fn play(bench: &Bench, count: usize) -> Result<Vec<Row>> {
    let scenes = generate(count);
    let mut ours = Ours::start(bench, story(&scenes))?;
    let mut peer = bench.peer(|| Ink::start(&ink(&scenes)))?;
    if let Some(peer) = &mut peer {
        ensure_same(&mut ours, peer)?;
    }
    let (ours, peer) = bench.rates(&mut ours, peer)?;
    Ok(vec![Row {
        title: format!("A: play {count} scenes"),
        unit: Unit::PerSecond("lines"),
        ours,
        peer: peer.map(|rate| ("bladeink", rate)),
        target: Some(Target::Times(20.0)),
    }])
}

/// Times getting from source text to a story that is ready to play.
pub fn compile(bench: &Bench, count: usize) -> Result<Vec<Row>> {
    let scenes = generate(count);
    let source = ink(&scenes);
    let mut ours = Ours::start(bench, story(&scenes))?;
    bench.peer(|| ensure_same(&mut ours, &mut Ink::start(&source)?))?;
    let peer = bench.peer(|| Ok(|| compile_ink(&source)))?;
    let (ours, peer) = bench.medians(|| Ok(time(|| Ours::load(bench))?.1), peer)?;
    Ok(vec![Row {
        title: format!("A: compile and load {count} scenes"),
        unit: Unit::Seconds,
        ours,
        peer: peer.map(|seconds| ("bladeink-compiler", seconds)),
        target: Some(Target::Times(3.0)),
    }])
}

/// The seconds that the peer takes to compile and load a story.
pub fn compile_ink(source: &str) -> Result<f64> {
    Ok(time(|| Ink::start(source))?.1)
}

/// Both sides make the same choices, so they must give the same text.
fn ensure_same(ours: &mut Ours, peer: &mut Ink) -> Result<()> {
    for (ours, peer) in ours.sample(5_000)?.iter().zip(&peer.sample(5_000)?) {
        ensure!(ours == peer, "Plotwright said {ours:?} where the peer said {peer:?}");
    }
    Ok(())
}

/// The scenes of a story. `{gold}` and `{hero}` print a value in both languages.
pub fn generate(count: usize) -> Vec<Scene> {
    let chance = &mut chance();
    let scene = |number| Scene {
        number,
        lines: array::from_fn(|line| match line {
            1 => format!("Then {} {{gold}} {}.", words(chance, 4), words(chance, 4)),
            3 => format!("Then {} {{hero}} {}.", words(chance, 4), words(chance, 4)),
            _ => format!("Then {}.", words(chance, 9)),
        }),
        sixth: format!("Then {}.", words(chance, 9)),
        options: (0..3)
            .map(|_| (format!("Take {}", words(chance, 3)), (number + chance.gen_range(1..count)) % count))
            .collect(),
    };
    (0..count).map(scene).collect()
}

fn story(scenes: &[Scene]) -> String {
    scenes.iter().fold(PRELUDE.to_owned(), |text, scene| text + &scene.story())
}

/// The whole story in ink.
pub fn ink(scenes: &[Scene]) -> String {
    let prelude = "VAR gold = 0\nVAR hero = \"Wren\"\n-> s0\n";
    scenes.iter().fold(prelude.to_owned(), |text, scene| text + &scene.ink())
}

impl Scene {
    /// The scene in Plotwright's language.
    pub fn story(&self) -> String {
        let mut text = format!("\nscene s{}\n", self.number);
        text.extend(self.lines.iter().map(|line| format!("  \"{line}\"\n")));
        text += &format!("  if gold % 2 is 0\n    \"{}\"\n  gold += 1\n", self.sixth);
        text.extend(self.options.iter().map(|(label, next)| format!("  * \"{label}\"\n    goto s{next}\n")));
        text
    }

    fn ink(&self) -> String {
        let mut text = format!("\n=== s{} ===\n{}\n", self.number, self.lines.join("\n"));
        text += &format!("{{gold % 2 == 0:\n  {}\n}}\n~ gold += 1\n", self.sixth);
        text.extend(self.options.iter().map(|(label, next)| format!("+ [{label}] -> s{next}\n")));
        text
    }
}
