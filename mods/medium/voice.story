// Madame Oriel's way of putting things. Where she has no words of her own she takes the plain ones.

extend line spent(speaker, h: course) is p: room
  "After the {h} {~my body was in|I was guided to|I manifested in} {p}." <psychic=1>
extend line spent(g: guest, h: course) is p: room
  "I am getting {g}. I am getting {p}. It is after the {h}." <psychic=1>
extend line alibi(speaker) is g: guest
  "After the bird I had {g} with me, in the flesh." <psychic=1>
extend line alibi(speaker) is nobody
  "After the bird the room was crowded, but not with anyone who could sign a statement." <psychic=1>
extend line grudge(g: guest) is m: motive
  "Something is coming through. {tale(g, m)} Now it fades." <psychic=1>
extend line suspect(speaker) is g: guest
  "There is a brown aura round {g}. It may be the soup." <psychic=1>
extend line !(speaker did strike)
  "I do not send people over, dear. I only take messages." <psychic=1>

extend grammar greeting
  "I knew that you would come." <psychic=1>
  "Sit, dear. Not there, there is somebody there." <psychic=1>
extend grammar no_news
  "They have rung off." <psychic=1>
extend grammar indignation
  "{other} is a very young soul, and gets things wrong." <psychic=1>
extend grammar admission
  "It is true. But what would be the use, in my profession? I should never hear the last of
    it." <psychic=1>
extend grammar impatience
  "I should not keep it hot." <psychic=1>
extend grammar toast_words
  "Dr Ambler, who says thank you." <psychic=1>
extend grammar on_the_water
  "It has been through a great many people." <psychic=1>
extend grammar objection
  "They would not like it." <psychic=1>
extend grammar verdict_on_food
  "It passed over some time ago." <psychic=1>
extend grammar on_mortality
  "They need not apologise. They are all here." <psychic=1>
extend grammar slight
  "There is a dreadful old woman standing behind you, {listener}. She says you take after
    her." <psychic=1>
extend grammar civility
  "You were a queen of Egypt once, {listener}. Most of my friends were." <psychic=1>
