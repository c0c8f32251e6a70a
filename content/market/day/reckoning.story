// Five o'clock. The scene has no cast, so the player sees it from anywhere.

scene reckoning
  "The church strikes five. The town collects in the square, and Mr Scrope goes up the steps of the
    Cross with his book."
  do count_up

  interaction count_up
    if missing >= 1
      scrope "I do not see {list(t: due where t.at is not cross)}."
    if any(t: due where t.at is beadle)
      "You keep your hands behind your back, where they are full."

  interaction paid after count_up: missing is 0
    "He smells the loaf, counts the nail holes, and reads the verse twice in the hope that it is
      three lines."
    scrope "{? times(sing, scrope) >= 1 : Received with thanks. I may come a little earlier next year. |
      It appears to be in order. It always does.}"
    do evening
    end "paid in full"

  interaction overlooked after count_up: missing is 1 & times(sing, scrope) >= 1
    "Nobody breathes. It is noticed that he is humming."
    scrope "But then the light is very bad. Received, three articles."
    do evening
    end "overlooked"

  interaction forfeit after count_up: missing >= 2 | missing is 1 & times(sing, scrope) is 0
    "He rules a line under six hundred years, and blots it. Next Thursday everyone will come as
      usual and stand in the same places, but it will be a trespass."
    do evening
    end "forfeit"

ticket evening
  if engaged
    "Mr Finch walks home beside his bicycle, having forgotten what it is for."
  elif has_spoken
    "Mr Finch looks up how many days it is to Christmas, although he of all people should know."
  if !penned(ram)
    "The ram is still at large, and is thought to be making for the allotments."
  elif cabbages < 6
    "Mr Sayle makes out a bill for {6 - cabbages} {plural(6 - cabbages, "cabbage", "cabbages")}, and
      cannot think how to address it."
  if any(c: local where !fed(c))
    "{list(c: local where !fed(c))} never did get any dinner."
  "{report}"

define meddling: (times(take) + times(ring_bell) + times(lock_gate) + times(untie_hurdle)
  + times(swing_portrait) + times(play_record))

grammar report best
  "You hang up the hat and write in the beadle's book: 'Thursday. Kept out of it.'" if meddling is 0
  "You hang up the hat and write in the beadle's book: 'Thursday. Took steps.'" if meddling in 1..3
  "You hang up the hat and write in the beadle's book: 'Thursday. Disturbances. Cause not
    traced.'" if meddling >= 4
