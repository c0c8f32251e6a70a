test "diving is on the list at her posting, and has an apprenticeship of its own"
  runs 5
  choose "the diving"
  advance 20
  expect setchell said "You will be padded"
  expect times(the_suit) is 1 & times(by_touch) is 1 & times(blowing_up) is 1
  expect times(the_half_crown) is 1 & edie.grade is hand

test "a diver's career runs to its end"
  runs 10
  choose "the diving"
  advance 80
  expect times(the_sixth_rung) is 1 & times(the_shed_again) is 1
  expect times(the_sea_doors) + times(ending_sold_up) is 1

test "a concealed hole lets the sea in, and the inquiry asks about it"
  edie.specialty = diving
  choose "Say nothing"
  do the_sixth_rung
  find crisis, trade = edie.specialty
  expect breached
  do inquiry
  expect said "the hole under the sea doors"

test "a skilled diver with no ties goes to Holland"
  edie.specialty = diving & edie.skill = 70 & attitude(vink, edie) = 0.9
  find ending
  expect ending "Deep Water"
