//! Rules, `always` conditions and waiting plots that are judged only where a write touched them miss nothing.

use plotwright::{Session, Status};

use crate::support::{Draws, passes, play, session, step, story};

const WORLD: &str = r#"
kind guest is character
  nerve = random(0..4)
connector nerve(character): 0..4
connector friend(character): character
connector keeper(thing): character
connector hour: 0..4
fact sick(character)
fact owes(character, character)
fact alight(place)
seen at, nerve
hidden keeper
define outbreak: count(o: guest where o.sick)
define company(c: character): count(o: guest where o.at is c.at & o.sick)
external unheard_of: fact = false
place room * 6
guest g * 24
thing box * 2
  ambiance smell 1 if hour > 2
thing key
topic tax
topic ale
scene fright
  cast a: guest
goal visit(p: place)
  until self.at is p & hour is 4
on start
  for e: entity where e is guest | e is thing
    pick p: place
    e.at = p
"#;

/// Each has the parameters that its own part names, of `g`, `h` and `p`.
const CONDITIONS: &[&str] = &[
    "likes(g, tax)",
    "dislikes(g, ale) & g.nerve >= 1",
    "g.at is h.at & likes(g, h)",
    "count(o: guest where o.at is p) >= 5",
    "any(o: guest where o.at is p & o.sick)",
    "any(o: guest where owes(g, o) & o.nerve >= 3)",
    "any(o: guest where o.sick & o.nerve < g.nerve)",
    "any(o: guest where o.friend is g.friend & o.sick)",
    "company(g) >= 2",
    "g.place.alight",
    "g.friend.friend.sick",
    "ambiance(g, smell) >= 1",
    "pursues(g.friend, visit)",
    "outbreak % 2 is 0",
    "outbreak % 3 is 0 & g.sick",
    "g.nerve is outbreak % 4",
    "hour >= 2 & !g.sick",
    "any(o: guest where o.sick & o.nerve is 4) & p.alight",
    "count(o: guest where likes(o, tax)) % 2 is 1",
    "count(o: guest where o believes key.at is room_1) % 2 is 1",
    "count(o: guest where since(fright, o) <= 3) is g.nerve",
    "since(fright, g) in 2..4",
    "since(fright, g.friend) >= 3",
    "turn % 5 is g.nerve",
    "g believes key.at is p",
    "g believes key.at is box_1",
    "g believes key.at is not room_2",
    "g believes g_1.nerve is 2",
    "g believes g_2.nerve >= 2",
    "g believes count(o: guest where o.at is room_3) >= 2",
    "g knows g_3.nerve",
    "source(g, key.at is p) is g",
    "certainty(g, g_1.nerve is 2) >= 0.7",
    "g.friend believes key.keeper is g_1",
    "g believes g_1 believes key.at is p",
    "count(o: guest where 4 / (o.nerve + hour) >= 1) % 2 is 0 & g.sick",
];

/// What may happen to two guests `a` and `b` and a place `p`.
const CHANGES: &[&str] = &[
    "a.at = p",
    "a.at = p & g_1.nerve = random(1..3)",
    "a.nerve = random(0..4)",
    "a.sick = (!a.sick)",
    "a.friend = b",
    "owes(a, b) = chance(0.7)",
    "p.alight = (!p.alight)",
    "hour = random(0..4)",
    "key.at = p",
    "key.at = box_1",
    "key.at = a",
    "box_1.at = p",
    "attitude(a, tax) = random(-1..1)",
    "attitude(a, ale) = random(-1..1)",
    "attitude(a, b) = random(-1..1)",
    "a believes attitude(b, tax) is 1",
    "a believes key.at is p sure 0.8",
    "a believes key.at is room_1",
    "a believes g_1.nerve is 2 sure 0.9",
    "a believes key.keeper is g_1",
    "a forgets key.at",
    "a tells b key.at is box_1",
    "a wants visit(p)",
    "do fright(a)",
    "spawn n: guest at p",
    "remove a",
    "for o: guest\n        o.nerve = random(0..4) & o.sick = chance(0.3)",
];

/// A story with a rule for each condition, which `written` puts into words. Some rules change what others read.
fn world(seed: u64, written: fn(&str) -> String) -> String {
    let (mut text, mut draws) = (WORLD.to_owned(), Draws::new(seed));
    let is_hidden = seed % 2 == 1;
    text += if is_hidden { "hidden attitude\n" } else { "" };
    for (number, condition) in CONDITIONS.iter().enumerate() {
        let words: Vec<_> =
            condition.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        let own =
            [("g", "guest"), ("h", "guest"), ("p", "place")].into_iter().filter(|it| words.contains(&it.0));
        let (heads, shown): (Vec<_>, String) =
            own.map(|(name, kind)| (format!("{name}: {kind}"), format!(" {{{name}}}"))).unzip();
        let head = if heads.is_empty() { String::new() } else { format!("({})", heads.join(", ")) };
        let effect = match draws.below(8) {
            0 if words.contains(&"g") => "g.sick = (!g.sick)",
            1 if words.contains(&"g") => "g believes key.at is room_2",
            2 => "hour = (hour + 1) % 5",
            _ => "hour = hour",
        };
        text +=
            &format!("rule r{number}{head}: ({}) > {effect}\n  \"{number}{shown}\"\n", written(condition));
    }
    // The same conditions hold plots up, which go by turns with one that changes what they read.
    let of_guest = |condition: &&&str| !condition.contains("h.at") && !condition.contains("is p");
    for (number, condition) in
        CONDITIONS.iter().filter(of_guest).enumerate().skip(seed as usize % 3).step_by(3)
    {
        let (holds, fails) =
            (written(&condition.replace("p.alight", "hour is 1")), written("hour is g.nerve"));
        let steps = format!(
            "  repeat\n    \"Plot {number} {{g}}\"\n    wait until {fails}\n    g.sick = (!g.sick)\n"
        );
        let name = ["early", "tardy"][number % 2];
        text += &format!(
            "plot {name}{number}(g: guest)\n  when {holds}\n{steps}    wait g.nerve + 1\n    wait until {holds}\n"
        );
    }
    for (number, kept) in ["outbreak is not 9", "!any(o: guest where company(o) >= 4)"].iter().enumerate() {
        text += &format!("always \"number {number}\": {}\n", written(kept));
    }
    text += "plot main\n  repeat\n    pick a: guest\n    pick b: guest\n    pick p: place\n";
    let changes = CHANGES.iter().filter(|change| is_hidden || !change.contains("believes attitude"));
    text.extend(changes.map(|change| format!("    if chance(0.08)\n      {change}\n")));
    text + "    wait\n"
}

#[test]
fn a_crowd_has_its_rules_and_plots_as_if_every_condition_were_always_judged() {
    let mut fired = vec![0; CONDITIONS.len()];
    for seed in 0..2 {
        let ways: [fn(&str) -> String; 2] =
            [str::to_owned, |condition| format!("({condition}) | unheard_of")];
        let mut sessions = ways.map(|written| Session::new(&story(&world(seed, written)), seed));
        for turn in 0..120 {
            let [quick, plain] = sessions.each_mut().map(step);
            assert_eq!(quick, plain, "in turn {turn} with the seed {seed}");
            let rules = quick.1.iter().filter_map(|line| line.split(' ').next()?.parse::<usize>().ok());
            rules.filter(|_| turn > 1).for_each(|rule| fired[rule] += 1);
        }
    }
    assert!(!fired.contains(&0), "{fired:?}");
}

#[test]
fn an_any_that_has_a_match_still_meets_the_fault_before_it() {
    for (test, harm, fault) in
        [("1 / c.n > 0", "0", "divides by zero"), ("twice(c) > 0", "9000000000000", "too large")]
    {
        let any = format!("any(c: character where {test} & c.lit)");
        for watcher in [
            format!("rule watch: {any}\n  cue seen"),
            format!("always \"lit\": {any}"),
            format!("plot watch\n  wait until !{any}"),
        ] {
            let (_, told) = play(&mut session(&format!(
                "connector n(character): number = 1\nfact lit(character)\ndefine twice(c: character): c.n + c.n\n\
                character a\ncharacter b\n  lit(self)\n{watcher}\nplot main\n  wait 2\n  a.n = {harm}\n  wait 2\n"
            )));
            assert!(told.contains(fault), "{watcher}: {told}");
        }
    }
}

#[test]
fn a_count_that_all_bindings_share_is_made_once() {
    // For each of them, it would be past the limit on work.
    let text = "connector rank(thing): number\nthing t * 5000\n\
        rule top(t: thing): t.rank >= count(o: thing where o.rank is 0) > t.rank += 1\n  \"{t}\"\n\
        plot main\n  t_7.rank = 4998\n  wait\n  t_9.rank = 1\n";
    assert_eq!(play(&mut session(text)), (Status::Ended, "T_7".into()));
}

#[test]
fn a_rule_that_waits_on_time_keeps_the_story_going_whether_or_not_it_is_checked() {
    for (first, condition, turn) in [
        ("emit smell 1 for 6", "ambiance(c, smell) is 0 & times(sniff) is 1", 7),
        ("c feels <pleasure=1> for 4", "c.pleasure is 0 & times(sniff) is 1", 5),
        ("c.at = hall", "since(sniff, c) is 5", 6),
    ] {
        let mut session = session(&format!(
            "place hall\ncharacter ann\n  at = hall\nscene sniff\n  cast c: character\n  {first}\n\
            plot main\n  do sniff\nrule clear(c: character): {condition}\n  \"{{turn}}\"\n"
        ));
        assert_eq!(play(&mut session), (Status::Ended, turn.to_string()), "{condition}");
    }
}

#[test]
fn plots_that_are_passed_over_keep_their_order_and_their_saves() {
    passes(&story(
        r#"
connector baton, trail: number
connector rank(thing): number
thing t * 12
on start
  for a: thing
    a.rank = count(b: thing where b.rank > 0) + 1
plot runner(a: thing)
  wait until baton is a.rank
  trail = trail * 10 + turn - 20
  * "On"
  baton = (a.rank + 5) % 13
  wait 3
  "{a} is back."
test "a later one goes on in the same turn, and an earlier one in the next"
  advance 20
  baton = 2
  advance 3
  expect trail is 11122333
  expect not said "is back"
  advance 1
  expect said "T_12 is back"
"#,
    ));
}

#[test]
fn a_rule_hears_of_what_it_could_not_have_read() {
    passes(&story(
        r#"
connector age(character): number = 30
seen at
place hall
place yard
thing key
thing box
  at = yard
character ann
  at = hall
  believes key.at is box
rule doubt(c: character): c is ann & !(c believes key.at is box)
  "It is not in the box."
rule elder(c: character): any(o: character where o.age < c.age)
  "{c} is not the youngest."
test "a holder that comes into sight"
  advance 3
  expect not said "It is not in the box."
  box.at = hall
  advance 1
  expect said "It is not in the box."
test "one who is spawned"
  advance 3
  spawn c: character
    age = 1
  advance 1
  expect said "Ann is not the youngest."
"#,
    ));
}
