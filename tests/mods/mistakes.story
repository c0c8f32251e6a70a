connector n: number
character ann
scene shop
  cast hero: character
  weight 2
  "Hello." #id=intro
  interaction greet
rule broke: n < 0

// --- a name declared twice
fact open //~ first declared here
// mod extra
fact open //! duplicate: `open` is declared twice => another name, or write `replace` before it

// --- two mods that declare one name
// mod a
scene inn //~ first declared here
// mod b
scene inn //! duplicate: declared twice

// --- a target that is not there
// mod extra
extend scene shopp //! unknown-name: no scene called `shopp` to change => did you mean `shop`?
  hero "Hello."
replace grammar hello //! unknown-name: no grammar called `hello` => `requires`
  "Yo"
remove character zed //! unknown-name: no entity called `zed`
remove step inn.intro //! unknown-name: no declaration with steps called `inn`

// --- a target of another sort
ticket errand //~ this has that name
// mod extra
extend scene errand //! unknown-name: no scene called `errand`

// --- a mistyped keyword
// mod extra
extend scen shop //! unknown-name: `scen` => did you mean `scene`?
  hero "Hello."
  when n > 0

// --- a target that another mod removed
// mod a
remove rule broke //~ removed here
// mod b
extend rule broke //! unknown-name: the rule `broke` has been removed
  "Alas."

// --- a use of what a mod removed
plot main
  do shop //! unknown-name: `shop` has been removed
// mod extra
remove scene shop //~ removed here

// --- a part that is not there
// mod extra
replace step shop.intr //! unknown-name: no step here has `#id=intr` => did you mean `intro`?
  "Hi."
remove step shop.wave.intro //! unknown-name: no interaction called `wave`
remove interaction shop.gret //! unknown-name: no `interaction gret` here => did you mean `greet`?
extend scene shop
  replace when n > 0 //! unknown-name: no `when` here to change
  replace cast hera: character //! unknown-name: no `cast hera` => did you mean `hero`?

// --- a change that does not say what it is about
// mod extra
remove step intro //! syntax: say whose step this is => `shop.intro`
interaction wave //! syntax: say whose interaction this is
extend scene //! syntax: does not name one declaration => `extend scene car_lot`
extend on start //! syntax: does not name one declaration

// --- a step is replaced by its id
// mod extra
extend scene shop
  replace do greet //! syntax: only a clause, trait or interaction => `#id=NAME`

// --- a clause that is added twice
// mod extra
extend scene shop
  weight 3 //! duplicate: already has `weight` => write `replace`

// --- a mod's lines are checked where they land
// mod extra
replace step shop.intro
  heroo "Hi." //! unknown-name: `heroo` => did you mean `hero`?
  wait //! syntax: only in a ticket, plot or goal
  expect true //! syntax: only in a test

// --- an id that a mod uses again
// mod extra
extend scene shop
  "Bye." #id=intro //! duplicate: `#id=intro` is used twice
