//! A character with no plan goes to ask someone whom it thinks knows something that the goal depends on.

use plotwright_dsl::ir::{
    Address, Arg, Comparison, Expr, KindId, Matter, NONE, Pattern, Shape, Slot, StateId, Type, Veil, Verb,
};

use super::{Beliefs, How, Record, Statement};
use crate::eval::View;
use crate::fault::Outcome;
use crate::plan::{Aim, Plan, total};
use crate::store::Key;
use crate::talk::{Pair, Query};
use crate::vm::Vm;

/// The turns before the same question is put to the same character again.
const PATIENCE: u32 = 50;
/// How many informants are considered, and how many cells of one state that is `known` to some.
const INFORMANTS: usize = 8;
const CELLS: usize = 64;

/// A cell that she does not know, and one whom she thinks does.
pub struct Informant {
    pub who: i64,
    pub state: StateId,
    pub key: Key,
}

/// What a character does next to find something out.
pub enum Enquiry {
    /// She follows this plan to one who knows.
    Seek(Plan),
    Ask(Informant),
}

impl Vm<'_> {
    /// The way to the nearest informant, if she can think of one.
    pub fn enquiry(&mut self, aim: Aim) -> Outcome<Option<Enquiry>> {
        let records = self.world.store.minds.records(aim.actor);
        if self.program.code.known.is_empty()
            && records.iter().all(|record| record.statement.shape.depth != 1)
        {
            return Ok(None);
        }
        let mut planner = std::mem::take(&mut self.cache.planner);
        let needs = self.eval().supposing(aim.actor, |eval| planner.needs(eval, aim));
        self.cache.planner = planner;
        let (informants, work) = self.beliefs(aim.actor).informants(&needs);
        self.world.context.burn(work)?;

        let place = |slot| Expr::Read(Address { state: StateId::AT, args: [Expr::Local(Slot(slot))].into() });
        let together = Expr::Compare(Comparison::Is, Box::new([place(0), place(1)]));
        let meeting = Aim { id: u32::MAX, condition: &together, actor: aim.actor };
        let mut nearest: Option<Plan> = None;
        for informant in informants {
            let frame = [aim.actor, informant.who];
            if self.in_frame(2, &frame, |vm| vm.eval().supposing(aim.actor, |eval| eval.holds(&together)))? {
                return Ok(Some(Enquiry::Ask(informant)));
            }
            let plan = self.in_frame(2, &frame, |vm| vm.plan_for(meeting, None))?;
            nearest = nearest.into_iter().chain(plan).min_by_key(|plan| total(&plan.steps));
        }
        Ok(nearest.map(|plan| Enquiry::Seek(Plan::new(plan.steps, 0))))
    }

    /// Puts the question, and says whether it has had its answer. If not, a player's menu waits.
    pub fn consult(&mut self, asker: i64, Informant { who, state, key }: Informant) -> Outcome<bool> {
        let is_fact = self.program.schema.states[state].holds == Type::Bool;
        let statement =
            Statement::of_cell(state, &key, if is_fact { 1 } else { NONE }, true, &self.program.schema);
        let query = Query { statement, open: (!is_fact).then_some(key.len()) };
        let store = &self.world.store;
        let is_there = store.get(StateId::AT, &[asker]) == store.get(StateId::AT, &[who])
            && self.are_in_earshot(asker, who);
        if is_there && !self.converse(Pair { speaker: asker, listener: who }, Verb::Asks, Some(query))? {
            return Ok(false);
        }
        let asked = Statement { shape: Shape::of(Matter::Knows(state)), cells: key };
        self.remember(asker, Record::new(who, asked, How::Asked, 0));
        Ok(true)
    }
}

impl Beliefs<'_> {
    /// Those whom she could ask about any of these cells, and the work that it took to think of them.
    fn informants(&self, needs: &[(StateId, Pattern)]) -> (Vec<Informant>, i64) {
        let (schema, roster) = (&self.program.schema, &self.store.roster);
        let needs = needs.iter().filter_map(|(state, args)| match schema.states[*state].veil {
            Veil::Common => None,
            Veil::Knowledge(of) => Some((of, args.get(1..).unwrap_or_default())),
            _ => Some((*state, &args[..])),
        });
        let fits = |(arg, &value): (&Arg, &i64)| match *arg {
            Arg::Const(own) => own == value,
            Arg::Kind(kind) => roster.is_a(value, kind),
            _ => true,
        };
        let records = self.minds().records(self.who());
        let (mut informants, mut work) = (Vec::new(), records.len() as i64);
        let mut consider = |who: i64, state, key: &[i64]| {
            work += 1;
            let is_new = |it: &Informant| it.who != who;
            if informants.len() < INFORMANTS
                && informants.iter().all(is_new)
                && self.could_ask(who, state, key)
            {
                informants.push(Informant { who, state, key: Key::from_slice(key) });
            }
        };
        for (state, pattern) in needs {
            for statement in records.iter().rev().map(|record| &record.statement) {
                if let ([who], Matter::State(own) | Matter::Knows(own)) =
                    (statement.minds(), statement.shape.matter)
                    && own == state
                    && pattern.iter().zip(statement.args(schema)).all(fits)
                {
                    consider(*who, state, statement.args(schema));
                }
            }
            if self.is_ever_known(state) {
                let acquaintances = self.acquaintances();
                for key in self.keys(state, pattern).iter().filter(|key| self.cell(state, key).is_none()) {
                    acquaintances.iter().for_each(|&who| consider(who.into(), state, key));
                }
            }
        }
        (informants, work)
    }

    fn could_ask(&self, who: i64, state: StateId, key: &[i64]) -> bool {
        let knows = Statement { shape: Shape::of(Matter::Knows(state)), cells: Key::from_slice(key) };
        let was_asked = |record: &Record| {
            (record.how, i64::from(record.other), &record.statement) == (How::Asked, who, &knows)
                && record.turn.saturating_add(PATIENCE) > self.minds().now.turn()
        };
        self.belief(&knows.within(who)).is_some()
            && self.belief(&knows).is_none()
            && self.get(StateId::AT, &[who]) != NONE
            && !self.minds().memory(self.who()).about(knows.shape.matter, key, None).any(was_asked)
    }

    /// The characters that she sees, and then those that she has seen or else all others, up to a limit.
    fn acquaintances(&self) -> Vec<u32> {
        let (minds, who, roster) = (self.minds(), self.who() as u32, &self.store.roster);
        let met = minds.in_sight(who).chain(minds.sightings(who).rev()).map(|sight| sight.subject);
        let mut all = Vec::new();
        for other in met.chain(roster.members(KindId::CHARACTER).iter().copied()) {
            if all.len() == CELLS {
                break;
            }
            if roster.is_a(other.into(), KindId::CHARACTER) && !all.contains(&other) {
                all.push(other);
            }
        }
        all
    }

    /// The first few cells of a state that fit a pattern.
    fn keys(&self, state: StateId, pattern: &[Arg]) -> Vec<Key> {
        let schema = &self.program.schema;
        let values = |index: usize, ty| -> Vec<i64> {
            match (pattern.get(index), ty) {
                (Some(&Arg::Const(value)), _) => Vec::from_iter((value != NONE).then_some(value)),
                (Some(&Arg::Kind(kind)), _) | (_, Type::Entity(kind)) => {
                    self.store.roster.members(kind).iter().take(CELLS).map(|&entity| entity.into()).collect()
                }
                (_, Type::Word(scale)) => (0..schema.scales[scale].words.len() as i64).collect(),
                _ => Vec::new(),
            }
        };
        schema.states[state].args.iter().enumerate().fold(vec![Key::new()], |keys, (index, &ty)| {
            let values = values(index, ty);
            let longer = keys
                .iter()
                .flat_map(|key| values.iter().map(|&value| key.iter().copied().chain([value]).collect()));
            longer.take(CELLS).collect()
        })
    }
}
