// Each thing that can go wrong while a story runs. Those that pass a limit are in `stories/limits.rs`.

connector n: number
connector gold(character): number
connector owner(thing): character
character ann
thing axe

// --- division by zero
test "a quotient"
  n = 1 / n //! fault: divides by zero
test "a remainder"
  n = 1 % 0 //! fault: divides by zero

// --- overflow
test "in a sum"
  n = 9000000000000
  n += 1 //! fault: too large => numbers run from
test "in a product"
  "{4000000 * -4000000}" //! fault: too large

// --- writing through none
test "a connector"
  axe.owner.gold = 1 //! fault: `gold` cannot be set here: it needs a character
test "remove"
  remove axe.owner //! fault: about `none`
goal rest
test "wants"
  axe.owner wants rest //! fault: about `none`
test "input"
  input axe.owner.gold "How much?" //! fault: belongs to `none`

// --- a value that its connector cannot hold
test "none for a number"
  n = axe.owner.gold //! fault: `n` holds a number, so it cannot be `none`
test "an entity of another kind"
  ann.at = axe
  axe.owner = ann.at //! fault: `owner` holds a character, so it cannot be `axe`

// --- nobody to speak
test "a line"
  axe.owner "Mine." //! fault: speaker of this line is `none` => under an `if`

// --- a range that runs backwards
test "in random"
  n = random(n..-1) //! fault: no number from 0 up to -1

// --- a do that cannot connect, where nothing can wait
scene shut
  when false
scene outer
  do shut //! fault: the scene `shut` cannot run now => `else` block
action act
  goto shut //! fault: the scene `shut` cannot run now
rule law: n > 0 >
  do shut //! fault: the scene `shut` cannot run now
test "in a scene"
  do outer
test "in an action"
  ann does act
test "in a rule"
  n = 1
  advance 1
test "in a test"
  do shut //! fault: the scene `shut` cannot run now

// --- a ticket that waits inside a scene
ticket dawdle
  wait //! fault: cannot wait => outside any scene
scene outer
  do dawdle
test "it cannot"
  do outer

// --- a grammar with nothing open
grammar shut
  "never" if false
test "in a line"
  "{shut}" //! fault: no alternative of the grammar `shut` is open => no `if`

// --- an ambiance that depends on itself
place hall
  ambiance echo ambiance(echo)
test "when it is read"
  n = ambiance(hall, echo) //! fault: depends on itself

// --- a fault in a define is placed there
define share: 10 / n //! fault: divides by zero
test "and its caller is noted"
  ann.gold = share //~ in the test

// --- a broken always fails a test
always "gold is never owed": ann.gold >= 0 //! fault: gold is never owed => turn 1
test "after a turn"
  ann.gold = -1
  advance 1
