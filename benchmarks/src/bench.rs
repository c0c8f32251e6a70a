//! What a workload is given to run with, and how it is timed.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use cpu_time::ProcessTime;

use crate::reader::{Reader, Teller};

/// How long one run of a rate lasts, at least.
const RUN: Duration = Duration::from_millis(150);

/// The settings for one workload.
pub struct Bench {
    /// The folder for the workload's pack.
    pub pack: PathBuf,
    /// The folder of PDDL problems, if one was given.
    pub pddl: Option<PathBuf>,
    /// Whether the peer is left out.
    pub alone: bool,
    /// How many runs a median is taken from.
    pub runs: u32,
}

impl Bench {
    /// Writes the workload's pack, with one file for each story text.
    pub fn write_pack(&self, stories: &[String]) -> Result<()> {
        fs::create_dir_all(&self.pack)?;
        fs::write(self.pack.join("pack.yaml"), "name: benchmark\nversion: 1.0.0\n")?;
        for (number, story) in stories.iter().enumerate() {
            fs::write(self.story_path(number), story)?;
        }
        Ok(())
    }

    /// Where one of the pack's story texts is kept.
    pub fn story_path(&self, number: usize) -> PathBuf {
        self.pack.join(format!("part{number}.story"))
    }

    /// Sets the peer up, unless it is left out.
    pub fn peer<T>(&self, set_up: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        (!self.alone).then(set_up).transpose()
    }

    /// The median of each side's runs. The sides take turns, so that both meet the same load on the machine.
    pub fn medians(
        &self,
        mut ours: impl FnMut() -> Result<f64>,
        mut peer: Option<impl FnMut() -> Result<f64>>,
    ) -> Result<(f64, Option<f64>)> {
        let (mut our_runs, mut peer_runs) = (Vec::new(), Vec::new());
        for _ in 0..self.runs {
            our_runs.push(ours()?);
            if let Some(peer) = &mut peer {
                peer_runs.push(peer()?);
            }
        }
        Ok((middle(our_runs), peer.map(|_| middle(peer_runs))))
    }

    /// The median of the runs of a workload that has no peer.
    pub fn median(&self, mut run: impl FnMut() -> Result<f64>) -> Result<f64> {
        Ok(middle((0..self.runs).map(|_| run()).collect::<Result<_>>()?))
    }

    /// The median number of lines that each side tells in a second.
    pub fn rates(&self, ours: &mut impl Teller, peer: Option<impl Teller>) -> Result<(f64, Option<f64>)> {
        self.medians(|| rate(ours), peer.map(|mut peer| move || rate(&mut peer)))
    }
}

/// The work's result, and the seconds of processor time that it took on all threads.
pub fn time<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let start = ProcessTime::now();
    let result = work()?;
    Ok((result, start.elapsed().as_secs_f64()))
}

/// The lines told in a second, over one run.
pub fn rate(teller: &mut impl Teller) -> Result<f64> {
    let mut reader = Reader::default();
    let start = ProcessTime::now();
    // Reading the clock is a system call, so the batches grow with the count.
    while start.elapsed() < RUN {
        let goal = reader.lines() + reader.lines() / 4 + 1;
        while reader.lines() < goal {
            teller.tell(&mut reader)?;
            reader.discard();
        }
    }
    Ok(reader.lines() as f64 / start.elapsed().as_secs_f64())
}

fn middle(mut runs: Vec<f64>) -> f64 {
    runs.sort_by(f64::total_cmp);
    runs[runs.len() / 2]
}
