connector n: number
character ann "Ann"
  pronouns she
character bob "Bob"
  pronouns he
thing owl "owl"

// --- a value that begins a sentence gets a capital
thing egg "élan"
plot main
  "{owl} and {owl}. {owl}! {owl}? \"{owl}\", {owl}... {owl}"
  "{egg}, {cap(egg)}, {a(owl)}. {a(owl)}."
  "lower stays."
//> 1 "Owl and owl. Owl! Owl? \"Owl\", owl... owl"
//> 1 "Élan, Élan, an owl. An owl."
//> 1 "lower stays."

// --- one of several, and one of two
test "each is trimmed"
  repeat 30
    "<{~ a | b {owl} |}>"
  expect said "<a>"
  expect said "<b owl>"
  expect said "<>"
  "<{? n is 0 | n is 1 : at 5:00 | no}> <{? n > 0 : yes | no \| never}> <{? n > 0 : yes}>"
  expect said "<at 5:00> <no | never> <>"

// --- a or an, by sound
plot main
  "See {a("hour")}, {a("unicorn")}, {a("horse")}, {a("elf")}, {a(8)} and {a("one-eyed cat")}."
//> 1 "See an hour, a unicorn, a horse, an elf, an 8 and a one-eyed cat."

// --- plurals
define wolves(n: number): "{n} {plural(n, "wolf", "wolves")}"
plot main
  "{wolves(0)}, {wolves(1)}, {wolves(2)}, {wolves(1.5)}"
//> 1 "0 wolves, 1 wolf, 2 wolves, 1.5 wolves"

// --- lists
plot main
  "<{list(p: place)}> <{list(t: thing)}> <{list(c: character)}> <{list(e: entity where e is not place)}>"
//> 1 "<> <owl> <Ann and Bob> <Ann, Bob, and owl>"

// --- aliases
place farm "the farm"
  also "the homestead"
  also "the ruin" if n > 0
test "any of its names"
  repeat 20
    "At {alias(farm)}."
  expect said "At the farm."
  expect said "At the homestead."
  expect not said "ruin"

// --- pronouns
character cy
plot main
  for e: entity
    "{they(e)}/{them(e)}/{their(e)}"
//> 1 "She/her/her"
//> 1 "He/him/his"
//> 1 "They/them/their"
//> 1 "It/it/its"

// --- again is a pronoun for the last one named in this scene
scene one
  "{ann} waves. Greet {again(ann)}."
  "Then {again(bob)}, then {again(ann)}."
scene two
  "Find {again(ann)}."
on start
  do one
  do two
//> 0 scene one
//> 0 "Ann waves. Greet her."
//> 0 "Then Bob, then Ann."
//> 0 scene two
//> 0 "Find Ann."

// --- speaker and listener
grammar both
  "{speaker} to {listener}"
scene talk
  cast a: character
  cast b: character
  a "{both}"
  b "{both}"
  "So {both}"
plot main
  do talk(ann, bob)
//> 1 scene talk a=ann b=bob
//> 1 Ann "Ann to Bob"
//> 1 Bob "Bob to Ann"
//> 1 "So none to none"

// --- only the open alternatives of the highest priority count
grammar g
  "low" weight 100
  "high" priority 1 if n > 0
  "shut" priority 2 if false
grammar specific best
  "plain" weight 100
  "guarded" if n > 0
test "and with best, those with an if"
  "1 {g} {specific}"
  n = 1
  "2 {g} {g} {specific} {specific}"
  expect said "1 low plain"
  expect said "2 high high guarded guarded"

// --- in order and cycle
grammar steps in order
  "a"
  "shut" if false
  "b"
grammar wheel cycle
  "x"
  "y"
plot main
  "<{steps}{steps}{steps}> <{wheel}{wheel}{wheel}>"
//> 1 "<abb> <xyx>"

// --- never the same twice running
grammar even
  "a"
  "b"
grammar uneven
  "x" weight 50
  "y"
test "where there is a choice"
  repeat 20
    "<{even}{even}{even}> <{uneven}{uneven}>"
  expect not said "aa"
  expect not said "bb"
  expect not said "xx"

// --- alternatives are drawn by weight
grammar g
  "rare" weight 0.000001
  "a"
  "b"
test "a slight one is passed over"
  repeat 50
    "<{g}>"
  expect not said "rare"

// --- the nearest to the voice wins, or a near second instead of a repeat
extend character ann
  voice <warm=1, other=9>
grammar close
  "near" <warm=0.6>
  "second" <warm=0.5>
  "far" <warm=-1>
grammar apart
  "near" <warm=0.6>
  "second" <warm=0.49>
plot main
  ann "<{close} {close} {close}> <{apart} {apart}>"
  ann "<{close}>" <warm=-1>
//> 1 Ann "<near second near> <near near>"
//> 1 Ann "<far>"

// --- the voice changes towards a listener who is liked or disliked
extend character ann
  voice <warm=0, loud=1>
  voice liked <warm=1>
  voice disliked <warm=-1>
grammar hi
  "dear" <warm=1, loud=1>
  "you" <loud=1>
  "worm" <warm=-1, loud=1>
  "psst" <warm=1>
scene meet
  cast a: character
  cast b: character
  a "{attitude(a, b)} {hi}"
test "only in the axes given"
  do meet(ann, bob)
  attitude(ann, bob) = 1
  do meet(ann, bob)
  attitude(ann, bob) = -1
  do meet(ann, bob)
  expect said "0 you"
  expect said "1 dear"
  expect said "-1 worm"

// --- the tags of the alternatives go out with the line, in order
grammar hello
  "morning, {who}" #clip=morning.ogg
grammar who
  "friend" #clip=friend.ogg
plot main
  ann "{hello}, {who}." #own
//> 1 Ann "Morning, friend, friend." #own #clip=morning.ogg #clip=friend.ogg #clip=friend.ogg

// --- a grammar takes parameters, and may use itself
grammar countdown(from: number, last: text) best
  "{from} {countdown(from - 1, last)}" if from > 0
  "{last}"
plot main
  "{countdown(3, "go, {ann}")}"
//> 1 "3 2 1 go, Ann"
