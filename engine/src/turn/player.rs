//! A player-driven character's turn: a menu of the scenes and actions that have a `prompt`.

use std::cmp::Reverse;

use plotwright_dsl::base::Span;
use plotwright_dsl::ir::{Join, NONE, Slot, Trait, Type, Unit, UnitId};
use rustc_hash::FxHashSet;

use crate::choose::Asking;
use crate::eval::{Eval, Order, Resume, View};
use crate::fault::{OPTIONS, Outcome};
use crate::mind::Doubtful;
use crate::output::Run;
use crate::store::Key;
use crate::vm::{Asked, Offered, Request, Runner, Then, Vm};

impl<'a> Vm<'a> {
    /// The `player` trait that holds for a character, if any.
    #[inline]
    pub(super) fn plays(&mut self, who: i64) -> Option<&'a Trait> {
        if self.story.bodiless { None } else { self.guarded(Span::NOWHERE, |vm| vm.player_trait(who))? }
    }

    /// Asks a player what to do. Returns false if there is nothing.
    pub(super) fn offer_deeds(&mut self, who: i64) -> bool {
        self.look_up();
        // A scene that cannot be judged is reported and left out, so that the player still has the rest.
        let mut ways = Vec::new();
        for unit in self.likely_deeds(who) {
            ways.extend(
                self.guarded_for(unit, |vm| vm.ways_to(unit, who))
                    .into_iter()
                    .flatten()
                    .map(|way| (unit, way)),
            );
        }
        ways.retain(|(unit, way)| !self.is_out_of_reach(*unit, &way.slots));
        self.note_deeds(who, ways.iter().map(|&(unit, _)| unit));
        ways.sort_by_key(|(_, way)| Reverse(way.priority));
        loop {
            let mark = self.open_question();
            let failed = ways
                .iter()
                .find_map(|(unit, way)| self.offer_deed(*unit, way).err().map(|fault| (*unit, fault)));
            let Some((unit, fault)) = failed else {
                if !ways.is_empty() {
                    self.ask(Asked::Menu, who, mark);
                }
                return !ways.is_empty();
            };
            self.fail(fault.at(self.program.schema.units[unit].span), Some(unit));
            self.commit();
            ways.retain(|(other, _)| *other != unit && !self.cache.effort.is_spent());
        }
    }

    /// Whether a player's menu would have a unit in it.
    pub fn is_in_menu(&mut self, id: UnitId, who: i64) -> Outcome<bool> {
        Ok(!self.ways_to(id, who)?.is_empty())
    }

    /// Offers what a player could do now, but asks nothing and commits nothing, so that its caller can undo it.
    pub fn foresee_deeds(&mut self, who: i64) -> Outcome<()> {
        let mut ways = Vec::new();
        for unit in self.likely_deeds(who) {
            if !self.world.stalled.contains(&unit) {
                ways.extend(self.ways_to(unit, who)?.into_iter().map(|way| (unit, way)));
            }
        }
        ways.retain(|(unit, way)| !self.is_out_of_reach(*unit, &way.slots));
        ways.sort_by_key(|(_, way)| Reverse(way.priority));
        ways.iter().try_for_each(|(unit, way)| self.offer_deed(*unit, way))
    }

    /// The units with a `prompt` that their gates let through.
    fn likely_deeds(&mut self, who: i64) -> Vec<UnitId> {
        let pool = self.story.pool(None);
        self.sifted(pool, [Asking { lead: Some(who), values: &[] }].into_iter(), |_, open| {
            Ok(open.map(|index| pool.entries[index].unit).collect())
        })
        .unwrap_or_default()
    }

    /// One way to start a unit for each way to fill the roles that its prompt shows.
    fn ways_to(&mut self, id: UnitId, who: i64) -> Outcome<Vec<Way>> {
        let unit = &self.program.code.units[id];
        let shown = unit.prompt.as_ref().map_or(0, |prompt| prompt.shown) | 1;
        let (base, given) = self.stage(unit, Request::new(who, &[]));
        let doubtful = self.story.prompts.doubtful.get(&id);
        let mut eval = Eval { base, ..self.eval() };
        let ways = match doubtful {
            None => ways_in(&mut eval, unit, &unit.join, given, shown, |_| Ok(true))?,
            Some(Doubtful { believed, slots, rest }) => eval.supposing(who, |eval| {
                ways_in(eval, unit, believed, given, shown, |eval| {
                    eval.over(eval.view.store()).join(rest, *slots, Order::Listed, |_| Ok(Resume::STOP))
                })
            })?,
        };
        self.world.context.stack.truncate(base);
        Ok(ways)
    }

    fn offer_deed(&mut self, id: UnitId, way: &Way) -> Outcome<()> {
        let (unit, tags) = (&self.program.code.units[id], self.out.tags.len());
        let Some(prompt) = &unit.prompt else { return Ok(()) };
        let label = self.in_frame(unit.slots, &way.slots, |vm| vm.word_for(way.slots[0], &prompt.text))?;
        let then = Then::Deed(id, self.out.push_values(way.slots.iter().map(|&value| (value, Type::Raw))));
        self.offer(Offered {
            label,
            locked: None,
            weight: way.weight,
            tags: Run::new(tags, self.out.tags.len()),
            then,
        })
    }

    /// Starts what a player chose, casting the roles that its prompt did not show.
    pub fn start_deed(&mut self, id: UnitId, slots: &[i64]) {
        let unit = &self.program.code.units[id];
        self.world.clock.acting.done = true;
        let given = unit.prompt.as_ref().map_or(0, |prompt| prompt.shown) | 1;
        let base = self.world.context.push_frame(unit.slots, slots);
        let fill = |vm: &mut Self| {
            let given = match vm.story.prompts.doubtful.get(&id) {
                None => given,
                Some(deed) if vm.at_base(base, |vm| vm.try_deed(slots[0], deed, given))? => deed.slots,
                Some(_) => {
                    vm.world.context.stack.truncate(base);
                    return Ok(None);
                }
            };
            vm.complete(id, base, given, Request::new(slots[0], &[]))
        };
        if let Some(Some(base)) = self.guarded_for(id, fill) {
            self.start_at(Runner::Once(id), id, base);
        }
    }
}

/// The ways to fill the slots that are `shown`, of those bindings of a join that `is_open` lets through.
fn ways_in<V: View>(
    eval: &mut Eval<V>,
    unit: &Unit,
    join: &Join,
    given: u64,
    shown: u64,
    is_open: impl Fn(&mut Eval<V>) -> Outcome<bool>,
) -> Outcome<Vec<Way>> {
    let is_shown = |slot: usize| shown >> slot & 1 != 0;
    // Once a binding is found, other choices for the roles after the last one shown add nothing.
    let resume =
        Resume(join.roles.iter().rposition(|role| is_shown(role.slot.index())).map_or(0, |last| last + 1));
    let slots = unit.join.roles.last().map_or(1, |role| role.slot.index() + 1);
    let (mut ways, mut seen) = (Vec::new(), FxHashSet::default());
    eval.join(join, given, Order::Listed, |eval| {
        let key: Key =
            (0..slots).map(|slot| if is_shown(slot) { eval.slot(Slot::at(slot)) } else { NONE }).collect();
        if !is_open(eval)? {
            return Ok(Resume::MORE);
        }
        if seen.insert(key.clone()) {
            ways.push(Way {
                slots: key,
                priority: eval.value(&unit.odds.priority)?,
                weight: eval.value(&unit.odds.weight)?,
            });
        }
        // What `is_open` has cast must not stand in the way of the next binding.
        let others = unit.join.roles.iter().filter(|role| join.roles.iter().all(|own| own.slot != role.slot));
        others.for_each(|role| eval.bind(role.slot, NONE));
        Ok(if ways.len() > OPTIONS { Resume::STOP } else { resume })
    })?;
    Ok(ways)
}

/// One option of a player's turn: the slots that its prompt shows, and its odds.
struct Way {
    slots: Key,
    priority: i64,
    weight: i64,
}
