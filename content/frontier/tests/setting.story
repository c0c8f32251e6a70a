// What the other tests share, and the people, the country and the season.

always "nobody has more than three jobs out with the stranger": jobs <= 3
always "a wild place holds one threat at most": !any(p: wild where count(t: threat where t.at is p) > 1)

// Empties the country and keeps it empty, so that a test has only what it puts there.
ticket clear_country
  for s: sighting
    remove s
  for p: wild
    p.threat_due = 99 & p.windfall_due = 99

test "twenty-eight settlers of seven types, seven to a camp"
  expect count(c: settler) is 28
  expect count(c: clerk) is 3 & count(c: soldier) is 4 & count(c: platelayer) is 6 & count(c: herder) is 5
  expect count(c: trapper) is 3 & count(c: nun) is 3 & count(c: child) is 4
  for p: camp
    expect count(c: settler where c.at is p) is 7

test "a killed threat is replaced, but not at once"
  runs 5
  do clear_country
  spawn old: wolf at burn
  you.at = burn
  you does finish(old)
  remove you
  advance 4
  expect !any(t: threat)
  advance 4
  expect any(t: threat where t.at is burn)

test "a windfall that is taken is replaced"
  runs 5
  do clear_country
  spawn old: salt at lake
  you.at = lake
  you does pick_up(old)
  remove you
  advance 3
  expect !any(w: windfall where w.at is lake)
  advance 4
  expect any(w: salt where w.at is lake)

test "the player chooses the day's work"
  choose "Walk on"
  choose "The Folds"
  advance 1
  expect you.at is folds
  expect said "three felt houses"

test "a third wound is the end"
  runs 5
  do clear_country
  spawn b: bear at burn
  you.at = burn & wounds = 2
  while exists(b) & wounds < 3
    choose "iron bar"
    do face(you, b)
  if exists(b)
    expect ending "cairn"
  else
    expect not ending "cairn"

test "one who only rests is sent over the pass"
  repeat last_day
    choose "Rest"
  advance 37
  expect ending "the pass"

test "fifteen spikes keep her"
  for c: settler where c.at in [tank, folds] | c is dagny
    attitude(c, you) = 0.3
  do meeting
  expect ending "wintered"

test "with fourteen, it takes one who will share"
  for c: settler where c.at in [tank, folds]
    attitude(c, you) = 0.3
  attitude(kesh, you) = 0.9
  do meeting
  expect ending "half a ration"

test "every season comes to a vote or a cairn, and work gets done"
  runs 10
  advance 37
  expect times(meeting) is 1 | wounds is 3
  expect count(c: settler where served(c)) >= 2
