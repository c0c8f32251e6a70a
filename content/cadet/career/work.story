// The Board's ordinary work. `ordinary_work` draws from whatever offers `work`: these scenes, and
// the weightier ones about her classmates under people/.

fact obliged_to_harlock(character)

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
  interaction hauls after cow: hero.strength in good..high > hero.standing += 4
    "{hero} gets in behind and lifts. The cow goes up the bank like a wardrobe going upstairs."
  interaction walks_her after cow: hero.strength in low..fair > hero.knowledge += 3
    "There is no lifting her, so {hero} gets in too, and they walk a mile and a half together to
      where the side is lower."
  interaction thanked after hauls, walks_her: owner.kindness in fair..high > hero.standing += 4
    "For the rest of the year there are eggs on her bicycle saddle, with no message."
  interaction blamed after hauls, walks_her: owner.kindness in low..modest > hero.patience += 3
    owner "You've got her all wet."

scene drainage_rate
  cast hero: protagonist
  cast debtor: villager
  offers work
  once
  do knock

  interaction knock
    "{hero} is sent to collect two pounds' drainage rate from {debtor}, whose four acres were under
      water until Whitsun. He asks her in. There is one chair, and he dusts it."
  interaction pays_it after knock: hero.kindness in good..high & hero.money >= 2
    > hero.money -= 2 & hero.standing += 6
    "She tells him there has been a rebate, and goes home by the post office to draw it out."
  interaction asks after knock: hero.kindness in low..fair | hero.money < 2
    "She reads him the demand, including the part in red."
  interaction teapot after asks: debtor.honesty in fair..high > hero.duty += 4 & hero.standing += 2
    "He counts it out of a teapot, down to the halfpennies, and then looks into the teapot. It is
      the first money she has ever wanted to wash."
  interaction ducks after asks: debtor.honesty in low..modest > hero.knowledge += 3
    debtor "I'll pay for drainage when I've had some. You can take it in duck."
    "Mr Setchell enters it under Sundry Receipts, and has it on Sunday."

scene the_goose
  cast hero: protagonist
  when !summer & times(promotion_board) is 0
  offers work
  weight 3
  once
  "Alderman Harlock, the chairman, stops his car beside {hero}. He farms the Wash, six hundred acres
    on the far side of the river, and has been raising the bank round it a few inches a year,
    without troubling the Board."
  harlock "You'll be measuring along here, I expect. Cold work. There's a goose on the back seat
    that's no use to me, and you might look and see if it's been stuffed."
  "It has, with ten pounds."
  hero chooses
    * "Take the goose" weight 100 - hero.honesty
      obliged_to_harlock(hero) & hero.money += 10 & hero.honesty -= 8
      "She takes it by the neck, and measures the Wash bank with the tape a little slack. The goose
        lasts until Thursday."
    * "Leave it on the seat" weight hero.honesty
      hero.honesty += 4 & attitude(harlock, hero) = -0.4
      hero "I couldn't, thank you. I've no oven of my own."
      harlock "No. Well, you're not likely to have, are you?"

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
    > hero.strength += 5 & hero.standing += 4
    "{hero} is nine days digging it out. In June the spoil heap comes up in carrots, the best on the
      Level."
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
  interaction neat after lets_him: ganger.thrift in fair..high > hero.standing += 4
    "There is a cough underground, and the oak lies in six lengths. It burns all winter in the
      Board's office with a smell of wet dog."
  interaction lavish after lets_him: ganger.thrift in low..modest > hero.standing -= 4 & hero.nerve += 4
    "Most of it is recovered. The piece in the chapel roof is felt to be safer left."

scene man_from_the_ministry
  cast hero: protagonist
  offers work
  once
  do tour

  interaction tour
    "A man comes from the Ministry, in shoes. {hero} is to show him round. At the top of the bank he
      looks at the river, then a long way down at the village, then at the river, and asks whether
      anyone has been told."
  interaction explains after tour: hero.knowledge in good..high > hero.standing += 7
    "She gives him three centuries in ten minutes, with a stick, in the mud. He asks how she spells
      Murfitt, and a grant arrives for a third of what she said."
  interaction frightens after tour: hero.knowledge in low..fair & hero.honesty in fair..high
    > hero.standing += 3
    hero "Oh, they know. That's why they keep the boats upstairs."
    "He catches the earlier train."
  interaction soothes after tour: hero.knowledge in low..fair & hero.honesty in low..modest
    > attitude(harlock, hero) += 0.2
    "She tells him it is an optical illusion, well known locally. He is greatly relieved, and puts
      it in his report."

scene the_grating
  cast hero: protagonist
  offers work
  once
  do raking

  interaction raking
    "Everything on the Level comes at last to the grating at Tenpenny. Raking it on a Monday
      morning, {hero} gets weed, a football, more weed, and Mr Oakey, who kept the shoe shop and has
      been missing since Friday."
  interaction stays after raking: hero.nerve in fair..high > hero.kindness += 4 & hero.standing += 4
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
  interaction sits_down after candid, fishing: hero.duty < hero.kindness > hero.standing += 5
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
  interaction goes_down after frozen: hero.nerve >= friend.nerve > hero.standing += 6 & hero.skill += 4
    "{hero} goes. It takes nineteen kettles. The doors swing to on their own as the tide touches
      them, with a boom she feels in her fillings."
    friend "{at_the_top_of_the_rope}"
  interaction holds_on after frozen: hero.nerve < friend.nerve > hero.loyalty += 5 & hero.strength += 4
    "{friend} goes, and {hero} holds the rope. She holds it for two hours, and afterwards has to
      have her hands undone by somebody else."

grammar at_the_top_of_the_rope
  "Saved a drop. Tea?" <wordy=-0.8, formal=-0.6>
  "I only let go the once, and that was to sneeze, and I don't think you
    noticed." <wordy=0.9, formal=-0.3>
  "I acknowledge safe receipt of yourself, somewhat damaged in transit." <wordy=0.2, formal=0.9>

scene the_annual_view
  cast hero: protagonist
  when summer | autumn
  offers work
  once
  do barge

  interaction barge
    "Once a year the Board inspects its works, from a barge, with a ham. {hero} is taken along to
      open gates. By three o'clock the twelve members are asleep, and the barge is approaching a
      bridge lower than the chairman."
  interaction warns after barge: !dislikes(harlock, hero) | hero.kindness in good..high
    > hero.standing += 5 & attitude(harlock, hero) += 0.2
    "She lowers him by the shoulders, as one would a deckchair, and puts him up again on the other
      side. The works are found to be in good order."
  interaction forgets_to after barge: dislikes(harlock, hero) & hero.kindness in low..fair
    > hero.standing += 2 & hero.energy += 8
    "She works out that it will only be the hat, and it is only the hat."
    setchell "I have minuted that as wind."

scene school_visit
  cast hero: protagonist
  offers work
  once
  do talk

  interaction talk
    "{hero} is sent to tell the infants at Cold Drove School about not playing near the drains. Most
      of them have come to school along one, on a door. A girl with a plaster over one lens asks
      what happens if the bank breaks."
  interaction tells_them after talk: hero.honesty in fair..high > hero.standing += 4 & drove_drilled
    "She stands on a desk and shows them on the wall. Then she has them practise: upstairs, take the
      baby, hang a sheet from the window. There are letters from parents."
  interaction reassures after talk: hero.honesty in low..modest > hero.energy += 4
    hero "It won't."
    "The girl looks at her for some time with the available eye."

scene netting_the_drain
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  when autumn | winter
  offers work
  once
  do emptied

  interaction emptied
    "The Nine Foot is pumped dry for repairs, and {hero} and {friend} walk up the bed to list what
      is found: eleven bicycles, a harmonium, and a cash box from the post office robbery of 1931,
      with eight pounds in silver still in it."
  interaction handed_in after emptied: hero.honesty + friend.honesty >= 100
    > hero.standing += 5 & hero.honesty += 3
    "They carry it to the post office between them. The postmistress, who gave the figure at the
      time as ninety pounds, is not as pleased as they had expected."
  interaction shared after emptied: hero.honesty + friend.honesty < 100
    > hero.money += 4 & attitude(friend, hero) += 0.2
    "The list as handed in reads 'Box, one'. For months they can be followed round the village by
      the black half-crowns."

scene promotion_board
  cast hero: protagonist
  cast rival: classmate where rival is hero.rival
  do interview

  interaction interview
    "The District Officer retires to a bungalow on a hill. There are two candidates for his bicycle,
      and {hero} and {rival} wait for an hour on the same bench."
  interaction bought after interview: obliged_to_harlock(hero)
    priority 1
    harlock "Miss Murfitt and I understand one another. I don't think we need keep her with
      questions."
    signal chosen
  interaction earned after interview: hero.standing in good..high
    "The Board has had a letter about her from Cold Drove, with thirty signatures. It assumes a
      complaint, and has to be read it twice."
    signal chosen
  interaction passed_over after interview: hero.standing in low..fair > hero.patience += 4
    "The Board asks {hero} whether she is thinking of getting married, and {rival} about drainage.
      {rival} gets the bicycle."
  interaction promoted after chosen: > hero.grade = officer & hero.wage = 11 & hero.standing += 4
    "She is District Officer from Monday, at three pounds a quarter more, with a key to the
      telephone."
    rival "{on_losing}"

grammar on_losing
  "Oh, well done. I should only have had to go to things." <brisk=-0.8, warm=0.7>
  "How nice. They do say it's the job that finished him." <brisk=-0.8, warm=-0.5>
  "I'd have picked me. But I'd have picked you next." <brisk=0.9, warm=0.7>
  "I shall be checking your returns. Nobody has asked me to." <brisk=0.9, warm=-0.5>
