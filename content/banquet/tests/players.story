// A guest with a player. `lent` stands in for the mod that would say so.

fact lent(guest)
extend kind guest
  player if lent(self)

test "a player is drawn as neither murderer nor victim"
  runs 20
  lent(tuke) & lent(sele)
  do draw_parts
  expect murderer not in [tuke, sele] & victim not in [tuke, sele]

test "a player who takes over the murderer is offered the weapon and the deed"
  runs 10
  lent(murderer)
  advance 16
  expect now is inquiry & times(temptation, murderer) is 1 & times(opportunity, murderer) is 1
  expect dead(victim) & had_means(murderer) & spent(murderer, bird) is victim.at

test "players cannot wander in on the deed, or out of their own alibis"
  runs 10
  for g: guest where g is not murderer
    lent(g)
  repeat 16
    if now is not inquiry
      advance 1
  expect now is inquiry
  expect !any(g: guest where innocent(g) & spent(g, bird) is victim.at)

test "a guest's talk uses up none of Miss Garland's interviews"
  while now is not inquiry
    advance 1
  pick g: guest where innocent(g)
  lent(g)
  choose "That will be all"
  g does talk(murderer)
  expect times(interview) is 0
