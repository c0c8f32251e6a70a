//! `unplannable`: a goal that no chain of actions, rules and scenes can achieve.

use petgraph::visit::EdgeRef;

use super::circles::circles;
use super::findings::Explained;
use super::mentions::Owner;
use super::reason::{Future, Lack, Question, Terms};
use super::{Explanation, Findings, Lint, Study};
use crate::base::{Code, Problem, Span};
use crate::graph::Link;
use crate::ir::{Arg, Expr, Op, Pattern, Slot, StateId, Type, UnitId, UnitKind};

pub const LINT: Lint = Lint {
    explanation: Explanation {
        code: Code::Unplannable,
        summary: "a goal that no chain of actions, rules and scenes can achieve, with the missing link",
        text: r#"A goal's `until`, a mission's stage or an `achieve` step can never come true, even if every action, rule and scene that
can happen did, and nothing were ever undone. The message names the missing link, and the notes the chain that leads to it.

```story
fact has_axe, has_wood
character jory
  wants get_wood
goal get_wood
  until has_wood
action chop: has_axe > has_wood
```

Add what brings the link about. A plan sees only an action's header, so its effects belong after the `>`. A goal is judged
for each character or kind that is given it. Goals that `need` one another in a circle are reported too.
A thing with no `at` is nowhere, so an action that takes what is at hand is no way to get it.

If the game sets the state, see [`never-set`](#never-set).
"#,
    },
    check,
};

/// How many of those who are given a goal it is judged for, and how many links of a chain are followed.
const WANTERS: usize = 8;
const LINKS: usize = 64;

fn check(study: &Study, findings: &mut Findings) {
    needs(study, findings);
    let (code, mut future) = (&study.program.code, None);
    for (id, unit) in (0..).map(UnitId).zip(&code.units).filter(|(_, unit)| unit.kind != UnitKind::Test) {
        let until =
            unit.goal.as_ref().and_then(|goal| goal.until.as_ref()).filter(|_| unit.mission().is_none());
        let steps = unit.pcs().filter_map(|pc| match &code.steps[pc].op {
            Op::Achieve(aim) => Some((aim, code.outline[pc].span)),
            _ => None,
        });
        // What comes after one that is never achieved is never tried.
        until.map(|until| (until, study.program.schema.units[id].span)).into_iter().chain(steps).any(
            |(aim, span)| {
                let future = future.get_or_insert_with(|| Future::strict(study));
                judge(study, future, id, aim, span, findings)
            },
        );
    }
}

/// Who is given a goal, with its arguments; or else anyone with any.
fn wanters(study: &Study, unit: UnitId) -> Vec<Pattern> {
    let mut keys = Vec::new();
    for key in study.writes.wanted.get(&unit).into_iter().flatten().take(16 * WANTERS) {
        keys.extend((keys.len() < WANTERS && !keys.contains(key)).then(|| key.clone()));
    }
    keys.extend(keys.is_empty().then(Pattern::new));
    keys
}

/// Reports an aim if it can never hold for some character and arguments, and says whether it did.
fn judge<'a>(
    study: &Study<'a>,
    future: &Future<'_, 'a>,
    id: UnitId,
    aim: &'a Expr,
    span: Span,
    findings: &mut Findings,
) -> bool {
    let (unit, wanters) = (&study.program.code.units[id], wanters(study, id));
    let hopeless = |key: &[Arg]| {
        let mut question = aim_of(future.terms(), id, key, aim);
        question.never_holds().then_some(question)
    };
    let Some((key, mut question)) = wanters.iter().find_map(|key| Some((key, hopeless(key)?))) else {
        return false;
    };
    let is_for_all = match study.writes.wanted.get(&id) {
        Some(all) if !all.iter().all(|key| wanters.contains(key)) => hopeless(&[]).is_some(),
        _ => wanters.iter().all(|other| other == key || hopeless(other).is_some()),
    };
    let verdict =
        if is_for_all { "can never be achieved" } else { "is given to some who can never achieve it" };
    let what = if unit.kind == UnitKind::Goal { study.title(id) } else { "this".into() };
    let mut declared = aim_of(future.declared_terms(), id, key, aim);
    if declared.never_holds() {
        findings.warn(Code::Unplannable, span, format!("{what} {verdict}: {}", declared.contradiction()));
        return true;
    }
    let mut problem = Problem::new(Code::Unplannable, span, "");
    let link = follow(study, future, future.lack(&mut question), &mut problem, findings);
    problem.message = format!("{what} {verdict}: {link}");
    findings.add(problem);
    true
}

fn aim_of<'s, 'a>(mut terms: Terms<'s, 'a>, id: UnitId, key: &[Arg], aim: &'a Expr) -> Question<'s, 'a> {
    let (unit, mut frame) = (&terms.bounds.program.code.units[id], terms.frame(Some(id)));
    // A goal could be given `none`, but is not written for that.
    let roles = unit.join.roles.iter().map(|role| (role.slot, &*role.name, role.ty));
    for (slot, name, ty) in [(Slot::SELF, "self", Type::CHARACTER)]
        .into_iter()
        .chain(roles)
        .filter(|_| unit.kind == UnitKind::Goal)
    {
        let term = terms.standing_for(key.get(slot.index()).copied().unwrap_or(Arg::Any), name, ty);
        frame.bound.extend((!terms.list[term].cells.is_empty()).then_some((slot, term)));
    }
    Question { formula: terms.condition(aim, true, &frame), terms }
}

/// Follows what is lacking to the missing link, which it returns as a clause. The way there goes into the problem's notes.
fn follow(
    study: &Study,
    future: &Future,
    mut lack: Option<Lack>,
    problem: &mut Problem,
    findings: &mut Findings,
) -> String {
    let (program, gates) = (study.program, &study.writes.gates);
    let (mut passed, mut link) = (Vec::new(), "nothing makes all of its condition hold at once".to_owned());
    while let Some(Lack { need, state, nowhere, behind }) =
        lack.filter(|_| passed.len() < LINKS && !findings.is_full())
    {
        let Some((gate, shut)) = behind else {
            if let Some(thing) = nowhere {
                problem.help("give it an `at` line, or add a step that puts it somewhere");
                return format!("nothing brings about `{need}`, as `{thing}` is nowhere");
            }
            findings.explained.insert(Explained::State(state));
            problem.help(match state {
                StateId::AT => "add an action that moves it, or the `exits` that lead there",
                _ => "add an action, rule or scene that does; if the game does, set it in a test",
            });
            return format!("nothing brings about `{need}`");
        };
        let writer = gates[gate].owner.unit(program).map_or_else(String::new, |unit| study.title(unit));
        if passed.contains(&shut) {
            problem.help("give one of them a way in that needs none of the others");
            return format!("whatever would bring about `{need}` needs it first");
        }
        passed.push(shut);
        findings.explained.insert(Explained::Gate(shut));
        problem.note(format!("`{need}` would come from {writer}"), gates[shut].owner.span(program));
        if future.is_idle(shut) {
            problem.help("a plan sees only an action's header, so put the effect after its `>`");
            return format!("`{need}` is only among the steps of {writer}, which nothing runs");
        }
        link = format!("`{need}` would come from {writer}, whose condition never holds");
        lack = future.lack_at(shut);
    }
    link
}

/// Reports goals that need one another.
fn needs(study: &Study, findings: &mut Findings) {
    let opens = study.program.scenes.graph.edge_references().filter(|edge| *edge.weight() == Link::Opens);
    let edges = opens.map(|edge| (UnitId::at(edge.source().index()), UnitId::at(edge.target().index())));
    for circle in circles(edges) {
        // With arguments, a goal may well need itself for others.
        let is_plain = circle.iter().all(|&goal| study.program.schema.units[goal].params.is_empty());
        if is_plain {
            let span = |&goal: &UnitId| Owner::Unit(goal).span(study.program);
            let message =
                format!("{} can never be achieved: its `needs` lead back to it", study.title(circle[0]));
            let problem = findings
                .warn(Code::Unplannable, span(&circle[0]), message)
                .help("take one of those `needs` out");
            circle[1..]
                .iter()
                .take(LINKS)
                .for_each(|goal| _ = problem.note("they lead through this", span(goal)));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::{check, warnings};

    #[test]
    fn the_missing_link_is_named() {
        check(
            r#"
fact has_axe, has_wood, warm, hen, egg, sung
connector gold: 0..99 = 3
character jory
  wants heat & wants breed & wants save & wants hoard & wants perform
goal heat //! unplannable: nothing brings about `has_axe`
  until warm
action chop: has_axe > has_wood
action burn: has_wood > warm
goal breed //! unplannable: whatever would bring about `hen` needs it first
  until hen
action hatch: egg > hen
action lay: hen > egg
goal save //! unplannable: nothing brings about `gold >= 10`
  until gold >= 10
action spend: > gold -= 1
goal hoard //! unplannable: `gold` is never over 99
  until gold > 100
goal perform //! unplannable: only among the steps of the action `sing` => header
  until sung
action sing
  sung
"#,
        );
    }

    #[test]
    fn the_notes_give_the_chain() {
        let found =
            warnings("fact a, b, c\ncharacter x\n  wants g\ngoal g\n  until c\none: a > b\ntwo: b > c\n");
        let notes: Vec<_> =
            found[0].notes.iter().map(|note| (&*note.message, note.place.as_ref().unwrap().line)).collect();
        assert_eq!(
            notes,
            [("`c` would come from the action `two`", 7), ("`b` would come from the action `one`", 6)]
        );
    }

    #[test]
    fn who_and_what_are_told_apart() {
        check(
            r#"
kind dwarf is character
kind monster is thing
fact fed(character)
fact owns(character, thing)
fact locked(thing)
place farm
  exits lane
place lane
thing axe
  at = lane
thing door
  locked(self)
monster troll
dwarf jory
  at = farm
  wants eat & wants fetch & wants travel & wants enter & wants own(axe) & wants own(door)
character ann
  wants eat
action cook: > fed(self) & owns(self, axe)
  by dwarf
goal eat //! unplannable: some who can never achieve it: nothing brings about `fed(ann)`
  until fed(self)
goal fetch //! unplannable: can never be achieved: nothing brings about `axe.at is jory`
  until axe.at is self
goal travel
  until self.at is lane
goal enter //! unplannable: `!locked(door)`
  until !locked(door)
goal own(t: thing) //! unplannable: `owns(jory, door)`
  until owns(self, t)
mission hunt(m: monster)
  until !exists(m) //! unplannable: `!exists(m)`
plot main
  jory briefs ann
"#,
        );
    }

    /// A story in which things are taken and dropped, with the axe's lines and any others.
    fn woodcutter(warning: &str, rest: &str) -> String {
        format!(
            r#"
fact has_wood
place farm
  exits lane
place lane
character jory
  at = farm
  wants get_wood
thing bucket
  at = lane
goal get_wood{warning}
  until has_wood
action take(t: thing): t.at is self.at > t.at = self
action drop(t: thing): t.at is self > t.at = self.at
{rest}
"#
        )
    }

    #[test]
    fn a_thing_that_is_nowhere_cannot_be_taken() {
        let chop = "action chop: axe.at is self > has_wood\nthing axe";
        check(&woodcutter(" //! unplannable: as `axe` is nowhere => `at` line", chop));
        let any = "kind axe is thing\naxe hatchet\naction chop(a: axe): a.at is self > has_wood";
        check(&woodcutter(" //! unplannable: as `a` is nowhere", any));
        let forge = format!("{chop}\nfact iron\naction forge: iron > axe.at = self");
        check(&woodcutter(" //! unplannable: nothing brings about `iron`", &forge));
        for way in [
            "  at = lane",
            "on start\n  axe.at = lane",
            "rule gift: turn > 3 > axe.at = farm",
            "action conjure(t: thing): t.at is none > t.at = self",
            "thing chest\nrule dig: turn > 3 > chest.at = farm\nrule fill(t: thing): chest.at is farm > t.at = lane",
            // Who is nowhere too has it at hand.
            "character ghost",
        ] {
            check(&woodcutter("", &format!("{chop}\n{way}")));
        }
    }

    #[test]
    fn rules_scenes_scripts_and_the_game_all_count() {
        check(
            r#"
fact by_rule, by_scene, by_script, by_test
// allow(never-set) The game sets it.
fact by_game
connector steps: 0..9
character ann
  wants all
goal all
  until by_rule & by_scene & by_script & by_test & by_game & steps is 7
rule dawn: turn > 3 > by_rule
action walk: > steps += 1
plot main
  do gift
scene gift
  if by_rule
    by_scene
test "the game's part"
  by_test
// script
fn on_turn() { set("by_script", true); }
"#,
        );
    }

    #[test]
    fn goals_that_need_each_other_never_open() {
        check(
            r#"
character ann
  wants one & wants two
goal one //! unplannable: lead back to it
  needs two
  wait
goal two
  needs one
  wait
"#,
        );
    }
}
