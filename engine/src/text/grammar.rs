//! Picks one of a grammar's alternatives: in order, by the speaker's voice, or by weight.

use plotwright_dsl::ir::{Alternative, Grammar, GrammarId, NONE, Order, Regard, StateId, Trait, Vector};
use smallvec::SmallVec;

use crate::choose::{Lot, Lottery};
use crate::eval::Eval;
use crate::fault::{Fault, Outcome};
use crate::store::Store;
use crate::vm::Vm;
use crate::world::World;

/// The value of each axis.
pub type Axes = SmallVec<[(i64, i64); 8]>;

impl<'a> Vm<'a> {
    /// Picks an alternative, in the grammar's frame. `voice` is the line's own vector and its frame.
    #[inline(always)]
    pub fn alternative(
        &mut self,
        id: GrammarId,
        voice: &Option<(&Vector, usize)>,
    ) -> Outcome<&'a Alternative> {
        let grammar = &self.program.code.grammars[id];
        let picked = match grammar.order {
            Order::Drawn if grammar.even => self.draw_afresh(grammar),
            _ => self.pick_alternative(id, voice)?,
        };
        self.cover_wording(id, picked);
        Ok(&grammar.alternatives[picked])
    }

    /// Draws any alternative but the one that was last picked.
    #[inline(always)]
    fn draw_afresh(&mut self, grammar: &Grammar) -> usize {
        let (count, World { store, context, .. }) = (grammar.alternatives.len(), &mut *self.world);
        if count <= 1 {
            return 0;
        }
        store.jot(
            StateId::WORDED,
            grammar.record.cell(),
            #[inline(always)]
            |last| {
                let shunned = (last as usize).min(count);
                let drawn = context.dice().index(count - usize::from(shunned < count));
                (drawn + usize::from(drawn >= shunned)) as i64
            },
        ) as usize
    }

    #[inline(never)]
    fn pick_alternative(&mut self, id: GrammarId, voice: &Option<(&Vector, usize)>) -> Outcome<usize> {
        let grammar = &self.program.code.grammars[id];
        let last = self.world.store.get(StateId::WORDED, &[grammar.record.cell()]);
        let mut lottery = self.enter_alternatives(grammar)?;
        let mut open = lottery.leaders().iter().map(|lot| lot.index as usize);
        let next = open.clone().find(|&index| index as i64 > last);
        let voiced = self.world.context.speaker != NONE
            && open.clone().any(|index| !grammar.alternatives[index].vector.is_empty());
        let picked = match grammar.order {
            Order::InOrder => next.or(open.next_back()),
            Order::Cycle => next.or(open.next()),
            _ if voiced => self.nearest(grammar, &open.collect::<SmallVec<[_; 16]>>(), *voice)?,
            _ => lottery.draw_except(last, self.world.context.dice()),
        };
        self.cache.wordings = lottery;
        let name = &self.program.schema.grammars[id].name;
        let picked = picked.ok_or_else(|| {
            Fault::new(format!("no alternative of the grammar `{name}` is open")).help("add one with no `if`")
        })?;
        Ok(self.world.store.jot(StateId::WORDED, grammar.record.cell(), |_| picked as i64) as usize)
    }

    /// Enters a grammar's open alternatives in the cache's lottery, which the caller gives back.
    fn enter_alternatives(&mut self, grammar: &Grammar) -> Outcome<Lottery> {
        let mut lottery = std::mem::take(&mut self.cache.wordings);
        lottery.clear();
        self.world.context.burn(grammar.alternatives.len() as i64)?;
        for (index, alternative) in grammar.alternatives.iter().enumerate() {
            if alternative.guard.as_ref().map_or(Ok(true), |guard| self.read_condition(guard))? {
                // Under `best`, having an `if` counts for less than the smallest step of priority.
                let specific = grammar.order == Order::Best && alternative.guard.is_some();
                let priority = self
                    .read_value(&alternative.odds.priority)?
                    .saturating_mul(2)
                    .saturating_add(specific.into());
                lottery.enter(Lot::new(index, priority, self.read_value(&alternative.odds.weight)?));
            }
        }
        Ok(lottery)
    }

    /// The alternatives that a grammar would pick among, in its frame.
    pub fn open_alternatives(&mut self, id: GrammarId) -> Outcome<SmallVec<[usize; 8]>> {
        let mut lottery = self.enter_alternatives(&self.program.code.grammars[id])?;
        let open = lottery.leaders().iter().map(|lot| lot.index as usize).collect();
        self.cache.wordings = lottery;
        Ok(open)
    }

    /// The alternative nearest to the speaker's voice, or a near second if the nearest would be a repeat.
    fn nearest(
        &mut self,
        grammar: &Grammar,
        open: &[usize],
        line: Option<(&Vector, usize)>,
    ) -> Outcome<Option<usize>> {
        let speaker = self.world.context.speaker;
        let mut voice = self.voice(line)?;
        let used = open.iter().flat_map(|&index| &grammar.alternatives[index].vector).map(|(axis, _)| *axis);
        self.shift_voice(&mut voice, used, line.map(|(vector, _)| vector));
        voice.retain(|(axis, _)| {
            open.iter().any(|&index| grammar.alternatives[index].vector.iter().any(|(own, _)| own == axis))
        });
        let mut distances = SmallVec::<[(i128, usize); 16]>::new();
        for &index in open {
            let mut gaps = voice.clone();
            for (axis, value) in &grammar.alternatives[index].vector {
                let value = self.eval().value(value)?;
                match gaps.iter_mut().find(|(own, _)| own == axis) {
                    _ if value == NONE => {}
                    Some((_, gap)) => *gap = gap.saturating_sub(value),
                    None => gaps.push((*axis, value)),
                }
            }
            distances.push((
                gaps.iter().fold(0, |sum, &(_, gap)| i128::from(gap).pow(2).saturating_add(sum)),
                index,
            ));
        }
        self.world.context.dice().shuffle(&mut distances);
        distances.sort_by_key(|&(squared, _)| squared);
        let key = [grammar.record.cell(), speaker];
        let picked = match distances[..] {
            // At most a quarter further: (5/4)^2 is 25/16.
            [(near, first), (far, second), ..]
                if first as i64 == self.world.store.get(StateId::VOICED, &key)
                    && far.saturating_mul(16) <= near.saturating_mul(25) =>
            {
                second
            }
            [(_, first), ..] => first,
            [] => return Ok(None),
        };
        self.world.store.set(StateId::VOICED, &key, picked as i64);
        Ok(Some(picked))
    }

    /// The speaker's voice: the line's own axes, then those towards this listener, then the everyday ones.
    fn voice(&mut self, line: Option<(&Vector, usize)>) -> Outcome<Axes> {
        let (speaker, listener, mut axes) =
            (self.world.context.speaker, self.world.context.listener, Axes::new());
        if let Some((vector, base)) = line {
            add_missing(&mut Eval { base, ..self.eval() }, vector, &mut axes)?;
        }
        let regards = self.program.code.regards;
        for regard in [Some(Regard::Liked), Some(Regard::Disliked), None] {
            let select = |quirk: &'a Trait| {
                if let Trait::Voice(own, vector) = quirk
                    && *own == regard
                {
                    Some(vector)
                } else {
                    None
                }
            };
            self.eval().traits(speaker, select, |eval, vector| {
                let applies = match regard.map(|regard| regards[regard as usize]) {
                    None => true,
                    Some(Some(define)) if listener != NONE => eval.call(define, &[speaker, listener])? > 0,
                    Some(_) => false,
                };
                if applies {
                    add_missing(eval, vector, &mut axes)?;
                }
                Ok(None::<()>)
            })?;
        }
        Ok(axes)
    }
}

fn add_missing(eval: &mut Eval<Store>, vector: &Vector, axes: &mut Axes) -> Outcome<()> {
    for (axis, value) in vector {
        let value = eval.value(value)?;
        if value != NONE && !axes.iter().any(|(own, _)| own == axis) {
            axes.push((*axis, value));
        }
    }
    Ok(())
}
