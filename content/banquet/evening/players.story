// A mod may hand any guest to a player. Players do not pursue goals, so one who has the murderer's
// part all the same (by taking the seat after the draw) is led through it by the plot.

fact played(character)

// One door on each walk, and no wandering in on the deed.
extend action go
  when !played(self) | now is inquiry | (now is rising & self.at is passage & p is room)

extend action wait
  when played(self) & now is inquiry

scene temptation
  cast g: guest where played(g)
  cast w: weapon where w.at is g.at
  "The others have gone in. You have thought about {victim} all week, and here is {w}."
  * "Take {w}"
    g does pocket(w)

scene opportunity
  cast g: guest where played(g)
  * "Do what you came to do"
    g does strike
