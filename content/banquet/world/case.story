// The case: what is drawn before the soup, and what there will be to find out.
//
// The murderer is the only guest who has a grudge, has been in the room where the weapon was kept,
// and has no witness for the last walk. Two others have grudges too, and `last_walk` sees to it
// that no innocent is left with all three.

connector murderer, victim: guest
connector instrument: weapon
connector grudge(guest): motive
fact dead(character)
hidden murderer, victim, instrument, grudge, dead

// Where each guest went after each course, and who was there too on the last walk.
connector spent(guest, course): room
connector alibi(guest): entity
topic nobody "nobody"
hidden spent, alibi

// Two guests lie about the last walk: the murderer, and a sneak with something smaller to hide.
connector sneak: guest
fact lying(guest)
connector cover(guest): room
connector cover_witness(guest): entity
hidden sneak, lying, cover, cover_witness

define innocent(g: guest): g is not murderer & g is not victim
define had_means(g: guest): spent(g, soup) is instrument.home | spent(g, fish) is instrument.home

// A guest whom a player drives is drawn for neither part while there is anyone else.
ticket draw_parts
  run note_players()
  pick doomed: guest best random(0.0..1.0) - 2 * count(g: guest where g is doomed & played(g))
  pick guilty: guest where guilty is not doomed best (
    random(0.0..1.0) - 2 * count(g: guest where g is guilty & played(g)))
  victim = doomed & murderer = guilty

on start
  do draw_parts
  murderer wants arm & murderer wants kill(victim)

  do bear_grudge(murderer)
  repeat 2
    pick g: guest where innocent(g) & g.grudge is none
    do bear_grudge(g)

  // Everyone remembers where things were last year. The handiest may since have gone to be mended.
  for w: weapon
    w.at = w.home
    for g: guest
      g believes w.at is w.home
  if chance(0.5)
    pick handiest: weapon best -handiest.awkwardness
    handiest.at = workshop

// Every grudge is known to one innocent, so that it can always be found out.
ticket bear_grudge(g: guest)
  pick m: motive where !any(other: guest where other.grudge is m)
  g.grudge = m & attitude(g, victim) = -0.8
  pick confidant: guest where innocent(confidant) & confidant is not g
  g knows g.grudge
  confidant knows g.grudge
