// How the settlers come round to the stranger, or go off her, and how that is told.

// Those who have been announced as for her, so that only changes are told.
fact counted(settler)

define hands: count(c: settler where likes(c, you))
define gained(c: settler): likes(c, you) & !counted(c)
define lost(c: settler): counted(c) & !likes(c, you)

ticket oblige(patron: settler, worth: number)
  sway you by patron worth
  do reckon(patron)

ticket reckon(cause: settler)
  pick near: settler where gained(near) & tie(near, cause) > 0 & !heard_out(near) best tie(near, cause)
  if near is not none
    counted(near)
    if gained(cause)
      counted(cause)
      "{won_over(cause)} {followed(near, cause)} {and_the_rest}"
    else
      "{followed(near, cause)} {and_the_rest}"
  elif gained(cause)
    counted(cause)
    "{won_over(cause)} {and_the_rest}"
  elif any(c: settler where gained(c) | lost(c))
    "{and_the_rest}"
  for c: settler where gained(c)
    counted(c)
  for c: settler where lost(c)
    !counted(c)

grammar won_over(c: settler) cycle
  "After that you had {c}."
  "{c} took down a second cup."
  "{c} was heard to use your name, or something near it."
  "You could count on {c} from that day."
  "{c} stopped calling you the mouth."
  "{c} left the door off the latch."
  "{c} began a sentence, 'In the spring, you and I,' and let it stand."
  "That was {c}'s spike in your bucket."
  "{c} looked at your boots, and asked what size they were."

grammar followed(c: settler, cause: settler)
  "{c} took it personally, as family will." if family(c, cause) > 0
  "What is done for {cause} is done for {c}; they are one blood and one debt." if family(c, cause) > 0 & c is child
  "It was family business, so it was {c}'s." if family(c, cause) > 0
  "{c} had the same work to get through, and found it easier to agree." if work(c, cause) > 0
  "{c} heard it over the day's work, more than once." if work(c, cause) > 0
  "{c} generally thinks what {cause} thinks, a day later." if friendship(c, cause) > 0
  "{c} had it as a friend, and so had it improved." if friendship(c, cause) > 0

grammar and_the_rest
  "{tally}" if !any(c: settler where gained(c) | lost(c))
  "{ripple} {tally}" if any(c: settler where gained(c)) & !any(c: settler where lost(c))
  "{cooling} {tally}" if !any(c: settler where gained(c)) & any(c: settler where lost(c))
  "{ripple} {cooling} {tally}" if any(c: settler where gained(c)) & any(c: settler where lost(c))

grammar ripple cycle
  "It got as far as {list(c: settler where gained(c))}."
  "It weighed with {list(c: settler where gained(c))}."
  "Word of it brought over {list(c: settler where gained(c))}."

grammar cooling cycle
  "It lost you {list(c: settler where lost(c))}."
  "You had to do without {list(c: settler where lost(c))}."

grammar tally cycle
  "That made {spelled(hands)}."
  "We put you at {spelled(hands)}."
  "{spelled(hands)}, by our count."
  "It stood at {spelled(hands)}."

// A settler as a menu shows them, with what a player needs in order to choose.
grammar billing(c: settler)
  "{c}, {trade(c)}: {leaning(c)}; heeded by {spelled(count(other: settler where tie(other, c) > 0))}"

grammar leaning(c: settler) best
  "undecided"
  "for you" if likes(c, you)
  "against you" if dislikes(c, you)

grammar spelled(n: number)
  "none" if n is 0
  "one" if n is 1
  "two" if n is 2
  "three" if n is 3
  "four" if n is 4
  "five" if n is 5
  "six" if n is 6
  "seven" if n is 7
  "eight" if n is 8
  "nine" if n is 9
  "ten" if n is 10
  "eleven" if n is 11
  "twelve" if n is 12
  "thirteen" if n is 13
  "fourteen" if n is 14
  "fifteen" if n is 15
  "sixteen" if n is 16
  "seventeen" if n is 17
  "eighteen" if n is 18
  "nineteen" if n is 19
  "twenty" if n is 20
  "twenty-{spelled(n - 20)}" if n > 20
