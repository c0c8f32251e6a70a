// Four camps where people live and four stretches of country where they would rather not. Each is a day from any other.

kind camp is place
kind wild is place

// How a place is given by one who knows it, and by one who does not.
connector exactly, roughly (place): text

fact trodden(place)

camp tank "the Tank"
  exactly = "at the Tank"
camp railhead "Railhead"
  exactly = "at Railhead"
camp folds "the Folds"
  exactly = "at the Folds"
camp convent "the Convent"
  exactly = "at the Convent"

wild cut "the Cut"
  exactly = "in the Cut" & roughly = "down the line somewhere"
wild trestle "the Trestle"
  exactly = "under the Trestle" & roughly = "out towards the river"
wild burn "the Burn"
  exactly = "in the Burn" & roughly = "up where the trees were"
wild lake "Soda Lake"
  exactly = "by Soda Lake" & roughly = "off on the white ground"

grammar arrival(p: place)
  "{to_tank}" if p is tank
  "{to_railhead}" if p is railhead
  "{to_folds}" if p is folds
  "{to_convent}" if p is convent
  "{to_cut}" if p is cut
  "{to_trestle}" if p is trestle
  "{to_burn}" if p is burn
  "{to_lake}" if p is lake

grammar to_tank cycle
  "You came back to the Tank, which can be seen for six hours before it is reached."
  "You were at the Tank by dusk. The clock said ten past two, which it was in the capital."
  "At the Tank somebody had swept the platform again."
  "You walked in to the Tank along the rail, one foot before the other, like one of ours."
  "There was an icicle on the Tank as long as a man. You went round it."

grammar to_railhead cycle
  "You walked to Railhead. The track stops there in the grass, the left rail a little before the right, and seven
    people live in the wagons that brought it." if !trodden(railhead)
  "It was washing day at Railhead, and the shirts stood up by themselves."
  "You heard Railhead before you saw it. They were straightening spikes."
  "At Railhead they had banked the wagons with turf to the axles. Nobody remarked on what that meant."
  "You came into Railhead with the wind behind you and had to take hold of something."

grammar to_folds cycle
  "You went up to the Folds: three felt houses and a great deal of wall. The herders were here before us, and have
    been polite about it." if !trodden(folds)
  "The dogs met you a kilometre short of the Folds and brought you in like a stray."
  "At the Folds they were killing the ewes that would not last. They did it out of sight of the others."
  "You reached the Folds after dark, by the smell of burning dung."
  "You climbed to the Folds. This time only one dog got up."

grammar to_convent cycle
  "You crossed to the Convent. It is built of sleepers, and in warm weather the chapel sweats tar." if !trodden(convent)
  "They were ringing the length of rail that serves the Convent for a bell."
  "You came to the Convent during the silence, and were given soup by signs."
  "At the Convent the onions had been brought into the chapel, out of the frost."
  "You took the path to the Convent, past the graves, the full ones and the ready."

grammar to_cut cycle
  "You went down to the Cut. It cost two summers and eleven men, and saves the train four minutes." if !trodden(cut)
  "The sun gets into the Cut at noon and is gone by one. You missed it."
  "In the Cut the drill marks were furred with frost, each in its row."
  "You walked the Cut again, with small stones coming down ahead of you."

grammar to_trestle cycle
  "You walked out to the Trestle, ninety feet of timber over a river you could step across. In May it is needed." if !trodden(trestle)
  "The Trestle was ticking in the cold when you got there."
  "You crossed to the Trestle, where the swallows had left forty nests and no address."
  "You came to the Trestle. The river had stopped."

grammar to_burn cycle
  "You climbed into the Burn. It was forest until our first engine went by." if !trodden(burn)
  "You went up through the Burn and were black to the thighs by noon."
  "In the Burn a dead tree came down as you passed, for no reason, after six years."
  "A little snow had fallen in the Burn, and it looked like a page of something."

grammar to_lake cycle
  "You went out to Soda Lake, where there is no lake. The Company has sold lots along the
    shore." if !trodden(lake)
  "The crust of Soda Lake had kept your last footprints for you."
  "All day Soda Lake showed you water, a little way ahead."
  "You crossed Soda Lake with a rag over your mouth."
