// The three trades, what upsets them, and how the day ends.

test "left alone, the town pays its rent and everybody eats"
  runs 5
  remove beadle & hurdle_tied
  advance 33
  expect ending "paid in full"
  expect !any(c: local where !fed(c))

test "whatever the beadle does, the day ends at five"
  runs 5
  advance 33
  expect times(reckoning) is 1

test "Dob walks on to a gate that was locked after he set out"
  do keep_only(dob, none, none)
  advance 1
  !exit(passage, bakehouse) & !exit(bakehouse, passage)
  advance 1
  expect dob.at is passage
  advance 5
  expect sacks_in_bakehouse is 1

test "Hester, who watches her whole plan, turns away from it at once"
  do keep_only(hester, ram, none)
  hour = 12 & heats = 2 & !penned(ram) & ram.at = street
  advance 3
  !exit(passage, bakehouse) & !exit(bakehouse, passage)
  advance 1
  expect hester.at is street

test "a horseshoe left in the wrong place is fetched"
  do keep_only(hester, none, none)
  hour = 12 & heats = 3 & horseshoe.at = reading_room
  advance 6
  expect horseshoe.at is cross

test "the ram eats the loaf, and the bakehouse makes another"
  do keep_only(ram, tuckett, dob)
  hour = 14 & buns = 12 & loaf.at = cross & !penned(ram) & ram wants bread
  advance 3
  expect times(eat_loaf) is 1
  remove ram
  advance 6
  expect loaf.at is cross & times(bake_loaf) is 1

test "one article short, the market is forfeit"
  loaf.at = cross & verse.at = cross & horseshoe.at = beadle
  do reckoning
  expect ending "forfeit"

test "one article short, it is overlooked if Mr Scrope has had his song"
  loaf.at = cross & verse.at = cross & scrope.at = parlour
  scrope does sing
  do reckoning
  expect ending "overlooked"
