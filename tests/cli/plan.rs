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

const DOMAIN: &str = "\
(define (domain Post-Round) ; a comment (with a bracket
  (:types van parcel - thing place)
  (:constants depot - place)
  (:predicates (at ?x - thing ?p - place) (in ?x ?x) (road?a ?b - place) (closed))
  (:functions (miles ?a ?b - place) - number (total-cost) - number)
  (:action go :parameters (?v - van ?from ?to - place)
    :precondition (and (at ?v ?from) (not (= ?from ?to)) (road ?from ?to))
    :effect (and (not (at ?v ?from)) (AT ?v ?to) (increase (total-cost) (miles ?from ?to))))
  (:action load :parameters (?parcel - parcel ?v - van)
    :precondition (and (at ?v depot) (at ?parcel depot) (not (closed)))
    :effect (and (not (at ?parcel depot)) (in ?parcel ?v) (increase (total-cost) 1.5)))
  (:action wait :parameters () :precondition () :effect (not (closed)))
  (:action drop :parameters (?self - parcel ?v - van ?p - place)
    :precondition (and (in ?self ?v) (at ?v ?p))
    :effect (and (not (in ?self ?v)) (at ?self ?p))))
";

/// The direct road has no length, so it cannot be taken.
const PROBLEM: &str = "\
(define (problem one) (:domain post-round)
  (:objects end 2nd-St - place agent - van box - parcel)
  (:init (closed) (at agent depot) (at box depot) (road depot end) (road depot 2nd-st) (road 2nd-st end)
    (= (miles depot 2nd-st) 4) (= (miles 2nd-st end) 3) (= (total-cost) 0))
  (:goal (and (at box end) (not (closed))))
  (:metric minimize (total-cost)))
";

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
    ] {
        assert!(DOMAIN.contains(from), "{from}");
        let folder = Folder::with("d.pddl", DOMAIN.replacen(from, to, 1));
        folder.write("p.pddl", PROBLEM).run("import d.pddl p.pddl -o post").ends(1, &[said]);
        assert!(!folder.path("post").exists());
    }
    Folder::with("d.pddl", DOMAIN).run("import d.pddl -o post").ends(1, &["no PDDL problem"]);
    Folder::new().run("import d.pddl -o post").ends(2, &["cannot read d.pddl"]);
}
