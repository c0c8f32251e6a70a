// A detective who has only what Miss Garland is told. Nothing in `question_everyone` or `fits`
// reads the truth, except for who is dead and what with, which the whole house knows.

ticket question_everyone
  for g: guest where !dead(g)
    for h: course
      clerk asks g spent(g, h) is ?
    clerk asks g g.alibi is ?
    // Grudges are the most newsworthy thing that anyone knows, and there are three.
    repeat 3
      g gossips with clerk

define vouched_for(g: guest): any(other: guest where
  clerk believes g.alibi is other & clerk believes other.alibi is g)
define fits(g: guest): !dead(g) & heard_reason(g) & heard_means(g) & !vouched_for(g)

test "the testimony always points to one guest, who is the murderer"
  runs 100
  while now is not inquiry
    advance 1
  do question_everyone
  expect count(g: guest where fits(g)) is 1
  pick named: guest where fits(named)
  do verdict(clerk, named)
  expect ending "proved"

test "the murderer lies, and some honest story shows it"
  runs 10
  while now is not inquiry
    advance 1
  do question_everyone
  expect spent(murderer, bird) is victim.at
  expect placed(murderer, bird, murderer.cover) & murderer.cover is not victim.at
  expect any(g: guest where innocent(g) & !lying(g) & gainsays(g, murderer))

test "pressed, the sneak tells the truth and the murderer does not"
  runs 10
  while now is not inquiry
    advance 1
  do question_everyone
  expect !placed(sneak, bird, spent(sneak, bird))
  do press(clerk, sneak)
  expect placed(sneak, bird, spent(sneak, bird))
  do press(clerk, murderer)
  expect mood(murderer) is angry
  clerk asks murderer spent(murderer, bird) is ?
  expect placed(murderer, bird, murderer.cover)
