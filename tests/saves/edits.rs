//! What an edit does to a story that is under way.

use super::{Game, story};

const SHOP: &str = r#"
connector gold: number = 10
plot main
  do shop
  "Out."
scene shop
  "One."
  "Two."
  * "Buy"
    gold -= 3
    "Bought."
  * "Leave"
    "Left."
  "Three."
"#;

const WAITING: &str = "plot main\n  repeat\n    * \"On\"\n";

/// A story that waits at a menu, with these declarations beside it.
fn waiting(declarations: &str) -> String {
    format!("{WAITING}{declarations}")
}

#[test]
fn a_waiting_menu_is_asked_again_as_it_now_reads() {
    let mut game = Game::at_menu(SHOP);
    let edited = r#"
connector gold: number = 10
plot main
  do shop
  "Out."
scene shop
  "Zero."
  "Two, reworded."
  "One."
  * "Go away"
    "Left."
  * "Haggle"
  * "Pay up"
    gold -= 3
    "Bought."
  "New."
  "Three."
"#;
    assert_eq!(game.edit(edited), "[Go away|Haggle|Pay up]");
    assert_eq!(game.choose(2), "Bought. New. Three. Out.");
    assert_eq!(game.eval("gold"), "7");
}

#[test]
fn a_line_that_moves_ahead_is_not_run_again() {
    let mut game = Game::at_menu(SHOP);
    game.edit(&format!("{}  \"One.\"\n", SHOP.replace("  \"One.\"\n", "")));
    assert_eq!(game.choose(1), "Left. Three. Out.");
}

#[test]
fn a_line_that_moves_ahead_in_a_loop_runs_in_the_next_pass() {
    let mut game = Game::at_menu("plot main\n  repeat 2\n    \"Tick.\"\n    * \"On\"\n");
    game.edit("plot main\n  repeat 2\n    * \"On\"\n    \"Tick.\"\n");
    assert_eq!([game.choose(0), game.choose(0)], ["[On]", "Tick."]);
}

#[test]
fn a_deleted_menu_is_passed_over() {
    let mut game = Game::at_menu(SHOP);
    assert_eq!(
        game.edit("plot main\n  do shop\n  \"Out.\"\nscene shop\n  \"One.\"\n  \"Two.\"\n  \"Three.\"\n"),
        "Three. Out."
    );
}

#[test]
fn a_menu_that_is_wrapped_in_an_if_keeps_its_place() {
    let mut game = Game::at_menu("plot main\n  \"A.\"\n  * \"On\"\n  \"B.\"\n");
    assert_eq!(game.edit("plot main\n  \"A.\"\n  if turn < 5\n    \"X.\"\n    * \"On\"\n  \"B.\"\n"), "[On]");
    assert_eq!(game.choose(0), "B.");
}

#[test]
fn a_scene_goes_on_when_the_step_that_called_it_is_deleted() {
    let mut game = Game::at_menu(SHOP);
    game.edit(&SHOP.replace("  do shop\n", ""));
    assert_eq!(game.choose(1), "Left. Three. Out.");
}

#[test]
fn a_deleted_scene_is_left_with_a_note() {
    let mut game = Game::at_menu(SHOP);
    let notes = game.session.reload(&story("scene other\nplot main\n  do other\n  \"Out.\"\n")).unwrap();
    assert!(notes.iter().any(|note| note.contains("the scene `shop`")), "{notes:?}");
    assert_eq!(game.go(), "Out.");
}

#[test]
fn a_step_added_after_the_last_one_done_is_run() {
    let mut game = Game::new("scene a\nplot main\n  do a\n  \"Last.\"\n");
    while game.session.turn() < 1 {
        game.step();
    }
    assert_eq!(game.edit("scene a\nplot main\n  do a\n  \"Added.\"\n  \"Last.\"\n"), "Added. Last.");
}

#[test]
fn a_once_option_stays_taken_when_reworded_and_moved() {
    let mut game =
        Game::at_menu("plot main\n  repeat\n    * \"Ask\" once\n      \"Told.\"\n    * \"Stay\"\n");
    assert_eq!(game.choose(0), "Told. [Stay]");
    assert_eq!(game.edit("plot main\n  repeat\n    * \"New\" once\n    * \"Stay\"\n    * \"Enquire\" once\n      \"Told.\"\n"), "[New|Stay]");
}

#[test]
fn a_deleted_once_option_lends_its_record_to_no_other() {
    let with = |option: &str| format!("plot main\n  repeat\n{option}    * \"Stay\"\n");
    let mut game = Game::at_menu(&with("    * \"Ask\" once\n"));
    game.choose(0);
    game.edit(&with(""));
    assert_eq!(game.edit(&with("    * \"Other\" once\n")), "[Other|Stay]");
    assert_eq!(game.edit(&with("    * \"Ask\" once\n")), "[Stay]");
}

#[test]
fn an_id_holds_a_step_through_any_edit() {
    let mut game = Game::at_menu("plot main\n  repeat\n    * \"Ask\" once #id=ask\n    * \"Stay\"\n");
    game.choose(0);
    assert_eq!(
        game.edit(
            "plot main\n  repeat\n    * \"Other\" once\n    * \"Stay\"\n    * \"Enquire\" once #id=ask\n"
        ),
        "[Other|Stay]"
    );
}

#[test]
fn unwritten_values_follow_the_source_and_written_ones_are_clamped() {
    let text = |default, top, own| {
        waiting(&format!("connector a, b, c (character): 0..{top} = {default}\ncharacter ann\n  c = {own}\n"))
    };
    let mut game = Game::at_menu(&text(5, 100, 1));
    game.session.set("ann.a = 80 & ann.b = 5").unwrap();
    game.edit(&text(7, 50, 2));
    assert_eq!(game.eval("\"{ann.a} {ann.b} {ann.c}\""), "\"50 5 2\"");
}

#[test]
fn random_first_values_survive_edits_elsewhere_and_renaming() {
    let mut game = Game::at_menu(&waiting(
        "connector luck(character): number\ncharacter kin * 3\n  luck = random(1..1000000)\n",
    ));
    let before = game.eval("\"{kin_1.luck} {kin_3.luck}\"");
    game.edit(&waiting("connector age, fortune (character): number\nconnector fate(character): number\n  was luck\ncharacter abe\n  age = random(1..9)\ncharacter folk * 4\n  was kin\n  age = random(1..9)\n  fate = random(1..1000000)\n"));
    assert_eq!(game.eval("\"{folk_1.fate} {folk_3.fate}\""), before);
}

#[test]
fn was_carries_every_sort_of_name() {
    let before = r#"
connector mood(character): number
character ann
  wants rest
goal rest
  until false
  do nap
scene nap
  cast a: character
  do yawn
  interaction yawn
    a.mood += 1
    * "On"
  interaction again after yawn
    do tail
    else
      "Never."
  interaction tail
    "{bark} {a}."
grammar bark in order
  "First"
  "Second"
"#;
    let mut game = Game::at_menu(before);
    assert_eq!(game.choose(0), "First ann. [On]");
    let mut after = before.to_owned();
    for (head, old, new) in [
        ("): number", "mood", "cheer"),
        ("", "ann", "bea"),
        ("", "rest", "relax"),
        ("", "nap", "doze"),
        ("", "yawn", "gape"),
        (" in order", "bark", "call"),
    ] {
        after = after.replace(old, new);
        let line = after
            .lines()
            .find(|line| {
                line.ends_with(head)
                    && line.split([' ', '(']).filter(|word| !word.is_empty()).nth(1) == Some(new)
                    && !line.contains("do ")
                    && !line.contains("wants")
            })
            .unwrap()
            .to_owned();
        let indent = if line.starts_with(' ') { "    " } else { "  " };
        after = after.replace(&format!("{line}\n"), &format!("{line}\n{indent}was {old}\n"));
    }
    assert_eq!(game.edit(&after), "[On]");
    assert_eq!(game.eval("\"{bea.cheer} {times(doze, bea)} {times(doze.gape)}\""), "\"2 2 2\"");
    assert_eq!(game.choose(0), "Second bea. [On]");
}

#[test]
fn words_are_matched_by_name() {
    let text = |words: &str| waiting(&format!("scale rank: {words}\nconnector grade: rank\n"));
    let mut game = Game::at_menu(&text("low, high"));
    game.session.set("grade = high").unwrap();
    game.edit(&text("lowest, low, middle, high"));
    assert_eq!(game.eval("grade"), "high");
}

#[test]
fn locals_and_roles_that_an_edit_adds_are_worked_out() {
    let cast = "character ann\ncharacter bob\nplot main\n  do meet(ann)\nscene meet\n";
    let mut game =
        Game::at_menu(&format!("{cast}  cast a: character\n  let n = random(1..1000000)\n  * \"{{n}}\"\n"));
    let menu =
        game.edit(&format!("{cast}  cast a: character\n  let n = random(1..1000000)\n  * \"{{n}}\"\n"));
    let edited = format!(
        "{cast}  cast host: character\n  cast guest: character\n  let price = 4\n  let n = random(1..1000000)\n  * \"{{n}}\"\n    \"{{host}} {{guest}} {{price}}\"\n"
    );
    assert_eq!(game.edit(&edited), menu);
    assert_eq!(game.choose(0), "Ann bob 4");
}

#[test]
fn a_loop_keeps_what_it_has_left() {
    let text =
        |more: &str| format!("thing a\nthing b\nthing c\n{more}plot main\n  for t: thing\n    * \"{{t}}\"\n");
    let mut game = Game::at_menu(&text(""));
    game.choose(0);
    assert_eq!(game.edit(&text("thing aa\n")), "[B]");
    assert_eq!([game.choose(0), game.choose(0)], ["[C]", ""]);
}

#[test]
fn a_spawned_entity_keeps_its_state_and_traits_and_follows_its_kind() {
    let text = |strength| {
        format!(
            "connector hp, luck, scars (beast): number\nkind beast is character\n  hp = {strength}\n  luck = random(1..1000000)\nplot main\n  spawn b: beast\n    pronouns she\n    scars = 2\n  repeat\n    * \"{{they(b)}} {{b.hp}} {{b.scars}} {{b.luck}}\"\n"
        )
    };
    let mut game = Game::new(&text(10));
    let before = game.go();
    assert!(before.starts_with("[She 10 2 "), "{before}");
    assert_eq!(game.edit(&text(20)), before.replace("She 10", "She 20"));
}

const MOD: &str = r#"
kind pet is thing
connector treats(character): number
connector favourite(character): pet
character zed
  wants feed
goal feed
  self.treats += 1
  wait 1000
plot kennel
  spawn p: pet
    name = "Rex"
  zed.favourite = p & ann.friend = zed
  wait until ann.friend is none
  "{p} is still here."
"#;

#[test]
fn taking_a_mod_out_and_putting_it_back_loses_nothing() {
    let base = "connector friend(character): character\ncharacter ann\nplot main\n  repeat\n    wait\n    * \"On\"\n";
    let mut game = Game::at_menu(&format!("{base}{MOD}"));
    let notes = game.session.reload(&story(base)).unwrap();
    for name in ["`treats`", "`zed`", "`pet`", "`kennel`", "`feed`"] {
        assert!(notes.iter().any(|note| note.contains(name)), "{name} in {notes:?}");
    }
    assert_eq!(game.eval("ann.friend"), "none");

    // What is carried along goes through saves, and is not reported again.
    game.go();
    game.choose(0);
    let save = game.session.save().unwrap();
    let mut game = Game::new(base);
    assert_eq!(game.session.load(&save).unwrap(), [""; 0]);
    assert_eq!(game.session.save().unwrap(), save);

    game.edit(&format!("{base}{MOD}"));
    assert_eq!(game.eval("\"{ann.friend} {zed.treats} {zed.favourite} {count(p: pet)}\""), "\"zed 1 Rex 1\"");
    game.session.set("ann.friend = none").unwrap();
    game.go();
    assert_eq!(game.choose(0), "Rex is still here. [On]");
    assert_eq!(game.eval("zed.treats"), "1");
}

#[test]
fn a_value_of_another_type_is_kept_until_its_type_comes_back() {
    let mut game = Game::at_menu(&waiting("connector code: number\n"));
    game.session.set("code = 42").unwrap();
    let notes = game.session.reload(&story(&waiting("connector code: text = \"x\"\n"))).unwrap();
    assert!(notes[0].contains("another type"), "{notes:?}");
    assert_eq!(game.eval("code"), "\"x\"");
    game.edit(&waiting("connector code: number\n"));
    assert_eq!(game.eval("code"), "42");
}

#[test]
fn a_plot_that_an_edit_adds_starts_and_a_finished_one_does_not_start_again() {
    let base = "plot a\n  \"Once.\"\nplot main\n  repeat\n    * \"On\"\n    wait\n";
    let mut game = Game::at_menu(base);
    game.edit(&format!("{base}plot b\n  \"New.\"\n"));
    assert_eq!([game.choose(0), game.choose(0)], ["New. [On]", "[On]"]);
}

#[test]
fn a_rule_that_holds_does_not_fire_again_after_a_reload() {
    let text = "fact lit\nrule glow: lit\n  \"Glow.\"\nplot main\n  lit\n  repeat\n    wait\n    * \"On\"\n";
    let mut game = Game::new(text);
    assert_eq!(game.go(), "Glow. [On]");
    game.edit(&text.replace("Glow.", "Gleam."));
    assert_eq!(game.choose(0), "[On]");
}

#[test]
fn a_conversation_goes_on_from_its_first_menu_with_no_second_greeting() {
    let text = |question: &str| {
        format!(
            "connector keeper(thing): character\nhidden keeper\nthing key\ncharacter ann\ncharacter pat\n  player\n\
             replace grammar greeting\n  \"Hello.\"\nline keeper(t: thing) is ?\n  \"{question}\"\nplot main\n  pat talks with ann\n"
        )
    };
    let mut game = Game::new(&text("Whose?"));
    assert_eq!([game.go(), game.choose(0)], ["Hello. [Ask|Goodbye.]", "[Whose?|Back]"]);
    assert_eq!(game.edit(&text("Who has it?")), "[Ask|Goodbye.]");
    assert_eq!(game.choose(0), "[Who has it?|Back]");
    game.session.undo(2).unwrap();
    assert_eq!(game.go(), "[Ask|Goodbye.]");
}
