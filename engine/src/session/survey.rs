//! The entities and the ties between them, for a host to draw.

use std::sync::Arc;

use plotwright_dsl::Number;
use plotwright_dsl::ir::{KindId, NONE, StateId, Type, Veil};

use super::Session;
use crate::eval::outwards;
use crate::vm::Vm;

/// The world at a glance.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The entities that are in the story. The other lists name them by their places in this one.
    pub figures: Vec<Figure>,
    /// The attitudes that are set or swayed, and each fact or connector that joins two characters, state by state.
    pub ties: Vec<Tie>,
    /// The ways from one place to another.
    pub exits: Vec<Exit>,
}

/// One entity.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Its identifier.
    pub id: String,
    /// Its display name.
    pub name: String,
    /// The name of its kind.
    pub kind: Arc<str>,
    /// What it is, broadly.
    pub sort: FigureSort,
    /// The nearest place that holds it.
    pub place: Option<usize>,
}

/// What an entity is, broadly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureSort {
    /// A character that a player drives or guides.
    Player,
    /// Any other character.
    Character,
    /// A place.
    Place,
    /// A thing, a topic or the like.
    Other,
}

/// One cell that joins two entities.
#[derive(Clone, Debug)]
pub struct Tie {
    /// The name of its fact or connector.
    pub state: Arc<str>,
    /// Whose it is.
    pub from: usize,
    /// Whom it is towards.
    pub to: usize,
    /// Its value, if that is a number.
    pub strength: Option<Number>,
}

/// A way from one place to another.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// Where it starts.
    pub from: usize,
    /// Where it leads.
    pub to: usize,
    /// Whether its `if` holds.
    pub open: bool,
}

impl Session {
    /// The entities, their ties and the exits, as they truly are now. It changes nothing.
    pub fn survey(&mut self) -> Survey {
        self.trying(false, |vm| Ok(vm.survey())).unwrap_or_default()
    }
}

impl Vm<'_> {
    fn survey(&mut self) -> Survey {
        let (program, mut survey) = (self.program, Survey::default());
        let entities: Vec<_> =
            (0..self.world.store.roster.len() as i64).filter(|&it| self.eval().exists(it)).collect();
        let figure = |entity: i64| entities.binary_search(&entity).ok();
        for &entity in &entities {
            let is_player = matches!(self.player_trait(entity), Ok(Some(_)));
            let (store, roster) = (&self.world.store, &self.world.store.roster);
            let mut holders = outwards(store, entity).skip(1);
            survey.figures.push(Figure {
                id: roster.identifier(entity, program).into(),
                name: self.world.label(entity, Type::ENTITY, program).into(),
                kind: program.schema.kinds[roster.kind(entity)].name.clone(),
                sort: match [KindId::CHARACTER, KindId::PLACE].map(|kind| roster.is_a(entity, kind)) {
                    [true, _] if is_player => FigureSort::Player,
                    [true, _] => FigureSort::Character,
                    [_, true] => FigureSort::Place,
                    _ => FigureSort::Other,
                },
                place: holders.find(|&holder| roster.is_a(holder, KindId::PLACE)).and_then(figure),
            });
        }
        for (index, state) in program.schema.states.iter().enumerate() {
            let id = StateId::at(index);
            let is_engines = (StateId::GONE..=StateId::FEELINGS).contains(&id) || state.record.is_some();
            if is_engines || id == StateId::AT || matches!(state.veil, Veil::Knowledge(_)) {
                continue;
            }
            for pair in self.pairs(id) {
                let [Some(from), Some(to)] = pair.map(figure) else { continue };
                let is_character = |entity| self.world.store.roster.is_a(entity, KindId::CHARACTER);
                if id == StateId::EXIT {
                    let is_shut = |open| matches!(self.eval().call(open, &pair), Ok(0));
                    survey.exits.push(Exit { from, to, open: !program.code.open_exit.is_some_and(is_shut) });
                } else if from != to && (id == StateId::ATTITUDE || pair.into_iter().all(is_character)) {
                    let value = || Number(crate::social::read(program, &self.world.store, id, &pair));
                    let strength = matches!(state.holds, Type::Number(_)).then(value);
                    if strength.is_none_or(|strength| ![0, NONE].contains(&strength.0)) {
                        survey.ties.push(Tie { state: state.name.clone(), from, to, strength });
                    }
                }
            }
        }
        survey
    }

    /// The pairs of entities that a state joins, in order.
    fn pairs(&self, id: StateId) -> Vec<[i64; 2]> {
        let (state, store) = (&self.program.schema.states[id], &self.world.store);
        let mut pairs: Vec<_> = match (&state.args[..], state.holds) {
            ([Type::Entity(_)], Type::Entity(_)) => {
                store.cells(id).map(|(key, value, _)| [key[0], value]).collect()
            }
            ([Type::Entity(_), Type::Entity(_)], _) => {
                let swayed = store.cells(StateId::SWAYED).filter(|_| id == StateId::ATTITUDE);
                let set = store.cells(id).filter(|&(_, value, _)| value != state.default);
                set.chain(swayed).map(|(key, ..)| [key[0], key[1]]).collect()
            }
            _ => Vec::new(),
        };
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }
}
