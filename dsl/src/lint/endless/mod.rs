//! `endless`: a loop, `goto` cycle or grammar with no way out.

mod grammars;
#[cfg(test)]
mod tests;

use super::circles::circles;
use super::findings::Explained;
use super::mentions::Owner;
use super::{Explanation, Findings, Lint, Study, flow};
use crate::base::Code;
use crate::graph::Node;
use crate::ir::{Effect, Expr, Loop, Op, Pc, Unit, UnitId, UnitKind};

pub const LINT: Lint = Lint {
    explanation: Explanation {
        code: Code::Endless,
        summary: "a loop, `goto` cycle or grammar with no way out",
        text: r#"Once the story gets here, it can never leave or let a turn pass. A player is caught in the same menus, and with no menu
the story faults when its budget runs out.

```story
plot main
  repeat
    * "Ask again"
      "Still nothing."
```

Give a loop a `break`, or make its options `once`. Have a `while` change what its condition reads. Give scenes that `goto`
or `do` one another, and interactions that `repeat` after one another, a branch that leaves the circle. Give a grammar
that expands itself an alternative that does not.

A plot, goal or ticket may go round for ever if it plays a scene or waits on the way.
"#,
    },
    check,
};

fn check(study: &Study, findings: &mut Findings) {
    let exits = Exits::new(study);
    (0..study.program.code.steps.len()).for_each(|pc| exits.check_loop(Pc::at(pc), findings));
    for circle in circles(exits.stuck_calls()) {
        let message = format!("{} always leads back to itself, with no way out", study.title(circle[0]));
        let span = |&unit: &UnitId| Owner::Unit(unit).span(study.program);
        let problem = findings
            .warn(Code::Endless, span(&circle[0]), message)
            .help("add a branch or an option that leaves the circle");
        circle[1..].iter().take(NOTES).for_each(|unit| _ = problem.note("it goes through this", span(unit)));
    }
    grammars::check(study, findings);
}

/// How many other members of a circle are pointed at.
const NOTES: usize = 8;

/// The ways out of a program's steps.
struct Exits<'s, 'a> {
    study: &'s Study<'a>,
    /// The nodes of the scene graph that may end the story, or the scene that they are run in.
    leaves: Vec<bool>,
    /// Those that may give up a turn.
    rests: Vec<bool>,
}

impl<'s, 'a> Exits<'s, 'a> {
    fn new(study: &'s Study<'a>) -> Self {
        let code = &study.program.code;
        let units_with = |test: &dyn Fn(&Op, &Unit) -> bool| {
            let steps = code.steps.iter().zip(&code.outline);
            study.leads.leading_to(
                steps.filter(|(step, own)| test(&step.op, &code.units[own.unit])).map(|(_, own)| own.unit),
            )
        };
        let leaves = units_with(&|op, unit| {
            matches!(op, Op::End(_) | Op::Achieve(_))
                || unit.interaction.is_some() && matches!(op, Op::Stop | Op::Goto(_))
        });
        let rests = units_with(&|op, unit| may_rest(op) || !takes_turns(unit) || is_conditional(unit));
        Self { study, leaves, rests }
    }

    /// Whether a step may end the story, or let a turn pass.
    fn is_way_out(&self, pc: Pc) -> bool {
        let (program, code) = (self.study.program, &self.study.program.code);
        let (op, may_wait) = (&code.steps[pc].op, takes_turns(&code.units[code.outline[pc].unit]));
        let called = match op {
            Op::Do(call) => Node::Unit(call.unit),
            Op::Find(find) => Node::Reference(find.reference),
            Op::Signal(signal) => Node::Signal(*signal),
            Op::Run(..) => {
                return may_wait
                    || ["end", "play", "perform"].iter().any(|name| self.study.scripts.calls(name));
            }
            _ => return matches!(op, Op::End(_) | Op::Stop) || may_rest(op),
        };
        let node = program.scenes.index(called).index();
        self.leaves[node] || self.study.scripts.calls("end") || may_wait && (self.rests[node] || may_rest(op))
    }

    fn check_loop(&self, head: Pc, findings: &mut Findings) {
        let code = &self.study.program.code;
        let Op::Loop(sort) = &code.steps[head].op else { return };
        let Loop::While(condition) = &**sort else { return };
        let body = (head.0 + 1..code.outline[head].end.0).map(Pc);
        let is_exit = |pc: Pc| match &code.steps[pc].op {
            Op::Break(own) => *own == head,
            Op::Menu(menu) => {
                menu.within == Some(head) && code.steps[pc].otherwise.is_none() && flow::can_close(code, menu)
            }
            Op::Goto(_) | Op::Advance(_) => true,
            _ => self.is_way_out(pc),
        };
        let (message, help) = match condition.constant() {
            _ if body.clone().any(is_exit) => return,
            Some(1) => (
                "this loop has no way out",
                "add a `break`; in a plot, goal or ticket, a `wait` or a scene will do too",
            ),
            None if self.is_fixed(condition, body) => (
                "nothing in this loop changes its condition, so once begun it never ends",
                "change what the condition reads, or add a `break`",
            ),
            _ => return,
        };
        findings.explained.insert(Explained::Step(head));
        findings.warn(Code::Endless, code.outline[head].span, message).help(help);
    }

    /// Whether some steps leave a condition as it is.
    fn is_fixed(&self, condition: &Expr, mut steps: impl Iterator<Item = Pc>) -> bool {
        let (study, program) = (self.study, self.study.program);
        let Some(read) = study.context.reads(condition) else { return false };
        let keeps = |effect: &Effect| {
            let mut keeps = !matches!(effect, Effect::Rebind(slot, ..) if condition.uses(*slot));
            effect.writes(&[], program, |state, _| keeps &= !read.contains(&state));
            keeps
        };
        !read.iter().any(|&state| study.writes.first.usage[state].open)
            && steps.all(|pc| match &program.code.steps[pc].op {
                Op::Apply(effects) => effects.iter().all(keeps),
                op => {
                    matches!(op.letter(), 't' | 'i' | 'm' | 'o' | 'b' | 'w' | 'r' | 'f' | 's' | 'a')
                        || matches!(op, Op::Cue(..))
                }
            })
    }

    /// The calls that never come back, from one unit that cannot finish to another.
    fn stuck_calls(&self) -> Vec<(UnitId, UnitId)> {
        let code = &self.study.program.code;
        let (mut seen, mut finishes) = (vec![false; code.steps.len()], vec![false; code.units.len()]);
        let mut callers = vec![Vec::new(); code.units.len()];
        let mut waiting: Vec<_> = code.units.iter().map(|unit| unit.steps.start).collect();
        while let Some(pc) = waiting.pop() {
            let (unit, op) = (code.outline[pc].unit, &code.steps[pc].op);
            if finishes[unit] || std::mem::replace(&mut seen[pc], true) {
                continue;
            }
            let awaited = self.awaited(pc);
            if !awaited.is_empty() && awaited.iter().all(|&called| !finishes[called]) {
                awaited.iter().for_each(|&called| callers[called].push(pc));
            } else if matches!(op, Op::Goto(_) | Op::Return) || self.is_way_out(pc) {
                finishes[unit] = true;
                for caller in std::mem::take(&mut callers[unit]) {
                    seen[caller] = false;
                    waiting.push(caller);
                }
            } else {
                flow::add_next(code, pc, &mut waiting);
            }
        }
        let calls = (0..)
            .map(UnitId)
            .zip(callers)
            .flat_map(|(called, from)| from.into_iter().map(move |pc| (code.outline[pc].unit, called)));
        calls.filter(|&(caller, _)| !finishes[caller]).collect()
    }

    /// The units of which a step is sure to run one, within the turn.
    fn awaited(&self, pc: Pc) -> Vec<UnitId> {
        let (program, code) = (self.study.program, &self.study.program.code);
        let (step, unit) = (&code.steps[pc], &code.units[code.outline[pc].unit]);
        match (&step.op, &unit.interaction) {
            _ if self.study.scripts.calls("end") => Vec::new(),
            (Op::Do(call) | Op::Goto(call), _) => {
                let called = &code.units[call.unit];
                let is_sure = step.otherwise.is_none()
                    && !is_conditional(called)
                    && takes_turns(unit) == takes_turns(called);
                is_sure.then_some(call.unit).into_iter().collect()
            }
            (Op::Return, Some(own)) if own.repeats && own.raises.len() == 1 => {
                let answers: Vec<_> = program
                    .scenes
                    .candidates(Node::Signal(own.raises[0]))
                    .map(|(answer, _)| answer)
                    .collect();
                let repeats =
                    |&answer: &UnitId| code.units[answer].interaction.as_ref().is_some_and(|own| own.repeats);
                let is_sure =
                    answers.iter().any(|answer| repeats(answer) && !is_conditional(&code.units[*answer]));
                if is_sure { answers } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }
}

fn takes_turns(unit: &Unit) -> bool {
    matches!(unit.kind, UnitKind::Ticket | UnitKind::Plot | UnitKind::Goal)
}

fn is_conditional(unit: &Unit) -> bool {
    unit.join.conditions().next().is_some()
}

/// Whether a step can hold its ticket until a later turn.
fn may_rest(op: &Op) -> bool {
    matches!(
        op,
        Op::Wait(_)
            | Op::WaitUntil(_)
            | Op::Walk(_)
            | Op::Achieve(_)
            | Op::Find(_)
            | Op::Brief(_)
            | Op::Run(..)
    )
}
