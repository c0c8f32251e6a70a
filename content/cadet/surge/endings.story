// The endings. The plot finds the one of highest priority that fits; the last two are jumped to.

scene ending_struck_off
  cast hero: protagonist
  when dismissed(hero)
  offers ending
  priority 5
  "The Board dismisses her by seven votes to five. She hands in the spade, the notebook and the
    boots, and is charged for wear."
  "She sets up in Ketter as a plumber, with her father's name on the van. It is noticed that she
    never has to buy an egg. On wild nights the Board's young men come to her back door,
    unofficially, with their hats off, and she tells them where to go and stand."
  do afterwards(hero)
  end "Struck Off"

scene ending_by_the_stove
  cast hero: protagonist
  when perjured(hero) | (obliged_to_harlock(hero) & !wash_drowned)
  offers ending
  priority 4
  "The chairman does not forget people who have been sensible. {hero} is brought indoors as Deputy
    Clerk, and in time has Mr Setchell's chair, by the stove."
  "She is good at it. Every October she swears in the cadets, and it is remarked that she takes the
    part about the Book very slowly, looking out of the window."
  do afterwards(hero)
  end "A Chair by the Stove"

scene ending_engineer
  cast hero: protagonist
  when hero.grade is officer & hero.knowledge in good..high & !drove_flooded & !cut_unlawfully
  offers ending
  priority 3
  "In 1961, having advertised twice for a man, the Board appoints her Engineer. She raises fourteen
    miles of bank by a yard, and takes the Wash back for the river. It has godwits on it now."
  "In her twenty-four years nothing whatever happens on Ketter Level. It takes all her time. When
    she retires, a member asks whether, in view of this, the post is really needed."
  do afterwards(hero)
  end "Engineer to the Board"

scene ending_uphill
  cast hero: protagonist
  when !settled(hero) & (has_diploma(hero) | leaford_lost)
  offers ending
  priority 2
  if has_diploma(hero)
    "A letter comes from a firm that builds dams in Wales. They have seen her diploma and assumed
      from the initial that she is a man, and by the time she arrives it is too far to send her
      back."
  else
    "She gives in her notice at Easter, having found that she cannot be in a room with a candle.
      There is a job going with a waterworks in the Pennines."
  "She lives for the rest of her life at nine hundred feet, among water that goes downhill by
    itself. She never quite respects it. On nights when the wind is north-west she gets up and
    stands in the kitchen, and looks at the tide table behind the clock."
  do afterwards(hero)
  end "Uphill"

scene ending_twelve_acres
  cast hero: protagonist
  when settled(hero)
  offers ending
  priority 2
  "She gives the Board six more years, and the rest to twelve acres, a pear tree and
    {hero.sweetheart}. They have the best-drained smallholding in England. People come in coaches to
    see the ditches, and are disappointed, and {hero.sweetheart} gives them tea."
  "She keeps her boots by the bed for thirty-six years. Every night one or other of them falls over
    them, and neither ever suggests that they be moved."
  do afterwards(hero)
  end "Twelve Acres"

scene ending_the_same_nine_feet
  cast hero: protagonist
  offers ending
  "She stays. There is never a day on which she decides to; there is always something that needs
    watching until the spring. In time {hero.specialty} and Miss Murfitt come to mean the same
    thing, and cadets are warned about her."
  "When she retires the Level is twelve feet below the tide, and Mrs Papworth's old house has two
    more steps. It is all still there. The Board gives her a barometer, and she taps it, and tells
    them it is wrong."
  do afterwards(hero)
  end "Still There"

scene ending_drowned
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  cue hold(2)
  "Mrs Leaford is taken off at five, from the top of the piano, none the worse. {hero} comes to the
    grating at Tenpenny on the Tuesday. {friend} is on the rake, and will not be relieved."
  "There is a tablet in the Board Room, a little below the line for 1953. Mr Setchell composed it,
    and for once in his life went beyond the facts. The next October he adds four words to the oath,
    without authority, and since then every cadet has had to promise 'and learn to swim'."
  end "The Line on the Wall"

scene ending_sold_up
  cast hero: protagonist
  "Byelaw eighty forbids the Board to employ anyone with a county court judgment. Mr Setchell has
    looked for a way round it for three evenings, and tells {hero} so."
  "The corset factory is very decent about it. She is on gussets the next winter when the news comes
    over the works wireless, and the girls cannot think why she has stood up, or why she keeps
    asking which bank."
  end "Sold Up"

// What became of everybody else.
ticket afterwards(cadet: protagonist)
  "{later_life(cadet.friend)}"
  if likes(cadet.rival, cadet)
    "{rivals_later_life(cadet.rival)}"
  if settled(cadet) & times(ending_twelve_acres) is 0
    "{cadet.sweetheart} sticks to {cadet} through all of it, and bottles the pears."
  if owns(cadet, dog)
    "Sundries draws a pension from the Board until 1962, nobody having thought to ask what he was."
  find farewell, trade = cadet.specialty

// The last alternative is for a friend whom a mod has added.
grammar later_life(c: classmate) best
  "Wilf writes a book about eels, which is still in print. It is dedicated to 'E. M., who sat
    there'." if c is wilf & stood_by(edie, c)
  "Wilf digs ditches until there is a machine for it. Nobody thinks to ask him what he
    knows." if c is wilf & !stood_by(edie, c)
  "Bunty runs the flood warnings for the whole east coast, and is given the O.B.E. She sends a
    sixpence every Christmas." if c is bunty & stood_by(edie, c)
  "Bunty marries a dentist in Rhodesia. The card has a printed
    message." if c is bunty & !stood_by(edie, c)
  "Tadek's hill is on the Ordnance map. In 1958 a woman gets off the bus with a Red Cross label on
    her suitcase, and looks about, and walks straight towards it." if c is tadek & stood_by(edie, c)
  "Tadek goes to Canada, to a part that he has been told is mountainous. It is
    Saskatchewan." if c is tadek & !stood_by(edie, c)
  "She loses touch with {c}."

grammar rivals_later_life(c: classmate)
  "Lionel is second oboe in Bournemouth for thirty years, and perfectly happy." if c is lionel
  "Maud ends up at the Ministry, where she is feared. Ketter's grants always go
    through." if c is maud
