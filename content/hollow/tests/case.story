// The case is fair, and the story ends.

always "the notebook never rules out the culprit": could_be(culprit)

always "nobody but the culprit was on the stair": (
  !any(c: suspect where c.was is stair & c is not culprit))

// Settles the draw, for the tests that need to know.
ticket guilty(c: suspect)
  culprit.was = culprit.haunt
  culprit = c & c.was = stair

// It goes through the player's own menus, and `proved` reads nothing but the notebook.
test "two neighbours' depositions solve the case, whoever did it"
  runs 40
  expect !any(c: suspect where proved(c))
  choose "Call on Zelinda"
  choose "Leave"
  choose "Give the sun to Bruna"
  choose "Call on Bruna"
  choose "Ask about the night"
  choose "Leave"
  choose "Follow Zelinda"
  choose "Write it all down"
  advance 3
  pick answer: suspect where proved(answer)
  expect answer is culprit
  advance 5
  if answer is bruna
    choose "Name Bruna"
  elif answer is fermo
    choose "Name Don Fermo"
  elif answer is prandi
    choose "Name Mayor Prandi"
  else
    choose "Name Zelinda"
  advance 1
  expect ending "solved"

test "one accusation leaves two who could have done it"
  runs 8
  pick w: suspect where w.overlooks is culprit
  cornered(w)
  do deposition(w, ilde)
  expect count(c: suspect where could_be(c)) is 2 & could_be(w)

test "a lucky guess is not proof"
  do guilty(bruna)
  choose "Name Bruna"
  do naming(ilde)
  expect ending "not proven"

test "the wrong one goes over the pass"
  do guilty(bruna)
  choose "Name Zelinda"
  do naming(ilde)
  expect ending "the wrong lantern"
  expect said "Bruna came to say goodbye"

test "left to chance, it ends on the third night"
  runs 30
  advance 8
  expect times(naming) is 0
  advance 1
  expect times(naming) is 1

test "alone, Ilde makes every call"
  advance 2
  expect times(call, ilde) is 2 & times(call, nino) is 0

test "a second player makes calls as Nino, and has the last noon"
  runs 5
  two_players
  advance 8
  expect times(call, ilde) is 6 & times(call, nino) is 6
  expect times(give_sun, ilde) is 1 & times(give_sun, nino) is 1
  expect said "she swore him in"

test "Zelinda tells Nino what she will not tell Ilde"
  runs 8
  do deposition(zelinda, ilde)
  expect zelinda.swore is none
  do deposition(zelinda, nino)
  expect zelinda.swore is not none
  expect nino knows bruna.was & !(ilde knows bruna.was)
