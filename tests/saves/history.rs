//! Undo and replay.

use plotwright::Status;

use super::Game;
use crate::support::Draws;

const ROAD: &str = r#"
connector gold: number
connector motto: text
plot main
  repeat
    do fork
scene fork
  "Roll {random(1..1000)}."
  * "Left"
    gold += random(1..100)
    * "On"
  * "Right"
    gold -= 1
    input motto "Motto?"
  "Gold {gold}."
"#;

#[test]
fn undo_asks_the_same_menu_in_the_same_state() {
    let mut game = Game::at_menu(ROAD);
    let first = [game.choose(0), game.choose(0)];
    game.session.undo(2).unwrap();
    assert_eq!((game.go(), game.eval("gold")), ("[Left|Right]".into(), "0".into()));
    assert_eq!([game.choose(0), game.choose(0)], first);
}

#[test]
fn undoing_too_much_is_refused_and_changes_nothing() {
    let mut game = Game::at_menu(ROAD);
    game.choose(1);
    assert_eq!(game.session.undo(2).unwrap_err().to_string(), "there is only 1 answer to undo");
    assert_eq!(game.eval("gold"), "-1");
    game.session.input("Onward").unwrap();
}

#[test]
fn undo_works_after_the_end() {
    let mut game = Game::at_menu("plot main\n  * \"Jump\"\n    end \"fell\"\n  * \"Stay\"\n    \"Safe.\"\n");
    game.choose(0);
    assert_eq!(game.status, Status::Ended);
    game.session.undo(1).unwrap();
    assert_eq!([game.go(), game.choose(1)], ["[Jump|Stay]", "Safe."]);
}

#[test]
fn undo_goes_back_past_an_edit_and_keeps_the_edit() {
    let mut game = Game::at_menu(ROAD);
    game.choose(1);
    game.edit(&ROAD.replace("\"Left\"", "\"North\""));
    game.session.undo(1).unwrap();
    assert_eq!((game.go(), game.eval("gold")), ("[North|Right]".into(), "0".into()));
}

/// The story is busy enough between menus to be given checkpoints, and more of them than are kept.
#[test]
fn any_undo_gives_the_save_that_was_made_at_that_menu() {
    let text = format!("{ROAD}plot busy\n  repeat\n    repeat 2500\n      let n = 1\n    wait\n");
    let (mut game, mut draws, mut saves) = (Game::at_menu(&text), Draws::new(5), Vec::new());
    for round in 0..340 {
        match draws.below(12) {
            0 => game.session.set("gold += 1000").unwrap(),
            1 if round > 300 => {
                let back = 1 + draws.below(if round % 2 == 0 { saves.len() / 2 } else { 4 });
                game.session.undo(back).unwrap();
                assert_eq!(
                    game.session.save().unwrap(),
                    saves.drain(saves.len() - back..).next().unwrap(),
                    "round {round}"
                );
            }
            // Few enough that undo still reaches past them all.
            2 if round % 3 == 0 => _ = game.edit(&text),
            _ => {
                saves.push(game.session.save().unwrap());
                if game.session.input(&format!("m{round}")).is_err() {
                    game.session.leave_to_chance().unwrap();
                }
            }
        }
        game.step();
        while game.status == Status::TurnOver {
            game.step();
        }
    }
}

#[test]
fn undo_reaches_the_first_menu_of_a_long_game() {
    let mut game = Game::at_menu(
        "connector n: number\nplot main\n  repeat\n    * \"On\"\n    repeat 500\n      n += 1\n",
    );
    (0..700).for_each(|_| _ = game.choose(0));
    game.session.undo(350).unwrap();
    assert_eq!(game.eval("n"), "175000");
    game.session.undo(350).unwrap();
    assert_eq!((game.go(), game.eval("n")), ("[On]".into(), "0".into()));
}

#[test]
fn undo_reaches_further_back_over_one_answer_than_over_many_different_ones() {
    const MENUS: usize = 120_000;
    for (answers, reaches) in [(1, true), (2, false)] {
        let mut game = Game::at_menu("plot main\n  repeat\n    * \"On\"\n    * \"Off\"\n");
        for menu in 0..MENUS {
            game.session.choose(menu % answers).unwrap();
            game.session.step(u32::MAX);
        }
        game.session.undo(20_000).unwrap();
        assert_eq!(game.session.undo(MENUS - 20_000).is_ok(), reaches);
    }
}

const TALK: &str = r#"
connector gold: number
plot main
  "Before."
  do talk
  * "After"
scene talk
  "Hello."
  * "Ask"
    gold += 1
    "Asked."
  * "Nod"
  * "Frown"
  "Then {gold}."
  * "Bye"
"#;

#[test]
fn replay_plays_the_edited_scene_with_the_same_answers() {
    let mut game = Game::at_menu(TALK);
    game.choose(0);
    let edited = TALK
        .replace("  \"Hello.\"\n", "  \"Well.\"\n  \"Hello.\"\n  * \"Wave\"\n")
        .replace("\"Ask\"", "\"Enquire\"");
    game.edit(&edited);
    game.session.replay().unwrap();
    assert_eq!(game.go(), "Well. Hello. Asked. Then 1. [Bye]");
    assert_eq!(game.eval("times(talk)"), "1");
    game.session.replay().unwrap();
    assert_eq!(game.go(), "Well. Hello. Asked. Then 1. [Bye]");
    game.session.undo(1).unwrap();
    assert_eq!(game.go(), "[Wave|Enquire|Nod|Frown]");
}

#[test]
fn replay_stops_at_a_menu_whose_answer_is_gone() {
    let mut game = Game::at_menu(TALK);
    game.choose(0);
    game.edit(&TALK.replace("  * \"Ask\"\n    gold += 1\n    \"Asked.\"\n", ""));
    game.session.replay().unwrap();
    assert_eq!(game.go(), "Hello. [Nod|Frown]");
}

#[test]
fn replay_keeps_what_the_designer_set() {
    let mut game = Game::at_menu(TALK);
    game.choose(0);
    game.session.set("gold += 10").unwrap();
    game.session.replay().unwrap();
    assert_eq!(game.go(), "Hello. Asked. Then 11. [Bye]");
}

#[test]
fn replay_after_a_scene_plays_that_scene() {
    let mut game = Game::at_menu(TALK);
    game.choose(1);
    game.choose(0);
    game.session.replay().unwrap();
    assert_eq!(game.go(), "Hello. Then 0. [After]");
}

#[test]
fn replay_plays_a_scene_that_a_player_started() {
    let mut game = Game::at_menu(
        "character ann\n  player\nscene sing\n  cast a: character\n  prompt \"Sing\"\n  \"La.\"\n  * \"Bow\"\n",
    );
    game.choose(0);
    game.session.replay().unwrap();
    assert_eq!(game.go(), "La. [Bow]");
}

#[test]
fn replay_with_no_scene_is_refused() {
    let mut game = Game::at_menu("plot main\n  * \"On\"\n");
    assert!(game.session.replay().unwrap_err().to_string().contains("no scene"));
    assert_eq!(game.choose(0), "");
}
