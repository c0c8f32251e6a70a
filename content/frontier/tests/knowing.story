// Knowledge against notoriety, concerns, wording and the secret of the train.

test "a little-known wolf is known only to those who hear much"
  do clear_country
  spawn w: wolf at burn
    notoriety = 20
  expect ayen believes w.at is burn
  expect !(goro knows w.at)
  w.notoriety = 70
  expect goro believes w.at is burn

test "each type knows of its own concerns"
  do clear_country
  spawn w: wolf at burn
    notoriety = 100
  spawn t: thief at cut
    notoriety = 100
  expect ayen knows w.at & !(ayen knows t.at)
  expect odile knows t.at & !(odile knows w.at)
  expect dagny knows t.at & !(dagny knows w.at)
  expect pia knows t.at & pia knows w.at

test "one who knows much is exact, and one who knows little is vague"
  do clear_country
  spawn w: wolf at burn
    name = "the test wolf" & notoriety = 90
  you asks ayen w.at is ?
  you asks goro w.at is ?
  expect ayen said "the test wolf, in the Burn"
  expect goro said "something with teeth, up where the trees were"
  expect not goro said "test wolf"

test "seven types put one fact in seven ways"
  do clear_country
  spawn w: wolf at burn
  for c: settler where c in [bask, yusk, lio, goro, eskil, brede, nils]
    c tells you w.at is burn
  expect bask said "livestock of some description"
  expect yusk said "a hostile quadruped"
  expect lio said "some big brute"
  expect goro said "something with teeth"
  expect eskil said "Something heavy"
  expect brede said "one of His larger creatures"
  expect nils said "the thing that eats people"

test "the stranger can ask what is out there"
  do clear_country
  spawn w: wolf at burn
    notoriety = 50
  you.at = folds
  choose "Talk to somebody"
  choose "Old Ayen"
  choose "Ask"
  choose "What is out at"
  choose "The Burn"
  choose "I'll get on"
  advance 1
  expect source(you, w.at is burn) is ayen

test "gossip takes news to those whom it does not concern"
  do clear_country
  spawn w: wolf at burn
    notoriety = 90
  pia gossips with odile
  expect odile believes w.at is burn
  expect source(odile, w.at is burn) is pia

test "the Agent lies about the train, and Odile tells only a friend"
  you asks ferrant relief is ?
  you asks odile relief is ?
  expect you believes relief is coming
  expect odile said "not for release"
  attitude(odile, you) = 0.9
  you asks odile relief is ?
  expect you believes relief is cancelled
