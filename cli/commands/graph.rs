//! `plotwright graph`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::OnePack;
use crate::graph::{self, Detail};
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{Output, json_line};
use crate::playing::Moment;

const EXAMPLES: &str = "\
Examples:
  plotwright graph my-story -o scenes.svg
  plotwright graph my-story --around car_lot --format mermaid
  plotwright graph my-story --kind social --turns 50 -o ties.svg";

/// Draw a pack's scenes, plans, social ties or places
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("json", |json| json.help("Write the nodes and edges as JSON").conflicts_with("format")))]
pub struct Graph {
    /// What to draw
    #[arg(long, value_enum, default_value_t = Kind::Scenes)]
    kind: Kind,
    /// How to write it [default: by the ending of the file, or else svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw only what is near this scene, action, entity or the like; may be repeated
    #[arg(long, value_name = "NAME")]
    around: Vec<String>,
    /// How many links away is near
    #[arg(long, value_name = "N", default_value_t = 2, requires = "around")]
    depth: u32,
    /// Draw each scene without its interactions
    #[arg(long)]
    closed: bool,
    #[command(flatten)]
    moment: Moment,
    #[command(flatten)]
    pack: OnePack,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// What can lead to what
    Scenes,
    /// The actions, the state that they need and change, and the goals that they serve
    Plans,
    /// Attitudes, networks and other ties between characters
    Social,
    /// The places, their exits, and who is in each
    Places,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Svg,
    Dot,
    Mermaid,
}

impl Graph {
    pub fn execute(self) -> Outcome {
        let story = self.pack.loader().load()?;
        let mut faulted = false;
        let mut play = |draw: fn(&mut plotwright::Session) -> graph::Picture| {
            let mut game = self.moment.reach(&story)?;
            faulted = game.faulted;
            Ok::<_, Failure>(draw(&mut game.session))
        };
        let mut picture = match self.kind {
            Kind::Scenes => graph::scenes(
                story.program(),
                if self.closed { Detail::Scenes } else { Detail::Interactions },
            ),
            Kind::Plans => graph::plans(story.program()),
            Kind::Social => play(graph::social)?,
            Kind::Places => play(graph::places)?,
        };
        if !self.around.is_empty() {
            picture = picture.around(&self.around, self.depth).map_err(Failure::Unable)?;
        }
        let ending = self.output.as_ref().and_then(|file| file.extension()?.to_str()).map(str::to_lowercase);
        let text = match (self.format, ending.as_deref()) {
            _ if self.moment.start.json => json_line(&picture)?,
            (Some(Format::Dot), _) | (None, Some("dot" | "gv")) => picture.dot(),
            (Some(Format::Mermaid), _) | (None, Some("mmd" | "mermaid")) => picture.mermaid(),
            (Some(Format::Svg), _) | (None, None | Some("svg")) => picture.svg(),
            (None, Some(other)) => {
                return Err(Failure::Unable(format!(
                    "a picture is not written as .{other}; end the file's name in .svg, .dot or .mmd, or give --format"
                )));
            }
        };
        match &self.output {
            Some(file) => plotwright::write_save(file, text.as_bytes())
                .map_err(|error| Failure::unwritable(file, &error))?,
            None => Output::new().raw(&text).flush()?,
        }
        Ok(Verdict::of(faulted))
    }
}
