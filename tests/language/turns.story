connector n, trail: number
character ann "Ann"

// --- plots run by order of name, then characters, then rules
extend character ann
  wants speak
goal speak
  until turn > 1
  "Character."
rule first: turn is 1
  "Rule."
plot b
  "Plot b."
plot a
  "Plot a."
//> 1 "Plot a."
//> 1 "Plot b."
//> 1 "Character."
//> 1 "Rule."

// --- characters are shuffled afresh each turn
character bob
connector first(character): number
goal race
  if trail < turn
    trail = turn & self.first += 1
test "each is sometimes first"
  ann wants race & bob wants race
  advance 100
  expect ann.first in 30..70 & bob.first in 30..70

// --- a plot with parameters runs once for each binding
character bob "Bob"
scale side: left, right
plot life(c: character, s: side)
  when c is ann | s is left
  "{c} {s}"
//> 1 "Ann left"
//> 1 "Ann right"
//> 1 "Bob left"
//> 2 end

// --- a scene or an action uses up the turn, and a ticket does not
scene walk
action hop
ticket errand
  "Out."
  do walk
  "Next."
  ann does hop
plot main
  do errand
  do walk
  end "home"
//> 1 "Out."
//> 1 scene walk
//> 2 "Next."
//> 2 ann does hop()
//> 3 scene walk
//> 3 end "home"

// --- inside a scene nothing uses up the turn
scene inner
action hop
scene outer
  do inner
  ann does hop
  "All in one."
plot main
  do outer
//> 1 scene outer
//> 1 scene inner
//> 1 ann does hop()
//> 1 "All in one."
//> 2 end

// --- an end after a loop's last pass happens at once
scene walk
plot main
  repeat 2
    do walk
  end
//> 1 scene walk
//> 2 scene walk
//> 2 end

// --- a step that cannot connect holds its ticket
scene party
  when n > 0
  offers fun
plot a
  do party
  n = 0
  find fun
  "After."
plot b
  wait 2
  n = 1
  wait 3
  n = 1
//> 4 scene party
//> 7 scene party
//> 8 "After."
//> 9 end

// --- inside a scene, action or rule a find that cannot connect is skipped
scene look
  find nothing
  "Scene."
action peek
  find nothing
  "Action."
rule glance: true
  find nothing
  "Rule."
plot main
  do look
  ann does peek
//> 1 scene look
//> 1 "Scene."
//> 1 "Rule."
//> 2 ann does peek()
//> 2 "Action."

// --- the story ends after a turn in which nothing happened and nothing waits on time
plot main
  wait until n > 0
  "Never."
//> 1 end

// --- a cooldown waits on time
scene toll
  cooldown 3
plot main
  repeat 2
    do toll
//> 1 scene toll
//> 4 scene toll
//> 5 end

// --- a rule about the turn waits on time
rule alarm: turn is 4
  "Ring."
//> 4 "Ring."
//> 5 end

// --- a periodic rule waits on time while its condition holds
rule tick every 3: n < 2 > n += 1
  "Tick."
//> 3 "Tick."
//> 6 "Tick."
//> 7 end

// --- a goal whose ticket ends in a wait starts over, and the story goes on
extend character ann
  wants toil
goal toil
  until n is 2
  n += 1
  "Work."
  wait 2
//> 1 "Work."
//> 4 "Work."
//> 5 end

// --- a goal whose ticket ends in steps that do nothing starts over, and the story goes on
extend character ann
  wants toil
scene work
goal toil
  until times(work) is 2
  do work
  if n > 0
    "Never."
//> 1 scene work
//> 3 scene work
//> 4 end

// --- a goal whose ticket ends in a menu that changes nothing starts over, and the story goes on
extend character ann
  wants toil
scene work
goal toil
  until times(work) is 2
  do work
  * "Sigh"
//> 1 scene work
//> 2 menu: Sigh
//> > Sigh
//> 3 scene work
//> 4 end

// --- in a test nothing moves until advance, which runs whole turns, idle or not
plot main
  n = 1
  wait 5
  end "late"
test "turns"
  expect n is 0 & turn is 0
  advance 3
  expect n is 1 & turn is 3
  expect not ending "late"
  advance 10
  expect turn is 6
  expect ending "late"
  n = 2
  advance 1
  expect turn is 6 & n is 2
