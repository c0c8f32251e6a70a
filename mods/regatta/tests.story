test "a strong, practised punter beats a timid field, and the prize-giving follows the race"
  runs 10
  do fix_the_field(0)
  edie.strength = 100 & edie.skill = 100 & edie.money = 0
  choose "Sell it"
  do regatta_day
  expect said "Edie wins from"
  expect edie.money is 8 & !ducked(edie)

test "a feeble one never wins, and somebody else has the pig"
  runs 10
  do fix_the_field(100)
  edie.strength = 0 & edie.skill = 0
  do regatta_day
  expect times(the_pig) is 0
  expect said "is given the prize"

test "the commentary passes every mark, and at least two boats finish"
  runs 20
  off_duty & month = 7
  do regatta_day
  expect said "the pump house"
  expect said "the railway bridge"
  expect said "the dead willow"
  expect count(c: person where ducked(c)) <= 3

test "the regatta finds its way into a career"
  runs 5
  edie wants race_at_the_regatta 1
  advance 50
  expect times(regatta_day) is 1

ticket fix_the_field(form: number)
  off_duty & month = 7
  for c: person where c is not edie
    c.nerve = form
