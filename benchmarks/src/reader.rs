//! The host's side of a story: every engine hands its text to the same reader.

use std::hint::black_box;

use anyhow::{Result, ensure};

/// Copies text into a buffer, as a game would, and counts the lines.
#[derive(Default)]
pub struct Reader {
    text: String,
    lines: usize,
}

impl Reader {
    /// Takes a line of the story.
    pub fn line(&mut self, text: &str) {
        self.lines += 1;
        self.option(text);
    }

    /// Takes the label of an option, which does not count as a line.
    pub fn option(&mut self, label: &str) {
        self.text.push_str(label);
        self.text.push('\n');
    }

    /// How many lines have been taken in all.
    pub fn lines(&self) -> usize {
        self.lines
    }

    /// The lines and labels that have not been discarded.
    pub fn kept(&self) -> impl Iterator<Item = String> {
        self.text.lines().map(String::from)
    }

    /// Drops the text taken so far, in a way that the optimiser cannot see through.
    pub fn discard(&mut self) {
        black_box(&mut self.text).clear();
    }
}

/// An engine playing a story that never ends.
pub trait Teller {
    /// Plays a little further.
    fn tell(&mut self, reader: &mut Reader) -> Result<()>;

    /// The next `count` lines and labels, to be checked.
    fn sample(&mut self, count: usize) -> Result<Vec<String>> {
        let mut reader = Reader::default();
        while reader.lines < count {
            self.tell(&mut reader)?;
        }
        Ok(reader.kept().take(count).collect())
    }
}

/// Checks that two samples have lines of the same mean length, to within 3%.
pub fn ensure_alike(ours: &[String], peer: &[String]) -> Result<()> {
    let mean = |lines: &[String]| lines.iter().map(String::len).sum::<usize>() as f64 / lines.len() as f64;
    let (ours, peer) = (mean(ours), mean(peer));
    ensure!((ours / peer - 1.0).abs() < 0.03, "a line has {ours:.1} bytes here, but {peer:.1} in the peer");
    Ok(())
}
