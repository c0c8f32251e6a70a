// The engines, under Mrs Tegerdine, who cannot afford to have an inspector in.

trade engines "the engines"
  master = tegerdine
  weak_point = cracked_beam

mentor tegerdine "Mrs Tegerdine"
  pronouns she

thing cracked_beam "the crack in the Dowager's beam"

extend grammar word_of_warning
  "Strictly, you will be under Mr Tegerdine. A retiring man. I have not set eyes on him since 1941,
    but his returns are excellent." if t is engines

scene meeting_the_dowager
  cast hero: protagonist
  offers first_day, trade = engines
  hero.skill += 4
  do threshold

  interaction threshold
    "The engine at Tenpenny was built in 1838 and is known as the Dowager. She is three storeys high
      and lifts a hundred tons of water a minute with a noise like somebody turning over in bed."
    tegerdine "Tegerdine's just stepped out. I'll show you round, my duck. Hair in your cap, sleeves
      rolled, and never say anything in here you wouldn't want her to hear."
  interaction climbs after threshold: hero.nerve in fair..high > hero.skill += 5
    "{hero} is sent up to oil the beam while it is moving. The knack is to nod along with it, as
      with any old lady, and put in your word at the top of the stroke."
  interaction hangs_back after threshold: hero.nerve in low..modest
    "{hero} stays by the door with her arms pressed to her sides."
  interaction coaxed after hangs_back: tegerdine.patience in fair..high > hero.nerve += 7
    "Mrs Tegerdine takes her hand and lays it on the cylinder lagging, and leaves it there. It is
      exactly as warm as a cow."
  interaction brasswork after hangs_back: tegerdine.patience in low..modest > hero.patience += 6
    tegerdine "Well, there's a doorknob there wants polishing. Work inwards."

scene firing
  cast hero: protagonist
  offers lesson, trade = engines
  once
  hero.skill += 7 & hero.energy -= 8
  do shovel

  interaction shovel
    "It rains for nine days and the Dowager eats five tons of coal on each of them. Mr Tegerdine is
      lying down."
    tegerdine "Little and often, and put it where it's bright. You're buttering toast, not burying a
      horse."
  interaction thin_fire after shovel: hero.thrift in fair..high
    > hero.skill += 5 & hero.standing += 2
    "{hero}, who was brought up to make a scuttle last, holds the needle at forty pounds all night
      and has a barrowful over. They fry bacon on the shovel."
  interaction black_smoke after shovel: hero.thrift in low..modest
    > hero.strength += 7 & hero.thrift += 4
    "{hero} buries the horse. It is Monday, and the smoke comes down on every sheet between Tenpenny
      and the church. She is known by sight after that."

scene listening
  cast hero: protagonist
  offers lesson, trade = engines
  once
  hero.skill += 7 & hero.knowledge += 3
  do stick

  interaction stick
    "Mrs Tegerdine puts one end of a wooden spoon against a bearing and the other in {hero}'s ear."
    tegerdine "She'll always tell you a week before. Tegerdine used to say. Says. Tegerdine says."
  interaction hears after stick: hero.patience in fair..high > hero.skill += 5
    "For a quarter of an hour it is all one noise. Then it comes apart into seven noises, and one of
      them is limping. It takes a quarter turn on a nut."
  interaction deaf after stick: hero.patience in low..modest > hero.patience += 6
    "{hero} says yes, she hears it, to get the spoon out. She is asked to hum it. They begin again,
      and miss their dinner."

scene cold_start
  cast hero: protagonist
  offers trade_test, trade = engines
  do levers

  interaction levers
    "For her engine ticket {hero} must start the Dowager from cold, alone, before the Clerk. There
      are three handles and she has been shown how to do it by a woman who uses her knee. Mr
      Tegerdine sends his apologies."
  interaction first_time after levers: handy(hero) > hero.standing += 5
    "Twenty tons of iron think it over, and bow. A threepenny bit stood on the bedplate stays
      standing."
    tegerdine "She never does that for company."
  interaction backwards after levers: !handy(hero) > hero.skill += 8
    "The Dowager starts at the third asking, backwards, and for half a minute pumps the river into
      the fen. Mr Setchell observes that the regulations do not specify a direction."

scene the_crack
  cast hero: protagonist
  offers discovery, trade = engines
  "Wiping down the beam, {hero} finds a line of putty under the green paint. It is as long as her
    arm. At the top of each stroke it opens, just enough to take a thumbnail."
  "A crack means the inspector, and the inspector will want the engineman's signature, in person.
    Mrs Tegerdine has come up the ladder with two cups of tea."
  tegerdine "He died at his sister's in 1941. I meant to write. Only it came on to rain, and
    somebody had to light her, and then the wages came."
  hero chooses
    * "Put it in the Book" weight hero.honesty
      hero does report_flaw(tegerdine)
      "It is three lines in the Book. The inspector has the beam plated within the week. The Board,
        which does not employ women as enginemen, finds that it has not been doing so for ten years,
        and asks for the key."
    * "Say nothing" weight hero.loyalty
      hero does conceal_flaw(tegerdine)
      "{hero} drinks her tea. Then she asks where the green paint is kept."
    * "Strap the beam by night" weight 50 if handy(hero) else "She has not the skill"
      hero does mend_flaw(tegerdine)
      "They make the straps out of a railway wagon and shrink them on red hot, at three in the
        morning, thirty feet up. {hero} loses her eyebrows. It goes in the returns as 'Repairs to
        ladder', over his signature."

scene tenpenny_again
  cast hero: protagonist
  offers aftermath, trade = engines
  do night_shift

  interaction night_shift
    "It is a wet month, and {hero} has the nights at Tenpenny."
  interaction sacked after night_shift: flaw is reported
    "Mrs Tegerdine has a room over the fish shop now. About two in the morning there is somebody
      standing in the lane under an umbrella, listening."
  interaction forgiven after sacked: tegerdine.kindness in fair..high
    > attitude(tegerdine, hero) = 0.3 & hero.skill += 5
    tegerdine "Your air pump's knocking. I've had a stone put up for him, you know. It's a relief to
      have him somewhere."
  interaction shut_out after sacked: tegerdine.kindness in low..modest > hero.energy -= 10
    "{hero} goes to the door and calls. The umbrella moves off. In the morning she finds that the
      air pump has been knocking for days."
  interaction worse after night_shift: flaw is concealed > hero.energy -= 10
    "She runs the Dowager two strokes a minute slow and blames the coal. She has put a pencil mark
      at the end of the crack. There are four pencil marks now."
  interaction sound after night_shift: flaw is mended > hero.standing += 2
    "The straps have added an eighth noise, a small contented tick. Mrs Tegerdine has taken to going
      to the pictures on Thursdays, for the first time since the war, and reports that they have not
      improved."

scene full_steam
  cast hero: protagonist
  offers crisis, trade = engines
  do racing

  interaction racing
    "At Tenpenny the river is so high that the Dowager is lifting against six feet more than she was
      built for. {hero} hangs a flat iron on the safety valve."
  interaction bursts after racing: flaw is concealed > breached
    "Mrs Tegerdine has the spoon to her ear. She takes it away, wipes it, and puts it in her apron."
    tegerdine "Come outside a minute, my duck."
    "The beam goes through the floor and the outfall doors with it. Then the river starts coming in
      by the way it has always gone out."
  interaction stands after racing: flaw is not concealed > hero.standing += 4
    "Sixteen strokes a minute; eighteen. Whitewash comes down like snow. The mend does not so much
      as creak."
  interaction joined after stands: likes(tegerdine, hero)
    "Somebody in a wet hat has taken the other shovel."
    tegerdine "I've got her. But she can't pump the sea, and that'll be over the bank at Cold Drove
      by morning. You go and find it somewhere else to go."
  interaction alone after stands: !likes(tegerdine, hero)
    "There is nobody to tell but the stoker, who is deaf. She leaves him to it. The gauge is still
      climbing, and what the engine cannot lift will go over the bank at Cold Drove."

scene last_of_mrs_tegerdine
  cast hero: protagonist
  offers farewell, trade = engines
  if likes(tegerdine, hero)
    "Tenpenny goes over to diesel in 1956. Mrs Tegerdine sends {hero} a wooden spoon through the
      post, with no note and a stamp stuck on the bowl."
  else
    "Tenpenny is a museum now. There is a card on the wall about Mr Tegerdine, engineman. {hero}
      writes four times to have it corrected."
