// The rent: three things that must be on the Market Cross at five. Until one is made, it is nowhere.

kind due is portable
connector begun_at(due): 9..17
fact laid_before(due)

thing cross "the Cross"
  at = square
due loaf "the plaited loaf"
  keeper = tuckett & begun_at = 14
due horseshoe "the horseshoe"
  keeper = hester & begun_at = random(10..12)
due verse "the verse"
  keeper = lorimer & begun_at = random(10..12)

define missing: count(t: due where t.at is not cross)

// One goal for three trades. If the thing goes astray, its keeper fetches it or makes another.
goal present(t: due)
  when hour >= t.begun_at
  until t.at is cross
  repeats

action lay(t: due): t.at is self & self.at is square > t.at = cross
  by local
  "{laying(t)}"
  if t.laid_before
    self "{not_again}"
  t.laid_before

grammar laying(t: due) best
  "{t.keeper} puts {t} on the Cross." if t.laid_before
  "Mrs Tuckett sets the plaited loaf on the Cross and turns its best side to the Dun
    Cow." if t is loaf & !t.laid_before
  "Hester Crake hangs the horseshoe on the Cross. The Duchy has six hundred of them by now, and no
    horse." if t is horseshoe & !t.laid_before
  "Miss Lorimer leaves the verse on the Cross under a stone, face down." if t is verse & !t.laid_before

grammar not_again
  "I should be obliged if it stayed there." <formal=0.8, warm=0>
  "That's twice. There won't be a third time." <formal=-0.2, warm=-0.6>
  "Next one to shift that gets shod." <formal=-0.6, warm=-0.9>
