// `plotwright test .` runs these. Each starts from a freshly set-up world.

test "the fare goes to the ferryman"
  choose "Pay"
  do landing(wren, osk)
  expect wren.coins is 1 & osk.coins is 5

test "a nervous traveller is shaken"
  wren.nerve = 10
  do midstream(wren, osk)
  expect wren said "Tell me when it is over."

test "the script pays for a good throw"
  run make_fast(wren, osk)
  expect wren.coins is 4 & osk.coins is 2

test "every way through reaches the far bank"
  runs 20
  advance 5
  expect crossed(wren)
  expect ending "ashore"
