//! `pack.yaml`.

use plotwright::{LoadError, Loader, Story};

use crate::support::{Folder, saying};

fn load(manifest: &str) -> Result<Story, LoadError> {
    Loader::from_files("p", [("pack.yaml", manifest), ("main.story", &saying("Hi."))]).load()
}

/// Each mistake as `file:line:column: code: message (help)`.
fn mistakes(manifest: &str) -> Vec<String> {
    let Err(LoadError::Content(diagnostics)) = load(manifest) else { panic!("accepted: {manifest}") };
    diagnostics.iter().map(|each| each.to_string().replace('\\', "/")).collect()
}

#[test]
fn each_mistake_has_its_place_and_cause() {
    let head = "name: p\nversion: 1.0.0\n";
    for (rest, expected) in [
        ("titel: X", "3:1: unknown-name: pack.yaml has no key `titel` (did you mean `title`?)"),
        ("# the author\nauthor: [a, b]", "4:1: unknown-name: pack.yaml has no key `author` (its keys are"),
        ("Name: q", "3:1: duplicate: `name` is given twice"),
        ("language: English", "3:11: syntax: `English` is not a language code"),
        ("requires:\n  base: newest", "4:9: syntax: `newest` does not say which versions of `base` will do"),
        ("requires: { a: '1', A: '2' }", "3:21: duplicate: `A` is required twice"),
        (
            "requires: [base]",
            "3:11: syntax: pack.yaml cannot be read: requires: found a list, expected packs",
        ),
        ("title: Café: The Sequel", "3:12: syntax: pack.yaml cannot be read: mapping values are not allowed"),
    ] {
        let found = mistakes(&format!("{head}{rest}\n"));
        assert!(found.len() == 1 && found[0].starts_with(&format!("p/pack.yaml:{expected}")), "{found:#?}");
    }
}

#[test]
fn independent_mistakes_come_together_and_none_follows_from_another() {
    let found = mistakes("nmae: p\nversion: 1,5\n");
    assert_eq!(found.len(), 2, "{found:#?}");
    assert!(found[0].contains("did you mean `name`?"));
    assert!(found[1].starts_with("p/pack.yaml:2:10: syntax: `1,5` is not a version"));
    let found = mistakes("");
    assert!(found[0].contains("has no `name`") && found[1].contains("has no `version`"), "{found:#?}");
}

#[test]
fn values_are_read_as_text() {
    let story = load("name: 1984\nversion: 2\ntitle: “No”\nlanguage: no\nrequires:\n").unwrap();
    assert_eq!((story.name(), story.title()), ("1984", Some("No")));
    assert_eq!(
        load("name: p\nversion: 2\ntitle: null\nlanguage: ~\nrequires: null\n").unwrap().title(),
        None
    );

    let folder = Folder::new();
    folder.pack("base", "", &saying("Hi.")).write("base/pack.yaml", "name: base\nversion: 1.10\n");
    assert_eq!(folder.pack("m", "base: “^1.9”", "").run("run m").fine(), "Hi.\n");
    folder.pack("m", "base: 1.20", "").run("run m").ends(1, &["^1.20", "version 1.10.0"]);
}

#[test]
fn aliases_nesting_and_size_cannot_run_away() {
    let mut laughs = String::from("name: p\nversion: 1\na0: &a0 [x, x]\n");
    for n in 1..60 {
        laughs += &format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}, *a{0}]\n", n - 1);
    }
    assert!(mistakes(&laughs)[0].contains("no key `a0`"));
    assert!(mistakes(&format!("title: {}", "[".repeat(4000)))[0].contains("cannot be read"));
    assert!(mistakes(&"# remark\n".repeat(2000))[0].contains("larger than the limit of 16 KiB"));
}

#[test]
fn only_the_packs_own_language_is_accepted() {
    let folder = Folder::with("lone.story", saying("Hi."));
    folder.pack("p", "", &saying("Oi.")).write("p/pack.yaml", "name: p\nversion: 1\nlanguage: pt-BR\n");
    assert_eq!(folder.run("run p --lang PT").fine(), "Oi.\n");
    assert_eq!(folder.run("run lone.story --lang en").fine(), "Hi.\n");
    for command in ["run", "play", "test", "lint"] {
        folder
            .run(&format!("{command} p --lang de"))
            .ends(2, &["written in `pt-BR`, and cannot be played in `de`"]);
    }
}
