// What she does when she is doing nothing: mischief, which finds the undutiful, and rest.

scene three_card_brag
  cast hero: protagonist
  cast dealer: villager
  when off_duty & hero.money >= 3 & hero.thrift in low..fair
  offers mischief
  once
  hero.duty -= 3
  do back_room

  interaction back_room
    "On Saturdays there is brag in the back room of the Dry Foot, on a board laid over the copper.
      {dealer} explains the rules to {hero} with a patience she ought to have noticed."
  interaction fleeced after back_room: dealer.honesty in low..modest
    > hero.money -= 7 & hero.thrift += 5
    "She holds three queens, for the first time in her life, on the one occasion that he holds three
      kings. He lends her a lamp to get home by."
  interaction bluffs after back_room: dealer.honesty in fair..high & hero.nerve in good..high
    > hero.money += 5 & hero.standing += 2
    "She takes five pounds off him with a nine, by thinking about silt."
  interaction folds after back_room: dealer.honesty in fair..high & hero.nerve in low..fair
    > hero.money -= 3
    "She loses three pounds, a shilling at a time. It appears that when she has a good hand her ears
      move."

scene babbing
  cast hero: protagonist
  cast poacher: villager
  when off_duty & !winter
  offers mischief
  once
  hero.duty -= 3 & hero.skill += 3
  do worms

  interaction worms
    "{poacher} takes {hero} after eels, at night, in the Board's own drain, with a bunch of worms
      threaded on red wool. The eels get their teeth in the wool and are too obstinate to let go.
      They have half a bathful when a lamp comes along the bank."
  interaction official after worms: hero.honesty in low..modest > hero.money += 2
    hero "It's all right, constable. I've just caught him."
    "She marches {poacher} as far as the corner, where they divide the evidence."
  interaction caught after worms: hero.honesty in fair..high
    "It is the constable. {hero} has begun on a full statement when she sees what he is carrying,
      and that his wool is blue."
  interaction company after caught: poacher.kindness in fair..high > hero.standing += 2
    poacher "Move up, gal. That's his place you're in."
  interaction territory after caught: poacher.kindness in low..modest
    poacher "Tuesdays, Albert. We said Tuesdays."

scene the_fair
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  when off_duty & (spring | autumn)
  offers mischief
  once
  hero.money -= 3 & hero.energy += 10 & hero.duty -= 3
  do big_wheel

  interaction big_wheel
    "The fair comes, and {hero} and {friend} go up on the big wheel in the Board's time. It stops
      with them at the top, where they can see the whole of their employment at once. It does not
      look as if it could possibly work."
  interaction spotted after big_wheel: setchell.duty in good..high > hero.standing -= 4
    "They can also be seen from the Clerk's window. It is stopped from their pay as 'Aerial survey,
      unauthorised'."
  interaction at_large after big_wheel: setchell.duty in low..fair > attitude(friend, hero) += 0.1
    "In the car below, alone, with a toffee apple, is Mr Setchell. Nobody ever refers to it."

// Her last resort, so it must always be able to play. Each interaction is one way to rest.
scene a_quiet_month
  cast hero: protagonist
  when off_duty
  offers rest
  hero.energy += 25
  signal idle

  interaction influenza after idle: winter
    once
    "{hero} has influenza, and enjoys it. Frost grows on the inside of the window in the shape of
      the ferns that the peat is made of. Somebody leaves a jelly."
  interaction fog after idle: autumn | winter
    once
    "Fog for a week. From the top of the bank it is a white floor with the church standing on it,
      and {hero} sits up there in the sun, listening to the postman getting lost."
  interaction starlings after idle: autumn
    once
    "Every evening the starlings come in to the reed bed, so many that they have a shadow. {hero}
      keeps meaning to get on with something."
  interaction haystack after idle: summer
    once
    "{hero} takes a book up the bank on four Sundays running, and wakes each time with the same page
      printed on her cheek."
  interaction thunder after idle: summer
    once
    "She watches a thunderstorm cross the Level from end to end, on legs. It takes an hour and
      misses her by one field."
  interaction hares after idle: spring
    once
    "The wheat comes through, so green on the black that it looks like a mistake at the printer's.
      {hero} leans on a gate and counts hares, and gets a different answer every time."
  interaction tulips after idle: spring
    once
    "They are heading the tulips for the bulbs' sake, and tipping the flowers in the drain. {hero}
      spends an afternoon on a bridge while a mile of scarlet goes under it."
  interaction darning after idle
    once
    "{hero} mends everything she owns. By the end there is one sock with none of the original in it,
      and she lies awake wondering whether it is the same sock."
  interaction pictures after idle
    once
    "She goes to the Regal and sits twice through a Western, for the rocks."
  interaction dog_days after idle: owns(hero, dog)
    once
    weight 3
    "Sundries has found something in a ditch and been unable to keep it to himself. {hero} washes
      him three times, and they spend the rest of the month by the stove, not speaking."
  interaction serial after idle: owns(hero, wireless)
    once
    weight 3
    "There is a serial on the wireless about a murder in a lighthouse. The accumulator runs down
      during the last episode, at the words 'none other than', and {hero} finds that she prefers
      it."
  interaction drifting after idle: owns(hero, punt) & !winter
    once
    weight 3
    "{hero} lies in the bottom of the punt and lets the pumps take her. She can tell from the clouds
      when they stop for dinner at Tenpenny."
  interaction nothing_at_all after idle
    priority -1
    "{nothing_much}"

grammar nothing_much cycle
  "Nothing happens, and {edie} is there for all of it."
  "The wind goes round to the east, and then back. It is talked of for some time."
  "{edie} has her hair cut, and somebody asks if she has been ill."
  "A lorry goes through."
  "She turns the mattress, and has a good night on the strength of the change."
  "The vicar calls, but it is for next door."
  "{edie} begins a jigsaw of the sky."
  "She finds a shilling in her other coat."
  "A poplar comes down at Sull St Peter, and people cycle out to see the gap."
  "{edie} has the same dream twice, and it was dull the first time."
  "The shop gets in a new kind of biscuit. It does not last."
  "She takes up knitting, and puts it down."
  "Somebody's ferret is found, and then turns out not to have been lost."
  "{edie} sleeps for two days and is told that she missed an eclipse."
  "The church clock is put right, and for a week everyone is early."
  "She walks to the signpost and back."
