// What is seen of comings and goings.

seen at
fact greeted, taken
fact comes, summons, falls

place hall
thing key
kind visitor is character
character robin
  player
  at = hall
character ann
  at = hall

scene greet
  cast a: character
  cast b: visitor where b.at is a.at
  prompt "Greet {b}"
  greeted

action take: key.at is self.at > taken
goal fetch
  until taken

plot arrival
  when comes
  spawn v: visitor at hall

plot fall
  when falls
  key.at = hall

goal warm
  until summons
  on achieved
    spawn v: visitor at hall

test "one whom a plot has just brought in is in the player's menu"
  comes
  choose "Greet visitor"
  advance 1
  expect greeted

test "so is one who came as the player's own goal was achieved"
  robin wants warm & summons
  choose "Greet visitor"
  advance 1
  expect greeted

test "a character plans with what a plot has just put before her"
  falls & ann wants fetch
  advance 1
  expect taken

thing bag
  at = hall
thing purse
  at = bag
thing gem
  at = purse
action lift(t: thing): > t.at = self

test "one who sees a bag lifted does not take it for empty"
  robin does lift(bag)
  expect ann believes bag.at is robin & ann believes purse.at is bag & ann believes gem.at is purse
  expect ann believes robin believes gem.at is purse
