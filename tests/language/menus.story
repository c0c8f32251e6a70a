connector n: number
character ann "Ann"
character bob "Bob"

// --- neighbouring options are one menu, and flow rejoins
plot main
  * "A"
    * "A1"
    * "A2"
      "Inner."
  * "B" #bold
  "Joined."
  * "C"
//> 1 menu: A | B #bold
//> > A
//> 1 menu: A1 | A2
//> > A2
//> 1 "Inner."
//> 1 "Joined."
//> 1 menu: C

// --- an option is hidden, or shown but locked
plot main
  * "Hidden" if n > 0
  * "Locked" if n > 0 else "Needs {n + 1}"
  * "Open" if n is 0 else "Never"
//> 1 menu: Locked (locked: Needs 1) | Open
//> > Locked
//> refused: option 1 is locked: Needs 1

// --- once, and once per lead
scene talk
  cast who: character
  * "Ever" once
  * "Each" once per lead
  * "Always"
on start
  do talk(ann)
  do talk(ann)
  do talk(ann)
  do talk(bob)
//> 0 scene talk who=ann
//> 0 menu: Ever | Each | Always
//> > Ever
//> 0 scene talk who=ann
//> 0 menu: Each | Always
//> > Each
//> 0 scene talk who=ann
//> 0 menu: Always
//> > Always
//> 0 scene talk who=bob
//> 0 menu: Each | Always

// --- once counts for each match of a selector, and a spent menu ends its loop
plot main
  repeat
    * "Ask {c}" once for c: character
      c "Yes?"
  "No more."
//> 1 menu: Ask Ann | Ask Bob
//> > Bob
//> 1 Bob "Yes?"
//> 1 menu: Ask Ann
//> > Ann
//> 1 Ann "Yes?"
//> 1 "No more."

// --- a menu with no open option runs its else, or is skipped
plot main
  repeat 2
    * "Locked" if false else "No"
    else
      "Nothing."
  * "Hidden" if false
  "Skipped."
  * "Open"
  else
    "Never."
//> 1 "Nothing."
//> 1 "Nothing."
//> 1 "Skipped."
//> 1 menu: Open
//> > Open

// --- chance goes by weight
connector never: number
test "for a player's menu and for nobody's"
  repeat 400
    * "Heavy" weight 3
      n += 1
    * "Light"
    * "Weightless" weight 0
      never += 1
    * "Locked" weight 9 if false else "No"
      never += 1
    none chooses
      * "Heavy" weight 1 + 2
        n += 1
      * "Light"
  expect n in 550..650 & never is 0

// --- none chooses is never put to the player
plot main
  none chooses
    * "Only"
      "Chosen."
  none chooses
    * "Shut" if false
  else
    "Nothing."
//> 1 "Chosen."
//> 1 "Nothing."

// --- input takes text or a number
connector age(character): 0..120
plot main
  input ann.name "Your name?"
  input ann.age "How old, {ann}?"
  ann "{ann.age}."
  input n "Again?"
//> 1 input: Your name?
//> > {bob} "the" \n
//> 1 input: How old, {bob} "the" \n?
//> > 500
//> 1 {bob} "the" \n "120."
//> 1 input: Again?
//> > many
//> refused: this is not a number; type one such as 12 or 0.5

// --- a test queues its answers
scene form
  * "Sign the form"
    input ann.name "Name?"
  * "Sign"
    n = 1
test "an option is known by part of its label, and an input takes it as typed"
  choose "the form"
  choose "Sam"
  do form
  "{ann}"
  expect said "Sam"
test "a whole label beats part of one"
  choose "Sign"
  do form
  expect n is 1
test "with no answer an input keeps its value"
  choose "form"
  do form
  "{ann}"
  expect said "Ann"
