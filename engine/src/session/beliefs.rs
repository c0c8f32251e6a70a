//! What a character believes, set beside the truth.

use std::ops::ControlFlow;

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{KindId, Matter, NONE, Shape, StateId, Tally, Type, UnitId, UnitKind, Veil};

use super::{Error, Session, Value};
use crate::eval::View;
use crate::mind::{Belief, Beliefs, Statement};
use crate::store::Key;
use crate::talk::plainly;

/// The most cells of one state that are looked at, and the most beliefs of one form that are recalled.
const MOST: usize = 2000;

/// One subject, with what a character takes to be so and what is so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conviction {
    /// A cell that is not common knowledge, such as `at(axe)`; or in plain words a deed, an aim, something past, or
    /// another's belief.
    pub subject: String,
    /// What the character believes, unless it has no idea.
    pub believed: Option<Value>,
    /// What is so, unless it lies in a past that the world has no record of.
    pub truth: Option<Value>,
    /// How sure the character is, who told it, and the turn of which it last knew.
    pub grounds: Option<(Number, Option<String>, u32)>,
}

impl Session {
    /// What a character believes or has no idea of, leaving out common knowledge. It changes nothing.
    pub fn beliefs(&self, who: &str) -> Result<Vec<Conviction>, Error> {
        let (who, program, store) =
            (self.named(who, Type::CHARACTER)?, self.story.program(), &self.world.store);
        let (beliefs, schema, mut all) = (Beliefs::new(program, store, who), &program.schema, Vec::new());
        let grounds = |belief: Belief| {
            let source = Some(belief.source).filter(|source| ![who, NONE].contains(source));
            let source = source.map(|source| store.roster.identifier(source, program).to_owned());
            (Number(belief.certainty), source, belief.turn)
        };
        for (id, state) in self.named_states().filter(|(_, state)| state.veil != Veil::Common) {
            for key in self.subjects(who, id) {
                let knowing = Statement { shape: Shape::of(Matter::Knows(id)), cells: key.clone() };
                let believed = beliefs.belief(&knowing).map(|_| beliefs.get(id, &key));
                let held = |value| beliefs.belief(&Statement::of_cell(id, &key, value, true, schema));
                let cell = self.cell(id, &key);
                all.push(Conviction {
                    subject: if key.is_empty() {
                        cell.state
                    } else {
                        format!("{}({})", cell.state, cell.args.join(", "))
                    },
                    believed: believed.map(|value| Value::of(value, state.holds, &self.world, program)),
                    truth: Some(cell.value),
                    grounds: believed.and_then(held).map(grounds),
                });
            }
        }
        for shape in self.other_shapes(who) {
            let most = all.len() + MOST;
            beliefs.recall(shape, |statement, belief| {
                all.push(Conviction {
                    subject: plainly(statement, None, &self.world, program),
                    believed: Some(true.into()),
                    truth: self.truth_of(statement).map(Value::from),
                    grounds: Some(grounds(belief)),
                });
                if all.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        Ok(all)
    }

    /// The cells of a state that have a value, or that a character has been told of.
    fn subjects(&self, who: i64, state: StateId) -> Vec<Key> {
        let (schema, store) = (&self.story.program().schema, &self.world.store);
        let mut keys: Vec<Key> = match schema.states[state].args[..] {
            [] => vec![Key::new()],
            [Type::Entity(kind)] => {
                let all = store.roster.members(kind).iter().map(|&entity| Key::from_slice(&[entity.into()]));
                // A place is nowhere, and that is nothing to have a belief about.
                all.filter(|key| state != StateId::AT || store.get(state, key) != NONE).take(MOST).collect()
            }
            _ => store.cells(state).map(|(key, ..)| key).take(MOST).collect(),
        };
        let told = store.minds.records(who).iter().map(|record| &record.statement);
        let told = told.filter(|told| told.shape.matter == Matter::State(state) && told.shape.depth == 0);
        keys.extend(told.map(|told| Key::from_slice(told.args(schema))));
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// The forms of a character's beliefs that are about more than what a cell holds now.
    fn other_shapes(&self, who: i64) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for record in self.world.store.minds.records(who) {
            let shape = record.statement.shape;
            let is_plain = matches!(shape.matter, Matter::State(_)) && shape.depth == 0 && !shape.dated;
            if !is_plain && !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        let units = self.story.program().schema.units.iter().enumerate();
        for (unit, _) in units.filter(|(_, unit)| unit.kind == Some(UnitKind::Action) && !unit.built_in) {
            let witnessed = Shape { dated: true, ..Shape::of(Matter::Did(UnitId::at(unit))) };
            if !shapes.contains(&witnessed) {
                shapes.push(witnessed);
            }
        }
        shapes
    }

    /// Whether a statement about a deed, an aim or another's mind is true, where the world still shows it.
    fn truth_of(&self, statement: &Statement) -> Option<bool> {
        let (program, store, shape) = (self.story.program(), &self.world.store, statement.shape);
        if let Some(&other) = statement.minds().first() {
            let denies_knowing = matches!(shape.matter, Matter::Knows(_)) && shape.depth == 1 && !shape.holds;
            let inner = Shape { depth: shape.depth - 1, holds: shape.holds || denies_knowing, ..shape };
            let inner = Statement { shape: inner, cells: Key::from_slice(&statement.cells[1..]) };
            return Some(Beliefs::new(program, store, other).belief(&inner).is_some() != denies_knowing);
        }
        let args = statement.args(&program.schema);
        let is_so = match shape.matter {
            Matter::Wants(goal) => {
                store.wants(args[0]).iter().any(|(own, key)| *own == goal && key.starts_with(args))
            }
            Matter::Did(action) if Tally(store.get(StateId::LED, &[action.cell(), args[0]])).times() == 0 => {
                false
            }
            Matter::Did(_) if args.len() == 1 && !shape.dated => true,
            // A deed stays in its place's log for as long as a witness remembers it.
            Matter::Did(action) => {
                let mut deeds =
                    store.roster.members(KindId::PLACE).iter().flat_map(|&place| store.minds.deeds(place));
                let on = statement.on().map(|on| Number(on).units());
                deeds
                    .any(|deed| {
                        deed.action == action
                            && deed.args.starts_with(args)
                            && on.is_none_or(|on| on == i64::from(deed.moment.turn()))
                    })
                    .then_some(true)?
            }
            _ => return None,
        };
        Some(is_so == shape.holds)
    }
}
