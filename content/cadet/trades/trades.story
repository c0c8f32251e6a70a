// What the trades have in common, and how Edie comes by one.
//
// A trade is an entity with a master and a weak point, and scenes that offer `first_day`, `lesson`
// (two or more), `trade_test`, `discovery`, `aftermath`, `crisis` and `farewell` with
// `trade = ITSELF`. Nothing else lists the trades, so a mod can add one.

kind trade is topic
kind mentor is person

connector specialty(character): trade
connector master(trade): mentor
connector weak_point(trade): thing

// Every master is hiding something that the surge will find. This is what Edie did about it.
scale flaw_state: unnoticed, concealed, reported, mended
connector flaw: flaw_state = unnoticed

define handy(c: character): c.skill in good..high

scene posting
  cast hero: protagonist
  "The cadets are sent for one at a time. Mr Setchell has the vacancies under a paperweight."
  setchell "You may state a preference, Miss Murfitt. By an oversight, it will be acted on."
  hero chooses
    * "Ask for {t}, under {t.master}" for t: trade
      hero.specialty = t & hero.wage = 6
      hero "I should like {t}, please."
  "He writes it down, blots it, and looks at her over his glasses."
  setchell "{word_of_warning(hero.specialty)}"

// Each trade adds its own.
grammar word_of_warning(t: trade) best
  "Somebody has to, I suppose."

// What each answer to a master's secret does to her, whichever master it is.
action report_flaw(m: mentor): flaw is unnoticed
  > flaw = reported & self.standing += 5 & self.honesty += 5 & attitude(m, self) = -0.6

action conceal_flaw(m: mentor): flaw is unnoticed
  > flaw = concealed & self.loyalty += 6 & self.honesty -= 5 & attitude(m, self) = 0.6

action mend_flaw(m: mentor): flaw is unnoticed & handy(self)
  > flaw = mended & self.energy -= 30 & self.skill += 6 & attitude(m, self) = 0.9
