//! Missions as a host meets them: the player's menu, the journal, edits, faults and undo.

use plotwright::{Session, Verdict};

use super::{go, number};
use crate::support::{started, story};

const ERRAND: &str = r#"
connector pay: number
place yard "the yard"
  exits barn
place barn "the barn"
character reeve "the reeve"
  at = yard
character you
  at = yard
  player

mission visit(p: place)
  when p is barn
  let fee = 5
  prompt "An errand to {p}"
  offer "Look in {p} for {fee}."
  until self.at is p "Go to {p}"
  until self.at is giver.at "Tell {giver}"
  fails pay < 0
  on accepted
    giver "Good."
  on achieved
    pay += fee

plot main
  reeve briefs you
"#;

const GO: &str = "[Go to the barn|Wait]";

/// A game in which the errand has been accepted.
fn accepted(text: &str) -> Session {
    let mut session = started(text);
    assert_eq!(go(&mut session), "Look in the barn for 5. [Accept|Decline]");
    assert_eq!(choose(&mut session, 0), format!("Good. {GO}"));
    session
}

fn choose(session: &mut Session, option: usize) -> String {
    session.choose(option).unwrap();
    go(session)
}

fn journal(session: &mut Session) -> String {
    let entries = session.journal(None).unwrap();
    let shown = entries.iter().map(|entry| {
        let stages =
            entry.stages.iter().map(|stage| format!(" {}{}", if stage.done { "+" } else { "-" }, stage.text));
        format!("{} ({}):{}", entry.title, entry.state.word(), stages.collect::<String>())
    });
    shown.collect()
}

#[test]
fn the_journal_shows_the_stages_reached() {
    let mut session = accepted(ERRAND);
    assert_eq!(journal(&mut session), "An errand to the barn (open): -Go to the barn");
    let entry = &session.journal(Some("You")).unwrap()[0];
    assert_eq!((&*entry.who, &*entry.name, entry.giver.as_deref()), ("you", "visit", Some("reeve")));
    assert_eq!(entry.args.iter().map(ToString::to_string).collect::<Vec<_>>(), ["barn"]);
    choose(&mut session, 0);
    assert_eq!(journal(&mut session), "An errand to the barn (open): +Go to the barn -Tell the reeve");
    choose(&mut session, 0);
    assert_eq!(journal(&mut session), "An errand to the barn (achieved): +Go to the barn +Tell the reeve");
    assert_eq!(session.journal(Some("reeve")).unwrap(), []);
    assert_eq!(session.journal(Some("barn")).unwrap_err().to_string(), "`barn` is not a character");
}

#[test]
fn the_journal_keeps_a_failed_mission_and_not_a_dropped_one() {
    let mut session = accepted(ERRAND);
    session.set("pay = -1").unwrap();
    go(&mut session);
    choose(&mut session, 1);
    assert_eq!(journal(&mut session), "An errand to the barn (failed): -Go to the barn");
    let mut session = accepted(ERRAND);
    session.set("you drops visit").unwrap();
    assert_eq!(journal(&mut session), "");
}

#[test]
fn reading_the_journal_changes_nothing() {
    let mut session = accepted(&ERRAND.replace("\"Go to {p}\"", "\"{~Go|Walk|Run} to {p}\""));
    let before = session.save().unwrap();
    journal(&mut session);
    assert_eq!(session.save().unwrap(), before);
}

#[test]
fn undo_goes_back_to_the_offer() {
    let mut session = accepted(ERRAND);
    session.undo(1).unwrap();
    assert_eq!(go(&mut session), "[Accept|Decline]");
    assert_eq!(choose(&mut session, 1), GO);
    assert_eq!(journal(&mut session), "");
}

#[test]
fn an_edit_at_the_offer_keeps_what_was_offered() {
    let mut session = started(ERRAND);
    go(&mut session);
    let edited = ERRAND.replace("fee = 5", "bonus = 2\n  let fee = 50").replace("+= fee", "+= fee + bonus")
        + "replace grammar accept_mission\n  \"Aye\"\n";
    assert_eq!(session.reload(&story(&edited)).unwrap(), [""; 0]);
    assert_eq!(go(&mut session), "[Aye|Decline]");
    (0..3).for_each(|_| _ = choose(&mut session, 0));
    assert_eq!(number(&mut session, "pay"), 7.0);
}

#[test]
fn an_edit_keeps_the_stage_and_the_lets_by_name() {
    let mut session = accepted(ERRAND);
    choose(&mut session, 0);
    let edited = ERRAND
        .replace(
            "mission visit(p: place)",
            "mission call(p: place)\n  was visit\n  let other = 1\n  until false \"Pack\"",
        )
        .replace("Go to {p}", "Find {p}");
    assert_eq!(session.reload(&story(&edited)).unwrap(), [""; 0]);
    assert_eq!(journal(&mut session), "An errand to the barn (open): +Pack +Find the barn -Tell the reeve");
    go(&mut session);
    choose(&mut session, 0);
    assert_eq!(number(&mut session, "pay"), 5.0);
}

#[test]
fn a_let_that_is_renamed_keeps_its_value() {
    let mut session = accepted(ERRAND);
    let edited = ERRAND.replace("fee = 5", "fee = 9").replace("fee", "wage");
    assert_eq!(session.reload(&story(&edited)).unwrap(), [""; 0]);
    go(&mut session);
    choose(&mut session, 0);
    choose(&mut session, 0);
    assert_eq!(number(&mut session, "pay"), 5.0);
}

#[test]
fn a_mission_that_is_taken_out_and_put_back_loses_nothing() {
    let mut session = accepted(ERRAND);
    choose(&mut session, 0);
    assert!(!session.reload(&story(&format!("{ERRAND}remove mission visit\n"))).unwrap().is_empty());
    assert_eq!(journal(&mut session), "");
    session.reload(&story(ERRAND)).unwrap();
    assert_eq!(journal(&mut session), "An errand to the barn (open): +Go to the barn -Tell the reeve");
}

#[test]
fn a_mod_adds_a_stage_and_replaces_a_block() {
    let changes = "extend mission visit\n  until pay is 0 \"Rest\"\n  replace on achieved\n    pay = 9\n";
    let mut session = accepted(&format!("{ERRAND}{changes}"));
    (0..2).for_each(|_| _ = choose(&mut session, 0));
    assert!(journal(&mut session).ends_with("+Tell the reeve +Rest"));
    assert_eq!(number(&mut session, "pay"), 9.0);
}

#[test]
fn a_fault_in_on_accepted_undoes_the_acceptance() {
    let mut session = started(&ERRAND.replace("giver \"Good.\"", "pay = 1 / pay"));
    go(&mut session);
    assert_eq!(choose(&mut session, 0), format!("FAULT this divides by zero {GO}"));
    assert_eq!(journal(&mut session), "");
}

#[test]
fn a_scene_in_on_accepted_plays_within_the_turn() {
    let text =
        ERRAND.replace("giver \"Good.\"", "do chat\n    \"Done at {turn}.\"") + "scene chat\n  \"Chat.\"\n";
    let mut session = started(&text);
    go(&mut session);
    assert_eq!(choose(&mut session, 0), format!("Chat. Done at 1. {GO}"));
}

#[test]
fn a_mission_that_gives_itself_again_does_not_hang() {
    let text = "character a\ncharacter b\nmission again\n  until true\n  on achieved\n    giver briefs self\n\
        plot p\n  a briefs b\n  wait 2\n  end\n";
    let mut session = started(text);
    assert_eq!(go(&mut session), "");
    assert_eq!(number(&mut session, "times(again)"), 5.0);
}

#[test]
fn an_inquiry_plans_for_the_stage_in_hand() {
    let mut session = accepted(ERRAND);
    for step in ["go(barn)", "go(yard)"] {
        let mut inquiry = session.inquire(Some("you"), None).unwrap();
        assert_eq!(inquiry.search().unwrap().verdict, Verdict::Planned);
        assert_eq!(inquiry.steps().map(|step| step.action).collect::<Vec<_>>(), [step]);
        choose(&mut session, 0);
    }
}

#[test]
fn chance_mostly_accepts_for_a_player() {
    let story = story(ERRAND);
    let accepts = |&seed: &u64| {
        let mut session = Session::new(&story, seed);
        go(&mut session);
        session.leave_to_chance().unwrap() == Some(0)
    };
    assert!((155..190).contains(&(0..200).filter(accepts).count()));
}

#[test]
fn an_answer_is_played_out_though_the_giver_is_removed_while_it_waits() {
    let text = "character tam\n  player\ncharacter reeve\nmission job\n  until false\n  on accepted\n    \
        \"Yes, {giver}.\"\n  on declined\n    \"No, {giver}.\"\nplot main\n  reeve briefs tam\n";
    for (option, said) in ["Yes, reeve. [Wait]", "No, reeve. [Wait]"].into_iter().enumerate() {
        let mut session = started(text);
        go(&mut session);
        session.set("remove reeve").unwrap();
        assert_eq!(go(&mut session), "[Accept|Decline]");
        session.choose(option).unwrap();
        assert_eq!(go(&mut session), said);
    }
}
