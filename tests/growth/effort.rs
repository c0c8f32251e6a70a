//! A turn that does too much ends the story in the same way, however it is stepped.

use plotwright::{Session, Status};

use crate::support::story;

#[test]
fn a_small_step_budget_does_not_cut_short_the_thread_that_uses_up_a_turn() {
    // All of them go out of one another's sight in the look with which the action starts.
    let story = story(
        "seen at\nplace hall\nplace yard\nthing t * 3300\n  at = hall\ncharacter ann\n  at = hall\n\
        action wave: true\n  \"Bye.\"\nplot main\n  for x: thing\n    x.at = yard\n  ann does wave\n",
    );
    let [whole, sliced] = [u32::MAX, 1].map(|budget| {
        let (mut session, mut log) = (Session::new(&story, 1), Vec::new());
        loop {
            let status = session.step(budget);
            log.extend(session.events().map(|event| format!("{event:?}")));
            if status == Status::Ended {
                return log;
            }
        }
    });
    assert!(whole.iter().any(|event| event.contains("this turn has gone on too long")), "{whole:?}");
    assert_eq!(sliced, whole);
}
