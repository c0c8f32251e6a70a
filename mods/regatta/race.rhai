// The punt race. The script keeps the running order, which the story language has no place for,
// and takes all its words from the grammars in regatta.story.

// Runs the race leg by leg with a commentary, then plays the prize-giving.
fn punt_race(hero) {
    let field = [hero, hero.friend, hero.rival] + shuffled(all("villager")).extract(0, 2);
    let boats = field.map(|who| #{ who: who, yards: 0 });
    narrate(expand("line_up", field));
    cue("hold", [1]);

    let leader = ();
    for mark in all("landmark") {
        for i in 0..boats.len {
            boats[i].yards += pace(boats[i].who);
        }
        boats.sort(|one, other| other.yards - one.yards);

        let front = boats[0].who;
        let news = if leader == () {
            "first_away"
        } else if front == leader {
            "still_ahead"
        } else {
            "overtaking"
        };
        narrate(expand(news, [front, mark]));
        leader = front;

        // Whoever is last tries too hard. Two boats are always left to finish.
        if boats.len > 2 && chance(0.6) {
            let last = boats.pop().who;
            last.ducked = true;
            narrate(expand("mishap", [last]));
        }
    }

    narrate(expand("finish", [leader, boats[1].who, boats[0].yards - boats[1].yards]));
    play("prize_giving", [hero, leader]);
}

// Yards made in one leg. Only Edie has strength and skill; the others go on nerve.
private fn pace(who) {
    let form = if who.is_a("protagonist") { (who.strength + who.skill) / 2 } else { who.nerve };
    let practice = if get("owns", [who, "punt"]) { 4 } else { 0 };
    100 + round(form / 4) + practice + random(0, 12)
}
