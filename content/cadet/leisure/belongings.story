// Getting things. What they cost to keep is in world/money.story.

scene post_office
  cast hero: protagonist
  when off_duty & hero.money >= 5
  offers saving
  once
  do counter

  interaction counter
    "{hero} opens a savings book with £{hero.money}. The postmistress counts it twice, says the
      amount aloud for the benefit of the queue, and says that it is more than she would have
      thought."
  interaction gloats after counter: hero.thrift in fair..high > hero.money += 3
    "The interest will be sixpence in the pound. She takes to reading it last thing at night."
  interaction withdraws after counter: hero.thrift in low..modest
    "She is back on Thursday to take some out. The postmistress asks what for, and waits, and {hero}
      finds that she can manage without."

scene the_wireless
  cast hero: protagonist
  when off_duty & affords(hero, wireless)
  offers shopping, item = wireless
  once
  hero does acquire(wireless)
  do patter

  interaction patter
    "Tansley sells everything, from a Nissen hut, on terms. He has a wireless in walnut, with
      Hilversum on the dial and a tidemark round the cabinet."
  interaction straight after patter: tansley.honesty in fair..high
    tansley "Six down and two a quarter. I won't lie to you, it's been under. But it was only fresh
      water."
  interaction crooked after patter: tansley.honesty in low..modest > hero.money -= 1
    tansley "Six down, two a quarter, and a pound for the knobs. That line? That's inlay."
  interaction forecast after straight, crooked: > hero.energy += 8
    "It gets one station. {hero} falls into the way of hearing the shipping forecast, and comes to
      think of Humber as a difficult relation."

scene the_dog
  cast hero: protagonist
  when off_duty & affords(hero, dog)
  offers shopping, item = dog
  once
  hero does acquire(dog)
  hero.kindness += 5
  "A sack comes down the Nine Foot, against the wind. {hero} gets a rake to it. Inside are half a
    brick and a brindled puppy, who has been sick on the brick."
  hero "I'm not keeping you."
  "He is entered on the Board's strength as Sundries. He grows up long and doubtful, and can hear
    water moving three fields off, which he reports."

scene the_punt
  cast hero: protagonist
  cast fowler: villager
  when off_duty & affords(hero, punt)
  offers shopping, item = punt
  once
  hero does acquire(punt)
  do haggle

  interaction haggle
    "{fowler} is giving up duck, on account of his chest, and will take nine pounds for the punt. It
      is grey, eighteen feet long, and draws about as much water as a tea tray."
  interaction shown_how after haggle: fowler.patience in fair..high > hero.skill += 7
    fowler "If the pole stick, let go of the pole. Everybody know that. Nobody ever done it."
    "He comes out with her every evening for a week, to see it settled."
  interaction finds_out after haggle: fowler.patience in low..modest
    > hero.skill += 4 & hero.strength += 3
    "He takes the money and goes indoors so as not to see it leave. {hero} proceeds home in a series
      of circles, each a little nearer than the last."

scene the_motorbike
  cast hero: protagonist
  when off_duty & affords(hero, motorbike)
  offers shopping, item = motorbike
  once
  hero does acquire(motorbike)
  do pitch

  interaction pitch
    "Behind Tansley's hut, under a tarpaulin and some hens, is a motorbike that was at the
      liberation of Brussels."
    tansley "Sixteen down, four a quarter. One owner, and he never saw it coming."
  interaction inspects after pitch: hero.skill in fair..high > hero.money += 4
    "{hero} puts a finger up the exhaust and shows it to him. He knocks off four pounds."
  interaction trusts after pitch: hero.skill in low..modest > hero.skill += 6
    "{hero} asks if it goes, and he says that it has. She learns a great deal about it over the next
      month, mostly at the roadside."
  interaction opens_up after inspects, trusts: > hero.nerve += 5
    "The road along the Twenty Foot runs dead straight for seven miles and then turns left. She had
      not known that she was a person who sang."

scene sull_doors
  cast hero: protagonist
  when off_duty & owns(hero, motorbike)
  offers outing
  once
  hero.knowledge += 5 & hero.duty += 6 & hero.energy += 10
  "It occurs to {hero} that she has only ever met the sea on business. She rides out past the end of
    the river one Sunday and climbs the last bank."
  "It is out. There are five miles of shining mud with a grey line ruled along the edge. She eats
    her sandwiches. When she looks up from the flask it is at her feet, brown, level, not making a
    sound, and there is a very great deal more of it behind."

scene the_cottage
  cast hero: protagonist
  when off_duty & affords(hero, cottage)
  offers shopping, item = cottage
  once
  hero does acquire(cottage)
  hero.energy += 12
  do viewing

  interaction viewing
    "The old toll cottage is to let. It has tilted so far that the last tenant sawed two legs of the
      bed, and left it, as being no use elsewhere. {hero} puts a marble on the kitchen floor,
      watches it leave, and signs."
  interaction sent_off after viewing: papworth.kindness in fair..high > hero.loyalty += 3
    papworth "You'll not eat. I shall go on doing you a plate, and if you don't come for it that's
      your own affair."
  interaction inventoried after viewing: papworth.kindness in low..modest
    "Mrs Papworth goes over the old room with a list, and finds nothing missing. It seems to upset
      her. She comes round next day with a colander, saying it was in her way."
