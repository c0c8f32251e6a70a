// What a fault undoes, how it is reported, and how the story goes on.

connector n, zero: number
character ann "Ann"

// --- the turn is undone, the ticket abandoned, and the chain named
scene inner
  n += 1
  "Undone."
  spawn ghost: thing
  remove ann
  do slip //~ run by the scene `inner`
  interaction slip
    n = 1 / zero //! fault: divides by zero
ticket outer
  do inner //~ run by the ticket `outer`
plot a
  n = 10
  wait
  n = 20
  do outer //~ run by the plot `a`
  "Never."
plot b
  wait
  "{n} {count(t: thing)} {exists(ann)} {times(inner)}"
//> 2 fault, in the interaction `inner.slip`, run by the scene `inner`, run by the ticket `outer`, run by the plot `a`
//> 2 "10 0 true 0"
//> 3 end

// --- it is undone only back to the last menu
plot a
  n = 1
  "Kept."
  * "Go on"
    n = 2
    "Undone."
    n = 1 / zero //! fault: divides by zero
plot b
  "{n}"
//> 1 "Kept."
//> 1 menu: Go on
//> > Go on
//> 1 fault, in the plot `a`
//> 1 "1"

// --- a menu that chance decides keeps nothing
plot a
  n = 1
  none chooses
    * "Go on"
  n = 1 / zero //! fault: divides by zero
plot b
  "{n}"
//> 1 fault, in the plot `a`
//> 1 "0"

// --- the same fault is reported once, and a goal starts over
character twin * 2
  wants try
goal try
  until n > 0
  n = 1 / zero //! fault: divides by zero
plot mend
  wait 2
  zero = 1
  wait
  "{n}"
//> 1 fault, in the goal `try`
//> 4 "1"

// --- a goal that a faulty turn dropped keeps its place
extend character ann
  wants stroll
scene walk
goal stroll
  "Setting out."
  do walk
  "Going on."
  do walk
plot meddle
  wait
  ann drops stroll
  n = 1 / zero //! fault: divides by zero
//> 1 "Setting out."
//> 1 scene walk
//> 2 fault, in the plot `meddle`
//> 2 "Going on."
//> 2 scene walk

// --- a fault in one entity line spares the others
connector gold(character): number
character guard * 3
  gold = 1 / zero //! fault: divides by zero
  n += 1
plot main
  "{n}"
//> 0 fault
//> 1 "3"

// --- a fault in on start spares the other blocks
on start
  n = 5
  n = 1 / zero //! fault: divides by zero
on start
  "{n}"
//> 0 fault, in the block `on start`
//> 0 "0"

// --- a fault in a rule spares the other rules and bindings
character bob "Bob"
connector gold(character): number
rule a: 1 / zero is 1 //! fault: divides by zero
rule b(c: character): true > c.gold = 1 / (zero + count(d: character where d is c & c is bob)) //! fault: divides by zero
  "{c} is paid."
//> 1 fault
//> 1 fault, in the rule `b`
//> 1 "Bob is paid."

// --- a fault in one binding's condition spares the others
character bob "Bob"
  gold = 1
connector gold(character): number
rule thrifty(c: character): 1 / c.gold is 1 //! fault: divides by zero
  "{c} is thrifty."
//> 1 fault
//> 1 "Bob is thrifty."

// --- a fault in a goal's clauses spares the other goals
extend character ann
  wants a & wants b 0.5
goal a
  measure 1 / zero //! fault: divides by zero
goal b
  "Still busy."
//> 1 fault
//> 1 "Still busy."

// --- a fault in one prompt leaves the player the rest
extend character ann
  player
action a: 1 / zero is 1 //! fault: divides by zero
  prompt "A"
action b
  prompt "B {1 / zero}" //! fault: divides by zero
//> 1 fault
//> 1 fault
//> 1 menu for ann: Wait

// --- always is checked after every turn and at the end, and reported once
always "n stays small": n < 2 //! fault: n stays small => turn 2
always "zero is zero": zero is 0 //! fault: zero is zero => turn 4
plot main
  n = 5
  n = 0
  wait
  n = 2
  wait 2
  zero = 1
  end
//> 2 fault
//> 4 fault
//> 4 end
