connector n: number
character ann "Ann"
character bob "Bob"

// --- every receptor needs a match
scene a
  offers drill, focus = running, hard
scene b
  offers drill, focus = maps
test "any value, one value, or one of a set"
  repeat 10
    find drill, hard
    find focus = MAPS
    find drill, focus in [swimming, maps]
    find drill, focus = swimming
    find hard, focus = maps
  expect times(a) is 10 & times(b) is 20
  repeat 20
    find focus
  expect times(a) > 10 & times(b) > 20

// --- values are words by spelling, entities, numbers, locals and state
scale skill: running, maps
connector weak(character): skill = maps
connector today: skill = running
scene by_word
  offers focus = maps
scene by_state
  offers focus = today
scene by_entity
  offers about = bob
scene by_number
  offers level = n + 2
test "bound when reached"
  find focus = ann.weak
  let other = bob
  find about = other
  find level = 2
  n = 1
  find level = 2
  find focus = running
  expect times(by_word) is 1 & times(by_entity) is 1 & times(by_number) is 1 & times(by_state) is 1
  ann.weak = none
  find focus = ann.weak
  expect times(by_word) + times(by_state) is 2

// --- an offer's value may be a role, and its if may read one
scene portrait
  cast sitter: character
  offers picture = sitter
  offers gift if sitter is ann & n > 0
test "the cast is made to fit"
  runs 5
  find picture = bob
  find gift
  expect times(portrait) is 1 & times(portrait, bob) is 1
  n = 1
  find gift
  expect times(portrait, ann) is 1

// --- scenes, tickets, actions and interactions all offer
ticket t
  offers one
action a
  offers two
scene s
  find three
  interaction i
    offers three
test "each is found"
  ann finds one
  ann finds two
  find three
  expect times(s.i) is 0
  do s
  expect times(t, ann) is 1 & times(a, ann) is 1 & times(s.i) is 1

// --- with fills roles or parameters, and the rest are cast
thing cup "the cup"
scene gift
  cast giver: character
  cast taker: character
  cast what: thing
  offers giving
  "{giver} gives {taker} {what}."
ticket pay(sum: number)
  offers paying
  n += sum
ticket polish(t: thing)
  offers paying
  "Polished {t}."
test "as in do"
  ann finds giving with bob
  find paying with 5
  expect said "Bob gives Ann the cup."
  expect n is 5 & times(polish) is 0
  find paying
  expect said "Polished the cup."

// --- the highest priority is drawn by weight
scene heavy
  offers x
  weight 3
scene light
  offers x
scene lowly
  offers x
  priority -1
  weight 100
scene urgent
  offers x
  priority n
  when n > 0
test "among those that are open"
  repeat 400
    find x
  expect times(heavy) in 265..335 & times(lowly) is 0 & times(urgent) is 0
  n = 1
  repeat 5
    find x
  expect times(urgent) is 5

// --- once and cooldown, for all or for each lead
scene ever
  cast c: character
  offers a
  once
scene each
  cast c: character
  offers b
  once per lead
ticket rested
  offers c
  cooldown 2 per lead
action shared
  offers d
  cooldown 2
ticket all
  repeat 2
    find a
    find b
    find c
    find d
test "they limit what is found"
  ann does all
  bob does all
  expect times(ever) is 1 & times(each) is 2 & times(rested) is 2 & times(shared) is 1
  advance 1
  ann does all
  expect times(rested) is 2 & times(shared) is 1
  advance 1
  ann does all
  expect times(rested) is 3 & times(shared) is 2 & times(each) is 2
test "a lead that is cast freely is counted too"
  runs 5
  repeat 3
    find b
  expect times(each, ann) is 1 & times(each, bob) is 1

// --- several whens must all hold
scene both
  offers x
  when n > 0
  when n < 2
test "not just one"
  repeat 3
    find x
    n += 1
  expect times(both) is 1

// --- an action is performed by whoever may
kind dwarf is character
dwarf jory
place a
  exits b
place b
place c
action dig: > n += 1
  by dwarf
  offers work
test "by"
  ann finds work
  expect n is 0
  jory finds work
  find work
  expect n is 2 & times(dig, jory) is 2
test "go follows exits"
  ann.at = a
  ann does go(c)
  else
    ann does go(b)
  expect ann.at is b
