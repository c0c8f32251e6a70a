//! The players' missions, in words.

use plotwright::{JournalEntry, MissionState};

use super::standing::Row;

/// Every mission with its stages so far, for a player who asks.
pub fn in_full(entries: &[JournalEntry]) -> Vec<Row> {
    let mut rows = Vec::new();
    for entry in entries {
        rows.push((heading(entry, entries), entry.title.clone()));
        for stage in &entry.stages {
            rows.push((if stage.done { "  [x] " } else { "  [ ] " }.into(), stage.text.clone()));
        }
    }
    rows
}

/// One row for each mission that is new, has closed or has reached another stage.
pub fn news(entries: &[JournalEntry], before: &[JournalEntry]) -> Vec<Row> {
    // Text is not compared, as it may be worded afresh each time.
    let is_same = |a: &JournalEntry, b: &JournalEntry| {
        (&a.who, &a.name, &a.args, a.state, a.stages.len())
            == (&b.who, &b.name, &b.args, b.state, b.stages.len())
    };
    let row = |entry: &JournalEntry| {
        let next = entry.stages.last().filter(|stage| entry.state == MissionState::Open && !stage.done);
        (heading(entry, entries), next.map_or(&entry.title, |stage| &stage.text).clone())
    };
    entries.iter().filter(|entry| !before.iter().any(|old| is_same(entry, old))).map(row).collect()
}

/// It says whose a mission is only where several characters have any.
fn heading(entry: &JournalEntry, all: &[JournalEntry]) -> String {
    let state = match entry.state {
        MissionState::Open => "Mission",
        MissionState::Achieved => "Mission achieved",
        MissionState::Failed => "Mission failed",
    };
    let shared = all.first().zip(all.last()).is_some_and(|(first, last)| first.who != last.who);
    if shared { format!("{state} ({}): ", entry.who) } else { format!("{state}: ") }
}
