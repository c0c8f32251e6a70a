//! Lists what a character believes, for answers and for gossip.

use std::ops::ControlFlow;

use plotwright_dsl::ir::{KindId, Matter, NONE, Shape, Side, StateId, Type, Veil};

use super::{Belief, Beliefs, How, Moment, NOBODY, Sighting, Statement};
use crate::store::{Key, copy_key, set_member};

/// Something that she may believe, and when she learnt it.
type Lead = (Moment, Statement);

impl Beliefs<'_> {
    /// Visits all that she believes of one shape, the last learnt first. Common knowledge is left out.
    pub fn recall<B>(
        &self,
        shape: Shape,
        visit: impl FnMut(&Statement, Belief) -> ControlFlow<B>,
    ) -> Option<B> {
        self.news(NONE, shape, visit)
    }

    /// The same, for what she thinks that a hearer lacks.
    pub fn news<B>(
        &self,
        hearer: i64,
        shape: Shape,
        mut visit: impl FnMut(&Statement, Belief) -> ControlFlow<B>,
    ) -> Option<B> {
        let (mut told, mut noticed) = (self.told(shape).peekable(), self.noticed(shape, hearer).peekable());
        let mut last = None;
        loop {
            let is_told = told.peek().map(|lead| lead.0) > noticed.peek().map(|lead| lead.0);
            let (moment, statement) = if is_told { told.next() } else { noticed.next() }?;
            if last.as_ref() == Some(&statement) {
                continue;
            }
            // A statement has as many leads as she has had reasons, and only the one that counts is followed.
            let evidence = self.held(&statement).filter(|evidence| evidence.moment == moment);
            let is_news = |_: &_| hearer == NONE || self.thinks_lacks(hearer, &statement);
            let Some(evidence) = evidence.filter(is_news) else { continue };
            if let ControlFlow::Break(result) = visit(&statement, evidence.belief) {
                return Some(result);
            }
            last = Some(statement);
        }
    }

    /// What she would truthfully answer: a question with its `open` slot filled, or with none the statement or its
    /// denial.
    pub fn answer(&self, question: &Statement, open: Option<usize>) -> Option<(Statement, Belief)> {
        let held = |statement: Statement| self.belief(&statement).map(|belief| (statement, belief));
        let Some(open) = open else { return held(question.clone()).or_else(|| held(question.negated())) };
        let (schema, shape) = (&self.program.schema, question.shape);
        let filled = |value| {
            let mut answer = question.clone();
            answer.cells[open] = value;
            answer
        };
        if shape.holds
            && shape.value(schema).is_some()
            && open == question.minds().len() + question.args(schema).len()
        {
            return self.case(question)?.0.best().map(|best| (filled(best.value), best.belief));
        }
        let mut best: Option<(Statement, Belief)> = None;
        let mut consider = |answer: Option<(Statement, Belief)>| {
            let rank = |it: &(Statement, Belief)| (it.1.certainty, it.1.turn);
            if answer.as_ref().map(rank) > best.as_ref().map(rank) {
                best = answer;
            }
        };
        let is_deed = matches!(shape.matter, Matter::Did(_)) && shape.depth == 0 && shape.holds;
        match shape.types(schema)[open] {
            Type::Entity(kind) if !is_deed => self
                .store
                .roster
                .members(kind)
                .iter()
                .for_each(|&entity| consider(held(filled(entity.into())))),
            Type::Word(scale) => {
                (0..schema.scales[scale].words.len()).for_each(|word| consider(held(filled(word as i64))))
            }
            _ => {
                self.recall(shape, |statement, belief| {
                    consider(
                        (*statement == filled(statement.cells[open])).then(|| (statement.clone(), belief)),
                    );
                    ControlFlow::<()>::Continue(())
                });
            }
        }
        best
    }

    /// The leads in her records, the latest first.
    fn told(&self, shape: Shape) -> impl Iterator<Item = Lead> {
        let records = self.minds().records(self.who()).iter().rev();
        records.filter(move |record| record.statement.shape.matter == shape.matter).filter_map(
            move |record| {
                let statement = match (shape.depth.checked_sub(record.statement.shape.depth)?, record.how) {
                    (0, _) if record.certainty > 0 => record.statement.clone(),
                    (1, How::Heard) => record.statement.within(record.other.into()),
                    _ => return None,
                };
                let statement = match record.how {
                    How::Witnessed if shape.dated => statement.dated(record.turn),
                    _ => statement,
                };
                Some((record.moment, reshaped(statement, shape)?))
            },
        )
    }

    /// The leads in what she has seen and witnessed, and in her own aims, the latest first.
    fn noticed(&self, shape: Shape, hearer: i64) -> Box<dyn Iterator<Item = Lead> + '_> {
        let (minds, who) = (self.minds(), self.who() as u32);
        let plain =
            move |cells: &[i64]| Statement { shape: Shape::of(shape.matter), cells: Key::from_slice(cells) };
        let own = move |cells| Some((minds.now, reshaped(plain(cells), shape)?));
        match shape.matter {
            Matter::State(state) if shape.depth == 0 && shape.dated => {
                Box::new(self.past_sights(state, shape))
            }
            Matter::State(state) if shape.depth == 0 => {
                let (own, theirs) = (minds.track(who).now, minds.track(hearer as u32).now);
                // In the same place, he sees all that she does, except what she carries.
                let is_shared = hearer != NONE && theirs.awake && theirs.place == own.place && !own.is_mapped;
                let carries = self.store.related(StateId::AT, Side::First, who.into());
                let looks_round =
                    !is_shared || own.bearer != NOBODY || carries.is_some_and(|held| !held.is_empty());
                let now = looks_round.then(|| minds.in_sight(who)).into_iter().flatten();
                let now = now.filter(move |sight| sight.subject != who || state != StateId::AT);
                let is_seen = matches!(self.program.schema.states[state].veil, Veil::Seen(_));
                // What they saw together she thinks he knows, or else no longer believes, unless a record says otherwise.
                let horizon = (hearer != NONE && !self.is_ever_known(state))
                    .then(|| Moment::start_of(self.horizon() + 1));
                let was_shared = move |&Sighting { subject, moment, .. }: &Sighting| {
                    horizon.is_some_and(|horizon| horizon <= moment)
                        && minds.track(who).at(moment).sees_as(minds.track(hearer as u32).at(moment))
                        && !minds.track(subject).is_borne_at(moment)
                        && !minds.memory(who.into()).mentions(shape.matter, subject.into(), hearer)
                };
                minds.prefetch_news(who, hearer as u32);
                let earlier = minds.sightings(who).rev().filter(move |sight| {
                    !own.sees(who, minds.track(sight.subject).now, sight.subject, &minds.stands)
                        && !was_shared(sight)
                });
                let sights = is_seen.then(|| now.chain(earlier)).into_iter().flatten();
                Box::new(
                    self.ever_known(state, shape)
                        .chain(sights.flat_map(move |sight| self.shown(sight, state, shape))),
                )
            }
            Matter::Did(action) => {
                let deeds = minds
                    .witnessed(who)
                    .take(self.remembers() as usize)
                    .filter(move |it| it.0.action == action);
                Box::new(deeds.filter_map(move |(deed, _)| {
                    Some((deed.moment, reshaped(plain(&deed.args).dated(deed.moment.turn()), shape)?))
                }))
            }
            Matter::Wants(goal) => Box::new(self.own_goals(goal).filter_map(own)),
            Matter::Intends(action) => Box::new(self.own_steps(action).filter_map(own)),
            _ => Box::new(std::iter::empty()),
        }
    }

    /// The cells of a state with one entity or none for its arguments that she knows at all times.
    fn ever_known(&self, state: StateId, shape: Shape) -> impl Iterator<Item = Lead> {
        let declared = &self.program.schema.states[state];
        let keys: Vec<Key> = match declared.args[..] {
            _ if declared.veil == Veil::Common => Vec::new(),
            [] if self.is_ever_known(state) => vec![Key::new()],
            [Type::Entity(kind)] if self.is_ever_known(state) => self
                .store
                .roster
                .members(kind)
                .iter()
                .map(|&entity| Key::from_slice(&[entity.into()]))
                .collect(),
            _ if self.is_ever_known(state) => {
                let mut keys: Vec<_> = self.store.cells(state).map(|(key, ..)| key).collect();
                keys.sort_unstable();
                keys
            }
            _ => Vec::new(),
        };
        let own = (state == StateId::AT && declared.veil != Veil::Common && keys.is_empty())
            .then(|| Key::from_slice(&[self.who()]));
        keys.into_iter().chain(own).filter(move |key| self.always_knows(self.who(), state, key)).filter_map(
            move |key| {
                let statement =
                    Statement::of_cell(state, &key, self.truth(state, &key), true, &self.program.schema);
                Some((self.minds().now, reshaped(statement, shape)?))
            },
        )
    }

    /// What she saw of a state at the end of each turn that she remembers.
    fn past_sights(&self, state: StateId, shape: Shape) -> impl Iterator<Item = Lead> {
        let (minds, who) = (self.minds(), self.who() as u32);
        let (mut subjects, mut earlier): (Vec<_>, _) =
            (minds.in_sight(who).map(|it| it.subject).collect(), minds.sightings(who).rev().peekable());
        let turns = (self.horizon().max(1)..=minds.now.turn())
            .rev()
            .map(Moment::end_of)
            .filter(|&end| end <= minds.now);
        turns.flat_map(move |end| {
            // All that she saw then, she still sees or has lost sight of since.
            while let Some(last) = earlier.next_if(|last| last.moment.turn() >= end.turn()) {
                set_member(&mut subjects, last.subject, true);
            }
            let sights = subjects
                .iter()
                .filter_map(|&subject| minds.sight_at(&[who.into()], subject, end.min(minds.looked)));
            let leads = sights.flat_map(|sight| self.shown(sight, state, Shape { dated: false, ..shape }));
            leads.map(|(moment, statement)| (moment, statement.dated(end.turn()))).collect::<Vec<_>>()
        })
    }

    /// What a sighting showed of a state. That a place is nowhere goes without saying.
    fn shown(&self, sight: Sighting, state: StateId, shape: Shape) -> impl Iterator<Item = Lead> {
        let features = self.minds().features(sight.look).iter().filter(move |feature| feature.state == state);
        let is_place = state == StateId::AT && self.store.roster.is_a(sight.subject.into(), KindId::PLACE);
        features.filter(move |it| !is_place || it.value != NONE).filter_map(move |feature| {
            let mut key = copy_key(&[sight.subject.into()]);
            feature.rest.iter().for_each(|&arg| key.push(arg));
            let statement = Statement::of_cell(state, &key, feature.value, true, &self.program.schema);
            Some((sight.moment, reshaped(statement, shape)?))
        })
    }
}

/// A statement in a shape, if it has that shape once a deed's turn or arguments are left out.
fn reshaped(mut statement: Statement, shape: Shape) -> Option<Statement> {
    let Statement { shape: own, cells } = &mut statement;
    if own.dated && !shape.dated && matches!(own.matter, Matter::Did(_)) {
        cells.pop();
        own.dated = false;
    }
    if shape.bare && !own.bare {
        cells.drain(usize::from(own.depth) + 1..cells.len() - usize::from(own.dated));
        own.bare = true;
    }
    (*own == shape).then_some(statement)
}
