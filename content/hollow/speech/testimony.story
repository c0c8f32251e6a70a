// What can be asked and told about the night, and about Orso. The `prompt` of the most general
// line is the subject's label in a player's menu.

// Only the neighbour speaks of having seen a lantern. Anyone else is passing it on.
define in_view(w: character, c: suspect): any(x: suspect where x is w & x.overlooks is c)

line was(c: suspect) is ?
  prompt "Where somebody was when the bell rang"
  "Where was {c} when the bell rang?" if c is not listener
  "Where were you when the bell rang?" if c is listener

line was(c: suspect) is p: place
  prompt "Where somebody was when the bell rang"
  "{c} was {located(p)} when the bell rang."
  "You were {located(p)} when the bell rang." if c is listener
  "{own_whereabouts(p)}" if c is speaker
  "{sighting(c, p)}" if in_view(speaker, c)

line was(c: suspect) is p: house
  "{c} claims to have been at home."
  "You claim to have been at home." if c is listener
  "{at_home}" if c is speaker

line was(c: suspect) is stair
  priority 3
  "{c} was on the mirror stair when the bell rang."
  "You were on the mirror stair when the bell rang." if c is listener
  "{denunciation(c)}" if in_view(speaker, c)

grammar at_home
  "Home. Asleep." <wordy=-1, formal=-1>
  "In bed, that night. Like I always say." <wordy=-1, formal=-1, warm=-1>
  "At nine that night I was at home with my breviary, as I believe I may be said generally to be." <wordy=1, formal=1>
  "I was at home that night, and I find that it grows no more interesting with repetition." <wordy=1, formal=1, warm=-1>
  "The evening in question was spent at home. In the library." <wordy=-1, formal=1>
  "At home, that night. The statement is not amended." <wordy=-1, formal=1, warm=-1>
  "That night? At home with my feet in a bowl, where would a widow be, at the opera?" <wordy=1, formal=-1>
  "Home, I was, that night, home, shall I have it sewn on something?" <wordy=1, formal=-1, warm=-1>

grammar own_whereabouts(p: place)
  "Not home. In {p}. Back bench." <wordy=-1, formal=-1>
  "I have let it be thought that I was at home. I was at {p}, on the wrong side of it." <wordy=1, formal=1>
  "A correction is entered. For 'home', read '{p}'." <wordy=-1, formal=1>
  "All right, I was up at {p} with a covered dish, and it wasn't for the ice." <wordy=1, formal=-1>

grammar sighting(c: suspect, p: place)
  "At {p}. Saw the lantern all through the bell. It wasn't {them(c)}." <wordy=-1, formal=-1>
  "{c} was at {p}. I had {their(c)} lantern before me from the first stroke to the ninth, and was
    glad of the company." <wordy=1, formal=1>
  "{c} was observed at {p}. Throughout. It can be certified." <wordy=-1, formal=1>
  "{c} was at {p}, the poor soul, same as every night, I'd know that lantern in hell, it never
    stirred." <wordy=1, formal=-1>

grammar denunciation(c: suspect)
  "On the mirror stair. {c}'s lantern. Went up slow. Came down fast." <wordy=-1, formal=-1>
  "I looked for {c}'s lantern where it always is, and then, God forgive me, I looked higher. It
    was on the mirror stair." <wordy=1, formal=1>
  "A lantern was seen on the mirror stair. It was {c}'s. This is regretted." <wordy=-1, formal=1>
  "On the mirror stair, there, it's out, I saw {c}'s lantern going up and up and I thought,
    that's never for the view." <wordy=1, formal=-1>

line trouble(c: suspect) is ?
  prompt "What Orso knew about somebody"
  "What did Orso know about {c}?" if c is not listener
  "What did Orso know about you?" if c is listener

line trouble(c: suspect) is m: matter
  prompt "What Orso knew about somebody"
  "Orso knew about {c} and {m}, it seems."

line trouble(c: suspect) is nothing
  priority -1
  "{c} says that Orso knew nothing."
  "You say that Orso knew nothing." if c is listener
  "{clean_hands}" if c is speaker

grammar clean_hands
  "About me, Orso knew my prices." <wordy=-1, formal=-1>
  "Orso can have known nothing of me. There is, I have often felt, so very little." <wordy=1, formal=1>
  "Orso had nothing. The Mayor's life is a public document." <wordy=-1, formal=1>
  "Orso knew I water the wine, but so does the wine, and that's all there is to know." <wordy=1, formal=-1>

line trouble(bruna) is letters
  priority 1
  "Bruna cannot read. Orso read her son's letters to her, and made them up." if speaker is not bruna
  "Orso read you your letters, and made them up." priority 1 if listener is bruna
  "He read me my boy's letters. Six years. Every one said send money. I gave it Orso to post.
    Then I learned what 'money' looks like. It's not in any of them." if speaker is bruna

line trouble(fermo) is grave
  priority 1
  "Don Fermo is moving the churchyard wall, and Orso had measured it." if speaker is not fermo
  "Orso had measured your wall, Don Fermo." priority 1 if listener is fermo
  "He had instruments, you see. He knew that the churchyard is four metres longer than the Bishop
    thinks, and he had bought a stamp." if speaker is fermo

line trouble(prandi) is fund
  priority 1
  "The fund for resilvering the mirror is gone, and Orso had asked to see it." if speaker is not prandi
  "Orso had asked to see the fund, Mayor, and there is no fund." priority 1 if listener is prandi
  "A fund existed, for resilvering the mirror. It was eaten. Over nine years, by me. He asked to
    see it." if speaker is prandi

line trouble(zelinda) is husband
  priority 1
  "Zelinda is not a widow, and Orso was taking half her pension." if speaker is not zelinda
  "You are not a widow, Zelinda, and Orso knew it." priority 1 if listener is zelinda
  "That my Beppe's on the war memorial and in the ice-house both, and half the pension it cost me,
    and then he wanted the other half." if speaker is zelinda
