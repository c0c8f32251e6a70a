// Asking people what they are up to, which is how a player learns what there is to upset.

scene inquire
  cast asker: officer
  when any(c: local where c.at is asker.at)
  prompt "Ask somebody their business"
  priority 1
  * "{c}" for c: local where c.at is asker.at
    "You ask {c} {their(c)} business."
    c "{business(c)}"

grammar business(c: local) best
  "{nothing_much}"
  "Not now!" priority 3 if running(c)
  "Ram's out. He'll come for the bucket, if I can come at the bucket." priority 2 if pursues(c, pen_the_ram)
  "{hungry}" priority 1 if pursues(c, dinner)
  "Flour, barge to bakehouse, by the Passage. I don't look ahead. It only
    discourages." if c is dob & sacks_on_barge >= 1
  "{? times(set_out_buns) is 0 : Buns first, and the | The} rent loaf at two, so long as that Dob keeps
    me in flour." if c is tuckett & loaf.at is none
  "One horseshoe, three heats, no audience." if c is hester & horseshoe.at is none
  "Four lines by five o'clock. I need only quiet. Is that a bell you have?" if c is lorimer & verse.at is none
  "I believe you have something of mine, Beadle, and the Cross is waiting for
    it." priority 2 if any(t: due where t.keeper is c & t.at is beadle)
  "There is something I mean to ask Mrs Roe. I could do it, I think, if her husband would not
    look." if c is curate & !has_spoken
  "I receive three articles at five. I have never been known to overlook one. I was musical once, but
    the surroundings were different." if c is scrope & times(sing, c) is 0
  "Nothing. I wasn't. Are you going to be stood there all dinner time?" if c is sprat & !fed(c)
  "Appreciating the situation. Never move until you have. Then have lunch." if c is major
  "Eggs, and anything you'd like passed on. I'm all nerves today. If I go, they'll all
    go." if c is pounce & !fed(c)
  "Sh." if c is inchbald
  "Keeping an eye on my ram. You can do it from anywhere, with practice." if c is ned
  "Same as ever, dear. Nobody sings with Albert looking, so it's mostly dominoes." if c is roe & !engaged

grammar hungry
  "I was about to see what could be done in the way of luncheon." <formal=0.9>
  "Dinner, if there's any left." <formal=0>
  "Dinner. Shift." <formal=-0.9>

grammar nothing_much
  "I have nothing to declare, Beadle." <formal=0.9, warm=-0.6>
  "None at present, thank you. It is rather pleasant." <formal=0.8, warm=0.6>
  "Oh, ticking over. Doesn't the hat suit you!" <formal=-0.3, warm=0.6>
  "Between engagements, Beadle, and have been since the old Queen." <formal=0.1, warm=1>
  "Can't complain. There isn't the time." <formal=0.3, warm=0.3>
  "{~Mine.|Who wants to know?|It was going nicely until now.}" <formal=-0.7, warm=-0.9>
  "Resting. It's part of the job." <formal=-0.9, warm=0.4>
