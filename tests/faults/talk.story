connector keeper(thing): character
connector friend(character): character
connector prize: thing
hidden keeper
character ann
character bob
thing key

// --- there is nobody to tell
plot main
  ann tells ann.friend key.keeper is bob //! fault: should talk here is `none`
//> 1 fault, in the plot `main`
//> 1 end

// --- a statement is about nothing
plot main
  ann tells bob prize.keeper is bob //! fault: statement is about `none`
//> 1 fault, in the plot `main`
//> 1 end
