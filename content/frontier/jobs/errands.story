// What all jobs share: asking for one, keeping track of it, and being thanked or blamed.

// A settler has one job out at a time. `sent_to` is where it needs the stranger next.
connector errand(settler): entity
connector sent_to(settler): place
connector ask_from(settler): number
fact served(settler)
fact introduced(settler)

define jobs: count(c: settler where c.errand is not none)
define free(c: settler): c.errand is none
define hiring(c: settler): c.at is you.at & free(c) & turn >= c.ask_from & !dislikes(c, you)
define due(p: place): any(c: settler where c.sent_to is p)

scene ask_for_work
  cast asker: stranger
  when turn < last_day - 1 & jobs < 3 & any(c: settler where hiring(c))
  prompt "Ask for work"
  priority 2
  weight (0.2 + 12 * count(c: settler where hiring(c) & !likes(c, you))) / (1 + 20 * jobs * jobs)
  let held = jobs
  while jobs is held
    * "{billing(c)}" weight max(0.05, 1 - 3 * attitude(c, you)) for c: settler where hiring(c)
      c.ask_from = turn + 8
      do introduce(c)
      c briefs you
      else
        c "{no_work}"
    * "Leave it for today" weight 0
      break

ticket introduce(c: settler)
  if !introduced(c)
    introduced(c)
    "{c.sketch}"

ticket take_on(patron: settler, matter: entity, p: place)
  patron.errand = matter & patron.sent_to = p
  "{? p is you.at : {~You said you would.|You nodded.} | {agreeing}}"

// The deed is done, and whoever asked for it is waiting to hear.
ticket turn_back(matter: entity)
  for c: settler where c.errand is matter
    c.sent_to = c.at

ticket settle(patron: settler, worth: number)
  patron.errand = none & patron.sent_to = none & served(patron) & patron.ask_from = turn + 12
  if patron is soldier
    cartridges += 1
    "{? patron.at is you.at : {soldiers_pay(patron)} | {patron} sent a cartridge after you, in a sock.}"
  elif patron is nun & you.at is convent & wounds > 0
    wounds = 0
    "The sisters would not let you go until they had sewn you up."
  do oblige(patron, worth)

ticket let_down(patron: settler)
  patron.errand = none & patron.sent_to = none
  "{gave_up(patron)}"
  do oblige(patron, -0.7)

ticket turn_down(patron: settler)
  you "{declining}"
  patron "{refused}"

grammar soldiers_pay(c: settler) cycle
  "{c} lost a cartridge where you would find it."
  "{c} wrote off one cartridge as damp, and gave it to you."
  "{c} shook hands, and there was a cartridge in it."

grammar agreeing cycle
  "You said you would."
  "You asked which way that was."
  "You did not ask what it paid. We noticed that."
  "You nodded."
  "You retied your boots, which we had learned meant yes."
  "You took it on."
  "You looked at the sky, and agreed."

grammar declining cycle
  "Not that."
  "Ask somebody else."
  "I have only the two legs."
  "No."

grammar no_work
  "There are no vacancies." if speaker is clerk
  "No orders for you today." if speaker is soldier
  "I've not enough to do myself." if speaker is platelayer
  "The sheep are doing it all." if speaker is herder
  "Don't need anything." if speaker is trapper
  "We want for nothing. It is in the vows." if speaker is nun
  "You could be the horse. No, you're too sad." if speaker is child

grammar gave_up(c: settler) cycle
  "{c} had stopped looking up the path for you, and said so to anyone who passed." if c.at is not you.at
  "You had given {c} your word. We keep those, here, having little else to keep."
  "It was too late now for what {c} had asked."
  "{c} did not bring it up, and went on not bringing it up for some days."

grammar refused
  "I shall put that you were asked." if speaker is clerk
  "With regret, then. The regret is printed on the form." if speaker is clerk
  "Can't order you. Pity." if speaker is soldier
  "Dismissed, then." if speaker is soldier
  "Suit yourself. It's a long winter for it." if speaker is platelayer
  "No, well. Nor would I." if speaker is platelayer
  "A guest may refuse. A guest also leaves." if speaker is herder
  "Then drink your tea." if speaker is herder
  "Hm." if speaker is trapper
  "Thought not." if speaker is trapper
  "You are forgiven. It is no trouble." if speaker is nun
  "Then somebody else will be sent." if speaker is nun
  "I said you wouldn't." if speaker is child
  "I'm telling." if speaker is child

grammar thanks
  "{clerk_thanks}" if speaker is clerk
  "{soldier_thanks}" if speaker is soldier
  "{platelayer_thanks}" if speaker is platelayer
  "{herder_thanks}" if speaker is herder
  "{trapper_thanks}" if speaker is trapper
  "{nun_thanks}" if speaker is nun
  "{child_thanks}" if speaker is child

grammar clerk_thanks cycle
  "The Company is obliged to you. I am afraid that is all it is."
  "I shall enter it. In ink."
  "That closes the matter. I had grown used to it."
  "I have no authority to thank you. Thank you."
grammar soldier_thanks cycle
  "Very good. Stand easy."
  "I've had worse under me, and drawing pay."
  "Noted. Get something hot."
  "If I had a stripe I'd give you half."
grammar platelayer_thanks cycle
  "That's a day's work. I know one when I see it."
  "Shove up, there. Let her at the stove."
  "You'll do. I didn't say what for."
  "Level and to gauge, that is."
grammar herder_thanks cycle
  "Take the place away from the door."
  "May your ewes have twins, when you have ewes."
  "Eat. No, the fat piece."
  "Who were your people? They did not waste their time."
grammar trapper_thanks cycle
  "Good."
  "Huh. Dry your socks."
  "Might show you the ford, some time."
grammar nun_thanks cycle
  "I had asked for somebody. I had pictured them taller."
  "It will be counted, here and elsewhere."
  "God reward you. We can offer turnip."
grammar child_thanks cycle
  "You can see my skull if you like. It's a fox."
  "I told them you would. I bet a button."
  "When I'm big you can live in my house."
