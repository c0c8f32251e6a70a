// The members of the Amblers' Club, and the shorthand writer whom they have hired for the night.
//
// Each guest's voice has one axis of its own. A grammar gives an alternative for each of those, and
// a plain one for any guest that a mod may add.

kind stenographer is character
stenographer clerk "Miss Garland"
  player
  pronouns she
  at = dining_room
  sight = 15 & hearing = 15

kind guest is character
  at = dining_room
  // No room is so large that anything in it goes unnoticed.
  sight = 15 & hearing = 15
  // Set, so that no chain of dislikes can make a witness refuse her.
  attitude(self, clerk) = 0.1
  wants stroll 0.5

  secret grudge(g: guest) if g is self | g is listener | listener is victim
  secret spent(g: guest, h: course) if g is listener
  lies spent(self, bird) is self.cover if lying(self)
  lies self.alibi is self.cover_witness if lying(self)
  // Not a lie, which the murderer alone would volunteer among the gossip.
  secret self did strike

guest tuke "Major Tuke"
  pronouns he
  voice <curt=1>
  attitude(self, voss) = -0.6 & attitude(self, sele) = 0.6

guest sele "Lady Sele"
  pronouns she
  voice <grand=1>
  attitude(self, lovibond) = -0.6

guest pell "Canon Pell"
  pronouns he
  voice <pious=1>
  attitude(self, sele) = 0.7

guest lovibond "Mrs Lovibond"
  pronouns she
  voice <gushing=1>
  attitude(self, voss) = 0.8

guest quarrie "Dr Quarrie"
  pronouns she
  voice <exact=1>
  attitude(self, pell) = -0.4 & attitude(self, tuke) = 0.5

guest voss "Mr Voss"
  pronouns he
  voice <breezy=1>
  attitude(self, quarrie) = 0.6

// The dead take no turns, and nor does Miss Garland until there is something to ask.
replace define active(c: character): !dead(c) & (c is not clerk | now is inquiry)

grammar portrait(g: guest) best
  "{g} has come a long way, and says so."
  "Major Tuke spent the war buying mules, and has kept the manner." if g is tuke
  "Lady Sele owns the moor, and has brought her own salt." if g is sele
  "Canon Pell has been about to be made a bishop since 1919." if g is pell
  "Mrs Lovibond has written thirty-one novels about the same sheikh." if g is lovibond
  "Dr Quarrie, the county analyst, smells each spoonful first." if g is quarrie
  "Mr Voss sells motor cars, some of them twice." if g is voss

// What a guest does with ten minutes and no witness, and would lie to the police about.
grammar errand(g: guest) best
  "{g} tries the drawers."
  "Major Tuke takes a sock from his tail pocket, and with great concentration turns the
    heel." if g is tuke
  "Lady Sele counts the club's fish knives into her bag." if g is sele
  "Canon Pell opens his breviary at tomorrow's runners." if g is pell
  "Mrs Lovibond takes off her hair and has a good scratch." if g is lovibond
  "Dr Quarrie lays out seven playing cards and asks them about a man in Leeds." if g is quarrie
  "Mr Voss kneels down and says his prayers, with the names of all his aunts." if g is voss

grammar confession best
  "I was going through the drawers. I always do. I never take anything."
  "Knitting. There. Learnt it in hospital. Steadies the hand. If that goes in the minutes I shall
    emigrate." if speaker is tuke
  "I was putting the fish knives in my bag. One has a roof, Miss Garland. It is an acre and a
    quarter." if speaker is sele
  "I was considering the three-thirty at Catterick. It is for the organ fund. It was, at any rate,
    from the organ fund." if speaker is pell
  "I had my hair off. All of it, dear, it comes as one. It has been in every photograph since the
    Armistice." if speaker is lovibond
  "I was telling my fortune. It has no predictive value. I have established that over some four
    hundred trials." if speaker is quarrie
  "Saying my prayers, if you must know. Promised my mother. It'd finish me in the
    trade." if speaker is voss

grammar epitaph(g: guest) best
  "Somebody has closed the eyes."
  "The Major is lying to attention." if g is tuke
  "It is the first time that anyone has looked down on her." if g is sele
  "The Canon has the look of a man who had expected to be met." if g is pell
  "She has written this scene eleven times, and always with less on the carpet." if g is lovibond
  "She is the only person in the house who could have told you anything useful about
    it." if g is quarrie
  "Without the smile he turns out to be about fifty." if g is voss
