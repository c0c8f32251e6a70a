//! A spawned entity's identifier, in the lines that are given to a running story.

use plotwright::{Session, Value};

use crate::support::started;

fn kitchen() -> Session {
    started(
        "kind wasp is character
connector anger(wasp): 0..9
connector pest: wasp
hidden anger
place kitchen
place yard
character ann
on start
  spawn w: wasp at kitchen
  spawn v: wasp at yard
plot main
  wait 3",
    )
}

#[test]
fn it_can_be_read_and_set() {
    let mut session = kitchen();
    session.set("wasp#1.anger = 3 & pest = Wasp#2 & ann believes anger(wasp#2) is 5").unwrap();
    for (expression, value) in [
        ("pest", "wasp#2"),
        ("wasp#2.at", "yard"),
        ("anger(wasp#1) + wasp#1.anger", "6"),
        ("\"{wasp#1.anger} stings\"", "\"3 stings\""),
        ("count(w: wasp where w is not wasp#1)", "1"),
        ("ann believes wasp#2.anger is 5", "true"),
    ] {
        assert_eq!(session.eval(expression).unwrap().to_string(), value, "{expression}");
    }
    session.set("remove wasp#1").unwrap();
    assert_eq!(session.eval("exists(wasp#1)").unwrap(), Value::Bool(false));
}

#[test]
fn why_takes_it_in_a_condition() {
    let answer = kitchen().why("wasp#1.at is yard").unwrap().to_string();
    assert!(answer.contains("wasp#1.at") && answer.contains("kitchen"), "{answer}");
}

#[test]
fn one_that_is_not_there_or_does_not_fit_is_refused() {
    let mut session = kitchen();
    for (effects, words) in [
        ("pest = wasp#3", "there is no spawned entity called `wasp#3`"),
        ("pest = bee#1", "there is no spawned entity called `bee#1`"),
        ("exit(wasp#1, yard)", "`wasp#1` is a wasp, but a place is needed here"),
        ("wasp#1 feels angry", "`ann feels <pleasure="),
    ] {
        let error = session.set(effects).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
