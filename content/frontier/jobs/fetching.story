// Gather and transport. What is gathered may need sending on, and whoever gets a parcel may have a job in turn.

kind parcel is thing
fact has_sent(settler)

mission gather(w: windfall)
  from settler
  when free(giver) & concerns(giver, w) & w.at is not none & !any(c: settler where c.errand is w)
  when time_for(3)
  weight 2
  let deadline = days_off(8)
  prompt "Fetch {w} for {giver}"
  offer "{? w.at is self : That is {w} you have there. I could use it. | {gather_offer(w)}}"
  until w.at is self "Find {w}, and be back by day {deadline}"
  until self.at is giver.at "Bring it to {giver} {giver.at.exactly} by day {deadline}"
  fails turn > deadline
  on accepted
    do take_on(giver, w, w.place)
  on declined
    do turn_down(giver)
  on achieved
    remove w
    "{put_to_use(w, giver)}"
    giver "{thanks}"
    do settle(giver, 1.1)
    if chance(0.5)
      giver briefs self on transport
  on failed
    do let_down(giver)

grammar gather_offer(w: windfall)
  "I am told of {called(w)} {located(w.at)}. Until it is brought in I cannot record it as lost." if speaker is clerk
  "I am told of {called(w)} {located(w.at)}. It is Company property, as is the ground." if speaker is clerk
  "There's {called(w)} lying {located(w.at)}. Fetch it in and we'll say it fell here." if speaker is platelayer
  "There's {called(w)} lying {located(w.at)}. Call it back pay." if speaker is platelayer
  "There is {called(w)} {located(w.at)}. My own back is spoken for." if speaker is herder
  "There is {called(w)} {located(w.at)}. The ewes are licking the wall." if speaker is herder
  "{called(w)}. {located(w.at)}. Could use it. Heavy." if speaker is trapper
  "We have been shown {called(w)}, {located(w.at)}. We were not shown who would carry it, and then you
    knocked." if speaker is nun
  "We have been shown {called(w)}, {located(w.at)}. It would be a sin to leave it, and I have the bread to see
    to." if speaker is nun
  "There's {called(w)} {located(w.at)} and I'm not allowed past the midden. You can have a quarter." if speaker is child
  "There's {called(w)} {located(w.at)} and I'm not allowed past the midden. It's mine because I thought of
    it." if speaker is child

action pick_up(w: windfall): w.at is self.at > w.at = self
  by stranger
  prompt "Take {w}"
  priority 3
  weight 0.5 + 1000 * count(c: settler where c.errand is w)
  pick here: wild where here is self.at
  here.windfall_due = turn + random(4..7)
  "{gathering(w)}"
  do turn_back(w)

grammar gathering(w: windfall)
  "You picked the coal out of the ballast a lump at a time, and tied it in your coat." if w is coal
  "You raked the coal together with the bar, and left a clean shape on the ground." if w is coal
  "The mail had been thrown from a train that did not slow down. You dug it out of the bank." if w is mail
  "You sawed the salt free with a bootlace and got it up on to your head." if w is salt
  "The birds had left you the rosehips on the inside of the bush. You went in after them." if w is rosehips
  "The coal had frozen into one piece. You kicked it until it was luggage." if w is coal
  "The mail was frozen to the ground, and some of the addresses stayed there." if w is mail
  "Mice had been through the mail, but only the personal parts. You shouldered the rest." if w is mail
  "You broke out the salt with a stone, and learned how many cuts you had." if w is salt
  "You picked rosehips until your hat was full and your hands would not close." if w is rosehips

grammar put_to_use(w: windfall, c: settler) cycle
  "{c} burned three lumps that evening, and people came in to look." if w is coal
  "{c} went through the mail. Most of it was for the town on the map." if w is mail
  "{c} licked a thumb and tried the salt, and knew which end of the lake it came from." if w is salt
  "{c} boiled the rosehips and gave everyone a spoonful, standing over them." if w is rosehips
  "{c} put the coal under the bed, where it could be felt for in the night." if w is coal
  "There was one letter in the mail for a man we buried in June. {c} read it out to him." if w is mail
  "{c} laid down a side of mutton in the salt, for February." if w is salt
  "{c} strung the rosehips over the stove. They are why we have teeth." if w is rosehips

mission transport(c: settler)
  from settler
  when free(giver) & !has_sent(giver) & tie(giver, c) > 0 & c.at is not giver.at
  when time_for(1)
  weight 1.2
  let deadline = days_off(5)
  prompt "Take {giver.sends} to {c}"
  offer "{transport_offer(c)}"
  until self.at is c.at "Find {c} {c.at.exactly} by day {deadline}"
  fails turn > deadline
  on accepted
    spawn load: parcel at self
      name = giver.sends
    has_sent(giver)
    do take_on(giver, load, c.at)
  on declined
    do turn_down(giver)
  on achieved
    remove giver.errand
    do introduce(c)
    "{handing_over(giver, c)}"
    c "{receipt(giver)}"
    sway self by c 0.4
    do settle(giver, 0.5)
    if !served(c) & jobs < 2
      c briefs self
  on failed
    remove giver.errand
    do let_down(giver)

grammar transport_offer(c: settler)
  "One item, being {speaker.sends}, consigned to {c} {c.at.exactly}. At owner's risk." if speaker is clerk
  "One item, being {speaker.sends}, consigned to {c} {c.at.exactly}. It is not personal, and should be kept
    dry." if speaker is clerk
  "For {c}, {c.at.exactly}: {speaker.sends}. By hand. It's not army business, so don't march." if speaker is soldier
  "For {c}, {c.at.exactly}: {speaker.sends}. By hand. If captured, you found it." if speaker is soldier
  "If you're going by {c.at}, there's {speaker.sends} here for {c}. Don't say I made a thing of
    it." if speaker is platelayer
  "If you're going by {c.at}, there's {speaker.sends} here for {c}. It's only in my way." if speaker is platelayer
  "Take {speaker.sends} to {c}, {c.at.exactly}. It is not a gift. It is my turn." if speaker is herder
  "Take {speaker.sends} to {c}, {c.at.exactly}. Let it be seen that it is a good one." if speaker is herder
  "{speaker.sends}. For {c}, {c.at.exactly}. No message." if speaker is trapper
  "Our rule does not allow me {speaker.sends}. {c} has no rule, and is {c.at.exactly}." if speaker is nun
  "This is {speaker.sends}. It's for {c}, {c.at.exactly}. You're not to look at it." if speaker is child
  "This is {speaker.sends}. It's for {c}, {c.at.exactly}. I want it back after." if speaker is child

grammar handing_over(sender: settler, c: settler) cycle
  "You gave {them(c)} what {sender} had sent: {sender.sends}."
  "You set down {sender.sends}, and said who it was from."
  "You had brought {sender.sends} all that way, and {c} looked at it for some time."

grammar receipt(sender: settler)
  "Received in fair condition. Did {sender} seem well? It need not go in writing." if speaker is clerk
  "From {sender}. I shall have to think what it comes under." if speaker is clerk
  "From {sender}? Nothing in my eye. Carry on." if speaker is soldier
  "Tell {sender}: received and understood." if speaker is soldier
  "That's {sender} all over. Put it on the bunk." if speaker is platelayer
  "Now I'll have to send something back." if speaker is platelayer
  "So {sender} is alive. Good. Now I am in debt." if speaker is herder
  "{sender} remembers. It is a fault in {them(sender)}." if speaker is herder
  "Didn't ask for it. Leave it there. Nearer." if speaker is trapper
  "{sender}. Huh." if speaker is trapper
  "I may own nothing. I shall look after it for {sender}, closely." if speaker is nun
  "Tell {sender} it is a vanity, and thank {them(sender)}." if speaker is nun
  "Is that all? Did {sender} say anything about me?" if speaker is child
  "That's mine now. You saw." if speaker is child
