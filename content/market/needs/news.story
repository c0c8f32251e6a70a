// News can be had by talking, which quiet makes dear, or from the paper.

fact informed(local)

goal news
  until informed(self)

gossip: any(c: local where c.at is self.at & c is not self) > informed(self) & emit noise 1 for 1
  by local
  cost 1 + 2 * ambiance(quiet)
  motives <company=1>
  pick other: local where other.at is self.at & other is not self
  do chat(self, other)

read_the_paper: self.at is reading_room > informed(self)
  by local
  cost 2
  motives <company=-0.6, ease=0.3>
  "In the Reading Room, {self} {reading}"

scene chat
  cast asker: local
  cast teller: local
  "{in_place(asker.at)}, {asker} {~corners|falls in with|gets hold of} {teller}."
  teller "{tidings}"
  asker "{fancy_that}"

grammar tidings
  "They say the Duchy wants the square for a motor garage."
  "That Mr Scrope has been measuring the pump. With a tape." if speaker is not scrope
  "Mr Finch has been seen pricing a double eiderdown." if speaker not in [curate, roe] & listener is not curate
  "Ned Fallow's ram has been through the cabbages." weight 3 if cabbages < 6 & speaker is not ned
  "The Dun Cow is to have a clergyman behind the bar." weight 5 if engaged & speaker not in [curate, roe]
  "The trestle is a bun short, and the dish doesn't know why." weight 3 if times(pinch_bun) >= 1 & speaker is not sprat
  "The new beadle has been giving that bell some exercise." weight 3 if times(ring_bell) >= 1
  "The doctor's new motor has been in the pond again, with the doctor."
  "They have found another Roman under the gasworks. He's to go back."
  "The chapel has a new stove, and attendance has doubled."
  "That barge is only held up by the flour." if speaker is not dob
  "The Major was never further east than Harwich." if speaker is not major & listener is not major
  "Granny Oake has made another will. It's the cat again." if speaker is not oake & listener is not oake
  "Somebody has had a book out of the Reading Room. Right out." if speaker is not inchbald
  "It will rain by Sunday. Or else just after."

grammar fancy_that
  "Never! Who else knows? Which way did they go?" <formal=-0.4, warm=0.5>
  "Well, I always said so. Not aloud." <formal=-0.3, warm=0.7>
  "One must hope that it is for the best." <formal=0.8, warm=0.8>
  "That will affect prices." <formal=0.3, warm=0.3>
  "I knew a case like that in Ludlow, and it ended with a very good tea." <formal=0.1, warm=1>
  "Ha. Saw it coming." <formal=0.4, warm=-0.9>

grammar reading cycle
  "reads the Advertiser, beginning with the deaths, and is not in them."
  "reads the Advertiser, from which somebody has cut the one interesting thing."
  "learns from the Advertiser what happened here last Thursday."
