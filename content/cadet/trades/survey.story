// The survey, under Mr Pask, who can no longer read the staff.

trade survey "the survey"
  master = pask
  weak_point = low_length

mentor pask "Mr Pask"
  pronouns he

thing low_length "the low place in the North Bank"

extend grammar word_of_warning
  "Mr Pask has not made an error since 1926. You will find it tiring." if t is survey

scene holding_the_staff
  cast hero: protagonist
  offers first_day, trade = survey
  hero.knowledge += 4
  do upright

  interaction upright
    "The Level sinks an inch a year, though not all the same inch, and Mr Pask goes round after it
      with a telescope. {hero}'s part is to stand a hundred yards off, holding a numbered pole."
    pask "People will tell you this country is flat, Miss Murfitt. It is a mass of hills. You are
      standing on one nearly four inches high."
  interaction steady after upright: hero.patience in fair..high > hero.skill += 6
    "She stands so still that a wagtail uses her. He has her call out the numbers herself, for
      practice, and agrees with every one."
  interaction sways after upright: hero.patience in low..modest
    "By the afternoon she has begun to lean on it."
  interaction humbug after sways: pask.kindness in fair..high > hero.skill += 4 & hero.patience += 3
    "He walks the hundred yards, gives her a humbug, explains that it lasts exactly one reading if
      not bitten, and walks back."
  interaction again_please after sways: pask.kindness in low..modest > hero.patience += 6
    pask "You have just put the parish church under water. We shall go back to the gate and begin
      again."

scene closing_the_loop
  cast hero: protagonist
  offers lesson, trade = survey
  once
  hero.skill += 7 & hero.knowledge += 3
  do circuit

  interaction circuit
    "You level from the brass stud in the church porch, round seven miles, and back to the stud,
      which ought then to be the same height as itself. {hero}'s is two inches higher. It is getting
      dark, and the figures are in pencil."
  interaction confesses after circuit: hero.honesty in fair..high
    > hero.skill += 6 & hero.energy -= 8
    "She tells him. They go round again on Saturday and find the two inches at a gatepost, where she
      had stood the pole on a beet."
  interaction fudges after circuit: hero.honesty in low..modest > hero.knowledge += 3
    "She shares the two inches out along the route, a little to each field. Mr Pask runs his thumb
      down the page."
    pask "I can feel where you have rubbed, Miss Murfitt. It is quite well done. One always hopes
      they will do it badly."

scene the_lost_river
  cast hero: protagonist
  offers lesson, trade = survey
  once
  hero.skill += 7 & hero.knowledge += 4
  do tower

  interaction tower
    "Mr Pask takes {hero} up the church tower at sunrise and stands with his back to the view."
    pask "North-east, beyond the poplars. Tell me what you see."
  interaction sees after tower: hero.knowledge in good..high > hero.skill += 5
    "A pale streak winds across the black fields, under hedges and through a barn. It is a river,
      dead two thousand years; the peat has shrunk and left its bed standing. Every old house on the
      Level is built along it."
    pask "Yes. Is it still that colour?"
  interaction told after tower: hero.knowledge in low..fair > hero.knowledge += 4
    hero "Beet."
    "So he tells her: a dead river, its silt bed standing a yard above the shrunken peat, left at
      the barn, right at the ash tree. She finds it all just as he says, except that the ash tree
      has been gone some years."

scene the_dutchmans_mistake
  cast hero: protagonist
  offers trade_test, trade = survey
  do commission

  interaction commission
    "For her survey ticket {hero} is given the drain called the Dutchman's Mistake, dug in 1652, and
      asked which way it runs."
  interaction vindicates after commission: handy(hero) > hero.standing += 5
    "After six days she reports that it falls three inches to the east, as intended. The Dutchman
      was right, and it is the rest of the Level that has tilted. Mr Pask asks her to read him that
      part again."
  interaction floats_it after commission: !handy(hero) > hero.skill += 8
    "Her figures say east on Monday and west on Tuesday. On Wednesday she throws in an orange. Mr
      Pask passes her, on condition that the orange is described as an instrument."

scene fourteen_inches
  cast hero: protagonist
  offers discovery, trade = survey
  "Checking a culvert, {hero} takes a sight on the North Bank and makes it fourteen inches lower
    than the Book. The Book has given the same figures for seven years. She goes to ask Mr Pask, and
    finds him addressing the hatstand."
  pask "Ah. There you are. It began at the middle, you know, and has been working outwards. I can
    still do edges. I have two years to go for the pension."
  hero chooses
    * "Put it in the Book" weight hero.honesty
      hero does report_flaw(pask)
      "She writes down what she found, as sworn. The bank is raised by the autumn. The Board retires
        Mr Pask on two-fifths, and presents him with a pair of binoculars, which had already been
        ordered."
    * "Say nothing" weight hero.loyalty
      hero does conceal_flaw(pask)
      "She says that she very likely had the pole on a beet. He says that it is easily done. She
        moves the hatstand into the passage."
    * "Level it all again on the quiet" weight 50 if handy(hero) else "She has not the skill"
      hero does mend_flaw(pask)
      "She says nothing to the Board, and does seven years' levelling in a dozen Sundays. The clay
        goes through as 'Improvements to Footpath', and the ramblers write to thank the Board."

scene the_north_bank_again
  cast hero: protagonist
  offers aftermath, trade = survey
  do annual_map

  interaction annual_map
    "It is time for the annual map, and this year {hero} draws it."
  interaction sacked after annual_map: flaw is reported
    "She takes a copy round to Mr Pask's lodgings, with the contours pricked through from the back
      with a pin."
  interaction forgiven after sacked: pask.kindness in fair..high
    > attitude(pask, hero) = 0.3 & hero.skill += 5
    pask "Oh, that is the Twenty Foot. And here is my fourteen inches, all filled in. I used to wake
      up thinking of it, you know. Now I merely wake up."
  interaction shut_out after sacked: pask.kindness in low..modest > hero.energy -= 10
    "He thanks her, and says he is sure that it is accurate. When she looks back from the door he
      has put the teapot on it."
  interaction worse after annual_map: flaw is concealed > hero.energy -= 10
    "It is fifteen inches now. She letters in the old figure, in her best hand. The chairman likes
      the map so much that he has it framed."
  interaction sound after annual_map: flaw is mended > hero.standing += 2
    "They have an arrangement. She does the looking and he does the arithmetic, in his head, faster
      than she can write. She puts his finger where the signature goes."

scene the_north_bank_in_the_dark
  cast hero: protagonist
  offers crisis, trade = survey
  do deploying

  interaction deploying
    "There are sixty men and two thousand sandbags for fourteen miles of bank. Behagg spreads the
      map on a lorry bonnet and asks {hero} where it is lowest."
  interaction bursts after deploying: flaw is concealed > breached
    "She puts her finger on the North Bank. He points out that the map shows it with a foot to
      spare. By the time she has made him understand about the map, they can hear it: a steady,
      level sound, a quarter of a mile wide."
    pask "That will be chain forty to chain sixty. I should know it anywhere."
  interaction stands after deploying: flaw is not concealed > hero.standing += 4
    "She gives him five places, to the inch. The water comes up to each in the order she said, and
      finds a man there."
  interaction joined after stands: likes(pask, hero)
    "Mr Pask is sitting in the cab, doing the tide in his head."
    pask "Eleven inches more by three o'clock, and we have bags for four. It will go over at Cold
      Drove, unless you can find me six hundred acres that nobody is sleeping in."
  interaction alone after stands: !likes(pask, hero)
    "She works the tide out on her sleeve, three times, wishing there were somebody to check it.
      There are seven inches more coming than they have bags for, and they will come over at Cold
      Drove."

scene last_of_mr_pask
  cast hero: protagonist
  offers farewell, trade = survey
  if likes(pask, hero)
    "Mr Pask chooses his grave from memory. {hero} puts a level on it afterwards, and it is the
      highest in the churchyard by an inch and a quarter."
  else
    "Mr Pask leaves the Board his field books, forty years of them. {hero} has occasion to check the
      first thirty-three, and cannot find a figure wrong."
