// What happened at the nine o'clock bell, who knows it, and who will say.
//
// Each suspect's haunt overlooks the next one's, in a ring. The three who are innocent saw what
// there was to see. The fourth saw nothing, and says that it was the neighbour who climbed.

kind matter is topic
matter nothing "nothing"
matter letters "the letters"
matter grave "the grave"
matter fund "the mirror fund"
matter husband "the husband"

connector culprit: suspect
connector was(suspect): place
// What Orso knew about each of them.
connector trouble(suspect): matter
hidden culprit, was, trouble

// Frightened, caught out or accused: ready to talk without being fond of anybody.
fact cornered(suspect)

define confides(c: suspect, s: character): (
  s is sleuth & !dislikes(c, s) & (likes(c, s) | cornered(c)))

// What is signed in the notebook is not gone back on, whichever sleuth is asking.
define testifies(c: suspect, s: character): (
  confides(c, s) | (s is sleuth & !dislikes(c, s) & c.swore is not none))

// Who has seen whose secret for themselves.
fact caught(suspect, character)

extend kind suspect
  lies was(self) is self.home if !confides(self, listener) & self.swore is none
  lies trouble(self) is nothing if !confides(self, listener) & !caught(self, listener)
  secret was(c: suspect) if !testifies(self, listener)
  secret trouble(c: suspect) if !confides(self, listener)
  lies was(self) is self.haunt if self is culprit & testifies(self, listener)
  lies was(self.overlooks) is stair if self is culprit & testifies(self, listener)

on start
  // Set, so that no two fall out merely because they feel differently about a sleuth.
  for c: suspect
    for w: suspect where w is not c & !dislikes(c, w)
      attitude(c, w) = 0

  pick one: suspect
  culprit = one
  for c: suspect
    c.was = c.haunt
  one.was = stair
  for c: suspect
    c knows c.was
    c knows c.trouble
    c knows c.overlooks.trouble
    let neighbour = c.overlooks
    c believes neighbour intends slip_out(neighbour.haunt)
    if c is not one
      c knows neighbour.was

// What each of them means to do tonight, and does.
action slip_out(p: place): > self.at = p
  by suspect
