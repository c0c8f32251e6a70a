// Wording follows the speaker, the listener and the mood.

test "four people tell the same lie in four voices"
  for c: suspect
    ilde asks c was(c) is ?
  expect bruna said "Home. Asleep."
  expect fermo said "with my breviary"
  expect prandi said "In the library."
  expect zelinda said "at the opera?"

test "the Mayor has one welcome for a friend and another for an enemy"
  attitude(prandi, ilde) = 0.5 & attitude(prandi, nino) = -0.5
  repeat 2
    do welcome(prandi, ilde)
  expect prandi said "The good chair"
  expect not said "The office is closed."
  repeat 2
    do welcome(prandi, nino)
  expect prandi said "The office is closed."

test "a fright is heard in the voice"
  prandi feels <pleasure=-0.5, arousal=0.9, dominance=-0.5> for 2
  expect mood(prandi) is anxious
  do welcome(prandi, ilde)
  expect prandi said "No alarm is felt."
