//! Witnessing: those in an actor's place learn of its action and the effects, and a scene's cast of the scene's.

use std::sync::Arc;

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{KindId, NONE, Role, StateId, Type, UnitId, UnitKind, Veil};

use super::sight::whereabouts;
use super::{Company, How, NOBODY, Record, Statement};
use crate::fault::Outcome;
use crate::store::{Key, copy_key};
use crate::vm::Vm;

impl Vm<'_> {
    /// Has those in the actor's place witness the action that has just begun.
    pub fn witness_deed(&mut self, action: UnitId) {
        self.look();
        let args = self.roles(action, self.base);
        let place = self.world.store.minds.track(args[0] as u32).now.place;
        if place != NOBODY {
            self.world.store.log_deed(place, action, args, false);
        }
    }

    /// Makes some changes before whoever witnesses the scene or action in hand.
    #[inline(always)]
    pub fn witnessed(&mut self, change: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<()> {
        let occasion = if self.is_noticed() { self.open_occasion() } else { None };
        let result = change(self);
        if let Some((unit, base)) = occasion {
            self.close_occasion(unit, base, result.is_ok());
        }
        result
    }

    /// Starts noting writes, and gives the innermost scene or action and its frame, if there is one.
    #[inline]
    fn open_occasion(&mut self) -> Option<(UnitId, usize)> {
        let is_public =
            |unit: UnitId| matches!(self.program.code.units[unit].kind, UnitKind::Scene | UnitKind::Action);
        let frame = self.world.thread.frames.iter().rfind(|frame| is_public(frame.unit))?;
        self.cache.sight.is_witnessed = true;
        self.cache.sight.written.clear();
        Some((frame.unit, frame.base))
    }

    #[inline]
    fn close_occasion(&mut self, unit: UnitId, base: usize, is_done: bool) {
        self.cache.sight.is_witnessed = false;
        match (self.cache.sight.written.is_empty(), self.program.code.units[unit].kind) {
            _ if !is_done => {}
            (true, UnitKind::Scene) => {}
            (true, _) if self.is_all_seen() => self.look_on(NOBODY, &[]),
            _ => self.show_writes(unit, base),
        }
    }

    #[inline(never)]
    fn show_writes(&mut self, unit: UnitId, base: usize) {
        let mut written = std::mem::take(&mut self.cache.sight.written);
        match self.program.code.units[unit].kind {
            UnitKind::Action => self.show_action(unit, base, &written),
            _ => {
                let roles = self.program.code.units[unit].join.roles.iter().map(|role| role.ty);
                let cast = std::iter::zip(roles, self.roles(unit, base))
                    .filter(|it| matches!(it.0, Type::Entity(_)));
                let cast = cast.filter(|it| self.world.store.roster.is_a(it.1, KindId::CHARACTER));
                let mut cast: Vec<_> = cast.map(|it| it.1 as u32).collect();
                cast.sort_unstable();
                cast.dedup();
                self.show_cells(&cast, cast.clone(), &written);
            }
        }
        written.clear();
        self.cache.sight.written = written;
    }

    /// Shows an action's writes to those in its actor's place, before and after.
    fn show_action(&mut self, action: UnitId, base: usize, written: &[(StateId, Key)]) {
        let (store, actor) = (&self.world.store, self.world.context.stack[base]);
        let (from, to) = (store.minds.track(actor as u32).now.place, whereabouts(store, actor).0);
        // Most of it needs no record, since it is there to be seen.
        let is_plain = |(state, key): &(StateId, Key)| {
            matches!(self.program.schema.states[*state].veil, Veil::Seen(_)) && {
                let (old, new) = (store.minds.track(key[0] as u32).now, whereabouts(store, key[0]));
                [(old.place, old.bearer), new].contains(&(from, NOBODY))
                    && (from == to || new == (to, NOBODY))
                    && (key[0] == actor || !store.has_map(from.into()))
            }
        };
        let unseen: Vec<_> = written.iter().filter(|cell| !is_plain(cell)).cloned().collect();
        let mut witnesses = if unseen.is_empty() { Vec::new() } else { store.minds.onlookers(actor as u32) };
        self.look_on(from, written);
        if from != to {
            let args = self.roles(action, base);
            self.world.store.log_deed(to, action, args, true);
        }
        if !unseen.is_empty() {
            witnesses.extend(self.world.store.minds.onlookers(actor as u32));
            self.show_onlookers(witnesses, from, &unseen);
        }
    }

    /// Shows some cells to an action's witnesses. On its map, each shares them only with those that she can see.
    fn show_onlookers(&mut self, mut witnesses: Vec<u32>, place: u32, cells: &[(StateId, Key)]) {
        witnesses.sort_unstable();
        witnesses.dedup();
        if !self.world.store.has_map(place.into()) {
            return self.show_cells(&witnesses, witnesses.clone(), cells);
        }
        for &who in &witnesses {
            self.world.context.fuel -= witnesses.len() as i64;
            if self.world.context.fuel < 0 {
                return;
            }
            let minds = &self.world.store.minds;
            let is_noticed =
                |&other: &u32| minds.place(other) != place || minds.knows_watches(who, other, minds.now);
            self.show_cells(&[who], witnesses.iter().copied().filter(is_noticed).collect(), cells);
        }
    }

    /// Has some characters learn what some cells now hold, in the company of others. Both lists are in order.
    fn show_cells(&mut self, learners: &[u32], members: Vec<u32>, cells: &[(StateId, Key)]) {
        let company = Arc::new(Company { moment: self.world.store.occasion(), members });
        for (state, key) in cells {
            // The thread's next step faults, and takes all of this back.
            if self.world.context.fuel < 0 {
                return;
            }
            let value = self.beliefs(NONE).truth(*state, key);
            let statement = Statement::of_cell(*state, key, value, true, &self.program.schema);
            let moment = self.world.store.occasion();
            for who in learners.iter().map(|&who| i64::from(who)) {
                let record = Record::new(who, statement.clone(), How::Witnessed, Number::ONE);
                let company = Some(company.clone()).filter(|company| company.members.len() > 1);
                self.keep_record(who, Record { moment, turn: moment.turn(), company, ..record });
            }
        }
    }

    /// Those who fill the roles of a scene or action, whose frame starts at `base`.
    #[inline]
    fn roles(&self, unit: UnitId, base: usize) -> Key {
        let slot = |role: &Role| self.world.context.stack[base + role.slot.index()];
        match &self.program.code.units[unit].join.roles[..] {
            [only] => copy_key(&[slot(only)]),
            [first, second] => copy_key(&[slot(first), slot(second)]),
            roles => roles.iter().map(slot).collect(),
        }
    }
}
