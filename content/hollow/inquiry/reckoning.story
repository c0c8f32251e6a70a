// The last night: the depositions are acted out with lanterns, and Ilde names somebody or nobody.

// What follows from the notebook alone. Only the innocent saw a lantern in its place, so a
// vouching clears both parties; and of an accuser and the accused, one is guilty.
define cleared(c: suspect): any(w: suspect where vouches(w) & (w is c or w.overlooks is c))
define could_be(c: suspect): (
  !cleared(c) & !any(w: suspect where w.swore is stair & w is not c & w.overlooks is not c))
define proved(c: suspect): could_be(c) & count(d: suspect where could_be(d)) is 1

connector named: suspect

scene reckoning
  dark
  do gather(square)
  run lanterns()

scene naming
  cast magistrate: sleuth where magistrate is ilde
  * "Name {c}" weight 0.01 + 10 * count(d: suspect where d is c & could_be(d)) for c: suspect
    named = c
    ilde "It was {c}."
  * "Write 'misadventure'" weight 0.01
    ilde "The stair was icy. I find that he fell."
  if named is none
    "We let out our breath, and it hung over the square in one cloud. We have gone on buying our
      bread beside whoever it was, and being careful on stairs."
    run epilogue("misadventure")
  elif named is not culprit
    named "{protest}"
    "{named} went over the pass on Friday, roped to the second mule. {culprit} came to say goodbye,
      and had brought something for the journey, and could not seem to let go of the parcel. Then
      we knew. But the mules had started."
    run epilogue("the wrong lantern")
  elif proved(named)
    if any(c: suspect where cleared(c))
      "She went through it for the slow ones. {list(c: suspect where cleared(c))} had seen a lantern
        in its place, or been seen. {? count(c: suspect where cleared(c)) is 3 : That left one. |
        Of the other two, only one had been accused or done any accusing.}"
    else
      "She went through it for the slow ones. Each accusation was either true or told by the
        killer, so each came down to two names; and one name was in both."
    find confession, of = named
    run epilogue("solved")
  else
    named "{protest}"
    "She was right; we saw it in {their(named)} face. But the notebook would have fitted somebody
      else as well, and the court on the plain sent {them(named)} home by Easter. We say good
      morning."
    run epilogue("not proven")

grammar protest
  "Prove it." <wordy=-1, formal=-1>
  "I have been guilty of so much that it seems almost ungracious to say: not this." <wordy=1, formal=1>
  "An error has been made. It will be appealed." <wordy=-1, formal=1>
  "Me, that took him his dinner, who's going to do the dinners, has anyone thought of
    that?" <wordy=1, formal=-1>

scene bruna_confesses
  offers confession, of = bruna
  bruna "Took a letter up. Asked him to read it me again. He said, 'Dear Mother, send forty.'"
  bruna "I said, no. Let me. And I read it to him. Took a while. He laughed at how I did the
    long words."
  "She looked at her right hand, as she would at a tool that somebody had left out in the rain."
  bruna "Somebody write to my boy. No. Give me the pen."

scene fermo_confesses
  offers confession, of = fermo
  fermo "I went up to ask him for one more winter. He said that when the Bishop had put the wall
    back they would very likely move my brother too, further off, by the tannery. He was licking
    the envelope."
  fermo "I should like to say that I reached for the letter. I have tried it that way a number of
    times. But I have grown so strong, you see, with the stones, and I knew that I had."
  "He asked who there was to confess to, and we had to tell him that there was only himself."

scene prandi_confesses
  offers confession, of = prandi
  prandi "An extension was requested. It was refused. It was proposed instead that the Mayor do
    the keeper's washing. In the square. At noon, lit."
  prandi "A push was given. A rail was found to be defective, its repair having been..."
  "He stopped. He drew off his gloves, and we all saw his hands."
  prandi "I pushed him. I did. I."

scene zelinda_confesses
  offers confession, of = zelinda
  zelinda "I took his dinner up, and he'd the letter to the barracks under the salt, and he said
    it's not the money any more, Zelinda, I just want to see what happens, and he held out his
    plate for more, he held out his plate, with his back to all that air."
  "We had never heard her come to the end of a sentence before. It was a while until she began
    another."
  zelinda "Nine o'clock he has it. No onion. Somebody'll have to knock twice."

// What became of those who stayed, for the epilogue.
grammar afterwards(c: suspect)
  "The notebook was read out at the inquest, and so the whole province learned that Bruna could
    not read. She has not been back to the schoolroom." if c is bruna & reported(c)
  "In March Bruna posted a letter to Argentina. It had nine words in it, and had gone through the
    paper in two places." if c is bruna & !reported(c)
  "The Bishop was sent a copy of the notebook. The wall is straight again, and Don Fermo has a
    parish in the rice fields, where there are no stones." if c is fermo & reported(c)
  "Our churchyard is the shape of a pear now, and has one more grave in it than it had, though
    nobody was buried." if c is fermo & !reported(c)
  "An auditor came, because of the notebook. Prandi does the sheets by day now, and has been heard
    to sing." if c is prandi & reported(c)
  "The Mayor was returned unopposed. We have taken to sending out our sheets, we could not tell you
    where, and overpaying." if c is prandi & !reported(c)
  "Two carabinieri came for the ice-house, with the page from the notebook. Zelinda has kept the
    canary." if c is zelinda & reported(c)
  "Zelinda has taken on a deaf cousin as potman. He is very like the photograph, and we have all
    remarked that he is not." if c is zelinda & !reported(c)
