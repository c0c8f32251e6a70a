// Each kind of job, done through the player's own menus, and the chains between them.

test "nobody sends her after what they have not heard of"
  do clear_country
  spawn w: wolf at burn
    notoriety = 20
  goro briefs you on kill
  expect not goro said "flock"
  choose "Say that you will"
  ayen briefs you on kill
  expect pursues(you, kill(w)) & you believes w.at is burn

test "scouting finds a threat, and leads to killing it"
  do clear_country
  spawn w: wolf at burn
    notoriety = 0
  choose "Say that you will"
  kolb briefs you on scout(burn)
  choose "Walk on"
  choose "The Burn"
  advance 1
  choose "Look over"
  advance 1
  choose "Walk on"
  choose "The Tank"
  choose "Say that you will"
  advance 1
  expect achieved(you, scout(burn)) & kolb believes w.at is burn
  expect pursues(you, kill(w))
  choose "Walk on"
  choose "The Burn"
  advance 1
  choose "Go after"
  choose "Spend a cartridge"
  advance 1
  choose "Walk on"
  choose "The Tank"
  advance 1
  expect achieved(you, kill(w)) & !exists(w)
  expect likes(yusk, you) & pia believes you did finish(w)

test "defending a camp pleases all who live there, and leads to a hunt"
  do clear_country
  spawn w: wolf at burn
    notoriety = 80
  choose "Walk on"
  choose "The Folds"
  advance 1
  choose "Say that you will"
  saule briefs you on defend
  choose "Sit up"
  choose "Say that you will"
  advance 1
  expect achieved(you, defend(w)) & pursues(you, kill(w))
  expect !any(c: settler where c.at is folds & attitude(c, you) < 0.05)

test "gathering"
  do clear_country
  spawn hips: rosehips at burn
    notoriety = 60
  has_sent(luce)
  choose "Say that you will"
  luce briefs you on gather
  choose "Walk on"
  choose "The Burn"
  advance 1
  choose "Take"
  advance 1
  wounds = 2
  choose "Walk on"
  choose "The Convent"
  advance 1
  expect achieved(you, gather(hips)) & !exists(hips) & wounds is 0

test "a parcel is delivered, and whoever gets it has the next job"
  do clear_country
  choose "Say that you will"
  petra briefs you on transport(dagny)
  expect any(p: parcel where p.at is you)
  choose "Walk on"
  choose "Railhead"
  choose "Say that you will"
  advance 1
  expect achieved(you, transport(dagny)) & petra.errand is none
  expect dagny.errand is not none

test "a warning passes on a belief"
  do clear_country
  spawn t: thief at cut
    notoriety = 15
  choose "Say that you will"
  odile briefs you on warn(luce, t)
  choose "Walk on"
  choose "The Convent"
  advance 1
  expect !(luce knows t.at)
  choose "Warn"
  advance 1
  expect achieved(you, warn) & source(luce, t.at is cut) is you

test "an apology mends a tie"
  do clear_country
  choose "Say that you will"
  kolb briefs you on make_peace
  choose "Walk on"
  choose "The Convent"
  advance 1
  choose "the message"
  choose "word for word"
  advance 1
  expect achieved(you, make_peace(ansgar)) & friendship(ansgar, kolb) is 0.7

test "a job left undone fails, and is held against her"
  do clear_country
  choose "Say that you will"
  kolb briefs you on scout(lake)
  repeat 9
    choose "Rest"
  advance 9
  expect failed(you, scout) & jobs is 0
  expect dislikes(kolb, you) & attitude(yusk, you) < -0.1

test "only a proven carrier is asked about the wire, and it gives her the last word"
  do clear_country
  repeat 14
    choose "Rest"
  advance 14
  petra briefs you on walk_the_wire
  expect not said "The wire has been dead"
  served(dagny)
  choose "Say that you will"
  petra briefs you on transport(dagny)
  choose "Walk on"
  choose "Railhead"
  advance 1
  choose "Say that you will"
  tomo briefs you
  choose "Walk on"
  choose "The Trestle"
  advance 1
  choose "Follow the wire"
  advance 1
  choose "there is no train"
  do meeting
  expect said "After a time he sat down"

test "the wire is followed once, and whoever sent her wants to hear"
  do clear_country
  choose "Say that you will"
  petra briefs you on transport(dagny)
  served(dagny)
  choose "Walk on"
  choose "Railhead"
  repeat 13
    choose "Rest"
  advance 14
  choose "Say that you will"
  tomo briefs you on walk_the_wire
  you.at = trestle
  you does follow_wire
  you does follow_wire
  else
    choose "Walk on"
    choose "Railhead, for Tomo"
    choose "There is no train"
    advance 1
  expect achieved(you, walk_the_wire) & tomo believes relief is cancelled

// She has walked the wire for Petra.
ticket back_from_the_wire
  do clear_country
  you knows relief
  petra.errand = petra

test "asked about the train, she may tell the truth"
  do back_from_the_wire
  choose "There is no train"
  do answer_for_the_wire(petra, you)
  expect petra believes relief is cancelled & likes(petra, you) & jobs is 0

test "or plead ignorance, and earn nothing"
  do back_from_the_wire
  choose "I don't know"
  do answer_for_the_wire(petra, you)
  expect petra believes relief is coming & attitude(petra, you) is 0 & jobs is 0

test "or refuse, which is no lie, whatever was said of the train before"
  petra tells you relief is coming
  you tells petra relief is coming
  do back_from_the_wire
  choose "keep that to myself"
  do answer_for_the_wire(petra, you)
  expect !deceived(petra) & attitude(petra, you) is 0

test "or lie, and be held to it at the meeting"
  do back_from_the_wire
  choose "Lie"
  choose "The train is coming"
  do answer_for_the_wire(petra, you)
  expect likes(petra, you)
  choose "there is no train"
  do meeting
  expect !likes(petra, you)

test "a scout who has killed what she found does not report only weather"
  do clear_country
  spawn w: wolf at burn
    notoriety = 0
  choose "Say that you will"
  kolb briefs you on scout(burn)
  you.at = burn
  you does survey(burn)
  you does finish(w)
  choose "Walk on"
  choose "The Tank"
  advance 1
  expect achieved(you, scout(burn))
  expect not said "but weather"

test "a warning that has been overtaken is not taken for news"
  do clear_country
  spawn t: thief at cut
    notoriety = 15
  choose "Say that you will"
  odile briefs you on warn(renn, t)
  t.notoriety = 90
  choose "Walk on"
  choose "The Convent"
  advance 1
  expect achieved(you, warn)
  expect not said "First I've heard"

test "an apology is given in the name of the one who sent it"
  runs 8
  do clear_country
  choose "Say that you will"
  luce.errand = ansgar
  kolb briefs you on make_peace
  you.at = convent
  choose "word for word"
  you does plead(ansgar)
  expect friendship(ansgar, kolb) is 0.7

test "a botched apology earns nothing"
  runs 8
  do clear_country
  choose "Say that you will"
  kolb briefs you on make_peace
  you.at = convent
  choose "the message"
  choose "Improve it"
  advance 1
  expect jobs is 0
  expect !at_odds(kolb, ansgar) | (!served(kolb) & cartridges is 1)

test "nobody offers a job that cannot be done before the meeting"
  do clear_country
  repeat 34
    choose "Rest"
  advance 34
  kolb briefs you on scout
  expect not kolb said "Go, look, come back"

test "she is never made to fight"
  do clear_country
  spawn b: bear at burn
  you.at = burn & wounds = 2 & cartridges = 0 & studied(b)
  choose "Think better"
  do face(you, b)
  expect wounds is 2 & exists(b)

test "nobody speaks for her who will not vote for her"
  do meeting
  expect said "We asked who would speak for you"
