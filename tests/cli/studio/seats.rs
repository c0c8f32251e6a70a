//! Several players at one table.

use serde_json::json;

use super::support::{HOUSE, Served, house, list};
use crate::support::{CLOCK, Folder, SHOP};

#[test]
fn the_designers_address_is_printed_first_and_then_each_seats() {
    let folder = house();
    let mut served = Served::start(&folder, "house");
    let paths = ["", "ann", "bob"].map(|who| served.path(who));
    let host = served.host();
    let expected = [0, 1, 2].map(|at| format!("http://{host}{}{}", paths[at], ["", " ann", " bob"][at]));
    assert_eq!(served.printed, expected);
    assert!(paths.iter().all(|path| path.len() == 34));
    assert!(paths[0] != paths[1] && paths[1] != paths[2] && paths[0] != paths[2]);
    assert_ne!(
        Served::start(&folder, "house --seed 1").path(""),
        Served::start(&folder, "house --seed 1").path("")
    );
}

#[test]
fn a_seat_is_sent_only_what_its_character_perceives() {
    let folder = house();
    let mut served = Served::start(&folder, "house --seed 1");
    let [mut ann, mut bob] = ["ann", "bob"].map(|who| served.seat(who));
    ann.choose("Take the brass key");
    bob.choose("Knock");
    ann.choose("Wait");
    bob.choose("Take the dagger");
    ann.choose("Go to the cellar");
    bob.choose("Wait");
    assert_eq!(ann.lines()[..1], ["Ann takes the brass key."]);
    assert_eq!(bob.lines()[..2], ["Who is there?", "Bob takes the dagger."]);
    for hidden in
        ["dagger", "Who is there", "knock.wav", "gold", &served.path("bob")[1..33], &served.path("")[1..33]]
    {
        assert!(!ann.heard.contains(hidden), "Ann was sent `{hidden}`");
    }
    for hidden in ["brass key", "masked_count", "killer", "gold", &served.path("ann")[1..33]] {
        assert!(!bob.heard.contains(hidden), "Bob was sent `{hidden}`");
    }
    assert!(bob.heard.contains("A stranger") && bob.heard.contains("knock.wav"));
    assert!(served.designer().heard.contains("killer"));
}

#[test]
fn a_seat_reads_only_its_own_journal_and_standing() {
    let story = "connector nerve, duty (character): 0..100 = 50\nfact found\nplace hall\n\
        character ann \"Ann\"\n  player guided nerve, duty\n  wants hunt\ncharacter bob \"Bob\"\n  player\n\
        mission hunt\n  until found \"Find the heir\"\n";
    let folder = Folder::with("a.story", story);
    let mut served = Served::start(&folder, "a.story");
    let [mut ann, mut bob] = ["ann", "bob"].map(|who| served.seat(who));
    assert_eq!(ann.sync().state["journal"][0]["stages"][0]["text"], "Find the heir");
    assert_eq!(ann.state["standings"][0]["values"], json!([["nerve", "50"], ["duty", "50"]]));
    assert!(!bob.sync().heard.contains("heir") && !bob.heard.contains("nerve"));
}

#[test]
fn seats_choose_side_by_side_and_may_change_their_minds() {
    let folder = house();
    let mut served = Served::start(&folder, "house --seed 1");
    let mut seats = ["ann", "bob"].map(|who| served.seat(who));
    let asked = usize::from(served.designer().state["prompt"]["player"] == "bob");
    seats[1 - asked].choose("Wait").choose("Roll the dice");
    assert!(seats[1 - asked].state["prompt"]["chosen"].is_number() && seats[1 - asked].lines().is_empty());
    assert_eq!(seats[asked].choose("Wait").state["turn"], 2);
    assert!(seats[1 - asked].lines()[0].contains("rolls"));
}

#[test]
fn of_two_who_reach_for_one_thing_the_later_chooses_again() {
    let folder = Folder::with("a.story", HOUSE.replace("  player\n  at = cellar", "  player\n  at = hall"));
    let mut served = Served::start(&folder, "a.story --seed 1");
    let mut seats = ["ann", "bob"].map(|who| served.seat(who));
    let asked = usize::from(served.designer().state["prompt"]["player"] == "bob");
    seats[1 - asked].choose("Take the brass key");
    seats[asked].choose("Take the brass key");
    assert!(!seats[1 - asked].menu().contains(&"Take the brass key".into()));
    assert!(seats[1 - asked].heard.contains("can no longer be done"));
    assert_eq!(served.designer().eval("key.at"), ["ann", "bob"][asked]);
}

#[test]
fn an_answer_still_counts_after_its_menu_has_changed_several_times() {
    let folder =
        Folder::with("a.story", format!("{HOUSE}\nfact ringing\naction hark: ringing\n  prompt \"Hark\"\n"));
    let mut served = Served::start(&folder, "a.story --seed 1");
    let (mut seats, mut designer) = (["ann", "bob"].map(|who| served.seat(who)), served.designer());
    let asked = usize::from(designer.state["prompt"]["player"] == "bob");
    let roll = seats[1 - asked].menu().iter().position(|option| option == "Roll the dice").unwrap();
    let shown = seats[1 - asked].state["prompt"]["id"].clone();
    for change in ["ringing", "!ringing", "ringing"] {
        designer.ask(json!({ "set": change }));
    }
    assert!(seats[1 - asked].sync().state["prompt"]["id"].as_u64() >= shown.as_u64().map(|id| id + 3));
    assert_eq!(seats[1 - asked].ask_of(&shown, json!({ "choose": roll + 1 })), json!(null));
    seats[asked].choose("Wait");
    assert!(seats[1 - asked].lines().iter().any(|line| line.contains("rolls")));
}

#[test]
fn an_answer_must_fit_the_question_that_is_waiting() {
    let folder = Folder::with("shop.story", SHOP);
    let mut served = Served::start(&folder, "shop.story");
    let mut player = served.seat("player");
    assert!(player.refusal(json!({ "choose": 1 })).contains("Too dear"));
    assert!(player.refusal(json!({ "choose": 0 })).contains("no option 0"));
    assert!(player.refusal(json!({ "choose": 4 })).contains("no option 4"));
    assert!(player.refusal(json!({ "input": "Sam" })).contains("not waiting"));
    let first = player.state["prompt"]["id"].clone();
    player.choose("Leave").ask(json!({ "input": "Sam" }));
    assert_eq!(
        player.ask_of(&first, json!({ "choose": 2 }))["message"],
        "that question is no longer being asked"
    );
    assert_eq!(player.choose("Go left").lines().last().unwrap(), "Sam goes left with 10.");
    assert_eq!(player.state["prompt"], json!({ "kind": "ended", "ending": "home" }));
}

#[test]
fn one_who_is_gone_is_passed_over_and_can_rejoin() {
    let folder = house();
    let mut served = Served::start(&folder, "house --seed 1 --timeout 0.05");
    let mut ann = served.seat("ann");
    for turn in 1..=3 {
        ann.until(|ann| ann.state["turn"] == turn).choose("Roll the dice");
    }
    let mut designer = served.designer();
    designer.until(|designer| designer.state["turn"] == 4);
    assert_eq!(designer.state["seats"][1]["away"], true);
    assert_eq!(designer.eval("bob.at"), "cellar");

    drop(ann);
    designer.until(|designer| designer.state["seats"][0]["here"] == false);
    let mut bob = served.seat("bob");
    assert_eq!(bob.state["seat"]["away"], false);
    assert!(
        bob.events.iter().filter(|event| event["passed"] == true && event["text"] == "Wait").count() >= 3
    );
    bob.until(|bob| bob.state["prompt"]["kind"] == "menu").choose("Knock");
    bob.until(|bob| bob.heard.contains("Who is there?"));
}

#[test]
fn one_who_is_slow_is_passed_over_until_it_rejoins() {
    let folder = house();
    let mut served = Served::start(&folder, "house --seed 1 --timeout 0.05");
    let mut seats = ["ann", "bob"].map(|who| served.seat(who));
    let mut designer = served.designer();
    let away = |designer: &super::support::Client| {
        list(&designer.state["seats"]).iter().position(|seat| seat["away"] == true)
    };
    let slow = away(designer.until(|designer| away(designer).is_some())).unwrap();
    // The one who is left has nobody to keep waiting.
    assert_eq!(seats[1 - slow].sync().state["deadline"], json!(null));
    assert_eq!(seats[slow].sync().state["seat"]["away"], true);
    seats[1 - slow].socket.close(None).unwrap();
    designer.until(|designer| designer.state["seats"][1 - slow]["here"] == false);
    seats[slow].ask(json!({ "rejoin": null }));
    assert_eq!(seats[slow].state["seat"]["away"], false);
}

#[test]
fn a_story_that_asks_nothing_pauses() {
    let folder = Folder::with("clock.story", CLOCK);
    let mut served = Served::start(&folder, "clock.story");
    let mut designer = served.designer();
    assert_eq!(designer.state["prompt"]["kind"], "paused");
    let turn = designer.state["turn"].as_u64().unwrap();
    designer.ask(json!({ "go": 2 }));
    assert_eq!(designer.lines().last().unwrap(), &format!("Tick {}.", turn + 2));
    served.seat("player").ask(json!({ "go": null }));
    assert!(designer.sync().state["turn"].as_u64().unwrap() > turn + 2);

    let silent = "character ann\n  wants doze\nfact tired\ngoal doze\n  repeats\n  until !tired\naction nap: > !tired\n\
        rule weary: !tired > tired\n";
    let designer = Served::start(folder.write("silent.story", silent), "silent.story").designer();
    assert!(designer.state["prompt"]["kind"] == "paused" && designer.state["turn"].as_u64() < Some(100));
}

#[test]
fn one_who_is_passed_over_in_a_talk_leaves_it_and_tells_nothing() {
    let talk = "line gold(c: character) is n: number\n  \"{c} has {n}.\"\nline gold(c: character) is ?\n  \"What has {c}?\"\n\
        scene chat\n  cast who: character\n  prompt \"Chat\"\n  who talks with masked_count\n  masked_count asks who who.gold is ?\n";
    let folder = Folder::with("a.story", format!("{HOUSE}{talk}\non start\n  bob knows bob.gold\n"));
    let mut served = Served::start(&folder, "a.story --seed 1");
    let [mut designer, mut ann, mut bob] = ["", "ann", "bob"].map(|who| served.seat(who));
    ann.choose("Wait");
    bob.choose("Chat").choose("Tell");
    assert!(!ann.sync().heard.contains("Tell"));
    let passes = (1..10).find(|_| {
        designer.ask(json!({ "pass": null }));
        designer.state["turn"] == 2
    });
    assert!(passes.is_some() && bob.lines().contains(&"What has Bob?".into()), "{:?}", bob.events);
    assert_eq!(designer.eval("masked_count knows bob.gold"), false);
}
