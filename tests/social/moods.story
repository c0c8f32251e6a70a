// These share their words with `std`'s scales, and must still mean the pack's own.
scale weather: fond, foul
fact angry
rule storm: turn is 50 > angry

kind clerk is character
  voice <pleasure=0.5, polite=0.5>
clerk ada
  voice <arousal=-0.3>
  voice <curt=1> if mood(self) is angry
character ben
character col
  feels <pleasure=-1> for 4
fact calmed

rule calms: mood(col) is neutral > calmed

grammar request
  "Please." <polite=0.5>
  "Now." <polite=-0.5>

grammar reply
  "Of course." <curt=0>
  "No." <curt=1>

test "the voice is the temperament, axis by axis"
  expect ada.pleasure is 0.5 & ada.arousal is -0.3 & ada.dominance is 0
  expect mood(ada) is relaxed & mood(ben) is neutral

test "a pack's own word is not made ambiguous by std's"
  let sky = fond
  expect sky < foul

test "each octant has its words"
  ben feels <pleasure=0.2, arousal=0.2, dominance=0.2> about ada
  expect mood(ben) is cheerful & opinion(ben, ada) is loving
  ben feels <dominance=-0.4> about ada
  expect mood(ben) is needy & opinion(ben, ada) is dependent
  ben feels <arousal=-0.4> about ada
  expect mood(ben) is cooperative & opinion(ben, ada) is obedient
  ben feels <dominance=0.4> about ada
  expect mood(ben) is relaxed & opinion(ben, ada) is fond
  ben feels <pleasure=-0.4> about ada
  expect mood(ben) is scornful & opinion(ben, ada) is disdainful
  ben feels <dominance=-0.4> about ada
  expect mood(ben) is bored & opinion(ben, ada) is indifferent
  ben feels <arousal=0.4> about ada
  expect mood(ben) is anxious & opinion(ben, ada) is afraid
  ben feels <dominance=0.4> about ada
  expect mood(ben) is angry & opinion(ben, ada) is hostile & mood(ben) < neutral
  "{ben} is {mood(ben)}."
  expect said "is angry."

test "zero counts as plus, and within 0.1 is neutral"
  ben feels <pleasure=-0.1, arousal=0.1> for 5
  expect mood(ben) is neutral
  ben feels <pleasure=-0.000001, arousal=-0.1> for 5
  expect mood(ben) is angry

test "feelings add up and fade evenly, each in its own time"
  ben feels <pleasure=0.6> for 3
  advance 1
  ben feels <pleasure=-0.2> for 4
  expect ben.pleasure is 0.2
  advance 1
  expect ben.pleasure is 0.05
  advance 1
  expect ben.pleasure is -0.1
  advance 2
  expect ben.pleasure is 0

test "with no `for` a feeling lasts ten turns, and a mood stays within -1..1"
  ada feels <pleasure=1>
  expect ada.pleasure is 1
  advance 9
  expect ada.pleasure is 0.6

test "an opinion stays, and its pleasure is the attitude"
  ben feels <pleasure=-0.4, arousal=0.7> about ada for 1
  ben feels <arousal=0.7> for 0 about ada
  expect ben.arousal is 0.7
  advance 3
  expect attitude(ben, ada) is -0.4 & pleasure(ben, ada) is -0.4 & arousal(ben, ada) is 1 & dominance(ben, ada) is 0
  expect opinion(ben, col) is neutral & mood(ben) is neutral

test "a feeling shifts the voice on any axis, but not an axis that the line gives"
  ada "1 {request}"
  ada feels <polite=-1> for 10
  ada "2 {request}"
  ada "3 {request}" <polite=0.5>
  advance 8
  ada "4 {request}"
  expect said "1 Please."
  expect said "2 Now."
  expect said "3 Please."
  expect said "4 Please."

test "a voice may depend on the mood"
  ada "1 {reply}"
  ada feels <pleasure=-1, arousal=1> for 2
  ada "2 {reply}"
  expect said "1 Of course."
  expect said "2 No."

test "a feeling from an entity's lines fades, and a rule hears of it"
  advance 3
  expect col.pleasure is -0.25 & !calmed
  advance 1
  expect calmed
  advance 2
  expect col.pleasure is 0
