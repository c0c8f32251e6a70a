//! Lets a designer look into a running story: its entities, their state, goals, plans and moods. Nothing here changes it.

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{
    AXES, GoalTest, KindId, NONE, Social, Space, State, StateId, Symbol, Tally, Type, UnitId, Veil, spelling,
};

use super::{Error, PlannedStep, Session, Value};
use crate::plan::Plan;
use crate::store::Key;
use crate::vm::Runner;

/// An entity that has not been removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntityInfo {
    /// Its identifier.
    pub id: String,
    /// Its display name.
    pub name: String,
    /// Its kind, then each kind that that is a sort of.
    pub kinds: Vec<String>,
    /// The identifier of whatever holds it.
    pub at: Option<String>,
}

/// One value of a fact or connector, as [`Session::write`] names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The fact or connector.
    pub state: String,
    /// Its arguments.
    pub args: Vec<String>,
    /// What it holds.
    pub value: Value,
    /// The band that its number lies in.
    pub band: Option<String>,
    /// What it can hold.
    pub domain: Domain,
}

/// What a fact or connector can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    /// True or false.
    Fact,
    /// A number, with its range if it has one.
    Number(Option<(Number, Number)>),
    /// One of these words, or `none`.
    Words(Vec<String>),
    /// An entity of this kind, or `none`.
    Kind(String),
    /// A text.
    Text,
}

/// A goal or mission that a character wants or has closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalInfo {
    /// Its name with its arguments.
    pub call: String,
    /// `open`, `shut` (its `when` or `needs` does not hold), `achieved`, `failed` or `dropped`.
    pub state: &'static str,
    /// If it is open, `(1 - measure) * weight`, by which the character ranks it.
    pub urgency: Option<Number>,
    /// The steps that remain of the plan that it is following, the next first.
    pub plan: Vec<PlannedStep>,
}

/// How a character feels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mood {
    /// What `mood(c)` gives.
    pub word: String,
    /// Its pleasure, arousal and dominance, each with its name.
    pub axes: [(&'static str, Number); 3],
}

/// Where a story is among its scenes, tickets and plots, by their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Whereabouts {
    /// The chain that led to the waiting menu, the outermost first.
    pub running: Vec<String>,
    /// Those that are part-way through, and go on in a later turn.
    pub resting: Vec<String>,
    /// Those that have begun, each with how often and the last turn in which it did.
    pub begun: Vec<(String, u32, u32)>,
}

impl Session {
    /// The entities of a kind, or with `None` all of them. Characters come first. An unknown kind has none.
    pub fn entities(&self, kind: Option<&str>) -> impl Iterator<Item = EntityInfo> {
        let (kinds, roster) = (&self.story.program().schema.kinds, &self.world.store.roster);
        let kind = kind.map_or(Some(KindId::ENTITY), |name| {
            kinds.iter().position(|kind| &*kind.name == name).map(KindId::at)
        });
        let members = move |of| roster.members(of).iter().map(|&entity| i64::from(entity));
        let in_order = move |kind| {
            let characters = members(KindId::CHARACTER).filter(move |&entity| roster.is_a(entity, kind));
            characters.chain(members(kind).filter(move |&entity| !roster.is_a(entity, KindId::CHARACTER)))
        };
        kind.into_iter().flat_map(in_order).map(|entity| self.entity_info(entity))
    }

    /// The entity with this identifier.
    pub fn entity(&self, id: &str) -> Result<EntityInfo, Error> {
        Ok(self.entity_info(self.named(id, Type::ENTITY)?))
    }

    fn entity_info(&self, entity: i64) -> EntityInfo {
        let (program, store) = (self.story.program(), &self.world.store);
        let (kinds, at) = (&program.schema.kinds, store.get(StateId::AT, &[entity]));
        let id = |entity| store.roster.identifier(entity, program).to_owned();
        EntityInfo {
            id: id(entity),
            name: self.world.printed(entity, Type::ENTITY, program),
            kinds: kinds[store.roster.kind(entity)]
                .lineage
                .iter()
                .map(|&kind| kinds[kind].name.to_string())
                .collect(),
            at: (at != NONE).then(|| id(at)),
        }
    }

    /// The state whose first argument is this entity, or with `None` that which belongs to no entity. Of a state with
    /// more arguments than that, only the cells that have been given a value are listed.
    pub fn cells(&self, of: Option<&str>) -> Result<Vec<Cell>, Error> {
        let (of, store) = (of.map(|name| self.named(name, Type::ENTITY)).transpose()?, &self.world.store);
        let mut cells = Vec::new();
        for (id, state) in self.named_states() {
            let mut keys: Vec<Key> = match (&state.args[..], of) {
                ([], None) => vec![Key::new()],
                (&[Type::Entity(kind)], Some(of)) if store.roster.is_a(of, kind) => {
                    vec![Key::from_slice(&[of])]
                }
                ([Type::Entity(_), _, ..], Some(_)) | ([Type::Word(_), ..], None) => {
                    let keys = store.cells(id).map(|(key, ..)| key);
                    keys.filter(|key| of.is_none_or(|of| key[0] == of)).collect()
                }
                _ => continue,
            };
            keys.sort_unstable();
            cells.extend(keys.iter().map(|key| self.cell(id, key)));
        }
        Ok(cells)
    }

    /// A character's goals and missions, the most urgent first.
    pub fn goals(&mut self, who: &str) -> Result<Vec<GoalInfo>, Error> {
        let mut goals = Vec::new();
        for (goal, key) in self.world.store.wants(self.named(who, Type::CHARACTER)?).to_vec() {
            let rank = self.trying(false, |vm| vm.rank(goal, &key))?;
            let mut is = |test| self.vm().eval().goal_test(test, goal, &key);
            let state = match rank {
                Some(_) => "open",
                None if is(GoalTest::Pursues) => "shut",
                None if is(GoalTest::Achieved) => "achieved",
                None if is(GoalTest::Failed) => "failed",
                None => "dropped",
            };
            let steps = self.plan_of(goal, &key).into_iter().flat_map(|plan| plan.steps.iter().rev());
            let info = GoalInfo {
                call: self.call(goal, &key[1..]),
                state,
                urgency: rank.map(|(_, urgency)| Number(urgency / Number::ONE)),
                plan: steps.map(|step| self.planned(step)).collect(),
            };
            goals.push((rank, info));
        }
        goals.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        Ok(goals.into_iter().map(|(_, info)| info).collect())
    }

    /// A character's mood.
    pub fn mood(&mut self, who: &str) -> Result<Mood, Error> {
        let (who, mut axes) = (self.named(who, Type::CHARACTER)?, AXES.map(|axis| (axis, Number(0))));
        let octant = self.trying(false, |vm| {
            for (axis, value) in &mut axes {
                value.0 = vm.eval().social(Social::Mood(spelling(axis)), &[who])?;
            }
            vm.eval().social(Social::Octant, &axes.map(|(_, value)| value.0))
        })?;
        let scale =
            self.story.program().schema.scales.iter().find(|scale| scale.built_in && &*scale.name == "mood");
        let word = scale.and_then(|scale| scale.words.get(octant as usize));
        Ok(Mood { word: word.map(ToString::to_string).unwrap_or_default(), axes })
    }

    /// Where the story is.
    pub fn whereabouts(&self) -> Whereabouts {
        let (units, clock) = (&self.story.program().schema.units, &self.world.clock);
        let name = |unit: UnitId| units[unit].name.to_string();
        let mut resting = Vec::new();
        clock.each_waiting(|thread| resting.extend(thread.frames.iter().map(|frame| frame.unit)));
        resting.sort_unstable();
        resting.dedup();
        let begun = (0..units.len()).map(UnitId::at).filter_map(|unit| {
            let tally = Tally(self.world.store.get(StateId::BEGUN, &[unit.cell()]));
            tally.last().map(|last| (name(unit), tally.times() as u32, last))
        });
        Whereabouts {
            running: self.world.thread.frames.iter().map(|frame| name(frame.unit)).collect(),
            resting: resting.into_iter().map(name).collect(),
            begun: begun.collect(),
        }
    }

    /// The facts and connectors that a story can name, without the engine's own records.
    pub(super) fn named_states(&self) -> impl Iterator<Item = (StateId, &State)> {
        let schema = &self.story.program().schema;
        let states = schema.states.iter().enumerate().map(|(index, state)| (StateId::at(index), state));
        states.filter(|&(id, state)| {
            !state.name.contains(' ')
                && !matches!(state.veil, Veil::Knowledge(_))
                && schema.find(Space::Values, &state.name) == Some(Symbol::State(id))
        })
    }

    pub(super) fn cell(&self, id: StateId, key: &[i64]) -> Cell {
        let (program, schema) = (self.story.program(), &self.story.program().schema);
        let (state, value) = (&schema.states[id], self.value_at(id, key));
        let band = match (state.holds, &value) {
            (Type::Number(Some(bands)), Value::Number(number)) => {
                let bands = &schema.bands[bands];
                let index = bands.starts.partition_point(|&start| start <= number.0);
                schema.scales[bands.scale].words.get(index).map(ToString::to_string)
            }
            _ => None,
        };
        let domain = match (state.holds, state.range) {
            (Type::Bool, _) => Domain::Fact,
            (Type::Word(scale), _) => {
                Domain::Words(schema.scales[scale].words.iter().map(ToString::to_string).collect())
            }
            (Type::Entity(kind), _) => Domain::Kind(schema.kinds[kind].name.to_string()),
            (Type::Text, _) => Domain::Text,
            (_, (low, high)) => Domain::Number(
                (low > -Number::MAX && high < Number::MAX).then_some((Number(low), Number(high))),
            ),
        };
        let arg = |(&arg, &ty)| Value::of(arg, ty, &self.world, program).to_string();
        let args = key.iter().zip(&state.args).map(arg).collect();
        Cell { state: state.name.to_string(), args, value, band, domain }
    }

    /// The plan of a goal's ticket, whether it waits or is running.
    fn plan_of(&self, goal: UnitId, key: &Key) -> Option<&Plan> {
        if matches!(&self.world.runner, Some(Runner::Goal(own, own_key)) if (*own, own_key) == (goal, key)) {
            return self.world.thread.plans.last().map(|(_, plan)| plan);
        }
        self.world.clock.tickets.find(goal, key)?.plan()
    }
}
