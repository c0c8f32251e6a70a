scale level: low, medium, high
character ann "Ann"
character bob "Bob"
thing axe "the axe"

// --- a fact starts false, for each combination of its arguments
fact raining
fact owes(character, character)
test "set and cleared"
  expect !raining & !owes(ann, bob)
  raining & owes(ann, bob)
  expect raining & owes(ann, bob) & !owes(bob, ann)
  !raining
  expect not raining

// --- what each type starts as
connector plain: number
connector above: 5..9
connector below: -9..-5 as level
connector word: level
connector who: character
connector motto: text
connector beyond: 0..10 = 99
test "with no first value"
  expect plain is 0 & above is 5 & below is -5 & word is none & who is none & motto is "" & beyond is 10

// --- numbers are clamped
connector mood(character): -1..1
test "at both ends"
  ann.mood += 5 & bob.mood = -5 & attitude(ann, axe) = 3
  expect mood(ann) is 1 & bob.mood is -1 & attitude(ann, axe) is 1

// --- equal bands, with a bound in the upper one
connector n: 0..90 as level
test "at each edge"
  n = 29.999999
  expect n is low & n < medium & n is not medium
  n = 30
  expect n is medium & n > low & n <= medium & n in low..medium & n in [medium, high] & medium is n
  n = 60
  expect n is high & n >= high & !(n in low..medium)
  "{n} is {band(n)}"
  expect said "60 is high"

// --- a scale with bounds
scale age_band: child 0, young 13, adult 30
connector age(character): 0..120 as age_band = 13
test "its words start at them"
  bob.age = 12.9
  expect ann.age is young & bob.age is child & band(ann.age) > band(bob.age)

// --- words are ordered by their scale
connector rank(character): level = low
test "not by spelling"
  bob.rank = high
  expect ann.rank < bob.rank & bob.rank > medium & ann.rank in low..medium & !(bob.rank in [low, medium])

// --- arguments may be words
connector skill(character, level): number = 1
test "each has its cell"
  skill(ann, high) += 2
  expect skill(ann, high) is 3 & ann.skill(low) is 1 & count(l: level where skill(ann, l) is 1) is 2

// --- a define is a derived value of any type
connector gold(character): number = 4
connector owner(thing): character = ann
define double(n: number): n * 2
define wealth(c: character): double(c.gold)
define keeper: axe.owner
define grade: high
define title(c: character): "Lord {c}"
test "it follows its state"
  ann.gold = 5
  expect ann.wealth is 10 & keeper.wealth is 10 & grade is high
  "{keeper.title}"
  expect said "Lord Ann"

// --- none
connector owner(thing): character
connector gold(character): number = 4
connector rank(character): level = low
fact rich(character)
test "reading through it gives none"
  expect axe.owner.gold is none & axe.owner.at.at is none & axe.owner.gold + 1 is none & !axe.owner.rich
test "comparisons with it are false, but for two"
  let n = axe.owner.gold
  expect !(n < 5) & !(n >= 5) & !(n is 0) & !(n in -9..9) & !(n in [0, 4]) & !(axe.owner.rank <= high)
  expect !(n < ann.gold) & !(ann.gold < n) & !(ann.gold in n..9) & !(axe.owner is character)
  expect none is none & n is not 4 & axe.owner is not ann & !(axe.owner is not none)
test "a connector is retracted with it"
  axe.owner = ann & ann.rank = none
  axe.owner = none
  expect axe.owner is none & ann.rank is none

// --- text can be kept and compared
connector password: text = "owl"
test "when it is plain"
  expect password is "owl" & password != "Owl"
  password = "lark"
  expect password in ["wren", "lark"]

// --- a first value may be drawn or derived
connector luck(character): number = random(1..1000000)
connector twice: number = 2 * 21
test "for each entity apart"
  expect ann.luck is not bob.luck & twice is 42
