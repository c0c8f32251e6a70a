// A fourth trade: diving, under Mr Vink, who has not been to the bottom for years.
//
// Cadet's tickets look for scenes by what they offer, so a new branch needs only new declarations.
// The one thing here that touches cadet's own is the `extend grammar`.

trade diving "the diving"
  master = vink
  weak_point = scoured_sill

mentor vink "Mr Vink"
  pronouns he

thing scoured_sill "the hole under the sea doors"

extend grammar word_of_warning
  "Mr Vink was lent to us by the Dutch in 1940, and they have not asked. The suit is a man's medium.
    You will be padded." if t is diving

scene the_suit
  cast hero: protagonist
  offers first_day, trade = diving
  hero.strength += 5
  do dressing

  interaction dressing
    "The Board's diving dress hangs in a shed at the sea doors, like somebody who has had bad news.
      It weighs thirteen stone with the boots. Mr Vink bolts {hero} into it and holds up the last
      piece of glass."
    vink "One pull, I am well. Two pulls, more air. Four pulls, bring me up. There is no signal for
      'what is that', so do not ask."
  interaction descends after dressing: hero.nerve in fair..high > hero.skill += 6
    "At two feet it is the colour of tea, at four of gravy, and after that she might as well have
      left her eyes in the shed. It is the first privacy she has had since she came."
  interaction four_pulls after dressing: hero.nerve in low..modest
    "She gives four pulls. She is still on the ladder, and wet to the knee."
  interaction understood after four_pulls: vink.kindness in fair..high > hero.nerve += 8
    vink "Good. That is the most important one, and now we know it works. Tomorrow, the waist."
  interaction overlooked after four_pulls: vink.kindness in low..modest > hero.nerve += 5
    "Mr Vink is looking at the water and does not seem to feel it. She goes on down, there being
      nothing else to do, and is angry enough to enjoy it."

scene by_touch
  cast hero: protagonist
  offers lesson, trade = diving
  once
  hero.skill += 8
  do bucket

  interaction bucket
    "Since there is nothing to see in the Sull, Mr Vink teaches {hero} in the shed, in mittens, with
      a bucket on her head. He hands her things and she says what they are."
  interaction names_them after bucket: hero.patience in fair..high > hero.skill += 5
    hero "Inch bolt. Shackle. Inch bolt with the thread gone. Your sandwich."
    vink "What is in it?"
    "By the end of the month she can tell him."
  interaction peeps after bucket: hero.patience in low..modest > hero.patience += 6
    "{hero} finds that by tilting the bucket she can see her lap. She scores nineteen out of twenty,
      and the twentieth is an eel."

scene blowing_up
  cast hero: protagonist
  offers lesson, trade = diving
  once
  hero.skill += 6 & hero.knowledge += 3
  do valve

  interaction valve
    "There is a valve by {hero}'s right ear. Too far open, and the river squeezes her like a tube of
      paste; too far shut, and the suit fills. Mr Vink explains this with a formula and a sausage
      skin."
  interaction hovers after valve: hero.knowledge in fair..high > hero.skill += 5
    "{hero} gets it so that she weighs about as much as a letter, and crosses the bed of the Sull in
      three slow bounds."
  interaction surfaces after valve: hero.knowledge in low..modest > hero.knowledge += 4
    "{hero} arrives at the surface feet first, in the shape of a starfish, beside a Sunday school
      outing. She is towed in with a boathook while they sing."

scene the_half_crown
  cast hero: protagonist
  offers trade_test, trade = diving
  do toss

  interaction toss
    "For her diver's ticket the Clerk throws a half-crown off the sea doors, having first obtained a
      receipt. By custom the master goes down too, but Mr Vink has a cold in the ear."
  interaction profit after toss: handy(hero) > hero.standing += 5
    "{hero} comes up with seventeen and six, the half-crowns of all the candidates who failed. Mr
      Setchell has to open a new column."
  interaction substitute after toss: !handy(hero) > hero.skill += 8
    "After two hours {hero} comes up with a jam-jar lid. Mr Setchell turns it over, says that the
      king is very worn, and signs."

scene the_sixth_rung
  cast hero: protagonist
  offers discovery, trade = diving
  "Mr Vink inspects the sill of the sea doors every quarter, alone. This time {hero} is tending his
    line, and it stops running out at eight feet. The sill is at twenty-six. He stays there for
    forty minutes, holding the ladder, and comes up and reports no change."
  "She goes down after he has left. Under the sill is a hole that she can stand up in."
  vink "In 'forty-five I went home, to help at Walcheren. I was put down in a street. It was my
    aunt's street, I knew the door by the knocker. Since then, the sixth rung."
  hero chooses
    * "Put it in the Book" weight hero.honesty
      hero does report_flaw(vink)
      "She reports it. A firm comes from Hull and fills the hole in a fortnight. The Board thanks
        the Netherlands government for the loan of Mr Vink, and says that it has now finished with
        him."
    * "Say nothing" weight hero.loyalty
      hero does conceal_flaw(vink)
      "She says that the sill has stood since 1830. He says that this is so. They coil the hose
        together, taking great pains over it."
    * "Fill the hole herself" weight 50 if handy(hero) else "She has not the skill"
      hero does mend_flaw(vink)
      "She fills it herself. It takes six hundred bags of cement, twenty minutes a tide, for five
        months. He turns the pump for every one, and never takes his other hand off her line."

scene the_shed_again
  cast hero: protagonist
  offers aftermath, trade = diving
  do quarter_day

  interaction quarter_day
    "The sill is due for its inspection."
  interaction sacked after quarter_day: flaw is reported
    "{hero} does it with a boy from the yard on the pump, who stops to wave at trains. Mr Vink has
      got as far as Harwich, and is washing up in a hotel."
  interaction forgiven after sacked: vink.kindness in fair..high > attitude(vink, hero) = 0.3
    "He sends a postcard of the ferry. On the back is a single short stroke of the pen, and it is
      some time before she sees that it is one pull."
  interaction shut_out after sacked: vink.kindness in low..modest > hero.energy -= 10
    "She sends on his mittens. They come back."
  interaction worse after quarter_day: flaw is concealed > hero.energy -= 10
    "{hero} does it herself. She can no longer touch both sides of the hole, and there is a draught
      in it, going inland. She comes up and reports no change."
  interaction sound after quarter_day: flaw is mended > hero.standing += 2
    "Mr Vink says that he will just go and look at her cement. The line runs out to eight feet and
      stops. Then it runs out another foot. He comes up very tired and says that from there it seems
      a good job."

scene the_sea_doors
  cast hero: protagonist
  offers crisis, trade = diving
  do straining

  interaction straining
    "The sea doors have nineteen feet of the North Sea on one side of them and {hero} on the other,
      with a lamp. Water is coming through the grain of the oak in a fine mist."
  interaction bursts after straining: flaw is concealed > breached
    "Behind her, on the wrong side, the river bulges like a pan of milk."
    vink "It is coming underneath. Come, we shall go and knock on doors. I know how it looks
      afterwards."
    "The sea doors go up the Sull together, still shut."
  interaction stands after straining: flaw is not concealed > hero.standing += 4
    "She lies down and puts her ear to the stone. It hums, all on one note. Nothing is moving under
      there."
  interaction joined after stands: likes(vink, hero)
    "Somebody lies down next to her and does the same."
    vink "So. But while they are shut the river cannot get out, and it will go over at Cold Drove.
      At home we would choose a field. It is better to choose."
  interaction alone after stands: !likes(vink, hero)
    "But while the doors are shut the river cannot get out. It is piling up behind her, all the way
      back to Cold Drove."

scene last_of_mr_vink
  cast hero: protagonist
  offers farewell, trade = diving
  if likes(vink, hero)
    "Mr Vink goes home at last in 1960. He writes that the street is dry and full of bicycles, and
      that he has knocked at the door."
  else
    "Nobody hears what becomes of Mr Vink. The sixth rung of the ladder is brighter than the others
      for years."

scene ending_deep_water
  cast hero: protagonist
  when hero.specialty is diving & hero.skill in good..high & !settled(hero)
  offers ending
  priority 3
  "The same tide has made sixty-seven holes in Holland, and they are asking for anyone who can work
    blind. {hero} goes for three months and stays for thirty years, feeling her way along the
    foundations of the greatest sea wall in the world."
  "She is taken to see it when it is finished. She says that she would not have known it, and asks
    if she might shut her eyes and go down the steps."
  do afterwards(hero)
  end "Deep Water"
