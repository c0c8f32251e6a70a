// The player, and what she can do on any day. Weights make chance play her as someone who keeps her word.

kind stranger is character
stranger you "You"
  player
  pronouns she
  at = tank

// Walking and talking each get one option and a menu of their own, to keep the first menu short.
remove action go
remove action talk

scene walk
  cast walker: stranger
  prompt "Walk on"
  priority 1
  weight 2 + 10 * count(p: place where due(p) & p is not you.at)
  * "{cap(p)}{signpost(p)}" weight pull(p) for p: place where p is not you.at
    you.at = p
    "{arrival(p)}"
    trodden(p)
    do look_about(p)

define pull(p: place): (200 * count(c: settler where c.sent_to is p) +
  0.5 * count(c: settler where c.at is p & !likes(c, you)))

grammar signpost(p: place) best
  ""
  ", for {list(c: settler where c.sent_to is p)}" if due(p)

fact noted(windfall)

ticket look_about(p: place)
  for t: threat where t.at is p
    "{signs(t)}"
  for w: windfall where w.at is p & !noted(w) & !any(c: settler where c.errand is w)
    noted(w)
    "You {~made a note of|nearly walked past|came on} {w}."
  pick teller: settler where teller.at is p & !dislikes(teller, you)
  if teller is not none & !due(p)
    teller gossips with you

// A cycle to each kind, so that one kind's turn does not use up the other's.
grammar signs(t: threat)
  "{beast_signs(t)}" if t is beast
  "{rogue_signs(t)}" if t is rogue

grammar beast_signs(t: threat) cycle
  "{t} had been there that morning, and had not gone far."
  "There was wool in the droppings. It was {t}."
  "You smelled {t} before you had put down your pack."
  "The ravens were keeping to one place, and waiting for {t} to finish."
  "You set your hand in a print of {t}, and had room to spare."

grammar rogue_signs(t: threat) cycle
  "There was a thread of smoke, kept small. That was {t}."
  "{t} had been sleeping there, on a Company tarpaulin."
  "Somebody coughed, a long way off, and tried not to. It was {t}."
  "{t} had hung a shirt on a bush, and was not in it."
  "You found a tin that had been opened with a stone, and so knew that {t} was about."

// A first call counts for something, though less than a job.
fact visited(settler)

scene call_on
  cast caller: stranger
  when any(c: settler where c.at is you.at)
  prompt "Talk to somebody"
  weight 0.1
  * "{billing(c)}" for c: settler where c.at is you.at
    do introduce(c)
    you talks with c
    if !visited(c)
      visited(c)
      do oblige(c, 0.25)

replace action wait
  by stranger
  prompt "Rest{? wounds > 0 & self.at is camp : , and heal a wound} (day {turn} of {last_day}; {hands} for you, of the {majority} you need)"
  priority -2
  weight 0.1 + wounds * count(p: camp where p is self.at)
  if self.at is camp
    "{? wounds > 0 : You lay up for a day and let the hurt close. | {idle_day}}"
    wounds -= 1
    pick a: settler where a.at is self.at
    pick b: settler where b.at is self.at & b is not a
    a gossips with b
    b gossips with self
  else
    "You sat out a day with your back to a rock."

grammar idle_day cycle
  "You spent a day by the stove, taking up as little of it as you could."
  "You mended your boots and listened."
  "You held wool for somebody, and were not asked to stop."
  "You ate a day's bread and did nothing for it. It was not mentioned."
