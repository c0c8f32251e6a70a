// The depositions, read back. Nothing here looks at the truth.

/// Lists what has been sworn so far.
fn notebook() {
    narrate("The notebook: three saw a lantern and will not lie about it. The fourth will put a neighbour on the stair.");
    for witness in all("suspect").filter(|who| who.swore != ()) {
        narrate(`${witness} swears that ${witness.overlooks} was ${witness.swore.located}.`);
    }
}

/// Stages each deposition with a lantern, and then has Ilde choose.
fn lanterns() {
    cue("location", ["square", "night"]);
    narrate("On Thursday night the magistrate had us all into the square. She had borrowed four lanterns and four children, and as the bell began on nine she opened the notebook and sent them to stand where it said.");
    let climbers = 0;
    for witness in all("suspect") {
        let seen = witness.overlooks;
        if witness.swore == () {
            narrate(`${witness} had sworn to nothing, so the child with ${seen}'s lantern stayed by the trough.`);
        } else if witness.swore == "stair" {
            climbers += 1;
            let how = if climbers == 1 { "began to climb the mirror stair" } else { "went up the stair behind it" };
            narrate(`On the word of ${witness}, ${seen}'s lantern ${how}.`);
        } else {
            narrate(`On the word of ${witness}, ${seen}'s lantern went to ${witness.swore} and stood still.`);
        }
        cue("hold", [1]);
    }
    narrate([
        "The stair stayed dark. Somebody had been on it, all the same.",
        "One light hung over us on the mountain. Either it had been there, or the one who said so had.",
        "Two lights on the stair, and only one had ever been there. The other had been put there by a liar.",
    ][climbers]);
    say("nino", "Whoever saw a lantern in its right place wasn't up there. Were they?");
    play("naming", ["ilde"]);
}
