//! The world as one character believes it to be.

use std::cell::{Cell, OnceCell};

use plotwright_dsl::Program;
use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Expr, Matter, NONE, Side, StateId, Trait, Type, Veil};
use smallvec::SmallVec;

use super::weigh::{Case, Evidence, Topic};
use super::{Belief, Minds, Moment, Sighting, Statement};
use crate::dice::Dice;
use crate::eval::{Context, Eval, View};
use crate::fault::Outcome;
use crate::store::{Store, same};

/// How many beliefs about the past a character keeps, unless `remembers` says otherwise.
const REMEMBERED: u32 = 256;
/// The work that one `known` or `remembers` line may do, and how far such lines may read beliefs that need others.
const ASIDE_FUEL: i64 = 100_000;
const ASIDE_DEPTH: u8 = 2;

/// Believers, outermost first.
pub type Chain = SmallVec<[i64; 4]>;

/// A view in which a cell that she has no belief about is `none`, or false.
pub struct Beliefs<'a> {
    pub(super) program: &'a Program,
    pub(super) store: &'a Store,
    /// Herself, and then any others whose view she imagines.
    chain: Chain,
    /// How many `known` and `remembers` lines are being worked out round this view.
    asides: u8,
    doubts: Cell<u32>,
    remembers: OnceCell<u32>,
    holders: Holders,
    pub(super) last_shared: Cell<Option<SharedSight>>,
}

/// Another believer, a subject and a moment, with the last sight since then that she shared with him.
type SharedSight = ((i64, u32, Moment), Option<Sighting>);

/// The lists that [`View::related`] has lent out, each for a connector and a value.
#[derive(Default)]
struct Holders(OnceCell<Box<Lent>>);

struct Lent {
    state: StateId,
    value: i64,
    entities: Vec<u32>,
    next: Holders,
}

impl<'a> Beliefs<'a> {
    #[inline]
    pub fn new(program: &'a Program, store: &'a Store, who: i64) -> Self {
        Self::through(program, store, &[], who, 0)
    }

    /// The beliefs of `who`, as the `outer` believers imagine them.
    #[inline]
    pub(super) fn through(
        program: &'a Program,
        store: &'a Store,
        outer: &[i64],
        who: i64,
        asides: u8,
    ) -> Self {
        let (doubts, remembers, holders, last_shared) = Default::default();
        let chain =
            if outer.is_empty() { Chain::from_buf_and_len([who; _], 1) } else { joined(outer, &[who]) };
        Self { program, store, chain, asides, doubts, remembers, holders, last_shared }
    }

    /// How she holds a statement, if her best belief says so.
    pub fn belief(&self, statement: &Statement) -> Option<Belief> {
        self.held(statement).map(|evidence| evidence.belief)
    }

    /// How she holds a statement, even if she thinks a rival more likely.
    pub fn support(&self, statement: &Statement) -> Option<Belief> {
        let (case, value, holds) = self.case(statement)?;
        if holds { case.in_favour(value) } else { case.against(value) }.map(|evidence| evidence.belief)
    }

    pub(super) fn held(&self, statement: &Statement) -> Option<Evidence> {
        self.held_by(&self.chain, statement)
    }

    /// The same in the view of some believers, the first of whom she is.
    fn held_by(&self, chain: &[i64], statement: &Statement) -> Option<Evidence> {
        let mut case =
            Case::for_only(statement.value(&self.program.schema).filter(|_| statement.shape.holds));
        let (value, holds) = self.make_case(chain, statement, &mut case)?;
        if holds { case.best().filter(|best| best.value == value) } else { case.against(value) }
    }

    /// The evidence on a statement's topic, with the value that the statement affirms or denies.
    pub(super) fn case(&self, statement: &Statement) -> Option<(Case, i64, bool)> {
        let mut case = Case::default();
        self.make_case(&self.chain, statement, &mut case).map(|(value, holds)| (case, value, holds))
    }

    /// The same in the view of some believers. It fills a case that it is lent, as one is too large to hand about.
    #[inline]
    fn make_case(&self, chain: &[i64], statement: &Statement, case: &mut Case) -> Option<(i64, bool)> {
        let (schema, holds) = (&self.program.schema, statement.shape.holds);
        let minds = if statement.shape.depth == 0 { chain } else { &joined(chain, statement.minds()) };
        let args = statement.args(schema);
        if minds.iter().chain(args).any(|&cell| cell == NONE) || statement.on() == Some(NONE) {
            return None;
        }
        let (value, holds) = statement.value(schema).map_or((holds.into(), true), |value| (value, holds));
        let topic = Topic { minds, matter: statement.shape.matter, args, on: statement.on() };
        self.weigh(&topic, Some(value).filter(|_| !holds), case);
        Some((value, holds))
    }

    /// The evidence for what she believes a cell to hold now.
    #[inline]
    pub(super) fn cell(&self, state: StateId, args: &[i64]) -> Option<Evidence> {
        self.best(&Topic { minds: &self.chain, matter: Matter::State(state), args, on: None })
    }

    /// Whether she thinks that another does not believe a statement, or has no idea.
    pub fn thinks_lacks(&self, other: i64, statement: &Statement) -> bool {
        match self.chain[..] {
            [who] if who != other => self.held_by(&[who, other], statement).is_none(),
            _ => self.held_by(&joined(&self.chain, &[other]), statement).is_none(),
        }
    }

    #[inline]
    pub(super) fn who(&self) -> i64 {
        self.chain[0]
    }

    #[inline]
    pub(super) fn minds(&self) -> &'a Minds {
        &self.store.minds
    }

    /// Whether someone knows a cell's true value at all times.
    #[inline]
    pub(super) fn always_knows(&self, who: i64, state: StateId, args: &[i64]) -> bool {
        self.program.schema.states[state].veil == Veil::Common
            || state == StateId::AT && same(args, &[who])
            || state == StateId::ATTITUDE && args[0] == who
            || self.program.code.known.iter().filter(|known| known.state == state).any(|known| {
                let slots = std::iter::once(who).chain(args.iter().copied()).collect::<Chain>();
                self.aside(|eval| eval.in_frame(known.slots, &slots, |eval| eval.holds(&known.condition)))
                    == Some(true)
            })
    }

    /// Whether any `known` line is about a state.
    #[inline]
    pub(super) fn is_ever_known(&self, state: StateId) -> bool {
        self.program.code.known.iter().any(|known| known.state == state)
    }

    /// What a cell truly holds.
    #[inline]
    pub(super) fn truth(&self, state: StateId, args: &[i64]) -> i64 {
        match *args {
            [who, whom] if state == StateId::ATTITUDE => {
                self.aside(|eval| eval.attitude(who, whom)).unwrap_or(NONE)
            }
            _ => self.store.get(state, args),
        }
    }

    /// How many beliefs about the past she keeps.
    pub(super) fn remembers(&self) -> u32 {
        *self.remembers.get_or_init(|| {
            let count =
                |quirk: &'a Trait| if let Trait::Remembers(count) = quirk { Some(count) } else { None };
            let mut traits = self
                .store
                .roster
                .mold(self.who())
                .into_iter()
                .flat_map(|mold| self.program.code.traits(mold));
            let count = match traits.find_map(|(quirk, guard, _)| Some((count(quirk)?, guard))) {
                None => None,
                Some((Expr::Const(count), Expr::Const(1))) => Some(*count),
                _ => self
                    .aside(|eval| eval.traits(self.who(), count, |eval, count| eval.value(count).map(Some)))
                    .flatten(),
            };
            count.map_or(REMEMBERED, |count| Number(count.max(0)).units().min(u32::MAX.into()) as u32)
        })
    }

    /// Works something out from the truth, on a small budget of its own. One that goes wrong comes to nothing.
    fn aside<T>(&self, work: impl FnOnce(&mut Eval<'a, '_, Store>) -> Outcome<T>) -> Option<T> {
        let dice = Dice::new(0, 0);
        let mut context = Context::new(dice.clone(), dice);
        (context.turn, context.fuel, context.asides) = (self.minds().now.turn(), ASIDE_FUEL, self.asides + 1);
        let mut eval = Eval { program: self.program, view: self.store, context: &mut context, base: 0 };
        (self.asides < ASIDE_DEPTH).then(|| work(&mut eval).ok())?
    }

    /// What she takes a cell to hold that is not common knowledge.
    fn believed(&self, state: StateId, key: &[i64]) -> i64 {
        let declared = &self.program.schema.states[state];
        match declared.veil {
            // Her own attitudes are read as they are set, so that the rest are derived as they truly are.
            _ if state == StateId::ATTITUDE && self.chain[..] == key[..1] => self.store.get(state, key),
            Veil::Knowledge(of) => {
                let minds = joined(&self.chain, &key[..1]);
                let topic = Topic { minds: &minds, matter: Matter::Knows(of), args: &key[1..], on: None };
                self.best(&topic).map_or(0, |best| best.value)
            }
            _ => self.cell(state, key).map_or_else(
                || {
                    self.doubts.set(self.doubts.get().wrapping_add(1));
                    if declared.holds == Type::Bool { 0 } else { NONE }
                },
                |best| best.value,
            ),
        }
    }

    /// The entities whose connector she believes to hold a value, in order.
    fn holding(&self, state: StateId, value: i64) -> Vec<u32> {
        let (minds, schema, who) = (self.minds(), &self.program.schema, self.who() as u32);
        let sights = minds.in_sight(who).chain(minds.sightings(who));
        // In another's view, what she last saw says nothing of what they last saw together.
        let fits = |look| self.chain.len() > 1 || minds.looks.value(look, state, &[], schema) == Some(value);
        let told = minds.records(self.who()).iter().map(|record| &record.statement);
        let told =
            told.filter(|it| it.shape.matter == Matter::State(state) && it.value(schema) == Some(value));
        let mut all: Vec<_> = sights.filter(|sight| fits(sight.look)).map(|sight| sight.subject).collect();
        all.extend(told.map(|it| it.args(schema)[0] as u32).chain([who]));
        all.sort_unstable();
        all.dedup();
        all.retain(|&subject| self.cell(state, &[subject.into()]).is_some_and(|best| best.value == value));
        all
    }
}

impl View for Beliefs<'_> {
    #[inline]
    fn store(&self) -> &Store {
        self.store
    }

    #[inline(always)]
    fn get(&self, state: StateId, key: &[i64]) -> i64 {
        let is_own_place = || state == StateId::AT && self.chain.len() == 1 && self.who() == key[0];
        if self.is_common(state) || is_own_place() {
            self.store.get(state, key)
        } else {
            self.believed(state, key)
        }
    }

    #[inline(always)]
    fn get_common(&self, state: StateId, key: &[i64]) -> i64 {
        self.store.get(state, key)
    }

    fn related(&self, state: StateId, side: Side, other: i64) -> Option<&[u32]> {
        if self.is_common(state) {
            return self.store.related(state, side, other);
        }
        if self.program.schema.states[state].args.len() != 1 || other == NONE || self.is_ever_known(state) {
            return None;
        }
        let mut lists = &self.holders;
        loop {
            let list = lists.0.get_or_init(|| {
                Box::new(Lent {
                    state,
                    value: other,
                    entities: self.holding(state, other),
                    next: Holders::default(),
                })
            });
            if (list.state, list.value) == (state, other) {
                return Some(&list.entities);
            }
            lists = &list.next;
        }
    }

    #[inline]
    fn is_common(&self, state: StateId) -> bool {
        self.program.schema.states[state].veil == Veil::Common
    }

    fn stamp(&self, state: StateId) -> u64 {
        let (minds, own) = (self.minds(), self.minds().track(self.who() as u32).now);
        let memory = minds.memory(self.who());
        match self.program.schema.states[state].veil {
            Veil::Common => self.store.changes(state),
            // These can change with anything at all.
            Veil::Knowledge(_) => minds.now.cell() as u64,
            _ if self.is_ever_known(state) || state == StateId::ATTITUDE => {
                minds.now.cell() as u64 ^ self.store.changes(state).rotate_left(48)
            }
            _ => {
                let room = minds.rooms.get(own.place as usize).map_or(0, |room| room.changes);
                let is_fresh = memory.records().last().is_some_and(|last| last.moment > minds.looked);
                let parts = [own.from.cell(), room.into(), memory.changes.into(), is_fresh.into()];
                parts.into_iter().fold(0, |hash: u64, part| {
                    (hash.rotate_left(23) ^ part as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
                })
            }
        }
    }

    #[inline]
    fn believers(&self) -> &[i64] {
        &self.chain
    }

    #[inline]
    fn doubts(&self) -> u32 {
        self.doubts.get()
    }
}

/// One chain of believers after another. What she believes that she believes, she believes.
#[inline]
pub fn joined(outer: &[i64], inner: &[i64]) -> Chain {
    let mut chain = Chain::new();
    for &who in outer.iter().chain(inner) {
        if chain.last() != Some(&who) {
            chain.push(who);
        }
    }
    chain
}
