//! `explore`: its counts, its failures and their commands, shards, and the page.

use serde_json::{Value, json};

use crate::support::{CLOCK, Folder, ROAD, Ran};

/// A story with something of each kind that comes up, and something that cannot.
const INN: &str = r#"connector gold: number = 5
character ann "Ann"

plot main
  do inn(ann)

scene inn
  cast who: character
  do greet
  * "Drink" weight 3
    end "merry"
  * "Sleep"
    if gold > 100
      "A feather bed."
    end "rested"
  * "Buy the inn" if gold > 100
    end "landlady"

  interaction greet
    "{hello}"
    "{hello}"
  interaction bow after greet: (gold > 100)
    "He bows."

scene cellar
  * "Look"

grammar hello
  "Evening."
  "Welcome."
  "My lady." if gold > 100

ticket fixture
  gold = 5

test "is no part of the story"
  do fixture
  if gold > 1
    expect gold is 5
"#;

/// A fault behind two menus, a broken `always` behind another, and an input between them.
const TRAPS: &str = r#"connector n: number = 0
connector word: text
always "n stays small": n < 5

plot main
  wait 2
  do hall
  end "out"

scene hall
  * "Left"
    input word "Say?"
    * "Up"
    * "Down"
      n = 1 / n
  * "Right"
    n = 9
  * "Back"
"#;

/// A player who may fall where there is no way out.
const PIT: &str = r#"place yard "the yard"
place pit "the pit"
character ann "Ann"
  player
  at = yard

action jump: self.at is yard > self.at = pit
  prompt "Jump"
action leave: self.at is yard
  prompt "Leave"
  end "home"
"#;

pub fn report(ran: &Ran) -> Value {
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"))
}

/// Runs a command that a report printed, split as a shell would split it.
pub fn run_printed(folder: &Folder, command: &Value) -> Ran {
    let words = shlex::split(command.as_str().unwrap()).unwrap();
    assert_eq!(words[..2], ["plotwright", "run"]);
    folder.run_with(&words[1..].iter().map(String::as_str).collect::<Vec<_>>(), "")
}

fn covered<'a>(report: &'a Value, kind: &str, words: &str) -> &'a Value {
    let is_it = |part: &&Value| {
        part["kind"] == kind && part["text"].as_str().or(part["name"].as_str()).unwrap().contains(words)
    };
    report["coverage"].as_array().unwrap().iter().find(is_it).unwrap()
}

#[test]
fn the_counts_are_those_of_the_runs_with_the_same_seeds() {
    let folder = Folder::with("inn.story", INN);
    let report = report(&folder.run("explore inn.story --runs 12 --seed 40 --json").ends(0, &[]));
    let runs: Vec<_> =
        (40..52).map(|seed| folder.run(&format!("run inn.story --json --seed {seed}")).fine()).collect();
    let having = |words: &str| runs.iter().filter(|run| run.contains(words)).count();
    let (merry, rested) = (having(r#""ending":"merry""#), having(r#""ending":"rested""#));
    assert!(merry > 0 && rested > 0);
    assert_eq!(report["runs"], 12);
    assert_eq!(report["endings"], json!({ "merry": merry, "rested": rested }));
    assert_eq!(report["never_reached"], json!(["cellar", "inn.bow"]));
    assert_eq!(report["failures"], json!([]));
    assert_eq!(report["lengths"], json!({ "1": 12 }));

    let sleep = covered(&report, "option", "Sleep");
    let first = 40 + runs.iter().position(|run| run.contains("rested")).unwrap();
    assert_eq!((&sleep["runs"], &sleep["seed"], &sleep["line"]), (&json!(rested), &json!(first), &json!(12)));
    assert_eq!(covered(&report, "interaction", "inn.greet")["times"], 12);
    assert_eq!(covered(&report, "wording", "Evening")["times"], runs.concat().matches("Evening").count());
    for (kind, words) in [("option", "Buy"), ("branch", "100"), ("wording", "lady"), ("ending", "landlady")] {
        assert_eq!(covered(&report, kind, words)["times"], 0, "{kind}");
    }
    assert!(!report["coverage"].to_string().contains("no part"));
}

#[test]
fn the_summary_lists_what_never_came_up_but_not_what_lies_inside_that() {
    let ran = Folder::with("inn.story", INN).run("explore inn.story");
    assert_eq!(ran.stderr, "", "there is no progress bar without a terminal");
    let shown = ran.fine();
    let never = shown.split_once("Never came up\n").unwrap().1;
    for words in
        ["scene cellar  inn.story:25", "interaction inn.bow", "Buy the inn", "wording in hello: \"My lady."]
    {
        assert!(never.contains(words), "{words} in {shown}");
    }
    assert!(!never.contains("Look") && shown.ends_with("0 failures in 1,000 runs\n"), "{shown}");
}

#[test]
fn missions_goals_and_lines_are_counted() {
    let story = r#"fact done
hidden done
character ann
  wants rest
character bob
  wants dream & wants hum
goal rest
  until true
goal dream
  until done
  "Tried, and never achieved."
goal hum
  "A standing drive."
mission errand
  offer "Go."
  until done
mission never_given
  when false
  until done
line done
  "It is done."
  "Finished." if false
plot main
  ann briefs bob
  ann tells bob done
  wait
  end
"#;
    let report = report(&Folder::with("a.story", story).run("explore a.story --runs 3 --json"));
    assert_eq!(report["never_reached"], json!(["dream", "never_given"]));
    assert_eq!(covered(&report, "goal", "rest")["times"], 3);
    assert_eq!(covered(&report, "mission", "errand")["times"], 3);
    assert_eq!(covered(&report, "wording", "It is done")["times"], 3);
    assert_eq!(covered(&report, "wording", "It is done")["name"], "done");
    assert_eq!(covered(&report, "wording", "Finished")["times"], 0);
    assert_eq!(report["other_runs"]["unnamed"], 3);
}

#[test]
fn limits_stop_each_run_and_generated_endings_are_bounded() {
    let folder = Folder::with("road.story", ROAD);
    folder
        .write("clock.story", CLOCK)
        .write("many.story", "plot main\n  let n = random(1..1000000)\n  end \"{n}\"\n");
    let ticks = report(&folder.run("explore clock.story --runs 2 --turns 7 --json"));
    assert_eq!((&ticks["lengths"], &ticks["other_runs"]["unfinished"]), (&json!({ "7": 2 }), &json!(2)));
    let legs = report(&folder.run("explore road.story --runs 1 --menus 5 --json"));
    let taken = ["Rest", "Press"].map(|label| covered(&legs, "option", label)["times"].as_u64().unwrap());
    assert_eq!(taken[0] + taken[1], 5);

    let many = folder.run("explore many.story --runs 1500 --json --jobs 3");
    assert_eq!(many.stdout, folder.run("explore many.story --runs 1500 --json --jobs 1").stdout);
    let many = report(&many);
    let named = many["endings"].as_object().unwrap();
    let counted: u64 = named.values().map(|runs| runs.as_u64().unwrap()).sum();
    assert_eq!((named.len(), &many["other_runs"]["further_endings"]), (1000, &json!(1500 - counted)));
}

#[test]
fn each_failure_is_shown_again_by_its_command() {
    let folder = Folder::new();
    folder.pack("base", "", "connector unused: number\n").pack("it's $a mod", "", "");
    folder
        .write("it's $a mod/pack.yaml", "name: traps\nversion: 1.0.0\n")
        .write("it's $a mod/main.story", TRAPS);
    let args = ["explore", "base", "--mod", "it's $a mod", "--runs", "60", "--menus", "9"];
    let ran = folder.run_with(&[&args[..], &["--json"]].concat(), "").ends(1, &[]);
    let (report, shown) = (report(&ran), folder.run_with(&args, "").ends(1, &[]).stdout);
    let [fault, always] = &report["failures"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        (&fault["kind"], &fault["choose"], &fault["line"]),
        (&json!("fault"), &json!([1, 2]), &json!(15))
    );
    assert_eq!((&always["kind"], &always["choose"]), (&json!("always"), &json!([2])));
    assert_eq!(always["runs"], covered(&report, "option", "Right")["runs"]);
    for failure in [fault, always] {
        let command = failure["command"].as_str().unwrap();
        assert!(shown.contains(command) && command.contains("--menus 9"), "{shown}");
        run_printed(&folder, &failure["command"]).ends(1, &[failure["message"].as_str().unwrap()]);
    }
}

#[test]
fn a_command_goes_as_far_as_its_failure_needs() {
    let late = "connector n: number\nplot main\n  repeat 1100\n    do tick\n  n = 1 / n\n\
                scene tick\n  repeat 10\n    * \"A\"\n    * \"B\"\n";
    let guided = "connector n(character): 0..9\ncharacter ann\n  player guided n\n  wants up\ngoal up\n  \
                  measure 1 / (2 - self.n)\n  wait\nplot main\n  wait\n  ann.n = 2\n  wait 5\n";
    let set_up = "connector n: number\ncharacter ann\n  n = 1 / n\n";
    for story in [late, guided, set_up] {
        let folder = Folder::with("-a.story", story);
        let report = report(&folder.run("explore --runs 1 --turns 2000 --menus 20000 --json -- -a.story"));
        run_printed(&folder, &report["failures"][0]["command"]).ends(1, &["divides by zero"]);
    }
}

#[test]
fn a_player_with_nothing_to_do_is_stuck_whatever_the_limits() {
    let without_waiting = format!("{PIT}remove action wait\n");
    for (story, limit) in
        [(PIT, "--turns 300"), (PIT, "--turns 4"), (PIT, "--menus 4"), (&without_waiting, "")]
    {
        let folder = Folder::with("pit.story", story);
        let report = report(&folder.run(&format!("explore pit.story --runs 8 --json {limit}")).ends(1, &[]));
        let [stuck] = &report["failures"].as_array().unwrap()[..] else { panic!("{report}") };
        assert_eq!((&stuck["kind"], &stuck["choose"]), (&json!("stuck"), &json!([1])), "{limit}");
        let message = "the player of `ann` is left with nothing to do in `pit`, from turn 2 on";
        assert_eq!(stuck["message"], message);
        run_printed(&folder, &stuck["command"]).ends(0, &[message]);
    }
}

#[test]
fn a_player_who_only_waits_a_while_or_is_asked_in_scenes_is_not_stuck() {
    let rescued = format!("{PIT}rule rope every 30: ann.at is pit > ann.at = yard\n");
    let asked = format!("{PIT}plot main\n  repeat\n    * \"Sing\"\n    * \"Shout\"\n    wait\n");
    let ended = format!("{PIT}plot main\n  wait 20\n  end\n");
    for story in [rescued, asked, ended] {
        for turns in [5, 250] {
            Folder::with("pit.story", &story)
                .run(&format!("explore pit.story --runs 6 --turns {turns}"))
                .fine();
        }
    }
}

#[test]
fn threads_and_shards_do_not_change_the_report() {
    let folder = Folder::with(
        "traps.story",
        format!("{TRAPS}{}", INN.replace("plot main", "plot second\n  wait random(1..3)")),
    );
    let explore = |flags: &str| folder.run(&format!("explore traps.story --runs 200 --seed 9 {flags}"));
    let whole = explore("--json --jobs 1 --html whole.html").ends(1, &[]).stdout;
    assert_eq!(explore("--json --jobs 5").stdout, whole);
    for part in 1..=3 {
        folder.write(&format!("{part}.json"), explore(&format!("--json --shard {part}/3")).stdout);
    }
    assert_eq!(folder.run("explore --json --merge 3.json 1.json 2.json").ends(1, &[]).stdout, whole);
    let some = folder.run("explore --json --merge 3.json 1.json").ends(1, &["lacks 2/3"]);
    folder.write("some.json", some.stdout);
    let merged = folder.run("explore traps.story --html merged.html --merge 2.json some.json");
    assert_eq!((merged.stdout, merged.stderr), (explore("").stdout, String::new()));
    assert_eq!(folder.read("merged.html"), folder.read("whole.html"));
}

#[test]
fn reports_that_do_not_belong_together_are_refused() {
    let folder = Folder::with("inn.story", INN);
    folder.write("other.story", INN.replace("Evening", "Morning"));
    let first = folder.run("explore inn.story --runs 9 --shard 1/2 --json").fine();
    folder.write("first.json", &first);
    for (flags, why) in [
        ("inn.story --runs 9 --shard 1/2", "shard 1/2 has been counted already"),
        ("other.story --runs 9 --shard 2/2", "the story or its mods"),
        ("inn.story --runs 8 --shard 2/2", "--runs"),
        ("inn.story --runs 9 --shard 2/2 --seed 2", "--seed"),
        ("inn.story --runs 9 --shard 2/2 --turns 2", "--turns"),
        ("inn.story --runs 9 --shard 2/2 --menus 2", "--menus"),
        ("inn.story --runs 9 --shard 3/3", "number of shards"),
        ("inn.story --runs 9", "number of shards"),
        ("inn.story --runs 9 --reach true", "--reach"),
    ] {
        folder.write("second.json", folder.run(&format!("explore {flags} --json")).fine());
        let ran = folder.run("explore --merge first.json second.json").ends(2, &["second.json", why]);
        assert_eq!(ran.stdout, "");
    }
    folder.run("explore other.story --merge first.json").ends(2, &["not of this pack"]);
    for damaged in [&first[..first.len() / 2], &first.replace(r#""of":2"#, r#""of":0"#), "", "[]"] {
        folder.write("bad.json", damaged).run("explore --merge bad.json").ends(2, &["cannot merge bad.json"]);
    }
}

#[test]
fn bad_flags_are_status_2() {
    let folder = Folder::with("inn.story", INN);
    for flags in
        ["--runs 0", "--jobs 0", "--shard 0/2", "--shard 3/2", "--shard 2", "--seed 18446744073709551615"]
    {
        folder.run(&format!("explore inn.story {flags}")).ends(2, &["error"]);
    }
    folder.run("explore").ends(2, &["PACK"]);
    folder.run("explore inn.story --runs 1 --html inn.story").ends(2, &["cannot write inn.story"]);
    assert_eq!(folder.read("inn.story"), INN.as_bytes());
}

#[test]
fn the_page_needs_nothing_else_and_keeps_authors_text_as_text() {
    let story =
        INN.replace("merry", "<script>alert(1)</script>").replace("Buy the inn", "<img src=x>\u{1b}[2J");
    let folder = Folder::with("p/main.story", format!("{story}always \"<b>\": gold is 0\n"));
    folder.write("p/pack.yaml", "name: p\nversion: 1.0.0\ntitle: \"</title><iframe>\"\n");
    let shown = folder.run("explore p --runs 50 --html page.html").ends(1, &[]).stdout;
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert!(!shown.contains('\u{1b}') && page.contains("&lt;script&gt;alert"));
    for markup in ["<script", "<img", "<iframe", "<link", ": <b>", "href=", "\u{1b}"] {
        assert!(!page.contains(markup), "{markup}");
    }
    let fill = |name: &str| {
        let node = page.split_once(&format!("data-name=\"{name}\"")).unwrap().1;
        node.split_once("fill=\"").unwrap().1[..7].to_owned()
    };
    assert!(page.contains(&format!("background:{}\"></i>never", fill("cellar"))));
    assert!(page.contains(&format!("background:{}\"></i>50% or more", fill("inn.greet"))));
}
