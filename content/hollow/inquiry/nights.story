// Following a hint to the secret behind it. Each haunt has its own scene, found by what it offers.

fact followed(suspect)
// The secret is in the notebook, and so will reach the Prefecture.
fact reported(suspect)

define unsuspected(c: suspect, s: sleuth): (
  !followed(c) & !(s believes c intends slip_out(c.haunt)))

scene follow
  cast shadow: sleuth
  cast quarry: suspect where shadow believes quarry intends slip_out(quarry.haunt)
  when dark & !followed(quarry)
  prompt "Follow {quarry}"
  weight 20
  followed(quarry) & caught(quarry, shadow)
  shadow.at = quarry.haunt
  quarry does slip_out(quarry.haunt)
  find discovery, of = quarry with shadow
  shadow knows quarry.trouble
  * "Promise silence{? quarry.swore is none : , and call another day}" weight 2
    "{shadow} {mercy(quarry)} The notebook stayed shut. {? quarry.swore is none : Questions could wait
      for daylight. | It had enough in it already.}"
    quarry feels <pleasure=0.8> for 4 about shadow
  * "Write it all down{? quarry.swore is none : , and have answers now}"
    "{shadow} took out the notebook and wrote it down, all of it, while {quarry} held the lantern."
    reported(quarry) & cornered(quarry)
    attitude(quarry, shadow) = 0
    if quarry.swore is none
      do deposition(quarry, shadow)
    quarry feels <pleasure=-0.7, arousal=0.9, dominance=-0.6> for 6 about shadow
    quarry "{reproach}"

grammar reproach
  "Quick, aren't you. With a pen." <wordy=-1, formal=-1>
  "You write a very clear hand. I remember thinking the same about Orso." <wordy=1, formal=1>
  "It is asked that 'Prandi' be spelled wrongly." <wordy=-1, formal=1>
  "Well, you've got it all down, that's nice, that's him shot, mind the step going
    out." <wordy=1, formal=-1>

scene bed
  cast sleeper: sleuth
  when dark
  prompt "Go to bed"
  priority -1
  "{sleeper} went to bed in {their(sleeper)} coat, and heard doors closing softly, one after another."

// Watched or not, they go.
rule nightly every 1: dark
  for c: suspect where c.at is byre
    c does slip_out(c.haunt)

scene primer
  offers discovery, of = bruna
  cast shadow: sleuth
  "{shadow} followed Bruna to the schoolroom. She had made herself a key. She folded her body into
    the infants' bench, laid a letter from Argentina beside the wall chart, and went from one to
    the other with a finger: A for anchor, B for bee."
  bruna "Orso read them out for me. Said my boy wanted money. Six years I sent it, by Orso."
  bruna "This word's 'Mother'. This is 'why'. This is 'never'. This is 'answer'."
  "From the window one could see the churchyard wall, and Don Fermo's lantern on it."

scene stones
  offers discovery, of = fermo
  cast shadow: sleuth
  "{shadow} followed Don Fermo to the bottom of the churchyard. He tucked up his cassock, prised a
    stone off the wall, carried it one pace outward and set it down. The wall has a bulge there,
    like a pear. Just beyond the bulge is a mound with no cross."
  fermo "My brother. It was the long winter, and he did not wait for the end of it, and so he may
    not be brought into holy ground. But I can find nothing in the canons about the ground."
  fermo "Two metres more. Orso had measured it from above, and was writing to the Bishop."
  "Below them, in the wash-house, the Mayor's lantern came alight."

scene laundry
  offers discovery, of = prandi
  cast shadow: sleuth
  "{shadow} followed the Mayor to the wash-house. He took off his gloves, his sash and his one
    shirt, and broke the ice. After the shirt he started on a hamper of sheets from the sanatorium
    over the pass. He had a good wrist."
  prandi "Four centimes a sheet is paid. It goes back into the mirror fund, from which it was
    borrowed. Orso had called for the books."
  prandi "At the present rate, I shall be honest at a hundred and six."
  "Up the slope, Zelinda's lantern was bobbing toward the ice-house."

scene supper
  offers discovery, of = zelinda
  cast shadow: sleuth
  "{shadow} followed Zelinda up to the ice-house. Behind the blocks there was a door, and behind
    the door a stove, a canary, and the third name on our war memorial, asleep in a chair."
  zelinda "He walked home, that's all he did, it was very loud and he walked home, and he's deaf
    as a boot and doesn't know one night from another, and they still shoot them, you know, there's
    no date on it. And Orso saw the smoke."
  "She tucked the napkin into his collar. Through the air-hole one could see Bruna's lantern, in
    the schoolroom."

grammar mercy(c: suspect)
  "sat down on the next bench, and showed her which way round the S goes." if c is bruna
  "took the other end of the next stone." if c is fermo
  "took two corners of the sheet, and they wrung it between them." if c is prandi
  "observed that ice, in a poor light, can look very like a man." if c is zelinda
