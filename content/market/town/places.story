// The map, and getting about it.
//
//   reading room --+-- square -- Sheep Street -- wharf
//        parlour --+     |                         |
//                    bakehouse --(gate)-- Cat Passage

place square "the square"
  exits street, reading_room, parlour, bakehouse
  ambiance noise 2
place street "Sheep Street"
  exits wharf
  ambiance noise 3
place wharf "the wharf"
  ambiance noise 3
place passage "Cat Passage"
  exits wharf, bakehouse
  ambiance noise 1
place bakehouse "the bakehouse"
  ambiance noise 2
place reading_room "the Reading Room"
  ambiance quiet 3
place parlour "the Dun Cow"
  ambiance noise 1

define gate_locked: !exit(passage, bakehouse)

// Trouble makes a place dear to walk into, so people find their own way round it.
extend action go
  when !penned(self)
  cost 1 + ambiance(p, panic)
  if self is beadle
    do look_round
  elif self is ram & p in [street, square]
    "{ram_entering(p)}"
  elif self is not dob & p is passage & ram.at is street
    "{self} {the_long_way}"

grammar the_long_way cycle
  "hears how things stand in Sheep Street, and goes round by Cat Passage for the air."
  "also finds a reason to prefer Cat Passage."
  "takes Cat Passage, which has not been so busy since the cholera."

grammar in_place(p: place) best
  "in {p}"
  "on {p}" if p is wharf
  "at {p}" if p is parlour
