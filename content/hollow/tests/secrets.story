// Who lies, who refuses, and what changes their minds.

test "a stranger gets a lie about oneself and nothing about the neighbour"
  runs 8
  for c: suspect
    do deposition(c, ilde)
  for c: suspect
    expect ilde believes was(c) is c.home
    expect c.was is not c.home & c.swore is none

test "a friend gets the truth from the innocent, and a second lie from the culprit"
  runs 12
  for c: suspect
    attitude(c, ilde) = 0.5
    do deposition(c, ilde)
    if c is culprit
      expect c.swore is stair & c.overlooks.was is not stair
      expect ilde believes c believes was(c) is c.haunt
    else
      expect c.swore is c.overlooks.was

test "Zelinda keeps Bruna's secret until she is fond of the asker"
  ilde asks zelinda trouble(bruna) is ?
  expect !(ilde knows bruna.trouble)
  attitude(zelinda, ilde) = 0.5
  ilde asks zelinda trouble(bruna) is ?
  expect ilde believes trouble(bruna) is letters
  expect zelinda said "Bruna cannot read."

test "the suspects do not give each other away in gossip"
  runs 4
  repeat 6
    zelinda gossips with prandi
  expect !(prandi knows bruna.was) & !(prandi knows bruna.trouble)

test "the sun wins one over, and offends the enemy who sees it"
  ilde does give_sun(bruna)
  expect likes(bruna, ilde) & dislikes(prandi, ilde)
  expect attitude(fermo, ilde) is 0

test "an enemy who is not there takes no offence"
  prandi.at = villa
  ilde does give_sun(bruna)
  expect attitude(prandi, ilde) is 0

test "the warrant costs nothing with the others until they hear of it"
  do doors_shut
  ilde.at = forge
  ilde does show_warrant(bruna)
  expect bruna.swore is not none & opinion(bruna, ilde) is afraid
  expect attitude(fermo, ilde) is 0 & !(fermo believes ilde did show_warrant(bruna))
  do evening
  expect source(fermo, ilde did show_warrant(bruna)) is bruna
  expect dislikes(fermo, ilde) & likes(prandi, ilde)

test "told a secret in a talk, the enemy warms to the teller and a neighbour cools"
  ilde knows bruna.trouble
  choose "Talk of other things"
  choose "Tell"
  choose "Orso"
  choose "That will do"
  choose "Leave"
  do call(ilde, prandi)
  expect prandi believes trouble(bruna) is letters & likes(prandi, ilde)
  ilde tells fermo trouble(bruna) is letters
  do tales_told(fermo, ilde)
  expect dislikes(fermo, ilde)

test "an accusation stings as much in a talk as when it is read out"
  runs 4
  pick w: suspect where w.overlooks is culprit
  cornered(w)
  do deposition(w, ilde)
  do tales_told(culprit, ilde)
  expect !cornered(culprit)
  ilde tells culprit w believes was(culprit) is stair
  do tales_told(culprit, ilde)
  expect cornered(culprit) & dislikes(culprit, w)

test "to hear that one is accused is to turn on the accuser, and to talk"
  attitude(fermo, bruna) = 0.3
  do reading_out(fermo, ilde, bruna)
  expect opinion(fermo, bruna) is hostile & mood(fermo) is angry
  expect confides(fermo, ilde)

test "nobody goes back to the old lie after signing, or after being caught"
  runs 8
  dark
  ilde believes bruna intends slip_out(schoolroom)
  choose "Write it all down"
  do follow(ilde, bruna)
  expect bruna.swore is not none & dislikes(bruna, ilde)
  !cornered(bruna)
  for s: sleuth
    s asks bruna was(bruna) is ?
  ilde asks bruna trouble(bruna) is ?
  expect not said "Like I always say"
  expect not said "Home. Asleep."
  expect not said "my prices"
  expect nino believes was(bruna) is schoolroom

test "one who has only heard of a lantern does not claim to have seen it"
  attitude(prandi, nino) = 0.5
  ilde tells prandi was(bruna) is stair
  nino asks prandi was(bruna) is ?
  expect prandi said "Bruna was on the mirror stair"
  expect not said "A lantern was seen"

test "neighbours do not fall out over what they think of a sleuth"
  attitude(prandi, nino) = 0.9 & attitude(fermo, nino) = -0.9
  expect !dislikes(prandi, fermo)

// Ilde has been to the schoolroom, and calls on the Mayor.
ticket asked_about_bruna
  caught(bruna, ilde) & followed(bruna)
  ilde knows bruna.trouble
  do call(ilde, prandi)

test "asked about an enemy's secret, the sleuth may tell it"
  choose "Leave"
  choose "Bruna cannot read"
  do asked_about_bruna
  expect prandi believes trouble(bruna) is letters & likes(prandi, ilde)

test "or plead ignorance"
  choose "Leave"
  choose "I don't know"
  do asked_about_bruna
  expect times(fishing) is 1 & !(prandi knows bruna.trouble) & attitude(prandi, ilde) is 0

test "or lie, which pleases until the byre"
  choose "Leave"
  choose "Lie"
  choose "the grave"
  do asked_about_bruna
  expect likes(prandi, ilde)
  do evening
  expect dislikes(prandi, ilde)
