//! Looking around: brings the tracks of the entities that have changed up to date.

use plotwright_dsl::Program;
use plotwright_dsl::base::limits;
use plotwright_dsl::ir::{Arg, Expr, KindId, NONE, Reads, Side, Slot, StateId, Type, Veil};
use rustc_hash::FxHashMap;

use super::sightings::Met;
use super::{Feature, Leg, Moment, NOBODY};
use crate::eval::outwards;
use crate::store::{Key, Store, copy_key, set_member};
use crate::turn::Stage;
use crate::vm::Vm;

/// Which writes bear on what can be seen, and on who can see it.
#[derive(Default)]
pub struct Vision {
    /// The `seen` states of one argument, each with that argument's kind.
    plain: Vec<(StateId, KindId)>,
    /// Those of more.
    wide: Vec<StateId>,
    /// The states that `active` reads, each with which argument is the character, if one always is.
    wakes: Vec<(StateId, Option<usize>)>,
    /// Whether `active` can change with no write.
    restless: bool,
    /// For each state, whether it is any of these, or says where an entity is.
    matters: Vec<bool>,
}

/// What has to be looked at again. It follows from the store, and looking at too much changes nothing.
#[derive(Default)]
pub struct Sight {
    /// Whether the store has been read through, and reports its writes.
    watching: bool,
    everyone: bool,
    stale: Vec<u32>,
    is_stale: Vec<bool>,
    /// For each entity, the cells of wide states that it has ever had, without their first argument.
    wide: FxHashMap<u32, Vec<(StateId, Key)>>,
    /// Whether there is anyone to witness the line in hand, and the `seen` and `hidden` cells that it has written.
    pub(super) is_witnessed: bool,
    pub(super) written: Vec<(StateId, Key)>,
    pub(super) met: Met,
    features: Vec<Feature>,
    changes: Vec<(u32, Leg)>,
}

impl Vision {
    pub fn new(program: &Program) -> Self {
        let (mut vision, mut reads) = (Self::default(), Reads::default());
        for (index, state) in program.schema.states.iter().enumerate() {
            match (state.veil, &state.args[..]) {
                (Veil::Seen(_), &[Type::Entity(kind)]) => vision.plain.push((StateId::at(index), kind)),
                (Veil::Seen(_), _) => vision.wide.push(StateId::at(index)),
                _ => {}
            }
        }
        if let Some(active) = program.code.active {
            reads.add(
                &Expr::Define(active, [Expr::Local(Slot::SELF)].into()),
                &[Arg::Slot(Slot::SELF)],
                program,
            );
        }
        let own = |(state, args): &(StateId, plotwright_dsl::ir::Pattern)| {
            (*state, args.iter().position(|arg| matches!(arg, Arg::Slot(_))))
        };
        let stands = program.schema.axes.into_iter().flat_map(|axes| [axes.x, axes.y, axes.sight]);
        let wakes = reads.cells.iter().map(own).chain(stands.map(|state| (state, Some(0)))).collect();
        vision = Self { wakes, restless: reads.volatile, ..vision };
        let mut matters = vec![false; program.schema.states.len()];
        vision.watched().for_each(|state| matters[state] = true);
        Self { matters, ..vision }
    }

    fn watched(&self) -> impl Iterator<Item = StateId> {
        self.seen().chain(self.wakes.iter().map(|it| it.0)).chain([StateId::AT, StateId::GONE])
    }

    fn seen(&self) -> impl Iterator<Item = StateId> {
        self.plain.iter().map(|it| it.0).chain(self.wide.iter().copied())
    }
}

impl Sight {
    /// Notes that a cell has changed.
    #[inline(always)]
    pub fn touch(&mut self, vision: &Vision, state: StateId, key: &[i64]) {
        if self.watching && vision.matters[state] {
            self.spoil_by(vision, state, key);
        }
    }

    fn spoil_by(&mut self, vision: &Vision, state: StateId, key: &[i64]) {
        if vision.wide.contains(&state) {
            set_member(
                self.wide.entry(key[0] as u32).or_default(),
                (state, Key::from_slice(&key[1..])),
                true,
            );
        }
        if matches!(state, StateId::AT | StateId::GONE) || vision.seen().any(|seen| seen == state) {
            self.spoil(key[0] as u32);
        }
        for &(_, own) in vision.wakes.iter().filter(|it| it.0 == state) {
            match own.map(|own| u32::try_from(key[own])) {
                Some(Ok(who)) => self.spoil(who),
                _ => self.everyone = true,
            }
        }
    }

    /// Notes a write that others may be witnessing.
    #[inline(always)]
    pub fn note(&mut self, program: &Program, state: StateId, key: &[i64]) {
        if self.is_witnessed && program.schema.states[state].veil != Veil::Common {
            self.written.push((state, copy_key(key)));
        }
    }

    fn spoil(&mut self, entity: u32) {
        if !std::mem::replace(super::entry(&mut self.is_stale, entity), true) {
            self.stale.push(entity);
        }
    }

    fn watch(&mut self, vision: &Vision, store: &mut Store) {
        vision.watched().for_each(|state| store.watch(state));
        self.watching = true;
        for &state in &vision.wide {
            store.cells(state).for_each(|(key, ..)| self.touch(vision, state, &key));
        }
        (0..store.roster.len() as u32).for_each(|entity| self.spoil(entity));
    }
}

impl Vm<'_> {
    /// Whether characters notice what happens: not in set-up, nor in a story that never asks what they believe.
    #[inline(always)]
    pub fn is_noticed(&self) -> bool {
        self.program.code.minded && !matches!(self.world.clock.stage, Stage::Start(_))
    }

    /// Has everyone look around.
    #[inline(always)]
    pub fn look(&mut self) {
        if self.is_noticed() {
            self.look_on(NOBODY, &[]);
        }
    }

    /// The same between two threads, so that what a plot or a ticket has brought about is seen by whoever acts next.
    #[inline]
    pub fn look_up(&mut self) {
        if self.program.code.minded {
            self.look();
            self.commit();
        }
    }

    /// Moves the minds on to a new turn.
    #[inline]
    pub fn open_minds(&mut self) {
        self.world.store.minds.now = Moment::start_of(self.world.context.turn);
        if self.program.code.minded {
            self.cache.sight.everyone |= self.story.vision.restless;
            self.look_up();
            self.tidy_minds();
        }
    }

    /// Takes the look that `on TURN` speaks of.
    #[inline]
    pub fn close_minds(&mut self) {
        if self.program.code.minded {
            self.look_up();
            self.world.store.minds.now = Moment::end_of(self.world.context.turn);
        }
    }

    /// Has everyone look around, after those in a place have witnessed the writing of some cells.
    #[inline(always)]
    pub(super) fn look_on(&mut self, place: u32, witnessed: &[(StateId, Key)]) {
        if !self.is_all_seen() {
            self.look_at_changes(place, witnessed);
        } else if self.world.store.minds.now != self.world.store.minds.looked {
            self.world.store.glance_around();
        }
    }

    /// Whether it is plain that nothing which can be seen has changed since the last look around.
    #[inline(always)]
    pub(super) fn is_all_seen(&mut self) -> bool {
        self.sync();
        let sight = &self.cache.sight;
        sight.watching && !sight.everyone && sight.stale.is_empty()
    }

    #[inline(never)]
    fn look_at_changes(&mut self, place: u32, witnessed: &[(StateId, Key)]) {
        let (sight, store, vision) = (&mut self.cache.sight, &mut self.world.store, &self.story.vision);
        if !sight.watching {
            sight.watch(vision, store);
        }
        if std::mem::take(&mut sight.everyone) {
            store.roster.members(KindId::CHARACTER).iter().for_each(|&who| sight.spoil(who));
        }
        let (mut changes, mut next) = (std::mem::take(&mut sight.changes), 0);
        let fuel = self.world.context.fuel;
        while let Some(&entity) = self.cache.sight.stale.get(next) {
            next += 1;
            // A fault may have taken back the making of it.
            if entity as usize >= self.world.store.roster.len() {
                continue;
            }
            let (old, new) = (self.world.store.minds.track(entity).now, self.leg_of(entity));
            let new = if self.program.code.atlas.is_some() { self.take_stand(entity, old, new) } else { new };
            if (old.place, old.bearer) != (new.place, new.bearer) || new.is_mapped && !old.stands_as(new) {
                let held = self.world.store.related(StateId::AT, Side::First, entity.into());
                held.unwrap_or_default().iter().for_each(|&held| self.cache.sight.spoil(held));
            }
            if !old.stands_as(new) || old.look != new.look {
                let is_written = |entity| witnessed.iter().any(|it| it.1.first() == Some(&entity));
                // What a thing holds is seen for as long as that thing is, or it would seem to be missing.
                let goes_along =
                    || old.look == new.look && outwards(&self.world.store, entity.into()).any(is_written);
                let watched = old.place == place && (is_written(entity.into()) || goes_along());
                changes.push((entity, Leg { watched, ..new }));
            }
        }
        self.cache.effort.count_apart(fuel - self.world.context.fuel);
        let sight = &mut self.cache.sight;
        sight.stale.drain(..).for_each(|entity| sight.is_stale[entity as usize] = false);
        changes.sort_unstable_by_key(|change| change.0);
        // What is stale depends on the cache, so a look that finds nothing new must not move the moment on.
        if !changes.is_empty() || self.world.store.minds.now != self.world.store.minds.looked {
            let work = self.world.store.look_around(&changes, self.story.vision.seen().next().is_some());
            self.world.context.fuel -= work;
            if work > crate::fault::FUEL {
                self.cache.effort.exhaust();
            }
        }
        changes.clear();
        sight.changes = changes;
    }

    /// Where an entity truly is and how it looks.
    fn leg_of(&mut self, entity: u32) -> Leg {
        let who = i64::from(entity);
        let mut eval = self.eval();
        // An `active` that goes wrong is reported when its character's turn comes.
        let awake = eval.view.roster.is_a(who, KindId::CHARACTER)
            && eval.exists(who)
            && eval.is_active(who).unwrap_or(false);
        let (store, Sight { features, wide, .. }) = (&mut self.world.store, &mut self.cache.sight);
        features.clear();
        let plain = self.story.vision.plain.iter().filter(|it| store.roster.is_a(who, it.1));
        features.extend(plain.map(|&(state, _)| Feature {
            state,
            rest: Key::new(),
            value: store.get(state, &[who]),
        }));
        for (state, rest) in wide.get(&entity).into_iter().flatten() {
            let value = store.get(*state, &std::iter::once(who).chain(rest.iter().copied()).collect::<Key>());
            if value != self.program.schema.states[*state].default {
                features.push(Feature { state: *state, rest: rest.clone(), value });
            }
        }
        features.sort_unstable();
        let (place, bearer) = whereabouts(store, who);
        Leg { place, bearer, awake, look: store.minds.look_of(features), ..Leg::NOWHERE }
    }
}

/// The place in which an entity can be seen, and the character who carries it.
pub fn whereabouts(store: &Store, entity: i64) -> (u32, u32) {
    let (mut outermost, mut place, mut bearer) = (entity, None, NOBODY);
    // Things may hold one another in a circle, so the way out is cut short.
    for _ in 0..limits::NESTING {
        if store.roster.is_a(outermost, KindId::PLACE) {
            place = Some(outermost);
            // A map is a world of its own, whatever holds its place.
            if store.has_map(outermost) {
                break;
            }
        } else if bearer == NOBODY && outermost != entity && store.roster.is_a(outermost, KindId::CHARACTER) {
            bearer = outermost as u32;
        }
        match store.get(StateId::AT, &[outermost]) {
            NONE => break,
            holder => outermost = holder,
        }
    }
    (place.unwrap_or(outermost) as u32, bearer)
}
