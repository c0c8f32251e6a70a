//! `plotwright play`.

use clap::Args;
use plotwright::WatchMode;

use super::OnePack;
use crate::outcome::Outcome;
use crate::playing::{self, Start};

const EXAMPLES: &str = r#"Examples:
  plotwright play my-story
  plotwright play my-story --mod mods/winter --load evening.save
  echo '{"choose":1}' | plotwright play my-story --json --seed 7

Type `help` at the prompt for the designer's commands."#;

/// Play with a person or a program, reloading as files change
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    #[command(flatten)]
    start: Start,
    /// Look for changed files five times a second, for file systems without events
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    pack: OnePack,
}

impl Play {
    pub fn execute(self) -> Outcome {
        let mode = if self.poll { WatchMode::Poll } else { WatchMode::Events };
        playing::play(self.pack.loader(), &self.start, Some(mode))
    }
}
