fact raining
character ann
character bob
goal rest
  wait

// --- talk shows its own form
plot main
  ann talks to bob //! syntax: `to` was not expected => `ann talks with bob`
  ann talks with //! syntax: stops too soon => `ann talks with bob`
  ann gossips bob //! syntax: `bob` was not expected => `ann gossips with bob`
  ann tells bob //! syntax: stops too soon => `ann tells bob key.at is hall`
  ann tells bob that it rains //! syntax: `it` was not expected => `ann tells bob key.at is hall`
  ann asks "Why?" //! syntax: was not expected => `ann asks bob key.at is ?`
  ann says hello there //! syntax: `there` was not expected => `ann says key.at is hall`
  ann says: "Hello" //! syntax: `:` was not expected => `ann says key.at is hall`
  ann briefs bob job //! syntax: `job` was not expected => `ann briefs bob on hunt(rat)`

// --- so do the other steps of a character
plot main
  ann walks home //! syntax: `home` was not expected => `ann walks to stove`
  ann does take key //! syntax: `key` was not expected => `ann does take(key)`
  ann finds //! syntax: stops too soon => `ann finds drill
  ann chooses bob //! syntax: `bob` was not expected => `ann chooses`
  owner(ann, bob).heir walks home //! syntax: `home` was not expected => `ann walks to stove`

// --- and the effects
plot main
  ann feels angry //! syntax: `angry` was not expected => `ann feels <pleasure=
  ann feels <pleasure=1> for 8 turns //! syntax: `turns` was not expected => for 8 about bob`
  ann feels = 1 //! syntax: `=` was not expected => `ann feels <pleasure=
  sway ann 0.6 //! syntax: `0.6` was not expected => `sway toll by ann 0.6
  ann believes raining 0.5 //! syntax: `0.5` was not expected => sure 0.5`
  ann knows about raining //! syntax: `raining` was not expected => `ann knows key.at`
  ann forgets //! syntax: stops too soon => `ann forgets key.at`
  ann wants //! syntax: stops too soon => `ann wants visit(bob) 0.5`
  ann drops rest 1 //! syntax: `1` was not expected => `ann drops visit(bob)`
  emit noise 2 //! syntax: stops too soon => `emit noise 2 for 5`
  remove the key //! syntax: `key` was not expected => `remove key`

// --- an effect shows its form wherever it stands
character cat
  feels angry //! syntax: `angry` was not expected => `ann feels <pleasure=
  wants: rest //! syntax: `:` was not expected => `ann wants visit(bob) 0.5`
rule storm: raining > !raining & ann feels sad //! syntax: `sad` was not expected => `ann feels <pleasure=
plot main
  ann wants rest and sway ann 1 //! syntax: `1` was not expected => `sway toll by
  ann wants rest & bob.at = //! syntax: stops too soon => `ann.bank -= 5

// --- a more exact help comes before the form
plot main
  ann tells bob ann.at = bob //! syntax: `=` was not expected => to compare, write `is`
  ann talks with bob if raining //! syntax: `if` was not expected => a line of its own

// --- a step among effects
rule storm: raining > ann talks with bob //! syntax: `talks` makes a step => a line of its own
plot main
  raining & ann walks to bob //! syntax: `walks` makes a step => `ann walks to stove`

// --- a verb that is mistyped or has no subject
plot main
  ann talk with bob //! syntax: `talk` was not expected => did you mean `talks`? such a line looks like `ann talks with bob`
  ann beleives raining //! syntax: `beleives` was not expected => did you mean `believes`?
  tells bob raining //! syntax: `tells` needs a character's name => `ann tells bob

// --- a word of English after a verb
plot main
  ann wants to rest //! unknown-name: no goal called `to` => `ann wants visit(bob) 0.5`
  ann asks about raining //! unknown-name: `about` => `ann asks bob key.at is ?`

// --- a sentence with such a verb is still prose
plot main
  Ann walks into the room. //! syntax: neither a step nor an effect => put text in quotes
  The dogs bark //! syntax: neither a step nor an effect => put text in quotes
