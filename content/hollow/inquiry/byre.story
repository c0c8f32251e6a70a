// The evening gathering, where news goes round and changes minds.

fact resents_warrant(suspect)

scene evening
  dark
  do gather(byre)
  "{byre_opens}"
  for c: suspect where read_to(c) & times(have_words, c) is 0
    c does have_words
  for v: suspect where v believes ilde did show_warrant(v) & !resents_warrant(v)
    resents_warrant(v)
    v says ilde did show_warrant(v)
    do closing_ranks(v)
  for c: suspect where any(w: suspect where fooled_by(c, w) is not none)
    do exploded(c)
  // One lets something slip, and a friend passes on what has been noticed.
  pick c: suspect where unsuspected(c, ilde)
  if c is not none
    "{byre_lull(c)}"
    c says c intends slip_out(c.haunt)
  pick teller: suspect where likes(teller, ilde) & unsuspected(teller.overlooks, ilde)
  let d = teller.overlooks
  if teller is not none
    "{teller} moved along the bench, and spoke without turning {their(teller)} head."
    teller tells ilde d intends slip_out(d.haunt)
  "{byre_closes}"

grammar byre_opens in order
  "Wood is dear, so we spend our evenings in the big byre, between the cows. The women spin and
    the men mend things. We made room for the magistrate, rather more than she needed."
  "That night in the byre there was a calf coming, and we were glad of something to look at that
    was not each other."

grammar byre_lull(c: suspect)
  "The talk ran down. {c} kept looking at the door."
  "Somebody asked {c} to stay for a hand of cards."

grammar byre_closes in order
  "A little before nine, four people yawned."
  "It was a heifer. By the time we had it on its feet, there were four gaps on the benches."

action have_words(w: suspect): w.overlooks is self
  by suspect
  "{self} came in late, walked the length of the byre and stopped in front of {w}."
  self "{quarrel}"
  w "{retort}"
  w feels <pleasure=-0.7, arousal=0.9> for 4 about self

grammar quarrel
  "Say it again. Standing up." <wordy=-1, formal=-1>
  "There is a commandment about false witness. It comes rather far down, and I have sometimes
    wondered whether people get that far." <wordy=1, formal=1>
  "A slander has been uttered. Satisfaction would be demanded, had the pistols been
    kept." <wordy=-1, formal=1>
  "Twenty years I've seen your lantern where it shouldn't be and talked about the weather, twenty
    years, and you couldn't manage three days!" <wordy=1, formal=-1>

grammar retort
  "Saw what I saw." <wordy=-1, formal=-1>
  "I would give a great deal to have been looking the other way." <wordy=1, formal=1>
  "The minutes stand." <wordy=-1, formal=1>
  "Don't you breathe on me, I've got eyes, I didn't ask for them." <wordy=1, formal=-1>

// Only those who have heard of it take it to heart, and the victim's enemy rather enjoys it.
scene closing_ranks
  cast victim: suspect
  for c: suspect where c is not victim & c believes ilde did show_warrant(victim)
    resents_warrant(c)
    if dislikes(c, victim)
      c feels <pleasure=0.3> for 4 about ilde
      "{c} was seen to smile at a cow."
    else
      c feels <pleasure=-0.4> for 4 about ilde
      "{c} {cold_shoulder}."

grammar cold_shoulder cycle
  "had been about to pass the magistrate the chestnuts, and passed them the other way"
  "picked up a stool, and set it down again one cow further off"
