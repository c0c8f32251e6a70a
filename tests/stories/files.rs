//! However an editor saves a story, it tells the same one. `tests/cli/files.rs` does the same for bytes and paths.

use plotwright::compile;

use crate::transcript::by_chance;
use crate::{cases, failed_tests};

/// Changes each line of a story.
fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

/// Changes what stands before the first text, tag or comment of each line that does not go on with a text.
fn each_start(text: &str, change: impl Fn(&str) -> String) -> String {
    let mut in_text = false;
    let line = |line: &str| {
        let end = if in_text { 0 } else { line.find(['"', '“', '#']).unwrap_or(line.len()) };
        in_text ^= line.replace("\\\"", "").matches('"').count() % 2 == 1;
        format!("{}{}\n", change(&line[..end]), &line[end..])
    };
    text.lines().map(line).collect()
}

fn tabbed(line: &str) -> String {
    let indent = line.len() - line.trim_start_matches(' ').len();
    "\t".repeat(indent / 2) + &"  ".repeat(indent % 2) + &line[indent..]
}

fn curled(line: &str) -> String {
    match line.split('"').collect::<Vec<_>>()[..] {
        [before, text, after] if !text.contains('“') && !before.contains('“') => {
            format!("{before}“{text}”{after}")
        }
        _ => line.into(),
    }
}

type Habit = fn(&str) -> String;

const HABITS: [(&str, Habit); 10] = [
    ("a byte-order mark", |text| format!("\u{feff}{}", text.trim_start())),
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("no last newline", |text| text.trim_end().into()),
    ("trailing spaces", |text| each_line(text, |line| format!("{line} \t "))),
    ("blank and comment lines", |text| {
        each_line(text, |line| format!("{line}\n   \n// \"(\n\t\t\t\t\t// >"))
    }),
    ("tabs", |text| if text.contains('\t') { text.into() } else { each_line(text, tabbed) }),
    ("no-break spaces", |text| each_start(text, |start| start.replace(' ', "\u{a0}"))),
    ("curly quotes", |text| each_line(text, curled)),
    ("capitals", |text| each_start(text, str::to_uppercase)),
    ("decomposed accents", |text| {
        text.replace('é', "e\u{301}").replace('ë', "e\u{308}").replace('ä', "a\u{308}")
    }),
];

#[test]
fn every_story_is_the_same_however_it_is_saved() {
    for (index, case) in cases("tests/language").into_iter().enumerate() {
        // Between them the stories have every construct many times over, so each needs only some of the habits.
        let text = case.compact();
        let clean = compile(&text).unwrap();
        for (habit, save) in HABITS.into_iter().skip(index % 3).step_by(3) {
            let about = format!("{habit}: {}", case.title);
            let saved = compile(&save(&text)).unwrap_or_else(|errors| panic!("{about}: {}", errors[0]));
            // An identifier that is printed keeps the letter case of its declaration.
            let fold = |line: String| if habit == "capitals" { line.to_uppercase() } else { line };
            let told = |story| by_chance(story, 1, 8, u32::MAX).into_iter().map(fold).collect::<Vec<_>>();
            assert_eq!(told(&saved), told(&clean), "{about}");
        }
    }
}

#[test]
fn the_published_cases_pass_with_every_habit_at_once() {
    for text in [include_str!("../cases/scenes.story"), include_str!("../cases/tickets.story")] {
        let habits = HABITS.iter().rev().filter(|(habit, _)| *habit != "capitals");
        let story = compile(&habits.fold(text.to_owned(), |text, (_, save)| save(&text))).unwrap();
        assert_ne!(story.tests().count(), 0);
        assert_eq!(failed_tests(&story), []);
    }
}

#[test]
fn a_column_counts_characters() {
    let errors = compile("\u{feff}plot zoe\u{308}\r\n\t\"é\u{a0}{花子}\"\r\n").unwrap_err();
    let place = errors[0].place.as_ref().unwrap();
    assert_eq!((place.line, place.column, &place.source[place.range.clone()]), (2, 6, "花子"));
}
