// Two scenes for each possible rival: an injury, and a chance to return it. A rival who ends up
// liking Edie takes her side at Harlock's Wash.

// Lionel would rather be anywhere else.

scene lionels_report
  cast hero: protagonist
  cast rival: competitor where rival is lionel & rival is hero.rival
  offers work
  weight 4
  once
  do credit

  interaction credit
    "{hero} spends three weeks on a report about silt. Lionel offers to drop it in at the office,
      and it reaches the Board with a new top page."
  interaction sheepish after credit: rival.honesty in fair..high > attitude(hero, rival) += 0.1
    rival "Uncle kept asking what I'd been doing. I did change some of the commas."
  interaction bland after credit: rival.honesty in low..modest > attitude(hero, rival) -= 0.2
    rival "They loved our silt. I shouldn't fuss about who wrote what, it looks so grasping."
  interaction ambushes after sheepish, bland: hero.nerve in fair..high > hero.standing += 3
    "At the meeting she asks from the back whether Mr Harlock would explain his Table Three. It is
      the longest four minutes in the history of the Board."
  interaction swallows after sheepish, bland: hero.nerve in low..modest > hero.patience += 5
    "She says nothing, and thinks of it at about two every morning until the spring."

scene lionels_oboe
  cast hero: protagonist
  cast rival: competitor where rival is lionel
  when times(lionels_report) >= 1 & since(lionels_report) >= 6
  offers work
  weight 8
  once
  "A sluice is left shut all night and a field of onions drowns. {hero} goes looking for the man on
    duty, and follows what she takes for a bittern. Lionel is inside the big culvert, playing the
    oboe. He is extremely good."
  rival "It's the only place he can't hear. I had a place at the Academy, you know. He wrote and
    told them I was needed for the drains."
  hero chooses
    * "Say the sluice was jammed" weight hero.kindness
      attitude(rival, hero) = 0.6 & attitude(hero, rival) = 0.4 & hero.honesty -= 3
      "She jams it herself, with a log, to have something to show. Then she asks him to do the slow
        bit again."
    * "Report him" weight hero.duty
      attitude(rival, hero) = -0.7 & hero.standing += 3
      "She writes it up, and it is all quite true. Nothing happens to Lionel, but the Alderman has
        the oboe."

// Maud cannot afford to come second.

scene mauds_correction
  cast hero: protagonist
  cast rival: competitor where rival is maud & rival is hero.rival
  offers work
  weight 4
  once
  do decimal

  interaction decimal
    "{hero} misplaces a decimal point and orders four hundred tons of gravel. Maud notices on the
      Monday, and waits until it has been delivered."
  interaction frank after decimal: rival.honesty in fair..high > attitude(hero, rival) += 0.1
    rival "The Board has room for one clever girl. I'd think it odd if you didn't do the same."
  interaction sweet after decimal: rival.honesty in low..modest > attitude(hero, rival) -= 0.2
    rival "I assumed you had a reason. I said so to the chairman."
  interaction makes_a_road after frank, sweet: handy(hero) > hero.standing += 4
    "{hero} has it spread on Cold Drove, which has been a ditch with houses since the Flood. It is
      known to this day as Murfitt's Error, and is the best road in the parish."
  interaction lives_with_it after frank, sweet: !handy(hero) > hero.standing -= 5
    "The heap stays outside the office. People give directions by it."

scene mauds_error
  cast hero: protagonist
  cast rival: competitor where rival is maud
  when times(mauds_correction) >= 1 & since(mauds_correction) >= 6
  offers work
  weight 8
  once
  "Going back for her gloves at ten at night, {hero} finds Maud asleep on the annual estimates.
    Beside her are five pairs of children's socks, darned, and a sixth on the needle. The total
    under her cheek is out by a thousand pounds, and it goes to the Board at nine."
  hero chooses
    * "Wake her" weight hero.kindness
      attitude(rival, hero) = 0.6 & attitude(hero, rival) = 0.4 & hero.energy -= 8
      "{hero} shakes her, and puts the kettle on. They find it at ten past three. Maud squares the
        pages for some time."
      rival "Mother's been in the sanatorium two years. I don't want it mentioned. I wouldn't have
        woken you."
      hero "I know."
    * "Take her gloves and go" weight 100 - hero.kindness
      attitude(rival, hero) = -0.7 & hero.standing += 3
      "{hero} shuts the door quietly. The chairman reads the figure out twice. Maud, who fell asleep
        beside a pair of gloves and woke up without them, looks across the room and gives a small
        nod, as to a colleague."
