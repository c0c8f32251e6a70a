// The first two months: Edie comes to Ketter and is sworn in.

on start
  "KETTER LEVEL DRAINAGE BOARD. Wanted, three cadets, to learn the work. Must be sound in wind, and
    not mind damp. Apply to the Clerk."

scene arrival
  cast hero: protagonist
  cue transition("fade")
  "The bus from the junction runs downhill for the last mile, although there has been no hill."
  "Ketter Level is thirty thousand acres of black peat, nine feet below the tide. The River Sull
    crosses it on top of a bank, like a railway. Every drop that falls here has to be lifted out
    again by somebody."
  "{hero} Murfitt is nineteen, a plumber's daughter, and it was this or the corset factory.
    {reason_for_coming(hero)}"
  do doorstep

  interaction doorstep
    papworth "You'll be the lodger. Mind the steps. There was only the one when I married, but the
      ground keeps going down." #id=steps
  interaction fed after doorstep: papworth.kindness in fair..high > hero.energy += 5
    "There is a plate keeping hot over a saucepan. Mrs Papworth stands over her until the pattern
      shows."
  interaction ruled after doorstep: papworth.kindness in low..modest > hero.patience += 3
    papworth "Supper's at six. It's now ten past, so you'll know for tomorrow."
  interaction sleeps after fed, ruled: hero.nerve in fair..high
    "From her bed she can see a barge go by, some way above the window. She wishes it good night."
  interaction lies_awake after fed, ruled: hero.nerve in low..modest > hero.energy -= 5
    "From her bed she can see a barge go by, some way above the window. She gets up and puts her
      suitcase on top of the wardrobe."

grammar reason_for_coming(c: character)
  "She has looked the place up in the atlas, where it is coloured a green of its own."
  "Everywhere else wanted typing."
  "She has a notion that drainage will be plumbing, only lying down."
  "She read the words 'public service' and, being who she is, believed
    them." weight 2 if c.duty in good..high
  "She came on a dare, and the girl who dared her has since got
    engaged." weight 2 if c.nerve in good..high
  "She has noticed that the post comes with boots." weight 2 if c.thrift in good..high
  "She told the Board she was twenty-one and fond of
    mathematics." weight 2 if c.honesty in low..modest

scene swearing_in
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  cast rival: classmate where rival is hero.rival
  hero.grade = probationer & hero.wage = 5
  "The Board Room has a line painted round it, well above the picture rail, and the date 1877. Three
    cadets stand under it on the carpet."
  "{introduction(friend)}"
  "{introduction(rival)}"
  do oath

  interaction oath
    setchell "I am the Clerk. Do you swear to keep the water out of the land and the land out of the
      water, and to set down in the Book what you find, however little you wished to find it?"
  interaction meant after oath: hero.duty in good..high > hero.standing += 2
    "{hero} swears so firmly that he looks up to see who it was."
  interaction queried after oath: hero.duty in low..fair & hero.honesty in fair..high
    > hero.knowledge += 2
    hero "For how long?"
    setchell "The form of words does not say. Most people find that it wears off at death."
  interaction mumbled after oath: hero.duty in low..fair & hero.honesty in low..modest
    "{hero} moves her lips and lets the other two supply the sound."
  interaction boots after meant, queried, mumbled
    "Behagg, the yard foreman, lost his voice in the flood of 1937 and gives all orders in a
      whisper, so that people have to come close to be sworn at. He issues them with a spade, a
      notebook and thigh boots in the size the Board buys."
    friend "{about_the_boots}"

grammar introduction(c: classmate)
  "Wilf Fovargue is an eel-catcher's son and the size of a door. He signs the register slowly, with
    his arm round it." if c is wilf
  "Bunty Lazenby has been asked to leave two schools and a secretarial college, and speaks well of
    them all." if c is bunty
  "Tadek Wrona comes from some mountains that have since been moved to another country. He learned
    his English in a camp, from a book of business letters." if c is tadek
  "Lionel Harlock is the chairman's nephew. He has been given a chair." if c is lionel
  "Maud Cutlack came first in the county at everything, and is already looking at the other two to
    see by how much." if c is maud

grammar about_the_boots
  "Pack 'em with hay. I'll bring you some." <wordy=-0.8, formal=-0.6>
  "Look, I can turn right round and they stay facing the front. Do let's be friends, I shall need
    pulling out of things." <wordy=0.9, formal=-0.3>
  "I have two left. You have, I observe, two right. I beg to propose a
    merger." <wordy=0.2, formal=0.9>
