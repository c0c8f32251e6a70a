// What Edie may do with her own time. This is where guidance bites: she gets about two dozen free
// months, and every goal that she reaches or misses is remembered on the night of the surge or in
// the ending.
//
// A goal only says what it is looking for. The scenes that offer it say `when off_duty`, and in
// which season; while none can play, her next goal gets the month.

// Standing drives, which are never achieved.

goal get_some_rest
  prompt "Get some rest"
  measure self.energy / 180
  find rest

goal have_a_good_time
  prompt "Have a good time"
  measure self.duty / 150
  find mischief

// The body: sport.story

goal build_some_muscle
  prompt "Build some muscle"
  until self.strength in good..high
  measure self.strength / 200
  find hard_labour

goal learn_to_swim
  prompt "Learn to swim"
  until can_swim(self)
  find swimming
  on achieved
    self.nerve += 8

goal learn_to_skate
  prompt "Learn to skate"
  until times(first_ice, self) >= 1
  find skating

goal vault_the_drain
  prompt "Cross a drain by pole"
  needs build_some_muscle
  until times(dyke_jumping, self) >= 1
  find vaulting

goal race_the_mile
  prompt "Skate the Ketter Mile"
  needs learn_to_skate
  until times(the_ketter_mile, self) >= 1
  find racing

// The mind: books.story

goal join_the_library
  prompt "Join the library"
  until times(library_van, self) >= 1
  find borrowing

goal master_the_byelaws
  prompt "Master the byelaws"
  needs join_the_library
  when self.grade in apprentice..officer
  until times(byelaw_nineteen, self) >= 1
  find law

goal read_the_old_minutes
  prompt "Look for the Award"
  needs master_the_byelaws
  when year >= 1951
  until knows_the_award(self)
  find archives

goal study_hydraulics
  prompt "Study hydraulics"
  needs join_the_library
  when self.grade in apprentice..officer
  until times(the_bath, self) >= 1
  find coursework

goal sit_for_the_diploma
  prompt "Sit for the engineer's diploma"
  needs study_hydraulics
  when self.grade in hand..officer
  until has_diploma(self)
  find diploma
  on achieved
    self.standing += 5

// Things: belongings.story and debt.story

goal open_a_savings_book
  prompt "Open a savings book"
  until times(post_office, self) >= 1
  find saving
  on achieved
    self.thrift += 10

goal buy_a_wireless
  prompt "Buy a wireless"
  until owns(self, wireless)
  find shopping, item = wireless

goal keep_a_dog
  prompt "Keep a dog"
  until owns(self, dog)
  find shopping, item = dog

goal buy_a_punt
  prompt "Buy a punt"
  when self.grade in apprentice..officer
  until owns(self, punt)
  find shopping, item = punt

goal buy_a_motorbike
  prompt "Buy a motorbike"
  needs open_a_savings_book
  until owns(self, motorbike)
  find shopping, item = motorbike

goal see_the_sea
  prompt "See the sea"
  needs buy_a_motorbike
  until times(sull_doors, self) >= 1
  find outing

goal rent_a_cottage
  prompt "Rent a cottage"
  needs open_a_savings_book
  when self.grade in hand..officer
  until owns(self, cottage)
  find shopping, item = cottage

// She only wants this once the rule `red_ink` has fired.
goal get_out_of_debt
  prompt "Get out of debt"
  repeats
  until self.arrears is 0
  measure 1 - self.thrift / 80
  find extra_money

// The village: village.story

goal be_known_at_the_pub
  prompt "Be known at the Dry Foot"
  until times(a_mug_on_a_nail, self) >= 1
  find company

goal ring_the_bells
  prompt "Ring the bells"
  needs be_known_at_the_pub
  until rings_bells(self)
  find ringing

goal befriend_mrs_leaford
  prompt "Befriend old Mrs Leaford"
  until likes(leaford, self)
  find visiting

goal grow_celery
  prompt "Grow celery"
  until times(the_allotment, self) >= 1
  find digging

goal win_at_the_show
  prompt "Win at Ketter Show"
  needs grow_celery
  until times(ketter_show, self) >= 1
  find showing

// The heart: heart.story

goal go_dancing
  prompt "Go dancing"
  until self.sweetheart is not none
  find dancing

goal walk_out_with_someone
  prompt "Walk out with someone"
  needs go_dancing
  until times(the_quarrel, self) >= 1
  find courting

goal set_up_house
  prompt "Set up house"
  needs walk_out_with_someone
  when year >= 1952
  until times(the_question, self) >= 1
  find proposal

goal write_home
  prompt "Write home"
  until times(a_letter_home, self) >= 1
  find letters

goal have_mother_to_stay
  prompt "Have Mother to stay"
  needs write_home
  when self.grade in hand..officer
  until times(mothers_visit, self) >= 1
  find entertaining
