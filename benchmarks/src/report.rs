//! The table of results.

use std::fmt;

/// The head of the table.
pub const HEADER: &str = "| Workload | Plotwright | Peer | Its figure | Ratio | Target | Met |\n\
                          | --- | ---: | --- | ---: | ---: | ---: | --- |";

/// One line of the table.
pub struct Row {
    /// What was measured.
    pub title: String,
    /// What the figures count.
    pub unit: Unit,
    /// Plotwright's figure.
    pub ours: f64,
    /// The peer's name and figure, if one ran.
    pub peer: Option<(&'static str, f64)>,
    /// What Plotwright aims for.
    pub target: Option<Target>,
}

/// What a figure counts.
#[derive(Clone, Copy)]
pub enum Unit {
    /// So many of these in a second.
    PerSecond(&'static str),
    /// Seconds.
    Seconds,
    /// Bytes.
    Bytes,
}

/// What Plotwright aims for.
#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times as fast as the peer.
    Times(f64),
    /// At most this many seconds or bytes.
    Within(f64),
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ratio = self.peer.map(|(_, peer)| match self.unit {
            Unit::PerSecond(_) => self.ours / peer,
            Unit::Seconds | Unit::Bytes => peer / self.ours,
        });
        let (target, met) = match self.target {
            Some(Target::Times(times)) => (format!("{times}x"), ratio.map(|ratio| ratio >= times)),
            Some(Target::Within(limit)) => (self.unit.show(limit), Some(self.ours <= limit)),
            None => (String::new(), None),
        };
        let cells: [&str; 7] = [
            &self.title,
            &self.unit.show(self.ours),
            self.peer.map_or("", |(name, _)| name),
            &self.peer.map(|(_, figure)| self.unit.show(figure)).unwrap_or_default(),
            &ratio.map(|ratio| format!("{}x", rounded(ratio))).unwrap_or_default(),
            &target,
            met.map_or("", |met| if met { "yes" } else { "no" }),
        ];
        write!(f, "| {} |", cells.join(" | "))
    }
}

impl Unit {
    fn show(self, figure: f64) -> String {
        match self {
            Unit::PerSecond(what) if figure >= 1e6 => format!("{} M {what}/s", rounded(figure / 1e6)),
            Unit::PerSecond(what) if figure >= 1e3 => format!("{} k {what}/s", rounded(figure / 1e3)),
            Unit::PerSecond(what) => format!("{} {what}/s", rounded(figure)),
            Unit::Bytes => format!("{} kB", rounded(figure / 1e3)),
            Unit::Seconds if figure >= 1.0 => format!("{} s", rounded(figure)),
            Unit::Seconds if figure >= 1e-3 => format!("{} ms", rounded(figure * 1e3)),
            Unit::Seconds => format!("{} µs", rounded(figure * 1e6)),
        }
    }
}

/// A figure to three digits.
fn rounded(figure: f64) -> String {
    let places = usize::from(figure < 100.0) + usize::from(figure < 10.0);
    format!("{figure:.places$}")
}
