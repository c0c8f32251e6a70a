// Telling, asking and gossip between characters whom no player drives.

connector keeper(thing): character
connector price(thing): 0..9
fact cursed(thing)
fact asleep(character)
fact guilty(character)
kind guard is character
kind relic is thing
seen at
hidden keeper, price, cursed

replace define active(c: character): !c.asleep

place hall "the hall"
  exits yard
place yard "the yard"
thing key "the key"
  keeper = ann
  price = 3
relic cup "the cup"
  keeper = bob
  cursed
thing hat "the hat"
  keeper = cy

character ann "Ann"
  at = hall
  pronouns she
  voice <polite=-1>
  voice liked <polite=1>
character bob "Bob"
  at = hall
  knows key.keeper & knows cup.keeper & knows cup.cursed
character cy "Cy"
  at = hall
guard gus "Gus"
  at = yard
character sly "Sly"
  at = yard
  knows key.keeper & knows hat.keeper & knows cup.keeper
  secret keeper(t: relic) except guard
  secret self did filch
  lies hat.keeper is gus to ann if guilty(self)
  lies !(self did prod)
  lies self.at is hall on n: number to cy

action filch(t: thing): > t.at = self
action prod(c: character)

line keeper(t: thing) is c: character
  "{c} keeps {t}." #keeps
  "I keep {t}." if c is speaker
line keeper(t: relic) is c: character
  priority 2
  "{t} is in the holy care of {c}."
line keeper(hat) is c: character
  "The hat is on {c}." if c is cy
line keeper(t: thing) is ?
  "Whose is {t}?" <polite=-1>
  "Might I ask whose {t} is?" <polite=1>
line c: character did prod(v: character)
  "{c} came up to {v} and prodded {again(v)}."

// --- talk between characters
test "the most specific line with an open alternative words a statement"
  bob tells cy key.keeper is ann
  bob tells cy key.keeper is bob
  bob tells cy cup.keeper is ann
  bob tells cy hat.keeper is cy
  bob tells cy hat.keeper is ann
  expect bob said "Ann keeps the key."
  expect bob said "I keep the key."
  expect bob said "The cup is in the holy care of Ann."
  expect bob said "The hat is on Cy."
  expect bob said "Ann keeps the hat."

test "wording follows the speaker's attitude to the listener"
  attitude(ann, cy) = 1 & attitude(ann, bob) = 0
  ann asks bob key.keeper is ?
  ann asks cy hat.keeper is ?
  expect ann said "Whose is the key?"
  expect ann said "Might I ask whose the hat is?"

test "a repeated mention is a pronoun"
  bob tells cy cy did prod(ann)
  expect said "Cy came up to Ann and prodded her."

test "a statement with no line is put plainly"
  bob tells cy key.price is 3
  bob tells cy !cursed(key)
  bob tells cy ann.at is yard on 2
  bob tells cy key.at is ann
  bob tells cy cup.at is not ann
  bob tells cy ann did filch(key)
  bob tells cy !(ann knows key.price)
  cy asks bob gus.at is ?
  cy asks bob ? did filch(cup)
  expect said "The price of the key is 3."
  expect said "The key is not cursed."
  expect said "Ann is at the yard in turn 2."
  expect said "Ann has the key."
  expect said "Ann does not have the cup."
  expect said "Ann did filch the key."
  expect said "Ann does not know the price of the key."
  expect said "Where is Gus?"
  expect said "Who did filch the cup?"

test "another's belief is put round the line for what is believed"
  bob tells cy ann believes key.keeper is gus
  expect said "Ann thinks this. Gus keeps the key."
  expect cy believes ann believes key.keeper is gus
  expect !(cy knows key.keeper)

test "certainty passes on by trust, and a second-hand statement names its source"
  attitude(cy, bob) = 0 & attitude(gus, cy) = -1 & attitude(ann, bob) = 1
  bob tells cy key.keeper is ann
  bob tells ann key.keeper is ann
  cy tells gus key.keeper is ann
  expect certainty(cy, key.keeper is ann) is 0.8
  expect certainty(ann, key.keeper is ann) is 1
  expect certainty(gus, key.keeper is ann) is 0.48
  expect cy said "Bob"

test "doubt is hedged"
  bob believes hat.keeper is ann sure 0.9
  bob tells cy hat.keeper is ann
  expect not said "Ann keeps the hat. "
  ann believes hat.keeper is gus sure 0.2
  ann tells cy hat.keeper is gus
  expect ann said "Gus keeps the hat. "

test "a question is answered yes or no"
  ann asks bob cursed(cup)
  expect ann said "Is this so? The cup is cursed."
  expect ann believes cursed(cup)
  ann asks bob key.keeper is cy
  expect !(ann believes key.keeper is cy)

test "one who does not know says so, and is believed not to"
  ann asks cy key.keeper is ?
  expect !(ann knows key.keeper) & ann believes !(cy knows key.keeper)

test "one who dislikes the asker refuses"
  attitude(bob, ann) = -1
  ann asks bob key.keeper is ?
  expect !(ann knows key.keeper) & !(ann believes !(bob knows key.keeper))

test "a secret covers its pattern, however it is asked, and spares those excepted"
  ann asks sly cup.keeper is ?
  ann asks sly cup.keeper is bob
  ann asks sly keeper(?) is bob
  expect !(ann knows cup.keeper)
  ann asks sly key.keeper is ?
  gus asks sly cup.keeper is ?
  expect ann knows key.keeper & gus believes cup.keeper is bob

test "a deed can be secret"
  sly does filch(key)
  ann asks sly ? did filch(key)
  ann asks sly sly did filch(key)
  expect !(ann believes sly did filch(key))

test "a lie is told only to its audience, and only while its if holds"
  guilty(sly)
  cy asks sly hat.keeper is ?
  ann asks sly hat.keeper is ?
  expect cy believes hat.keeper is cy & ann believes hat.keeper is gus
  expect sly believes hat.keeper is cy
  !guilty(sly)
  ann asks sly hat.keeper is ?
  expect ann believes hat.keeper is cy

test "a lie cannot be got round by asking the other way"
  guilty(sly)
  ann asks sly keeper(?) is cy
  expect !(ann believes hat.keeper is cy)

test "a denial answers any question about the deed"
  sly does prod(gus)
  ann asks sly ? did prod(gus)
  expect !(ann believes sly did prod(gus))
  expect said "Sly did not prod."

test "a lie takes a name from the question"
  advance 3
  cy asks sly sly.at is ? on 2
  bob asks sly sly.at is ? on 2
  expect cy believes sly believes sly.at is hall on 2 & bob believes sly.at is yard on 2

test "gossip goes by priority, needs a line, and does not repeat"
  bob gossips with cy
  expect cy knows cup.keeper & !(cy knows key.keeper)
  bob gossips with cy
  expect cy knows key.keeper
  bob gossips with cy
  expect !(cy knows cup.cursed)
  cy gossips with bob
  expect not cy said "key"

test "of equal news the freshest goes first"
  bob forgets cup.keeper
  advance 2
  bob knows hat.keeper
  bob gossips with ann
  expect ann knows hat.keeper & !(ann knows key.keeper)

test "gossip keeps secrets and tells lies"
  guilty(sly)
  repeat 5
    sly gossips with ann
  expect !(ann knows cup.keeper) & ann knows key.keeper & ann believes hat.keeper is gus

test "two who talk gossip both ways"
  ann knows hat.keeper
  ann talks with bob
  expect bob knows hat.keeper & ann knows cup.keeper

test "one who is not active neither hears nor is asked"
  asleep(cy)
  bob says key.keeper is ann
  bob tells cy cup.keeper is bob
  cy asks bob key.keeper is ?
  expect ann knows key.keeper & !(cy knows key.keeper) & !(cy knows cup.keeper)

test "a source who has just been named is not named again"
  bob tells ann key.keeper is gus
  ann tells cy bob believes key.keeper is gus
  expect not ann said "from Bob"
  expect not ann said "So Bob says"

// --- a denial has a line of its own
line !(c: character did filch(t: thing))
  "{c} never touched {t}."
test "it is used"
  ann tells bob !(cy did filch(key))
  expect said "Cy never touched the key."
