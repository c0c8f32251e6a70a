place hall "the hall"
  exits yard
place yard "the yard"
character npc "Ned"
  at = hall

// --- a player's turn is a menu of prompts, going and waiting
thing cup "the cup"
  at = hall
thing jug "the jug"
  at = yard
character ann "Ann"
  player
  at = hall
action take(t: thing): t.at is self.at > t.at = self
  prompt "Take {t}"
action unlisted
scene chat
  cast me: character
  cast other: character where other.at is me.at
  prompt "Chat with {other}"
  once
  other "Hello."
//> 1 menu for ann: Chat with Ned | Take the cup | Go to the yard | Wait
//> > Chat
//> 1 scene chat me=ann other=npc [ann]
//> 1 Ned "Hello." [ann]
//> 2 menu for ann: Take the cup | Go to the yard | Wait
//> > Go
//> 2 ann does go(yard) [ann]
//> 3 menu for ann: Take the jug | Go to the hall | Wait
//> > Wait
//> 3 ann does wait() [ann]

// --- a menu goes to the first player in the cast, and otherwise to chance
character ann
  player
character bob
  player
scene three
  cast a: character
  cast b: character
  cast c: character
  * "Cast"
  c chooses
    * "Named"
  a chooses
    * "By chance"
scene alone
  cast a: character
  * "By chance"
    "Chosen."
  input a.name "Nobody is asked."
scene empty
  * "No cast"
on start
  do three(npc, bob, ann)
  do alone(npc)
  do empty
plot main
  * "Plot"
//> 0 scene three a=npc b=bob c=ann [ann bob]
//> 0 menu for bob: Cast
//> > Cast
//> 0 menu for ann: Named
//> > Named
//> 0 scene alone a=npc []
//> 0 "Chosen." []
//> 0 scene empty
//> 0 menu for ann: No cast
//> > No cast
//> 1 menu for ann: Plot

// --- a ticket's or action's menu goes to its runner, not to its arguments
character ann
  player
action pester(c: character)
  * "How"
ticket errand(c: character)
  * "Where"
on start
  npc does pester(ann)
  npc does errand(ann)
  ann does pester(npc)
  ann does errand(npc)
//> 0 npc does pester(ann) [ann]
//> 0 ann does pester(npc) [ann]
//> 0 menu for ann: How
//> > How
//> 0 menu for ann: Where

// --- with no player, a bodiless one gets every menu and sees everything
extend character npc
  wants fuss
goal fuss
  "Fussing."
  * "More"
//> 1 "Fussing."
//> 1 menu: More

// --- who is shown what
character ann
  player
  at = hall
character bob
  player
  at = yard
scene mutter
  cast who: character
  cue sound("hum.ogg")
  who "Hm."
scene letter
  cast from: character
  cast to: character
scene weather
  "Rain."
action stamp
  "Thud."
place cave
rule echo: npc.at is cave
  "The rule's own."
remove action go
remove action wait
plot main
  do mutter(npc)
  do letter(npc, bob)
  npc does weather
  npc does stamp
  npc.at = cave
  npc "The plot's own."
  do mutter(npc)
//> 1 scene mutter who=npc [ann]
//> 1 cue sound("hum.ogg") [ann]
//> 1 Ned "Hm." [ann]
//> 2 scene letter from=npc to=bob [ann bob]
//> 3 scene weather
//> 3 "Rain."
//> 4 npc does stamp() [ann]
//> 4 "Thud." [ann]
//> 5 Ned "The plot's own."
//> 5 scene mutter who=npc []
//> 5 cue sound("hum.ogg") []
//> 5 Ned "Hm." []
//> 5 "The rule's own."

// --- control passes with the if of the trait
fact swapped
character ann
  player if !swapped
character bob
  player if swapped
action swap: > swapped
  prompt "Swap"
  when !swapped
//> 1 menu for ann: Swap | Wait
//> > Swap
//> 1 ann does swap() [ann]
//> 1 menu for bob: Wait

// --- a guided player chooses and weights goals, and moves points
connector loyalty, duty (character): 0..100 = 50
character ann "Ann"
  player guided loyalty, duty
  wants drill 0.9 & wants rest 0.1
goal drill
  "Drilling."
  wait
goal rest
  prompt "Have a rest"
  "Resting with {self.loyalty} and {self.duty}."
  wait
//> 0 guidance for ann: Carry on | Choose goals | Move points
//> > Carry on
//> 1 "Drilling." [ann]
//> 1 guidance for ann: Carry on | Choose goals | Move points
//> > Choose goals
//> 1 guidance for ann: Carry on | Drill | Have a rest | Back
//> > Have a rest
//> 1 guidance for ann: Carry on | Above all: Have a rest (weight 1) | Keenly: Have a rest (weight 0.75) | Steadily: Have a rest (weight 0.5) | When there is time: Have a rest (weight 0.25) | Leave it to Ann | Back
//> > Above all
//> 1 guidance for ann: Carry on | Choose goals | Move points
//> > Move points
//> 1 guidance for ann: Carry on | Take from loyalty (50) | Take from duty (50) | Back
//> > loyalty
//> 1 guidance for ann: Carry on | Give 5 to duty (50) | Back
//> > duty
//> 1 guidance for ann: Carry on | Choose goals | Move points
//> > Carry on
//> 2 "Resting with 45 and 55." [ann]

// --- a guided player chooses at most five goals
thing aim * 6
character ann
  player guided
goal seek(t: thing)
test "the sixth is locked"
  for t: thing
    ann wants seek(t)
    choose "Choose goals"
    choose "{t}" //! test: locked: Five goals are chosen already
    choose "Keenly"
  advance 1
