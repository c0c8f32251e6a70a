//! Actions, and the goals and missions that are planned with them.

use super::Type::{Character, Place, Thing};
use super::{AIMS, Scope, Writer, block, only};

impl Writer {
    pub(super) fn actions(&self) -> String {
        let take = "action take(t: thing): t.at is self.at > t.at = self\n  prompt \"Take {t}\"\n";
        (0..self.actions.len()).map(|number| self.action(number)).collect::<String>()
            + &only(self.has.carrying, || take.into())
            + "action dig: self.at is p1 & !aim0(self) > self.depth += 1\n"
    }

    fn action(&self, number: usize) -> String {
        let mut scope = Scope::of_self().for_planner();
        let head = format!("action act{number}{}", self.declare(&mut scope, &self.actions[number]));
        let (mut needs, mut effects) = (Vec::new(), Vec::new());
        if number < AIMS {
            needs.push(format!("self.at is {}", self.constant(Place)));
            effects.push(format!("aim{number}(self)"));
            if number > 0 && !self.one_in(4) {
                let earlier = format!("aim{}(self)", self.below(number));
                effects.extend(self.one_in(2).then(|| format!("!{earlier}")));
                needs.push(earlier);
            }
            needs
                .extend(self.one_in(3).then(|| self.pick(&["!alarm", "tide < 4", "self.purse >= 1"]).into()));
        } else {
            needs.push(self.literal(&scope, 0).0);
            effects.push(self.literal(&scope, 0).1);
        }
        let mut clauses =
            self.prompt(&scope) + &self.maybe(3, || format!("motives <duty={}>\n", self.signed()));
        clauses += &self.maybe(4, || format!("offers event, pitch = {}\n", self.constant(super::Type::Word)));
        clauses += &self.maybe(3, || format!("cost {}\n", self.pick(&["2", "3", "0.5"])));
        if !self.has.routine {
            needs.extend(self.one_in(4).then(|| self.condition(&scope, 1)));
            // With parameters, any effect at all would make some searches long.
            effects.extend((scope.locals.len() == 1 && self.one_in(2)).then(|| self.effects(&scope)));
            clauses += &(self.limit(true) + &self.maybe(8, || "by guard, c1\n".into()));
            let varying = self.pick(&["1 + ambiance(quiet)", "1 + tide", "4 - self.purse", "4 / tide"]);
            clauses += &only(!clauses.contains("cost"), || self.maybe(3, || format!("cost {varying}\n")));
        }
        let inner = scope.for_steps(None);
        let steps =
            self.maybe(2, || if self.has.routine { self.text(&inner) } else { self.steps(&inner, 1) });
        // The twin's last effect changes nothing, but has to be worked out, so no packed state can vouch for a plan.
        block(
            format!("{head}: {} > {}« & spare = min(0, 1)»", needs.join(" & "), effects.join(" & ")),
            clauses + &steps,
        )
    }

    /// A condition to plan for.
    pub(super) fn aim(&self, scope: &Scope) -> String {
        let scope = scope.for_planner();
        self.several(2, self.pick(&[" & ", " & ", " | "]), || match self.below(10) {
            0 if !self.has.routine => self.condition(&scope, 1),
            1 | 2 if !self.has.routine => self.literal(&scope, 0).0,
            3 if self.has.carrying => format!("{}.at is self", self.operand(&scope, Thing)),
            // A plan this long is checked by a digest of what it reads.
            5 if self.has.routine && self.one_in(2) => "self.depth >= 20".into(),
            4 => format!("self.at is {}", self.operand(&scope, Place)),
            _ => format!("aim{}(self)", self.below(AIMS)),
        })
    }

    /// A goal with its arguments.
    pub(super) fn goal(&self, scope: &Scope) -> String {
        let number = self.below(self.goals.len());
        format!("goal{number}{}", self.arguments(scope, &self.goals[number]))
    }

    pub(super) fn goals(&self) -> String {
        (0..self.goals.len()).map(|number| self.pursuit(number)).collect::<String>()
            + &only(self.has.missions, || self.mission(0) + &self.mission(1))
    }

    /// In the twin, a goal is judged afresh each time, since it reads the turn, and has too many locals to wait flat.
    fn pursuit(&self, number: usize) -> String {
        let mut scope = Scope::of_self();
        let head = format!("goal goal{number}{}", self.declare(&mut scope, &self.goals[number]));
        let inner = Scope { waits: true, ..scope.for_steps(Some(0)) };
        let (until, steps) = match self.below(6) {
            0 => (None, self.steps(&inner, 1)),
            1 => (Some(self.condition(&scope, 1)), self.steps(&inner, 1)),
            2 => (Some(self.literal(&scope, 0).0), "find chore\n".into()),
            _ => (Some(self.aim(&scope)), String::new()),
        };
        let closing = |until| {
            let repeats = self.pick(&["repeats\n", "repeats\n", ""]);
            let achieved =
                format!("cue achieved(self)\n{}", self.maybe(2, || self.steps(&scope.for_steps(None), 1)));
            format!("until {until}\n{repeats}{}", self.maybe(2, || block("on achieved", achieved)))
        };
        let body = [
            "«when turn >= 0»\n".into(),
            self.maybe(3, || format!("when {}\n", self.condition(&scope, 1))),
            only(number > 0, || self.maybe(5, || format!("needs goal{}\n", self.below(number)))),
            self.maybe(2, || format!("measure {} / 5\n", self.amount(&scope, 1))),
            only(self.has.faults, || self.maybe(8, || "when 4 / self.purse >= 1\n".into())),
            until.map(closing).unwrap_or_default(),
            only(!steps.is_empty(), || "«let ballast0 = 0»\n«let ballast1 = 0»\n".into()),
            steps,
        ];
        block(head, body.concat())
    }

    fn mission(&self, number: usize) -> String {
        let mut scope = Scope::of_self();
        let head =
            format!("mission mission{number}{}", self.declare(&mut scope, &[self.pick(&[Thing, Place])]));
        scope.locals.push(("giver".into(), Character));
        let on = |when: &str| {
            let steps = self.maybe(2, || self.effects(&scope.for_steps(None)));
            block(format!("on {when}"), format!("cue {when}_mission(self)\n{steps}"))
        };
        let body = [
            self.maybe(3, || format!("when {}\n", self.literal(&scope, 0).0)),
            only(number > 0, || self.maybe(2, || "needs mission0\n".into())),
            self.limit(true),
            format!("let due = turn + random(2..8)\noffer {}\n", self.text(&scope)),
            self.several(3, "", || format!("until {} \"Stage {}\"\n", self.aim(&scope), self.number())),
            "fails turn >= due\n".into(),
            ["accepted", "declined", "achieved", "failed"].map(on).concat(),
        ];
        block(head, body.concat())
    }
}
