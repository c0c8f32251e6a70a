//! Real files, edited under a running `play`.

use std::fs;

use serde_json::json;

use crate::support::{Folder, Player};

const INN: &str = r#"connector ale: number = 0
plot main
  do inn
scene inn
  "The fire is low."
  repeat
    * "Drink"
      ale += 1
    * "Sing {song}"
      "You sing."
"#;

fn song(name: &str) -> String {
    format!("grammar song\n  \"{name}\"\n")
}

/// A player who has had one drink, at the inn's menu.
fn at_the_inn(folder: &Folder, flags: &[&str]) -> Player {
    folder.pack("inn", "", INN).write("inn/words/song.story", song("a round"));
    let mut player = folder.play(&[&["inn"], flags].concat());
    player.menu();
    assert_eq!(player.send(json!({"choose": 1})).menu(), ["Drink", "Sing a round"]);
    player
}

/// Waits for the menu to read so. A slow machine may see an edit half made first, which is no mistake.
#[track_caller]
fn comes_to(player: &mut Player, labels: &[&str]) {
    while player.until("reloaded").is_object() && player.menu() != labels {}
}

fn every_kind_of_edit_is_taken_up(flags: &[&str]) {
    let folder = Folder::new();
    let player = &mut at_the_inn(&folder, flags);

    folder.write("inn/words/song.story", song("a dirge"));
    comes_to(player, &["Drink", "Sing a dirge"]);

    // As editors save: a new file renamed over the old, or the old one renamed away first.
    folder
        .write("inn/words/.song.tmp", song("a catch"))
        .rename("inn/words/.song.tmp", "inn/words/song.story");
    comes_to(player, &["Drink", "Sing a catch"]);
    folder.rename("inn/words/song.story", "inn/words/song.story~");
    folder.write("inn/words/song.story", song("a psalm"));
    comes_to(player, &["Drink", "Sing a psalm"]);

    folder.write("inn/new/deep/more.story", "extend grammar song\n  \"a shanty\" priority 1\n");
    comes_to(player, &["Drink", "Sing a shanty"]);
    folder.rename("inn/new", "inn/newer");
    comes_to(player, &["Drink", "Sing a shanty"]);
    folder.write("inn/newer/deep/more.story", "extend grammar song\n  \"a reel\" priority 1\n");
    comes_to(player, &["Drink", "Sing a reel"]);
    fs::remove_dir_all(folder.path("inn/newer")).unwrap();
    comes_to(player, &["Drink", "Sing a psalm"]);

    // A pack that an edited manifest brings in is watched from then on.
    folder.pack("songs", "", &song("a ballad"));
    fs::remove_file(folder.path("inn/words/song.story")).unwrap();
    folder.write("inn/pack.yaml", "name: inn\nversion: 1.0.1\nrequires: { songs: \"1\" }\n");
    comes_to(player, &["Drink", "Sing a ballad"]);
    folder.write("songs/main.story", song("a lament"));
    comes_to(player, &["Drink", "Sing a lament"]);

    // The whole folder is swapped, as a sync tool or a build might.
    folder.pack("next/songs", "", &song("a carol")).rename("songs", "next/old");
    folder.rename("next/songs", "songs");
    comes_to(player, &["Drink", "Sing a carol"]);
    folder.write("songs/main.story", song("a march"));
    comes_to(player, &["Drink", "Sing a march"]);

    assert_eq!(player.eval("ale"), 1);
    assert_eq!(player.eval("times(inn)"), 1);
}

#[test]
fn edits_are_taken_up_through_events() {
    every_kind_of_edit_is_taken_up(&[]);
}

#[test]
fn edits_are_taken_up_by_polling() {
    every_kind_of_edit_is_taken_up(&["--poll"]);
}

#[test]
fn the_story_keeps_its_place_among_inserted_and_reordered_lines() {
    let folder = Folder::new();
    let player = &mut at_the_inn(&folder, &[]);
    let edited = INN
        .replace("  \"The fire", "  \"A dog sleeps.\"\n  \"The fire")
        .replace("    * \"Drink\"\n      ale += 1\n", "    * \"Leave\"\n      break\n")
        + "    * \"Drink up\"\n      ale += 10\n";
    folder.write("inn/.new", edited).rename("inn/.new", "inn/main.story");
    let reloaded = player.next();
    assert!(reloaded["event"] == "reloaded" && reloaded["ms"].is_number(), "{reloaded}");
    assert_eq!(reloaded["notes"], json!([]));
    assert_eq!(player.next()["options"][2]["text"], "Drink up");
    assert_eq!(player.send(json!({"choose": 3})).eval("ale"), 11);
    assert_eq!(player.send(json!({"replay": true})).until("line")["text"], "A dog sleeps.");
}

#[test]
fn a_broken_edit_is_rejected_and_the_last_good_content_goes_on() {
    let folder = Folder::new();
    let mut player = at_the_inn(&folder, &[]);
    folder.write("inn/.new", INN.replace("ale += 1", "ael += 1")).rename("inn/.new", "inn/main.story");
    let mistake = &player.until("rejected")["diagnostics"][0];
    assert_eq!((&mistake["code"], &mistake["line"]), (&json!("unknown-name"), &json!(8)));
    assert_eq!(player.send(json!({"choose": 1})).eval("ale"), 2);

    folder.write("inn/main.story", INN);
    comes_to(&mut player, &["Drink", "Sing a round"]);
    folder.rename("inn/pack.yaml", "pack.yaml");
    assert!(player.until("rejected")["diagnostics"][0]["message"].as_str().unwrap().contains("no pack.yaml"));
    assert_eq!(player.eval("ale"), 2);
    assert_eq!(player.finish(), Some(0));
}

#[test]
fn a_lone_story_and_a_mod_are_watched() {
    let folder = Folder::with("inn.story", format!("{INN}{}", song("a round")));
    folder.pack("mods/loud", "", "");
    let player = &mut folder.play(&["inn.story", "--mod", "mods/loud"]);
    player.menu();
    for name in ["a dirge", "a catch"] {
        folder.write("new.tmp", format!("{INN}{}", song(name))).rename("new.tmp", "inn.story");
        comes_to(player, &["Drink", &format!("Sing {name}")]);
    }
    folder.write("mods/loud/main.story", format!("replace {}", song("loudly")));
    comes_to(player, &["Drink", "Sing loudly"]);
}

#[test]
fn what_changes_no_content_brings_no_reload() {
    let folder = Folder::new();
    let player = &mut at_the_inn(&folder, &[]);
    assert_eq!(player.send(json!({"save": "inn/game.save"})).next()["event"], "saved");
    folder.write("inn/notes.txt", "").write("inn/.main.story.swp", "junk");
    folder.write("inn/.new", INN).rename("inn/.new", "inn/main.story");
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(player.send(json!({"eval": "ale"})).next()["event"], "value");
    assert_eq!(player.send(json!({"reload": true})).next()["event"], "reloaded");
}

#[test]
fn a_script_is_reloaded_or_rejected_like_a_story() {
    let script = |body: &str| format!("fn toast() {{\n    {body}\n}}\n");
    let folder = Folder::with("inn/toast.rhai", script("narrate(\"Cheers.\");"));
    let player = &mut folder
        .pack("inn", "", "plot main\n  repeat\n    * \"Toast\"\n      run toast()\n")
        .play(&["inn"]);
    player.menu();
    folder.write("inn/.new", script("narrate(\"Health.\");")).rename("inn/.new", "inn/toast.rhai");
    comes_to(player, &["Toast"]);
    folder.write("inn/.new", script("let = ;")).rename("inn/.new", "inn/toast.rhai");
    let mistake = &player.until("rejected")["diagnostics"][0];
    assert_eq!((&mistake["code"], &mistake["line"]), (&json!("script"), &json!(2)));
    assert_eq!(player.send(json!({"choose": 1})).until("line")["text"], "Health.");
}
