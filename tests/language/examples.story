// The examples that the language was specified by, each with the declarations that it takes for granted.

// --- a first story
scale level: low, medium, high
connector savvy(character): 0..100 as level = 20
connector bank(character): number = 6000
fact owns(character, thing)
kind dealer is character

character ann "Ann"
  wants get_a_car
dealer bob "Bob"
thing coupe "the coupe"

goal get_a_car
  until owns(self, coupe)
  find shopping

scene car_lot
  cast buyer: character
  cast seller: dealer
  offers shopping
  do greet
  end "sold"

  interaction greet
    seller "{hello}, {buyer}."
  interaction fleece after greet: buyer.savvy is low > buyer.bank -= 4000 & owns(buyer, coupe)
    seller "For you, four thousand."
  interaction deal after greet: buyer.savvy in medium..high > buyer.bank -= 2500 & owns(buyer, coupe)
    buyer "Two and a half, or I walk."

grammar hello
  "Morning"
  "Hello"

always "nobody is in debt for long": !any(c: character where c.bank < -500)

test "a naive buyer overpays"
  runs 20                             // seeds 1 to 20; default 1
  ann.savvy = 5
  do car_lot(ann, bob)
  expect ann.bank is 2000
  expect said "four thousand"
  expect not said "I walk"
  expect ending "sold"

test "left to itself"
  ann.savvy = 50
  advance 1
  expect ann.bank is 3500 & owns(ann, coupe)
  expect bob said ", Ann."
  expect ending "sold"

// --- state, entities and effects
scale level: low, medium, high
scale phase: recruit, trainee, veteran
scale age_band: child 0, young 13, adult 30      // words with their lower bounds
fact raining
fact has_met(character, character)
connector hour: 0..23 = 8
connector courage, strength (character): 0..100 as level = 50
connector age(character): 0..120 as age_band = 25
connector stage(character): phase = recruit
connector owner(thing): character
define tired(c: character): c.strength < 20 & !raining

kind dwarf is character
  courage = 60                        // a default for every dwarf

place farm "the farm"
  also "the old homestead"            // {alias(farm)} is any of its names
  exits lane                          // both ways
place lane "the lane"

dwarf jory "Jory"
  pronouns he                         // he, she, they or it
  at = farm                           // a bare connector name is its own
  has_met(self, ulf)

dwarf ulf                             // the display name defaults to "ulf"
dwarf cousin * 200 "{first_name}"     // cousin_1 to cousin_200
  courage = random(10..90)

grammar first_name
  "Tam"
  "Wen"
thing axe

on start
  raining & !has_met(jory, ulf) & jory.courage += 5 & axe.at = jory & hour = (hour + 1) % 24

test "all of it holds"
  expect raining & !has_met(jory, ulf) & jory.courage is 65 & axe.place is farm & hour is 9
  expect exit(farm, lane) & exit(lane, farm) & !jory.tired & jory.age is young & axe.owner is none
  expect count(d: dwarf) is 202 & !any(d: dwarf where d.courage < 10 | d.courage > 90)
  expect any(d: dwarf where d.courage < 30) & exists(cousin_1) & exists(cousin_200)
  "It is {ulf}."
  expect said "It is ulf."

// --- a shop
kind dealer is character
kind ware is thing
connector bank(character): number = 10
connector price(ware): number = 8
character ann "Ann"
dealer bob "Bob"
ware lamp "a lamp"
  at = bob
ware rope "a rope"
  at = bob

scene shop
  cast hero: character
  cast seller: dealer
  repeat
    * "Who are you?" once per lead
      seller "Just a trader." #id=intro
    * "Buy {w}" for w: ware where w.at is seller if hero.bank >= w.price else "Too dear" #icon=coin
      w.at = hero & hero.bank -= w.price
    * "Leave" weight 2
      break

plot main
  do shop(ann)
  end

//> 1 scene shop hero=ann seller=bob
//> 1 menu: Who are you? | Buy a lamp #icon=coin | Buy a rope #icon=coin | Leave
//> > Who
//> 1 Bob "Just a trader." #id=intro
//> 1 menu: Buy a lamp #icon=coin | Buy a rope #icon=coin | Leave
//> > rope
//> 1 menu: Buy a lamp (locked: Too dear) #icon=coin | Leave
//> > Leave
//> 1 end

// --- tickets, goals and rules
scale level: low, medium, high
scale phase: recruit, trainee, veteran
scale skill: running, shooting, maps
connector stage(character): phase = recruit
connector weak_spot(character): skill = maps
connector courage, strength (character): 0..100 as level = 50
connector bank(character): number = 100
fact owns(character, thing)
kind dwarf is character
dwarf jory "Jory"
thing coupe

plot main
  do arrival(jory)
  repeat
    find rumour

ticket basic_training
  when self.stage is recruit
  offers career, branch = infantry
  do swear_in
  find drill, focus = self.weak_spot           // bound when reached
  else
    "Nothing on the schedule."
  find drill, focus in [running, shooting]
  self.stage = trainee

goal get_fit
  needs learn_basics                  // goals that must be achieved first
  when self.stage is trainee          // open only while this holds
  until self.strength is high         // achieved when this holds; without it, a standing drive
  measure self.strength / 80          // 0..1, default 0
  find drill                          // its steps are its ticket; with none, `achieve` the `until`
  on achieved
    self.courage += 5

dwarf edda
  wants get_fit 0.9                   // weight 0..1, default 1

rule car_payment(c: character) every 30: owns(c, coupe) > c.bank -= 200
rule broke(c: character): c.bank < 0 > c wants earn_money
  "{c} is out of money."

goal learn_basics
  until self.stage is trainee
  find career, branch = infantry
goal earn_money
  until self.bank > 0
scene arrival
  cast who: character
scene swear_in
  cast who: character
scene track
  cast who: character
  offers drill, focus = running
  who.strength += 10

test "a recruit is trained, and then gets fit"
  edda wants learn_basics
  advance 2
  expect said "Nothing on the schedule."
  expect times(arrival, jory) is 1 & times(track) is 1 & edda.stage is recruit
  advance 3
  expect achieved(edda, get_fit) & edda.courage is 55 & edda.strength is 70

test "a payment leaves its owner broke"
  owns(jory, coupe)
  advance 29
  expect jory.bank is 100
  advance 1
  expect jory.bank is -100 & pursues(jory, earn_money)
  expect said "Jory is out of money."

// --- a scene with a chain
scale level: low, medium, high
scale phase: recruit, trainee, veteran
connector stage(character): phase = trainee
connector courage, strength (character): 0..100 as level = 50
place yard
character ann "Ann"
  at = yard
  strength = 10
character bob "Bob"
  at = yard

scene run_test
  cast runner: character                          // the first role is the lead, and `self`
  cast buddy: character where buddy.at is runner.at
  cast maybe coach: character best coach.strength // `none` if nobody fits
  when runner.stage is trainee
  offers drill, focus = running
  once per lead

  cue location("track")
  do begin
  "Everyone limps home."

  interaction begin
    "The whistle goes."
  interaction finish after begin: runner.strength in medium..high > runner.courage += 2
    signal done
  interaction doubt after begin: runner.strength is low
    runner "I can't."
  interaction cheer after doubt: > buddy.courage += 1
    weight 3
    signal done
  interaction gloat after done
    runner "Easy."

plot main
  ann finds drill
  bob finds drill
  "{ann.courage} and {bob.courage}."
  find drill

//> 1 scene run_test runner=ann buddy=bob coach=none
//> 1 cue location("track")
//> 1 "The whistle goes."
//> 1 Ann "I can't."
//> 1 Ann "Easy."
//> 1 "Everyone limps home."
//> 2 scene run_test runner=bob buddy=ann coach=none
//> 2 cue location("track")
//> 2 "The whistle goes."
//> 2 Bob "Easy."
//> 2 "Everyone limps home."
//> 3 "50 and 53."
//> 4 end

// --- actions
kind dwarf is character
fact has_wood(character)
place forest
thing axe "the axe"
  at = forest
dwarf jory "Jory"
  at = forest

chop: axe.at is self & self.at is forest > has_wood(self)        // the keyword `action` is optional

action take(t: thing): t.at is self.at > t.at = self
  by dwarf                            // who may; default any character
  cost 1 + 2 * ambiance(watched)      // default 1, never under 0
  motives <desire=0.6, obligation=-0.4>
  prompt "Take {t}"                   // puts it in a player's menu; scenes take `prompt` too
  "{self} picks up {t}."

test "one makes the other possible"
  jory does take(axe)
  jory does chop
  expect has_wood(jory)
  expect said "Jory picks up the axe."

// --- grammars and voices
scale age_band: child 0, young 13, adult 30
connector age(character): 0..120 as age_band = 40
kind dwarf is character
dwarf jory

grammar title(c: character)
  "sir" if c.age is adult
  "young {~friend|sprout}" weight 2
  "you oaf" <polite=-0.9> if !likes(speaker, c)     // order: text, vector, weight, priority, if, tags

grammar bark in order                 // or: cycle, best
  "Who goes there?"
  "You again."

dwarf brock
  voice <friendly=-0.5, polite=-0.8>
  voice liked <friendly=0.1>          // these axes change towards a listener he likes
  voice disliked <friendly=-0.9>

test "a rude speaker is rude only to those he does not like"
  runs 10
  attitude(brock, jory) = 0.5
  brock "{bark} Halt, {title(jory)}."
  expect not said "oaf"
  attitude(brock, jory) = 0
  brock "{bark} Halt, {title(jory)}."
  expect said "Who goes there? Halt, "
  expect said "You again. Halt, you oaf."
