// Three days. Each has a morning call, a noon, an afternoon call and a night; the last night is
// the reckoning. The plot sets the hour, and the players then take their turns in it.

connector day: 1..3
fact dark

// The sleuths go where their scenes take them, and talk when they get there.
remove action go
remove action wait
remove action talk

plot main
  do arrival
  do noon
  do evening
  do morning
  do noon
  do evening
  do morning
  do noon
  do reckoning

scene arrival
  run prologue()
  nino "There's four have a key to the stair. Bruna, for the ironwork. Don Fermo, to bless it. The
    Mayor. And Zelinda took his dinners up."
  ilde "And what will they tell me?"
  nino "That they were at home. They never are. They all go somewhere at night, and each can see
    the next one's lantern, and nobody says. They'd have to like you. Or be caught."
  ilde "Then three of them saw a lantern, and have no reason to lie about it. The fourth saw
    nothing, and will need a neighbour to have been on that stair."
  "She wrote that down. The court on the plain believes nothing that is not signed in a notebook,
    and the pass would be open only until Friday."
  do doors_shut

scene morning
  !dark & day += 1
  "{daybreak}"
  do doors_shut

grammar daybreak in order
  "Wednesday came the way our days do, as a thinning of the dark. High up, the peaks turned the
    colour of apricots. We have learned not to look."
  "On Thursday the muleteer walked out to smell the pass, and came back, and began greasing the
    harness. The magistrate had one day left."

scene doors_shut
  for c: suspect
    c.at = c.home

ticket gather(p: place)
  for c: character
    c.at = p

scene noon
  do gather(square)
  if day is 2
    "At noon there was cloud on the ridge. We stood in the square all the same, for the quarter of
      an hour, and then we went in."
  else
    "{noon_bell}"
    if day is 3 & two_players
      do aiming(nino)
    else
      do aiming(ilde)
  do doors_shut

grammar noon_bell in order
  "Toward noon we came out, as we always do, and stood about. Orso had sold the light by the
    quarter-hour, and now there was nobody to pay. It was the boy who said that the law had better
    choose."
  "Thursday noon was clear as gin. We had put on our better hats, and were all being noticeably
    good."

scene aiming
  cast chooser: sleuth
  * "Give the sun to {c}, though {list(w: suspect where dislikes(w, c))} will see" for c: suspect if !sunned(c)
    chooser does give_sun(c)

fact sunned(suspect)

// Whoever has the light is grateful, and any enemy who is there to see it is not.
action give_sun(c: suspect): > sunned(c)
  by sleuth
  run sunbeam(c)
  c feels <pleasure=0.6> for 4 about ilde
  c feels <pleasure=0.6> for 0 about nino
  for w: suspect where w.at is self.at & dislikes(w, c)
    w feels <pleasure=-0.35> for 4 about self
    w "{envy(c)}"

grammar basking(c: suspect)
  "Bruna came out with the tongs still in her hand. She shut her eyes. We had not known that her
    hair was red; it had been black since November." if c is bruna
  "Don Fermo came out to say that others had more need of it, and got as far as 'others'. He
    stood with his cracked hands turned up, like a man feeling for rain." if c is fermo
  "The Mayor stepped onto his balcony to acknowledge it. In that light we could see the ink where
    he had blacked the seams of his coat, and we looked at the mountain until he had
    finished." if c is prandi
  "Zelinda dragged out the geranium, the bedding and the cat. Last she brought a man's flannel
    shirt, and held it open in the light until it was warm, and ran with it somewhere under her
    shawl." if c is zelinda

// The old feuds have their own words. The rest are for an enemy made this week.
grammar envy(c: suspect) best
  "Him. Owes me for eleven years of hinges." if speaker is bruna & c is prandi
  "It shines on the just and the unjust, we are told. I had not understood that it was to be
    aimed." if speaker is fermo & c is zelinda
  "To a forge. Which has a fire. This is noted." if speaker is prandi & c is bruna
  "Oh, lovely, give it to him that's getting eternal light anyway, never mind my
    chest." if speaker is zelinda & c is fermo
  "{on_informers(c)}" priority -1 if c.swore is not none
  "{on_favourites(c)}" priority -1 if c.swore is none

grammar on_favourites(c: suspect)
  "Waste of good light." <wordy=-1, formal=-1>
  "I am trying to be glad. I should like it known that I am trying." <wordy=1, formal=1>
  "The allocation is queried." <wordy=-1, formal=1>
  "That's it, give it to {them(c)}, after what I've had said to me, I'll sit in the cellar and
    sprout." <wordy=1, formal=-1>

grammar on_informers(c: suspect)
  "So that's what talking pays." <wordy=-1, formal=-1>
  "It used to be thirty pieces of silver. I see that it is now the whole sheet." <wordy=1, formal=1>
  "Informers are being illuminated. At public expense." <wordy=-1, formal=1>
  "That's right, warm {them(c)} up, it'll loosen the tongue, not that it wants it." <wordy=1, formal=-1>
