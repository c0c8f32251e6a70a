//! Saves as files.

use serde_json::json;

use crate::support::{CLOCK, Folder, ROAD, SHOP};

#[test]
fn a_run_that_is_saved_and_loaded_gives_the_same_bytes_as_one_run() {
    let folder = Folder::with("road.story", ROAD);
    for limit in ["--turns", "--menus"] {
        for form in ["", "--json"] {
            let run = |flags: String| folder.run(&format!("run road.story {form} {flags}")).fine();
            let whole = run(format!("--seed 5 {limit} 30"));
            let mut pieces = run(format!("--seed 5 {limit} 0 --save s"));
            for count in [1, 0, 12, 17] {
                pieces += &run(format!("--load s {limit} {count} --save s"));
            }
            assert!(whole.lines().count() >= 60);
            assert_eq!(pieces, whole, "{limit} {form}");
        }
    }
}

#[test]
fn run_and_play_share_their_saves() {
    let folder = Folder::with("shop.story", SHOP);
    folder.run("run shop.story --choose 2 --menus 1 --save s").fine();
    let mut player = folder.play(&["shop.story", "--load", "s", "--set", "gold += 1"]);
    assert_eq!(player.next()["event"], "input");
    assert_eq!(player.send(json!({"input": "Sam"})).menu(), ["Go left", "Go right"]);
    assert_eq!(player.send(json!({"save": "t"})).next(), json!({"event": "saved", "file": "t"}));
    assert_eq!(folder.run("run shop.story --load t --choose 2").fine(), "Sam goes right with 7.\n");
}

#[test]
fn a_save_is_shared_by_a_mod_and_its_base_however_they_are_named() {
    let folder = Folder::new();
    folder.pack("base", "", ROAD).pack("other", "", ROAD);
    folder.pack("x", "base: '*'", "connector extra: number = 1\n").pack("y", "x: '*'", "fact more\n");
    let run = |flags: &str| folder.run(&format!("run {flags} --menus 5")).fine();
    let ways = ["x", "base --mod x", "y", "base"];
    for saved in ways {
        run(&format!("{saved} --seed 3 --save s"));
        let sequel = run(&format!("{saved} --load s"));
        assert!(!sequel.is_empty());
        for loaded in ways {
            assert_eq!(run(&format!("{loaded} --load s")), sequel, "{saved}, then {loaded}");
        }
        folder.run("run other --load s").ends(2, &["this save is from the pack"]);
    }
}

#[test]
fn a_save_that_cannot_be_loaded_is_refused() {
    let folder = Folder::with("road.story", ROAD);
    folder.write("clock.story", CLOCK).write("empty", "").write("text", "Dear diary");
    folder.run("run road.story --turns 3 --save good").fine();
    folder.run("run clock.story --turns 3 --save foreign").fine();
    let good = folder.read("good");
    folder.write("cut", &good[..good.len() / 2]);

    let mut player = folder.play(&["road.story"]);
    player.menu();
    let miles = player.eval("miles");
    for file in ["missing", "empty", "text", "cut", "foreign", "."] {
        let ran = folder.run(&format!("run road.story --load {file} --save good"));
        assert_eq!(ran.ends(2, &[&format!("cannot load {file}: ")]).stdout, "");
        assert_eq!(player.send(json!({"load": file})).next()["event"], "error");
        assert_eq!(player.eval("miles"), miles);
    }
    assert_eq!(folder.read("good"), good);
}

#[test]
fn a_save_never_replaces_a_story_or_a_folder() {
    let folder = Folder::with("road.story", ROAD);
    folder.write("dir/kept", "");
    folder.run("run road.story --turns 1 --save road.story").ends(2, &["cannot save to road.story"]);
    folder.run("run road.story --turns 1 --save dir").ends(2, &["not an ordinary file"]);
    folder.run("run road.story --turns 1 --save nowhere/s").ends(2, &["cannot save to nowhere/s"]);
    assert_eq!(folder.read("road.story"), ROAD.as_bytes());
}

#[test]
#[cfg(unix)]
fn a_save_that_is_interrupted_leaves_the_old_one_whole() {
    use std::os::unix::process::ExitStatusExt;

    let crowd = "connector luck(character): number\ncharacter guest * 3000\nplot stir\n  \
                 for c: character\n    c.luck = random(1..1000000)\n";
    let folder = Folder::with("clock.story", format!("{crowd}{CLOCK}"));
    folder.run("run clock.story --turns 2 --save s").fine();
    let old = folder.read("s");
    assert!(old.len() > 4096);

    // The system kills a process that writes past this limit on a file's size, a kilobyte or two into the save.
    let limited = "ulimit -c 0; ulimit -f 2; exec \"$0\" run clock.story --load s --turns 5 --quiet --save s";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", limited, env!("CARGO_BIN_EXE_plotwright")]).current_dir(folder.path(""));
    assert_eq!(shell.status().unwrap().signal(), Some(nix::libc::SIGXFSZ));

    assert_eq!(folder.read("s"), old);
    assert_eq!(folder.run("run clock.story --load s --turns 1").fine(), "Tick 3.\n");
}

#[test]
#[cfg(unix)]
fn a_save_is_written_through_a_link() {
    let folder = Folder::with("clock.story", CLOCK);
    folder.write("real", "");
    std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
    folder.run("run clock.story --turns 1 --save link").fine();
    assert_eq!(folder.run("run clock.story --load real --turns 1").fine(), "Tick 2.\n");
}

#[test]
fn a_save_of_an_ended_story_tells_a_player_so_and_adds_nothing_to_a_run() {
    let folder = Folder::with("shop.story", SHOP);
    folder.run("run shop.story --save s").fine();
    assert_eq!(folder.run("run shop.story --load s --json").fine(), "");
    let ending = json!({"event": "end", "turn": 2, "ending": "home"});
    assert_eq!(folder.run("play shop.story --load s --json").events(), [ending]);
}

#[test]
fn no_command_replaces_a_read_only_file() {
    let folder = Folder::with("a.story", "plot main\n  \"Rain.\"\n  end\n");
    folder.write("kept", "");
    let mut permissions = folder.path("kept").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("kept"), permissions).unwrap();
    for command in
        ["run a.story --save", "strings a.story -o", "graph a.story -o", "explore a.story --runs 1 --html"]
    {
        folder.run(&format!("{command} kept")).ends(2, &["read-only"]);
        assert_eq!(folder.read("kept"), b"", "{command}");
    }
}
