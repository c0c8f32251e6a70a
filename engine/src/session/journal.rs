//! The journal: the missions that characters have taken up, and how far each has got.

use plotwright_dsl::ir::{GoalTest, Mission, NONE, Type, UnitId};

use super::{Error, Session, Value};
use crate::fault::Outcome;
use crate::store::Key;
use crate::vm::Vm;

/// One mission of one character.
#[derive(Clone, Debug, PartialEq)]
pub struct JournalEntry {
    /// The identifier of the character who took it up.
    pub who: String,
    /// The mission's name.
    pub name: String,
    /// Its arguments.
    pub args: Vec<Value>,
    /// Its `prompt`, or else its name and arguments.
    pub title: String,
    /// The identifier of the character who gave it.
    pub giver: Option<String>,
    /// How it stands.
    pub state: MissionState,
    /// The stages that have been reached and have journal text, in order.
    pub stages: Vec<JournalStage>,
}

/// A stage of a mission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JournalStage {
    /// Its journal text.
    pub text: String,
    /// Whether it is done.
    pub done: bool,
}

/// How a mission stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MissionState {
    /// It is under way.
    Open,
    /// All its stages are done.
    Achieved,
    /// One of its `fails` lines came to hold.
    Failed,
}

impl MissionState {
    /// Its name in lower case.
    pub fn word(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Achieved => "achieved",
            Self::Failed => "failed",
        }
    }
}

impl Session {
    /// The missions of the character with this identifier, or with `None` of each that a player drives or guides. Each
    /// character's open ones come first. It changes nothing.
    pub fn journal(&mut self, who: Option<&str>) -> Result<Vec<JournalEntry>, Error> {
        let who = who.map(|name| self.named(name, Type::CHARACTER)).transpose()?;
        self.trying(false, |vm| {
            let mut entries = Vec::new();
            let players = vm.world.store.roster.players.iter().map(|&player| player.into());
            for character in who.map_or_else(|| players.collect(), |who| vec![who]) {
                if who.is_none() && vm.player_trait(character)?.is_none() {
                    continue;
                }
                let first = entries.len();
                for (goal, key) in vm.world.store.wants(character).to_vec() {
                    if let Some(mission) = vm.program.code.units[goal].mission() {
                        entries.extend(entry(vm, goal, mission, &key)?);
                    }
                }
                entries[first..].sort_by_key(|entry| entry.state);
            }
            Ok(entries)
        })
    }
}

/// A mission's entry, unless it has been dropped.
fn entry<'a>(vm: &mut Vm<'a>, id: UnitId, mission: &'a Mission, key: &Key) -> Outcome<Option<JournalEntry>> {
    let states = [
        (GoalTest::Pursues, MissionState::Open),
        (GoalTest::Achieved, MissionState::Achieved),
        (GoalTest::Failed, MissionState::Failed),
    ];
    let Some((_, state)) = states.into_iter().find(|&(test, _)| vm.eval().goal_test(test, id, key)) else {
        return Ok(None);
    };
    let (program, done, mut stages) = (vm.program, vm.eval().stages_done(mission, key), Vec::new());
    let reached = if state == MissionState::Achieved { mission.stages.len() } else { done + 1 };
    for (index, stage) in mission.stages.iter().enumerate().take(reached) {
        let Some(text) = &stage.text else { continue };
        let text = vm.in_goal(id, key, |vm| vm.word(text, None))?;
        stages.push(JournalStage {
            text: vm.out.str(text, program).into(),
            done: index < done || state == MissionState::Achieved,
        });
    }
    let (title, signature, store) = (vm.goal_label(id, key)?, &program.schema.units[id], &vm.world.store);
    let identifier = |who| store.roster.identifier(who, program).to_owned();
    Ok(Some(JournalEntry {
        who: identifier(key[0]),
        name: signature.name.to_string(),
        args: key[1..]
            .iter()
            .zip(&signature.params)
            .map(|(&arg, &ty)| Value::of(arg, ty, vm.world, program))
            .collect(),
        title,
        giver: Some(store.get(mission.kept[0], key)).filter(|&giver| giver != NONE).map(identifier),
        state,
        stages,
    }))
}
