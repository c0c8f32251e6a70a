// The engine speaks with these. `speaker` and `listener` are bound in them, and a pack can `replace` or `extend` any.

// How much of a speaker's certainty a hearer takes up.
define trust(hearer: character, teller: character): 0.8 + 0.2 * attitude(hearer, teller)

// It is in a player's menu only where some pack has a `line`.
action talk(c: character): c.at is self.at & c is not self & active(c)
  prompt "Talk to {c}"
  self talks with c

grammar greeting best
  "{~Hello|Ah}, {listener}."
  "{~There you are|Good to see you}, {listener}." if likes(speaker, listener)
  "{~Well?|What is it?}" if dislikes(speaker, listener)

grammar farewell
  "Goodbye."

grammar refusal best
  "{~I would rather not say.|That is not for me to say.}"
  "{~Ask somebody else.|I have nothing to say to you.}" if dislikes(speaker, listener)

grammar ignorance
  "I don't know."
  "I have no idea."

grammar ask_news
  "Is there any news?"

grammar no_news
  "Nothing that you don't know."

// A statement that is asked, yes or no.
grammar query(said: text)
  "Is this so? {said}"

// A statement that the speaker is less than certain of.
grammar hedge(said: text, sure: number) best
  "{said}"
  "{said} {~I think so, anyway.|As far as I know.}" if sure >= 0.4 & sure < 0.7
  "{said} {~But I could well be wrong.|Don't hold me to it.}" if sure < 0.4

// A statement that the speaker had from a third person.
grammar hearsay(said: text, teller: character)
  "{said} {~I had it from {teller}.|So {teller} says.}"

// Somebody's belief, where it has no `line` of its own.
grammar supposition(said: text, believer: character)
  "{? believer is speaker: This is what I think | {believer} thinks this}. {said}"

// A past turn, as a player's menu offers it.
grammar turn_name(n: number)
  "Turn {n}"
