// Nobody in Cavorna announces a plan, but it shows. A sleuth who believes that somebody intends
// to slip out can follow them that night.

line c: suspect intends slip_out(p: place)
  prompt "Who is up to something"
  "{c} is up to something tonight."

line bruna intends slip_out(schoolroom)
  priority 2
  "Bruna has been buying chalk, and a smith marks iron with soapstone." if speaker is not bruna
  "You have been buying chalk, Bruna." priority 1 if listener is bruna
  "{bruna_hint}" if speaker is bruna

grammar bruna_hint cycle
  "Finishing early tonight. The one like a hayfork. Is that Y?"
  "Need a candle for later. Short one. It's only a page."
  "Can't stop tonight. Those benches don't fit anybody."

line fermo intends slip_out(wall)
  priority 2
  "Don Fermo has been asking for goose grease. For blisters, on a priest." if speaker is not fermo
  "You have been asking for goose grease, Don Fermo." priority 1 if listener is fermo
  "{fermo_hint}" if speaker is fermo

grammar fermo_hint cycle
  "You would not happen to know whether it will freeze hard tonight? It makes stones so very
    attached to one another."
  "I must save my back for this evening. For the kneeling, I mean, naturally."
  "I think I may take a little air later on, and perhaps, for balance, a crowbar."

line prandi intends slip_out(wash_house)
  priority 2
  "The Mayor never takes off his gloves, and he smells of lye." if speaker is not prandi
  "You smell of lye, Mayor." priority 1 if listener is prandi
  "{prandi_hint}" if speaker is prandi

grammar prandi_hint cycle
  "An inspection of the waterworks is planned for tonight. Is it thought to be drying weather?"
  "Municipal business is expected after dark. Wine stains, it is understood, answer to salt."
  "The Mayor will be unavailable from nine. Until the second rinse. Reading. The second reading."

line zelinda intends slip_out(ice_house)
  priority 2
  "Zelinda takes a hot dish out every night, and she keeps no pig." if speaker is not zelinda
  "You take a hot dish out every night, Zelinda." priority 1 if listener is zelinda
  "{zelinda_hint}" if speaker is zelinda

grammar zelinda_hint cycle
  "And I've dumplings to keep hot till nine, no onion, he can't take onion, the cat, the cat
    can't."
  "I must get this sock turned by tonight, yes it's big, I like them big, I've a long foot."
  "I'll just be stepping out later to look at the ice, well, somebody has to, it might be anything."

line c: suspect intends have_words(w: suspect)
  priority 2
  prompt "Who has a quarrel with whom"
  "{c} means to have it out with {? w is listener : you | {w}}." if c is not speaker
  "You mean to have it out with {w}." priority 1 if c is listener
  "{threat(w)}" if c is speaker
  "There were words at the byre, and I think that there will be more." priority 2 if (
    times(have_words, c) > 0)

grammar threat(w: suspect)
  "{w} be at the byre tonight? Good." <wordy=-1, formal=-1>
  "I had prepared a few words on charity for the byre tonight. I believe I shall prepare some
    others." <wordy=1, formal=1>
  "An item will be added to this evening's agenda." <wordy=-1, formal=1>
  "Well, I'll be bringing {w} a little something at the byre tonight, and it won't be
    cake." <wordy=1, formal=-1>

line s: sleuth did show_warrant(c: suspect)
  priority 4
  prompt "The warrant"
  "{s} has threatened {? c is listener : you | {c}} with the warrant."
  "I have had to show {? c is listener : you | {c}} the warrant." if s is speaker
  "{grievance}" if c is speaker

grammar grievance
  "She put a warrant on my anvil. On my anvil." <wordy=-1, formal=-1>
  "I was shown a warrant today, in my own kitchen, with a space left just the length of my
    name." <wordy=1, formal=1>
  "The Mayor has been menaced. With a warrant. While seated." <wordy=-1, formal=1>
  "A warrant, she gets out, on my table, that she's eaten off, next to the bread!" <wordy=1, formal=-1>
