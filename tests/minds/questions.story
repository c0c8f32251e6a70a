// A player is offered only the questions that have words.

connector age(character): number
connector debt(character, character): number
fact late
hidden age, debt

character ann
  player
character bob
character cy

line age(listener) is ?
  prompt "Tact"
  "How old are you?" if late
line debt(a: character, b: character) is ?
  prompt "Tact and money"
  "What does {a} owe {b}?" if b is cy & a is bob

test "a subject with no open alternative is left out, and so is a value that leads to none"
  choose "Ask"
  choose "Tact"
  choose "Goodbye"
  ann talks with bob
  expect ann said "What does bob owe cy?"

test "it comes once it opens"
  late
  choose "Ask"
  choose "Tact"
  choose "Goodbye"
  ann talks with bob
  expect ann said "How old are you?"
