// What can be asked and told. Each type has its own way of putting it, and those who know little are vague.

line at(t: threat) is p: wild
  prompt "Where something is"
  priority 2
  "{t} is {p.exactly}."
  "{t} used to be {p.exactly}." priority 1 if !exists(t)
  "{~We have a report of|The Company is advised of} {called(t)} {located(p)}. {~It has been
    filed.|No liability is admitted.}" if speaker is clerk
  "{~Sighted|Contact}: {called(t)}, {located(p)}. {~Strength, one.|No orders.}" if speaker is soldier
  "{~You've got|There's} {called(t)} {located(p)}. {~We don't go by there under three
    men.|That's not in the rate.}" if speaker is platelayer
  "{~The ewes all stand facing one way|The dogs will not eat}. It is {called(t)}, {located(p)}." if speaker is herder
  "{called(t)}. {located(p)}. {~Two days old, the sign.|Not passing through.}" if speaker is trapper
  "{~We have added to our prayers|God has seen fit to put} {called(t)} {located(p)}. {~We bar the door as
    well.|We have not been told why.}" if speaker is nun
  "{~I'm not supposed to know about|They stop talking when I come in, but it's} {called(t)}
    {located(p)}." if speaker is child

line at(w: windfall) is p: wild
  prompt "Where something is"
  priority 1
  "There is {w} {p.exactly}."
  "There was {w} {p.exactly}, when I last heard." priority 1 if !exists(w)
  "There is understood to be {called(w)} {located(p)}, unsigned for." if speaker is clerk
  "Stores, abandoned: {called(w)}, {located(p)}." if speaker is soldier
  "There's {called(w)} {located(p)}, going begging." if speaker is platelayer
  "My grandmother would have had {called(w)} home by now. It lies {located(p)}." if speaker is herder
  "Passed {called(w)}. {located(p)}. Hands were full." if speaker is trapper
  "Providence has left {called(w)} {located(p)}, a long way from anyone." if speaker is nun
  "There's {called(w)} {located(p)}, and I bagsed it." if speaker is child

line at(?) is p: wild
  "What is out at {p}?"

line c: stranger did finish(t: threat)
  prompt "What you have killed"
  priority 3
  "{t} will not be back."
  "They say you did for {called(t)}. {verdict}" if speaker is settler & listener is c
  "The stranger did for {called(t)}. {verdict}" if speaker is settler & listener is not c

grammar verdict
  "There is no form for it." if speaker is clerk
  "Irregular, but I'd have mentioned it in dispatches." if speaker is soldier
  "And not even on the books." if speaker is platelayer
  "Now there is room for another." if speaker is herder
  "Untidy, I heard." if speaker is trapper
  "We prayed for both parties." if speaker is nun
  "I've seen the place. There's still some there." if speaker is child

grammar called(t: sighting) best
  "{t}"
  "{some_beast}" if ill_informed(speaker) & t is beast
  "{some_rogue}" if ill_informed(speaker) & t is rogue
  "{~something worth having|some stuff or other}" if ill_informed(speaker) & t is windfall

grammar some_beast
  "livestock of some description" if speaker is clerk
  "a hostile quadruped" if speaker is soldier
  "some big brute" if speaker is platelayer
  "something with teeth" if speaker is herder
  "something heavy" if speaker is trapper
  "one of His larger creatures" if speaker is nun
  "the thing that eats people" if speaker is child

grammar some_rogue
  "a person or persons" if speaker is clerk
  "an unidentified male" if speaker is soldier
  "some fellow" if speaker is platelayer
  "a man with no sheep" if speaker is herder
  "somebody in boots" if speaker is trapper
  "some poor soul" if speaker is nun
  "the bad man" if speaker is child

grammar located(p: place) best
  "{p.exactly}"
  "{p.roughly}" if ill_informed(speaker) & p is wild
