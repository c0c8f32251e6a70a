//! The groundings that have been made, so that each is made once.

use plotwright_dsl::ir::{Arg, Expr, KindId, NONE, Slot};
use rustc_hash::FxHashMap;

use super::Aim;
use super::ground::{ACTOR, Grounding, Limits, Setting};
use crate::eval::{Eval, View, outwards};
use crate::store::{Key, copy_key};

/// The operators and groundings that are kept. Past this many, all are dropped.
const KEPT: usize = 300_000;
/// Of a kind with more members than this, some are taken to be inside things without looking.
const LOOKED_AT: usize = 64;

#[derive(Default)]
pub struct Groundings {
    all: Vec<Grounding>,
    by_setting: FxHashMap<Setting, usize>,
    /// For each aim, whether its condition reads each slot of its frame, up to the last that it does.
    slots: FxHashMap<u32, Vec<bool>>,
    size: usize,
    made: u64,
}

impl Groundings {
    /// The slots that an aim reads, the actor first, with `none` for the rest.
    #[inline]
    pub fn frame<V: View>(&mut self, eval: &Eval<V>, aim: Aim) -> Key {
        let frame = &eval.context.stack[eval.base..];
        let slots = self.slots.entry(aim.id).or_insert_with(|| {
            let is_bound = |slot| {
                aim.condition.contains(
                    &|part| matches!(part, Expr::Some(role) | Expr::Count(role) if role.slot == slot),
                )
            };
            let mut slots: Vec<_> = (0..frame.len())
                .map(Slot::at)
                .map(|slot| slot == Slot::SELF || aim.condition.uses(slot) && !is_bound(slot))
                .collect();
            while slots.pop_if(|is_read| !*is_read).is_some() {}
            slots
        });
        let mut read = Key::new();
        slots.iter().zip(frame).for_each(|(&is_read, &value)| read.push(if is_read { value } else { NONE }));
        read
    }

    /// The grounding for an aim, with what it calls the actor. With `is_shared`, it is one that others of the actor's
    /// kind use too, where it can be.
    #[inline]
    pub fn get<V: View>(
        &mut self,
        eval: &Eval<V>,
        aim: Aim,
        frame: &Key,
        limits: Limits,
        is_shared: bool,
    ) -> (&Grounding, i64) {
        let kind = eval.view.store().roster.kind(aim.actor);
        let mut setting = Setting { aim: aim.id, frame: copy_key(frame), kind, is_boxed: false, limits };
        setting.frame[0] = if is_shared { ACTOR } else { aim.actor };
        loop {
            let index = self.index(eval, aim, &setting);
            let grounding = &self.all[index];
            if setting.frame[0] == ACTOR && grounding.named.contains(&aim.actor) {
                setting.frame[0] = aim.actor;
            } else if grounding.placed.iter().any(|&entity| is_boxed(eval.view, entity, aim.actor)) {
                setting.is_boxed = true;
            } else {
                return (&self.all[index], setting.frame[0]);
            }
        }
    }

    /// The grounding that the actor shares with others for an aim, if it has been made already.
    #[inline]
    pub fn shared<V: View>(&mut self, eval: &Eval<V>, aim: Aim, limits: Limits) -> Option<&Grounding> {
        let (frame, kind) = (self.frame(eval, aim), eval.view.store().roster.kind(aim.actor));
        let mut setting = Setting { aim: aim.id, frame, kind, is_boxed: false, limits };
        setting.frame[0] = ACTOR;
        let grounding = &self.all[*self.by_setting.get(&setting)?];
        (grounding.is_current(eval.view) && !grounding.named.contains(&aim.actor)).then_some(grounding)
    }

    #[inline]
    fn index<V: View>(&mut self, eval: &Eval<V>, aim: Aim, setting: &Setting) -> usize {
        match self.by_setting.get(setting) {
            Some(&index) if self.all[index].is_current(eval.view) => index,
            _ => self.insert(setting, Grounding::new(eval.program, eval.view, setting, aim.condition)),
        }
    }

    #[cold]
    fn insert(&mut self, setting: &Setting, mut grounding: Grounding) -> usize {
        self.made += 1;
        grounding.serial = self.made;
        let size = |grounding: &Grounding| 20 + grounding.deeds.len();
        if self.size > KEPT {
            (self.all, self.by_setting, self.size) = Default::default();
        }
        self.size += size(&grounding);
        let index = *self.by_setting.entry(setting.clone()).or_insert(self.all.len());
        match self.all.get_mut(index) {
            Some(old) => self.size -= size(&std::mem::replace(old, grounding)),
            None => self.all.push(grounding),
        }
        index
    }
}

/// Whether any of these entities is held, at any remove, by something that is neither a place nor a character.
fn is_boxed(view: &impl View, entities: Arg, actor: i64) -> bool {
    let roster = &view.store().roster;
    let is_inside = |entity: i64| {
        let mut holders = outwards(view, entity).skip(1);
        holders.any(|holder| !roster.is_a(holder, KindId::PLACE) && !roster.is_a(holder, KindId::CHARACTER))
    };
    match entities {
        Arg::Const(NONE) => false,
        Arg::Const(entity) => is_inside(if entity == ACTOR { actor } else { entity }),
        Arg::Kind(kind) if roster.members(kind).len() <= LOOKED_AT => {
            roster.members(kind).iter().any(|&member| is_inside(member.into()))
        }
        _ => true,
    }
}
