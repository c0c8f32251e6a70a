//! Gossip: the most newsworthy thing, then the freshest, that a speaker has words for and thinks the listener lacks.

use std::ops::ControlFlow;

use plotwright_dsl::ir::Phrasing;
use smallvec::SmallVec;

use super::{Pair, Query};
use crate::fault::Outcome;
use crate::mind::{Belief, Statement};
use crate::vm::Vm;

/// How many of the freshest beliefs are looked at for one `line`, so that gossip stays cheap for one who knows a lot.
const LOOKED_AT: usize = 256;

struct News {
    priority: i64,
    statement: Statement,
    belief: Belief,
}

impl<'a> Vm<'a> {
    /// Tells one piece of news, and says whether there was any.
    pub(super) fn gossip(&mut self, pair: Pair) -> Outcome<bool> {
        let mut best: Option<News> = None;
        for line in self.program.code.lines.iter().filter(|line| line.pattern.open.is_none()) {
            if best
                .as_ref()
                .zip(line.priority.constant())
                .is_none_or(|(best, priority)| priority >= best.priority)
            {
                self.look_for_news(pair, line, &mut best)?;
            }
        }
        let Some(News { statement, belief, .. }) = best else { return Ok(false) };
        self.tell(pair, &statement, belief, None).map(|()| true)
    }

    fn look_for_news(&mut self, pair: Pair, line: &'a Phrasing, best: &mut Option<News>) -> Outcome<()> {
        // Nearly always the freshest will do, so the rest are fetched only when it does not.
        let mut seen = 0;
        for wanted in [1, 16, LOOKED_AT] {
            let mut fresh = SmallVec::<[_; 1]>::new();
            self.beliefs(pair.speaker).news(pair.listener, line.pattern.shape, |statement, belief| {
                fresh.push((statement.clone(), belief));
                if fresh.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            self.world.context.burn(fresh.len() as i64 + 1)?;
            let exhausted = fresh.len() < wanted;
            for (statement, belief) in fresh.into_iter().skip(std::mem::replace(&mut seen, wanted)) {
                let Some(news) = self.as_news(pair, line, statement, belief)? else { continue };
                if best
                    .as_ref()
                    .is_none_or(|best| (news.priority, belief.turn) > (best.priority, best.belief.turn))
                {
                    *best = Some(news);
                }
                if line.priority.constant().is_some() {
                    return Ok(());
                }
            }
            if exhausted {
                self.world.context.burn(8 * self.world.store.minds.records(pair.speaker).len() as i64)?;
                break;
            }
        }
        Ok(())
    }

    /// What the speaker would say of a belief that fits a `line`: itself, her lie in its place, or nothing.
    fn as_news(
        &mut self,
        pair: Pair,
        line: &'a Phrasing,
        statement: Statement,
        belief: Belief,
    ) -> Outcome<Option<News>> {
        let priority =
            self.in_voice(pair, |vm| vm.in_line(line, &statement, |vm| vm.eval().value(&line.priority)))?;
        let (Some(priority), query) = (priority, Query { statement, open: None }) else { return Ok(None) };
        Ok(match self.lie(pair, &query)? {
            Some((statement, belief)) => self
                .beliefs(pair.speaker)
                .thinks_lacks(pair.listener, &statement)
                .then_some(News { priority, statement, belief }),
            None => (!self.is_secret(pair, &query)?).then_some(News {
                priority,
                statement: query.statement,
                belief,
            }),
        })
    }
}
