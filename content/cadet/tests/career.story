// The shape of a career.

test "every career comes to an end, and none in under forty months"
  runs 25
  advance 39
  expect times(warning) + times(ending_sold_up) is 0
  advance 41
  expect times(inquiry) + times(ending_drowned) + times(ending_sold_up) is 1

test "probation is three drills and an examination, whatever else she wants"
  runs 10
  edie.duty = 0 & edie wants have_a_good_time 1
  advance 10
  expect (times(sandbags) + times(slubbing) + times(gauge_reading) +
    times(the_model) + times(sluice_drill) + times(roding)) is 3
  expect times(examination) is 1 & edie.specialty is none
  advance 2
  expect edie.grade is apprentice & edie.specialty is not none

test "a weak cadet is not drilled in what she knows already"
  runs 10
  edie.strength = 0 & edie.knowledge = 100
  advance 8
  expect times(gauge_reading) + times(the_model) is 0

test "an honest failure has to sit the examination again"
  runs 5
  advance 9
  edie.knowledge = 10 & edie.honesty = 90
  advance 1
  expect edie.grade is probationer
  advance 1
  expect times(resit) is 1 & edie.grade is apprentice

test "the apprenticeship follows the trade that she asks for"
  runs 5
  choose "the engines"
  advance 20
  expect times(meeting_the_dowager) is 1 & times(firing) is 1 & times(listening) is 1
  expect times(cold_start) is 1
  expect times(walking_the_bank) is 0 & times(holding_the_staff) is 0
  expect edie.grade is hand

test "a kind friend helps with the sandbags, in his own words"
  edie.friend = wilf & edie.strength = 10 & wilf.kindness = 70
  do sandbags
  expect wilf said "Give us the heavy end"
  expect edie.strength is 18

test "an unkind friend walks past"
  edie.friend = tadek & edie.strength = 10 & tadek.kindness = 20
  do sandbags
  expect said "Tadek goes by twice"
  expect times(sandbags.helped) is 0

test "a goose buys a promotion that standing would not"
  edie.standing = 10 & edie.grade = hand
  choose "Take the goose"
  do the_goose
  do promotion_board
  expect edie.grade is officer & edie.wage is 11
