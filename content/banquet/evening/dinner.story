// The evening, from grace to the finding of the body.

plot dinner
  run note_players()
  do grace
  for c: course
    served = c
    run note_players()
    find table_talk
    else
      "The {c} is eaten in silence."
    "{bell}"
    now = rising
    for g: guest
      g.at = passage
    if c is bird
      do last_walk
    else
      do walk
    now = seated
    for g: guest where !dead(g)
      g.at = dining_room
  do empty_chair

scene grace
  "The Moor Hydro, out of season; February 1931; snow."
  "The Amblers' Club dines here once a year under the will of Dr Josiah Ambler, who believed that
    food should be shaken down. After every course each member must walk to another room, remain
    there until the gong, and walk back. The passage is not lit. He did not believe in that either."
  for g: guest
    "{portrait(g)}"
  "You are Miss Garland, from the agency, at seven and six. You are to stay in your chair and take
    the minutes."

grammar bell in order
  "The soup plates go. The club rises and files out into the dark, and you are left with the cruet."
  "The fish is removed, largely intact. The club walks. You rule a margin."
  "The bird has been got through. They go out for the third time, and you hear doors, one after
    another, a long way off. You sharpen your pencil at both ends."

scene empty_chair
  "The gong goes for the last course, which is a shape. {victim} does not come in for it."
  pick first: guest where !dead(first)
  first "{impatience}"
  "The waiter is sent, and comes back without his tray. {victim} is on the floor of {victim.at},
    and so is {instrument}. {epitaph(victim)}"
  for g: guest where !dead(g)
    g knows victim
    g believes dead(victim)
    g feels <pleasure=-0.3, arousal=0.5, dominance=-0.4> for 3
    pick other: guest where !dead(other) & other is not g & other is not g.alibi best (
      count(m: motive where g believes other.grudge is m) - attitude(g, other) + random(0.0..0.5))
    g.suspect = other
    g knows g.suspect
  clerk knows victim
  clerk knows instrument
  "The sergeant, on the telephone, says that he is behind the snow plough, and is there anybody
    sensible there. The waiter hands you the receiver."
  "He wants three things, all of one person. First, a reason. Ask them what else you should know,
    he says, and keep asking; the scandal comes out on top."
  "Second, the means. {instrument} belongs in {instrument.home}, and was fetched by somebody who
    walked there after the soup or after the fish. Nobody will trouble to lie about those."
  "Third, no witness for the walk after the bird. There you may believe two who each name the other,
    and nobody else; and bear in mind, miss, that it is not only murderers who lie."
  "You have time for {interviews} interviews, and he will want one name."
  now = discovery

// A rule, so that Miss Garland's first turn is a whole one.
rule doors_shut: now is discovery > now = inquiry

grammar impatience
  "Ought somebody to go and look?"
  "Late. Start without." <curt=1>
  "I have never waited for a pudding, and I am too old to learn." <grand=1>
  "No doubt our friend has been called away. We all are, in the end." <pious=1>
  "An empty chair! If I put that in a book you would all know what it meant." <gushing=1>
  "It is ninety seconds' walk from the farthest room. It has been seven minutes." <exact=1>
  "Bags I the extra shape." <breezy=1>

// Table talk. None of it is evidence: who speaks has nothing to do with who is guilty.

scene toast
  cast proposer: guest
  cast heckler: guest
  offers table_talk
  once
  "Over the {served}, {proposer} gives the Founder, in the water."
  proposer "{toast_words}"
  heckler "{on_the_water}"

grammar toast_words
  "The Founder."
  "Ambler. Dead. Drink." <curt=1>
  "Dr Ambler, whom my mother once very nearly received." <grand=1>
  "Our Founder, who has gone, as it were, into another room." <pious=1>
  "To darling Dr Ambler, who I always feel is just behind me." <gushing=1>
  "Josiah Ambler, who died at fifty-two, of his digestion." <exact=1>
  "The old boy, and all who sail in him." <breezy=1>

grammar on_the_water
  "It does not get any better."
  "Had a mule wouldn't stand in this." <curt=1>
  "It rises on my land. I have always thought it a mistake to let it out." <grand=1>
  "One feels that it must be doing good to somebody." <pious=1>
  "It's like kissing a battleship." <gushing=1>
  "I have analysed this. I shall just hold it." <exact=1>
  "I could get you thirty to the gallon out of that." <breezy=1>

scene motion
  cast mover: guest
  cast opponent: guest best -attitude(opponent, mover)
  offers table_talk
  once
  "With the {served} comes business. {mover} moves, as every year, that a lamp be put in the
    passage."
  opponent "{objection}"
  mover feels <pleasure=-0.3, arousal=0.3> for 4 about opponent
  "You write: Lost."

grammar objection
  "We have always managed."
  "Thin end of the wedge." <curt=1>
  "I see quite enough of the members as it is." <grand=1>
  "I wonder whether we are quite ready, as a body, for light." <pious=1>
  "But it's the only place where anything might happen to one!" <gushing=1>
  "In nineteen years there has been one ankle. It is not significant." <exact=1>
  "Have a heart. It's the one place I can't be found by a bank." <breezy=1>

scene carving
  cast critic: guest
  cast neighbour: guest
  offers table_talk
  once
  "The {served} {? served is soup: is brown | {? served is fish: is a long way from the sea |
    has led an active life}}. {critic} is asked for an opinion, for the minutes."
  critic "{verdict_on_food}"
  "{neighbour} asks for that to be read back, and seconds it."
  critic feels <pleasure=0.3> for 4 about neighbour

grammar verdict_on_food
  "I have had it before, I think. Last year."
  "Ate worse at Salonika. Once." <curt=1>
  "I am sure it was meant kindly." <grand=1>
  "It is a great thing to be reminded of Lent." <pious=1>
  "It has suffered. I always know." <gushing=1>
  "I could not swear to it in court." <exact=1>
  "One careful owner, I'd say, and then a lot of others." <breezy=1>

scene apologies
  cast absent_minded: guest
  offers table_talk
  once
  "During the {served} you read the apologies for absence. There are four, and three are from
    executors."
  absent_minded "{on_mortality}"

grammar on_mortality
  "We are getting to be a small club."
  "Slack." <curt=1>
  "People will die so, nowadays. It is the servant problem." <grand=1>
  "I buried two of them. Such a good house, both times." <pious=1>
  "Oh, I wonder which of us will be next! No, don't tell me." <gushing=1>
  "At the present rate the club will be inquorate in 1934." <exact=1>
  "Anybody know what happened to the Daimler?" <breezy=1>
