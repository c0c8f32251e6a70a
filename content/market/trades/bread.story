// From the barge to the trestle. Mrs Tuckett has no plan until Dob has brought flour, and finds one when he has.

connector sacks_on_barge: 0..3 = 3
connector sacks_in_bakehouse: 0..3
connector buns: 0..12
fact has_sack(local)
fact has_tray(local)
fact dough_ready

goal keep_her_in_flour
  until sacks_in_bakehouse >= 1
  repeats

shoulder_sack: self.at is wharf & sacks_on_barge >= 1 & !has_sack(self)
  > sacks_on_barge -= 1 & has_sack(self)
  by dob
  "{hoisting}"

tip_sack: self.at is bakehouse & has_sack(self) > !has_sack(self) & sacks_in_bakehouse += 1
  by dob
  "{tipping}"

// Dob `watches step`, so he learns of a locked gate by arriving at it.
rule dob_meets_gate: dob.at is passage & has_sack(dob) & gate_locked
  "From Cat Passage comes the sound of a man with a sack of flour walking into a gate."

grammar hoisting in order
  "On the wharf, Dob gets a sack of flour off the barge and onto his neck. From now on he can see
    about a yard of road, which is all he has ever asked for."
  "Dob goes under a second sack."
  "Dob takes the last sack off the barge, which rises an inch."

grammar tipping in order
  "Dob lets down the flour in the bakehouse. Mrs Tuckett looks at it, and then at the clock."
  "Dob delivers the second sack, and stays bent for a while in case of a third."
  "The last of the flour reaches the bakehouse, a fair amount of it on Dob."

goal stock_the_trestle
  until buns >= 1

knead: self.at is bakehouse & sacks_in_bakehouse >= 1 & !dough_ready
  > sacks_in_bakehouse -= 1 & dough_ready
  by tuckett
  "{kneading}"

bake_buns: self.at is bakehouse & dough_ready > !dough_ready & has_tray(self)
  by tuckett
  "{baking}"

set_out_buns: self.at is square & has_tray(self) > !has_tray(self) & buns = 12
  by tuckett
  "{setting_out}"

bake_loaf: self.at is bakehouse & dough_ready & loaf.at is none > !dough_ready & loaf.at = self
  by tuckett
  "{plaiting}"

grammar kneading best
  "Mrs Tuckett rolls her sleeves back up and starts on more dough."
  "Mrs Tuckett kneads, thinking of {~her sister-in-law|the miller's bill|the Rural District Council}.
    It is why her bread is so light." if times(knead) is 1
  "The rent loaf must be warm, so Mrs Tuckett has left it until now. She starts on the
    dough." if times(knead) is 2 & hour >= loaf.begun_at
  "Mrs Tuckett starts again. The dough gets what is meant for the ram." priority 1 if times(eat_loaf) >= 1

grammar baking in order
  "The smell of buns gets out of the bakehouse and goes round the town ahead of them."
  "Mrs Tuckett, who has had no dinner herself, bakes a second batch of buns."

grammar setting_out in order
  "Mrs Tuckett puts a dozen buns on the trestle in the square, with a dish for the twopences and a
    card that says I HAVE COUNTED THEM."
  "There are buns on the trestle again. The card now says I HAVE COUNTED THESE TOO."

grammar plaiting in order
  "The loaf comes out of the oven in a plait of seven strands. The charter asks for five."
  "A second loaf comes out of the oven. It has five strands."
