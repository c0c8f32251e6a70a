kind hand is character
  heeds <self=0.5, work=1>
connector clout(character): number = 0.5
fact sulking

character ada
hand ben
hand col
  heeds <family=3>
  heeds <self=1> if sulking
character dee
  heeds <self=0>
character eli
topic dyke
place hall

network family
  ben: ada
  col: ada 0.2
  dee: ada -1
  eli: ada 1
network work
  col: eli 0.9
  eli: ada -0.5

test "a table gives starting values, which the story can read and change"
  expect family(ben, ada) is 1 & family(col, ada) is 0.2 & family(ada, ben) is 0
  family(ada, ben) += 3
  expect family(ada, ben) is 1

test "one with no ties takes the whole direct effect"
  sway dyke by ada 0.8
  expect attitude(ada, dyke) is 0.8

test "a network that `heeds` leaves out weighs 0"
  sway dyke by ada, ben 0.4
  expect attitude(ben, dyke) is 0.4

test "`heeds` lines join axis by axis, and an `if` is read afresh"
  sway dyke by ada 1
  expect attitude(col, dyke) is 0.375
  sulking
  sway dyke by ada -1
  expect attitude(col, dyke) is 0.375

test "`self` is at least 0.05, and a negative tie turns a sway round"
  sway dyke by ada 1
  expect attitude(dee, dyke) is -0.95

test "ties that cancel are no ties"
  sway dyke by ada 1, eli 0.3
  expect attitude(eli, dyke) is 0.3

test "a changed tie counts at once"
  work(eli, ada) = 0
  sway dyke by ada 1
  expect attitude(eli, dyke) is 0.4

test "one who is removed neither hears nor passes on"
  remove eli
  sway dyke by ada 1, eli -1
  expect attitude(col, dyke) is 0.5 & attitude(eli, dyke) is 0

test "a selector gives the direct effect to many, and all is read before anything is written"
  ada.at = hall & ben.at = hall & ben.clout = 0.25
  ada.at = none & sway dyke by c.clout for c: character where c.at is hall
  expect attitude(ada, dyke) is 0.5 & attitude(ben, dyke) is 0.25

test "a sway adds to the attitude, but is no link in a chain"
  attitude(ben, ada) = 1
  sway dyke by ada 0.5
  expect attitude(ben, dyke) is 0
  attitude(ben, dyke) = 0.2
  expect attitude(ada, dyke) is 0.7

test "a sway past the end of the range is lost"
  repeat 5
    sway dyke by ada 1
  advance 1
  sway dyke by ada -0.5
  expect attitude(ada, dyke) is 0.5

test "setting an attitude takes the place of its sway, and adding keeps it"
  sway dyke by ada 0.5, ben 0.5
  attitude(ada, dyke) = 0.1 & attitude(ben, dyke) += 0.1
  expect attitude(ada, dyke) is 0.1 & attitude(ben, dyke) is 0.6

test "a spawned character can be tied in"
  spawn lad: hand
    work(self, ada) = 1
  advance 1
  sway dyke by ada 1
  expect attitude(lad, dyke) is 0.5
