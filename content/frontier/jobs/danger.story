// Scout, defend and kill. A giver can ask only about what they believe, and the first two lead on to the third.

fact surveyed(wild)
// She has killed something there since she was sent to look.
fact emptied(wild)
fact repelled(threat)

mission scout(p: wild)
  from soldier, trapper, herder, platelayer, clerk
  when free(giver) & !any(t: threat where t.at is p) & !any(c: settler where c.errand is p)
  when time_for(3)
  weight 0.8
  let deadline = days_off(8)
  prompt "Scout {p} for {giver}"
  offer "{scout_offer(p)}"
  until surveyed(p) "Look over {p}, and be back by day {deadline}"
  until self.at is giver.at "Report to {giver} {giver.at.exactly} by day {deadline}"
  fails turn > deadline
  on accepted
    !surveyed(p) & !emptied(p)
    do take_on(giver, p, p)
  on declined
    do turn_down(giver)
  on achieved
    pick t: threat where self believes t.at is p
    if t is none & emptied(p)
      self "There was something {p.exactly}. There is not now."
    elif t is none
      self "There is nothing {p.exactly} but weather."
    else
      self tells giver t.at is p
    giver "{thanks}"
    do settle(giver, 0.9)
    if t is not none
      giver briefs self on kill(t)
  on failed
    do let_down(giver)

grammar scout_offer(p: wild)
  "I have a return to make on the condition of {p}, and have put 'as before' for two years. Would you go and see whether
    it is?" if speaker is clerk
  "No patrol to {p} since August. Go, look, come back. The third part is the one they forget." if speaker is soldier
  "I have a blank on the map at {p}. Go, look, come back. The third part is the one they forget." if speaker is soldier
  "Nobody's walked {p} since the pay stopped. Have a look first, would you? You're not on the strength, so you'd not be
    missed off it." if speaker is platelayer
  "We're to dig turf out by {p}. Have a look first, would you? You're not on the strength, so you'd not be missed off
    it." if speaker is platelayer
  "The birds went up from {p} this morning and did not come down. You have legs and no flock." if speaker is herder
  "I want to move the wethers past {p}. You have legs and no flock." if speaker is herder
  "Too quiet, out at {p}. Go and see why." if speaker is trapper
  "No hares, out at {p}. Go and see why." if speaker is trapper

action survey(p: wild): self.at is p & pursues(self, scout(p)) & !surveyed(p) > surveyed(p)
  by stranger
  prompt "Look over the ground"
  priority 3
  weight 1000
  pick t: threat where t.at is p
  if t is none
    "{empty_ground}"
  else
    studied(t)
    "{watching(t)}"
  do turn_back(p)

grammar empty_ground cycle
  "You quartered the ground until dark, and found one set of tracks, and followed them, and they were yours."
  "You gave it a whole day. A raven gave it the morning."
  "You lay behind a rock for three hours, watching what proved to be another."

grammar watching(t: threat) cycle
  "You lay a day downwind of {t}, and learned where it drank and which side it favoured." if t is beast
  "You watched {t} from the rocks. He talked to himself, and left gaps for the answers." if t is rogue
  "You watched {t} turn over stones for an hour. It was thinner than its tracks." if t is beast
  "You found where {t} slept, and how soundly. He had made a shelf." if t is rogue

mission defend(t: threat)
  from settler
  when free(giver) & t.at is not none & t.notoriety >= 55 & !repelled(t) & !any(c: settler where c.errand is t)
  when time_for(1)
  weight 2
  let deadline = days_off(3)
  prompt "Defend {giver.at} from {t}"
  offer "{defend_offer(t)}"
  until repelled(t) | !exists(t) "Sit up {giver.at.exactly} by day {deadline}"
  fails turn > deadline
  on accepted
    do take_on(giver, t, giver.at)
  on declined
    do turn_down(giver)
  on achieved
    if self.at is giver.at
      giver "{thanks}"
    sway self by 0.12 for c: settler where c.at is giver.at
    do settle(giver, 0.5)
    if exists(t) & self.at is giver.at
      giver briefs self on kill(t)
  on failed
    do let_down(giver)

grammar defend_offer(t: threat)
  "The premises have been tried, twice, by {called(t)}. There is provision for a night watchman, though not for
    paying one." if speaker is clerk
  "Expecting {called(t)} tonight or tomorrow. I've been on sentry since Friday. Take the middle watch." if speaker is soldier
  "We've had {called(t)} round the {? speaker.at is railhead : wagons | pump house} three nights. We can't sit up and swing a hammer too." if speaker is platelayer
  "Last night {called(t)} walked all round the wall, counting. Sit in the gap tonight." if speaker is herder
  "{called(t)}. Circling. Comes in tomorrow, I'd say. Needs somebody awake." if speaker is trapper
  "We are to be visited by {called(t)}. We shall watch and pray, but it would be a help to divide the
    work." if speaker is nun
  "At night {called(t)} comes and breathes at the wall by my bed. They say it's the wind. Will you stay
    up?" if speaker is child

action sit_up(t: threat): pursues(self, defend(t)) & any(c: settler where c.errand is t & c.at is self.at) > repelled(t)
  by stranger
  prompt "Sit up for {t}"
  priority 3
  weight 1000
  studied(t) & t.notoriety -= 25
  "{night_watch(t)}"

grammar night_watch(t: threat) cycle
  "You sat up with a shovel of coals under a bucket. {t} came at four, and you took the bucket off. We found
    singed hair as far as the ridge." if t is beast
  "You moved the bell-wire a foot nearer and sat down behind the woodpile. {t} had learned where it used to be. He
    left a boot." if t is rogue
  "Towards morning a piece of the dark turned out to be {t}. You beat a pan and walked at it. We lay listening to
    the pan get further away, and were ashamed, and slept." if t is beast
  "{t} came when the moon was down. You said good evening, from quite close, and then answered yourself in a
    deeper voice. He did not stay to count you." if t is rogue

mission kill(t: threat)
  from soldier, trapper, herder, platelayer, clerk
  when free(giver) & t.at is not none & !any(c: settler where c.errand is t)
  when time_for(3)
  weight 2
  let deadline = days_off(9)
  prompt "Kill {t}"
  offer "{kill_offer(t)}"
  until !exists(t) "Find {t}, make an end, and be back by day {deadline}"
  until self.at is giver.at "Tell {giver} {giver.at.exactly} by day {deadline}"
  fails turn > deadline
  on accepted
    do take_on(giver, t, t.at)
  on declined
    do turn_down(giver)
  on achieved
    self says self did finish(t)
    giver "{thanks}"
    do settle(giver, 1 + 0.4 * t.ferocity)
  on failed
    do let_down(giver)

grammar kill_offer(t: threat)
  "There remains {called(t)}, {located(t.at)}. I should like to be able to rule a line under that." if speaker is clerk
  "Objective: {called(t)}, {located(t.at)}. I can't leave the post." if speaker is soldier
  "Objective: {called(t)}, {located(t.at)}. No prisoners; we can't feed them." if speaker is soldier
  "It's {called(t)} or us, {located(t.at)}. Take the long bar. Bring it back." if speaker is platelayer
  "It's {called(t)} or us, {located(t.at)}. I'd go, only I've people who'd notice." if speaker is platelayer
  "There is {called(t)} {located(t.at)}, and there is my flock. The grass will not carry both." if speaker is herder
  "There is {called(t)} {located(t.at)}, and there is my flock. One of them will see the spring." if speaker is herder
  "{called(t)}. {located(t.at)}. Won't take bait. Has to be by hand." if speaker is trapper
  "{called(t)}. {located(t.at)}. Knows my smell. Doesn't know yours." if speaker is trapper
