//! Undo and replay. A story is a function of its inputs, so any earlier moment is a checkpoint and the inputs since.

use std::collections::VecDeque;
use std::sync::Arc;

use plotwright_dsl::ir::{Pc, UnitKind};

use super::inputs::{Input, Inputs};
use super::{Error, Session, Status};
use crate::external::Heard;
use crate::persist::carry_step;
use crate::story::Story;
use crate::vm::{Asked, Phase, Then, Trail};
use crate::world::World;

/// How many checkpoints are kept, how many inputs and results, and how many runs of one input. Each reload needs a checkpoint of its own.
const CHECKPOINTS: usize = 24;
const INPUTS: usize = 1_000_000;
const RUNS: usize = 100_000;
/// The steps between checkpoints, which is the most that undoing a recent menu has to run again.
const SPACING: u64 = 20_000;
/// A checkpoint copies the world, so in a large one they are this many steps apart for each entity.
const SPACING_EACH: u64 = 8;

#[derive(Default)]
pub struct History {
    pub kept: bool,
    /// How often a step has got to a menu, the end of a turn or the end.
    pub stops: u64,
    /// The steps taken since the last checkpoint.
    pub work: u64,
    inputs: Inputs,
    /// What each call of the game came to, with the stop that it followed.
    results: Vec<(u64, Heard)>,
    checkpoints: Vec<Checkpoint>,
    /// The answers that a replay has still to give.
    pub replaying: VecDeque<Answer>,
}

/// A point in a session's past that it can [`rewind`](Session::rewind) to. It means nothing once the session has been
/// loaded, or has gone back to before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bookmark {
    stops: u64,
    inputs: usize,
}

pub enum Answer {
    /// An option's step, and which of that step's options it is.
    Option(Pc, u32),
    Typed(Arc<str>),
}

struct Checkpoint {
    story: Story,
    world: World,
    trail: Trail,
    stops: u64,
    /// How many inputs came before it, and how many results.
    inputs: usize,
    results: usize,
    /// Whether it cannot be reached from the one before by inputs alone.
    needed: bool,
}

impl History {
    pub fn new(kept: bool) -> Self {
        Self { kept, ..Self::default() }
    }

    #[inline]
    pub fn note(&mut self, input: impl FnOnce() -> Input) {
        if self.kept {
            self.inputs.push(self.stops, input());
        }
    }

    #[inline]
    pub fn is_due(&self, world: &World) -> bool {
        self.kept && self.work >= SPACING.max(SPACING_EACH * world.store.roster.len() as u64)
    }

    /// Keeps within the limits: checkpoints thin out with age, and only then is the oldest past forgotten.
    fn trim(&mut self) {
        let now = self.stops;
        let spare = self.checkpoints.windows(3).enumerate().filter(|(_, three)| !three[1].needed);
        let gap = |three: &[Checkpoint]| {
            (u128::from(three[2].stops - three[0].stops) << 20) / u128::from(now - three[1].stops + 1)
        };
        let spare = spare.min_by_key(|(_, three)| gap(three)).map(|(index, _)| index + 1);
        if self.checkpoints.len() > CHECKPOINTS {
            self.checkpoints.remove(spare.unwrap_or(0));
        }
        let kept = self.inputs.count() + self.results.len();
        while let [first, _, ..] = &self.checkpoints[..]
            && (kept - first.inputs - first.results > INPUTS || self.inputs.runs_from(first.inputs) > RUNS)
        {
            self.checkpoints.remove(0);
        }
        let Checkpoint { inputs, results, .. } = self.checkpoints[0];
        self.inputs.forget_before(inputs);
        self.results.drain(..results);
        self.checkpoints.iter_mut().for_each(|checkpoint| checkpoint.results -= results);
    }
}

impl Session {
    /// Starts remembering the past, for [`undo`](Self::undo) and [`replay`](Self::replay).
    pub fn keep_history(&mut self) {
        if !std::mem::replace(&mut self.history.kept, true) {
            self.world.withdraw_question();
            self.externals().start_listening();
            self.checkpoint(true);
        }
    }

    /// Moves what the game has answered into the history.
    pub(super) fn note_results(&mut self) {
        let (externals, stop) = (self.world.context.externals.get_or_insert_default(), self.history.stops);
        self.history.results.extend(externals.take_heard().map(|heard| (stop, heard)));
    }

    /// Remembers the world, in which no question may be waiting.
    pub(super) fn checkpoint(&mut self, needed: bool) {
        if self.history.kept {
            self.note_results();
            let history = &mut self.history;
            let (stops, inputs, trail) = (history.stops, history.inputs.count(), self.cache.trail.clone());
            // Nothing can be gone back to between two edits with no answer, new scene or new turn between them.
            let now = (inputs, trail.scenes, self.world.context.turn);
            let is_idle = |last: &mut Checkpoint| {
                needed && (last.inputs, last.trail.scenes, last.world.context.turn) == now
            };
            history.checkpoints.pop_if(is_idle);
            history.checkpoints.push(Checkpoint {
                story: self.story.clone(),
                world: self.world.clone(),
                trail,
                stops,
                inputs,
                results: history.results.len(),
                needed,
            });
            history.work = 0;
            history.trim();
        }
    }

    /// Goes back to where so many answers ago was asked for, in the story as it is now. The next step asks it again.
    pub fn undo(&mut self, menus: usize) -> Result<(), Error> {
        self.check_history()?;
        let inputs = &self.history.inputs;
        let answers = (self.history.checkpoints[0].inputs..inputs.count()).filter(|&index| {
            matches!(inputs.get(index).1, Input::Choice(..) | Input::Typed(_) | Input::Walk(_))
        });
        let Some(index) = menus.checked_sub(1).and_then(|back| answers.clone().nth_back(back)) else {
            return match (menus, answers.count()) {
                (0, _) => Error::refused("say how many answers to undo, from 1"),
                (_, 0) => Error::refused("there is no answer to undo"),
                (_, 1) => Error::refused("there is only 1 answer to undo"),
                (_, count) => Error::refused(format!("there are only {count} answers to undo")),
            };
        };
        let from = self.history.checkpoints.partition_point(|checkpoint| checkpoint.inputs <= index) - 1;
        self.go_back(from, index, inputs.get(index).0);
        Ok(())
    }

    /// The present, for a later [`rewind`](Self::rewind). Take it while the story waits, or when a turn is over.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { stops: self.history.stops, inputs: self.history.inputs.count() }
    }

    /// Goes back to a bookmark, in the story as it is now. The next step asks again any menu that was waiting.
    pub fn rewind(&mut self, to: Bookmark) -> Result<(), Error> {
        self.check_history()?;
        let Some((from, end)) = self.way_to(to) else {
            return Error::refused("that moment is no longer remembered");
        };
        self.go_back(from, end, to.stops);
        Ok(())
    }

    /// Whether a bookmark is still within the past that is remembered.
    pub fn remembers(&self, bookmark: Bookmark) -> bool {
        self.way_to(bookmark).is_some()
    }

    /// The checkpoint from which a bookmark is reached, and how many inputs came before it.
    fn way_to(&self, to: Bookmark) -> Option<(usize, usize)> {
        let history = &self.history;
        let end = Some(to.inputs).filter(|&end| end <= history.inputs.count())?;
        let from =
            history.checkpoints.iter().rposition(|from| from.inputs <= end && from.stops <= to.stops)?;
        (to.stops <= history.stops).then_some((from, end))
    }

    fn go_back(&mut self, from: usize, end: usize, stop: u64) {
        let story = self.story.clone();
        self.run_again(from, end, stop, None);
        self.world.withdraw_question();
        self.history.note(|| Input::Withdrawn);
        self.return_to(&story);
    }

    /// Goes back to the start of the scene in hand, or of the last one, in the story as it is now. The steps that follow
    /// play it again with the same answers, as far as those still fit. What was `set` since is set again first.
    pub fn replay(&mut self) -> Result<(), Error> {
        self.check_history()?;
        let (story, frames) = (self.story.clone(), &self.world.thread.frames);
        let in_hand = |&&(depth, _): &&(usize, u64)| {
            frames
                .get(depth)
                .is_some_and(|frame| story.program().code.units[frame.unit].kind == UnitKind::Scene)
        };
        let scene = self
            .cache
            .trail
            .open
            .iter()
            .rfind(in_hand)
            .or(self.cache.trail.open.first())
            .map(|&(_, scene)| scene);
        let Some((scene, from)) = scene.and_then(|scene| {
            Some((
                scene,
                self.history.checkpoints.iter().rposition(|checkpoint| checkpoint.trail.scenes < scene)?,
            ))
        }) else {
            return Error::refused("there is no scene to play again since the story was started or loaded");
        };
        // Each answer is a step of the story that it was given in.
        let history = &self.history;
        let given_in = |index| {
            &history.checkpoints
                [history.checkpoints.partition_point(|checkpoint| checkpoint.inputs <= index) - 1]
                .story
        };
        let first = history.checkpoints[from].inputs;
        let inputs: Vec<_> = (first..history.inputs.count())
            .map(|index| (history.inputs.get(index).1.clone(), given_in(index).clone()))
            .collect();
        self.run_again(from, history.inputs.count(), history.stops, Some(scene));
        let later = &inputs[self.history.inputs.count() - first..];

        self.vm().set_phase(Phase::Before);
        self.vm().commit();
        self.return_to(&story);
        self.checkpoint(true);
        self.vm().announce();
        let mut answers = Vec::new();
        for (input, given_in) in later {
            match input {
                Input::Choice(.., option) => answers.push(option.and_then(|(step, nth)| {
                    Some(Answer::Option(carry_step(step, given_in.program(), story.program())?, nth))
                })),
                Input::Typed(text) => answers.push(Some(Answer::Typed(text.clone()))),
                Input::Walk(_) => answers.push(None),
                // One that the edited story has no meaning for is left out.
                Input::Set(_) | Input::Write(_) => _ = self.give(input),
                Input::Withdrawn => {}
            }
        }
        self.history.replaying = answers.into_iter().map_while(|answer| answer).collect();
        Ok(())
    }

    /// Gives the waiting question the next answer of a replay, if it fits.
    pub(super) fn answer_again(&mut self) -> bool {
        let (options, asked) = (&self.world.question.options, &self.world.question.asked);
        let answered = match (self.history.replaying.pop_front(), asked) {
            (Some(Answer::Option(step, nth)), Some(Asked::Menu)) => {
                let mut own = (0..options.len())
                    .filter(|&index| matches!(options[index].then, Then::Option(own, _) if own == step));
                own.nth(nth as usize).is_some_and(|option| self.choose(option).is_ok())
            }
            (Some(Answer::Typed(text)), _) => self.input(&text).is_ok(),
            _ => false,
        };
        if !answered {
            self.history.replaying.clear();
        }
        answered
    }

    /// Runs silently from a checkpoint, through the inputs before `end`, until a stop or the start of a scene. All that
    /// came after is forgotten.
    fn run_again(&mut self, from: usize, end: usize, stop: u64, scene: Option<u64>) {
        let (mut history, stats) = (std::mem::take(&mut self.history), self.out.stats);
        history.checkpoints.truncate(from + 1);
        let checkpoint = &history.checkpoints[from];
        self.adopt(checkpoint.story.clone(), checkpoint.world.clone());
        self.cache.trail = Trail { pause_at: scene, ..checkpoint.trail.clone() };
        self.history.stops = checkpoint.stops;
        let mut results = history.results.split_off(checkpoint.results).into_iter().peekable();
        // Each stretch between two stops is given its own results, and keeps those that it uses.
        let mut recall = |session: &mut Self| {
            let now = session.history.stops;
            let own = std::iter::from_fn(|| results.next_if(|&(stop, _)| stop <= now));
            session.externals().recall(own.map(|(_, heard)| heard));
        };
        recall(self);
        let (mut next, reached) =
            (checkpoint.inputs, |session: &Self| Some(session.cache.trail.scenes) == scene);
        loop {
            let input = (next < end).then(|| history.inputs.get(next));
            while self.history.stops < input.map_or(stop, |(stop, _)| stop) && !reached(self) {
                let before = self.history.stops;
                let status = self.step(u32::MAX);
                history.results.extend(self.externals().take_heard().map(|heard| (before, heard)));
                if self.history.stops > before {
                    recall(self);
                } else if status != Status::Running {
                    break;
                }
            }
            let Some((_, input)) = input.filter(|_| !reached(self)) else { break };
            // It was taken the first time, and the story is just as it was then.
            _ = self.give(input);
            next += 1;
        }
        self.externals().stop_recalling();
        history.inputs.truncate(next);
        history.replaying.clear();
        self.history = History { stops: self.history.stops, work: SPACING, ..history };
        (self.cache.trail.pause_at, self.out.stats, self.paused) = (None, stats, false);
        self.out.clear();
    }

    fn give(&mut self, input: &Input) -> Result<(), Error> {
        match input {
            Input::Choice(_, true, _) => self.leave_to_chance().map(drop),
            Input::Choice(option, ..) => self.choose(*option as usize),
            Input::Typed(text) => self.input(text),
            Input::Walk(to) => self.walk(*to).map(drop),
            Input::Set(effects) => self.set(effects),
            Input::Write(write) => {
                self.write(&write.0, &write.1.iter().map(String::as_str).collect::<Vec<_>>(), write.2.clone())
            }
            Input::Withdrawn => {
                self.world.withdraw_question();
                Ok(())
            }
        }
    }

    /// Moves a world from the past into the story as it is now.
    fn return_to(&mut self, story: &Story) {
        if !Arc::ptr_eq(&self.story.0, &story.0) {
            self.migrate(story);
            self.checkpoint(true);
        }
    }

    fn check_history(&self) -> Result<(), Error> {
        if self.history.kept { Ok(()) } else { Error::refused("this session keeps no history to go back in") }
    }
}
