// A call on a suspect, and the notebook that comes of it.

// Where each has sworn that the overlooked neighbour was. Both sleuths write in the one book.
connector swore(suspect): place
fact has_said_home(suspect)
fact spoke_of_orso(suspect)
fact read_to(suspect)
fact has_weighed(suspect, suspect)

define accuses(w: suspect, c: suspect): w.overlooks is c & w.swore is stair
define vouches(w: suspect): w.swore is not none & w.swore is not stair
define unanswered(c: suspect): !read_to(c) & any(w: suspect where accuses(w, c))
define worth_asking(c: suspect, s: sleuth): (
  c.swore is none & (confides(c, s) | !has_said_home(c)))

// The weights only steer `plotwright run`, so that a story left to chance follows its leads.
scene call
  cast visitor: sleuth
  cast host: suspect
  when !dark
  prompt "Call on {host}"
  weight 1 + 6 * count(c: suspect where c is host & worth_asking(c, visitor)) + 40 * count(
    c: suspect where c is host & (unanswered(c) | c.swore is none & confides(c, visitor)))
  visitor.at = host.home
  "{doorstep(visitor, host)}"
  do welcome(host, visitor)
  let rounds = 0
  repeat
    rounds += 1
    * "Read out what {w} has sworn" weight 200 for w: suspect if accuses(w, host) & !read_to(host)
      do reading_out(host, visitor, w)
    * "Ask about the night Orso fell" weight 100 if worth_asking(host, visitor)
      do deposition(host, visitor)
    * "Ask what Orso was like" weight 6 if !spoke_of_orso(host)
      do obituary(host, visitor)
    * "Use the warrant (there is only one)" weight 1 if (
        visitor is ilde & times(show_warrant) is 0 & has_said_home(host) & host.swore is none &
        !confides(host, visitor) & !dislikes(host, visitor))
      visitor does show_warrant(host)
    * "Talk of other things" weight 0
      visitor talks with host
      do tales_told(host, visitor)
    * "Look at the notebook" weight 0 if any(w: suspect where w.swore is not none)
      run notebook()
    * "Leave" weight 4
      break
  pick enemy: suspect where curious(host, enemy, visitor)
  if enemy is not none
    do fishing(host, visitor, enemy)
  if !dislikes(host, visitor) & day < 3 & unsuspected(host, visitor)
    "{leaving(visitor)}"
    host tells visitor host intends slip_out(host.haunt)
  elif rounds is 1 & enemy is none
    "{wasted(visitor)}"
  visitor.at = square

scene welcome
  cast host: suspect
  cast visitor: sleuth
  host "{salutation}"

scene deposition
  cast witness: suspect
  cast asker: sleuth
  let neighbour = witness.overlooks
  asker asks witness was(witness) is ?
  asker asks witness was(neighbour) is ?
  has_said_home(witness)
  if confides(witness, asker)
    pick p: place where asker believes witness believes was(neighbour) is p
    witness.swore = p
    "{signing(witness)}"

scene obituary
  cast host: suspect
  cast visitor: sleuth
  spoke_of_orso(host)
  if visitor is nino
    nino "{~What did you think of him? You can say.|He never talked to me. What was he like?}"
  else
    visitor "{~What sort of man was Orso?|Tell me about Orso.|Will Orso be missed?}"
  host "{epitaph}"
  if !followed(host)
    visitor asks host trouble(host) is ?

// What was told in a talk sinks in. An enemy's secret is a present; anybody else's is a warning.
scene tales_told
  cast host: suspect
  cast visitor: sleuth
  for w: suspect where accuses(w, host) & host believes w believes was(host) is stair
    if !read_to(host)
      do stung(host, visitor, w)
  for c: suspect where source(host, trouble(c) is c.trouble) is visitor & !has_weighed(host, c)
    has_weighed(host, c)
    if dislikes(host, c)
      host feels <pleasure=0.6> for 4 about visitor
      "{host} asked to hear the part about {c} again, and moved {visitor}'s chair nearer the fire."
    else
      host feels <pleasure=-0.5> for 4 about visitor
      "It had been a mistake to tell that about {c}. {host} was plainly wondering what would be
        told at the next house."

scene reading_out
  cast host: suspect
  cast visitor: sleuth
  cast accuser: suspect
  visitor tells host accuser believes was(host) is stair
  do stung(host, visitor, accuser)

// Being named loosens any tongue, and is not forgiven.
scene stung
  cast host: suspect
  cast visitor: sleuth
  cast accuser: suspect
  read_to(host) & cornered(host)
  host feels <pleasure=-0.9, arousal=0.9, dominance=0.5> for 4 about accuser
  attitude(host, visitor) = max(attitude(host, visitor), 0)
  host "{outrage}"
  if day < 3
    host tells visitor host intends have_words(accuser)

line w: suspect believes was(c: suspect) is stair
  priority 3
  prompt "Who puts whom on the stair"
  "{w} puts {c} on the mirror stair."
  "You put {c} on the mirror stair." if w is listener
  "{w} has sworn that your lantern was on the mirror stair." if c is listener
  "So {w} puts me on the stair." if c is speaker

// It gets an answer at once. The price is paid at the byre, when the others hear of it.
action show_warrant(c: suspect): > cornered(c)
  by ilde
  "Ilde unfolded the warrant, with the Prefect's seal and the blank for a name, and uncapped her
    pen, and waited. It is a small sound, a pen being uncapped."
  do deposition(c, self)
  c feels <pleasure=-0.7, arousal=0.9, dominance=-0.6> for 6 about self

grammar doorstep(s: sleuth, c: suspect)
  "{at_forge(s)}" if c is bruna
  "{at_presbytery(s)}" if c is fermo
  "{at_villa(s)}" if c is prandi
  "{at_inn(s)}" if c is zelinda

grammar at_forge(s: sleuth) in order
  "{s} went down to the forge. Bruna was making the handles for Orso's coffin, and making them
    well. Over the bench, on a nail, hung six years of letters from Argentina."
  "At the forge {s} found Bruna bending rod into shapes that were no use for anything: a hook, a
    hoop, a hook with a bar across. She kicked them under the trough."
  "{s} tried the forge. {~The fire was low, and Bruna was sitting on the anvil|Bruna had a
    mule's foot in her lap|Somebody had been writing in the soot, and had rubbed it out}."

grammar at_presbytery(s: sleuth) in order
  "{s} knocked at the presbytery, where the holy water has been solid since Advent. Don Fermo
    opened the door with his wrists. Both thumbnails were black."
  "{s} found Don Fermo in the sacristy with the old plan of the churchyard. He put a candlestick
    down on one corner of it, and then his hat."
  "{s} crossed to the presbytery. {~The funeral sermon lay on the table. It said 'Orso was'|Don Fermo
    was thawing the ink in his armpit|There was mortar on the hem of the cassock}."

grammar at_villa(s: sleuth) in order
  "{s} climbed to the Villa Prandi. The Mayor answered the bell himself, in gloves, the maid being
    out. She has been out for nine years. There were pale oblongs on all the walls."
  "At the villa {s} was kept waiting while the Mayor carried the chair from the dining room to
    the study, by the back passage."
  "{s} rang at the villa. {~The table was laid with four forks, for a boiled turnip|The bell
    pull came away|Something was hastily sat on, with a needle in it}."

grammar at_inn(s: sleuth) in order
  "{s} went into the Three Chamois. Over the bar hung Zelinda's Beppe in his uniform, with a black
    ribbon on the frame. Under him stood Zelinda, cutting a great deal of bread for one."
  "At the Three Chamois {s} came on Zelinda stropping a razor. She said that it was for the
    cheese."
  "{s} followed the smell of {~barley soup|frying polenta|scorched flannel} to the Three
    Chamois."

grammar epitaph
  "Kept his gears oiled. That's all the good I know." <wordy=-1, formal=-1>
  "He sat all day above us with a telescope, seeing everything and forgiving nothing. I used to
    worry that the children would get the wrong idea of God." <wordy=1, formal=1>
  "A public servant. Punctual. The flag would be lowered, were it not away being
    cleaned." <wordy=-1, formal=1>
  "Brown, he was, brown as a loaf, in January, and us like things under a plank, and when old
    Marta was dying and wanted it on her bed he charged her the Sunday rate." <wordy=1, formal=-1>

grammar outrage
  "Liar." <wordy=-1, formal=-1>
  "I see. I have buried both that person's parents, and I took pains." <wordy=1, formal=1>
  "It is denied. It is denied! I deny it." <wordy=-1, formal=1>
  "Me! On those steps, with these knees, and after all the credit I've given!" <wordy=1, formal=-1>

grammar signing(c: suspect)
  "It went into the notebook. Bruna took the pen in her fist and made, slowly, a B." if c is bruna
  "Don Fermo read it over in the notebook, moved a comma, and signed." if c is fermo
  "The Mayor signed the notebook with all five of his names." if c is prandi
  "Zelinda signed the notebook, and left a thumb of flour beside it." if c is zelinda

grammar wasted(s: sleuth) cycle
  "{s} stayed until {their(s)} feet could be felt again, and asked nothing."
  "They listened to the snow sliding off the roof. It was not, in the legal sense, progress."
  "{s} had had a question on the way there, but it had not survived the cold."

grammar leaving(s: sleuth)
  "{s} had a hand on the latch."
  "{s} got up to go."
  "That seemed to be all, and {s} was halfway into the street."
