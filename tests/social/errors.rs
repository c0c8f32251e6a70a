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

/// The same, for lines of a mission that has a stage.
#[track_caller]
fn mission_refuses(lines: &str, at: &str, message: &str) {
    refuses(&format!("mission m(t: thing)\n  until raining\n{lines}"), at, message);
}

#[test]
fn missions() {
    refuses(
        "mission m\n  when raining",
        "mission m",
        "this mission has no `until`, so it can never be achieved",
    );
    refuses(
        "mission m(n: number)\n  until raining",
        "n",
        "`n` must be of a kind or scale, so that its values can be listed",
    );
    refuses(
        "mission m(giver: thing)\n  until raining",
        "giver",
        "`giver` is already a role or parameter here",
    );
    refuses("mission m(t: thin)\n  until raining", "thin", "there is no kind or scale called `thin`");
    refuses("goal g\n  fails raining", "fails", "`fails` cannot stand here");
    mission_refuses("  from axe", "from axe", "only characters act, and `axe` is not one");
    mission_refuses("  offer \"A\"\n  offer \"B\"", "offer \"B\"", "this mission already has `offer`");
    mission_refuses("  let t = 1", "t", "`t` is already a role or parameter here");
    mission_refuses("  let n = 1\n  when n > 0", "n", "there is no entity, role or value called `n`");
    mission_refuses("  let n = = 1\n  fails n > 0", "=", "`=` was not expected here");
    mission_refuses("  fails chance(0.5)", "chance", "`chance` can stand only in steps and first values");
    mission_refuses("  until 3", "3", "`3` is a number, but a condition (true or false) is needed here");
    mission_refuses("  \"Go.\"", "\"Go.\"", "this line does not belong in this block");
    mission_refuses("  on failed\n    wait", "wait", "`wait` can stand only in a ticket, plot or goal");
    mission_refuses("  on failed\n    end\n  on failed\n    end", "failed", "`on failed` is declared twice");
    mission_refuses(
        "  on done\n    end",
        "done",
        "the `on` blocks that can stand here are `on accepted`, `on declined`, `on achieved`, `on failed`",
    );
    mission_refuses(
        "  let n = 1\n  on failed\n    n = 2",
        "n",
        "`n` is a role, parameter or local here, and this cannot change it",
    );
    mission_refuses(
        "remove grammar accept_mission",
        "mission m(t: thing)",
        "a mission needs the grammar `accept_mission` of `std`",
    );
    let lets: String = (0..32).map(|number| format!("  let n{number} = 1\n")).collect();
    mission_refuses(&lets, "let n31 = 1", "this mission has more than 32 parameters and `let`s");
}

#[test]
fn briefs() {
    mission_refuses("plot p\n  ada briefs axe", "axe", "`axe` is a thing, but a character is needed here");
    mission_refuses("plot p\n  ada briefs ada on n", "n", "there is no mission called `n`");
    mission_refuses("goal g\nplot p\n  ada briefs ada on g", "g", "`g` is a goal, not a mission");
    mission_refuses(
        "plot p\n  ada briefs ada on m(axe, axe)",
        "m",
        "`m` takes 1 argument (a thing), but here it has 2",
    );
    mission_refuses("plot p\n  do m", "m", "`m` is a mission, not something that can be run from here");
}
