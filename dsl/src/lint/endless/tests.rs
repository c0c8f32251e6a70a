use crate::lint::testing::check;

#[test]
fn loops_with_no_way_out_are_found() {
    check(
        r#"
connector gold, debt: number = 1
plot spin
  repeat //! endless: no way out
    do count
  end "never"
ticket count
  gold += 1
plot pay
  while debt > 0 //! endless: nothing in this loop changes its condition
    gold -= 1
  do shop
scene shop
  repeat //! endless: no way out
    * "Look" once
    * "Chat"
      repeat
        break
"#,
    );
}

#[test]
fn any_way_out_will_do() {
    check(
        r#"
connector debt: number = 3
plot main
  repeat
    do day
ticket day
  do shop
scene shop
  let left = 3
  while left > 0
    left -= 1
  while debt > 0
    debt -= 1
  repeat
    * "Look" once
  repeat
    * "Chat"
    * "Go"
      do leave
  interaction leave
    stop
plot clock
  repeat
    wait
"#,
    );
}

#[test]
fn circles_of_scenes_are_found() {
    check(
        r#"
plot main
  * "Maze"
    do hall
  * "Park"
    do gate
  * "Days"
    do morning
  * "Quarrel"
    do quarrel
scene hall
  * "Left"
    goto attic
  * "Stay"
    goto hall
scene attic //! endless: `attic` always leads back to itself
  goto hall
scene gate
  * "In"
    goto lawn
  * "Home"
scene lawn
  goto gate
ticket morning
  wait
  goto morning
scene quarrel
  do yes
  interaction yes after no 
    repeats
  interaction no after yes //! endless: `quarrel.no` always leads back
    repeats
"#,
    );
}

#[test]
fn a_grammar_needs_an_alternative_that_ends() {
    check(
        r#"
plot main
  "{tale} {list}"
grammar tale
  "Once, {hen}."
grammar hen
  "a hen from {egg}"
grammar egg //! endless: `egg` leads back to it
  "an egg from {a(hen)}"
  "{~{egg}|{hen}}"
  "{gendered(ann, egg, hen)}"
character ann
grammar list
  "one, {rest}"
grammar rest
  "{list}"
  "{~{list}|and done}"
"#,
    );
}
