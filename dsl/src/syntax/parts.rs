//! Cuts files into top-level declarations, and keeps the tree of each for as long as its text is unchanged.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::layout;
use super::scan::next_line;
use super::size::Size;
use super::tree::Line;
use crate::base::{Names, Problem, Sources, stable_hash};

/// One top-level declaration.
#[derive(Default)]
pub struct Part {
    pub lines: Vec<Line>,
    pub problems: Vec<Problem>,
    /// A stable hash of its text.
    pub hash: u64,
    size: Size,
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
        let (mut found, mut size) = (Vec::new(), Size::default());
        'packs: for (pack_index, pack) in sources.packs.iter().enumerate() {
            for (file_index, file) in pack.files.iter().enumerate().filter(|(_, file)| !file.is_script()) {
                let mut offset = 0;
                while offset < file.text().len() {
                    let rest = &file.text()[offset..];
                    let likely = likely_length(rest);
                    // One that passes a limit is read again, to find the line at which it does.
                    let fits = |id: &u32| (size + self.parts[*id as usize].size).excess().is_none();
                    let kept = unclaimed.get_mut(&stable_hash(&rest[..likely]));
                    let kept = kept.filter(|ids| ids.last().is_some_and(fits)).and_then(SmallVec::pop);
                    let (id, length) = kept.map_or_else(|| self.parse(rest, size, names), |id| (id, likely));
                    size = size + self.parts[id as usize].size;
                    if size.excess().is_some() {
                        // Nothing but `std` is checked, as the rest is not whole.
                        let own = found.extract_if(.., |&mut (_, pack, _, _)| pack > 0);
                        unclaimed.entry(0).or_default().extend(own.map(|(id, ..)| id));
                        found.push((id, pack_index, file_index, offset));
                        break 'packs;
                    }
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

    /// The hash of a part's text, if its tree follows from that alone.
    pub fn hash(&self, id: u32) -> Option<u64> {
        self.parts.get(id as usize).filter(|part| part.problems.is_empty()).map(|part| part.hash)
    }

    /// Whether this is a part's own line, and not a copy that a mod or a translation has changed.
    pub fn holds(&self, line: &Line) -> bool {
        let own = self.parts.get(line.span.part as usize).and_then(|part| part.lines.first());
        own.is_some_and(|own| std::ptr::eq(own, line))
    }

    fn parse(&mut self, source: &str, before: Size, names: &mut Names) -> (u32, usize) {
        let id = self.free.pop().unwrap_or_else(|| {
            self.parts.push(Part::default());
            self.parts.len() as u32 - 1
        });
        let mut size = before;
        let (lines, problems, length) = layout::declaration(&mut size, source, id, names);
        self.parts[id as usize] =
            Part { lines, problems, hash: stable_hash(&source[..length]), size: size - before };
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Pack, SourceFile, limits};

    #[test]
    fn reading_stops_at_the_line_that_passes_a_limit() {
        let source = "plot a\n  f(1, \"one\")\n  stop\nfact b, c\n";
        let none = Size::default();
        for (size, line, what) in [
            (
                Size { terms: limits::TERMS - 3, ..none },
                "f(1, \"one\")",
                "3000000 names, numbers and other terms",
            ),
            (Size { lines: limits::LINES - 2, ..none }, "stop", "1000000 lines"),
            (Size { declarations: limits::DECLARATIONS, ..none }, "plot a", "250000 declarations"),
        ] {
            let mut parts = Parts::default();
            let (id, length) = parts.parse(source, size, &mut Names::default());
            let Part { lines, problems, .. } = &parts.parts[id as usize];
            let [Problem { span, message, .. }] = &problems[..] else { panic!("{problems:?}") };
            assert_eq!(*message, format!("this takes the story past the limit of {what}"));
            assert_eq!(
                (&source[span.start as usize..span.end as usize], lines.len(), length),
                (line, 0, source.len())
            );
        }
    }

    #[test]
    fn ties_have_a_limit_of_their_own() {
        let problems = |ties| {
            let size = Size { ties, terms: limits::TERMS - 2, ..Size::default() };
            let mut parts = Parts::default();
            let (id, _) = parts.parse("network kin\n  a: b 1, c 0.5, d 0.2\n", size, &mut Names::default());
            parts.parts[id as usize].problems.iter().map(|it| it.message.clone()).collect::<Vec<_>>()
        };
        assert_eq!(problems(limits::TIES - 3), [""; 0]);
        assert_eq!(problems(limits::TIES - 2), ["this takes the story past the limit of 3500000 ties"]);
    }

    #[test]
    fn a_part_that_was_kept_counts_and_a_story_that_shrinks_is_read_again() {
        let names: Vec<_> = (0..400).map(|number| format!("f{number}")).collect();
        let large = |name: &str| format!("fact {}({name}{})\n", names.join(", "), ", a".repeat(4000));
        let (mut parts, mut names) = (Parts::default(), Names::default());
        let mut problems = |text: &str| {
            let own = Pack { files: vec![SourceFile::new("a", "a.story", text)], ..Pack::default() };
            let mut sources = Sources::new(vec![Pack::default(), own]);
            parts.read(&mut sources, &mut names);
            let problems = parts.iter().flat_map(|part| &part.problems);
            problems.map(|problem| sources.place(problem.span).unwrap().line).collect::<Vec<_>>()
        };
        assert_eq!(problems(&large("a")), [0; 0]);
        assert_eq!(problems(&(large("b") + &large("a"))), [2]);
        assert_eq!(problems(&large("b")), [0; 0]);
    }
}
