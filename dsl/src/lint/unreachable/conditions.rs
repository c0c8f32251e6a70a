//! Finds the conditions that can never hold.

use rustc_hash::FxHashMap;

use crate::base::{Code, Problem};
use crate::graph::Node;
use crate::ir::{Expr, Op, Pc, Slot, StateId, UnitId, UnitKind};
use crate::lint::findings::Explained;
use crate::lint::mentions::Owner;
use crate::lint::reason::{Formula, Future, Lack, Question, host};
use crate::lint::{Findings, Study};

pub fn check(study: &Study, findings: &mut Findings) {
    let (future, gates) = (Future::lenient(study), &study.writes.gates);
    let (mut lacks, mut is_dead) = (FxHashMap::default(), vec![false; gates.len()]);
    // An outer gate comes before those behind it.
    for (index, gate) in gates.iter().enumerate() {
        is_dead[index] = gate.outer.is_some_and(|outer| is_dead[outer] || !future.open[outer]);
        if is_dead[index] || findings.explained.contains(&Explained::Gate(index)) {
            continue;
        }
        // What goes by a giver's beliefs is taken to open, though it may still contradict itself.
        let is_suspect = !future.open[index]
            || study.program.code.units.get(index).is_some_and(|unit| unit.kind == UnitKind::Briefing);
        let mut alone = is_suspect.then(|| future.question(index, future.declared_terms())).flatten();
        let why = match alone.as_mut().and_then(|own| own.never_holds().then(|| own.contradiction())) {
            Some(why) => why,
            _ if future.open[index] => {
                let Some(mut question) = in_context(study, &future, index) else { continue };
                if !question.never_holds() {
                    continue;
                }
                format!("given the conditions that lead here, {}", question.contradiction())
            }
            _ => {
                lacks.extend(future.lack_at(index).map(|lack| (index, lack)));
                continue;
            }
        };
        is_dead[index] = true;
        warn(study, gate.owner, &why, findings).help("mend the condition, or take this out");
    }
    report_lacks(study, &lacks, findings);
}

/// Reports each gate that lacks what nothing brings about, and one of each circle of gates that wait for one another.
fn report_lacks(study: &Study, lacks: &FxHashMap<usize, Lack>, findings: &mut Findings) {
    let (gates, mut walk_of) = (&study.writes.gates, FxHashMap::default());
    for start in 0..gates.len() {
        let mut gate = start;
        while let Some(Lack { need, state, behind, .. }) = lacks.get(&gate) {
            let (owner, earlier) = (gates[gate].owner, walk_of.insert(gate, start));
            match (earlier, behind) {
                (None, Some((_, shut))) => {
                    gate = *shut;
                    continue;
                }
                (None, None)
                    if is_worth_telling(study, owner)
                        && !findings.explained.contains(&Explained::State(*state)) =>
                {
                    warn(study, owner, &format!("nothing brings about `{need}`"), findings)
                        .help("add a step that does; if the game does, set it in a test");
                }
                (Some(walk), Some((_, shut))) if walk == start => {
                    let problem =
                        warn(study, owner, &format!("`{need}` comes about only after it"), findings);
                    problem.help("bring that about somewhere else too");
                    if *shut != gate {
                        problem.note("it would come from here", gates[*shut].owner.span(study.program));
                    }
                }
                _ => {}
            }
            break;
        }
    }
}

/// A plain `if` often covers a case that does not come up yet, and loses nothing but its own lines.
fn is_worth_telling(study: &Study, owner: Owner) -> bool {
    let (code, Owner::Step(pc)) = (&study.program.code, owner) else { return true };
    let mut steps = code.steps[pc.index()..code.outline[pc].end.index()].iter();
    steps.any(|step| matches!(step.op, Op::Option(_) | Op::End(_) | Op::Do(_) | Op::Goto(_) | Op::Find(_)))
}

fn warn<'f>(study: &Study, owner: Owner, why: &str, findings: &'f mut Findings) -> &'f mut Problem {
    let what = match owner {
        Owner::Step(pc) if matches!(study.program.code.steps[pc].op, Op::Option(_)) => {
            "this option is never open".into()
        }
        Owner::Unit(unit) => format!("the condition of {} can never hold", study.title(unit)),
        _ => "this condition can never hold".into(),
    };
    findings.warn(Code::Unreachable, owner.span(study.program), format!("{what}: {why}"))
}

/// A gate's condition together with those that are sure to hold when it is judged, if there are any.
fn in_context<'f, 'a>(
    study: &Study<'a>,
    future: &'f Future<'_, 'a>,
    gate: usize,
) -> Option<Question<'f, 'a>> {
    let (code, owner) = (&study.program.code, study.writes.gates[gate].owner);
    let id = owner.unit(study.program)?;
    let mut known: Vec<(&Expr, bool)> = Vec::new();
    // A hook may change what a condition read before the first step runs.
    let mut add_entry = |unit: UnitId, is_untouched: bool| {
        let holds_still = |part: &&Expr| {
            let is_scripted =
                |&state: &StateId| study.writes.first.usage[state].open && study.scripts.may_write();
            study.context.reads(part).is_some_and(|read| {
                !read.iter().any(is_scripted) && (is_untouched || study.context.is_steady(unit, &read))
            }) && !part.contains(&|own| matches!(own, Expr::Local(slot) if !is_role(study, unit, *slot)))
        };
        known.extend(
            code.units[unit].join.conditions().take(CONDITIONS).filter(holds_still).map(|part| (part, true)),
        );
    };
    match (owner, &code.units[id].interaction) {
        (Owner::Step(pc), _) if code.units[id].goal.is_none() => {
            add_entry(id, study.context.is_untouched(pc))
        }
        (Owner::Unit(_), Some(own)) if code.units[id].join.conditions().next().is_some() => {
            add_entry(own.scene, false);
            if let Some(before) = sole_lead(study, id) {
                add_entry(before, study.context.is_untouched(Pc(code.units[before].steps.end.0 - 1)));
            }
        }
        _ => {}
    }
    if let Owner::Step(pc) = owner {
        known.extend(
            study
                .context
                .at(pc)
                .into_iter()
                .filter(|own| own.2)
                .map(|(condition, holds, _)| (condition, holds)),
        );
    }
    (!known.is_empty()).then_some(())?;
    let mut terms = future.declared_terms();
    let frame = terms.frame_of(owner);
    let mut parts = terms.entry(owner, &frame);
    parts.extend(known.into_iter().map(|(condition, holds)| terms.condition(condition, holds, &frame)));
    Some(Question { terms, formula: Formula::All(parts) })
}

/// How many of a unit's conditions are carried into it.
const CONDITIONS: usize = 8;

/// Whether a slot is `self`, a role or a parameter, which keep their values, and not a signal or a `let`.
fn is_role(study: &Study, unit: UnitId, slot: Slot) -> bool {
    slot == Slot::SELF
        || study.program.code.units[host(study.program, unit)].join.roles.iter().any(|role| role.slot == slot)
}

/// The interaction whose end is the only way to another.
fn sole_lead(study: &Study, id: UnitId) -> Option<UnitId> {
    let (scenes, units) = (&study.program.scenes, &study.program.code.units);
    let only_before = |node: Node| {
        let mut before = scenes.graph.neighbors_directed(scenes.index(node), petgraph::Direction::Incoming);
        before.next().filter(|_| before.next().is_none()).map(|index| scenes.graph[index])
    };
    let signal @ Node::Signal(_) = only_before(Node::Unit(id))? else { return None };
    let Node::Unit(before) = only_before(signal)? else { return None };
    units[before].interaction.as_ref().map(|_| before)
}
