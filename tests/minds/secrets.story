// Hidden state, deeds, beliefs about beliefs, and the limits of memory.

connector keeper(thing): character
connector code: number = 7
fact poisoned(thing)
fact alarmed(character)
hidden keeper, poisoned, code
kind spy is character
  knows self.contact
connector contact(spy): character
hidden contact

place hall
  exits yard
place yard
thing key
  keeper = zed
thing cup

character ann
  at = hall
  knows key.keeper
  believes bob believes key.keeper is cy
character bob
  at = hall
character cy
  at = yard
  remembers 2
character dot
  at = yard
character zed
  code = 9

action poison(t: thing): > poisoned(t)
action rinse(t: thing): > !poisoned(t)
action flee(p: place): > self.at = p & code = 3
action wave
goal rest(p: place)
  until self.at is p

scene whisper
  cast a: character
  cast b: character
  key.keeper = b

rule fright(c: character): c believes poisoned(cup) > alarmed(c)

test "belief lines apply after every state line"
  expect ann believes key.keeper is zed & !(bob knows key.keeper)
  expect ann believes bob believes key.keeper is cy & ann believes bob knows key.keeper

test "knowing that he knows, thinking that he does not, and having no idea are three things"
  cy believes bob knows key.keeper & cy believes !(ann knows key.keeper)
  expect cy believes bob knows key.keeper & !(cy believes bob believes key.keeper is zed)
  expect cy believes !(ann knows key.keeper)
  expect !(cy believes dot knows key.keeper) & !(cy believes !(dot knows key.keeper))
  ann believes !(bob knows key.keeper)
  expect !(ann believes bob believes key.keeper is cy)

test "of hidden rivals the most certain wins, and then the last"
  bob believes key.keeper is ann sure 0.9
  advance 50
  bob believes key.keeper is cy sure 0.6
  expect bob believes key.keeper is ann & bob believes key.keeper is not cy
  bob believes key.keeper is dot sure 0.9
  expect bob believes key.keeper is dot
  bob believes key.keeper is not dot
  expect bob believes key.keeper is ann

test "an action is witnessed by those in its place, who know that the others did"
  advance 2
  ann does poison(cup)
  expect bob believes poisoned(cup) & !(cy knows poisoned(cup))
  expect bob believes ann did poison(cup) & bob believes ann did poison & bob believes ann did poison(cup) on 2
  expect !(bob believes ann did poison(key)) & !(bob believes ann did poison(cup) on 1) & !(cy believes ann did poison)
  expect bob believes ann believes bob believes poisoned(cup)
  expect ann believes bob believes ann did poison(cup) & !(ann believes cy believes ann did poison(cup))
  expect bob believes poisoned(cup) on 2
  expect bob believes !(bob did poison(cup)) & !(bob believes !(cy did poison(cup)))

test "one who has left keeps the old belief, and is thought to"
  ann does poison(cup)
  bob does go(yard)
  ann does rinse(cup)
  expect bob believes poisoned(cup) & ann believes !poisoned(cup) & ann believes bob believes poisoned(cup)

test "an action that moves its actor is witnessed at both ends"
  ann does flee(yard)
  expect bob believes code is 3 & cy believes code is 3 & !(zed knows code)
  expect bob believes ann did flee(yard) & dot believes ann did flee(yard)

test "a scene's effects are witnessed by its cast alone"
  do whisper(bob, cy)
  expect bob believes key.keeper is cy & cy believes bob believes key.keeper is cy
  expect ann believes key.keeper is zed & !(dot knows key.keeper)

test "a change outside any action or scene is witnessed by nobody"
  poisoned(cup)
  advance 1
  expect !any(c: character where c knows poisoned(cup))

test "a rule hears of a new belief"
  advance 2
  cy believes poisoned(cup)
  advance 1
  expect alarmed(cy) & !alarmed(dot)

test "forgetting takes even a first belief, and a deed"
  ann forgets key.keeper
  ann does wave
  bob forgets ann did wave
  expect !(ann knows key.keeper) & !(bob believes ann did wave)
  ann knows key.keeper
  expect ann believes key.keeper is zed

test "only so many beliefs about the past are kept"
  cy believes code is 1 on 1 & cy believes code is 2 on 2 & cy believes key.keeper is ann
  cy believes code is 3 on 3
  expect !(cy knows code on 1) & cy believes code is 2 on 2 & cy believes code is 3 on 3
  dot does poison(cup)
  dot does wave
  expect cy believes dot did poison(cup)
  dot does wave
  expect !(cy believes dot did poison(cup)) & dot believes dot did poison(cup)
  expect cy believes key.keeper is ann & cy believes poisoned(cup)

test "a deed outlasts any number of quiet turns"
  ann does poison(cup)
  bob does go(yard)
  advance 600
  expect bob believes ann did poison(cup) on 0

test "a belief that still decides something outlasts any number of later ones"
  bob believes key.keeper is dot
  let n = 0
  repeat 400
    n += 1
    bob believes code is n
  advance 20
  expect bob believes key.keeper is dot & bob believes code is 400

test "aims are one's own until they are given away"
  zed wants rest(yard)
  expect zed believes zed wants rest(yard) & zed believes zed wants rest & zed believes !(zed wants rest(hall))
  expect !(ann believes zed wants rest)
  ann believes zed wants rest(hall) & ann believes zed intends poison(key)
  expect ann believes zed wants rest & ann believes zed intends poison(key) & !(ann believes zed wants rest(yard))

test "a spawned character has its kind's beliefs, after its own state"
  spawn s: spy at hall
    believes key.keeper is bob
    contact = ann
  expect s believes s.contact is ann & s believes key.keeper is bob
