//! The candidates of one `find`, indexed by their gates, so that choosing among thousands tests only a few.
//!
//! A cell that many candidates test gets a bit set for each stretch of its values, and a choice ANDs those. A cell that
//! few test is left to a [`Sieve`](super::sieve), which hears of its writes.

use plotwright_dsl::Program;
use plotwright_dsl::graph::{Link, Node};
use plotwright_dsl::ir::{Expr, KindId, Offer, Probe, Role, StateId, Type, Unit, UnitId, UnitKind, Veil};
use rustc_hash::FxHashMap;

use super::Lot;
use crate::dice::Dice;
use crate::store::{Key, Store};

/// A cell is wide if at least one candidate in so many tests it.
const WIDE: usize = 64;
/// The most stretches that a wide cell's values are cut into. With more bounds than that, the sets are a little generous.
const STRETCHES: usize = 128;

pub struct Pool {
    /// Its place among the story's pools.
    pub id: usize,
    /// In order of name.
    pub entries: Vec<Entry>,
    /// Those of the highest priority, if all the odds are constant, and the greatest of their weights.
    leaders: Vec<Lot>,
    heaviest: u64,
    /// The odds that all have, if they have the same.
    pub even: Option<(i64, i64)>,
    /// The kind that all leads are of, if some gates are on the lead and only scenes that need one have those.
    pub lead: Option<KindId>,
    pub(super) inputs: Vec<Input>,
    pub(super) wide: Vec<Wide>,
    /// For each candidate, a bit for each of the first 64 wide cells that it tests.
    pub(super) tested: Vec<u64>,
    /// The narrow cells: each one's input, and the candidates that test it.
    pub(super) narrow: Vec<(u32, Vec<(u32, Test)>)>,
}

pub struct Entry {
    pub unit: UnitId,
    /// Whether its offers match the constant receptors for certain.
    pub certain: bool,
    /// Whether it has no roles and its gates are all of its condition, so that passing them is enough.
    pub settled: bool,
    /// Its priority and weight, if they are constant.
    pub odds: Option<(i64, i64)>,
}

/// Something that gates read.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Input {
    Cell(Probe),
    /// The value that the receptor at this index asks for.
    Receptor(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Test {
    inside: bool,
    low: i64,
    high: i64,
}

pub(super) struct Wide {
    input: u32,
    /// The state and argument of a cell that has at most one; `None` for the lead.
    listed: Option<(StateId, Option<i64>)>,
    /// Where each stretch after the first starts.
    starts: Vec<i64>,
    /// For each stretch, a bit for each candidate that some value in it lets through.
    pub rows: Vec<u64>,
}

/// Who is choosing, and what for.
#[derive(Clone, Copy)]
pub struct Asking<'a> {
    /// The lead or runner, unless that is still to be cast.
    pub lead: Option<i64>,
    /// The values of each receptor. It is empty where they are all constant.
    pub values: &'a [Key],
}

impl Test {
    /// A gate on something that is not known yet lets everything through.
    #[inline]
    pub(super) fn passes(self, value: Option<i64>) -> bool {
        value.is_none_or(|value| (self.low..=self.high).contains(&value) == self.inside)
    }
}

impl Input {
    #[inline(never)]
    pub(super) fn read(&self, store: &Store, asking: Asking) -> Option<i64> {
        match self {
            Self::Cell(Probe { state, args }) => Some(match args[..] {
                [] => store.get(*state, &[]),
                [arg] => store.get(*state, &[arg.or(asking.lead)?]),
                _ => store.get(*state, &args.iter().map(|arg| arg.or(asking.lead)).collect::<Option<Key>>()?),
            }),
            Self::Receptor(index) => {
                asking.values.get(*index).filter(|values| values.len() == 1).map(|values| values[0])
            }
        }
    }
}

impl Pool {
    pub fn new(program: &Program, node: Node, id: usize) -> Self {
        let (entries, leaders, inputs, wide, tested, narrow) = Default::default();
        let mut pool =
            Self { id, entries, leaders, heaviest: 0, even: None, lead: None, inputs, wide, tested, narrow };
        let receptors = if let Node::Reference(reference) = node {
            &program.code.references[reference].receptors[..]
        } else {
            &[]
        };
        let (mut known, mut testers) = (FxHashMap::default(), Vec::new());
        for (id, link) in program.scenes.candidates(node) {
            let unit = &program.code.units[id];
            // An interaction's lead is its scene's, which need not be who is asking.
            let gates = program.gates(id);
            let settled = is_all_gates(unit, gates.len());
            let gates = gates
                .into_iter()
                .filter(|_| unit.interaction.is_none())
                // A player's menu goes by what its character believes.
                .filter(|gate| {
                    node != Node::Prompts || program.schema.states[gate.probe.state].veil == Veil::Common
                })
                .map(|gate| (Input::Cell(gate.probe), gate.range, gate.inside));
            let varying = receptors.iter().enumerate().filter(|(_, (_, values))| values.is_empty());
            let offered = varying.filter_map(|(index, (name, _))| {
                Some((Input::Receptor(index), sole_offer(&unit.offers, *name)?, true))
            });
            for (input, (low, high), inside) in gates.chain(offered) {
                let input = *known.entry(input).or_insert_with_key(|input| {
                    pool.inputs.push(input.clone());
                    testers.push(Vec::new());
                    testers.len() - 1
                });
                testers[input].push((pool.entries.len() as u32, Test { inside, low, high }));
            }
            pool.entries.push(Entry {
                unit: id,
                certain: link == Link::Answers,
                settled,
                odds: unit.odds.constant(),
            });
        }
        let is_led = |input: &Input| matches!(input, Input::Cell(probe) if probe.args.contains(&None));
        let led = pool
            .inputs
            .iter()
            .zip(&testers)
            .filter(|(input, _)| is_led(input))
            .flat_map(|(_, testers)| testers);
        pool.lead = lead_kind(program, led.map(|&(entry, _)| pool.entries[entry as usize].unit));
        pool.index(testers);
        pool.even = pool
            .entries
            .first()
            .and_then(|first| first.odds)
            .filter(|&odds| odds.1 > 0 && pool.entries.iter().all(|entry| entry.odds == Some(odds)));
        if pool.entries.iter().all(|entry| entry.odds.is_some()) {
            pool.leaders = pool
                .entries
                .iter()
                .enumerate()
                .filter_map(|(index, entry)| Lot::new(index, entry.odds?.0, entry.odds?.1))
                .collect();
            let top = pool.leaders.iter().map(|lot| lot.priority).max();
            pool.leaders.retain(|lot| Some(lot.priority) == top);
            pool.heaviest = pool.leaders.iter().map(|lot| lot.weight).max().unwrap_or_default();
        }
        pool
    }

    /// Sorts the inputs into wide and narrow, given the candidates that test each.
    fn index(&mut self, testers: Vec<Vec<(u32, Test)>>) {
        self.tested = vec![0; self.entries.len()];
        for (input, testers) in testers.into_iter().enumerate() {
            if testers.len() * WIDE >= self.entries.len() || matches!(self.inputs[input], Input::Receptor(_))
            {
                let (wide, is_exact) = Wide::new(input as u32, &self.inputs[input], &testers, self.words());
                let bit = 1_u64.checked_shl(self.wide.len() as u32).unwrap_or(0);
                for &(entry, _) in &testers {
                    self.tested[entry as usize] |= bit;
                    self.entries[entry as usize].settled &= is_exact && bit != 0;
                }
                self.wide.push(wide);
            } else {
                self.narrow.push((input as u32, testers));
            }
        }
    }

    /// The length of a bit set of its candidates.
    #[inline]
    pub fn words(&self) -> usize {
        self.entries.len().div_ceil(64)
    }

    /// Whether it has so few candidates that one word has a bit for each. All its cells are wide then, and it needs no sieve.
    #[inline]
    pub fn is_small(&self) -> bool {
        self.entries.len() <= WIDE
    }

    /// A bit for each candidate of a small pool that its gates may let through.
    #[inline]
    pub fn open(&self, store: &Store, asking: Asking) -> u64 {
        let mut open = u64::MAX.checked_shr((64 - self.entries.len()) as u32).unwrap_or(0);
        for wide in &self.wide {
            open &= wide.rows[wide.row(wide.read(self, store, asking), 1)];
            if open == 0 {
                break;
            }
        }
        open
    }

    /// One try at a draw among all the candidates. It may come to nothing.
    #[inline]
    pub fn guess(&self, dice: &mut Dice) -> Option<usize> {
        match self.even {
            Some(_) => Some(dice.index(self.entries.len())),
            None => {
                Lot::guess(&self.leaders, self.heaviest, dice).map(|guess| self.leaders[guess].index as usize)
            }
        }
    }
}

impl Wide {
    #[inline(always)]
    pub fn read(&self, pool: &Pool, store: &Store, asking: Asking) -> Option<i64> {
        match self.listed {
            Some((state, arg)) => Some(store.get(state, &[arg.or(asking.lead)?])),
            None => pool.inputs[self.input as usize].read(store, asking),
        }
    }

    /// Where the row for a value starts. One that is not known has the last row, which lets everything through.
    #[inline]
    pub fn row(&self, value: Option<i64>, words: usize) -> usize {
        value.map_or(self.starts.len() + 1, |value| self.starts.partition_point(|&start| start <= value))
            * words
    }

    /// Also says whether its sets are exact.
    fn new(input: u32, what: &Input, testers: &[(u32, Test)], words: usize) -> (Self, bool) {
        // A cell with no argument is the first of its list.
        let listed = match what {
            Input::Cell(Probe { state, args }) if args.len() <= 1 => {
                Some((*state, *args.first().unwrap_or(&Some(0))))
            }
            _ => None,
        };
        let mut starts: Vec<_> =
            testers.iter().flat_map(|(_, test)| [test.low, test.high.saturating_add(1)]).collect();
        starts.sort_unstable();
        starts.dedup();
        let is_exact = starts.len() <= STRETCHES;
        let starts: Vec<_> =
            starts.iter().copied().step_by(starts.len().div_ceil(STRETCHES).max(1)).collect();
        let mut rows = vec![u64::MAX; (starts.len() + 2) * words];
        for (stretch, row) in rows.chunks_exact_mut(words).enumerate().take(starts.len() + 1) {
            let first = stretch.checked_sub(1).map_or(i64::MIN, |before| starts[before]);
            let last = starts.get(stretch).map_or(i64::MAX, |next| next.saturating_sub(1));
            for &(entry, test) in testers {
                let barred = if test.inside {
                    last < test.low || first > test.high
                } else {
                    first >= test.low && last <= test.high
                };
                row[entry as usize / 64] &= !(u64::from(barred) << (entry % 64));
            }
        }
        (Self { input, listed, starts, rows }, is_exact)
    }
}

/// Whether a unit needs no casting, and each part of its condition tests one fixed cell and is among so many gates.
fn is_all_gates(unit: &Unit, gates: usize) -> bool {
    let is_fixed = |value: &Expr| matches!(value, Expr::Read(address) if address.args.iter().all(|arg| arg.constant().is_some()));
    let is_gate = |condition: &Expr| match condition {
        Expr::Within(value, ..) => is_fixed(value),
        Expr::Not(fact) => is_fixed(fact),
        fact => is_fixed(fact),
    };
    let conditions = || unit.join.conditions().filter(|condition| condition.constant() != Some(1));
    unit.interaction.is_none()
        && unit.join.roles.is_empty()
        && conditions().all(is_gate)
        && conditions().count() == gates
}

/// The narrowest kind that the leads of these units are all of, if they are scenes that need one.
fn lead_kind(program: &Program, units: impl Iterator<Item = UnitId>) -> Option<KindId> {
    let kinds = units.map(|unit| &program.code.units[unit]).map(|unit| match unit.join.roles.first()? {
        Role { ty: Type::Entity(kind), optional: false, .. } if unit.kind == UnitKind::Scene => Some(*kind),
        _ => None,
    });
    let shared = |a: KindId, b| {
        program.schema.kinds[a].lineage.iter().copied().find(|&kind| program.schema.is_a(b, kind))
    };
    kinds.reduce(|a, b| shared(a?, b?))?
}

/// The one value that a unit offers under a name, as a range, if it is constant.
fn sole_offer(offers: &[Offer], name: i64) -> Option<(i64, i64)> {
    let mut named = offers.iter().filter(|offer| offer.name == name);
    let value = named.next()?.value.constant()?;
    named.next().is_none().then_some((value, value))
}
