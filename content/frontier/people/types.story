// Seven sorts of settler: what each cares about, whom each heeds, and how much each hears.

connector knowledge(settler): 0..100
connector sketch, sends (settler): text

kind settler is character
  // Set, so that nobody's view of the stranger is derived from anybody else's.
  attitude(self, you) = 0
  believes relief is coming sure 0.6

kind clerk is settler
  heeds <self=0.5, family=2, work=2, friendship=1>
kind soldier is settler
  heeds <self=0.35, family=1, work=3, friendship=1>
kind platelayer is settler
  heeds <self=0.4, family=2, work=2, friendship=1>
kind herder is settler
  heeds <self=0.4, family=3, work=1, friendship=1>
kind trapper is settler
  heeds <self=0.55, family=1, work=1, friendship=2>
kind nun is settler
  heeds <self=0.4, family=1, work=2, friendship=1>
kind child is settler
  heeds <self=0.35, family=2, friendship=2>

define concerns(c: settler, t: thing): c is child |
  (c is clerk & (t is rogue | t is mail)) |
  (c is soldier & (t is rogue | t is bear)) |
  (c is platelayer & (t is coal | (t is threat & t.at in [cut, trestle]))) |
  (c is herder & (t is beast | t is salt)) |
  (c is trapper & (t is beast | t is salt)) |
  (c is nun & (t is rosehips | t is coal | t is deserter))

// A settler always knows where a thing is if it is their kind of thing, and either they hear much or it is much talked of.
seen at
define hears_of(c: settler, t: sighting): concerns(c, t) & c.knowledge + t.notoriety > 100
known at(t: sighting) to c: settler if hears_of(c, t)

// Everybody knows where everybody lives.
known at(s: settler) to c: character

define ill_informed(c: character): c is settler & c.knowledge < 50

grammar trade(c: settler)
  "clerk" if c is clerk
  "soldier" if c is soldier
  "platelayer" if c is platelayer
  "herder" if c is herder
  "trapper" if c is trapper
  "nun" if c is nun
  "child" if c is child
