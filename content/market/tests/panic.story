// The ram in Sheep Street.

test "by himself, Mr Sayle stands his ground"
  do keep_only(sayle, ram, none)
  !penned(ram) & ram.at = street
  advance 4
  expect times(stand_firm, sayle) >= 1 & times(shriek) is 0

test "Mrs Pounce sets him off, and nothing sets off Granny Oake"
  runs 10
  remove beadle & remove ned
  !penned(ram) & ram.at = street
  advance 5
  expect times(flee, pounce) is 1 & times(flee, sayle) is 1
  expect times(shriek, oake) is 0 & oake.at is street

test "panic reaches people who never saw the ram"
  do keep_only(pounce, curate, ram)
  curate.at = square & curate.haunt = square & !penned(ram) & ram.at = street
  advance 5
  expect times(shriek, curate) is 1

test "a beadle on the spot can stop it"
  do keep_only(pounce, beadle, ram)
  beadle.at = street & !penned(ram) & ram.at = street
  choose "Call for calm"
  choose "Stand and watch"
  advance 2
  expect times(shriek) is 0

test "Hester takes the long way round the ram"
  do keep_only(hester, ram, none)
  hour = 12 & horseshoe.at = hester & !penned(ram) & ram.at = street
  advance 4
  expect horseshoe.at is cross & times(go, hester) is 3

test "Ned fetches the bucket"
  do keep_only(ned, ram, none)
  !penned(ram) & ram.at = street
  advance 4
  expect penned(ram) & times(lure) is 1

test "if the beadle has the bucket, Ned does it the hard way"
  do keep_only(ned, ram, beadle)
  !penned(ram) & ram.at = street & bucket.at = beadle
  choose "Stand and watch"
  advance 1
  expect times(tackle) is 1
