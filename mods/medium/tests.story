ticket recast(guilty: guest, doomed: guest)
  murderer drops arm & murderer drops kill
  for g: guest
    for other: guest
      other forgets g.grudge
    g.grudge = none
  murderer = guilty & victim = doomed
  murderer wants arm & murderer wants kill(victim)
  do bear_grudge(murderer)

test "with seven at table the testimony still points to the murderer alone"
  runs 30
  while now is not inquiry
    advance 1
  do question_everyone
  expect count(g: guest where fits(g)) is 1 & fits(murderer)

test "Madame Oriel can do it, and lies in her own voice"
  runs 5
  do recast(oriel, tuke)
  while now is not inquiry
    advance 1
  do question_everyone
  expect times(strike, oriel) is 1 & placed(oriel, bird, oriel.cover)
  do verdict(clerk, oriel)
  expect oriel said "I only take messages"
  expect ending "proved"

test "Madame Oriel can be done"
  do recast(tuke, oriel)
  while now is not inquiry
    advance 1
  expect dead(oriel)
  expect said "she has nothing to add"
