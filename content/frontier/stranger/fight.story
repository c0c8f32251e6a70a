// Killing a threat. A cartridge is certain; the bar is a gamble, and a better one against what she has studied.

connector cartridges: 0..9 = 1
connector wounds: 0..3

define odds(t: threat): 0.8 - 0.2 * t.ferocity + 0.3 * count(s: threat where s is t & studied(s))

scene face
  cast hunter: stranger
  cast t: threat where t.at is hunter.at
  prompt "Go after {t}"
  priority 3
  weight 0.2 + 1000 * count(c: settler where c.errand is t & pursues(you, kill(t)))
  * "Spend a cartridge (you have {cartridges})" weight t.ferocity if cartridges > 0 else "You have no cartridges"
    cartridges -= 1
    "{shot(t)}"
    do finish(t)
  * "Use the iron bar ({round(odds(t) * 10)} chances in 10;
      {3 - wounds} more {plural(3 - wounds, "wound", "wounds")} will kill you)"
    if chance(odds(t))
      "{struck(t)}"
      do finish(t)
    else
      wounds += 1 & studied(t)
      "{mauled(t)}"
      if wounds is 3
        do cairn
  * "Only watch, and learn {their(t)} ways" weight 0.5 if !studied(t)
    studied(t)
    "{watching(t)}"
  * "Think better of it, and lose the day" weight 0
    "You got near enough to hear {t} breathing, and then you went a long way round."

action finish(t: threat): t.at is self.at
  by stranger
  pick p: wild where p is t.at
  p.threat_due = turn + random(5..8) & emptied(p)
  do turn_back(t)
  remove t

grammar shot(t: threat) cycle
  "You waited until {t} turned side on. We heard it in all four camps, and each of us thought: one." if t is beast
  "You called out first, which we would not have. {t} reached for something. It was a spoon, but he had a pistol
    too." if t is rogue
  "You fired once. {t} went on a few steps with what it had been doing." if t is beast
  "You shot {t} as he came down for water, and spent longer on the stones than he would have for you." if t is rogue

grammar struck(t: threat) cycle
  "You met {t} in a narrow place with four feet of Company iron. You never told it, so we have had to make it
    up." if t is beast
  "You came on {t} with his boots off. It was quick, and you were sick, and you brought back nothing of
    his." if t is rogue
  "It took until dark, and {t} had most of your coat. You sat by it afterwards, for the warmth." if t is beast
  "{t} had a knife and you had the reach. He asked what day it was, at the end, and you told him." if t is rogue

grammar mauled(t: threat) cycle
  "{t} was not where you had thought. You got up a rock with your sleeve full of blood." if t is beast
  "{t} had been expecting somebody for weeks. You came away with two ribs broken." if t is rogue
  "You swung, and {t} took you by the thigh and then, for its own reasons, let go." if t is beast
  "A stone turned under you, and {t} laid your scalp open and ran." if t is rogue
