connector keeper(thing): character
hidden keeper
place hall
place yard
thing key "the key"
character ann
  at = hall
character bob
  at = hall
character pat
  at = hall
  player guided
character sam
  at = yard
  player guided
line keeper(t: thing) is c: character
  "{c} keeps {t}." #keeps

// --- what is said to one alone is shown to no other player
plot main
  ann tells bob key.keeper is ann
  ann tells sam key.keeper is bob
  ann says key.keeper is pat
  end
//> 1 ann "Ann keeps the key." #keeps []
//> 1 ann "Bob keeps the key." #keeps [sam]
//> 1 ann "Pat keeps the key." #keeps [pat]
//> 1 end
