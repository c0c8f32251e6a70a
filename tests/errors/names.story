scale level: low, medium, high
connector courage(character): 0..100 as level
character ann

// --- the likely name is suggested
fact raining
scene market
plot main
  ann.curage = 1 //! unknown-name: `curage` => did you mean `courage`?
  rainig //! unknown-name: no fact or connector called `rainig` => did you mean `raining`?
  anne "Hello." //! unknown-name: `anne` => did you mean `ann`?
  do markt //! unknown-name: no scene, ticket, action or interaction called `markt` => `market`
  ann.courage = flor(1.5) //! unknown-name: `flor` => did you mean `floor`?
  for c: charcter //! unknown-name: no kind or scale called `charcter` => `character`
    c.courage = 1
  ann wants fame //! unknown-name: no goal called `fame`
  "{times(markte)}" //! unknown-name: `markte` => `market`

// --- a word that is not in the scale
plot main
  if ann.courage is hihg //! unknown-name: `hihg` => did you mean `high`?
    "Brave."
  if ann.courage is enormous //! unknown-name: `enormous` => low, medium, high
    "Braver."

// --- a name from another namespace
scene market
plot main
  "{market}" //! unknown-name: `market` => is a scene
  do ann //! unknown-name: `ann` => is a character

// --- a function's bracket touches its name
plot main
  ann.courage = floor //! unknown-name: `floor` => straight after its name
  ann.courage = floor (1.5) //! syntax: `(` was not expected => straight after

// --- crowds
character guard * 3
character guard_2 //! duplicate: also the name of a member of a crowd
plot main
  guard_4 "Halt." //! unknown-name: `guard_4` => from 1 to 3
  guard "Halt." //! type: is a crowd, not one entity => `guard_1` to `guard_3`

// --- there is no self in a plot, rule or define
define brave: self.courage > 5 //! unknown-name: no `self` here => name the entity
plot main
  self "Hello." //! unknown-name: no `self` here
  achieve true //! unknown-name: no `self` here

// --- a local ends with its block
plot main
  if true
    let bonus = 1
  ann.courage = bonus //! unknown-name: `bonus`

// --- speaker is bound only in text
plot main
  speaker.courage = 1 //! unknown-name: `speaker`

// --- signals and interactions
scene shop
  do gret //! unknown-name: `gret` => did you mean `greet`?
  retract alarm //! unknown-name: no interaction or signal called `alarm`
  interaction greet
  interaction deal after greeet //! unknown-name: `greeet` => did you mean `greet`?
plot main
  "{times(shop.dael)}" //! unknown-name: no interaction in that scene called `dael` => `deal`

// --- the words of a trait
character bob
  pronouns him //! unknown-name: `him` cannot stand here => he, she, they, it
  voice loved <warm=1> //! unknown-name: `loved` => liked, disliked
  watches all //! unknown-name: `all` => step, plan

// --- a name declared twice
fact raining //~ first declared here
connector Raining: number //! duplicate: `Raining` is declared twice => another name
scene rest
goal rest //! duplicate: declared twice
kind level is thing //! duplicate: declared twice
plot main
  raining = 2
  do rest

// --- other things that are there twice
scale size: big, small, big //! duplicate: `big` is in this scale twice
define twice(a: number, a: number): 1 //! duplicate: already a role or parameter
scene shop
  cast hero: character
  cast hero: character //! duplicate: already a role or parameter
  weight 1 //~ the first is here
  weight 2 //! duplicate: this scene already has `weight`
  hero "One." <warm=1, warm=2> #id=a //! duplicate: `warm` is in this vector twice
  "Two." #id=A //! duplicate: used twice
  interaction greet
  interaction greet //! duplicate: declared twice
test "same"
test "same" //! duplicate: two tests have this title
fact a
  was old
fact b
  was old //! duplicate: two declarations say that they were `old`

// --- an unknown type is one mistake
connector mood(character): feling //! unknown-name: `feling`
kind elf is charcter //! unknown-name: `charcter` => `character`
elf eli
  mood = glad
  courage = 5
  player
scene talk
  cast who: persn //! unknown-name: `persn`
  who.courage += 1
  if who.mood is glad
    who "Hello, {eli}."
plot main
  do talk(eli)

// --- a line that cannot be read is one mistake
fact owns(character thing) //! syntax: `thing` was not expected
define brave(c: character) c.courage > 5 //! syntax: `c` was not expected
scene talk
  cast who character //! syntax: `character` was not expected
  let bonus 5 //! syntax: `5` was not expected
  pick other character //! syntax: `character` was not expected
  who.courage += bonus + other.courage
  do greet
  interaction greet after //! syntax: stops too soon
  interaction reply after greet: brave(who) & owns(who, who)
plot main
  do talk(ann)

// --- independent mistakes in one line all come
plot main
  ann.courage = one + two //! unknown-name: `one` //! unknown-name: `two`
