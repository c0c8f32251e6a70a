// Ways to pass an hour. Which is cheapest depends on what is in the room.

fact amused(local)

goal pastime
  until amused(self)

// A merry enough room gives even Mr Scrope ideas.
rule tempted: ambiance(scrope, merry) - ambiance(scrope, stern) >= 3
  > !amused(scrope) & scrope wants pastime 0.4
  once

play_dominoes: self.at is parlour > amused(self)
  by local
  cost 3
  motives <ease=0.3, company=0.2>
  "At the Dun Cow, {self} {dominoes}"

sing: self.at is parlour > amused(self) & emit merry 1 for 3
  by local
  cost 5 - ambiance(merry) + ambiance(stern)
  motives <company=1, mischief=0.5>
  "{singing(self)}"

doze: self.at is reading_room > amused(self) & emit noise 2 for 2
  by local
  cost 6 - ambiance(quiet)
  motives <ease=1, company=-0.5>
  "In the Reading Room, {self} {dozing}"

grammar dominoes cycle
  "sets out the dominoes. The double six has been a piece of cheese rind since Easter."
  "plays dominoes, left hand against right, and suspects the left."
  "plays dominoes {? ambiance(parlour, stern) >= 1 : very quietly, because of the portrait | with a
    good deal of slamming}."
  "stands the dominoes in a row, and has not the heart to push."

grammar singing(c: local) best
  "At the Dun Cow, {c} sings {song}"
  "Mr Scrope's foot is seen to move. A little later the rest of him stands up and sings 'Meet Me by
    the Gasworks, Maud' in a light, true tenor that nobody at the Duchy knows
    about." if c is scrope & times(sing, c) is 1

grammar song cycle
  "'The Carrier's Last Journey', with the noises."
  "all eleven verses of 'She Was Only the Lock-keeper's Aunt'."
  "something slow about his mother, who is in fact perfectly well."
  "the chorus of one song and the verses of another, and is complimented on both."
  "a song about a turnip, which turns out not to be about a turnip."

grammar dozing cycle
  "closes his eyes to consider the situation abroad, and begins to snore."
  "sinks behind the Gazetteer. It rises and falls, with a noise like a saw in wet wood."
