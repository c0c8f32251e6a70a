//! `plotwright run`.

use clap::Args;

use super::OnePack;
use crate::outcome::Outcome;
use crate::playing::{Autoplay, Start};

const EXAMPLES: &str = "\
Examples:
  plotwright run my-story --seed 7
  plotwright run my-story --choose 2,1,3 --set 'ann.bank = 0'
  plotwright run my-story --turns 50 --save day50.save
  plotwright run my-story --load day50.save --json";

/// Play a pack by itself and print the story
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    autoplay: Autoplay,
    #[command(flatten)]
    pack: OnePack,
}

impl Run {
    pub fn execute(self) -> Outcome {
        self.autoplay.run(self.pack.loader(), &self.start)
    }
}
