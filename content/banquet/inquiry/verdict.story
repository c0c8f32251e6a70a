// One accusation, and three ways for it to turn out.

scene accuse
  cast me: stenographer
  prompt "Close the minutes and give the sergeant a name"
  priority -1
  weight 0.1
  * "Name {g}" for g: guest where !dead(g)
    do verdict(me, g)
  * "Not yet" weight 0

scene verdict
  cast me: stenographer
  cast accused: guest
  if me.at is not dining_room
    "You go back to your chair."
  me.at = dining_room & accused.at = dining_room
  "There are lamps in the drive. The sergeant comes in with snow on his moustache, looks at the
    club, and then, with relief, at you."
  me says accused did strike
  accused says !(accused did strike)
  if accused is not murderer
    do wrong(accused)
  elif heard_reason(accused) & heard_means(accused) & heard_story(accused)
    do proved
  else
    do unproved

ticket proved
  "You turn back the pages and read it out in the voice that you use for the accounts.
    {tale(murderer, murderer.grudge)} After the {fetched} {murderer} was in {instrument.home}, with
    {instrument}. And nobody living saw {them(murderer)} after the bird."
  "It is quiet enough to hear the shape subsiding."
  murderer "{apology(murderer.grudge)}"
  "The minutes are Exhibit C at the spring assizes, where the judge remarks on the margins. The
    agency pays you seven and six."
  end "proved"

ticket unproved
  "The sergeant asks {missing(murderer)}. You look in the minutes, and it is not there. He closes
    his own book, quite kindly."
  "You were right, as it happens. {truth} Every Christmas afterwards you have a card from
    {them(murderer)}, with a robin on it and no message."
  end "unproved"

ticket wrong(accused: guest)
  "{accused} is taken down the hill behind the snow plough, and it is nine days before they let
    {them(accused)} go. {flaw(accused)}"
  "{murderer} helps you on with your coat, and says that you did all that anyone could have
    wished."
  "It comes to you in April, on a tram. {truth}"
  end "wrong"

grammar fetched best
  "fish"
  "soup" if spent(murderer, soup) is instrument.home

grammar missing(g: guest)
  "why {they(g)} should want to" priority 2 if !heard_reason(g)
  "how {they(g)} came by {instrument}" priority 1 if !heard_means(g)
  "what account {they(g)} gives of the walk after the bird"

grammar truth
  "{tale(murderer, murderer.grudge)} So {murderer} fetched {instrument} from {instrument.home} after
    the {fetched}, and after the bird {? placed(murderer, bird, murderer.cover): was never in
    {murderer.cover} at all | followed {victim} down the passage}."

grammar flaw(g: guest)
  "{they(g)} had been with {g.alibi} the whole time." priority 2 if g.alibi is not nobody
  "{they(g)} had had nothing whatever against {victim}." priority 1 if g.grudge is none
  "{they(g)} had never set foot in {instrument.home}."
