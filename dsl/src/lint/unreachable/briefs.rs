//! Finds the `briefs` steps whose speaker can never give a mission.

use crate::base::Code;
use crate::ir::{Brief, Mission, Op, Pc, Slot, UnitId, UnitKind};
use crate::lint::mentions::Owner;
use crate::lint::reason::{Budget, Formula, Reading, Terms};
use crate::lint::{Findings, Study};

pub fn check(study: &Study, findings: &mut Findings) {
    let (program, code, budget) = (study.program, &study.program.code, Budget::new(study.program));
    for (pc, (step, outline)) in (0..).map(Pc).zip(code.steps.iter().zip(&code.outline)) {
        let Op::Brief(brief) = &step.op else { continue };
        // A test may be showing that nothing is offered, and an open step with an `else` may be there for mods.
        let is_meant = code.units[outline.unit].kind == UnitKind::Test
            || brief.only.is_none() && (step.otherwise.is_some() || code.briefings.is_empty());
        let terms = || Terms::new(&study.bounds, Reading::Declared, &budget);
        if is_meant || !brief.candidates(code).iter().all(|&own| never_gives(terms(), pc, brief, own)) {
            continue;
        }
        let what = brief.only.map_or("any mission".into(), |briefing| study.title(briefing));
        let problem =
            findings.warn(Code::Unreachable, outline.span, format!("this speaker can never give {what}"));
        problem.help("a giver must fit the mission's `from` and `when` lines, and cannot be its taker");
        if let Some(briefing) = brief.only {
            problem.note("the mission is here", program.schema.units[briefing].span);
        }
    }
}

/// Whether a briefing that can run for some giver cannot for a step's speaker.
fn never_gives<'a>(mut terms: Terms<'_, 'a>, step: Pc, brief: &'a Brief, briefing: UnitId) -> bool {
    let (owner, at_step) = (Owner::Unit(briefing), terms.frame_of(Owner::Step(step)));
    let [taker, giver] = [0, 1].map(|index| terms.value(brief.slots[index].unnarrowed(), &at_step));
    let mut frame = terms.frame_of(owner);
    let anyone = terms.local(Mission::GIVER, &frame);
    let (givers, alone) = (terms.list[anyone].cells.clone(), Formula::All(terms.entry(owner, &frame)));
    frame.bound.extend([(Slot::SELF, taker), (Mission::GIVER, giver)]);
    let mut parts = terms.entry(owner, &frame);
    parts.push(terms.test(giver, givers, true));
    // A mission that nobody can give has its own warning.
    terms.never(&Formula::All(parts)) && !terms.never(&alone)
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    const CAST: &str = r#"
kind soldier is character
kind cook is character
soldier ann
cook bob
character tam
mission job
  from ann
  until turn > 3
mission drill
  from soldier
  until turn > 3
"#;

    #[test]
    fn a_speaker_who_cannot_be_the_giver_is_found() {
        check(&format!(
            r#"{CAST}
mission errand
  when giver is ann
  until turn > 3
plot main
  bob briefs tam on job //! unreachable: never give the mission `job` => `from`
  bob briefs tam on drill //! unreachable: never give the mission `drill`
  bob briefs tam on errand //! unreachable: never give the mission `errand`
  ann briefs ann on job //! unreachable: never give the mission `job` => cannot be its taker
  bob briefs tam //! unreachable: never give any mission
  for c: cook
    c briefs tam on drill //! unreachable: never give the mission `drill`
"#
        ));
    }

    #[test]
    fn one_who_may_be_is_not() {
        check(&format!(
            r#"{CAST}
connector boss: character = ann
plot main
  ann briefs tam on job
  ann briefs tam
  boss briefs tam on job
  for c: character
    c briefs tam on drill
  spawn s: soldier
  s briefs tam on drill
  bob briefs tam
  else
    "Nothing today."
test "only she gives it"
  bob briefs tam on job
  expect !pursues(tam, job)
"#
        ));
    }
}
