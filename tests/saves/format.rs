//! The save format: old saves open, and bad ones are refused.

use plotwright::{Session, Status};
use plotwright_dsl::base::stable_hash;

use super::{Game, story};
use crate::support::Draws;

const STORY: &str = include_str!("fixture.story");
/// A released save. It is never written again: a new format gets a fixture of its own beside it.
const VERSION_1: &[u8] = include_bytes!("version-1.save");

#[test]
fn a_version_1_save_opens_whole() {
    let mut game = Game::new(STORY);
    assert_eq!(game.session.load(VERSION_1).unwrap(), [""; 0]);
    let mut told = vec![game.go()];
    while game.status == Status::Waiting {
        told.push(game.choose(0));
    }
    assert_eq!(
        told.join(" "),
        "[Pay 90] Ida trusts Nib. [Pay 876] [Pay 876] Ida is an adept. Two bells. It leaves. Año 1; 7.5; 510210; 368078."
    );
}

/// Loads a bad save into a story that waits at a menu, and returns why it was refused.
fn refusal(save: &[u8]) -> String {
    let mut game = Game::at_menu(STORY);
    let before = game.session.save().unwrap();
    let why = game.session.load(save).unwrap_err().to_string();
    assert_eq!(game.session.save().unwrap(), before);
    game.session.choose(0).unwrap();
    why
}

/// A save with this body and the right checksum.
fn sealed(body: &str) -> Vec<u8> {
    format!("plotwright-save 1 {:016x}\n{body}\n", stable_hash(body)).into_bytes()
}

fn body() -> &'static str {
    str::from_utf8(VERSION_1).unwrap().lines().nth(1).unwrap()
}

#[test]
fn a_damaged_save_is_refused() {
    let changed = String::from_utf8_lossy(VERSION_1).replace("Nib", "Nob");
    for save in
        [&VERSION_1[..VERSION_1.len() / 2], &VERSION_1[..17], changed.as_bytes(), &sealed("{}"), &sealed("[")]
    {
        assert!(refusal(save).starts_with("this save is damaged"));
    }
    assert_eq!(refusal(b""), "this is not a Plotwright save");
}

#[test]
fn a_newer_save_is_refused() {
    assert!(refusal(b"plotwright-save 2 0\nanything").contains("newer Plotwright"));
}

#[test]
fn a_save_from_another_pack_is_refused() {
    let own = format!("\"pack\":\"{}\"", story(STORY).name());
    assert!(
        refusal(&sealed(&body().replace(&own, "\"pack\":\"banquet\""))).contains("from the pack `banquet`")
    );
}

#[test]
fn a_save_opens_after_its_line_ends_are_changed() {
    let converted = String::from_utf8_lossy(VERSION_1).replace('\n', "\r\n");
    assert_eq!(Game::new(STORY).session.load(converted.as_bytes()).unwrap(), [""; 0]);
}

#[test]
fn a_session_part_way_through_a_step_cannot_be_saved() {
    let mut session = Session::new(&story(STORY), 1);
    while session.step(3) != Status::Running {}
    assert!(!session.is_at_rest() && session.save().is_err());
}

/// A checksum does not stop a tool from writing nonsense.
#[test]
fn a_save_with_wrong_values_never_panics() {
    let (story, body, mut draws, mut opened) = (story(STORY), body(), Draws::new(1), 0);
    let is_value = |token: &str| {
        token.starts_with(|c: char| c.is_ascii_digit() || c == '"')
            || ["null", "true", "false"].iter().any(|word| token.starts_with(word))
    };
    let tokens: Vec<_> = body.split_inclusive([',', ':', '[', ']', '{', '}']).collect();
    let values: Vec<_> =
        (0..tokens.len()).filter(|&at| is_value(tokens[at]) && !tokens[at].ends_with(':')).collect();
    let odd = [
        "0",
        "1",
        "2",
        "5",
        "-1",
        "null",
        "true",
        "4294967295",
        "9223372036854775807",
        "-9223372036854775808",
    ];
    for _ in 0..2500 {
        let (mut tokens, at): (Vec<String>, _) =
            (tokens.iter().map(|&token| token.into()).collect(), values[draws.below(values.len())]);
        let other = tokens[values[draws.below(values.len())]].clone();
        let value = if draws.below(2) == 0 { odd[draws.below(odd.len())] } else { &other[..other.len() - 1] };
        let end = tokens[at].len() - 1;
        tokens[at].replace_range(..end, value);
        let mut session = Session::new(&story, 1);
        if session.load(&sealed(&tokens.concat())).is_ok() {
            opened += 1;
            for _ in 0..20 {
                session.step(1000);
                session.events().for_each(|event| _ = format!("{event:?}"));
                _ = session.leave_to_chance();
            }
        }
    }
    assert!(opened > 500, "only {opened} opened");
}

#[test]
fn a_save_whose_clock_is_behind_its_memories_plays_on() {
    let text = "seen at\nplace hall\n  exits yard\nplace yard\n  exits hall\ncharacter ann\n  at = hall\naction sing\n\
        action dance\nplot main\n  repeat\n    ann does sing\n    ann.at = yard\n    ann does sing\n    ann.at = hall\n\
        character bob\n  at = hall\n";
    let mut game = Game::new(text);
    while game.session.turn() < 9 {
        game.step();
    }
    let save = String::from_utf8(game.session.save().unwrap()).unwrap();
    let body = save.lines().nth(1).unwrap().replace("\"clock\":{\"turn\":9", "\"clock\":{\"turn\":1");
    game.session.load(&sealed(&body)).unwrap();
    for turn in 2..20 {
        game.step();
        assert_eq!((game.session.turn(), &*game.eval("ann believes bob did dance")), (turn, "false"));
    }
}
