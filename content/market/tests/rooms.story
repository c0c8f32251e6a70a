// What a room, and the things in it, make people do.

test "Miss Lorimer finds the one quiet room by herself"
  do keep_only(lorimer, none, none)
  hour = 12
  advance 3
  expect lorimer.at is reading_room & lines_written is 1

test "with the gramophone playing there, she writes at the Dun Cow"
  do keep_only(lorimer, none, none)
  hour = 12 & gramophone.at = reading_room & playing
  advance 4
  expect lorimer.at is parlour & lines_written is 1

test "and Mr Inchbald stops it"
  do keep_only(inchbald, none, none)
  gramophone.at = reading_room & playing
  advance 3
  expect !playing & times(stop_gramophone, inchbald) is 1

test "the handbell costs her a rhyme"
  do keep_only(lorimer, beadle, none)
  lorimer does hunt_for_rhyme
  choose "Ring the handbell"
  advance 1
  expect !has_rhyme & lines_written is 0

test "nobody gossips in the Reading Room: the sociable step outside, and the rest read"
  do keep_only(pounce, inchbald, sprat)
  pounce.at = reading_room & !informed(pounce) & !informed(inchbald)
  pounce wants news & inchbald wants news
  advance 2
  expect times(gossip, pounce) is 1 & pounce.at is square
  expect times(read_the_paper, inchbald) is 1

test "a snore gets a shush, which deepens the quiet"
  do keep_only(major, inchbald, none)
  major does doze
  advance 2
  expect times(shush) is 1 & ambiance(major, quiet) is 5

test "under the portrait, Mr Scrope plays dominoes"
  do keep_only(scrope, none, none)
  scrope.at = parlour & scrope wants pastime
  advance 1
  expect times(play_dominoes, scrope) is 1

test "with the portrait turned and a record on, he sings"
  do keep_only(scrope, none, none)
  scrope.at = parlour & scrope wants pastime & portrait_turned & playing
  advance 1
  expect times(sing, scrope) is 1

test "the curate sees to the room before he proposes"
  do keep_only(curate, roe, none)
  curate wants speak_his_mind
  advance 5
  expect portrait_turned & lamp_lit & engaged

test "if the beadle turns the portrait back, he is put off until Christmas"
  do keep_only(curate, roe, beadle)
  curate.at = parlour & beadle.at = parlour & curate wants speak_his_mind
  curate does turn_portrait
  choose "face out"
  choose "Stand and watch"
  advance 2
  expect has_spoken & !engaged
