// --- declarations stand in any order
test "all are known"
  expect ann.rank is major & big
character ann
  rank = major
define big: ann.rank > minor
connector rank(character): size
scale size: minor, major

// --- a tab reaches the next multiple of four
connector n: number
test "tabs and spaces line up"
	if true
		n += 1
        n += 1
  	  	n += 1
    n += 1
    expect n is 4

// --- comments, except in text
test "slashes and hashes are text" // here
// at the margin
        // deeper
  "a // b #c [d]: e" // gone
  expect said "a // b #c [d]: e"
  expect not said "gone"

// --- a line goes on inside brackets and after an and, an or or a comma
connector a, // one
  b, c: number
scale level: low,
  high
test "all are one line"
  a = max(1,
    // a remark

    2) &
  b = (3
    + 4
  ) & c = 1
  expect a is 0 |
    b is 7
  expect a in [
    1, 2
  ]

// --- names ignore case and composition, and output keeps the declared spelling
FACT Straße
Character Zoë "Z"
SCENE Café
  CAST Gäst: CHARACTER
  STRASSE
  If straße AND NOT False
    gäst "Ja."
Plot main
  DO CAFÉ(ZOË)
  END
//> 1 scene Café Gäst=Zoë
//> 1 Z "Ja."
//> 1 end

// --- names in any script
connector сила(character): number = 2
fact बारिश
character 花子
character 2nd_mate
test "they work as any other"
  花子.сила += 2nd_mate.СИЛА & बारिश
  expect 花子.сила is 4 & बारिश

// --- keywords are contextual
connector weight, cost, end, repeat, remove, emit, wants: number
connector count, priority(character): number
fact cast(character)
character when
character max
character player
run: > weight += 1
action scene: > cost = 2
scene goal
  cast find: character
  weight = 3
  end += 2
  repeat -= 1
  remove = 1 & emit = 2 & wants = 3
  when.priority = 4
  find.count = max(1, 2)
  cast(max)
  player "Hello."
test "each is a name where it cannot be a keyword"
  do goal(max)
  max does run
  max does scene
  expect weight is 4 & cost is 2 & end is 2 & repeat is -1 & when.priority is 4
  expect max.count is 2 & cast(max) & remove + emit + wants is 6
  expect player said "Hello."

// --- there are three namespaces
scale home: near, far
connector home: home = near
scene home
  home = far
test "one name means three things"
  do home
  expect home is far

// --- a role, parameter or let hides an outer name, except before a bracket or after a dot
connector price(thing): number = 4
connector hour: number = 9
thing axe
thing saw
  price = 6
ticket quote(axe: thing, price: number)
  let hour = 1
  "{axe} {price} {axe.price} {price(axe)} {hour}"
test "the inner names win"
  do quote(saw, 2)
  expect said "Saw 2 6 6 1"
  expect hour is 9

// --- after is or an equals sign, a word of the scale comes first, then values, then kinds
scale colour: red, amber
connector light: colour
connector red: colour = amber
connector pet: entity
kind cat is thing
kind dog is thing
cat dog
cat tom
test "the order of looking"
  light = red
  let amber = light
  expect light is red & light is not amber & light < amber
  pet = tom
  expect pet is cat & pet is not dog
  pet = dog
  expect pet is dog

// --- a pack's own declaration hides a built-in or standard one
connector turn: number = 7
connector attitude(character): number = 3
define likes(a: character, b: character): true
define abs(n: number): 42
define active(c: character): false
action go: > turn += 1
character ann
test "the pack sees its own, and the engine does not"
  ann does go
  advance 2
  expect turn is 8 & ann.attitude is 3 & likes(ann, ann) & abs(-1) is 42 & !active(ann)
  expect !dislikes(ann, ann)

// --- quotes and escapes
plot main
  "\"a\" \{b\} \| \\ c\nd"
  “Curly "holds" straight, and “curly” too.”
  "Straight “holds” curly."
  "{cap("inner {"most"}")} text"
//> 1 "\"a\" {b} | \\ c\nd"
//> 1 "Curly \"holds\" straight, and “curly” too."
//> 1 "Straight “holds” curly."
//> 1 "Inner most text"

// --- text goes on over deeper lines
plot main
  "One,
     two {1 +
   1}

    {~three
      and four}."
//> 1 "One, two 2 three and four."

// --- numbers are exact decimals
test "sums and printing"
  expect 0.1 + 0.2 is 0.3 & 1 / 3 is 0.333333 & 7 % 4 is 3 & -1 % 24 is 23
  "{1.500} {2.0} {-0.25} {10 / 4} {0.000001} {9000000000000}"
  expect said "1.5 2 -0.25 2.5 0.000001 9000000000000"

// --- a vector's values may be expressions, and a missing axis is 0
connector temper: number = 1
character ann
grammar reply
  "flat" <warm=0>
  "warm" <warm=1>
  "cold" < warm = -1 >
test "each axis counts"
  ann "1 {reply}" <warm=(temper - 2)>
  ann "2 {reply}" <other=5>
  expect said "1 cold"
  expect said "2 flat"
