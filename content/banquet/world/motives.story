// Reasons for murder. Any guest may have any of them against any other.

kind motive is topic

motive debt "the eleven hundred pounds"
motive letters "the letters"
motive legacy "the will"
motive mine "the tin mine"
motive spaniel "the spaniel"
motive memoirs "chapter nine"

// As one guest tells it of another. It must do both before the death and after.
grammar tale(g: guest, m: motive) best
  "There was some trouble between {g} and {victim} over {m}."
  "{g} borrowed eleven hundred pounds from {victim}, and was told last week to find it by
    Monday." if m is debt
  "{g} once wrote some letters. {victim} got hold of them, and took to selling them back a page at
    a time." if m is letters
  "{victim} made a will in favour of {g}, and then an appointment to make another." if m is legacy
  "{victim} put {g} into Bolivian tin, every penny, and got out the day before." if m is mine
  "{victim} ran over a spaniel belonging to {g}, and sent in a bill for the
    mudguard." if m is spaniel
  "{victim} told a publisher to expect some memoirs by Easter. Chapter nine was to be {g}, at
    Harrogate." if m is memoirs

// What the victim says to the murderer, last.
grammar last_words(m: motive) best
  "Oh, it's you. Shut the door."
  "If that is a cheque, put it on the table. If it is a speech, Monday." if m is debt
  "Have you come for page six? It is dearer than the others." if m is letters
  "It's no use being nice to me now. I am seeing the solicitor at ten." if m is legacy
  "Not tin again. They go down as well as up, you know." if m is mine
  "You are not still brooding about that dog." if m is spaniel
  "I was just thinking about you. Is there one r in Harrogate, or two?" if m is memoirs

// The murderer's own account.
grammar apology(m: motive) best
  "It had gone on long enough."
  "It was to be Monday. I asked for Friday. I should like it minuted that I did ask." if m is debt
  "There were forty pages. I had bought five. I used to write such long letters." if m is letters
  "Fourteen years of Sunday luncheons. I had earned that money." if m is legacy
  "There was no tin. I went into it afterwards. There was hardly any Bolivia." if m is mine
  "His name was Bishop. Eleven and six, the mudguard was. I paid it." if m is spaniel
  "Nothing happened at Harrogate. That is what was going to be printed." if m is memoirs
