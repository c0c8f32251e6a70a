//! The save format, as `docs/saves.md` describes it. A change here that old saves cannot be read by needs a new
//! version, a migration and a fixture.

use std::sync::Arc;

use plotwright_dsl::base::stable_hash;
use serde::{Deserialize, Serialize};

use crate::dice::Dice;

/// How every save starts.
pub const MAGIC: &str = "plotwright-save";
const VERSION: u32 = 1;
/// The most bytes in a save. One of 100,000 characters with long memories takes 1.5 GB.
pub const LARGEST_SAVE: usize = 4_000_000_000;

/// A value, to be read by its sort: `None` is `none`.
pub type Cell = Option<i64>;

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub pack: String,
    /// The packs that it builds on, directly or not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bases: Vec<String>,
    /// Of the source that it was made from.
    pub fingerprint: u64,
    pub seed: u64,
    /// The story's, the wording's and the answers'.
    pub dice: [Dice; 3],
    pub clock: Clock,
    pub state: Part,
    /// What fitted nothing in earlier loads, oldest first.
    pub carried: Vec<Arc<Part>>,
    /// How many removed entities have been forgotten, and how many the last sweep kept.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forgotten: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: u32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Some state, with the tables that its values point into.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Part {
    /// The names of entities, words, units and grammars, and texts.
    pub names: Vec<Arc<str>>,
    pub outlines: Vec<Outline>,
    /// Each is an outline and a line of it.
    pub steps: Vec<(usize, usize)>,
    pub spawned: Vec<Spawned>,
    /// In a carried part, the entities that live on without the traits of a `spawn` step that is gone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub orphans: Vec<Spawned>,
    pub columns: Vec<Column>,
    pub runs: Vec<Run>,
}

/// The shape of a unit's steps, by which a position is found again in an edited one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outline {
    pub unit: Arc<str>,
    pub kind: Arc<str>,
    pub lines: Vec<Line>,
}

/// A step's sort, the line whose block it is in, and the hash of its `#id` or text (0 if it has neither).
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line(pub char, pub Option<usize>, pub u64);

#[derive(Clone, Serialize, Deserialize)]
pub struct Spawned {
    pub id: Arc<str>,
    pub kind: Arc<str>,
    /// The `spawn` step, if that gave it traits.
    pub step: Cell,
    /// The turn of the first sweep that found it removed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missed: Option<u32>,
}

/// The written cells of one fact, connector or record.
#[derive(Clone, Serialize, Deserialize)]
pub struct Column {
    pub name: Arc<str>,
    /// Which record of the unit of that name it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<Arc<str>>,
    /// The sort of each argument, and then of the value.
    pub sorts: String,
    /// Row after row.
    pub cells: Vec<Cell>,
}

/// Some values, with the sort of each.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row(pub String, pub Vec<Cell>);

/// A thread, and whose it is.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub owner: Owner,
    pub unit: Arc<str>,
    pub key: Row,
    /// Whether it is the one that is running.
    pub running: bool,
    /// The last turn that a plot had.
    pub turn: u32,
    pub frames: Vec<Frame>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errands: Vec<(usize, Errand)>,
    /// In a carried part, if it was restored with something missing: a hash of the thread that was made of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<u64>,
}

/// What a script has left to be done. It is saved with the number of frames that there are when its time comes.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Errand {
    /// A unit, and its runner and arguments.
    Run(Arc<str>, Row),
    /// The taker and the giver of a mission.
    Brief(Row),
    End(Option<Arc<str>>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    Plot,
    Goal,
    Once,
    Script,
    Test,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Frame {
    pub step: i64,
    pub phase: Phase,
    pub locals: Vec<Local>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loops: Vec<Pass>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skips: Vec<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
}

/// The plan of the `achieve` that a frame is at.
#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    /// Each action with its arguments and what it was expected to cost, the next last.
    pub steps: Vec<(Binding, i64)>,
    pub waits: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Before,
    Ready,
    Done,
    Until(u32),
}

/// A slot's name, its sort and value, and the step that bound it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Local(pub Arc<str>, pub char, pub Cell, pub Cell);

#[derive(Clone, Serialize, Deserialize)]
pub struct Pass {
    pub step: i64,
    pub left: i64,
    pub sort: char,
    pub items: Vec<Cell>,
}

/// How far the turn has got. Its values point into the tables of the snapshot's `state`.
#[derive(Serialize, Deserialize)]
pub struct Clock {
    pub turn: u32,
    pub stage: Stage,
    pub order: Vec<Cell>,
    pub page: Page,
    pub acting: Cell,
    pub checked: bool,
    pub done: bool,
    pub tried: Vec<Binding>,
    pub closed: Vec<Binding>,
    pub rule: Option<Arc<str>>,
    pub due: Vec<Binding>,
    pub fired: Vec<Binding>,
    pub busy: bool,
    pub passes: u32,
    pub spent: bool,
    pub happened: bool,
    pub waits_on_time: bool,
    pub idle: u32,
    pub advancing: u32,
    pub last_named: Cell,
    pub ended: bool,
    pub ending: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending_title: Option<Arc<str>>,
    pub reported: Vec<(u32, u32, u32)>,
    pub stalled: Vec<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub talk: Option<Talk>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stalled_hooks: Vec<usize>,
    /// The latest moment of the minds, and that of their last look around.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minds: Option<[i64; 2]>,
    /// How many legs and deeds they have gathered since they were last tidied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gathered: Option<u32>,
}

/// How far a player has got in the menus of a talk. The picks mean something only in the same source.
#[derive(Serialize, Deserialize)]
pub struct Talk {
    pub greeted: bool,
    pub asked: bool,
    pub picks: Vec<i64>,
    pub label: Option<(Arc<str>, Vec<Arc<str>>)>,
}

/// A goal or rule, and the key of its records.
#[derive(Clone, Serialize, Deserialize)]
pub struct Binding(pub Arc<str>, pub Row);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Start(usize),
    Between,
    Guidance,
    Plots,
    Characters,
    Rules,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Page {
    Top,
    Goals,
    Weight(Binding),
    Take,
    Give(usize),
}

impl Snapshot {
    pub fn encode(&self) -> Result<Vec<u8>, String> {
        let body =
            serde_json::to_string(self).map_err(|why| format!("the story could not be saved: {why}"))?;
        let save = format!("{MAGIC} {VERSION} {:016x}\n{body}\n", stable_hash(&body));
        if save.len() > LARGEST_SAVE {
            return Err(format!("the story has grown too large to save: the limit is {LARGEST_SAVE} bytes"));
        }
        Ok(save.into_bytes())
    }

    /// Reads a save, or says in a player's words why it cannot.
    pub fn decode(save: &[u8]) -> Result<Self, String> {
        if !save.starts_with(MAGIC.as_bytes()) {
            return Err("this is not a Plotwright save".into());
        }
        let damaged = |how: &str| format!("this save is damaged: {how}");
        let (head, body) = save.split_at(save.iter().position(|&byte| byte == b'\n').unwrap_or(save.len()));
        let mut words = str::from_utf8(head).unwrap_or_default().split_whitespace().skip(1);
        match words.next().and_then(|version| version.parse::<u32>().ok()) {
            Some(VERSION) if save.len() <= LARGEST_SAVE => {}
            Some(VERSION) => {
                return Err(format!("this save is larger than the limit of {LARGEST_SAVE} bytes"));
            }
            Some(version) if version > VERSION => {
                return Err(format!(
                    "this save is from a newer Plotwright: its format is version {version}, and this one reads up to {VERSION}"
                ));
            }
            _ => return Err(damaged("its first line names no version")),
        }
        let body = str::from_utf8(body).unwrap_or_default().trim();
        if words.next().and_then(|sum| u64::from_str_radix(sum, 16).ok()) != Some(stable_hash(body)) {
            return Err(damaged("it is cut short, or has been changed"));
        }
        let snapshot: Self = serde_json::from_str(body).map_err(|why| damaged(&why.to_string()))?;
        let sound = snapshot.carried.iter().all(|part| part.is_sound())
            && snapshot.state.is_sound()
            && snapshot.forgotten <= u64::MAX / 2;
        if sound { Ok(snapshot) } else { Err(damaged("its tables do not agree")) }
    }
}

impl Part {
    /// Whether its steps and rows have the shape that restoring relies on.
    fn is_sound(&self) -> bool {
        let nested = |outline: &Outline| {
            outline.lines.iter().enumerate().all(|(index, line)| line.1.is_none_or(|parent| parent < index))
        };
        self.outlines.iter().all(nested)
            && self.steps.iter().all(|&(outline, line)| {
                self.outlines.get(outline).is_some_and(|outline| line < outline.lines.len())
            })
            && self.columns.iter().all(|column| {
                column.sorts.is_ascii() && column.cells.len().checked_rem(column.sorts.len()) == Some(0)
            })
            && self.spawned.len() <= plotwright_dsl::base::limits::ENTITIES
            && self.runs.iter().all(|run| run.frames.len() <= crate::fault::CALL_DEPTH)
    }

    pub fn is_empty(&self) -> bool {
        self.spawned.is_empty() && self.orphans.is_empty() && self.columns.is_empty() && self.runs.is_empty()
    }

    /// The name that a value points at, if it is of a sort that does.
    pub fn name(&self, sort: char, value: i64) -> Option<&Arc<str>> {
        self.names.get(value as usize).filter(|_| matches!(sort, 'e' | 'w' | 't' | 'u' | 'g'))
    }

    /// Every value in it, with its sort.
    pub fn values(&self) -> impl Iterator<Item = (char, i64)> {
        let spawned = self.spawned.iter().chain(&self.orphans).map(|spawned| ('s', spawned.step));
        let cells = self
            .columns
            .iter()
            .flat_map(|column| column.sorts.chars().cycle().zip(column.cells.iter().copied()));
        spawned
            .chain(cells)
            .filter_map(|(sort, cell)| Some((sort, cell?)))
            .chain(self.runs.iter().flat_map(Run::values))
    }
}

impl Column {
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks_exact(self.sorts.len())
    }

    /// The same column with other rows.
    pub fn with_cells(&self, cells: Vec<Cell>) -> Self {
        Self { name: self.name.clone(), record: self.record.clone(), sorts: self.sorts.clone(), cells }
    }
}

impl Run {
    /// Every value in it, with its sort.
    pub fn values(&self) -> impl Iterator<Item = (char, i64)> {
        let args = self.errands.iter().filter_map(|(_, errand)| {
            if let Errand::Run(_, row) | Errand::Brief(row) = errand { Some(row) } else { None }
        });
        let rows = [&self.key].into_iter().chain(args);
        let keys = rows.flat_map(|row| row.0.chars().zip(row.1.iter().copied()));
        let frames = self.frames.iter().flat_map(|frame| {
            let steps =
                frame.skips.iter().chain([&frame.step]).chain(frame.loops.iter().map(|pass| &pass.step));
            let locals = frame.locals.iter().flat_map(|local| [(local.1, local.2), ('s', local.3)]);
            let items = frame.loops.iter().flat_map(|pass| pass.items.iter().map(|&item| (pass.sort, item)));
            let planned = frame.plan.iter().flat_map(|plan| &plan.steps).map(|(Binding(_, args), _)| args);
            let planned = planned.flat_map(|args| args.0.chars().zip(args.1.iter().copied()));
            steps.map(|&step| ('s', Some(step))).chain(locals).chain(items).chain(planned)
        });
        keys.chain(frames).filter_map(|(sort, cell)| Some((sort, cell?)))
    }
}
