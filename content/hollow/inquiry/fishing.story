// The questions go both ways. Whoever has followed somebody is asked about it by that one's enemy,
// and may tell, make something up, or say nothing.

fact has_fished(suspect)
// Who told the first an untrue story about the second, until it is tried out at the byre.
connector fooled_by(suspect, suspect): sleuth

define curious(c: suspect, enemy: suspect, s: sleuth): (
  caught(enemy, s) & dislikes(c, enemy) & !dislikes(c, s) & !has_fished(c) &
  c.overlooks is not enemy & !has_weighed(c, enemy))

scene fishing
  cast host: suspect
  cast visitor: sleuth
  cast enemy: suspect
  has_fished(host)
  "{host} got to the door first, and stood with {their(host)} back to it."
  host "{bait(enemy)}"
  host asks visitor trouble(enemy) is ?
  if host believes trouble(enemy) is enemy.trouble
    do tales_told(host, visitor)
  elif host knows enemy.trouble & !(host believes trouble(enemy) is nothing)
    fooled_by(host, enemy) = visitor
    host feels <pleasure=0.6> for 4 about visitor
    "It was not true, and {host} put it away like a coin. It would not be kept long."
  else
    "{host} waited a little, in case there was more, and then found the latch."

grammar bait(c: suspect)
  "Two lots of tracks behind {c}. One's yours." <wordy=-1, formal=-1>
  "I gather that you have been taking the air with {c}. I ask purely as a shepherd." <wordy=1, formal=1>
  "You were seen behind {c}. A report would be welcomed." <wordy=-1, formal=1>
  "Now you've been out after {c}, don't tell me you haven't, I saw the state of your
    feet." <wordy=1, formal=-1>

scene exploded
  cast dupe: suspect
  cast enemy: suspect where fooled_by(dupe, enemy) is not none
  let liar = fooled_by(dupe, enemy)
  fooled_by(dupe, enemy) = none
  dupe forgets enemy.trouble
  "{dupe} had been saving something about {enemy}, and brought it out in a silence. {enemy} looked
    so honestly puzzled that we all saw it was wrong. Then {dupe} looked at {liar}."
  attitude(dupe, liar) = -0.4
