//! `plan` and `import`.

use serde_json::json;

use crate::support::Folder;

const CAMP: &str = "\
fact warm(character)
place camp
  exits wood
place wood
thing axe
  at = camp
character jory
  at = camp
  wants get_warm
character edda
action take(t: thing): t.at is self.at > t.at = self
  cost 0.5
chop: axe.at is self & self.at is wood > warm(self)
goal get_warm
  until warm(self)
goal fetch(t: thing)
  until t.at is self
";

const DOMAIN: &str = include_str!("post-domain.pddl");
const PROBLEM: &str = include_str!("post.pddl");

#[test]
fn plan_shows_each_step_with_its_cost() {
    let folder = Folder::with("camp.story", CAMP);
    let shown = folder.run("plan camp.story").fine();
    let wanted = "jory plans 3 steps for get_warm, at a cost of 2.5\n  1. take(axe)  0.5\n  2. go(wood)   1\n  3. chop       1\n";
    assert!(shown.starts_with(wanted), "{shown}");
    let report =
        &folder.run("plan camp.story --json --repeat 3 --who JORY --goal fetch(axe)").ends(0, &[]).events()
            [0];
    assert_eq!((&report["cost"], &report["steps"]), (&json!(0.5), &json!(["take(axe)"])));
    assert!(report["nodes"].as_u64() > Some(0) && report["search_us"].is_f64(), "{report}");
}

#[test]
fn no_plan_is_status_1() {
    let folder = Folder::with("camp.story", CAMP);
    for args in ["--who edda --goal get_warm", "--set !exit(camp,wood)"] {
        let report = &folder.run(&format!("plan camp.story --json {args}")).ends(1, &[]).events()[0];
        assert_eq!((&report["cost"], &report["steps"]), (&json!(null), &json!([])));
    }
}

#[test]
fn plan_tells_a_lack_of_knowledge_from_a_lack_of_actions() {
    let story = "seen at\nfact fed\nplace gate\n  exits tent\nplace tent\nthing urn\n  at = tent\n\
        character ann\n  at = gate\ngoal tea\n  until fed\naction drink: urn.at is self.at > fed\n";
    let folder = Folder::with("tea.story", story);
    let shown = folder.run("plan tea.story").ends(1, &[]).stdout;
    assert!(shown.contains("for lack of knowledge") && shown.contains("1. go(tent)"), "{shown}");
    let shown = folder.run("plan tea.story --set urn.at=none").ends(1, &[]).stdout;
    assert!(shown.contains("no chain of actions achieves it"), "{shown}");
}

#[test]
fn plan_has_no_budget_and_says_when_a_story_would_run_out() {
    let story = "connector a, b: number\ncharacter ann\nup: > a += 1\nover: > b += 1\ngoal far\n  until a is 600 & b is 600\n";
    let shown = Folder::with("far.story", story).run("plan far.story").fine();
    assert!(shown.contains("at a cost of 1200") && shown.contains("passes its budget"), "{shown}");
}

#[test]
fn plan_says_what_it_needs_to_be_told() {
    let folder = Folder::with("camp.story", CAMP);
    for (args, said) in [
        ("--goal get_worm", "did you mean `get_warm`?"),
        ("--who axe", "`axe` is not a character"),
        ("--who jory --goal fetch", "needs its arguments"),
        ("--goal fetch(axe)", "fetch(axe) for edda, fetch(axe) for jory"),
        ("--repeat 0", "--repeat"),
    ] {
        folder.run(&format!("plan camp.story {args}")).ends(2, &[said]);
    }
}

#[test]
fn an_imported_pack_is_planned_and_played() {
    let folder = Folder::with("d.pddl", DOMAIN);
    folder.write("p.pddl", PROBLEM).run("import p.pddl d.pddl -o post").fine();
    let report = &folder.run("plan post --json").ends(0, &[]).events()[0];
    assert_eq!((&report["cost"], report["steps"].as_array().map(Vec::len)), (&json!(8.5), Some(5)));
    assert_eq!(
        folder.run("run post --json --seed 1").ends(0, &[]).events().last().unwrap()["ending"],
        "solved"
    );
    folder.run("import p.pddl d.pddl -o post").ends(2, &["is there already"]);

    folder
        .write("p.pddl", PROBLEM.replace("(:metric minimize (total-cost))", ""))
        .run("import p.pddl d.pddl -o plain")
        .fine();
    assert_eq!(folder.run("plan plain --json").events()[0]["cost"], 4);
}

#[test]
fn import_refuses_by_name_and_writes_nothing() {
    let each = |count, part: fn(usize) -> String| (0..count).map(part).collect::<String>();
    for (from, to, said) in [
        ("(not (closed)))\n", "(or (closed)))\n", "disjunctive conditions (`or`)"),
        ("(road ?from ?to))", "(forall (?x) (closed)))", "quantifiers (`forall`)"),
        (":effect (not (closed))", ":effect (when (closed) (closed))", "conditional effects (`when`)"),
        ("(increase (total-cost) 1.5)", "(decrease (miles depot depot) 1)", "numeric fluents (`decrease`)"),
        ("1.5", "-1", "negative costs"),
        ("(:action wait", "(:durative-action wait", "durative actions"),
        ("(:constants depot - place)", "(:derived (closed) (and))", "derived predicates"),
        ("?parcel - parcel", "?parcel - (either parcel van)", "unions of types"),
        ("(in ?parcel ?v)", "(inn ?parcel ?v)", "no predicate called `inn`"),
        ("(in ?parcel ?v)", "(in ?parcel)", "declared with 2 arguments"),
        ("(in ?parcel ?v)", "(in ?parcel ?w)", "d.pddl:11:"),
        ("(:types", "((:types", "never closed"),
        ("(:types", &"(".repeat(100_000), "more than 100 deep"),
        (
            "(:types",
            &format!("(:types {}", each(99, |at| format!("t{at} - t{} ", at + 1))),
            "more than 38 types above",
        ),
        (
            "(:types",
            &format!("(:types {}", each(99, |at| format!("t{} - t{at} ", at + 1))),
            "more than 38 types above",
        ),
        (
            ":parameters ()",
            &format!(":parameters ({})", each(32, |at| format!("?p{at} "))),
            "more than 31 parameters",
        ),
    ] {
        assert!(DOMAIN.contains(from), "{from}");
        let folder = Folder::with("d.pddl", DOMAIN.replacen(from, to, 1));
        folder.write("p.pddl", PROBLEM).run("import d.pddl p.pddl -o post").ends(1, &[said]);
        assert!(!folder.path("post").exists());
    }
    Folder::with("d.pddl", DOMAIN).run("import d.pddl -o post").ends(1, &["no PDDL problem"]);
    Folder::new().run("import d.pddl -o post").ends(2, &["cannot read d.pddl"]);
}

#[test]
fn what_is_imported_at_the_limits_compiles() {
    let types: String = (0..37).map(|at| format!("t{} - t{at} ", at + 1)).collect();
    let parameters: String = (0..31).map(|at| format!("?p{at} ")).collect();
    let domain = DOMAIN
        .replace("(:types", &format!("(:types {types}"))
        .replace("wait :parameters ()", &format!("{} :parameters ({parameters})", "w".repeat(1000)));
    let folder = Folder::with("d.pddl", domain);
    folder.write("p.pddl", PROBLEM).run("import d.pddl p.pddl -o post").fine();
    folder.run("lint post").ends(0, &[]);
}
