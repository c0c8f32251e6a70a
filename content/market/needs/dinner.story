// Four ways to a dinner. Money rules some out, and motives choose among the rest.

fact fed(local)
connector leftovers: 0..2 = 2

goal dinner
  until fed(self)

buy_bun: self.at is square & buns >= 1 & self.pence >= 2 > buns -= 1 & self.pence -= 2 & fed(self)
  by local
  motives <duty=0.6>
  "{buying(self)}"

odd_job: self.at is square & self.pence < 2 > self.pence += 2
  by local
  cost 2
  motives <duty=0.9, ease=-0.6>
  "{self} {job}, and is given twopence."

// Under the beadle's eye this costs over twice the honest way, and so is not even considered.
pinch_bun: self.at is square & buns >= 1 > buns -= 1 & fed(self)
  by local
  cost 4 + 5 * ambiance(watched)
  motives <mischief=1, duty=-1>
  "{self} passes the trestle without stopping, or seeming to have arms. There is one bun fewer."

dine: self.at is parlour & self.pence >= 6 > self.pence -= 6 & fed(self)
  by local
  motives <ease=1, duty=-0.2>
  "At the Dun Cow, {self} {mutton}"

cadge: self.at is parlour & roe.at is parlour & self is not roe & leftovers >= 1
  > leftovers -= 1 & fed(self)
  by local
  cost 3.5
  motives <company=1, ease=0.5, duty=-0.6>
  "At the Dun Cow, {self} stands near the pie."
  self "{hint}"
  "Mrs Roe {giving_in}"

grammar buying(c: local) best
  "{c} {buying_anyhow}"
  "Mrs Tuckett buys one of her own buns, and checks the change." if c is tuckett
  "Dob buys a bun. He has carried it once already, and is glad to see it come to something." if c is dob
  "Miss Lorimer buys a bun and eats it without noticing, on the stressed syllables." if c is lorimer
  "Mr Inchbald buys a bun, and finds a way of eating it that makes no sound." if c is inchbald
  "Mr Finch buys a bun with his earnings, and says a grace somewhat longer than the bun." if c is curate
  "Sprat pays for a bun. He does it badly, for want of practice." if c is sprat
  "Granny Oake buys a bun, and remembers aloud when they were bigger." if c is oake
  "Hester Crake buys a bun, and leaves a black thumbprint on the next one." if c is hester

grammar buying_anyhow cycle
  "buys a bun, after lifting three."
  "drops twopence in the dish from a height, so that it is heard."
  "has a bun on the steps of the Cross, watched by a dog."
  "buys a bun, and finds the currant."

grammar job
  "holds a farmer's horse"
  "carries a stranger's hens to the bus"
  "sweeps up after the auctioneer"

grammar mutton cycle
  "has the mutton, and a long think about the sheep it came from."
  "orders the sixpenny dinner and goes through it like a bailiff."
  "is given mutton, having asked what there is."
  "has what is now being called the hash."

grammar giving_in in order
  "has heard it before, and cuts a slice anyway."
  "hands over the last of it, and the dish to scrape."

grammar hint
  "I was only saying to myself, Mrs Roe, there's nobody living has your hand with a crust." <formal=0, warm=1>
  "I could not possibly. Unless it would otherwise be thrown away." <formal=0.9, warm=0.5>
  "You going to eat that?" <formal=-1, warm=-0.3>
