//! Talk: telling, asking, gossip and conversation.

mod conversation;
mod discretion;
mod gossip;
mod pattern;
mod picking;
mod plain;
mod subjects;
mod wording;

pub use picking::{Conversation, MORE};
pub use plain::plainly;
use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{KindId, Matter, NONE, Phrase, Shape, Step, Talk, Type, Verb};
use smallvec::SmallVec;
pub use wording::Words;

use crate::fault::{Fault, Outcome};
use crate::mind::{Belief, Statement};
use crate::vm::{Flow, Halt, Vm};

/// Who is speaking to whom. With no listener, it is to all in the speaker's place.
#[derive(Clone, Copy)]
pub struct Pair {
    pub speaker: i64,
    pub listener: i64,
}

impl Pair {
    fn turned(self) -> Self {
        Self { speaker: self.listener, listener: self.speaker }
    }
}

/// A statement with perhaps one slot open; with none, it is asked yes or no.
#[derive(Clone)]
pub struct Query {
    pub statement: Statement,
    pub open: Option<usize>,
}

/// What a question gets.
enum Reply {
    Tells(Statement, Belief),
    Refuses,
    Ignorant,
}

impl<'a> Vm<'a> {
    /// Does a step of talk. One that has put a menu is done again after each answer, until it is over.
    pub fn talk(&mut self, talk: &'a Talk, step: &Step) -> Outcome<Flow> {
        let pair =
            Pair { speaker: self.eval().value(&talk.speaker)?, listener: self.eval().value(&talk.hearer)? };
        self.world.store.minds.prefetch_hearer(pair.listener as u32);
        let query = talk
            .statement
            .as_ref()
            .map(|statement| Ok(Query { statement: self.eval().statement(statement)?, open: statement.open }))
            .transpose()?;
        if !self.converse(pair, talk.verb, query)? {
            return Ok(Flow::Halt(Halt::Asks));
        }
        Ok(Flow::Go(step.next))
    }

    /// Talks, and says whether that is over. If it is not, a player's menu waits.
    pub fn converse(&mut self, pair: Pair, verb: Verb, query: Option<Query>) -> Outcome<bool> {
        if pair.speaker == NONE || pair.listener == NONE && verb != Verb::Says {
            return Err(Fault::new("one of those who should talk here is `none`")
                .help("put the line under an `if` that says that there is one"));
        }
        if let Some(Query { statement, open }) = &query {
            let value = discretion::value_slot(statement, &self.program.schema);
            if statement
                .cells
                .iter()
                .enumerate()
                .any(|(slot, &cell)| cell == NONE && Some(slot) != *open && Some(slot) != value)
            {
                return Err(Fault::new("this statement is about `none`"));
            }
        }
        let present = pair.speaker != pair.listener
            && self.eval().is_on_hand(pair.speaker)?
            && (verb == Verb::Says || self.eval().is_on_hand(pair.listener)?);
        let over = match (verb, query) {
            _ if !present => true,
            (Verb::Asks, Some(query)) => self.ask_of(pair, &query, None, &mut 0)?,
            (_, Some(Query { statement, .. })) => {
                let belief = self.own_belief(pair.speaker, &statement);
                self.tell(pair, &statement, belief, None).map(|()| true)?
            }
            (Verb::Talks, _) if self.is_driven(pair.speaker)? => self.conversation(pair)?,
            (Verb::Talks, _) if self.is_driven(pair.listener)? => self.conversation(pair.turned())?,
            (Verb::Talks, _) => self.gossip(pair).and_then(|_| self.gossip(pair.turned())).map(|_| true)?,
            _ => self.gossip(pair).map(|_| true)?,
        };
        if over {
            self.world.conversation.end();
        }
        Ok(over)
    }

    /// Whether a player answers for this character.
    pub fn is_driven(&mut self, who: i64) -> Outcome<bool> {
        Ok(matches!(self.player_trait(who)?, Some(plotwright_dsl::ir::Trait::Player)))
    }

    /// How a speaker holds what she says. What she does not believe, she says outright.
    fn own_belief(&self, speaker: i64, statement: &Statement) -> Belief {
        self.beliefs(speaker).belief(statement).unwrap_or(self.outright(speaker))
    }

    /// How a speaker puts what she makes up: as certain, fresh and her own.
    fn outright(&self, speaker: i64) -> Belief {
        Belief { certainty: Number::ONE, turn: self.world.context.turn, source: speaker }
    }

    /// Speaks a statement, in words that a player chose or else in the speaker's own, and has those who hear take it up.
    fn tell(
        &mut self,
        pair: Pair,
        statement: &Statement,
        belief: Belief,
        chosen: Option<Words>,
    ) -> Outcome<()> {
        let hearers = match pair.listener {
            NONE => &self.others_present(pair.speaker)?[..],
            _ => &[pair.listener],
        };
        self.world.store.minds.prefetch_records(pair.listener);
        let words = match chosen {
            Some(words) => words,
            None => self.in_voice(pair, |vm| vm.word_belief(statement, belief))?,
        };
        self.speak(pair, hearers, words)?;
        let mut credit = SmallVec::<[_; 4]>::new();
        for &hearer in hearers {
            let trust = self
                .program
                .code
                .manners
                .trust
                .map_or(Ok(Number::ONE), |trust| self.eval().call(trust, &[hearer, pair.speaker]))?;
            credit.push((hearer, belief.certainty * trust.clamp(0, Number::ONE) / Number::ONE));
        }
        self.hear(pair.speaker, statement, belief.turn, &credit);
        Ok(())
    }

    fn others_present(&mut self, speaker: i64) -> Outcome<Vec<i64>> {
        let (mut eval, mut others) = (self.eval(), Vec::new());
        for other in eval.within_range_of(speaker, crate::space::Sense::Hearing)? {
            if other != speaker && eval.view.roster.is_a(other, KindId::CHARACTER) && eval.is_active(other)? {
                others.push(other);
            }
        }
        Ok(others)
    }

    /// Puts a question and has it answered, and says whether that is over. `picked` counts the player's picks so far.
    fn ask_of(
        &mut self,
        pair: Pair,
        query: &Query,
        chosen: Option<Words>,
        picked: &mut usize,
    ) -> Outcome<bool> {
        if !std::mem::replace(&mut self.world.conversation.asked, true) {
            let words = match chosen {
                Some(words) => words,
                None => self.in_voice(pair, |vm| vm.word_query(query))?,
            };
            self.speak(pair, &[pair.listener], words)?;
        }
        let pair = pair.turned();
        let (reply, words) = if self.is_driven(pair.speaker)? {
            let Some(reply) = self.players_reply(pair, query, picked)? else { return Ok(false) };
            (reply, self.picked_words())
        } else {
            (self.reply(pair, query)?, None)
        };
        match reply {
            Reply::Tells(statement, belief) => self.tell(pair, &statement, belief, words)?,
            Reply::Refuses => self.speak_phrase(pair, Phrase::Refusal, words)?,
            Reply::Ignorant => {
                self.speak_phrase(pair, Phrase::Ignorance, words)?;
                self.note_ignorance(pair, query);
            }
        }
        self.world.conversation.asked = false;
        Ok(true)
    }

    /// Has the asker believe that the other has no value for what was asked about.
    fn note_ignorance(&mut self, pair: Pair, Query { statement, open }: &Query) {
        let (schema, shape) = (&self.program.schema, statement.shape);
        let args = statement.args(schema);
        if let (Matter::State(state), 0, false) = (shape.matter, shape.depth, shape.dated)
            && open.is_none_or(|open| open >= args.len())
        {
            let shape = Shape { depth: 1, holds: false, ..Shape::of(Matter::Knows(state)) };
            let lacks = Statement {
                shape,
                cells: std::iter::once(pair.speaker).chain(args.iter().copied()).collect(),
            };
            self.hear(pair.speaker, &lacks, self.world.context.turn, &[(pair.listener, Number::ONE)]);
        }
    }

    /// Puts out a line that only its speaker and hearers are shown.
    fn speak(&mut self, pair: Pair, hearers: &[i64], words: Words) -> Outcome<()> {
        let mut players = Vec::new();
        if !self.story.bodiless {
            for who in hearers.iter().copied().chain([pair.speaker]) {
                players.extend(self.player_trait(who)?.map(|_| (who, Type::CHARACTER)));
            }
        }
        let audience = (!self.story.bodiless).then(|| self.out.push_values(players));
        self.world.clock.happened = true;
        self.record(
            crate::output::What::Line {
                speaker: Some(self.named(pair.speaker)),
                text: words.text,
                tags: words.tags,
            },
            audience,
        );
        Ok(())
    }

    /// Speaks one of `std`'s phrases, unless a pack has removed it.
    fn speak_phrase(&mut self, pair: Pair, phrase: Phrase, chosen: Option<Words>) -> Outcome<()> {
        let words = match chosen {
            _ if self.program.code.manners.phrases[phrase as usize].is_none() => return Ok(()),
            Some(words) => words,
            None => self.in_voice(pair, |vm| vm.phrase_or(phrase, &[], ""))?,
        };
        self.speak(pair, &[pair.listener], words)
    }
}
