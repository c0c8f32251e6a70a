//! `plotwright fmt`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use plotwright::{Written, story_files, write_whole};

use super::found_in;
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{self, BAD, GOOD, Output, counted};

const EXAMPLES: &str = "\
Examples:
  plotwright fmt my-story
  plotwright fmt --check content mods
  plotwright fmt - < draft.story";

/// Put story files in the one layout
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Fmt {
    /// Change nothing, and fail if anything would change
    #[arg(long)]
    check: bool,
    /// Packs' folders, .story files, or folders of those; `-` is standard input
    #[arg(default_value = ".", value_name = "PACK")]
    paths: Vec<PathBuf>,
}

impl Fmt {
    pub fn execute(self) -> Outcome {
        if self.paths == [Path::new("-")] {
            return self.filter();
        }
        let files = found_in(&self.paths, story_files)?;
        let (mut out, mut changed, mut unread) = (Output::new(), 0, 0);
        for path in &files {
            match self.file(path) {
                Ok(None) => {}
                Ok(Some(line)) => {
                    changed += 1;
                    out.text(&self.report(path, line)).raw("\n").flush()?;
                }
                Err(Failure::Content(mistakes)) => {
                    unread += 1;
                    output::diagnose(&mistakes);
                }
                Err(other) => return Err(other),
            }
        }
        let done = if self.check { "not in layout" } else { "changed" };
        let mut summary = format!("checked {}: {changed} {done}", counted(files.len(), "file"));
        if unread > 0 {
            summary += &format!(", {unread} with mistakes and left alone");
        }
        let fails = unread > 0 || self.check && changed > 0;
        out.styled(if fails { BAD } else { GOOD }, &summary).raw("\n").flush()?;
        Ok(Verdict::of(fails))
    }

    /// Formats one file, and gives the first line that was out of layout.
    fn file(&self, path: &Path) -> Result<Option<usize>, Failure> {
        let written = Written::open(path)?;
        let (text, line) = formatted(&written)?;
        if line.is_some() && !self.check {
            write_whole(path, text.as_bytes()).map_err(|error| Failure::unwritable(path, &error))?;
        }
        Ok(line)
    }

    /// Formats standard input.
    fn filter(&self) -> Outcome {
        let name = Path::new("<stdin>");
        let (text, line) = formatted(&Written::read(io::stdin(), name)?)?;
        let mut out = Output::new();
        match line {
            _ if !self.check => _ = out.raw(&text),
            Some(line) => _ = out.text(&self.report(name, line)).raw("\n"),
            None => {}
        }
        out.flush()?;
        Ok(Verdict::of(self.check && line.is_some()))
    }

    fn report(&self, path: &Path, line: usize) -> String {
        match self.check {
            true => format!("{}:{line}: not in layout", path.display()),
            false => format!("formatted {}", path.display()),
        }
    }
}

/// A file's new text, with its own line ends and byte-order mark, and the first line that differs.
fn formatted(written: &Written) -> Result<(String, Option<usize>), Failure> {
    let (old, new) = (written.file.text(), plotwright_dsl::format(&written.file).map_err(Failure::Content)?);
    let same = old.split_inclusive('\n').zip(new.split_inclusive('\n')).take_while(|(a, b)| a == b).count();
    let mark = if written.has_mark { "\u{feff}" } else { "" };
    let line_end = if written.text.split('\n').next().is_some_and(|first| first.ends_with('\r')) {
        "\r\n"
    } else {
        "\n"
    };
    Ok((mark.to_owned() + &new.replace('\n', line_end), (old != new).then_some(same + 1)))
}
