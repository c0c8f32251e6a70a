//! `unreachable`: what nothing leads to, or whose condition can never hold.

mod briefs;
mod conditions;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use super::findings::Explained;
use super::mentions::Owner;
use super::{Explanation, Findings, Lint, Study, flow};
use crate::base::Code;
use crate::ir::{KindId, Op, Symbol, Type, UnitId, UnitKind, spelling};

pub const LINT: Lint = Lint {
    explanation: Explanation {
        code: Code::Unreachable,
        summary: "a scene, interaction, option, ticket, ending or place that nothing leads to, or whose condition can never hold",
        text: r#"This can never happen in play, for one of these reasons:

- No plot, goal, rule, `prompt`, script or test leads to it, by name, through a `find` or after a signal.
- Its condition contradicts itself, the range of a connector, or the conditions round it.
- Its condition needs a fact or word that nothing brings about, or that only what comes after it would.
- A scene has more roles of a kind than the story has entities.
- It is a `briefs` step whose speaker the mission's `from` or `when` rules out, or who is also its hearer.
- The steps before it always leave.
- It is a place to which no `exits` lead from where any character can be.

```story
connector hour: 0..23 = 8
plot main
  * "Stay up" if hour > 23
  * "Sleep"
```

Only the first of a run of such things is reported. A number may be anywhere in its declared range, and state that play
never changes may have any value, as writers tune those.
"#,
    },
    check,
};

fn check(study: &Study, findings: &mut Findings) {
    stranded(study, findings);
    (0..study.program.code.units.len()).for_each(|unit| uncast(study, UnitId::at(unit), findings));
    conditions::check(study, findings);
    briefs::check(study, findings);
    dead_steps(study, findings);
    places(study, findings);
}

fn stranded(study: &Study, findings: &mut Findings) {
    let (units, reached) = (&study.program.code.units, study.leads.reached());
    for group in study.leads.stranded() {
        let first = group[0];
        let offers = || group.iter().flat_map(|&unit| &units[unit].offers);
        let help = match units[first].kind {
            _ if offers().any(|offer| findings.explained.contains(&Explained::Offer(offer.name))) => continue,
            // Goals and actions are `unused`.
            UnitKind::Goal | UnitKind::Action | UnitKind::On => continue,
            UnitKind::Briefing if reached[first.index() - 1] => continue,
            UnitKind::Briefing => "offer it with `briefs`".into(),
            _ if group.len() > 1 => "it is led to only by what it leads to itself".into(),
            _ if let Some(offer) = offers().next() => {
                format!("no `find` asks for what it offers, as `find {}` would", study.spelt(offer.name))
            }
            UnitKind::Interaction => "run it with `do`, or put it `after` another".into(),
            UnitKind::Ticket => "run it with `do`, or give it `offers`".into(),
            _ => "run it with `do`, or give it `offers` or a `prompt`".into(),
        };
        let span = Owner::Unit(first).span(study.program);
        findings.warn(Code::Unreachable, span, format!("nothing leads to {}", study.title(first))).help(help);
    }
}

/// Reports a scene with more roles of a kind than there are entities.
fn uncast(study: &Study, id: UnitId, findings: &mut Findings) {
    let (schema, unit) = (&study.program.schema, &study.program.code.units[id]);
    let roles = unit.join.roles.iter().filter(|role| unit.kind == UnitKind::Scene && !role.optional);
    let kinds = roles.filter_map(|role| if let Type::Entity(kind) = role.ty { Some(kind) } else { None });
    let short = kinds.clone().find_map(|kind| {
        let needed = kinds.clone().filter(|&other| schema.is_a(other, kind)).count();
        study.bounds.kinds[kind]
            .count
            .filter(|&count| count < needed)
            .map(|count| (&schema.kinds[kind].name, needed, count))
    });
    if let Some((kind, needed, count)) = short {
        let message = format!(
            "{} can never be cast: it needs {needed} of the kind `{kind}`, and the story has {count}",
            study.title(id)
        );
        findings.explained.insert(Explained::Gate(id.index()));
        findings
            .warn(Code::Unreachable, schema.units[id].span, message)
            .help("declare or spawn another, or write `cast maybe`");
    }
}

/// Reports the first of each run of steps that those before it always leave.
fn dead_steps(study: &Study, findings: &mut Findings) {
    let code = &study.program.code;
    let mut live = vec![false; code.steps.len()];
    for unit in code.units.iter().filter(|unit| unit.kind != UnitKind::Test && unit.mission().is_none()) {
        let mut waiting = vec![unit.steps.start];
        while let Some(pc) = waiting.pop() {
            if !std::mem::replace(&mut live[pc], true) {
                flow::add_next(code, pc, &mut waiting);
                let is_endless = matches!(code.steps[pc].op, Op::Loop(_))
                    && findings.explained.contains(&Explained::Step(pc));
                waiting.extend(is_endless.then_some(code.steps[pc].next));
            }
        }
        let mut follows_dead = false;
        for pc in unit.pcs() {
            let what = match code.steps[pc].op {
                Op::Again(_) | Op::Return => continue,
                Op::End(_) => "ending",
                _ => "step",
            };
            if !std::mem::replace(&mut follows_dead, !live[pc]) && !live[pc] {
                findings
                    .warn(Code::Unreachable, code.outline[pc].span, format!("this {what} is never reached"))
                    .help("the steps before it always leave, or go round for ever");
            }
        }
    }
}

/// Reports one place of each group that is cut off, in a story whose characters walk.
fn places(study: &Study, findings: &mut Findings) {
    let (schema, map) = (&study.program.schema, &study.places);
    let is_place = |cell: i64| {
        schema.entities.get(cell as usize).is_some_and(|own| schema.is_a(own.kind, KindId::PLACE))
    };
    let is_peopled =
        (0..schema.entities.len() as i64).any(|cell| is_place(cell) && map.visited.contains(cell));
    if map.joined.is_empty() || !is_peopled {
        return;
    }
    let mut covered = FxHashSet::default();
    for declared in &study.declared {
        let Symbol::Entity(index) = declared.symbol else { continue };
        let (cell, name) = (i64::from(index), schema.identifier(index as usize));
        // One with no exits may be a shelf or a far city, if the story has more to say of it than what starts there.
        let plain_uses = 1 + map.furnished.get(&cell).unwrap_or(&0);
        let is_spoken_of = !map.joined.contains(&cell)
            && study.words.get(spelling(name)).is_some_and(|word| word.count > plain_uses);
        if !is_place(cell) || map.visited.contains(cell) || is_spoken_of || covered.contains(&cell) {
            continue;
        }
        map.walk(cell, &mut covered);
        findings
            .warn(
                Code::Unreachable,
                declared.head.name.span,
                format!("no character can get to the place `{name}`"),
            )
            .help("join it to the others with `exits`, or have a step put someone there");
    }
}
