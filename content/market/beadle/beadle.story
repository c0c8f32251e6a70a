// The player, and what the player is told.

kind officer is character
officer beadle "the beadle"
  player
  at = square
  ambiance watched 1

// Left to chance, the beadle mostly stands about and lets the day happen.
extend action wait
  replace prompt "Stand and watch"
  weight 4

fact visited(place)

ticket look_round
  if !visited(self.at)
    visited(self.at)
    "{first_sight(self.at)} {company(self.at)}"
  else
    "You {~walk|proceed|make your way} to {self.at}. {company(self.at)}"

grammar company(p: place) best
  "You have it to yourself."
  "{list(c: character where c.at is p & c is not beadle)}
    {plural(count(c: character where c.at is p & c is not beadle), "is", "are")}
    here." if any(c: character where c.at is p & c is not beadle)

grammar first_sight(p: place)
  "You come back to the square, which has the Cross, the pump and five sides." if p is square
  "You turn into Sheep Street: eggs, greens and cheese down one side, and just room to pass. It runs
    down to the wharf." if p is street
  "You come out on the wharf, where the flour barge, the forge and the sheep pens share one
    smell." if p is wharf
  "You edge into Cat Passage, the short way from the wharf to the bakehouse. There is a gate at the
    bakehouse end, and you have the key." if p is passage
  "You step into the bakehouse, where it is August. The back gate gives on Cat
    Passage." if p is bakehouse
  "You enter the Reading Room, and so do your boots. It has one table, one newspaper and a notice
    that says SILENCE." if p is reading_room
  "You look into the parlour of the Dun Cow, which is furnished with a pink lamp, a shelf for the
    gramophone, and a portrait of the late Mr Roe disapproving of both." if p is parlour

// Comings and goings are told only to a beadle who is standing still to see them.
connector last_seen(local): place

rule watching every 1
  if since(wait, beadle) is 0
    for p: place where p is not beadle.at & any(c: local where went(c, beadle.at, p))
      "You see {list(c: local where went(c, beadle.at, p))} {~set off|leave} for {p}."
    if any(c: local where came(c))
      "You are joined by {list(c: local where came(c))}."
    elif !any(c: local where c.last_seen is beadle.at & c.at is not beadle.at)
      "{idling(beadle.at)}"
  for c: local
    c.last_seen = c.at

grammar idling(p: place) cycle
  "You stand with your hands behind you. It is most of the job."
  "You inspect the pump. It is the same one." if p is square
  "You are asked to move, as you are keeping the sun off the onions." if p is street
  "You watch the river, which is going about its business without a permit." if p is wharf
  "A cat comes along the wall, sees the hat, and goes back." if p is passage
  "You stand near the oven until your buttons are too hot to touch." if p is bakehouse
  "You listen to the clock, which has been spoken to about it." if p is reading_room
  "You are offered a half, refuse it, and find that you are holding it." if p is parlour
  "You rock on your heels a little."
  "Somebody asks you the time, and disputes it."
  "You look up what to do about a swarm of bees, in case."
  "A child is told that you will take it away. You try not to look as if you would."
  "A quarter of an hour goes by. You let it."
  "You take off the hat, look into it, and put it on again."
  "You move the key to the other pocket."
  "Nothing happens, and you feel that some of the credit is yours."

define went(c: local, from: place, to: place): c.last_seen is from & c.at is to & since(go, c) is 0
define came(c: local): c.last_seen is not beadle.at & c.at is beadle.at & since(go, c) is 0
