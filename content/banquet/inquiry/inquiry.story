// What Miss Garland can do besides talk. All of it goes by what she has been told.

define interviews: count(g: guest) + 2

extend action talk
  when now is inquiry & (self is not clerk | times(interview) < interviews)
  if self is clerk
    do interview

// Counted apart from `talk`, so that a guest with a player uses up none of her time.
ticket interview

rule time_up: times(interview) >= interviews
  "Far down the hill there is a noise like a tray being dragged. It is the snow plough."

define placed(g: guest, h: course, p: room): clerk believes spent(g, h) is p
define heard_reason(g: guest): clerk knows g.grudge
define heard_story(g: guest): clerk knows g.alibi | clerk knows spent(g, bird)
define heard_means(g: guest): placed(g, soup, instrument.home) | placed(g, fish, instrument.home)

// Whether `other` has told a story of the last walk that leaves no room for `g`'s.
define gainsays(other: guest, g: guest): other is not g & clerk knows other.alibi &
  !(clerk believes other.alibi is g) &
  (clerk believes g.alibi is other |
    any(p: room where placed(g, bird, p) & placed(other, bird, p)))

scene notebook
  cast me: stenographer
  when times(interview) > 0
  prompt "Read over the minutes"
  weight 0
  "The weapon came from {instrument.home}. Interviews left: {interviews - times(interview)}."
  for g: guest where !dead(g)
    "{g}. Soup: {noted(g, soup)}. Fish: {noted(g, fish)}. Bird: {noted(g, bird)}{company(g)}.
      Reason: {? heard_reason(g): {g.grudge} | none heard}."

grammar noted(g: guest, h: course) best
  "not known"
  "{list(p: room where placed(g, h, p))}" if clerk knows spent(g, h)

grammar company(g: guest) best
  ""
  ", with {list(x: entity where clerk believes g.alibi is x)}" if clerk knows g.alibi
  ", alone" priority 1 if clerk believes g.alibi is nobody

// The house has nothing to add to the testimony, but she may go and look.
extend action go
  if self is clerk
    "{looking_in(p)}"

grammar looking_in(p: place) best
  "{setting(p)} There is nobody here to take down."
  "{~You feel your way along the passage by the dado.|In the passage you find the fire bucket, with
    your shin.|The passage is as Dr Ambler would have wished.}" if p is passage
  "The club stops talking as you come back to the table." if p is dining_room
  "{victim} is still on the floor, under a tablecloth. You do not lift it." if p is victim.at
  "{setting(p)} There is a shape in the dust where {instrument} used to be." if p is instrument.home

fact pressed(guest)

// The sneak gives way. The murderer and the honest stand their ground in the same words.
scene press
  cast me: stenographer
  cast g: guest where !pressed(g) & g.at is me.at
  cast other: guest where gainsays(other, g) | gainsays(g, other)
  prompt "Put it to {g} that the stories do not agree"
  weight 3
  pressed(g)
  "You read {g} two passages from the minutes: {their(g)} own account of the last walk, and that of
    {other}. Then you wait, with the pencil up."
  if g is sneak
    !lying(g)
    g "{confession}"
    g tells me spent(g, bird) is spent(g, bird)
    g tells me g.alibi is nobody
  else
    g "{indignation(other)}"
    g feels <pleasure=-0.7, arousal=0.7, dominance=0.8> for 6

grammar indignation(other: guest)
  "Then {other} is mistaken."
  "Said where I was. {other} can say it outside." <curt=1>
  "Then one of us is lying, and I leave you to consider which of us is {other}." <grand=1>
  "Poor {other}. It has been a long evening for a mind of that type." <pious=1>
  "But {other} has no gift for narrative. You can't prefer that version." <gushing=1>
  "The statements are incompatible. Mine is the true one. I see that that does not help." <exact=1>
  "Then {other} has been at the water. I stick to mine." <breezy=1>

// Told to their faces what she knows, they own up to that much.
rule found_out(g: guest): now is inquiry & heard_reason(g) &
    any(m: motive where g believes clerk believes g.grudge is m)
  "{g} catches your sleeve as you get up."
  g "{admission}"
  g feels <pleasure=-0.5, arousal=0.6, dominance=-0.6> for 6

grammar admission
  "That is true. It does not mean that I did anything about it."
  "Quite true. Wished the blighter dead. Not an offence." <curt=1>
  "It is perfectly true. If I killed everyone who had behaved badly to me there would be no
    county." <grand=1>
  "It is so. I have sinned in thought. I have generally found that enough." <pious=1>
  "Yes, it's true, and I've cried for a week. But I only ever do it on paper." <gushing=1>
  "That is accurate. You will find that it is not unique." <exact=1>
  "All right, it's so. But I'd never have got round to it. Ask my creditors." <breezy=1>
