// The verse can be written anywhere, but noise makes it dear. Nothing here names the Reading Room.

connector lines_written: 0..4
fact has_rhyme

// She looks one line ahead, which keeps each plan short.
goal compose
  when hour >= verse.begun_at
  until lines_written is 4
  let next = lines_written + 1
  achieve lines_written is next
  on achieved
    self wants present(verse) 0.7

hunt_for_rhyme: !has_rhyme & ambiance(noise) < 4 > has_rhyme
  by lorimer
  cost 1 + ambiance(noise)

write_line: has_rhyme & lines_written < 4 > !has_rhyme & lines_written += 1
  by lorimer
  cost 1 + ambiance(noise)
  if lines_written is 1
    "{in_place(self.at)}, Miss Lorimer takes out her pen. She has written the rent verse for
      nineteen years, and has used up everything that rhymes with Pardon."
  self "{line_of_verse}"

blot: lines_written is 4 & verse.at is none > verse.at = self
  by lorimer
  "Miss Lorimer reads it through, gives it six out of ten, and blots it."

rule put_off: has_rhyme & ambiance(lorimer, noise) >= 4 > !has_rhyme
  do lose_the_rhyme(lorimer)

scene lose_the_rhyme
  cast poet: local
  "Miss Lorimer had a rhyme just then. She watches it go."

connector poem: 1..2 = random(1..2)

grammar line_of_verse in order
  "'Another year, my lord, has run...'" if poem is 1
  "'We send the shoe. We send the bun...' Loaf. No, let it stand." if poem is 1
  "'We trust that you continue well...'" if poem is 1
  "'There is not much besides to tell.'" if poem is 1
  "'The river keeps its usual bed...'" if poem is 2
  "'Some have been born, and some are dead...' Well, they are." if poem is 2
  "'The rest of us, by your consent...'" if poem is 2
  "'Remain, and here enclose the rent.'" if poem is 2
