// The Band of Hope has bought the Dry Foot. Cadet's scenes are changed where they stand, so
// whatever else refers to them, such as the goal `be_known_at_the_pub`, goes on working.

// One step, by its #id. The lines round it stay as they are.
replace step the_dry_foot.steps
  "The Dry Foot has been bought by the Band of Hope and serves cocoa. The same men sit in the same
    places, there being nowhere else, holding their mugs like something handed to them at an
    accident. The talk does not stop as {hero} comes in, because there is none."

// A step put in after another.
extend step the_dry_foot.complaint
  regular "And that's the only thing in this parish that is."

// A whole interaction, header and all.
replace interaction the_dry_foot.treated after notes_it: regular.kindness in fair..high
  > hero.standing += 3 & hero.energy += 5
  "Being sober, they remember everything. She has forty grievances by nine o'clock, when {regular}
    silently takes the skin off her cocoa with his own pencil."

replace interaction the_dry_foot.dry after notes_it: regular.kindness in low..modest
  > hero.standing += 2 & hero.patience += 3
  "Being sober, they remember everything. She has forty grievances by nine o'clock, and then there
    is a hymn."

// Cocoa is a penny, so standing her round no longer costs a pound.
remove step a_mug_on_a_nail.round

// One clause: with no drink to help, acceptance takes twice as long. And two new interactions.
extend scene a_mug_on_a_nail
  replace when off_duty & times(the_dry_foot) >= 1 & since(the_dry_foot) >= 8

  interaction trusted after mug: hero.honesty in low..fair > hero.standing += 2
    "{partner} fills it himself, from the urn marked Beef Tea. It is not beef tea."
  interaction spared after mug: hero.honesty in good..high
    "She is asked, as a friend, never to order the beef tea. She would only have to put it in the
      Book."

// A whole scene: there are no cards in the back room now. Another offers `mischief` in its place.
remove scene three_card_brag

scene the_magic_lantern
  cast hero: protagonist
  cast example: villager
  when off_duty
  offers mischief
  once
  hero.duty -= 3 & hero.energy += 8
  do lecture

  interaction lecture
    "In the back room of the Dry Foot there is a lantern lecture on Water, the Friend of Man.
      {example} has been engaged at a shilling to sit on the platform as the Alternative."
  interaction heckles after lecture: hero.nerve in fair..high > hero.standing += 3
    "The lecturer asks whether anyone present has ever known a home to be ruined by water. {hero}
      has the figures with her."
  interaction giggles after lecture: hero.nerve in low..modest > hero.nerve += 4
    "The lecturer asks whether anyone present has ever known a home to be ruined by water. {hero}
      catches the eye of the Alternative, and has to be taken out and given some."

// One more alternative for a grammar.
extend grammar nothing_much
  "{edie} signs the pledge, under the impression that it is for a parcel."
