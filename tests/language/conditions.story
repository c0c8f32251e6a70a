connector a, b: number
fact yes
fact no
character ann
  yes
character bob

// --- precedence
test "from loosest to tightest"
  expect yes | no & no
  expect !(!yes & no | no) & (not no and yes or no)
  expect !a is 1 & ! a > 0
  expect 1 + 2 * 3 is 7 & 10 - 3 - 2 is 5 & 8 / 4 / 2 is 1 & 2 * 7 % 4 is 2 & -2 + 3 is 1 & 2 - -2 is 4
  expect 3 in 1 + 1..2 * 2

// --- comparisons, ranges and sets
test "both ends are in a range"
  a = 2 & b = 3
  expect a == 2 & a != b & a is not b & a < b & a <= 2 & b > a & b >= 3 & 1 < a & !(a > 2)
  expect a in 2..3 & b in a..b & !(a in 2.1..3) & b in [1, a + 1] & ann in [ann, bob] & !(bob in [ann])
  expect a not in 3..4

// --- selectors
connector age(character): number = 30
test "any and count"
  bob.age = 40
  expect any(c: character) & !any(t: thing) & count(c: character) is 2
  expect count(c: character where any(d: character where d.age > c.age)) is 1

// --- functions
test "as named"
  expect min(3, 1, 2) is 1 & max(-1, -2) is -1 & abs(-2.5) is 2.5
  expect round(2.5) is 3 & round(2.49) is 2 & floor(2.9) is 2 & floor(-0.1) is -1
  expect exists(ann) & !exists(none) & !exists(ann.at)

// --- times and since
scene meet
  cast x: character
  cast y: character
  do nod
  interaction nod
character cy
ticket chore
action shrug
rule noticed(c: character): c is bob
test "they count beginnings"
  expect times(meet) is 0 & since(meet) > 1000000
  do meet(ann, bob)
  do meet(bob, cy)
  ann does chore
  cy does shrug
  advance 3
  expect times(meet) is 2 & times(meet, bob) is 2 & times(meet, cy) is 1 & times(meet.nod, ann) is 1
  expect times(chore, ann) is 1 & times(chore, bob) is 0 & times(shrug, cy) is 1
  expect times(noticed) is 1 & times(noticed, bob) is 1 & times(noticed, ann) is 0
  expect since(meet) is 3 & since(noticed) is 2 & since(shrug, ann) > 1000000

// --- random and chance
test "whole only if both ends are written whole"
  repeat 60
    let die = random(1..6)
    expect die in 1..6 & die is floor(die)
    if die in [1, 6]
      "Rolled {die}."
    a = random(1.0..6)
    if a is not floor(a)
      b += 1
  expect said "Rolled 1."
  expect said "Rolled 6."
  expect b > 55
test "chance keeps its odds"
  repeat 1000
    if chance(0.3)
      a += 1
    expect chance(1) & !chance(0)
  expect a in 250..350

// --- every right-hand side is read before anything is written
connector friend(character): character
connector gold(character): number
test "so values swap"
  a = 1 & b = 2 & ann.friend = ann
  a = b & b = a
  ann.friend = bob & ann.friend.gold = 5
  expect a is 2 & b is 1 & ann.gold is 5 & bob.gold is 0

// --- a fact both cleared and set ends up set
fact here(character)
test "in either order"
  no & !no
  let who = ann
  !here(who) & here(ann) & !here(ann)
  expect no & here(ann)

// --- the arrow is the last greater-than
buy: a > 5 > a -= 5
bulk: a >= 2 > b = max(a, 0) & no = (a > 1)
rich: (a > 5)
free: > a = 7
look: a < 3 >
long: a < 100 &
  yes
  > b = 9
test "each header is cut there"
  ann does free
  ann does rich
  ann does buy
  ann does bulk
  ann does look
  expect a is 2 & b is 2 & no
  ann does buy
  else
    ann does long
  expect a is 2 & b is 9

// --- likes and dislikes
test "past a fifth either way"
  attitude(ann, bob) = 0.2 & attitude(bob, ann) = -0.2
  expect !likes(ann, bob) & !dislikes(bob, ann)
  attitude(ann, bob) += 0.01 & attitude(bob, ann) -= 0.01
  expect likes(ann, bob) & dislikes(bob, ann) & !dislikes(ann, bob)
