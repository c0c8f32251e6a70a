// Reading, which leads either to the Award of 1794 or to a way out.

fact knows_the_award(character)
fact has_diploma(character)

scene library_van
  cast hero: protagonist
  when off_duty
  offers borrowing
  once
  hero.knowledge += 5
  do shelves

  interaction shelves
    "The library comes on alternate Thursdays and parks on the camber, so that Fiction slides into
      Religion."
    if hero.sweetheart is col
      "Col has been hoping that she would come, and has dusted."
    else
      "It is driven by a long, stooping young man called Col, who has grown to fit it."
  interaction advised after shelves: col.kindness in fair..high > hero.knowledge += 2
    col "There's one on soil that nobody's ever had out. I take it home myself sometimes, so it
      won't feel it."
  interaction rationed after shelves: col.kindness in low..modest > hero.patience += 2
    col "It's two at a time, and only one can be a murder. Sorry. I don't make the rules. Well, I
      made that one."
  interaction finishes after advised, rationed: hero.patience in fair..high > hero.knowledge += 3
    "{hero} takes Principles of Soil Mechanics, and is surprised to find herself wanting to know how
      it comes out."
  interaction skims after advised, rationed: hero.patience in low..modest > hero.energy += 6
    "{hero} takes Principles of Soil Mechanics and a murder. It is the vicar."

scene byelaw_nineteen
  cast hero: protagonist
  when off_duty
  offers law
  once
  hero.knowledge += 6
  do reading

  interaction reading
    "{hero} reads the Board's byelaws in bed, all hundred and twelve. It is an offence to wash a
      sheep, to moor to a swan, or to be on the bank 'in a spirit of levity'. Number nineteen says
      only, 'Nothing herein shall prejudice the Award.' She asks the Clerk what Award."
  interaction hinted after reading: setchell.nerve in fair..high > hero.knowledge += 2
    setchell "I have been waiting twenty-six years for somebody to ask that, and I am not at liberty
      to say. It is certainly not in the attic."
  interaction evaded after reading: setchell.nerve in low..modest
    "Mr Setchell looks at the chairman's door, and says loudly that he has no idea. Then he looks
      for some time at the ceiling, above which is the attic."

scene the_award
  cast hero: protagonist
  when off_duty
  offers archives
  once
  knows_the_award(hero) & hero.knowledge += 6
  "{hero} spends four Sundays in the Board's attic, among minute books that have been wet so often
    they have the grain of pastry. The Award of 1794 turns out to be propping up a table."
  "It lets the Wash to one Josiah Harlock and his heirs at a shilling a year, 'the same to be
    drowned at need, by any sworn Servant of the Board, and no Recompense'. {hero} reads it twice.
    She has been sworn; she remembers the boots."

scene correspondence_course
  cast hero: protagonist
  when off_duty
  offers coursework
  once
  hero.knowledge += 6 & hero.energy -= 6 & hero.money -= 2
  "{hero} sends two pounds to the Imperial Postal College for Hydraulics in Twelve Lessons. Her
    tutor is a Mr Voss, of Wimbledon, who writes in green ink and has possibly never seen a ditch."
  "Lesson One begins, 'Consider a perfect fluid.' She looks out of the window, where the Twenty Foot
    is going by with a dead hen in it, and does her best."

scene the_bath
  cast hero: protagonist
  when off_duty & since(correspondence_course) >= 4 & times(correspondence_course) >= 1
  offers coursework
  once
  hero.knowledge += 7
  do experiment

  interaction experiment
    "Lesson Nine says that water going over a weir does one thing, and {hero} has seen it do
      another. She builds a weir in Mrs Papworth's bath, out of the breadboard."
  interaction assisted after experiment: papworth.patience in fair..high > hero.skill += 5
    "Mrs Papworth works the taps and drops in the tea leaves. They are at it until one."
    papworth "It goes back on itself, look. Like Papworth."
  interaction interrupted after experiment: papworth.patience in low..modest > hero.money -= 1
    papworth "I don't ask what you do, Miss Murfitt. I only mention that it's coming through on the
      harmonium."
  interaction conceded after assisted, interrupted
    "She sends the figures to Wimbledon. After three weeks a postcard comes, in green: 'Good
      heavens.'"

scene the_diploma
  cast hero: protagonist
  when off_duty & hero.knowledge in good..high & since(the_bath) >= 4
  offers diploma
  once
  has_diploma(hero) & hero.money -= 2
  do london

  interaction london
    "The Institution examines in London, in a hall with two hundred young men and no Ladies. There
      is an oral. Three old gentlemen ask {hero} how she would determine the safety of an earth
      embankment."
  interaction practical after london: hero.nerve in fair..high > hero.nerve += 3
    hero "I'd give you the formula, and then I'd go and ask whoever lived under it where they kept
      their good furniture."
    "The oldest wakes up and gives her a distinction."
  interaction by_the_book after london: hero.nerve in low..modest > hero.knowledge += 2
    "She gives them Lesson Eleven, word for word, including 'see overleaf'. It is a pass. On the way
      out a small man with green ink on his cuff raises his hat to her, and is too shy to stop."
