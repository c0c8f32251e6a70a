//! Sight, witnessing, beliefs and plans made from them, through the library.

mod last_sight;
mod provenance;
mod sessions;

use crate::support::{passes, play, started, story};

#[test]
fn sight_story() {
    passes(&story(include_str!("sight.story")));
}

#[test]
fn secrets_story() {
    passes(&story(include_str!("secrets.story")));
}

#[test]
fn acting_on_beliefs_story() {
    passes(&story(include_str!("acting_on_beliefs.story")));
}

#[test]
fn arrivals_story() {
    passes(&story(include_str!("arrivals.story")));
}

#[test]
fn lies_story() {
    passes(&story(include_str!("lies.story")));
}

#[test]
fn questions_story() {
    passes(&story(include_str!("questions.story")));
}

#[test]
fn plain_words_never_say_none_of_an_entity() {
    let mut session = started(
        "connector keeper(thing): character\nconnector home(thing): place\nconnector lid(thing): thing\n\
        seen at\nhidden keeper, home, lid\nplace barn\nthing cup\ncharacter scout\ncharacter tam\n\
        character wolf\n  at = barn\nknown wolf.at to scout\nplot main\n  remove wolf\n  \
        tam asks scout wolf.at is ?\n  scout tells tam cup.at is not none\n  scout tells tam cup.keeper is none\n  \
        scout tells tam cup.home is none\n  scout tells tam cup.lid is none\n",
    );
    assert_eq!(
        play(&mut session).1,
        "Where is wolf? Wolf is nowhere to be found. Cup is somewhere. The keeper of cup is nobody. \
        The home of cup is nowhere. The lid of cup is nothing."
    );
}
