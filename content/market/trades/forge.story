// The horseshoe takes three heats.

connector heats: 0..3
fact iron_hot

blow_forge: self.at is wharf & !iron_hot > iron_hot
  by hester

strike: self.at is wharf & iron_hot & heats < 3 > !iron_hot & heats += 1
  by hester
  "{striking}"

quench: self.at is wharf & heats is 3 & horseshoe.at is none > horseshoe.at = self
  by hester

grammar striking in order
  "At the forge on the wharf, Hester Crake puts aside {~the doctor's mudguard|a mangle|the chapel
    railings} and starts on the horseshoe. It is the only one she will make this year."
  "Hester Crake bends the iron round the beak of the anvil. Her father did it in two heats, and
    mentions this to her most days, though he is dead."
  "Hester Crake punches seven nail holes that will never see a nail, and gets them right anyway."
