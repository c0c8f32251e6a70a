// Each person who takes fright makes standing still dearer for the rest, so it spreads from the timid upwards.

fact rattled(local)
fact running(local)
// The most panic that they have dealt with so far. Only more than this rattles them again.
connector faced(local): 0..99

// The steadiest do not so much as look up at a small panic.
rule startle(c: local) every 1: ambiance(c, panic) > max(c.faced, c.nerve - 5) > rattled(c) & c wants cope
rule calm_down(c: local): c.faced >= 1 & ambiance(c, panic) <= 0 > c.faced = 0

goal cope
  until !rattled(self)

stand_firm: rattled(self) & !running(self) > !rattled(self)
  by local
  cost max(0.5, 1.5 + ambiance(panic) - self.nerve)
  self.faced = ambiance(panic)
  if since(keep_calm, self) > 8 & ambiance(panic) >= 2
    do keep_calm

shriek: rattled(self) & !running(self) > running(self) & emit panic 2 for 3
  by local
  cooldown 12 per lead
  "{fright(self)}"

flee(p: place): running(self) & exit(self.at, p) > self.at = p & !running(self) & !rattled(self)
  by local
  cost 1 + ambiance(p, panic) + ambiance(p, quiet)
  self.faced = 99
  "{self} {arriving(p)}"
  self "{rumour}"
  emit panic 1 for 2

scene keep_calm
  cast stoic: local
  "{composure(stoic)}"

grammar fright(c: local) best
  "{c} {taking_fright}"
  "Mrs Pounce screams, and throws up her hands. There were eggs in them." if c is pounce
  "Mr Sayle could have faced a ram, but not the screaming. He lets go of the
    scales." if c is sayle & since(shriek, pounce) <= 3
  "Sprat yells as well, on principle, and then finds that he means it." if c is sprat
  "Mr Finch, the curate, cries out that there is no cause for alarm, and gathers up his skirts." if c is curate
  "Major Thring, having considered the matter from every side, panics." if c is major
  "Mr Inchbald makes the loudest noise of his life. It is 'Oh'." if c is inchbald

grammar taking_fright cycle
  "sees other people running, and does not wait to be told why."
  "asks what the matter is, gets no answer, and assumes the worst."
  "had meant to keep calm, and is surprised to hear who is shouting."

grammar arriving(p: place) cycle
  "arrives {in_place(p)} at a run."
  "reaches {p} with one arm out of a coat."
  "gets as far as {p}, and holds on to something."
  "is {in_place(p)} before knowing it."

grammar rumour in order
  "The ram's out!" if !penned(ram)
  "There's a bull loose in Sheep Street!" if times(step_out) >= 1
  "Two bulls! And a man gored!" if times(step_out) >= 1
  "It's the bell! It must be a fire!" if since(ring_bell) <= 3
  "It's a lion, from a circus!"
  "I don't know what it is, but it's had the Major!" if speaker is not major
  "{~Run!|Women and cheeses first!|Save the buns!|Somebody ought to do something!}"

grammar composure(c: local) best
  "{c} {keeping_calm}"
  "Granny Oake moves the cheese six inches to the left." if c is oake
  "Hester Crake looks round to see if it is anything that needs hitting." if c is hester
  "Major Thring, having thought it over, decides to hold the position." if c is major

grammar keeping_calm cycle
  "stands quite still, and hopes to be taken for a post."
  "remarks that it is only a sheep, a little higher than usual." if !penned(ram)
  "declines to run, having the wrong shoes on."
