//! Beliefs through faults, undo, edits and mods, and what a player's menu gives away.

use plotwright::{EventKind, Session, Status, Value};

use crate::support::{self, story};

const HOUSE: &str = "
fact poisoned(thing)
connector keeper(thing): character
connector spare: number
seen at
hidden poisoned, keeper
place hall
  exits yard
place yard
thing cup
  at = hall
  keeper = bob
character ann
  at = hall
  player
character bob
  at = hall
action poison(t: thing): t.at is self.at > poisoned(t)
  prompt \"Poison {t}\"
action rinse(t: thing): poisoned(t) > !poisoned(t)
  prompt \"Rinse {t}\"
action stumble: > self.at = yard & poisoned(cup)
  prompt \"Stumble\"
  bob believes cup.keeper is ann
  spare = 1 / spare
scene accuse
  cast hero: character
  cast other: character where cup.keeper is other
  prompt \"Accuse {other}\"
";

/// Goes on to the next menu, and gives its options.
fn menu(session: &mut Session) -> Vec<String> {
    while session.step(u32::MAX) != Status::Waiting {
        assert!(session.turn() < 50, "no menu comes");
    }
    let last = session.events().last().map(|event| event.kind);
    let Some(EventKind::Menu { options, .. }) = last else { panic!("no menu waits") };
    options.map(|option| option.text.to_owned()).collect()
}

/// Takes an option of the waiting menu, and goes on to the next.
fn take(session: &mut Session, options: &[String], label: &str) -> Vec<String> {
    session.choose(options.iter().position(|option| option == label).unwrap()).unwrap();
    menu(session)
}

#[track_caller]
fn holds(session: &mut Session, condition: &str) {
    assert_eq!(session.eval(condition).unwrap(), Value::Bool(true), "{condition}");
}

#[test]
fn a_menu_is_the_same_whatever_is_hidden() {
    let (mut plain, mut other) = (support::session(HOUSE), support::session(HOUSE));
    other.set("poisoned(cup) & cup.keeper = none").unwrap();
    let options = menu(&mut plain);
    assert_eq!(options, menu(&mut other));
    assert!(!options.iter().any(|option| option.starts_with("Rinse") || option.starts_with("Accuse")));
    plain.set("ann knows cup.keeper").unwrap();
    assert!(menu(&mut plain).contains(&"Accuse bob".to_owned()));
}

#[test]
fn so_are_its_words_its_order_and_whom_it_takes_for_active() {
    let more = "fact dead(character)\nhidden dead\nreplace define active(c: character): !dead(c)\n\
        action ponder(t: thing)\n  prompt \"Ponder {t.keeper}'s {?poisoned(t): foul|fair} {t}{rumour(t)}\"\n\
        grammar rumour(t: thing)\n  \"!\" if poisoned(t)\n  \".\" if !poisoned(t)\n\
        action sniff\n  prompt \"Sniff\"\n  priority count(t: thing where poisoned(t))\n\
        scene write\n  cast hero: character\n  cast other: character\n  prompt \"Write to {other}\"\n";
    let [mut plain, mut other] = [(); 2].map(|()| support::session(&format!("{HOUSE}{more}")));
    other.set("poisoned(cup) & cup.keeper = ann & dead(bob)").unwrap();
    let own = |options: Vec<String>| Vec::from_iter(options.into_iter().filter(|it| !it.starts_with("Talk")));
    let options = menu(&mut other);
    assert_eq!(own(options.clone()), own(menu(&mut plain)));
    assert!(options.contains(&"Ponder none's fair cup.".to_owned()), "{options:?}");

    let options = take(&mut other, &options, "Write to bob");
    holds(&mut other, "ann believes dead(bob)");
    assert!(!options.contains(&"Write to bob".to_owned()));
    other.set("ann knows cup.keeper & ann knows poisoned(cup)").unwrap();
    let options = menu(&mut other);
    assert_eq!(options[0], "Sniff");
    assert!(options.contains(&"Ponder ann's foul cup!".to_owned()), "{options:?}");
}

#[test]
fn a_script_in_a_menu_reads_what_the_player_believes() {
    let more = "script tainted(t: thing): fact\nscene spill\n  cast hero: character\n  cast t: thing where tainted(t)\n  prompt \"Spill {t}\"\n";
    let story = crate::scripts::story(&format!("{HOUSE}{more}"), "fn tainted(t) { t.poisoned }");
    let mut session = Session::new(&story, 1);
    session.set("poisoned(cup)").unwrap();
    assert!(!menu(&mut session).contains(&"Spill cup".to_owned()));
    session.set("ann knows poisoned(cup)").unwrap();
    assert!(menu(&mut session).contains(&"Spill cup".to_owned()));
}

#[test]
fn a_fault_takes_back_all_that_was_seen_and_learnt() {
    let mut session = support::session(HOUSE);
    let options = menu(&mut session);
    take(&mut session, &options, "Stumble");
    holds(&mut session, "ann.at is hall & bob believes ann.at is hall & ann believes bob.at is hall");
    holds(
        &mut session,
        "!(bob knows poisoned(cup)) & !(bob knows cup.keeper) & !(bob believes ann did stumble)",
    );
    holds(&mut session, "!(ann knows yard.at)");
}

#[test]
fn undo_takes_back_a_deed_and_its_witnessing() {
    let mut session = support::session(HOUSE);
    let before = menu(&mut session);
    assert!(take(&mut session, &before, "Poison cup").contains(&"Rinse cup".to_owned()));
    holds(&mut session, "bob believes ann did poison(cup)");
    session.undo(1).unwrap();
    assert_eq!(menu(&mut session), before);
    holds(&mut session, "!(bob believes ann did poison(cup)) & !(bob knows poisoned(cup))");
}

#[test]
fn beliefs_go_by_name_through_an_edit_and_belief_lines_follow_it() {
    let mut session = support::session(HOUSE);
    let options = menu(&mut session);
    let options = take(&mut session, &options, "Poison cup");
    take(&mut session, &options, "Go to yard");
    let edited = HOUSE
        .replace("poisoned", "tainted")
        .replace("fact tainted(thing)", "fact tainted(thing)\n  was poisoned")
        + "character abe\n  at = yard\n  knows cup.keeper\n";
    assert_eq!(session.reload(&story(&edited)).unwrap(), [""; 0]);
    holds(
        &mut session,
        "bob believes ann believes tainted(cup) & bob believes ann.at is yard & ann believes cup.at is hall",
    );
    holds(&mut session, "bob believes ann did poison(cup) on 1 & ann believes bob.at is hall on 1");
    holds(
        &mut session,
        "abe believes cup.keeper is bob & abe believes ann.at is yard & !(abe knows tainted(cup))",
    );
}

#[test]
fn what_was_believed_of_a_mod_comes_back_with_it() {
    let with = format!("{HOUSE}fact cursed(thing)\nhidden cursed\ncharacter guest\n  at = hall\n");
    let mut session = support::session(&with);
    let options = menu(&mut session);
    let options = take(&mut session, &options, "Poison cup");
    let options = take(&mut session, &options, "Go to yard");
    session.set("ann believes cursed(cup) sure 0.5").unwrap();
    assert!(!session.reload(&story(HOUSE)).unwrap().is_empty());
    menu(&mut session);
    take(&mut session, &options, "Wait");
    let save = session.save().unwrap();
    let mut session = support::session(&with);
    session.load(&save).unwrap();
    holds(&mut session, "certainty(ann, cursed(cup)) is 0.5 & ann believes guest.at is hall");
    holds(&mut session, "guest believes poisoned(cup) & guest believes ann.at is yard");
}

#[test]
fn a_story_that_gains_sight_in_an_edit_looks_around_at_once() {
    let mut session =
        support::session("place hall\ncharacter ann\n  at = hall\n  player\ncharacter bob\n  at = hall\n");
    menu(&mut session);
    assert!(!String::from_utf8(session.save().unwrap()).unwrap().contains("mind"));
    session.reload(&story(HOUSE)).unwrap();
    holds(&mut session, "ann believes bob.at is hall");
}

#[test]
fn a_save_stops_growing() {
    let text = "
seen at, mood_of
hidden secret_of
connector mood_of, secret_of (character): number
place p * 3
character c * 6
  remembers 8
  wants roam
action jump(p: place): > self.at = p & self.mood_of += 1 & self.secret_of += 1
goal roam
  pick p: place
  do jump(p)
";
    let mut session = Session::new(&story(text), 1);
    let mut size_at = |turn| {
        while session.turn() < turn {
            session.step(u32::MAX);
        }
        session.save().unwrap().len()
    };
    let (early, late) = (size_at(160), size_at(800));
    assert!(late < early * 5 / 4, "{early} bytes grew to {late}");
}

#[test]
fn a_large_quiet_world_forgets_too_and_as_it_would_through_saves() {
    let story = story(
        "seen at\nplace p * 3\nthing t * 1400\ncharacter c\n  remembers 8\n  wants roam\n\
         action jump(p: place): p is not self.at > self.at = p\ngoal roam\n  pick p: place where p is not self.at\n  do jump(p)",
    );
    let [mut straight, mut resumed] = [(); 2].map(|()| Session::new(&story, 1));
    let mut sizes = Vec::new();
    for stop in (1..=12).map(|stop| stop * 37) {
        for session in [&mut straight, &mut resumed] {
            while session.turn() < stop {
                session.step(u32::MAX);
            }
        }
        let save = straight.save().unwrap();
        assert!(resumed.save().unwrap() == save, "they differ in turn {stop}");
        resumed.load(&save).unwrap();
        sizes.push(save.len());
    }
    assert!(sizes.windows(2).filter(|pair| pair[1] < pair[0]).count() >= 2, "{sizes:?}");
}
