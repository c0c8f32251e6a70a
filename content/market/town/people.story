// Who lives here. Nobody has a timetable: each has goals, and motives that choose among the ways to reach them.

kind local is character
  at = square
  wants be_at_haunt 0.1

connector haunt(local): place = square
connector pence(local): 0..99 = 4
// The more nerve, the more panic it takes before running is the easier course.
connector nerve(local): 0..9 = 3

goal be_at_haunt
  when ambiance(self.haunt, panic) is 0
  until self.at is self.haunt
  repeats

local tuckett "Mrs Tuckett"
  pronouns she
  at = bakehouse & haunt = bakehouse
  motives <duty=1, company=0.2>
  voice <formal=-0.2, warm=-0.6>
  wants stock_the_trestle 0.9
  wants present(loaf) 0.7

local dob "Dob"
  pronouns he
  at = wharf & haunt = wharf
  motives <ease=0.6, duty=0.4>
  voice <formal=-0.9, warm=0.6>
  watches step
  wants keep_her_in_flour 0.7

local hester "Hester Crake"
  pronouns she
  at = wharf & haunt = wharf & nerve = 7 & pence = 8
  motives <duty=0.8, company=-0.5>
  voice <formal=-0.6, warm=-0.8>
  wants present(horseshoe) 0.7

local lorimer "Miss Lorimer"
  pronouns she
  nerve = 5
  motives <duty=0.7, company=-0.7>
  voice <formal=0.7, warm=0.1>
  wants compose 0.7

local inchbald "Mr Inchbald"
  pronouns he
  at = reading_room & haunt = reading_room & nerve = 1
  motives <duty=0.6, company=-1>
  voice <formal=0.9, warm=-0.6>
  wants restore_silence 0.9

local major "Major Thring"
  pronouns he
  at = reading_room & haunt = reading_room & nerve = 6 & pence = 30
  motives <ease=1, company=-0.2>
  voice <formal=0.4, warm=-0.9>
  thinks 4

local roe "Mrs Roe"
  pronouns she
  at = parlour & haunt = parlour & nerve = 8
  fed(self)
  motives <company=0.8, duty=0.5>
  voice <formal=-0.3, warm=0.8>

local curate "Mr Finch"
  pronouns he
  at = reading_room & haunt = reading_room & nerve = 0 & pence = 0
  motives <duty=1, mischief=-0.4>
  voice <formal=0.8, warm=0.9>

local ned "Ned Fallow"
  pronouns he
  at = street & haunt = parlour & nerve = 9 & pence = 9
  motives <ease=0.7, company=0.5, mischief=0.3>
  voice <formal=-1, warm=0>
  wants pen_the_ram 0.95

local sprat "Sprat"
  pronouns he
  pence = 0 & nerve = 1
  motives <mischief=1, duty=-0.6>
  voice <formal=-1, warm=-0.4>

local tolley "Old Tolley"
  pronouns he
  pence = 0 & nerve = 4
  motives <company=1, ease=0.6, mischief=0.3, duty=-0.3>
  voice <formal=0.1, warm=1>

// With no motives, he always takes the cheapest way.
local scrope "Mr Scrope"
  pronouns he
  haunt = parlour & pence = 60
  voice <formal=1, warm=-1>

kind stallholder is local
  at = street & haunt = street
  wants mind_the_stall 0.6

stallholder pounce "Mrs Pounce"
  pronouns she
  nerve = 0
  motives <company=1, mischief=0.2>
  voice <formal=-0.4, warm=0.5>

stallholder sayle "Mr Sayle"
  pronouns he
  nerve = 2
  motives <duty=0.4, ease=0.4, company=0.3>
  voice <formal=0.3, warm=0.4>

stallholder oake "Granny Oake"
  pronouns she
  nerve = 9
  motives <duty=0.3, mischief=0.5>
  voice <formal=-0.7, warm=-1>
