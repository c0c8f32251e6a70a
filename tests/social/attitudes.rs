//! Derived attitudes against brute force.

use super::number;
use crate::support::{Draws, passes, started, story};

const CHARACTERS: usize = 7;
const ENTITIES: usize = 9;

type Table = [[Option<f64>; ENTITIES]; CHARACTERS];

fn name(entity: usize) -> String {
    if entity < CHARACTERS { format!("c_{}", entity + 1) } else { format!("t_{}", entity - CHARACTERS + 1) }
}

/// The product along every chain of this length that goes on from `path` to `to`, visiting nobody twice.
fn chains(table: &Table, path: &[usize], to: usize, length: usize) -> Vec<f64> {
    let here = path[path.len() - 1];
    if length == 0 {
        return if here == to { vec![1.0] } else { Vec::new() };
    }
    let set = |a: usize, b: usize| table.get(a).and_then(|row| row[b]);
    let mut products = Vec::new();
    for next in (0..ENTITIES).filter(|next| !path.contains(next)) {
        for link in [set(here, next), set(next, here)].into_iter().flatten() {
            products
                .extend(chains(table, &[path, &[next]].concat(), to, length - 1).iter().map(|p| p * link));
        }
    }
    products
}

/// The attitude, and the length of the chains that gave it.
fn brute_force(table: &Table, who: usize, to: usize) -> (f64, usize) {
    if let Some(set) = table[who][to] {
        return (set, 0);
    }
    let mut found = (0..=3).map(|length| (chains(table, &[who], to, length), length));
    let shortest = found.find(|(products, _)| !products.is_empty());
    shortest
        .map_or((0.0, 4), |(products, length)| (products.iter().sum::<f64>() / products.len() as f64, length))
}

#[test]
fn derived_attitudes_match_brute_force() {
    let mut lengths = [0; 5];
    for seed in 0..25 {
        let (mut draws, mut table) = (Draws::new(seed), Table::default());
        let mut session = started("character c * 7\ntopic t * 2\n");
        for _ in 0..4 {
            for _ in 0..4 {
                let (who, to, value) = (draws.below(CHARACTERS), draws.below(ENTITIES), draws.signed());
                table[who][to] = Some(value);
                session.set(&format!("attitude({}, {}) = {value}", name(who), name(to))).unwrap();
            }
            for (who, to) in (0..CHARACTERS).flat_map(|who| (0..ENTITIES).map(move |to| (who, to))) {
                let (expected, length) = brute_force(&table, who, to);
                let found = number(&mut session, &format!("attitude({}, {})", name(who), name(to)));
                assert!(
                    (found - expected).abs() < 6e-7,
                    "seed {seed}, {who} to {to}: {found}, not {expected}"
                );
                lengths[length] += 1;
            }
        }
    }
    assert!(lengths.iter().all(|&count| count > 300), "{lengths:?}");
}

#[test]
fn no_chain_passes_through_a_spawned_entity_that_is_removed() {
    const WASP: &str = r#"
kind wasp is character
connector pest: wasp
fact calmed
character ann
character bob
topic toll
rule calm: (!dislikes(ann, bob)) > calmed
on start
  spawn w: wasp
  pest = w & attitude(ann, w) = 1 & attitude(w, bob) = -1
  ann believes attitude(w, bob) is -1
test "it can be at the end of one, and a declared one is still a link"
  advance 2
  expect attitude(ann, bob) is -1 & !calmed
  remove pest
  advance 1
  expect attitude(ann, bob) is 0 & calmed & attitude(ann, pest) is 1
  attitude(ann, bob) = 1 & attitude(bob, toll) = 0.5
  ann believes attitude(bob, toll) is 0.5
  remove bob
  expect attitude(ann, toll) is 0.5
"#;
    for text in [WASP.replace("ann believes ", "// "), format!("hidden attitude{WASP}")] {
        passes(&story(&text));
    }
}
