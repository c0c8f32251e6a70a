// The engine's own phrases, in the club's voices.

replace grammar greeting best
  "Yes, Miss Garland?"
  "Garland. Carry on." <curt=1>
  "Fire away." <curt=1>
  "Well? Sit." <curt=1>
  "You are the person with the pencil." <grand=1>
  "I can give you until my tablet works." <grand=1>
  "You may approach." <grand=1>
  "Come, my child. We are all under examination." <pious=1>
  "Ah, the recording angel." <pious=1>
  "Use me, Miss Garland." <pious=1>
  "Is it my turn? I've been rehearsing." <gushing=1>
  "You must be merciless, dear." <gushing=1>
  "Do you want me in profile?" <gushing=1>
  "One question at a time, please." <exact=1>
  "I shall distinguish what I saw from what I think." <exact=1>
  "Proceed." <exact=1>
  "Hullo, it's the Yard." <breezy=1>
  "Pull up a pew, Miss G." <breezy=1>
  "I'll come quietly." <breezy=1>
  "{~Yes|Well}, {listener}?" priority 1 if listener is not clerk
  "{~I have been called a liar once tonight already.|You again. Be quick.|I had not thought that we
    were still speaking.}" if pressed(speaker) & mood(speaker) is angry

replace grammar farewell
  "That will be all for now."

replace grammar ask_news
  "What else should I know?"

replace grammar no_news
  "You have had it all."
  "Nothing. Dry." <curt=1>
  "I have been drained, {listener}, like a field." <grand=1>
  "The rest is under seal, or I have forgotten it." <pious=1>
  "Nothing true, dear." <gushing=1>
  "That exhausts the data." <exact=1>
  "Tank's empty." <breezy=1>

replace grammar hearsay(said: text, teller: character)
  "{said} {~I have that from {teller}.|So {teller} says.|That is according to {teller}.}"

replace grammar hedge(said: text, sure: number) best
  "{said}"
  "{said} It may have grown in the telling." if sure < 0.5
