// The curate has something to ask. He is told only what makes it hard, and works out the rest.

fact has_spoken
fact engaged

plot resolve
  wait random(8..22)
  curate wants speak_his_mind 0.7
  do make_up_mind(curate)

scene make_up_mind
  cast suitor: local
  "{in_place(suitor.at)}, Mr Finch, the curate, decides that it must be today. He has decided this
    before, but never in clean cuffs."

goal speak_his_mind
  until has_spoken

propose: self.at is parlour & roe.at is parlour > has_spoken
  by curate
  cost 5 + 4 * ambiance(stern) - 2 * ambiance(tender)
  do proposal(self, roe)

scene proposal
  cast suitor: local
  cast widow: local
  do ask

  interaction ask
    "At the Dun Cow, the curate orders a ginger beer and addresses it."
    suitor "Mrs Roe, I have ninety pounds a year and a bicycle. I have been wondering whether you
      would care to have the use of them."
  interaction overlooked after ask: ambiance(widow, stern) >= 1
    "Mrs Roe looks at him kindly, and then over his head at the portrait."
    widow "Not in front of Albert, dear. Try me at Christmas."
  interaction drowned after ask: ambiance(widow, stern) is 0 & ambiance(widow, noise) >= 4
    "Mrs Roe cannot hear for the din, and he has to say it all again at a shout, bicycle included."
    signal heard
  interaction hushed after ask: ambiance(widow, stern) is 0 & ambiance(widow, noise) < 4
    "Mrs Roe finishes drying a glass that was dry already."
    signal heard
  interaction accepted after heard: > engaged
    widow "Four years you've been coming in here for one ginger beer. Yes. Mind the lamp."
