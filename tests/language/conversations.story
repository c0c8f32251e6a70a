// A player's side of talk.

connector keeper(thing): character
kind coin is thing
seen at
hidden keeper

place hall
place vault
thing key "the key"
  keeper = ann
coin penny * 12
character pat "Pat"
  at = hall
  player
character ann "Ann"
  at = hall
  knows key.keeper
character bob "Bob"
  at = hall

replace grammar ignorance
  "I do not know."

line keeper(t: thing) is c: character
  "{c} keeps {t}." #plain
  "{t} is with {c}."
line keeper(t: thing) is ?
  "Who keeps {t}?"
  "Whose is {t}, pray?"

// --- a player's talk
test "a player asks by subject, slot and wording"
  choose "Talk to Ann"
  choose "Ask"
  choose "Who keeps …?"
  choose "The key"
  choose "pray"
  choose "Goodbye"
  advance 1
  expect pat said "Whose is the key, pray?"
  expect pat believes key.keeper is ann

test "a long list has pages, and any menu can be gone back from"
  choose "Ask"
  choose "Who keeps"
  choose "More"
  choose "Back"
  choose "Back"
  choose "Who keeps"
  choose "More"
  choose "Penny_12"
  choose "Who keeps"
  choose "Goodbye"
  pat talks with ann
  expect pat said "Who keeps penny_12?"

test "a player hears news, and passes it on"
  choose "news"
  choose "news"
  choose "Goodbye"
  ann talks with pat
  expect ann said "Nothing that you don't know."
  choose "Tell"
  choose "… keeps …"
  choose "is with"
  choose "Goodbye"
  pat talks with bob
  expect pat said "The key is with Ann."
  expect certainty(bob, key.keeper is ann) is 0.64

test "a player who is asked may tell the truth"
  pat knows key.keeper
  choose "Ann"
  bob asks pat key.keeper is ?
  expect bob believes key.keeper is ann

test "or lie"
  pat knows key.keeper
  choose "Lie"
  choose "Bob"
  ann asks pat key.keeper is ?
  expect ann believes pat believes key.keeper is bob & pat believes key.keeper is ann

test "or plead ignorance"
  pat knows key.keeper
  choose "know"
  bob asks pat key.keeper is ?
  expect bob believes !(pat knows key.keeper)

// --- a subject's label gives nothing away, and a line may have its own
connector spot(character): place
hidden spot
line spot(bob) is hall
  "Bob sleeps in the hall."
line spot(pat) is vault
  "Nobody knows this."
line at(c: character) is ? on n: number
  prompt "Where somebody was"
  "Where was {c} then?"
replace grammar turn_name(n: number)
  "At {n} bells"
test "both are shown"
  pat believes bob.spot is hall
  repeat 3
    choose "Wait"
  advance 3
  choose "Tell"
  choose "Bob sleeps"
  choose "Ask"
  choose "Where somebody was"
  choose "Bob"
  choose "At 2 bells"
  choose "Goodbye"
  pat talks with ann
  expect pat said "Where was Bob then?"
