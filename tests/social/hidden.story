hidden attitude
place hall
place yard
character ada
  at = hall
  attitude(self, ben) = 0.8
character ben
  at = hall
  attitude(self, dyke) = -0.5
character col
  at = yard
  attitude(self, ben) = 1
topic dyke
fact noticed

rule turns: dislikes(ada, dyke) > noticed
action praise: > attitude(self, dyke) = 1
action flatter(c: character): c is not self > attitude(c, self) += 0.3

test "nothing is derived from attitudes that one does not know"
  expect attitude(ada, dyke) is 0 & attitude(ben, ada) is 0 & attitude(ada, ada) is 1

test "each derives from what it believes, true or not"
  ada knows attitude(ben, dyke)
  col believes attitude(ben, dyke) is 0.5
  expect attitude(ada, dyke) is -0.4 & attitude(col, dyke) is 0.5
  ada believes attitude(col, dyke) is 1
  expect attitude(ada, col) is -0.4
  ada forgets attitude(ben, dyke)
  expect attitude(ada, dyke) is 0

test "a belief goes out of date, unless the change is witnessed"
  ada knows attitude(ben, dyke) & col knows attitude(ben, dyke)
  ben does praise
  expect attitude(ada, dyke) is 0.8 & attitude(col, dyke) is -0.5

test "one knows one's own attitudes, derived and swayed"
  ada knows attitude(ben, dyke)
  sway dyke by ada -0.1
  expect ada knows attitude(ada, ben) & !(ben knows attitude(ada, ben))
  expect ada believes attitude(ada, dyke) is -0.5 & ada believes dislikes(ada, dyke)

test "one guesses at another's attitude, and knows nothing of what swayed it"
  sway dyke by ben 1
  expect likes(ben, dyke) & !(ada believes likes(ben, dyke))
  expect ada believes likes(ben, ada) & !likes(ben, ada)

test "a rule hears of a belief that changes an attitude"
  advance 1
  expect !noticed
  ada knows attitude(ben, dyke)
  advance 1
  expect noticed

test "a character can plan to be liked"
  ada does charm
  expect likes(col, ada) & times(flatter) is 1

ticket charm
  achieve likes(col, self)
