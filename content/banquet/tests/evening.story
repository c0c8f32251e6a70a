always "only the victim dies": !any(g: guest where dead(g) & g is not victim)
always "the murderer is armed by the bird": served is not bird | achieved(murderer, arm)
always "no witness takes against Miss Garland": !any(g: guest where dislikes(g, clerk))

test "the deed is planned, done and seen by nobody"
  runs 10
  while now is not inquiry
    advance 1
  expect times(strike, murderer) is 1 & dead(victim) & had_means(murderer)
  expect murderer believes murderer did strike
  expect !any(g: guest where innocent(g) & g believes murderer did strike)
  expect !any(g: guest where innocent(g) & g believes murderer did pocket)
  expect !any(g: guest where heard_reason(g) | clerk knows spent(g, bird))

test "a murderer who is wrong about a weapon finds out, and takes another"
  runs 10
  pick handiest: weapon best -handiest.awkwardness
  handiest.at = workshop
  expect murderer believes handiest.at is handiest.home
  while now is not inquiry
    advance 1
  expect spent(murderer, soup) is handiest.home
  expect instrument is not handiest & spent(murderer, fish) is instrument.home

test "those who shared a room can place each other, and nobody else can"
  runs 10
  while now is not inquiry
    advance 1
  for g: guest where innocent(g)
    for other: guest where !dead(other)
      if spent(g, bird) is spent(other, bird)
        expect g believes spent(other, bird) is spent(g, bird)
      else
        expect !(g knows spent(other, bird))

test "the talk menu puts a question"
  while now is not inquiry
    advance 1
  choose "Talk to"
  choose "Ask"
  choose "Where did you go"
  choose "Fish"
  choose "That will be all"
  advance 1
  expect clerk said "Where did you go after the fish?"
  expect count(g: guest where placed(g, fish, spent(g, fish))) is 1

test "told of a grudge, its owner admits it"
  runs 5
  while now is not inquiry
    advance 1
  do question_everyone
  clerk tells murderer murderer.grudge is murderer.grudge
  choose "Talk to"
  choose "That will be all"
  advance 1
  expect times(found_out) is 1

test "a lucky guess is not proof"
  while now is not inquiry
    advance 1
  do verdict(clerk, murderer)
  expect ending "unproved"

test "a liar need not be a murderer"
  while now is not inquiry
    advance 1
  do verdict(clerk, sneak)
  expect ending "wrong"

test "left to chance, it comes to one accusation"
  runs 10
  advance 80
  expect times(verdict) is 1 & times(talk) <= interviews

test "the murderer does not give the game away by denying it unasked"
  runs 5
  while now is not inquiry
    advance 1
  repeat 30
    murderer gossips with clerk
  expect !(clerk believes !(murderer did strike)) & !(clerk believes murderer did strike)

test "a reason and the means are not proof without the last walk"
  while now is not inquiry
    advance 1
  clerk knows murderer.grudge
  clerk knows spent(murderer, soup)
  clerk knows spent(murderer, fish)
  do verdict(clerk, murderer)
  expect ending "unproved"
  expect said "gives of the walk after the bird"
  expect not said "was never in"

test "she can look at the body, but cannot press or accuse anyone from there"
  while now is not inquiry
    advance 1
  do question_everyone
  clerk does go(passage)
  clerk does go(victim.at)
  expect said "under a tablecloth"
  do press(clerk, sneak)
  else
    do verdict(clerk, sneak)
  expect !pressed(sneak) & clerk.at is dining_room
