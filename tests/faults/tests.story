// Each way in which a `test` block fails.

connector n: number = 3
character ann
character bob

// --- an expectation shows its values
test "a comparison"
  expect n + 1 is 5 //! test: not met => `n + 1` is 4
fact raining
fact tired(character)
test "a fact"
  expect raining //! test: not met => `raining` is false
test "several, which say which is amiss"
  tired(bob)
  expect !ann.tired & !tired(bob) //! test: not met => `ann.tired` is false, `tired(bob)` is true

// --- said
test "nothing was"
  expect said "Hello" //! test: was not said => nothing has been said
test "letter case counts"
  ann "Hello."
  expect said "hello" //! test: was not said => "Hello."
test "somebody else did"
  ann "Hello."
  expect bob said "Hello" //! test: was not said
test "it should not have been"
  "Hello there."
  expect not said "Hello" //! test: this was said => "Hello there."
test "only what is said so far counts"
  expect said "Later" //! test: was not said
  "Later."

// --- ending
test "there is none"
  expect ending "won" //! test: not met => has not ended
test "it is another"
  end "lost"
  expect ending "won" //! test: not met => the ending was "lost"
test "it has no name"
  end
  expect ending "won" //! test: not met => no name

// --- answers
test "one is left over"
  choose "Yes" //! test: no menu came
test "one matches nothing"
  choose "Maybe" //! test: no such option => "Yes", "No"
  * "Yes"
  * "No"
test "one is locked"
  choose "Yes" //! test: locked: Not yet
  * "Yes" if false else "Not yet"
  * "No"
test "one is not a number"
  choose "many" //! test: not a number
  input n "How many?"

// --- any of the runs
test "one of twenty seeds is unlucky"
  runs 20
  expect chance(0.7) //! test: not met
