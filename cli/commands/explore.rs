//! `plotwright explore`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::Args;
use plotwright::{Condition, Story, write_save};

use super::PackFlags;
use crate::explore::{self, Crew, Limits, Report, Setup, Shard};
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{self, Output};
use crate::playing::{DEFAULT_MENUS, DEFAULT_TURNS};

const DEFAULT_RUNS: u64 = 1000;
const DEFAULT_RUNS_TO_REACH: u64 = 20_000;

const EXAMPLES: &str = "\
Examples:
  plotwright explore my-story --runs 100000 --html report.html
  plotwright explore my-story --reach 'times(vault) > 0 & ann.bank > 500'
  plotwright explore my-story --runs 1000000 --shard 2/8 --json > part2.json
  plotwright explore --merge part*.json";

/// Play thousands of times, and report what happened and what never did
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Explore {
    /// A pack's folder, or one .story file
    #[arg(required_unless_present = "merge")]
    pack: Option<PathBuf>,
    /// How many times to play [default: 1000, or with --reach at most 20000]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
    /// Stop each run after this many turns
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TURNS)]
    turns: u32,
    /// Stop each run after this many menus and inputs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MENUS)]
    menus: u64,
    /// The first run's seed; the others follow it
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Steer the choices until this condition holds, and print a short run that gets there
    #[arg(long, value_name = "CONDITION", conflicts_with = "shard", allow_hyphen_values = true)]
    reach: Option<String>,
    /// Play only this part of the runs
    #[arg(long, value_name = "2/8")]
    shard: Option<Shard>,
    /// Play nothing, but add up these reports that --shard and --json wrote
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["runs", "turns", "menus", "seed", "reach", "shard"])]
    merge: Vec<PathBuf>,
    /// List every count, and not only the rarest
    #[arg(long)]
    all: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report as one page, with charts and the scene graph
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    with: PackFlags,
}

impl Explore {
    pub fn execute(self) -> Outcome {
        let story = self.pack.as_ref().map(|pack| self.with.apply(plotwright::Loader::new(pack)).load());
        let story = story.transpose()?;
        let report = match &story {
            Some(story) if self.merge.is_empty() => self.play(story)?,
            story => explore::merge(&self.merge, story.as_ref())?,
        };
        let mut out = Output::new();
        if self.json {
            out.raw(&output::json_line(&report)?);
        } else {
            explore::summarise(&report, self.all, &mut out);
        }
        out.flush()?;
        if let Some(missing) = report.setup.missing_shards().filter(|_| !self.merge.is_empty()) {
            output::remark(format_args!("note: this is not the whole: {missing}"));
        }
        if let Some(file) = &self.html {
            write_save(file, explore::page(&report, story.as_ref()).as_bytes())
                .map_err(|error| Failure::unwritable(file, &error))?;
        }
        let unreached = report.setup.reach.is_some() && report.reached.is_none();
        Ok(Verdict::of(unreached || !report.failures.is_empty()))
    }

    fn play(&self, story: &Story) -> Result<Report, Failure> {
        let default = if self.reach.is_some() { DEFAULT_RUNS_TO_REACH } else { DEFAULT_RUNS };
        let runs = self.runs.map_or(default, NonZeroU64::get);
        if self.seed.checked_add(runs - 1).is_none() {
            return Err(Failure::Unable(format!("there are not {runs} seeds from {} on", self.seed)));
        }
        let setup = Setup {
            seed: self.seed,
            runs,
            limits: Limits { turns: self.turns, menus: self.menus },
            reach: self.reach.clone(),
            shards: self.shard.and_then(Shard::into_shards),
            language: self.with.lang.clone(),
            arguments: self.arguments(),
            ..Setup::of(story)
        };
        let condition = self.reach.as_deref().map(|text| condition(story, text)).transpose()?;
        let crew = Crew::new(story, &setup, self.jobs)?;
        Ok(match condition {
            Some(condition) => explore::reach(crew, &condition),
            None => crew.survey(),
        })
    }

    /// What names the same story to `run`.
    fn arguments(&self) -> Vec<String> {
        let path = |path: &PathBuf| match path.display().to_string() {
            shown if shown.starts_with('-') => format!("./{shown}"),
            shown => shown,
        };
        let mods = self.with.mods.iter().flat_map(|dir| ["--mod".into(), path(dir)]);
        let language = self.with.lang.iter().flat_map(|code| ["--lang".into(), code.clone()]);
        self.pack.iter().map(path).chain(mods).chain(language).collect()
    }
}

fn condition(story: &Story, text: &str) -> Result<Condition, Failure> {
    story.condition(text).map_err(|error| Failure::of_flag("--reach cannot be judged", error))
}
