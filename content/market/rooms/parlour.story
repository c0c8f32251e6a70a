// The parlour of the Dun Cow. Its three things set its mood, and people will see to them first when that pays.

fact portrait_turned
fact lamp_lit
fact playing

thing portrait "the portrait of the late Mr Roe"
  at = parlour
  ambiance stern 3 if !portrait_turned
thing lamp "the pink lamp"
  at = parlour
  ambiance tender 2 if lamp_lit
portable gramophone "the gramophone"
  at = parlour
  ambiance merry 3 if playing
  ambiance noise 3 if playing

// Nobody has the face to do this twice, and a visitor would not do it at all.
turn_portrait: self.at is parlour & !portrait_turned & self not in [roe, scrope] > portrait_turned
  by local
  once per lead
  motives <mischief=0.5>
  "{self} {turning} The whole room lets out its belt a notch."

light_lamp: self.at is parlour & !lamp_lit > lamp_lit
  by local
  "At the Dun Cow, {self} lights the pink lamp, in broad day. Everyone looks ten years younger and
    slightly boiled."

wind_gramophone: gramophone.at is self.at & !playing & self is not scrope > playing
  by local
  motives <company=0.6, mischief=0.4>
  "{in_place(self.at)}, {self} winds the gramophone. {record}"

stop_gramophone: gramophone.at is self.at & playing > !playing
  by local
  cost 3
  "{self} lifts the needle off the record, as one removes a slug from a lettuce."

plot clockwork
  repeat
    wait until playing
    wait 6
    if playing
      !playing
      do run_down

scene run_down
  cast machine: portable where machine is gramophone
  "The gramophone {running_down}"

grammar running_down cycle
  "slows, turns baritone, and stops."
  "runs down in the middle of a word."
  "gives up, with a sigh."

plot widowhood
  repeat
    wait until portrait_turned
    wait 6
    roe wants respect_the_dead 0.6
    wait until !portrait_turned

goal respect_the_dead
  when !engaged
  until !portrait_turned

right_portrait: self.at is parlour & portrait_turned > !portrait_turned
  by roe
  "{righting}"

grammar righting cycle
  "Mrs Roe turns her husband round again and gives him a wipe. He has not enjoyed the rest."
  "Mrs Roe restores the late Mr Roe to the room. He never got this much exercise alive."

grammar record cycle
  "A dance band starts up a long way off, in a tin."
  "There is only the one record, but it has another side."
  "The dance band, which has had no rest, obliges."

grammar turning cycle
  "turns the late Mr Roe's portrait to the wall, as if looking for the maker's name."
  "finds that the late Mr Roe is hanging crooked, and goes on adjusting him until he faces the wall."
