goal rest
  wait
place hall
place yard

// --- a trait is not assigned
character ann
  player = true //! unknown-name: `player` => write `player` on a line by itself
  Player = true //! unknown-name: `Player` => write `player` on a line by itself
  pronouns = she //! unknown-name: `pronouns` => `pronouns she`
  remembers = 10 //! unknown-name: `remembers` => `remembers 50`
  wants = rest //! unknown-name: `wants` => wants visit(bob) 0.5`
  voice = <polite=1> //! syntax: `voice` is written with no `=` => `voice liked <friendly=0.5>`
  feels = <pleasure=1> //! syntax: `=` was not expected => feels <pleasure=
place lane
  exits = hall //! unknown-name: `exits` => `exits lane, yard`
  exits = hall, yard //! syntax: `exits` is written with no `=` => `exits lane, yard`

// --- nor is it set by a step
character ann
plot main
  ann.player = true //! unknown-name: `player` => in the entity's own block, write `player`
  pronouns = she //! unknown-name: `pronouns` => in the entity's own block, such a line looks like `pronouns she`

// --- nor is a clause or a step assigned
scene shop
  once = true //! unknown-name: `once` => write `once` on a line by itself
  weight = 3 //! unknown-name: `weight` => `weight 3`
  stop = true //! unknown-name: `stop` => looks like `stop`
mission job
  until turn > 3
  offer = "Do it." //! syntax: `offer` is written with no `=` => `offer "Deal with
fact wet
  was = damp //! syntax: `was` is written with no `=` => `was old_name`

// --- a connector may be named like a keyword
connector weight, talks: number
connector costs(place): number
scene shop
  weight = //! syntax: stops too soon => `ann.bank -= 5
  talks += //! syntax: stops too soon => `ann.bank -= 5
action pay
  hall.cost = 1 //! unknown-name: `cost` => did you mean `costs`?
