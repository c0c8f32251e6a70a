// A seventh guest. Being a `guest` is enough to make her walk, gossip, lie, kill or be killed; the
// rest of the mod is her words, and a room, a weapon and a motive that anyone may draw.

guest oriel "Madame Oriel"
  pronouns she
  voice <psychic=1>
  attitude(self, quarrie) = -0.7 & attitude(self, lovibond) = 0.6

room chapel "the chapel"
weapon candlestick "the altar candlestick"
  home = chapel
motive seance "the messages"

extend grammar setting
  "{~The chapel is undenominational, and used for deckchairs.|In the chapel the hymn board still
    shows the numbers for August.}" if p is chapel
extend grammar tale
  "{g} paid for two years of messages from a dead sister, and then found the drafts in a desk
    belonging to {victim}." if m is seance
extend grammar last_words
  "Your sister says that you are to let bygones be bygones." if m is seance
extend grammar apology
  "She said that she was happy and had a garden. It had been crossed out and put in
    again." if m is seance

extend grammar portrait
  "Madame Oriel, of Bayswater and the Beyond, holds the proxies of several late
    members." if g is oriel
extend grammar errand
  "Madame Oriel unwinds four yards of butter muslin from her person and eats a pork
    pie." if g is oriel
extend grammar confession
  "I was having a pork pie and airing the ectoplasm. It's Elsie Platt, miss, really. You try
    living on vibrations." if speaker is oriel
extend grammar epitaph
  "The club waits a little, but she has nothing to add." if g is oriel

scene rapping
  cast sensitive: guest where sensitive is oriel
  cast sceptic: guest best -attitude(sensitive, sceptic)
  offers table_talk
  weight 3
  once
  "In the middle of the {served} the table raps twice."
  sensitive "It is Dr Ambler. He says that one of us will be joining him, and that we are not
    chewing."
  "{sceptic} looks under the cloth. Madame Oriel has both shoes on, by then."
