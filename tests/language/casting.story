connector n, trail: number
connector age(character): number = 30
character ann "Ann"
character bob "Bob"
character cy "Cy"

// --- whoever runs a scene is its lead, unless an argument is
scene solo
  cast lead: character
  "{lead} is {self}."
test "the first role is self"
  cy does solo
  cy does solo(bob)
  expect said "Cy is Cy."
  expect said "Bob is Bob."
test "a test's scenes are cast freely"
  repeat 30
    do solo
  expect !any(c: character where times(solo, c) is 0)

// --- a runner who does not fit the lead cannot play it
scene wake
  cast lead: character where lead.age > 60
  offers x
test "nobody else is cast instead"
  bob.age = 70
  ann finds x
  expect times(wake) is 0

// --- roles are distinct
scene trio
  cast a: character
  cast b: character
  cast c: character
  offers x
  if a is b | b is c | a is c
    n += 1
test "or the scene cannot be cast"
  repeat 20
    find x
  remove cy
  find x
  expect times(trio) is 20 & n is 0

// --- casting goes back until every where and when holds
scene steps
  cast a: character
  cast b: character where b.age > a.age
  cast c: character
  when c.age > b.age
  "{a} {b} {c}"
test "there is one way"
  runs 10
  cy.age = 1 & bob.age = 50
  do steps
  expect said "Cy Ann Bob"

// --- maybe and best
scene lesson
  cast pupil: character
  cast teacher: character best teacher.age
  cast maybe elder: character where elder.age > 60
  "{teacher}{? exists(elder) : with {elder} | alone}."
test "the best of the rest, and none if nobody fits"
  runs 5
  ann.age = 99 & bob.age = 50
  do lesson(ann)
  cy.age = 70 & bob.age = 80
  do lesson(ann)
  expect said "Bobalone."
  expect said "Bobwith Cy."

// --- a role may be a place, a thing or a word
place inn "the inn"
scale mood: glum, merry
scene evening
  cast who: character
  cast spot: place
  cast how: mood where how > glum
plot main
  ann does evening
//> 1 scene evening who=ann spot=inn how=merry

// --- an interaction runs its effects, then its steps, then what answers it
scene chain
  do a
  trail = trail * 10 + 9
  interaction a: > trail = 1
    signal go
    trail = trail * 10 + 2
  interaction b after go: > trail = trail * 10 + 3
  interaction c after a, b: trail is 123 > trail = trail * 10 + 4
  interaction d after c: false > trail = 0
test "and the scene goes on when none does"
  do chain
  expect trail is 12349

// --- one answer is drawn, by priority and weight
scene fork
  do ask
  interaction ask
  interaction often after ask
    weight 3
  interaction seldom after ask
  interaction never after ask
    priority -1
test "each time"
  repeat 400
    do fork
  expect times(fork.often) in 265..335 & times(fork.often) + times(fork.seldom) is 400

// --- an interaction runs once in a scene, unless it repeats
scene rally
  do serve
  interaction serve after back: > trail += 1
  interaction back after serve, back: n < 500 > n += 1
    repeats
test "for as long as it is open"
  do rally
  expect trail is 1 & n is 500
  do rally
  expect trail is 2

// --- do ignores after, but not the condition
scene skip
  do late
  do shut
  else
    "Shut."
  interaction early
  interaction late after early: > n += 1
  interaction shut: false
test "by name"
  do skip
  expect n is 1
  expect said "Shut."

// --- raised and retract
scene flags
  if raised(alarm)
    n = 100
  do ring
  if raised(alarm) & raised(ring)
    n += 1
  retract alarm
  if !raised(alarm)
    n += 1
  interaction ring
    signal alarm
test "within one playing of the scene"
  do flags
  do flags
  expect n is 4

// --- a signal that is retracted before the interaction ends is not answered
scene second_thoughts
  do think
  interaction think
    signal act
    retract act
  interaction leap after act
test "nothing follows"
  do second_thoughts
  expect times(second_thoughts.leap) is 0

// --- the scene's own signal is answered at once
scene bell
  interaction answer after ring
    trail = 1
  signal ring
  trail = trail * 10 + 2
test "wherever the interaction stands"
  do bell
  expect trail is 12

// --- goto leaves the scene from inside an interaction
scene first
  do flee
  n = 100
  interaction flee
    goto second
  interaction chase after flee: > n = 100
scene second
  n += 1
test "nothing more of it runs"
  do first
  expect n is 1

// --- a part of a condition guards what is written after it
define share: 10 / n
define heir(part: number): bob.friend
connector friend(character): character
scene plain
  cast one: character
  when one.age > 30 & 10 / n > 1
scene derived
  cast one: character
  cast other: character where other.age > 30
  when share > one.age
scene optional
  cast maybe elder: character where elder.age > 30
  when exists(elder) & 10 % n is 0
action split(c: character): c.age > 30 & share > 1 > trail = 1
  prompt "Split with {c}"
rule pay(a: character, b: character): (a.age > 30 & b.age / n > 1)
  "{a} pays {b}."
rule repay(a: character, b: character): (b.age > 30 & a.age / n > 30)
  "{a} repays {b}."
test "while the guard is false"
  do plain
  else
    do derived
    else
      do optional
      else
        "None."
  expect said "None."
  expect !any(c: character where c.age > 30 & c is heir(share))
  expect !any(c: character where c.age > 30 & c.friend is heir(share))
  advance 1
  ann.age = 29
  advance 1
test "once it is true"
  n = 1 & bob.age = 31
  do plain
  advance 1
  expect said "Bob pays Ann."
  expect said "Bob repays Bob."

// --- a guarded division does not trouble the planner
action split(c: character): c.age > 30 & 10 / n > 1 > trail = 1
action grow(c: character): false > c.age += 1
ticket try
  achieve trail is 1
  else
    "No way."
test "there is no plan, and no fault"
  ann does try
  expect said "No way."
