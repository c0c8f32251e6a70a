// Courting, with Col or with Ruth, and Mother.

fact settled(character)

scene the_dance
  cast hero: protagonist
  cast partner: suitor
  when off_duty
  offers dancing
  once
  hero.sweetheart = partner & attitude(partner, hero) = 0.4 & hero.energy += 6
  do band_strikes_up

  interaction band_strikes_up
    "The Institute floor is laid straight on the peat, and during a quickstep the whole room goes up
      and down, including those sitting out. {hero} is sitting out. So, rising and falling beside
      her, is {who_it_is(partner)}."
  interaction asks after band_strikes_up: hero.nerve >= partner.nerve > hero.nerve += 3
    hero "We seem to be dancing anyway."
    partner "{acceptance}"
  interaction is_asked after band_strikes_up: hero.nerve < partner.nerve > hero.nerve += 3
    partner "{invitation}"
  interaction walks_home after asks, is_asked
    "Afterwards they walk their bicycles home, though there is nothing wrong with the bicycles."

grammar who_it_is(s: suitor)
  "Col, from the library van, with a finger in a book" if s is col
  "Ruth, the district nurse, with her shoes off" if s is ruth

grammar acceptance
  "I've read about it. I don't know that it's the same." <brisk=-0.8>
  "Come on, then. There's never enough men, and I've seen them all undressed. I'll
    lead." <brisk=0.9>

grammar invitation
  "I don't suppose you'd. No. It's just that it's the last one but four." <brisk=-0.8>
  "You're a bad colour. Up you get, there's no men left and I can do backwards." <brisk=0.9>

scene the_view
  cast hero: protagonist
  cast partner: suitor where partner is hero.sweetheart
  when off_duty & !winter
  offers courting
  once
  attitude(partner, hero) += 0.2 & hero.energy += 8
  do nowhere_to_hide

  interaction nowhere_to_hide
    "There is nowhere on the Level where two people cannot be seen from four miles off. {hero} and
      {partner} walk out along the bank on Sunday, and have been discussed in three villages by the
      time they sit down."
  interaction shop_talk after nowhere_to_hide: hero.duty in good..high
    "She finds that she has been talking for half an hour about seepage."
    partner "{on_seepage}"
  interaction sky after nowhere_to_hide: hero.duty in low..fair > hero.kindness += 3
    "They lie on the river side, where only a barge could object, and look at the sky, which is what
      the district has instead of scenery."
    partner "{on_the_sky}"

grammar on_seepage
  "No, go on. I wasn't following, I just like it when you do the hands." <brisk=-0.8>
  "It's the same with legs. Go on, what do you pack it with?" <brisk=0.9>

grammar on_the_sky
  "I had something ready to say about now. It was mostly by Hardy." <brisk=-0.8>
  "I've twins due at Sull St Peter at any moment. I mention it so you'll know I'm choosing to be
    here." <brisk=0.9>

scene the_quarrel
  cast hero: protagonist
  cast partner: suitor where partner is hero.sweetheart
  when off_duty & times(the_view) >= 1 & since(the_view) >= 4
  offers courting
  once
  do stood_up

  interaction stood_up
    "{hero} is to meet {partner} outside the Regal at seven. At ten to, it comes on to rain, and she
      goes to have a quick look at a culvert. She gets to the Regal as they are playing the King."
  interaction waited after stood_up: partner.patience in fair..high > attitude(partner, hero) += 0.3
    "{partner} is still there, wet through, with two choc ices in the form of a drink."
    partner "{forbearance}"
  interaction gone after stood_up: partner.patience in low..modest
    "There is a ticket on her saddle, torn in half, not by an usherette."
  interaction apologises after gone: hero.kindness in fair..high > attitude(partner, hero) += 0.2
    "She goes round and says through the letter box that she has no excuse, and that it will
      certainly happen again. After a while the letter box asks how the culvert was."
  interaction sulks after gone: hero.kindness in low..modest > attitude(partner, hero) -= 0.2
    "She considers that it was an important culvert. They are very polite to each other for six
      weeks, and it leaves a mark, like the one in the Board Room."

grammar forbearance
  "I heard most of it through the fire door. I think she marries the doctor." <brisk=-0.8>
  "That's one. I shall have a breech some night and then we'll be quits." <brisk=0.9>

scene the_question
  cast hero: protagonist
  cast partner: suitor where partner is hero.sweetheart
  when off_duty & since(the_quarrel) >= 4
  offers proposal
  once
  "{partner} asks {hero} to come and look at something. It is twelve acres and a brick house, up on
    the silt, with a pear tree. {they(partner)} has been left it by an aunt and has known since
    Tuesday."
  partner "{proposal_of(partner)}"
  hero chooses
    * "Say yes" weight 3
      settled(hero) & attitude(partner, hero) = 1 & hero.energy += 15
      "{hero} asks what height it is above datum. {partner} has looked it up."
      hero "Then yes."
    * "Say that she is not the kind"
      attitude(partner, hero) = 0.1 & hero.duty += 6
      "She says no, as well as it can be said. They finish looking over the house, since they have
        come, and agree that the scullery is damp."

grammar proposal_of(s: suitor)
  "It's too much shelf for one person. I've measured. I thought if you had any books. Or if you
    hadn't." if s is col
  "Two single women sharing, nobody'll think anything. Mrs Papworth will, but she's for it. I'd want
    it to be for good, Murfitt." if s is ruth

scene a_letter_home
  cast hero: protagonist
  when off_duty
  offers letters
  once
  hero.loyalty += 5
  do blank_page

  interaction blank_page
    "{hero} has owed her mother a letter for so long that it will have to be a good one."
  interaction truthful after blank_page: hero.honesty in fair..high
    "She puts that it is flat and smells of cabbage, that she has not had dry feet since she came,
      and that yesterday she saw four hundred swans get up off a field at once and had to get off
      her bicycle."
  interaction embroidered after blank_page: hero.honesty in low..modest
    "She puts that she has her own office, and that the country is gently rolling."
  interaction parcel after truthful, embroidered: mother.kindness in fair..high > hero.money += 2
    "By return come two vests and two pounds, pinned to the vests. There is no letter, but the vests
      have been aired."
  interaction postcard after truthful, embroidered: mother.kindness in low..modest > hero.nerve += 4
    "The reply says that the corset factory has a canteen now, and that Maureen Platt is a
      supervisor."

scene mothers_visit
  cast hero: protagonist
  when off_duty & since(a_letter_home) >= 6
  offers entertaining
  once
  do bus_stop

  interaction bus_stop
    "Mother gets off the bus and looks all the way round, which does not take long."
  interaction found_out after bus_stop: times(a_letter_home.embroidered) >= 1 > hero.honesty += 8
    mother "Where does it roll?"
  interaction as_described after bus_stop: times(a_letter_home.embroidered) is 0
    mother "Well, you did say."
  interaction proud after found_out, as_described: hero.standing in fair..high > hero.energy += 12
    "In the street three men touch their caps to {hero}, and one asks her opinion of a ditch. Mother
      says nothing until she is back on the bus, and then lets down the window."
    mother "Your father never got further than taps."
  interaction worried after found_out, as_described: hero.standing in low..modest > hero.duty += 6
    "{hero} shows her the river, the engine and the best culvert. Mother stays four days, and is
      found on the last night standing on the landing in her hat, listening to the water go by
      upstairs."
