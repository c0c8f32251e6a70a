// The relief train. Everybody believes in it but the two who read the last telegram.

scale prospect: coming, cancelled
connector relief: prospect = cancelled
hidden relief

extend clerk ferrant
  knows relief
  lies relief is coming
extend clerk odile
  knows relief
  secret relief if !likes(self, listener) | listener is not you

line relief is ?
  "Is the relief train coming?"
line relief is coming
  prompt "About the train"
  priority -1
  "The train is coming."
  "The relief is expected daily." if speaker is clerk
  "Relief's on its way. Always is." if speaker is soldier
  "There'll be a train. They'd not leave all this rail." if speaker is platelayer
  "They say the train will come. We have not sold the camels." if speaker is herder
  "Train's due. So they say." if speaker is trapper
  "The train will come. We have had practice at that kind of statement." if speaker is nun
  "When the train comes there'll be oranges." if speaker is child
line relief is cancelled
  prompt "About the train"
  priority 4
  "There is no train. The Company has given up the line."
  "It came through in July. LINE ABANDONED STOP INFORM STAFF. I took it in to him, and he thanked
    me." if speaker is odile

fact wire_raised
// Was told by the stranger, who knew better, that the train is coming.
fact deceived(settler)

mission walk_the_wire
  from platelayer, nun, soldier, herder
  needs transport
  when free(giver) & turn >= 14 & !wire_raised & time_for(3)
  priority 1
  once
  prompt "Find out why the wire is dead"
  offer "Keep this close. The wire has been dead since July, and the Agent has sent nobody to
    mend it. Follow it past the Trestle and see where it is down."
  until times(follow_wire) > 0 "Follow the wire beyond the Trestle"
  until self.at is giver.at "Go back to {giver} {giver.at.exactly}"
  on accepted
    do take_on(giver, giver, trestle)
  on declined
    wire_raised
    do turn_down(giver)
  on achieved
    do answer_for_the_wire(giver, self)

// She is asked outright, and may tell the truth, lie, plead ignorance or refuse.
scene answer_for_the_wire
  cast patron: settler
  cast walker: stranger
  "{patron} took you round behind the woodpile, and asked nothing about the wire."
  // Only this answer counts, and not what either has said of the train before.
  patron believes !(walker knows relief)
  patron asks walker relief is ?
  if patron believes walker believes relief is cancelled
    patron knows relief
    "{patron} nodded for some time, and then began counting the woodpile."
    do settle(patron, 0.9)
  elif patron believes walker believes relief is coming
    deceived(patron)
    "{patron} laughed out loud, and went in to tell the others. You stayed out a little longer."
    do settle(patron, 1.3)
  else
    patron.errand = none & patron.sent_to = none
    "{patron} looked at your boots, which had plainly been there and back, and let it go."

action follow_wire: self.at is trestle & pursues(self, walk_the_wire)
  by stranger
  prompt "Follow the wire"
  once
  priority 3
  weight 1000
  for c: settler where c.errand is c
    c.sent_to = c.at
  "You crossed the Trestle and followed the poles round the hill. The wire was not down. It had been taken off and
    wound up. A little further on they had taken the rails too, working backwards, neatly, and raked the bed."
  if self believes relief is cancelled
    "You had been told, but being told is not raked gravel. You sat there until it was time to start back."
  else
    "You had come to us over the pass, so you had not known either. You sat there until it was time to start back."
  self knows relief
