// Three goals that follow one another round the day, twenty actions with `go`, and ten rules.

seen at
connector home, field, tavern (character): place
connector coins(character): 0..99 = 20
connector cheer(character): 0..99 = 50
fact fed, rested, merry (character)
fact has_grain, has_flour, has_water, has_wood, has_fire, has_dough, has_bread, has_fish (character)
fact washed, bed_made, has_ale, seated, thrifty, famous, glum, rich (character)
topic tithe

kind villager is character
  wants sup 0.9
  wants sleep 0.6
  wants revel 0.3
  fed = chance(0.5)
  rested = chance(0.5)

goal sup
  repeats
  until fed(self)
goal sleep
  repeats
  until rested(self)
goal revel
  repeats
  until merry(self)

action reap: self.at is self.field > has_grain(self)
action grind: has_grain(self) > !has_grain(self) & has_flour(self)
action draw_water: self.at is self.field > has_water(self)
action chop: self.at is self.field > has_wood(self)
action kindle: self.at is self.home & has_wood(self) > !has_wood(self) & has_fire(self)
action knead: has_flour(self) & has_water(self) > !has_flour(self) & !has_water(self) & has_dough(self)
action bake: has_dough(self) & has_fire(self) > !has_dough(self) & !has_fire(self) & has_bread(self)
action buy_bread: self.at is self.tavern & !thrifty(self) > has_bread(self) & self.coins -= 3
  cost 4
action fish: self.at is self.field > has_fish(self)
  cost 3
action fry: has_fish(self) & has_fire(self) > !has_fish(self) & !has_fire(self) & has_bread(self)
action eat: self.at is self.home & has_bread(self) > !has_bread(self) & fed(self)
  !rested(self) & self.coins += 2
action wash: self.at is self.home > washed(self)
action make_bed: self.at is self.home > bed_made(self)
action lie_down: washed(self) & bed_made(self) & self.at is self.home > rested(self) & !washed(self) & !bed_made(self)
  !merry(self) & self.cheer -= 7
action doze: self.at is self.field > rested(self)
  cost 6
  !merry(self)
action order_ale: self.at is self.tavern > has_ale(self) & self.coins -= 1
action sit: self.at is self.tavern > seated(self)
action chat: seated(self) & has_ale(self) & self.at is self.tavern > merry(self) & !seated(self) & !has_ale(self)
  !fed(self) & self.cheer += 4 + ambiance(noise)
  pick other: villager where other.at is self.at & other is not self
  if other is not none
    self gossips with other
action sing: has_ale(self) & famous(self) & self.at is self.tavern > merry(self) & !has_ale(self)
  emit noise 1 for 2
  !fed(self) & self.cheer -= 20

line at(c: character) is p: place
  "I saw {c} at {p}."

plot preaching
  repeat
    pick v: villager
    sway tithe by v 0.5
    wait

rule pinch(c: villager): c.coins < 5 > thrifty(c)
rule splurge(c: villager): (c.coins > 15) > !thrifty(c)
rule prosper(c: villager): (c.coins > 40) > rich(c)
rule decline(c: villager): rich(c) & c.coins < 30 > !rich(c)
rule shine(c: villager): (c.cheer > 60) > famous(c)
rule fade(c: villager): c.cheer < 45 > !famous(c)
rule droop(c: villager): c.cheer < 20 > glum(c)
rule rally(c: villager): glum(c) & fed(c) > !glum(c) & c.cheer += 45
rule wages(c: villager) every 16: !rich(c) > c.coins += 3
rule homecoming(c: villager): c.at is c.home & merry(c) > c.cheer += 1
