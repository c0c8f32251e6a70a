connector n, trail: number
connector hour: 0..23 = 8
connector courage(character): 0..100 = 50
kind dealer is character
character ann "Ann"
dealer bob "Bob"

grammar hello in order
  "Morning" #id=first
  "Hello"

scene shop
  cast hero: character
  cast seller: dealer
  when hour < 9
  when n is 0
  offers shopping
  weight 2
  trail = 1 #id=one
  if n > 0 #id=branch
    trail = 0
  else
    trail = trail * 10 + 2
  do greet

  interaction greet
    seller "Just a trader." #id=intro
  interaction fleece after greet: > n = 40
    seller "Forty."

scene stall
  * "Buy" #id=buy
    "Bought."
  * "Leave" #id=leave

rule broke: n < 0
  "Broke."
goal rest
  until n > 0
  measure 0.5
  n = 1
  on achieved
    "Rested."

// --- a mod adds declarations, which the base finds
// mod extra
scene market
  offers shopping
  priority 1
test "late bound"
  find shopping
  expect times(market) is 1

// --- extend a grammar
// mod extra
extend grammar hello
  "Well met"
test "the alternative comes last"
  "{hello}, {hello}, {hello}."
  expect said "Morning, Hello, Well met."

// --- extend a scene with clauses, steps and interactions
// mod extra
extend scene shop
  cast maybe guard: character
  offers errand
  when hour > 6
  trail = trail * 10 + 3
  interaction haggle after fleece: > n -= 10
    hero "Thirty, {seller}."
test "all are added"
  hour = 5
  find errand
  expect times(shop) is 0
  hour = 7
  find errand
  expect trail is 123 & n is 30
  expect ann said "Thirty, Bob."

// --- extend an entity and a kind
// mod extra
extend kind dealer
  courage = 70
extend dealer bob
  courage += 5
  pronouns he
test "their lines come last"
  expect bob.courage is 75 & ann.courage is 50
  "So {they(bob)}."
  expect said "So he."

// --- extend, add and remove an interaction
// mod extra
extend interaction shop.greet
  seller "Come in."
remove interaction shop.fleece
interaction shop.bow after greet
  hero "A bow."
test "from outside the scene"
  do shop
  expect said "Come in."
  expect said "A bow."
  expect not said "Forty."

// --- replace an interaction
// mod extra
replace interaction shop.fleece after greet: hero.courage is 50 > n = 1
  seller "Take it, it's cursed."
test "header and all"
  do shop
  expect n is 1
  expect said "cursed"
  expect not said "Forty."

// --- replace whole declarations
// mod extra
replace grammar hello
  "Yo"
replace connector hour: 0..47 = 30
replace character ann "Annie"
replace scene shop
  "{hello}, {ann}, at {hour}."
test "nothing of the old is left"
  do shop
  expect said "Yo, Annie, at 30."
  expect trail is 0

// --- replace, extend and remove a step
// mod extra
replace step shop.intro
  seller "A collector of rare things."
extend step shop.one
  trail = trail * 10 + 7
remove step shop.branch
test "an if goes with its else"
  do shop
  expect trail is 17
  expect bob said "A collector"
  expect not said "trader"

// --- a step after an if comes after its else, and an interaction's can be named in full
// mod extra
extend step shop.branch
  trail = trail * 10 + 3
remove step shop.greet.intro
test "both"
  do shop
  expect trail is 123
  expect not said "trader"

// --- options and alternatives are steps too
plot main
  do stall
// mod extra
replace step stall.buy
  * "Buy, {hello}"
extend step stall.buy
  * "Steal"
remove step stall.leave
replace step hello.first
  "friend"
//> 1 scene stall
//> 1 menu: Buy, friend #id=buy #id=first | Steal

// --- replace and remove clauses
// mod extra
extend scene shop
  replace when hour in 9..17
  replace cast seller: character
  replace offers trade
  remove weight
extend goal rest
  replace until n > 5
  replace on achieved
    "Slept."
test "every when is replaced"
  hour = 12 & n = 1
  find shopping
  expect times(shop) is 0
  find trade with bob, ann
  expect ann said "Forty."
  ann wants rest
  advance 1
  expect said "Slept."
  expect not said "Rested."

// --- remove a rule and an entity
// mod extra
remove rule broke
remove character ann
test "they are not there"
  n = -1
  advance 1
  expect not said "Broke."
  expect count(c: character) is 1

// --- remove a test and an always
always "n is small": n < 5
test "the base's own"
  expect false
// mod extra
remove test "the base's own"
remove always "n is small"
test "the mod's"
  n = 9
  advance 1
  expect n is 9

// --- mods load after what they require, and then by name
// mod b
extend step shop.one
  trail = trail * 10 + 4
// mod c
extend step shop.one
  trail = trail * 10 + 5 #id=five
// mod a c
replace step shop.five
  trail = trail * 10 + 6
test "each inserts straight after the step"
  do shop
  expect trail is 1642

// --- a later mod changes what an earlier one replaced
// mod a
replace step shop.intro
  seller "First."
// mod b
replace step shop.intro
  seller "Second."
test "the id stays"
  do shop
  expect said "Second."
  expect not said "First."

// --- a mod may declare again what another removed
// mod a
remove rule broke
// mod b a
rule broke: n < -5
  "Ruined."
test "the new one"
  n = -9
  advance 1
  expect said "Ruined."

// --- what a mod hides stays as it was for the base
define base_likes: likes(ann, bob)
// mod extra
define likes(a: character, b: character): true
test "each pack has its own"
  expect likes(ann, bob) & !base_likes

// --- the standard pack can be changed too
place hall
  exits yard
place yard
// mod extra
extend action go
  "{self} walks to {p}."
replace define likes(a: character, b: entity): true
test "for everyone"
  ann.at = hall
  ann does go(yard)
  expect said "Ann walks to yard."
  expect likes(bob, ann)

// --- was gives any declaration its older name
// mod extra
connector nerve(character): 0..100 = 50
  was pluck
scene bazaar
  was souk
character cy
  was cyril
test "and changes nothing in a new story"
  do bazaar
  expect cy.nerve is 50
