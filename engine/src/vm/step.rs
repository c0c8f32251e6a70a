//! Does one step.

use std::sync::Arc;

use plotwright_dsl::Code;
use plotwright_dsl::base::{Number, Problem};
use plotwright_dsl::ir::{Expectation, Expr, Line, NONE, Op, Pc, StateId, Step, Text};

use super::{Flow, Halt, Phase, Runner, Vm};
use crate::fault::{Fault, Outcome};
use crate::output::{Named, Run, Str, What};
use crate::value::Value;

impl<'a> Vm<'a> {
    #[inline(always)]
    pub(super) fn execute(&mut self, step: &'a Step, pc: Pc) -> Outcome<Flow> {
        match &step.op {
            Op::Narrate(_) => {
                self.emit(What::Line { speaker: None, text: Str::Step(pc), tags: Run::default() })
            }
            Op::Say(line) => self.say(line, pc)?,
            Op::Apply(effects) => self.witnessed(|vm| vm.apply(effects))?,
            Op::If(condition) => {
                return Ok(Flow::Go(if self.eval().holds(condition)? {
                    self.cover_step(pc);
                    step.inner
                } else {
                    step.otherwise.unwrap_or(step.next)
                }));
            }
            Op::Menu(menu) => return self.menu(menu, step),
            Op::Loop(sort) => return self.start_loop(sort, pc),
            Op::Again(head) => return Ok(Flow::Go(self.next_pass(*head))),
            Op::Do(call) => return self.call(call, step, false),
            Op::Goto(call) => return self.call(call, step, true),
            Op::Find(find) => return self.find(find, step),
            Op::Return => return self.leave(),
            _ => return self.execute_rest(step, pc),
        }
        Ok(Flow::Go(step.next))
    }

    /// Kept apart so that the common steps run in a small stack frame.
    #[inline(never)]
    fn execute_rest(&mut self, step: &'a Step, pc: Pc) -> Outcome<Flow> {
        match &step.op {
            Op::Let(..) | Op::Pick(_) => self.bind_local(&step.op)?,
            Op::Break(head) => return Ok(Flow::Go(self.end_loop(*head))),
            Op::Input(input) => return self.input(&input.0, &input.1, step),
            Op::Achieve(condition) => return self.achieve(condition, step, pc),
            Op::Brief(brief) => return self.brief(brief, step),
            Op::Consent(mission) => return self.consent(*mission, step),
            Op::Accept(mission, slots) => self.accept(*mission, slots)?,
            Op::Talk(talk) => return self.talk(talk, step),
            Op::Walk(walk) => return self.walk(walk, step),
            Op::Signal(signal) => return self.signal(*signal, step),
            Op::Retract(signal) => self.bind(self.program.code.signals[*signal], 0),
            Op::Wait(turns) => {
                let turns = self.turns(turns)?;
                if turns > 0
                    && (self.in_scene_or_action() || !matches!(self.world.runner, Some(Runner::Test)))
                {
                    return self.wait(Phase::Until(self.world.context.turn.saturating_add(turns)));
                }
            }
            Op::WaitUntil(condition) if !self.eval().holds(condition)? => return self.wait(Phase::Ready),
            Op::Spawn(spawn) => {
                self.witnessed(|vm| vm.spawn(spawn))?;
                return Ok(Flow::Go(step.inner));
            }
            Op::Cue(_, args) => {
                let args = args
                    .iter()
                    .map(|(arg, ty)| Ok((self.operand(arg)?, *ty)))
                    .collect::<Outcome<Vec<_>>>()?;
                self.world.context.fuel -= 2 * args.len() as i64;
                let args = self.out.push_values(args);
                self.emit(What::Cue { name: Str::Step(pc), args });
            }
            Op::Run(run, args) => {
                return self.witnessed(|vm| vm.run_script(*run, args)).map(|()| Flow::Moved);
            }
            Op::Stop => {
                self.unwind_interactions();
                return self.leave();
            }
            Op::End(ending) => {
                self.end(ending.as_ref())?;
                self.cover_step(pc);
                return Ok(Flow::Moved);
            }
            Op::Advance(turns) => {
                self.world.clock.advancing = self.turns(turns)?;
                self.set_phase(Phase::Done);
                return Ok(Flow::Halt(Halt::Rests));
            }
            Op::Choose(answer) => {
                let answer = self.phrase(answer)?;
                self.cache.queued.push_back((self.out.str(answer, self.program).into(), pc));
            }
            Op::Expect(expectation) => self.expect(expectation, pc)?,
            _ => {}
        }
        Ok(Flow::Go(step.next))
    }

    /// Ends the story from within the running thread, which goes no further.
    pub fn finish(&mut self, ending: Option<Arc<str>>) {
        self.end_story(ending);
        self.world.thread.errands.clear();
        // A test goes on, from the step that led to the ending.
        self.unwind_to(usize::from(matches!(self.world.runner, Some(Runner::Test))));
        self.set_phase(Phase::Done);
    }

    /// Does a `let` or `pick`.
    pub fn bind_local(&mut self, op: &'a Op) -> Outcome<()> {
        match op {
            Op::Let(slot, value) => self.operand(value).map(|value| self.bind(*slot, value)),
            Op::Pick(role) => self.eval().pick(role),
            _ => Ok(()),
        }
    }

    /// A whole number of turns or passes.
    pub(super) fn turns(&mut self, count: &Expr) -> Outcome<u32> {
        Ok(Number(self.eval().value(count)?).units().clamp(0, u32::MAX.into()) as u32)
    }

    fn wait(&mut self, phase: Phase) -> Outcome<Flow> {
        if self.is_at_once() {
            return Err(Fault::new("this cannot wait, as what led here plays through within one turn")
                .help("run this ticket from a plot or a goal, outside any scene"));
        }
        self.set_phase(phase);
        self.world.spent = true;
        self.world.context.waits_on_time |= phase != Phase::Ready;
        Ok(Flow::Halt(Halt::Rests))
    }

    #[inline(never)]
    fn say(&mut self, line: &'a Line, pc: Pc) -> Outcome<()> {
        let speaker = line.speaker.as_ref().map(|speaker| self.eval().value(speaker)).transpose()?;
        if speaker == Some(NONE) {
            return Err(Fault::new("the speaker of this line is `none`")
                .help("put the line under an `if` that says that there is one"));
        }
        let tags = self.out.tags.len();
        self.add_tags(&line.tags);
        let text = match (&line.text, speaker) {
            (Text::Plain(_), _) => Str::Step(pc),
            (text, None) => self.word(text, None)?,
            (text, Some(speaker)) => {
                (self.world.context.speaker, self.world.context.listener) = (speaker, self.listener(speaker));
                let text = self.word(text, Some(&line.voice));
                (self.world.context.speaker, self.world.context.listener) = (NONE, NONE);
                text?
            }
        };
        self.emit(What::Line {
            speaker: speaker.map(|speaker| self.named(speaker)),
            text,
            tags: Run::new(tags, self.out.tags.len()),
        });
        Ok(())
    }

    /// Adds tags to those of the line or option that is being made.
    #[inline]
    pub fn add_tags(&mut self, tags: &[Arc<str>]) {
        if !tags.is_empty() {
            self.world.context.fuel -= 2 * tags.len() as i64;
            if self.out.coverage.is_none() {
                self.out.tags.extend_from_slice(tags);
            }
        }
    }

    #[inline]
    pub fn named(&self, entity: i64) -> Named {
        Named { entity: entity as u32, name: self.world.store.get(StateId::NAME, &[entity]) }
    }

    fn expect(&mut self, expectation: &'a Expectation, step: Pc) -> Outcome<()> {
        let help = match expectation {
            Expectation::Holds(condition, _) if self.eval().holds(condition)? => return Ok(()),
            Expectation::Holds(_, watched) => {
                let mut values = Vec::new();
                for (span, value, ty) in watched {
                    let Ok(value) = self.eval().value(value) else { continue };
                    values.push(format!(
                        "`{}` is {}",
                        self.program.sources.text(*span),
                        Value::of(value, *ty, self.world, self.program)
                    ));
                }
                values.join(", ")
            }
            Expectation::Said { who, text, .. } => {
                let who = who
                    .as_ref()
                    .map(|who| self.eval().value(who))
                    .transpose()?
                    .map(|who| u32::try_from(who).unwrap_or(u32::MAX));
                let text = self.phrase(text)?;
                self.record(What::Said { step, who, text }, None);
                return Ok(());
            }
            Expectation::Ending(wanted, ending) => {
                let ending = self.ending_name(ending)?;
                match &self.world.ended {
                    ended if (ended.as_ref().and_then(Option::as_deref) == Some(&ending)) == *wanted => {
                        return Ok(());
                    }
                    Some(Some(ending)) => format!("the ending was \"{ending}\""),
                    Some(None) => "the story ended with no name for its ending".into(),
                    None => "the story has not ended".into(),
                }
            }
        };
        let mut problem =
            Problem::new(Code::Test, self.program.code.outline[step].span, "this expectation is not met");
        problem.help = Some(help).filter(|help| !help.is_empty());
        self.publish(&problem);
        Ok(())
    }
}
