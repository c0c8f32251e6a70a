seen at, lit
fact lit(thing)
fact code, stolen
hidden code, stolen

character spy
  at = hall & x = 0 & y = 3
  sight = 20 & hearing = 2 & pace = 3
  believes bob knows code
character bob
  at = hall & x = 9 & y = 3
  sight = 3 & hearing = 5
  knows code
thing lamp
  at = hall & x = 8 & y = 3
  lit(self)

action steal: > stolen
goal learn
  until self knows code

test "a watcher beyond his sight knows that he knows, and he knows nothing of her"
  bob does steal
  advance 1
  expect spy believes bob believes bob did steal & spy believes bob believes stolen
  expect spy believes bob believes lit(lamp) & spy believes bob believes lit(lamp) on 1
  expect !(bob believes spy believes bob did steal) & !(bob believes spy believes stolen)
  expect !(bob believes spy believes lit(lamp)) & !(bob believes spy believes lit(lamp) on 1)

test "one within his sight is noticed"
  spy.x = 7
  bob does steal
  advance 1
  expect bob believes spy believes bob did steal & bob believes spy believes stolen
  expect bob believes spy believes lit(lamp) & bob believes spy believes lit(lamp) on 1

test "she walks until each can hear the other, and then asks"
  spy wants learn
  advance 3
  expect !(spy knows code) & distance(spy, bob) <= 2
  advance 1
  expect spy knows code

test "one who cannot be reached is not asked"
  spy.y = 5 & spy wants learn
  advance 5
  expect !(spy knows code)
