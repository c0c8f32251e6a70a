// Cavorna: who lives there, and how each speaks and feels.
//
// The four suspects stand at the corners of two axes, `wordy` and `formal`. `warm` follows their
// attitude to the listener, and `arousal` their mood. The grammars under speech/ use these four.

kind sleuth is character
  at = square

kind suspect is character
  at = square
  voice liked <warm=1>
  voice disliked <warm=-1>
  attitude(self, ilde) = 0 & attitude(self, nino) = 0.1

// Where each lives, where each goes at night, and whose lantern can be seen from there.
connector home, haunt (suspect): place
connector overlooks(suspect): suspect

// `--set two_players` hands Nino to a second player.
fact two_players

sleuth ilde "Ilde"
  pronouns she
  player

sleuth nino "Nino"
  pronouns he
  player if two_players

suspect bruna "Bruna"
  pronouns she
  voice <wordy=-1, formal=-1>
  home = forge & haunt = schoolroom & overlooks = fermo & trouble = letters
  attitude(self, prandi) = -0.6

suspect fermo "Don Fermo"
  pronouns he
  voice <wordy=1, formal=1>
  home = presbytery & haunt = wall & overlooks = prandi & trouble = grave
  attitude(self, zelinda) = -0.6

suspect prandi "Mayor Prandi"
  pronouns he
  voice <wordy=-1, formal=1>
  home = villa & haunt = wash_house & overlooks = zelinda & trouble = fund
  attitude(self, bruna) = -0.6

suspect zelinda "Zelinda"
  pronouns she
  voice <wordy=1, formal=-1>
  home = inn & haunt = ice_house & overlooks = bruna & trouble = husband
  attitude(self, fermo) = -0.6 & attitude(self, nino) = 0.3

place square "the square"
place byre "the byre"
place stair "the mirror stair"

kind house is place
house forge "the forge"
house presbytery "the presbytery"
house villa "the Villa Prandi"
house inn "the Three Chamois"

place schoolroom "the schoolroom"
place wall "the churchyard wall"
place wash_house "the wash-house"
place ice_house "the ice-house"

// A place as the scene of something.
grammar located(p: place) best
  "at {p}"
  "in {p}" if p in [schoolroom, wash_house, ice_house]
  "on {p}" if p is stair
