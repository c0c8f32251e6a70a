//! The commands, one to a file, and the flags that they share.

mod completions;
mod demo;
mod explore;
mod fmt;
mod graph;
mod import;
mod lint;
mod lsp;
mod new;
mod plan;
mod play;
mod run;
mod serve;
mod strings;
mod test;
#[cfg(test)]
mod tests;
mod why;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::{Args, Parser};
use plotwright::{LoadError, Loader, find_packs};

use crate::outcome::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  plotwright demo
  plotwright new my-story
  plotwright play my-story

Exit status: 0 fine; 1 the content is at fault; 2 the command could not do its job.";

/// A rule-driven story engine with its own language
#[derive(Parser)]
#[command(name = "plotwright", version, after_help = EXAMPLES, max_term_width = 100)]
pub enum Command {
    Demo(demo::Demo),
    New(new::New),
    Run(run::Run),
    Play(play::Play),
    Serve(serve::Serve),
    Test(test::Test),
    Lint(lint::Lint),
    Explore(explore::Explore),
    Fmt(fmt::Fmt),
    Lsp(lsp::Lsp),
    Plan(plan::Plan),
    Why(why::Why),
    Graph(graph::Graph),
    Import(import::Import),
    Strings(strings::Strings),
    Completions(completions::Completions),
}

impl Command {
    pub fn execute(self) -> Outcome {
        match self {
            Self::Demo(command) => command.execute(),
            Self::New(command) => command.execute(),
            Self::Run(command) => command.execute(),
            Self::Play(command) => command.execute(),
            Self::Serve(command) => command.execute(),
            Self::Test(command) => command.execute(),
            Self::Lint(command) => command.execute(),
            Self::Explore(command) => command.execute(),
            Self::Fmt(command) => command.execute(),
            Self::Lsp(command) => command.execute(),
            Self::Plan(command) => command.execute(),
            Self::Why(command) => command.execute(),
            Self::Graph(command) => command.execute(),
            Self::Import(command) => command.execute(),
            Self::Strings(command) => command.execute(),
            Self::Completions(command) => command.execute(),
        }
    }
}

/// The arguments of a command that takes one pack.
#[derive(Args)]
struct OnePack {
    /// A pack's folder, or one .story file
    pack: PathBuf,
    #[command(flatten)]
    with: PackFlags,
}

impl OnePack {
    fn loader(&self) -> Loader {
        self.with.apply(Loader::new(&self.pack))
    }
}

/// The arguments of a command that takes any number of packs, each by itself.
#[derive(Args)]
struct ManyPacks {
    /// Packs' folders, .story files, or folders of those
    #[arg(required = true, value_name = "PACK")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    with: PackFlags,
}

impl ManyPacks {
    /// Each pack's path, with its loader.
    fn loaders(&self) -> Result<impl ExactSizeIterator<Item = (PathBuf, Loader)>, Failure> {
        let paths = found_in(&self.packs, find_packs)?;
        Ok(paths.into_iter().map(|path| (path.clone(), self.with.apply(Loader::new(path)))))
    }
}

/// The flags of every command that takes a pack.
#[derive(Args)]
struct PackFlags {
    /// Load a mod, or a pack that is required; may be repeated
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// The language to use: the pack's own, or one in its translations folder
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
}

impl PackFlags {
    fn apply(&self, loader: Loader) -> Loader {
        let loader = self.mods.iter().fold(loader, Loader::with_mod);
        self.lang.iter().fold(loader, Loader::with_language)
    }
}

/// What is found in each of some paths, once each however it is spelt.
fn found_in<'a>(
    paths: &'a [PathBuf],
    find: fn(&'a Path) -> Result<Vec<PathBuf>, LoadError>,
) -> Result<Vec<PathBuf>, Failure> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        found.extend(find(path)?);
    }
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}
