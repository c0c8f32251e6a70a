//! `run`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::{CLOCK, Folder, ROAD, Ran, SHOP, saying};

#[test]
fn only_speech_and_narration_are_printed() {
    let ran = Folder::with("shop.story", SHOP).run("run shop.story --seed 1 --choose 2,1");
    assert_eq!(ran.stderr, "");
    assert_eq!(ran.fine(), "A bell rings.\nBob: Morning.\nBob: Good rope.\nAnn goes left with 6.\n");
}

#[test]
fn json_has_every_event_with_its_documented_fields() {
    let ran = Folder::with("shop.story", SHOP).run("run shop.story --seed 1 --choose 3,2 --json");
    let line = |turn, text| json!({"event": "line", "turn": turn, "speaker": null, "text": text, "tags": []});
    let bob = |text, tags: &[&str]| json!({"event": "line", "turn": 1, "speaker": "bob", "speaker_name": "Bob", "text": text, "tags": tags});
    let open = |text| json!({"text": text, "locked": null});
    let expected = [
        json!({"event": "scene", "turn": 1, "name": "shop", "cast": {"buyer": "ann", "seller": "bob"}}),
        line(1, "A bell rings."),
        json!({"event": "cue", "turn": 1, "name": "sound", "args": ["bell.ogg", 0.5]}),
        bob("Morning.", &["clip=morning.ogg"]),
        json!({"event": "menu", "turn": 1, "player": null, "options": [
            {"text": "Buy the lamp", "locked": "Too dear"},
            {"text": "Buy the rope", "locked": null, "tags": ["icon=coin"]},
            open("Leave"),
        ]}),
        bob("Mind the step.", &[]),
        json!({"event": "scene", "turn": 2, "name": "door", "cast": {"who": "ann"}}),
        json!({"event": "input", "turn": 2, "player": null, "text": "Your name?"}),
        json!({"event": "menu", "turn": 2, "player": null, "options": [open("Go left"), open("Go right")]}),
        line(2, "Ann goes right with 10."),
        json!({"event": "end", "turn": 2, "ending": "home"}),
    ];
    assert_eq!(ran.events(), expected);
}

#[test]
fn actions_are_events_and_numbers_are_exact() {
    let story = "thing axe\ncharacter jory\naction take(t: thing): > t.at = self\nplot main\n  \
                 jory does take(axe)\n  cue sum(8999999999999.999999, 0.1 + 0.2, -3, true, none)\n  end\n";
    let json = Folder::with("a.story", story).run("run a.story --seed 1 --json").fine();
    assert!(
        json.contains(r#"{"event":"action","turn":1,"name":"take","actor":"jory","args":["axe"]}"#),
        "{json}"
    );
    assert!(json.contains(r#""args":[8999999999999.999999,0.3,-3,true,null]"#), "{json}");
}

#[test]
fn a_fresh_seed_is_printed_and_gives_the_same_story_again() {
    let folder = Folder::with("road.story", ROAD);
    let first = folder.run("run road.story --turns 40");
    let seed: u64 = first.stderr.strip_prefix("seed ").unwrap().trim().parse().unwrap();
    let with_seed = |seed: u64| folder.run(&format!("run road.story --turns 40 --seed {seed}")).fine();
    assert_eq!(with_seed(seed), first.stdout);
    assert_ne!(with_seed(seed + 1), first.stdout);
}

#[test]
fn turns_and_menus_stop_the_run() {
    let folder = Folder::with("road.story", ROAD);
    folder
        .write("clock.story", CLOCK)
        .write("loop.story", "plot main\n  repeat\n    * \"Again\"\n      \"Round.\"\n");
    assert_eq!(folder.run("run clock.story --turns 3").fine(), "Tick 1.\nTick 2.\nTick 3.\n");
    assert_eq!(folder.run("run clock.story --turns 0").fine(), "");
    assert_eq!(folder.run("run loop.story --menus 2").fine(), "Round.\nRound.\n");
    assert_eq!(
        folder.run("run clock.story").ends(0, &["stopped after 1000 turns"]).stdout.lines().count(),
        1000
    );
    assert_eq!(folder.run("run loop.story").ends(0, &["after 10000 menus"]).stdout.lines().count(), 10_000);
}

#[test]
fn answers_are_numbers_words_or_text() {
    let folder = Folder::with("shop.story", SHOP);
    let last = |answers: &str| folder.run(&format!("run shop.story --choose {answers}")).fine();
    assert!(last("ROPE,Sam,right").ends_with("Sam goes right with 6.\n"));
    assert!(last("3,=42,1").ends_with("42 goes left with 10.\n"));
    folder.run("run shop.story --choose 2,1,2").ends(0, &["answers left over: 2"]);
}

#[test]
fn an_answer_that_does_not_fit_stops_the_run() {
    let folder = Folder::with("shop.story", SHOP);
    let ran = folder.run("run shop.story --choose 7").ends(2, &["there is no option 7", "turn 1"]);
    assert_eq!(ran.stdout, "A bell rings.\nBob: Morning.\n");
    folder.run("run shop.story --choose 0").ends(2, &["there is no option 0"]);
    folder.run("run shop.story --choose 1").ends(2, &["Too dear"]);
    folder.run("run shop.story --choose buy").ends(2, &["more than one option says `buy`"]);
}

#[test]
fn set_applies_after_set_up() {
    let folder =
        Folder::with("a.story", format!("connector n: number\non start\n  n = 1\n{}", saying("{n}")));
    assert_eq!(
        folder.run_with(&["run", "a.story", "--set", "n += 4", "--set", "n = n * 2"], "").fine(),
        "10\n"
    );
    folder.run_with(&["run", "a.story", "--set", "gold = 4"], "").ends(2, &["--set", "gold"]);
}

#[test]
fn quiet_prints_nothing_and_stats_end_standard_error() {
    let ran = Folder::with("road.story", ROAD).run("run road.story --turns 5 --quiet --stats");
    let stats: Value = serde_json::from_str(ran.stderr.lines().last().unwrap()).unwrap();
    let counts = ["turns", "scenes", "actions", "lines", "plans"].map(|key| stats[key].as_u64().unwrap());
    assert_eq!(counts, [5, 5, 0, 10, 0]);
    assert!(stats["compile_ms"].is_number() && stats["run_ms"].is_number());
    assert_eq!(ran.fine(), "");
}

#[test]
fn a_fault_is_shown_and_the_story_goes_on() {
    let story = "connector n: number\nplot a\n  n = 1 / n\nplot b\n  wait\n  \"Still here.\"\n  end\n";
    let folder = Folder::with("a.story", story);
    assert_eq!(folder.run("run a.story").ends(1, &["a.story:3:", "n = 1 / n"]).stdout, "Still here.\n");
    folder.run("run a.story --quiet").ends(1, &["a.story:3:"]);
    let fault = &folder.run("run a.story --json").ends(1, &[]).events()[0];
    assert_eq!((&fault["event"], &fault["diagnostic"]["line"]), (&json!("fault"), &json!(3)));
}

#[test]
fn terminal_escapes_stay_text() {
    let folder = Folder::with("a.story", saying("\x1b[2Jclear\u{9b}1m £5"));
    assert_eq!(folder.run("run a.story").fine(), "␛[2Jclear\u{fffd}1m £5\n");
    assert_eq!(folder.run("run a.story --json").events()[0]["text"], "\x1b[2Jclear\u{9b}1m £5");
    folder.write("b.story", "plot main\n  \"\x1b[2J\u{9b} {nobody}\"\n");
    let ran = folder.run("run b.story").ends(1, &["nobody"]);
    assert!(!ran.stderr.contains(['\x1b', '\u{9b}']), "{}", ran.stderr);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::with("clock.story", CLOCK);
    for args in [
        &["run", "--turns", "4000000000"][..],
        &["play", "--json"],
        &["run", "--turns", "30000", "--save", "s"],
    ] {
        let mut child = folder.command(args).args(["clock.story", "--seed", "1"]).spawn().unwrap();
        let _open_input = child.stdin.take();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(first.contains("Tick 1."));
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).ends(0, &[]).stderr, "");
    }
    assert_eq!(folder.run("run clock.story --load s --turns 1").fine(), "Tick 30001.\n");
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error() {
    let folder = Folder::with("a.story", saying("Hello."));
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = folder.command(&["run", "a.story"]).stdout(full).output().unwrap();
    Ran::from(output).ends(2, &["cannot write the output"]);
}

#[test]
fn a_speakers_name_starts_its_line_with_a_capital() {
    let folder =
        Folder::with("a.story", "character c \"the curate\"\nplot main\n  c \"One must hope.\"\n  end\n");
    assert_eq!(folder.run("run a.story").fine(), "The curate: One must hope.\n");
    assert!(folder.run("play a.story").fine().starts_with("The curate: One must hope.\n"));
}
