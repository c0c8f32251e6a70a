//! Drafts the operators of one action: one for each way to fill its roles, or a single open one if those are many.

use plotwright_dsl::ir::{
    Arg, Expr, Join, Pattern, Reads, Role, Source, StateId, Type, Unit, UnitId, UnitKind,
};
use rustc_hash::FxHashMap;

use super::condition::Term;
use super::scope::{Cells, Scope};
use super::{Deed, Limits};
use crate::eval::View;
use crate::plan::search::{Change, Operator};
use crate::store::Key;

/// The state of one grounding.
pub struct Grounder<'a, V> {
    pub view: &'a V,
    pub scope: &'a Scope<'a>,
    /// The actor, or [`ACTOR`](super::ACTOR).
    pub actor: i64,
    pub limits: Limits,
    /// The cell of each variable.
    pub cells: Vec<(StateId, Key)>,
    variables: FxHashMap<(StateId, Key), u32>,
    pub drafts: Vec<Draft>,
    /// The states whose values have been built in.
    pub folded: Vec<StateId>,
    /// The constants that have been met.
    pub named: Vec<i64>,
    /// Whether nothing was left open for its size alone.
    pub is_complete: bool,
    pub draft: Draft,
    pub frame: Pattern,
    /// Whether the draft in hand may be one of several. If not, whatever needs that is left to the evaluator.
    pub branches: bool,
    /// The alternative taken at each branch of the draft in hand, of how many; and how many it has passed.
    branching: Vec<(usize, usize)>,
    passed: usize,
    /// The work done on the action in hand, and on those before.
    pub steps: usize,
    spent: usize,
}

/// An operator whose judged reads and writes are still patterns.
#[derive(Default)]
pub struct Draft {
    pub operator: Operator,
    pub deed: Deed,
    pub reads: Reads,
    /// Further cells that are read, each with whether it is better higher.
    pub leanings: Vec<(Cells, bool)>,
    pub writes: Vec<(Cells, Change)>,
}

/// Why a draft was given up.
pub enum Dropped {
    /// Its condition can never hold.
    Impossible,
    /// The action has more drafts than the limits allow.
    TooMany,
}

pub type Try<T> = Result<T, Dropped>;

/// One action can use up this part of the limits.
const SHARE: usize = 8;

impl<'a, V: View> Grounder<'a, V> {
    pub fn new(view: &'a V, scope: &'a Scope<'a>, actor: i64, limits: Limits) -> Self {
        let (cells, variables, drafts, folded, named, draft, frame, branching) = Default::default();
        Self {
            view,
            scope,
            actor,
            limits,
            cells,
            variables,
            drafts,
            folded,
            named,
            is_complete: true,
            draft,
            frame,
            branches: true,
            branching,
            passed: 0,
            steps: 0,
            spent: 0,
        }
    }

    /// Adds the goal operators.
    pub fn goal(&mut self, condition: &Expr, frame: &[Arg]) {
        let draft = |this: &mut Self| {
            this.draft.operator.is_goal = true;
            this.require(condition, true)
        };
        self.closed_or_open(frame, |this, first| this.draft_all(first, &draft), &draft);
    }

    /// Adds the operators of an action, given what is known of its roles.
    pub fn action(&mut self, id: UnitId, roles: &[Arg]) {
        let unit = &self.scope.kinds.program.code.units[id];
        let draft = |this: &mut Self| this.draft_action(id, unit);
        let close = |this: &mut Self, first| {
            let join = this.fixed_join(unit);
            this.bind(&join.roles, first, &draft)
        };
        self.closed_or_open(roles, close, &draft);
    }

    fn closed_or_open(
        &mut self,
        frame: &[Arg],
        close: impl FnOnce(&mut Self, usize) -> Try<()>,
        draft: &impl Fn(&mut Self) -> Try<()>,
    ) {
        let (drafts, cells) = (self.drafts.len(), self.cells.len());
        (self.frame, self.branches, self.steps) = (frame.into(), true, 0);
        let has_room = self.spent <= self.limits.steps * SHARE && drafts <= self.limits.operators * SHARE;
        let closed = if has_room { close(self, drafts) } else { Err(Dropped::TooMany) };
        self.spent += self.steps;
        if let Err(Dropped::TooMany) = closed {
            self.drafts.truncate(drafts);
            self.cells.drain(cells..).for_each(|cell| _ = self.variables.remove(&cell));
            (self.frame, self.branches, self.steps, self.is_complete) = (frame.into(), false, 0, false);
            _ = self.draft_all(drafts, draft);
        }
    }

    /// The open roles with the conditions that read only what is built in, ordered so that those prune early.
    fn fixed_join(&mut self, unit: &Unit) -> Join {
        let (schema, view) = (&self.scope.kinds.program.schema, self.view);
        let is_fixed = |part: &Expr| match part {
            Expr::Read(address) => self.is_foldable(address.state),
            _ => matches!(
                part,
                Expr::Const(_)
                    | Expr::Local(_)
                    | Expr::Narrow(..)
                    | Expr::Not(_)
                    | Expr::Compare(..)
                    | Expr::Within(..)
            ),
        };
        let fixed: Vec<_> =
            unit.join.conditions().filter(|part| !part.contains(&|part| !is_fixed(part))).cloned().collect();
        let is_open = |role: &&Role| !matches!(self.frame[role.slot.index()], Arg::Const(_));
        let mut open: Vec<_> = unit
            .join
            .roles
            .iter()
            .filter(is_open)
            .map(|role| Role::new(role.name.clone(), role.slot, role.ty))
            .collect();
        let size = |role: &Role| if let Type::Entity(kind) = role.ty { view.members(kind).len() } else { 4 };
        let mut ordered = Vec::new();
        loop {
            let unbound = |part: &&Expr| {
                open.iter().filter(|role| part.uses(role.slot)).map(size).reduce(usize::saturating_mul)
            };
            let Some(next) = fixed.iter().filter(|part| unbound(part).is_some()).min_by_key(unbound) else {
                break;
            };
            ordered.extend(open.extract_if(.., |role| next.uses(role.slot)));
        }
        ordered.append(&mut open);
        Join::new(ordered, fixed, UnitKind::Action, schema, &[])
    }

    /// Drafts with each way to fill these roles. The action's first draft has the number `first`.
    fn bind(&mut self, roles: &[Role], first: usize, draft: &impl Fn(&mut Self) -> Try<()>) -> Try<()> {
        let Some((role, rest)) = roles.split_first() else { return self.draft_all(first, draft) };
        let known = self.frame[role.slot.index()];
        let mut linked = None;
        if let Source::Related(state, side, other) = &role.source
            && let Term::Known(other) = self.term(other)?
        {
            linked = self
                .linked(*state, *side, other)
                .map(|linked| linked.iter().map(|&it| i64::from(it)).collect());
        }
        let members: Vec<i64> = linked.or_else(|| self.members(role, known)).ok_or(Dropped::TooMany)?;
        for member in members {
            self.frame[role.slot.index()] = Arg::Const(member);
            (self.draft.operator, self.branches) = (Operator::default(), false);
            let fits = self.scope.kinds.admits(known, member) && self.require(&role.filter, true).is_ok();
            self.branches = true;
            self.step()?;
            if fits {
                self.bind(rest, first, draft)?;
            }
        }
        self.frame[role.slot.index()] = known;
        Ok(())
    }

    /// Drafts once for each way through the branches, by running the draft again with the last branch moved on.
    fn draft_all(&mut self, first: usize, draft: &impl Fn(&mut Self) -> Try<()>) -> Try<()> {
        self.branching.clear();
        loop {
            (self.draft, self.passed) = (Draft::default(), 0);
            match draft(self) {
                Ok(()) => self.drafts.push(std::mem::take(&mut self.draft)),
                Err(Dropped::Impossible) => {}
                Err(Dropped::TooMany) => return Err(Dropped::TooMany),
            }
            if self.drafts.len() - first > self.limits.operators {
                return Err(Dropped::TooMany);
            }
            while self.branching.pop_if(|(taken, count)| *taken + 1 == *count).is_some() {}
            let Some((taken, _)) = self.branching.last_mut() else { return Ok(()) };
            *taken += 1;
        }
    }

    /// One of so many alternatives; the draft is made again with each of the others.
    pub fn choose(&mut self, count: usize) -> Try<usize> {
        match count {
            0 => return Err(Dropped::Impossible),
            _ if count > self.limits.operators => return Err(Dropped::TooMany),
            _ if self.passed == self.branching.len() => self.branching.push((0, count)),
            _ => {}
        }
        self.passed += 1;
        Ok(self.branching[self.passed - 1].0)
    }

    /// Counts some work, and says whether a draft that cannot be given up may go on taking things apart.
    pub fn step(&mut self) -> Try<bool> {
        self.steps += 1;
        let is_within = self.steps <= self.limits.steps;
        if self.branches && !is_within { Err(Dropped::TooMany) } else { Ok(is_within) }
    }

    /// The variable that stands for a cell.
    pub fn variable(&mut self, state: StateId, key: Key) -> u32 {
        *self.variables.entry((state, key)).or_insert_with_key(|cell| {
            self.cells.push(cell.clone());
            self.cells.len() as u32 - 1
        })
    }

    /// Whether a state's values are built into the task. Any change to one then means grounding again, so they
    /// are those that seldom change, and those that would take too many variables.
    pub fn is_foldable(&self, state: StateId) -> bool {
        let program = self.scope.kinds.program;
        let is_worth_it = program.plans.is_settled(state) || program.schema.states[state].args.len() > 1;
        is_worth_it && !self.scope.changes(state, &[]) && self.view.is_common(state)
    }

    pub fn fold(&mut self, state: StateId) {
        if !self.folded.contains(&state) {
            self.folded.push(state);
        }
    }

    /// Notes a constant, which may be an entity that the actor has to be told from.
    pub fn name(&mut self, value: i64) -> i64 {
        if self.scope.kinds.roster.is_a(value, self.scope.kinds.actor) && !self.named.contains(&value) {
            self.named.push(value);
        }
        value
    }
}
