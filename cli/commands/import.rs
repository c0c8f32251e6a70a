//! `plotwright import`.

use std::path::PathBuf;

use clap::Args;
use plotwright::read_source;

use super::new::{pack_name, quoted, write_files};
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::Output;
use crate::pddl;

const EXAMPLES: &str = "\
Example:
  plotwright import domain.pddl problem.pddl -o blocks && plotwright plan blocks";

/// Write a pack from a PDDL domain and problem
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Import {
    /// The domain and the problem, in either order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The pack's folder, which also gives it its name. No file in it is ever written over
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Import {
    pub fn execute(self) -> Outcome {
        let sources = self.files.iter().map(|path| read_source(path)).collect::<Result<Vec<_>, _>>()?;
        let stories = pddl::import(&sources).map_err(|mistake| Failure::Content(vec![*mistake]))?;
        let manifest = format!("name: {}\nversion: 0.1.0\n", pack_name(&self.output));
        let files = [("pack.yaml", manifest.as_str())]
            .into_iter()
            .chain(stories.iter().map(|(name, text)| (*name, text.as_str())));
        let mut out = Output::new();
        write_files(&self.output, files, &mut out)?;
        out.text(&format!("\nFind the cheapest plan:\n  plotwright plan {}\n", quoted(&self.output)))
            .flush()?;
        Ok(Verdict::Fine)
    }
}
