//! How a character came by a belief.

use plotwright_dsl::ir::{Matter, Shape};

use super::weigh::Evidence;
use super::{Belief, Beliefs, How, Moment, Record, Statement};
use crate::eval::View;

/// One reason that a character has for a statement.
pub struct Origin {
    pub belief: Belief,
    pub means: Means,
    /// When she came by it.
    pub moment: Moment,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Means {
    CommonKnowledge,
    /// By a `known` line, or because it is about herself.
    AlwaysKnown,
    Sight,
    Record(How),
    /// She has no evidence of its own, and it follows from what else she holds.
    Inference,
}

impl Beliefs<'_> {
    /// Her best reason for a statement, even if she thinks a rival more likely.
    pub fn origin(&self, statement: &Statement) -> Option<Origin> {
        let (case, value, holds) = self.case(statement)?;
        let evidence = if holds { case.in_favour(value) } else { case.against(value) }?;
        Some(Origin {
            belief: evidence.belief,
            means: self.means(statement, evidence),
            moment: evidence.moment,
        })
    }

    /// The last reason that she was given for a statement before a moment, if she still has the record.
    pub fn origin_before(&self, statement: &Statement, moment: Moment) -> Option<Origin> {
        let mut records = self.minds().records(self.who()).iter().rev();
        let record =
            records.find(|it| it.moment < moment && it.certainty > 0 && it.statement == *statement)?;
        let source = if record.how == How::Heard { record.other.into() } else { self.who() };
        let belief = Belief { certainty: record.certainty.into(), turn: record.turn, source };
        Some(Origin { belief, means: Means::Record(record.how), moment: record.moment })
    }

    /// What she believes on a statement's topic, whatever the statement says of it. For `knows`, that is the value.
    pub fn opinion(&self, statement: &Statement) -> Option<Statement> {
        let (schema, mut own) = (&self.program.schema, statement.clone());
        if let Matter::Knows(state) = own.shape.matter
            && own.shape.depth == 0
        {
            own.shape = Shape { matter: Matter::State(state), ..own.shape };
            let at = own.cells.len() - usize::from(own.shape.dated);
            own.cells.insert_many(at, own.shape.value(schema).map(|_| 0));
        }
        let value = self.case(&own)?.0.best()?.value;
        own.shape.holds = own.shape.value(schema).is_some() || value > 0;
        if own.shape.value(schema).is_some() {
            let at = own.cells.len() - 1 - usize::from(own.shape.dated);
            own.cells[at] = value;
        }
        Some(own)
    }

    fn means(&self, statement: &Statement, evidence: Evidence) -> Means {
        let args = statement.args(&self.program.schema);
        let is_it = |record: &&Record| {
            record.moment == evidence.moment && record.statement.shape.matter == statement.shape.matter
        };
        let record = self.minds().memory(self.who()).about(statement.shape.matter, args, None).find(is_it);
        match (statement.shape.matter, record) {
            (Matter::State(state), _) if !statement.shape.dated && self.is_common(state) => {
                Means::CommonKnowledge
            }
            (Matter::State(state), _)
                if statement.shape.depth == 0
                    && !statement.shape.dated
                    && self.always_knows(self.who(), state, args) =>
            {
                Means::AlwaysKnown
            }
            (_, Some(record)) => Means::Record(record.how),
            (Matter::State(_), _) => Means::Sight,
            (Matter::Did(_), _) if evidence.value > 0 => Means::Record(How::Witnessed),
            (Matter::Wants(_) | Matter::Intends(_), _) => Means::AlwaysKnown,
            _ => Means::Inference,
        }
    }
}
