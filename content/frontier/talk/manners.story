// The engine's own phrases, as each type says them.

replace grammar greeting
  "Good day." if speaker is stranger
  "{~The window is open.|Is it a Company matter?}" if speaker is clerk
  "{~Advance.|State your business.}" if speaker is soldier
  "{~Talk while I work.|Mind your feet.}" if speaker is platelayer
  "{~Are your animals well? No. You have none.|Sit. Not there.}" if speaker is herder
  "{~Heard you coming.|Well.}" if speaker is trapper
  "{~Peace be with you. Wipe your boots.|We have until the bell.}" if speaker is nun
  "{~Are you going to die?|I'm allowed to talk to you now.}" if speaker is child

replace grammar farewell
  "I'll get on."

replace grammar refusal best
  "I'll keep that to myself."
  "That is not for release." if speaker is clerk
  "Not to civilians." if speaker is soldier
  "Ask them you've been running about for." if speaker is platelayer
  "The wind is very strong today. I cannot hear you." if speaker is herder
  "No." if speaker is trapper
  "I am keeping a silence." if speaker is nun
  "I'm not to tell you things." if speaker is child

replace grammar ignorance best
  "I don't know."
  "Nothing has come across my desk." if speaker is clerk
  "No information." if speaker is soldier
  "Couldn't say. I look down, mostly." if speaker is platelayer
  "It has not come near the sheep." if speaker is herder
  "Not been that way." if speaker is trapper
  "It has not been given to me to know." if speaker is nun
  "I do know, but I've forgotten." if speaker is child

replace grammar ask_news
  "What have you heard?"

replace grammar no_news best
  "Nothing new."
  "There is nothing further." if speaker is clerk
  "Nothing to report." if speaker is soldier
  "Same as yesterday, only colder." if speaker is platelayer
  "Grass. Then less grass." if speaker is herder
  "Wind's gone north." if speaker is trapper
  "We are spared news." if speaker is nun
  "I've got a loose tooth." if speaker is child

replace grammar hedge(said: text, sure: number) best
  "{said}"
  "{said} {~I would not swear to it.|It may be old news.}" if sure < 0.5

replace grammar hearsay(said: text, teller: character) best
  "{said} {~That is from {teller}.|{teller} says so.}"
  "{said} It was the stranger who said so." if teller is you

replace grammar accept_mission
  "Say that you will"
replace grammar decline_mission
  "Say no"
