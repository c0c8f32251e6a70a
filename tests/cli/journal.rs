//! The journal in `play`.

use serde_json::json;

use crate::support::Folder;

const ERRAND: &str = r#"
place yard
  exits barn
place barn
character reeve
  at = yard
character you
  at = yard
  player
mission visit(p: place)
  when p is barn
  until self.at is p "Go to the {p}"
  until self.at is giver.at "Come back"
plot main
  reeve briefs you
"#;

#[test]
fn a_person_is_told_of_changes_and_can_ask_for_all() {
    let folder = Folder::with("a.story", ERRAND);
    let shown =
        folder.run_with(&["play", "a.story", "--seed", "1"], "journal\naccept\n1\njournal\n1\n2\n").fine();
    let told: Vec<_> = shown.lines().filter(|line| line.contains("ission") || line.contains('[')).collect();
    let expected = [
        "No missions.",
        "Mission: Go to the barn",
        "Mission: Come back",
        "Mission: Visit barn",
        "  [x] Go to the barn",
        "  [ ] Come back",
        "Mission achieved: Visit barn",
    ];
    assert_eq!(told, expected);
}

#[test]
fn a_program_gets_it_as_json() {
    let folder = Folder::with("a.story", ERRAND);
    let mut player = folder.play(&["a.story"]);
    assert_eq!(player.menu(), ["Accept", "Decline"]);
    player.send(json!({"choose": 1})).menu();
    let entry = json!({"who": "you", "name": "visit", "args": ["barn"], "title": "Visit barn", "giver": "reeve",
        "state": "open", "stages": [{"text": "Go to the barn", "done": false}]});
    assert_eq!(
        player.send(json!({"journal": true})).next(),
        json!({"event": "journal", "missions": [entry]})
    );
    assert_eq!(player.send(json!({"journal": "reeve"})).next()["missions"], json!([]));
    assert_eq!(player.send(json!({"journal": "nobody"})).next()["message"], "`nobody` is not a character");
}
