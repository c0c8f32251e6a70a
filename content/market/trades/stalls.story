// The stalls in Sheep Street. Customers turn up by chance, and wait.

fact has_customer(stallholder)

plot shoppers
  while hour < 16
    wait random(3..5)
    pick s: stallholder where !has_customer(s) best -times(serve, s)
    if s is not none
      has_customer(s)

goal mind_the_stall
  when ambiance(street, panic) is 0
  until !has_customer(self)
  repeats

action serve: self.at is street & has_customer(self) > !has_customer(self) & self.pence += 2
  by stallholder
  "{? self is pounce : {egg_sale} | {? self is sayle : {cabbage_sale} | {cheese_sale}}}"

grammar egg_sale cycle
  "In Sheep Street, Mrs Pounce sells six eggs, and throws in what the doctor said to her sister."
  "Mrs Pounce sells a dozen eggs as {? times(shriek, pounce) >= 1 : ready beaten | laid this morning,
    without saying which morning this is}."
  "Mrs Pounce parts with a brown egg that she had grown fond of."

grammar cabbage_sale cycle
  "Mr Sayle sells a cabbage from the back of his stall, so as not to spoil the pyramid."
  "Mr Sayle sells {? cabbages < 6 : most of a cabbage, at a reduction | a marrow, and asks to be told
    how it gets on}."
  "Mr Sayle weighs out a pound of onions, with his thumb held up where everyone can see it."

grammar cheese_sale cycle
  "A visitor asks Granny Oake if he may taste the cheese. She says that he may once it is his."
  "Granny Oake cuts a pound of cheese by eye. The scales agree with her, as they have learnt to."
  "Granny Oake sells the piece with the blue in it, and charges for the blue."
