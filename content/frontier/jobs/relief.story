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

mission walk_the_wire
  from platelayer, nun, soldier, herder
  needs transport
  when free(giver) & turn >= 14 & !wire_raised
  priority 1
  once
  prompt "Find out why the wire is dead"
  offer "Keep this close. The wire has been dead since July, and the Agent has sent nobody to
    mend it. Follow it past the Trestle and see where it is down."
  until times(follow_wire) > 0 "Follow the wire beyond the Trestle"
  on accepted
    do take_on(giver, giver, trestle)
  on declined
    wire_raised
    do turn_down(giver)
  on achieved
    giver.errand = none & giver.sent_to = none

action follow_wire: self.at is trestle & pursues(self, walk_the_wire)
  by stranger
  prompt "Follow the wire"
  priority 3
  weight 1000
  self knows relief
  "You crossed the Trestle and followed the poles round the hill. The wire was not down. It had been taken off and
    wound up. A little further on they had taken the rails too, working backwards, neatly, and raked the bed."
  "You had come to us over the pass, so you had not known either. You sat there until it was time to start back."
