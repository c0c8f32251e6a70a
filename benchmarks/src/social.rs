//! Workload D: a town in which everyone plays a scene with a neighbour, every turn.

use std::collections::BTreeSet;
use std::{array, fs};

use anyhow::{Context, Result, ensure};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::bench::{Bench, rate};
use crate::ours::Ours;
use crate::prose::{SEED, chance, words};
use crate::python;
use crate::report::{Row, Target, Unit};

const CONNECTORS: usize = 5;
/// A character and the ten others in its place.
const PLACE: usize = 11;

/// The people and their scenes. The peer's script reads this as JSON.
#[derive(Serialize)]
pub struct Town {
    seed: u64,
    people: Vec<Person>,
    scenes: Vec<Scene>,
}

#[derive(Serialize)]
struct Person {
    name: String,
    place: usize,
    values: [u32; CONNECTORS],
}

/// Its line is the lead's name, the text, and the partner's name.
#[derive(Serialize)]
struct Scene {
    lead: Role,
    partner: Role,
    text: String,
}

/// Connector `reads` must lie in `low..=high`; `amount` is then added to connector `writes`, modulo 100.
#[derive(Serialize)]
struct Role {
    reads: usize,
    low: u32,
    high: u32,
    writes: usize,
    amount: u32,
}

/// What the peer's script prints.
#[derive(Deserialize)]
struct Outcome {
    first_turn: Vec<String>,
    actions_per_second: f64,
}

/// Times whole turns.
pub fn play(bench: &Bench, count: usize) -> Result<Vec<Row>> {
    let town = Town::generate(count);
    let mut ours = Ours::start(bench, town.story())?;
    town.audit(&ours.next_text()?).context("Plotwright")?;

    let json = bench.pack.with_extension("json");
    let neighborly = || {
        let outcome: Outcome = serde_json::from_slice(&python::run("social.py", &[json.as_os_str()])?)?;
        town.audit(&outcome.first_turn).context("the peer")?;
        Ok(outcome.actions_per_second)
    };
    let peer = bench.peer(|| Ok(fs::write(&json, serde_json::to_vec(&town)?)?))?.map(|()| neighborly);
    let (ours, peer) = bench.medians(|| rate(&mut ours), peer)?;
    Ok(vec![Row {
        title: format!("D: social turns, {} characters", town.people.len()),
        unit: Unit::PerSecond("actions"),
        ours,
        peer: peer.map(|rate| ("Neighborly", rate)),
        target: Some(Target::Times(200.0)),
    }])
}

impl Town {
    /// A town of at least `count` people, in full places.
    pub fn generate(count: usize) -> Self {
        let chance = &mut chance();
        let person = |number| Person {
            name: format!("Villager{number}"),
            place: number / PLACE,
            values: array::from_fn(|_| chance.gen_range(0..100)),
        };
        let people = (0..count.next_multiple_of(PLACE)).map(person).collect();
        // Each half of each connector opens one scene, so a lead always has five to choose from.
        let scene = |number: usize| {
            let text = words(chance, 8);
            let mut role = |half: usize| {
                let low = if half.is_multiple_of(2) { 0 } else { 50 };
                let (writes, amount) = (chance.gen_range(0..CONNECTORS), chance.gen_range(1..100));
                Role { reads: half / 2 % CONNECTORS, low, high: low + 49, writes, amount }
            };
            Scene { lead: role(number), partner: role(number + 3), text }
        };
        Self { seed: SEED, people, scenes: (0..2 * CONNECTORS).map(scene).collect() }
    }

    /// Follows the first turn: everyone must lead one scene, with a neighbour, while its conditions hold.
    fn audit(&self, lines: &[String]) -> Result<()> {
        let mut values: Vec<_> = self.people.iter().map(|person| person.values).collect();
        let mut leads = BTreeSet::new();
        for line in lines {
            let (lead, scene, partner) =
                self.parse(line).with_context(|| format!("{line:?} is malformed"))?;
            let neighbours = lead != partner && self.people[lead].place == self.people[partner].place;
            ensure!(neighbours && leads.insert(lead), "{line:?} is miscast");
            for (who, role) in [(lead, &scene.lead), (partner, &scene.partner)] {
                let values = &mut values[who];
                ensure!((role.low..=role.high).contains(&values[role.reads]), "{line:?} was closed");
                values[role.writes] = (values[role.writes] + role.amount) % 100;
            }
        }
        ensure!(leads.len() == self.people.len(), "only {} characters took their turn", leads.len());
        Ok(())
    }

    /// The lead, scene and partner that a line tells of.
    fn parse(&self, line: &str) -> Option<(usize, &Scene, usize)> {
        let (lead, rest) = line.split_once(' ')?;
        let (text, partner) = rest.strip_suffix('.')?.rsplit_once(' ')?;
        let person = |name| self.people.iter().position(|person| person.name == name);
        Some((person(lead)?, self.scenes.iter().find(|scene| scene.text == text)?, person(partner)?))
    }

    /// The town in Plotwright's language.
    pub fn story(&self) -> String {
        let mut text =
            "kind villager is character\n  wants mingle\n\ngoal mingle\n  find chat\n\n".to_owned();
        text.extend((0..CONNECTORS).map(|c| format!("connector c{c}(character): 0..99\n")));
        for (number, Scene { lead, partner, text: said }) in self.scenes.iter().enumerate() {
            text += &format!("\nscene s{number}\n  cast lead: character where {}\n", lead.condition("lead"));
            text += &format!(
                "  cast other: character where other.at is lead.at & {}\n",
                partner.condition("other")
            );
            text += &format!("  offers chat\n  {} & {}\n", lead.effect("lead"), partner.effect("other"));
            text += &format!("  \"{{lead}} {said} {{other}}.\"\n");
        }
        text.extend((0..self.people.len() / PLACE).map(|place| format!("\nplace p{place}")));
        for (number, Person { name, place, values }) in self.people.iter().enumerate() {
            text += &format!("\n\nvillager v{number} \"{name}\"\n  at = p{place}");
            text.extend(values.iter().enumerate().map(|(c, value)| format!(" & c{c} = {value}")));
        }
        text + "\n"
    }
}

impl Role {
    fn condition(&self, who: &str) -> String {
        format!("{who}.c{} in {}..{}", self.reads, self.low, self.high)
    }

    fn effect(&self, who: &str) -> String {
        format!("{who}.c{0} = ({who}.c{0} + {1}) % 100", self.writes, self.amount)
    }
}
