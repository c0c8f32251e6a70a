//! The functions for talk.

use plotwright::Session;

use super::{go, passes, story};

const WORLD: &str = "connector keeper(thing): character\nhidden keeper\nplace hall\nthing key\n  keeper = ann\n\
    character ann\n  at = hall\n  knows key.keeper\ncharacter bob\n  at = hall\ncharacter cy\n  at = hall\n\
    line keeper(t: thing) is c: character\n  \"{c} has it.\"\n";

#[test]
fn a_script_tells_announces_asks_and_gossips() {
    let script = r#"
        fn keeper(who) { #{ state: "keeper", args: [entity("key")], value: who } }
        fn told(a, b) { tell(a, b, keeper(b)); }
        fn announced(a) { announce(a, keeper(a)); }
        fn asked(a, b) { ask(b, a, keeper(())); }
        fn gossiped(a, b) { gossip(a, b); }"#;
    let tests = "test \"told\"\n  run told(ann, bob)\n  expect bob believes key.keeper is bob & !(cy knows key.keeper)\n\
        test \"announced\"\n  run announced(ann)\n  expect cy believes key.keeper is ann\n\
        test \"asked\"\n  run asked(ann, bob)\n  expect bob believes key.keeper is ann\n\
        test \"gossiped\"\n  run gossiped(ann, cy)\n  expect ann said \"Ann has it.\"\n";
    passes(&format!("{WORLD}{tests}"), script);
}

#[test]
fn a_script_cannot_ask_a_player() {
    let text = format!("{WORLD}character pat\n  player\non start\n  run quiz(ann, pat)\n");
    let script = r#"fn quiz(a, b) { ask(a, b, #{ state: "keeper", args: [entity("key")], value: () }); }"#;
    let shown = go(&mut Session::new(&story(&text, script), 1));
    assert!(shown[0].contains("cannot wait for a player's answer"), "{shown:?}");
}
