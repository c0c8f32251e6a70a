// The pub, the belfry, the allotments and the last house in Cold Drove.

fact rings_bells(character)

scene the_dry_foot
  cast hero: protagonist
  cast regular: villager
  when off_duty
  offers company
  once
  do entrance

  interaction entrance
    "The Dry Foot is built on piles, and the village has sunk away from it, so that one goes up
      eleven steps for a drink and takes them into account when ordering. The talk stops as {hero}
      comes in." #id=steps
    regular "You're Board. My bottom field's wet." #id=complaint
  interaction retorts after entrance: hero.nerve in fair..high > hero.standing += 4
    hero "Which end do you want it moved to?"
    "There is a long pause, and somebody shifts along a bench by about four inches."
  interaction notes_it after entrance: hero.nerve in low..modest
    "{hero} gets out her notebook. A queue forms."
  interaction treated after notes_it: regular.kindness in fair..high > hero.standing += 3
    "At closing time she has nineteen grievances, one of them from 1912, and a half of mild that
      {regular} denies having bought."
  interaction dry after notes_it: regular.kindness in low..modest
    > hero.standing += 2 & hero.patience += 3
    "At closing time she has nineteen grievances, and has not yet reached the bar."

scene a_mug_on_a_nail
  cast hero: protagonist
  cast partner: villager
  when off_duty & times(the_dry_foot) >= 1 & since(the_dry_foot) >= 4
  offers company
  once
  hero.money -= 1 #id=round
  do dominoes

  interaction dominoes
    "The Dry Foot is a man short for the dominoes match against Sull St Peter. {partner} looks round
      the room twice, and then at {hero}."
  interaction counts after dominoes: hero.knowledge in fair..high > hero.standing += 5
    "It turns out that the backs of the dominoes are all different, if you have been coming for some
      time, and that this is the game. She goes out on the double five."
  interaction blunders after dominoes: hero.knowledge in low..modest > hero.standing += 4
    "She plays so badly that Sull St Peter suspect a system, and go to pieces."
  interaction mug after counts, blunders
    "Nothing is said. But the next Friday there is a new nail in the beam, and a mug on it, and it
      is chipped like everybody else's." #id=mug

scene the_belfry
  cast hero: protagonist
  cast captain: villager
  when off_duty
  offers ringing
  once
  rings_bells(hero) & hero.strength += 5 & hero.standing += 2
  do ropes

  interaction ropes
    "The church tower leans two feet to the north, so the ringers stand in a huddle against one
      wall. {captain} starts {hero} on the treble, and tells her that whatever happens she is not to
      hold on."
  interaction rounds after ropes: hero.patience in fair..high > hero.skill += 4
    "By the fourth practice she can keep her place among five other people by not thinking about it,
      which she has not met before as a method."
  interaction ceiling after ropes: hero.patience in low..modest > hero.nerve += 4
    "She holds on. There is a mark on the ceiling already, with dates."
  interaction backwards after rounds, ceiling
    captain "One more thing, and we never practise it. Backwards, big bell first. That mean the
      bank's gone. My grandad rung it once, and he said they was out of bed before they knew they
      knew."

scene mrs_leafords_piano
  cast hero: protagonist
  when off_duty
  offers visiting
  once
  do call

  interaction call
    "The lowest house on the Level is the last in Cold Drove. Mrs Leaford has been flooded in it
      three times and has never once gone upstairs, because the piano can't. {hero} calls on a
      Sunday, with a leaflet."
    leaford "They sent a curate in 'thirty-seven. I had him stand on the pouffe."
  interaction listens after call: hero.kindness in fair..high
    > attitude(leaford, hero) = 0.1 & hero.kindness += 3
    "{hero} puts the leaflet under the short leg of the table and asks who played. It was the son.
      It takes until dark, and there is seed cake."
  interaction lectures after call: hero.kindness in low..modest > hero.patience += 4
    "{hero} goes through the leaflet point by point. Mrs Leaford says that it is nice to hear a
      voice, and that she can come again and say the rest."

scene the_piano_on_bricks
  cast hero: protagonist
  when off_duty & times(mrs_leafords_piano) >= 1 & since(mrs_leafords_piano) >= 4
  offers visiting
  once
  attitude(leaford, hero) = 0.8 & hero.standing += 4
  do jack

  interaction jack
    "{hero} has been going to Mrs Leaford's most Sundays. This time she brings the Board's jack and
      a barrow of bricks, and by teatime the piano is a yard off the floor. It has not been opened
      since a telegram in 1917."
  interaction played after jack: leaford.nerve in fair..high > hero.energy += 8
    "Mrs Leaford gets up on the table and plays 'Pale Hands I Loved', standing, with a third of the
      notes missing."
    leaford "That's a better height. If you was ever to tell me to go upstairs, I might. I wouldn't
      for the Board."
  interaction dusted after jack: leaford.nerve in low..modest > hero.kindness += 4
    "Underneath, where it stood, there is a lead soldier. Mrs Leaford looks at it and asks for the
      dustpan, and then does not use it."
    leaford "Well, that's safe now, so I suppose I could be. You'd have to come yourself, mind."

scene the_allotment
  cast hero: protagonist
  cast adviser: villager
  when off_duty & (spring | summer)
  offers digging
  once
  hero.strength += 5 & hero.patience += 5
  do plot_nine

  interaction plot_nine
    "{hero} takes an allotment. The soil is like wet cake, and a label she pushes in comes into
      leaf. {adviser} has the next plot, and watches her put in celery for as long as he can bear
      it."
  interaction true_secret after plot_nine: adviser.honesty in fair..high > hero.skill += 5
    adviser "Soot. Old soot, mind, and from a bedroom. Kitchen soot's too rich."
  interaction false_secret after plot_nine: adviser.honesty in low..modest > hero.knowledge += 3
    adviser "Plenty of salt, and never look at it after dark."
    "He has won the cup every year but two. She writes down what he says, and does the opposite."

scene ketter_show
  cast hero: protagonist
  when off_duty & month in August..November & since(the_allotment) >= 3
  offers showing
  once
  do marquee

  interaction marquee
    "Class 22 at Ketter Show is three sticks of celery, white. Alderman Harlock enters every year,
      by picking the best three of two million. {hero} has sat up all night washing hers with a
      baby's hairbrush."
  interaction first_prize after marquee: hero.patience in good..high
    > hero.standing += 5 & hero.money += 1 & attitude(harlock, hero) -= 0.3
    "The judge snaps a stick, and people look round in the poultry tent. She gets a red card and a
      pound."
    harlock "I'm always glad to see the staff have so much time."
  interaction commended after marquee: hero.patience in low..fair > hero.standing += 2
    "When the judge parts the heart, a slug looks out. She is Highly Commended, and several people
      stop her in the street to say it was the best slug they have seen in years."
