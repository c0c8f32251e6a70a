//! Content at a limit works, and past it is refused in plain words, on the small stack of a test's thread.

use plotwright::{EventKind, Session, Status, compile};

/// The one error that a story has.
#[track_caller]
fn refusal(text: &str) -> String {
    let errors = compile(text).unwrap_err();
    assert_eq!(errors.len(), 1, "{}\n{}", errors[0], errors[errors.len() - 1]);
    errors[0].message.clone()
}

/// The lines and faults of a story's first turn, and the size of its first menu.
#[track_caller]
fn first_turn(text: &str) -> Vec<String> {
    let story = compile(text).unwrap_or_else(|errors| panic!("{}", errors[0]));
    let (mut session, mut told) = (Session::new(&story, 1), Vec::new());
    loop {
        let status = session.step(u32::MAX);
        told.extend(session.events().filter_map(|event| match event.kind {
            EventKind::Line { text, .. } => Some(text.to_owned()),
            EventKind::Menu { options, .. } => Some(format!("{} options", options.len())),
            EventKind::Fault(fault) => Some(fault.message.clone()),
            _ => None,
        }));
        if status != Status::TurnOver || session.turn() > 0 {
            return told;
        }
    }
}

fn numbered(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn saying(value: &str) -> String {
    format!("connector n: number = 1\nthing x\nplot main\n  let v = {value}\n  \"{{v}}\"\n")
}

/// A condition that is false at once but counts as 1,000 of work, so that a budget is spent in little time.
fn dear() -> String {
    format!("fact no\ndefine dear: no{}\n", " & no".repeat(3999))
}

const TOO_LONG: &str = "this has gone on too long without reaching a menu or the end of a turn";
const LONG_TURN: &str = "this turn has gone on too long, so the story ends";

#[test]
fn blocks() {
    let blocks = |depth: usize| {
        let ifs = numbered(depth - 1, |at| format!("{}if true\n", " ".repeat(at + 1)));
        format!("plot main\n{ifs}{}\"Deep.\"\n", " ".repeat(depth))
    };
    assert_eq!(first_turn(&blocks(40)), ["Deep."]);
    for depth in [41, 1000] {
        assert_eq!(refusal(&blocks(depth)), "blocks are nested more than 40 deep here");
    }
}

#[test]
fn blocks_that_changes_nest() {
    let deeper = |at| format!("extend step main.s{at}\n  if true\n    \"\" #id=s{}\n", at + 1);
    let errors = compile(&format!("plot main\n  \"\" #id=s0\n{}", numbered(100, deeper))).unwrap_err();
    assert_eq!(errors[0].message, "this would nest blocks more than 40 deep");
}

#[test]
fn brackets_and_texts() {
    for (open, close, fits) in
        [("(", ")", 40), ("abs(", ")", 40), ("\"{", "}\"", 20), ("count(t: thing where 0 < ", ")", 40)]
    {
        assert_eq!(first_turn(&saying(&nested(open, "n", close, fits))), ["1"]);
        for depth in [fits + 1, 20_000] {
            let refusal = refusal(&saying(&nested(open, "n", close, depth)));
            assert_eq!(refusal, "brackets and texts are nested more than 40 deep here");
        }
    }
}

#[test]
fn a_mistake_deep_in_brackets_is_found_without_trying_every_reading() {
    for (open, close) in
        [("f(", ")"), ("f(t: thing where ", ")"), ("[", "]"), ("\"{? ", ": a}\""), ("“{~{", "}}”")]
    {
        assert!(
            refusal(&saying(&nested(open, "1 +", close, 40 / close.chars().count().min(3))))
                .contains("not expected")
        );
    }
}

#[test]
fn a_body_with_many_locals_finds_each() {
    let lets = numbered(200, |at| format!("  let v{} = {at}\n", at % 150));
    let story = format!("connector far: number = 7\nplot main\n{lets}  \"{{v0}} {{v60}} {{v149}} {{far}}\"");
    assert_eq!(first_turn(&story), ["150 60 149 7"]);
}

#[test]
fn chains_of_operators() {
    assert_eq!(first_turn(&saying(&format!("n{}", " + n".repeat(100)))), ["101"]);
    assert_eq!(first_turn(&saying(&format!("n is 1{}", " & true | false".repeat(2000)))), ["True"]);
    let chains = [(101, "", " + n"), (5000, "", " + n"), (5000, "", ".at"), (5000, "-", ""), (5000, "!", "")];
    for (length, before, after) in chains {
        assert_eq!(
            refusal(&saying(&nested(before, "n", after, length))),
            "this chains more than 100 operators"
        );
    }
}

#[test]
fn defines_within_one_another() {
    let chain = |length| {
        numbered(length, |at| format!("define d{at}: d{}\n", at + 1))
            + &format!("define d{length}: n\n")
            + &saying("d0")
    };
    assert_eq!(first_turn(&chain(126)), ["1"]);
    assert!(refusal(&chain(130)).contains("more than 128 levels deep"));
    assert!(compile(&chain(3000)).unwrap_err().iter().all(|error| error.message.contains("128 levels")));
}

#[test]
fn kinds_above_a_kind() {
    let chain =
        |length| numbered(length, |at| format!("kind k{} is k{at}\n", at + 1)) + "kind k0\n" + &saying("n");
    assert_eq!(first_turn(&chain(39)), ["1"]);
    assert_eq!(refusal(&chain(40)), "the kind `k40` has more than 40 kinds above it");
}

#[test]
fn roles_and_parameters() {
    let scene = |roles| {
        let cast = numbered(roles, |at| format!("  cast r{at}: character\n"));
        format!("character c * 40\nplot main\n  do s\nscene s\n{cast}  prompt \"{{r31}}\"\n  \"Cast.\"\n")
    };
    assert_eq!(first_turn(&scene(32)), ["Cast."]);
    for count in [33, 100] {
        assert_eq!(refusal(&scene(count)), "this scene has more than 32 roles");
        let params = numbered(count - 1, |at| format!("p{at}: thing, "));
        assert_eq!(refusal(&format!("ticket t({params}p: thing)")), "there are more than 32 parameters here");
    }
}

#[test]
fn entities() {
    for crowds in ["thing t * 4000000000", "thing a\nthing t * 2000000"] {
        assert_eq!(refusal(crowds), "this makes more than 2000000 entities in all");
    }
}

#[test]
fn errors_in_one_run() {
    let errors = compile(&format!("plot main\n{}", "  missing\n".repeat(600))).unwrap_err();
    assert_eq!((errors.len(), &*errors[500].message), (501, "100 more errors, from here on, are not shown"));
}

#[test]
fn calls_within_one_another() {
    let calls = |depth| {
        format!("ticket t(n: number)\n  if n > 1\n    do t(n - 1)\nplot main\n  do t({depth})\n  \"Back.\"")
    };
    assert_eq!(first_turn(&calls(199)), ["Back."]);
    assert_eq!(first_turn(&calls(200)), ["scenes and tickets are nested more than 200 deep here"]);
}

#[test]
fn grammars_within_one_another() {
    let deep = numbered(120, |at| format!("define d{at}: d{}\n", at + 1)) + "define d120: n is 1\n";
    let ways = ["{g}", "{a(cap(g))}", "{h(g)}", "{~{? d0 : {g}}}", "{alias(y)}{g}"];
    for way in ways {
        let grammars =
            format!("grammar g\n  \"{way}\"\ngrammar h(t: text)\n  \"{{t}}\"\nthing y\n  also \"{{g}}\"\n");
        assert_eq!(
            first_turn(&format!("{deep}{grammars}{}", saying("g"))),
            ["this text goes more than 200 grammars deep"]
        );
    }
}

#[test]
fn length_of_text() {
    let doubled =
        |times| format!("plot main\n  let t = \"x\"\n  repeat {times}\n    t = \"{{t}}{{t}}\"\n  \"{{t}}\"");
    assert_eq!(first_turn(&doubled(16))[0].len(), 1 << 16);
    assert_eq!(first_turn(&doubled(1000)), ["this text has grown past 100000 bytes"]);
}

#[test]
fn options_in_a_menu() {
    let menu = |size| format!("thing t * {size}\nplot main\n  * \"Take\" for x: thing");
    assert_eq!(first_turn(&menu(10_000)), ["10000 options"]);
    assert_eq!(first_turn(&menu(10_001)), ["this menu has more than 10000 options"]);
}

#[test]
fn work_between_two_menus_or_turns() {
    let endless = [
        "plot main\n  \"Undone.\"\n  while !dear\n    no = false",
        "plot main\n  do s\nscene s\n  when !dear\n  goto s",
        "plot main\n  do s\nscene s\n  do i\n  interaction i after i: !dear\n    repeats",
        "plot main\n  repeat\n    none chooses\n      * \"Again\" if !dear",
        "thing t * 200\nplot main\n  do s\nscene s\n  cast a: thing\n  cast b: thing where dear | a is b",
        "thing t * 200\nrule r(a: thing, b: thing): dear | a is b",
        "character c * 1000\n  wants g\ngoal g\n  while !dear\n    no = false",
    ];
    for story in endless {
        assert_eq!(first_turn(&(dear() + story)), [TOO_LONG], "{story}");
    }
}

#[test]
fn work_of_a_whole_turn() {
    let (endless, heavy) = ("  while !dear\n    no = false\n", "  repeat 15000\n    no = dear\n");
    let many = |declaration: &str| numbered(200, |at| declaration.replace('@', &at.to_string()));
    let stories = [
        (many(&format!("rule r@: true\n{endless}")), 10),
        (many("rule r@(a: thing, b: thing): dear | a is b\n") + "thing t * 200", 10),
        (many("rule r@(a: thing, b: thing): dear | a is b\n") + "thing t * 120", 0),
        (many("always \"@\": !any(a: thing where dear)\n") + "thing t * 15000\nplot main\n  wait 5", 0),
        (format!("character c * 1000\n  wants g\ngoal g\n{heavy}"), 0),
        (
            "character c * 1000\n  wants g\ngoal g\n  until any(a: thing where dear)\n  wait\nthing t * 15000".into(),
            0,
        ),
        (format!("thing t * 1000\nplot p(a: thing)\n{heavy}"), 0),
    ];
    for (story, runaways) in stories {
        assert_eq!(
            first_turn(&(dear() + &story)),
            [vec![TOO_LONG; runaways], vec![LONG_TURN]].concat(),
            "{story}"
        );
    }
}

#[test]
fn searches_for_plans_count_towards_a_turn() {
    // Each search uses up its own budget on the action's condition, and finds no plan.
    let story = |crowd| {
        let plans = "thing t * 6000\nfact done\naction try(x: thing): dear | x is none > done & no\ngoal g\n  until done\n";
        first_turn(&format!("{}{plans}character c * {crowd}\n  wants g", dear()))
    };
    assert_eq!(story(3), [""; 0]);
    assert_eq!(story(20), [LONG_TURN]);
}

#[test]
fn a_turn_runs_out_at_the_same_place_however_it_is_stepped_and_saved() {
    // Each turn is heavier than the last, and the third is too heavy.
    let goal = "goal g\n  repeat 4000 * turn\n    no = dear\n  \"{self}\"";
    let story = compile(&format!("{}character c * 20\n  wants g\n{goal}", dear())).unwrap();
    let play = |budget, is_saved| {
        let (mut session, mut told, mut status) = (Session::new(&story, 1), Vec::new(), Status::Running);
        while status != Status::Ended {
            status = session.step(budget);
            told.extend(session.events().map(|event| format!("{event:?}")));
            if is_saved {
                session.load(&session.save().unwrap()).unwrap();
            }
        }
        (session.turn(), told)
    };
    let (turn, told) = play(u32::MAX, false);
    assert!(turn == 3 && told.len() < 60 && told[told.len() - 2].contains(LONG_TURN), "{told:#?}");
    assert_eq!([play(u32::MAX, true).1, play(7, false).1], [told.clone(), told]);
}

#[test]
fn a_turns_budget_starts_afresh_at_each_menu_and_grows_with_the_crowd() {
    let plots = "thing t * 20\nplot p(a: thing)\n  repeat 15000\n    no = dear\n";
    assert_eq!(first_turn(&format!("{}{plots}", dear())), [LONG_TURN]);
    assert_eq!(first_turn(&format!("{}{plots}character c * 60000", dear())), [""; 0]);
    let story = compile(&format!("{}{plots}  * \"On\"\ntest \"a\"\n  advance 1", dear())).unwrap();
    story.tests().next().unwrap().run().unwrap();
}

#[test]
fn what_a_crowd_learns_or_feels_counts_as_work() {
    // All but a hundredth of the budget is spent first. As single steps, these 100 would fit in what is left.
    let world = "place hall\nplace yard\nseen at\nfact f\nhidden f\ncharacter c * 2000\n  at = hall\n\
                 action pace: > self.at = yard\n  self.at = hall\naction sign: > f\naction shout: > emit noise 1 for 2\n";
    let scene = |step: &str| {
        let steps = format!("  repeat 19400\n    no = dear\n  repeat 100\n    {step}\n");
        first_turn(&format!("{}{world}plot main\n  do s\nscene s\n{steps}", dear()))
    };
    assert_eq!(scene("f"), [""; 0]);
    for step in ["c_1 does pace", "c_1 does sign", "c_1 does shout", "c_1 says f"] {
        assert_eq!(scene(step), [TOO_LONG], "{step}");
    }
}

#[test]
fn a_crowd_that_scatters_at_once() {
    let story = "place hall\nseen at\ncharacter c\nthing t * 4000\n  at = hall\nplot main\n  for x: thing\n    x.at = none";
    assert_eq!(first_turn(story), [LONG_TURN]);
}

#[test]
fn the_budget_starts_afresh_at_each_menu() {
    let work = "  repeat 15000\n    no = dear\n";
    let story = compile(&format!("{}test \"twice\"\n{work}  * \"Go on\"\n{work}", dear())).unwrap();
    story.tests().next().unwrap().run().unwrap();
    assert_eq!(first_turn(&format!("{}plot main\n{work}{work}", dear())), [TOO_LONG]);
}

#[test]
fn a_long_line_counts_as_more_work() {
    // All but a hundredth of the budget is spent first. As single steps, these 1,000 would fit in what is left.
    let spent =
        format!("{}connector n: number\nplot main\n  repeat 19000\n    no = dear\n  repeat 1000\n", dear());
    let lines = [
        format!("    \"\"{}", " #tag".repeat(1000)),
        format!("    cue c(1{})", ", 1".repeat(1000)),
        format!("    no{}", " & no".repeat(1000)),
        format!("    n = min(n{})", ", n".repeat(2000)),
        format!("    none chooses\n      * \"\"\n{}", "      * \"\" if no\n".repeat(1000)),
    ];
    assert_eq!(first_turn(&format!("{spent}    no\n  \"Done.\"")), ["Done."]);
    for line in lines {
        assert_eq!(first_turn(&format!("{spent}{line}")), [TOO_LONG]);
    }
}

#[test]
fn work_in_set_up() {
    let story = format!("{}thing t * 30\n  no = any(u: topic where dear)\ntopic u * 10000", dear());
    assert_eq!(first_turn(&story), ["set-up has gone on too long, and stops at this line"]);
}

#[test]
fn rules_that_spawn_what_they_fire_for_let_the_turn_end() {
    let story = "thing seed\nrule grow(t: thing): true\n  spawn shoot: thing\n  \"Grows.\"";
    assert_eq!(first_turn(story).len(), 1000);
}

#[test]
fn turns_of_nothing_but_waiting() {
    let mut session = Session::new(&compile("plot main\n  wait 9000000").unwrap(), 1);
    while session.step(u32::MAX) != Status::Ended {}
    assert_eq!(session.turn(), 100_000);
}

#[test]
fn size_of_a_line_a_name_and_a_story() {
    let line = |bytes: usize| format!("plot main\n  \"{}\"\n", "x".repeat(bytes - 4));
    assert_eq!(first_turn(&line(250_000))[0].len(), 249_996);
    for long in [line(250_001), format!("plot main\n  a & b //{}", "x".repeat(250_000))] {
        assert_eq!(refusal(&long), "this line is longer than 250000 bytes");
    }
    compile(&format!("thing {} * 2", "n".repeat(200))).unwrap();
    assert_eq!(
        refusal(&format!("thing {} * 2000000", "n".repeat(201))),
        "this name is longer than 200 bytes"
    );
    // Each name has a copy of the line. What follows it is not checked, so nothing is said to be unknown.
    let many = format!("fact {}f(a{})\n", numbered(1000, |at| format!("f{at}, ")), ", a".repeat(4000));
    assert_eq!(
        refusal(&format!("plot main\n  later\n{many}fact later")),
        "this takes the story past the limit of 3000000 names, numbers and other terms"
    );
}

#[test]
fn likely_names_are_looked_for_only_so_long() {
    let (facts, uses) = (
        numbered(10_000, |at| format!("f{at}, ")),
        numbered(300, |at| format!("  a_name_that_is_like_no_other_{at}\n")),
    );
    let story = format!("fact {facts}raining, snowing\nplot main\n  rainin\n{uses}  snowin\n");
    let errors = compile(&story).unwrap_err();
    assert_eq!((errors[0].help.is_some(), errors[301].help.is_some()), (true, false));
}

#[test]
fn beliefs_within_one_another() {
    let story =
        |depth| format!("hidden f\nfact f\ncharacter a\nplot main\n  {}f", "a believes ".repeat(depth));
    assert_eq!(first_turn(&story(40)), [""; 0]);
    assert_eq!(refusal(&story(50)), "beliefs are nested more than 40 deep here");
}

#[test]
fn holders_above_an_entity() {
    let story = |holders: usize| {
        let boxes = numbered(holders, |at| format!("thing t{at}\n  at = t{}\n", at + 1));
        format!("{boxes}thing t{holders}\n  at = hall\nplace hall\nplot main\n  \"{{t0.place is hall}}\"")
    };
    assert_eq!([38, 39].map(|holders| first_turn(&story(holders))), [["True"], ["False"]]);
}

#[test]
fn goals_achieved_in_one_check() {
    let story = "thing t * 250\ncharacter c\non start\n  for x: thing\n    c wants g(x)\n\
                 goal g(x: thing)\n  until true\n  on achieved\n    \"Done.\"";
    // They are checked before the character's turn and after it.
    assert_eq!(first_turn(story).len(), 200);
}

#[test]
fn runs_and_turns_of_a_test() {
    assert_eq!(refusal("test \"a\"\n  runs 100001"), "`runs` takes a plain number from 1 to 100000");
    let story = compile("test \"a\"\n  advance 200001").unwrap();
    let failure = story.tests().next().unwrap().run().unwrap_err();
    assert!(format!("{failure:?}").contains("has not finished after 200000 turns and menus"));
}

#[test]
fn size_of_the_state() {
    // A list of cells reaches as far as the last entity that has one, so each of these takes 900 kB.
    let story = |connectors| {
        let (names, writes) = (
            numbered(connectors, |at| format!("n{at}, ")),
            numbered(connectors, |at| format!("  z.n{at} = 1\n")),
        );
        format!("connector {names}n(thing): number\nthing t * 100000\nthing z\nplot main\n{writes}  \"Set.\"")
    };
    assert_eq!(first_turn(&story(50)), ["Set."]);
    let mut session = Session::new(&compile(&(story(600) + "\nplot other\n  wait 5")).unwrap(), 1);
    let mut faults = Vec::new();
    while {
        let status = session.step(u32::MAX);
        faults.extend(session.events().filter_map(|event| match event.kind {
            EventKind::Fault(fault) => Some((fault.message.clone(), fault.place.as_ref().unwrap().line)),
            _ => None,
        }));
        status != Status::Ended
    } {}
    let message = "the story's state has grown past 500 MB".to_owned();
    assert_eq!((&faults[0].0, faults[0].1 > 500, session.turn()), (&message, true, 1), "{faults:?}");
}

#[test]
fn beliefs_count_towards_the_state() {
    // The cells come to within 20 MB of the limit. Each look of `c` has one more feature than the last.
    let (names, writes) =
        (numbered(535, |at| format!("n{at}, ")), numbered(535, |at| format!("  n{at} = 1\n")));
    let story = |veil: &str| {
        first_turn(&format!(
            "connector {names}n(thing): number\nthing t * 100000\nthing z\n{writes}character c\ntopic o * 1500\n\
             fact has(character, topic)\n{veil} has\naction get(x: topic): > has(self, x)\n\
             plot main\n  do s\nscene s\n  for x: topic\n    c does get(x)"
        ))
    };
    assert_eq!(story("hidden"), [""; 0]);
    assert_eq!(story("seen"), ["the story's state has grown past 500 MB"]);
}

#[test]
fn a_crowd_that_says_much_is_handed_over_in_parts() {
    let long = "x".repeat(90_000);
    let story = format!("character c * 8\n  wants g\ngoal g\n  repeat 200\n    \"{{turn}}{long}\"\n  wait");
    let (mut session, mut parts) = (Session::new(&compile(&story).unwrap(), 1), Vec::new());
    session.step(u32::MAX);
    while parts.iter().sum::<usize>() < 1600 {
        session.step(u32::MAX);
        parts.push(session.events().count());
    }
    assert_eq!((parts, session.turn()), (vec![400; 4], 1));
}

#[test]
fn plots_under_way() {
    assert_eq!(
        first_turn("thing t * 1001\nplot main(a: thing, b: thing)\n  wait"),
        ["this makes more than 1000000 plots in all"]
    );
}

#[test]
fn length_of_a_typed_answer() {
    let story = compile("connector t: text\nplot main\n  input t \"Well?\"").unwrap();
    let mut session = Session::new(&story, 1);
    while session.step(u32::MAX) != Status::Waiting {}
    assert!(session.input(&"x".repeat(100_001)).unwrap_err().to_string().contains("at most 100000 bytes"));
    session.input(&"x".repeat(100_000)).unwrap();
}
