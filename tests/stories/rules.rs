//! Rules, which recheck only what a write touched, against a model that checks everything.

use std::collections::BTreeSet;

use plotwright::{Session, compile};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::properties::{next_turn, seeds};

/// The state that the random rules read and write.
#[derive(Clone, Default)]
struct Model {
    gold: [usize; 3],
    owes: [[bool; 3]; 3],
    friend: [Option<usize>; 3],
    lit: bool,
}

type Condition = (&'static str, fn(&Model, usize, usize) -> bool);
type Effect = (&'static str, fn(&mut Model, usize, usize));

const CONDITIONS: [Condition; 10] = [
    ("lit", |model, _, _| model.lit),
    ("owes(a, b)", |model, a, b| model.owes[a][b]),
    ("owes(b, c_1)", |model, _, b| model.owes[b][0]),
    ("a.gold is 1", |model, a, _| model.gold[a] == 1),
    ("a.gold < b.gold", |model, a, b| model.gold[a] < model.gold[b]),
    ("c_2.gold is 0", |model, _, _| model.gold[1] == 0),
    ("a.friend is b", |model, a, b| model.friend[a] == Some(b)),
    ("b.friend.gold is 2", |model, _, b| model.friend[b].is_some_and(|friend| model.gold[friend] == 2)),
    ("even(b, a)", |model, a, b| model.owes[b][a] || model.gold[b] == 0),
    ("any(d: character where owes(d, a))", |model, a, _| model.owes.iter().any(|owes| owes[a])),
];

const EFFECTS: [Effect; 8] = [
    ("lit = (!lit)", |model, _, _| model.lit = !model.lit),
    ("owes(a, b)", |model, a, b| model.owes[a][b] = true),
    ("!owes(a, b)", |model, a, b| model.owes[a][b] = false),
    ("a.gold = (a.gold + 1) % 3", |model, a, _| model.gold[a] = (model.gold[a] + 1) % 3),
    ("b.gold = 0", |model, _, b| model.gold[b] = 0),
    ("a.friend = b", |model, a, b| model.friend[a] = Some(b)),
    ("b.friend = none", |model, _, b| model.friend[b] = None),
    ("lit = lit", |_, _, _| {}),
];

struct Rule {
    conditions: [(Condition, bool); 2],
    effect: Effect,
    every: Option<u32>,
    held: BTreeSet<(usize, usize)>,
}

impl Rule {
    fn holds(&self, model: &Model, (a, b): (usize, usize)) -> bool {
        self.conditions.iter().all(|((_, test), wanted)| test(model, a, b) == *wanted)
    }

    fn source(&self, name: usize) -> String {
        let [one, two] =
            self.conditions.map(|((text, _), wanted)| format!("{}({text})", if wanted { "" } else { "!" }));
        let every = self.every.map(|turns| format!(" every {turns}")).unwrap_or_default();
        let effect = self.effect.0;
        format!(
            "rule r{name}(a: character, b: character){every}: {one} & {two} > {effect}\n  \"{name} {{a}} {{b}}\"\n"
        )
    }
}

/// The end of a turn, with every binding of every rule checked in every pass.
fn fire_plainly(rules: &mut [Rule], model: &mut Model, turn: u32) -> Vec<String> {
    let mut fired = Vec::new();
    loop {
        let before = fired.len();
        for (name, rule) in rules.iter_mut().enumerate() {
            let bindings = (0..9).map(|pair| (pair / 3, pair % 3));
            let holding: BTreeSet<_> = bindings.filter(|&pair| rule.holds(model, pair)).collect();
            rule.held.retain(|pair| holding.contains(pair));
            for (a, b) in &holding - &rule.held {
                let line = format!("{name} c_{} c_{}", a + 1, b + 1);
                if rule.every.is_none_or(|turns| turn.is_multiple_of(turns))
                    && !fired.contains(&line)
                    && rule.holds(model, (a, b))
                {
                    rule.effect.1(model, a, b);
                    fired.push(line);
                    rule.held.extend((rule.every.is_none() && rule.holds(model, (a, b))).then_some((a, b)));
                }
            }
        }
        if fired.len() == before {
            return fired;
        }
    }
}

#[test]
fn rules_fire_as_if_every_binding_were_checked_every_time() {
    const WORLD: &str =
        "character c * 3\nfact lit\nfact owes(character, character)\nconnector gold(character): number
connector friend(character): character\ndefine even(x: character, y: character): owes(x, y) | x.gold is 0
plot main\n  wait 100\n";
    let mut firings = 0;
    for (seed, mut dice) in seeds(40) {
        let rule = |_| Rule {
            conditions: [(); 2].map(|()| (*CONDITIONS.choose(&mut dice).unwrap(), dice.random_ratio(2, 3))),
            effect: *EFFECTS.choose(&mut dice).unwrap(),
            every: dice.random_ratio(1, 6).then_some(3),
            held: BTreeSet::new(),
        };
        let (mut rules, mut model): (Vec<_>, _) = ((0..5).map(rule).collect(), Model::default());
        let text: String = rules.iter().enumerate().map(|(name, rule)| rule.source(name)).collect();
        let mut session = Session::new(&compile(&format!("{WORLD}{text}")).unwrap(), seed);
        next_turn(&mut session);
        for turn in 1..=15 {
            let ([a, b], (effect, apply)) =
                ([(); 2].map(|()| dice.random_range(0..3)), EFFECTS.choose(&mut dice).unwrap());
            let named = |word: &str| match word.trim_end_matches(|c: char| !c.is_alphanumeric()) {
                "a" => format!("c_{}{}", a + 1, &word[1..]),
                "b" => format!("c_{}{}", b + 1, &word[1..]),
                _ => word.into(),
            };
            session
                .set(&effect.split_inclusive(|c: char| !c.is_alphanumeric()).map(named).collect::<String>())
                .unwrap();
            apply(&mut model, a, b);
            let expected = fire_plainly(&mut rules, &mut model, turn);
            assert_eq!(next_turn(&mut session), expected, "seed {seed}, turn {turn}:\n{text}");
            firings += expected.len();
        }
    }
    assert!(firings > 1000, "only {firings} fired");
}
