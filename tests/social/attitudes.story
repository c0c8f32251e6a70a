character ada
character ben
character col
character dee
character eli
topic dyke
fact noticed(character)
connector greeted: number

rule warms(c: character): c is not dyke_keeper & likes(c, dyke) > noticed(c)
define dyke_keeper: eli

scene greet_warmly
  when likes(ada, col)
  offers greeting
  greeted += 1

test "an attitude to oneself is 1 until it is set, and with no chain any other is 0"
  expect attitude(ada, ada) is 1 & attitude(ada, ben) is 0
  attitude(ada, ada) = -0.5
  expect attitude(ada, ada) is -0.5

test "a set attitude is returned, and 0 can be set"
  attitude(ada, ben) = 0.6
  expect attitude(ben, ada) is 0.6
  attitude(ben, ada) = 0
  expect attitude(ben, ada) is 0 & attitude(ada, ben) is 0.6

test "the shortest chains are averaged, and longer ones left out"
  attitude(ada, ben) = 1 & attitude(ben, dyke) = 0.8 & attitude(col, ada) = -0.5 & attitude(col, dyke) = 0.4
  attitude(ada, dee) = 1 & attitude(dee, eli) = 1 & attitude(eli, dyke) = -1
  expect attitude(ada, dyke) is 0.3

test "a chain has at most three links, and may go through a topic"
  attitude(ada, dyke) = 0.5 & attitude(ben, dyke) = -0.5 & attitude(ben, col) = 0.5 & attitude(col, dee) = 1
  expect attitude(ada, col) is -0.125 & attitude(ada, dee) is 0

test "adding starts from the derived value, and sets it"
  attitude(ben, ada) = 0.5
  attitude(ada, ben) += 0.2
  attitude(ben, ada) = -1
  expect attitude(ada, ben) is 0.7
  attitude(ada, ben) += 5
  expect attitude(ada, ben) is 1

test "an attitude through none is none"
  pick nobody: character where false
  expect attitude(nobody, ada) is none & !likes(ada, nobody) & !dislikes(ada, nobody)

test "a rule hears of a change anywhere along a chain"
  attitude(ada, ben) = 1
  advance 1
  expect !noticed(ada)
  attitude(ben, dyke) = 1
  advance 1
  expect noticed(ada) & noticed(ben) & !noticed(col)
  sway dyke by col 1
  advance 1
  expect noticed(col)

test "a scene is opened and shut by a derived attitude"
  find greeting
  attitude(ada, ben) = 1 & attitude(ben, col) = 1
  find greeting
  expect greeted is 1
  attitude(ben, col) = -1
  find greeting
  expect greeted is 1
