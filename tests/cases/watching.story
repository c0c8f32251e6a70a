// Repairing and remaking plans, hesitating, and `achieve` among other steps.

fact has_flour, has_dough, has_bread, oven_hot, sold, bought_in
connector toll: 0..20 = 0
connector swings: 0..9

place gate
  exits bridge
place bridge
  exits fair
place fair

character baker
character walker
  at = gate
character slow
  at = gate
  thinks 1

action mill: > has_flour
  cost 3
action knead: has_flour > has_dough
  cost 3
action bake: has_dough & oven_hot > has_bread
  cost 3
action stoke: > oven_hot
  cost 1.5
action sell: has_bread > sold
action buy_in: bought_in > has_bread
  cost 7
action ferry: self.at is bridge > self.at = fair
  cost 3
action swing: > swings += 1
  cooldown 2
extend action go
  cost 1 + toll

goal trade
  until sold
goal visit
  until self.at is fair
goal chop
  until swings is 3
goal errand
  achieve self.at is fair
  end "arrived"

test "a broken plan is repaired, though a new one would be a little cheaper"
  oven_hot & baker wants trade
  advance 1
  !oven_hot & bought_in
  advance 4
  expect sold & times(stoke) is 1 & times(knead) is 1 & times(buy_in) is 0

test "a plan whose repair would cost over a quarter more is made anew"
  oven_hot & baker wants trade
  advance 1
  !has_flour & !oven_hot & bought_in
  advance 2
  expect sold & times(buy_in) is 1 & times(stoke) is 0

test "a plan that has grown dear is made anew"
  walker wants visit
  advance 1
  toll = 5
  advance 1
  expect times(ferry) is 1

test "a small change in cost leaves a plan as it is"
  toll = 1.9 & walker wants visit
  advance 1
  toll = 2.2
  advance 1
  expect times(go) is 2

test "one who thinks slowly hesitates a turn for each node"
  slow wants visit
  advance 2
  expect slow.at is gate
  advance 2
  expect slow.at is fair

test "a plan waits out a cooldown"
  baker wants chop
  advance 5
  expect achieved(baker, chop)

test "an ending follows the last step in the same turn"
  walker wants errand
  advance 2
  expect ending "arrived"

scene dash
  cast who: character
  achieve who.at is fair
  else
    "No way there."

test "in a scene, a plan is carried out at once"
  do dash(slow)
  expect slow.at is fair & turn is 0

test "with no plan, the else block runs"
  do dash(baker)
  expect said "No way there."
