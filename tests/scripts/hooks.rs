//! Hooks, and what mods do to scripts.

use plotwright::Session;

use super::{go, passes, story_of, told};

const STORY: &str = r#"
connector gold: number
character ann "Ann"
thing pie "a pie"
on start
  "Set up."
plot main
  do meet(ann)
  ann does buy(pie)
  end "fed"
scene meet
  cast Hero: character
  "Met."
action buy(t: thing): > gold -= 1
  "Bought."
scene aside
  "Aside."
"#;

#[test]
fn each_hook_comes_at_its_moment() {
    let script = r#"
fn on_start() { narrate("start") }
fn on_turn(n) { narrate(`turn ${n}`) }
fn on_scene(name, cast) { narrate(`${name} with ${cast.Hero}`) }
fn on_action(name, actor, args) { narrate(`${actor} ${name} ${args[0]} ${get("gold")}`) }
fn on_end(ending) { narrate(`over: ${ending}`) }"#;
    let expected = [
        "Set up.",
        "start",
        "turn 1",
        "meet with Ann",
        "Met.",
        "turn 2",
        "Ann buy a pie -1",
        "Bought.",
        "over: fed",
        "END fed",
    ];
    assert_eq!(told(STORY, script), expected);
}

#[test]
fn hooks_play_scenes_without_losing_a_step() {
    let script = r#"
fn on_start() { play("aside") }
fn on_scene(name) { if name == "meet" { play("aside") } }
fn on_action() { play("aside") }"#;
    assert_eq!(told(STORY, script), ["Set up.", "Aside.", "Aside.", "Met.", "Aside.", "Bought.", "END fed"]);
    assert_eq!(
        told(STORY, "fn on_turn(n) { if n == 2 { end(\"early\") } }"),
        ["Set up.", "Met.", "END early"]
    );
}

#[test]
fn a_hook_alone_does_not_keep_a_story_going() {
    assert_eq!(
        told(
            "fact wet",
            "fn on_turn(n) { turn() }\nfn on_end(ending) { narrate(`${turn()} ${ending == ()}`) }"
        ),
        ["1 true"]
    );
}

#[test]
fn a_hook_that_fails_is_undone_alone_and_reported_once() {
    let script = "fn on_turn() { narrate(\"lost\"); set(\"gold\", 50); play(\"aside\"); throw \"no\" }\nfn on_scene() { [][0] }\nfn on_end() { narrate(get(\"gold\")) }";
    let told = told(STORY, script);
    assert_eq!(told[..2], ["Set up.", "main.rhai:1:65: fault: no"]);
    assert!(
        told[2].starts_with("main.rhai:2:") && told[2].ends_with("< main.story:13 < main.story:8"),
        "{told:?}"
    );
    assert_eq!(told[3..], ["Met.", "Bought.", "-1", "END fed"]);
}

#[test]
fn nothing_can_be_played_at_the_end() {
    let told = told(STORY, "fn on_end() { play(\"aside\") }");
    assert!(told[3].contains("the story is ending") && told[4] == "END fed", "{told:?}");
}

#[test]
fn a_mod_replaces_functions_and_adds_hooks() {
    let story = story_of(&[
        &[
            ("main.story", "script price: number\non start\n  run greet\n  run stay\n  \"{price}\""),
            (
                "a.rhai",
                "fn greet() { narrate(\"base\") } fn stay() { greet() } fn price() { 1 } fn on_start() { narrate(\"a\") }",
            ),
            ("b.rhai", "fn on_start() { narrate(\"b\") }"),
        ],
        &[(
            "a.rhai",
            "fn GREET() { narrate(\"mod\") } fn stay(other) { } fn price() { 2 } fn on_start() { narrate(\"c\") }",
        )],
    ]);
    assert_eq!(go(&mut Session::new(&story, 1)), ["mod", "base", "2", "a", "b", "c"]);
}

#[test]
fn hooks_run_once_through_saves() {
    let text = "connector calls: number\nscene ask\n  * \"A\"\n  * \"B\"\ntest \"counts\"\n  runs 3\n  advance 3\n  expect calls is 431 & times(ask) is 4";
    let script = r#"
fn add(n) { set("calls", get("calls") + n) }
fn on_start() { add(1); play("ask") }
fn on_turn() { add(10); play("ask") }
fn on_scene() { add(100) }"#;
    passes(text, script);
}
