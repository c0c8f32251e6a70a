// What is seen, missed and remembered.

scale level: low, medium, high
connector strength(character): 0..100 as level = 50
fact lit(thing)
fact wears(character, thing)
fact asleep(character)
connector lore(character): 0..100 = 0
kind monster is thing
seen at, lit, wears, strength
known at(m: monster) to c: character if c.lore > 50
replace define active(c: character): !asleep(c)

place hall
  exits kitchen, cellar
place kitchen
  exits cellar
place cellar
thing chest
  at = hall
thing marble
  at = chest
thing basket
  at = hall
thing coin
  at = bob
thing lamp
  at = kitchen
monster rat
  at = cellar

character ann
  at = hall
character bob
  at = hall
character cy
  at = hall
  remembers 3
character eve
  at = kitchen

action take(t: thing): t.place is self.place > t.at = self
action put(t: thing, box: thing): t.place is self.place > t.at = box
action light(t: thing): t.at is self.at > lit(t)

test "everyone looks around after set-up"
  expect ann believes bob.at is hall & ann believes marble.at is chest
  expect certainty(ann, bob.at is hall) is 1 & source(ann, bob.at is hall) is ann
  expect !(ann knows eve.at) & !(ann knows lit(lamp))
  expect !(ann believes lit(lamp)) & !(ann believes !lit(lamp)) & eve believes !lit(lamp)
  expect source(ann, eve.at is kitchen) is none & certainty(ann, eve.at is kitchen) is 0

test "what another carries is not in sight"
  expect bob believes coin.at is bob & !(ann knows coin.at)
  bob does put(coin, basket)
  expect ann believes coin.at is basket
  cy does take(coin)
  advance 2
  expect ann believes coin.at is cy

test "whereabouts are learnt on sight and outlive the truth"
  advance 1
  ann does go(kitchen)
  bob does go(cellar)
  advance 1
  expect ann believes eve.at is kitchen & ann believes bob.at is hall
  expect cy believes bob.at is cellar & cy believes ann.at is kitchen
  expect ann believes bob.at is hall on 1 & !(ann knows bob.at on 2)
  expect ann believes bob.at is not kitchen & ann believes bob.at is not kitchen on 2

test "an absence is noticed, and says nothing of where"
  bob.at = cellar
  expect ann believes bob.at is hall
  advance 1
  expect !(ann knows bob.at) & ann believes bob.at is not hall & !(ann believes bob.at is not cellar)

test "going to look shows a rumour false"
  ann believes bob.at is kitchen
  bob.at = cellar
  advance 1
  expect ann believes bob.at is kitchen
  ann does go(kitchen)
  expect !(ann knows bob.at)

test "sally thinks that the marble is where she left it, and the others know that she does"
  ann does go(kitchen)
  bob does put(marble, basket)
  expect ann believes marble.at is chest & cy believes marble.at is basket
  expect cy believes ann believes marble.at is chest
  expect cy believes bob believes marble.at is basket
  expect cy believes bob believes ann believes cy believes marble.at is chest
  expect ann believes bob believes marble.at is chest
  expect cy believes ann knows marble.at & !(cy believes eve knows marble.at)
  ann does go(hall)
  expect cy believes ann believes marble.at is basket

test "those who saw him leave know that the others did"
  bob does go(cellar)
  expect ann believes cy believes bob.at is cellar

test "other seen state is remembered as it last was"
  wears(bob, coin) & bob.strength = 80
  advance 1
  bob does go(cellar)
  !wears(bob, coin) & bob.strength = 10
  advance 300
  expect ann believes wears(bob, coin) & ann believes !wears(bob, lamp) & bob believes !wears(bob, coin)
  expect ann believes bob.strength is 80 & ann believes bob.strength is high & ann believes bob.strength > 70
  expect !(eve believes bob.strength is not high) & !(eve believes bob.strength < 70)

test "one who is not active sees nothing"
  asleep(ann)
  advance 1
  bob does go(cellar)
  expect ann believes bob.at is hall & !(ann believes bob did go(cellar))
  expect cy believes ann believes bob.at is hall
  !asleep(ann)
  advance 1
  expect !(ann knows bob.at)

test "a fresh doubtful report beats a stale certain one, but not a recent one"
  ann believes eve.at is cellar
  advance 7
  ann believes eve.at is kitchen sure 0.5
  expect ann believes eve.at is cellar & certainty(ann, eve.at is kitchen) is 0.5
  advance 1
  ann believes eve.at is kitchen sure 0.5
  advance 5
  expect ann believes eve.at is kitchen

test "what is known needs no sight, for as long as the condition holds"
  expect !(ann knows rat.at)
  ann.lore = 60
  rat.at = kitchen
  expect ann believes rat.at is kitchen & bob believes ann knows rat.at & !(ann knows lamp.at)
  ann.lore = 0
  expect !(ann knows rat.at)

test "forgetting lasts until the next sight"
  ann does go(kitchen)
  ann forgets marble.at
  advance 2
  expect !(ann knows marble.at)
  ann does go(hall)
  expect ann knows marble.at

test "the past is remembered for so many turns, and the present for good"
  advance 1
  cy does go(cellar)
  advance 3
  expect cy believes bob.at is hall on 1
  advance 1
  expect !(cy knows bob.at on 1) & ann believes bob.at is hall on 1
  advance 400
  expect cy believes marble.at is chest & !(ann knows bob.at on 1)

test "a removed thing is missed, and a spawned one seen"
  remove basket
  spawn t: thing at hall
  advance 1
  expect !(ann knows basket.at) & ann believes t.at is hall
