test "one step is replaced, one is added, and their neighbours stay"
  off_duty
  do the_dry_foot
  expect said "serves cocoa"
  expect not said "eleven steps"
  expect said "My bottom field's wet"
  expect said "the only thing in this parish"

test "a replaced interaction keeps its place in the chain"
  off_duty & edie.nerve = 10 & edie.energy = 50 & neighbour_1.kindness = 70
  do the_dry_foot(edie, neighbour_1)
  expect said "the skin off her cocoa"
  expect not said "half of mild"
  expect edie.energy is 55

test "four months is no longer enough to be given a mug"
  do first_visit
  advance 5
  off_duty
  do a_mug_on_a_nail
  else
    "Not yet."
  expect said "Not yet."

test "the round is free, and the chain goes on into the new interactions"
  do first_visit
  advance 8
  off_duty & edie.money = 10 & edie.honesty = 30
  do a_mug_on_a_nail
  expect edie.money is 10
  expect said "It is not beef tea"

test "mischief finds the lecture, and never the cards"
  runs 20
  off_duty & month = 1 & edie.money = 50 & edie.thrift = 10
  find mischief
  expect times(the_magic_lantern) is 1
  expect not said "brag"

// She drops the goal so that she does not go back of her own accord.
ticket first_visit
  off_duty & edie drops be_known_at_the_pub
  do the_dry_foot
  !off_duty
