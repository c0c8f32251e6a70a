// What she did in four years decides the night, and the night decides the ending.

test "a concealed flaw gives way"
  edie.specialty = banks
  choose "Say nothing"
  do badgers
  find crisis, trade = edie.specialty
  expect breached & drove_flooded

test "a mended flaw holds, and her master stands by her"
  edie.specialty = survey & edie.skill = 70
  choose "Level it all again"
  do fourteen_inches
  find crisis, trade = edie.specialty
  expect !breached
  expect pask said "six hundred acres"

test "the Award lets her drown the Wash and keep her job"
  edie.specialty = engines & knows_the_award(edie) & edie.standing = 0
  choose "Recite the Award"
  do the_wash
  do inquiry
  expect !drove_flooded & !dismissed(edie)

test "without the Award, an enemy's evidence has her struck off"
  edie.specialty = engines & edie.standing = 0
  choose "Cut the bank"
  do the_wash
  do inquiry
  find ending
  expect ending "Struck Off"

test "a rival whom she spared has seen nothing"
  edie.specialty = engines & edie.standing = 0 & edie.rival = lionel
  attitude(lionel, edie) = 0.6
  choose "Cut the bank"
  do the_wash
  do inquiry
  expect lionel said "Moles"
  expect !dismissed(edie)

test "going in without having learned to swim is the end of her"
  edie.strength = 30
  choose "Go in after her"
  do cold_drove
  expect ending "The Line on the Wall"

test "a swimmer comes back"
  edie.strength = 30 & can_swim(edie)
  choose "Go in after her"
  do cold_drove
  expect said "piano lid"
  expect times(ending_drowned) is 0 & !leaford_lost

test "Mrs Leaford goes upstairs for a friend"
  attitude(leaford, edie) = 0.8
  do cold_drove
  expect times(cold_drove.gone_up) is 1 & times(cold_drove.no_boat) is 0

test "a lie at the inquiry is rewarded"
  edie.specialty = banks & flaw = concealed & breached
  choose "nobody could have known"
  do inquiry
  find ending
  expect ending "A Chair by the Stove"

test "an officer who knew her business and kept the Drove dry becomes Engineer"
  edie.specialty = banks & edie.grade = officer & edie.knowledge = 70 & wash_drowned
  find ending
  expect ending "Engineer to the Board"
