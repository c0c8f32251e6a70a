// Work among the drains. `ordinary_work` draws from whatever offers `work`: these scenes, those of
// board.story, and the weightier ones about her classmates under people/.

// The price of never resting, which a guided Edie is more likely to pay than one left alone.
scene asleep_at_the_sluice
  cast hero: protagonist
  when hero.energy is low
  offers work
  weight 10
  once
  hero.energy += 25 & hero.standing -= 12
  do nodding

  interaction nodding
    "{hero} has not had an evening in since she can remember. She opens the sluice at Sull St Peter
      for twenty minutes and sits down on the handle to time it. When she wakes there is a moorhen
      going past the cricket pavilion."
  interaction sent_to_bed after nodding: setchell.kindness in fair..high > hero.energy += 15
    setchell "I am suspending you for a week, Miss Murfitt, in disgrace. I find disgrace goes best
      with a hot-water bottle."
  interaction fined after nodding: setchell.kindness in low..modest > hero.money -= 3
    setchell "Three pounds, Miss Murfitt. It would be five, but they were losing."

scene cow_in_the_drain
  cast hero: protagonist
  cast owner: villager
  offers work
  once
  hero.energy -= 6
  do cow

  interaction cow
    "There is a cow in the Twenty Foot. Under the byelaws she is an obstruction, and so {hero}'s.
      {owner}, whose cow she is on land, has come to watch."
  interaction hauls after cow: hero.strength in good..high > hero.standing += 2
    "{hero} gets in behind and lifts. The cow goes up the bank like a wardrobe going upstairs."
  interaction walks_her after cow: hero.strength in low..fair > hero.knowledge += 2
    "There is no lifting her, so {hero} gets in too, and they walk a mile and a half together to
      where the side is lower."
  interaction thanked after hauls, walks_her: owner.kindness in fair..high > hero.standing += 2
    "For the rest of the year there are eggs on her bicycle saddle, with no message."
  interaction blamed after hauls, walks_her: owner.kindness in low..modest > hero.patience += 3
    owner "You've got her all wet."

scene the_blow
  cast hero: protagonist
  cast farmer: villager
  when spring
  offers work
  weight 2
  once
  hero.energy -= 8
  do dust

  interaction dust
    "After three dry weeks the wind gets up and the fields leave. It is dark at noon, and there is
      peat inside the eggs. When it drops, {farmer}'s top four inches are in the Board's drain, with
      his carrot seed."
  interaction claims after dust: farmer.thrift in fair..high
    farmer "That's my land you've got there. I'll have that back."
  interaction mourns after dust: farmer.thrift in low..modest
    farmer "Never mind. I've got some of Rayner's, and that's better stuff."
  interaction digs after claims, mourns: hero.duty in fair..high
    > hero.strength += 5 & hero.standing += 2
    "{hero} is a fortnight digging it out. In June the spoil heap comes up in carrots, the best on
      the Level."
  interaction leaves_it after claims, mourns: hero.duty in low..modest > hero.energy += 8
    "{hero} opens a sluice and passes the matter to the next authority downstream."

scene bog_oak
  cast hero: protagonist
  cast ganger: villager
  offers work
  once
  do trunk

  interaction trunk
    "The dredger strikes an oak, ninety feet long and black right through, that fell over before the
      Pyramids. It has been coming up to meet them ever since. {ganger} has brought some gelignite
      from home."
  interaction saws after trunk: hero.patience in fair..high > hero.skill += 6 & hero.strength += 3
    "{hero} has it sawn, which takes a week and four saws. Underneath is a hazelnut, with a hole in
      it made by a mouse. She keeps it in her purse."
  interaction lets_him after trunk: hero.patience in low..modest
    "{hero} says that he may use a little."
  interaction neat after lets_him: ganger.thrift in fair..high > hero.standing += 2
    "There is a cough underground, and the oak lies in six lengths. It burns all winter in the
      Board's office with a smell of wet dog."
  interaction lavish after lets_him: ganger.thrift in low..modest
    > hero.standing -= 4 & hero.nerve += 4
    "Most of it is recovered. The piece in the chapel roof is felt to be safer left."

scene the_grating
  cast hero: protagonist
  offers work
  once
  do raking

  interaction raking
    "Everything on the Level comes at last to the grating at Tenpenny. Raking it on a Monday
      morning, {hero} gets weed, a football, more weed, and Mr Oakey, who kept the shoe shop and has
      been missing since Friday."
  interaction stays after raking: hero.nerve in fair..high > hero.kindness += 4 & hero.standing += 2
    "She holds him by the sleeve for the fifty minutes it takes the constable to come, so that he
      shall not bump. His laces are tied in double bows."
  interaction runs after raking: hero.nerve in low..modest > hero.energy -= 12
    "She finds that she is in the yard, half a mile off, still holding the rake."
  interaction brandy after stays, runs: behagg.kindness in fair..high > hero.nerve += 6
    behagg "Mine was a postman. You go home. It's still there tomorrow, but it's further off."
  interaction back_to_it after stays, runs: behagg.kindness in low..modest > hero.duty += 5
    "Behagg hears her out, and asks whether she finished the grating. She goes and finishes it. It
      is years before she sees that he knew no other cure."

scene drought
  cast hero: protagonist
  cast thief: villager
  when summer
  offers work
  weight 2
  once
  do hosepipe

  interaction hosepipe
    "No rain for seven weeks. The farmers who wrote all winter to complain of the Board's water now
      write to ask where it is. At one in the morning {hero} comes upon {thief}, sitting by the
      drain with a hosepipe up his trouser leg."
  interaction candid after hosepipe: thief.honesty in fair..high
    thief "That's only what I give you in February."
  interaction fishing after hosepipe: thief.honesty in low..modest
    thief "I'm fishing."
  interaction books_him after candid, fishing: hero.duty >= hero.kindness > hero.duty += 4
    "She takes his name, which she knows. He is fined ten shillings, and it rains on the day of the
      hearing."
  interaction sits_down after candid, fishing: hero.duty < hero.kindness > hero.standing += 3
    "She sits down next to him. They look at the stars, and listen to his trousers running, until
      the lettuces have had enough."

scene ice_on_the_doors
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  when winter
  offers work
  weight 2
  once
  hero.energy -= 8
  do frozen

  interaction frozen
    "The sea doors freeze open, with the tide due at four. Somebody has to be let down on a rope
      with a kettle."
  interaction goes_down after frozen: hero.nerve >= friend.nerve
    > hero.standing += 4 & hero.skill += 4
    "{hero} goes. It takes twenty-two kettles. The doors swing to on their own as the tide touches
      them, with a boom she feels in her fillings."
    friend "{at_the_top_of_the_rope}"
  interaction holds_on after frozen: hero.nerve < friend.nerve
    > hero.loyalty += 5 & hero.strength += 4
    "{friend} goes, and {hero} holds the rope. She holds it for two hours, and afterwards has to
      have her hands undone by somebody else."

grammar at_the_top_of_the_rope
  "Saved a drop. Tea?" <wordy=-0.8, formal=-0.6>
  "I only let go the once, and that was to sneeze, and I don't think you
    noticed." <wordy=0.9, formal=-0.3>
  "I acknowledge safe receipt of yourself, somewhat damaged in transit." <wordy=0.2, formal=0.9>

scene netting_the_drain
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  when autumn | winter
  offers work
  once
  do emptied

  interaction emptied
    "The Nine Foot is pumped dry for repairs, and {hero} and {friend} walk up the bed to list what
      is found: six bicycles, a harmonium, and a cash box from the post office robbery of 1931, with
      eight pounds in silver still in it."
  interaction handed_in after emptied: hero.honesty + friend.honesty >= 100
    > hero.standing += 3 & hero.honesty += 3
    "They carry it to the post office between them. The postmistress, who gave the figure at the
      time as ninety pounds, is not as pleased as they had expected."
  interaction shared after emptied: hero.honesty + friend.honesty < 100
    > hero.money += 4 & attitude(friend, hero) += 0.2
    "The list as handed in reads 'Box, one'. For months they can be followed round the village by
      the black half-crowns."
