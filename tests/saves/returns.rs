//! What a mod that is taken out leaves behind, and what it finds when it is put back.

use super::Game;

const HALL: &str = "seen at\nplace hall\nplace yard\ncharacter ann\n  at = hall\naction sing\n\
    plot main\n  ann does sing\n  repeat\n    wait\n    * \"On\"\n";

impl Game {
    /// Saves, loads the save in another story, and gives the notes.
    fn move_to(&mut self, text: &str) -> Vec<String> {
        let save = self.session.save().unwrap();
        *self = Self::new(text);
        self.session.load(&save).unwrap()
    }
}

#[test]
fn a_guest_still_knows_what_he_saw_and_is_still_remembered() {
    let with = format!("{HALL}character bob\n  at = hall\n");
    for turns in [0, 3, 90] {
        let mut game = Game::at_menu(&with);
        assert!(game.move_to(HALL).iter().any(|note| note.contains("`bob`")));
        game.go();
        (0..turns).for_each(|_| _ = game.choose(0));
        game.move_to(&with);
        for belief in
            ["bob believes ann did sing", "bob believes ann.at is hall", "ann believes bob.at is hall"]
        {
            assert_eq!(game.eval(belief), "true", "{belief} after {turns}");
        }
        assert_eq!(game.eval("ann believes bob.at is hall on 1 & bob believes ann.at is hall on 1"), "true");
    }
}

#[test]
fn a_guest_has_not_seen_what_happened_while_he_was_out() {
    let hall = HALL.replace("\"On\"\n", "\"On\"\n      ann does dance\naction dance\n");
    let with = format!("{hall}character bob\n  at = hall\n");
    let mut game = Game::at_menu(&with);
    game.move_to(&hall);
    game.go();
    game.choose(0);
    game.move_to(&with);
    assert_eq!(game.eval("bob believes ann did dance"), "false");
    game.go();
    game.choose(0);
    assert_eq!(game.eval("bob believes ann did dance"), "true");
}

#[test]
fn a_stay_in_a_place_comes_back_with_the_place() {
    let base =
        "seen at\nplace hall\ncharacter ann\ncharacter bob\nplot main\n  repeat\n    wait\n    * \"On\"\n";
    let with = format!("{base}place cellar\non start\n  ann.at = cellar & bob.at = cellar\n");
    let mut game = Game::at_menu(&with);
    game.session.set("ann.at = hall").unwrap();
    game.go();
    game.choose(0);
    game.move_to(base);
    game.move_to(&with);
    assert_eq!(game.eval("ann believes bob.at is cellar on 1"), "true");
}

const FAREWELL: &str = "character ann\nplot farewell\n  pick c: character where c is not ann\n  * \"Wait\"\n  \
    * \"Stay\"\n  \"First {c}.\"\n  * \"On\"\n  \"Then {c}.\"\n";

#[test]
fn a_plot_gets_back_what_it_held() {
    let with = format!("{FAREWELL}character bob\n");
    let mut game = Game::at_menu(&with);
    let notes = game.move_to(FAREWELL);
    assert_eq!(notes, ["what `c` held in `farewell` is gone, so that goes on without it"]);
    assert_eq!(game.move_to(FAREWELL), [""; 0]);
    assert_eq!(game.move_to(&with), [""; 0]);
    game.go();
    assert_eq!(game.choose(0), "First bob. [On]");
}

#[test]
fn a_plot_that_has_gone_on_meanwhile_does_nothing_twice() {
    let base = format!("{FAREWELL}character cat\n");
    let with = format!("{}character bob\n", base.replace("is not ann", "is bob"));
    let mut game = Game::at_menu(&with);
    game.move_to(&base);
    game.go();
    assert_eq!(game.choose(0), "First cat. [On]");
    let notes = game.move_to(&with);
    assert_eq!(
        notes,
        ["`farewell` has gone on without something that is now back, and stays where it has got to"]
    );
    game.go();
    assert_eq!(game.choose(0), "Then cat.");
}

#[test]
fn what_a_mod_spawned_gets_its_traits_back() {
    let base = "connector gift: thing\nplot main\n  repeat\n    wait\n    * \"On\"\n";
    let with = format!("{base}plot give\n  spawn t: thing\n    pronouns she\n  gift = t\n");
    let mut game = Game::at_menu(&with);
    assert!(game.move_to(base).iter().any(|note| note.contains("a `spawn` of `thing` is gone")));
    assert_eq!(game.eval("\"{they(gift)}\""), "\"it\"");
    game.move_to(&with);
    assert_eq!(game.eval("\"{they(gift)}\""), "\"she\"");
}
