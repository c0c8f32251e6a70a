//! Each mistake gets one error, in a writer's words and at its place.

const TOWN: &str = "character ada\nthing axe\nfact raining\nnetwork kin\n";

/// Checks the one error that these lines give, and the text that it points at.
#[track_caller]
fn refuses(lines: &str, at: &str, message: &str) {
    let errors = plotwright::compile(&format!("{TOWN}{lines}\n")).expect_err(lines);
    let found: Vec<_> = errors
        .iter()
        .map(|error| {
            (error.place.as_ref().map_or("", |place| &place.source[place.range.clone()]), &*error.message)
        })
        .collect();
    assert_eq!(found, [(at, message)]);
}

#[test]
fn networks() {
    refuses("  ada: bob 1", "bob", "there is no entity, role or value called `bob`");
    refuses("  axe: ada 1", "axe", "`axe` is a thing, but a character is needed here");
    refuses(
        "  ada: ada raining",
        "raining",
        "`raining` is a condition (true or false), but a number is needed here",
    );
    refuses("  ada ada 1", "ada", "`ada` was not expected here");
    refuses("network raining", "raining", "`raining` is declared twice");
    refuses("network work(c: character)", "(", "`(` was not expected here");
}

#[test]
fn heeds() {
    refuses("character ben\n  heeds <kim=1>", "kim", "there is no network called `kim`");
    refuses("character ben\n  heeds <raining=1>", "raining", "`raining` is a fact, not a network");
    refuses("character ben\n  heeds <kin=1, kin=2>", "kin", "`kin` is in this vector twice");
    refuses("character ben\n  heeds <self=1, self=2>", "2", "`self` is in this vector twice");
    refuses(
        "thing saw\n  heeds <kin=1>",
        "heeds <kin=1>",
        "only a character can have `heeds`, and this is a thing",
    );
}

#[test]
fn sway() {
    refuses("plot p\n  sway ada by axe 1", "axe", "`axe` is a thing, but a character is needed here");
    refuses(
        "plot p\n  sway ada by 1 for t: thing",
        "thing",
        "only characters are swayed, and this is a thing",
    );
    refuses("plot p\n  sway ada by 1", "", "this line stops too soon");
    refuses(
        "plot p\n  sway raining by ada",
        "raining",
        "`raining` is a condition (true or false), but an entity is needed here",
    );
}

#[test]
fn feelings_and_moods() {
    refuses("plot p\n  axe feels <pleasure=1>", "axe", "`axe` is a thing, but a character is needed here");
    refuses("plot p\n  feels <pleasure=1>", "feels <pleasure=1>", "there is no `self` here");
    refuses(
        "plot p\n  ada feels <polite=1> about axe",
        "axe",
        "this feeling has no axis that an opinion is made of",
    );
    refuses(
        "plot p\n  \"{opinion(ada)}\"",
        "opinion",
        "`opinion` takes 2 arguments (a character, an entity), but here it has 1",
    );
    refuses("plot p\n  if mood(ada) is cross\n    end", "cross", "there is no word or value called `cross`");
    refuses("plot p\n  ada.pleasure = 1", "pleasure", "`pleasure` can only be read");
    refuses(
        "replace scale mood: a, b\nplot p\n  \"{mood(ada)}\"",
        "mood",
        "`mood` needs the scale `mood` of `std`, with 9 words",
    );
}
