//! Coming to believe: by an effect, by being told, and by finding out that one was wrong.

use std::sync::Arc;

use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{Expr, Learning, Matter, NONE, Shape, StateId, Type, UnitId};

use super::beliefs::joined;
use super::{Beliefs, Company, How, Record, Statement};
use crate::eval::View;
use crate::fault::{Fault, Outcome};
use crate::store::Key;
use crate::vm::Vm;

impl Vm<'_> {
    /// A character's beliefs.
    #[inline]
    pub fn beliefs(&self, who: i64) -> Beliefs<'_> {
        Beliefs::new(self.program, &self.world.store, who)
    }

    /// Does a `believes`, `knows` or `forgets`, given the believer, the statement's slots and the certainty.
    pub fn learn(&mut self, how: Learning, shape: Shape, values: &[i64]) -> Outcome<()> {
        let &[who, ref cells @ .., certainty] = values else { return Ok(()) };
        let (statement, schema) = (Statement { shape, cells: Key::from_slice(cells) }, &self.program.schema);
        if statement
            .minds()
            .iter()
            .chain(statement.args(schema))
            .chain(&statement.on())
            .any(|&cell| cell == NONE)
        {
            return Err(Fault::new("this effect is about `none`"));
        }
        match (how, shape.matter) {
            (Learning::Knows, Matter::Knows(state)) if shape.depth == 0 => self.reveal(who, state, cells),
            (Learning::Forgets, _) => {
                let knew = self.beliefs(who).belief(&statement).is_some();
                let statement = Statement { shape: Shape { holds: false, ..shape }, ..statement };
                let happened = self.world.clock.happened;
                self.remember(who, Record::new(who, statement, How::Forgot, Number::ONE));
                self.world.clock.happened = happened || knew;
            }
            _ => self.believe(who, statement, certainty),
        }
        Ok(())
    }

    /// Has a character believe a statement.
    pub fn believe(&mut self, who: i64, statement: Statement, certainty: i64) {
        let minds = joined(&[who], statement.minds());
        let shape = Shape { depth: minds.len() as u8 - 1, ..statement.shape };
        let cells = minds[1..].iter().chain(&statement.cells[statement.minds().len()..]).copied().collect();
        self.remember(who, Record::new(who, Statement { shape, cells }, How::Given, certainty));
    }

    /// Has a character learn what a cell truly holds.
    fn reveal(&mut self, who: i64, state: StateId, key: &[i64]) {
        let beliefs = self.beliefs(who);
        if !beliefs.is_common(state) {
            let statement =
                Statement::of_cell(state, key, beliefs.truth(state, key), true, &self.program.schema);
            self.believe(who, statement, Number::ONE);
        }
    }

    /// Has each hearer take a statement up with its own certainty, as of a turn. All who were party to it believe that
    /// the others now believe it; what the speaker herself believes stays as it is.
    pub fn hear(&mut self, speaker: i64, statement: &Statement, turn: u32, hearers: &[(i64, i64)]) {
        let Some(&(first, _)) = hearers.first() else { return };
        let moment = self.world.store.occasion();
        let company = (hearers.len() > 1).then(|| {
            let mut members: Vec<_> = hearers.iter().map(|&(who, _)| who as u32).collect();
            members.sort_unstable();
            Arc::new(Company { moment, members })
        });
        let heard = hearers
            .iter()
            .filter(|it| it.0 != speaker)
            .map(|&(who, certainty)| (who, How::Heard, speaker, certainty));
        for (who, how, other, certainty) in heard.chain([(speaker, How::Told, first, 0)]) {
            let record = Record::new(other, statement.clone(), how, certainty);
            self.keep_record(who, Record { moment, turn, company: company.clone(), ..record });
        }
    }

    /// Gives a character a record of something that is so now.
    pub(super) fn remember(&mut self, who: i64, record: Record) {
        let moment = self.world.store.occasion();
        self.keep_record(who, Record { moment, turn: moment.turn(), ..record });
    }

    /// Gives a character a record. One about the past may push out the oldest.
    pub(super) fn keep_record(&mut self, who: i64, record: Record) {
        let is_of_past = record.is_of_past();
        self.world.clock.happened |=
            self.world.store.add_record(who, record, &self.program.schema, &mut self.world.context.fuel);
        if is_of_past {
            let (records, kept) =
                (self.world.store.minds.records(who), self.beliefs(who).remembers() as usize);
            let past = (0..records.len()).rev().filter(|&index| records[index].is_of_past());
            past.skip(kept)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|index| self.world.store.drop_record(who, index));
        }
    }

    /// Notes the steps of a character's plan, the next last, in place of those that it had.
    pub fn intend<'s>(&mut self, who: i64, steps: impl Iterator<Item = (UnitId, &'s [i64])>) {
        let happened = self.world.clock.happened;
        while let Some(index) =
            self.world.store.minds.records(who).iter().rposition(|it| it.how == How::Planned)
        {
            self.world.store.drop_record(who, index);
        }
        for (action, args) in steps {
            let cells = std::iter::once(who).chain(args.iter().copied()).collect();
            self.remember(
                who,
                Record::new(
                    who,
                    Statement { shape: Shape::of(Matter::Intends(action)), cells },
                    How::Planned,
                    0,
                ),
            );
        }
        self.world.clock.happened = happened;
    }

    /// Teaches a character which of these conditions, all of which she believes, is false in the frame in hand.
    /// Says whether she has learnt anything.
    pub fn disabuse<'e>(&mut self, who: i64, conditions: impl Iterator<Item = &'e Expr>) -> Outcome<bool> {
        for condition in conditions {
            if !self.eval().holds(condition)? {
                return self.correct(who, condition);
            }
        }
        Ok(false)
    }

    /// She learns that what she relied on is not so, and no more: finding no key here does not say where it is.
    fn correct(&mut self, who: i64, condition: &Expr) -> Outcome<bool> {
        let relied = self.eval().supposing(who, |eval| eval.private_reads(condition))?;
        let decisive = self.eval().private_reads(condition)?;
        let (beliefs, schema) = (self.beliefs(who), &self.program.schema);
        let is_wrong =
            |(state, key): &&(StateId, Key)| beliefs.get(*state, key) != beliefs.truth(*state, key);
        let mistaken = |(state, key): &(StateId, Key)| {
            let assumed = (schema.states[*state].holds == Type::Bool).then_some(0);
            let value = beliefs.cell(*state, key).map(|best| best.value).or(assumed)?;
            Some(Statement::of_cell(*state, key, value, false, schema))
        };
        let lesson = relied.iter().filter(is_wrong).find_map(mistaken).or_else(|| {
            // What stopped her is something that she had no idea of.
            let (state, key) = decisive.iter().rfind(is_wrong)?;
            Some(Statement::of_cell(*state, key, beliefs.truth(*state, key), true, schema))
        });
        drop(beliefs);
        Ok(lesson.map(|lesson| self.believe(who, lesson, Number::ONE)).is_some())
    }
}
