/// Marks the guests whom players drive. A condition in a story cannot ask that for itself.
fn note_players() {
    let driven = players();
    for who in all("guest") { who.played = who in driven; }
}
