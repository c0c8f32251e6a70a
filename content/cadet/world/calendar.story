// A turn is a month, from October 1948, except on the night of the surge.

scale months: January 1, February 2, March 3, April 4, May 5, June 6, July 7, August 8,
  September 9, October 10, November 11, December 12

connector month: 1..12 as months = 9
connector year: number = 1948
fact surge_night

define spring: month in March..May
define summer: month in June..August
define autumn: month in September..November
define winter: !spring & !summer & !autumn
define surge_due: year >= 1953

// Plots run by order of name, so the date is printed before `career` plays its scene.
plot almanac
  repeat
    if surge_night
      "— {hour_of_the_night} —" #dateline
    else
      if month is December
        year += 1
      month = month % 12 + 1
      "— {band(month)} {year} —" #dateline
    wait

grammar hour_of_the_night in order
  "Nine o'clock"
  "Midnight"
  "Three in the morning"
  "Daylight"
