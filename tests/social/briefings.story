// What a giver believes decides what is offered, what is said, and what the taker learns.
kind pest is thing
fact savage(pest)
fact asleep(character)
connector size(pest): number = 3
seen at
hidden savage, size, asleep
replace define active(c: character): !asleep(c)

place yard "the yard"
  exits barn, loft
place barn "the barn"
place loft "the loft"
character reeve
  at = yard
character tam
  at = yard
pest rat "the rat"
  at = barn

action kill(p: pest): p.at is self.at > remove p

mission hunt(p: pest)
  when p.at is not none
  offer "Try {p.place}. It is {? savage(p) : savage | tame}, and weighs {p.size}."
  until !exists(p)
  until self.at is giver.at

test "nothing is offered that the giver does not know of, whatever the taker knows"
  tam knows rat.at
  reeve briefs tam
  expect !pursues(tam, hunt)

test "the taker learns what `when` read, from the giver, and no more"
  savage(rat)
  reeve believes rat.at is barn sure 0.7
  reeve knows savage(rat)
  reeve briefs tam
  expect reeve said "Try the barn. It is savage, and weighs 3."
  expect certainty(tam, rat.at is barn) is 0.7 & source(tam, rat.at is barn) is reeve
  expect !(tam knows savage(rat)) & (reeve believes tam believes rat.at is barn)
  advance 3
  expect achieved(tam, hunt)

test "a giver who is wrong sends the taker to the wrong place"
  savage(rat)
  reeve believes rat.at is loft
  reeve believes rat.size is 9
  reeve briefs tam
  expect reeve said "Try the loft. It is tame, and weighs 9."
  advance 1
  expect tam.at is loft & exists(rat) & pursues(tam, hunt)

test "whether both take part goes by the truth"
  reeve knows rat.at
  asleep(tam)
  reeve briefs tam
  expect !pursues(tam, hunt)
