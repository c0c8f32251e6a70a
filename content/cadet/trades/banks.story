// The banks, under Gotobed, who has let badgers live in one.

trade banks "the banks"
  master = gotobed
  weak_point = sett

mentor gotobed "Gotobed"
  pronouns he

thing sett "the badger sett at Gault Corner"

extend grammar word_of_warning
  "Gotobed has had five cadets. He did not notice the third." if t is banks

scene walking_the_bank
  cast hero: protagonist
  offers first_day, trade = banks
  hero.strength += 5
  do walk

  interaction walk
    "Gotobed walks the river bank, fourteen miles out and fourteen back, in a waistcoat made of
      former moles. {hero} walks behind. For the first nine miles nothing is said."
  interaction silent after walk: hero.patience in fair..high > hero.skill += 6
    "At the tenth he stops and stamps. Then he moves a yard and stamps again, and she hears it: the
      second is like knocking at an empty house."
    gotobed "Mole. You'll do. Last one talked."
  interaction chatters after walk: hero.patience in low..modest
    hero "What are we looking for?"
  interaction answered after chatters: gotobed.kindness in fair..high > hero.skill += 5
    gotobed "Anything that's doing well. Green patch, fat thistle. That's drinking something."
  interaction unanswered after chatters: gotobed.kindness in low..modest > hero.patience += 6
    "He gives it his consideration. On the way home, passing the same spot, he says, 'Holes.'"

scene puddling
  cast hero: protagonist
  offers lesson, trade = banks
  once
  hero.skill += 7 & hero.energy -= 8
  do trench

  interaction trench
    "A bank is only peat. What keeps the river out is a wall of blue clay down the middle, and the
      clay has to be trodden, barefoot, until it stops arguing."
  interaction treads after trench: hero.strength in fair..high > hero.skill += 5
    "{hero} treads for three days with her skirt in her knickers. Gotobed bites a piece of the
      result and passes it."
  interaction tires after trench: hero.strength in low..modest > hero.strength += 8
    "By noon {hero} cannot lift her feet. Gotobed borrows some sheep and drives them up and down the
      trench, with her among them."
    gotobed "They're no stronger than you. They just don't think it'll end."

scene the_boil
  cast hero: protagonist
  offers lesson, trade = banks
  once
  hero.skill += 7 & hero.knowledge += 3
  do seep

  interaction seep
    "At the foot of the bank a spring has come up in the grass, as pretty as a calendar. Gotobed
      fills his tea mug from it and holds it to the light."
    gotobed "Clear, that's only river. Cloudy, that's bank. What's that?"
  interaction calls_it after seep: hero.nerve in fair..high > hero.skill += 4 & hero.standing += 2
    hero "Cloudy."
    "They build a ring of bags round it and let it fill until its own weight shuts it up. Never cork
      one, he says; it only comes up somewhere you aren't."
  interaction hedges after seep: hero.nerve in low..modest > hero.nerve += 6
    hero "It might be a little cloudy. Or it might be the mug."
    gotobed "That's always the mug, till that's in your bedroom. Say cloudy and be laughed at. Now
      fetch bags and ring it round."

scene the_planted_hole
  cast hero: protagonist
  offers trade_test, trade = banks
  do search

  interaction search
    "For her bank ticket, Gotobed has made three holes in a mile of bank and turfed them over. He
      sits on a gate with the Clerk and a flask. She is to do all of it but Gault Corner, which he
      says he sees to himself."
  interaction four after search: handy(hero) > hero.standing += 5
    "{hero} stamps her way along and reports four."
    gotobed "Four."
    "He goes and looks. He comes back, takes off his waistcoat, and hangs it on her."
  interaction two after search: !handy(hero) > hero.skill += 8
    "{hero} finds two by ear, and the third by going into it up to the knee. Mr Setchell rules that
      the regulations say only 'locate'."

scene badgers
  cast hero: protagonist
  offers discovery, trade = banks
  "Coming home late by Gault Corner, {hero} finds Gotobed lying on his stomach in the grass. He
    pulls her down beside him. Out of the bank, one after another, come five badgers."
  "The sett goes in a long way. He has written 'Sound' against this length every week for six
    years."
  gotobed "I come with the gas, the night Annie was buried. And the old sow come out and shook her
    bedding. Same as Annie did."
  hero chooses
    * "Put it in the Book" weight hero.honesty
      hero does report_flaw(gotobed)
      "She writes it down that night, with measurements. The Board sends six men and a cylinder, and
        afterwards a letter about the cottage, which goes with the job."
    * "Say nothing" weight hero.loyalty
      hero does conceal_flaw(gotobed)
      "They watch until it is too dark to see the stripes. On Friday it is her turn to do the Book.
        'Sound' is a short word and takes no time at all."
    * "Move them and mend it by night" weight 50 if handy(hero) else "She has not the skill"
      hero does mend_flaw(gotobed)
      "She does not report it; she moves them. It takes a fortnight of nights, a trail of peanuts
        and treacle to the old brickworks, and then twelve tons of clay in a wheelbarrow. She is
        bitten once, affectionately in Gotobed's opinion."

scene gault_corner_again
  cast hero: protagonist
  offers aftermath, trade = banks
  do visit

  interaction visit
    "{hero} has the fourteen miles to herself this month."
  interaction sacked after visit: flaw is reported
    "Gotobed is at his daughter's, in a council house with no view of anything that could leak. She
      calls, with tobacco."
  interaction forgiven after sacked: gotobed.kindness in fair..high
    > attitude(gotobed, hero) = 0.3 & hero.skill += 5
    gotobed "I'd have thought less of you. I'd have liked you more, but I'd have thought less of
      you. How's that bit by the willows?"
  interaction shut_out after sacked: gotobed.kindness in low..modest > hero.energy -= 10
    "The daughter says he is out. His boots are on the step, very clean."
  interaction worse after visit: flaw is concealed > hero.energy -= 10
    "At Gault Corner there are two new entrances and a heap of spoil. There is blue clay in the
      spoil. She kicks grass over it, and notices how well she does it."
  interaction sound after visit: flaw is mended > hero.standing += 2
    "She stamps along Gault Corner, and it is like stamping on a church. Gotobed is off with his
      chest, officially. From the top of the bank she can see him at the brickworks, lying on his
      stomach."

scene gault_corner_in_the_dark
  cast hero: protagonist
  offers crisis, trade = banks
  do brim

  interaction brim
    "At Gault Corner the river is level with the path. {hero} can feel it through her boots, a long
      shudder, like a horse about to cough."
  interaction bursts after brim: flaw is concealed > breached
    "Five badgers come out of the bank in a line and go away across the plough. Gotobed watches
      them. Then he puts his mug under what is coming out of the sett, and does not trouble to hold
      it to the lamp."
    gotobed "Run, gal."
    "Thirty feet of bank lies down behind them."
  interaction stands after brim: flaw is not concealed > hero.standing += 4
    "She goes along it with a lamp and a mug. There are five springs at the foot of the new clay,
      and every one runs clear."
  interaction joined after stands: likes(gotobed, hero)
    "There is another lamp coming from the far end, stopping where she would stop."
    gotobed "Clear my end. That won't go here. That'll go over the top at Cold Drove instead, unless
      somebody give it somewhere else to be."
  interaction alone after stands: !likes(gotobed, hero)
    "She says so aloud, to nobody. But the river is still rising, and if it cannot get through here
      it will go over the top at Cold Drove."

scene last_of_gotobed
  cast hero: protagonist
  offers farewell, trade = banks
  if likes(gotobed, hero)
    "Gotobed lives to be ninety-one. He leaves {hero} a tea mug, with instructions that it is not to
      be washed."
  else
    "Gotobed is buried in the highest corner of the churchyard. {hero} goes when the others have
      left, and catches herself testing the ground with her heel."
