// Work among people: the Board, its chairman, its ratepayers and her promotion.

fact obliged_to_harlock(character)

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
    > hero.money -= 2 & hero.standing += 4
    "She tells him there has been a rebate, and goes home by the post office to draw it out."
  interaction asks after knock: hero.kindness in low..fair | hero.money < 2
    "She reads him the demand, including the part in red."
  interaction teapot after asks: debtor.honesty in fair..high > hero.duty += 4 & hero.standing += 1
    "He counts it out of a teapot, down to the halfpennies, and then looks into the teapot. It is
      the first money she has ever wanted to wash."
  interaction ducks after asks: debtor.honesty in low..modest > hero.knowledge += 2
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

scene man_from_the_ministry
  cast hero: protagonist
  offers work
  once
  do tour

  interaction tour
    "A man comes from the Ministry, in shoes. {hero} is to show him round. At the top of the bank he
      looks at the river, then a long way down at the village, then at the river, and asks whether
      anyone has been told."
  interaction explains after tour: hero.knowledge in good..high > hero.standing += 4
    "She gives him three centuries in ten minutes, with a stick, in the mud. He asks how she spells
      Murfitt, and a grant arrives for a third of what she said."
  interaction frightens after tour: hero.knowledge in low..fair & hero.honesty in fair..high
    > hero.standing += 2
    hero "Oh, they know. That's why they keep the boats upstairs."
    "He catches the earlier train."
  interaction soothes after tour: hero.knowledge in low..fair & hero.honesty in low..modest
    > attitude(harlock, hero) += 0.2
    "She tells him it is an optical illusion, well known locally. He is greatly relieved, and puts
      it in his report."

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
    > hero.standing += 3 & attitude(harlock, hero) += 0.2
    "She lowers him by the shoulders, as one would a deckchair, and puts him up again on the other
      side. The works are found to be in good order."
  interaction forgets_to after barge: dislikes(harlock, hero) & hero.kindness in low..fair
    > hero.standing += 1 & hero.energy += 8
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
  interaction tells_them after talk: hero.honesty in fair..high > hero.standing += 2 & drove_drilled
    "She stands on a desk and shows them on the wall. Then she has them practise: upstairs, take the
      baby, hang a sheet from the window. There are letters from parents."
  interaction reassures after talk: hero.honesty in low..modest > hero.energy += 4
    hero "It won't."
    "The girl looks at her for some time with the available eye."

scene who_left_it_open
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  offers work
  weight 2
  once
  do question

  interaction question
    "Somebody has left a penstock open and drained the Alderman's ornamental lake. {hero} knows that
      it was {friend}, having been there at the time, holding the sandwiches. Mr Setchell sees the
      staff one by one, with a dead carp on the blotter."
  interaction stonewalls after question: hero.loyalty in fair..high
    > hero.standing += 3 & attitude(friend, hero) += 0.3
    "She has never heard of a penstock. She is not sure that she has noticed a lake."
  interaction confessed after stonewalls: friend.honesty in good..high
    "It is a fine performance, and he lets her finish before mentioning that {friend} owned up at
      nine."
  interaction unsolved after stonewalls: friend.honesty in low..fair
    setchell "Then I shall put it down to otters. You would be surprised what they have been
      responsible for, in my time."
  interaction informs after question: hero.loyalty in low..modest
    > hero.standing -= 6 & attitude(friend, hero) -= 0.3
    "She tells him. He thanks her, and seems sorry to have been told. In the yard that week there is
      always just enough room on the bench for everybody else."

scene an_offer
  cast hero: protagonist
  when year >= 1951
  offers work
  once
  do approach

  interaction approach
    "The Wend Commissioners, who have electric pumps and a canteen, send a man over to admire
      {hero}'s ditches. He mentions a figure. He mentions that on their side of the river it is
      seven feet below the tide, and he has heard that people feel the difference."
  interaction refuses after approach: hero.loyalty in good..high > hero.standing += 5
    hero "Where do you put your water?"
    "He has to admit that they put it in the Sull, upstream of Ketter. She gives him directions home
      that are correct but long."
  interaction bargains after approach: hero.loyalty in low..fair
    > hero.money += 6 & hero.standing -= 2
    "She leaves his card on the Clerk's desk, as if by accident. It is returned with six pounds,
      described as a boot allowance, and for a month he calls her Miss Murphy."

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
  interaction promoted after chosen: > hero.grade = officer & hero.wage = 11 & hero.standing += 2
    "She is District Officer from Monday, at three pounds a quarter more, with a key to the
      telephone."
    rival "{on_losing}"

grammar on_losing
  "Oh, well done. I should only have had to go to things." <brisk=-0.8, warm=0.7>
  "How nice. They do say it's the job that finished him." <brisk=-0.8, warm=-0.5>
  "I'd have picked me. But I'd have picked you next." <brisk=0.9, warm=0.7>
  "I shall be checking your returns. Nobody has asked me to." <brisk=0.9, warm=-0.5>
