// Which plans a character with motives chooses among.

fact supper(character)
fact warm(character)
fact home(character)
fact fine
connector depth: 0..3

place porch
  exits garden
place garden

character kind_one
  at = porch
  motives <care=1>
character gloomy
  at = porch
  motives <care=-1>

action snack: > supper(self)
  cost 2
action cook: > supper(self)
  cost 4
  motives <care=0.5>
action feast: > supper(self)
  cost 4.1
  motives <care=1>
action hum: > fine
  cost 0.5
  motives <care=1>

action wood: > depth += 1
action light: depth >= 1 & self.at is porch > warm(self)
  motives <care=1>

action walk: > home(self)
  cost 2
action ride: > home(self)
  cost 3

goal eat
  until supper(self)
goal heat
  until warm(self)
goal return
  until home(self)

test "a plan of more than twice the least cost is not looked at, nor one with a step to spare"
  kind_one wants eat
  advance 3
  expect times(cook) is 1 & times(feast) is 0 & times(hum) is 0

test "nobody pads a plan with spare steps or a round trip to move its median"
  gloomy wants heat
  advance 2
  expect warm(gloomy) & times(wood) is 1 & times(go) is 0

test "ties go to the cheaper"
  kind_one wants return
  advance 1
  expect times(walk) is 1

scale route: r1, r2, r3, r4, r5, r6, r7, r8, r9
connector toll(route): number
connector charm(route): number
fact crossed(character)

action cross(r: route): > crossed(self)
  cost 10 + toll(r)
  motives <care=(charm(r))>

goal over
  until crossed(self)

test "only the eight cheapest are looked at"
  toll(r8) = 1 & charm(r8) = 1 & toll(r9) = 2 & charm(r9) = 2 & kind_one wants over
  advance 1
  expect said "r8"

extend action cross
  "{self} takes {r}."
