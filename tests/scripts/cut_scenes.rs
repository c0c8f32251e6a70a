//! What a script plays when it has returned, through saves, edits and undo.

use plotwright::Session;

use super::{go, passes, story, told};

const STORY: &str = r#"
scale side: left, right
place yard
place hall
  exits yard
character ann "Ann"
  at = yard
character bob "Bob"
plot main
  run cut(ann)
  "After, in turn {turn}."
scene ask
  cast who: character
  who "Well?"
  * "Yes"
  * "No"
scene reply
  cast who: character
  who "Turn {turn}."
scene never
  when false
  "Never."
ticket note(words: text, s: side, n: number, e: entity)
  "{words} {s} {n} {e}."
"#;

const SCRIPT: &str = r#"
fn cut(who) {
    play("ask", [who]);
    play("never");
    play("reply", ["bob"]);
    perform(who, "go", ["hall"]);
    narrate(`First ${can_play("never")} ${can_play("reply")}.`);
}"#;

fn at_menu(text: &str, script: &str) -> Session {
    let mut session = Session::new(&story(text, script), 1);
    session.keep_history();
    assert_eq!(go(&mut session).last().unwrap(), "[Yes][No]");
    session
}

fn answered(session: &mut Session) -> Vec<String> {
    go(session);
    session.choose(0).unwrap();
    go(session)
}

#[test]
fn scenes_play_in_order_and_in_one_turn() {
    assert_eq!(told(STORY, SCRIPT), ["First false true.", "Ann: Well?", "[Yes][No]"]);
    let mut session = at_menu(STORY, SCRIPT);
    assert_eq!(answered(&mut session), ["Bob: Turn 1.", "After, in turn 2."]);
    assert_eq!(session.eval("ann.at").unwrap().to_string(), "hall");
}

#[test]
fn a_save_at_a_menu_keeps_all_that_is_to_come() {
    let cut = r#"play("ask", "ann"); play("note", [`made ${1 + 1}`, "right", 1.5, spawn("thing")]); play("ask", "bob"); end("done")"#;
    for script in [format!("fn cut(who) {{ {cut} }}"), format!("fn cut(who) {{ }} fn on_start() {{ {cut} }}")]
    {
        let mut session = Session::new(&story(STORY, &script), 9);
        assert_eq!(session.load(&at_menu(STORY, &script).save().unwrap()).unwrap(), [""; 0]);
        assert_eq!(answered(&mut session), ["Made 2 right 1.5 thing.", "Bob: Well?", "[Yes][No]"]);
        assert_eq!(answered(&mut session), ["END done"]);
    }
}

#[test]
fn nested_cut_scenes_come_through_saves() {
    let more = r#"
ticket slow
  wait 2
  "Slow."
scene outer
  run inner
  * "On"
test "all of it"
  runs 3
  advance 4
  expect times(ask) is 3 & times(reply) is 1 & times(outer) is 1
  expect said "Slow."
  expect bob said "Turn 4."
"#;
    let script = r#"
fn cut(who) { play("outer"); play("ask"); play("slow"); play("reply", "bob") }
fn inner() { play("ask"); play("ask") }"#;
    passes(&format!("{STORY}{more}"), script);
}

#[test]
fn an_edit_keeps_the_queue_by_name() {
    let mut session = at_menu(STORY, SCRIPT);
    let edited = STORY
        .replace("scene reply\n", "scene aardvark\n  \"New.\"\nscene retort\n  was reply\n")
        .replace("scene never\n  when false\n  \"Never.\"\n", "");
    let notes = session.reload(&story(&edited, "fn cut(who) { narrate(\"Again.\") }")).unwrap();
    assert_eq!(notes, ["a script was still to play `never`, but that or one of its cast is gone"]);
    assert_eq!(answered(&mut session), ["Bob: Turn 1.", "After, in turn 2."]);
}

#[test]
fn undo_and_replay_keep_the_queue() {
    let mut session = at_menu(STORY, SCRIPT);
    session.replay().unwrap();
    assert_eq!(go(&mut session), ["Ann: Well?", "[Yes][No]"]);
    let rest = answered(&mut session);
    session.undo(1).unwrap();
    assert_eq!(answered(&mut session), rest);
    assert_eq!(rest.len(), 2);
}

#[test]
fn an_ending_or_a_fault_drops_the_rest() {
    let more = "scene last\n  end \"cut short\"\nscene broken\n  \"{1 / (turn - 1)}\"";
    let told = |first| {
        told(&format!("{STORY}{more}"), &format!("fn cut(who) {{ play(\"{first}\"); play(\"reply\") }}"))
    };
    assert_eq!(told("last"), ["END cut short"]);
    assert!(matches!(&told("broken")[..], [fault] if fault.contains("divides by zero")));
}

#[test]
fn an_edit_of_a_script_alone_takes_effect_and_forgets_its_faults() {
    let text = "plot main\n  repeat\n    * \"Yes\"\n    * \"No\"\n    wait";
    let mut session = at_menu(text, "fn on_turn() { throw 1 }");
    assert_eq!(answered(&mut session), ["[Yes][No]"]);
    session.reload(&story(text, "fn on_turn() { throw 2 }")).unwrap();
    assert_eq!(answered(&mut session), ["main.rhai:1:16: fault: 2", "[Yes][No]"]);
}
