//! A small world, and pieces of actions written both in the story language and plainly in Rust.

/// Entities by number: two characters, three items, three rooms.
pub const NAMES: [&str; 8] = ["ann", "bob", "axe", "bag", "lamp", "hall", "yard", "loft"];
pub const CHARACTERS: [usize; 2] = [0, 1];
pub const ITEMS: [usize; 3] = [2, 3, 4];
pub const ROOMS: [usize; 3] = [5, 6, 7];
const BOB: usize = 1;
const AXE: usize = 2;
const BAG: usize = 3;
const LAMP: usize = 4;
const HALL: usize = 5;
const YARD: usize = 6;

pub const DECLARATIONS: &str = "\
scale temper: calm, cross, wild
kind item is thing
kind room is place
fact bell, gate, rain
fact lit(item)
fact met(character, character)
connector coins(character): 0..3
connector spirit(character): temper = calm
connector price(item): 0..3 = 1
define holds(c: character, t: item): t.at is c
define rich(c: character): c.coins >= 2 | gate
character ann
character bob
item axe
  price = 2
item bag
item lamp
  ambiance glow 2 if lit(self)
room hall
  ambiance glow 1
room yard
room loft
";

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct World {
    pub bell: bool,
    pub gate: bool,
    pub rain: bool,
    pub lit: [bool; 8],
    pub gone: [bool; 8],
    pub met: [[bool; 2]; 2],
    pub coins: [i64; 2],
    pub spirit: [usize; 2],
    pub felt: [i64; 2],
    pub at: [Option<usize>; 8],
    pub exits: [[bool; 8]; 8],
    /// A bit for each `once` action that has been taken.
    pub used: u32,
}

/// The actor and the values of the parameters `t`, `c` and `p`.
#[derive(Clone, Copy)]
pub struct Cast {
    pub me: usize,
    pub t: usize,
    pub c: usize,
    pub p: usize,
}

impl World {
    fn place(&self, entity: usize) -> Option<usize> {
        std::iter::successors(Some(entity), |&held| self.at[held]).take(9).find(|it| ROOMS.contains(it))
    }

    fn glow(&self, who: usize) -> i64 {
        let here = self.place(who);
        let lamp = self.lit[LAMP] && here.is_some() && self.place(LAMP) == here;
        self.felt[who] + 2 * i64::from(lamp) + i64::from(here == Some(HALL))
    }

    fn items(&self) -> impl Iterator<Item = usize> {
        ITEMS.into_iter().filter(|&item| !self.gone[item])
    }

    fn pay(&mut self, who: usize, amount: i64) {
        self.coins[who] = (self.coins[who] + amount).clamp(0, 3);
    }
}

fn price(item: usize) -> i64 {
    1 + i64::from(item == AXE)
}

pub type Condition = (&'static str, fn(&World, Cast) -> bool);
/// It changes the first world, and reads the second, which is as it was before the action.
pub type Effect = (&'static str, fn(&mut World, &World, Cast));
pub type Cost = (&'static str, fn(&World, Cast) -> i64);

/// A parameter is written with `$` before it.
pub const CONDITIONS: &[Condition] = &[
    ("bell", |w, _| w.bell),
    ("gate", |w, _| w.gate),
    ("!rain", |w, _| !w.rain),
    ("(bell | !gate)", |w, _| w.bell || !w.gate),
    ("!(bell & rain)", |w, _| !(w.bell && w.rain)),
    ("self.coins >= 2", |w, x| w.coins[x.me] >= 2),
    ("self.coins is 1", |w, x| w.coins[x.me] == 1),
    ("self.coins is not 0", |w, x| w.coins[x.me] != 0),
    ("self.coins + bob.coins >= 4", |w, x| w.coins[x.me] + w.coins[BOB] >= 4),
    ("bob.coins < self.coins", |w, x| w.coins[BOB] < w.coins[x.me]),
    ("self.spirit >= cross", |w, x| w.spirit[x.me] >= 1),
    ("self.spirit in [calm, wild]", |w, x| w.spirit[x.me] != 1),
    ("self.at is yard", |w, x| w.at[x.me] == Some(YARD)),
    ("self.at is not hall", |w, x| w.at[x.me] != Some(HALL)),
    ("self is not bob", |_, x| x.me != BOB),
    ("holds(self, axe)", |w, x| w.at[AXE] == Some(x.me)),
    ("rich(self)", |w, x| w.coins[x.me] >= 2 || w.gate),
    ("!rich(self)", |w, x| w.coins[x.me] < 2 && !w.gate),
    ("lamp.place is yard", |w, _| w.place(LAMP) == Some(YARD)),
    ("!exists(bag)", |w, _| w.gone[BAG]),
    ("met(self, bob)", |w, x| w.met[x.me][BOB]),
    ("ambiance(glow) >= 2", |w, x| w.glow(x.me) >= 2),
    ("ambiance(glow) < 1 + self.coins", |w, x| w.glow(x.me) < 1 + w.coins[x.me]),
    ("!(2 * self.coins - bob.coins <= 1)", |w, x| 2 * w.coins[x.me] - w.coins[BOB] > 1),
    ("any(i: item where i.at is self & lit(i))", |w, x| w.items().any(|i| w.at[i] == Some(x.me) && w.lit[i])),
    ("!any(i: item where lit(i))", |w, _| !w.items().any(|i| w.lit[i])),
    ("any(o: character where o.coins is 3)", |w, _| w.coins.contains(&3)),
    ("count(i: item where i.at is self) >= 2", |w, x| {
        w.items().filter(|&i| w.at[i] == Some(x.me)).count() >= 2
    }),
    ("$t.at is self.at", |w, x| w.at[x.t] == w.at[x.me]),
    ("holds(self, $t)", |w, x| w.at[x.t] == Some(x.me)),
    ("!lit($t)", |w, x| !w.lit[x.t]),
    ("self.coins >= $t.price", |w, x| w.coins[x.me] >= price(x.t)),
    ("$c.at is self.at", |w, x| w.at[x.c] == w.at[x.me]),
    ("$c is not self", |_, x| x.c != x.me),
    ("$c.coins >= 1", |w, x| w.coins[x.c] >= 1),
    ("exit($p, self.at)", |w, x| w.at[x.me].is_some_and(|here| w.exits[x.p][here])),
];

pub const EFFECTS: &[Effect] = &[
    ("bell", |w, _, _| w.bell = true),
    ("gate", |w, _, _| w.gate = true),
    ("!rain", |w, _, _| w.rain = false),
    ("self.coins += 1", |w, _, x| w.pay(x.me, 1)),
    ("self.coins += 2", |w, _, x| w.pay(x.me, 2)),
    ("self.coins -= 1", |w, _, x| w.pay(x.me, -1)),
    ("self.coins = 0", |w, _, x| w.coins[x.me] = 0),
    ("self.coins = 3 - self.coins", |w, old, x| w.coins[x.me] = 3 - old.coins[x.me]),
    ("bob.coins += 1", |w, _, _| w.pay(BOB, 1)),
    ("self.spirit = wild", |w, _, x| w.spirit[x.me] = 2),
    ("self.spirit = bob.spirit", |w, old, x| w.spirit[x.me] = old.spirit[BOB]),
    ("lit(lamp)", |w, _, _| w.lit[LAMP] = true),
    ("lamp.at = bag", |w, _, _| w.at[LAMP] = Some(BAG)),
    ("exit(hall, yard)", |w, _, _| w.exits[HALL][YARD] = true),
    ("$t.at = self", |w, _, x| w.at[x.t] = Some(x.me)),
    ("$t.at = self", |w, _, x| w.at[x.t] = Some(x.me)),
    ("$t.at = self.at", |w, old, x| w.at[x.t] = old.at[x.me]),
    ("lit($t)", |w, _, x| w.lit[x.t] = true),
    ("self.coins -= $t.price", |w, _, x| w.pay(x.me, -price(x.t))),
    ("remove $t", |w, _, x| (w.gone[x.t], w.at[x.t]) = (true, None)),
    ("met(self, $c)", |w, _, x| w.met[x.me][x.c] = true),
    ("$c.coins += 1", |w, _, x| w.pay(x.c, 1)),
    ("self.at = $p", |w, _, x| w.at[x.me] = Some(x.p)),
];

/// These come first in a header, as facts are cleared before others are set and an event is felt where it starts.
pub const FIRST_EFFECTS: &[Effect] = &[
    ("!bell", |w, _, _| w.bell = false),
    ("!gate", |w, _, _| w.gate = false),
    ("!lit($t)", |w, _, x| w.lit[x.t] = false),
];

/// Only for a `once` action, so that the worlds stay few.
pub const EMIT: Effect = ("emit glow 1 for 99", |w, old, x| {
    for who in CHARACTERS.into_iter().filter(|&who| old.at[who] == old.at[x.me]) {
        w.felt[who] += 1;
    }
});

pub const COSTS: &[Cost] = &[
    ("1", |_, _| 1),
    ("1", |_, _| 1),
    ("2", |_, _| 2),
    ("5", |_, _| 5),
    ("0", |_, _| 0),
    ("1 + self.coins", |w, x| 1 + w.coins[x.me]),
    ("2 - self.coins", |w, x| (2 - w.coins[x.me]).max(0)),
    ("1 + 3 * ambiance(glow)", |w, x| 1 + 3 * w.glow(x.me)),
    ("7 - 2 * ambiance(glow)", |w, x| (7 - 2 * w.glow(x.me)).max(0)),
    ("$t.price", |_, x| price(x.t)),
];
