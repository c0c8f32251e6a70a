//! Requirements and load order.

use plotwright::Loader;

use crate::support::{Folder, saying};

const BASE: &str =
    "plot main\n  \"{hello}\"\n  end\ngrammar hello\n  \"Base.\"\ntest \"of base\"\n  expect true\n";
const MOD: &str = "replace grammar hello\n  \"Mod.\"\ntest \"of mod\"\n  advance 1\n  expect said \"Mod.\"\n";

#[test]
fn a_mod_is_played_through_the_flag_or_by_its_own_folder() {
    for (base, the_mod) in
        [("base", "m"), ("content/base", "mods/m"), ("game/base", "game/mods/m"), ("g/base", "g/base/mods/m")]
    {
        let folder = Folder::new();
        folder.pack(base, "", BASE).pack(the_mod, "base: ^1.0", MOD);
        assert_eq!(folder.run(&format!("run {base}")).fine(), "Base.\n");
        assert_eq!(folder.run(&format!("run {base} --mod {the_mod} --mod ./{the_mod}/")).fine(), "Mod.\n");
        assert_eq!(folder.run(&format!("run {the_mod}")).fine(), "Mod.\n");
        assert_eq!(folder.run(&format!("lint {the_mod}")).fine(), "checked 1 pack: no mistakes\n");
        let from_within = folder.command(&["run", "."]).current_dir(folder.path(the_mod)).output().unwrap();
        assert_eq!(from_within.stdout, b"Mod.\n");
    }
}

#[test]
fn a_requirement_that_lies_far_off_is_given_with_the_flag() {
    let folder = Folder::new();
    folder.pack("a/b/c/base", "", BASE).pack("x/y/m", "BASE: '*'", MOD);
    folder
        .run("run x/y/m")
        .ends(1, &["`m` requires the pack `BASE`, which was not found", "pack.yaml:3:13", "--mod"]);
    assert_eq!(folder.run("run x/y/m --mod a/b/c/base").fine(), "Mod.\n");
}

#[test]
fn only_the_tests_of_named_packs_are_run() {
    let folder = Folder::new();
    folder.pack("base", "", BASE).pack("m", "base: '1'", MOD);
    assert_eq!(folder.run("test m").fine(), "ok     m: of mod\n\n1 passed, 0 failed\n");
    assert!(folder.run("test base --mod m").fine().ends_with("2 passed, 0 failed\n"));
}

#[test]
fn mods_load_after_what_they_require_and_then_by_name() {
    let folder = Folder::new();
    folder.pack("zlib", "", "").pack("world", "zlib: '1'", BASE);
    folder.pack("mods/a", "c: '1'", "").pack("mods/b", "", "").pack("mods/c", "world: '1'", "");
    folder.write("mods/D.story", "");
    let order = |mods: &[&str]| {
        let mods = mods.iter().map(|name| folder.path("mods").join(name));
        let mut loader = mods.fold(Loader::new(folder.path("world")), Loader::with_mod);
        loader.load().unwrap();
        loader.packs().iter().map(|pack| pack.name.as_str()).collect::<Vec<_>>().join(" ")
    };
    for mods in [&["a", "b", "c", "D.story"][..], &["D.story", "b", "a"], &[""]] {
        assert_eq!(order(mods), "zlib world b c a D");
    }
}

#[test]
fn missing_and_mismatched_requirements_are_all_reported() {
    let folder = Folder::new();
    folder.pack("base", "", BASE).pack("other", "", "").pack("m", "base: ^2, ohter: '1'", "");
    let said =
        ["`m` requires `base` ^2, but that pack is version 1.0.0", "pack.yaml:1:7", "did you mean `other`?"];
    folder.run("run m").ends(1, &said);
    let found = &folder.run("lint m --format json").ends(1, &[]).events()[0];
    assert_eq!([&found[0]["code"], &found[1]["code"]], ["requires"; 2]);
}

#[test]
fn a_circle_of_requirements_is_named() {
    let folder = Folder::new();
    folder
        .pack("m", "a: '1'", "")
        .pack("a", "b: '1'", "")
        .pack("b", "a: '1'", "")
        .pack("own", "own: '1'", "");
    folder.run("run m").ends(1, &["circle: `a` requires `b`, which requires `a`"]);
    folder.run("run own").ends(1, &["circle: `own` requires `own`"]);
}

#[test]
fn two_packs_of_one_name_are_refused() {
    let folder = Folder::new();
    folder.pack("base", "", BASE).pack("one/m", "", "").pack("two/m", "", "").pack("std", "", "");
    folder.run("run base --mod one/m --mod two/m").ends(1, &["two/m is a second pack called `m`", "one/m"]);
    folder.run("run base --mod std").ends(1, &["second pack called `std`", "built in"]);
    folder
        .pack("mods/x", "m: '1'", "")
        .run("run mods/x")
        .ends(1, &["more than one pack nearby is called `m`"]);
    assert_eq!(folder.write("std.story", saying("Hi.")).run("run std.story").fine(), "Hi.\n");
}

#[test]
fn of_neighbours_with_one_name_the_fitting_one_is_taken() {
    let folder = Folder::new();
    folder.pack("base", "", &saying("One.")).write("broken/pack.yaml", "[");
    for (dir, version, line) in [("base copy", "1.0.0", "Copy."), ("next", "2.1.0", "Two.")] {
        folder.write(&format!("{dir}/pack.yaml"), format!("name: base\nversion: {version}\n"));
        folder.write(&format!("{dir}/main.story"), saying(line));
    }
    assert_eq!(folder.pack("m", "base: '1'", "").run("run m").fine(), "One.\n");
    assert_eq!(folder.pack("m", "base: '2'", "").run("run m").fine(), "Two.\n");
    folder.pack("m", "broken: '1'", "").run("run m").ends(1, &["pack.yaml cannot be read"]);
}

#[test]
fn the_banquet_goes_on_with_a_guest_as_a_second_player() {
    let (folder, banquet) = (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/content/banquet"));
    folder.pack("m", "banquet: \"1\"", "extend guest tuke\n  player\n");
    for seed in ["1", "2", "3"] {
        folder.run_with(&["run", banquet, "--mod", "m", "--seed", seed, "--turns", "15"], "").fine();
    }
}
