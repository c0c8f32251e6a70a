// The walks between courses. Miss Garland sees none of this; `plotwright run` prints it all.

// A guest follows a friend, having noticed which way the friend went, and keeps clear of an enemy.
goal stroll
  when now is rising & self.at is passage & served is not bird
  pick p: room best (random(0.0..1.0) +
    0.5 * count(g: guest where likes(self, g) & self believes g.at is p) -
    0.3 * count(g: guest where dislikes(self, g) & self believes g.at is p))
  do go(p)

ticket walk
  wait
  if played(murderer) & pursues(murderer, arm) & !any(w: weapon where w.at is murderer.at)
    pick w: weapon where w.at is room
    murderer.at = w.at
  now = resting
  do mingle
  now = gong
  for g: guest where !pursues(g, arm)
    g.at = dining_room
  if played(murderer) & pursues(murderer, arm)
    do temptation(murderer)
  wait

// The innocents are placed, so that the case has one answer. The murderer is left to manage.
ticket last_walk
  pick carried: weapon where carried.at is murderer
  pick one: guest where innocent(one) best exposure(one, carried) + random(0.0..1.0)
  pick two: guest where innocent(two) & two is not one best (
    exposure(two, carried) + random(0.0..1.0))
  pick shared: room where shared is not carried.home
  one.at = shared & two.at = shared
  for g: guest where !dead(g)
    g.alibi = nobody
  one.alibi = two & two.alibi = one

  pick furtive: guest where innocent(furtive) & furtive.at is passage
  sneak = furtive
  pick fatal: room where fatal is not carried.home & fatal is not shared
  for g: guest where innocent(g) & g.at is passage
    pick p: room where p is not fatal & !any(other: guest where other.at is p) best (
      random(0.0..1.0) - count(w: weapon where w is carried & w.home is p))
    g.at = p
  if played(murderer)
    murderer.at = fatal
  victim does go(fatal)

  now = resting
  do mingle
  if played(murderer)
    do opportunity(murderer)
  wait until dead(victim)
  for g: guest where !dead(g)
    g knows g.alibi
  do invent_story(murderer)
  do invent_story(sneak)

// An innocent with both a grudge and the means must be given a witness.
define exposure(g: guest, w: weapon): 2 * count(h: course where
  spent(g, h) is w.home & g.grudge is not none)

// A liar names a room that an honest guest was in, and may be bold enough to name the guest.
ticket invent_story(liar: guest)
  pick honest: guest where innocent(honest) & honest is not sneak
  lying(liar) & liar.cover = spent(honest, bird) & liar.cover_witness = nobody
  if chance(0.5)
    liar.cover_witness = honest

// An action, so that whoever else is in the room witnesses it and can say so afterwards.
action settle: > spent(self, served) = self.at
  by guest

scene mingle
  for g: guest where served is not bird | g is not victim
    // A mod may give a guest to a player, who need not have walked anywhere.
    if g.at is not room
      pick p: room
      g.at = p
    g does settle
  for p: room
    pick one: guest where one.at is p
    pick other: guest where other.at is p & other is not one
    if other is not none & served is bird & !innocent(one)
      do waiting(victim)
    elif other is not none
      do meeting(one, other)
    elif one is not none
      do solitude(one)
    for w: weapon where w.home is p & w.at is workshop & murderer.at is p & pursues(murderer, arm)
      do disappointment(murderer, w)

scene waiting
  cast g: guest
  g walks to "start"
  "{setting(g.at)} {g} has it to {them(g)}self, and {~takes the best chair|lets out a
    button|thinks about next year}."

scene disappointment
  cast g: guest
  cast w: weapon
  "{g} has come for {w}. In its place is a card, which says that it has gone to be mended."

scene solitude
  cast g: guest
  g walks to "start"
  if g is sneak
    "In {g.at}, with the door shut, {errand(g)}"
  else
    "{setting(g.at)} {pastime(g)}"

grammar pastime(g: guest) cycle
  "{g} walks round it once in each direction."
  "{g} stands in the middle and listens to the {served} settle."
  "{g} breathes on the window and rubs it out again."
  "{g} reads the instructions in case of fire."
  "{g} sits down, which is against the rules."
  "{g} winds a watch that does not need it."
  "{g} straightens a picture, and then puts it back."
  "{g} tries a cough, for the echo."

scene meeting
  cast one: guest
  cast other: guest
  one walks to "start"
  other walks to one
  "{setting(one.at)} {list(g: guest where g.at is one.at)} {gathering}."
  if count(g: guest where g.at is one.at) > 2
    "{one} and {other} {~end up behind the door|get the far end|are left by the window}."
  do opening

  interaction opening
  interaction snub after opening: dislikes(one, other)
    one "{slight}"
    other feels <pleasure=-0.3, arousal=0.4, dominance=0.2> for 6 about one
  interaction kindness after opening: !dislikes(one, other)
    one "{civility}"
    other feels <pleasure=0.2> for 6 about one
    // Gossip only, since a player's talk menu would ask about a murder that is yet to happen.
    if !played(one)
      one gossips with other
    if !played(other)
      other gossips with one

grammar gathering cycle
  "find that they have had the same idea"
  "make the best of it"
  "share the radiator"
  "stand about, digesting"
  "arrive separately and are surprised"

grammar slight
  "I had hoped to be alone."
  "You again." <curt=1>
  "Room's taken." <curt=1>
  "Do not feel that you must talk, {listener}." <grand=1>
  "Ah, {listener}. I thought it was the drains." <grand=1>
  "I remember you nightly, {listener}, among the others." <pious=1>
  "We are sent to try one another." <pious=1>
  "{listener}! How brave, in that light." <gushing=1>
  "I've put you in a book, you know. You're eaten." <gushing=1>
  "There are other rooms, {listener}." <exact=1>
  "You are a poor colour. I should see somebody." <exact=1>
  "Hullo, {listener}. Still running?" <breezy=1>
  "Don't mind me, {listener}. I never mind you." <breezy=1>

grammar civility
  "Cold, isn't it?"
  "Draught there. Stand here." <curt=1>
  "Good. Somebody sane." <curt=1>
  "You may sit by me, {listener}, and be on the side of the window." <grand=1>
  "I knew your people, I think, or had them turned out." <grand=1>
  "I have a peppermint, {listener}, if it would be any support." <pious=1>
  "How well you bear it all, {listener}." <pious=1>
  "{listener}, you have a secret sorrow. Do say you have." <gushing=1>
  "Now we can be really horrid." <gushing=1>
  "Take two of these, {listener}. You had the sauce." <exact=1>
  "It is forty-one degrees in here. I thought you would like to know." <exact=1>
  "Have a pull at this, {listener}. It's for the radiator." <breezy=1>
  "You know, I see you in a two-seater." <breezy=1>
