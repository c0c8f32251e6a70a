//! Cuts files into top-level declarations, and keeps the tree of each for as long as its text is unchanged.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::layout;
use super::scan::next_line;
use super::tree::Line;
use crate::base::{Names, Problem, Sources, stable_hash};

/// One top-level declaration.
#[derive(Default)]
pub struct Part {
    pub lines: Vec<Line>,
    pub problems: Vec<Problem>,
    /// A stable hash of its text.
    pub hash: u64,
}

/// The parts of the last sources read. Spans name a part by its place here.
#[derive(Default)]
pub struct Parts {
    parts: Vec<Part>,
    /// The parts in load order.
    order: Vec<u32>,
    free: Vec<u32>,
}

impl Parts {
    /// Brings the parts up to date with these sources, and tells the sources where each lies.
    pub fn read(&mut self, sources: &mut Sources, names: &mut Names) {
        let mut unclaimed = FxHashMap::<u64, SmallVec<[u32; 2]>>::default();
        unclaimed.reserve(self.order.len());
        for id in self.order.drain(..) {
            match &self.parts[id as usize] {
                part if part.problems.is_empty() => unclaimed.entry(part.hash).or_default().push(id),
                // An unclosed bracket's error depends on the text after its part.
                _ => self.free.push(id),
            }
        }
        let mut found = Vec::new();
        for (pack_index, pack) in sources.packs.iter().enumerate() {
            for (file_index, file) in pack.files.iter().enumerate().filter(|(_, file)| !file.is_script()) {
                let mut offset = 0;
                while offset < file.text().len() {
                    let rest = &file.text()[offset..];
                    let likely = likely_length(rest);
                    let kept = unclaimed.get_mut(&stable_hash(&rest[..likely])).and_then(SmallVec::pop);
                    let (id, length) = kept.map_or_else(|| self.parse(rest, names), |id| (id, likely));
                    found.push((id, pack_index, file_index, offset));
                    offset += length;
                }
            }
        }
        for id in unclaimed.into_values().flatten() {
            self.parts[id as usize] = Part::default();
            self.free.push(id);
        }
        for (id, pack, file, offset) in found {
            self.order.push(id);
            sources.locate(id, pack, file, offset);
        }
    }

    /// The parts in load order.
    pub fn iter(&self) -> impl Iterator<Item = &Part> {
        self.order.iter().map(|&id| &self.parts[id as usize])
    }

    fn parse(&mut self, source: &str, names: &mut Names) -> (u32, usize) {
        let id = self.free.pop().unwrap_or_else(|| {
            self.parts.push(Part::default());
            self.parts.len() as u32 - 1
        });
        let (lines, problems, length) = layout::declaration(source, id, names);
        self.parts[id as usize] = Part { lines, problems, hash: stable_hash(&source[..length]) };
        (id, length)
    }
}

/// How long the first declaration is, unless a line of it goes on at the margin.
fn likely_length(source: &str) -> usize {
    let Some((_, first)) = next_line(source, 0) else { return source.len() };
    let starts = memchr::memchr_iter(b'\n', &source.as_bytes()[first..]).map(|at| first + at + 1);
    let mut at_margin =
        starts.filter(|&at| !matches!(source.as_bytes().get(at), Some(b' ' | b'\t' | b'\n' | b'/' | b'>')));
    at_margin.find(|&at| next_line(source, at) == Some((0, at))).unwrap_or(source.len())
}
