// Getting strong, wet and cold.

fact can_swim(character)

scene potato_picking
  cast hero: protagonist
  cast ganger: villager
  when off_duty & (summer | autumn)
  offers hard_labour
  once
  hero.strength += 16 & hero.energy -= 10
  do rows

  interaction rows
    "{hero} spends her week's holiday picking potatoes in {ganger}'s gang, between two grandmothers
      who talk across her about operations and draw steadily ahead."
  interaction paid after rows: ganger.honesty in fair..high > hero.money += 4
    "On Saturday she is paid four pounds, and can open jars for anybody."
  interaction docked after rows: ganger.honesty in low..modest > hero.money += 2
    "On Saturday {ganger} pays her half, on the ground that she is being educated. The grandmothers
      go and stand near him until he finds another shilling."

scene coal_lighter
  cast hero: protagonist
  when off_duty
  offers hard_labour
  once
  hero.strength += 16 & hero.energy -= 10 & hero.money += 2
  "The coal for the engine comes by water and goes ashore by barrow, up a plank that bounces. {hero}
    puts her name down for Saturdays. The trick is to arrive at the middle when the plank is on its
    way up."
  "By the end of the month her good cardigan will not go over her arms, and she blows her nose in
    black."

scene dyke_jumping
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  when off_duty & !winter
  offers vaulting
  once
  do pole

  interaction pole
    "It is four miles round by the bridge or twenty feet across by pole. You run, plant it, climb it
      as it goes over, and step off in the next parish. {friend} comes to hold {hero}'s coat."
  interaction flies after pole: hero.nerve in fair..high > hero.skill += 6 & hero.standing += 2
    "At the top there is a moment when she can see the cathedral. Then she is standing in somebody's
      wheat, four miles from her coat."
  interaction sticks after pole: hero.nerve in low..modest > hero.nerve += 8
    "She has second thoughts on the last stride. The pole rises to the vertical and stays there, and
      so does she."
  interaction rescued after sticks: friend.patience in fair..high > attitude(hero, friend) += 0.1
    "{friend} throws clods at it, thoughtfully, until it leans."
  interaction left_up after sticks: friend.patience in low..modest > hero.patience += 4
    "{friend} goes to fetch someone, and turns out to mean someone to look."

scene on_the_rope
  cast hero: protagonist
  when off_duty & month in May..September
  offers swimming
  once
  do dangling

  interaction dangling
    "Nobody born on the Level can swim; it is thought to encourage the water. {hero} asks Behagg,
      who was in the Navy. He ties a rope round her and lowers her into the brick pit."
  interaction floats after dangling: hero.nerve in good..high > can_swim(hero)
    "She does four lengths before she notices that he has tied his end to a thistle and gone for his
      dinner."
  interaction sinks after dangling: hero.nerve in low..fair > hero.nerve += 4 & hero.strength += 3
    behagg "Lie on it. It holds up barges."
    "It does not hold up {hero}. She sees a good deal of the bottom, where there is a pram."

scene across_the_pit
  cast hero: protagonist
  when off_duty & month in May..October & times(on_the_rope, hero) >= 1
  offers swimming
  once
  can_swim(hero) & hero.strength += 5
  "{hero} has been going to the brick pit by herself, early, and swimming with one foot on the
    bottom. One morning she puts the foot down and the bottom has been discontinued."
  "It is sixty yards to the other side. She gets there with her chin up, like someone carrying a
    full basin, and lies in the willowherb. Then she realises where her clothes are, and swims
    back."

scene first_ice
  cast hero: protagonist
  cast elder: villager
  when off_duty & winter
  offers skating
  once
  hero.strength += 5 & hero.skill += 3
  do frost

  interaction frost
    "Five nights of frost, and every drain is a road. The school shuts; the doctor does his round
      with his hands behind him. {hero} borrows some skates with blades like can openers, and a
      kitchen chair to push."
  interaction towed after frost: elder.kindness in fair..high > hero.standing += 2
    "{elder}, who takes two sticks to cross a room, comes by at twenty miles an hour, removes the
      chair, and tows her to the next county."
    elder "That's the only time this country make any sense."
  interaction alone after frost: elder.kindness in low..modest > hero.nerve += 5
    "{elder} says that the chair is his, and takes it away in the middle of the Twenty Foot. She
      gets home by falling in that direction until she finds she has stopped falling."

scene the_ketter_mile
  cast hero: protagonist
  cast rival: classmate where rival is hero.rival
  when off_duty & winter & since(first_ice) >= 6
  offers racing
  once
  hero.energy -= 8
  do barrel

  interaction barrel
    "The Ketter Mile is skated in pairs, round a barrel and back, for a side of bacon. {hero} is
      drawn against {rival}."
  interaction wins after barrel: hero.strength in good..high > hero.standing += 5
    "{hero} is a yard down at the barrel. Then the wind is behind her, and the ice is singing a long
      way ahead, and somebody is putting a pig in her arms."
  interaction trails after barrel: hero.strength in low..fair > hero.strength += 6
    "{hero} is twenty yards down at the barrel, and takes it with her."
  interaction waited_for after trails: rival.kindness in good..high > attitude(hero, rival) += 0.3
    "{rival} looks back, swears, and returns to get her out of it. They are both disqualified."
  interaction beaten after trails: rival.kindness in low..fair > hero.patience += 3
    "{rival} brings bacon sandwiches to work until Easter."
