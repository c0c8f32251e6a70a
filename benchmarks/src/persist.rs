//! Reloading workload A after an edit, and saving and loading workload D.

use std::fs;

use anyhow::{Result, ensure};
use plotwright::Loader;

use crate::bench::{Bench, time};
use crate::dialogue::{self, PRELUDE, Scene};
use crate::ours::Ours;
use crate::reader::Reader;
use crate::report::{Row, Target, Unit};
use crate::social::Town;

/// With 15 lines to a scene, and not counting blank ones, this makes a little over 50,000.
const LARGE: usize = 3_400;

/// A change to one line of the waiting menu.
#[derive(Clone, Copy)]
enum Edit {
    /// Gives an option another label.
    Reword,
    /// Adds an option, which moves every later line of the file.
    Insert,
}

/// Times reloading against the peer, which has to compile the whole story again.
pub fn reload(bench: &Bench, count: usize) -> Result<Vec<Row>> {
    let source = dialogue::ink(&dialogue::generate(count));
    let mut designer = Designer::start(bench, count, 1)?;
    let row = |edit: Edit| {
        let peer = bench.peer(|| Ok(|| dialogue::compile_ink(&source)))?;
        let (ours, peer) = bench.medians(|| designer.edit(edit), peer)?;
        Ok(Row {
            title: format!("A: reload {count} scenes, {}", edit.label()),
            unit: Unit::Seconds,
            ours,
            peer: peer.map(|seconds| ("bladeink-compiler", seconds)),
            target: Some(Target::Times(20.0)),
        })
    };
    [Edit::Reword, Edit::Insert].into_iter().map(row).collect()
}

/// Times reloading a pack of 50,000 lines.
pub fn reload_large(bench: &Bench, files: usize) -> Result<Vec<Row>> {
    let mut designer = Designer::start(bench, LARGE, files)?;
    let layout = if files == 1 { "one file".to_owned() } else { format!("{files} files") };
    let row = |edit: Edit| {
        let seconds = bench.median(|| designer.edit(edit))?;
        Ok(within(format!("A: reload 50,000 lines in {layout}, {}", edit.label()), seconds, 0.05))
    };
    [Edit::Reword, Edit::Insert].into_iter().map(row).collect()
}

/// Times saving a town that has been lived in, and loading that into a fresh session.
pub fn save(bench: &Bench, count: usize) -> Result<Vec<Row>> {
    bench.write_pack(&[Town::generate(count).story()])?;
    let story = Loader::new(&bench.pack).load()?;
    let mut ours = Ours::new(&story)?;
    for _ in 0..20 {
        ours.read(&mut Reader::default())?;
    }
    let saving = bench.median(|| Ok(time(|| Ok(ours.session.save()?))?.1))?;
    let save = ours.session.save()?;
    let next_turn = ours.next_text()?;
    let loading = bench.median(|| {
        let mut fresh = Ours::new(&story)?;
        let (_, seconds) = time(|| Ok(fresh.session.load(&save)?))?;
        ensure!(fresh.next_text()? == next_turn, "the loaded story went another way");
        Ok(seconds)
    })?;
    Ok(vec![
        within(format!("Save {count} characters ({} kB)", save.len() / 1_000), saving, 0.1),
        within(format!("Load {count} characters"), loading, 0.1),
    ])
}

fn within(title: String, seconds: f64, limit: f64) -> Row {
    Row { title, unit: Unit::Seconds, ours: seconds, peer: None, target: Some(Target::Within(limit)) }
}

/// Plays a story and edits each menu as it comes up.
struct Designer<'a> {
    bench: &'a Bench,
    loader: Loader,
    ours: Ours,
    scenes: Vec<Scene>,
    /// Each scene's source, with the edits so far.
    sources: Vec<String>,
    scenes_per_file: usize,
    /// The scene whose menu comes next.
    current: usize,
    edits: usize,
}

impl<'a> Designer<'a> {
    fn start(bench: &'a Bench, count: usize, files: usize) -> Result<Self> {
        let scenes = dialogue::generate(count);
        let mut sources: Vec<_> = scenes.iter().map(Scene::story).collect();
        sources[0].insert_str(0, PRELUDE);
        let scenes_per_file = count.div_ceil(files);
        bench.write_pack(&sources.chunks(scenes_per_file).map(<[_]>::concat).collect::<Vec<_>>())?;
        let mut loader = Loader::new(&bench.pack);
        let ours = Ours::new(&loader.load()?)?;
        Ok(Self { bench, loader, ours, scenes, sources, scenes_per_file, current: 0, edits: 0 })
    }

    /// Plays to the next menu and edits it. Gives the seconds from the saved file to the menu as it now reads.
    fn edit(&mut self, edit: Edit) -> Result<f64> {
        let waiting = self.ours.read(&mut Reader::default())?;
        self.edits += 1;
        let label = format!("Take way {}", self.edits);
        let source = &mut self.sources[self.current];
        match edit {
            Edit::Reword => *source = source.replacen("* \"", &format!("* \"{label}: "), 1),
            Edit::Insert => *source += &format!("  * \"{label}\"\n"),
        }
        let file = self.current / self.scenes_per_file;
        let text: String = self
            .sources
            .iter()
            .skip(file * self.scenes_per_file)
            .take(self.scenes_per_file)
            .cloned()
            .collect();
        fs::write(self.bench.story_path(file), text)?;

        let (shown, seconds) = time(|| {
            self.ours.session.reload(&self.loader.load()?)?;
            self.ours.next_text()
        })?;
        let options = waiting + usize::from(matches!(edit, Edit::Insert));
        let live = shown.len() == options && shown.iter().any(|option| option.starts_with(&label));
        ensure!(live, "after an edit to its menu, the story said {shown:?}");

        let option = self.edits % self.scenes[self.current].options.len();
        self.ours.session.choose(option)?;
        self.current = self.scenes[self.current].options[option].1;
        Ok(seconds)
    }
}

impl Edit {
    fn label(self) -> &'static str {
        match self {
            Edit::Reword => "a line reworded",
            Edit::Insert => "a line inserted",
        }
    }
}
