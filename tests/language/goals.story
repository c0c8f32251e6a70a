connector n, trail: number
fact done
character ann "Ann"
scene walk
  cast c: character

// --- goals are ranked by what is left to gain
goal a
  measure n
  trail = trail * 10 + 1
  do walk
goal b
  trail = trail * 10 + 2
  do walk
test "one less the measure, times the weight"
  ann wants a & ann wants b 0.5
  n = 0.4
  advance 1
  n = 0.6
  advance 1
  expect trail is 12
test "ties go by chance"
  ann wants a & ann wants b
  repeat 100
    trail = 0
    advance 1
    if trail is 1
      ann.name = "{ann}x"
  expect times(a) in 30..70

// --- a ticket that is held or finishes without using the turn makes way for the next
goal held
  find nothing
goal quick
  trail = trail * 10 + 1
goal slow
  trail = trail * 10 + 2
  do walk
goal last
  trail = 0
test "until one uses it"
  ann wants held & ann wants quick 0.9 & ann wants slow 0.8 & ann wants last 0.1
  advance 2
  expect trail is 1212

// --- a ticket goes on from where it was, even after another goal has had a turn
goal long
  trail = trail * 10 + 1
  do walk
  trail = trail * 10 + 2
  do walk
goal urgent
  when turn is 2
  trail = trail * 10 + 9
  do walk
test "and then starts over"
  ann wants long 0.5 & ann wants urgent
  advance 4
  expect trail is 1921

// --- a ticket that ends with a loop starts over in the next turn
goal laps
  repeat 2
    do walk
test "no turn is lost"
  ann wants laps
  advance 6
  expect times(walk) is 6

// --- goals are checked before and after the turn
goal finish
  until done
  done
  do walk
  on achieved
    "Achieved in turn {turn} by {self}."
test "after"
  ann wants finish
  expect pursues(ann, finish) & !achieved(ann, finish) & !failed(ann, finish)
  advance 1
  expect achieved(ann, finish) & !pursues(ann, finish)
  expect said "Achieved in turn 1 by Ann."
test "before"
  ann wants finish & done
  advance 1
  expect achieved(ann, finish) & times(walk) is 0
test "and then it is closed"
  ann wants finish
  advance 1
  !done
  advance 3
  expect achieved(ann, finish) & times(walk) is 1

// --- a goal that repeats opens again
goal eat
  until done
  repeats
  done
  on achieved
    n += 1
test "whenever its until is false"
  ann wants eat
  advance 3
  expect n is 1
  !done
  advance 1
  expect n is 2 & done

// --- needs and when keep a goal shut
goal first
  until done
  find nothing
goal second
  needs first
  when trail is 0
  n += 1
test "until both allow it"
  ann wants first & ann wants second
  advance 2
  expect n is 0
  done
  advance 1
  expect n is 1
  trail = 1
  advance 1
  expect n is 1

// --- goals take parameters
thing cup
thing jug
goal get(t: thing)
  until t.at is self
  t.at = self
  do walk
  on achieved
    "Got {t}."
test "each is a goal of its own"
  ann wants get(cup) 0.5 & ann wants get(jug)
  advance 1
  expect achieved(ann, get(jug)) & pursues(ann, get(cup)) & !achieved(ann, get(cup))
  expect achieved(ann, get) & pursues(ann, get)
  expect said "Got jug."
  ann drops get(cup)
  advance 1
  expect !pursues(ann, get) & cup.at is none

// --- a dropped goal forgets its place
goal long
  n += 1
  do walk
  trail += 1
test "and starts afresh"
  ann wants long
  advance 1
  ann drops long
  advance 1
  ann wants long
  advance 1
  expect n is 2 & trail is 0

// --- a removed character takes no turns
goal fade
  n += 1
  remove self
test "after its last"
  ann wants fade
  advance 3
  expect n is 1
