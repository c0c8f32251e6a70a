// Every pack loads after this one. A pack's own declaration hides one of these names; `replace` changes it for the
// engine too, and `extend` adds to it.

// A character takes turns and can be cast only while this holds.
define active(c: character): true

define likes(a: character, b: entity): attitude(a, b) > 0.2
define dislikes(a: character, b: entity): attitude(a, b) < -0.2

// The words of `mood(c)` and `opinion(a, b)`. They go by the signs of pleasure, arousal and dominance, from - - - to
// + + +, with `neutral` in the middle.
scale mood: bored, scornful, anxious, angry, neutral, cooperative, relaxed, needy, cheerful
scale opinion: indifferent, disdainful, afraid, hostile, neutral, obedient, fond, dependent, loving

// What a player may answer when offered a mission.
grammar accept_mission
  "Accept"
grammar decline_mission
  "Decline"

action go(p: place): exit(self.at, p) > self.at = p
  prompt "Go to {p}"
  priority -1

action wait
  prompt "Wait"
  priority -2

// What a player reads on trying something that its character wrongly believed possible.
grammar thwarted
  "Things are not as you thought, and nothing comes of it."
