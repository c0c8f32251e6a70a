//! A compiler that has followed a story's edits gives just what a new one does.

use std::fmt::Write;
use std::sync::Arc;

use plotwright_dsl::base::Span;
use plotwright_dsl::editing::colours;
use plotwright_dsl::ir::{Op, Space, Symbol};
use plotwright_dsl::{Compiler, Pack, Program};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::pack;
use crate::trial::for_each_pack;

const EDITS: usize = 8;

#[test]
fn a_story_that_is_edited_compiles_as_it_would_afresh() {
    for_each_pack(|sample| {
        let (mut text, mut dice) = (sample.pack.text(), Xoshiro256PlusPlus::seed_from_u64(sample.pack.seed));
        let (mut compiler, mut valid) = (Compiler::new(), 0);
        same_as_afresh(&mut compiler, &sample.pack.packs(&[text.clone()]));
        for _ in 0..EDITS {
            let edited = edit(&text, &mut dice);
            // A mistake is undone before the next edit.
            if same_as_afresh(&mut compiler, &sample.pack.packs(std::slice::from_ref(&edited))) {
                (text, valid) = (edited, valid + 1);
            }
        }
        assert!(valid > 0, "every edit was a mistake");
    });
}

/// Each edit changes how a unit that is not edited has to be lowered, or whether it has a mistake.
#[test]
fn a_unit_follows_an_edit_to_anything_that_it_depends_on() {
    const STORY: &str = r#"
scale size: small, large
connector gold: 0..100 as size
connector motto: text
connector nerve(character): number
hidden nerve
define toll: 3
define greeting: "Hello"
kind guest is character
  nerve = 1
character ann
character crew * 2
place hall
  map "first.tmx"
place p1
on start
  gold = 1
on start
  gold = 2
scene a
  find early
  motto = "Plain"
  "First."
ticket b(n: number)
  wait
scene z
  offers early, late
  find late
  if gold is large & gold > toll & motto is "Mine" & count(c: character) > 1
    crew_2 "{greeting}"
  spawn new: guest
  run second()
  do b(1)
  shuffle
    signal done
    break
  interaction last after done
"#;
    let edits = [
        ("small, large", "small, large, huge"),
        ("0..100", "0..50"),
        ("toll: 3", "toll: 4"),
        ("toll: 3", "toll: gold"),
        ("toll: 3", "toll: 3\ndefine toll: 4"),
        ("\"Hello\"", "\"Hello, {ann}\""),
        ("  nerve = 1", "  believes ann.nerve is 1"),
        ("character ann", "character abe\ncharacter ann"),
        ("character ann", "character ann\nfact count("),
        ("crew * 2", "crew * 1"),
        ("on start\n  gold = 1\non start\n  gold = 2", "on start\n  gold = 2\non start\n  gold = 1"),
        ("find early", "find late"),
        ("\"Plain\"", "\"{ann}\""),
        ("\"First.\"", "\"First.\"\n  \"Second.\""),
        ("\"First.\"", "signal first"),
        ("\"First.\"", "run first()"),
        ("\"First.\"", "spawn first: guest"),
        ("ticket b(n: number)", "ticket b(n: text)"),
        ("ticket b(", "scene aa\nticket b("),
        ("ticket b(", "extend scene z\n  \"More.\"\nticket b("),
    ];
    let (pack, mut compiler) = (pack::Pack { seed: 0, marked: STORY.into() }, Compiler::new());
    assert_eq!(compiler.compile(&pack.packs(&[STORY.into()]), "random").err(), None);
    for (old, new) in edits {
        assert!(STORY.contains(old) && same_as_afresh(&mut compiler, &pack.packs(&[STORY.into()])), "{old}");
        same_as_afresh(&mut compiler, &pack.packs(&[STORY.replace(old, new)]));
    }
    // One mistake hides another until it is mended.
    let hidden = STORY.replace("do b(1)", "ann walks to \"nowhere\"\n  do lost");
    for first in ["scene lost(", "scene lost\nfact gold", "scene lost\n", ""] {
        assert!(!same_as_afresh(&mut compiler, &pack.packs(&[format!("{hidden}{first}")])));
    }
    let hidden = STORY.replace("do b(1)", "ann walks to \"nowhere\"");
    for first in ["do lost", "stop"] {
        assert!(!same_as_afresh(&mut compiler, &pack.packs(&[hidden.replace("find early", first)])));
    }
}

#[test]
fn only_the_unit_that_is_edited_is_lowered_again() {
    let story = "scene a\n  \"{turn}\"\nscene b\n  \"{turn}\"\n";
    let (pack, mut compiler) = (pack::Pack { seed: 0, marked: story.into() }, Compiler::new());
    let programs = [story.into(), story.replacen("\"\n", "\"\n  stop\n", 1)]
        .map(|text| compiler.compile(&pack.packs(&[text]), "random").unwrap());
    let shared = ["a", "b"].map(|name| {
        let [before, after] = programs.each_ref().map(|Program { schema, code, .. }| {
            let Some(Symbol::Unit(unit)) = schema.find(Space::Units, name) else { panic!("{name}") };
            let Op::Say(line) = &code.steps[code.units[unit].steps.start].op else { panic!("{name}") };
            line
        });
        Arc::ptr_eq(before, after)
    });
    assert_eq!(shared, [false, true]);
}

/// Takes out, repeats, moves or changes one line.
fn edit(text: &str, dice: &mut Xoshiro256PlusPlus) -> String {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let inner = Vec::from_iter((1..lines.len()).filter(|&at| lines[at].starts_with(' ')));
    let at = if dice.random_ratio(1, 6) {
        dice.random_range(1..lines.len())
    } else {
        *inner.choose(dice).unwrap()
    };
    match dice.random_range(0..5) {
        0 => _ = lines.remove(at),
        1 => lines.insert(at, lines[at].clone()),
        2 => lines.swap(at - 1, at),
        3 => lines[at] = lines[at].replacen(char::is_numeric, &dice.random_range(0..3).to_string(), 1),
        _ => lines[at].push_str(" // Edited."),
    }
    lines.join("\n") + "\n"
}

/// Compares the code or the errors, and what an editor is told of each name. Says whether the story compiles.
#[track_caller]
fn same_as_afresh(compiler: &mut Compiler, packs: &[Pack]) -> bool {
    let code = |compiler: &mut Compiler| compiler.compile(packs, "random").map(|program| shown(&program));
    let names = |compiler: &mut Compiler| {
        let file = &packs[1].files[0];
        format!("{:?}", colours(file, 0..file.text().len(), Some(&compiler.survey(packs))))
    };
    // The first survey of a compiler lowers every unit again, as it has no notes of them.
    let mut new = Compiler::new();
    let fresh = code(&mut new);
    match (code(compiler), &fresh) {
        (Ok(kept), Ok(fresh)) => {
            kept.split("Step").zip(fresh.split("Step")).for_each(|(a, b)| assert_eq!(a, b))
        }
        (kept, fresh) => assert_eq!(kept.as_ref().err(), fresh.as_ref().err()),
    }
    assert!(names(compiler) == names(&mut new), "the names differ");
    fresh.is_ok()
}

/// All of a program's code. Parts and symbols are numbered by what the compiler has read before, so they go by place and name.
fn shown(program: &Program) -> String {
    let mut code = format!("{:?} {:?} {}", program.code, program.scenes, program.fingerprint);
    let locals = program.code.units.iter().flat_map(|unit| &unit.locals);
    let mut names = locals.map(|local| program.schema.names.folded(local.name));
    code = renumbered(&code, "Sym(", |_| names.next().unwrap().into());
    renumbered(&code, "part: ", |part| {
        format!("{:?}", program.sources.position(Span { part, start: 0, end: 0 }))
    })
}

/// Puts something else in place of each number that follows a mark.
fn renumbered(text: &str, mark: &str, mut stand_in: impl FnMut(u32) -> String) -> String {
    let mut pieces = text.split(mark);
    let mut shown = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (number, rest) = piece.split_at(piece.find(|c: char| !c.is_ascii_digit()).unwrap());
        write!(shown, "{}{rest}", stand_in(number.parse().unwrap())).unwrap();
    }
    shown
}
