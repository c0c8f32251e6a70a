// Three scenes for each possible friend, a year or so apart: a trouble, a favour asked, and what
// came of it. Whether Edie did the favour comes back on the night of the surge.

fact stood_by(character, classmate)

// Wilf cannot read.

scene wilfs_notebook
  cast hero: protagonist
  cast friend: ally where friend is wilf & friend is hero.friend
  offers work
  weight 12
  once
  do notebook

  interaction notebook
    "{hero} borrows Wilf's notebook to check a level. It is full of small, exact drawings: a gauge
      with the water on it, a gate, a rat. There is not a word in it anywhere."
  interaction admits after notebook: friend.honesty in fair..high > attitude(hero, friend) += 0.2
    friend "Eels was running, the years they did reading. I got through the exam on diagrams."
  interaction covers after notebook: friend.honesty in low..modest
    friend "That's shorthand."
    "He takes it back, and stands holding it behind him."
  interaction tactful after admits, covers: hero.kindness in fair..high > hero.loyalty += 3
    "She says that it is a very good rat."
  interaction tactless after admits, covers: hero.kindness in low..modest
    > attitude(friend, hero) -= 0.2
    "She laughs before she has thought. He waits politely until she has finished."

scene wilfs_form
  cast hero: protagonist
  cast friend: ally where friend is wilf
  when times(wilfs_notebook) >= 1 & since(wilfs_notebook) >= 6
  offers work
  weight 20
  once
  "The Board resolves that from next quarter all hands will report in writing. Wilf brings the
    notice to {hero}, having recognised the shape of it."
  friend "How long's that take? Reading?"
  hero chooses
    * "Give up her evenings to teach him" weight hero.patience
      stood_by(hero, friend) & hero.energy -= 15 & hero.patience += 5 & attitude(friend, hero) = 0.9
      "It takes most of her evenings for half a year. They use the byelaws, for want of anything
        else. The first sentence that Wilf Fovargue reads unaided is 'No person shall take eels.' He
        goes over it again to be sure."
    * "Tell him to see the Clerk" weight 100 - hero.loyalty
      attitude(friend, hero) = 0
      "{hero} has a lot on just now. He sees the Clerk, who is sorry, and has him put down from hand
        to labourer. He says it is nice to be out of doors."

scene wilfs_grandfather
  cast hero: protagonist
  cast friend: ally where friend is wilf
  when times(wilfs_form) >= 1 & since(wilfs_form) >= 6
  offers work
  weight 20
  once
  if stood_by(hero, friend)
    hero.knowledge += 4 & hero.energy += 8
    "There is a note in {hero}'s boot, in capitals: COM SUNDY BRING A POLE. Wilf takes her over the
      whole Level by ways that are on no map, through culverts and the backs of gardens, telling her
      the names his grandfather had for them."
    friend "That's all still here, the old water. That's only waiting. Thought you should have it,
      as I've had yours."
  else
    hero.loyalty += 4
    "{hero} has to sign for a ditch that Wilf has dug. It is the best ditch she ever saw. He calls
      her Miss, without any malice, and looks away while she writes."

// Bunty bets.

scene buntys_system
  cast hero: protagonist
  cast friend: ally where friend is bunty & friend is hero.friend
  offers work
  weight 12
  once
  do telephone

  interaction telephone
    "Bunty has been put on the flood telephone, which rings twice a year. {hero} comes in to find
      her using it to speak to a man at Newmarket."
    friend "It's a system. I back whatever sounds most like a drain. Culvert Boy came in at eights,
      and do you know, for about a minute I felt perfectly calm."
  interaction goes_halves after telephone: hero.thrift in low..modest
    > attitude(friend, hero) += 0.2
    "{hero} puts in a pound on Silt."
  interaction wins after goes_halves: friend.nerve in fair..high
    > hero.money += 5 & hero.thrift -= 5
    "It wins, which is the worst thing that could have happened to either of them."
  interaction loses after goes_halves: friend.nerve in low..modest > hero.money -= 1
    "Bunty loses her nerve and switches it to the favourite. Silt wins by six lengths."
  interaction abstains after telephone: hero.thrift in fair..high > hero.thrift += 2
    "{hero} asks what she has made on it altogether. Bunty says that is not how one looks at it. She
      is not wearing her watch."

scene buntys_shortfall
  cast hero: protagonist
  cast friend: ally where friend is bunty
  when times(buntys_system) >= 1 & since(buntys_system) >= 6
  offers work
  weight 20
  once
  "Bunty is sitting in the sandbag store with the light off. She is treasurer of the men's Christmas
    club, and the audit is on Friday."
  friend "Nine pounds. I'd think of something funny to say, only it's Behagg's turkey, and all those
    little Rayners."
  hero chooses
    * "Make up the nine pounds" weight hero.loyalty
      stood_by(hero, friend) & attitude(friend, hero) = 0.9
      if hero.money < 9
        hero.arrears += 1
      hero.money -= 9
      "{hero} brings it in an envelope, and takes away in exchange the racing paper, the man's
        number and the knob off the telephone."
    * "Tell her to own up" weight hero.honesty
      hero.honesty += 3 & attitude(friend, hero) = 0
      "{hero} says that there is only one thing to be done, and Bunty does it, standing on a box in
        the yard. It is stopped from her wages. Nobody is unkind, and nobody laughs at anything she
        says again."

scene buntys_instalment
  cast hero: protagonist
  cast friend: ally where friend is bunty
  when times(buntys_shortfall) >= 1 & since(buntys_shortfall) >= 6
  offers work
  weight 20
  once
  if stood_by(hero, friend)
    hero.money += 9 & hero.energy += 8
    "Bunty puts a sock on {hero}'s desk. It has nine pounds in it, in sixpences."
    friend "Every time I wanted a bet I put one in. It's been the most ghastly bore. I've had to
      learn every telephone number on the Level, just to have something to go over at night."
  else
    hero.kindness += 4
    "Bunty has become reliable. She hands {hero} the week's messages in order, with the times on.
      {hero} says something about Culvert Boy, and Bunty asks whether that was a message."

// Tadek is building a hill.

scene tadeks_heap
  cast hero: protagonist
  cast friend: ally where friend is tadek & friend is hero.friend
  offers work
  weight 12
  once
  do barrow

  interaction barrow
    "The Board is short of spoil. {hero} follows a wheelbarrow track to the back of Tadek's lodgings
      in Cold Drove, and finds it: a heap about five feet high, with a path going up in zigzags."
    friend "It is for personal use. I find I cannot think, when everything is already visible."
  interaction invited after barrow: friend.kindness in fair..high > attitude(hero, friend) += 0.2
    "He invites her to the summit. They stand on it, rather close together, and he points out where
      his sister's house would be. He writes to the Red Cross about her on the first of every
      month."
  interaction private after barrow: friend.kindness in low..modest
    "He does not ask her up. There is a stick at the top with a woman's glove on it, and he sees her
      see it."
  interaction written_off after invited, private: hero.duty in low..fair > hero.loyalty += 3
    "She puts the spoil down to shrinkage."
  interaction written_up after invited, private: hero.duty in good..high > hero.duty += 2
    "She makes out a receipt for it, as a loan."

scene tadeks_notice
  cast hero: protagonist
  cast friend: ally where friend is tadek
  when times(tadeks_heap) >= 1 & since(tadeks_heap) >= 6
  offers work
  weight 20
  once
  "The hill has reached ten feet and been noticed. The Board orders it removed, and gives {hero} the
    order to deliver. Tadek has had another letter by the same post, from Geneva, and has it in his
    hand."
  friend "They regret they are unable to trace. They are closing the file, and remain mine
    faithfully. What is yours?"
  hero chooses
    * "Lose the order and fetch a barrow" weight hero.kindness
      stood_by(hero, friend) & hero.standing -= 4 & attitude(friend, hero) = 0.9
      hero "Nothing. A circular."
      "They put on another foot before dark. On the Board's plan she marks it 'Tumulus', after which
        it is illegal to touch it."
    * "Serve the order" weight hero.duty
      hero.duty += 4 & hero.standing += 2 & attitude(friend, hero) = 0
      "She hands it over. He reads it and says that it is very correctly expressed. He takes the
        hill down himself, from the top, and sweeps the place."

scene tadeks_view
  cast hero: protagonist
  cast friend: ally where friend is tadek
  when times(tadeks_notice) >= 1 & since(tadeks_notice) >= 6
  offers work
  weight 20
  once
  if stood_by(hero, friend)
    hero.energy += 12
    "The hill is thirteen feet high and has grassed over. The children of Cold Drove, who had to
      have it explained, now roll down it all day. Tadek has put in a bench and one small fir."
    friend "I have been here four years and this morning I dreamed in English. It was about nothing,
      it was about string. I thought you should be informed."
  else
    hero.kindness += 4
    "Tadek has moved to an upstairs room. {hero} sees him from the road on Sundays, at the window,
      standing on what must be a chair."
