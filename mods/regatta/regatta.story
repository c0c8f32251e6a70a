// A punt race on the Twenty Foot, as one more thing for Edie to do with a summer. The race itself
// is a cut-scene in race.rhai.

fact ducked(character)

// The script takes these in order of name.
kind landmark is thing
landmark mark_1 "the pump house"
landmark mark_2 "the railway bridge"
landmark mark_3 "the dead willow"

extend protagonist edie
  wants race_at_the_regatta 0.9

goal race_at_the_regatta
  prompt "Race at the regatta"
  when self.grade in hand..officer
  until times(regatta_day, self) >= 1
  find boating

scene regatta_day
  cast hero: protagonist
  when off_duty & summer
  offers boating
  once
  hero.energy -= 10
  "Ketter Regatta is one race, for punts, down a quarter of a mile of the Twenty Foot. The drain is
    not wide enough for five punts, and this is the sport.
    {? owns(hero, punt) : {hero} has had hers out every night for a week | {hero} has borrowed one that was being used for lettuces}."
  run punt_race(hero)

// The script plays this with the winner as its second argument, who may be Edie herself.
ticket prize_giving(hero: protagonist, winner: person)
  if winner is hero
    do the_pig
  elif ducked(hero)
    hero.nerve += 4
    "{winner} is given the prize, which is a pig. {hero} watches from inside a horse blanket, and is
      told by several people that it was the best going-in since the old king's jubilee."
  else
    hero.skill += 4
    "{winner} is given the prize, which is a pig. {hero}, having finished dry, is felt not to have
      entered into the spirit."

scene the_pig
  cast hero: protagonist
  "The prize is a pig. It is handed to {hero} by the vicar's wife, head first."
  hero chooses
    * "Sell it"
      hero.money += 8
      "She gets eight pounds for it, and for some time does not care to pass the butcher's."
    * "Give it to Cold Drove"
      hero.standing += 6
      "She walks it down to Cold Drove, where it is kept by all forty houses in turn and becomes too
        well known to eat."

grammar line_up(c: person, friend: person, rival: person, fourth: person, fifth: person)
  "{c} is drawn between {friend} and {rival}, with {fourth} and {fifth} in the reeds on either side.
    Behagg starts them, and after a time it gets about that he has."

grammar first_away(c: person, mark: landmark)
  "The five punts go off as one raft. At {mark} it breaks up, and {c} is on the front piece."
  "{c} gets away first by pushing off from somebody's chest, and leads at {mark}."

grammar still_ahead(c: person, mark: landmark)
  "At {mark} it is still {c}, who has found that by going crookedly one can be the whole width of
    the drain."
  "{c} passes {mark} in front, with a moorhen running ahead like a man with a flag."

grammar overtaking(c: person, mark: landmark)
  "Coming up to {mark}, {c} goes through on the inside, over what had been thought to be land."
  "There is a noise of furniture at {mark}, and {c} comes out of it in the lead."

grammar mishap(c: person) cycle
  "At the back, {c} has to choose between the punt and the pole, and stays with the pole."
  "{c}, lying last, takes a run at it, and is a pace longer than the boat."
  "{c} goes down by the stern, slowly, still poling."

grammar finish(winner: person, second: person, yards: number)
  "{winner} and {second} cross the line locked together, and it is given to {winner}, whose hat was
    further forward." if yards <= 2
  "{winner} wins from {second} by {yards} yards, and having no means of stopping is brought back
    from the sluice." if yards > 2
