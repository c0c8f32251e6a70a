// The ram plans like anyone else. So does the man who has to catch him.

fact penned(character)
fact hurdle_tied
connector hurdle: 0..2 = 2
connector cabbages: 0..6 = 6

kind beast is character
beast ram "the ram"
  pronouns he
  at = wharf
  penned(self)
  ambiance panic 2 if !penned(self)

portable bucket "the feed bucket"
  at = wharf & keeper = ned

plot restlessness
  wait random(3..16)
  ram wants cabbage 0.5 & ram wants bread 0.9

goal cabbage
  until cabbages is 0

goal bread
  when loaf.at is cross
  until loaf.at is none
  repeats

lean: penned(self) & !hurdle_tied & hurdle >= 1 > hurdle -= 1
  by beast
  "{leaning}"

step_out: penned(self) & hurdle is 0 > !penned(self)
  by beast
  "The ram steps out of his pen like a man leaving a bank."

munch: self.at is street & cabbages >= 1 > cabbages -= 1
  by beast
  if cabbages in [5, 2]
    "{munching}"

eat_loaf: self.at is square & loaf.at is cross > loaf.at = none
  by beast
  "The ram puts his front feet on the steps of the Cross and eats the rent loaf, strand by strand."

goal pen_the_ram
  until penned(ram)
  repeats

lure: ram.at is self.at & !penned(ram) & bucket.at is self > penned(ram)
  by ned
  "Ned Fallow rattles the bucket. The ram, {~who was finished anyway|whose one weakness is
    oats}, follows him back to the wharf and is tied in with string."
  do shut_in

tackle: ram.at is self.at & !penned(ram) > penned(ram)
  by ned
  cost 20
  "Having no bucket, Ned Fallow takes the ram by the horns. They reach the wharf together, by way of
    several walls."
  do shut_in

ticket shut_in
  ram.at = wharf & ned.at = wharf & hurdle = 2 & hurdle_tied
  if bucket.at is ned
    bucket.at = wharf

grammar leaning cycle
  "In a pen on the wharf, Ned Fallow's ram has smelt cabbage. He leans on the hurdle."
  "The ram leans a little more, and the hurdle lies down."
  "The ram notices that the string has gone, and leans."
  "The hurdle, which knows the way by now, lies down."

grammar ram_entering(p: place)
  "The ram enters Sheep Street, as he has every right to." if p is street
  "The ram enters the square. He has smelt new bread." if p is square

grammar munching in order
  "The ram takes a cabbage from the bottom of Mr Sayle's pyramid."
  "The ram is on his fourth cabbage. He eats only the hearts."
