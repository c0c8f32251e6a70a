//! Fetches what the next few characters will read, while the one before them acts.
//!
//! A crowd acts in a shuffled order and does not fit in the processor's cache, so each character would otherwise wait
//! for some fifty reads, one after another. Each stage here follows the pointers that the stage before it fetched.

use plotwright_dsl::Program;
use plotwright_dsl::ir::{KindId, NONE, Op, Side, StateId, Type, Unit, UnitId, UnitKind};

use super::Ticket;
use crate::plan::Step;
use crate::prefetch;
use crate::vm::Vm;

/// Fewer characters than this stay in the cache.
pub const CROWD: usize = 2000;
/// Of the states that characters have, so many are fetched.
const STATES: usize = 48;
/// The same for its goals.
const GOALS: usize = 4;

/// The states with a value for each character, but for facts, which are small, and the engine's records.
pub fn personal_states(program: &Program) -> Vec<StateId> {
    let schema = &program.schema;
    let is_personal = |state: &StateId| match (&schema.states[*state].args[..], schema.states[*state].record)
    {
        (&[Type::Entity(kind)], None) => {
            schema.states[*state].holds != Type::Bool
                && (kind == KindId::ENTITY || schema.is_a(kind, KindId::CHARACTER))
        }
        _ => false,
    };
    (0..schema.states.len()).map(StateId::at).filter(is_personal).take(STATES).collect()
}

/// What an action involves, besides its actor's own cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Move {
    #[default]
    Stays,
    /// Its first argument is a place, which it likely leads to.
    Goes(i64),
    Talks,
}

impl Move {
    /// That of each unit, with `none` for a place.
    pub fn of_each(program: &Program) -> Vec<Self> {
        let steps = |unit: &Unit| &program.code.steps[unit.steps.start.index()..unit.steps.end.index()];
        let of = |unit: &Unit| match unit.join.roles.get(1) {
            _ if unit.kind != UnitKind::Action => Self::Stays,
            Some(role) if role.ty == Type::Entity(KindId::PLACE) => Self::Goes(NONE),
            _ if steps(unit).iter().any(|step| matches!(step.op, Op::Talk(_))) => Self::Talks,
            _ => Self::Stays,
        };
        program.code.units.iter().map(of).collect()
    }
}

impl Vm<'_> {
    /// Moves each of the next characters on by one stage.
    #[inline(never)]
    pub(super) fn look_ahead(&self) {
        let (store, clock) = (&self.world.store, &self.world.clock);
        let Some(&[sixth, fifth, fourth, third, second, first]) = clock.order.last_chunk() else { return };
        let (minds, habits) = (&store.minds, &self.cache.planner.habits);

        clock.tickets.prefetch_place(sixth);
        self.cache.agendas.prefetch(sixth);
        habits.prefetch_round(sixth);
        self.story.personal_states.iter().for_each(|&state| store.prefetch_cell(state, &[sixth.into()]));
        store.prefetch_entity(sixth);

        prefetch::all(store.wants(fifth.into()));
        clock.tickets.prefetch(fifth);
        store.prefetch_place(self.place_of(fifth));

        minds.prefetch_deeds(self.place_of(fourth));
        let steps = self.steps(fourth);
        steps.last().into_iter().for_each(prefetch::across);
        // Its goals are judged when a plan starts or ends.
        for (goal, _) in store.wants(fourth.into()).iter().take(if steps.len() <= 1 { GOALS } else { 0 }) {
            let states = self.program.schema.goal_states(*goal);
            store.prefetch_cell(states.wanted, &[fourth.into()]);
            store.prefetch_cell(states.achieved, &[fourth.into()]);
            if steps.is_empty() {
                store.prefetch_cell(StateId::LED, &[goal.cell(), fourth.into()]);
                habits.prefetch_likely(fourth);
            }
        }

        let next = self.next_move(third);
        let [seconds, firsts] = self.cache.moves.get();
        self.cache.moves.set([next.map_or(Move::Stays, |next| next.1), seconds]);
        if let Some((action, next)) = next {
            store.prefetch_cell(StateId::LED, &[action.cell(), third.into()]);
            if let Move::Goes(there) = next {
                store.prefetch_place(there);
                store.prefetch_exits(self.place_of(third));
            }
            if next != Move::Stays {
                self.prefetch_occupants(self.place_of(third));
                minds.prefetch_mind(third, next == Move::Talks);
            }
        }

        match seconds {
            Move::Goes(there) => {
                self.prefetch_occupants(there);
                minds.prefetch_deeds(there);
                minds.prefetch_parting(second);
                prefetch::at(
                    store.related(StateId::EXIT, Side::Second, self.place_of(second)).unwrap_or_default(),
                    0,
                );
            }
            Move::Talks => minds.prefetch_talk(second),
            Move::Stays => {}
        }

        if firsts == Move::Talks {
            minds.prefetch_subjects(first);
        }
    }

    /// The action that a character is likely to take next, and what that will involve.
    #[inline(always)]
    fn next_move(&self, who: u32) -> Option<(UnitId, Move)> {
        let (action, argument) = match self.steps(who).last() {
            Some(step) => (step.action, step.args.first().copied().unwrap_or(NONE)),
            None => self.cache.planner.habits.likely_step(who)?,
        };
        Some((
            action,
            if let Move::Goes(_) = self.story.moves[action] {
                Move::Goes(argument)
            } else {
                self.story.moves[action]
            },
        ))
    }

    /// What is left of a character's plan.
    #[inline(always)]
    fn steps(&self, who: u32) -> &[Step] {
        let ticket = self.world.clock.tickets.of(who.into()).last();
        ticket.and_then(Ticket::plan).map_or(&[], |plan| &plan.steps)
    }

    #[inline(always)]
    fn place_of(&self, who: u32) -> i64 {
        self.world.store.get(StateId::AT, &[who.into()])
    }

    #[inline(always)]
    fn prefetch_occupants(&self, place: i64) {
        let store = &self.world.store;
        prefetch::ends(store.related(StateId::AT, Side::First, place).unwrap_or_default());
        store.minds.prefetch_occupants(place);
    }
}
