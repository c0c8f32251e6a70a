// Jobs that are done by talking: a warning, and an apology that can mend a tie.

mission warn(c: settler, t: threat)
  from settler
  when free(giver) & tie(giver, c) > 0 & c.at is not giver.at & t.at is not none & !hears_of(c, t)
  when !any(other: settler where other.errand is c) & time_for(2)
  let deadline = days_off(5)
  prompt "Warn {c} of {t}"
  offer "{warn_offer(c, t)}"
  until self.at is c.at "Find {c} {c.at.exactly} by day {deadline}"
  until c knows t.at | !exists(t) "Tell {them(c)} where {t} is"
  fails turn > deadline
  on accepted
    do take_on(giver, c, c.at)
  on declined
    do turn_down(giver)
  on achieved
    do introduce(c)
    if !exists(t)
      "You told {c} about {t}, and that it no longer mattered."
      c "Dead already? Still, it was thought of."
    elif forewarned(c, t)
      c "{warned(giver)}"
    else
      "You made sure that {c} had heard about {t}."
      c "I had heard. But tell {giver} that I took it kindly."
    sway self by c 0.5
    do settle(giver, 0.6)
  on failed
    do let_down(giver)

// It was news, and she brought it.
define forewarned(c: settler, t: threat): !hears_of(c, t) & source(c, t.at is t.at) is you

action give_warning(c: settler, t: threat): pursues(self, warn(c, t)) & c.at is self.at
  by stranger
  prompt "Warn {c}"
  priority 3
  weight 1000
  do introduce(c)
  self tells c t.at is t.at

grammar warn_offer(c: settler, t: threat)
  "{c} has not been notified of {called(t)} {located(t.at)}. I would wire, if there were a wire." if speaker is clerk
  "Message for {c}, {c.at.exactly}: {called(t)}, {located(t.at)}, keep clear. Repeat it back." if speaker is soldier
  "{c} goes about with {their(c)} head in a bag. Tell {them(c)} there's {called(t)}
    {located(t.at)}." if speaker is platelayer
  "I dreamed of {c} with no boots on. Go and say that there is {called(t)} {located(t.at)}. Leave out the
    dream." if speaker is herder
  "{c} doesn't know about {called(t)}. {located(t.at)}. Ought to." if speaker is trapper
  "Tell {c} of {called(t)} {located(t.at)}. I do not think {they(c)} is ready to be called." if speaker is nun
  "Nobody's told {c} about {called(t)} {located(t.at)}. Say it's from me. Do the voice." if speaker is child

grammar warned(sender: settler)
  "And {sender} sent you a day's walk to say so. I had not known I was on that list." if speaker is clerk
  "First I've heard. It generally is. My compliments to {sender}." if speaker is soldier
  "I was going out there Sunday. Well. Tell {sender} I wasn't." if speaker is platelayer
  "{sender} worries like a ewe with one lamb. I will take the other path." if speaker is herder
  "Missed that. Don't tell {sender} I missed it." if speaker is trapper
  "I am in God's hands. But thank {sender}, and I shall take the spade." if speaker is nun
  "Really? Where exactly? How do you get there?" if speaker is child

fact heard_out(settler)

define at_odds(a: settler, b: settler): work(a, b) < 0 | friendship(a, b) < 0

mission make_peace(c: settler)
  from settler
  when free(giver) & at_odds(giver, c) & !heard_out(giver) & !heard_out(c) & c.errand is not giver
  when time_for(2)
  weight 4
  let deadline = days_off(7)
  prompt "Speak to {c} for {giver}"
  offer "{quarrel(giver)}"
  until heard_out(c) "Talk to {c} {c.at.exactly} by day {deadline}"
  fails turn > deadline
  on accepted
    do take_on(giver, c, c.at)
  on declined
    do turn_down(giver)
  on achieved
    if !at_odds(giver, c)
      sway self by c 0.8
      do settle(giver, 0.7)
    else
      giver.errand = none & giver.sent_to = none
      "It got back to {giver}, tears and all, and {they(giver)} did not thank you for them."
      do reckon(giver)
  on failed
    do let_down(giver)

grammar quarrel(c: settler)
  "Mrs Holt at Railhead has not addressed me since I fined her gang for a funeral. You might convey that the fine
    was correct, and that I have since paid it myself." if c is ferrant
  "I called Ferrant a thing, over the wages. Tell him at the Tank it still stands, but I shouldn't have said it in
    front of the clock." if c is dagny
  "I requisitioned the Convent's door. For a stretcher. Tell Mother Ansgar the man lived, and I'd do it again, and
    I think about the draught." if c is kolb
  "I told Sergeant Kolb where he would spend eternity. Say to him that I was not in a position to
    know." if c is ansgar
  "Temir Ayen's dog. My trap. Three years back. Tell him it was a good dog. Tell him it was a good trap." if c is jun
  "I pulled up Jun Tallow's traps and put them down a well. Say that I could remember which well." if c is temir
  "I described Mrs Dun's cheese in the stock book as building materials. Tell her that it was a clerical error. It
    was not." if c is bask
  "I said that Imre Bask keeps his thumb on the scale. Tell him I have thought about it, and it is a small
    thumb." if c is mirit

grammar relenting(c: settler)
  "It was an accurate term. I had not expected her to know it. You may say that the clock has
    forgotten." if c is ferrant
  "Out of his own pocket? The fool. He's not been paid either." if c is dagny
  "Not in a position. Well, that's a reprieve. Tell her I'll send a man about the door." if c is kolb
  "He has never asked how we managed. We hung a blanket. Tell him it was a poor door." if c is ansgar
  "Know which well. Wanted him to say it." if c is jun
  "He was a stupid dog. I have not been able to tell anyone. Say that she may cross the top pasture." if c is temir
  "It is the flour that is small. But I take it as meant." if c is bask
  "Building materials. Did he put a price? Then he may have another." if c is mirit

action plead(c: settler): pursues(self, make_peace(c)) & c.at is self.at > heard_out(c)
  by stranger
  prompt "Give {c} the message"
  priority 3
  weight 1000
  pick sender: settler where sender.errand is c & at_odds(sender, c)
  do introduce(c)
  * "Say it word for word"
    "You gave {sender}'s message {~as you had it, pauses and all|without taking the corners off}."
    c "{relenting(c)}"
    do mend(sender, c)
  * "Improve it"
    "You made something handsome of {sender}'s message. There were tears in it, and a sleepless night."
    if ill_informed(c) | chance(0.3)
      c "I never knew {they(sender)} had it in {them(sender)}."
      do mend(sender, c)
      sway self by c 0.5
    else
      c "{sender} never said that. Go and stand outside."
      sway self by c -0.4

ticket mend(a: settler, b: settler)
  work(a, b) = abs(work(a, b)) & work(b, a) = abs(work(b, a))
  friendship(a, b) = abs(friendship(a, b)) & friendship(b, a) = abs(friendship(b, a))
  "{reconciled}"

grammar reconciled cycle
  "They were seen that Sunday on the same side of a stove."
  "Since then they have disagreed only about the weather."
  "We had been going round that quarrel for so long that we still do."
