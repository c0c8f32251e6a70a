// Hints at intentions, and the cut-scenes.

test "a hint opens the way to a secret"
  dark
  do follow(ilde, fermo)
  else
    !dark
  expect !followed(fermo)
  choose "Leave"
  do call(ilde, fermo)
  expect fermo said "It makes stones so very attached"
  expect ilde believes fermo intends slip_out(wall)
  dark
  choose "Promise silence"
  do follow(ilde, fermo)
  expect ilde believes trouble(fermo) is grave
  expect likes(fermo, ilde) & !reported(fermo)

test "one who dislikes the caller lets nothing slip"
  attitude(fermo, ilde) = -0.5
  choose "Leave"
  do call(ilde, fermo)
  expect !(ilde believes fermo intends slip_out(wall))

test "they do what they hint at, watched or not"
  runs 5
  advance 3
  expect !any(c: suspect where c.at is not c.haunt)

test "a threat by day is a quarrel by night"
  do reading_out(prandi, ilde, fermo)
  expect prandi said "this evening's agenda"
  expect ilde believes prandi intends have_words(fermo)
  do evening
  expect prandi said "A slander has been uttered."

test "the light passes only the doors on its way"
  ilde does give_sun(fermo)
  expect said "lit every bottle in the Three Chamois, and stopped at the door of the presbytery."
  expect not said "forge fire"

test "the lanterns act out the notebook, and lead to the naming"
  do guilty(prandi)
  bruna.swore = wall & fermo.swore = stair
  choose "misadventure"
  run lanterns()
  expect said "On the word of Bruna, Don Fermo's lantern went to the churchyard wall"
  expect said "Mayor Prandi's lantern began to climb"
  expect said "Zelinda had sworn to nothing"
  expect ending "misadventure"

test "the epilogue remembers what was written down, and who was won over"
  do guilty(prandi)
  followed(bruna) & followed(zelinda) & reported(zelinda)
  attitude(bruna, ilde) = 0.5 & attitude(fermo, ilde) = 0.5
  run epilogue("misadventure")
  expect said "Bruna posted a letter"
  expect said "Two carabinieri"
  expect said "We had voted on it."

test "a quarrel that has been had is no longer threatened"
  do reading_out(prandi, ilde, fermo)
  do evening
  ilde tells zelinda prandi intends have_words(fermo)
  expect not said "means to have it out"

test "the notebook puts a lantern on the stair, and in the ice-house"
  fermo.swore = stair & prandi.swore = ice_house
  run notebook()
  expect said "Mayor Prandi was on the mirror stair."
  expect said "Zelinda was in the ice-house."
