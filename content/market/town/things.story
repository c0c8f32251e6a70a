// Things that can be carried. The locals touch only what is theirs; the beadle is not so limited.

kind portable is thing
connector keeper(portable): character

action pick_up(t: portable): t.keeper is self & t.at is self.at > t.at = self
  by local
  if t is bucket
    "{self} picks up {t} {in_place(self.at)}, and tries the rattle."
  else
    "{self} finds {t} lying about {in_place(self.at)}, and would like to know who put it there."
