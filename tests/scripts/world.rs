//! What a script can read and change.

use plotwright::Session;

use super::{go, passes, story, story_of, told};

pub const WORLD: &str = r#"
scale level: low, medium, high
fact raining
fact has_met(character, character)
connector hour: 0..23 = 8
connector Courage(character): 0..100 as level = 50
connector bank(character): number = 0.1
connector rank(character): level
connector motto(character): text
connector tag(character): number = 4
define brave(c: character): c.courage > 60
define title(c: character): "{c} the bold"
kind dwarf is character
  courage = 70
place farm "the farm"
  ambiance quiet 2
dwarf Jory "Jory"
  pronouns he
  at = farm
  voice <polite=-1>
character ann "Ann"
thing axe "axe"
  at = jory
grammar greeting(c: character)
  "Good day, {c}" <polite=1>
  "Oi, {c}" <polite=-1>
goal visit(p: place)
  until self.at is p
goal rest
  until raining
"#;

/// What the body of a function puts out, when it is run with Jory.
pub fn run(body: &str) -> Vec<String> {
    told(&format!("on start\n  run try_it(jory)\n{WORLD}"), &format!("fn try_it(who) {{\n{body}\n}}"))
}

/// Checks what expressions print as.
fn prints(cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        assert_eq!(run(&format!("narrate(`${{{expression}}}`)")), [*expected], "{expression}");
    }
}

#[test]
fn every_sort_of_name_can_be_read() {
    prints(&[
        ("who.courage", "70"),
        ("who.COURAGE + who[\"courage\"]", "140"),
        ("who.tag", "4"),
        ("who.brave", "true"),
        ("who.title", "Jory the bold"),
        ("who.rank == ()", "true"),
        ("who.id + who.kind + who.name.to_upper()", "JorydwarfJORY"),
        ("entity(\"AXE\").at.at.name", "the farm"),
        ("entity(\"axe\").place", "the farm"),
        ("get(\"hour\") + get(\"hour\", [])", "16"),
        ("get(\"has_met\", [who, \"ann\"])", "false"),
        ("get(\"likes\", [who, who]) == get(\"attitude\", [who, who]) > 0.2", "true"),
        ("who.band(\"courage\") + band(\"courage\", [\"ann\"])", "highmedium"),
        ("all(\"character\")", "[ann, Jory]"),
        ("all(\"level\")", "[\"low\", \"medium\", \"high\"]"),
        ("present(who.at)", "[axe, Jory]"),
        (
            "[exists(who), exists(()), who.is_a(\"character\"), who.is_a(\"place\")]",
            "[true, false, true, false]",
        ),
        ("[declared(\"visit\"), declared(\"dwarf\"), declared(\"elf\")]", "[true, true, false]"),
        ("ambiance(who, \"quiet\")", "2"),
        ("[turn(), times(\"go\"), players().len]", "[0, 0, 0]"),
    ]);
}

#[test]
fn numbers_are_exact_whether_or_not_they_are_whole() {
    prints(&[
        ("who.bank + 0.2 == 0.3", "true"),
        ("who.courage / 4", "17.5"),
        ("[7, 8, 9][4 / 2] + [7, 8, 9][floor(3 / 2)]", "17"),
        ("{ let n = 7; n /= 2; n }", "3.5"),
        ("{ let a = [3, 1.5, 2]; a.sort(); a }", "[1.5, 2, 3]"),
        ("{ let a = [3.5, 1.5, 2.25, 2]; a.sort(|x, y| x - y); a }", "[1.5, 2, 2.25, 3.5]"),
        ("[[1, 0], [0.5, 1], [1, 2]].order(|x, y| y[0] - x[0])", "[[1, 0], [1, 2], [0.5, 1]]"),
        ("all(\"character\").order_desc()", "[Jory, ann]"),
        ("2 / 3", "0.666667"),
        ("1.50 * 2", "3"),
        ("\"is \" + 0.25 * 2", "is 0.5"),
        ("[round(2.5), round(-2.5), ceiling(2.1), floor(4), max(1, 1.5)]", "[3, -3, 3, 4, 1.5]"),
        ("{ who.bank = 1 / 3; who.bank * 3 }", "0.999999"),
        ("{ who.courage /= 4; who.courage }", "17.5"),
    ]);
}

#[test]
fn entities_compare_and_print() {
    prints(&[
        (
            "[who == entity(\"jory\"), who != entity(\"ann\"), who == \"JORY\", \"ann\" == who]",
            "[true, true, true, false]",
        ),
        ("[who == (), who != (), who in all(\"dwarf\"), entity(\"ann\") < who]", "[false, true, true, true]"),
        ("\"at \" + who.at", "at the farm"),
        ("all(\"character\").filter(|c| c.at == who.at)", "[Jory]"),
        ("entity(\"ann\").at?.name ?? \"nowhere\"", "nowhere"),
        ("type_of(who)", "entity"),
    ]);
}

#[test]
fn text_comes_from_the_story_s_grammars() {
    prints(&[
        ("expand(\"greeting\", [\"ann\"], who)", "Oi, Ann"),
        ("they(who) + them(who) + their(\"axe\")", "hehimits"),
        ("cap(a(entity(\"axe\"))) + alias(who)", "An axeJory"),
        ("plural(1, [\"wolf\", \"wolves\"]) + plural(2, [\"wolf\", \"wolves\"])", "wolfwolves"),
    ]);
}

#[test]
fn lines_and_cues_go_out_in_order() {
    let body = r##"cue("Sound", ["a.ogg", 1.5, who, true, ()]); say(who, "{x} // y", ["#a", "b=c"]); print(3); narrate(7)"##;
    assert_eq!(
        run(body),
        ["!sound \"a.ogg\" 1.5 Jory true none", "Jory: {x} // y #a #b=c", "!print \"3\"", "7"]
    );
}

#[test]
fn every_sort_of_state_can_be_changed() {
    let tests = r#"
test "writes"
  run WRITE(jory, "Dig {ann}", true)
  expect jory.courage is 100 & jory.rank is high & jory.motto is "Dig Ann" & jory.tag is 5 & raining & hour is 9
  expect has_met(jory, ann) & jory.at is none & ann.bank is 2.6
test "entities"
  run populate
  expect count(d: dwarf where d.at is farm & d.courage is 70) is 2 & !exists(axe)
test "goals and ambiance"
  run urge(jory)
  expect pursues(ann, visit(farm)) & pursues(ann, rest) & !pursues(jory, rest) & ambiance(jory, quiet) is 5
  advance 2
  expect ambiance(jory, quiet) is 2
"#;
    let script = r#"
fn write(who, motto, wet) {
    who.courage += 500; who.rank = "HIGH"; who.motto = motto; who.tag += 1;
    let axe = entity("axe"); axe.place.name = "the ruin"; axe.at.at = ();
    set("raining", [], wet); set("hour", 9); set("has_met", [who, "ann"], true); set("bank", "ann", 2.6);
}
fn populate() { spawn("dwarf", "farm"); let gone = spawn("dwarf"); gone.at = "farm"; gone.remove(); remove("axe"); }
fn urge(who) {
    wants("ann", "visit", ["farm"]); wants("ann", "rest", 0.5); who.wants("rest");
    if who.pursues("rest") && !achieved(who, "rest") { drops(who, "rest"); }
    emit(who, "quiet", 3, 2);
}"#;
    passes(&format!("{WORLD}{tests}"), script);
}

#[test]
fn derived_state_reads_as_it_does_in_the_story() {
    let tests = r#"
place lane
  exits farm if raining
network kin
  ann: jory 1
script way: fact
script liking(a: character, b: entity): number
script humour(c: character): text
test "exits"
  expect !way
  raining
  expect way
test "attitudes and moods"
  attitude(ann, jory) = 0.5 & attitude(jory, axe) = -1
  expect liking(ann, axe) is -0.5
  run stir(jory)
  expect liking(ann, farm) is attitude(ann, farm) & attitude(ann, farm) > 0 & attitude(jory, farm) is 1
  expect humour(jory) is "angry -0.6 hostile" & attitude(jory, ann) < 0
"#;
    let script = r#"
fn way() { get("exit", ["lane", "farm"]) }
fn liking(a, b) { get("attitude", [a, b]) }
fn humour(c) { `${c.mood} ${c.pleasure} ${opinion(c, "ann")}` }
fn stir(who) { sway("farm", who, 1); feels(who, #{ pleasure: -0.6, arousal: 0.7 }, 5, "ann"); }"#;
    passes(&format!("{WORLD}{tests}"), script);
}

#[test]
fn draws_are_the_story_s_own() {
    let draws = |steps: &str, seed| {
        let script = "fn draw() { narrate(`${random(1, 1000)} ${chance(0.5)}`) }";
        go(&mut Session::new(&story(&format!("on start\n  repeat 5\n{steps}"), script), seed))
    };
    let by_story = "    let n = random(1..1000)\n    let c = chance(0.5)\n    if c\n      \"{n} true\"\n    else\n      \"{n} false\"";
    assert_eq!(draws("    run draw", 1), draws(by_story, 1));
    assert_ne!(draws("    run draw", 1), draws("    run draw", 2));
    let body = "let seen = #{}; for i in 0..200 { seen[`${pick([1, 2])}${shuffled([3, 4])[0]}`] = 1; } narrate(`${seen.keys()}${pick([])}`)";
    assert_eq!(run(body), [r#"["13", "14", "23", "24"]"#]);
}

#[test]
fn script_functions_have_their_declared_types() {
    let tests = r#"
script double(n: number): number
script bravest: character
script grade(c: character): level
script shouts(words: text): text
script daring(c: character): fact
script twice_daring(c: character): fact
rule notice(c: character): daring(c) > c.bank = 9
test "values"
  expect double(0.25) is 0.5 & bravest is jory & jory.grade is high & shouts("go") is "GO" & twice_daring(jory)
  ann.courage = 99
  expect bravest is ann
  advance 1
  expect ann.bank is 9
"#;
    let script = r#"
fn double(n) { n * 2 }
fn bravest() { all("character").reduce(|best, c| if best == () || c.courage > best.courage { c } else { best }) }
fn grade(c) { c.band("courage") }
fn shouts(words) { words.to_upper() }
fn Daring(c) { c.brave && c.name.len > 0 }
fn twice_daring(c) { c.daring && c.courage.is_high() && c.at.name.is_long() }
fn is_high() { this > 60 }
fn is_long() { this.len > 3 }"#;
    passes(&format!("{WORLD}{tests}"), script);
}

#[test]
fn files_import_one_another_and_keep_their_constants() {
    let story = story_of(&[&[
        ("main.story", "on start\n  run begin\n  run roll"),
        (
            "lib/dice.rhai",
            "import \"../base.rhai\" as base;\nexport const SIDES = base::two() * 3;\nfn roll() { narrate(hidden()) }\nprivate fn hidden() { SIDES }",
        ),
        ("base.rhai", "fn two() { 2 }\nfn apply(f) { f.call(1) }"),
        (
            "cut/main.rhai",
            "import \"lib/dice\" as dice;\nconst BONUS = 10;\nfn begin() { import \"base\" as base; dice::roll(); narrate(dice::SIDES + global::BONUS); narrate(base::apply(|n| n + BONUS)) }",
        ),
    ]]);
    assert_eq!(go(&mut Session::new(&story, 1)), ["6", "16", "11", "6"]);
}

#[test]
fn one_story_serves_many_threads() {
    let story = story(
        "on start\n  repeat 200\n    run roll",
        "const SIDES = [6]; fn roll() { narrate(random(1, SIDES[0])) }",
    );
    let play = || go(&mut Session::new(&story, 3));
    std::thread::scope(|scope| {
        let threads = [scope.spawn(play), scope.spawn(play)];
        threads.into_iter().for_each(|thread| assert_eq!(thread.join().unwrap(), play()));
    });
}
