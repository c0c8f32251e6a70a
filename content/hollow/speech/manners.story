// Small talk, most of it the engine's, in each of the village's voices. The two sleuths have no
// `voice`, and so take whatever has no vector.

// What each says at the door.
grammar salutation
  "Well?" <wordy=-1, formal=-1>
  "Shut the door. Heat costs." <wordy=-1, formal=-1>
  "Sit there. It's the warm side." <wordy=-1, formal=-1, warm=1>
  "You. Good. There's chestnuts." <wordy=-1, formal=-1, warm=1>
  "I'm working." <wordy=-1, formal=-1, warm=-1>
  "Stand there and you'll get sparks. Stand there." <wordy=-1, formal=-1, warm=-1>
  "What now? What?" <wordy=-1, formal=-1, arousal=1>
  "Come in, if you will, though I fear it is, if anything, somewhat colder in than out." <wordy=1, formal=1>
  "You find me at leisure, or at any rate doing nothing, which I hope is the same." <wordy=1, formal=1>
  "My dear child. I had been hoping, in so far as I go in for that, that it would be you." <wordy=1, formal=1, warm=1>
  "Now, I have a little of the altar wine that has not, strictly, been spoken for." <wordy=1, formal=1, warm=1>
  "We are told to forgive seventy times seven. I mention it only because I have begun counting." <wordy=1, formal=1, warm=-1>
  "I am obliged to open this door to everyone. I have seldom felt it so much as an obligation." <wordy=1, formal=1, warm=-1>
  "Oh! Forgive me, I thought, that is, one hears a step and one thinks, no. Come in." <wordy=1, formal=1, arousal=1>
  "The Commune is at your disposal. Briefly." <wordy=-1, formal=1>
  "Callers are received. Boots are wiped." <wordy=-1, formal=1>
  "The good chair will be brought. It is this one." <wordy=-1, formal=1, warm=1>
  "Pleasure is expressed. A biscuit is being looked for." <wordy=-1, formal=1, warm=1>
  "The office is closed." <wordy=-1, formal=1, warm=-1>
  "No appointment is recalled." <wordy=-1, formal=1, warm=-1>
  "No alarm is felt. None. Who is with you?" <wordy=-1, formal=1, arousal=1>
  "Look at the colour of you, in, in, mind the step, mind the cat, that's not the cat." <wordy=1, formal=-1>
  "You'll have eaten, I suppose, people always say they have and then they look at the pot." <wordy=1, formal=-1>
  "There's my treasure, I said to the soup, that's who that'll be, and I put another egg in." <wordy=1, formal=-1, warm=1>
  "Give me those shoes, they're paper, I'm putting them in the oven and I won't hear a word." <wordy=1, formal=-1, warm=1> if listener is ilde
  "You've grown again, who said you could, sit there and get outside of that." <wordy=1, formal=-1, warm=1> if listener is nino
  "I've just done that floor, and I didn't do it for you." <wordy=1, formal=-1, warm=-1>
  "Oh, it's you, well, the fire's for customers and the soup's for Christians." <wordy=1, formal=-1, warm=-1>
  "Mother of God, don't creep, that's two plates today, I'll be serving off the floor." <wordy=1, formal=-1, arousal=1>

// A talk always comes in the middle of a call.
replace grammar greeting
  "Talk, then." <wordy=-1, formal=-1>
  "By all means. I am thought to listen well; it is largely the ears." <wordy=1, formal=1>
  "Other business may be raised." <wordy=-1, formal=1>
  "Go on, I can peel and listen." <wordy=1, formal=-1>

replace grammar refusal
  "Ask them." <wordy=-1, formal=-1>
  "Not mine to tell." <wordy=-1, formal=-1>
  "Door's behind you." <wordy=-1, formal=-1, warm=-1>
  "I am told so many things through a grille that I have had to give up knowing any of them." <wordy=1, formal=1>
  "There is a kind of answer that is only a way of handing someone over, and I think I will not." <wordy=1, formal=1>
  "I shall pray for you, and I am afraid that is the whole of what I shall do." <wordy=1, formal=1, warm=-1>
  "No record is kept of ratepayers after dark." <wordy=-1, formal=1>
  "That falls outside the Commune's competence." <wordy=-1, formal=1>
  "Application may be made in writing. In May." <wordy=-1, formal=1, warm=-1>
  "Now I never talk about people, ask anyone, ask that sister of the sexton's, with her leg." <wordy=1, formal=-1>
  "You'll be gone on Friday, my lamb, and I've to buy eggs here till I die." <wordy=1, formal=-1> if listener is ilde
  "You're twelve, my lamb, sworn or not, and there's things I'll tell you when you shave." <wordy=1, formal=-1> if listener is nino
  "I wouldn't tell you if your own coat was alight, and I'd enjoy the warm." <wordy=1, formal=-1, warm=-1>
  "That stays in the notebook."

replace grammar ignorance
  "Didn't see." <wordy=-1, formal=-1>
  "I do not know, and it is a rest to be able to say so truthfully." <wordy=1, formal=1>
  "The information is not held." <wordy=-1, formal=1>
  "Now that I don't know, and it's going to keep me awake that I don't." <wordy=1, formal=-1>
  "I don't know."

replace grammar ask_news
  "What are people saying?"

replace grammar no_news
  "It's cold." <wordy=-1, formal=-1>
  "Nothing, I think, that has not been said every winter since the Flood." <wordy=1, formal=1>
  "There is nothing to report." <wordy=-1, formal=1>
  "You've had it all, I'm scraped, come back when somebody's done something." <wordy=1, formal=-1>
  "Nothing new."

replace grammar farewell
  "That will do for now."

replace grammar hearsay(said: text, teller: character)
  "{said} {teller} says." <wordy=-1, formal=-1>
  "{said} I have it only from {teller}, I should add." <wordy=1, formal=1>
  "{said} Source: {teller}." <wordy=-1, formal=1>
  "{said} That's from {teller}, so you never heard it here." <wordy=1, formal=-1>
  "{said}"

replace grammar hedge(said: text, sure: number) best
  "{said}"
  "{said} {doubt}" if sure < 0.6

grammar doubt
  "Maybe." <wordy=-1, formal=-1>
  "But I have been sure of things before." <wordy=1, formal=1>
  "Unconfirmed." <wordy=-1, formal=1>
  "Or something like it, I had a pan on." <wordy=1, formal=-1>
  "I would not swear to it."
