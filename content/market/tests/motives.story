// One need, met in different ways by different people.

test "three with no money find three different dinners"
  runs 5
  remove beadle
  buns = 12
  for c: local where c in [sprat, curate, tolley]
    c.at = square & c wants dinner
  advance 2
  expect times(pinch_bun, sprat) is 1
  expect times(odd_job, curate) is 1 & times(buy_bun, curate) is 1
  expect times(cadge, tolley) is 1

test "with the beadle in the square, Sprat works for his bun"
  buns = 12 & leftovers = 0 & sprat wants dinner
  choose "Stand and watch"
  choose "Stand and watch"
  advance 2
  expect times(odd_job, sprat) is 1 & times(buy_bun, sprat) is 1 & times(pinch_bun) is 0

test "with money, the dutiful buy a bun and the easy-going walk to a hot dinner"
  do keep_only(hester, ned, none)
  buns = 12 & hester.at = square & ned.at = square & hester wants dinner & ned wants dinner
  advance 2
  expect times(buy_bun, hester) is 1 & times(dine, ned) is 1

test "when the buns are gone, the dutiful dine too"
  do keep_only(hester, none, none)
  hester.at = square & hester wants dinner
  advance 2
  expect times(dine, hester) is 1

test "the Major thinks before he moves"
  do keep_only(major, scrope, none)
  scrope.at = reading_room & scrope wants dinner & major wants dinner
  advance 3
  expect fed(scrope) & !fed(major)
  advance 8
  expect fed(major)
