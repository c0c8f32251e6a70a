// A liar keeps to his story, however the question is put.

connector thief(thing): character
hidden thief

place yard
thing pie "the pie"
  thief = dob
thing cup "the cup"
character dob "Dob"
  knows pie.thief
  lies pie.thief is finch
  lies finch did steal(pie) to nell
  lies !(self did poison)
character finch "Finch"
  at = yard
character nell "Nell"
  at = yard
character tam "Tam"
  at = yard

action steal(t: thing)
action poison(t: thing)

line c: character did steal(t: thing)
  "{c} stole {t}."

test "he claims to believe his lie"
  nell asks dob dob believes pie.thief is ?
  expect nell believes dob believes pie.thief is finch
  tam asks dob ? believes pie.thief is dob
  expect !(tam believes dob believes pie.thief is dob)

test "what he thinks that another believes is another matter"
  dob believes tam believes pie.thief is dob
  nell asks dob tam believes pie.thief is ?
  expect nell believes tam believes pie.thief is dob

test "he gossips the blame in place of his own deed, and only to those he lies to"
  dob does steal(pie)
  dob gossips with nell
  dob gossips with nell
  expect nell believes finch did steal(pie) & !(nell believes dob did steal(pie))
  dob gossips with tam
  expect tam believes dob did steal(pie)

test "asked whether, what or when he stole, he blames the other"
  advance 1
  dob does steal(pie)
  nell asks dob dob did steal(pie)
  nell asks dob dob did steal
  nell asks dob dob did steal(?)
  nell asks dob dob did steal(pie) on ?
  nell asks dob dob believes dob did steal(pie)
  expect nell believes finch did steal(pie)
  expect !(nell believes dob did steal) & !(nell believes dob believes dob did steal)

test "he owns to a theft that he has no lie for"
  dob does steal(cup)
  nell asks dob dob did steal(cup)
  expect nell believes dob did steal(cup)

test "a denial holds for every turn"
  advance 1
  dob does poison(cup)
  nell asks dob dob did poison(cup) on ?
  tam asks dob dob did poison(cup) on 1
  expect nell believes !(dob did poison) & tam believes !(dob did poison)
