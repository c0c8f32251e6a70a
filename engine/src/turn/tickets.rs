//! The goals' tickets that go on in a later turn.

use std::borrow::Cow;

use plotwright_dsl::ir::{Pc, UnitId};
use smallvec::SmallVec;

use crate::plan::Plan;
use crate::prefetch::{self, Lined};
use crate::store::{Key, copy_key, entry, same};
use crate::vm::{Frame, Phase, Thread, Vm};

/// The waiting tickets of every character.
#[derive(Clone, Default)]
pub struct Tickets {
    /// For each entity, 0 or else 1 more than its place in `lists`.
    places: Vec<u32>,
    lists: Vec<List>,
}

/// Most characters have one at a time, which then takes two lines of the processor's cache and no pointer.
type List = Lined<SmallVec<[Ticket; 1]>>;
const _: () = assert!(size_of::<List>() <= 128);

#[derive(Clone)]
pub struct Ticket {
    pub goal: UnitId,
    pub key: Key,
    parked: Parked,
}

/// A thread that waits.
#[derive(Clone)]
enum Parked {
    /// It has one frame, and little to remember.
    Flat {
        frame: (UnitId, Pc, Phase),
        slots: Key,
        plan: Option<Plan>,
    },
    Deep(Box<Thread>),
}

impl Tickets {
    /// Those of one character.
    #[inline]
    pub fn of(&self, who: i64) -> &[Ticket] {
        self.lists.get(self.place(who)).map_or(&[], |list| &list.1)
    }

    #[inline(always)]
    fn place(&self, who: i64) -> usize {
        self.places.get(who as usize).map_or(0, |&place| place as usize).wrapping_sub(1)
    }

    /// All, in no order.
    pub fn iter(&self) -> impl Iterator<Item = &Ticket> {
        self.lists.iter().flat_map(|list| &list.1)
    }

    #[inline]
    pub fn find(&self, goal: UnitId, key: &[i64]) -> Option<&Ticket> {
        self.of(key[0]).iter().find(|ticket| ticket.is_for(goal, key))
    }

    #[inline]
    pub fn take(&mut self, goal: UnitId, key: &[i64]) -> Option<Ticket> {
        let place = self.place(key[0]);
        let tickets = &mut self.lists.get_mut(place)?.1;
        let index = tickets.iter().position(|ticket| ticket.is_for(goal, key))?;
        if index + 1 == tickets.len() { tickets.pop() } else { Some(tickets.swap_remove(index)) }
    }

    #[inline]
    pub fn keep(&mut self, ticket: Ticket) {
        let place = entry(&mut self.places, ticket.key[0] as u32);
        if *place == 0 {
            self.lists.push(List::default());
            *place = self.lists.len() as u32;
        }
        self.lists[*place as usize - 1].1.push(ticket);
    }

    /// Drops all those of one character.
    pub fn forget(&mut self, who: i64) {
        let place = self.place(who);
        self.lists.get_mut(place).map(std::mem::take);
    }

    #[inline(always)]
    pub(super) fn prefetch_place(&self, who: u32) {
        prefetch::at(&self.places, who as usize);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, who: u32) {
        self.lists.get(self.place(who.into())).into_iter().for_each(Lined::prefetch);
    }
}

impl Ticket {
    pub fn new(goal: UnitId, key: Key, thread: Thread) -> Self {
        Self { goal, key, parked: Parked::Deep(Box::new(thread)) }
    }

    #[inline]
    fn is_for(&self, goal: UnitId, key: &[i64]) -> bool {
        self.goal == goal && same(&self.key, key)
    }

    pub fn thread(&self) -> Cow<'_, Thread> {
        match &self.parked {
            Parked::Deep(thread) => Cow::Borrowed(thread),
            Parked::Flat { frame, slots, plan } => Cow::Owned(Thread {
                frames: vec![outermost(*frame)],
                slots: slots.to_vec(),
                plans: plan.iter().map(|plan| (1, plan.clone())).collect(),
                ..Thread::default()
            }),
        }
    }

    /// Its frame, if it has just one and goes on with that frame's step.
    #[inline]
    pub(super) fn only_frame(&self) -> Option<Frame> {
        match &self.parked {
            Parked::Flat { frame, .. } => Some(outermost(*frame)),
            Parked::Deep(thread) => thread.only_frame(),
        }
    }

    /// The plan that it is following.
    #[inline]
    pub fn plan(&self) -> Option<&Plan> {
        match &self.parked {
            Parked::Flat { plan, .. } => plan.as_ref(),
            Parked::Deep(thread) => thread.plans.last().map(|(_, plan)| plan),
        }
    }
}

#[inline]
fn outermost((unit, pc, phase): (UnitId, Pc, Phase)) -> Frame {
    Frame { unit, pc, phase, base: 0 }
}

impl Thread {
    #[inline]
    fn only_frame(&self) -> Option<Frame> {
        let [frame] = self.frames[..] else { return None };
        (self.errands.is_empty() && self.skips.is_empty()).then_some(frame)
    }
}

impl Vm<'_> {
    /// Makes a ticket's thread the running one, which is empty.
    #[inline]
    pub(super) fn resume(&mut self, ticket: Ticket) {
        match ticket.parked {
            Parked::Flat { frame, slots, plan } => {
                self.world.thread.frames.push(outermost(frame));
                self.world.context.push_frame(0, &slots);
                if let Some(plan) = plan {
                    self.world.thread.plans.push((1, plan));
                }
            }
            Parked::Deep(mut thread) => {
                self.swap_thread(&mut thread);
                thread.clear();
                self.cache.spare_threads.push(thread);
            }
        }
    }

    /// Keeps the running thread as a goal's ticket. What is left of it is to be cleared.
    #[inline]
    pub(super) fn park(&mut self, goal: UnitId, key: Key) {
        let (thread, stack) = (&mut self.world.thread, &self.world.context.stack);
        let is_small = stack.len() <= key.inline_size() && thread.loops.is_empty();
        let parked = match (thread.only_frame(), &thread.plans[..]) {
            (Some(Frame { unit, pc, phase, base: 0 }), [] | [(1, _)]) if is_small => {
                let frame = (unit, pc, phase);
                Parked::Flat { frame, slots: copy_key(stack), plan: thread.plans.pop().map(|(_, plan)| plan) }
            }
            _ => {
                let mut thread = self.cache.spare_threads.pop().unwrap_or_default();
                self.swap_thread(&mut thread);
                Parked::Deep(thread)
            }
        };
        self.world.clock.tickets.keep(Ticket { goal, key, parked });
    }
}
