//! `play`, with its input and output piped.

use serde_json::{Value, json};

use crate::support::{CLOCK, Folder, Ran, SHOP};

fn piped(story: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::with("a.story", story).run_with(&["play", "a.story", "--json", "--seed", "1"], input)
}

fn typed(story: &str, input: &str) -> Ran {
    Folder::with("a.story", story).run_with(&["play", "a.story", "--seed", "1"], input)
}

/// One field of each event of a kind.
fn fields(ran: &Ran, kind: &str, field: &str) -> Vec<Value> {
    ran.events().iter().filter(|event| event["event"] == kind).map(|event| event[field].clone()).collect()
}

#[test]
fn piped_commands_are_handled_in_order_and_after_the_end() {
    let commands = r#"{"eval":"gold"}
        {"choose":2}
        {"eval":"gold"}
        {"save":"s"}
        {"input":"Sam"}
        {"choose":1}
        {"eval":"ann.name"}
        {"choose":1}
        {"undo":1}
        {"choose":2}
        {"load":"s"}
        {"eval":"ann.name"}"#;
    let ran = piped(SHOP, commands).ends(0, &[]);
    let kinds: Vec<_> =
        ran.events().iter().map(|event| event["event"].as_str().unwrap().to_owned()).collect();
    let expected = "scene line cue line menu value line scene input value saved menu line end value error \
                    menu line end loaded input value";
    assert_eq!(kinds.join(" "), expected);
    assert_eq!(fields(&ran, "value", "value"), [json!(10), json!(6), json!("Sam"), json!("Ann")]);
    assert_eq!(fields(&ran, "line", "text")[3..], ["Sam goes left with 6.", "Sam goes right with 6."]);
    assert_eq!(fields(&ran, "error", "message"), ["the story has ended"]);
}

#[test]
fn a_spawned_entity_is_named_as_it_is_printed() {
    let story = "kind wasp is thing\nconnector pest: wasp\nplace hall\ncharacter ann\n  player\n\
                 plot main\n  spawn w: wasp\n  pest = w\n  * \"Wait\"\n  * \"Go\"\n  wait\n";
    let commands = r#"{"choose":1}
        {"eval":"pest"}
        {"set":"wasp#1.at = hall"}
        {"eval":"wasp#1.at"}"#;
    assert_eq!(fields(&piped(story, commands).ends(0, &[]), "value", "value"), ["wasp#1", "hall"]);
}

#[test]
fn each_reply_comes_without_waiting_for_more_input() {
    let folder = Folder::with("a.story", SHOP);
    let mut player = folder.play(&["a.story"]);
    assert_eq!(player.until("menu")["options"][0]["locked"], "Too dear");
    assert_eq!(player.send(json!({"set": "gold = 60"})).next()["options"][0]["locked"], Value::Null);
    assert_eq!(player.send(json!({"choose": 1})).until("input")["text"], "Your name?");
    assert_eq!(player.eval("gold"), 10);
    assert_eq!(player.finish(), Some(0));
}

#[test]
fn replay_plays_the_scene_again_with_the_same_answers() {
    let ran = piped(SHOP, "{\"choose\":3}\n{\"input\":\"Sam\"}\n{\"replay\":true}\n{\"choose\":1}\n");
    assert_eq!(fields(&ran, "scene", "name"), ["shop", "door", "door"]);
    assert_eq!(fields(&ran, "line", "text").last().unwrap(), "Sam goes left with 10.");
}

#[test]
fn a_bad_command_gets_one_error_and_changes_nothing() {
    let long = "x".repeat(3 << 20);
    let bad: [(&[u8], &str); 15] = [
        (br#"{"choose":7}"#, "there is no option 7"),
        (br#"{"choose":0}"#, "there is no option 0"),
        (br#"{"choose":1}"#, "Too dear"),
        (br#"{"choose":-1}"#, r#"{"choose":1}"#),
        (br#"{"choose":"2"}"#, r#"{"choose":1}"#),
        (br#"{"choose":2,"undo":1}"#, "exactly one key"),
        (br#"{"replay":false}"#, r#"{"replay":true}"#),
        (br#"{"dance":1}"#, "no command `dance`"),
        (br#"{"input":"Sam"}"#, "not waiting for text"),
        (br#"{"eval":"glod"}"#, "glod"),
        (br#"{"set":"gold = ann"}"#, "number"),
        (br#"{"undo":9}"#, "no answer to undo"),
        (b"2", "not a JSON object"),
        (b"caf\xe9", "not UTF-8"),
        (long.as_bytes(), "longer than"),
    ];
    let mut input = b"\xef\xbb\xbf\r\n".to_vec();
    input.extend(bad.iter().flat_map(|(line, _)| [line, &b"\r\n"[..]].concat()));
    input.extend(b"{\"choose\":2}\n{\"eval\":\"gold\"}");
    let ran = piped(SHOP, input).ends(0, &[]);
    let errors = fields(&ran, "error", "message");
    assert_eq!(errors.len(), bad.len(), "{errors:?}");
    for (error, (_, words)) in errors.iter().zip(bad) {
        assert!(error.as_str().unwrap().contains(words), "no `{words}` in {error}");
    }
    assert_eq!(fields(&ran, "value", "value"), [6]);
}

#[test]
fn a_story_that_never_asks_ends_with_the_input() {
    assert_eq!(piped(CLOCK, "").ends(0, &[]).events()[0]["text"], "Tick 1.");
    let ran = piped(CLOCK, "{\"eval\":\"turn > 0\"}\n{\"choose\":1}\n{\"choose\":1}\n").ends(0, &[]);
    assert_eq!(fields(&ran, "value", "value"), [true]);
    assert_eq!(fields(&ran, "error", "message"), ["the story is not asking anything"; 2]);
    assert!(typed(CLOCK, "").fine().starts_with("Tick 1.\nTick 2.\n"));
}

#[test]
fn an_answer_waits_for_a_menu_that_is_long_in_coming() {
    let story = "plot main\n  wait 2500\n  * \"Now\"\n    \"At last.\"\n  * \"Never\"\n  end\n";
    assert_eq!(fields(&piped(story, "{\"choose\":1}\n"), "line", "text"), ["At last."]);
    assert!(typed(story, "now\n").fine().contains("At last."));
}

#[test]
fn a_player_sees_only_what_their_character_does() {
    let story = "place hall\nplace cellar\ncharacter ann\n  player\n  at = hall\ncharacter bob\n  at = cellar\n\
                 scene mutter\n  cast who: character\n  who \"I am in the {who.at}.\"\n\
                 plot a\n  do mutter(bob)\nplot b\n  do mutter(ann)\n  end\n";
    let ran = piped(story, "");
    assert_eq!(fields(&ran, "line", "text"), ["I am in the hall."]);
    assert_eq!(fields(&ran, "scene", "cast"), [json!({"who": "ann"})]);
    assert!(!typed(story, "").fine().contains("cellar"));
    assert!(Folder::with("a.story", story).run("run a.story").fine().contains("cellar"));
}

#[test]
fn a_fault_or_a_broken_pack_is_status_1() {
    let faulty = piped("connector n: number\nplot main\n  n = 1 / n\n", "").ends(1, &[]);
    assert_eq!(fields(&faulty, "fault", "diagnostic")[0]["line"], 3);
    let broken = piped("plot main\n  do nothing\n", "").ends(1, &["a.story:2:"]);
    assert_eq!(fields(&broken, "rejected", "diagnostics")[0][0]["code"], "unknown-name");
}

#[test]
fn an_answer_may_leave_words_out() {
    let ran = typed(SHOP, "rope buy\nbuy rope\nquit\n").ends(0, &["no option says `rope buy`"]);
    assert!(ran.stdout.contains("Bob: Good rope."), "{}", ran.stdout);
}

#[test]
fn a_person_answers_by_number_or_words_and_types_commands() {
    let ran = typed(SHOP, "7\neval gold\nrope\n/eval gold\nundo\nundo\nsave my game\nAnn\n2\nquit\nhelp\n");
    let menu = "\n  1. Go left\n  2. Go right\n";
    let expected = format!(
        "A bell rings.\nBob: Morning.\n\n  1. Buy the lamp (locked: Too dear)\n  2. Buy the rope\n  3. Leave\n10\n\
         Bob: Good rope.\n\nYour name?\n6\n{menu}\nYour name?\n{menu}Save my game goes right with 6.\n\nThe end: home.\n"
    );
    assert_eq!(ran.ends(0, &["there is no option 7", "no option says `Ann`"]).stdout, expected);
}

#[test]
fn an_option_is_not_taken_for_a_command() {
    let story = "plot main\n  * \"Save the cat\"\n    \"Saved by hand.\"\n  * \"Help\"\n    \"Helped.\"\n";
    assert!(typed(story, "save the cat\n").fine().contains("Saved by hand."));
    assert!(typed(story, "help\n").fine().contains("Helped."));
    assert!(typed(story, "/help\n").fine().contains("eval EXPRESSION"));
}

#[test]
fn a_guided_characters_standing_is_shown_as_it_changes() {
    let story = "connector nerve, duty (character): 0..100 = 50\ncharacter ann \"Ann\"\n  player guided nerve, duty\n  \
                 wants drill 0.333333\ngoal drill\n  do march\naction march: self.nerve < 52 > self.nerve += 2\n\
                 plot main\n  wait 9\n";
    let shown = typed(story, "\n\nstatus\ngoals\ndrill\nkeenly\n").fine().replace('\u{a0}', " ");
    let rows: Vec<_> = shown.lines().filter(|line| !line.is_empty() && !line.starts_with(' ')).collect();
    let expected = [
        "Ann: nerve 50, duty 50",
        "Ann: nerve 52 (+2), duty 50",
        "Ann: nerve 52, duty 50",
        "Own goals: Drill (0.33)",
        "Chosen goals: Drill (0.75)",
    ];
    assert_eq!(rows, expected, "{shown}");
}
