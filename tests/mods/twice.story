fact done
character ann
character bob
action finish: > done
goal rest
  until done
  on achieved
    "One."
scene shop
  do greet
  interaction greet
    "Hello."

// --- an extension adds to an on block
plot main
  ann wants rest
extend goal rest
  on achieved
    "Two."
// mod extra
extend goal rest
  on achieved
    "Three."
  on achieved
    "Four."
//> 1 ann does finish()
//> 1 "One."
//> 1 "Two."
//> 1 "Three."
//> 1 "Four."

// --- what an extension adds outlasts its own replace
plot main
  ann wants rest
// mod extra
extend goal rest
  on achieved
    "Two."
  replace on achieved
    "Three."
//> 1 ann does finish()
//> 1 "Two."
//> 1 "Three."

// --- a mod adds to a mission's blocks, and gives it new ones
mission job
  until done
  on accepted
    "Taken."
plot main
  bob briefs ann
// mod extra
extend mission job
  on accepted
    "From {giver}."
  on achieved
    "Done."
//> 1 "Taken."
//> 1 "From bob."
//> 1 ann does finish()
//> 1 "Done."

// --- two on blocks in one declaration
mission job
  until done
  on failed //~ first declared here
    "One."
  on failed //! duplicate: `on failed` is declared twice => put the steps of both in one block
    "Two."

// --- a line has no name to change
hidden done
line done
  "It is done."
line done //! duplicate: declared twice => put the texts of both under one `line`
  "All done."

// --- the advice to a mod spells out its extend
fact owns(character)
line owns(c: character)
  "{c} owns it."
// mod extra
action finish: > !done //! duplicate: declared twice => `extend action finish` adds
character bob "Bob" //! duplicate: declared twice => `extend character bob` adds
line owns(c: character) //! duplicate: declared twice => `extend line owns(c: character)` adds
  "It belongs to {c}."
extend scene shop
  interaction greet //! duplicate: declared twice => `extend interaction shop.greet` adds

// --- that advice works
fact owns(character)
line owns(c: character)
  "{c} owns it."
plot main
  do shop
// mod extra
replace fact done
replace character bob "Bob"
extend action finish
  cost 2
extend line owns(c: character)
  "It belongs to {c}."
extend interaction shop.greet
  "{bob} is in."
//> 1 scene shop
//> 1 "Hello."
//> 1 "Bob is in."

// --- a declaration of another sort cannot be replaced
// mod extra
ticket shop //! duplicate: declared twice => give one of them another name
connector done: number //! duplicate: declared twice => give one of them another name

// --- a mod has to come after the one that it changes
// mod a
scene inn
// mod b
scene inn //! duplicate: declared twice => have this pack require `a` and write `replace`

// --- a role is changed with replace
scene inn
  cast host: character
// mod extra
extend scene inn
  cast host: character //! duplicate: already a role => `replace cast`

// --- a mod changes how state is known
hidden at
// mod extra
remove hidden at
seen at
test "it compiles"
  expect !done
