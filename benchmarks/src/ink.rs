//! ink, through `bladeink` and its compiler.

use anyhow::{Result, ensure};
use bladeink::story::Story;
use bladeink_compiler::{Compiler, CompilerOptions};
use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use crate::prose::{SEED, chance};
use crate::reader::{Reader, Teller};

/// A running ink story whose menus are answered at random.
pub struct Ink {
    story: Story,
    chance: SmallRng,
    /// Where the host sends the story, at random, whenever it stops.
    knots: Vec<String>,
}

impl Ink {
    /// Compiles a story and starts it.
    pub fn start(source: &str) -> Result<Self> {
        // No workload reads a visit count, and ink is faster without them.
        let options = CompilerOptions { count_all_visits: false, ..CompilerOptions::default() };
        let json = Compiler::with_options(options).compile(source)?;
        Ok(Self { story: Story::new_with_seed(&json, SEED as i32)?, chance: chance(), knots: Vec::new() })
    }

    /// Has the host jump to one of these knots, at random, whenever the story stops.
    pub fn drawing(self, knots: Vec<String>) -> Self {
        Self { knots, ..self }
    }
}

impl Teller for Ink {
    fn tell(&mut self, reader: &mut Reader) -> Result<()> {
        if self.story.can_continue() {
            let text = self.story.cont()?;
            // A knot that says nothing still gives an empty line.
            if !text.trim_end().is_empty() {
                reader.line(text.trim_end());
            }
            return Ok(());
        }
        if let Some(knot) = self.knots.choose(&mut self.chance) {
            return Ok(self.story.choose_path_string(knot, true, None)?);
        }
        let options = self.story.get_current_choice_infos();
        ensure!(!options.is_empty(), "the ink story ended");
        options.iter().for_each(|option| reader.option(&option.text));
        Ok(self.story.choose_choice_index(self.chance.gen_range(0..options.len()))?)
    }
}
