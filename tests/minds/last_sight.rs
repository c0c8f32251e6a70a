//! Last sights, against a plain model in which everyone notes everything at every look.

use plotwright::{Status, Value};

use crate::support::{Draws, session, step};

const PEOPLE: usize = 6;
const THINGS: usize = 3;
const PLACES: usize = 3;

/// Every third turn, all move and then a fault takes that back.
const WORLD: &str = "
connector hue(entity): 0..999
connector zero: number
fact asleep(character)
seen hue
replace define active(c: character): !asleep(c)
place p * 3
character c * 6
  at = p_1
thing t * 3
  at = p_1
action hop(p: place): > self.at = p & self.hue = 999
rule stumble every 3
  for who: character where active(who)
    pick p: place
    who does hop(p)
  zero = 1 / zero
plot time
  repeat
    wait
";

/// Characters come before things in each list.
struct Model {
    /// A place, or for a thing perhaps a bearer.
    at: [Result<usize, usize>; PEOPLE + THINGS],
    hue: [usize; PEOPLE + THINGS],
    asleep: [bool; PEOPLE],
    /// The hue that each pair last saw together, or that one last saw.
    seen: [[[Option<usize>; PEOPLE + THINGS]; PEOPLE]; PEOPLE],
}

fn name(entity: usize) -> String {
    if entity < PEOPLE { format!("c_{}", entity + 1) } else { format!("t_{}", entity - PEOPLE + 1) }
}

impl Model {
    fn sees(&self, who: usize, subject: usize) -> bool {
        !self.asleep[who] && [self.at[who], Err(who)].contains(&self.at[subject])
    }

    fn look(&mut self) {
        for (who, other) in (0..PEOPLE).flat_map(|who| (0..PEOPLE).map(move |other| (who, other))) {
            for subject in 0..PEOPLE + THINGS {
                if self.sees(who, subject) && self.sees(other, subject) {
                    self.seen[who][other][subject] = Some(self.hue[subject]);
                }
            }
        }
    }

    /// One random change, as an effect.
    fn change(&mut self, draws: &mut Draws) -> String {
        let (entity, who, place) = (draws.below(PEOPLE + THINGS), draws.below(PEOPLE), draws.below(PLACES));
        match draws.below(8) {
            0 => {
                self.asleep[who] = draws.below(3) == 0;
                format!("{}asleep({})", if self.asleep[who] { "" } else { "!" }, name(who))
            }
            1 if entity >= PEOPLE => {
                self.at[entity] = Err(who);
                format!("{}.at = {}", name(entity), name(who))
            }
            1..=4 => {
                self.at[entity] = Ok(place);
                format!("{}.at = p_{}", name(entity), place + 1)
            }
            _ => {
                self.hue[entity] = draws.below(999);
                format!("{}.hue = {}", name(entity), self.hue[entity])
            }
        }
    }
}

#[test]
fn each_remembers_what_it_saw_last_and_who_saw_it_too() {
    for seed in 0..3 {
        let (mut session, mut draws) = (session(WORLD), Draws::new(seed));
        let (hue, asleep, seen) = Default::default();
        let mut model = Model { at: [Ok(0); _], hue, asleep, seen };
        let mut faults = step(&mut session).1;
        model.look();
        for turn in 1..=120 {
            (0..draws.below(6)).for_each(|_| session.set(&model.change(&mut draws)).unwrap());
            let (status, shown) = step(&mut session);
            assert_eq!(status, Status::TurnOver);
            faults.extend(shown);
            model.look();
            for other in [None, None, None, Some(draws.below(PEOPLE)), Some(draws.below(PEOPLE))] {
                let (who, subject) = (draws.below(PEOPLE), draws.below(PEOPLE + THINGS));
                let believers = [who].into_iter().chain(other).map(|who| format!("{} believes ", name(who)));
                let (believers, cell) = (believers.collect::<String>(), format!("{}.hue", name(subject)));
                let (question, holds) = match model.seen[who][other.unwrap_or(who)][subject] {
                    Some(hue) => (format!("{believers}{cell} is {hue}"), true),
                    None => (format!("{believers}{cell} is {}", model.hue[subject]), false),
                };
                let answer = session.eval(&question).unwrap();
                assert_eq!(answer, Value::Bool(holds), "seed {seed}, turn {turn}: {question}");
            }
        }
        assert_eq!(faults, ["FAULT this divides by zero"]);
    }
}
