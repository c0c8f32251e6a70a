// What the beadle can do to other people's plans. It only changes the world, and they think again.
// The low weights keep a beadle who is left to chance from doing it all day.

take(t: portable): t.at is self.at | t.at is cross & self.at is square > t.at = self
  by beadle
  prompt "Take {t}"
  weight 0.1
  "You take {t} into custody."

put_down(t: portable): t.at is self > t.at = self.at
  by beadle
  prompt "Put down {t}"
  "You release {t} {in_place(self.at)}, with a caution."

put_back(t: due): t.at is self & self.at is square > t.at = cross
  by beadle
  prompt "Put {t} on the Cross"
  "You put {t} on the Cross, with the air of having recovered it."

ring_bell: > emit noise 4 for 3 & emit panic 1 for 2
  by beadle
  prompt "Ring the handbell"
  weight 0.1
  "You ring the handbell. {ringing}"

call_for_calm: (ambiance(panic) >= 1) > emit panic -3 for 3
  by beadle
  prompt "Call for calm"
  priority 2
  cooldown 3
  "You announce that the matter is in hand. It is the hat that they believe."

lock_gate: self.at in [passage, bakehouse] & !gate_locked
  > !exit(passage, bakehouse) & !exit(bakehouse, passage)
  by beadle
  prompt "Lock the gate"
  weight 0.5
  "You lock the gate of Cat Passage. There is a by-law somewhere."

unlock_gate: self.at in [passage, bakehouse] & gate_locked
  > exit(passage, bakehouse) & exit(bakehouse, passage)
  by beadle
  prompt "Unlock the gate"
  "You unlock the gate, and restore Cat Passage to the nation."

tie_hurdle: self.at is wharf & penned(ram) & !hurdle_tied > hurdle_tied & hurdle = 2
  by beadle
  prompt "Tie up the ram's hurdle"
  weight 0.2
  "You tie up the hurdle with official string. The ram takes a note of your face."

untie_hurdle: self.at is wharf & hurdle_tied > !hurdle_tied
  by beadle
  prompt "Untie the ram's hurdle"
  weight 0.5
  "You confiscate a length of string from the ram's hurdle."

swing_portrait: self.at is parlour
  by beadle
  prompt "Turn the portrait {? portrait_turned : face out | to the wall}"
  weight 0.5
  if portrait_turned
    !portrait_turned
    "You turn the late Mr Roe to face the room. Several people sit up."
  else
    portrait_turned
    "You turn the late Mr Roe to the wall, in the interests of public order."

play_record: gramophone.place is self.at & !playing > playing
  by beadle
  prompt "Wind the gramophone"
  weight 0.5
  "You wind the gramophone, to see that it is in order. It is a foxtrot."

grammar ringing cycle
  "It was cast to be heard in the next parish, and is."
  "Pigeons leave the district."
  "It does not get any smaller with use."
