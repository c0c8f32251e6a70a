// The frame of the day: four turns to the hour, from nine until five.

connector hour: 9..17 = 9

on start
  "Stoke Pardon holds its market from the Duchy, at a yearly rent of one plaited loaf, one horseshoe
    and four lines of verse. They must be on the Market Cross when the church strikes five today, or
    the market is forfeit. Mr Scrope has come from the Duchy with a receipt book, and hopes not to
    need it."
  "Mrs Tuckett does the loaf, Hester Crake the shoe and Miss Lorimer the verse. Nobody has ever had
    to tell them."
  "You are the new beadle. You have a hat, a handbell and a key, and the last beadle's advice, which
    was to keep out of it. It is nine o'clock, and you are in the square."

plot day
  while hour < 17
    wait 4
    hour += 1
    if hour in [12, 14, 16]
      "{chime} {progress}"
    elif hour < 17
      "{chime}"
  do reckoning

grammar chime in order
  "The church strikes ten."
  "Eleven o'clock. The bus comes in, and turns round while it can."
  "Noon."
  "The church strikes one, and seems to have expected more."
  "Two o'clock. The sun has got round to the pump."
  "Three o'clock. Prices begin to soften."
  "Four o'clock, and an hour to go."

grammar progress best
  "The Cross still wants {list(t: due where t.at is not cross)}."
  "There is nothing on the Cross but a pigeon." if missing is 3
  "The rent is all on the Cross, and has only to stay there." if missing is 0
