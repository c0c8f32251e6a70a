//! Carries states between a task and the evaluator, which judges whatever the task leaves open.

use plotwright_dsl::ir::{Arg, Role, Slot, Source, StateId, Type, UnitId};
use rustc_hash::FxHashMap;

use super::alias::Alias;
use super::ground::{Deed, Grounding, Kinds, Route};
use super::overlay::{Changes, Overlay};
use super::search::{self, Edge, Successors};
use super::{Aim, Step, watch};
use crate::eval::{Eval, Order, Resume, View};
use crate::fault::{Fault, Outcome};
use crate::store::{Key, copy_key};

/// Asking the evaluator takes about as long as making this many states, and as many again for each answer.
const WORK: u64 = 4;

/// The evaluator's side of one search.
pub struct Judge<'j, 'a, 'v, V> {
    pub eval: &'j mut Eval<'a, 'v, V>,
    pub aim: Aim<'j>,
    pub grounding: &'j Grounding,
    /// What the grounding calls the actor.
    pub alias: i64,
    pub room: &'j mut Room,
    /// For a repair, the plan to get back to.
    pub rejoin: &'j [Step],
    /// Whether steps that lead to the same state are all wanted.
    pub lists_all: bool,
    /// The first thing to go wrong. The step that it went wrong in is not taken.
    pub fault: Option<Fault>,
    pub work: u64,
}

/// A judge's memory, kept from one search to the next.
#[derive(Default)]
pub struct Room {
    /// The state that the search starts from.
    pub start: Vec<u64>,
    /// The state that `changes` is for.
    shown: Vec<u64>,
    changes: Changes,
    writes: Changes,
    /// The changes to cells that have no variable, numbered as a state's last word has them.
    spills: Vec<Changes>,
    numbers: FxHashMap<Changes, u64>,
    /// The arguments of judged steps, where their tags point.
    args: Vec<i64>,
    /// For a repair, the old steps that work from the last state that any did from.
    pub kept: Vec<Step>,
}

impl<'j, 'a, 'v, V: View> Judge<'j, 'a, 'v, V> {
    /// A judge for a search that starts from the world as the evaluator sees it.
    #[inline]
    pub fn new(
        eval: &'j mut Eval<'a, 'v, V>,
        aim: Aim<'j>,
        (grounding, alias): (&'j Grounding, i64),
        room: &'j mut Room,
        lists_all: bool,
    ) -> Self {
        Alias { actor: aim.actor, alias }.load(grounding, eval.view, &mut room.start);
        room.shown.clear();
        room.args.clear();
        if !room.spills.is_empty() {
            (room.spills, room.numbers) = Default::default();
        }
        Self { eval, aim, grounding, alias, room, rejoin: &[], lists_all, fault: None, work: 0 }
    }

    /// The step that an edge of the search stands for.
    #[inline]
    pub fn step(&self, edge: &Edge) -> Step {
        let operator = &self.grounding.task.operators[edge.operator as usize];
        let Deed { action, roles, route, .. } = &self.grounding.deeds[operator.source as usize];
        let known =
            |arg: &Arg| if let Arg::Const(value) = *arg { Some(self.names().real(value)) } else { None };
        let args = match route {
            Some(_) => copy_key(&[edge.tag.into()]),
            None if roles.len() == 1 => Key::new(),
            None if operator.judged => {
                Key::from_slice(&self.room.args[edge.tag as usize..][..roles.len() - 1])
            }
            None => roles[1..].iter().filter_map(known).collect(),
        };
        Step { action: *action, args, cost: edge.cost }
    }

    #[inline]
    fn names(&self) -> Alias {
        Alias { actor: self.aim.actor, alias: self.alias }
    }

    /// Makes `changes` say how a state differs from the start.
    fn show(&mut self, state: &[u64]) {
        let (alias, room) = (self.names(), &mut *self.room);
        if room.shown == state {
            return;
        }
        state.clone_into(&mut room.shown);
        room.changes.clear();
        for it in
            self.grounding.variables.iter().filter(|it| it.field.get(state) != it.field.get(&room.start))
        {
            let (key, value): (Key, _) =
                (it.key.iter().map(|&arg| alias.real(arg)).collect(), it.field.get(state));
            room.changes.set(
                it.state,
                &key,
                if let Type::Entity(_) = it.holds { alias.real(value) } else { value },
            );
        }
        if let Some(&number @ 1..) = state.get(self.grounding.task.width) {
            room.changes.extend(&room.spills[number as usize - 1]);
        }
        self.work += (self.grounding.variables.len() / 16 + room.changes.iter().count()) as u64;
    }

    /// Follows a relation by its index alone, so that crossing a map is a plain path search.
    #[inline]
    fn travel(
        &mut self,
        operator: u32,
        (action, route): (UnitId, Route),
        state: &[u64],
        successors: &mut Successors,
    ) -> Outcome<()> {
        let (alias, task, view) = (self.names(), &self.grounding.task, self.eval.view);
        let linked = alias.linked(task, route, state, view);
        let mut ends =
            linked.iter().map(|&next| i64::from(next)).filter(|&next| route.can_end_at(next, view));
        let mut arrive = |next: i64, cost| {
            alias.arrive(task, (operator, route), next, successors.push(state, cost, next as u32));
        };
        if !route.is_judged {
            ends.for_each(|next| arrive(next, task.operators[operator as usize].cost));
            return Ok(());
        }
        self.show(state);
        self.work += WORK + linked.len() as u64;
        let (program, fault) = (self.eval.program, &mut self.fault);
        let (unit, overlay) = (&program.code.units[action], Overlay::new(view, &self.room.changes));
        let price = |eval: &mut Eval<Overlay<V>>| {
            for (index, condition) in unit.join.conditions().enumerate() {
                if index != route.link && !eval.holds(condition)? {
                    return Ok(None);
                }
            }
            if eval.is_active(alias.actor)? { eval.cost(action) } else { Ok(None) }
        };
        self.eval.over(&overlay).in_frame(unit.slots, &[alias.actor], |eval| {
            ends.try_for_each(|next| {
                eval.bind(Slot(1), next);
                let cost = price(eval).or_else(|error: Fault| {
                    note(fault, error.at(program.schema.units[action].span)).map(|()| None)
                })?;
                cost.into_iter().for_each(|cost| arrive(next, cost));
                Ok(())
            })
        })
    }

    /// About how many candidates the evaluator has to look at for lack of an index. What it really looks at is not
    /// counted, as that depends on bystanders, and a failed search is not made again when only they have moved.
    fn unindexed(&self, deed: &Deed) -> u64 {
        const MOST: u64 = 2_000;
        let roles = self.eval.program.code.units[deed.action].join.roles.iter().zip(&deed.roles);
        roles.fold(1, |count, role| match role {
            (Role { source: Source::All, ty: Type::Entity(kind), .. }, Arg::Kind(_)) => {
                MOST.min(count * self.eval.view.members(*kind).len() as u64)
            }
            _ => count,
        })
    }

    fn try_each_binding(&mut self, deed: &Deed, state: &[u64], successors: &mut Successors) -> Outcome<()> {
        self.show(state);
        self.work += WORK + self.unindexed(deed) / 2;
        // Bindings that differ only in roles that make no difference lead to the same state.
        let resume = if self.lists_all { Resume::MORE } else { Resume(deed.telling) };
        let (alias, grounding, program, base) =
            (self.names(), self.grounding, self.eval.program, self.eval.view);
        let roster = &base.store().roster;
        let kinds = Kinds { program, roster, actor: roster.kind(alias.actor) };
        let Room { changes, writes, spills, numbers, args, .. } = &mut *self.room;
        let (unit, overlay) = (&program.code.units[deed.action], Overlay::new(base, changes));
        let (work, fault) = (&mut self.work, &mut self.fault);

        let found = |eval: &mut Eval<Overlay<V>>| {
            let roles = (1..deed.roles.len()).map(Slot::at);
            if !roles.clone().all(|slot| {
                matches!(deed.roles[slot.index()], Arg::Const(_))
                    || kinds.admits(deed.roles[slot.index()], eval.slot(slot))
            }) {
                return Ok(Resume::MORE);
            }
            *work += WORK;
            let cost = match eval.foresee(
                deed.action,
                |state| grounding.matters.binary_search(&state).is_ok(),
                writes,
            ) {
                Ok(Some(cost)) => cost,
                Ok(None) => return Ok(Resume::MORE),
                Err(error) => {
                    return note(fault, error.at(program.schema.units[deed.action].span))
                        .map(|()| Resume::MORE);
                }
            };
            let next = successors.push(state, cost, args.len() as u32);
            args.extend(roles.map(|slot| eval.slot(slot)));
            let mut spill = None;
            for (state, key, value) in writes.iter() {
                let types = &program.schema.states[state].args;
                let packed: Key = key.iter().zip(types).map(|(&arg, &ty)| alias.packed(arg, ty)).collect();
                let is_spill = |it: &(StateId, _)| {
                    it.0 == state
                        && std::iter::zip(&it.1, &packed).all(|(&arg, &value)| kinds.admits(arg, value))
                };
                if let Ok(index) =
                    grounding.variables.binary_search_by(|it| (it.state, &it.key).cmp(&(state, &packed)))
                {
                    let it = &grounding.variables[index];
                    it.field.set(next, alias.packed(value, it.holds));
                } else if grounding.spills.iter().any(is_spill) {
                    let before = (next[grounding.task.width] as usize).checked_sub(1);
                    let spill = spill.get_or_insert_with(|| {
                        before.map_or_else(Changes::default, |number| spills[number].clone())
                    });
                    if value == base.get(state, key) {
                        spill.unset(state, key)
                    } else {
                        spill.set(state, key, value)
                    }
                }
            }
            if let Some(spill) = spill {
                *work += WORK + spill.iter().count() as u64;
                next[grounding.task.width] = if spill == Changes::default() {
                    0
                } else {
                    *numbers.entry(spill).or_insert_with_key(|spill| {
                        spills.push(spill.clone());
                        spills.len() as u64
                    })
                };
            }
            Ok(resume)
        };

        self.eval.over(&overlay).in_frame(unit.slots, &[], |eval| {
            let mut given = 0;
            for (slot, &role) in deed.roles.iter().enumerate() {
                if let Arg::Const(value) = role {
                    eval.bind(Slot::at(slot), alias.real(value));
                    given |= 1 << slot;
                }
            }
            eval.join(&unit.join, given, Order::Listed, found)
                .map(drop)
                .map_err(|fault| fault.at(program.schema.units[deed.action].span))
        })
    }

    /// Whether the last so many of the old steps reach the goal from the state shown.
    fn rejoins(&mut self, count: usize) -> Outcome<bool> {
        let Room { changes, kept, .. } = &mut *self.room;
        kept.clear();
        let arrives =
            watch::try_out(self.eval, self.aim, &mut changes.clone(), &self.rejoin[..count], |step, cost| {
                kept.push(Step { cost, ..step.clone() })
            });
        self.work += WORK * (1 + kept.len() as u64);
        arrives
    }
}

/// Keeps the first fault, and passes on only one that ends the search.
fn note(first: &mut Option<Fault>, fault: Fault) -> Outcome<()> {
    if fault.is_runaway() {
        return Err(fault);
    }
    first.get_or_insert(fault);
    Ok(())
}

impl<V: View> search::Judge for Judge<'_, '_, '_, V> {
    #[inline]
    fn expand(&mut self, operator: u32, state: &[u64], successors: &mut Successors) {
        let deed = &self.grounding.deeds[self.grounding.task.operators[operator as usize].source as usize];
        let tried = match deed.route {
            Some(route) => self.travel(operator, (deed.action, route), state, successors),
            None => self.try_each_binding(deed, state, successors),
        };
        _ = tried.or_else(|fault| note(&mut self.fault, fault));
    }

    fn is_goal(&mut self, operator: Option<u32>, state: &[u64]) -> bool {
        self.show(state);
        self.work += WORK;
        let holds = match operator {
            Some(_) => {
                let overlay = Overlay::new(self.eval.view, &self.room.changes);
                self.eval.over(&overlay).holds(self.aim.condition)
            }
            None => (1..=self.rejoin.len())
                .map(|count| self.rejoins(count))
                .find(|it| !matches!(it, Ok(false)))
                .unwrap_or(Ok(false)),
        };
        holds.or_else(|fault| note(&mut self.fault, fault).map(|()| false)).unwrap_or(false)
    }

    #[inline]
    fn take_work(&mut self) -> Option<u64> {
        (self.eval.context.fuel >= 0).then(|| std::mem::take(&mut self.work))
    }
}
