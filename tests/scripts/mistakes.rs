//! The errors and faults of scripts, and where they point.

use plotwright::Session;

use super::world::{WORLD, run};
use super::{Files, brief, compile, go, story, story_of, told};

fn errors(files: Files) -> String {
    compile(&[files]).unwrap_err().iter().map(brief).collect::<Vec<_>>().join("\n")
}

#[test]
fn mistakes_in_a_script_are_found_before_it_runs() {
    for (script, expected) in [
        ("fn f() {\n  let é = (1;\n}", "a.rhai:2:13: script: expecting ')'"),
        (
            "fn f() {\n  if false { narate(\"x\") }\n}",
            "a.rhai:2:14: script: there is no function called `narate` (did you mean `narrate`?)",
        ),
        ("fn f(x) { x.shufled() }", "a.rhai:1:13: script: there is no function called `shufled`"),
        (
            "fn f(x) { loop { break nowhere(x) } }",
            "a.rhai:1:24: script: there is no function called `nowhere`",
        ),
        ("fn f() { say(\"x\") }", "a.rhai:1:10: script: `say` takes 2 or 3 arguments, but here it has 1"),
        ("fn f() { [1].map(|n| f(n)) }", "a.rhai:1:22: script: `f` takes no arguments, but here it has 1"),
        (
            "fn f() { helper() }",
            "a.rhai:1:10: script: there is no function called `helper` (it is in another file: write `import \"b.rhai\"",
        ),
        ("fn f() { jory.courage = 1 }", "a.rhai:1:10: script: there is no variable called `jory` here"),
        (
            "fn f(a) { a.map(|x| a.map(|y| x + y + a + z)) }",
            "a.rhai:1:43: script: there is no variable called `z` here",
        ),
        (
            "fn f() { entity(\"a\").b = 1 }",
            "a.rhai:1:10: script: expression cannot be assigned to (give it a name first",
        ),
        (
            "let n = 0;\nfn f() { n += 1 }",
            "a.rhai:2:10: script: there is no variable called `n` here (a function sees only",
        ),
        (
            "import \"b\" as b;\nfn f() { b::helpr() }",
            "a.rhai:2:13: script: `b` has no public function called `helpr` (did you mean `helper`?)",
        ),
        ("fn f() { c::helper() }", "a.rhai:1:13: script: `a.rhai` imports nothing as `c`"),
        ("import \"a\" as me;", "a.rhai:1:8: script: this import leads back to this file"),
        (
            "\nfn on_turn(n, m) { }",
            "a.rhai:2:4: script: the hook `on_turn` is given 1 argument, but this takes 2 (write `fn on_turn(turn)`)",
        ),
        (
            "fn On_Start(turn) { }",
            "a.rhai:1:4: script: the hook `on_start` is given no arguments, but this takes 1 (write `fn on_start()`)",
        ),
        ("\nnarrate(\"x\");", "a.rhai:2:1: script: the top level of a script runs when it is loaded"),
    ] {
        let found = errors(&[("main.story", "fact wet"), ("a.rhai", script), ("b.rhai", "fn helper() { }")]);
        assert!(found.starts_with(expected) && !found.contains('\n'), "{script}\n{found}");
    }
}

#[test]
fn ordinary_rhai_is_no_mistake() {
    let script = r#"
fn double() { this *= 2; }
fn square(n) { n * n }
fn f() {
    let n = 2; n.double();
    let tool = #{ size: 3, grown: |by| this.size + by };
    let total = 0;
    for (x, i) in [1, 2].map(square) { total += x + i; }
    try { throw "x" } catch (why) { total += why.len; }
    let word = switch n { 4 => "four", 5..9 => "more", _ => "other" };
    narrate(`${n} ${tool.grown(1)} ${total} ${word} ${Fn("square").call(3)} ${"b" in "abc"}`);
    exit();
    narrate("not reached");
}"#;
    assert_eq!(told("on start\n  run f", script), ["4 4 7 four 9 true"]);
}

#[test]
fn metering_changes_neither_results_nor_columns() {
    let script = "const K = [2];\nfn none(){}\nfn f(){let n=0;do{n+=global::K[0]}while n<3;for é in[1]{}\
        [1].map(|x|{for i in 0..1{n+=x}});try{throw 1}catch{n+=1}switch n{5|6=>{while n<7{n+=global::K.len}}}\
        narrate(`${n}${none()}${loop{break global::K[0]}}`)}\nfn g(){for i in 0..1{global::K;throw 1}}";
    assert_eq!(told("on start\n  run f", script), ["72"]);
    assert_eq!(told("on start\n  run g", script), ["main.rhai:4:32: fault: 1 < main.story:2"]);
}

#[test]
fn the_story_s_calls_are_checked() {
    let text =
        "script cost(n: number): number\non start\n  run strom(1)\n  run storm\n  run hidden\n  run twice";
    let found = errors(&[
        ("main.story", text),
        ("a.rhai", "fn twice() { }\nfn storm(force) { }\nprivate fn hidden() { }"),
        ("b.rhai", "fn twice() { }"),
    ]);
    let expected = "\
main.story:1:8: script: there is no Rhai function called `cost` (write `fn cost` in a .rhai file in the pack's folder)
main.story:3:7: script: there is no Rhai function called `strom` (did you mean `storm`?)
main.story:4:7: script: the Rhai function `storm` takes 1 argument, but here it has 0 < a.rhai:2
main.story:5:7: script: the Rhai function `hidden` is `private` < a.rhai:3
main.story:6:7: script: two Rhai functions of one pack are called `twice` (rename one, or make it `private`) < a.rhai:1 < b.rhai:1";
    assert_eq!(found, expected);
    assert!(errors(&[("main.story", "on start\n  run storm")]).contains("no Rhai function called `storm`"));
}

#[test]
fn what_the_world_refuses_is_said_in_a_writer_s_words() {
    for (body, expected) in [
        ("who.curage", "called `curage` (did you mean `Courage`?)"),
        ("who.courage = \"lots\"", "`courage` cannot hold this: \"lots\" is not a number"),
        ("who.courage = ()", "`()` is not a number"),
        ("who.bank = 9223372036854775807", "numbers run from"),
        ("who.rank = \"top\"", "its words are low, medium, high"),
        ("who.brave = true", "`brave` is not a fact or connector"),
        ("who.at.courage", "`farm` is not a character"),
        ("entity(\"ann\").at.name", "a property of `()`"),
        ("entity(\"jori\")", "did you mean `Jory`?"),
        ("get(\"has_met\", [who])", "`has_met` takes 2 arguments, but here it has 1"),
        ("set(\"courage\", [()], 1)", "is given `none`"),
        ("all(\"dwarfs\")", "did you mean `dwarf`?"),
        ("spawn(\"level\")", "is a scale, not a kind"),
        ("play(\"rest\")", "there is no scene or ticket or action called `rest`"),
        ("say((), \"x\")", "is given `()`"),
        ("cue(\"x\", [[1]])", "an array is not a number, text"),
        ("random(6, 1)", "there is no number from 6 up to 1"),
        ("who.courage / 0", "this divides by zero"),
        ("who - 1", "no function or operator for these types"),
    ] {
        let told = run(body);
        let placed = |fault: &str| fault.starts_with("main.rhai:2:") && fault.ends_with(" < main.story:2");
        assert!(
            matches!(&told[..], [fault] if fault.contains(expected) && placed(fault)),
            "{body}\n{told:?}"
        );
    }
    assert_eq!(run("try { entity(\"x\") } catch (why) { narrate(why) }"), ["\"x\" is not an entity"]);
}

#[test]
fn a_fault_names_each_line_that_led_to_it() {
    let story = story_of(&[&[
        ("main.story", "script cost: number\nplot main\n  do shop\nscene shop\n  \"Lost.\"\n  when cost > 0"),
        ("a.rhai", "import \"b\" as b;\nfn cost() {\n  b::fine() + b::outer()\n}"),
        ("b.rhai", "fn fine() { 1 }\nfn outer() {\n  inner()\n}\nfn inner() {\n\n  throw \"no stock\";\n}"),
    ]]);
    assert_eq!(
        go(&mut Session::new(&story, 1)),
        ["b.rhai:7:3: fault: no stock < b.rhai:3 < a.rhai:3 < main.story:6 < main.story:3"]
    );
}

#[test]
fn a_script_that_fails_has_done_nothing() {
    let text = "goal count_up\n  \"One.\"\n  wait\n  \"Two.\"\n  end\nextend character ann\n  wants count_up\nplot main\n  wait\n  run wreck(ann)";
    let script = "fn wreck(who) { say(who, \"Lost.\"); who.bank = 5; spawn(\"dwarf\"); remove(\"axe\"); drops(who, \"count_up\"); end(\"lost\"); throw \"oops\" }";
    let mut session = Session::new(&story(&format!("{text}\n{WORLD}"), script), 1);
    let told = go(&mut session);
    assert!(
        matches!(&told[..], [one, fault, two] if one == "One." && fault.contains("oops") && two == "Two."),
        "{told:?}"
    );
    assert_eq!(session.eval("ann.bank is 0.1 & count(d: dwarf) is 1 & exists(axe)").unwrap(), true.into());
}

#[test]
fn a_script_function_only_reads() {
    for (body, expected) in [
        ("who.courage = 1; 1", "read-only, so it cannot change the world"),
        ("who.courage += 0; 1", "read-only, so it cannot change the world"),
        ("who.at = \"ann\"; 1", "read-only, so it cannot change the world"),
        ("spawn(\"dwarf\"); 1", "read-only, so it cannot change the world"),
        ("random(1, 2)", "read-only, so it cannot draw at random"),
        ("narrate(\"x\"); 1", "read-only, so it cannot put out lines"),
        ("play(\"go\"); 1", "read-only, so it cannot play scenes"),
        ("\"one\"", "`price` returned the wrong sort of value: \"one\" is not a number"),
        ("who.price", "call one another"),
    ] {
        let told = told(
            &format!("script price(c: character): number\non start\n  \"{{jory.price}}\"\n{WORLD}"),
            &format!("fn price(who) {{ {body} }}"),
        );
        assert!(
            matches!(&told[..], [fault] if fault.starts_with("main.rhai:1:") && fault.contains(expected) && fault.ends_with("main.story:3")),
            "{body}\n{told:?}"
        );
    }
}
