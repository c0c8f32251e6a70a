connector n, trail: number
connector age(character): number = 30
character bob "Bob"
character ann "Ann"

// --- lines, tags and cues
scale level: low, high
grammar backdrop
  "night.png" if n > 0
plot main
  n = 1
  "Plain."
  "Tagged." #mood=grim #loud #by="the old door"
  ann "Hello." <polite=1> #wave
  cue location(backdrop, "rain.png")
  cue animate(ann, 0.5, high, none, n > 0)
  cue stop_sounds()
  cue flash
//> 1 "Plain."
//> 1 "Tagged." #mood=grim #loud #by=the old door
//> 1 Ann "Hello." #wave
//> 1 cue location("night.png", "rain.png")
//> 1 cue animate(ann, 0.5, high, none, true)
//> 1 cue stop_sounds()
//> 1 cue flash()

// --- if, elif and else
test "the first that holds"
  repeat 4
    n += 1
    if n is 1
      trail = trail * 10 + 1
    elif n <= 2
      trail = trail * 10 + 2
    else if n <= 3
      trail = trail * 10 + 3
    else
      trail = trail * 10 + 4
  expect trail is 1234

// --- let lasts to the end of its block
test "and keeps the value that it was given"
  let x = n + 1
  n = 10
  if true
    let x = x + 1
    expect x is 2
  x += 4
  expect x is 5

// --- pick
test "at random"
  repeat 20
    pick c: character
    c.age += 1
  expect ann.age > 30 & bob.age > 30
test "the best of those that match, or none"
  runs 5
  bob.age = 50
  pick oldest: character best oldest.age
  pick young: character where young.age < 50 best young.age
  pick nobody: character where nobody.age > 99
  expect oldest is bob & young is ann & nobody is none

// --- for goes by order of name
character guest * 10
scale level: low, high
plot main
  for c: character where c in [bob, guest_10, guest_2, ann]
    "{c}"
  for l: level
    "{l}"
  for t: thing
    "Never."
//> 1 "Ann"
//> 1 "Bob"
//> 1 "Guest_2"
//> 1 "Guest_10"
//> 1 "Low"
//> 1 "High"

// --- loops
test "repeat, while and break"
  repeat 0
    n = 100
  while n < 3
    n += 1
  repeat
    repeat 5
      trail += 1
      break
    n += 1
    if n is 6
      break
  expect n is 6 & trail is 3
test "break leaves for and shuffle"
  for c: character
    n += 1
    break
  shuffle
    break
    break
  expect n is 1

// --- shuffle runs each step once, in random order
test "every order comes up"
  repeat 40
    trail = 0
    shuffle
      trail = trail * 10 + 1
      if false
        trail = 0
      else
        trail = trail * 10 + 2
      trail = trail * 10 + 3
    expect trail in [123, 132, 213, 231, 312, 321]
    "{trail}"
  expect said "123"
  expect said "321"
  expect said "213"

// --- do, does and else
ticket greet(other: character, times: number)
  when self is not other
  "{self} greets {other} {times} times."
test "by name, if its condition holds"
  ann does greet(bob, 2)
  else
    "Never."
  bob does greet(bob, 1)
  else
    "Not himself."
  expect said "Ann greets Bob 2 times."
  expect said "Not himself."
  expect not said "Never."

// --- stop leaves only the current scene, ticket or action
ticket outer
  do inner
  trail = trail * 10 + 2
  repeat 3
    stop
  trail = 0
scene inner
  do step
  trail = 0
  interaction step
    trail = 1
    stop
test "its caller goes on"
  do outer
  expect trail is 12

// --- goto never nests, and from scene to scene stays in the turn
scene ping
  n += 1
  if n < 1000
    goto pong
  "Done in turn {turn}."
scene pong
  goto ping
  "Never."
plot main
  do ping
  "Back in turn {turn}."
test "a thousand times over"
  advance 2
  expect said "Done in turn 1."
  expect said "Back in turn 2."
  expect not said "Never."

// --- goto from a scene to a ticket goes on in the next turn
scene gate
  goto walk
ticket walk
  "Walking."
  goto rest
  "Never."
ticket rest
  "Resting."
plot main
  do gate
  "Home."
//> 1 scene gate
//> 2 "Walking."
//> 2 "Resting."
//> 2 "Home."
//> 3 end

// --- goto takes an else
scene locked
  when false
scene door
  goto locked
  else
    "It is locked."
  "Still here."
test "and then stays"
  do door
  expect said "It is locked."
  expect said "Still here."

// --- wait
plot main
  "A"
  wait
  "B"
  wait 3
  "C"
  wait until turn >= 8
  "D"
  wait until true
  wait 0
  "E"
//> 1 "A"
//> 2 "B"
//> 5 "C"
//> 8 "D"
//> 8 "E"
//> 9 end

// --- end stops everything at once
scene last
  end "ending {n + 1}"
  "Never."
plot a
  do last
plot b
  "Never."
rule late: true
  "Never."
//> 1 scene last
//> 1 end "ending 1"

// --- end during set-up
on start
  "Short."
  end
plot main
  "Never."
//> 0 "Short."
//> 0 end

// --- achieve goes on if it holds, and takes an else
ticket errand
  achieve n is 0
  "Easy."
  achieve n is 1
  else
    "No way."
test "both"
  ann does errand
  expect said "Easy."
  expect said "No way."
