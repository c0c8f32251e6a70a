// Goals, possessions and debt.

test "her own time waits until the Board gives her some"
  runs 10
  edie.energy = 0
  advance 2
  expect edie.energy <= 5 & times(a_quiet_month) is 0

test "nobody reads the old minutes without the byelaws, or those without the library"
  runs 10
  edie drops join_the_library & edie wants read_the_old_minutes 1 & edie wants master_the_byelaws 1
  advance 50
  expect times(byelaw_nineteen) is 0 & !knows_the_award(edie)

test "buying takes the deposit"
  off_duty & edie.money = 20
  do the_punt
  expect owns(edie, punt) & edie.money is 11

test "nobody sells to a debtor"
  off_duty & edie.money = 50 & edie.arrears = 1
  find shopping, item = motorbike
  expect !owns(edie, motorbike)

// The sixth month is a drill, so nothing else touches her money.
test "each possession is billed on quarter day, after her wage"
  runs 5
  advance 5
  do sell_everything
  owns(edie, wireless) & owns(edie, motorbike) & edie.money = 20 & edie.thrift = 100
  advance 1
  expect edie.money is 20 + 5 - 2 - 4

test "a bill that she cannot meet becomes arrears"
  runs 5
  advance 5
  do sell_everything
  owns(edie, cottage) & edie.money = 0 & edie.thrift = 20
  advance 1
  expect edie.arrears is 1
  expect said "cocoa tin"

test "the dearest thing is repossessed first, and never the dog"
  owns(edie, dog) & owns(edie, wireless) & owns(edie, motorbike) & edie.arrears = 3
  find work
  expect !owns(edie, motorbike) & owns(edie, wireless) & owns(edie, dog)

test "a goal that the player chooses gets the first free month"
  runs 10
  choose "Choose goals"
  choose "Keep a dog"
  choose "Above all"
  choose "Carry on"
  advance 3
  expect owns(edie, dog)

ticket sell_everything
  for p: possession
    !owns(edie, p)
  edie.arrears = 0
