//! A story that keeps spawning and removing holds steady, and forgets only what no longer matters.

use plotwright::{Coverage, Session, Status, Value};

use crate::support::{session, started, step, story};

/// A plot that has a sweep come every 25 turns or so.
const CHURN: &str =
    "kind mote\nplot churn\n  repeat\n    repeat 40\n      spawn m: mote\n      remove m\n    wait\n";

/// Guests come and go past a host who stays, sees them, meets them, hears from them and serves them.
const INN: &str = r#"
kind guest is character
  wants roam
connector mood_of(character): 0..9
connector favourite: guest
fact has_met(character, character)
seen at, mood_of
external weather: number = 0
place hall
place yard
character host
  at = hall
  remembers 4
grammar nickname
  "Wren"
  "Moss"
  "Pike"
line mood_of(c: character) is n: number
  "{c} is at {n}."
action stroll(p: place): > self.at = p & self.mood_of = (self.mood_of + 1) % 10
  by guest
goal roam
  pick p: place
  do stroll(p)
goal serve(g: guest)
  until !exists(g)
  wait
plot greet(g: guest)
  when g.mood_of is 9
  "{g} beams."
rule crowded(p: place): (count(g: guest where g.at is p) >= 2)
  "{p} fills."
plot door
  repeat
    spawn g: guest at hall
      name = "{nickname} {turn}"
    has_met(host, g) & attitude(host, g) = 0.5 & host wants serve(g)
    g gossips with host
    if count(o: guest) >= 3
      pick old: guest
      remove old
      if chance(0.05)
        favourite = old
    * "On"
      "{favourite} {weather} {random(1..99)}"
    * "Off"
    wait
"#;

fn advance(session: &mut Session, turn: u32) {
    while session.turn() < turn {
        match step(session) {
            (Status::Waiting, _) => session.choose(0).unwrap(),
            (status, shown) => {
                assert!(status == Status::TurnOver && !shown.concat().contains("FAULT"), "{shown:?}")
            }
        }
    }
}

/// How many spawned entities of a kind a save has.
fn kept(session: &Session, kind: &str) -> usize {
    String::from_utf8(session.save().unwrap()).unwrap().matches(&format!("\"kind\":\"{kind}\"")).count()
}

#[test]
fn a_story_that_keeps_spawning_and_removing_holds_steady() {
    let mut session = Session::new(&story(&format!("{INN}{CHURN}")), 1);
    for turn in [400, 700] {
        advance(&mut session, turn);
        let (guests, motes) = (kept(&session, "guest"), kept(&session, "mote"));
        assert!(
            (256..340).contains(&guests) && motes < 1300,
            "{guests} guests and {motes} motes in turn {turn}"
        );
    }
    assert_eq!(session.eval("achieved(host, serve)").unwrap(), Value::from(true));
}

#[test]
fn what_holds_a_removed_entity_keeps_its_name_and_state() {
    let mut session = started(&format!(
        r#"{CHURN}
kind ghost is character
connector age(character): number
connector haunter: ghost
connector elder(ghost): ghost
connector keeper(thing): character
fact has_met(character, character)
hidden keeper
thing key
thing ring
character ann
goal avenge(g: ghost)
  until g.age < 0
  wait 1000
plot vigil
  spawn g: ghost
    name = "local"
  remove g
  wait 400
  "{{g}}"
on start
  repeat 8
    spawn g: ghost
      age = count(o: ghost)
      name = "ghost {{count(o: ghost)}}"
  for g: ghost
    if g.age is 1
      haunter = g
    elif g.age is 2
      haunter.elder = g
    elif g.age is 3
      ann believes key.keeper is g
    elif g.age is 4
      ann wants avenge(g)
    elif g.age is 5
      has_met(ann, g)
    elif g.age is 6
      ring.at = g
    elif g.age is 7
      g.elder = g & has_met(g, g)
  for g: ghost
    remove g
"#
    ));
    let known = |session: &Session| {
        Vec::from_iter((1..=8).filter(|it| session.entity(&format!("ghost#{it}")).is_ok()))
    };
    advance(&mut session, 20);
    assert_eq!(known(&session), [1, 2, 3, 4, 5, 6, 7, 8]);
    advance(&mut session, 270);
    assert_eq!(known(&session), [1, 2, 3, 4, 5, 6]);
    advance(&mut session, 400);
    assert_eq!(known(&session), [1, 2, 3, 4, 6]);
    let said = session.eval("\"{haunter}, {haunter.elder} of {haunter.elder.age}, {ring.at}\"").unwrap();
    assert_eq!(said, Value::Text("ghost 1, ghost 2 of 2, ghost 6".into()));
    assert_eq!(step(&mut session).1, ["Local"]);
    // No number is given twice.
    assert!(session.entity(&format!("mote#{}", 9 + 40 * 401)).is_ok());
}

/// Plays the inn, meddling at each turn and menu, and gives its events and last save.
fn inn(
    mut session: Session,
    budget: u32,
    mut meddle: impl FnMut(&mut Session, Status),
) -> (Vec<String>, Vec<u8>) {
    let mut log = Vec::new();
    while session.turn() < 90 || !session.is_at_rest() {
        let status = session.step(budget);
        log.extend(session.events().map(|event| format!("{event:?}")));
        meddle(&mut session, status);
        if status == Status::Waiting {
            session.choose(0).unwrap();
        }
    }
    assert!(kept(&session, "mote") < 1300);
    (log, session.save().unwrap())
}

#[test]
fn saves_undo_and_budgets_do_not_move_a_sweep() {
    let text = format!("{INN}{CHURN}");
    let plain = inn(session(&text), u32::MAX, |_, _| {});
    assert!(plain == inn(session(&text), 7, |_, _| {}));
    let loading = |session: &mut Session, status| {
        if status == Status::TurnOver && session.turn().is_multiple_of(5) {
            assert_eq!(session.load(&session.save().unwrap()).unwrap(), [""; 0]);
        }
    };
    assert!(plain == inn(session(&text), u32::MAX, loading));
    let undoing = |session: &mut Session, status| {
        if status == Status::Waiting && session.turn() == 60 {
            session.undo(45).unwrap();
            advance(session, 60);
            // That has answered the menu which was waiting.
            session.undo(1).unwrap();
            session.step(u32::MAX);
        }
    };
    assert!(plain == inn(session(&text), u32::MAX, undoing));
}

#[test]
fn a_sweep_keeps_the_games_functions_and_the_counts() {
    let story = story(&format!("{INN}{CHURN}"));
    let mut session = Session::counting(&story, 1, Box::new(Coverage::new(&story)));
    session.bind("weather", |_| Ok(Value::from(7)));
    advance(&mut session, 60);
    assert!(kept(&session, "mote") < 1300);
    assert_eq!((session.eval("weather").unwrap(), session.stats().turns), (Value::from(7), 60));
    let on = story.points().into_iter().find(|point| point.text == Some("* \"On\"")).unwrap();
    assert_eq!(session.take_coverage().unwrap().count(&on).times, 60);
}
