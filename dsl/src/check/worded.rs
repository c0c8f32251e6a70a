//! Follows generated text and display names through connectors, locals and parameters, so that nothing that decides what
//! happens can read them.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::checker::Checker;
use crate::base::{Code, Span};
use crate::ir::{self, DefineId, Operand, StateId, Type, UnitId, Veil};

/// Something that text can be kept in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    State(StateId),
    /// A local or parameter, by where its name is bound.
    Local(Span),
    Define(DefineId),
    /// What is passed in this position to a unit, or with `None` by a `find`.
    Argument(Option<UnitId>, usize),
}

/// Where text goes.
#[derive(Default)]
pub struct Flows {
    /// What is given generated text, and where.
    worded: Vec<(Holder, Span)>,
    /// From where, and to where.
    copies: Vec<(Holder, Holder)>,
    /// What the story's course depends on, and where.
    reads: Vec<(Holder, Span)>,
}

impl Flows {
    pub fn copy(&mut self, from: Holder, to: Holder) {
        self.copies.push((from, to));
    }

    pub fn add(&mut self, Self { worded, copies, reads }: &Self) {
        self.worded.extend_from_slice(worded);
        self.copies.extend_from_slice(copies);
        self.reads.extend_from_slice(reads);
    }
}

impl Checker<'_> {
    /// Notes that a value of this type is kept somewhere.
    pub fn keep_text(&mut self, value: &Operand, ty: Type, holder: Holder, span: Span) {
        match value {
            Operand::Text(_) => self.flows.worded.push((holder, span)),
            Operand::Cell(cell)
                if ty == Type::Text
                    && let Some(from) = self.holder(cell) =>
            {
                self.flows.copy(from, holder)
            }
            Operand::Cell(_) => {}
        }
    }

    /// Notes that a text is compared, or used in some other way than printing it.
    pub fn read_text(&mut self, holder: Option<Holder>, span: Span) {
        self.flows.reads.extend(holder.filter(|_| !self.frame.cosmetic).map(|holder| (holder, span)));
    }

    /// Where a text is read from.
    pub fn holder(&self, cell: &ir::Expr) -> Option<Holder> {
        Some(match cell {
            ir::Expr::Read(address) => Holder::State(address.state),
            ir::Expr::Local(slot) => {
                Holder::Local(self.frame.scope.iter().rfind(|local| local.slot == *slot)?.name.span)
            }
            ir::Expr::Define(define, _) => Holder::Define(*define),
            _ => return None,
        })
    }

    /// Reports each reading of what may be generated text, and notes the connectors that may hold some.
    pub fn settle_worded(&mut self) {
        let Flows { worded: mut waiting, copies, reads } = std::mem::take(&mut self.flows);
        let (mut worded, mut copied_to) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        copies.into_iter().for_each(|(from, to)| copied_to.entry(from).or_default().push(to));
        waiting.reverse();
        while let Some((holder, made)) = waiting.pop() {
            let Entry::Vacant(entry) = worded.entry(holder) else { continue };
            entry.insert(made);
            waiting.extend(copied_to.get(&holder).into_iter().flatten().map(|&to| (to, made)));
            if let Holder::State(state) = holder {
                self.code.worded.push(state);
                if self.schema.states[state].veil != Veil::Common {
                    let name = &self.schema.states[state].name;
                    self.error(Code::Type, made, format!("this puts generated text in `{name}`, which is `seen` or `hidden`"))
                        .help("editing or translating text must not change what anyone believes; keep a word or an entity there");
                }
            }
        }
        for (holder, span) in reads {
            let Some(&made) = worded.get(&holder) else { continue };
            let message = format!(
                "{} may hold a display name or generated text, which can only be printed",
                self.quote(span)
            );
            self.error(Code::Type, span, message)
                .help("editing or translating text must not change what happens; keep an entity, a word or a fact beside it")
                .note("it is given such text here", made);
        }
    }
}
