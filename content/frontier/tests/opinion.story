// A deed for one settler, and where it goes.

test "a favour travels by family, work and friendship, and fades with distance"
  do oblige(tomo, 2)
  expect likes(tomo, you) & likes(lio, you)
  expect attitude(dagny, you) > 0.05 & attitude(odile, you) > 0.02
  expect attitude(orrec, you) < 0.01
  expect said "Lio Vesk"

test "without the tie of family, the brother is not won"
  family(lio, tomo) = 0
  do oblige(tomo, 2)
  expect !likes(lio, you)

test "a favour to one side of a quarrel offends the other"
  do oblige(kolb, 2)
  expect attitude(ansgar, you) < 0

test "once the quarrel is mended, it pleases both"
  do mend(kolb, ansgar)
  do oblige(kolb, 2)
  expect attitude(ansgar, you) > 0
