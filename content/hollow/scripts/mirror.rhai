// The cut-scenes in which the mirror plays a part.

// The doors of Cavorna, from the square outward, as the light passes them.
const STREET = [
    #{ door: "inn", passing: "lit every bottle in the Three Chamois" },
    #{ door: "presbytery", passing: "woke a fly in the presbytery window" },
    #{ door: "forge", passing: "made the forge fire look brown" },
    #{ door: "villa", passing: "found the gaps in the villa's roof" },
];

/// Opens the story, for one player or two.
fn prologue() {
    cue("location", ["ridge"]);
    narrate("The sun leaves Cavorna on the eleventh of November and comes back on the second of February. In between we have the mirror: five metres of silvered plate on the north ridge, at the top of three hundred steps, which throws down a patch of noon about the size of a barn door.");
    cue("sound", ["bell"]);
    narrate("Orso kept it for thirty years, along with a telescope. On Sunday night, while the bell was ringing nine, he came down without using the steps.");
    cue("location", ["square"]);
    let greeter = if players().len > 1 {
        "Orso's boy Nino met her at the trough, and she swore him in, at twelve years old, because there are doors here that open only to somebody who has been scolded behind them."
    } else {
        "We were all indoors, behind the curtains. Only Orso's boy Nino went out to hold the mule."
    };
    narrate(`On Tuesday the province sent us Ilde Sarto, deputy examining magistrate, with a notebook, one blank warrant and town shoes. ${greeter}`);
}

/// Walks the light up the street to the door of `host`.
fn sunbeam(host) {
    let stop = STREET.index_of(|house| host.home == house.door);
    let way = if times("give_sun") == 1 {
        "Nino ran up the three hundred steps and leaned on the crank. The light came down the mountain like something spilled"
    } else {
        "Far up, the crank squealed. The light slid off the snow"
    };
    for house in STREET.extract(0, stop) {
        way += `, ${house.passing}`;
    }
    cue("sound", ["crank"]);
    narrate(`${way}, and stopped at the door of ${host.home}.`);
    cue("animate", [host, "bask"]);
    narrate(host.basking);
}

/// Tells what became of those who stayed, and ends the story under the name `ending`.
fn epilogue(ending) {
    let friends = 0;
    for who in all("suspect") {
        let stayed = who != get("named") && who != get("culprit");
        if stayed && get("likes", [who, "ilde"]) { friends += 1; }
        if stayed && who.followed { narrate(who.afterwards); }
    }
    cue("transition", ["dawn"]);
    narrate(if friends >= 2 && ending != "the wrong lantern" {
        "As for the magistrate, she was a long way up the pass at noon on Friday when her shadow jumped out in front of her. We had voted on it. Nino kept the light on her back as far as the col, and we stood in the dark and watched it go."
    } else {
        "The magistrate left on Friday, before it was light, which here is any time. On the second of February the sun came over the ridge by itself and fell on everybody, and we hardly knew where to look."
    });
    end(ending);
}
