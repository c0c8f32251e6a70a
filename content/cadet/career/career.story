// The career, from the bus to the ending.
//
// It is a plot, so the world runs it and no guidance can skip a step. Edie's own goals get the
// months that it leaves her: see `time_off`, and leisure/goals.story.

scale rank: probationer, apprentice, hand, officer

connector grade(character): rank
fact off_duty

plot career
  do arrival
  do probation(edie)
  do apprenticeship(edie)
  do service(edie)
  do surge(edie)
  do inquiry
  find ending

ticket time_off
  off_duty
  wait
  !off_duty

// Every cadet's first year. Each drill is chosen when it is reached, by what she is worst at then.
ticket probation(cadet: protagonist)
  do swearing_in
  repeat 3
    do time_off
    if cadet.strength < cadet.knowledge
      find drill, needs_work in [back, hands]
    else
      find drill, needs_work in [head, hands]
  do time_off
  do examination
  if cadet.grade is probationer
    do resit
  else
    do time_off
  do posting

// The ticket is the same for every trade; the scenes that answer it are the trade's own.
ticket apprenticeship(cadet: protagonist)
  when cadet.grade is apprentice & cadet.specialty is not none
  find first_day, trade = cadet.specialty
  repeat 2
    do time_off
    find lesson, trade = cadet.specialty
  do time_off
  find trade_test, trade = cadet.specialty
  cadet.grade = hand & cadet.wage = 8
  do time_off

ticket service(cadet: protagonist)
  when cadet.grade is hand
  repeat random(4..6)
    do ordinary_work
  find discovery, trade = cadet.specialty
  do time_off
  repeat 2
    do ordinary_work
  find aftermath, trade = cadet.specialty
  do time_off
  repeat 2
    do ordinary_work
  do promotion_board
  do time_off
  while !surge_due
    do ordinary_work

ticket ordinary_work
  edie.energy -= 4
  find work
  else
    do time_off
  if !surge_due
    do time_off

ticket surge(cadet: protagonist)
  do warning
  find crisis, trade = cadet.specialty
  do the_wash
  find small_hours
  do daylight
