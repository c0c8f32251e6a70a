// The first year: Behagg's drills, of which a cadet gets three, and the examination.

scene sandbags
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  offers drill, needs_work = back
  once
  hero.energy -= 8
  do whistle

  interaction whistle
    "Behagg wants two hundred sandbags carried to the top of the river bank, in sleet if it can be
      arranged."
    behagg "Half full, neck tucked under, lay 'em like bricks. Then fetch 'em all down again."
  interaction manages after whistle: hero.strength in fair..high
    > hero.strength += 6 & hero.standing += 2
    "Somewhere about the sixtieth bag {hero} finds out what hips are for. She finishes with daylight
      to spare and is given some more bags."
  interaction flags after whistle: hero.strength in low..modest
    "At the thirty-first bag {hero} sits down to tuck the neck under and finds that she has stayed
      there."
  interaction helped after flags: friend.kindness in fair..high
    > hero.strength += 8 & hero.loyalty += 5 & attitude(hero, friend) += 0.2
    friend "{offer_of_help}"
    "Behagg sees it all, and takes an interest in a heron."
  interaction left after flags: friend.kindness in low..modest > hero.strength += 10
    "{friend} goes by twice without looking. She finishes at eight, by the light of a bicycle lamp,
      which Behagg holds."

grammar offer_of_help
  "Give us the heavy end. Don't say nothing." <wordy=-0.8, formal=-0.6>
  "Up you get. I've been filling mine with leaves since ten, you can have some of
    those." <wordy=0.9, formal=-0.3>
  "Some of your bags have been delivered to me in error. I shall not be returning
    them." <wordy=0.2, formal=0.9>

scene slubbing
  cast hero: protagonist
  cast rival: classmate where rival is hero.rival
  offers drill, needs_work = back
  once
  hero.strength += 8 & hero.energy -= 8
  do ditch

  interaction ditch
    "Slubbing is taking the mud from the bottom of a ditch and putting it at the top, from where it
      goes back. The cadets get a furlong each. {hero} goes in to the thighs and the ditch closes
      its hand."
  interaction eases after ditch: hero.patience in fair..high > hero.skill += 5
    "She stands still, works one heel, and waits. After ten minutes the mud loses interest."
    behagg "Who showed you that? Nobody? Well, don't tell the others."
  interaction thrashes after ditch: hero.patience in low..modest
    "She fights it, and is shortly in to the ribs."
  interaction hauled after thrashes: rival.kindness in fair..high > attitude(hero, rival) += 0.2
    "It is {rival} who holds out a rake, at full stretch, keeping {their(rival)} cuffs clean. The
      left boot is still down there."
  interaction admired after thrashes: rival.kindness in low..modest > hero.patience += 6
    rival "{remark_from_the_bank}"

grammar remark_from_the_bank
  "I'd lend a hand, only it seems a pity for two of us to smell like that." <brisk=-0.8>
  "You're in my furlong. The part of you that shows." <brisk=0.9>

scene gauge_reading
  cast hero: protagonist
  offers drill, needs_work = head
  once
  hero.knowledge += 5
  do rota

  interaction rota
    "The gauge at Gault Corner is a white board with numbers on, three miles from anywhere. For a
      month {hero} is to read it at five every morning. On nineteen mornings it says eleven feet
      two. On the twentieth it is raining."
  interaction goes after rota: hero.duty in fair..high
    > hero.duty += 4 & hero.standing += 2 & hero.energy -= 8
    "She goes. It says eleven feet two."
    behagg "Ah. But now we know."
  interaction stays_in_bed after rota: hero.duty in low..modest
    "She reads it from bed. Behagg, who was standing behind the gauge at five, asks how she found
      the walk."
  interaction owns_up after stays_in_bed: hero.honesty in fair..high > hero.duty += 8
    hero "I didn't go. Was it eleven feet two?"
    behagg "It was. That's what makes it so wicked."
  interaction brazens after stays_in_bed: hero.honesty in low..modest
    > hero.standing -= 5 & hero.honesty -= 3
    hero "Bracing, thank you."
    "He nods, and goes on dripping on the office floor for some time."

scene the_model
  cast hero: protagonist
  cast rival: classmate where rival is hero.rival
  offers drill, needs_work = head
  once
  hero.knowledge += 6
  do watering_can

  interaction watering_can
    "In the Board's attic is a model of the whole Level in putty, with tin sluices. Mr Setchell
      empties a watering can into the top of the river and takes out his watch."
    setchell "You have ninety seconds, Miss Murfitt. The sugar lumps are Cold Drove. Forty houses."
  interaction saves after watering_can: hero.knowledge in fair..high > hero.standing += 3
    "She puts her thumb through the bank opposite. The water slides off into an empty green field,
      and the sugar stays dry."
    setchell "That is Harlock's Wash, and the chairman's celery. It is the correct answer, and I
      must ask you never to give it again."
  interaction drowns after watering_can: hero.knowledge in low..modest
    "She opens three sluices in what seems a sensible order. Cold Drove goes grey from the bottom
      and sits down."
  interaction shown after drowns: rival.patience in fair..high > hero.knowledge += 4
    "Afterwards {rival} shows her where a thumb should have gone: through the far bank, into the
      field called Harlock's Wash. It would be easier to be grateful if {they(rival)} had shown her
      only once."
  interaction sweetened after drowns: rival.patience in low..modest > hero.duty += 4
    "{rival} picks out the chapel, which has survived, and eats it."

scene sluice_drill
  cast hero: protagonist
  cast friend: classmate where friend is hero.friend
  offers drill, needs_work = hands
  once
  hero.skill += 7
  do plank

  interaction plank
    "The handle of Tenpenny Sluice is reached by a plank, with the whole river going under it.
      Behagg has the cadets do it at night, since that is when it will be wanted."
  interaction crosses after plank: hero.nerve in fair..high > hero.nerve += 3
    "{hero} walks out and winds. It takes two hundred turns to lift the gate a foot."
  interaction together after crosses: friend.nerve in fair..high > hero.standing += 2
    "{friend} comes out and takes the other side of the handle, and they get into a rhythm that each
      believes the other is setting."
  interaction fetches after crosses: friend.nerve in low..modest
    > hero.kindness += 4 & attitude(friend, hero) += 0.2
    "Behind her, {friend} has got half way and stopped. She goes back and talks about puddings until
      {their(friend)} feet move."
  interaction crawls after plank: hero.nerve in low..modest > hero.nerve += 7
    "{hero} goes over on her hands and knees with her eyes shut, and finds the handle with her
      forehead."
    behagg "There's nothing in the byelaws about upright."

scene roding
  cast hero: protagonist
  cast mower: villager
  offers drill, needs_work = hands
  once
  hero.skill += 6
  do scythe

  interaction scythe
    "Reeds are cut with a scythe twelve feet long, from the bank, by feel. {mower} has done it since
      he was ten and is lent to the cadets for a day, with the scythe."
  interaction taught after scythe: mower.patience in fair..high > hero.skill += 5
    mower "You're hitting it. That never did you no harm. Just draw the blade by, as if you was
      going somewhere else."
  interaction untaught after scythe: mower.patience in low..modest
    mower "Like this. No. Like this. No. Give it here."
    "He cuts a quarter of a mile, beautifully."
  interaction practises after taught, untaught: hero.patience in fair..high > hero.skill += 4
    "She stays on after the others have gone. Towards dusk a yard of reed lies down all together
      with a sigh, and there is nobody to tell."
  interaction hacks after taught, untaught: hero.patience in low..modest > hero.strength += 4
    "By evening {hero} has accounted for some reeds, a fence post and the toe of a boot. The Board
      charges her for the post."

scene examination
  cast hero: protagonist
  cast rival: classmate where rival is hero.rival
  do paper

  interaction paper
    "The examination is held in the Methodist schoolroom, at desks made for people of seven.
      Question four begins, 'A drain falls one inch in a mile,' and ends, 'Whose fault is this?'"
  interaction knows_it after paper: hero.knowledge in fair..high
    > hero.grade = apprentice & hero.standing += 3
    "{hero} finds, with some alarm, that she has opinions. She asks for more paper, and passes two
      marks behind {rival}."
    rival "{on_the_results}"
  interaction stuck after paper: hero.knowledge in low..modest
    "{hero} rules a margin. {rival}'s answer is lying in full view across the aisle."
  interaction copies after stuck: hero.honesty in low..modest
    > hero.grade = apprentice & hero.honesty -= 5 & attitude(rival, hero) -= 0.3
    "She passes. {rival} says nothing about it, in a way that suggests it is being kept somewhere
      cool."
  interaction flunks after stuck: hero.honesty in fair..high > hero.honesty += 3
    "She looks at the picture of the Good Shepherd until the bell goes, and gets thirty-one per
      cent."

grammar on_the_results
  "Two marks! How ghastly for you. And I hardly opened the book." <brisk=-0.8>
  "You dropped them on culverts. I've made a note." <brisk=0.9>

scene resit
  cast hero: protagonist
  hero.grade = apprentice & hero.knowledge += 7 & hero.energy -= 10
  "Nobody fails the Board's examination; they go on taking it. {hero} spends every evening of the
    month in the Clerk's office, being asked about culverts while he does his stamps."
  setchell "Fifty-one per cent. I had thirty-eight myself, the first time. That is not in the
    minutes."
