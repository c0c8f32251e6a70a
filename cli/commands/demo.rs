//! `plotwright demo`.

use clap::Args;
use include_dir::{Dir, include_dir};
use plotwright::Loader;

use super::PackFlags;
use crate::outcome::{Failure, Outcome};
use crate::playing::{self, Autoplay, Start};

static CONTENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");

const EXAMPLES: &str = "\
Examples:
  plotwright demo
  plotwright demo cadet --seed 7 > career.txt";

/// Play a pack that is built in; with no terminal, it plays by itself
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Demo {
    /// Which pack
    #[arg(default_value = "cadet")]
    name: String,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    with: PackFlags,
}

impl Demo {
    pub fn execute(self) -> Outcome {
        let Some((_, pack)) = demos().find(|(name, _)| name.eq_ignore_ascii_case(&self.name)) else {
            let names = demos().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
            return Err(Failure::Unable(format!("there is no demo called `{}`; try {names}", self.name)));
        };
        let (mut files, mut folders) = (Vec::new(), vec![pack]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let within = folder.files().map(|file| (file.path().strip_prefix(pack.path()), file.contents()));
            files.extend(within.filter_map(|(path, bytes)| Some((path.ok()?, bytes))));
        }
        let loader = self.with.apply(Loader::from_files(pack.path(), files));
        if playing::at_terminal() && !self.start.json {
            playing::play(loader, &self.start, None)
        } else {
            Autoplay::default().run(loader, &self.start)
        }
    }
}

/// Every pack in `content/` but `std`, which is no story.
fn demos() -> impl Iterator<Item = (&'static str, &'static Dir<'static>)> {
    CONTENT.dirs().filter_map(|pack| Some((pack.path().to_str()?, pack))).filter(|&(name, _)| name != "std")
}
