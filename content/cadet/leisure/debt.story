// Falling behind: two ways to catch up, and what happens to those who do not.

scene beet_factory
  cast hero: protagonist
  when off_duty & (autumn | winter)
  offers extra_money
  once
  hero.arrears = 0 & hero.money += 4 & hero.energy -= 25
  "{hero} takes nights at the sugar factory, hosing beet. She is the Board's from seven to five and
    the factory's from eight to four, and is once found asleep on her bicycle, against a wall, with
    her feet on the pedals. It clears the bills. She takes her tea without for the rest of her
    life."

scene pawning
  cast hero: protagonist
  when off_duty
  offers extra_money
  once
  do counter

  interaction counter
    "{hero} takes Tansley her father's blowlamp and his set of lead-dressing tools, in the green
      baize roll."
  interaction decent after counter: tansley.kindness in fair..high
    > hero.arrears = 0 & hero.money += 3
    tansley "Boxwood. He looked after these. I'll put them where nobody'll see them, that's the
      window."
  interaction hard after counter: tansley.kindness in low..modest
    > hero.arrears -= 1 & hero.thrift += 8
    tansley "It's all copper now. I'm really only paying you for the baize."

// This one interrupts her work, and takes whatever costs most to keep.
scene repossession
  cast hero: protagonist
  cast loss: possession where owns(hero, loss) & loss is not dog best loss.upkeep
  when hero.arrears >= 3
  offers work
  priority 1
  once
  !owns(hero, loss) & hero.arrears = 1 & hero.standing -= 8
  "Tansley, who also collects for other people, comes about {loss}. He chooses the dinner hour, and
    the Board's yard."
  tansley "I take no pleasure in this. I take five per cent."
  "Everybody becomes very interested in their sandwiches."

rule sold_up: edie.arrears >= 4 & year is 1952
  goto ending_sold_up
