// The lead, and the thirteen numbers that her story turns on.

scale level: low, modest, fair, good, high

// Values are what somebody is like. Everybody's are dealt afresh in each story.
connector nerve, duty, honesty, kindness, loyalty, patience, thrift (character): 0..100 as level

// Resources are what she has to work with. Only events change them. Money is in pounds.
connector energy, strength, skill, knowledge, money, standing (character): 0..100 as level

kind person is character
  nerve = random(15..84) & duty = random(15..84) & honesty = random(15..84)
  kindness = random(15..84) & loyalty = random(15..84)
  patience = random(15..84) & thrift = random(15..84)

// A kind with one member, so that `cast hero: protagonist` finds her whoever runs the scene.
kind protagonist is person

protagonist edie "Edie"
  pronouns she
  player guided nerve, duty, honesty, kindness, loyalty, patience, thrift
  energy = random(50..80) & strength = random(15..50) & skill = random(10..35)
  knowledge = random(20..50) & money = random(8..30) & standing = random(10..25)

  // She wants about twice as much as she has time for. Left alone she follows these weights.
  wants get_some_rest 0.7
  wants have_a_good_time random(2..10) / 10
  wants build_some_muscle random(1..10) / 10
  wants learn_to_swim random(1..10) / 10
  wants learn_to_skate random(1..10) / 10
  wants join_the_library random(1..10) / 10
  wants open_a_savings_book random(1..10) / 10
  wants buy_a_wireless random(1..10) / 10
  wants buy_a_punt random(1..6) / 10
  wants keep_a_dog random(1..10) / 10
  wants be_known_at_the_pub random(1..10) / 10
  wants befriend_mrs_leaford random(1..6) / 10
  wants grow_celery random(1..10) / 10
  wants go_dancing random(1..10) / 10
  wants write_home random(1..10) / 10

  // These have prerequisites. They weigh more, so that she tends to finish what she starts.
  wants vault_the_drain random(2..10) / 10
  wants race_the_mile random(4..10) / 10
  wants master_the_byelaws random(2..10) / 10
  wants read_the_old_minutes random(2..10) / 10
  wants study_hydraulics random(2..10) / 10
  wants sit_for_the_diploma random(4..10) / 10
  wants buy_a_motorbike random(2..10) / 10
  wants see_the_sea random(2..10) / 10
  wants rent_a_cottage random(2..10) / 10
  wants ring_the_bells random(2..10) / 10
  wants win_at_the_show random(4..10) / 10
  wants walk_out_with_someone random(4..10) / 10
  wants set_up_house random(4..10) / 10
  wants have_mother_to_stay random(2..10) / 10
