// The Reading Room is quiet by nature, and Mr Inchbald makes it more so.

fact affronted

rule affront: inchbald.at is reading_room & ambiance(inchbald, noise) >= 1 > affronted

goal restore_silence
  until !affronted & !(playing & gramophone.at is reading_room)
  repeats

shush: self.at is reading_room & affronted > !affronted & emit quiet 2 for 4
  by inchbald
  "{shushing}"

grammar shushing cycle
  "Mr Inchbald says nothing, in a way that carries."
  "Mr Inchbald gets up, straightens the notice that says SILENCE, and sits down again."
  "Mr Inchbald writes something in a small book, and underlines it with a ruler."
