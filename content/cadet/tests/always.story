// Checked after every turn of every story, in `run` and `explore` as well as in tests.

always "nobody is an apprentice without having sat the examination": (
  edie.grade is not apprentice | times(examination) is 1)

always "nobody is a hand without having been an apprentice": (
  !(edie.grade in hand..officer) | edie.specialty is not none)

always "the surge keeps its date": !surge_night | (year is 1953 & month is January)

always "only a concealed flaw gives way": !breached | flaw is concealed

always "there is no time off during the surge": !(surge_night & off_duty)

always "she only does favours for the friend she has": (
  !any(c: classmate where stood_by(edie, c) & c is not edie.friend))
