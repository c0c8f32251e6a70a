//! Which bindings of which watches have to be judged again. It follows from the store, and judging too much changes nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use plotwright_dsl::ir::{Arg, KindId, Rule, Slot, StateId};
use rustc_hash::FxHashMap;

use super::census::Matches;
use super::rulebook::{Part, Reader, Readers, Rulebook, Watch};
use super::trace::{Cause, Count};
use super::watching::NOTES;
use crate::store::{Key, Store};

/// What a session knows of each of its story's watches.
#[derive(Default)]
pub struct Rechecks {
    pub(super) watched: Vec<Watched>,
    /// A bit for each watch with anything stale.
    listed: Vec<u64>,
    /// The bindings that became true again in a turn in which they had fired, and so wait for the next.
    pub(super) deferred: Vec<(usize, Key)>,
    /// For each cause, by its hash, the latest link of the chain of those that depend on it.
    causes: FxHashMap<u64, u32>,
    links: Vec<Link>,
    /// The sum of the watches' sizes, and of the dozing plots' links.
    pub(super) size: usize,
    /// The connectors that have come to hold another entity, each with its argument.
    moved: Vec<(StateId, i64)>,
    /// The plots that wait for a cause, each with its number of links, and those whose cause has been disturbed.
    dozing: FxHashMap<usize, usize>,
    roused: Vec<usize>,
    /// The rules with `every`, each with the next turn that it may be due in.
    calendar: BinaryHeap<Reverse<(u32, usize)>>,
}

/// What is known of one watch.
#[derive(Default)]
pub(super) struct Watched {
    stale: Stale,
    /// Whether the shared part held when it was last judged, and the counts that the bindings were then judged by.
    pub was_open: Option<bool>,
    pub counts: Vec<Count>,
    /// Whether all that each binding depends on is among the causes, and the turn before which it is not to be tried.
    pub is_traced: bool,
    pub untraced_until: u32,
    /// The work of tracing all its bindings, when that was last done.
    pub size: usize,
    matches: Option<Box<Matches>>,
}

/// Which bindings of a watch have to be judged again.
#[derive(Clone, Default)]
pub(super) enum Stale {
    #[default]
    All,
    /// Those with any of these values for these parameters. They are in order, and each there once, when handed out.
    With(Vec<(Slot, i64)>),
}

/// The bindings of a watch that have one value for one parameter, and the link before it in its chain.
struct Link {
    watch: u32,
    slot: Slot,
    value: u32,
    earlier: Option<u32>,
}

/// In place of a link's watch, if its value is a plot's index.
const PLOT: u32 = u32::MAX;
/// A list of stale values is looked through for repeats before it grows past this length.
const REPEATS: usize = 1 << 16;
/// So many links are too few to be worth clearing away.
const FEW_LINKS: usize = 1 << 14;

impl Rechecks {
    /// Starts with everything stale, and has the store list the changes that matter.
    pub fn new(book: &Rulebook, store: &mut Store) -> Self {
        let read = book.readers.iter().enumerate().filter(|(_, readers)| !readers.is_empty());
        for (state, readers) in read {
            let firsts = readers.by_first.keys().copied().map(Some);
            let is_open = !readers.open.is_empty() || readers.by_first.is_empty();
            firsts
                .chain(is_open.then_some(None))
                .for_each(|first| store.watch_some(StateId::at(state), first));
        }
        let traced = book.watches.iter().filter_map(|watch| watch.tracing.as_ref());
        traced.flat_map(|tracing| &tracing.states).for_each(|&state| store.watch(state));
        store.minds.revised = (book.traces_minds || !book.recallers.is_empty()).then(Vec::new);
        store.minds.shifted = book.traces_minds.then(Vec::new);
        let watched = book.watches.iter().map(|_| Watched::default()).collect();
        let calendar = book.periodic.iter().map(|&rule| Reverse((0, rule))).collect();
        Self { watched, listed: vec![u64::MAX; book.watches.len().div_ceil(64)], calendar, ..Self::default() }
    }

    /// Notes that a cell has changed.
    #[inline]
    pub fn touch(&mut self, book: &Rulebook, state: StateId, key: &[i64]) {
        if let Some(readers) = book.readers.get(state.index()) {
            self.tell_all(readers, key);
            if readers.is_traced && !self.causes.is_empty() {
                self.touch_traced(readers, state, key);
            }
        }
    }

    fn touch_traced(&mut self, readers: &Readers, state: StateId, key: &[i64]) {
        self.disturb(&Cause::Cell(state, key));
        match *key {
            _ if state == StateId::GONE => self.disturb(&Cause::Roster),
            // Whoever has counted on its being in the list that it leaves has read the cell.
            [holder] if readers.lists_holders => self.moved.push((state, holder)),
            [first, second] => {
                self.disturb(&Cause::Related(state, true, second));
                self.disturb(&Cause::Related(state, false, first));
            }
            _ => {}
        }
    }

    /// Notes the changes that [`touch`](Self::touch) cannot: those to lists of holders, to memories and to what is seen.
    #[inline]
    pub(super) fn catch_up(&mut self, book: &Rulebook, store: &mut Store) {
        while let Some((state, holder)) = self.moved.pop() {
            self.disturb(&Cause::Related(state, true, store.get(state, &[holder])));
        }
        while let Some(who) = store.minds.revised.as_mut().and_then(Vec::pop) {
            self.tell_all(&book.recallers, &[who.into()]);
            self.disturb(&Cause::Memory(who));
        }
        while let Some((entity, place)) = store.minds.shifted.as_mut().and_then(Vec::pop) {
            let causes = [Cause::Stance(entity), Cause::Room(place), Cause::Sight(place, entity)];
            causes.iter().for_each(|cause| self.disturb(cause));
            if !store.roster.is_a(entity.into(), KindId::CHARACTER) {
                self.disturb(&Cause::Holders(place));
            }
        }
        if self.links.len() > 2 * self.size + FEW_LINKS {
            self.start_traces_afresh();
        }
    }

    /// A binding that is judged again leaves its old links behind, so once those are the most, all are made anew.
    #[cold]
    fn start_traces_afresh(&mut self) {
        self.causes.clear();
        self.links.clear();
        self.rouse_all();
        for index in 0..self.watched.len() {
            if std::mem::take(&mut self.watched[index].is_traced) {
                self.spoil(index);
            }
        }
    }

    /// Has some bindings judged again once a cause, given by its hash, is disturbed.
    #[inline]
    pub(super) fn depend(&mut self, watch: usize, (slot, value): (Slot, i64), cause: u64) {
        let earlier = self.causes.insert(cause, self.links.len() as u32);
        self.links.push(Link { watch: watch as u32, slot, value: value as u32, earlier });
    }

    fn disturb(&mut self, cause: &Cause) {
        let mut next = if self.causes.is_empty() { None } else { self.causes.remove(&cause.hash()) };
        while let Some(&Link { watch, slot, value, earlier }) = next.map(|index| &self.links[index as usize])
        {
            if watch != PLOT {
                self.mark(watch as usize, (slot, value.into()));
            } else if let Some(links) = self.dozing.remove(&(value as usize)) {
                self.size -= links;
                self.roused.push(value as usize);
            }
            next = earlier;
        }
    }

    /// Makes stale the bindings that may have changed with no write.
    pub(super) fn let_drift(&mut self, index: usize) {
        if self.watched[index].is_traced { self.disturb(&Cause::Drift(index)) } else { self.spoil(index) }
    }

    /// Makes stale the deferred bindings, and the rules that come round in this turn.
    #[inline]
    pub(super) fn open_turn(&mut self, book: &Rulebook, turn: u32) {
        while let Some((rule, key)) = self.deferred.pop() {
            self.spoil_binding(rule, &key);
        }
        while let Some(&Reverse((_, rule))) = self.calendar.peek().filter(|first| first.0.0 <= turn) {
            self.calendar.pop();
            self.spoil(rule);
            if let Rule::Every(turns) = book.rules[rule].1 {
                let next = turn.checked_add(1).and_then(|next| next.checked_next_multiple_of(turns));
                self.calendar.extend(next.map(|next| Reverse((next, rule))));
            }
        }
    }

    /// Has a plot roused once any of some causes is disturbed, unless there are too many links as it is.
    pub(super) fn doze(&mut self, plot: usize, causes: &[u64], watch: &Watch, store: &mut Store) {
        let Some(tracing) = watch.tracing.as_ref().filter(|_| self.size < NOTES) else { return };
        // A story with few plots is spared the listing of these changes.
        tracing.states.iter().for_each(|&state| store.watch(state));
        if tracing.is_minded {
            store.minds.revised.get_or_insert_default();
            store.minds.shifted.get_or_insert_default();
        }
        causes.iter().for_each(|&cause| self.depend(PLOT as usize, (Slot::SELF, plot as i64), cause));
        self.dozing.insert(plot, causes.len());
        self.size += causes.len();
    }

    #[inline]
    pub(super) fn has_dozers(&self) -> bool {
        !self.dozing.is_empty() || !self.roused.is_empty()
    }

    #[inline]
    pub(super) fn is_dozing(&self, plot: usize) -> bool {
        !self.dozing.is_empty() && self.dozing.contains_key(&plot)
    }

    pub(super) fn rouse_all(&mut self) {
        for (plot, links) in self.dozing.drain() {
            self.size -= links;
            self.roused.push(plot);
        }
    }

    /// Takes out the plots that have been roused, in no order.
    pub(super) fn take_roused(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.roused)
    }

    /// Makes one binding of a rule stale.
    pub(super) fn spoil_binding(&mut self, rule: usize, key: &[i64]) {
        match key.first() {
            Some(&first) => self.mark(rule, (Slot(1), first)),
            None => self.spoil(rule),
        }
    }

    #[inline]
    fn tell_all(&mut self, readers: &Readers, key: &[i64]) {
        readers.open.iter().for_each(|reader| self.tell(reader, key));
        if let Some(filed) = key.first().and_then(|first| readers.by_first.get(first)) {
            filed.iter().for_each(|reader| self.tell(reader, key));
        }
    }

    #[inline(always)]
    fn tell(&mut self, &Reader { watch, ref pattern, part }: &Reader, key: &[i64]) {
        if let (Part::Bindings, &[Arg::Slot(slot)], &[value]) = (part, &pattern[..], key) {
            return self.mark(watch, (slot, value));
        }
        self.tell_by_pattern(watch, pattern, part, key);
    }

    #[inline(never)]
    fn tell_by_pattern(&mut self, watch: usize, pattern: &[Arg], part: Part, key: &[i64]) {
        let mut args = pattern.iter().zip(key);
        if args.clone().any(|(arg, value)| matches!(arg, Arg::Const(cell) if cell != value)) {
            return;
        }
        let parameter = args
            .find_map(|(arg, &value)| if let Arg::Slot(slot) = *arg { Some((slot, value)) } else { None });
        match (part, parameter) {
            (Part::Shared, _) => self.list(watch),
            (Part::Bindings, Some(parameter)) => self.mark(watch, parameter),
            (Part::Untraced, _) if self.watched[watch].is_traced => {}
            _ => self.spoil(watch),
        }
    }

    /// Makes stale the bindings with one value for one parameter.
    #[inline]
    fn mark(&mut self, index: usize, parameter: (Slot, i64)) {
        if let Stale::With(values) = &mut self.watched[index].stale {
            if values.len() == values.capacity() && values.len() >= REPEATS {
                tidy(values);
                values.reserve(values.len());
            }
            values.push(parameter);
            self.list(index);
        }
    }

    /// Makes all of a watch's bindings stale.
    pub(super) fn spoil(&mut self, index: usize) {
        self.watched[index].stale = Stale::All;
        self.list(index);
    }

    pub(super) fn is_spoiled(&self, index: usize) -> bool {
        matches!(self.watched[index].stale, Stale::All)
    }

    /// Has a watch's shared part judged again.
    #[inline(always)]
    pub(super) fn list(&mut self, index: usize) {
        self.listed[index / 64] |= 1 << (index % 64);
    }

    /// Takes out of the list the first of these watches that is in it.
    #[inline]
    pub(super) fn take_listed(&mut self, among: Range<usize>) -> Option<usize> {
        let (mut word, mut wanted) = (among.start / 64, u64::MAX << (among.start % 64));
        while self.listed.get(word)? & wanted == 0 {
            (word, wanted) = (word + 1, u64::MAX);
        }
        let index = Some(64 * word + (self.listed[word] & wanted).trailing_zeros() as usize);
        let index = index.filter(|&index| index < among.end)?;
        self.listed[word] &= !(1 << (index % 64));
        Some(index)
    }

    /// Takes out a watch's stale bindings.
    pub(super) fn take_stale(&mut self, index: usize) -> Stale {
        let mut stale = std::mem::replace(&mut self.watched[index].stale, Stale::With(Vec::new()));
        if let Stale::With(values) = &mut stale {
            tidy(values);
        }
        stale
    }

    /// What is kept of a census.
    pub(super) fn matches(&mut self, index: usize) -> &mut Matches {
        self.watched[index].matches.get_or_insert_default()
    }
}

/// Puts values in order, each once.
fn tidy(values: &mut Vec<(Slot, i64)>) {
    let (slots, span) =
        values.iter().fold((0, 0), |most: (u32, u64), it| (most.0.max(it.0.0), most.1.max(it.1 as u64)));
    let (slots, span) = (u64::from(slots) + 1, span.saturating_add(1));
    let words = slots.saturating_mul(span.div_ceil(64));
    if values.len() < 32 || words > 4 * values.len() as u64 {
        values.sort_unstable();
        return values.dedup();
    }
    // A good part of a crowd is here, so marking them off is quicker than sorting.
    let (mut marks, width) = (vec![0_u64; words as usize], span.div_ceil(64) as usize);
    values
        .drain(..)
        .for_each(|(slot, value)| marks[slot.index() * width + value as usize / 64] |= 1 << (value % 64));
    for (index, mut word) in marks.into_iter().enumerate() {
        while word != 0 {
            values.push((
                Slot::at(index / width),
                (index % width * 64) as i64 + i64::from(word.trailing_zeros()),
            ));
            word &= word - 1;
        }
    }
}
