//! Which bindings of which watches have to be judged again. It follows from the store, and judging too much changes nothing.

use std::collections::BTreeSet;
use std::ops::Range;

use plotwright_dsl::ir::{Arg, KindId, Slot, StateId};
use rustc_hash::FxHashMap;

use super::census::Matches;
use super::rulebook::{Part, Reader, Readers, Rulebook};
use super::trace::{Cause, Count};
use crate::store::{Key, Store};

/// What a session knows of each of its story's watches.
#[derive(Default)]
pub struct Rechecks {
    pub(super) watched: Vec<Watched>,
    /// The rules and `always` conditions with anything stale.
    listed: BTreeSet<usize>,
    /// The bindings that became true again in a turn in which they had fired, and so wait for the next.
    pub(super) deferred: Vec<(usize, Key)>,
    /// For each cause, by its hash, the latest link of the chain of those that depend on it.
    causes: FxHashMap<u64, u32>,
    links: Vec<Link>,
    /// The sum of the watches' sizes.
    pub(super) size: usize,
    /// The connectors that have come to hold another entity, each with its argument.
    moved: Vec<(StateId, i64)>,
}

/// What is known of one watch.
#[derive(Default)]
pub(super) struct Watched {
    stale: Stale,
    /// A census is never in the list, and always says that it is.
    is_listed: bool,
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

/// A list of stale values is looked through for repeats before it grows past this length.
const REPEATS: usize = 1 << 16;
/// So many links are too few to be worth clearing away.
const FEW_LINKS: usize = 1 << 14;

impl Rechecks {
    /// Starts with everything stale, and has the store list the changes that matter.
    pub fn new(book: &Rulebook, store: &mut Store) -> Self {
        let read = book.readers.iter().enumerate().filter(|(_, readers)| !readers.is_empty());
        read.for_each(|(state, _)| store.watch(StateId::at(state)));
        store.minds.revised = (book.traces_minds || !book.recallers.is_empty()).then(Vec::new);
        store.minds.shifted = book.traces_minds.then(Vec::new);
        let watched =
            book.watches.iter().map(|_| Watched { is_listed: true, ..Watched::default() }).collect();
        Self { watched, listed: (0..book.always.end).collect(), ..Self::default() }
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
            self.mark(watch as usize, (slot, value.into()));
            next = earlier;
        }
    }

    /// Makes stale the bindings that may have changed with no write.
    pub(super) fn let_drift(&mut self, index: usize) {
        if self.watched[index].is_traced { self.disturb(&Cause::Drift(index)) } else { self.spoil(index) }
    }

    /// Makes the deferred bindings stale.
    #[inline]
    pub(super) fn resume(&mut self) {
        while let Some((rule, key)) = self.deferred.pop() {
            self.spoil_binding(rule, &key);
        }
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

    #[inline]
    fn tell(&mut self, &Reader { watch, ref pattern, part }: &Reader, key: &[i64]) {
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
    #[inline]
    pub(super) fn list(&mut self, index: usize) {
        if !std::mem::replace(&mut self.watched[index].is_listed, true) {
            self.listed.insert(index);
        }
    }

    /// Takes out of the list the first of these watches that is in it.
    #[inline]
    pub(super) fn take_listed(&mut self, among: Range<usize>) -> Option<usize> {
        let index = self.listed.range(among.start..).next().copied().filter(|&index| index < among.end)?;
        self.listed.remove(&index);
        self.watched[index].is_listed = false;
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
