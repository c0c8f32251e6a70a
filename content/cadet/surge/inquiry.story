// The inquiry, at which Edie is asked about whatever she has on her conscience.

fact dismissed(character)
fact perjured(character)

scene inquiry
  cast hero: protagonist
  cast rival: classmate where rival is hero.rival
  cast chief: mentor where chief is hero.specialty.master
  do convened

  interaction convened
    "The inquiry is held in the Board Room by a barrister from London, who has to have 'up' and
      'down' explained as they are used locally. The Book is on the table in front of him."
  interaction about_the_flaw after convened: breached
    "He comes to {hero.specialty.weak_point}, and asks whether anybody knew of it. {chief} is
      sitting by the door, in black, looking straight ahead."
    hero chooses
      * "Say that they both knew" weight hero.honesty
        hero.standing -= 15 & attitude(chief, hero) = 0.3
        "{hero} says that they both did, and gives the date. It takes about as long as having a
          tooth out. She is reprimanded. {chief} is finished, and stops on the way out to tell her
          that she spoke up nice and clearly."
      * "Say that only she knew" weight hero.loyalty
        dismissed(hero) & attitude(chief, hero) = 1
        hero "I found it and I didn't put it down. I never told {chief}."
        "{chief} starts to get up. {hero} goes on talking, about dates and measurements, until it is
          too late."
      * "Say that nobody could have known" weight 100 - hero.honesty
        perjured(hero)
        hero "There was nothing to see, sir."
        "The barrister writes 'Act of God'. Mr Setchell, who once read her some words about the
          Book, blots it for him and does not look up."
  interaction in_order after convened: !breached > hero.standing += 3
    "He goes through it for two days, looking for the thing that somebody should have seen to. It
      had been seen to. He seems put out."

  interaction about_the_cut after about_the_flaw, in_order: cut_unlawfully & !dismissed(hero)
    harlock "There remains the matter of who destroyed my bank."
  interaction nobody_saw after about_the_cut: likes(rival, hero) | hero.standing is high
    "Twenty men are called, and it turns out that each had something in his eye. The last witness is
      {rival}."
    if likes(rival, hero)
      rival "{what_the_rival_saw}"
    else
      "{they(rival)} has it all written down, and looks along the public benches, where the whole of
        Cold Drove is sitting with its arms folded, and is unable to read the writing."
  interaction named after about_the_cut: !likes(rival, hero) & hero.standing is not high
    > dismissed(hero)
    "Twenty men are called, and it turns out that each had something in his eye. Then {rival} is
      called, and has the time written down."

  interaction about_the_drove after about_the_flaw, in_order: !wash_drowned & !dismissed(hero)
    "He finds that in leaving the Wash alone Miss Murfitt acted correctly and on instructions. The
      Alderman sends round a box of celery. She has to carry it home through Cold Drove, where they
      have the carpets out on the hedges."

grammar what_the_rival_saw
  "Moles, I thought. Great big ones. I'm so sorry, Uncle, you did always say I was no
    use." <brisk=-0.8>
  "I made a full note at the time. I find I have lost it. I have never lost anything before, so I
    can't tell you how it happened." <brisk=0.9>
